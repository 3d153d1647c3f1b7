"""Indices for any game: for each question, the count from which yes earns the most over a whole shoe."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import product

import numpy as np

from bjtrainer.analysis.counts import CountModel, count_model
from bjtrainer.analysis.draws import Floats
from bjtrainer.analysis.gains import Ask, Gain, gains_against
from bjtrainer.analysis.ranking import RankedIndices, RankedPlay
from bjtrainer.analysis.values import insurance_value
from bjtrainer.engine.cards import ACE, UPCARDS
from bjtrainer.files.errors import BadInputError
from bjtrainer.strategy.betting import Ramp
from bjtrainer.strategy.bettor import Bettor
from bjtrainer.strategy.game import Game
from bjtrainer.strategy.indices import Deviation
from bjtrainer.strategy.playing import Index

_SHOES = 17
"""How many leans are analysed exactly. Gains are smooth in the lean, and are interpolated between."""
_BINS = 401
_LEAST_WORTH = 2e-8
"""In flat bets per round. Below this an index rests on counts that almost never come."""


def compute_indices(
    game: Game,
    progress: Callable[[float], object] = lambda _: None,
    cancelled: Callable[[], bool] = lambda: False,
) -> RankedIndices | None:
    """Compute every index for a game's rules, count and chart, or return None once cancelled.

    Worth is measured at the game's bet ramp, or at flat bets if it has none. `progress` hears the share done.
    Raises BadInputError if the game counts nothing.
    """
    model = count_model(game.counting, game.rules, game.dealing)
    if not model.informative:
        raise BadInputError(f"Indices need a count, and {game.counting.system.name!r} tells no cards apart.")
    counts = _Counts(model, game)
    chart = game.strategy.under(game.rules).at_count(game.neutral_count)
    curves: dict[Ask, list[Gain]] = defaultdict(list)
    steps = list(product(counts.leans_to_analyse, UPCARDS))
    for done, (lean, upcard) in enumerate(steps, 1):
        if cancelled():
            return None
        for ask, gain in gains_against(upcard, lean, model, game.rules, chart).items():
            curves[ask].append(gain)
        progress(done / len(steps))
    plays = []
    for (spot, question), curve in curves.items():
        index, worth = counts.best_index(curve, chart_says_yes=bool(chart.cells[spot].answer(question)))
        if index:
            plays.append(RankedPlay(Deviation(spot, question, index), worth))
    plays.sort(key=lambda play: -play.worth)
    insurance = [_insurance(model, lean) for lean in counts.leans_to_analyse]
    return RankedIndices(game, tuple(plays), *counts.best_index(insurance, chart_says_yes=False))


def _insurance(model: CountModel, lean: float) -> Gain:
    shoe = model.shoe_at(lean)
    chance = shoe[ACE - 1] / shoe.sum()
    shoe[ACE - 1] = max(shoe[ACE - 1] - 1, 0.0)
    return Gain(float(model.lean_of(shoe)), chance, insurance_value(shoe))


class _Counts:
    """How often each whole count comes with each lean."""

    def __init__(self, model: CountModel, game: Game) -> None:
        seen = model.sightings
        leans = np.clip(seen.leans, *model.lean_limits)
        self._leans = np.linspace(leans.min(), leans.max(), _BINS)
        self.leans_to_analyse: list[float] = np.linspace(leans.min(), leans.max(), _SHOES).tolist()
        self._counts, rows = np.unique(np.floor(seen.counts).astype(int), return_inverse=True)
        columns = np.interp(leans, self._leans, np.arange(_BINS)).round().astype(int)
        self._shares = np.zeros((len(self._counts), _BINS))
        np.add.at(self._shares, (rows, columns), seen.shares)
        self._bets = _units_bet(game, self._counts.tolist())

    def best_index(self, curve: Sequence[Gain], chart_says_yes: bool) -> tuple[Index | None, float]:
        """Return the index that adds most to the chart's own answer, and its worth at the bets made."""
        gains = self._gains_by_count(curve)
        from_each_count = gains[::-1].cumsum()[::-1]
        earnings = np.array([from_each_count, gains.sum() - from_each_count])
        below, place = np.unravel_index(earnings.argmax(), earnings.shape)
        if earnings.max() - max(gains.sum(), 0.0) < _LEAST_WORTH:  # Always yes, or always no, does as well.
            return None, 0.0
        index = Index(int(self._counts[place]), bool(below))
        says_yes = (self._counts >= index.count) != index.below
        return index, float((says_yes - float(chart_says_yes)) * self._bets @ gains)

    def _gains_by_count(self, curve: Sequence[Gain]) -> Floats:
        leans, chances, gains = np.array(sorted((gain.lean, gain.chance, gain.gain) for gain in curve)).T
        return self._shares @ (np.interp(self._leans, leans, chances) * np.interp(self._leans, leans, gains))


def _units_bet(game: Game, counts: list[int]) -> Floats:
    if not isinstance(game.betting, Ramp):
        return np.ones(len(counts))
    wagers = map(Bettor(game).wager_at, counts)
    return np.array([wager.hands * wager.bet_mills / game.unit_mills for wager in wagers])
