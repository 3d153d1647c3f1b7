"""How a session is going: accuracy and speed by topic, and its mistakes."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass

from bjtrainer.history.facts import Decision, Session, Topic, Verdict

MISTAKES_KEPT = 500
"""A summary lists this many of the latest. The history has them all."""


@dataclass(frozen=True, slots=True)
class Score:
    """Unassisted answers. A close call is no error."""

    answers: int = 0
    wrong: int = 0
    close: int = 0
    total_ms: int = 0

    def __add__(self, other: "Score") -> "Score":
        return Score(
            self.answers + other.answers,
            self.wrong + other.wrong,
            self.close + other.close,
            self.total_ms + other.total_ms,
        )

    @property
    def accuracy(self) -> float | None:
        return 1 - self.wrong / self.answers if self.answers else None

    @property
    def mean_ms(self) -> float | None:
        return self.total_ms / self.answers if self.answers else None


@dataclass(frozen=True, slots=True)
class Summary:
    session: Session
    topics: Mapping[Topic, Score]
    assisted: int
    mistakes: tuple[Decision, ...]
    """Wrong answers and close calls, oldest first."""

    @property
    def score(self) -> Score:
        return sum(self.topics.values(), Score())


class Scorecard:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._topics: dict[Topic, Score] = {}
        self.score = Score()
        self._assisted = 0
        self._mistakes: deque[Decision] = deque(maxlen=MISTAKES_KEPT)

    @property
    def summary(self) -> Summary:
        return Summary(self._session, dict(self._topics), self._assisted, tuple(self._mistakes))

    def add(self, decision: Decision) -> None:
        topic, verdict = decision.graded.topic, decision.graded.verdict
        if verdict is not Verdict.RIGHT:
            self._mistakes.append(decision)
        if decision.assisted:
            self._assisted += 1
        else:
            score = Score(1, verdict is Verdict.WRONG, verdict is Verdict.CLOSE, decision.answer_ms)
            self._topics[topic] = self._topics.get(topic, Score()) + score
            self.score += score
