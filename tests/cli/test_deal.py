import json
from pathlib import Path

import pytest

CASES = json.loads((Path(__file__).parents[1] / "data" / "rounds.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["why"])
def test_rounds_that_other_programs_got_wrong(cli, case):
    options = [f"--{key}={value}" for key, value in case.items() if key not in ("why", "expect")]
    outcome = cli("deal", "--json", *options)
    if case["expect"] == "refused":
        assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    else:
        assert outcome.json == case["expect"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--cards", "T 9 6 9"], "A move is missing for 16 v 9"),
        (["--cards", "T 9 6 9", "--moves", "h"], "Too few cards"),
        (["--cards", "T 9 6 9", "--moves", "x"], "'x' is not a move"),
        (["--cards", "T 9 6 9", "--moves", "s", "--bet", "0"], "above zero"),
        (["--cards", "T 9 6 9", "--moves", "s", "--bet", "0.005"], "whole number of cents"),
        (["--cards", "A A A A A", "--rules", "1D"], "1D has 4 cards"),
    ],
)
def test_bad_input_names_its_cause(cli, options, cause):
    outcome = cli("deal", *options)
    assert outcome.status == 2
    assert cause in outcome.err


def test_the_plain_report_shows_every_hand(cli):
    assert cli("deal", "--cards", "8 A 8 6 10 K", "--moves", "y p s s").out.splitlines() == [
        "Dealer  A 6 (17)",
        "You     8 10 (18): win, +10",
        "You     8 K (18): win, +10",
        "Insurance -5",
        "Net +15; 6 cards used; running count -2",
    ]
