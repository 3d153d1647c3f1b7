"""Accuracy and speed by mode and by recent period, as `history stats` reports them."""

from dataclasses import replace
from datetime import date, timedelta

from bjtrainer.history.reader import History, Scope
from bjtrainer.history.totals import Totals, added, by_topic, modes

PERIOD_DAYS = {"today": 1, "last_7_days": 7, "last_30_days": 30, "all_time": None}


def last_days(days: int | None, today: date, scope: Scope) -> Scope:
    """Narrow a scope to the days that end with today. Later ones, from a clock since put back, stay in."""
    return replace(scope, first_day=today - timedelta(days - 1)) if days else scope


def period_stats(history: History, today: date, scope: Scope) -> list[dict[str, object]]:
    """Return an entry for each mode and period that has a decision. Its keys are a public contract."""
    entries: list[dict[str, object]] = []
    for mode in [scope.mode] if scope.mode else modes(history):
        for period, days in PERIOD_DAYS.items():
            if topics := by_topic(history, last_days(days, today, replace(scope, mode=mode))):
                parts = {topic.value: _figures(totals) for topic, totals in topics.items()}
                entries.append(
                    {"mode": mode, "period": period, **_figures(added(topics.values())), "topics": parts}
                )
    return entries


def _figures(totals: Totals) -> dict[str, object]:
    return {
        "decisions": totals.decisions,
        "answers": totals.answers,
        "wrong": totals.wrong,
        "close": totals.close,
        "assisted": totals.assisted,
        "repeats": totals.repeats,
        "accuracy": totals.accuracy,
        "mean_answer_ms": totals.mean_ms,
    }
