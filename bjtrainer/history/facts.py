"""What the history records. Facts are only ever added; all else is derived from them."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from fractions import Fraction

from bjtrainer.engine.events import Event
from bjtrainer.engine.moves import Choice
from bjtrainer.strategy.counting import Tally
from bjtrainer.strategy.game import Game


class Topic(StrEnum):
    """What kind of decision it was. Progress charts them apart."""

    BASIC = "basic"
    """A play that the count does not affect."""
    INDEX = "index"
    """A play decided by an index."""
    INSURANCE = "insurance"
    BET = "bet"
    """A bet where the lowest one was right, and was made."""
    RAISED_BET = "raised-bet"
    """A bet where more than the lowest was right, or was made."""
    COUNT_CHECK = "count-check"
    ACE_CHECK = "ace-check"
    PAYOUT = "payout"
    ARITHMETIC = "arithmetic"
    COUNTDOWN = "countdown"
    TRAY = "tray"
    TRUE_COUNT = "true-count"
    TABLE_SCAN = "table-scan"
    INDEX_RECALL = "index-recall"
    CHART_RECALL = "chart-recall"

    @property
    def label(self) -> str:
        return _TOPIC_LABELS[self]


_TOPIC_LABELS = {
    Topic.BASIC: "Basic plays",
    Topic.INDEX: "Index plays",
    Topic.INSURANCE: "Insurance",
    Topic.BET: "Lowest bets",
    Topic.RAISED_BET: "Raised bets",
    Topic.COUNT_CHECK: "Count checks",
    Topic.ACE_CHECK: "Ace checks",
    Topic.PAYOUT: "Payouts",
    Topic.ARITHMETIC: "Arithmetic",
    Topic.COUNTDOWN: "Countdowns",
    Topic.TRAY: "Tray estimates",
    Topic.TRUE_COUNT: "True counts",
    Topic.TABLE_SCAN: "Table scans",
    Topic.INDEX_RECALL: "Naming indices",
    Topic.CHART_RECALL: "Filling in the chart",
}


class Verdict(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    CLOSE = "close"
    """Right for a nearby estimate of the decks. Shown, but no error."""


@dataclass(frozen=True, slots=True)
class Session:
    uuid: str
    mode: str
    """Either "table" or a drill's name."""
    game: Game
    """Stored whole, so that editing a game never changes how its past decisions were graded."""
    started: datetime
    """With the local offset, as is every time here."""
    seed: int
    options: str = "{}"
    """The mode's own settings as JSON with sorted keys, so that like sessions can be found."""
    chosen_shoes: bool = False
    """The shoes were picked to be instructive, and say nothing of what the player would win."""


@dataclass(frozen=True, slots=True)
class Graded:
    """An answer and what it deserved."""

    topic: Topic
    prompt: str
    answer: str
    expected: str
    verdict: Verdict
    reason: str = ""
    count: Fraction | None = None
    """The count that decided it."""
    tally: Tally | None = None
    """At the table, what the player had seen."""
    choice: Choice | None = None
    """For a play or an insurance choice: the hand, its bet and the up card."""
    error: float | None = None
    """For a number: the answer less the right one."""
    cards: int | None = None
    """How many cards the answer covers, for a rate such as seconds per deck."""

    @property
    def has_price(self) -> bool:
        """Whether it is a wrong play or insurance choice, whose cost the analyser can tell."""
        return self.verdict is Verdict.WRONG and self.choice is not None


@dataclass(frozen=True, slots=True)
class Decision:
    session: str
    sequence: int
    time: datetime
    graded: Graded
    answer_ms: int
    assisted: bool = False
    """The player asked for the count or the move first. Kept out of accuracy."""
    count_shown: bool = False
    """The count had been on screen since the shuffle, so this says nothing of keeping it."""
    repeat: bool = False
    """A missed question that a drill brought back."""
    shoe: int | None = None
    round: int | None = None
    event: int | None = None
    """How many of that round's events came before it."""


@dataclass(frozen=True, slots=True)
class RoundPlayed:
    """A round's events, without `Asked`. A shoe's first round starts with its order, in `Shuffled`."""

    session: str
    shoe: int
    round: int
    """Shoes and rounds are numbered from 0 through the whole session."""
    events: tuple[Event, ...]


@dataclass(frozen=True, slots=True)
class SessionEnded:
    session: str
    time: datetime
    completed: bool = True
    """False for a drill that was stopped early."""


Fact = Session | Decision | RoundPlayed | SessionEnded
