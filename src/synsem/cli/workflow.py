"""`synsem run`."""

import os
import sys
from pathlib import Path

import click

from synsem.cli.output import show


def _located(arguments: tuple[str, ...], root: Path) -> list[str]:
    """Find profiles and presets in the package, and pass config files on in a form that Snakemake can read."""
    from synsem.common.digests import digest_value
    from synsem.io.files import write_json

    located, option = [], ""
    for argument in arguments:
        if argument.startswith(("--configfile=", "--profile=")):
            located += _located(tuple(argument.split("=", 1)), root)
            continue
        if argument.startswith("-"):
            option = argument
        elif option in ("--profile", "--configfile", "--configfiles") and not argument.startswith("results/"):
            if not Path(argument).exists() and (root / argument).exists():
                argument = str(root / argument)
            if option == "--profile":
                option = ""
            else:
                from synsem.pipeline.config import read_yaml

                config = read_yaml(argument)
                argument = os.path.abspath(f".snakemake/synsem-config-{digest_value(repr(config))[:16]}.json")
                write_json(argument, config)
        located.append(argument)
    return located


@click.command(context_settings={"ignore_unknown_options": True, "allow_interspersed_args": False})
@click.option("--estimate", is_flag=True, help="Print what the run would cost, and run nothing.")
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def run(arguments: tuple[str, ...], estimate: bool) -> None:
    """Run the packaged workflow in this folder, with Snakemake's arguments.

    Name targets before --config and --configfile, which take every word after them.

    \b
    Example:
      synsem run results/table1.tsv --cores 2 --config corpus=my-texts/
      synsem run --estimate --config preset=paper
    """
    from synsem.common.paths import project_root

    root = project_root()
    command = [sys.executable, "-m", "snakemake", "--snakefile", str(root / "Snakefile"), *_located(arguments, root)]
    if estimate or "--estimate" in arguments:
        _estimate([word for word in command if word != "--estimate"])
    else:
        os.execv(sys.executable, command)


def _estimate(command: list[str]) -> None:
    from synsem.pipeline.estimate import HEADER, estimate

    rows, notes = estimate(command)
    show(HEADER, rows, None)
    meaning = "Disk counts downloads and temporary files too. Memory is that of the largest job."
    click.echo("\n".join(["", meaning, *notes]), err=True)
