"""What each key means at the table, in the standard scheme and in BJTables' classic one."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from bjtrainer.engine.money import to_mills
from bjtrainer.engine.moves import Action, Stage
from bjtrainer.strategy.bettor import Wager
from bjtrainer.training.table.prompts import BetPrompt, Cue, CuePrompt, MovePrompt, NumberPrompt, Prompt

ENTER, ESCAPE, BACKSPACE = "Enter", "Esc", "Backspace"
TWO_HANDS, SIT_OUT, LEAVE = "t", "o", "l"

STANDARD_KEYS = {
    Action.HIT: "h",
    Action.STAND: "s",
    Action.DOUBLE: "d",
    Action.SPLIT: "p",
    Action.SURRENDER: "r",
    Action.KEEP: "k",
    Action.INSURE: "y",
    Action.DECLINE: "n",
}
CLASSIC_KEYS = STANDARD_KEYS | {Action.STAND: "st", Action.SPLIT: "sp", Action.SURRENDER: "su"}
STAGE_ACTIONS = {
    Stage.PLAY: (Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT, Action.SURRENDER),
    Stage.INSURANCE: (Action.INSURE, Action.DECLINE),
    Stage.EARLY_SURRENDER: (Action.SURRENDER, Action.KEEP),
}

_KEYS_BEFORE_HELP = 3
_AMOUNT = re.compile(r"[0-9]{1,9}(\.[0-9]{0,2})?")
_WHOLE = re.compile(r"[+-]?[0-9]{0,5}")
_HALVES = re.compile(r"[+-]?[0-9]{0,5}(\.[05]?)?")


@dataclass(frozen=True, slots=True)
class Answered:
    value: object


@dataclass(frozen=True, slots=True)
class Refused:
    reason: str


@dataclass(frozen=True, slots=True)
class Lost:
    """Several keys in a row meant nothing, so the help box should open."""


Meaning = Answered | Refused | Lost | None


class Keypad:
    """Gathers keys into an answer. A key is one lower-case character, or one of the names above."""

    def __init__(self, *, classic: bool = False) -> None:
        self.classic = classic
        self.prompt: Prompt | None = None
        self.typed = ""
        self.hands = 1
        self._meaningless = 0

    @property
    def move_keys(self) -> Mapping[Action, str]:
        return CLASSIC_KEYS if self.classic else STANDARD_KEYS

    def ask(self, prompt: Prompt | None) -> None:
        """Start afresh: nothing typed earlier counts toward this prompt."""
        self.prompt, self.typed, self._meaningless = prompt, "", 0
        self.hands = prompt.offer.hands if isinstance(prompt, BetPrompt) else 1

    def press(self, key: str) -> Meaning:
        match self.prompt:
            case None:
                return None
            case CuePrompt(Cue.HALT):
                return Answered(True)
            case _ if key in (ESCAPE, BACKSPACE):
                self.typed = self.typed[:-1] if key == BACKSPACE else ""
                return None
            case BetPrompt():
                return self._bet_key(key, self.prompt)
            case NumberPrompt():
                return self._number_key(key, self.prompt)
        return self._command_key(key, self._commands(self.prompt))

    def offer(self, value: object) -> Answered | Refused:
        """Answer the prompt outright, as a button does."""
        self.typed, self._meaningless = "", 0
        reason = self.prompt.why_not(value) if self.prompt else "Nothing is being asked."  # type: ignore[arg-type]
        return Refused(reason) if reason else Answered(value)

    def _commands(self, prompt: MovePrompt | CuePrompt) -> Mapping[str, object]:
        if isinstance(prompt, MovePrompt):
            commands = {self.move_keys[action]: action for action in STAGE_ACTIONS[prompt.choice.stage]}
            aliases = {"i": Action.INSURE, "n": Action.KEEP}
            return commands | {key: action for key, action in aliases.items() if action in commands.values()}
        if prompt.cue is Cue.BLACKJACK:
            return {"bj": True, "st": True}
        return {ENTER: True, "y": True, "n": False} if prompt.cue is Cue.PAYOUT else {ENTER: True}

    def _command_key(self, key: str, commands: Mapping[str, object]) -> Meaning:
        word, self.typed = self.typed + key, ""
        if word in commands:
            return self.offer(commands[word])
        if any(command.startswith(word) for command in commands):
            return self._type(word)
        return None if key == ENTER else self._meant_nothing()

    def _bet_key(self, key: str, prompt: BetPrompt) -> Meaning:
        if key == TWO_HANDS and prompt.two_hands:
            self.hands = 3 - self.hands
            return None
        if key in (SIT_OUT, LEAVE) and prompt.may_sit_out:
            return self.offer(Wager(0, leaves=key == LEAVE))
        if not self._ends_number(key, has_point=False):
            return self._digit(key, _AMOUNT)
        return self.offer(Wager(to_mills(self.typed) if self.typed else prompt.offer.bet_mills, self.hands))

    def _number_key(self, key: str, prompt: NumberPrompt) -> Meaning:
        if not self._ends_number(key, has_point=prompt.has_halves):
            return self._digit(key, _AMOUNT if prompt.is_money else _HALVES if prompt.has_halves else _WHOLE)
        if not any(character.isdigit() for character in self.typed):
            return Refused("Type a number, then press Enter.")
        return self.offer(Fraction(self.typed))

    def _ends_number(self, key: str, *, has_point: bool) -> bool:
        return key == ENTER or (key == "." and self.classic and not has_point)

    def _digit(self, key: str, shape: re.Pattern[str]) -> Meaning:
        if key == "x":
            return self._type("")
        return self._type(self.typed + key) if shape.fullmatch(self.typed + key) else self._meant_nothing()

    def _type(self, text: str) -> Meaning:
        self.typed, self._meaningless = text, 0
        return None

    def _meant_nothing(self) -> Meaning:
        self._meaningless += 1
        if not self.classic or self._meaningless < _KEYS_BEFORE_HELP:
            return None
        self._meaningless = 0
        return Lost()
