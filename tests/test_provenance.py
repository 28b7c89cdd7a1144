"""Which edits change the digest of a job's code. The system tests follow such edits through the workflow."""

import pytest

from synsem.common import provenance
from synsem.common.registry import module_of
from synsem.models.model import models
from synsem.training.train import training_code

SCRIPTS = provenance.PACKAGE.parents[1] / "workflow/scripts"
CODE = '''"""A module."""
import math

class ToySettings:
    size: int = 1

def area(r):
    """The area."""
    return math.pi * r**2  # of a circle
'''


@pytest.mark.parametrize(
    ("old", "new", "same"),
    [
        ("of a circle", "of a disc", True),
        ("The area.", "Return the area.", True),
        ("math.pi * r**2", "(\n        math.pi * (r ** 2)\n    )", True),
        ("size: int = 1", "size: int = 1\n    depth: int = 0", True),
        ("area(r)", "area(r: float) -> float", True),
        ("r**2", "r**3", False),
        ("import math", "import cmath as math", False),
    ],
)
def test_only_an_edit_to_what_runs_changes_the_digest(saved, old, new, same):
    before, after = saved(CODE, "before.py"), saved(CODE.replace(old, new), "after.py")
    assert (provenance.code_digest(before) == provenance.code_digest(after)) == same


def modules(*code):
    ours, libraries = provenance.reached(*code)
    return {str(module) for module, _ in ours}, libraries


def test_only_what_a_script_can_reach_counts(saved):
    script = saved("from synsem.common import files\nfiles.write_json('a', 1)\n", "script.py")
    names = {name for module, name in provenance.reached(script)[0] if module == "synsem.common.files"}
    assert {"write_json", "write_text", "replacing"} < names and "digest_file" not in names


@pytest.mark.parametrize("model", models().values(), ids=list(models()))
def test_training_depends_on_its_own_model_and_on_no_query_or_report(model):
    ours, libraries = modules(SCRIPTS / "train.py", *training_code(model.resolve("best" if model.best else "paper")))
    assert "numba" in libraries and any(name.startswith("synsem.kernels") for name in ours)
    assert module_of(model) in ours and len(ours & set(map(module_of, models().values()))) <= 2
    assert not [name for name in ours if name.startswith(("synsem.vectors.queries", "synsem.report"))]


def test_shared_code_and_all_that_a_registry_finds_count():
    assert "synsem.common.languages" in modules(SCRIPTS / "vocabulary_lexicon.py")[0]
    assert set(map(module_of, models().values())) < modules(SCRIPTS / "table1.py")[0]


@pytest.mark.parametrize("script", ["prose", "parse"])
def test_parsing_depends_on_neither_numpy_nor_the_extraction_rules(script):
    ours, libraries = modules(SCRIPTS / f"{script}.py")
    assert "numpy" not in libraries
    assert not [name for name in ours if name.startswith(("synsem.structures", "synsem.trees"))]
