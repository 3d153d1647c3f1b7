"""Reading a history, from any thread or process, while it is being written."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from typing import Any

from bjtrainer.history.connection import applied_steps, connect_read_only, history_path
from bjtrainer.history.errors import UnavailableError, diagnosed
from bjtrainer.history.schema import STEPS

Parameters = Sequence[object] | Mapping[str, object]

SESSIONS = "sessions cross join games on games.id = game_id"
"""The tables that `Scope.SQL` speaks of."""


@dataclass(frozen=True, slots=True)
class Scope:
    """A part of the history. None means any. Days are the player's own, and both are included."""

    mode: str | None = None
    game: str | None = None
    first_day: date | None = None
    last_day: date | None = None

    SQL = """day between :first_day and :last_day
        and (:mode is null or mode = :mode) and (:game is null or games.name = :game)"""

    @property
    def parameters(self) -> dict[str, object]:
        first, last = self.first_day or date.min, self.last_day or date.max
        return {"mode": self.mode, "game": self.game, "first_day": str(first), "last_day": str(last)}


EVERYTHING = Scope()


class History:
    """The history as of one moment. The query modules take it as their first argument."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        connection.row_factory = sqlite3.Row
        self._connection = connection

    def rows(self, sql: str, parameters: Parameters = ()) -> Iterator[Any]:
        """Run a query. Its rows unpack as tuples and index by column name."""
        return self._connection.execute(sql, parameters)


@contextmanager
def open_history(profile: Path, *, upgrade: bool = True) -> Iterator[History]:
    """Open a profile's history for this thread; a missing one reads as empty. Raises HistoryError.

    Without `upgrade` an older file is refused, for a recorder may be upgrading it just now.
    """
    path = history_path(profile)
    with diagnosed(path), closing(_connect(profile, upgrade)) as connection:
        connection.execute("begin")
        yield History(connection)


def _connect(profile: Path, upgrade: bool) -> sqlite3.Connection:
    path, steps = history_path(profile), 0
    if path.exists():
        with closing(connect_read_only(path)) as connection:
            steps = applied_steps(connection, path)
    if not steps:
        return _empty()
    if steps < len(STEPS):
        if not upgrade:
            raise UnavailableError("This history has yet to be upgraded.", path=path)
        from bjtrainer.history.store import Store  # sqlite-utils is slow to import.

        Store(profile, datetime.now().astimezone().date()).close()
    return connect_read_only(path)


def _empty() -> sqlite3.Connection:
    connection = sqlite3.connect(":memory:")
    for statements in STEPS.values():
        connection.executescript(";".join(statements))
    return connection
