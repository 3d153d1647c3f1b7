"""Contracts, and what they score under Law 77."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import product

from bjtrainer.bridge.boards import Seat, Side, vulnerability
from bjtrainer.files.errors import BadInputError, quoted

BOOK = 6
ALL_TRICKS = 13
CONTRACT_PATTERN = r"([1-7]) ?(NT|[CDHSN♣♦♥♠]) ?([X*]{0,2})"

_TRICK_VALUES = {"C": 20, "D": 20, "H": 30, "S": 30, "NT": 30}
_STRAIN_SPELLINGS = {"♣": "C", "♦": "D", "♥": "H", "♠": "S", "N": "NT"}


@dataclass(frozen=True, slots=True)
class Contract:
    level: int
    strain: str
    doubles: int = 0  # 1 if doubled, 2 if redoubled.

    def __str__(self) -> str:
        return f"{self.level}{self.strain}{'X' * self.doubles}"

    @property
    def tricks_needed(self) -> int:
        return BOOK + self.level


@dataclass(frozen=True, slots=True)
class Play:
    """A contract as it was played."""

    contract: Contract
    declarer: Seat
    tricks: int

    def __str__(self) -> str:
        margin = self.tricks - self.contract.tricks_needed
        return f"{self.contract} {self.declarer} {f'{margin:+}' if margin else '='}"

    def ns_score(self, board: int) -> int:
        side = self.declarer.side
        score = declarer_score(self.contract, self.tricks, vulnerable=vulnerability(board).covers(side))
        return score if side is Side.NS else -score


def parse_contract(text: str) -> Contract:
    """Read `4SX`, `3nt` or `6♥**`. Raises BadInputError."""
    match = re.fullmatch(CONTRACT_PATTERN, text.strip().upper())
    if not match:
        raise BadInputError(f"{quoted(text)} is not a contract. Write one as 3NT, 4SX or 2HXX.")
    level, strain, doubles = match.groups()
    return Contract(int(level), _STRAIN_SPELLINGS.get(strain, strain), len(doubles))


def parse_declarer(text: str) -> Seat:
    """Read a seat's letter or its name. Raises BadInputError."""
    for seat in Seat:
        if text.upper() in (seat.value, seat.name):
            return seat
    raise BadInputError(f"The declarer must be N, E, S or W, not {quoted(text)}.")


def parse_tricks(text: str, contract: Contract) -> int:
    """Read the tricks: `10` in all, or `=`, `+1` or `-2` against the contract. Raises BadInputError."""
    match = re.fullmatch(r"=|([+-]?) ?(\d{1,2})(?:[.,]0+)?", text)
    if not match:
        raise BadInputError(f"Give the tricks as a total (10) or as =, +1 or -2, not {quoted(text)}.")
    if text == "=":
        return contract.tricks_needed
    tricks = int(match[1] + match[2]) + (contract.tricks_needed if match[1] else 0)
    if not 0 <= tricks <= ALL_TRICKS:
        raise BadInputError(f"{contract} with {text} would be {tricks} tricks. Declarer takes 0 to 13.")
    return tricks


def declarer_score(contract: Contract, tricks: int, *, vulnerable: bool) -> int:
    """Return the declaring side's score: negative when the contract fails."""
    margin = tricks - contract.tricks_needed
    if margin < 0:
        return -_penalty(contract.doubles, -margin, vulnerable)
    return _for_making(contract, vulnerable) + margin * _overtrick_value(contract, vulnerable)


def is_possible_score(ns_score: int, board: int) -> bool:
    """Say whether a pass-out, or any contract by either side, gives this score on this board."""
    vulnerable = vulnerability(board).covers
    return (
        ns_score == 0
        or ns_score in _declarer_scores(vulnerable(Side.NS))
        or -ns_score in _declarer_scores(vulnerable(Side.EW))
    )


def _for_making(contract: Contract, vulnerable: bool) -> int:
    undoubled = contract.level * _TRICK_VALUES[contract.strain] + (10 if contract.strain == "NT" else 0)
    trick_score = undoubled * (1, 2, 4)[contract.doubles]
    game_bonus = 500 if vulnerable else 300
    slam_bonuses = {6: 750, 7: 1500} if vulnerable else {6: 500, 7: 1000}
    return (
        trick_score
        + (game_bonus if trick_score >= 100 else 50)
        + slam_bonuses.get(contract.level, 0)
        + 50 * contract.doubles
    )


def _overtrick_value(contract: Contract, vulnerable: bool) -> int:
    if not contract.doubles:
        return _TRICK_VALUES[contract.strain]
    return (200 if vulnerable else 100) * contract.doubles


def _penalty(doubles: int, undertricks: int, vulnerable: bool) -> int:
    if not doubles:
        return undertricks * (100 if vulnerable else 50)
    first_tricks = ((200,) if vulnerable else (100, 200, 200))[:undertricks]
    return doubles * (sum(first_tricks) + 300 * (undertricks - len(first_tricks)))


@cache
def _declarer_scores(vulnerable: bool) -> frozenset[int]:
    cases = product(range(1, 8), _TRICK_VALUES, range(3), range(ALL_TRICKS + 1))
    return frozenset(
        declarer_score(Contract(level, strain, doubles), tricks, vulnerable=vulnerable)
        for level, strain, doubles, tricks in cases
    )
