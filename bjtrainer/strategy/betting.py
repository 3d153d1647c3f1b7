"""Betting policies. Their amounts are in units."""

from dataclasses import dataclass
from fractions import Fraction

Steps = tuple[tuple[int, Fraction], ...]
"""(count, units), by rising count. The highest count that has been reached applies."""


@dataclass(frozen=True, slots=True)
class Flat:
    units: Fraction = Fraction(1)


@dataclass(frozen=True, slots=True)
class Ramp:
    """Bets by the count. A bet of 0 sits out."""

    steps: Steps
    base: Fraction = Fraction(1)
    """The bet below every step."""
    two_hands: Steps = ()
    """From its lowest count up, two hands are played, each with this bet."""
    leave_below: int | None = None
    """Under this count the player leaves for a freshly shuffled shoe."""


@dataclass(frozen=True, slots=True)
class Progression:
    name: str


@dataclass(frozen=True, slots=True)
class Program:
    source: str


Policy = Flat | Ramp | Progression | Program
