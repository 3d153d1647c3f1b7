"""The places on a strategy chart: a row for the hand, a column for the up card."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from bjtrainer.engine.cards import ACE, TEN, UPCARDS, value_name
from bjtrainer.engine.hands import Hand
from bjtrainer.engine.moves import Choice


class Kind(StrEnum):
    HARD = "hard"
    SOFT = "soft"
    PAIR = "pair"


@dataclass(frozen=True, slots=True, order=True)
class Row:
    kind: Kind
    value: int
    """The total; for a pair, the value of one card."""

    @classmethod
    def of(cls, hand: Hand) -> Self:
        if hand.is_pair:
            return cls(Kind.PAIR, hand.cards[0].value)
        return cls(Kind.SOFT if hand.soft else Kind.HARD, hand.total)

    @property
    def total_row(self) -> "Row":
        """The row of this hand's total: itself, unless it is a pair."""
        if self.kind is not Kind.PAIR:
            return self
        return Row(Kind.SOFT, 12) if self.value == ACE else Row(Kind.HARD, 2 * self.value)

    def __str__(self) -> str:
        """Return "16", "A,7" or "10,10". Soft 12 has no two-card name but the pair's."""
        match self.kind:
            case Kind.HARD:
                return str(self.value)
            case Kind.SOFT:
                return "soft 12" if self.value == 12 else f"A,{self.value - 11}"
            case Kind.PAIR:
                return f"{value_name(self.value)},{value_name(self.value)}"


@dataclass(frozen=True, slots=True, order=True)
class Spot:
    row: Row
    upcard: int

    @classmethod
    def of(cls, choice: Choice) -> Self:
        return cls(Row.of(choice.hand), choice.upcard.value)

    @property
    def total_spot(self) -> "Spot":
        return Spot(self.row.total_row, self.upcard)

    def __str__(self) -> str:
        return f"{self.row} v {value_name(self.upcard)}"


HARD_ROWS = tuple(Row(Kind.HARD, total) for total in range(4, 22))
SOFT_ROWS = tuple(Row(Kind.SOFT, total) for total in range(12, 22))
PAIR_ROWS = tuple(Row(Kind.PAIR, value) for value in (*range(2, TEN + 1), ACE))
ROWS = HARD_ROWS + SOFT_ROWS + PAIR_ROWS
CHART_ROWS = HARD_ROWS[1:] + SOFT_ROWS[1:] + PAIR_ROWS
"""The rows that charts print. Hard 4 and soft 12 are only ever pairs."""
SPOTS = tuple(Spot(row, upcard) for row in ROWS for upcard in UPCARDS)
