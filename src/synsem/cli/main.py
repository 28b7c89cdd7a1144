"""The `synsem` command. Each subcommand imports what it needs when it runs, so that help is instant."""

import logging
import sys
from typing import Any

import click

from synsem.cli import analysing, applying, building, evaluating, querying, training, workflow
from synsem.common.collector import collect_rarely
from synsem.common.errors import SynsemError


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except SynsemError as error:
            raise click.ClickException(str(error)) from None
        except MemoryError:
            raise click.ClickException("Out of memory. Lower dim or max_vocabulary, or ask for more.") from None
        except BrokenPipeError:  # as in `synsem tokenise | head`, which click ends quietly
            raise
        except OSError as error:
            raise click.ClickException(f"{error}. Check the path, its permissions and the free space.") from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="synsem")
@click.option("-v", "--verbose", is_flag=True, help="Log progress even without a terminal.")
def main(verbose: bool) -> None:
    """Structured word vectors: rebuild two papers' results, or train their models on your own text.

    \b
    Example:
      synsem train cbsowm my-texts/ --out model
      synsem neighbours model walked --space syntactic
    """
    collect_rarely()
    log = logging.getLogger("synsem")
    log.handlers, log.propagate = [logging.StreamHandler()], False
    log.setLevel(logging.INFO if verbose or sys.stderr.isatty() else logging.WARNING)


for _module in (workflow, training, building, querying, evaluating, applying, analysing):
    for _command in vars(_module).values():
        if isinstance(_command, click.Command):
            main.add_command(_command)
