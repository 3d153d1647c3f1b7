"""What a lenient reader returns."""

from dataclasses import dataclass
from typing import Generic, TypeVar

Value_co = TypeVar("Value_co", covariant=True)


@dataclass(frozen=True)
class Reading(Generic[Value_co]):
    value: Value_co
    warnings: tuple[str, ...] = ()
    """About what was skipped or assumed."""
