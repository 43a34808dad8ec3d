"""Writing a file that a user named, without losing anything that it held."""

import filecmp
import logging
import os
import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from os import PathLike
from pathlib import Path
from typing import TextIO

from cardodds.errors import CardOddsError

SIGNATURE = "Drawn by cardodds"  # near the end of a chart or a page, which can be drawn again
_DATABASE = b"SQLite format 3\0"

type Supersedes = Callable[[Path, Path], bool]  # whether a new file leaves an old one of no use

_log = logging.getLogger(__name__)


@contextmanager
def replacing(file: str | PathLike[str], supersedes: Supersedes | None = None) -> Iterator[TextIO]:
    """The file changes only once all is written. What it held is set aside, if still of use."""
    path = Path(file)
    if (stream := _stream(path)) is not None:
        with stream:
            yield stream
        return
    path = path.resolve()
    _check_writable(path, file)
    partial = path.with_name(f".cardodds-{secrets.token_hex(4)}.part")
    try:
        opened = partial.open("x", encoding="utf-8")
    except OSError as error:
        raise CardOddsError(f"{file} can't be written: {error.strerror}.", "file") from None
    try:
        with opened:
            if path.exists():
                shutil.copymode(path, partial)
            yield opened
            opened.flush()
            os.fsync(opened.fileno())
        if _would_lose(partial, path, supersedes):
            _log.warning("What %s held before is kept in %s.", file, _move_aside(path))
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def save_drawing(file: str | PathLike[str], drawing: str | bytes) -> None:
    """Write SVG, HTML, or a picture that already has the signature, over any earlier drawing."""
    if isinstance(drawing, str):
        body, _, last_tag = drawing.rpartition("</")
        drawing = f"{body}<!-- {SIGNATURE} --></{last_tag}".encode()
    with replacing(file, lambda _, old: SIGNATURE.encode() in old.read_bytes()[-40:]) as opened:
        opened.buffer.write(drawing)


def _stream(path: Path) -> TextIO | None:
    """A pipe, a device, or a file that the shell opened for us, as in `-o /dev/stdout >> all`."""
    numbered = path.name.isdecimal() and path.parent.resolve() == Path("/dev/fd").resolve()
    for descriptor in [int(path.name)] if numbered else [1, 2]:
        with suppress(OSError):
            if os.path.samestat(path.stat(), os.fstat(descriptor)):
                _check_writable(path, path)
                return os.fdopen(os.dup(descriptor), "w", encoding="utf-8")
    return path.open("w", encoding="utf-8") if path.exists() and not path.is_file() else None


def _check_writable(path: Path, name: str | PathLike[str]) -> None:
    # SQLite deletes whatever has the name of a database's journal.
    owner = path.with_name(path.name.removesuffix("-journal") or path.name)
    if _is_database(path) or _is_database(owner) or owner.suffix == ".sqlite":
        raise CardOddsError(f"{name} is a database's file: choose another name.", "file")
    if path.is_file() and not os.access(path, os.W_OK):
        raise CardOddsError(f"{name} can't be written: it is read-only.", "file")


def _is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as opened:
        return opened.read(len(_DATABASE)) == _DATABASE


def _would_lose(new: Path, old: Path, supersedes: Supersedes | None) -> bool:
    if not old.exists() or not old.stat().st_size or filecmp.cmp(new, old, shallow=False):
        return False
    return not (supersedes and supersedes(new, old))


def _move_aside(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}.old-{number}") for number in count(1))
    aside = next(name for name in names if not name.exists(follow_symlinks=False))
    path.rename(aside)
    return aside
