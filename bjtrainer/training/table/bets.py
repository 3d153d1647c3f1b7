"""The right bet, and the verdict on the one that was made."""

from dataclasses import replace
from fractions import Fraction

from bjtrainer.engine.money import MILLS
from bjtrainer.history.facts import Graded, Topic
from bjtrainer.strategy.betting import Flat, Ramp
from bjtrainer.strategy.bettor import Bettor, Wager
from bjtrainer.strategy.counting import Tally, count_text
from bjtrainer.strategy.game import Game
from bjtrainer.training.grading import Grader
from bjtrainer.training.table.prompts import BetPrompt, wager_text

_FAR_BELOW_ANY_STEP = -10_000


def grades_bets(game: Game, hands: int = 1) -> bool:
    """Bets on two hands have a ramp of their own, and without one they have no right size."""
    if isinstance(game.betting, Ramp) and hands > 1:
        return bool(game.betting.two_hands)
    return not isinstance(game.betting, Flat)


def right_wager(
    game: Game, bettor: Bettor, prompt: BetPrompt, tally: Tally, decks: Fraction | None = None
) -> Wager:
    """Return the policy's bet, held to what this table and this bank allow."""
    if isinstance(game.betting, Ramp) and game.betting.two_hands and not prompt.two_hands:
        bettor = Bettor(game, replace(game.betting, two_hands=()))
    return prompt.nearest(bettor.wager(tally, prompt.bank_mills, decks))


def grade_bet(grader: Grader, bettor: Bettor, prompt: BetPrompt, wager: Wager, tally: Tally) -> Graded:
    game = grader.game
    right = right_wager(game, bettor, prompt, tally)
    verdict = grader.verdict(wager, lambda decks: right_wager(game, bettor, prompt, tally, decks), tally)
    count = game.counting.betting_count(tally)
    if isinstance(game.betting, Ramp):
        lowest = prompt.nearest(bettor.wager_at(_FAR_BELOW_ANY_STEP))
        reason = f"Bet: your ramp says {wager_text(right)}; the count was {count_text(count)}"
    else:
        lowest = prompt.nearest(Wager(game.unit_mills))
        reason = f"Bet: your policy says {wager_text(right)}"
    topic = Topic.RAISED_BET if max(_total(wager), _total(right)) > _total(lowest) else Topic.BET
    error = (_total(wager) - _total(right)) / MILLS
    return Graded(
        topic, "Bet", wager_text(wager), wager_text(right), verdict, reason, count, tally, error=error
    )


def _total(wager: Wager) -> int:
    return wager.bet_mills * wager.hands
