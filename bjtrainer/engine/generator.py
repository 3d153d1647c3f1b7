"""Our own random generator, so that a seed means the same cards on any machine and in any release.

It is SplitMix64 (Steele, Lea and Flood, 2014), with Lemire's unbiased draw from a range (2019).
"""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")

MASK = 0xFFFF_FFFF_FFFF_FFFF
GAMMA = 0x9E37_79B9_7F4A_7C15


def mix(word: int) -> int:
    """Scramble 64 bits, one to one."""
    word = ((word ^ (word >> 30)) * 0xBF58_476D_1CE4_E5B9) & MASK
    word = ((word ^ (word >> 27)) * 0x94D0_49BB_1331_11EB) & MASK
    return word ^ (word >> 31)


class Generator:
    """A stream of numbers that depends only on its address: a seed, then any stream numbers."""

    def __init__(self, *address: int) -> None:
        self._state = 0
        for part in address:
            self._state = mix(((self._state ^ (part & MASK)) + GAMMA) & MASK)

    def word(self) -> int:
        self._state = (self._state + GAMMA) & MASK
        return mix(self._state)

    def below(self, bound: int) -> int:
        """Return 0 to `bound` - 1, each exactly as likely."""
        while True:
            product = self.word() * bound
            if product & MASK >= (MASK + 1) % bound:
                return product >> 64

    def fraction(self) -> float:
        """Return a number from 0 up to, but not including, 1."""
        return (self.word() >> 11) / (1 << 53)

    def chance(self, probability: float) -> bool:
        return self.fraction() < probability

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        """Return the items in a new order, each order equally likely (Fisher and Yates)."""
        order = list(items)
        for at in range(len(order) - 1):
            other = at + self.below(len(order) - at)
            order[at], order[other] = order[other], order[at]
        return order
