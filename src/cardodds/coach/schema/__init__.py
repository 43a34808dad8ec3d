"""The database's schema. `N.sql` makes version N from the one before, and never changes."""

import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path

VERSION = 2
APPLICATION = int.from_bytes(b"Crib")

_DEFINITIONS = "SELECT name, sql FROM sqlite_master"


def migrate(database: sqlite3.Connection, found: int, wanted: int = VERSION) -> None:
    """Within the caller's transaction, which must have foreign keys off. An empty file is at 0."""
    for version in range(found + 1, wanted + 1):
        # One at a time, since `executescript` would commit first.
        for statement in _statements(version):
            database.execute(statement)
    database.execute(f"PRAGMA application_id = {APPLICATION}")
    database.execute(f"PRAGMA user_version = {wanted}")


def is_whole(database: sqlite3.Connection, version: int) -> bool:
    """Whether it has every table of that version, just as it was made."""
    return _definitions(version) <= {*map(tuple, database.execute(_DEFINITIONS))}


@cache
def _definitions(version: int) -> set[tuple[str, str]]:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as database:
        migrate(database, 0, version)
        return {*database.execute(_DEFINITIONS)}


@cache
def _statements(version: int) -> list[str]:
    return Path(__file__).with_name(f"{version}.sql").read_text("utf-8").split("\n\n")
