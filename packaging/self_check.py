"""What a freezer is likely to break, tried in a folder of its own. No server is needed."""

import json
import os
import socket
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from importlib import import_module
from pathlib import Path

from companion import Companion
from companion.documents.files import read
from companion.store import files
from companion.store.migrations import MIGRATIONS, m001_transcripts
from companion.text import answering
from companion.values import Pasted

_PATIENCE_SECONDS = 40
_KEYRINGS = {"linux": "SecretService", "darwin": "macOS", "win32": "Windows"}
_PDF = b"""%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 200 50]/Contents 4 0 R
/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <</Length 36>> stream
BT /F 12 Tf 10 20 Td (Otters.) Tj ET
endstream endobj
trailer <</Root 1 0 R>>"""
_GIF = b"GIF89a\1\0\1\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\1\0\1\0\0\2\2D\1\0;"


def migrates_a_store(home: Path) -> bool:
    (path := home / "companion.db").touch()
    with closing(files.connect(path, "")) as db:
        first = ";".join(m001_transcripts.STATEMENTS)
        db.executescript(f"{first}; PRAGMA user_version = 1; PRAGMA application_id = {files.APPLICATION_ID}")
    Companion(home).close()
    with closing(files.connect(path, "")) as db:
        return files.version(db, path) == len(MIGRATIONS)


def runs_a_vector_query(home: Path) -> bool:
    with closing(files.connect(home / "companion.db", "")) as db:
        db.execute("CREATE VIRTUAL TABLE temp.points USING vec0(point float[2])")
        db.execute("INSERT INTO points (rowid, point) VALUES (1, '[0, 1]'), (2, '[1, 0]')")
        return bool(db.execute("SELECT rowid FROM points WHERE point MATCH '[0.9, 0]' AND k = 1").fetchall() == [(2,)])


def finds_the_keyring_backends(_: Path) -> bool:
    from importlib.metadata import entry_points

    found = {each.name: each.load() for each in entry_points(group="keyring.backends")}
    return _KEYRINGS[sys.platform] in found and (sys.platform != "linux" or bool(import_module("secretstorage")))


def fires_a_job(home: Path) -> bool:
    """Only a tick of the clock sees that the imported day is worth a backup."""
    (path := home / "old.jsonl").write_text(
        json.dumps({"session": 1, "role": "user", "text": "Bees.", "at": "2020-01-01"})
    )
    with Companion(home) as app:
        app.jobs.start()
        app.archive.import_file(path)
        return _eventually(app.backups.list) and bool(app.memory.search("bee"))


def loads_its_late_imports(_: Path) -> bool:
    from ui import markdown

    own = ("companion.cli.commands", "companion.cli.mcp_server", "companion.llm.install.llama")
    for name in (*own, "companion.connections.mcp_client", "trafilatura", "huggingface_hub.file_download", "rattler"):
        import_module(name)
    return "<span" in markdown.render("```python\nimport os\n```", "gruvbox-dark")


def sets_and_exports_a_reminder(home: Path) -> bool:
    with Companion(home) as app:
        reminder = app.follow_ups.add("Call the vet", "in 2 weeks at 5pm", repeats="every month")
        in_french = app.follow_ups.add("Appeler", "demain soir à 8h")
        return bool(reminder.repeats and in_french.due) and app.follow_ups.export(home / "reminders.ics") == 2


def reads_a_pdf_and_loads_the_other_readers(home: Path) -> bool:
    (path := home / "page.pdf").write_bytes(_PDF)
    for name in ("epub", "mail", "sheets"):
        import_module(f"companion.documents.readers.{name}")
    picture = read(Pasted("dot.gif", _GIF)).picture
    with Companion(home) as app:
        return bool(picture and app.notes.add(path).notes and app.memory.search("otter"))


def typesets_a_formula(_: Path) -> bool:
    from PySide6.QtWidgets import QApplication

    from ui.maths.typesetting import Formula, draw

    QApplication.instance() or QApplication([])
    if (drawing := draw(Formula(r"\frac{\alpha}{\sqrt{2}}", is_display=True))) is None:
        return False
    return any(bytes(drawing.picture(QApplication.font(), "#000000", 1).constBits()))


def finds_its_translations(_: Path) -> bool:
    from PySide6.QtCore import QCoreApplication

    from ui import language

    language.use("de")
    found = language.tr("Settings"), QCoreApplication.translate("QPlatformTheme", "Cancel")
    return found == ("Einstellungen", "Abbrechen")


def tells_a_messages_language(_: Path) -> bool:
    found = answering.language("jak długo gotować jajka", None)
    return found is not None and found.name == "Polish"


def opens_its_window(home: Path) -> bool:
    from PySide6.QtWidgets import QApplication

    from ui.bridge import Bridge
    from ui.shell.window import Window

    application = QApplication.instance() or QApplication([])
    with socket.socket() as nobody, Companion(home) as app:
        nobody.bind(("127.0.0.1", 0))  # A port with no server, so that the user's own isn't asked.
        app.settings.update(model="none", paused=True, host=f"127.0.0.1:{nobody.getsockname()[1]}")
    (window := Window(Bridge(home))).show()
    for place in ("memory", "upcoming", "settings", "private"):
        window.go(place)
    window.open_id("S1")
    reader = window.views.sessions.reader
    opened = _eventually(lambda: reader.session and window.windowHandle().isExposed(), application.processEvents)
    window.quit()
    return opened and not window.windowIcon().pixmap(32).isNull()


def _eventually(condition: Callable[[], object], meanwhile: Callable[[], object] = lambda: None) -> bool:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not condition() and time.monotonic() < deadline:
        meanwhile()
        time.sleep(0.02)
    return bool(condition())


def main() -> int:
    for name in ("OLLAMA_HOST", "COMPANION_MODEL", "COMPANION_EMBED_MODEL"):
        os.environ.pop(name, None)
    checks = (
        migrates_a_store,
        runs_a_vector_query,
        finds_the_keyring_backends,
        fires_a_job,
        loads_its_late_imports,
        sets_and_exports_a_reminder,
        reads_a_pdf_and_loads_the_other_readers,
        typesets_a_formula,
        finds_its_translations,
        tells_a_messages_language,
        opens_its_window,
    )
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for check in checks:
            try:
                fault = "" if check(Path(folder)) else "a wrong result"
            except Exception as error:
                fault = repr(error)
            print(f"{'FAIL' if fault else 'ok  '} {check.__name__.replace('_', ' ')} {fault}".rstrip(), flush=True)
            if fault:
                return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
