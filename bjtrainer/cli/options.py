"""The options that choose a game, shared by every command that needs one."""

import os
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from bjtrainer.cli.output import warn

if TYPE_CHECKING:
    from bjtrainer.engine.rules import Rules
    from bjtrainer.library.catalog import Library
    from bjtrainer.strategy.counting import Counting
    from bjtrainer.strategy.game import Game
    from bjtrainer.strategy.indices import IndexSet


def _option(flag: str, metavar: str, text: str) -> object:
    return typer.Option(flag, metavar=metavar, help=text, show_default=False)


RulesOption = Annotated[
    str | None, _option("--rules", "RULES", 'Tokens such as "6D H17 LS", or a file. [default: 6D S17 DAS]')
]
SystemOption = Annotated[
    str | None, _option("--system", "NAME", "A counting system's name or file. [default: hi-lo]")
]
StrategyOption = Annotated[
    str | None, _option("--strategy", "NAME", "A strategy's name or file. [default: basic, for the rules]")
]
DeviationsOption = Annotated[
    str | None,
    _option(
        "--deviations", "NAMES", "Index sets or files, comma-separated, or none. [default: those that fit]"
    ),
]
GameOption = Annotated[
    str | None, _option("--game", "NAME", "A shipped or saved game, or its file. Other options override it.")
]


def command_library() -> "Library":
    """Return the library in which a shipped name means the same on every machine."""
    from bjtrainer.files.folders import data_folder
    from bjtrainer.library.catalog import Library

    return Library(data_folder(), warn, shipped_first=True)


def chosen_game(
    *,
    game: str | None = None,
    rules: str | None = None,
    system: str | None = None,
    strategy: str | None = None,
    deviations: str | None = None,
    base: "Game | None" = None,
    library: "Library | None" = None,
) -> "Game":
    """Return the game that the options describe. They override `game` or `base`. Raises BadInputError."""
    from bjtrainer.library.charts import BASIC
    from bjtrainer.strategy.game import Game

    library = library or command_library()
    chosen = base if game is None else library.game(game)
    if chosen is None:
        table_rules, counting = _rules_and_counting(library, rules, system)
        chart = library.strategy(BASIC if strategy is None else strategy, table_rules)
        chosen = Game(str(table_rules), table_rules, chart, counting=counting)
    else:
        keeps_play = strategy is None and deviations is None
        chosen = _refitted(library, chosen, rules, system, with_indices=keeps_play)
        if keeps_play:
            return chosen
        if strategy is not None:
            chosen = replace(chosen, strategy=library.strategy(strategy, chosen.rules))
    return replace(chosen, deviations=_deviations(library, chosen, deviations))


def chosen_counting(*, game: str | None, rules: str | None, system: str | None) -> "tuple[Rules, Counting]":
    """As `chosen_game`, for a command that plays no strategy and so should not wait for a chart."""
    if game is None:
        return _rules_and_counting(command_library(), rules, system)
    chosen = chosen_game(game=game, rules=rules, system=system)
    return chosen.rules, chosen.counting


def _rules_and_counting(
    library: "Library", rules: str | None, system: str | None
) -> "tuple[Rules, Counting]":
    from bjtrainer.strategy.counting import Counting

    return library.rules(rules or ""), Counting(library.system("hi-lo" if system is None else system))


def _refitted(
    library: "Library", game: "Game", rules: str | None, system: str | None, with_indices: bool
) -> "Game":
    table_rules = None if rules is None else library.rules(rules)
    counting = None if system is None else replace(game.counting, system=library.system(system))
    refit = library.refit(game, rules=table_rules, counting=counting, with_indices=with_indices)
    for note in refit.notes:
        warn(note)
    return refit.game


def _deviations(library: "Library", game: "Game", references: str | None) -> "tuple[IndexSet, ...]":
    from bjtrainer.library.charts import BASIC

    if references is None:
        return library.shipped_deviations(game.rules, game.counting) if game.strategy.name == BASIC else ()
    names = [references] if os.path.isfile(references) else references.split(",")  # noqa: PTH113
    wanted = [name.strip() for name in names if name.strip().lower() not in ("", "none")]
    return tuple(library.index_set(name, game.counting.system) for name in wanted)
