"""Every hand that the rules and a strategy can tell apart, numbered for the kernel."""

from dataclasses import dataclass
from functools import cache

from bjtrainer.engine.cards import TEN, Card
from bjtrainer.engine.hands import Hand
from bjtrainer.engine.moves import Choice, Stage
from bjtrainer.engine.rules import Rules
from bjtrainer.strategy.spots import Row

VALUES = range(1, TEN + 1)


@dataclass(frozen=True, slots=True)
class State:
    hand: Hand
    """One of the hands in this state."""
    at_limit: bool = False

    def choice(self, rules: Rules, upcard: int, stage: Stage) -> Choice:
        return Choice(rules, self.hand, Card(upcard), stage, rules.max_hands if self.at_limit else 1)


def number_of(hand: Hand, *, at_limit: bool = False) -> int:
    return _numbers()[_key(State(hand, at_limit))]


@cache
def states() -> tuple[State, ...]:
    """The empty hand comes first."""
    found: dict[object, State] = {}
    for waiting in ([Hand()], [Hand((Card(value),), from_split=True) for value in VALUES]):
        for hand in waiting:  # It grows as we go.
            if _key(State(hand)) not in found:
                found[_key(State(hand))] = State(hand)
                found.setdefault(_key(State(hand, True)), State(hand, True))
                waiting += [hand.plus(Card(value)) for value in VALUES]
    return tuple(found.values())


@cache
def _numbers() -> dict[object, int]:
    return {_key(state): number for number, state in enumerate(states())}


def _key(state: State) -> object:
    hand = state.hand
    if hand.is_bust:
        return "bust"
    if len(hand.cards) > 2:
        return Row.of(hand)
    at_limit = state.at_limit and hand.from_split and hand.is_pair
    return Row.of(hand), len(hand.cards), hand.from_split, hand.is_split_ace, at_limit
