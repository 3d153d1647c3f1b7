"""One seat's betting at a table: a policy, running on the betting machine."""

import math
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Self

from bjtrainer.engine.money import CENT, money_text
from bjtrainer.strategy import machine
from bjtrainer.strategy.betting import Policy, Ramp, bytecode, stated_bets
from bjtrainer.strategy.counting import Tally
from bjtrainer.strategy.game import Game
from bjtrainer.strategy.systems import Basis

_COUNTS = frozenset({"count", "running_count", "true_count"})


@dataclass(frozen=True, slots=True)
class Wager:
    bet_mills: int
    """On each hand. 0 sits the round out."""
    hands: int = 1
    leaves: bool = False
    """Whether to leave for a fresh shoe instead. Never on a shoe's first round."""
    registers: tuple[int, ...] = field(default=(), compare=False, repr=False)

    def within(self, bank_mills: int, min_bet_mills: int) -> Self:
        """Return as much of this wager as a bank covers: one hand, if two would be under the minimum."""
        hands = self.hands if bank_mills >= self.hands * min_bet_mills else 1
        covered = max(bank_mills, 0) // hands // CENT * CENT
        return replace(self, hands=hands, bet_mills=min(self.bet_mills, covered))


class Bettor:
    """Bets by `policy`, or by the game's own, with the game's count, unit and limits."""

    def __init__(self, game: Game, policy: Policy | None = None) -> None:
        self._game = game
        self._bytecode = bytecode(policy or game.betting)
        self._registers = list(self._bytecode.registers)

    def wager(self, tally: Tally, bankroll_mills: int, decks: Fraction | None = None) -> Wager:
        """Return the next bet, changing nothing. `decks` replaces the player's estimate.

        Raises BadInputError if a program overflows or divides by zero.
        """
        counting = self._game.counting
        registers = self._registers.copy()
        for register, value in (
            (machine.COUNT, counting.betting_count(tally, decks)),
            (machine.RUNNING_COUNT, tally.running),
            (machine.TRUE_COUNT, tally.running / (decks or counting.divisor_decks(tally))),
            (machine.DECKS_LEFT, decks or counting.deck_estimate.decks(tally.cards_in_shoe)),
        ):
            registers[register] = math.floor(value * machine.ONE)
        registers[machine.BANKROLL] = machine.divide(bankroll_mills, self._game.unit_mills)
        return self._decide(registers, may_leave=any(tally.seen))

    def wager_at(self, count: Fraction | int) -> Wager:
        """Return the bet at a betting count, for a policy that looks at nothing else."""
        registers = self._registers.copy()
        registers[machine.COUNT] = math.floor(count * machine.ONE)
        return self._decide(registers, may_leave=True)

    def settle(self, wager: Wager, bet_mills: int = 0, net_mills: int = 0) -> None:
        """Move on from `wager`, given the bet really made on each hand and the round's whole result.

        After sitting out or leaving, give neither.
        """
        self._registers = list(wager.registers)
        self._registers[machine.LAST_BET] = machine.divide(bet_mills, self._game.unit_mills)
        self._registers[machine.LAST_RESULT] = machine.divide(net_mills, self._game.unit_mills)

    def _decide(self, registers: list[int], *, may_leave: bool) -> Wager:
        stopped = machine.run(self._bytecode.code, len(self._bytecode.instructions), registers)
        if stopped != machine.FINISHED:
            raise self._bytecode.fault(stopped)
        limits = self._game.dealing.min_bet_mills, self._game.dealing.max_bet_mills
        return Wager(
            machine.placed_mills(registers[machine.BET], self._game.unit_mills, *limits),
            machine.hands_played(registers[machine.HANDS]),
            may_leave and registers[machine.LEAVE] != 0,
            tuple(registers),
        )


def bets_by_whole_count(game: Game) -> bool:
    """Say whether the betting count, floored, is all that decides a game's bets."""
    program = bytecode(game.betting)
    whole_counts = game.counting.system.basis is Basis.TRUE or isinstance(game.betting, Ramp)
    return not program.reads or (program.by_count_alone and whole_counts)


def why_bets_unfit(game: Game) -> str | None:
    """Return why a game's betting policy cannot be played in it, or None if it can."""
    policy, limit = game.betting, game.dealing.max_bet_mills
    if not game.counting.system.counts and (isinstance(policy, Ramp) or bytecode(policy).reads & _COUNTS):
        return "These bets follow the count, but the game has no counting system."
    if (top := max(stated_bets(policy), default=0)) * game.unit_mills > limit:
        bet = money_text(int(top * game.unit_mills))
        return f"A bet of {float(top):g} units, or {bet}, is above the table maximum of {money_text(limit)}."
    return None
