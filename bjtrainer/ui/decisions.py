"""A table of decisions with their costs, for summaries, reviews and Progress."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt, Signal, Slot
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QTableView, QWidget

from bjtrainer.engine.money import MILLS
from bjtrainer.history.facts import Decision, Graded
from bjtrainer.history.findings import Cost
from bjtrainer.strategy.game import Game
from bjtrainer.ui.theme import tokens
from bjtrainer.ui.widgets.buttons import KeyButton
from bjtrainer.ui.widgets.labels import MARKS, plain_tooltip
from bjtrainer.ui.widgets.layouts import STRETCH, column, row
from bjtrainer.ui.workspace import Workspace

ModelIndex = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole


@dataclass(frozen=True, slots=True)
class Entry:
    decision: Decision
    game: Game
    cost: Cost | None = None
    charged: bool = False
    """It was right for a count that had been lost, and is charged to that one counting error."""

    @property
    def graded(self) -> Graded:
        return self.decision.graded

    @property
    def cost_mills(self) -> int:
        """What has no price sorts below all."""
        return self.cost.mills if self.cost else -1


@dataclass(frozen=True, slots=True)
class _Column:
    title: str
    width: int
    text: Callable[[Entry], str]
    order: Callable[[Entry], float] | None = None
    """For a column of numbers."""


def _verdict_text(entry: Entry) -> str:
    verdict = entry.graded.verdict.value
    return f"{MARKS[verdict]} {verdict}" + (", helped" if entry.decision.assisted else "")


def _reason_text(entry: Entry) -> str:
    return ("Charged to the lost count. " if entry.charged else "") + entry.graded.reason


def _moment(entry: Entry) -> float:
    return entry.decision.time.timestamp()


_NUMBER = _Column(
    "No.", 56, lambda entry: str(entry.decision.sequence + 1), lambda entry: entry.decision.sequence
)
_DATE = _Column("When", 132, lambda entry: f"{entry.decision.time:%Y-%m-%d %H:%M}", _moment)
_VERDICT = _Column("Verdict", 116, _verdict_text)
_COST = _Column(
    "Cost",
    70,
    lambda entry: f"{entry.cost_mills / MILLS:,.2f}" if entry.cost else "",
    lambda entry: entry.cost_mills,
)
_COLUMNS = (
    _VERDICT,
    _Column("Question", 130, lambda entry: entry.graded.prompt),
    _Column("Your answer", 104, lambda entry: entry.graded.answer),
    _Column("Right answer", 108, lambda entry: entry.graded.expected),
    _Column(
        "Time",
        66,
        lambda entry: f"{entry.decision.answer_ms / 1000:.1f} s",
        lambda entry: entry.decision.answer_ms,
    ),
    _COST,
    _Column("Reason", 200, _reason_text),
)


class DecisionModel(QAbstractTableModel):
    def __init__(self, parent: QObject | None = None, *, dates: bool = False) -> None:
        super().__init__(parent)
        self.columns = (_DATE if dates else _NUMBER, *_COLUMNS)
        self.entries: list[Entry] = []

    def set_entries(self, entries: Iterable[Entry]) -> None:
        self.beginResetModel()
        self.entries = list(entries)
        self.endResetModel()

    @Slot(object)
    def fill_in(self, cost: Cost) -> None:
        for at, entry in enumerate(self.entries):
            if (entry.decision.session, entry.decision.sequence) == (cost.session, cost.sequence):
                self.entries[at] = replace(entry, cost=cost)
                self.dataChanged.emit(self.index(at, 0), self.index(at, len(self.columns) - 1))

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        key = self.columns[column].order or self.columns[column].text
        self.set_entries(sorted(self.entries, key=key, reverse=order == Qt.SortOrder.DescendingOrder))

    def rowCount(self, parent: ModelIndex = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def columnCount(self, parent: ModelIndex = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> object:
        named = orientation == Qt.Orientation.Horizontal and role == _Role.DisplayRole
        return self.columns[section].title if named else None

    def data(self, index: ModelIndex, role: int = _Role.DisplayRole) -> object:
        if not index.isValid():
            return None
        entry, shown = self.entries[index.row()], self.columns[index.column()]
        if role == _Role.DisplayRole:
            return shown.text(entry)
        if role == _Role.ForegroundRole and shown is _VERDICT:
            return QColor(getattr(tokens(), entry.graded.verdict.value))
        return plain_tooltip(_reason_text(entry)) if role == _Role.ToolTipRole else None


class DecisionTable(QWidget):
    """W opens the reasons for the current row, and C sorts by cost. Add more buttons to `buttons`."""

    current_changed = Signal(object)  # Entry

    def __init__(self, workspace: Workspace, *, dates: bool = False, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.model = DecisionModel(self, dates=dates)
        self.view = self._table_view(Qt.SortOrder.DescendingOrder if dates else Qt.SortOrder.AscendingOrder)
        self._first_order = self.view.horizontalHeader().sortIndicatorOrder()
        self.why = KeyButton("Why?", "W", bind=True)
        self.by_cost = KeyButton("Sort by cost", "C", bind=True)
        self.buttons = row(self.why, self.by_cost, STRETCH, gap=8)
        self.setLayout(column(self.view, self.buttons, gap=8, grow=self.view))
        self.why.clicked.connect(self._show_reasons)
        self.by_cost.clicked.connect(self._switch_order)
        self.view.doubleClicked.connect(self._show_reasons)
        self.view.selectionModel().currentRowChanged.connect(self._announce_current)
        self.model.modelReset.connect(self._select_first)
        workspace.pricer.priced.connect(self.model.fill_in)
        self._select_first()

    @property
    def current(self) -> Entry | None:
        at = self.view.currentIndex().row()
        return self.model.entries[at] if at >= 0 else None

    def show_entries(self, entries: Sequence[Entry]) -> None:
        header = self.view.horizontalHeader()
        self.model.set_entries(entries)
        self.model.sort(header.sortIndicatorSection(), header.sortIndicatorOrder())

    def _table_view(self, order: Qt.SortOrder) -> QTableView:
        view = QTableView(showGrid=False, wordWrap=False)
        view.setTabKeyNavigation(False)
        view.setAlternatingRowColors(True)
        view.setAccessibleName("Decisions")
        view.setModel(self.model)
        view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        view.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        view.verticalHeader().hide()
        view.horizontalHeader().setStretchLastSection(True)
        view.horizontalHeader().setDefaultAlignment(
            Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
        )
        for at, shown in enumerate(self.model.columns):
            view.setColumnWidth(at, shown.width)
        view.sortByColumn(0, order)
        view.setSortingEnabled(True)
        return view

    @Slot()
    def _switch_order(self) -> None:
        cost_column = self.model.columns.index(_COST)
        if self.view.horizontalHeader().sortIndicatorSection() == cost_column:
            self.view.sortByColumn(0, self._first_order)
        else:
            self.view.sortByColumn(cost_column, Qt.SortOrder.DescendingOrder)

    @Slot()
    def _select_first(self) -> None:
        by_cost = self.model.columns[self.view.horizontalHeader().sortIndicatorSection()] is _COST
        self.by_cost.setText("Sort by time" if by_cost else "Sort by cost")
        for button in (self.why, self.by_cost):
            button.setEnabled(bool(self.model.entries))
        self.view.setCurrentIndex(self.model.index(0, 0))

    @Slot()
    def _announce_current(self) -> None:
        if entry := self.current:
            self.current_changed.emit(entry)

    @Slot()
    def _show_reasons(self) -> None:
        from bjtrainer.ui.reasons import show_reasons

        if entry := self.current:
            show_reasons(self._workspace, entry.graded, entry.game, self)
