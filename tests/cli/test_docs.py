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
