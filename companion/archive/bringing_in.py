"""An import from start to finish: what the path holds, storing it, and indexing it."""

from dataclasses import replace
from pathlib import Path

from companion.archive import merge, records
from companion.archive.unpacking import Unpacked
from companion.cancel import Cancel
from companion.errors import Cancelled, InvalidInput, ModelError, StorageError
from companion.forgetting import scrub
from companion.importing import sources, storing_chats
from companion.importing.chat_files import ChatFiles
from companion.index import upkeep
from companion.runtime import Runtime
from companion.store.spaces import DEFAULT
from companion.values import Imported, Preview, Report


def preview(rt: Runtime, path: Path, space: str, report: Report, cancel: Cancel) -> Preview:
    with sources.members(path) as members:
        if archive := Unpacked.among(str(path), members):
            return merge.preview(rt, archive, cancel)
        return storing_chats.preview(rt, rt.space(space), ChatFiles(path, members), report, cancel)


def bring_in(rt: Runtime, path: Path, space: str, report: Report, cancel: Cancel) -> Imported:
    with sources.members(path) as members:
        if archive := Unpacked.among(str(path), members):
            _check_space(archive, space)
            result = merge.import_archive(rt, archive, report, cancel)
        else:
            result = storing_chats.import_chats(rt, rt.space(space), ChatFiles(path, members), report, cancel)
    return replace(result, problem=index(rt, report, cancel))


def index(rt: Runtime, report: Report, cancel: Cancel) -> str | None:
    """By now it is stored, so a fault or a cancel here is only a delay. Returns it in words."""
    try:
        scrub.finish(rt)
        upkeep.index_all(rt, report, cancel)
    except ModelError as error:
        return f"It can be found by keywords, but not yet by meaning. {error} `companion work` then finishes."
    except (Cancelled, StorageError) as error:
        return f"It is all stored, but indexing stopped. {error} The window or `companion work` finishes it."
    return None


def _check_space(archive: Unpacked, space: str) -> None:
    names = [each["name"] for each in archive.records(records.BY_NAME["spaces"])]
    if space != DEFAULT and [space.casefold()] != [name.casefold() for name in names]:
        raise InvalidInput(f"An archive goes into its own spaces ({', '.join(names)}). Import it without --space.")
