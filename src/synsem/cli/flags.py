"""Makes the command line's flags from the declarations of the options."""

import functools
from collections.abc import Callable, Mapping
from typing import Any

import click


class LazyCommand(click.Command):
    """A command with `more` parameters that are made only when it is used, so that `synsem --help` stays quick."""

    def __init__(self, *arguments: Any, more: Callable[[], list[click.Parameter]], **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self._more = functools.cache(more)

    def get_params(self, context: click.Context) -> list[click.Parameter]:
        return [*self._more(), *super().get_params(context)]


def flags(fields: Mapping[str, Any]) -> list[click.Parameter]:
    """A flag for each pydantic field. One that is not given has the value None, which `given` drops."""
    from synsem.common.options import choices

    made: list[click.Parameter] = []
    for name, field in fields.items():
        flag = name.replace("_", "-")
        if field.annotation in (bool, bool | None):
            made.append(click.Option([f"--{flag}/--no-{flag}"], default=None, help=field.description))
        elif choices(field):
            made.append(click.Option([f"--{flag}"], type=click.Choice(choices(field)), help=field.description))
        else:
            kind = field.annotation if field.annotation in (int, float) else str
            made.append(click.Option([f"--{flag}"], type=kind, help=field.description))
    return made


def given(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}
