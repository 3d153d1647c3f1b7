"""A picture that stands for each drill."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from bjtrainer.engine.cards import parse_card, parse_cards
from bjtrainer.engine.hands import Hand
from bjtrainer.engine.money import MILLS
from bjtrainer.engine.moves import Choice
from bjtrainer.engine.rules import Rules
from bjtrainer.strategy.spots import Kind, Row, Spot
from bjtrainer.training.drills.scenes import BlankChart, Layout, Picture, Showdown, Spread, Stake, Tray
from bjtrainer.ui.art.cache import paint_cached
from bjtrainer.ui.art.felt import paint_felt
from bjtrainer.ui.drills.pictures import paint_picture, write
from bjtrainer.ui.theme import tokens

_GRID = QRectF(0, 0, 500, 290)
_ROWS = tuple(Row(Kind.HARD, total) for total in range(9, 14))
_CODES = "H Dh Dh Dh Dh H H H H H Dh Dh Dh Dh Dh Dh Dh Dh H H Dh Dh Dh Dh Dh Dh Dh Dh Dh Dh H H S S"
_CELLS = [Spot(row, upcard) for row in _ROWS for upcard in (*range(2, 11), 1)]
_PICTURES: dict[str, Picture] = {
    "flash": Showdown(Choice(Rules(), Hand(parse_cards("As 7d")), parse_card("Qh"))),
    "countdown": Spread(parse_cards("5h Ks 2c")),
    "table-scan": Layout(
        parse_cards("Jd 8c"), tuple(map(parse_cards, ("Ks 9h", "4d 6c Qh", "Ac 8d", "2s 5h 10c")))
    ),
    "tray": Tray(150, 312),
    "true-count": Tray(156, 312, marks=True),
    "bet": Stake(85 * MILLS),
    "index": BlankChart(_ROWS, dict(zip(_CELLS, _CODES.split(), strict=False)), _CELLS[len(_CODES.split())]),
}


def paint_poster(painter: QPainter, rect: QRectF, name: str, radius: float) -> None:
    def draw(painter: QPainter, rect: QRectF) -> None:
        paint_felt(painter, rect, radius)
        scale = min(1.3, 0.88 * rect.width() / _GRID.width(), 0.86 * rect.height() / _GRID.height())
        painter.translate(rect.center())
        painter.scale(scale, scale)
        area = _GRID.translated(-_GRID.center())
        if name == "true-count":
            write(painter, area.adjusted(-20, 0, -300, 0), "+9 ÷ 3", 52, bold=True)
            area.adjust(200, 0, 20, 0)
        paint_picture(painter, area, _PICTURES.get(name, Spread((None,))))

    paint_cached(painter, rect, f"poster {name} {tokens().name}", draw)
