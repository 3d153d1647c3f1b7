"""Telling our file formats apart by what they hold, since people name files freely."""

import re
from contextlib import suppress
from enum import Enum, auto

from bjtrainer.files.errors import BadInputError
from bjtrainer.files.grids import read_grid
from bjtrainer.formats import csv_chart, csv_indices
from bjtrainer.formats.bjtables import count, options, strategy


class Format(Enum):
    TOML = auto()
    JSON = auto()
    CSV_CHART = auto()
    CSV_INDICES = auto()
    BJTABLES_STRATEGY = auto()
    BJTABLES_COUNT = auto()
    BJTABLES_OPTIONS = auto()
    PROGRAM = auto()


def _line(pattern: str) -> re.Pattern[str]:
    return re.compile(rf'^[ \t\xa0"]{{0,80}}(?:{pattern})', re.IGNORECASE | re.MULTILINE)


_SUFFIXES = {".toml": Format.TOML, ".json": Format.JSON, ".bet": Format.PROGRAM}
_SIGNS = {
    Format.TOML: _line(r"rules\s*=|\[(system|strategy|indices|betting)\b"),
    Format.BJTABLES_COUNT: _line(rf"({'|'.join(count.KEYWORDS)})\s*="),
    Format.BJTABLES_OPTIONS: _line(rf"({'|'.join(options.KEYWORDS)})\s*="),
    Format.BJTABLES_STRATEGY: _line(rf"({'|'.join(strategy.TABLES)})\W{{0,80}}$|[0-9,]{{1,5}}: *-?[0-9]+ *,"),
    Format.PROGRAM: _line(r"(if .{1,200}: *)?bet *="),
}


def recognise(text: str, suffix: str = "") -> Format | None:
    """Return the format that `text` is meant to be in, even if it is damaged."""
    if known := _SUFFIXES.get(suffix.lower()):
        return known
    if text.lstrip().startswith("{"):
        return Format.JSON
    signed = next((kind for kind, sign in _SIGNS.items() if sign.search(text)), None)
    if signed in (None, Format.BJTABLES_STRATEGY) and (grid := _grid_format(text)):
        # A chart may have a section named "surrender", and a strategy file a heading of up cards.
        return signed if signed and re.search(r"(?im)^\W{0,80}(dd|hit_stand)_(hard|soft)", text) else grid
    return signed


def _grid_format(text: str) -> Format | None:
    with suppress(BadInputError):
        for row in read_grid(_with_quotes_closed(text[:20_000])):
            if csv_chart.is_header(row.cells):
                return Format.CSV_CHART
            if csv_indices.is_header(row.cells):
                return Format.CSV_INDICES
    return None


def _with_quotes_closed(text: str) -> str:
    """A quote left open, by the file or by cutting it short, must not hide the header above it."""
    return f'{text}\nx"'
