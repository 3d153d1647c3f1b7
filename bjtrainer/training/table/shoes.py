"""The session's shoes: honest shuffles, or the most instructive of many."""

from collections.abc import Iterator
from fractions import Fraction

from bjtrainer.engine.events import Asked, Box
from bjtrainer.engine.generator import Generator
from bjtrainer.engine.moves import Stage
from bjtrainer.engine.round import Round
from bjtrainer.engine.shoe import Shoe
from bjtrainer.strategy.counter import Counter
from bjtrainer.strategy.game import Game
from bjtrainer.strategy.spots import Spot
from bjtrainer.training.table.options import Shoes

SHOE_STREAM, LUCK_STREAM, PACE_STREAM = range(3)
_CANDIDATES = 16


def shoe_for(game: Game, seed: int, number: int, choice: Shoes, weak_spots: frozenset[Spot]) -> Shoe:
    """Return a session's shoe. It depends on the seed and its number, never on how earlier ones went."""

    def candidate(at: int) -> Shoe:
        return Shoe.fresh(game.rules.decks, game.dealing, Generator(seed, SHOE_STREAM, number, at))

    if choice is Shoes.RANDOM:
        return candidate(0)
    if choice is Shoes.HIGH_COUNTS:
        return candidate(max(range(_CANDIDATES), key=lambda at: _summed_count(game, candidate(at))))
    return candidate(max(range(_CANDIDATES), key=lambda at: _times_met(game, candidate(at), weak_spots)))


def _summed_count(game: Game, shoe: Shoe) -> Fraction:
    """Sum the count, taken every few cards down to the cut card."""
    counter, total = Counter(game.counting, game.rules.decks), Fraction(0)
    dealt = shoe.shuffled.cards[game.dealing.burn_cards : game.dealing.penetration.cut(game.rules.cards)]
    for start in range(0, len(dealt), 8):
        counter.deal(dealt[start : start + 8])
        total += counter.count
    return total


def _times_met(game: Game, shoe: Shoe, spots: frozenset[Spot]) -> int:
    return sum(spot in spots for spot in _rehearse(game, shoe))


def _rehearse(game: Game, shoe: Shoe) -> Iterator[Spot]:
    """Yield the spots that the user meets if every seat is taken and everyone plays their game."""
    user, counter = game.dealing.user_seat, Counter(game.counting, game.rules.decks, game.dealing.user_seat)
    boxes = [Box(seat, game.unit_mills) for seat in range(game.dealing.seats)]
    strategies = [game.play if box.seat == user else game.neighbour(box.seat).strategy for box in boxes]
    counter.observe(shoe.shuffled)
    while not shoe.needs_shuffle:
        round_ = Round(game.rules, shoe, boxes, face_down=game.dealing.face_down)
        for event in round_.played_by(
            lambda ask: strategies[ask.box].advise(ask.choice, counter.count).action
        ):
            counter.observe(event)
            if isinstance(event, Asked) and event.box == user and event.choice.stage is not Stage.INSURANCE:
                yield Spot.of(event.choice)
