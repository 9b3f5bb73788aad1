"""What reaches the model for everyday inputs, and what of its reply reaches the user."""

import hashlib
import json
import re
import zipfile
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion import Companion, errors, resources
from companion.case.stages.need import Need
from companion.llm.replies.markers import MarkerFilter
from tests.scripted import Reply, call, embedding

MESSAGES = "records/messages.jsonl"


@pytest.mark.parametrize("text", ["Why is my code throwing a KeyError?", "whats my mum called?", "Is my cat Rex?"])
def test_the_reply_is_never_dictated(app, history, last_message, text):
    history(("2026-01-05", "My cat's name is Miso."))
    app.chat.say(text)
    assert not re.search("Begin your reply|on record|never mentioned|don't remember", last_message())


@pytest.mark.parametrize(
    ("text", "reminder"),
    [
        ("whats my mum called?", "chat.recall"),
        ("Why is my code throwing a KeyError?", "chat.general"),
        ("ugh my knee hurts today", ""),
        ("The wifi password at the cabin is heron42.", ""),
        ("oh and maya is 8 now btw", ""),
        ("hello", ""),
    ],
)
def test_only_a_question_about_their_life_is_told_that_it_may_have_no_answer(app, last_message, text, reminder):
    app.chat.say(text)
    given = [name for name in ("chat.recall", "chat.general") if resources.prompt(name) in last_message()]
    assert given == ([reminder] if reminder else [])


@pytest.mark.parametrize(
    ("usual", "text", "reminder"),
    [
        ("I live in Leeds with my son.", "wie heißt mein hund", "(Antworte auf Deutsch.)"),
        ("I live in Leeds with my son.", "hoe heet mijn hond ook al weer", "(Reply in Dutch, unless asked otherwise.)"),
        ("I live in Leeds with my son.", "hoeveel is 21% van 1840", "(Reply in Dutch, unless asked otherwise.)"),
        ("I live in Leeds with my son.", "jak długo gotować jajka", "(Reply in Polish, unless asked otherwise.)"),
        ("I live in Leeds with my son.", "卵は何分ゆでればいいですか", "(Reply in Japanese, unless asked otherwise.)"),
        ("I live in Leeds with my son.", "pasta carbonara recipe pls", None),
        ("I live in Leeds with my son.", "was die hard any good", None),
        ("Ich wohne mit meinem Sohn in Kiel.", "code garage?", "(Antworte auf Deutsch.)"),
        ("Ich wohne mit meinem Sohn in Kiel.", "wo is mein schlüssel", "(Antworte auf Deutsch.)"),
        ("Ich wohne mit meinem Sohn in Kiel.", "what is the code", None),
    ],
)
def test_a_short_message_is_answered_in_its_language_or_the_usual_one(app, lived, last_message, usual, text, reminder):
    lived(usual)
    app.chat.say(text)
    assert [line for line in last_message().splitlines() if line.startswith(("(Reply in", "(Antworte auf"))] == (
        [reminder] if reminder else []
    )


@pytest.mark.usefixtures("no_portrait")
@pytest.mark.parametrize(
    ("said", "asked"),
    [
        ("The wifi password at the cabin is heron42.", "What is the wifi password at the cabin?"),
        ("leo cant have peanuts or sesame", "what is leo allergic to?"),
        ("leo cant have peanuts or sesame", "leo allergies"),
        ("Mein Schwager wohnt in Graz.", "wo wohnt der schwager"),
    ],
)
def test_a_match_gets_into_the_case_whatever_the_grammar(app, history, said, asked):
    history(("2026-01-05", said), ("2026-01-06", "We went swimming."))
    assert said in app.memory.recall(asked).text


@pytest.mark.usefixtures("no_portrait")
def test_a_wordy_assistant_does_not_crowd_out_the_user(app, history):
    advice = "\n".join(f"### Cover letter tip {number}\nA cover letter deadline matters." for number in range(80))
    history(("2026-01-05", "My cover letter deadline is 9 May."), ("2026-01-05", advice, "assistant"))
    case = app.memory.recall("When is my cover letter deadline?").text
    assert "9 May" in case
    assert case.count("You said") <= 1


