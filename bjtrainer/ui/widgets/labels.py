"""Labels by role. All are plain text, so that nothing a user typed is ever read as markup."""

import html
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

Role = Literal["display", "title", "heading", "figure", "body", "muted", "caption"]
Tone = Literal["plain", "right", "wrong", "close", "accent", "felt"]

MARKS = {"right": "✓", "wrong": "✗", "close": "≈"}
"""Put beside a verdict, so that it never rests on colour alone."""


def label(text: str = "", role: Role = "body", *, wrap: bool = False, tone: Tone = "plain") -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    made.setProperty("role", role)
    made.setProperty("tone", tone)
    return made


def title(text: str = "") -> QLabel:
    return label(text, "title")


def heading(text: str = "", *, wrap: bool = False) -> QLabel:
    return label(text, "heading", wrap=wrap)


def muted(text: str = "", *, wrap: bool = True) -> QLabel:
    return label(text, "muted", wrap=wrap)


def set_tone(widget: QWidget, tone: Tone) -> None:
    """Colour a label, or with "wrong" the edge of a line edit."""
    if widget.property("tone") != tone:
        widget.setProperty("tone", tone)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def plain_tooltip(text: str) -> str:
    """Return a tooltip that shows `text` as it is. Qt has no plain-text mode for tooltips."""
    return f'<p style="white-space: pre-wrap">{html.escape(text)}</p>' if text else ""
