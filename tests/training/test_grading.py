from dataclasses import replace
from fractions import Fraction

import pytest

from bjtrainer.engine.moves import Action, Stage
from bjtrainer.history.facts import Topic, Verdict
from bjtrainer.library.catalog import Library
from bjtrainer.strategy.counting import DeckEstimate, Tally
from bjtrainer.training.grading import Grader
from bjtrainer.training.stopwatch import Stopwatch
from tests.engine.stacking import choice

GAME = Library(None).default_game()
TWELVE_V_THREE = choice("6D H17", "T 2", "3")  # Stand at +2 or above.


@pytest.mark.parametrize(
    ("running", "cards_in_shoe", "cards_on_table", "action", "verdict"),
    [
        pytest.param(8, 208, 0, Action.STAND, Verdict.RIGHT, id="at the index"),
        pytest.param(7, 208, 0, Action.STAND, Verdict.CLOSE, id="right for three and a half decks"),
        pytest.param(6, 208, 0, Action.STAND, Verdict.WRONG, id="right only for three decks"),
        pytest.param(9, 208, 0, Action.HIT, Verdict.WRONG, id="too far from the shoe"),
        pytest.param(9, 208, 8, Action.HIT, Verdict.CLOSE, id="near enough from the tray"),
    ],
)
def test_a_call_is_close_within_half_a_deck(running, cards_in_shoe, cards_on_table, action, verdict):
    tally = Tally(6, cards_in_shoe, Fraction(running))
    assert Grader(GAME).play(TWELVE_V_THREE, action, tally, cards_on_table).verdict is verdict


def test_no_call_is_close_with_no_margin_or_a_running_count():
    tally = Tally(6, 208, Fraction(7))
    assert Grader(GAME, Fraction(0)).play(TWELVE_V_THREE, Action.STAND, tally).verdict is Verdict.WRONG
    ko = replace(GAME, counting=replace(GAME.counting, system=Library(None).system("ko")), deviations=())
    assert Grader(ko).play(TWELVE_V_THREE, Action.STAND, tally).verdict is Verdict.WRONG


@pytest.mark.parametrize(
    ("asked", "count", "topic", "reason"),
    [
        (choice("6D H17", "T 6", "K"), 2, Topic.INDEX, "16 v 10: stand at 0 or above; the count was +2"),
        (TWELVE_V_THREE, -1, Topic.INDEX, "12 v 3: stand at +2 or above; the count was -1, so hit"),
        (choice("6D H17", "5 5", "T"), 4, Topic.INDEX, "5,5 v 10: double at +4 or above; the count was +4"),
        (choice("6D H17", "8 8", "T"), 9, Topic.BASIC, "8,8 v 10: split"),
        (choice("6D H17", "A 3 4", "4"), 0, Topic.BASIC, "soft 18 v 4: stand"),
        (choice("6D H17", "2 3 4", "2"), 5, Topic.BASIC, "9 v 2: hit"),
        (
            choice("6D", "T 9", "A", stage=Stage.INSURANCE),
            3,
            Topic.INSURANCE,
            "Insurance: insure at +3 or above; the count was +3",
        ),
    ],
)
def test_the_reason_names_the_rule_that_decided(asked, count, topic, reason):
    graded = Grader(GAME).play_at(asked, asked.legal[0], Fraction(count))
    assert (graded.topic, graded.reason) == (topic, reason)


def test_a_pause_is_not_answer_time():
    times = iter([0, 1, 60, 60.5])
    watch = Stopwatch(lambda: next(times))
    watch.restart()
    watch.pause()
    watch.resume()
    assert watch.elapsed_ms == 1500


def test_the_true_number_of_decks_is_a_fair_estimate_even_under_one_step():
    whole_decks = replace(GAME.counting, deck_estimate=DeckEstimate.WHOLE)
    grader = Grader(replace(GAME, counting=whole_decks))
    verdicts = [
        grader.play(TWELVE_V_THREE, Action.STAND, Tally(6, cards_in_shoe, Fraction(1))).verdict
        for cards_in_shoe in (26, 27)
    ]
    assert verdicts == [Verdict.CLOSE, Verdict.WRONG]
