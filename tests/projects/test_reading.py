import json
import re

import pytest

from companion.learning import small_readers
from tests.scripted import Reply, call, notes

PRICED = re.compile(r"([a-z ]+) (\d+): (.*)")
FIRST = {
    "redoing the kitchen, budget 12k": ["goal: Redo the kitchen", "budget 12000: Kitchen"],
    "quartz is 2800, oak 1100, laminate 450": [
        "asking price 2800: Quartz",
        "asking price 1100: Oak",
        "asking price 450: Laminate",
    ],
    "no oak, it stains. go with quartz": ["dropped: Oak, as it stains", "decided: Quartz worktops"],
    "cabinets are 4200, and dave will fit them for 2500": ["agreed 4200: Cabinets", "agreed 2500: Dave the fitter"],
    "keep it short": [],
}
SECOND = {
    "changed my mind, laminate instead": ["decided: Laminate worktops"],
    "hes now 2900 not 2500. flooring ideas?": ["agreed 2900: Dave the fitter"],
    "ooh the 2nd one, lets do that. say 900 for it": ["decided: A Cork floor", "agreed 900: Floor"],
    "appliances 1500. still not sure on the hob or the tiles": ["agreed 1500: Appliances", "open: Hob", "open: Tiles"],
}
CHANGES = {
    "no oak": {"outdated": ["asking price 1100"], "accepted": ["asking price 2800"]},
    "changed my mind": {"outdated": ["decided: Quartz", "agreed 2800"], "accepted": ["asking price 450"]},
}


@pytest.fixture
def written(server):
    """What the model notes on each of the user's lines."""
    usual, by_line = server.usual, FIRST | SECOND

    def answer(body):
        asked, shape = body["messages"][-1]["content"], body.get("format", {})
        keys = shape.get("properties", {})
        if looked_at := {"money", "budget"}.intersection(shape.get("enum", ())):
            said, amount = re.fullmatch(r'"(.*)" (\d+) ->', asked).groups()
            own = [each for line, noted in by_line.items() if said in line for each in noted]
            role = next(found[1] for each in own if (found := PRICED.match(each)) and found[2] == amount)
            is_meant = looked_at & {"money", role}
            return Reply([json.dumps(looked_at.pop() if is_meant else shape["enum"][0])])
        if "second" in shape.get("enum", ()):
            return Reply(['"second"' if "2nd" in asked else '"other"' if "other" in asked else '"no"'])
        if "options" in keys:
            return Reply(['{"options": ["Vinyl", "Cork", "Slate"]}'])
        if "enum" in shape:
            return Reply([json.dumps(shape["enum"][-1])])
        if list(keys) == ["name"]:
            return Reply(['{"name": "Kitchen"}'])
        if "notes" in keys:
            told = asked.rpartition("): ")[2].partition("\n")[0]
            own = by_line.get(told) or next((noted for line, noted in by_line.items() if line.startswith(told)), [])
            priced = {found[2]: f"{found[3]}: {found[1]}" for each in own if (found := PRICED.match(each))}
            others = [each for each in own if not PRICED.match(each)]
            return Reply([json.dumps({key: priced.get(key, "It: not money") for key in keys} | {"notes": others})])
        if "outdated" in keys:
            change = next((each for said, each in CHANGES.items() if f'message: "{said}' in asked), {})
            shown = re.findall(r"(?m)^([A-Z])\. (.*)", asked)
            meant = {key: [each for each, text in shown if text.startswith(tuple(change.get(key, ())))] for key in keys}
            return Reply([json.dumps(meant)])
        if not shape and "flooring ideas" in asked:
            return Reply(["Try Vinyl, Cork or Slate. The laminate is $4500, so you have $3300 left."])
        return usual(body)

    server.usual = answer
    return by_line


@pytest.fixture
def kitchen(app, lived, written):
    lived(*FIRST)
    lived(*SECOND)
    return lambda: app.projects.get("P1")


def test_a_small_model_reaches_the_same_total_by_pairs(app, server, lived, written):
    server.models["chat"]["weights"] = 2_500_000_000
    written["ooh the 2nd one, lets do that. say 900 for it"] = ["agreed 900: Floor"]
    written["changed my mind, laminate instead"] = ["dropped: Quartz", "decided: Laminate worktops"]
    lived(*FIRST)
    lived(*SECOND)
    assert app.projects.get("P1").totals[0].amount == 9950
    assert "Cork" in [each.text for each in app.projects.get("P1").current]
    assert not [body for body in server.chats if "outdated" in str(body.get("format"))]


