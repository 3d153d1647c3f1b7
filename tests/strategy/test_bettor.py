from dataclasses import replace
from fractions import Fraction

import pytest

from bjtrainer.engine.dealing import Dealing
from bjtrainer.files.errors import BadInputError
from bjtrainer.strategy.betting import Flat, Program, Progression, Ramp
from bjtrainer.strategy.bettor import Bettor, Wager, why_bets_unfit
from bjtrainer.strategy.counting import Counting, Tally
from tests.simulation.games import RAMP, counted_game, steps

BANK = 10_000_000


def tally(running, cards_in_shoe=156):
    return Tally(6, cards_in_shoe, Fraction(running), seen=(1,) * 10)


def bets(name, results):
    bettor, made = Bettor(counted_game(dealing=Dealing(max_bet_mills=100_000)), Progression(name)), []
    for result in results:
        wager = bettor.wager(tally(0), BANK)
        made.append(wager.bet_mills // 10_000)
        bettor.settle(wager, wager.bet_mills, wager.bet_mills * {"W": 1, "L": -1, "P": 0}[result])
    return made


@pytest.mark.parametrize(
    ("name", "results", "units"),
    [
        ("1-3-2-6", "WWPWWWLL", [1, 3, 2, 2, 6, 1, 3, 1]),
        ("Paroli", "WWWWLW", [1, 2, 4, 1, 2, 1]),
        ("martingale", "LLPLLLWW", [1, 2, 4, 4, 8, 10, 10, 1]),
        ("d'Alembert", "LLPWWWW", [1, 2, 3, 3, 2, 1, 1]),
        ("2-5", "WWW", [2, 5, 2]),
    ],
)
def test_progressions_within_the_table_limit(name, results, units):
    assert bets(name, results) == units


def test_an_unknown_progression_is_refused():
    with pytest.raises(BadInputError, match="not a progression"):
        Progression("lucky")


def test_a_ramp_bets_by_the_highest_count_reached():
    bettor = Bettor(counted_game())
    assert [bettor.wager_at(count).bet_mills // 10_000 for count in (-9, 1, 2, 4, 5, 30)] == [
        1,
        1,
        2,
        8,
        12,
        12,
    ]
    assert bettor.wager(tally(9), BANK).bet_mills == 40_000
    assert bettor.wager(tally(9), BANK, decks=Fraction(2)).bet_mills == 80_000


def test_sitting_out_two_hands_and_leaving():
    bettor = Bettor(counted_game(), Ramp(steps(p1=1), Fraction(0), steps(p3=4), leave_below=-1))
    assert [bettor.wager(tally(running), BANK) for running in (-6, 0, 3, 9)] == [
        Wager(0, leaves=True),
        Wager(0),
        Wager(10_000),
        Wager(40_000, hands=2),
    ]


def test_no_one_leaves_before_a_shoe_is_dealt_from():
    bettor = Bettor(counted_game(), Program("leave = 1"))
    assert not bettor.wager(Tally(6, 311, Fraction(0)), BANK).leaves


def test_registers_move_on_only_when_a_wager_is_settled():
    bettor = Bettor(counted_game(), Program("rounds += 1\nbet = rounds"))
    assert bettor.wager(tally(0), BANK) == bettor.wager(tally(0), BANK) == Wager(10_000)
    bettor.settle(bettor.wager(tally(0), BANK), 10_000, 0)
    assert bettor.wager(tally(0), BANK) == Wager(20_000)


def test_a_bet_is_whole_cents_within_the_limits_and_the_bank():
    game = counted_game(unit_mills=15_000)
    made = [
        Bettor(game, Flat(Fraction(units))).wager_at(0).bet_mills for units in ("5/3", "1/9", 10**6, "1.0007")
    ]
    assert made == [25_000, 10_000, 10_000_000, 15_010]
    assert Wager(40_000, 2).within(50_000, 10_000) == Wager(25_000, 2)
    assert Wager(40_000, 2).within(15_000, 10_000) == Wager(15_000, 1)


def test_a_fault_names_its_line():
    with pytest.raises(BadInputError, match=r"Line 2 .* divides by zero"):
        Bettor(counted_game(), Program("bet = 1\nbet /= count")).wager(tally(0), BANK)


def test_bets_that_do_not_fit_the_game():
    game = counted_game(betting=RAMP)
    assert why_bets_unfit(game) is None
    assert "no counting system" in why_bets_unfit(replace(game, counting=Counting()))
    assert "above the table maximum" in why_bets_unfit(replace(game, dealing=Dealing(max_bet_mills=100_000)))
