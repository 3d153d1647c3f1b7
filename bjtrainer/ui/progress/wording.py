"""How Progress and Review write days, times and figures."""

from datetime import date, datetime

from bjtrainer.files.wording import counted
from bjtrainer.history.totals import Totals


def mode_title(mode: str) -> str:
    return "Table" if mode == "table" else f"{mode.replace('-', ' ').capitalize()} drill"


def day_text(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def time_text(time: datetime) -> str:
    """Return the time as the player's clock showed it then."""
    return f"{day_text(time)}, {time:%H:%M}"


def accuracy_text(totals: Totals) -> str:
    """Return "97.5%". Only a clean sheet is 100%."""
    if totals.accuracy is None:
        return "–"
    return f"{min(totals.accuracy, 0.999):.1%}" if totals.wrong else "100%"


def speed_text(totals: Totals) -> str:
    return "–" if totals.mean_ms is None else f"{totals.mean_ms / 1000:.2f} s"


def sample_text(totals: Totals) -> str:
    return f"{totals.wrong:,} wrong in {counted(totals.answers, 'answer')}"
