import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage

from companion.values import Pasted
from tests.documents import samples
from tests.scripted import Reply
from tests.ui.driving import button, choose, field, open_dialog, shown
from ui.widgets.prose import Prose


def said(window):
    return [each.text for each in window.views.chat.transcript.messages if each.role == "user"]


def listed(window):
    model = window.sidebar.conversations.model()
    return [model.index(at).data() for at in range(model.rowCount())]


@pytest.fixture
def point_at(qtbot, until):
    def click_on(window, title, *, menu=False):
        until(lambda: title in listed(window))
        listing = window.sidebar.conversations
        box = listing.visualRect(listing.model().index(listed(window).index(title)))
        place = box.center()
        if menu:
            place.setX(box.right() - 5)
        qtbot.mouseClick(listing.viewport(), Qt.MouseButton.LeftButton, pos=place)

    return click_on


@pytest.fixture
def window(app, clock, open_window):
    app.chat.say("About bees.")
    app.chat.close(wait=False)
    clock.advance(days=1)
    app.chat.say("About boats.")
    app.settings.update(paused=True)
    return open_window()


def test_a_click_shows_a_conversation_and_typing_continues_it(app, server, window, point_at, send, until):
    until(lambda: listed(window) == ["Today", "About boats.", "Yesterday", "About bees."])
    point_at(window, "About bees.")
    until(lambda: said(window) == ["About bees."])
    assert app.chat.open_session() == "S2"
    send(window, "And honey.")
    until(lambda: said(window) == ["About bees.", "And honey."])
    assert [each["content"] for each in server.chats[-1]["messages"][1:3]] == ["About bees.", "I see."]
    until(lambda: listed(window) == ["Today", "About bees.", "About boats."])


def test_continue_shows_that_conversation_and_a_new_session_is_a_clean_page(server, window, send, click, until):
    window.open_id("S1")
    click(window, "Continue")
    until(lambda: said(window) == ["About bees."])
    server.script(Reply(status=500))
    send(window, "And honey.")
    until(lambda: button(window, "Try again"))
    click(window, "New session")
    until(lambda: "How was your day?" in shown(window))
    assert not button(window, "Try again")


def test_pin_rename_save_and_delete(window, point_at, click, until, pick, tmp_path):
    def do(title, action):
        point_at(window, title, menu=True)
        until(lambda: choose(window, action))

    do("About bees.", "Pin")
    until(lambda: listed(window)[:2] == ["Pinned", "About bees."])
    do("About bees.", "Rename…")
    field(open_dialog(window), "A name for this conversation").setText("Hives")
    click(window, "Save")
    do("Hives", "Save as Markdown…")
    pick(window, path := tmp_path / "hives.md")
    until(path.exists)
    assert path.read_text().startswith("# Hives\n")
    point_at(window, "Hives")
    until(lambda: said(window) == ["About bees."])
    do("Hives", "Delete…")
    click(window, "Forget for good")
    until(lambda: "Hives" not in listed(window) and said(window) == ["About boats."])


def _look_now(finder):
    if finder._laying_out.isActive():
        finder._laying_out.stop()
        finder._show_match()


@pytest.mark.parametrize("looks_at_once", [False, True])
def test_find_reaches_a_message_that_is_not_loaded(app, history, open_window, until, looks_at_once):
    history(*(("2026-01-01", "The Otter 🦦 and an otter." if n == 3 else f"Line {n}.") for n in range(90)))
    (chat := open_window().views.chat).show_conversation("S1")
    until(lambda: chat.transcript.messages)
    if looks_at_once:  # As when both timers are due together, before Qt has shown the parts that were just made.
        chat.transcript._filling.timeout.connect(lambda: _look_now(chat.finder))
    chat.finder.bring_up()
    chat.finder.field.setText("otter")

    def marked():
        return [mark.cursor.selectedText() for part in chat.findChildren(Prose) for mark in part.extraSelections()]

    until(lambda: marked() == ["Otter", "otter", "otter"] and "2 of 2" in shown(chat))
    until(lambda: not chat.transcript.views["S1.4"].visibleRegion().isEmpty())
    chat.finder.put_away()
    assert marked() == []


def test_a_dropped_pdf_is_cited_and_its_chip_opens_the_passage(server, window, send, click, until, tmp_path):
    (path := tmp_path / "lease.pdf").write_bytes(samples.lease())
    (dragged := QMimeData()).setUrls([QUrl.fromLocalFile(path)])
    keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    window.views.chat.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, dragged, *keys))
    server.script("Halden Heating services the boiler.")
    send(window, "who services the boiler")
    click(window, "lease.pdf, p. 12")
    until(lambda: "Page 12 of 20" in shown(window))
    click(window, "Show the text")
    (mark,) = field(window, "lease.pdf").extraSelections()
    assert "Halden" in mark.cursor.selectedText()
    click(window, "Next page")
    until(lambda: "Page 13 of 20" in shown(window))


def test_a_pasted_picture_waits_for_a_model_that_can_see(server, window, send, click, until):
    server.models["eyes"] = {"capabilities": ["completion", "vision", "thinking"]}
    (pasted := QMimeData()).setImageData(QImage.fromData(samples.picture()))
    (composer := window.views.chat.composer).editor.insertFromMimeData(pasted)
    send(window, "whats this")
    click(window, "Choose a model")
    assert (composer.text, len(composer.files)) == ("whats this", 1)
    name = composer.files[0].name
    until(lambda: choose(window, "eyes"))
    until(lambda: "eyes" in button(window, "Choose the model").text())
    send(window, "")
    until(lambda: (thumbnail := button(window, f"Open {name}")) and thumbnail.property("role") == "picture")
    until(lambda: any("images" in each["messages"][-1] for each in server.turns))


def test_a_scan_offers_its_download_and_stays_attached_over_a_restart(app, window, open_window, send, click, until):
    (composer := window.views.chat.composer).attach(scan := Pasted("scan.pdf", samples.pdf("")))
    send(window, "whats this")
    until(lambda: "one download of about" in shown(window))
    assert (composer.text, composer.files) == ("whats this", [scan])
    until(lambda: app.chat.draft_files() == [scan])
    again = open_window()
    until(lambda: again.views.chat.composer.files == [scan])


def test_another_model_answers_and_thinking_is_turned_on(app, server, window, click, until):
    server.models["deep"] = {"capabilities": ["completion", "thinking"]}
    click(window, "More for S2.2")
    choose(window, "Answer with another model…")
    until(lambda: choose(window, "deep"))
    until(lambda: "2/2" in shown(window))
    click(window, "Choose the model")
    until(lambda: choose(window, "deep"))
    until(lambda: "deep" in button(window, "Choose the model").text())
    click(window, "Choose the model")
    until(lambda: choose(window, "Think before replying"))
    until(lambda: app.settings.current().thinking)
    assert server.chats[-1]["model"] == "deep"
