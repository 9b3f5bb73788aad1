import re
import subprocess
import sys
from pathlib import Path

import typer.main

from companion.cli.commands import cli
from companion.settings import Settings

DOCS = Path(__file__).parents[2] / "docs"


def test_every_command_is_in_the_manual():
    manual = (DOCS / "commands.md").read_text(encoding="utf-8")
    assert [name for name in typer.main.get_command(cli).commands if f"`{name}" not in manual] == []


def test_every_setting_is_in_the_manual():
    manual = (DOCS / "settings.md").read_text(encoding="utf-8")
    assert [key for key in Settings.model_fields if f"| `{key}` |" not in manual] == []


def test_the_python_example_runs(environment):
    (example,) = re.findall(r"```python\n(.*?)```", (DOCS / "agents.md").read_text(encoding="utf-8"), re.DOTALL)
    printed = subprocess.run(
        [sys.executable, "-c", example], env=environment, capture_output=True, text=True, check=True
    )
    assert '[S1]: "I keep bees on the roof."' in printed.stdout


def test_every_link_in_the_manual_leads_somewhere():
    for page in [DOCS.parent / "README.md", *DOCS.glob("*.md")]:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]+)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            assert (page.parent / path).exists(), (page.name, path)
            assert (
                not anchor
                or f"# {anchor.replace('-', ' ')}" in (page.parent / path).read_text(encoding="utf-8").lower()
            )
