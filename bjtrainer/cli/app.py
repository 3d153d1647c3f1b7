"""The `bjtrainer` command: it gathers the subcommands and turns bad input into exit status 2."""

import sys
from typing import NoReturn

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
    streams,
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
    streams.prepare()
    try:
        try:
            build_app()(arguments, prog_name="bjtrainer")
        finally:
            streams.flush_results()
    except BadInputError as error:
        _refuse(str(error))
    except BrokenPipeError:  # The reader has had enough, as `head` does.
        sys.exit(1)
    except OSError as error:  # A full disk or a forbidden folder is no bug of ours.
        place = f"{error.filename}: " if error.filename else ""
        _refuse(f"{place}{error.strerror or error}.")


def _refuse(message: str) -> NoReturn:
    print(f"Error: {message}", file=sys.stderr)
    sys.exit(2)
