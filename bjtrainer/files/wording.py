"""Wording that messages of every layer share."""

from datetime import date, datetime


def counted(number: int, noun: str) -> str:
    """Return "1 decision" or "1,200 decisions"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percent_right(wrong: int, answers: int) -> str:
    """Return "97.5%", rounded down so that 100% always means no mistake."""
    return f"{1000 * (answers - wrong) // answers / 10:g}%"


def day_text(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def time_text(time: datetime) -> str:
    """Return the time as the player's clock showed it then."""
    return f"{day_text(time)}, {time:%H:%M}"
