"""Editing the chart as it is played, while the plain chart and the index sets beneath it stay apart.

Keeping them apart is what lets a change of rules recompute the one, and a change of system drop the other.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from bjtrainer.analysis.ranking import RankedIndices
from bjtrainer.files.errors import BadInputError
from bjtrainer.library.charts import BASIC
from bjtrainer.library.editing.games import edited_name
from bjtrainer.strategy.game import Game
from bjtrainer.strategy.indices import Deviation, IndexSet
from bjtrainer.strategy.playing import Answer, Cell, Index, Question, Strategy, real_index
from bjtrainer.strategy.spots import PAIR_ROWS, Spot

OWN_CHART = "My chart"
OWN_INDICES = "My indices"

_Answers = dict[tuple[Spot, Question], Answer]


def with_cells(game: Game, cells: Mapping[Spot, Cell]) -> Game:
    """Return `game` playing these cells. Raises BadInputError for an index in a game with no count."""
    wanted = Strategy("", cells).under(game.rules).cells
    if not game.counting.system.counts and any(map(real_index, _changes(game, wanted).values())):
        raise BadInputError("An index needs a counting system. Choose one under Count.")
    for _ in ("totals", "the pairs that they moved"):
        game = _with_answers(game, _changes(game, wanted))
    if not _changes(game, wanted):
        return game
    # No index set can keep its total's index from a pair, so the indices move into the chart.
    whole = replace(game.play, name=_chart_name(game.strategy), cells={**game.play.cells, **wanted})
    return replace(game, strategy=whole, deviations=())


def with_basic_cells(game: Game, spots: Iterable[Spot], basic: Strategy) -> Game:
    """Put spots back to basic strategy. A chart that is then basic all over is called so again."""
    game = with_cells(game, {spot: basic.cells[spot] for spot in spots})
    is_basic = replace(game.strategy, name=BASIC).under(game.rules) == basic.under(game.rules)
    return replace(game, strategy=basic) if is_basic else game


def with_insurance(game: Game, answer: Answer) -> Game:
    """An answer that the chart and its indices give anyway is left to them."""
    left_to_them = replace(game, insurance=None)
    return left_to_them if left_to_them.play.insurance == answer else replace(game, insurance=answer)


def with_index_set(game: Game, index_set: IndexSet, *, used: bool) -> Game:
    """Add or remove a set. The user's own indices stay last, where they overrule the others."""
    sets = [other for other in game.deviations if other != index_set] + [index_set] * used
    return replace(game, deviations=tuple(sorted(sets, key=lambda one: one.name == OWN_INDICES)))


def for_ranking(game: Game) -> Game:
    """Return the game with no indices, and nothing else that has no say in what an index is worth."""
    chart = game.strategy.under(game.rules).at_count(game.opening_count)
    return Game("", game.rules, chart, game.dealing, game.counting, betting=game.betting)


def with_best_indices(game: Game, ranked: RankedIndices, top: int | None) -> Game:
    """Play insurance and the `top` computed indices, or all of them, in place of every other index."""
    name = f"{game.counting.system.name}, {f'best {top}' if top else 'all'} (computed)"
    chart = game.strategy.at_count(game.opening_count)
    return replace(game, strategy=chart, deviations=(ranked.index_set(name, top),), insurance=None)


def _changes(game: Game, wanted: Mapping[Spot, Cell]) -> _Answers:
    return {
        (spot, question): cell.answer(question)
        for spot, cell in wanted.items()
        for question in Question
        if cell.answer(question) != game.play.cells[spot].answer(question)
    }


def _with_answers(game: Game, answers: _Answers) -> Game:
    """A new index goes to the user's own set, unless it replaces one that the chart itself holds."""
    plays, cells = [], dict(game.strategy.cells)
    for (spot, question), answer in answers.items():
        if (index := real_index(answer)) and not isinstance(cells[spot].answer(question), Index):
            plays.append(Deviation(spot, question, index))
        else:
            _answer_in_chart(cells, spot, question, answer)
    sets = [_without(index_set, answers) for index_set in game.deviations]
    own = next((one for one in sets if one.name == OWN_INDICES), None)
    if plays:
        system = game.counting.system_as_started(game.rules.decks)
        grown = own or IndexSet(OWN_INDICES, system, rounding=game.counting.rounding)
        sets = [*(one for one in sets if one is not own), replace(grown, plays=(*grown.plays, *plays))]
    chart = game.strategy
    if cells != chart.cells:
        chart = replace(chart, name=_chart_name(chart), cells=cells)
    return replace(game, strategy=chart, deviations=tuple(one for one in sets if one.plays or one.insurance))


def _answer_in_chart(cells: dict[Spot, Cell], spot: Spot, question: Question, answer: Answer) -> None:
    """A pair that is always split plays as its total at the split limit, and so follows it here."""
    old = cells[spot]
    cells[spot] = old.with_answer(question, answer)
    if question is Question.SPLIT:
        cells[spot] = replace(cells[spot], split_needs_das=False)
    elif question is not Question.SURRENDER:
        for pair in (Spot(row, spot.upcard) for row in PAIR_ROWS if row.total_row == spot.row):
            cell = cells[pair]
            if (
                cell.split is True
                and not cell.split_needs_das
                and cell.answer(question) == old.answer(question)
            ):
                cells[pair] = cell.with_answer(question, answer)


def _without(index_set: IndexSet, answers: _Answers) -> IndexSet:
    plays = tuple(play for play in index_set.plays if (play.spot, play.question) not in answers)
    if plays == index_set.plays:
        return index_set
    name = index_set.name if index_set.name == OWN_INDICES else edited_name(index_set.name)
    return replace(index_set, name=name, plays=plays)


def _chart_name(chart: Strategy) -> str:
    return OWN_CHART if chart.name in (BASIC, OWN_CHART) else edited_name(chart.name)