def test_the_total_is_added_up_from_what_holds_now(app, kitchen):
    (total,) = kitchen().totals
    assert (total.amount, total.left, kitchen().sessions) == (9950, 2050, ("S1", "S2"))
    case = app.memory.recall("whats the total so far").text
    assert "Total so far: 9,950 (4,200 + 2,900 + 900 + 1,500 + 450)" in case


@pytest.mark.parametrize(
    ("question", "wanted"),
    [
        ("what floor did we pick", "A Cork floor"),
        ("whats still open?", "Still open: Tiles; Hob."),
        ("how much was the laminate again", "Laminate: 450"),
    ],
)
def test_a_question_gets_the_page_and_none_of_the_assistants_slips(app, server, kitchen, question, wanted):
    app.chat.say(question)
    prompt = "\n".join(each["content"] for each in server.turns[-1]["messages"])
    assert wanted in prompt
    assert not re.search("4,?500|3,?300", prompt)


def test_a_picked_option_rests_on_the_list_too(kitchen):
    assert next(each.messages for each in kitchen().current if "Cork" in each.text) == ("S2.5", "S2.4")


def test_a_figure_that_only_the_assistant_gave_is_in_no_artifact_and_on_no_page(app, server, lived, written):
    written["ooh the 2nd one, lets do that. say 900 for it"] = ["agreed 4500: Laminate", "open: Spending the 3300 left"]
    server.structured = notes(summary="You changed to laminate. The laminate is $4500. You have $3300 left.")
    lived(*FIRST)
    lived(*SECOND)
    kept = f"{app.sessions.open('S2').artifact} {app.projects.markdown('P1')}"
    assert "You changed to laminate." in kept
    assert not re.search("4,?500|3,?300", kept)


def test_the_artifact_has_what_the_session_added_to_the_page(app, kitchen):
    assert re.search("Cabinets: 4,200.*Dave the fitter", str(app.sessions.open("S1").artifact))


def test_the_portrait_keeps_the_prices_and_drops_a_remark_on_one_reply(app, kitchen):
    assert "2900" in (portrait := app.memory.portrait().text)
    assert "keep it short" not in portrait


def test_forgetting_a_message_takes_its_lines_and_brings_back_what_it_replaced(app, kitchen):
    app.memory.forget("S2.3")
    assert [each.amount for each in kitchen().current if "Dave" in each.text] == [2500]


def test_a_held_back_message_keeps_its_lines_out_of_the_prompt(app, kitchen):
    app.memory.hold_back("S2.7")
    assert not re.search("Hob|1,500|9,950", app.memory.recall("whats the total so far").text)


def test_the_users_edit_outlasts_distilling_again(app, kitchen):
    line = next(each.id for each in kitchen().current if each.text == "Cabinets")
    app.projects.edit_line(line, amount=4000)
    app.sessions.distil_again("S1")
    app.jobs.work()
    assert kitchen().totals[0].amount == 9750


def test_a_failed_reading_changes_nothing_and_is_tried_again(app, server, lived, written):
    lived(*FIRST)
    before, working = app.projects.get("P1"), server.usual
    server.usual = lambda body: Reply(["{"]) if "outdated" in str(body.get("format")) else working(body)
    lived(*SECOND)
    assert app.jobs.work().problems
    assert app.projects.get("P1") == before
    server.usual = working
    assert not app.jobs.work().problems
    assert app.projects.get("P1").totals[0].amount == 9950


def test_another_space_sees_nothing_of_it(app, kitchen):
    app.spaces.add("work")
    assert app.projects.list(space="work") == []
    assert app.memory.recall("whats the kitchen total so far", space="work").text == ""


def test_small_talk_makes_no_project(app, lived, written):
    lived("why do cats knead", "lol figures")
    assert app.projects.list() == []


def test_everyone_who_was_named_is_listed_and_counted(app, lived, reads):
    for name, role in [("Noor", "sister"), ("Rob", "friend"), ("Dave", "fitter")]:
        lived(reads(f"my {role} {name} sails", f"{name} sails. (people)", people=[f"{name}: {role}"]))
    assert (
        "3 in all: Noor (sister), Rob (friend), Dave (fitter)" in app.memory.recall("list everyone ive mentioned").text
    )


