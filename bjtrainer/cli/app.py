"""The `bjtrainer` command: it gathers the subcommands and turns bad input into exit status 2."""

import importlib
import io
import multiprocessing
import pkgutil
import sys

import typer

from bjtrainer import cli
from bjtrainer.files.errors import BadInputError


def build_app() -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    for module in pkgutil.iter_modules(cli.__path__, "bjtrainer.cli."):
        if register := getattr(importlib.import_module(module.name), "register", None):
            register(app)
    return app


def main(arguments: list[str] | None = None) -> None:
    multiprocessing.freeze_support()  # In a bundle, the child that compiles kernels starts here too.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A console may lack a suit or an accent.
    try:
        build_app()(arguments, prog_name="bjtrainer")
    except BadInputError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
