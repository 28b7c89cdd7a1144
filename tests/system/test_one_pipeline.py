"""The command and the workflow store the same model, with the same facts."""

import json

import pytest

import synsem
from synsem.models.model import models

pytestmark = pytest.mark.system


def test_each_model_is_stored_alike(workflow, text, trees, saved, tmp_path):
    lexicon, settings = saved("dogs\tdog\ts\nkine\tcow\ten\n", "mine.tsv"), {"dim": 8, "epochs": 2}
    config = {"corpus": str(text), "parsed": str(trees), "lexicon": str(lexicon), "language": "en", "max_words": 30_000}
    config["experiments"] = {"all": {"models": list(models()), "training": settings, "tests": ["analogy"]}}
    saved(json.dumps(config), "mine.json")
    workflow(tmp_path, "results/experiments/all.tsv", "--configfile", "mine.json")
    stored = [synsem.load(path.parent, verify=True).info for path in tmp_path.glob("results/models/*/*/model.json")]
    stored = [info for info in stored if info["settings"]["epochs"]]  # the control `lexicon-only` is not trained
    assert sorted(info["settings"]["model"] for info in stored) == sorted(models())
    for info in stored:
        model = models()[info["settings"]["model"]]
        options = settings | {"recipe": "paper", "language": "en", "max_words": 30_000}
        options |= {"lexicon": lexicon} if "lexicon" in info else {}
        own = synsem.train(model.name, trees if model.parsed else text, tmp_path / model.name, slim=True, **options)
        assert own.info == info, model.name  # it has a checksum of every file
