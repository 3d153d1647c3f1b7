"""Games, a clock that tests wind by hand, and a player who knows the answers."""

from dataclasses import replace
from fractions import Fraction
from functools import cache

from bjtrainer.engine.moves import Action
from bjtrainer.engine.rules import parse_rules
from bjtrainer.library.catalog import Library
from bjtrainer.strategy.counting import Counting
from bjtrainer.training.drills.booking import Booking
from bjtrainer.training.drills.request import DrillRequest
from bjtrainer.training.drills.run import Phase


class Clock:
    seconds = 0.0

    def __call__(self):
        return self.seconds


@cache
def game(name="six-deck-hi-lo", *, system=None, rules=None):
    library = Library(None)
    found = library.game(name)
    if rules:
        found = library.refit(found, rules=parse_rules(rules)).game
    if system:
        found = replace(found, counting=Counting(library.system(system)), deviations=())
    return found


def start(name, in_game=None, *, clock=None, facts=None, seed=1, spots=(), hold_feedback=False, **options):
    request = DrillRequest(name, seed, options, spots, hold_feedback)
    return Booking(request, in_game or game()).start(
        [].append if facts is None else facts.append, clock or Clock()
    )


def questions(name, count, in_game=None, *, seed=1, spots=(), **options):
    asked = Booking(DrillRequest(name, seed, options, spots), in_game or game()).drill(seed).questions()
    return [next(asked) for _ in range(count)]


def right_answer(question):
    if question.moves:
        return Action(question.grade(Action.HIT).expected)
    expected = question.grade(Fraction(987)).expected
    return Fraction(0 if expected in ("sit out", "leave") else expected.removeprefix("2 x "))


def wrong_answer(question):
    if not question.moves:
        return Fraction(987)
    return next(
        move for move, refusal in question.moves.items() if not refusal and move != right_answer(question)
    )


def deal_out(run):
    while run.phase in (Phase.READY, Phase.DEALING):
        run.go_on()


def answer_rightly(run, times=1):
    for _ in range(times):
        deal_out(run)
        run.answer(right_answer(run.question))
