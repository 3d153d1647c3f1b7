"""Movements: who sits where in each round, and with which boards."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from bjtrainer.files.errors import BadInputError

FEWEST_PAIRS = 3
MOST_PAIRS = 10
MOST_BOARDS = 28

# (NS, EW, board set) at each table in round 1. In each later round every number goes up by one,
# wrapping round, except that of the highest pair, who never move.
_FIRST_ROUNDS = {
    2: ((4, 1, 1), (2, 3, 1)),
    4: ((8, 1, 1), (5, 6, 2), (2, 4, 3), (3, 7, 5)),
    5: ((10, 1, 1), (6, 9, 2), (4, 8, 3), (7, 5, 8), (2, 3, 9)),
}
# Three tables follow no such cycle: they share one set in the last round.
_THREE_TABLES = (
    ((6, 1, 1), (5, 4, 3), (3, 2, 4)),
    ((6, 2, 2), (5, 1, 4), (4, 3, 1)),
    ((6, 3, 3), (5, 2, 1), (4, 1, 2)),
    ((6, 4, 4), (3, 5, 2), (2, 1, 3)),
    ((6, 5, 5), (3, 1, 5), (2, 4, 5)),
)


@dataclass(frozen=True, slots=True, order=True)
class Seating:
    """One table in one round."""

    round: int
    table: int
    ns: int
    ew: int
    board_set: int

    @property
    def pairs(self) -> tuple[int, int]:
        return self.ns, self.ew

    @property
    def place(self) -> str:
        return f"Round {self.round}, table {self.table}"

    def boards(self, boards_per_round: int) -> range:
        last = self.board_set * boards_per_round
        return range(last - boards_per_round + 1, last + 1)


Movement = tuple[Seating, ...]


def table_count(pairs: int) -> int:
    """Return the tables needed, the phantom's included. Raises BadInputError outside 3 to 10 pairs."""
    if not FEWEST_PAIRS <= pairs <= MOST_PAIRS:
        raise BadInputError(f"A game takes {FEWEST_PAIRS} to {MOST_PAIRS} pairs, not {pairs}.")
    return (pairs + 1) // 2


def phantom(pairs: int) -> int | None:
    """Return the number of the pair that is not there, whose opponents sit out."""
    return pairs + 1 if pairs % 2 else None


def howell(pairs: int) -> Movement:
    """Return the complete Howell: each pair meets every other once and plays each set once."""
    tables = table_count(pairs)
    rounds = _THREE_TABLES if tables == 3 else _cycle(_FIRST_ROUNDS[tables])
    return tuple(
        Seating(round_number, table, *numbers)
        for round_number, seatings in enumerate(rounds, 1)
        for table, numbers in enumerate(seatings, 1)
    )


def most_boards_per_round(movement: Movement) -> int:
    return MOST_BOARDS // max(seating.board_set for seating in movement)


def set_starting_at(first_board: int, boards_per_round: int) -> int:
    """Return the set that begins with this board. Raises BadInputError if none does."""
    earlier_sets, stray = divmod(first_board - 1, boards_per_round)
    if stray or earlier_sets < 0:
        starts = ", ".join(str(1 + step * boards_per_round) for step in range(3))
        raise BadInputError(f"No set starts at board {first_board}. Sets start at {starts} and so on.")
    return earlier_sets + 1


def check_movement(movement: Movement, pairs: int, boards_per_round: int) -> None:
    """Raise BadInputError, naming the round and table, if the movement cannot be played."""
    _check_tables(movement, table_count(pairs))
    in_round: set[tuple[int, int]] = set()
    has_played: dict[tuple[int, int], int] = {}
    for seating in sorted(movement):
        _check_ranges(seating, pairs, boards_per_round)
        for pair in seating.pairs:
            if (seating.round, pair) in in_round:
                raise BadInputError(f"{seating.place}: pair {pair} is in two places in this round.")
            in_round.add((seating.round, pair))
            if phantom(pairs) in seating.pairs:
                continue
            played_in = has_played.setdefault((pair, seating.board_set), seating.round)
            if played_in != seating.round:
                board = seating.boards(boards_per_round)[0]
                raise BadInputError(
                    f"{seating.place}: pair {pair} already played board {board} in round {played_in}."
                )


def suits(movement: Movement, pairs: int) -> bool:
    """Say whether this many pairs can play the movement."""
    try:
        check_movement(movement, pairs, boards_per_round=1)
    except BadInputError:
        return False
    return True


def _cycle(first_round: tuple[tuple[int, int, int], ...]) -> Iterator[list[tuple[int, ...]]]:
    rounds = 2 * len(first_round) - 1
    for step in range(rounds):
        yield [
            tuple(number if number > rounds else (number + step - 1) % rounds + 1 for number in table)
            for table in first_round
        ]


def _check_tables(movement: Movement, tables: int) -> None:
    if not movement:
        raise BadInputError("The movement has no rounds.")
    for seating in movement:
        if not 1 <= seating.round <= MOST_BOARDS:
            raise BadInputError(f"{seating.place}: rounds run from 1 to {MOST_BOARDS} at most.")
        if not 1 <= seating.table <= tables:
            raise BadInputError(f"{seating.place}: this game has tables 1 to {tables}.")
    listed = Counter((seating.round, seating.table) for seating in movement)
    for round_number in range(1, max(movement).round + 1):
        for table in range(1, tables + 1):
            if (times := listed[round_number, table]) != 1:
                fault = "is listed more than once" if times else "is missing"
                raise BadInputError(f"Round {round_number}, table {table} {fault}.")


def _check_ranges(seating: Seating, pairs: int, boards_per_round: int) -> None:
    highest = phantom(pairs) or pairs
    for pair in seating.pairs:
        if not 1 <= pair <= highest:
            raise BadInputError(f"{seating.place}: there is no pair {pair}. Pairs run from 1 to {highest}.")
    boards = seating.boards(boards_per_round)
    if boards[0] < 1 or boards[-1] > MOST_BOARDS:
        raise BadInputError(
            f"{seating.place}: set {seating.board_set} is out of range. It would end at board {boards[-1]}, "
            f"and boards run from 1 to {MOST_BOARDS}."
        )