def test_the_catalogue_does_not_grow_with_the_number_of_projects(app):
    sizes = []
    for count in range(1, 61):
        app.projects.add_line(app.projects.add(f"Room {count}").id, "open", "Which lamp to buy")
        sizes += [app.memory.catalogue().tokens] if count in (20, 60) else []
    assert 0 < sizes[1] <= sizes[0] + 20


@pytest.mark.parametrize("size", [2e9, 8e9])
def test_a_deposit_neither_adds_to_its_price_nor_replaces_it(app, server, lived, written, size):
    server.models["chat"]["weights"] = int(size)
    written["dave fits it for 2500, sink is 300"] = ["agreed 2500: Dave the fitter", "agreed 300: Sink"]
    written["gave dave 500 up front"] = ["part payment 500: Dave the fitter"]
    written["put 100 down on a van"] = ["part payment 100: Van"]
    lived("dave fits it for 2500, sink is 300", "gave dave 500 up front", "put 100 down on a van")
    assert [each.amount for each in app.projects.get("P1").totals] == [2900]


def test_a_part_payment_settles_the_open_point_about_it(app, server, lived, written):
    server.models["chat"]["weights"] = 2_000_000_000
    written["dave fits it for 2500, must pay his deposit"] = ["agreed 2500: Fitting", "open: Pay the deposit"]
    written["deposit paid, 500"] = ["part payment 500: Deposit"]
    lived("dave fits it for 2500, must pay his deposit", "deposit paid, 500")
    assert [each.text for each in app.projects.get("P1").current] == ["Fitting", "Deposit"]


@pytest.mark.parametrize("role", ["agreed", "budget"])
def test_an_old_price_that_is_named_beside_the_new_one_is_not_counted_again(app, server, lived, written, role):
    server.models["chat"]["weights"] = 2_000_000_000
    written["dave fits it for 2500, sink is 300"] = ["agreed 2500: Dave the fitter", "agreed 300: Sink"]
    written["dave is now 2900 not 2500"] = ["agreed 2900: Dave's new price", f"{role} 2500: Dave's old price"]
    lived("dave fits it for 2500, sink is 300", "dave is now 2900 not 2500")
    assert [each.amount for each in app.projects.get("P1").totals] == [3200]


def test_each_currency_has_its_own_total(app, lived, written):
    written["hut CHF 300, bus 40 euro"] = ["agreed 300: Hut", "agreed 40: Bus"]
    written["pass 90 franken, ferry 200 NOK, TOP tip"] = ["agreed 90: Pass", "agreed 200: Ferry"]
    lived("redoing the kitchen, budget 12k", "hut CHF 300, bus 40 euro", "pass 90 franken, ferry 200 NOK, TOP tip")
    wanted = {"CHF": 390, "€": 40, "NOK": 200}
    assert {each.unit: each.amount for each in app.projects.get("P1").totals if each.unit} == wanted


def test_a_message_that_the_reading_passed_over_is_on_the_page_until_it_is_held_back(app, lived, kitchen):
    session = lived("kitchen budget aside, the kitchen wall needs a damp survey")
    assert "damp survey" in app.memory.recall("P1").text
    app.memory.hold_back(f"{session}.1")
    assert "damp survey" not in app.memory.recall("P1").text


def test_a_thing_from_the_worked_examples_and_an_unsaid_currency_stay_off_the_page(app, lived, written):
    written["ordered it, paid 340"] = ["paid 340: Slabs", "happened: Ordered it for $340"]
    lived("ordered it, paid 340")
    assert [each.text for each in app.projects.get("P1").current] == ["Ordered it for 340", "ordered it, paid 340"]


def test_a_line_that_the_model_copies_from_the_page_is_not_noted_again(app, lived, written):
    written["bought a tap"] = ["dropped: Oak, as it stains", "happened: Bought a tap"]
    lived(*FIRST, "bought a tap")
    assert [each.messages[0] for each in app.projects.get("P1").entries if "stains" in each.text] == ["S1.5"]


