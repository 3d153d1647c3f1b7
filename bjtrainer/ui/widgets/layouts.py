"""Rows and columns in one expression."""

from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QLayout, QVBoxLayout, QWidget

GAP = 12
PAGE_MARGIN = 20
STRETCH = None
"""As a part of a row or column: empty space that takes whatever is left."""

Part = QWidget | QLayout | None


def row(*parts: Part, gap: int = GAP, margin: int = 0, grow: Part = None) -> QHBoxLayout:
    """Lay out parts from left to right. The part named as `grow` takes the spare room."""
    layout = QHBoxLayout()
    _fill(layout, parts, gap, margin, grow)
    return layout


def column(*parts: Part, gap: int = GAP, margin: int = 0, grow: Part = None) -> QVBoxLayout:
    """Lay out parts from top to bottom. The part named as `grow` takes the spare room."""
    layout = QVBoxLayout()
    _fill(layout, parts, gap, margin, grow)
    return layout


def clear(layout: QLayout) -> None:
    """Delete everything in a layout."""
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)


def _fill(layout: QBoxLayout, parts: tuple[Part, ...], gap: int, margin: int, grow: Part) -> None:
    layout.setSpacing(gap)
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is STRETCH:
            layout.addStretch(1)
        elif isinstance(part, QWidget):
            layout.addWidget(part, int(part is grow))
        else:
            layout.addLayout(part, int(part is grow))
