"""Prompts, schemas, personas and tables that ship with the product."""

import tomllib
from functools import cache
from pathlib import Path
from string import Template
from typing import Any

_PACKAGED = Path(__file__).parent / "_resources"
ROOT = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parent.parent / "resources"


@cache
def text(name: str) -> str:
    return (ROOT / name).read_text(encoding="utf-8")


@cache
def table(name: str) -> dict[str, Any]:
    return tomllib.loads(text(f"{name}.toml"))


@cache
def names(folder: str) -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in (ROOT / folder).glob("*.toml")))


def prompt(name: str, /, **values: object) -> str:
    """The wording `section.key` from `prompts/section.toml`, with its `$placeholders` filled."""
    section, key = name.split(".")
    return Template(table(f"prompts/{section}")[key].strip()).substitute(values)
