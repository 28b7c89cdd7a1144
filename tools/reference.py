"""Writes the config's schema, and the tables of config/README.md, from the declarations in the library."""

import re
from collections import defaultdict
from pathlib import Path
from typing import Any

import yaml

from synsem.common.options import Options, allowed
from synsem.models.model import all_settings, models
from synsem.pipeline.own_experiment import OwnExperiment
from synsem.pipeline.schema import Config, CorpusEntry, CorpusOptions, Data, Design, SourceEntry, training_groups

ROOT = Path(__file__).resolve().parents[1]
SCHEMA, MANUAL = ROOT / "workflow/schemas/config.schema.yaml", ROOT / "config/README.md"


def schema() -> str:
    whole, settings = Config.model_json_schema(), {}
    del whole["required"]  # a preset supplies those keys
    for model in models().values():
        settings |= model.settings.model_json_schema()["properties"]
    # A setting's default depends on the model, so the schema leaves it out.
    whole["$defs"] |= {name: {k: v for k, v in own.items() if k != "default"} for name, own in settings.items()}
    groups = {}
    for group, members in training_groups().items():
        names = {name for member in members for name in models()[member].defaults} - {"seed"}
        properties = {name: {"$ref": f"#/$defs/{name}"} for name in names}
        groups[group] = {"type": "object", "additionalProperties": False, "properties": properties}
    whole["properties"]["training"] |= {"additionalProperties": False, "properties": groups}
    text = yaml.safe_dump(whole, width=120, default_flow_style=None)
    return f"# Made by `make reference`; do not edit.\n$schema: https://json-schema.org/draft/2020-12/schema\n{text}"


def _shown(value: Any) -> str:
    return "" if value in (None, {}) else f"`{yaml.safe_dump([value], default_flow_style=True, width=999)[1:-2]}`"


def _table(header: list[str], rows: list[list[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *rows])


def _keys(options: type[Options], *without: type[Options]) -> str:
    rows = [
        [f"`{name}`", "" if field.is_required() else _shown(field.default), allowed(field), str(field.description)]
        for name, field in options.model_fields.items()
        if not any(name in other.model_fields for other in without)
    ]
    return _table(["Key", "Default", "Values", "Meaning"], rows)


def _settings() -> str:
    rows = []
    for name, field in all_settings().items():
        having = defaultdict(list)
        for model in models().values():
            if name in model.defaults:
                having[_shown(model.defaults[name])].append(model.name)
        defaults = [
            f"{value} for {'all' if len(names) == len(models()) else ', '.join(names)}"
            for value, names in having.items()
        ]
        rows.append([f"`{name}`", "; ".join(defaults), allowed(field), str(field.description)])
    return _table(["Setting", "Default, and the models that have it", "Values", "Meaning"], rows)


def manual() -> str:
    """The manual, with a fresh table after each marker such as `<!-- table: data -->`."""
    tables = {
        "data": _keys(Data, CorpusOptions),
        "reading": _keys(CorpusOptions),
        "entry": _keys(CorpusEntry, CorpusOptions),
        "source": _keys(SourceEntry),
        "experiment": _keys(OwnExperiment),
        "design": _keys(Design),
        "jobs": _keys(Config, Data, Design),
        "settings": _settings(),
    }
    marked = r"(<!-- table: (\w+) -->\n)(\|.*\n)*"
    return re.sub(marked, lambda found: found[1] + tables[found[2]], MANUAL.read_text(encoding="utf-8"))


if __name__ == "__main__":
    SCHEMA.write_text(schema(), encoding="utf-8")
    MANUAL.write_text(manual(), encoding="utf-8")
