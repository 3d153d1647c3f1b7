"""A game's chart as it is shown: for each spot a code, and the counts at which it gives way."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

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
    barred: tuple[Question, ...] = ()
    """The moves that the chart asks for, but the rules never allow there."""

    @property
    def move(self) -> str:
        return MOVES[self.code[0]]

    def __str__(self) -> str:
        otherwise = f", else {MOVES[self.code[1].upper()]}" if self.code[1:] else ""
        barred = f" (you may not {' or '.join(self.barred)} here)" if self.barred else ""
        return "; ".join([self.move + otherwise, *map(str, self.departures)]) + barred


def faces(game: Game, count: int | None = None, spots: Iterable[Spot] = SPOTS) -> dict[Spot, Face]:
    """Return the plain chart with its departures, or what is played at `count`, in legal moves only."""
    start = game.neutral_count
    return {spot: _legal_face(game, spot, start, count) for spot in spots}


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
    """Say what one of the game's indices changes in its chart, as in "hit below -1"."""
    chart, played = game.strategy.cells[play.spot], game.play.cells[play.spot]
    return str(_departure(chart, played, play.question, play.index))


def unusual_spots(game: Game, basic: Strategy) -> list[Spot]:
    """Return where the plain chart plays otherwise than `basic`, under the game's rules."""
    chart = game.strategy.at_count(game.neutral_count)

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


def _legal_face(game: Game, spot: Spot, start: Fraction, count: int | None) -> Face:
    chart, played = (legal_cell(strategy, spot, game.rules) for strategy in (game.strategy, game.play))
    asked = game.play.cells[spot]
    barred = tuple(ask for ask in Question if asked.answer(ask) and not played.answer(ask))
    return replace(_face(chart.at_count(start), played, count), barred=barred)


def _face(chart: Cell, played: Cell, count: int | None) -> Face:
    if count is not None:
        code = code_of(played, count)
        return Face(code, moved=code != code_of(chart))
    indices = ((question, real_index(played.answer(question))) for question in Question)
    shown = ((question, index) for question, index in indices if index and _matters(played, question, index))
    return Face(code_of(chart), tuple(_departure(chart, played, *asked) for asked in shown))


def _matters(played: Cell, question: Question, index: Index) -> bool:
    """Where a pair is split anyway, its total's index comes up only at the split limit."""
    split_there = all(says_yes(played.split, count) for count in (index.count - 1, index.count))
    return question in (Question.SURRENDER, Question.SPLIT) or not split_there


def _departure(chart: Cell, played: Cell, question: Question, index: Index) -> Departure:
    """Name the move that is made just past the index, where this question is reached at all."""
    away = Index(index.count, index.below != bool(chart.answer(question)))
    order = list(Question)
    for earlier in order[: order.index(question)]:
        played = played.with_answer(earlier, False)
    return Departure(question, code_of(played, away.count - away.below)[0], away)
