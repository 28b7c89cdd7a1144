"""A researcher's own experiment, as the config's key `experiments` describes it."""

import itertools
import math
from typing import Any

from pydantic import Field, TypeAdapter, ValidationError

from synsem.common.errors import SynsemError, unknown
from synsem.common.options import Options, allowed
from synsem.evaluation.tasks import tasks
from synsem.experiments.experiment import DATA_KEYS, Experiment
from synsem.experiments.variants import Variant, variants
from synsem.models.model import all_settings, models, models_with

MOST_MODELS = 10_000


class OwnExperiment(Options):
    models: list[str] = Field(min_length=1, description="Models, or other rows of our tables, such as `cbsowm-best`.")
    vary: dict[str, Any] = Field({}, description="A list of values for each key. Several keys give every combination.")
    training: dict[str, Any] = Field({}, description="Settings that all its models share.")
    seeds: int | None = Field(None, ge=1, description="How often each model is trained. By default, the key `seeds`.")
    tests: list[str] = Field([], description="Tasks. By default, `analogy` for word models and `phrases` for PAS.")

    def experiment(self, seeds: int) -> Experiment:
        """Check the description, and return the experiment. `seeds` is used unless it gives its own."""
        for name in set(self.models) - set(variants()):
            raise unknown("model", name, variants())
        for name in set(self.tests) - set(tasks()):
            raise unknown("test", name, tasks())
        for key in self.vary.keys() & self.training.keys():
            raise SynsemError(f"{key} is under both vary and training. Keep one.")
        chosen, seeds = [variants()[name] for name in dict.fromkeys(self.models)], self.seeds or seeds
        for key, variant in itertools.product([*self.vary, *self.training], chosen):
            _check_key(key, variant)
        lists = {key: _values(key, given) for key, given in self.vary.items()}
        if (count := math.prod(map(len, lists.values())) * len(chosen) * seeds) > MOST_MODELS:
            raise SynsemError(f"That is {count:,} models, and the limit is {MOST_MODELS:,}. Vary fewer values.")
        shared = {key: _typed(key, value) for key, value in self.training.items()}
        points = [dict(zip(lists, values, strict=True)) for values in itertools.product(*lists.values())]
        return Experiment(chosen, seeds, "usual", points, shared=shared, tests=self.tests, exact_seeds=bool(self.seeds))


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
    if key in variant.fixed and key != "epochs":  # the untrained control may stand beside any number of passes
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
        return TypeAdapter(kind).validate_python(str(value))
    except ValidationError as error:
        fault = allowed(all_settings()[key]) if key in all_settings() else ""
        reason = f"It must be {fault}" if fault else error.errors()[0]["msg"]
        raise SynsemError(f"{key} cannot be {value!r}: {reason}.") from None
