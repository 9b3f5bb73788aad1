"""One window for each data folder. A second launch raises the first."""

import hashlib
import os
import time

from PySide6.QtCore import QLockFile, QObject, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from companion.errors import Busy
from companion.home import Home

# The first may be starting, or on its way out.
_WAIT_SECONDS = 8


class Instance(QObject):
    called = Signal()

    def __init__(self, home: Home) -> None:
        super().__init__()
        self._name = f"companion-{hashlib.sha256(os.fsencode(home.root.resolve())).hexdigest()[:16]}"
        self._lock, self._server = QLockFile(str(home.root / "window.lock")), QLocalServer(self)
        self._lock.setStaleLockTime(0)  # It is stale when its process has gone, however old.
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._answer)

    def claim(self) -> bool:
        """False if another window has the folder, and has been called to the front."""
        deadline = time.monotonic() + _WAIT_SECONDS
        while not self._lock.tryLock(0) and self._lock.error() == QLockFile.LockError.LockFailedError:
            socket = QLocalSocket()
            socket.connectToServer(self._name)
            if socket.waitForConnected(500):
                return False
            if time.monotonic() > deadline:
                raise Busy(f"Another window has this memory open. If none has, delete {self._lock.fileName()}.")
            time.sleep(0.1)
        QLocalServer.removeServer(self._name)
        self._server.listen(self._name)
        return True

    def release(self) -> None:
        self._server.close()
        self._lock.unlock()

    def _answer(self) -> None:
        while socket := self._server.nextPendingConnection():
            socket.deleteLater()
            self.called.emit()
