"""Chart cells on the felt: the row behind a missed hand, and the chart being filled in."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from bjtrainer.engine.cards import UPCARDS, value_name
from bjtrainer.strategy.spots import Spot
from bjtrainer.training.drills.scenes import BlankChart, ChartCell
from bjtrainer.ui.theme import font, tokens

_MOVES = {"H": "hit", "S": "stand", "D": "double", "P": "split", "R": "surrender"}
_PADDING = 8
_COLUMNS = len(UPCARDS) + 1


def chart_row_height(cells: Sequence[ChartCell]) -> int:
    return 82 + 16 * max(len(cell.index.splitlines()) for cell in cells)


def paint_chart_row(painter: QPainter, area: QRectF, cells: Sequence[ChartCell], upcard: int) -> None:
    inner = _paint_panel(painter, area)
    width, top = inner.width() / _COLUMNS, inner.top() + 24
    _paint_upcards(painter, QRectF(inner.left(), inner.top(), inner.width(), 24), upcard)
    _write(painter, QRectF(inner.left(), top, width, 40), str(cells[0].spot.row), 14, bold=True)
    for column, cell in enumerate(cells, 1):
        box = QRectF(inner.left() + column * width, top, width, 40)
        _paint_cell(painter, box, cell.code, current=cell.spot.upcard == upcard)
        _write(
            painter,
            QRectF(box.left(), box.bottom() + 2, width, inner.bottom() - box.bottom()),
            cell.index,
            12,
        )


def paint_blank_chart(painter: QPainter, area: QRectF, chart: BlankChart) -> None:
    inner = _paint_panel(painter, area)
    width, height = inner.width() / _COLUMNS, inner.height() / (len(chart.rows) + 1)
    _paint_upcards(painter, QRectF(inner.left(), inner.top(), inner.width(), height), chart.current.upcard)
    for line, row in enumerate(chart.rows, 1):
        box = QRectF(inner.left(), inner.top() + line * height, width, height)
        _write(painter, box, str(row), min(14, height), bold=row == chart.current.row)
        for column, spot in enumerate((Spot(row, upcard) for upcard in UPCARDS), 1):
            code = chart.filled.get(spot, "?" if spot == chart.current else "")
            _paint_cell(painter, box.translated(column * width, 0), code, current=spot == chart.current)


def _paint_panel(painter: QPainter, area: QRectF) -> QRectF:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(tokens().surface))
    painter.drawRoundedRect(area, 10, 10)
    return area.adjusted(_PADDING, _PADDING, -_PADDING, -_PADDING)


def _paint_upcards(painter: QPainter, line: QRectF, current: int) -> None:
    width = line.width() / _COLUMNS
    for column, upcard in enumerate(UPCARDS, 1):
        box = QRectF(line.left() + column * width, line.top(), width, line.height())
        _write(painter, box, value_name(upcard), min(14, line.height()), bold=upcard == current)


def _paint_cell(painter: QPainter, box: QRectF, code: str, *, current: bool) -> None:
    theme = tokens()
    ground = QColor(theme.moves[_MOVES[code[0]]] if code[:1] in _MOVES else theme.window)
    face = box.adjusted(1.5, 1.5, -1.5, -1.5)
    if current:
        painter.setPen(QPen(QColor(theme.text), 2.5))
        painter.setBrush(ground)
        painter.drawRoundedRect(face, 3, 3)
    else:
        painter.fillRect(face.toRect(), ground)
    if code:
        painter.setPen(QColor(theme.text))
        painter.setFont(font(min(16, 0.6 * box.height()), bold=current))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, code)


def _write(painter: QPainter, box: QRectF, text: str, pixels: float, *, bold: bool = False) -> None:
    painter.setPen(QColor(tokens().text if bold else tokens().muted))
    painter.setFont(font(pixels, bold=bold))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
