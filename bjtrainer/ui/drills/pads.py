"""The controls under the felt. Each pad takes its keys from the run's view, and never the focus."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from bjtrainer.engine.moves import Action
from bjtrainer.training.drills.entry import BACKSPACE, typed, typed_number
from bjtrainer.ui.theme import font
from bjtrainer.ui.widgets.buttons import KeyButton
from bjtrainer.ui.widgets.layouts import STRETCH, row

PAD_HEIGHT = 44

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


def pad_button(text: str, key: str, action: Callable[[], object], *, primary: bool = False) -> KeyButton:
    button = KeyButton(text, key, primary=primary)
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    button.clicked.connect(lambda: action())
    return button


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

    def press(self, text: str) -> None:
        for button in self.buttons.values():
            if button.key == text.upper():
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

    def press(self, text: str) -> None:
        self.field.setText(typed(self.field.text(), text))

    def submit(self) -> None:
        if (number := typed_number(self.field.text())) is not None:
            self.field.clear()
            self.entered.emit(number)

    def _key(self, key: str, text: str, name: str) -> QPushButton:
        button = pad_button(text, "", partial(self.press, key))
        button.setAccessibleName(name)
        button.setFixedSize(38, PAD_HEIGHT)
        return button
