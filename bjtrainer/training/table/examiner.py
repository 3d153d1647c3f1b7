"""Everything that is put to the user: each method asks, grades, records and gives feedback."""

from collections.abc import Generator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeVar

from bjtrainer.engine.events import Event
from bjtrainer.engine.money import CENT, MILLS, money_text
from bjtrainer.engine.moves import Action, Choice
from bjtrainer.engine.payouts import stake_mills
from bjtrainer.history.facts import Graded, Topic, Verdict
from bjtrainer.strategy.bettor import Wager
from bjtrainer.training.grading import Grader, grade_number, reason_text
from bjtrainer.training.table.bets import grade_bet, grades_bets, right_wager
from bjtrainer.training.table.help import count_report
from bjtrainer.training.table.options import CLASSIC_STEP_MILLS
from bjtrainer.training.table.prompts import (
    BetPrompt,
    Cue,
    CuePrompt,
    MovePrompt,
    NumberPrompt,
    Prompt,
    Remark,
    Reply,
    Tone,
    wager_text,
)
from bjtrainer.training.table.scene import Scene

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Swept:
    """The cards have gone to the tray."""


Beat = Event | Prompt | Remark | Swept
Script = Generator[Beat, Any, T]
"""A stretch of play. It is sent a Reply after each Prompt."""

_FREE_OF_THE_COUNT = (Topic.BASIC, Topic.PAYOUT, Topic.ARITHMETIC)


class Examiner:
    def __init__(self, scene: Scene) -> None:
        quarters = scene.options.margin_quarters
        self._scene = scene
        self._grader = Grader(scene.game, None if quarters < 0 else Fraction(quarters, 4))
        self._last_wager = Wager(scene.game.dealing.min_bet_mills)
        self._assisted = False

    def bet(self) -> Script[Wager]:
        scene, dealing, options = self._scene, self._scene.game.dealing, self._scene.options
        limits = dealing.min_bet_mills, dealing.max_bet_mills, scene.user.bank_mills
        allowed = CLASSIC_STEP_MILLS if options.classic else CENT, options.two_hands, options.back_counting
        offer = BetPrompt(self._last_wager, *limits, *allowed).nearest(self._last_wager)
        prompt = BetPrompt(offer, *limits, *allowed)
        reply: Reply = yield prompt
        wager = prompt.nearest(reply.value)
        if not wager.leaves:
            self._last_wager = wager
        if grades_bets(scene.game, wager.hands):
            graded = grade_bet(self._grader, scene.user.bettor, prompt, wager, scene.user.counter.tally)
            yield self._record(graded, reply, f"Bet: {graded.expected}")
        return wager

    def move(self, choice: Choice) -> Script[Action]:
        """Only the first attempt is graded; the supervisor refuses wrong ones until one is right."""
        reply: Reply = yield MovePrompt(choice)
        graded = self._grade_move(choice, reply.value)
        advice = self._grader.advise(choice, self._scene.user.counter.tally)
        yield self._record(graded, reply, reason_text(choice, advice, None))
        while self._scene.options.supervisor and graded.verdict is Verdict.WRONG:
            yield Remark(f"The supervisor refuses: {reply.value} is not right here.", beep=True)
            reply = yield MovePrompt(choice)
            graded = self._grade_move(choice, reply.value)
        self._assisted = False
        action: Action = reply.value
        if self._scene.options.classic and (stake := stake_mills(action, choice.hand)):
            yield from self._ask_stake(action, stake)
        return action

    def check_count(self) -> Script[None]:
        system, tally = self._scene.game.counting.system, self._scene.user.counter.tally
        halves = any(tag % 1 for tag in (*system.tags, *(system.red_tags or ()), tally.running))
        reply: Reply = yield NumberPrompt("What is the running count?", has_halves=halves)
        graded = grade_number(Topic.COUNT_CHECK, "Running count", reply.value, tally.running, tally)
        assisted = self._assisted
        yield self._record(graded, reply, "Running count")
        if system.ace_adjustment:
            self._assisted = assisted
            reply = yield NumberPrompt("How many aces have you seen?")
            graded = grade_number(Topic.ACE_CHECK, "Aces seen", reply.value, Fraction(tally.seen[0]), tally)
            yield self._record(graded, reply, "Aces seen")

    def ask_sum(self, question: str, right: int) -> Script[None]:
        reply: Reply = yield NumberPrompt(f"Neighbour: “{question}”")
        graded = grade_number(Topic.ARITHMETIC, question.rstrip("?"), reply.value, Fraction(right))
        yield self._record(graded, reply, graded.reason)

    def check_payout(self, short_mills: int) -> Script[None]:
        """Accepting a right payout is too easy to record. Letting a short one pass costs the difference."""
        reply: Reply = yield CuePrompt(Cue.PAYOUT, "Were you paid correctly?")
        if reply.value and not short_mills:
            return
        if reply.value:
            self._scene.user.lose(short_mills)
        answer, expected = ("accept" if agreed else "dispute" for agreed in (reply.value, not short_mills))
        reason = f"Payout: {money_text(short_mills)} short" if short_mills else "Payout: it was correct"
        verdict = Verdict.RIGHT if answer == expected else Verdict.WRONG
        yield self._record(Graded(Topic.PAYOUT, "Payout", answer, expected, verdict, reason), reply, reason)

    def tell_count(self) -> Remark:
        self._assisted = self._scene.count_shown = True
        return Remark(count_report(self._scene.game.counting, self._scene.user.counter.tally), Tone.HELP)

    def tell_move(self, prompt: Prompt | None) -> Remark:
        scene, tally = self._scene, self._scene.user.counter.tally
        if isinstance(prompt, MovePrompt):
            text = f"The right move is to {self._grader.advise(prompt.choice, tally).action}"
        elif isinstance(prompt, BetPrompt) and grades_bets(scene.game):
            text = f"The right bet: {wager_text(right_wager(scene.game, scene.user.bettor, prompt, tally))}"
        else:
            return Remark("There is no graded bet or play to make just now", Tone.HELP)
        self._assisted = True
        return Remark(text, Tone.HELP)

    def note_count_seen(self) -> None:
        """The reasons for a verdict were opened, and they show the count."""
        self._scene.count_shown = True

    def _grade_move(self, choice: Choice, action: Action) -> Graded:
        return self._grader.play(choice, action, self._scene.user.counter.tally, self._scene.layout.on_table)

    def _ask_stake(self, action: Action, stake: int) -> Script[None]:
        reply: Reply = yield NumberPrompt(f"Place your bet to {action}", is_money=True)
        if reply.value * MILLS != stake:
            yield Remark(f"The bet to {action} is {money_text(stake)}. It has been placed.", beep=True)

    def _record(self, graded: Graded, reply: Reply, without_count: str) -> Remark:
        """Record an answer and word its feedback. Only a miss gives the count away."""
        scene, options = self._scene, self._scene.options
        scene.count_shown |= options.show_count
        assisted = self._assisted or (options.show_count and graded.topic not in _FREE_OF_THE_COUNT)
        decision = scene.journal.decide(
            graded, reply.answer_ms, assisted=assisted, count_shown=scene.count_shown, place=scene.place
        )
        self._assisted = False
        if options.hold_feedback:
            return Remark("", decision=decision)
        if graded.verdict is Verdict.RIGHT:
            return Remark(without_count, Tone.RIGHT, decision)
        scene.count_shown |= graded.reason != without_count
        return Remark(graded.reason, Tone(graded.verdict.value), decision)
