"""A private assistant that remembers. `Companion` is the one public door."""

from typing import TYPE_CHECKING

from companion.cancel import Cancel
from companion.errors import CompanionError

if TYPE_CHECKING:
    from companion.app import Companion

__version__ = "0.1.0"
__all__ = ["Cancel", "Companion", "CompanionError"]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that the window can show before the database libraries are imported.
    if name == "Companion":
        from companion.app import Companion

        return Companion
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
