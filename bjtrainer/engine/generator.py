"""Our own random generator, so that a seed means the same cards on any machine and in any release.

It is SplitMix64 (Steele, Lea and Flood, 2014), with Lemire's unbiased draw from a range (2019).
"""

import math
from collections.abc import Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

MASK = 0xFFFF_FFFF_FFFF_FFFF
GAMMA = 0x9E37_79B9_7F4A_7C15
SWAPS_PER_DRAW = 6
_LONGEST_BATCHED = 1024  # Six bounds of this size still multiply to under 64 bits.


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
        swaps = SWAPS_PER_DRAW if len(order) <= _LONGEST_BATCHED else 1
        for first in range(0, len(order), swaps):
            bounds = range(len(order) - first, 0, -1)[:swaps]
            for at, offset in enumerate(self._each_below(bounds), first):
                order[at], order[at + offset] = order[at + offset], order[at]
        return order

    def _each_below(self, bounds: Sequence[int]) -> Iterator[int]:
        """Yield a number below each bound: the digits of one draw (Brackett-Rozinsky and Lemire, 2024)."""
        place = math.prod(bounds)
        number = self.below(place)
        for bound in bounds:
            place //= bound
            digit, number = divmod(number, place)
            yield digit
