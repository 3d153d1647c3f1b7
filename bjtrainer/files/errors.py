"""The one error for anything wrong with what the user gave us."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class BadInputError(ValueError):
    """Input that cannot be used. Its text names the file and the line, where known, and the cause."""

    def __init__(self, cause: str, *, line: int | None = None, path: Path | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line
        self.path = path

    def __str__(self) -> str:
        place = [str(self.path)] if self.path else []
        if self.line is not None:
            place.append(f"line {self.line}")
        return f"{', '.join(place)}: {self.cause}" if place else self.cause


@contextmanager
def located(*, path: Path | None = None, line: int | None = None) -> Iterator[None]:
    """Give any BadInputError raised inside this file or line, unless it knows its own."""
    try:
        yield
    except BadInputError as error:
        if error.path is None:
            error.path = path
            error.line = line if error.line is None else error.line
        raise


def quoted(text: str, limit: int = 40) -> str:
    """Quote the user's text for a message: short, and with no control characters."""
    return repr(text if len(text) <= limit else text[:limit] + "…")
