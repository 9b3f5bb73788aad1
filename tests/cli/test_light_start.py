import subprocess
import sys

SCRIPT = """
import sys
from companion import Companion

with Companion(sys.argv[1]) as app:
    app.spaces.list(), app.sessions.thread(), app.conversations.list()
print(*sorted({"ollama", "httpx", "numpy", "pypdfium2", "PIL"} & set(sys.modules)))
"""


def test_what_the_window_first_shows_loads_no_client_index_or_reader(home):
    assert subprocess.check_output([sys.executable, "-c", SCRIPT, home], text=True).strip() == ""
