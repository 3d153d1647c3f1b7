"""One box of a traveller, and what its keys mean."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QLineEdit

from bjtrainer.bridge.boards import Side
from bjtrainer.ui.widgets.labels import set_tone

_Key = Qt.Key
_ALWAYS = (_Key.Key_Return, _Key.Key_Enter, _Key.Key_Up, _Key.Key_Down, _Key.Key_Escape)
_UNLESS_TYPING = (_Key.Key_Left, _Key.Key_Right, _Key.Key_Delete)
_PASSING_FOCUS = (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason)


class ScoreCell(QLineEdit):
    """Typing replaces what it shows. Keys that do not edit text are the traveller's to act on."""

    commanded = Signal(object)  # Qt.Key
    entered = Signal()
    left = Signal()

    def __init__(self, line_number: int, side: Side) -> None:
        super().__init__()
        self.line_number = line_number
        self.side = side
        self._shown = ""
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setMaxLength(30)
        self.setFixedWidth(96)

    @property
    def is_edited(self) -> bool:
        return self.text() != self._shown

    def show_value(self, text: str) -> None:
        self._shown = text
        self.revert()

    def revert(self) -> None:
        self.setText(self._shown)
        set_tone(self, "plain")
        if self.hasFocus():
            self.selectAll()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            history = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
            if not self.is_edited and any(map(event.matches, history)):
                return False  # With no typing to undo, these keys are the game's.
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ALWAYS or (event.key() in _UNLESS_TYPING and not self.is_edited):
            self.commanded.emit(_Key(event.key()))
        else:
            super().keyPressEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Let Tab leave only once what was typed has been taken."""
        if self.hasFocus() and self.is_edited:
            self.commanded.emit(_Key.Key_Tab)
            if self.is_edited:
                return True
        return super().focusNextPrevChild(forward)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if not self.is_edited:
            self.selectAll()
        self.entered.emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in _PASSING_FOCUS:
            self.left.emit()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if not self.is_edited:
            self.selectAll()
