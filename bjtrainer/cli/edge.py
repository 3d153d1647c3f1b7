"""`bjtrainer edge`: what a game is worth off the top of the shoe."""

import typer

from bjtrainer.cli.options import (
    DeviationsOption,
    GameOption,
    RulesOption,
    StrategyOption,
    SystemOption,
    chooser,
)
from bjtrainer.cli.output import JsonFlag, print_json


def register(app: typer.Typer) -> None:
    app.command()(edge)


def edge(
    rules: RulesOption = None,
    system: SystemOption = None,
    strategy: StrategyOption = None,
    deviations: DeviationsOption = None,
    game: GameOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Compute the player's exact expectation from a fresh shoe. Indices play no part there."""
    chosen = chooser().game(game=game, rules=rules, system=system, strategy=strategy, deviations=deviations)

    from bjtrainer.analysis.edge import edge_document

    edges = edge_document(chosen)
    if as_json:
        print_json(edges)
        return
    print(f"The player's expectation under {chosen.rules}, off the top of a fresh shoe:")
    print(f"  {edges['basic']:+.4%}  by the chart ({chosen.strategy.name})")
    print(f"  {edges['optimal']:+.4%}  playing each hand by its very cards")
