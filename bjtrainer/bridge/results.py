"""One line of a traveller: who met on a board, and what came of it."""

from dataclasses import dataclass
from enum import StrEnum

from bjtrainer.bridge.boards import vulnerability
from bjtrainer.bridge.contracts import Play, is_possible_score


class Special(StrEnum):
    """What stands in place of a score."""

    AVERAGE = "A"
    TOP = "T"
    BOTTOM = "B"
    NOT_PLAYED = "O"


_SPECIAL_NAMES = {
    Special.AVERAGE: "Average",
    Special.TOP: "Top to NS",
    Special.BOTTOM: "Top to EW",
    Special.NOT_PLAYED: "Not played",
}

Outcome = Play | int | Special
"""A contract, a bare score for North-South (0 is a pass-out), or a special."""


@dataclass(frozen=True, slots=True)
class Result:
    outcome: Outcome | None = None  # None until it is entered.
    reversed: bool = False  # The pairs sat the other way round. The outcome speaks of the seats.


@dataclass(frozen=True, slots=True)
class Line:
    """`ns` and `ew` are the pairs as the movement seats them; `seated` is how they really sat."""

    board: int
    ns: int
    ew: int
    result: Result = Result()

    @property
    def seated(self) -> tuple[int, int]:
        return (self.ew, self.ns) if self.result.reversed else (self.ns, self.ew)

    @property
    def is_entered(self) -> bool:
        return self.result.outcome is not None

    @property
    def is_played(self) -> bool:
        return self.result.outcome not in (None, Special.NOT_PLAYED)

    @property
    def ns_score(self) -> int | None:
        """The score that is compared with other tables', if there is one."""
        outcome = self.result.outcome
        if isinstance(outcome, Play):
            return outcome.ns_score(self.board)
        return outcome if isinstance(outcome, int) else None

    @property
    def description(self) -> str:
        """What the score alone does not tell: the contract, a pass-out or the special."""
        outcome = self.result.outcome
        if isinstance(outcome, Special):
            return _SPECIAL_NAMES[outcome]
        if isinstance(outcome, Play):
            return str(outcome)
        return "Passed out" if outcome == 0 else ""

    @property
    def warning(self) -> str | None:
        """Why the score looks like a slip, if it does."""
        score = self.ns_score
        if score is None or is_possible_score(score, self.board):
            return None
        return (
            f"No contract gives {'NS' if score > 0 else 'EW'} {abs(score)} on board {self.board} "
            f"({vulnerability(self.board).value} vulnerable)."
        )
