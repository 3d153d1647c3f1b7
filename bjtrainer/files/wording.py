"""Wording that messages of every layer share."""


def counted(number: int, noun: str) -> str:
    """Return "1 decision" or "1,200 decisions"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
