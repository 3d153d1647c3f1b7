"""How the user likes the table run."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from typing import Any

from bjtrainer.engine.money import MILLS
from bjtrainer.strategy.game import Game
from bjtrainer.training.levels import Level
from bjtrainer.training.scorecard import Summary

CLASSIC_STEP_MILLS = 2 * MILLS
"""BJTables takes even bets, from this up to `CLASSIC_MAX_MILLS`."""
CLASSIC_MAX_MILLS = 98 * MILLS
FASTEST = 9
FIXED_FOR_A_SESSION = frozenset({"classic", "back_counting", "shoes", "margin_quarters"})
"""These options change the game, the shoes or the grading, which a session's record states once."""


class Shoes(StrEnum):
    RANDOM = "random"
    HIGH_COUNTS = "high-counts"
    WEAK_SPOTS = "weak-spots"


@dataclass(frozen=True, slots=True)
class TableOptions:
    speed: int = 3
    pause_mode: bool = False
    supervisor: bool = False
    classic: bool = False
    hold_feedback: bool = False
    show_totals: bool = False
    show_count: bool = False
    sound: bool = True
    check_every: int = 6
    """About how many rounds pass between count checks. With 0 the count is never asked for."""
    margin_quarters: int = -1
    """The margin for close calls, in quarters of a deck. -1 is the usual one for the number of decks."""
    uneven_dealer: bool = False
    come_and_go: bool = False
    interruptions: bool = False
    payout_errors: bool = False
    back_counting: bool = False
    two_hands: bool = False
    shoes: Shoes = Shoes.RANDOM

    def __post_init__(self) -> None:
        if not 0 <= self.speed <= FASTEST:
            raise ValueError(f"The speed is 0 to {FASTEST}, not {self.speed}.")
        if self.check_every < 0 or self.margin_quarters < -1:
            raise ValueError("Count checks and the close-call margin cannot be negative.")

    def changes_to(self, other: "TableOptions") -> dict[str, Any]:
        return {name: value for name, value in asdict(other).items() if value != getattr(self, name)}

    def game_for(self, game: Game, level: Level) -> Game:
        """Return the game as it is dealt and graded under these options."""
        dealing = game.dealing
        if self.classic:
            dealing = replace(dealing, min_bet_mills=CLASSIC_STEP_MILLS, max_bet_mills=CLASSIC_MAX_MILLS)
        if self.back_counting and dealing.seats == 1:  # Someone has to play while the user watches.
            dealing = replace(dealing, seats=2, seat=None)
        return replace(level.part_of(game), dealing=dealing)


@dataclass(frozen=True, slots=True)
class TableRequest:
    """Asks for a new session. Its options hold for that session, and are not saved."""

    seed: int | None = None
    changes: Mapping[str, Any] = field(default_factory=dict)
    """Fields of `TableOptions` and their values."""
    level: Level | None = None
    shoes: int | None = None
    """The session ends by itself after this many shoes."""
    rounds: int | None = None
    """Or after this many rounds."""
    exam: bool = False
    """No help, no feedback until the end, and no change of options but the speed."""
    on_end: Callable[[Summary, bool], object] | None = None
    """Given the summary, and whether the session ran its length, in place of showing that summary."""

    def options_over(self, saved: TableOptions) -> TableOptions:
        options = replace(saved, **self.changes)
        if not self.exam:
            return options
        every = options.check_every or TableOptions().check_every
        kept = {
            name: getattr(options, name)
            for name in ("speed", "classic", "sound", "back_counting", "two_hands")
        }
        return TableOptions(**kept, check_every=every, hold_feedback=True)
