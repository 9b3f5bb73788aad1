from companion import secrets
from companion.backup import operations
from companion.cancel import Cancel
from companion.runtime import Runtime
from companion.store import keys
from companion.values import Protection, Report


class Encryption:
    def __init__(self, rt: Runtime) -> None:
        self._rt = rt

    def status(self) -> Protection:
        secret = self._rt.db.secret
        return Protection(bool(secret.salt), keys.is_remembered(secret), secrets.backend_name())

    def turn_on(
        self, passphrase: str, *, remember: bool = True, report: Report = lambda _: None, cancel: Cancel | None = None
    ) -> Protection:
        """Backups too. With `remember`, the keyring keeps the passphrase, if there is a keyring."""
        operations.encrypt(self._rt, passphrase, report, cancel or Cancel(), remember=remember)
        return self.status()

    def turn_off(self, report: Report = lambda _: None, cancel: Cancel | None = None) -> Protection:
        operations.decrypt(self._rt, report, cancel or Cancel())
        return self.status()
