"""A chart as rows of text, whichever file holds them."""

from collections.abc import Mapping

from bjtrainer.engine.cards import UPCARDS
from bjtrainer.files.errors import BadInputError
from bjtrainer.formats.cells import cell_text, parse_cell
from bjtrainer.formats.labels import parse_rows
from bjtrainer.strategy.playing import Answer, Cell, Strategy
from bjtrainer.strategy.spots import CHART_ROWS, ROWS, Kind, Row, Spot

_IMPLIED = {Row(Kind.HARD, 4): "H", Row(Kind.SOFT, 12): "H", Row(Kind.HARD, 21): "S", Row(Kind.SOFT, 21): "S"}


class ChartBuilder:
    """Gathers rows in any order, and refuses each bad one as it comes."""

    def __init__(self) -> None:
        self._rows: dict[Row, Mapping[int, str]] = {}

    def add(self, label: str, texts: Mapping[int, str], kind: Kind = Kind.HARD) -> None:
        """Take the cells of one line, by up card. Raises BadInputError."""
        rows = parse_rows(label, kind)
        if (filled := sum(map(bool, texts.values()))) != len(UPCARDS):
            raise BadInputError(f"The row for {label} has {filled} cells. It needs ten: 2 to 10, and ace.")
        for row in rows:
            if row in self._rows:
                raise BadInputError(f"There is already a row for {row}.")
            for text in texts.values():
                parse_cell(text, row)
            self._rows[row] = texts

    def strategy(self, name: str, insurance: Answer = False, rest: Strategy | None = None) -> Strategy:
        """Raises BadInputError if rows are missing, unless there is a `rest` to take them from."""
        others = {row: [code] * len(UPCARDS) for row, code in _IMPLIED.items()}
        others |= chart_rows(rest) if rest else {}
        rows = {row: dict(zip(UPCARDS, texts, strict=True)) for row, texts in others.items()} | self._rows
        if missing := [str(row) for row in ROWS if row not in rows]:
            raise BadInputError(f"The chart has no row for {'; '.join(missing)}.")
        cells: dict[Spot, Cell] = {}
        for row in ROWS:  # Pairs come last, and so can read their totals.
            for upcard in UPCARDS:
                spot = Spot(row, upcard)
                cells[spot] = parse_cell(rows[row][upcard], row, _total_cell(cells, spot))
        return Strategy(name, cells, insurance)


def chart_rows(strategy: Strategy) -> dict[Row, list[str]]:
    """Return the texts of each row, for the up cards 2 to ace. Hard 4 and soft 12 appear only if unusual."""
    rows = {row: [_text(strategy, Spot(row, upcard)) for upcard in UPCARDS] for row in ROWS}
    return {row: texts for row, texts in rows.items() if row in CHART_ROWS or set(texts) != {_IMPLIED[row]}}


def _text(strategy: Strategy, spot: Spot) -> str:
    return cell_text(strategy.cells[spot], spot.row, _total_cell(strategy.cells, spot))


def _total_cell(cells: Mapping[Spot, Cell], spot: Spot) -> Cell | None:
    return cells[spot.total_spot] if spot.row.kind is Kind.PAIR else None
