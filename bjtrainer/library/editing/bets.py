"""Changing a bet ramp, step by step."""

from dataclasses import replace
from fractions import Fraction

from bjtrainer.engine.money import money_text
from bjtrainer.files.errors import BadInputError
from bjtrainer.files.wording import counted
from bjtrainer.library.catalog import Library
from bjtrainer.strategy.betting import Flat, Policy, Program, Progression, Ramp, Steps
from bjtrainer.strategy.bettor import Bettor, Wager
from bjtrainer.strategy.counting import count_text
from bjtrainer.strategy.game import Game


def with_step(steps: Steps, at: int, count: int, units: Fraction) -> Steps:
    """Replace the step at this place. Raises BadInputError if another step has that count."""
    others = without_step(steps, at)
    if count in dict(others):
        raise BadInputError(f"There is already a bet for a count of {count_text(count)}.")
    return tuple(sorted((*others, (count, units))))


def without_step(steps: Steps, at: int) -> Steps:
    return steps[:at] + steps[at + 1 :]


def with_next_step(steps: Steps, like: Steps = ()) -> Steps:
    """Add a step above the last, at the same bet. A first step copies the last of `like`."""
    if not steps:
        return like[-1:] or ((2, Fraction(2)),)
    count, units = steps[-1]
    return (*steps, (count + 1, units))


def turning_points(ramp: Ramp) -> list[int]:
    """Return the counts at which the bet may change, rising."""
    leaving = () if ramp.leave_below is None else (ramp.leave_below,)
    return sorted({*dict(ramp.steps), *dict(ramp.two_hands), *leaving})


def wager_text(wager: Wager) -> str:
    if wager.leaves:
        return "leave"
    return "2 × " * (wager.hands == 2) + money_text(wager.bet_mills) if wager.bet_mills else "sit out"


def betting_lines(game: Game) -> list[tuple[str, str]]:
    """Return the game's bets as (when, what), in money."""
    policy, bettor = game.betting, Bettor(game)
    if isinstance(policy, Progression):
        return [("Progression", policy.name)]
    if isinstance(policy, Program):
        return [("Program", counted(len(policy.source.strip().splitlines()), "line"))]
    if not (counts := turning_points(policy) if isinstance(policy, Ramp) else []):
        return [("Always", wager_text(bettor.wager_at(0)))]
    lowest = (f"Below {count_text(counts[0])}", wager_text(bettor.wager_at(counts[0] - 1)))
    return [lowest, *((f"From {count_text(count)}", wager_text(bettor.wager_at(count))) for count in counts)]


def within_limits(policy: Policy, game: Game) -> Policy:
    """Return the policy with each bet that it states held to the table's limits. Sitting out stays."""
    least, most = (
        Fraction(mills, game.unit_mills) for mills in (game.dealing.min_bet_mills, game.dealing.max_bet_mills)
    )

    def held(units: Fraction) -> Fraction:
        return units and min(max(units, least), most)

    def all_held(steps: Steps) -> Steps:
        return tuple((count, held(units)) for count, units in steps)

    match policy:
        case Flat(units):
            return Flat(held(units))
        case Ramp(steps, base, two_hands, leave_below):
            return Ramp(all_held(steps), held(base), all_held(two_hands), leave_below)
    return policy


def with_kind(library: Library, game: Game, kind: type[Policy]) -> Game:
    """Return the game with a first policy of this kind. Raises BadInputError for a ramp with no count.

    A program starts as the present bets, spelled out.
    """
    if kind is Ramp and not game.counting.system.counts:
        raise BadInputError("A ramp follows the count, and this game has none. Choose a system under Count.")
    suggested = library.suggested_ramp(game.rules, game.counting)
    firsts = (
        suggested,
        Ramp(with_next_step(())),
        Flat(),
        Progression("1-3-2-6"),
        Program(game.betting.source),
    )
    first = next(policy for policy in firsts if isinstance(policy, kind))
    return replace(game, betting=within_limits(first, game))
