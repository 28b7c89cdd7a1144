"""`synsem run`."""

import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import click

from synsem.cli.output import show
from synsem.common.errors import SynsemError

_FILE_OPTIONS = ("--profile", "--configfile", "--configfiles")
# With any of these, the user has asked to see more than the short log shows, or has chosen another.
_OWN_LOG = ("-n", "--dry", "--logger", "--verbose", "-p", "--printshellcmds", "-q", "--quiet", "--debug")


def _unjoined(arguments: tuple[str, ...]) -> Iterator[str]:
    """Turn --profile=NAME into two arguments."""
    for argument in arguments:
        option, equals, value = argument.partition("=")
        yield from (option, value) if equals and option in _FILE_OPTIONS else (argument,)


def _in_package(path: str, root: Path) -> str:
    """A profile or a preset may be named as it lies in a clone."""
    return str(root / path) if not Path(path).exists() and (root / path).exists() else path


def _as_json(config_file: str) -> str:
    """Snakemake reads a config file only in UTF-8, so it is given a copy."""
    from synsem.common.digests import digest_value
    from synsem.io.files import write_json
    from synsem.pipeline.config import read_yaml

    config = read_yaml(config_file)
    copy = os.path.abspath(f".snakemake/synsem/config-{digest_value(repr(config))[:16]}.json")
    write_json(copy, config)
    return copy


def _for_snakemake(arguments: tuple[str, ...], root: Path) -> Iterator[str]:
    option = ""  # the one that the next argument belongs to
    for argument in _unjoined(arguments):
        if argument.startswith("-"):
            option = argument
            yield argument
        elif option not in _FILE_OPTIONS or argument.startswith("results/"):
            yield argument
        elif option == "--profile":
            option = ""
            yield _in_package(argument, root)
        else:
            yield _as_json(_in_package(argument, root))


def _check_folder(arguments: tuple[str, ...]) -> None:
    """Even a dry run writes to the working folder."""
    if any(argument.startswith(("-d", "--directory", "-h", "--help", "--version")) for argument in arguments):
        return
    try:
        tempfile.TemporaryFile(dir=".").close()
    except OSError as error:
        raise SynsemError(
            f"The workflow cannot write to {os.getcwd()}: {error.strerror}. Run it in another folder."
        ) from None


def _short_log(arguments: tuple[str, ...]) -> list[str]:
    if not sys.stderr.isatty() or any(argument.startswith(_OWN_LOG) for argument in arguments):
        return []
    return ["--logger", "synsem"]


def _estimate(command: list[str]) -> None:
    from synsem.pipeline.estimate import HEADER, estimate

    rows, notes = estimate(command)
    show(HEADER, rows, None)
    meaning = "Disk counts downloads and temporary files too. Memory is that of the largest job."
    click.echo("\n".join(["", meaning, *notes]), err=True)


@click.command(context_settings={"ignore_unknown_options": True, "allow_interspersed_args": False})
@click.option("--estimate", is_flag=True, help="Print what the run would cost, and run nothing.")
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def run(arguments: tuple[str, ...], estimate: bool) -> None:
    """Run the packaged workflow in this folder, with Snakemake's arguments.

    Name targets before --config and --configfile, which take every word after them. On a terminal, the log
    has one line for each stage. The full log is under .snakemake/log.

    \b
    Example:
      synsem run results/table1.tsv --cores 2 --config corpus=my-texts/
      synsem run --estimate --config preset=paper
    """
    from synsem.common.paths import project_root

    _check_folder(arguments)
    root = project_root()
    snakemake = [sys.executable, "-m", "snakemake"]
    options = ["--snakefile", str(root / "Snakefile"), *_for_snakemake(arguments, root)]
    if estimate or "--estimate" in arguments:
        _estimate([*snakemake, *(word for word in options if word != "--estimate")])
    else:
        os.execv(sys.executable, [*snakemake, *_short_log(arguments), *options])
