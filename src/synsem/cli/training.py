"""`synsem train`, whose help groups the flags and shows those of one model if it is named."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import click

from synsem.cli.building import paths_argument
from synsem.cli.flags import LazyCommand, flags, given

_FIRST = ("out", "recipe", "language", "lexicon", "dim", "epochs", "min_count", "threads", "start_from")


def _groups() -> dict[str, dict[str, Any]]:
    from synsem.models.model import all_settings
    from synsem.morphology.lexicons import LexiconOptions
    from synsem.pas.parsing.parser_models import Parsing
    from synsem.text.reader import Reading

    return {
        "Reading the text": Reading.model_fields,
        "Splitting words": LexiconOptions.model_fields,
        "Parsing raw text": Parsing.model_fields,
        "Training settings": all_settings(),
    }


def _parameters() -> list[click.Parameter]:
    from synsem.models.model import RECIPES, models

    model = click.Argument(["model"], type=click.Choice(list(models())), metavar="MODEL")
    recipe = click.Option(["--recipe"], type=click.Choice(RECIPES), help="A set of defaults. [default: best]")
    return [model, recipe, *(flag for fields in _groups().values() for flag in flags(fields))]


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:g}" if isinstance(value, float) else str(value)


def _defaults(setting: str, shown: list[Any]) -> str:
    """A setting's default in each of the `shown` models that has it, as in "5; 10 for skipgram"."""
    having = defaultdict(list)
    for model in shown:
        if setting in model.defaults:
            having[_shown((model.defaults | model.best)[setting])].append(model.name)
    usual, *others = sorted(having, key=lambda value: -len(having[value]))
    notes = [usual, *(f"{value} for {', '.join(having[value])}" for value in others)]
    if len(shown) == 1:
        paper = _shown(shown[0].defaults[setting])
        if paper != usual:
            notes.append(f"{paper} with --recipe paper")
    users = [name for names in having.values() for name in names]
    text = f"[default: {'; '.join(notes)}]"
    if len(users) < len(shown):
        text += f" [only {', '.join(users)}]"
    return text


class _Train(LazyCommand):
    def parse_args(self, context: click.Context, arguments: list[str]) -> list[str]:
        context.meta["arguments"] = list(arguments)  # click prints the help before it has read MODEL
        return super().parse_args(context, arguments)

    def format_options(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        from synsem.models.model import all_settings, models
        from synsem.training.train import unused_options

        named = [models()[word] for word in context.meta.get("arguments", ()) if word in models()]
        shown = named[:1] or list(models().values())
        with formatter.section("Models"):
            formatter.write_text(", ".join(model.name for model in shown))
        sections: dict[str, list[tuple[str, str]]] = {title: [] for title in ("Main options", *_groups(), "Other")}
        order = {name: place for place, name in enumerate(_FIRST)}
        for parameter in sorted(self.get_params(context), key=lambda one: order.get(str(one.name), len(order))):
            name, record = str(parameter.name), parameter.get_help_record(context)
            if not record or isinstance(parameter, click.Argument):
                continue
            if all(name in unused_options(model) for model in shown):
                continue
            if name in all_settings() and not any(name in model.defaults for model in shown):
                continue
            title = next((title for title, fields in _groups().items() if name in fields), "Other")
            flag, text = record
            if name in all_settings():
                text += f" {_defaults(name, shown)}"
            elif title != "Other" and _groups()[title][name].default is not None:
                text += f" [default: {_shown(_groups()[title][name].default)}]"
            sections["Main options" if name in _FIRST else title].append((flag, text))
        for title, rows in sections.items():
            if rows:
                with formatter.section(title):
                    formatter.write_dl(rows)


@click.command(cls=_Train, more=_parameters)
@paths_argument
@click.option("--out", required=True, metavar="DIR", help="The model's folder.")
@click.option("--threads", type=click.IntRange(1), help="Cores to use. [default: all]")
@click.option("--start-from", metavar="DIR", help="Continue training this model, whose settings become defaults.")
@click.option("--slim", is_flag=True, help="Save space: do not store the weights that only --start-from reads.")
def train(model: str, paths: tuple[str, ...], **options: Any) -> None:
    """Train a model. If it is interrupted, the same command continues.

    A PATH is a file, a folder or an archive, or - for standard input. `synsem train MODEL --help` shows only the
    flags of that model.

    \b
    Example:
      synsem train cbsowm my-texts/ --out model
      synsem train cbsowm more-texts/ --start-from model --out later-model
    """
    import synsem
    from synsem.common.progress import log

    vectors = synsem.train(model, [Path(path) for path in paths], **given(options))
    log.info("Stored %s words in %s.", f"{len(vectors):,}", options["out"])
