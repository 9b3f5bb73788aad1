"""A file, a folder or a ZIP, as files to read. A ZIP is never unpacked, so its names can lead nowhere."""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from companion.errors import InvalidInput
from companion.text.decoding import encoding_of

MOST_FILES, MOST_BYTES = 500_000, 8 * 10**9
# Chat exports pack about ten to one. A small file may do as it likes.
MOST_EXPANSION, _ANY_EXPANSION_BELOW = 200, 50 * 10**6
_TELLS_THE_ENCODING = 4 << 20
_READ = (".json", ".jsonl", ".ndjson")
# Other methods can't be unpacked a little at a time.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_BROKEN_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError)


@dataclass(frozen=True)
class Member:
    name: str
    """Within its folder or ZIP."""
    label: str
    """For messages."""
    size: int
    opener: Callable[[], IO[bytes]]

    @contextmanager
    def binary(self) -> Iterator[IO[bytes]]:
        with _reading(self.label), self.opener() as raw:
            yield raw

    @contextmanager
    def text(self) -> Iterator[io.TextIOWrapper]:
        with self.binary() as raw:
            start = raw.read(_TELLS_THE_ENCODING)
            raw.seek(0)
            with io.TextIOWrapper(raw, encoding_of(start)) as text:
                yield text


@contextmanager
def members(path: Path) -> Iterator[list[Member]]:
    """In the order of their names, with numbers as numbers."""
    with _reading(str(path)):
        path.stat()
        if not (path.is_dir() or path.is_file()):
            raise InvalidInput(f"{path} is not a file or a folder. Save the export as a file first.")
        packed = _open_zip(path) if path.is_file() else None
    try:
        with _reading(str(path)):
            found = list(
                _in_zip(path, packed) if packed else _in_folder(path) if path.is_dir() else [_file(path, path.name)]
            )
        if sum(each.size for each in found) > MOST_BYTES:
            raise InvalidInput(f"{path} holds over {MOST_BYTES // 10**9} GB of text. Import it in parts.")
        yield sorted(found, key=lambda each: re.sub(r"\d+", lambda digits: digits[0].zfill(12), each.name))
    finally:
        if packed:
            packed.close()


def _open_zip(path: Path) -> zipfile.ZipFile | None:
    with path.open("rb") as file:
        if file.read(4) not in (b"PK\x03\x04", b"PK\x05\x06"):
            return None
    try:
        return zipfile.ZipFile(path)
    except ValueError as error:
        raise zipfile.BadZipFile(str(error)) from error


def _file(path: Path, name: str) -> Member:
    return Member(name, str(path), path.stat().st_size, lambda: path.open("rb"))


def _in_folder(root: Path) -> Iterator[Member]:
    seen = 0
    for folder, folders, names in os.walk(root):
        folders[:] = [name for name in folders if not name.startswith(".")]
        _check_count(root, seen := seen + len(names))
        for path in (Path(folder, name) for name in names):
            if _is_wanted(name := path.relative_to(root).as_posix()) and path.is_file():
                yield _file(path, name)


def _in_zip(path: Path, packed: zipfile.ZipFile) -> Iterator[Member]:
    _check_count(path, len(packed.infolist()))
    wanted = [info for info in packed.infolist() if _is_wanted(info.filename)]
    if sum(info.file_size for info in wanted) > max(_ANY_EXPANSION_BELOW, MOST_EXPANSION * path.stat().st_size):
        raise InvalidInput(f"{path} unpacks to over {MOST_EXPANSION} times its size. If you trust it, unpack it first.")
    for info in wanted:
        if info.flag_bits & 1 or info.compress_type not in _METHODS:
            raise InvalidInput(
                f"{path} has a password, or is packed in an unusual way. Unpack it, and import the folder."
            )
        yield Member(info.filename, f"{info.filename} in {path}", info.file_size, partial(packed.open, info))


def _is_wanted(name: str) -> bool:
    return name.lower().endswith(_READ) and not name.rpartition("/")[2].startswith("._")  # macOS adds those.


def _check_count(path: Path, count: int) -> None:
    if count > MOST_FILES:
        raise InvalidInput(f"{path} has more than {MOST_FILES:,} files. Give the export's own folder or file.")


@contextmanager
def _reading(label: str) -> Iterator[None]:
    try:
        yield
    except UnicodeError:
        raise InvalidInput(
            f"{label} is not text, or changes its encoding. Save it as UTF-8. Nothing was imported."
        ) from None
    except _BROKEN_ZIP as error:
        raise InvalidInput(
            f"{label} is damaged or cut short ({error}). Download it again. Nothing was imported."
        ) from None
    except OSError as error:
        raise InvalidInput(f"Can't read {label}: {error.strerror or error}. Nothing was imported.") from error
