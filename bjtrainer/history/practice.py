"""What has been practised lately, in the few columns that the coach needs."""

from datetime import date
from typing import NamedTuple

from bjtrainer.engine.moves import Action
from bjtrainer.history.encoding import SPOTS_BY_NAME
from bjtrainer.history.reader import History
from bjtrainer.strategy.spots import Spot

_LATEST = """select * from (
    select id, time_us, spot, expected, verdict from decisions indexed by decisions_by_topic
    where topic = '{}' and spot is not null and not assisted and not repeat order by time_us desc limit :limit
)"""

_QUERY = f"""with latest as ({_LATEST.format("basic")} union all {_LATEST.format("index")}), numbered as (
        select *, row_number() over (partition by spot, expected order by time_us desc) as age from latest
    )
    select spot, expected, count(*), sum(verdict = 'wrong') as misses, avg(bets)
    from numbered left join costs on decision_id = id
    where age <= :each and id not in (select decision_id from blame)
    group by spot, expected having misses"""


class MissedPlay(NamedTuple):
    spot: Spot
    right: Action
    answers: int
    misses: int
    cost_bets: float | None
    """The mean of the misses that have been priced."""


def missed_plays(history: History, limit: int, each: int) -> list[MissedPlay]:
    """Look through the last `limit` basic plays and as many index plays, at the last `each` of every kind.

    Help, repeats and mistakes that are charged to a lost count are left out.
    """
    rows = history.rows(_QUERY, {"limit": limit, "each": each})
    return [MissedPlay(SPOTS_BY_NAME[spot], Action(right), *figures) for spot, right, *figures in rows]


def days_practised(history: History) -> set[date]:
    return {date.fromisoformat(day) for (day,) in history.rows("select distinct day from daily_totals")}