def test_the_page_says_when_the_open_conversation_is_newer(app, server, kitchen):
    for text, is_told in (
        ("whats the kitchen total so far", False),
        ("the kitchen sink has come", False),
        ("whats left of the kitchen budget", True),
    ):
        app.chat.say(text)
        asked = next(body for body in reversed(server.chats) if "format" not in body)["messages"][-1]["content"]
        assert "Total so far" in asked
        assert ("is newer" in asked) is is_told


def test_a_price_that_was_passed_over_stays_as_a_quote_and_what_is_agreed_is_not_ruled_out(app, lived, written):
    said = "sink 300 or tub 500, sink it is"
    written[said] = ["agreed 300: Sink", "old price 500: Tub", "dropped: The sink is 300"]
    lived(said, "keep it short")
    assert [(each.text, each.role) for each in app.projects.get("P1").current] == [("Sink", "agreed"), ("Tub", "offer")]


def test_a_payment_is_not_ended_by_the_price_of_something_else(app, lived, written, monkeypatch):
    written |= {"paid 350 for the hall": ["paid 350: Hall", "open: Music"], "dj is 500": ["agreed 500: DJ"]}
    monkeypatch.setitem(CHANGES, "dj is", {"outdated": ["paid 350"]})
    lived("paid 350 for the hall", "dj is 500")
    assert app.projects.get("P1").totals[0].amount == 850


def test_the_last_of_several_offers_is_no_more_agreed_than_the_others(app, server, lived, written):
    server.models["chat"]["weights"] = 2_000_000_000
    said = "oak top 1100, laminate top 450, sink 300"
    written[said] = ["asking price 1100: Oak worktop", "agreed 450: Laminate worktop", "agreed 300: Sink"]
    lived(said, "keep it short")
    assert [each.amount for each in app.projects.get("P1").totals] == [300]


def test_the_other_one_is_the_option_that_is_not_named(app, server, lived, written):
    server.models["chat"]["weights"] = 2_000_000_000
    lived(*FIRST, "hes now 2900 not 2500. flooring ideas?", "no slate or cork, the other one")
    assert "Vinyl" in [each.text for each in app.projects.get("P1").current]


def test_open_points_alone_make_no_project(app, lived, written):
    written["is a peanut a nut"] = ["open: Whether a peanut is a nut", "dropped: The bet"]
    lived("is a peanut a nut", "keep it short")
    assert not app.projects.list()


@pytest.mark.parametrize(("size", "is_told"), [(2e9, True), (8e9, False)])
def test_only_a_small_model_is_told_to_answer_briefly_from_a_page(app, server, kitchen, last_message, size, is_told):
    server.models["plain"]["weights"] = int(size)
    app.settings.update(model="plain")
    app.chat.say("what floor did we pick")
    assert ("one or two sentences" in last_message()) == is_told


def test_a_line_goes_only_if_the_model_says_so_twice(app, server, lived, written):
    lived(*FIRST)
    usual = server.usual
    server.usual = lambda body: Reply(['"Unaffected"']) if "Outdated" in str(body.get("format")) else usual(body)
    lived(*SECOND)
    assert "Quartz worktops" in [each.text for each in app.projects.get("P1").current]


def test_a_session_that_is_given_a_projects_name_joins_it(app, server, lived, written):
    lived(*FIRST)
    usual, denials = server.usual, {"Related": '"Unrelated"', "update": '"start"'}

    def deny(body):
        denied = [denials[each] for each in body.get("format", {}).get("enum", ()) if each in denials]
        return Reply(denied) if denied else usual(body)

    server.usual = deny
    lived(*SECOND)
    assert [each.sessions for each in app.projects.list()] == [("S1", "S2")]


@pytest.mark.parametrize(("answer", "total"), [("Refunded", 300), ("Unchanged", 1430)])
def test_what_was_paid_for_a_dropped_thing_goes_only_if_it_came_back(app, server, lived, written, answer, total):
    server.models["chat"]["weights"] = 2_000_000_000
    written["paid 1130 for tiles, sink is 300"] = ["paid 1130: Tiles", "agreed 300: Sink"]
    written["no tiles after all"] = ["dropped: Tiles"]
    usual = server.usual
    server.usual = lambda body: Reply([f'"{answer}"']) if "Refunded" in str(body.get("format")) else usual(body)
    lived("paid 1130 for tiles, sink is 300", "no tiles after all")
    assert [each.amount for each in app.projects.get("P1").totals] == [total]


