import pytest
from hypothesis import given, settings

from bjtrainer.bridge.game_file import format_game, load_game, parse_game
from bjtrainer.bridge.notation import format_entry
from bjtrainer.files.errors import BadInputError
from tests.bridge.games import games
from tests.bridge.reference import DATA

RELEASED = DATA / "version_1.bridge"


def test_version_1_opens():
    game = load_game(RELEASED)
    assert game.names == ("Zoë & René", "<b>Bold</b>", "=1+1", "", "")
    assert [format_entry(line.result) for line in game.traveller(1).lines] == ["O", "4SX N -2", "R 420"]
    assert (game.boards_per_round, len(game.results)) == (2, 6)


@settings(max_examples=25)
@given(games())
def test_a_game_reads_back_as_it_was_saved(game):
    assert parse_game(format_game(game)) == game


def test_a_file_cut_short_anywhere_is_refused():
    text = RELEASED.read_text("utf-8").rstrip()
    for length in range(0, len(text), 3):
        with pytest.raises(BadInputError):
            parse_game(text[:length])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("version = 1", "version = 2", "newer bjtrainer"),
        ("bjtrainer bridge game", "shopping list", "not a saved bridge game"),
        ("version = 1", "version = 1 1", "line 2"),
        ("neuberg", "rubber", "'method'"),
        ("boards_per_round = 2", "boards_per_round = 0", "at least one board"),
        ("boards_per_round = 2", "boards_per_round = 99999999999999999999", "out of range"),
        ("ns = 6, ew = 1", 'ns = "six", ew = 1', "movement item 1 ns"),
        ("4SX N -2", "4SX Q -2", "line 26: After the contract"),
        (
            "board = 1, ns = 4, ew = 3",
            "board = 1, ns = 4, ew = 2",
            "Pair 4 does not play board 1 against pair 2",
        ),
        ("board = 2, ns = 4", "board = 1, ns = 4", "already has a result"),
        ("=1+1", "\\u001b[2J", "control characters"),
    ],
)
def test_a_damaged_file_is_refused_with_its_cause_and_left_alone(tmp_path, old, new, cause):
    path = tmp_path / "damaged.bridge"
    damaged = RELEASED.read_bytes().replace(old.encode(), new.encode())
    path.write_bytes(damaged)
    with pytest.raises(BadInputError, match=cause) as refusal:
        load_game(path)
    assert refusal.value.path == path
    assert path.read_bytes() == damaged
