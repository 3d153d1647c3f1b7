import pytest

from bjtrainer.bridge.boards import Vulnerability, dealer, vulnerability
from bjtrainer.bridge.contracts import declarer_score, is_possible_score, parse_contract
from tests.bridge.reference import reference_rows


def test_every_contract_scores_as_in_the_reference():
    rows = reference_rows("contracts.csv")
    assert len(rows) == 35 * 3 * 2 * 14
    for row in rows:
        score = declarer_score(
            parse_contract(row["contract"]), int(row["tricks"]), vulnerable=row["vulnerable"] == "1"
        )
        assert score == int(row["declarer_score"]), row


@pytest.mark.parametrize(
    ("state", "boards"),
    [
        (Vulnerability.NEITHER, [1, 8, 11, 14]),
        (Vulnerability.NS, [2, 5, 12, 15]),
        (Vulnerability.EW, [3, 6, 9, 16]),
        (Vulnerability.BOTH, [4, 7, 10, 13]),
    ],
)
def test_vulnerability_repeats_every_sixteen_boards(state, boards):
    assert {vulnerability(board + lap) for board in boards for lap in (0, 16)} == {state}


def test_the_deal_goes_round_from_north():
    assert "".join(dealer(board) for board in range(1, 7)) == "NESWNE"


@pytest.mark.parametrize(
    ("score", "board", "possible"),
    [
        (0, 1, True),
        (420, 1, True),
        (425, 1, False),
        (620, 1, False),
        (620, 2, True),
        (-620, 2, False),
        (50, 2, True),
        (-50, 2, False),
    ],
)
def test_a_score_is_possible_only_at_its_vulnerability(score, board, possible):
    assert is_possible_score(score, board) is possible
