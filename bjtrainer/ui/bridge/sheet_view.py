"""A read-only table that shows a sheet."""

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QHeaderView, QTableView

from bjtrainer.bridge.sheets import Sheet
from bjtrainer.ui.widgets.labels import plain_tooltip
from bjtrainer.ui.widgets.panels import Panel

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole
_ROW_HEIGHT = 24


class SheetModel(QAbstractTableModel):
    sheet = Sheet("", [], [])

    def set_sheet(self, sheet: Sheet) -> None:
        self.beginResetModel()
        self.sheet = sheet
        self.endResetModel()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.sheet.rows)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.sheet.header)

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> object:
        if not index.isValid():
            return None
        text = self.sheet.rows[index.row()][index.column()]
        if role == _Role.ToolTipRole and index.column() in self.sheet.text_columns:
            return plain_tooltip(text)  # A long name is cut short in its cell.
        return self._cell(text, index.column(), role)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> object:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.sheet.header):
            return None
        return self._cell(self.sheet.header[section], section, role)

    def _cell(self, text: str, column: int, role: int) -> object:
        if role == _Role.TextAlignmentRole:
            is_text = column in self.sheet.text_columns
            side = Qt.AlignmentFlag.AlignLeft if is_text else Qt.AlignmentFlag.AlignHCenter
            return side | Qt.AlignmentFlag.AlignVCenter
        return text if role == _Role.DisplayRole else None


class SheetPanel(Panel):
    """A sheet under its title. Columns of words share the spare width, or all do if there are none."""

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.model = SheetModel(self)
        self.table = QTableView()
        self.table.setModel(self.model)
        self.table.setAccessibleName(title)
        self.table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.table.setTabKeyNavigation(False)
        self.table.setShowGrid(False)
        self.table.setWordWrap(False)
        self.table.setAlternatingRowColors(True)
        self.table.horizontalHeader().setHighlightSections(False)
        self.table.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        self.table.verticalHeader().hide()
        self.body.addWidget(self.table)

    def show_sheet(self, sheet: Sheet) -> None:
        self.model.set_sheet(sheet)
        for column in range(len(sheet.header)):
            stretches = column in sheet.text_columns or not sheet.text_columns
            mode = QHeaderView.ResizeMode.Stretch if stretches else QHeaderView.ResizeMode.ResizeToContents
            self.table.horizontalHeader().setSectionResizeMode(column, mode)
