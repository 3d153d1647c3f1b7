"""Blame the first mistake only: a bet or play that was right for a lost count is charged to that slip."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import groupby

from bjtrainer.engine.money import CENT
from bjtrainer.engine.moves import Action
from bjtrainer.history import records
from bjtrainer.history.facts import Decision, Graded, Session, Topic, Verdict
from bjtrainer.history.findings import Blame
from bjtrainer.history.reader import History
from bjtrainer.strategy.betting import Ramp
from bjtrainer.strategy.bettor import Bettor, Wager
from bjtrainer.strategy.counting import Counting, Tally
from bjtrainer.training.grading import Grader
from bjtrainer.training.table.bets import right_wager
from bjtrainer.training.table.options import CLASSIC_STEP_MILLS
from bjtrainer.training.table.prompts import BetPrompt, wager_text


@dataclass(frozen=True, slots=True)
class Slip:
    """One loss of the count, somewhere between two checks."""

    check: Decision
    """The check that showed it."""
    since: Decision | None
    """The check before, or None for the shuffle."""
    error: Fraction
    """How far the player's count moved from the true one in that stretch."""
    charged: tuple[Decision, ...] = ()
    """Mistakes that followed from it, among them later checks that were off by just as much."""


def slips(session: Session, decisions: Iterable[Decision]) -> list[Slip]:
    """Return each loss of the count in a session, given its decisions in order."""
    judge = _Judge(session)
    shoes = groupby(decisions, key=lambda decision: decision.shoe)
    return [slip for shoe, found in shoes if shoe is not None for slip in _Inquiry(judge).follow(found)]


def blame(session: Session, decisions: Sequence[Decision]) -> Blame:
    """Return the same finding in the form that the history stores."""
    charges = [
        (mistake.sequence, slip.check.sequence)
        for slip in slips(session, decisions)
        for mistake in slip.charged
    ]
    return Blame(session.uuid, len(decisions), tuple(sorted(charges)))


def blame_recorded(history: History, uuid: str) -> Blame:
    """Right plays and bets have no bearing on blame, and are not read."""
    telling, total = records.misses_and_checks(history, uuid)
    return replace(blame(records.session(history, uuid), telling), decisions=total)


def drifted(counting: Counting, tally: Tally, error: Fraction) -> Tally:
    """Return what a player believes whose running count is off by `error`."""
    believed = replace(tally, running=tally.running + error)
    if ratio := counting.system.ratio:
        seen = sum(tag * cards for tag, cards in zip(ratio.tags, tally.seen, strict=True))
        if denominator := (ratio.start or sum(tally.seen) + sum(tally.unseen)) + seen:
            return replace(believed, ratio=believed.running * ratio.scale / denominator)
    return believed


class _Judge:
    """Grades a session's answers again, for a count that was off."""

    def __init__(self, session: Session) -> None:
        self._game = session.game
        self._options = json.loads(session.options)
        quarters = self._options.get("margin_quarters", -1)
        self._grader = Grader(session.game, None if quarters < 0 else Fraction(quarters, 4))
        self.feedback_held = bool(self._options.get("hold_feedback"))

    def excuses(self, decision: Decision, error: Fraction) -> bool:
        """Whether this was a mistake, and would have been none at a running count off by `error`."""
        graded = decision.graded
        if not error or graded.verdict is not Verdict.WRONG or decision.assisted or not graded.tally:
            return False
        return self._verdict(graded, drifted(self._game.counting, graded.tally, error)) is not Verdict.WRONG

    def _verdict(self, graded: Graded, tally: Tally) -> Verdict:
        if graded.choice:
            return self._grader.play(graded.choice, Action(graded.answer), tally).verdict
        if graded.topic in (Topic.BET, Topic.RAISED_BET) and isinstance(self._game.betting, Ramp):
            return self._grader.verdict(graded.answer, lambda decks: self._right_bet(tally, decks), tally)
        return Verdict.WRONG

    def _right_bet(self, tally: Tally, decks: Fraction | None) -> str:
        return wager_text(right_wager(self._game, self._bettor, self._bet_prompt, tally, decks))

    @cached_property
    def _bettor(self) -> Bettor:
        return Bettor(self._game)

    @cached_property
    def _bet_prompt(self) -> BetPrompt:
        least, most = self._game.dealing.min_bet_mills, self._game.dealing.max_bet_mills
        step = CLASSIC_STEP_MILLS if self._options.get("classic") else CENT
        allowed = (bool(self._options.get(name)) for name in ("two_hands", "back_counting"))
        return BetPrompt(Wager(least), least, most, 2 * most, step, *allowed)


class _Inquiry:
    """Follows the player's count through one shoe."""

    def __init__(self, judge: _Judge) -> None:
        self._judge = judge
        self._slips: list[Slip] = []
        self._last_check: Decision | None = None
        self._carried = Fraction(0)
        """The error at the last check, unless the player has been put right since."""
        self._unexplained: list[Decision] = []

    def follow(self, decisions: Iterable[Decision]) -> list[Slip]:
        shown_before = False
        for decision in decisions:
            if decision.count_shown and not (self._judge.feedback_held and shown_before):
                self._carried = Fraction(0)
            shown_before = decision.count_shown
            if decision.graded.topic is Topic.COUNT_CHECK:
                self._check(decision)
            elif self._judge.excuses(decision, self._carried):
                self._charge(decision)
            else:
                self._unexplained.append(decision)
        return self._slips

    def _check(self, check: Decision) -> None:
        error = Fraction(check.graded.error or 0)
        if error and error == self._carried:
            self._charge(check)
        elif error:
            excused = tuple(earlier for earlier in self._unexplained if self._judge.excuses(earlier, error))
            self._slips.append(Slip(check, self._last_check, error - self._carried, excused))
        self._last_check, self._carried, self._unexplained = check, error, []

    def _charge(self, decision: Decision) -> None:
        self._slips[-1] = replace(self._slips[-1], charged=(*self._slips[-1].charged, decision))
