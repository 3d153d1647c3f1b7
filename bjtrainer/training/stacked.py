"""One heads-up round from a stacked shoe, so that any hand can be checked or reported."""

import re
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from bjtrainer.engine.cards import Card, value_name
from bjtrainer.engine.events import Asked, Box, Event, RoundEnded
from bjtrainer.engine.moves import Action, IllegalActionError
from bjtrainer.engine.round import Round
from bjtrainer.engine.rules import Rules
from bjtrainer.engine.shoe import Shoe
from bjtrainer.files.errors import BadInputError, quoted
from bjtrainer.strategy.counter import Counter
from bjtrainer.strategy.counting import Counting
from bjtrainer.training.grading import prompt_text

MOVE_KEYS = {
    "h": Action.HIT,
    "s": Action.STAND,
    "d": Action.DOUBLE,
    "p": Action.SPLIT,
    "r": Action.SURRENDER,
    "k": Action.KEEP,
    "y": Action.INSURE,
    "n": Action.DECLINE,
}


@dataclass(frozen=True, slots=True)
class StackedRound:
    events: tuple[Event, ...]
    net_mills: int
    cards_used: int
    running_count: Fraction


def parse_moves(text: str) -> tuple[Action, ...]:
    """Read moves as letters or words, such as "h h s" or "split, stand". Raises BadInputError."""
    spellings = MOVE_KEYS | {action.value: action for action in Action}
    words = re.findall(r"[^\s,]+", text.lower())
    if unknown := [word for word in words if word not in spellings]:
        raise BadInputError(
            f"{quoted(unknown[0])} is not a move. Use {' '.join(MOVE_KEYS)}, with spaces between."
        )
    return tuple(spellings[word] for word in words)


def play_stacked(
    rules: Rules, cards: Sequence[Card], moves: Sequence[Action], bet_mills: int, counting: Counting
) -> StackedRound:
    """Raises BadInputError on an illegal, missing or surplus move, too few cards, or impossible ones."""
    _check(rules, cards, bet_mills)
    shoe, waiting = Shoe(cards), deque(moves)

    def next_move(asked: Asked) -> Action:
        if not waiting:
            legal = " or ".join(asked.choice.legal)
            raise BadInputError(f"A move is missing for {prompt_text(asked.choice)}: {legal}.")
        return waiting.popleft()

    try:
        events = tuple(Round(rules, shoe, [Box(0, bet_mills)]).played_by(next_move))
    except IllegalActionError as refusal:
        number = len(moves) - len(waiting)
        raise BadInputError(f"Move {number}, {moves[number - 1]}, is not allowed. {refusal}") from None
    ended = events[-1]
    if not isinstance(ended, RoundEnded) or ended.void:
        raise BadInputError(f"Too few cards: the round needs more than {len(cards)}.")
    if waiting:
        raise BadInputError(f"The round was over before move {len(moves) - len(waiting) + 1}, {waiting[0]}.")
    counter = Counter(counting, rules.decks)
    for event in events:
        counter.observe(event)
    return StackedRound(events, ended.nets_mills[0], len(cards) - shoe.cards_left, counter.tally.running)


def _check(rules: Rules, cards: Sequence[Card], bet_mills: int) -> None:
    if bet_mills <= 0:
        raise BadInputError("The bet must be above zero.")
    for value in range(1, 11):
        given, held = sum(card.value == value for card in cards), rules.decks * (16 if value == 10 else 4)
        if given > held:
            raise BadInputError(f"{rules.decks}D has {held} cards of value {value_name(value)}, not {given}.")
