"""The tables that people read, as plain text cells: the same on screen, on paper and in a terminal."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

from bjtrainer.bridge.game import Game
from bjtrainer.bridge.movement import Movement, Seating, phantom, table_count
from bjtrainer.bridge.scoring import Method
from bjtrainer.bridge.standings import Session, Standing, rank
from bjtrainer.files.grids import write_grid

NO_COMPARISONS = "Each board is played only once, so there are no comparisons and no percentages."


@dataclass(frozen=True, slots=True)
class Sheet:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    text_columns: tuple[int, ...] = ()  # These hold names or words; the others hold figures.


def format_points(points: Fraction | None, method: Method) -> str:
    """Show IMPs with their sign, and matchpoints to at most two places."""
    if points is None:
        return ""
    if method is Method.IMPS:
        return f"{int(points):+}" if points else "0"
    return _two_places(points).rstrip("0").rstrip(".")


def summary(session: Session) -> str:
    """Say whether the results are final, and how they were scored."""
    waiting = session.waiting
    state = f"Partial results: {_counted(waiting, 'score')} still to come" if waiting else "Final results"
    return f"{state}. {f'{session.method.label}.' if session.has_comparisons else NO_COMPARISONS}"


def outline(game: Game) -> str:
    """Say how large the evening is."""
    tables, rounds = table_count(game.pairs), _counted(max(game.movement).round, "round")
    sentences = [
        f"{game.pairs} pairs at {tables} tables.",
        f"{rounds} of {_counted(game.boards_per_round, 'board')}: {len(game.boards)} in all.",
        "One pair sits out each round." if phantom(game.pairs) else "",
        "" if game.session().has_comparisons else NO_COMPARISONS,
    ]
    return " ".join(filter(None, sentences))


def ranking_sheet(session: Session) -> Sheet:
    method = session.method
    header = ["Place", "Pair", "Names", "Boards", *_total_headings(method)]
    rows = [
        [_place(each, session), str(each.pair), each.name, str(len(each.by_board)), *_totals(each, method)]
        for each in rank(session)
    ]
    return Sheet("Ranking", header, rows, text_columns=(2,))


def running_totals_sheet(game: Game) -> Sheet:
    session = game.session()
    rows = [
        [_place(each, session), game.label(each.pair), *_totals(each, game.method)] for each in rank(session)
    ]
    return Sheet("Running totals", ["Place", "Pair", *_total_headings(game.method)], rows, text_columns=(1,))


def board_sheet(session: Session) -> Sheet:
    """Return each pair's points on each board, with the totals below."""
    standings = sorted(rank(session), key=lambda standing: standing.pair)
    rows = [
        [str(board), *(format_points(each.by_board.get(board), session.method) for each in standings)]
        for board in (traveller.board for traveller in session.travellers)
    ]
    totals = zip(
        _total_headings(session.method), *(_totals(each, session.method) for each in standings), strict=True
    )
    return Sheet("Board by pair", ["Board", *(f"Pair {each.pair}" for each in standings)], [*rows, *totals])


def results_csv(session: Session) -> str:
    """Return the ranking and the board-by-pair sheet as one table, a row for each pair."""
    ranking = ranking_sheet(session)
    boards = [traveller.board for traveller in session.travellers]
    rows = [
        [*row, *(format_points(standing.by_board.get(board), session.method) for board in boards)]
        for row, standing in zip(ranking.rows, rank(session), strict=True)
    ]
    return write_grid([[*ranking.header, *(f"Board {board}" for board in boards)], *rows])


def movement_sheet(movement: Movement) -> Sheet:
    """Return a movement by board set, before any game has been made of it."""
    rows = [[str(number) for number in astuple(seating)] for seating in movement]
    return Sheet("Movement", ["Round", "Table", "NS", "EW", "Board set"], rows)


def round_sheet(game: Game) -> Sheet:
    rows = [[str(seating.round), str(seating.table), *_meeting(game, seating)] for seating in game.movement]
    return Sheet("Movement by round", ["Round", "Table", "North-South", "East-West", "Boards"], rows, (2, 3))


def pair_sheet(game: Game) -> Sheet:
    rows = [
        [game.label(pair), str(seating.round), *_directions(game, seating, pair)]
        for pair in range(1, game.pairs + 1)
        for seating in game.movement
        if pair in seating.pairs
    ]
    return Sheet("Movement by pair", ["Pair", "Round", "Table", "Sits", "Against", "Boards"], rows, (0, 3, 4))


def table_cards(game: Game) -> list[Sheet]:
    """Return a card for each table: who comes, which boards they play, and where they go next."""
    header = ["Round", "North-South", "East-West", "Boards", "NS go to", "EW go to"]
    return [
        Sheet(
            f"Table {table}",
            header,
            [_card_row(game, at) for at in game.movement if at.table == table],
            (1, 2),
        )
        for table in range(1, table_count(game.pairs) + 1)
    ]


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _two_places(number: Fraction) -> str:
    return str((Decimal(number.numerator) / number.denominator).quantize(Decimal("0.01"), ROUND_HALF_UP))


def _total_headings(method: Method) -> list[str]:
    return ["IMPs"] if method is Method.IMPS else ["Points", "Percent"]


def _totals(standing: Standing, method: Method) -> list[str]:
    if method is Method.IMPS:
        return [format_points(standing.points, method)]
    return [_two_places(standing.points), "" if standing.percent is None else _two_places(standing.percent)]


def _place(standing: Standing, session: Session) -> str:
    return str(standing.place) if standing.by_board and session.has_comparisons else ""


def _meeting(game: Game, seating: Seating) -> list[str]:
    return [game.label(seating.ns), game.label(seating.ew), _boards(game, seating)]


def _boards(game: Game, seating: Seating) -> str:
    if game.is_sit_out(seating):
        return "Sit out"
    boards = game.boards_at(seating)
    span = f"{boards[0]}–{boards[-1]}" if len(boards) > 1 else str(boards[0])
    in_play = [at.board_set for at in game.movement if at.round == seating.round and not game.is_sit_out(at)]
    return f"{span} (shared)" if in_play.count(seating.board_set) > 1 else span


def _directions(game: Game, seating: Seating, pair: int) -> list[str]:
    if game.is_sit_out(seating):
        return ["", "", "", _boards(game, seating)]
    sits, against = ("North-South", seating.ew) if pair == seating.ns else ("East-West", seating.ns)
    return [str(seating.table), sits, game.label(against), _boards(game, seating)]


def _card_row(game: Game, seating: Seating) -> list[str]:
    moves = (_next_seat(game, pair, seating.round + 1) for pair in seating.pairs)
    return [str(seating.round), *_meeting(game, seating), *moves]


def _next_seat(game: Game, pair: int, round_number: int) -> str:
    for seating in game.movement:
        if seating.round == round_number and pair in seating.pairs and pair <= game.pairs:
            side = "NS" if pair == seating.ns else "EW"
            return "Sit out" if game.is_sit_out(seating) else f"Table {seating.table} {side}"
    return ""
