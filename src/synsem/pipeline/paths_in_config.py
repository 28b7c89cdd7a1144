"""The type of the config's paths. YAML and `--config` read a name such as 1990_2000 or 1.10 as a number."""

import contextlib
import os
from typing import Annotated, Any

import yaml
from pydantic import BeforeValidator

from synsem.common.errors import SynsemError


def _readings(name: str) -> list[Any]:
    """What a bare name becomes on the command line, and in a YAML file."""
    readings: list[Any] = []
    with contextlib.suppress(ValueError):
        readings.append(float(name))
    with contextlib.suppress(ValueError, yaml.YAMLError):
        readings.append(yaml.safe_load(name))
    return readings


def _as_written(value: Any) -> Any:
    """A number stands for the file of that name only if no other name in the folder could have been meant."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return value
    meant = [name for name in os.listdir() if value in _readings(name)]
    if meant == [str(value)]:
        return str(value)
    example = next((name for name in meant if name != str(value)), value)
    raise SynsemError(
        f"The config has the number {value} where a path belongs. Put the path in quotes, or write it as ./{example}."
    )


PathText = Annotated[str, BeforeValidator(_as_written)]