def test_the_answer_to_an_old_request_is_recalled_however_it_is_asked_for(app, history):
    history(("2026-01-05", "any podcast for long drives?"), ("2026-01-05", "Ologies is good fun.", "assistant"))
    assert "Ologies" in app.memory.recall("which podcast was it again").text


def test_a_reply_says_when_the_embedder_was_out_of_reach(app, server, history):
    app.settings.update(embed_model="embed")
    history(("2026-01-05", "I keep bees."))
    assert app.chat.say("Do I keep bees?").reply.activity == ()
    del server.models["embed"]
    assert app.chat.say("Do I keep wasps?").reply.activity == ("Recalled by keywords alone, since embed isn't ready",)


def test_the_first_message_after_giving_a_name_says_nothing_of_the_embedder(app):
    app.settings.update(embed_model="embed")
    app.claims.add("Your name is Sam")
    assert app.chat.say("Do I keep bees?").reply.activity == ()


def test_the_terminal_chat_says_when_there_is_no_embedder(command):
    assert "keywords alone" in command("chat", stdin="/quit\n").stderr


def test_a_call_whose_arguments_are_wrapped_is_understood(app, server, history):
    history(("2026-01-05", "My kayak cost 900 euros."))
    server.script(call("search_memory", type="search_memory", arguments={"query": "kayak"}), "900 euros.")
    assert app.chat.say("Look it up, please.").reply.activity == ("Searched memory for “kayak”",)


def test_the_conversation_goes_on_after_quitting(app, server, home, clock):
    app.chat.say("the dentist is on wednesday")
    app.chat.quit()
    with Companion(home, clock=clock) as again:
        again.chat.say("no wait, the dentist is thursday")
    assert [each["content"] for each in server.chats[-1]["messages"][1:3]] == ["the dentist is on wednesday", "I see."]


@pytest.mark.parametrize("ending", ["quit", "close"])
@pytest.mark.parametrize("later_turns", [6, 20])
def test_a_continued_session_has_the_table_from_its_middle(app, server, ending, later_turns):
    server.script("| Tent | Weight |\n| --- | --- |\n| Heron | 2 kg |\n| Plover | 3 kg |")
    app.chat.say("Compare two tents in a table.")
    for number in range(later_turns):
        app.chat.say(f"Tents aside, tell me about stove {number}.")
    app.chat.quit() if ending == "quit" else app.chat.close(wait=False)
    app.sessions.resume("S1")
    app.chat.say("what was the weight of the second tent in that table?")
    assert "| Plover | 3 kg |" in server.last_prompt


@pytest.mark.parametrize(
    "garbled",
    [
        [],
        ["<|tool_call|>"],
        ["<|tool", '_call|>{"name": "sear'],
        ['[{"name": "search_memory", "argu'],
        ["<tool_call>x"],
    ],
)
def test_a_garbled_call_is_never_shown_and_is_asked_again_without_tools(app, server, garbled):
    heard = []
    server.script(Reply(garbled), "Miso.")
    assert app.chat.say("What is my cat called?", listen=heard.append).reply.text == "Miso."
    assert [each.text for each in heard if each.kind == "text"] == ["Miso."]
    assert ["tools" in body for body in server.turns] == [True, False]


def test_a_model_that_only_garbles_gives_a_clear_error_and_the_message_is_kept(app, server):
    server.script("<|tool_call|>", "<|tool_call|>")
    with pytest.raises(errors.BadReply, match="empty reply"):
        app.chat.say("Hello there, friend.")
    assert [each.text for each in app.chat.thread()] == ["Hello there, friend."]


@given(st.lists(st.integers(0, 70), max_size=6))
def test_any_control_token_is_dropped_outside_code(cuts):
    text, edges = "f <| x, <|a b|>.<|start_of_plugin|>\n```\n<|im_start|>user\n```<|eot_id|>", [0, *sorted(cuts), None]
    markers = MarkerFilter([])
    shown = "".join(markers.feed(text[start:end]) for start, end in pairwise(edges))
    assert shown + markers.finish() == "f <| x, <|a b|>.\n```\n<|im_start|>user\n```"


