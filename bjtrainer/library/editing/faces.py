"""A game's chart as it is shown: for each spot a code, and the counts at which it gives way."""

from collections.abc import Mapping
from dataclasses import dataclass

from bjtrainer.strategy.chart import code_of, legal_cell
from bjtrainer.strategy.counting import count_text
from bjtrainer.strategy.game import Game
from bjtrainer.strategy.indices import Deviation
from bjtrainer.strategy.playing import Answer, Cell, Index, Question, Strategy, real_index, says_yes
from bjtrainer.strategy.spots import CHART_ROWS, SPOTS, Spot

MOVES: Mapping[str, str] = {"H": "hit", "S": "stand", "D": "double", "P": "split", "R": "surrender"}
PLAYED_ROWS = tuple(row for row in CHART_ROWS if row.value < 21)
"""A hand of 21 stands by itself, so its row has nothing to show."""
_MARGIN = 2
_LEAST_REACH = 10


@dataclass(frozen=True, slots=True)
class Departure:
    """A move that is made in place of the chart's, on one side of an index."""

    question: Question
    letter: str
    index: Index

    @property
    def short(self) -> str:
        return f"{self.letter}{'<' if self.index.below else '≥'}{self.index.count}"

    def __str__(self) -> str:
        return f"{MOVES[self.letter]} {self.index}"


@dataclass(frozen=True, slots=True)
class Face:
    code: str
    departures: tuple[Departure, ...] = ()
    moved: bool = False
    """Whether the count that is being looked at has changed the code."""

    @property
    def move(self) -> str:
        return MOVES[self.code[0]]

    def __str__(self) -> str:
        otherwise = f", else {MOVES[self.code[1].upper()]}" if self.code[1:] else ""
        return "; ".join([self.move + otherwise, *map(str, self.departures)])


def faces(game: Game, count: int | None = None) -> dict[Spot, Face]:
    """Return the plain chart with its departures, or what is played at `count`."""
    chart = game.strategy.under(game.rules).at_count(game.opening_count)
    return {spot: _face(chart.cells[spot], game.play.cells[spot], count) for spot in SPOTS}


def departures(game: Game) -> list[tuple[Spot, Departure]]:
    """Return each index that the game plays, in the chart's order. A pair does not repeat its total's."""
    shown = faces(game)
    return [
        (spot, departure)
        for spot, face in shown.items()
        for departure in face.departures
        if spot == spot.total_spot or departure not in shown[spot.total_spot].departures
    ]


def play_text(game: Game, play: Deviation) -> str:
    """Say what an index would change in the game's chart, as in "hit below -1"."""
    return str(_departure(game.strategy.cells[play.spot], play.question, play.index))


def unusual_spots(game: Game, basic: Strategy) -> list[Spot]:
    """Return where the plain chart plays otherwise than `basic`, under the game's rules."""
    chart = game.strategy.at_count(game.opening_count)

    def code(strategy: Strategy, spot: Spot) -> str:
        return code_of(legal_cell(strategy, spot, game.rules))

    return [spot for spot in SPOTS if spot.row in PLAYED_ROWS and code(chart, spot) != code(basic, spot)]


def count_range(game: Game) -> range:
    """Return the counts worth looking at: well to each side of the start, and past every index."""
    cells = game.play.cells.values()
    answers = (game.play.insurance, *(cell.answer(question) for cell in cells for question in Question))
    counts = [index.count for index in map(real_index, answers) if index]
    start = int(game.opening_count)
    lowest = min([min(start, 0) - _LEAST_REACH, *(count - _MARGIN for count in counts)])
    return range(lowest, max([max(start, 0) + _LEAST_REACH, *(count + _MARGIN for count in counts)]) + 1)


def insurance_text(answer: Answer, count: int | None = None) -> str:
    if isinstance(answer, Index) and (count is not None or answer.is_nominal):
        answer = says_yes(answer, count or 0)
    if isinstance(answer, Index):
        return f"Insure {answer}"
    if count is not None:
        return f"{'Insure' if answer else 'No insurance'} at {count_text(count)}"
    return "Always insure" if answer else "Never insure"


def _face(chart: Cell, played: Cell, count: int | None) -> Face:
    if count is not None:
        code = code_of(played, count)
        return Face(code, moved=code != code_of(chart))
    # What an always-split pair does at the split limit belongs to its total's row.
    asked = (Question.SURRENDER,) if played.split is True else Question
    indices = ((question, real_index(played.answer(question))) for question in asked)
    return Face(code_of(chart), tuple(_departure(chart, ask, index) for ask, index in indices if index))


def _departure(chart: Cell, question: Question, index: Index) -> Departure:
    order = list(Question)
    for earlier in order[: order.index(question)]:
        chart = chart.with_answer(earlier, False)
    usual = bool(chart.answer(question))
    letter = code_of(chart.with_answer(question, not usual))[0]
    return Departure(question, letter, Index(index.count, index.below != usual))
