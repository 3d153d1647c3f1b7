"""One cell of a chart as text: a code such as `Dh`, or its answers spelled out, such as `R>=0:S>=4`."""

import re
from collections.abc import Mapping
from functools import lru_cache

from bjtrainer.files.errors import BadInputError, quoted
from bjtrainer.files.text import plain
from bjtrainer.formats.labels import parse_whole
from bjtrainer.strategy.chart import cell_from_code, code_of, parse_code
from bjtrainer.strategy.playing import Answer, Cell, Index, Question
from bjtrainer.strategy.spots import Kind, Row

_QUESTIONS = {"R": Question.SURRENDER, "P": Question.SPLIT, "D": Question.DOUBLE, "S": Question.STAND}
_STEP = re.compile(r"(P\*|[RPDS])((?:>=|≥|<).+)?")
_WORDS = {"HIT": "H", "STAND": "S", "DOUBLE": "D", "SPLIT": "P", "SP": "P", "SURRENDER": "R", "SU": "R"}
_PLAIN_ANSWERS: Mapping[str, bool] = {"always": True, "yes": True, "never": False, "no": False}


def parse_answer(text: str) -> Answer:
    """Read "always", "never", "3", ">=3" or "<3". Raises BadInputError."""
    text = plain(text).lower()
    if text in _PLAIN_ANSWERS:
        return _PLAIN_ANSWERS[text]
    return Index(parse_whole(re.sub(r"^(>=|≥|<)", "", text)), below=text.startswith("<"))


def answer_text(answer: Answer) -> str:
    if isinstance(answer, bool):
        return "always" if answer else "never"
    return f"{'<' if answer.below else '>='}{answer.count}"


@lru_cache(maxsize=4096)
def parse_cell(text: str, row: Row, total: Cell | None = None) -> Cell:
    """For a pair, `total` is its total's cell, which a plain code follows. Raises BadInputError."""
    spelled = plain(text).upper().replace(" ", "")
    if re.search(r"[:<>≥*]", spelled):
        return _spelled_out(spelled, row)
    code = re.sub(r"^([DPR])/([HSDP])$", r"\1\2", _WORDS.get(spelled, spelled))
    cell = cell_from_code(parse_code(code, row), total)
    return _with_indices_of(total, cell) if total else cell


def cell_text(cell: Cell, row: Row, total: Cell | None = None) -> str:
    """Return text that `parse_cell` reads back as `cell`: a code, unless that would hide an index."""
    code = code_of(cell)
    if (cell.split is True or cell == cell.at_count(0)) and parse_cell(code, row, total) == cell:
        return code
    steps = [
        letter + "*" * (question is Question.SPLIT and cell.split_needs_das) + _condition(answer)
        for letter, question in _QUESTIONS.items()
        if (answer := cell.answer(question))
    ]
    text = ":".join(steps)
    return text if re.search(r"[:<>*]", text) else f"{text or 'H'}:H"


def _condition(answer: Answer) -> str:
    return "" if answer is True else answer_text(answer)


def _spelled_out(text: str, row: Row) -> Cell:
    cell = Cell(split_needs_das="P*" in text)
    unasked = list(_QUESTIONS)
    for step in [] if text == "H:H" else text.removesuffix(":H").split(":"):
        match = _STEP.fullmatch(step)
        if not match or step[0] not in unasked:
            raise BadInputError(
                f"{quoted(text)} is not a cell. Give moves in the order R, P, D, S, such as R>=0:S>=4."
            )
        del unasked[: unasked.index(step[0]) + 1]
        cell = cell.with_answer(_QUESTIONS[step[0]], parse_answer(match[2] or "always"))
    if cell.split and row.kind is not Kind.PAIR:
        raise BadInputError(f"{quoted(text)} splits, but {row} is not a pair.")
    return cell


def _with_indices_of(total: Cell, pair: Cell) -> Cell:
    """Surrender is asked before splitting, so a total's surrender index must not stop a split."""
    for question in Question:
        stops_split = question is Question.SURRENDER and pair.split
        if isinstance(answer := total.answer(question), Index) and not stops_split:
            pair = pair.with_answer(question, answer)
    return pair
