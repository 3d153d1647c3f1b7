"""A user at the keyboard of the Drills page."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from bjtrainer.training.drills.run import Phase
from tests.training.drills.runs import right_answer, wrong_answer


class Keyboard:
    def __init__(self, page):
        self.page = page

    def press(self, *keys):
        for key in keys:
            QTest.keyClick(self.page.window().focusWidget(), key)

    def answer(self, *, right=True):
        view = self.page.running
        while view.run.phase in (Phase.READY, Phase.DEALING):
            self.press(Qt.Key.Key_Space)
        answer = (right_answer if right else wrong_answer)(view.run.question)
        if view.run.question.moves:
            self.press(view.moves.buttons[answer].key.lower())
        else:
            self.press(*f"{float(answer):g}", Qt.Key.Key_Return)
