"""What the editors ask of the analyser. All of it runs in jobs, after compiling in a child process."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, QTimer, Slot

from bjtrainer.analysis.cache import KERNELS
from bjtrainer.analysis.ranking import RankedIndices
from bjtrainer.engine.rules import Rules
from bjtrainer.library.charts import basic_strategy, is_ready
from bjtrainer.strategy.game import Game
from bjtrainer.strategy.playing import Strategy
from bjtrainer.ui.jobs import Job, Jobs, Listener


class Latest(QObject):
    """Runs one piece of work at a time: a new request cancels the last, and waits for the typing to pause."""

    def __init__(self, jobs: Jobs, parent: QObject, delay_ms: int = 0) -> None:
        super().__init__(parent)
        self._jobs = jobs
        self._job: Job | None = None
        self._start: Callable[[], Job]
        self._delay = QTimer(self, singleShot=True, interval=delay_ms)
        self._delay.timeout.connect(self._run)

    def request(self, work: Callable[[Job], Any], on_done: Listener, **listeners: Listener) -> None:
        """`listeners` are those of `Jobs.start`."""
        self.cancel()
        self._start = lambda: self._jobs.start(work, on_done, **listeners)
        self._delay.start()

    @Slot()
    def cancel(self) -> None:
        self._delay.stop()
        if self._job:
            self._job.cancel()

    @Slot()
    def _run(self) -> None:
        self._job = self._start()


@dataclass(frozen=True, slots=True)
class ChartWorth:
    """Edges are the player's, off the top of a fresh shoe."""

    basic: Strategy
    basic_edge: float
    edge: float


def prepare_chart(rules: Rules | None, job: Job) -> bool:
    """Make `basic_strategy(rules)` quick to call. Return False if cancelled first."""
    if rules and not is_ready(rules) and KERNELS.warm(job.cancelled):
        basic_strategy(rules)
    return not job.cancelled()


def basic_edge(rules: Rules, job: Job) -> float | None:
    if not KERNELS.warm(job.cancelled):
        return None
    from bjtrainer.analysis.edge import strategy_edge

    return strategy_edge(basic_strategy(rules), rules)


def chart_worth(game: Game, job: Job) -> ChartWorth | None:
    if (right_edge := basic_edge(game.rules, job)) is None:
        return None
    from bjtrainer.analysis.edge import strategy_edge

    basic = basic_strategy(game.rules)
    edge = (
        right_edge if game.strategy == basic else strategy_edge(game.strategy, game.rules, game.neutral_count)
    )
    return ChartWorth(basic, right_edge, edge)


def ranked_indices(game: Game, job: Job) -> RankedIndices | None:
    if not KERNELS.warm(job.cancelled):
        return None
    from bjtrainer.analysis.indices import compute_indices

    return compute_indices(game, job.report, job.cancelled)
