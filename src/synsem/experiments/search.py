"""The steps that lead from a paper's recipe to the `best` one, as variants to train and score."""

from synsem.experiments.variants import Variant
from synsem.models.model import models

HELD_OUT = 50  # a PAS candidate is scored on one sentence in this many
# The development data that each model's candidates are scored on.
TASKS = {"cbsowm": ("development",), "pas-clblm": ("development", "bird", "ks2013", "ml2008", "relpron")}


def candidates(name: str) -> list[Variant]:
    """The paper's recipe, and then each step added in turn. Each fixes all the settings that the steps change."""
    model = models()[name]
    paper = model.resolve("paper")
    settings = {key: paper[key] for key in model.best} | ({"held_out": HELD_OUT} if model.parsed else {})
    found = {"paper": settings}
    for step, changes in model.best_steps.items():
        found[f"+ {step}"] = settings = settings | changes
    return [Variant(label, label, name, "best", fixed) for label, fixed in found.items()]