def test_a_change_of_mind_takes_up_the_quote_and_a_pick_settles_the_wish_for_ideas(app, server, lived, written):
    server.models["chat"]["weights"] = 2_500_000_000
    said = "changed my mind, laminate instead. hes now 2900 not 2500. flooring ideas?"
    written[said] = ["dropped: Quartz", "decided: Laminate instead of quartz", "agreed 2900: Dave", "open: Some ideas"]
    lived(*FIRST)
    lived(said, *list(SECOND)[2:])
    page = app.projects.get("P1")
    assert page.totals[0].amount == 9950
    assert [each.text for each in page.current if each.kind == "open"] == ["Hob", "Tiles"]


@pytest.mark.parametrize(
    ("said", "amount", "what", "total"),
    [
        ("clinic moved my follow up, its 190 now", 190, "clinic follow-up fee", 435),
        ("taxi to the follow up was 20", 20, "taxi follow up", 430),
        ("glasses were 170, booked", 170, "glasses", 580),
    ],
)
def test_a_new_price_is_found_by_the_users_words_where_the_labels_differ(
    app, server, lived, written, said, amount, what, total
):
    server.models["chat"]["weights"] = 2_500_000_000
    first = {"the neurologist was 245": ["paid 245: Neurologist"]}
    first["the follow up is 165, booked. she mentioned botox too"] = [
        "agreed 165: Botox consultation",
        "dropped: Botox",
    ]
    written |= first | {said: [f"agreed {amount}: Fee"]}
    usual = server.usual
    server.usual = lambda body: (
        Reply([json.dumps({"what": what})]) if "'what'" in str(body.get("format")) else usual(body)
    )
    lived(*first)
    assert "the follow up is 165, booked" in [each.text for each in app.projects.get("P1").current]
    app.projects.resume("P1")
    lived(said)
    assert app.projects.get("P1").totals[0].amount == total
    assert ("165, booked. [partly out of date]" in app.memory.portrait().text) == (amount == 190)


def test_what_a_page_holds_is_no_fact_about_the_user(app, lived, written, reads):
    said = "cabinets are 4200, and dave will fit them for 2500"
    reads(
        said, "Dave fits the cabinets for 2500. (people)", "You are getting cabinets. (plans)", "You are a cook. (work)"
    )
    lived(*FIRST)
    assert [each.text for each in app.claims.list()] == ["You are a cook."]


def test_a_decision_settles_the_question_just_before_it(app, server, lived, written):
    server.models["chat"]["weights"] = 2_500_000_000
    said = {
        "dad turns 70, so a hall or a restaurant": ["goal: A party for dad", "open: Venue choice (hall or restaurant)"],
        "st marys then, he cant hear in crowds": ["decided: To hold it at St Mary's Hall, as he can't hear in crowds"],
    }
    written |= said
    lived(*said)
    assert [each.kind for each in app.projects.get("P1").current] == ["goal", "decided"]


def test_the_request_for_a_reminder_is_read_for_no_page_and_no_fact(app, server, lived, written):
    server.script(*["Noted."] * len(FIRST), call("set_reminder", task="ring dave", at="2026-03-09T09:00"))
    lived(*FIRST, "remind me monday 9am to ring dave")
    asked = [body["messages"][-1]["content"] for body in server.chats if "format" in body]
    assert app.follow_ups.list()
    assert {"remind me monday" in each for each in asked if "Message (" in each} == {False}


def test_a_currency_that_the_user_never_named_is_in_no_fact(app, lived, reads):
    lived(reads("my rent is 900 a month", "Your rent is $900 a month. (other)"))
    assert [each.text for each in app.claims.list()] == ["Your rent is 900 a month."]


def test_a_total_in_mid_session_counts_what_was_just_said_once(app, server, lived, written, last_message):
    lived(*FIRST)
    for text in (*SECOND, "whats the total so far"):
        app.chat.say(text)
    assert "Total so far: 9,950" in last_message()
    assert "not counted above" not in last_message()
    assert app.chat.close().distilled
    assert (app.projects.get("P1").totals[0].amount, len(app.projects.list())) == (9950, 1)


