"""Each kind of model is a type of its own, and stays that type."""

import copy
import pickle
from pathlib import Path

import numpy as np
import pytest

import synsem
from synsem.storage.stored import Result, save
from synsem.vectors.morphological import MorphologicalVectors
from synsem.vectors.parsed import ParsedVectors
from synsem.vectors.pas import PasVectors

STORED = Path(__file__).parent / "stored"


@pytest.mark.parametrize("format", ["format-1", "format-2"])
@pytest.mark.parametrize(("name", "kind"), [("cbsowm", MorphologicalVectors), ("pas-clblm", PasVectors)])
def test_a_model_keeps_its_kind_and_its_answers_when_copied(format, name, kind):
    model = synsem.load(STORED / format / name)
    phrase = model.words[:2]
    for other in (pickle.loads(pickle.dumps(model)), copy.deepcopy(model), model.replace()):
        assert type(other) is kind and isinstance(other, synsem.Vectors)
        assert np.array_equal(other.compose(phrase, "VO"), model.compose(phrase, "VO"))
        assert np.array_equal(other.embed([phrase]), model.embed([phrase]))
    assert copy.deepcopy(model).words is not model.words


def test_word_vectors_of_a_parsed_corpus_have_lemmas_but_add_phrases_and_predict_nothing(tmp_path):
    result = Result(["otter_NN", "swim_VB"], np.array([9, 7]), np.eye(2, dtype=np.float32))
    result.tables["lemmas"] = [("swam", "VB", "swim_VB")]
    save(result, tmp_path / "model", {})
    model = synsem.load(tmp_path / "model")
    assert type(model) is ParsedVectors
    assert model.compose("otter swam", "SV").tolist() == [1, 1]
    with pytest.raises(synsem.SynsemError, match="Only pas-lblm and pas-clblm"):
        model.fillers("swim")
    with pytest.raises(synsem.SynsemError, match="Only cbom and cbsowm"):
        model.with_built(["otters"])
