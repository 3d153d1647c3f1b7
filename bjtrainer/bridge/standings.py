"""Adding up the boards and ranking the pairs."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from bjtrainer.bridge.results import Line
from bjtrainer.bridge.scoring import Method, Traveller, score_board


@dataclass(frozen=True, slots=True)
class Session:
    """All that a ranking needs, whether it comes from a game or from a bare list of results."""

    names: Mapping[int, str]  # Of every real pair; empty where none was given.
    travellers: Sequence[Traveller]
    method: Method

    @property
    def lines(self) -> list[Line]:
        return [line for traveller in self.travellers for line in traveller.lines]

    @property
    def waiting(self) -> int:
        return sum(traveller.waiting for traveller in self.travellers)

    @property
    def has_comparisons(self) -> bool:
        return any(traveller.top for traveller in self.travellers)


@dataclass(frozen=True, slots=True)
class Standing:
    pair: int
    name: str
    by_board: Mapping[int, Fraction] = field(default_factory=dict)
    percent: Fraction | None = None  # None under IMPs, and with nothing to compare.
    place: int = 1

    @property
    def points(self) -> Fraction:
        return sum(self.by_board.values(), Fraction(0))


def rank(session: Session) -> list[Standing]:
    """Return the pairs best first. Ties share a place, and pairs with nothing to show come last."""
    tops = {traveller.board: traveller.top for traveller in session.travellers}
    earned = _points_by_pair(session)
    standings = [Standing(pair, name, earned[pair]) for pair, name in sorted(session.names.items())]
    if session.method is Method.IMPS:
        return _placed(standings, ((True, standing.points) for standing in standings))
    standings = [replace(standing, percent=_percent(standing, tops)) for standing in standings]
    return _placed(standings, ((each.percent is not None, each.percent or Fraction(0)) for each in standings))


def _points_by_pair(session: Session) -> dict[int, dict[int, Fraction]]:
    earned: dict[int, dict[int, Fraction]] = {pair: {} for pair in session.names}
    for traveller in session.travellers:
        for line, points in score_board(traveller, session.method).items():
            ns, ew = line.seated
            earned[ns][line.board], earned[ew][line.board] = points.ns, points.ew
    return earned


def _percent(standing: Standing, tops: Mapping[int, int]) -> Fraction | None:
    available = sum(tops[board] for board in standing.by_board)
    return 100 * standing.points / available if available else None


def _placed(standings: Sequence[Standing], merits: Iterable[tuple[bool, Fraction]]) -> list[Standing]:
    best_first = sorted(zip(merits, standings, strict=True), key=lambda entry: entry[0], reverse=True)
    places: dict[tuple[bool, Fraction], int] = {}
    return [
        replace(standing, place=places.setdefault(merit, position))
        for position, (merit, standing) in enumerate(best_first, 1)
    ]
