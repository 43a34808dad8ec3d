"""The database: where it is, its schema, and transactions that any thread or program can run."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from os import PathLike
from pathlib import Path, PurePath
from urllib.parse import quote

import platformdirs

from cardodds import limits
from cardodds.coach.errors import NotFoundError, StorageError
from cardodds.errors import quoted

FILE = "cardodds.sqlite"
VERSION = 1
APPLICATION = int.from_bytes(b"Crib")

_DAMAGED = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
_GARBLED = ("unsupported file format", "Could not decode")  # damage that has no code of its own
_CAUSES = {
    "SQLITE_BUSY": "another program is holding it. Try again",
    "SQLITE_FULL": "the disk is full. Free some space and try again",
    "SQLITE_READONLY": "it or its folder is read-only. Allow writing, or set CARDODDS_HOME",
    "SQLITE_CANTOPEN": "it can't be opened. Check its permissions, and CARDODDS_HOME",
}
_DEFINITIONS = "SELECT name, sql FROM sqlite_master"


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
            if (stamp := self._stamp()) != self._sound:
                self._check(database)
                self._sound = stamp
            yield database

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of it is on the disk when the block ends, or none of it."""
        with self.reading():
            pass  # a connection that could write never meets a file that must be left alone
        with self._explained():
            self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
            with closing(self._connect("rwc")) as database:
                database.execute("PRAGMA foreign_keys = ON")
                database.execute("PRAGMA synchronous = EXTRA")
                database.execute("BEGIN IMMEDIATE")
                if self._is_empty(database):
                    _create(database)
                yield database
                database.execute("COMMIT")
            self._sound = self._stamp()

    def damaged(self) -> StorageError:
        return self._left("is damaged", "Restore a backup, or move it away to start afresh")

    def _check(self, database: sqlite3.Connection) -> None:
        with closing(_blank()) as blank:
            whole = {*blank.execute(_DEFINITIONS)} <= {*database.execute(_DEFINITIONS)}
        if not whole or database.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise self.damaged()

    def _stamp(self) -> tuple[int, int] | None:
        try:
            found = self.path.stat()
        except FileNotFoundError:  # a folder that is merely out of reach must not look empty
            return None
        return found.st_mtime_ns, found.st_size

    def _for_reading(self) -> sqlite3.Connection:
        if self._stamp():
            try:
                database = self._begin("ro")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorname != "SQLITE_READONLY_ROLLBACK":
                    raise
                database = self._begin("rw")  # to undo the half of a write that a kill left
            if database:
                return database
        return _blank()

    def _begin(self, mode: str) -> sqlite3.Connection | None:
        database, usable = self._connect(mode), False
        try:
            database.execute("BEGIN")
            usable = not self._is_empty(database)
        finally:
            if not usable:
                database.close()
        return database if usable else None

    def _connect(self, mode: str) -> sqlite3.Connection:
        address = f"{address_of(self.path)}?mode={mode}"
        database = sqlite3.connect(
            address, timeout=limits.STORE_SECONDS, isolation_level=None, uri=True
        )
        database.row_factory = sqlite3.Row
        return database

    def _is_empty(self, database: sqlite3.Connection) -> bool:
        application, version, tables = database.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if application == APPLICATION and version > VERSION:
            raise self._left(
                f"is from a newer release (schema {version}, and this one reads {VERSION})",
                "Update cardodds to use it",
            )
        if (application, version) == (APPLICATION, VERSION):
            return False
        if application or version or tables:
            raise self._left("is not a cardodds database", "Move it, or set CARDODDS_HOME")
        if self.path.stat().st_size == 1:  # which SQLite takes for an empty file
            raise self.damaged()
        return True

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


def _blank() -> sqlite3.Connection:
    database = sqlite3.connect(":memory:", isolation_level=None)
    database.row_factory = sqlite3.Row
    _create(database)
    return database


def _create(database: sqlite3.Connection) -> None:
    # One at a time, since `executescript` would commit first.
    for statement in _schema():
        database.execute(statement)
    database.execute(f"PRAGMA application_id = {APPLICATION}")
    database.execute(f"PRAGMA user_version = {VERSION}")


@cache
def _schema() -> list[str]:
    return Path(__file__).with_name("schema.sql").read_text("utf-8").split("\n\n")
