"""The totals that keep charts and the coach quick. All derive from the decisions, and can be rebuilt.

An answer, here, is a decision that counts towards accuracy: made with no help, and no repeat of a miss.
"""

from sqlite_utils import Database

_ANSWER = "(not assisted and not repeat)"
_NEW = "decisions.id > :after"

_DAILY_TOTALS = f"""
    insert into daily_totals
    select session_id, day, topic, count(*), sum({_ANSWER}), sum({_ANSWER} and verdict = 'wrong'),
        sum({_ANSWER} and verdict = 'close'), sum({_ANSWER} * answer_ms), sum(assisted)
    from decisions not indexed where {_NEW} group by 1, 2, 3
    on conflict do update set
        decisions = decisions + excluded.decisions, answers = answers + excluded.answers,
        wrong = wrong + excluded.wrong, close = close + excluded.close,
        answer_ms = answer_ms + excluded.answer_ms, assisted = assisted + excluded.assisted"""

_SPOT_TOTALS = f"""
    insert into {{table}}
    select {{period}}, mode, games.name, topic, spot, count(*), sum(verdict = 'wrong'), sum(answer_ms)
    from decisions not indexed
        cross join sessions on sessions.id = session_id cross join games on games.id = game_id
    where {_NEW} and spot is not null and {_ANSWER} group by 1, 2, 3, 4, 5
    on conflict do update set
        answers = answers + excluded.answers, wrong = wrong + excluded.wrong,
        answer_ms = answer_ms + excluded.answer_ms"""

# Beside min(), SQLite takes the other columns from the row that has the minimum.
_FIRST_ANSWERS = f"""
    insert into first_answers
    select spot, topic, day, min(time_us), verdict, answer_ms
    from decisions not indexed where {_NEW} and spot is not null and {_ANSWER} group by 1, 2, 3
    on conflict do update set
        time_us = excluded.time_us, verdict = excluded.verdict, answer_ms = excluded.answer_ms
    where excluded.time_us < time_us"""

_ROLLUPS = {
    "daily_totals": _DAILY_TOTALS,
    "spot_days": _SPOT_TOTALS.format(table="spot_days", period="day"),
    "spot_months": _SPOT_TOTALS.format(table="spot_months", period="substr(day, 1, 7)"),
    "first_answers": _FIRST_ANSWERS,
}


def last_decision(db: Database) -> int:
    return int(db.execute("select coalesce(max(id), 0) from decisions").fetchone()[0])


def roll_up(db: Database, after: int) -> None:
    """Add the decisions with an id above `after`. Call it in the transaction that inserts them."""
    for statement in _ROLLUPS.values():
        db.execute(statement, {"after": after})


def rebuild(db: Database) -> None:
    """Work the totals out afresh, and forget costs and blame, which the app then works out again."""
    with db.atomic():
        for table in (*_ROLLUPS, "costs", "blame", "blamed_sessions"):
            db.execute(f"delete from {table}")
        roll_up(db, after=0)
