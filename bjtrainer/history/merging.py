"""Adding another history's facts to this one. Doing it twice adds nothing."""

from collections.abc import Callable
from pathlib import Path

from sqlite_utils import Database

from bjtrainer.history.connection import stoppable
from bjtrainer.history.rollups import last_decision, roll_up

_SAME_SESSION = """
    cross join other.sessions as their_session on their_session.id = theirs.session_id
    cross join main.sessions as our_session on our_session.uuid = their_session.uuid"""

_GAMES = (
    "insert or ignore into main.games (digest, name, snapshot) select digest, name, snapshot from other.games"
)

_SESSIONS = """
    insert or ignore into main.sessions
        (uuid, mode, game_id, started_us, offset_s, seed, options, chosen_shoes)
    select uuid, mode, our_game.id, started_us, offset_s, seed, options, chosen_shoes
    from other.sessions as theirs
        cross join other.games as their_game on their_game.id = theirs.game_id
        cross join main.games as our_game on our_game.digest = their_game.digest
    order by theirs.id"""

_COSTS = f"""
    insert or ignore into main.costs
    select ours.id, bets, mills
    from other.costs cross join other.decisions as theirs on theirs.id = decision_id {_SAME_SESSION}
        cross join main.decisions as ours
            on ours.session_id = our_session.id and ours.sequence = theirs.sequence"""


def merge(db: Database, other: Path, cancelled: Callable[[], bool]) -> int:
    """Merge a sound, up-to-date history in one transaction, and return how many decisions were new."""
    db.execute("attach database ? as other", [str(other)])
    try:
        with db.atomic(), stoppable(db.conn, cancelled):
            db.execute(_GAMES)
            db.execute(_SESSIONS)
            before = last_decision(db)
            for table in ("endings", "rounds", "decisions"):
                _merge_table(db, table)
            db.execute(_COSTS)
            roll_up(db, after=before)
            return last_decision(db) - before
    finally:
        db.execute("detach database other")


def _merge_table(db: Database, table: str) -> None:
    names = [column.name for column in db.table(table).columns if column.name not in ("id", "session_id")]
    db.execute(
        f"""insert or ignore into main.{table} (session_id, {", ".join(names)})
        select our_session.id, {", ".join(f"theirs.{name}" for name in names)}
        from other.{table} as theirs {_SAME_SESSION} order by theirs.rowid"""
    )
