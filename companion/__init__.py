"""A private assistant that remembers. `Companion` is the one public door."""

from typing import TYPE_CHECKING

from companion.cancel import Cancel
from companion.errors import CompanionError
from companion.version import __version__

if TYPE_CHECKING:
    from companion.app import Companion
    from companion.recovery import Recovery

__all__ = ["Cancel", "Companion", "CompanionError", "Recovery", "__version__"]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that the window can show before the database libraries are imported.
    if name == "Companion":
        from companion.app import Companion

        return Companion
    if name == "Recovery":
        from companion.recovery import Recovery

        return Recovery
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
