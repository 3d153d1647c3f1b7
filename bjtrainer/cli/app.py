"""The `bjtrainer` command: it gathers the subcommands and turns bad input into exit status 2."""

import importlib
import pkgutil
import sys

import typer

from bjtrainer import cli
from bjtrainer.files.errors import BadInputError


def build_app() -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback()(lambda: None)
    for module in pkgutil.iter_modules(cli.__path__, "bjtrainer.cli."):
        if register := getattr(importlib.import_module(module.name), "register", None):
            register(app)
    return app


def main(arguments: list[str] | None = None) -> None:
    try:
        build_app()(arguments, prog_name="bjtrainer")
    except BadInputError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
