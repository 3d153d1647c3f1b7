"""Real cards for a place on the chart, and what the chart says along its row."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement

from bjtrainer.engine.cards import ACE, TEN, UPCARDS, Card, Suit
from bjtrainer.engine.generator import Generator
from bjtrainer.engine.hands import Hand
from bjtrainer.engine.moves import Action, Choice, Stage
from bjtrainer.engine.rules import Rules
from bjtrainer.strategy.chart import code_of, legal_cell
from bjtrainer.strategy.game import Game
from bjtrainer.strategy.playing import Index, Question, real_index
from bjtrainer.strategy.spots import SPOTS, Kind, Row, Spot
from bjtrainer.training.drills.scenes import ChartCell

PLAYS = (Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)


@dataclass(frozen=True, slots=True)
class Case:
    """A kind of hand: a spot, how many cards make it, and which question it faces."""

    spot: Spot
    cards: int = 2
    stage: Stage = Stage.PLAY

    @property
    def possible(self) -> bool:
        return bool(_holdings(self.cards).get(self.spot.row))

    def deal(self, rules: Rules, generator: Generator) -> Choice:
        """Insurance is the same question whatever the hand, so it gets any hand."""
        holdings = _holdings(self.cards)
        row = generator.pick(list(holdings)) if self.stage is Stage.INSURANCE else self.spot.row
        values = generator.pick(holdings[row])
        *cards, upcard = _dressed((*values, self.spot.upcard), rules.decks, generator)
        if self.cards == 2:
            cards = generator.shuffled(cards)
        return Choice(rules, Hand(tuple(cards)), upcard, self.stage)

    def sample(self, rules: Rules) -> Choice:
        """Return one such hand, always the same."""
        cards = tuple(map(Card, _holdings(self.cards)[self.spot.row][0]))
        return Choice(rules, Hand(cards), Card(self.spot.upcard), self.stage)


@dataclass(frozen=True, slots=True)
class IndexPlay:
    """An index, with a kind of hand whose move it changes."""

    case: Case
    action: Action
    index: Index


def cases_for(spot: Spot, rules: Rules) -> list[Case]:
    """Return each way in which a spot can come up, the plainest first."""
    early = [Case(spot, stage=Stage.EARLY_SURRENDER)] if rules.surrenders_early_to(spot.upcard) else []
    return [case for case in (Case(spot), *early, Case(spot, 3)) if case.possible]


def index_plays(game: Game) -> list[IndexPlay]:
    """Return the indices that can change a move under this game's rules, insurance first."""
    plays = [play for spot in SPOTS for play in _index_plays_at(game, spot)]
    if insurance := real_index(game.play.insurance):
        case = Case(Spot(Row(Kind.HARD, 15), ACE), stage=Stage.INSURANCE)
        plays.insert(0, IndexPlay(case, Action.INSURE, insurance))
    return plays


def chart_row(game: Game, row: Row, count: int) -> tuple[ChartCell, ...]:
    """Return what the game plays along a row at `count`, with any indices."""
    cells = []
    for spot in (Spot(row, upcard) for upcard in UPCARDS):
        cell = legal_cell(game.play, spot, game.rules)
        indices = [_index_mark(ask, index) for ask in Question if (index := real_index(cell.answer(ask)))]
        cells.append(ChartCell(spot, code_of(cell, count), "\n".join(indices)))
    return tuple(cells)


def _index_mark(question: Question, index: Index) -> str:
    letter = {Question.SURRENDER: "R", Question.SPLIT: "P", Question.DOUBLE: "D", Question.STAND: "S"}[
        question
    ]
    return f"{letter}{'<' if index.below else '≥'}{index.count}"


def _index_plays_at(game: Game, spot: Spot) -> Iterator[IndexPlay]:
    for question in Question:
        if index := real_index(game.play.cells[spot].answer(question)):
            cases = (case for case in cases_for(spot, game.rules) if _turns_on(game, case, question, index))
            if case := next(cases, None):
                yield IndexPlay(case, question.action, index)


def _turns_on(game: Game, case: Case, question: Question, index: Index) -> bool:
    choice = case.sample(game.rules)
    moves = [game.play.advise(choice, count).action for count in (index.count - 1, index.count)]
    return moves[0] is not moves[1] and moves[0 if index.below else 1] is question.action


@cache
def _holdings(cards: int) -> dict[Row, list[tuple[int, ...]]]:
    """Return the card values that make each row. The last card is one that a player might have drawn."""
    rows: dict[Row, list[tuple[int, ...]]] = {}
    for values in combinations_with_replacement(range(TEN, 0, -1), cards):
        orders = (values[at + 1 :] + values[: at + 1] for at in range(cards))
        if order := next(filter(_drawn_sensibly, orders), None):
            hand = Hand(tuple(map(Card, order)))
            if hand.total < 21:
                rows.setdefault(Row.of(hand), []).append(order)
    return rows


def _drawn_sensibly(values: tuple[int, ...]) -> bool:
    before = (Hand(tuple(map(Card, values[:held]))) for held in range(2, len(values)))
    return all(hand.total <= (18 if hand.soft else 16) for hand in before)


def _dressed(values: Sequence[int], decks: int, generator: Generator) -> list[Card]:
    """Give each value a suit, and each ten a face, using no card more often than the shoe has it."""
    cards: list[Card] = []
    for value in values:
        alike = [Card(rank, suit) for rank in (range(TEN, 14) if value == TEN else (value,)) for suit in Suit]
        cards.append(generator.pick([card for card in alike if cards.count(card) < decks] or alike))
    return cards
