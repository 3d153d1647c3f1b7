"""Count to bet, on the user's ramp."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from bjtrainer.engine.money import MILLS, money_text
from bjtrainer.history.facts import Graded
from bjtrainer.strategy.betting import Ramp
from bjtrainer.strategy.bettor import Bettor, Wager
from bjtrainer.strategy.counting import Tally, count_text
from bjtrainer.strategy.game import Game
from bjtrainer.strategy.systems import Basis
from bjtrainer.training.drills.drill import Drill, Question, Setup, why_no_count
from bjtrainer.training.drills.options import Option, how_many
from bjtrainer.training.drills.pace import PACE
from bjtrainer.training.drills.scenes import Scene, Stake
from bjtrainer.training.drills.tallies import COUNT_NAMES, lively_tally, tray_for
from bjtrainer.training.grading import Grader
from bjtrainer.training.table.bets import grade_bet, right_wager
from bjtrainer.training.table.prompts import BetPrompt

_FROM_A_COUNT_MS, _FROM_THE_TRAY_MS = 8_000, 18_000
_SHOES_TRIED = 10


class BetDrill(Drill):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        assert isinstance(self.game.betting, Ramp)
        self._ramp = self.game.betting
        self._bettor = Bettor(self.game)
        self._from_tray = self.values.get("show") == "tray"
        least, most = self.game.dealing.min_bet_mills, self.game.dealing.max_bet_mills
        two_hands = bool(self.values.get("two_hands"))
        self._prompt = BetPrompt(Wager(least), least, most, 2 * most, two_hands=two_hands, may_sit_out=True)

    @staticmethod
    def options(game: Game) -> tuple[Option, ...]:
        system, options = game.counting.system, [how_many("Bets", 20, 10, 40, 80), PACE]
        if system.basis is Basis.TRUE or system.ace_adjustment:
            shown = Option("show", "Show", "count", {"count": "The count", "tray": "Running count and tray"})
            options.insert(1, shown)
        if isinstance(game.betting, Ramp) and game.betting.two_hands:
            options.append(Option("two_hands", "Play two hands where the ramp says so", False))
        return tuple(options)

    @staticmethod
    def why_not(game: Game) -> str | None:
        if isinstance(game.betting, Ramp) and (game.betting.steps or game.betting.two_hands):
            return why_no_count(game)
        return "Your game has no bet ramp. Give it one on the Strategy page."

    def briefing(self) -> str:
        text = f"Type the bet as money: your unit is {money_text(self.game.unit_mills)}."
        bets = (self._ramp.base, *(units for _, units in self._ramp.steps))
        return text if all(bets) and self._ramp.leave_below is None else f"{text} Type 0 to sit out or leave."

    def questions(self) -> Iterator[Question]:
        edges = [count for count, _ in (*self._ramp.steps, *self._ramp.two_hands)]
        edges += [] if self._ramp.leave_below is None else [self._ramp.leave_below]
        counts = sorted({edge + step for edge in edges for step in (-2, -1, 0, 1)})
        while True:
            yield from (self._question(self._tally_near(count)) for count in self.generator.shuffled(counts))

    def _tally_near(self, count: int) -> Tally:
        tallies = [lively_tally(self.game, self.generator) for _ in range(_SHOES_TRIED)]
        return min(tallies, key=lambda tally: abs(self.game.counting.betting_count(tally) - count))

    def _question(self, tally: Tally) -> Question:
        system = self.game.counting.system
        right = right_wager(self.game, self._bettor, self._prompt, tally)
        name = "Count, with aces" if system.ace_adjustment else COUNT_NAMES[system.basis]
        count = (name, count_text(self.game.counting.betting_count(tally)))
        scene = Scene(Stake(), (count,))
        if self._from_tray:
            aces = (("Aces seen", str(tally.seen[0])),) if system.ace_adjustment else ()
            tray = tray_for(self.game, tally.cards_in_shoe, self.generator)
            scene = Scene(tray, (("Running count", count_text(tally.running)), *aces))
        return Question(
            "What do you bet on each of two hands?" if right.hands > 1 else "What do you bet?",
            scene,
            partial(self._grade, tally, right),
            lesson=[Scene(Stake(right.bet_mills), (count, ("Bet", money_text(right.bet_mills))))],
            allowance_ms=_FROM_THE_TRAY_MS if self._from_tray else _FROM_A_COUNT_MS,
        )

    def _grade(self, tally: Tally, right: Wager, amount: Fraction) -> Graded:
        """Where the count was given there was no estimate to make, and so no call is close."""
        grader = self.grader if self._from_tray else Grader(self.game, Fraction(0))
        wager = Wager(int(amount * MILLS), right.hands) if amount else Wager(0, leaves=right.leaves)
        return grade_bet(grader, self._bettor, self._prompt, wager, tally)


DRILL = BetDrill
