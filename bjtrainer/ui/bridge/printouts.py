"""Results, movements and table cards, laid out for paper."""

from collections.abc import Sequence
from html import escape

from bjtrainer.bridge import sheets
from bjtrainer.bridge.game import Game
from bjtrainer.bridge.sheets import Sheet
from bjtrainer.ui.printing import Printout

_NEW_PAGE = ' style="page-break-before: always"'


def results_printout(name: str, game: Game) -> Printout:
    session = game.session()
    ranking = _heading(name, sheets.summary(session)) + _table(sheets.ranking_sheet(session))
    by_board = _table(sheets.board_sheet(session), new_page=game.pairs + len(game.boards) > 26)
    return Printout(f"{name} results", ranking + by_board)


def movement_printout(name: str, game: Game) -> Printout:
    by_round = _heading(name, sheets.outline(game)) + _table(sheets.round_sheet(game), padding=2)
    return Printout(f"{name} movement", by_round + _table(sheets.pair_sheet(game), padding=2, new_page=True))


def table_cards_printout(name: str, game: Game) -> Printout:
    """One page for each table, in type that can be read from a chair."""
    pages = [
        _heading(card.title, name, new_page=number > 0) + _grid(card, padding=10, pixels=18)
        for number, card in enumerate(sheets.table_cards(game))
    ]
    return Printout(f"{name} table cards", "".join(pages), landscape=True)


def _heading(title: str, note: str, *, new_page: bool = False) -> str:
    return f"<h1{_NEW_PAGE * new_page}>{escape(title)}</h1><p>{escape(note)}</p>"


def _table(sheet: Sheet, *, padding: int = 3, new_page: bool = False) -> str:
    return f"<h3{_NEW_PAGE * new_page}>{escape(sheet.title)}</h3>{_grid(sheet, padding, pixels=12)}"


def _grid(sheet: Sheet, padding: int, pixels: int) -> str:
    def cells(tag: str, texts: Sequence[str]) -> str:
        sides = ("left" if column in sheet.text_columns else "center" for column in range(len(texts)))
        parts = (f'<{tag} align="{at}">{escape(text)}</{tag}>' for at, text in zip(sides, texts, strict=True))
        return f"<tr>{''.join(parts)}</tr>"

    style = f"border-collapse: collapse; border-color: gray; font-size: {pixels}px"
    return (
        f'<table width="100%" border="1" cellpadding="{padding}" style="{style}">'
        f"<thead>{cells('th', sheet.header)}</thead>{''.join(cells('td', row) for row in sheet.rows)}</table>"
    )
