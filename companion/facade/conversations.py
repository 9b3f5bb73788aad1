import os
from pathlib import Path

from companion.errors import InvalidInput
from companion.home import replace_file
from companion.ids import SessionId
from companion.runtime import Runtime
from companion.store import conversations, messages, sessions
from companion.store.spaces import DEFAULT
from companion.text import formats, transcript
from companion.values import Conversation


class Conversations:
    """Each is a session with those that went on with it, and is named by the ID of any of them."""

    def __init__(self, rt: Runtime) -> None:
        self._rt = rt

    def list(self, *, space: str = DEFAULT, limit: int = 100) -> list[Conversation]:
        """Pinned ones first, and then the latest."""
        with self._rt.db.read() as tx:
            return conversations.listed(tx, self._rt.space(space).id, limit, self._rt.clock())

    def sessions(self, ref: str) -> tuple[SessionId, ...]:
        """In order. To go on with the conversation, resume the last."""
        with self._rt.db.read() as tx:
            return tuple(each.ref for each in conversations.sessions_of(tx, sessions.by_id(tx, ref)))

    def pin(self, ref: str, pinned: bool = True) -> None:
        with self._rt.db.write() as tx:
            for session in conversations.sessions_of(tx, sessions.by_id(tx, ref)):
                session.pinned = pinned

    def markdown(self, ref: str) -> str:
        with self._rt.db.read() as tx:
            members = conversations.sessions_of(tx, sessions.by_id(tx, ref))
            title = sessions.title(members[0], sessions.artifact(tx, members[0].id))
            said = [each for member in members for each in messages.values(tx, messages.kept(tx, member.id))]
        return transcript.as_markdown(title, said, self._rt.settings.current().name)

    def save(self, ref: str, path: str | Path) -> None:
        """As Markdown. Only a Markdown or text file is replaced."""
        path = Path(path).expanduser()
        if os.path.exists(path) and not (os.path.isfile(path) and formats.ending(path.name) in formats.PLAIN):
            raise InvalidInput(f"{path} is there already, and is not a Markdown file. Choose another name.")
        replace_file(path, self.markdown(ref))
