"""The `bjtrainer` command: it gathers the subcommands and turns bad input into exit status 2."""

import io
import sys

import typer

from bjtrainer.cli import (
    advise,
    bridge,
    chart,
    check,
    coach,
    deal,
    edge,
    history,
    indices,
    library,
    manifest,
    profile,
    simulate,
    validate,
    windows,
)
from bjtrainer.files.errors import BadInputError

_IN_ORDER_OF_HELP = (
    *(windows, coach, deal, advise, chart, edge, indices, simulate, manifest, check, library),
    *(history, profile, validate, bridge),
)


def build_app() -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    for commands in _IN_ORDER_OF_HELP:
        commands.register(app)
    return app


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A console may lack a suit or an accent.
    try:
        build_app()(arguments, prog_name="bjtrainer")
    except BadInputError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
