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
_CONFIG_FILE = Path("config", "config.yaml")

Layer = dict[str, Any]


def read_yaml(path: PathLike) -> Layer:
    text = "\n".join(line for _, _, line in read_lines(path)).replace("\u00a0", " ")
    try:
        value = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f"{path}, line {mark.line + 1}" if mark else path
        raise SynsemError(f"{where}: not valid YAML ({getattr(error, 'problem', error)}). Fix it.") from None
    if not isinstance(value, dict | None):
        raise SynsemError(f"{path} must hold `key: value` lines.")
    return value or {}


def read_preset(name: str) -> Layer:
    if name not in PRESETS:
        raise unknown("preset or file", name, PRESETS)
    return {} if name == "sample" else read_yaml(project_root() / "config" / f"{name}.yaml")


def _local_file() -> Layer:
    """config/config.yaml in the working folder. It may be another workflow's, so it must name a preset."""
    if not _CONFIG_FILE.exists() or _CONFIG_FILE.resolve() == project_root() / _CONFIG_FILE:
        return {}
    local = read_yaml(_CONFIG_FILE)
    return local if "preset" in local else {}


def _layers(given: Layer) -> list[Layer]:
    defaults = read_yaml(project_root() / _CONFIG_FILE)
    local = _local_file()
    preset = str(given.get("preset") or local.get("preset") or defaults["preset"])
    own: Layer = {}
    if preset not in PRESETS and Path(preset).is_file():
        own = read_yaml(preset)
        preset = own.get("preset", "sample")
    # The working folder's file refines the preset that it names. Any other preset overrides that file.
    if local.get("preset") == preset:
        return [defaults, read_preset(preset), local, own, given]
    return [defaults, local, read_preset(preset), own, given]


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
    for key, value in config.items():
        if key in all_settings():
            raise SynsemError(f"{key} is a training setting. Write: training={{words: {{{key}: {value}}}}}")
    return Config.check(_without_nulls(config), "config key")
