"""Accuracy and speed by session, day, topic and spot. These read the rollups, so any history is quick."""

import calendar
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import NamedTuple

from bjtrainer.history.encoding import SPOTS_BY_NAME, decode_time
from bjtrainer.history.facts import Topic, Verdict
from bjtrainer.history.reader import EVERYTHING, SESSIONS, History, Scope
from bjtrainer.strategy.spots import Spot

_TOTALS = f"{SESSIONS} cross join daily_totals on session_id = sessions.id"
_HAS_DECISIONS = "exists (select 1 from daily_totals where session_id = sessions.id)"
_SUMS = "sum(answers), sum(wrong), sum(answer_ms), sum(close), sum(decisions), sum(assisted)"


class Totals(NamedTuple):
    answers: int = 0
    """The decisions that count: made with no help, and no repeat of a miss."""
    wrong: int = 0
    answer_ms: int = 0
    close: int = 0
    decisions: int = 0
    assisted: int = 0

    @property
    def accuracy(self) -> float | None:
        """A close call is no error."""
        return 1 - self.wrong / self.answers if self.answers else None

    @property
    def mean_ms(self) -> float | None:
        return self.answer_ms / self.answers if self.answers else None

    @property
    def repeats(self) -> int:
        return self.decisions - self.assisted - self.answers


def added(parts: Iterable[Totals]) -> Totals:
    return Totals(*map(sum, zip(*parts, strict=True)))


@dataclass(frozen=True, slots=True)
class SessionTotals:
    uuid: str
    mode: str
    game: str
    started: datetime
    totals: Totals


@dataclass(frozen=True, slots=True)
class FirstAnswer:
    day: date
    verdict: Verdict
    answer_ms: int


def modes(history: History) -> list[str]:
    """Return the modes that have a decision."""
    query = f"select distinct mode from sessions where {_HAS_DECISIONS} order by 1"
    return [mode for (mode,) in history.rows(query)]


def game_names(history: History) -> list[str]:
    """Return the names of the games that have a decision."""
    query = f"select distinct name from {SESSIONS} where {_HAS_DECISIONS} order by 1"
    return [name for (name,) in history.rows(query)]


def by_topic(history: History, scope: Scope = EVERYTHING) -> dict[Topic, Totals]:
    """Return the topics that have a decision, in the order of `Topic`."""
    query = f"select topic, {_SUMS} from {_TOTALS} where {Scope.SQL} group by topic"
    found = {topic: Totals(*sums) for topic, *sums in history.rows(query, scope.parameters)}
    return {topic: found[topic] for topic in Topic if topic in found}


def by_day(history: History, scope: Scope = EVERYTHING, topic: Topic | None = None) -> dict[date, Totals]:
    """Return each day that has a decision, oldest first."""
    query = f"""select day, {_SUMS} from {_TOTALS}
        where {Scope.SQL} and (:topic is null or topic = :topic) group by day order by day"""
    rows = history.rows(query, scope.parameters | {"topic": topic})
    return {date.fromisoformat(day): Totals(*sums) for day, *sums in rows}


def by_session(
    history: History, scope: Scope = EVERYTHING, topic: Topic | None = None, limit: int = -1
) -> list[SessionTotals]:
    """Return each session that has a decision, or the last `limit` of them, oldest first."""
    query = f"""select uuid, mode, name, started_us, offset_s, {_SUMS} from {_TOTALS}
        where {Scope.SQL} and (:topic is null or topic = :topic)
        group by started_us, sessions.id order by started_us desc, sessions.id desc limit :limit"""
    rows = reversed(list(history.rows(query, scope.parameters | {"topic": topic, "limit": limit})))
    return [
        SessionTotals(uuid, mode, game, decode_time(started_us, offset_s), Totals(*sums))
        for uuid, mode, game, started_us, offset_s, *sums in rows
    ]


def by_spot(history: History, scope: Scope = EVERYTHING, topic: Topic | None = None) -> dict[Spot, Totals]:
    """Return the answers, wrong answers and time at each spot on the chart that has any."""
    wanted = "(:mode is null or mode = :mode) and (:game is null or game = :game)"
    query = f"""select spot, sum(answers), sum(wrong), sum(answer_ms) from (
            select * from spot_months where period between substr(:start, 1, 7) and substr(:end, 1, 7)
                and :start <= :end
            union all select * from spot_days where period between :first_day and :last_day
                and period < :start
            union all select * from spot_days where period between :first_day and :last_day
                and period > :end and period >= :start
        ) where {wanted} and (:topic is null or topic = :topic) group by spot"""
    start, end = _whole_months(scope.first_day or date.min, scope.last_day or date.max)
    rows = history.rows(query, scope.parameters | {"topic": topic, "start": str(start), "end": str(end)})
    return {
        SPOTS_BY_NAME[spot]: Totals(answers, wrong, answer_ms, decisions=answers)
        for spot, answers, wrong, answer_ms in rows
    }


def first_answers(history: History, spot: Spot, topic: Topic, limit: int) -> list[FirstAnswer]:
    """Return a spot's first answer on each of the last `limit` days that it came up, oldest first."""
    query = """select day, verdict, answer_ms from first_answers
        where spot = ? and topic = ? order by day desc limit ?"""
    rows = list(history.rows(query, [str(spot), topic.value, limit]))
    return [FirstAnswer(date.fromisoformat(day), Verdict(verdict), ms) for day, verdict, ms in reversed(rows)]


def _whole_months(first: date, last: date) -> tuple[date, date]:
    """Return the first day of a month at or after `first`, and the last of a month at or before `last`."""
    if first.day != 1:
        first += timedelta(calendar.monthrange(first.year, first.month)[1] - first.day + 1)
    if last.day != calendar.monthrange(last.year, last.month)[1]:
        last -= timedelta(last.day)
    return first, last
