"""A player's errors, as they happen. Each kind has its own stream, so leaving one out moves no other."""

from typing import Annotated

from bjtrainer.simulation.errors import MAX_MISBETS, MAX_OUTCOMES
from bjtrainer.simulation.kernel.chance import branch, fraction
from bjtrainer.simulation.kernel.plays import COLUMNS, INSURANCE, MOVES, STATES
from bjtrainer.simulation.kernel.records import Array, Word, routine, step

_PLAYS, _INSURANCE, _COUNT, _DECKS, _BETS = range(5)
_STREAMS = 5
_ERRORS_STREAM = 2
"""The part of the address that follows the shoe's."""


class Spread:
    """Sizes of an error, with their probabilities summed up to each."""

    sizes: Annotated[Array, "i8", MAX_OUTCOMES]
    summed: Annotated[Array, "f8", MAX_OUTCOMES]
    outcomes: int


class Lapses:
    misplays: Annotated[Array, "f4", COLUMNS, STATES, MOVES, MOVES]
    """The chance of each move, by the right one, summed up to it."""
    slips: Spread
    deck_errors: Spread
    misbet_mills: Annotated[Array, "i8", MAX_MISBETS, 2]
    misbet_rates: Annotated[Array, "f8", MAX_MISBETS]
    misbets: int

    streams: Annotated[Array, "u8", _STREAMS]
    cards_counted: int
    drift: int
    """What the running count is off by, in halves."""
    misjudged_cards: int


@routine
def begin_shoe(lapses: Lapses, address: Word, burn_cards: int) -> None:
    for stream in range(_STREAMS):
        lapses.streams[stream] = branch(branch(address, _ERRORS_STREAM), stream)
    lapses.cards_counted, lapses.drift = burn_cards, 0


@step
def judge_decks(lapses: Lapses) -> None:
    if lapses.deck_errors.outcomes:
        lapses.misjudged_cards = _size(lapses.deck_errors, fraction(lapses.streams, _DECKS))


@step
def drift_at(lapses: Lapses, drawn: int) -> int:
    while lapses.slips.outcomes and lapses.cards_counted < drawn:
        lapses.drift += _size(lapses.slips, fraction(lapses.streams, _COUNT))
        lapses.cards_counted += 1
    return lapses.drift


@step
def move_made(lapses: Lapses, column: int, state: int, right: int) -> int:
    if lapses.misplays[column, state, right, MOVES - 1]:
        roll = fraction(lapses.streams, _INSURANCE if column == INSURANCE else _PLAYS)
        if roll < lapses.misplays[column, state, right, MOVES - 1]:
            for move in range(MOVES):
                if roll < lapses.misplays[column, state, right, move]:
                    return move
    return right


@step
def bet_made(lapses: Lapses, right_mills: int) -> int:
    roll = fraction(lapses.streams, _BETS)
    for at in range(lapses.misbets):
        roll -= lapses.misbet_rates[at] * (lapses.misbet_mills[at, 0] == right_mills)
        if roll < 0:
            return int(lapses.misbet_mills[at, 1])
    return right_mills


@step
def _size(spread: Spread, roll: float) -> int:
    if roll < spread.summed[spread.outcomes - 1]:
        for at in range(spread.outcomes):
            if roll < spread.summed[at]:
                return int(spread.sizes[at])
    return 0
