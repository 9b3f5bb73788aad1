"""`Companion`, the one public door."""

from contextlib import suppress
from pathlib import Path
from typing import Self

from companion import doctor, safekeeping
from companion.case import trace
from companion.chat import boundaries
from companion.chat.warming import Warmer
from companion.chores import HANDLERS
from companion.clock import Clock, wall_clock
from companion.errors import StorageError
from companion.facade.archive import Archive
from companion.facade.backups import Backups
from companion.facade.chat import Chat
from companion.facade.claims import Claims
from companion.facade.core import Core
from companion.facade.encryption import Encryption
from companion.facade.follow_ups import FollowUps
from companion.facade.handoff import Handoff
from companion.facade.jobs import Jobs
from companion.facade.memory import Memory
from companion.facade.notes import Notes
from companion.facade.personas import Personas
from companion.facade.sessions import Sessions
from companion.facade.setup import Setup
from companion.facade.spaces import Spaces
from companion.home import Home
from companion.index import upkeep
from companion.jobs.worker import Worker
from companion.runtime import Runtime
from companion.values import Check


class Companion:
    """Opens a data folder. Any thread may call it, and other processes may have the same folder open."""

    def __init__(
        self, home: str | Path | None = None, *, passphrase: str | None = None, clock: Clock = wall_clock
    ) -> None:
        """`passphrase` is needed if the database is encrypted and the keyring doesn't have it."""
        self._rt = rt = Runtime.open(Home.open(home), clock, passphrase)
        worker = Worker(rt, HANDLERS)
        self.home = rt.home.root
        self.settings = rt.settings
        self.events = rt.events
        self.setup = Setup(rt)
        self._warmer = Warmer(rt)
        self.chat = Chat(rt, worker, self._warmer)
        self.sessions = Sessions(rt)
        self.memory = Memory(rt)
        self.claims = Claims(rt)
        self.core = Core(rt)
        self.follow_ups = FollowUps(rt)
        self.jobs = Jobs(rt, worker)
        self.spaces = Spaces(rt)
        self.personas = Personas(rt)
        self.archive = Archive(rt)
        self.notes = Notes(rt)
        self.backups = Backups(rt, self.jobs)
        self.encryption = Encryption(rt)
        try:
            _catch_up(rt)
        except BaseException:
            rt.close()
            raise

    def handoff(self, space: str) -> Handoff:
        """One space alone, for another agent."""
        return Handoff(self._rt, space)

    def doctor(self) -> list[Check]:
        return doctor.examine(self._rt)

    def close(self) -> None:
        """Stop background work and let go of the folder. An open session stays open."""
        self.jobs.stop()
        self._warmer.stop()
        self._rt.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _catch_up(rt: Runtime) -> None:
    upkeep.prepare(rt)
    safekeeping.finish_interrupted(rt)
    with suppress(StorageError):  # On a full disk the past can still be read.
        boundaries.reconcile(rt)
        rt.gate.refit()
        trace.expire(rt.db, rt.clock())