@pytest.mark.parametrize(("sentences", "ending"), [(1, "Again."), (12, "formula.")])
def test_a_search_after_a_whole_answer_does_not_bring_the_answer_twice(app, server, sentences, ending):
    searching = call("search_memory", query="formula")
    server.script(Reply(["Here is more about the formula. " * sentences], searching.calls), "Again.")
    assert app.chat.say("write out the quadratic formula").reply.text.split()[-1] == ending


@given(st.lists(st.integers(0, 60), max_size=6))
def test_markers_are_found_wherever_the_stream_is_cut(cuts):
    text, edges = "a < b, [{x}] and `<tool_call>`.<|im_end|> <|tool_call|>[{]", [0, *sorted(cuts), None]
    markers = MarkerFilter(["search_memory"])
    shown = "".join(markers.feed(text[start:end]) for start, end in pairwise(edges))
    assert (shown + markers.finish(), markers.saw_call) == ("a < b, [{x}] and `<tool_call>`. ", True)


@pytest.mark.parametrize(
    ("reply", "used"),
    [
        ("Your cat is called Miso.", ["S1.1"]),
        ("Miso.", ["S1.1"]),
        ("Miso is your cat. Your sister Noor is a vet, and could look at her.", ["S1.1", "S2.1"]),
        ("You haven't told me about a cat like that.", []),
    ],
)
def test_chips_name_what_the_reply_used(app, server, history, reply, used):
    history(
        ("2026-01-05", "My cat is Miso."), ("2026-01-06", "My sister Noor is a vet."), ("2026-01-07", "I keep bees.")
    )
    server.script(reply)
    answer = app.chat.say("what is my cat called").reply
    assert [ref for ref, _ in answer.chips] == list(app.memory.why(answer.id).used) == used


def test_an_archive_that_does_not_say_what_was_used_keeps_its_chips(app, server, history, tmp_path):
    history(("2026-01-05", "My cat is Miso."))
    server.script("Miso.")
    app.chat.say("what is my cat called")
    app.archive.export(tmp_path / "new.zip")
    with zipfile.ZipFile(tmp_path / "new.zip") as new, zipfile.ZipFile(tmp_path / "old.zip", "w") as old:
        files = {name: new.read(name) for name in new.namelist()}
        records = [json.loads(line) for line in files[MESSAGES].splitlines()]
        older = ({key: value for key, value in each.items() if key != "used"} for each in records)
        files[MESSAGES] = "".join(json.dumps(each) + "\n" for each in older).encode()
        manifest = json.loads(files["manifest.json"])
        manifest["checksums"][MESSAGES] = hashlib.sha256(files[MESSAGES]).hexdigest()
        for name, content in (files | {"manifest.json": json.dumps(manifest)}).items():
            old.writestr(name, content)
    with Companion(tmp_path / "other") as other:
        other.archive.import_file(tmp_path / "old.zip")
        assert [ref for ref, _ in other.sessions.open("S2").messages[1].chips] == ["S1.1"]


@pytest.mark.parametrize(("embedder", "recalled"), [("embed", True), ("all-minilm-embed", False)])
@pytest.mark.usefixtures("no_portrait")
def test_an_english_embedders_likeness_is_no_evidence_in_german(app, server, history, embedder, recalled):
    server.models[embedder] = server.models["embed"]
    server.embed = lambda text, size: embedding("deutsch" if re.search("Pilot|an der uni", text) else text, size)
    app.settings.update(embed_model=embedder)
    history(("2026-01-05", "Ich wohne in Plön und bin Pilot."))
    assert ("Pilot" in app.memory.recall("wo war ich an der uni").text) is recalled


