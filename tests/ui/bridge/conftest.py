import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from bjtrainer.bridge.game_file import load_game
from bjtrainer.bridge.notation import format_entry
from bjtrainer.bridge.scorebook import Scorebook, game_path
from bjtrainer.ui.bridge.window import BridgeWindow


class Scorer:
    """A person at the window, whose keys go wherever the focus is."""

    def __init__(self, qtbot, path=None):
        self._qtbot = qtbot
        self.window = BridgeWindow(path)
        qtbot.addWidget(self.window)
        self.window.show()
        self.activate(self.window)

    @property
    def scores(self):
        return self.window.page.scores

    def activate(self, window):
        window.activateWindow()
        self._qtbot.waitUntil(lambda: QApplication.activeWindow() is window)

    def type(self, text):
        QTest.keyClicks(QApplication.focusWidget(), text)

    def press(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            target = QApplication.focusWidget() or self.window
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())

    def enter(self, *entries):
        for entry in entries:
            self.type(entry)
            self.press("Return")

    def click(self, *buttons):
        for button in buttons:
            QTest.mouseClick(button, Qt.MouseButton.LeftButton)

    def dialog(self, kind):
        [dialog] = [each for each in self.window.findChildren(kind) if each.isVisible()]
        return dialog

    def choose_file(self, path):
        dialog = self.dialog(QFileDialog)
        self.activate(dialog)
        self.press("Ctrl+A")
        self.type(str(path))
        dialog.accept()
        self.activate(self.window)

    def saved_entries(self, board):
        """Read the board's lines back from the file, sit-outs and all."""
        lines = load_game(self.window.page.book.path).traveller(board).lines
        return [format_entry(line.result) for line in lines]


@pytest.fixture
def open_window(qtbot):
    return lambda path=None: Scorer(qtbot, path)


@pytest.fixture
def at_scores(open_window):
    """Open the Scores page of a game."""

    def start(game):
        scorer = open_window(Scorebook.create(game, game_path("Test")).path)
        scorer.press("F3")
        return scorer

    return start