@pytest.mark.parametrize("embedder", ["", "embed"])
def test_a_total_can_be_asked_for_in_the_first_session(app, written, last_message, embedder):
    app.settings.update(embed_model=embedder)
    for text in (*FIRST, "whats the total so far"):
        app.chat.say(text)
    assert "Total so far: 9,500" in last_message()


def test_a_quote_that_is_turned_down_by_name_goes_with_its_open_point(app, server, lived, written):
    server.models["chat"]["weights"] = 2_500_000_000
    quoted = {"caterer called bramleys quoted 900": ["asking price 900: Caterer", "open: Caterer not confirmed"]}
    written |= quoted | {"a party for dad": ["goal: A party"], "bramleys are out": ["dropped: Bramleys"]}
    lived("a party for dad", *quoted, "bramleys are out")
    assert [each.text for each in app.projects.get("P1").current] == ["A party", "Bramleys"]


def test_a_small_models_quote_for_what_is_decided_in_the_same_message_counts(app, server, lived, written):
    server.models["chat"]["weights"] = 2_500_000_000
    written |= {"ordered a cake too, 65": ["decided: Ordered a cake", "asking price 65: Cake"]}
    written |= {"whats the total?": ["open: The total"]}
    lived("ordered a cake too, 65", "whats the total?")
    assert (app.projects.get("P1").totals[0].amount, app.projects.get("P1").next_step) == (65, None)


def test_a_price_is_counted_if_the_same_message_asks_and_else_no_total_is_shown(app, kitchen, written, last_message):
    written |= {"the kitchen tap was 50": ["paid 50: Tap"], "sink 200. whats the total so far": ["paid 200: Sink"]}
    app.chat.say("the kitchen tap was 50")
    assert "Where it stands" in last_message()
    assert "Total so far" not in last_message()
    app.chat.say("sink 200. whats the total so far")
    assert "Total so far: 10,200" in last_message()


@pytest.mark.parametrize(
    ("said", "number", "day"),
    [
        ("fitter moved it to 16 july, 190 now", 16, "16 july"),
        ("fitter says july 16th, 190 now", 16, "july 16th"),
        ("el montador viene el 4 de julio, 190", 4, "4 de julio"),
        ("der monteur kommt am 3. Juli, 190", 3, "3. Juli"),
        ("师傅7月16日来, 190", 16, "7月16日"),
    ],
)
def test_a_date_that_the_model_takes_for_a_price_is_a_date_on_the_page(app, lived, written, said, number, day):
    written[said] = [f"agreed {number}: Fitting", "agreed 190: Fitter"]
    lived(said)
    project = app.projects.get("P1")
    assert (project.totals[0].amount, project.current[0].text) == (190, f"Fitting: {day}")


@pytest.mark.parametrize(
    ("said", "noted"),
    [
        ("tap 190, fitted 7 july. no sorry the 14th", ["decided: Fitting on the 14th"]),
        ("tap 190, fitted on 7 july", ["decided: Fitting on 7 July"]),
        ("tap 190, paid 15 may need more", ["paid 15: Washers"]),
        ("tap 190, washers were 15, may need more", ["agreed 15: Washers"]),
    ],
)
def test_no_date_is_added_that_is_in_doubt_or_noted_already(app, lived, written, said, noted):
    written[said] = ["agreed 190: Tap", *noted]
    lived(said)
    assert {each.text for each in app.projects.get("P1").current} == {"Tap", noted[0].partition(": ")[2]}


def test_a_small_model_reads_the_page_in_the_pauses_and_not_again_at_the_close(app, server, clock, written):
    def noted():
        shapes = [body.get("format", {}).get("properties", {}) for body in server.chats]
        return sum("notes" in shape and "summary" not in shape for shape in shapes)

    server.models["chat"]["weights"] = 2_500_000_000
    app.settings.update(spectator=False, backups=False)
    for text in list(FIRST)[:4]:
        app.chat.say(text)
        clock.advance(seconds=10)
        assert not app.jobs.work().problems
    assert (noted(), app.projects.list()) == (4, [])
    assert app.chat.close().distilled
    assert noted() == 4
    assert app.projects.get("P1").totals[0].amount == 9500


