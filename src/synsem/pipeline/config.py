"""Reads the config in layers: `config/config.yaml`, then a preset, then what the user gave."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from synsem.common.errors import SynsemError, unknown
from synsem.common.paths import PathLike, project_root
from synsem.io.streams import read_lines
from synsem.models.model import all_settings
from synsem.pipeline.schema import Config

PRESETS = ("sample", "open", "text8", "paper", "czech")

Layer = dict[str, Any]


def read_yaml(path: PathLike) -> Layer:
    text = "\n".join(line for _, _, line in read_lines(path)).replace("\u00a0", " ")
    try:
        value = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f"{path}, line {mark.line + 1}" if mark else path
        raise SynsemError(f"{where}: not valid YAML ({getattr(error, 'problem', error)}). Mend it.") from None
    if not isinstance(value, dict | None):
        raise SynsemError(f"{path} must hold `key: value` lines.")
    return value or {}


def _layers(given: Layer) -> list[Layer]:
    root, local = project_root(), Path("config", "config.yaml")
    layers = [read_yaml(root / local)]
    # Another workflow's config may lie in the working folder, so only a file that names a preset is taken for ours.
    if local.exists() and local.resolve() != root / local and "preset" in (own := read_yaml(local)):
        layers.append(own)
    preset = str(given.get("preset") or layers[-1]["preset"])
    if preset not in PRESETS and Path(preset).is_file():
        own = read_yaml(preset)
        given, preset = own | given, own.get("preset", "sample")
    if preset not in PRESETS:
        raise unknown("preset or file", preset, PRESETS)
    if preset != "sample":
        # The working folder's file refines the preset that it names. Any other preset overrides that file.
        refines = len(layers) == 2 and layers[1]["preset"] == preset
        layers.insert(1 if refines else len(layers), read_yaml(root / "config" / f"{preset}.yaml"))
    return [*layers, given]


def _without_nulls(value: Any) -> Any:
    """A key that is null takes its default. On the command line, Snakemake gives null as text."""
    if isinstance(value, Mapping):
        return {key: _without_nulls(item) for key, item in value.items() if item not in (None, "null", "")}
    return list(map(_without_nulls, value)) if isinstance(value, list) else value


def load_config(given: Mapping[str, Any]) -> Config:
    """A later layer replaces a key whole, except under `training`, where it replaces single settings."""
    config: Layer = {"training": {}}
    for layer in _layers({str(key).lstrip("\ufeff"): value for key, value in given.items()}):
        training = layer.get("training") or {}
        if not isinstance(training, Mapping) or not all(isinstance(v, Mapping) for v in training.values()):
            raise SynsemError("Config key training takes settings by group or model, as in {words: {window: 7}}.")
        merged = {group: {**config["training"].get(group, {}), **values} for group, values in training.items()}
        config = {**config, **layer, "training": config["training"] | merged}
    for key in config.keys() & all_settings().keys():
        raise SynsemError(f"{key} is a training setting. Write: training={{words: {{{key}: {config[key]}}}}}")
    return Config.check(_without_nulls(config), "config key")
