"""Saved games: versioned TOML. The results come last, in one array, so a file cut short cannot load."""

import re
import tomllib
from dataclasses import asdict
from pathlib import Path
from typing import Any

import tomlkit
from pydantic import BaseModel, ConfigDict, StrictInt, ValidationError
from tomlkit.items import Array

from bjtrainer.bridge.game import Game
from bjtrainer.bridge.movement import Seating
from bjtrainer.bridge.notation import format_entry, parse_entry
from bjtrainer.bridge.results import Line
from bjtrainer.bridge.scoring import Method
from bjtrainer.files.errors import BadInputError, located
from bjtrainer.files.text import read_text

SUFFIX = ".bridge"
FORMAT = "bjtrainer bridge game"
VERSION = 1


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid")


class _SavedSeating(_Table):
    round: StrictInt
    table: StrictInt
    ns: StrictInt
    ew: StrictInt
    board_set: StrictInt


class _SavedResult(_Table):
    board: StrictInt
    ns: StrictInt
    ew: StrictInt
    entry: str


class _SavedGame(_Table):
    format: str
    version: StrictInt
    method: Method
    boards_per_round: StrictInt
    names: list[str]
    movement: list[_SavedSeating]
    results: list[_SavedResult]


def load_game(path: Path) -> Game:
    """Read a saved game. Raises BadInputError with the cause; the file is never changed."""
    with located(path=path):
        return parse_game(read_text(path))


def is_game(text: str) -> bool:
    """Say whether the text is meant as a saved game, sound or damaged."""
    return re.search(rf"^[ \t]*format[ \t]*=[ \t]*.{FORMAT}", text, re.MULTILINE) is not None


def parse_game(text: str) -> Game:
    saved = _validated(_document(text))
    movement = tuple(sorted(Seating(**seating.model_dump()) for seating in saved.movement))
    game = Game(tuple(saved.names), saved.boards_per_round, movement, saved.method)
    seen: set[tuple[int, int]] = set()
    for number, result in enumerate(saved.results, 1):
        try:
            if (result.board, result.ns) in seen:
                raise BadInputError(f"Pair {result.ns} already has a result on board {result.board}.")
            seen.add((result.board, result.ns))
            game = game.with_line(Line(result.board, result.ns, result.ew, parse_entry(result.entry)))
        except BadInputError as error:
            raise BadInputError(error.cause, line=_line_of_result(text, number)) from error
    return game


def format_game(game: Game) -> str:
    lines = [line for line in game.session().lines if (line.board, line.ns) in game.results]
    results = [
        {"board": it.board, "ns": it.ns, "ew": it.ew, "entry": format_entry(it.result)} for it in lines
    ]
    return tomlkit.dumps(
        {
            "format": FORMAT,
            "version": VERSION,
            "method": game.method.value,
            "boards_per_round": game.boards_per_round,
            "names": list(game.names),
            "movement": _one_to_a_line([asdict(seating) for seating in game.movement]),
            "results": _one_to_a_line(results),
        }
    )


def _one_to_a_line(tables: list[dict[str, Any]]) -> Array:
    array = tomlkit.array().multiline(True)
    array.extend(tables)
    return array


def _document(text: str) -> dict[str, Any]:
    if not is_game(text):
        raise BadInputError(f"This is not a saved bridge game: it has no line 'format = \"{FORMAT}\"'.")
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInputError(f"The saved game is damaged: {error}.") from error
    version = document.get("version")
    if isinstance(version, int) and version > VERSION:
        raise BadInputError(f"This game was saved by a newer bjtrainer (file version {version}). Upgrade it.")
    return document


def _validated(document: dict[str, Any]) -> _SavedGame:
    try:
        return _SavedGame.model_validate(document)
    except ValidationError as error:
        fault = error.errors()[0]
        place = " ".join(f"item {part + 1}" if isinstance(part, int) else part for part in fault["loc"])
        raise BadInputError(f"The saved game is damaged at {place!r}: {fault['msg'].lower()}.") from error


def _line_of_result(text: str, number: int) -> int | None:
    """Find a result's line by counting `entry` keys, as tomllib keeps no positions."""
    keys = list(re.finditer(r"\bentry *=", text))
    return text.count("\n", 0, keys[number - 1].start()) + 1 if number <= len(keys) else None
