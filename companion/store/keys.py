"""Finding the key of an encrypted database.

An encrypted file looks like a damaged one. So a note beside it has its salt and a hash of its key, by which a
wrong passphrase is told from damage. The file opens without that note too, given the passphrase.
"""

import hashlib
import json
import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from companion import secrets
from companion.errors import KeyringUnavailable, PassphraseNeeded
from companion.home import Home, replace_file, writing
from companion.store import files
from companion.store.files import Key
from companion.values import PASSPHRASE_VARIABLE


@dataclass(frozen=True)
class Secret:
    """Empty for a plain database."""

    passphrase: str = field(default="", repr=False)
    salt: str = ""

    @property
    def key(self) -> Key:
        return files.derive(self.passphrase, self.salt) if self.salt else ""

    @property
    def check(self) -> str:
        return hashlib.sha256(self.key.encode()).hexdigest()

    def for_copy(self, path: Path) -> Key | None:
        """The key of a backup, which may be from before encryption was turned on or off. None if this isn't it."""
        for key in dict.fromkeys(("", self.key)):
            if files.opens(path, key):
                return key
        key = files.derive(self.passphrase, files.salt_of(path)) if self.passphrase else ""
        return key if key and files.opens(path, key) else None


def unlock(home: Home, given: str | None) -> Secret:
    """For a file that is damaged, what it was encrypted with."""
    given, note = given or os.environ.get(PASSPHRASE_VARIABLE), _note(home)
    if home.database.exists() and home.database.stat().st_size and files.opens(home.database, ""):
        return Secret()
    if not note:
        found = Secret(given, files.salt_of(home.database)) if given and home.database.exists() else Secret()
        return found if found.salt and files.opens(home.database, found.key) else Secret()
    salt = str(note["salt"])
    secret = Secret(given or secrets.read(_entry(salt)) or "", salt)
    if secret.check != note["check"]:
        cause = "That passphrase is wrong." if given else "Your memory is encrypted, and no keyring has its passphrase."
        raise PassphraseNeeded(
            f"{cause} Enter it in the window or a terminal, or set {PASSPHRASE_VARIABLE}.", wrong=bool(given)
        )
    if note.get("remember") and given and given != os.environ.get(PASSPHRASE_VARIABLE):
        _remember(secret)  # The keyring had lost it.
    return secret


def is_remembered(secret: Secret) -> bool:
    return bool(secret.salt) and secrets.read(_entry(secret.salt)) == secret.passphrase


def keep(home: Home, secret: Secret, *, remember: bool) -> None:
    replace_file(home.key_note, json.dumps({"salt": secret.salt, "check": secret.check, "remember": remember}))
    if remember:
        _remember(secret)


def settle(home: Home, secret: Secret) -> None:
    """Make the note and the keyring agree with the database, after a switch that finished or was cut short."""
    if secret.salt and not _note(home):
        keep(home, secret, remember=False)
    elif not secret.salt and (note := _note(home)):
        with suppress(KeyringUnavailable):
            secrets.write(_entry(str(note["salt"])), "")
        with writing(home.key_note):
            home.key_note.unlink()


def _remember(secret: Secret) -> None:
    with suppress(KeyringUnavailable):  # Then it is asked for at each start.
        secrets.write(_entry(secret.salt), secret.passphrase)


def _entry(salt: str) -> str:
    """By the salt and not the path, so that the data folder can be moved."""
    return f"passphrase {salt}"


def _note(home: Home) -> dict[str, object]:
    with suppress(OSError, ValueError, KeyError, TypeError):
        note = json.loads(home.key_note.read_bytes())
        if len(bytes.fromhex(note["salt"])) == 16 and note["check"]:
            return dict(note)
    return {}
