import math
import statistics
from dataclasses import replace
from fractions import Fraction

import pytest

from bjtrainer.files.errors import BadInputError
from bjtrainer.simulation.prospects import Prospects, Trip
from bjtrainer.simulation.report import report
from bjtrainer.simulation.statistics import Worth
from bjtrainer.strategy.betting import Flat
from tests.simulation.games import counted_game, run_of

TRIP = Trip(unit_mills=10_000, bankroll_mills=10_000_000, hours=100, rounds_per_hour=100)


def test_the_formulas_on_round_numbers():
    worth = Worth(ev=0.015, variance=9, average_bet=1.5)
    assert (worth.edge, worth.score, worth.di, worth.n0) == pytest.approx((0.01, 25, 5, 40_000))
    prospects = Prospects(worth, TRIP)
    assert (prospects.win_per_hour, prospects.sd_per_hour) == pytest.approx((15, 300))
    assert prospects.lifetime_ruin == pytest.approx(math.exp(-10 / 3))
    assert prospects.chance_behind == pytest.approx(0.308538, abs=1e-6)
    assert prospects.percentile(95) == pytest.approx(1500 + 1.644854 * 3000)


def test_trip_ruin_rises_to_lifetime_ruin():
    trips = [Prospects(Worth(0.015, 9, 1.5), replace(TRIP, hours=hours)) for hours in (1, 100, 1000, 10**6)]
    risks = [trip.trip_ruin for trip in trips]
    assert risks == sorted(set(risks))
    assert risks[-1] == pytest.approx(trips[0].lifetime_ruin)


def test_a_losing_game_ruins_any_bankroll_without_overflow():
    worth = Worth(-0.05, 1.3, 1)
    rich = Prospects(worth, replace(TRIP, bankroll_mills=10**12))
    assert (worth.score, worth.n0, rich.lifetime_ruin, rich.trip_ruin) == (None, None, 1, 0)
    assert Prospects(worth, replace(rich.trip, hours=2 * 10**7)).trip_ruin == pytest.approx(0.5, abs=0.001)


@pytest.mark.parametrize("session_rounds", [500, 20_000], ids=["by session", "by shoe"])
def test_the_standard_error_is_the_spread_across_seeds(session_rounds):
    runs = [run_of(counted_game(), 20_000, seed=seed, session_rounds=session_rounds) for seed in range(100)]
    spread = statistics.stdev(run.estimate.worth.ev for run in runs)
    assert statistics.mean(run.estimate.standard_error for run in runs) == pytest.approx(spread, rel=0.2)


def test_one_round_has_no_standard_error_and_no_sign():
    document = report(run_of(counted_game(), 1))
    assert (document["standard_error"], document["provisional"], document["sign_in_doubt"]) == (
        None,
        True,
        True,
    )


def test_a_player_who_never_bets_has_no_edge():
    document = report(run_of(counted_game(betting=Flat(Fraction(0))), 1000))
    assert (document["ev_per_round"], document["edge"], document["score"], document["results"]) == (
        0,
        None,
        None,
        [],
    )
    assert not any(document["tallies"].values())


def test_pairing_narrows_a_difference_and_survives_unequal_lengths():
    insuring = run_of(counted_game(), 2_000_000, session_rounds=1000)
    never = run_of(counted_game(insurance=False), 1_000_000, session_rounds=1000)
    gain = insuring.less(never)
    assert gain.rounds == 1_000_000
    assert gain.ev == pytest.approx(
        run_of(counted_game(), 1_000_000, session_rounds=1000).estimate.worth.ev - never.estimate.worth.ev
    )
    assert gain.margin < never.estimate.margin / 4
    assert never.less(insuring).ev == -gain.ev


def test_a_difference_is_in_each_runs_own_units():
    small, large = (
        run_of(counted_game(unit_mills=unit), 50_000, session_rounds=1000) for unit in (10_000, 25_000)
    )
    assert (large.less(small).ev, large.less(small).margin) == (0, 0)


@pytest.mark.parametrize("changes", [{"seed": 2, "session_rounds": 1000}, {"session_rounds": 2000}])
def test_runs_on_other_shoes_are_not_compared(changes):
    with pytest.raises(BadInputError, match="same seed"):
        run_of(counted_game(), 50_000, session_rounds=1000).less(run_of(counted_game(), 50_000, **changes))
