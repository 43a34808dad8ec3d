"""The database: where it is, its upgrades, and transactions that any thread or program can run."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import count
from os import PathLike
from pathlib import Path, PurePath
from urllib.parse import quote

import platformdirs

from cardodds import limits
from cardodds.coach.errors import NotFoundError, StorageError
from cardodds.coach.schema import APPLICATION, VERSION, is_whole, migrate
from cardodds.errors import quoted

FILE = "cardodds.sqlite"

_DAMAGED = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
_GARBLED = ("unsupported file format", "Could not decode")  # damage that has no code of its own
_CAUSES = {
    "SQLITE_BUSY": "another program is holding it. Try again",
    "SQLITE_FULL": "the disk is full. Free some space and try again",
    "SQLITE_READONLY": "it or its folder is read-only. Allow writing, or set CARDODDS_HOME",
    "SQLITE_CANTOPEN": "it can't be opened. Check its permissions, and CARDODDS_HOME",
}


class Store:
    """Each transaction has its own connection. Nothing is created until something is written."""

    def __init__(self, home: str | PathLike[str] | None = None) -> None:
        usual = platformdirs.user_data_path("cardodds", appauthor=False)
        folder = Path(home or os.environ.get("CARDODDS_HOME") or usual)
        try:
            self.path = folder.expanduser().absolute() / FILE
        except RuntimeError:
            raise StorageError(f"{folder} can't be used: there is no such home folder.") from None
        self._sound: tuple[int, int] | None = None  # the file, as it was when last known sound

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One consistent view of everything, if the whole file is sound."""
        with self._explained(), closing(self._for_reading()) as database:
            yield database

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of it is on the disk when the block ends, or none of it."""
        # A connection that could write never meets a file that must be left alone.
        with self.reading() as seen:
            on_disk = bool(seen.execute("PRAGMA database_list").fetchone()["file"])
        with self._explained():
            if not on_disk:
                self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
                self._upgrade()
            with self._transaction(foreign_keys=True) as database:
                yield database
            self._sound = self._stamp()

    @contextmanager
    def parsing(self) -> Iterator[None]:
        """What was stored was checked first, so any of it that can't be read is damage."""
        try:
            yield
        except (ValueError, TypeError, IndexError) as error:
            raise self.damaged() from error

    def damaged(self) -> StorageError:
        return self._left("is damaged", "Restore a backup, or move it away to start afresh")

    @contextmanager
    def _transaction(self, foreign_keys: bool) -> Iterator[sqlite3.Connection]:
        with closing(self._connect("rwc")) as database:
            database.execute(f"PRAGMA foreign_keys = {int(foreign_keys)}")
            database.execute("PRAGMA synchronous = EXTRA")
            database.execute("BEGIN IMMEDIATE")
            yield database
            database.execute("COMMIT")

    def _upgrade(self) -> None:
        """Make an empty or older file current, unless another program just has."""
        with self._transaction(foreign_keys=False) as database:
            if (version := self._version(database)) < VERSION:
                if version:
                    self._back_up(database.serialize(), version)
                migrate(database, version)

    def _back_up(self, whole: bytes, version: int) -> None:
        """Beside the database, and never over a different backup."""
        names = (f"version-{version}{f'-{n}' * (n > 1)}-backup.sqlite" for n in count(1))
        paths = (self.path.with_name(f"cardodds-{name}") for name in names)
        path = next(each for each in paths if not each.exists() or each.read_bytes() == whole)
        partial = path.with_suffix(".part")
        with partial.open("wb") as file:
            shutil.copymode(self.path, partial)
            file.write(whole)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)

    def _stamp(self) -> tuple[int, int] | None:
        try:
            found = self.path.stat()
        except FileNotFoundError:  # a folder that is merely out of reach must not look empty
            return None
        return found.st_mtime_ns, found.st_size

    def _for_reading(self) -> sqlite3.Connection:
        """An older file is upgraded first. If it can't be written, a copy in memory is."""
        if not self._stamp():
            return _in_memory(None, 0)
        try:
            database, version = self._begin("ro")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname != "SQLITE_READONLY_ROLLBACK":
                raise
            database, version = self._begin("rw")  # to undo the half of a write that a kill left
        if version == VERSION:
            return database
        with closing(database):
            if not version or not all(
                os.access(at, os.W_OK) for at in (self.path, self.path.parent)
            ):
                return _in_memory(database, version)
        self._upgrade()
        return self._for_reading()

    def _begin(self, mode: str) -> tuple[sqlite3.Connection, int]:
        """A transaction on a sound file, and its version."""
        with ExitStack() as unless_sound:
            database = unless_sound.enter_context(closing(self._connect(mode)))
            database.execute("BEGIN")
            version, stamp = self._version(database), self._stamp()
            if version and stamp != self._sound:
                checked = "PRAGMA quick_check(1)"
                if (
                    not is_whole(database, version)
                    or database.execute(checked).fetchone()[0] != "ok"
                ):
                    raise self.damaged()
            self._sound = stamp
            unless_sound.pop_all()
        return database, version

    def _connect(self, mode: str) -> sqlite3.Connection:
        address = f"{address_of(self.path)}?mode={mode}"
        database = sqlite3.connect(
            address, timeout=limits.STORE_SECONDS, isolation_level=None, uri=True
        )
        database.row_factory = sqlite3.Row
        return database

    def _version(self, database: sqlite3.Connection) -> int:
        """0 for an empty file."""
        application, version, tables = database.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if application == APPLICATION and version > VERSION:
            raise self._left(
                f"is from a newer release (schema {version}, and this one reads {VERSION})",
                "Update cardodds to use it",
            )
        if application == APPLICATION and version > 0:
            return int(version)
        if application or version or tables:
            raise self._left("is not a cardodds database", "Move it, or set CARDODDS_HOME")
        if self.path.stat().st_size == 1:  # which SQLite takes for an empty file
            raise self.damaged()
        return 0

    def _left(self, fault: str, advice: str) -> StorageError:
        return StorageError(f"{self.path} {fault}, and was left untouched. {advice}.")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            name = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
            if name in _DAMAGED or str(error).startswith(_GARBLED):
                raise self.damaged() from error
            cause = _CAUSES.get(name, f"SQLite says {str(error)!r}")
            raise StorageError(f"{self.path} can't be used: {cause}.") from error
        except UnicodeDecodeError as error:
            raise self.damaged() from error
        except OSError as error:
            raise StorageError(f"{self.path} can't be used: {error.strerror}.") from error


def address_of(path: PurePath) -> str:
    """SQLite refuses a URI that names a host, so a UNC path's server stays in the path."""
    name = os.fsencode(path.as_posix())
    return f"file://{'/' * (not name.startswith(b'/'))}{quote(name, safe='/:')}"


def row_of(database: sqlite3.Connection, table: str, number: int) -> sqlite3.Row:
    """A game or a drill, by its number."""
    fits = isinstance(number, int) and 0 < number < 2**63
    query = f"SELECT * FROM {table} WHERE id = ?"
    row: sqlite3.Row | None = database.execute(query, (number,)).fetchone() if fits else None
    if row is None:
        name = number if fits else quoted(number)
        raise NotFoundError(f"There is no {table[:-1]} {name}.", table[:-1])
    return row


def _in_memory(older: sqlite3.Connection | None, version: int) -> sqlite3.Connection:
    database = sqlite3.connect(":memory:", isolation_level=None)
    database.row_factory = sqlite3.Row
    if older and version:
        older.backup(database)
    migrate(database, version)
    return database
