"""The price of a mistake. Importing this module imports Numba."""

from fractions import Fraction

import numpy as np

from bjtrainer.analysis.counts import count_model
from bjtrainer.analysis.shoes import full_shoe
from bjtrainer.analysis.values import move_values
from bjtrainer.engine.moves import Action, Choice
from bjtrainer.history.facts import Decision, Graded, Topic
from bjtrainer.history.findings import Cost
from bjtrainer.strategy.game import Game


def price(decision: Decision, game: Game) -> Cost:
    """Return what a play or an insurance choice gave up against the right one, and never less than nothing.

    It is valued in a typical shoe at its count. In the shoe as it really was, the wrong move is often the
    better one by chance, and a price from there would teach the wrong lesson.
    """
    graded = decision.graded
    if graded.choice is None:
        raise ValueError(f"A {graded.topic} decision has no price.")
    moves = typical_values(graded.choice, telling_count(graded), game)
    values = {action.value: value for action, value in moves.items()}
    right = values[graded.expected]
    bets = max(right - values.get(graded.answer, right), 0.0)  # A move that no table allows loses nothing.
    bet_mills = graded.choice.hand.bet_mills or game.unit_mills  # A drill's hand has no bet.
    return Cost(decision.session, decision.sequence, bets, round(bets * bet_mills))


def telling_count(graded: Graded) -> Fraction | None:
    """Return the count at a decision, or None for a basic-strategy card that stands for any shoe."""
    return None if graded.tally is None and graded.topic is Topic.BASIC else graded.count


def typical_values(choice: Choice, count: Fraction | None, game: Game) -> dict[Action, float]:
    """Value each move in the average shoe at `count`; with no count, in a full shoe."""
    unseen = np.array(full_shoe(choice.rules.decks), dtype=np.float64)
    for card in (*choice.hand.cards, choice.upcard):
        unseen[card.value - 1] = max(unseen[card.value - 1] - 1, 0.0)
    if count is not None:
        unseen = count_model(game.counting, choice.rules, game.dealing).typical_shoe(count, unseen)
    return move_values(choice, unseen)
