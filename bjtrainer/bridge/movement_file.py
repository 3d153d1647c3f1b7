"""Movements as CSV: one row for each table in each round."""

import re
from dataclasses import astuple
from pathlib import Path

from bjtrainer.bridge.columns import Record, read_records
from bjtrainer.bridge.movement import Movement, Seating, set_starting_at
from bjtrainer.files.atomic import save_text
from bjtrainer.files.errors import BadInputError, located
from bjtrainer.files.grids import write_grid
from bjtrainer.files.text import read_text

VERSION = 1

_TITLE = "bjtrainer bridge movement version"
_SEATS = ("round", "table", "ns", "ew")


def load_movement(path: Path, boards_per_round: int) -> Movement:
    """Read a movement, which `check_movement` has yet to pass. Raises BadInputError.

    Boards are given by `board_set`, or by `first_board`, which depends on the boards per round.
    """
    with located(path=path):
        text = read_text(path)
        version = re.search(rf"{_TITLE} (\d{{1,9}})", text, re.IGNORECASE)
        if version and int(version[1]) > VERSION:
            raise BadInputError(f"This movement was saved by a newer bjtrainer (file version {version[1]}).")
        records = read_records(text, required=_SEATS, optional=("board_set", "first_board"))
        if not records:
            raise BadInputError("There are no rounds below the header.")
        return tuple(sorted(_seating(record, boards_per_round) for record in records))


def save_movement(path: Path, movement: Movement) -> None:
    """Save by board set, so that the movement serves any number of boards per round. Raises OSError."""
    rows = [[f"{_TITLE} {VERSION}"], [*_SEATS, "board_set"], *(astuple(seating) for seating in movement)]
    save_text(path, write_grid(rows))


def _seating(record: Record, boards_per_round: int) -> Seating:
    with located(line=record.line):
        if "board_set" in record.cells:
            board_set = record.number("board_set")
        elif "first_board" in record.cells:
            board_set = set_starting_at(record.number("first_board"), boards_per_round)
        else:
            raise BadInputError("The header needs a board_set or a first_board column.")
        round_number, table, ns, ew = map(record.number, _SEATS)
        return Seating(round_number, table, ns, ew, board_set)
