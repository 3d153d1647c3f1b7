import pytest
from hypothesis import given

from bjtrainer.bridge.boards import Side
from bjtrainer.bridge.notation import format_entry, parse_entry, score_columns
from bjtrainer.bridge.results import Line, Result, Special
from bjtrainer.files.errors import BadInputError
from tests.bridge.games import results


@pytest.mark.parametrize(
    ("text", "score"),
    [
        *[("420", 420), ("+420", 420), ("−50", -50), ("0", 0), ("p", 0), ("Passed out", 0)],
        *[("4SX N -2", -500), ("4sxn-2", -500), ("4♠* by N 8", -500), ("4S S =", 620), ("4ss=", 620)],
        *[("3NT W +1", -430), ("3nn=", 600), ("3N E 9", -400), ("1CXX E 0", 3400)],
    ],
)
def test_entries_score_with_north_south_vulnerable(text, score):
    assert Line(2, 1, 2, parse_entry(text)).ns_score == score


def test_the_column_decides_who_gets_a_score_but_not_who_declared():
    assert parse_entry("100", side=Side.EW) == Result(-100)
    assert parse_entry("-100", side=Side.EW) == Result(100)
    assert parse_entry("4S N =", side=Side.EW) == parse_entry("4S N =")


def test_r_turns_the_pairs_round_and_back_and_outlasts_a_new_score():
    turned = parse_entry("r", current=Result(420))
    assert turned == parse_entry("R 420") == parse_entry("420r") == Result(420, reversed=True)
    assert parse_entry("450", current=turned) == Result(450, reversed=True)
    assert parse_entry("R", current=turned) == Result(420)
    assert parse_entry("", current=turned) == Result()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4S", "declarer"),
        ("4S N", "tricks"),
        ("7S N +1", "14 tricks"),
        ("1C N -8", "-1 tricks"),
        ("8S N =", "not a result"),
        ("9" * 5000, "not a result"),
    ],
    ids=lambda text: text[:12],
)
def test_a_bad_entry_is_refused_with_its_cause(text, cause):
    with pytest.raises(BadInputError, match=cause):
        parse_entry(text)


@pytest.mark.parametrize(
    ("outcome", "columns"),
    [(None, ("", "")), (0, ("0", "")), (90, ("90", "")), (-90, ("", "90")), (Special.TOP, ("T", ""))],
)
def test_a_score_shows_under_the_side_that_made_it(outcome, columns):
    assert score_columns(Line(1, 1, 2, Result(outcome))) == columns


@given(results)
def test_every_result_reads_back_from_its_text(result):
    assert parse_entry(format_entry(result)) == result