@pytest.mark.parametrize("is_new", [True, False])
@pytest.mark.parametrize("is_read_again", [False, True])
def test_news_in_a_projects_session_is_kept_and_a_step_is_not(
    app, server, lived, written, reads, monkeypatch, is_new, is_read_again
):
    monkeypatch.setattr(small_readers, "is_slight", lambda fact, _: "plumber" not in fact.text)
    server.models["chat"]["weights"] = 2_500_000_000
    usual, garbles = server.usual, [Reply(["{"])] if is_read_again else []

    def answer(body):
        asked = body["messages"][-1]["content"]
        if body.get("format", {}).get("enum") == ["step", "news"]:
            assert asked.startswith("Project: Kitchen. Redo the kitchen Message: ")
            return Reply(['"step"' if "library" not in asked else '"news"'])
        return garbles.pop() if garbles and "library" in asked and "named" in str(body.get("format")) else usual(body)

    server.usual = answer
    said = [reads("i got a job at the library", "You work at the library. (other)")]
    written |= {said[0]: ["open: The library"]}
    said.append(reads("the skip is here", "You have a skip. (identity)"))
    said.append(reads("plumber starts soon", "You are a plumber. (work)"))
    if is_new:
        lived(*FIRST, *said)
    else:
        lived(*FIRST)
        app.projects.resume("P1")
        lived(*said)
    app.jobs.work()
    assert not garbles
    assert [each.text for each in app.claims.list()] == ["You work at the library."]
    assert [each.text for each in app.claims.list(statuses=["suggested"])] == ["You are a plumber."]


@pytest.mark.parametrize(("whose", "total"), [("heading", 9650), ("author", 9500)])
def test_a_price_beneath_a_colon_counts_if_it_is_the_users_own(app, server, lived, written, whose, total):
    written |= {"Update: sink was 150": ["paid 150: Sink"]}
    usual = server.usual
    server.usual = lambda body: Reply([f'"{whose}"']) if "'heading'" in str(body.get("format")) else usual(body)
    lived(*FIRST, "Update:\nsink was 150")
    assert app.projects.get("P1").totals[0].amount == total


@pytest.mark.parametrize(("size", "is_shown"), [(2e9, False), (8e9, True)])
def test_a_small_model_gets_no_page_for_other_news(app, server, kitchen, last_message, size, is_shown):
    server.models["plain"]["weights"] = int(size)
    app.settings.update(model="plain")
    app.chat.say("whats the kitchen total so far")
    app.chat.say("I started learning Italian last week and I really enjoy it.")
    assert ('The project "Kitchen"' in last_message()) == is_shown
    app.chat.say("whats left of the budget")
    assert "Total so far" in last_message()


def test_news_after_a_new_price_is_not_shown_the_old_total(app, kitchen, last_message):
    app.chat.say("the kitchen sink was 150")
    app.chat.say("The kitchen fitter came today and he was very nice.")
    assert 'The project "Kitchen"' in last_message()
    assert "Total so far" not in last_message()


def test_an_open_point_that_the_message_is_not_about_is_left_out(app, server, lived, written):
    server.models["chat"]["weights"] = 2_500_000_000
    app.settings.update(embed_model="embed")
    said = {"we adopted a cat": ["open: Next steps"], "still no idea on the hob": ["open: Which hob"]}
    written |= said
    lived(*FIRST, *said)
    assert [each.text for each in app.projects.get("P1").current if each.kind == "open"] == ["Which hob"]


@pytest.mark.parametrize("size", [2e9, 8e9])
@pytest.mark.parametrize("said", ["what were the cabinets again", "Cabinets, how much?", "cabinets:\n> 4 doors"])
def test_a_question_or_a_bare_opening_drops_nothing(app, server, lived, written, size, said):
    server.models["chat"]["weights"] = int(size)
    written |= {said: ["dropped: Cabinets"]}
    lived(*FIRST)
    before = app.projects.get("P1").current
    app.projects.resume("P1")
    lived(said)
    assert app.projects.get("P1").current == before


@pytest.mark.parametrize("said", ["can't afford the cabinets", "did the sums, no cabinets"])
def test_what_only_opens_like_a_question_can_drop_a_price(app, kitchen, lived, written, said):
    written |= {said: ["dropped: Cabinets"]}
    app.projects.resume("P1")
    lived(said)
    assert app.projects.get("P1").totals[0].amount == 9950 - 4200
