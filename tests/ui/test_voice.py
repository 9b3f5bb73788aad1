import os

import pytest

from tests.scripted import Reply
from tests.speech.doubles import Ears, Mouth
from tests.ui.driving import button, open_dialog, shown


def test_the_download_is_offered_and_nothing_is_fetched_without_a_yes(open_window, click, until, home):
    click(window := open_window(), "Dictate")
    until(lambda: button(window, "Download"))
    assert "about 125 MB" in shown(open_dialog(window))
    click(window, "Cancel")
    assert not button(window, "Dictate").isChecked()
    assert not (home / "extras").exists()


def test_dictation_goes_into_the_box_and_ends_when_the_chat_is_out_of_sight(open_window, click, until, monkeypatch):
    ears, window = Ears().install(monkeypatch), open_window()
    (composer := window.views.chat.composer).editor.insertPlainText("Dear all,")
    click(window, "Dictate")
    until(lambda: "Listening…" in shown(window))
    ears.say("I am late.")
    until(lambda: composer.text == "Dear all, I am late.")
    ears.say("Start without me.", pause=0)
    window.go("memory")
    until(lambda: composer.text == "Dear all, I am late. Start without me." and ears.microphone is None)


@pytest.mark.skipif(os.name == "nt", reason="the stand-in voice is a shell script")
def test_hands_free_takes_turns_and_can_be_interrupted(app, server, open_window, click, until, monkeypatch, tmp_path):
    ears, mouth, window = Ears().install(monkeypatch), Mouth(tmp_path, monkeypatch), open_window()
    server.script(Reply(["Once upon a time. ", "There"], ending="hang"), Reply(["Sunny."]))
    click(window, "Talk hands-free")
    until(lambda: ears.microphone)
    ears.say("Tell me a story.")
    until(lambda: mouth.said == ["Once upon a time."])
    # These words come all at once, so while the voice still ran they would all fall within its sentence.
    until(lambda: not window.views.chat.voice._reading.is_speaking)
    ears.say("No, the weather.")
    until(lambda: mouth.said == ["Once upon a time.", "Sunny."])
    assert app.chat.thread()[1].state == "stopped"
    assert [each.text for each in app.chat.thread() if each.role == "user"] == ["Tell me a story.", "No, the weather."]
    click(window, "End hands-free")
    until(lambda: ears.microphone is None)
