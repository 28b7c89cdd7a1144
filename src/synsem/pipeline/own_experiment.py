"""A researcher's own experiment, as the config's key `experiments` describes it."""

import itertools
import math
from typing import Any

from pydantic import Field, TypeAdapter, ValidationError

from synsem.common.errors import SynsemError, unknown
from synsem.common.options import Count, Options, allowed
from synsem.evaluation.tasks import tasks
from synsem.models.model import all_settings, models, models_with
from synsem.pipeline.paths_in_config import PathText
from synsem.pipeline.variants import Variant, named, variants

MOST_MODELS = 10_000
DATA_KEYS: dict[str, Any] = {"corpus": PathText, "max_words": Count, "lexicon": PathText}  # may vary, as settings do


class OwnExperiment(Options):
    models: list[str] = Field(min_length=1, description="Models, or other rows of our tables, such as `cbsowm-best`.")
    vary: dict[str, Any] = Field({}, description="A list of values for each key. Several keys give every combination.")
    training: dict[str, Any] = Field({}, description="Settings that all its models share.")
    seeds: int | None = Field(None, ge=1, description="How often each model is trained. By default, the key `seeds`.")
    tests: list[str] = Field([], description="Tasks. By default, `analogy` for word models and `phrases` for PAS.")

    def checked_variants(self) -> list[Variant]:
        """Its rows. Raises an error for a name that is unknown, or a key that one of the rows cannot take."""
        for name in self.models:
            if name not in variants():
                raise unknown("model", name, variants())
        for name in self.tests:
            if name not in tasks():
                raise unknown("test", name, tasks())
        for key in self.vary:
            if key in self.training:
                raise SynsemError(f"{key} is under both vary and training. Keep one.")
        chosen = named(*self.models)
        for key, variant in itertools.product([*self.vary, *self.training], chosen):
            _check_key(key, variant)
        return chosen

    def shared(self) -> dict[str, Any]:
        return {key: _typed(key, value) for key, value in self.training.items()}

    def points(self, seeds: int) -> list[dict[str, Any]]:
        """Every combination of the varied values."""
        values = {key: _values(key, given) for key, given in self.vary.items()}
        count = math.prod(map(len, values.values())) * len(set(self.models)) * seeds
        if count > MOST_MODELS:
            raise SynsemError(f"That is {count:,} models, and the limit is {MOST_MODELS:,}. Vary fewer values.")
        return [dict(zip(values, point, strict=True)) for point in itertools.product(*values.values())]


def _check_key(key: str, variant: Variant) -> None:
    model = models()[variant.model]
    if key == "seed":
        raise SynsemError("Set `seeds`, the number of repetitions, in place of `seed`.")
    if key not in DATA_KEYS and key not in all_settings():
        raise unknown("setting", key, [*DATA_KEYS, *all_settings()])
    if key not in DATA_KEYS and key not in model.defaults:
        raise SynsemError(f"{variant.name} has no setting {key}. It is for {', '.join(models_with(key))}.")
    if key == "lexicon" and not model.needs_lexicon:
        raise SynsemError(f"{variant.name} uses no lexicon. Put it in an experiment of its own.")
    if key in variant.fixed and key != "epochs":  # the untrained control may stand beside any number of epochs
        raise SynsemError(f"{variant.name} fixes {key}. Name the model {model.name} instead.")


def _values(key: str, given: Any) -> list[Any]:
    if not isinstance(given, list) or not given or any(isinstance(value, dict | list) for value in given):
        raise SynsemError(f"vary.{key} takes a list of values, as in {key}: [{given or '...'}].")
    return list(dict.fromkeys(_typed(key, value) for value in given))


def _typed(key: str, value: Any) -> Any:
    """A value in the type of its key, since the command line gives all as text. `max_words` may be null, for all."""
    if key == "max_words" and value in (None, "null"):
        return None
    kind: Any = DATA_KEYS.get(key) or all_settings()[key].annotation
    try:
        return TypeAdapter(kind).validate_python(value if kind is PathText else str(value))
    except ValidationError as error:
        values = allowed(all_settings()[key]) if key in all_settings() else ""
        reason = f"It must be {values}" if values else error.errors()[0]["msg"]
        raise SynsemError(f"{key} cannot be {value!r}: {reason}.") from None
