"""Every past session, each a way into its review."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal, Slot
from PySide6.QtWidgets import QHeaderView, QTableView

from bjtrainer.files.wording import counted
from bjtrainer.history.reader import History, Scope
from bjtrainer.history.totals import SessionTotals, by_session
from bjtrainer.ui.progress.view import ProgressView
from bjtrainer.ui.progress.wording import accuracy_text, mode_title, speed_text, time_text
from bjtrainer.ui.widgets.buttons import KeyButton
from bjtrainer.ui.widgets.labels import muted
from bjtrainer.ui.widgets.layouts import STRETCH, column, row

Index = QModelIndex | QPersistentModelIndex


class _Column(NamedTuple):
    title: str
    width: int
    text: Callable[[SessionTotals], str]
    order: Callable[[SessionTotals], Any]


_COLUMNS = (
    _Column("Started", 170, lambda one: time_text(one.started), lambda one: one.started.timestamp()),
    _Column("Mode", 150, lambda one: mode_title(one.mode), lambda one: one.mode),
    _Column("Game", 0, lambda one: one.game, lambda one: one.game),
    _Column("Decisions", 110, lambda one: f"{one.totals.decisions:,}", lambda one: one.totals.decisions),
    _Column("Wrong", 90, lambda one: f"{one.totals.wrong:,}", lambda one: one.totals.wrong),
    _Column("Accuracy", 110, lambda one: accuracy_text(one.totals), lambda one: one.totals.accuracy or 0),
    _Column("Answer time", 125, lambda one: speed_text(one.totals), lambda one: one.totals.mean_ms or 0),
)
_GAME = 2
_TOP = QModelIndex()
_TEXT, _ALIGNMENT = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.TextAlignmentRole


class SessionsModel(QAbstractTableModel):
    """It sorts its own list: a proxy would call back into Python for each comparison."""

    sessions: Sequence[SessionTotals] = ()
    _sorting = (0, Qt.SortOrder.DescendingOrder)

    def set_sessions(self, sessions: Sequence[SessionTotals]) -> None:
        at, order = self._sorting
        self.beginResetModel()
        self.sessions = sorted(
            sessions, key=_COLUMNS[at].order, reverse=order == Qt.SortOrder.DescendingOrder
        )
        self.endResetModel()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorting = (column, order)
        self.set_sessions(self.sessions)

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.sessions)

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(_COLUMNS)

    def data(self, index: Index, role: int = _TEXT) -> object:
        if role == _TEXT and index.isValid():
            return _COLUMNS[index.column()].text(self.sessions[index.row()])
        return _alignment(index.column()) if role == _ALIGNMENT else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _TEXT) -> object:
        if orientation == Qt.Orientation.Horizontal and role == _TEXT:
            return _COLUMNS[section].title
        return _alignment(section) if role == _ALIGNMENT else None


class SessionsView(ProgressView):
    session_picked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.model = SessionsModel(self)
        self.table = _table(self.model)
        self.review = KeyButton("Review", "Enter", primary=True)
        self._note = muted(wrap=False)
        self.setLayout(column(self.table, row(self._note, STRETCH, self.review), grow=self.table))
        self.model.modelReset.connect(self._select_first)
        self.table.activated.connect(self._open)
        self.review.clicked.connect(self._open)
        self.setFocusProxy(self.table)

    def query(self, scope: Scope) -> Callable[[History], Sequence[SessionTotals]]:
        return partial(by_session, scope=scope)

    def show_result(self, sessions: Sequence[SessionTotals]) -> None:
        self.model.set_sessions(sessions)
        self._note.setText(
            counted(len(sessions), "session") if sessions else "No sessions match these filters."
        )
        self.review.setEnabled(bool(sessions))

    @Slot()
    def _select_first(self) -> None:
        self.table.setCurrentIndex(self.model.index(0, 0))

    @Slot()
    def _open(self) -> None:
        if (at := self.table.currentIndex().row()) >= 0:
            self.session_picked.emit(self.model.sessions[at].uuid)


def _alignment(at: int) -> Qt.AlignmentFlag:
    side = Qt.AlignmentFlag.AlignRight if at > _GAME else Qt.AlignmentFlag.AlignLeft
    return side | Qt.AlignmentFlag.AlignVCenter


def _table(model: SessionsModel) -> QTableView:
    table = QTableView()
    table.setAccessibleName("Sessions")
    table.setModel(model)
    table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
    table.setTabKeyNavigation(False)
    table.setShowGrid(False)
    table.setAlternatingRowColors(True)
    table.setWordWrap(False)
    table.verticalHeader().hide()
    table.horizontalHeader().setHighlightSections(False)
    for at, described in enumerate(_COLUMNS):
        table.setColumnWidth(at, described.width or 100)
    table.horizontalHeader().setSectionResizeMode(_GAME, QHeaderView.ResizeMode.Stretch)
    table.horizontalHeader().setSortIndicator(0, Qt.SortOrder.DescendingOrder)
    table.setSortingEnabled(True)
    return table
