"""What a board's number decides: who deals, and who is vulnerable."""

from enum import Enum, StrEnum


class Side(StrEnum):
    NS = "NS"
    EW = "EW"


class Seat(StrEnum):
    NORTH = "N"
    EAST = "E"
    SOUTH = "S"
    WEST = "W"

    @property
    def side(self) -> Side:
        return Side.NS if self in (Seat.NORTH, Seat.SOUTH) else Side.EW


class Vulnerability(Enum):
    NEITHER = "Neither side"
    NS = "North-South"
    EW = "East-West"
    BOTH = "Both sides"

    def covers(self, side: Side) -> bool:
        return self is Vulnerability.BOTH or self.name == side.name


def dealer(board: int) -> Seat:
    return list(Seat)[(board - 1) % 4]


def vulnerability(board: int) -> Vulnerability:
    """Step through the four states, starting one later in each group of four boards (Law 2)."""
    group, place = divmod(board - 1, 4)
    return list(Vulnerability)[(group + place) % 4]
