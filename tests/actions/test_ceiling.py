"""The benchmark's cases in ten languages, against a model that is always right. A failure is the code's fault."""

import json
import re

import pytest

from benchmarks.understanding import cases
from companion import Companion, resources
from companion.text.sentences import sentences
from tests.scripted import Reply, call

INTENTS = resources.table("prompts/actions")["intents"]
CHOICES = {
    "set_reminder": "remind",
    "change_reminder": "change",
    "show_agenda": "agenda",
    "remember": "store",
    "hold_back": "avoid",
    "forget": "erase",
    "calculate": "calculate",
}


def every(kind, half="aside"):
    return [pytest.param(case, id=f"{half}-{n}") for n, case in enumerate(cases.load(half)[kind])]


@pytest.fixture
def app(home, server):
    with Companion(home, clock=lambda: cases.NOW) as opened:
        opened.settings.update(host=server.url, model="chat", spectator=False)
        yield opened


def perfect(case):
    arguments = case.get("arguments", {})

    def answer(body):
        last, shape = body["messages"][-1], body.get("format")
        if shape is None and "tools" in body and arguments and last["role"] != "tool":
            meant = {"what": case["before"][case["targets"][0]]} if len(case.get("targets", ())) == 1 else {}
            return call(case["action"], **{key: value for key, value in arguments.items() if key != "english"} | meant)
        if shape is None:
            return Reply([last["content"] if last["role"] == "tool" else "I see."])
        if "Just chat" in shape.get("enum", ()):
            return Reply([json.dumps(INTENTS[CHOICES.get(case.get("action"), "news")])])
        if "enum" in shape:
            return Reply([json.dumps(shape["enum"][0 if arguments else 1])])
        if not arguments:
            return Reply([json.dumps({"reminder": "none of these", "change": "nothing", "when": "", "english": ""})])
        tasks = {f"F{number}": each["task"] for number, each in enumerate(case.get("reminders", ()), 1)}
        listed = shape["properties"].get("reminder", {}).get("enum", ())
        meant = next((each for each in listed if tasks[arguments["id"]].startswith(each.rstrip("… "))), None)
        more = {"reminder": meant, "message": case.get("targets", [-1])[0] + 1}
        return Reply([json.dumps({key: (more | arguments).get(key, "") for key in shape["properties"]})])

    return answer


@pytest.mark.parametrize("tool_use", ["native", "guided"])
@pytest.mark.parametrize("case", every("requests"))
def test_each_request_is_carried_out(app, server, case, tool_use):
    app.settings.update(tool_use=tool_use)
    server.usual = perfect(case)
    found = cases.request(app, case)
    assert found["right"], found


@pytest.mark.parametrize("case", [each for each in every("requests", "tuning") if "due" in each.values[0]])
def test_each_time_is_read_from_its_words(app, server, case):
    test_each_request_is_carried_out(app, server, case, "guided")


@pytest.mark.parametrize("case", every("lookalikes"))
def test_no_look_alike_sets_or_changes_anything(app, server, case):
    app.settings.update(tool_use="guided")
    server.usual = perfect(case)
    assert cases.lookalike(app, case)["right"]


def teach(server, text, fact, topic, who=""):
    server.facts.setdefault(max(sentences(text), key=len), []).append({"fact": fact, "topic": topic, "who": who})


@pytest.mark.parametrize("case", every("chats"))
def test_each_fact_is_learnt(app, server, case):
    server.fact = lambda fact, _: fact
    for fact in case["facts"]:
        teach(server, case["lines"][fact["line"]][1], fact["text"], fact["topic"], fact["person"])
    found = cases.chat(app, case)
    assert found["good"] == found["stated"] == found["found"] == found["facts"], found["claims"]


@pytest.mark.parametrize("case", every("changes"))
def test_each_change_replaces_the_old_fact_and_nothing_else_does(app, server, case):
    server.fact = lambda fact, known: fact | ({"does": "replaces A"} if known and case["changes"] else {})
    teach(server, case["first"], case["first_claim"], case["topic"])
    teach(server, case["then"], case["then_claim"] or re.sub(r"\d", "", case["then"]), case["topic"])
    found = cases.change(app, case)
    assert (found["right"], found["asked"]) == (True, False), found["claims"]
