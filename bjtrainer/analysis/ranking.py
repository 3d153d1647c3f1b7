"""Computed indices with what each is worth. Importing this module imports no Numba."""

from dataclasses import dataclass, replace

from bjtrainer.engine.rules import TOKENS
from bjtrainer.strategy.game import Game
from bjtrainer.strategy.indices import Deviation, IndexSet
from bjtrainer.strategy.playing import Index


@dataclass(frozen=True, slots=True)
class RankedPlay:
    deviation: Deviation
    worth: float
    """What it adds to a round over the chart alone, in betting units."""


@dataclass(frozen=True)
class RankedIndices:
    game: Game
    plays: tuple[RankedPlay, ...]
    """The most valuable first."""
    insurance: Index | None
    insurance_worth: float

    def index_set(self, name: str, top: int | None = None) -> IndexSet:
        """Return insurance and the `top` plays, or all of them, as a set that fits the game."""
        payouts = TOKENS["blackjack_pays"]  # What a blackjack pays moves no index.
        rules = frozenset(token for token in self.game.rules.tokens() if token not in payouts)
        plays = tuple(play.deviation for play in self.plays[:top])
        system = self.game.counting.system
        if (start := self.game.counting.starting_count) is not None:
            system = replace(system, starting_counts=((self.game.rules.decks, start),))
        return IndexSet(name, system, plays, self.insurance, rules, self.game.counting.rounding)
