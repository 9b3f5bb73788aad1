"""Secrets live in the system keyring, or nowhere. There is no plain-text fallback."""

from typing import TYPE_CHECKING

from companion.errors import KeyringUnavailable

if TYPE_CHECKING:
    from keyring.backend import KeyringBackend

_SERVICE = "companion-desktop"
_NONE = (
    "No system keyring is available, and Companion never keeps a secret as plain text. Install and "
    "unlock one (GNOME Keyring or KWallet on Linux), or give it for this run alone: a key in COMPANION_API_KEY, "
    "or an address with its password in OLLAMA_HOST."
)


def _backend() -> "KeyringBackend":
    import keyring  # Late: finding the backends takes a tenth of a second.

    chosen = keyring.get_keyring()
    backends: list[KeyringBackend] = getattr(chosen, "backends", [chosen])
    for backend in backends:
        # keyring gives a priority below 1 to the backends that it doesn't recommend, plain files among them.
        if backend.priority >= 1:
            return backend
    raise KeyringUnavailable(_NONE)


def backend_name() -> str | None:
    try:
        return str(_backend().name)
    except KeyringUnavailable:
        return None


def read(name: str) -> str | None:
    from keyring.errors import KeyringError

    try:
        return _backend().get_password(_SERVICE, name)
    except (KeyringUnavailable, KeyringError):
        return None


def write(name: str, secret: str) -> None:
    """Store a secret; an empty one removes it."""
    from keyring.errors import KeyringError

    try:
        if secret:
            _backend().set_password(_SERVICE, name, secret)
        elif read(name) is not None:
            _backend().delete_password(_SERVICE, name)
    except KeyringError as error:
        raise KeyringUnavailable(f"The system keyring refused: {error}. Unlock it and try again.") from error
