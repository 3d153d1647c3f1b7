from collections import Counter
from dataclasses import astuple, replace
from itertools import combinations

import pytest

from bjtrainer.bridge.movement import check_movement, howell, most_boards_per_round
from bjtrainer.bridge.movement_file import load_movement, save_movement
from bjtrainer.files.errors import BadInputError
from tests.bridge.reference import DATA, reference_rows

every_size = pytest.mark.parametrize("pairs", [4, 6, 8, 10])


@every_size
def test_movements_equal_the_reference(pairs):
    rows = [tuple(map(int, row.values())) for row in reference_rows("movements.csv")]
    assert [astuple(seating) for seating in howell(pairs)] == [
        row[1:] for row in rows if row[0] == pairs // 2
    ]


@every_size
def test_each_pair_meets_every_other_once(pairs):
    meetings = sorted(tuple(sorted(seating.pairs)) for seating in howell(pairs))
    assert meetings == list(combinations(range(1, pairs + 1), 2))


@every_size
def test_each_pair_plays_each_round_and_each_set_once(pairs):
    for pair in range(1, pairs + 1):
        own = [seating for seating in howell(pairs) if pair in seating.pairs]
        assert sorted(at.round for at in own) == sorted(at.board_set for at in own) == list(range(1, pairs))


@pytest.mark.parametrize(("pairs", "rounds"), [(4, {1, 2, 3}), (6, {5}), (8, set()), (10, set())])
def test_tables_share_boards_only_where_they_must(pairs, rounds):
    uses = Counter((seating.round, seating.board_set) for seating in howell(pairs))
    assert {round_number for (round_number, _), tables in uses.items() if tables > 1} == rounds


@pytest.mark.parametrize("pairs", [4, 8])
def test_any_two_pairs_are_compared_equally_often_at_an_even_number_of_tables(pairs):
    """Count +1 for a set held in the same direction and -1 for the opposite. Odd tables cannot balance."""
    side = {
        (pair, at.board_set): sign
        for at in howell(pairs)
        for pair, sign in zip(at.pairs, (1, -1), strict=True)
    }
    rivalry = [
        sum(side[one, board_set] * side[other, board_set] for board_set in range(1, pairs))
        for one, other in combinations(range(1, pairs + 1), 2)
    ]
    assert set(rivalry) == {-1}


@pytest.mark.parametrize("pairs", [3, 5, 7, 9])
def test_pair_r_sits_out_round_r(pairs):
    sit_outs = [(at.round, min(at.pairs)) for at in howell(pairs) if pairs + 1 in at.pairs]
    assert sit_outs == [(pair, pair) for pair in range(1, pairs + 1)]


def test_no_game_has_over_28_boards():
    assert [most_boards_per_round(howell(pairs)) for pairs in (4, 6, 8, 10)] == [9, 5, 4, 3]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"ns": 3}, "Round 3, table 2: pair 3 is in two places"),
        ({"ns": 2}, "pair 2 is in two places"),
        ({"ns": 5}, "no pair 5"),
        ({"board_set": 1}, "pair 1 already played board 1 in round 1"),
        ({"board_set": 8}, "set 8 is out of range"),
        ({"table": 1}, "listed more than once"),
        ({"table": 3}, "tables 1 to 2"),
        ({"round": 4}, "Round 3, table 2 is missing"),
        ({"round": 10**9}, "rounds run from"),
    ],
)
def test_a_faulty_movement_is_refused_with_the_place(change, cause):
    *sound, last = howell(4)
    with pytest.raises(BadInputError, match=cause):
        check_movement((*sound, replace(last, **change)), 4, 4)


def test_a_saved_movement_loads_for_any_boards_per_round(tmp_path):
    save_movement(tmp_path / "m.csv", howell(7))
    assert load_movement(tmp_path / "m.csv", 2) == load_movement(tmp_path / "m.csv", 4) == howell(7)


def test_version_1_opens_and_a_newer_one_is_refused(tmp_path):
    released = DATA / "movement_version_1.csv"
    assert load_movement(released, 3) == howell(4)
    (tmp_path / "m.csv").write_text(released.read_text().replace("version 1", "version 2"))
    with pytest.raises(BadInputError, match="newer"):
        load_movement(tmp_path / "m.csv", 3)


def test_a_movement_may_give_first_boards(tmp_path):
    path = tmp_path / "m.csv"
    path.write_text("Round;Table;N/S;E/W;First board\n1;1;4;1;1\n1;2;2;3;4\n")
    assert [seating.board_set for seating in load_movement(path, 3)] == [1, 2]
    with pytest.raises(BadInputError, match="line 3: No set starts at board 4"):
        load_movement(path, 2)