@pytest.mark.usefixtures("no_portrait")
def test_an_excerpt_with_any_pasted_text_is_not_given_as_the_users_words(app, history):
    history(("2026-01-05", "can you shorten this letter from a parent:\n\nDear Sir,\nI am a pilot.\nUwe"))
    assert "The user pasted this" in app.memory.recall("what was that letter from a parent?").text


def test_a_reply_that_retells_its_reminder_is_asked_for_again_without_it(app, server, last_message):
    server.script(Reply(["(The", " quest", "ion might be about"]), Reply(["(", "No idea.)"]))
    assert app.chat.say("whats my mum called?").reply.text == "(No idea.)"
    assert resources.prompt("chat.recall") not in last_message()


def test_a_new_store_has_vectors_from_its_first_session_on(app):
    app.settings.update(embed_model="embed")
    assert app.chat.say("I keep bees.").reply.activity == ()
    assert app.chat.say("Do I keep wasps?").reply.activity == ()
    assert app.memory.why("S1.4").used_vectors


@pytest.mark.parametrize(("looked_up", "is_told"), [('"Unknown".', True), ("Edna", False)])
def test_a_small_model_looks_the_answer_up_before_it_replies(app, server, last_message, looked_up, is_told):
    server.models["chat"]["weights"] = 2_500_000_000
    server.script(looked_up, "A reply.")
    assert app.chat.say("whats my mum called?").reply.text == "A reply."
    question, turn = (body["messages"] for body in server.turns)
    assert question[:-1] == turn[:-1]
    assert turn[-1]["content"].startswith(question[-1]["content"].partition("called?")[0])
    assert (resources.prompt("chat.never_told") in turn[-1]["content"]) == is_told
    assert resources.prompt("chat.recall") not in turn[-1]["content"]
    assert (resources.prompt("chat.never_told") in app.memory.why("S1.2").last_message) == is_told


@pytest.mark.parametrize(("model", "is_invited"), [("chat", True), ("plain", False)])
def test_a_model_that_can_search_does_so_before_it_calls_a_thing_untold(app, server, model, is_invited):
    app.settings.update(model=model)
    app.chat.say("whats my mum called?")
    assert (resources.prompt("chat.look_further") in server.turns[-1]["messages"][-1]["content"]) is is_invited


@pytest.mark.parametrize(("may_be_general", "told"), [(True, "perhaps_general"), (False, "never_told")])
def test_what_was_never_told_may_still_be_common_knowledge(app, server, monkeypatch, may_be_general, told):
    monkeypatch.setattr(Need, "may_be_general", may_be_general)
    server.models["chat"]["weights"] = 2_500_000_000
    server.script("Unknown", "A reply.")
    app.chat.say("what was i supposed to do with my lentils?")
    assert resources.prompt(f"chat.{told}") in server.turns[-1]["messages"][-1]["content"]


def test_a_question_that_brings_its_own_facts_is_not_called_untold(app, last_message):
    app.chat.say("hi. im organising my dads 70th, 20 feb, about 30 people. got 1500 max for it. hall or restaurant?")
    assert resources.prompt("chat.recall") not in last_message()


@pytest.mark.parametrize(("said", "requests"), [("My mum is called Edna.", 1), ("My dad is called Ted.", 2)])
def test_there_is_no_look_up_where_the_users_words_plainly_have_the_answer(app, server, lived, said, requests):
    server.models["chat"]["weights"] = 2_500_000_000
    lived(said)
    before = len(server.turns)
    app.chat.say("whats my mum called?")
    assert len(server.turns) - before == requests


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("(3 December 2026)\n\nHallo.", "Hallo."),
        ("(Réponse en français)\nSalut.", "Salut."),
        ("(a) is right.\nNot (b).", "(a) is right.\nNot (b)."),
        ("(No idea.)", "(No idea.)"),
    ],
)
def test_a_small_models_reply_does_not_open_with_a_line_like_those_of_its_prompt(app, server, written, shown):
    server.models["chat"]["weights"] = 2_500_000_000
    server.script(Reply(list(written)))
    assert app.chat.say("hello").reply.text == shown
