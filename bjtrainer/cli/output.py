"""What every command shares: the `--json` flag, and where results and warnings go."""

import json
import sys
from typing import Annotated

import typer

JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON document and nothing else.")]


def print_json(document: object) -> None:
    print(json.dumps(document, indent=2, allow_nan=False))


def warn(message: str) -> None:
    print(f"Warning: {message}", file=sys.stderr)
