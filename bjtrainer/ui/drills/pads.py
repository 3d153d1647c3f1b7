"""The controls under the felt. Each pad takes its keys from the run's view, and never the focus."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from bjtrainer.engine.moves import Action
from bjtrainer.training.drills.entry import BACKSPACE, typed, typed_number
from bjtrainer.training.drills.run import Phase, Run
from bjtrainer.ui.theme import font
from bjtrainer.ui.widgets.buttons import pad_button
from bjtrainer.ui.widgets.layouts import STRETCH, row

PAD_HEIGHT = 44
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)

_MOVES = {
    Action.HIT: ("Hit", "H"),
    Action.STAND: ("Stand", "S"),
    Action.DOUBLE: ("Double", "D"),
    Action.SPLIT: ("Split", "P"),
    Action.SURRENDER: ("Surrender", "R"),
    Action.KEEP: ("Keep", "K"),
    Action.INSURE: ("Insure", "Y"),
    Action.DECLINE: ("Decline", "N"),
}
_KEYPAD = {"-": ("−", "Minus")} | {digit: (digit, digit) for digit in "1234567890"}
_KEYPAD |= {".": (".", "Decimal point"), BACKSPACE: ("←", "Backspace")}
_WHOLE_LESSON = 1000
_BROWSING: dict[int, int] = {
    Qt.Key.Key_Left: -1,
    Qt.Key.Key_Right: 1,
    Qt.Key.Key_Home: -_WHOLE_LESSON,
    Qt.Key.Key_End: _WHOLE_LESSON,
}


class MovePad(QWidget):
    chosen = Signal(object)  # Action

    def __init__(self) -> None:
        super().__init__()
        self.buttons = {
            move: pad_button(*names, partial(self.chosen.emit, move)) for move, names in _MOVES.items()
        }
        for button in self.buttons.values():
            button.setMinimumSize(max(116, button.sizeHint().width()), PAD_HEIGHT)
            button.hide()
        self.setLayout(row(STRETCH, *self.buttons.values(), STRETCH, gap=8))

    def offer(self, moves: Mapping[Action, str | None]) -> None:
        """Show these moves, disabling each that has a reason against it."""
        for move, button in self.buttons.items():
            button.setVisible(move in moves)
            button.setEnabled(move in moves and moves[move] is None)
            button.setToolTip(moves.get(move) or "")

    def press(self, event: QKeyEvent) -> None:
        for button in self.buttons.values():
            if button.key == event.text().upper():
                button.click()
                return


class NumberPad(QWidget):
    entered = Signal(object)  # Fraction

    def __init__(self) -> None:
        super().__init__()
        self.field = QLineEdit()
        self.field.setAccessibleName("Your answer")
        self.field.setReadOnly(True)
        self.field.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.field.setFont(font(22, bold=True))
        self.field.setPlaceholderText("?")
        self.field.setFixedSize(120, PAD_HEIGHT)
        self.keys = {key: self._key(key, *names) for key, names in _KEYPAD.items()}
        self.enter = pad_button("Answer", "Enter", self.submit, primary=True)
        self.enter.setFixedHeight(PAD_HEIGHT)
        self.setLayout(row(STRETCH, row(*self.keys.values(), gap=4), self.field, self.enter, STRETCH))

    def press(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.submit()
        else:
            self._type(BACKSPACE if event.key() == Qt.Key.Key_Backspace else event.text())

    def _type(self, text: str) -> None:
        self.field.setText(typed(self.field.text(), text))

    def submit(self) -> None:
        if (number := typed_number(self.field.text())) is not None:
            self.field.clear()
            self.entered.emit(number)

    def _key(self, key: str, text: str, name: str) -> QPushButton:
        button = pad_button(text, "", partial(self._type, key))
        button.setAccessibleName(name)
        button.setFixedSize(38, PAD_HEIGHT)
        return button


class StepPad(QWidget):
    """For the moments with nothing to answer: turning cards, and the lesson after a miss."""

    went_on = Signal()
    browsed = Signal(int)
    asked_why = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._in_lesson = False
        self.back = pad_button("Back", "←", partial(self.browsed.emit, -1))
        self.forward = pad_button("Forward", "→", partial(self.browsed.emit, 1))
        self.why = pad_button("Why?", "W", self.asked_why.emit)
        self.next = pad_button("", "Enter", self.went_on.emit, primary=True)
        buttons = (self.back, self.forward, self.why, self.next)
        for button in buttons:
            button.setFixedHeight(PAD_HEIGHT)
        self.setLayout(row(STRETCH, *buttons, STRETCH, gap=8))

    def offer(self, run: Run) -> None:
        self._in_lesson = run.phase is Phase.LESSON
        steps = len(run.question.lesson) if self._in_lesson else 0
        for button, possible in ((self.back, run.step > 0), (self.forward, run.step + 1 < steps)):
            button.setVisible(steps > 1)
            button.setEnabled(possible)
        self.why.setVisible(bool(self._in_lesson and run.feedback and run.feedback.choice))
        self.next.setText({Phase.LESSON: "Go on", Phase.READY: "Deal"}.get(run.phase, "Next"))
        self.next.set_key("Enter" if self._in_lesson else "Space")
        self.next.setVisible(run.phase is not Phase.DEALING or run.question.self_paced)

    def browses(self, event: QKeyEvent) -> bool:
        return self._in_lesson and event.key() in _BROWSING

    def press(self, event: QKeyEvent) -> None:
        key = event.key()
        if self.browses(event):
            self.browsed.emit(_BROWSING[key])
        elif key in ENTER_KEYS or (not self._in_lesson and key in (Qt.Key.Key_Space, Qt.Key.Key_Right)):
            self.went_on.emit()
        elif key == Qt.Key.Key_W and not self.why.isHidden():
            self.asked_why.emit()
