"""`bjtrainer manifest` and `shoes`: what goes into a simulation."""

import shutil
from pathlib import Path
from typing import Annotated

import typer

from bjtrainer.cli.output import JsonFlag, print_json
from bjtrainer.cli.running import (
    ManifestArgument,
    RoundsOption,
    SeedOption,
    ShoesOption,
    chosen_experiment,
    saving,
)
from bjtrainer.files.errors import BadInputError


def register(app: typer.Typer) -> None:
    app.command()(manifest)
    app.command()(shoes)


def manifest(
    file: ManifestArgument,
    rounds: RoundsOption = None,
    seed: SeedOption = None,
    shoes: ShoesOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Print all that decides a simulation's result, with its hash, as JSON that `simulate` accepts."""
    from bjtrainer.formats.resolved import resolved_document

    print_json(resolved_document(chosen_experiment(file, rounds, seed, shoes).manifest))


def shoes(
    file: ManifestArgument,
    output: Annotated[Path, typer.Argument(help="The file to write.")],
    rounds: RoundsOption = None,
    seed: SeedOption = None,
    per_session: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Shoes for each session. [default: enough, and some more]"),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Write the shuffled shoes that a manifest would play, for `simulate --shoes`."""
    from rich.console import Console
    from rich.progress import track

    from bjtrainer.simulation.sessions import shoes_needed, shuffled_shoes
    from bjtrainer.simulation.shoe_file import ShoeFile, write_shoe_file

    experiment = chosen_experiment(file, rounds, seed)
    rules, sessions = experiment.manifest.game.rules, experiment.sessions
    each = per_session or shoes_needed(experiment)
    console = Console(stderr=True)
    numbers = track(
        range(sessions), "Shuffling", console=console, transient=True, disable=not console.is_terminal
    )
    parts = (
        part for at in numbers for part in shuffled_shoes(rules.decks, experiment.manifest.seed, at, each)
    )
    with saving(output):
        _refuse_to_fill_disk(output, sessions * each * rules.cards)
        write_shoe_file(output, rules.decks, sessions, each, parts)
    digest = ShoeFile.load(output).digest
    if as_json:
        print_json({"decks": rules.decks, "sessions": sessions, "shoes_per_session": each, "sha256": digest})
    else:
        print(f"Wrote {each:,} shoes for each of {sessions:,} sessions to {output}.\nSHA-256 {digest}")


def _refuse_to_fill_disk(output: Path, size_bytes: int) -> None:
    folder = next(folder for folder in output.resolve().parents if folder.exists())
    if size_bytes > (free := shutil.disk_usage(folder).free):
        sizes = f"{size_bytes / 1e9:,.1f} GB, and {free / 1e9:,.1f} GB is free"
        raise BadInputError(f"These shoes would take {sizes}. Ask for fewer --rounds.", path=output)
