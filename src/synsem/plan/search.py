"""The search behind the `best` recipe: each step from the paper's recipe to it, and the turns not taken."""

from synsem.models.kinds import Settings
from synsem.models.settings import BEST, BEST_STEPS, resolve

HELD_OUT = 50  # a PAS candidate is scored on one sentence in this many

# Per step, the changes that were tried on top of it and did no better.
_ALTERNATIVES: dict[str, dict[str, Settings]] = {
    "output vectors added": {
        "every negative drawn afresh": {"reuse": 1},
        "a weaker tie": {"tie": 0.01},
        "half the rate": {"rate": 0.05},
        "four neighbours": {"sequence_window": 2},
    },
    "a logistic loss with 5 negatives": {
        "no subsampling": {"subsample": 0},
        "Add_nl": {"composition": "add-nl"},
        "Add_l": {"composition": "add-l"},
        "Add_l and 10 passes": {"composition": "add-l", "epochs": 10},
    },
    "192 dimensions": {"Add_l at that size": {"composition": "add-l"}},
}


def candidates(model: str) -> dict[str, Settings]:
    """Each candidate's values for the settings that the search varies."""
    paper = resolve(model)
    settings = {name: paper[name] for name in BEST[model]} | ({"held_out": HELD_OUT} if "held_out" in paper else {})
    found = {"paper": settings}
    for step, changes in BEST_STEPS[model].items():
        found[f"+ {step}"] = settings = settings | changes
        found |= {f"(or with {name})": settings | other for name, other in _ALTERNATIVES.get(step, {}).items()}
    return found
