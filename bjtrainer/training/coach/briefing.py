"""All that the coach has to say today, but for the user's edge. It is quick on any history."""

from dataclasses import dataclass
from datetime import date

from bjtrainer.history.reader import History
from bjtrainer.strategy.game import Game
from bjtrainer.training.coach.activity import Activity, activity
from bjtrainer.training.coach.path import Path, path
from bjtrainer.training.coach.plan import plan
from bjtrainer.training.coach.schedule import DueSpot, due_spots
from bjtrainer.training.coach.spots import CostlySpot, costly_spots
from bjtrainer.training.coach.tasks import Task
from bjtrainer.training.levels import Level


@dataclass(frozen=True, slots=True)
class Briefing:
    path: Path
    plan: tuple[Task, ...]
    activity: Activity
    costly: tuple[CostlySpot, ...]
    due: tuple[DueSpot, ...]


def brief(history: History, game: Game, level: Level, today: date, *, tested_out: bool = False) -> Briefing:
    practised = level.part_of(game)
    steps = path(history, game, level, tested_out=tested_out)
    costly, due = costly_spots(history, practised), due_spots(history, practised, today)
    return Briefing(steps, plan(steps, costly, due), activity(history, today), tuple(costly), tuple(due))
