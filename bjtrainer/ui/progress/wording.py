"""How Progress and Review write modes and figures."""

from bjtrainer.files.wording import counted, percent_right
from bjtrainer.history.totals import Totals
from bjtrainer.training.drills.catalog import DRILLS


def mode_title(mode: str) -> str:
    """Return a drill's title on the Drills page, or "Table"."""
    return DRILLS[mode].title if mode in DRILLS else mode.capitalize()


def accuracy_text(totals: Totals) -> str:
    return percent_right(totals.wrong, totals.answers) if totals.answers else "–"


def speed_text(totals: Totals) -> str:
    return "–" if totals.mean_ms is None else f"{totals.mean_ms / 1000:.2f} s"


def sample_text(totals: Totals) -> str:
    return f"{totals.wrong:,} wrong in {counted(totals.answers, 'answer')}"
