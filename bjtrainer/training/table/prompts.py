"""What the table asks of the user, and what it tells them."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Any

from bjtrainer.engine.money import CENT, money_text
from bjtrainer.engine.moves import Action, Choice
from bjtrainer.history.facts import Decision
from bjtrainer.strategy.bettor import Wager


@dataclass(frozen=True, slots=True)
class BetPrompt:
    """Answered by a Wager."""

    offer: Wager
    min_mills: int
    max_mills: int
    bank_mills: int
    step_mills: int = CENT
    two_hands: bool = False
    may_sit_out: bool = False

    def why_not(self, wager: Wager) -> str | None:
        if wager.leaves or (self.may_sit_out and not wager.bet_mills):
            return None if self.may_sit_out else "Turn on back-counting in the options to leave a shoe."
        if not self.min_mills <= wager.bet_mills <= self.max_mills:
            return f"Bets are {money_text(self.min_mills)} to {money_text(self.max_mills)} at this table."
        if wager.bet_mills % self.step_mills:
            return "Bets are even numbers at this table."
        if wager.hands > 1 and not self.two_hands:
            return "Turn on two hands in the options to play them."
        if wager.bet_mills * wager.hands > self.bank_mills:
            return f"Your bank holds only {money_text(self.bank_mills)}."
        return None

    def nearest(self, wager: Wager) -> Wager:
        """Return the allowed wager that comes closest to this one."""
        if self.may_sit_out and (wager.leaves or not wager.bet_mills):
            return Wager(0, leaves=wager.leaves)
        bet_mills = min(max(wager.bet_mills, self.min_mills), self.max_mills)
        covered = Wager(bet_mills, wager.hands if self.two_hands else 1).within(
            self.bank_mills, self.min_mills
        )
        return Wager(covered.bet_mills // self.step_mills * self.step_mills, covered.hands)


@dataclass(frozen=True, slots=True)
class MovePrompt:
    """Answered by an Action."""

    choice: Choice

    def why_not(self, action: Action) -> str | None:
        return self.choice.why_not(action)


@dataclass(frozen=True, slots=True)
class NumberPrompt:
    """Answered by a Fraction."""

    text: str
    is_money: bool = False
    has_halves: bool = False

    def why_not(self, number: Fraction) -> str | None:
        return None


class Cue(StrEnum):
    HALT = "halt"
    BLACKJACK = "blackjack"
    GO_ON = "go-on"
    PAYOUT = "payout"


@dataclass(frozen=True, slots=True)
class CuePrompt:
    """Waits for a key, and is answered by True. A payout is disputed with False."""

    cue: Cue
    text: str

    def why_not(self, agreed: bool) -> str | None:
        return None


Prompt = BetPrompt | MovePrompt | NumberPrompt | CuePrompt


@dataclass(frozen=True, slots=True)
class Reply:
    value: Any
    """What its prompt says that it is answered by."""
    answer_ms: int = 0


class Tone(StrEnum):
    NEWS = "news"
    HELP = "help"
    RIGHT = "right"
    WRONG = "wrong"
    CLOSE = "close"


@dataclass(frozen=True, slots=True)
class Remark:
    text: str
    tone: Tone = Tone.NEWS
    decision: Decision | None = None
    beep: bool = False


def wager_text(wager: Wager) -> str:
    """Return "40", "2 x 30", "sit out" or "leave"."""
    if wager.leaves or not wager.bet_mills:
        return "leave" if wager.leaves else "sit out"
    amount = money_text(wager.bet_mills).replace(",", "")
    return amount if wager.hands == 1 else f"{wager.hands} x {amount}"
