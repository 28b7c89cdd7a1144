"""Hugging Face's models and fastText's, as vectors."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest
from hub_folders import WORDS, byte_level, numbers, safetensors, save_model, sentencepiece, wordpiece

import synsem
from synsem import SynsemError

TABLE, OTHER = numbers(16), numbers(16, seed=1)


@pytest.mark.parametrize(
    ("make", "tokens", "pieces"),
    [
        (wordpiece, WORDS, ["ing", "##ing", "[unused0]", "[CLS]", ","]),
        (byte_level, ["Ġthe", "Ġwalk", "ĠWalk", "Ġwalked", "ĠcafÃ©"], ["ing", "Ġthe", "<|end|>", ","]),
        (sentencepiece, ["▁the", "▁walk", "▁Walk", "▁walked", "café"], ["▁the", "<unk>", ","]),
    ],
)
def test_each_kind_of_vocabulary_gives_its_whole_words(tmp_path, make, tokens, pieces):
    tokeniser = make()
    table = numbers(tokeniser.get_vocab_size() + 3)
    model = synsem.load(save_model(tmp_path, tokeniser, {"wte.weight": table}))
    assert np.array_equal(model[WORDS], table[[tokeniser.token_to_id(token) for token in tokens]])
    assert not set(pieces) & set(model.words) and "WALKED" in model


def test_the_alphabet_does_not_pass_for_the_commonest_words(tmp_path):
    assert synsem.load(save_model(tmp_path, wordpiece(), {"wte.weight": TABLE})).words == [*WORDS, "a", "ж"]


@pytest.mark.parametrize("make", [wordpiece, byte_level])
def test_the_older_files_of_a_vocabulary_serve_too(tmp_path, make):
    tokeniser = make()
    expected = synsem.load(save_model(tmp_path, tokeniser, {"wte.weight": numbers(400)}))
    (tmp_path / "tokenizer.json").unlink()
    with pytest.raises(SynsemError, match="has no tokenizer.json"):
        synsem.load(tmp_path)
    tokeniser.save_model(str(tmp_path))
    assert synsem.load(tmp_path).to_pandas().equals(expected.to_pandas())


@pytest.mark.parametrize(
    ("wanted", "others"),
    [
        ("bert.embeddings.word_embeddings.weight", ["bert.embeddings.position_embeddings.weight"]),
        ("model.embed_tokens.weight", ["lm_head.weight", "model.layers.0.mlp.weight"]),
        ("model.encoder.embed_tokens.weight", ["decoder.embed_tokens.weight"]),
        ("backbone.lookup", ["lm_head.weight", "wpe.weight", "h.0.weight"]),
        ("lm_head.weight", ["h.0.weight"]),
    ],
)
def test_the_input_table_is_found(tmp_path, wanted, others):
    model = synsem.load(save_model(tmp_path, wordpiece(), {wanted: TABLE} | dict.fromkeys(others, OTHER)))
    assert model.info["hub"]["table"] == wanted and np.array_equal(model["the"], TABLE[8])


@pytest.mark.parametrize("kind", ["float16", "bfloat16"])
def test_short_floats_are_widened(tmp_path, kind):
    table = TABLE.astype(getattr(pytest.importorskip("ml_dtypes"), kind, kind))
    vector = synsem.load(save_model(tmp_path, wordpiece(), {"shared.weight": table}))["the"]
    assert vector.dtype == np.float32 and np.array_equal(vector, table[8].astype(np.float32))


def test_only_the_shard_with_the_table_is_needed(tmp_path):
    save_model(tmp_path, wordpiece(), {}).joinpath("model.safetensors").unlink()
    shards = {"lm_head.weight": "1.safetensors", "model.embed_tokens.weight": "2.safetensors"}
    (tmp_path / "model.safetensors.index.json").write_text(json.dumps({"weight_map": shards}))
    with pytest.raises(SynsemError, match="lacks the file 2.safetensors"):
        synsem.load(tmp_path)
    safetensors.save_file({"model.embed_tokens.weight": TABLE}, tmp_path / "2.safetensors")
    assert np.array_equal(synsem.load(tmp_path)["the"], TABLE[8])


@pytest.mark.parametrize(
    ("tensors", "message"),
    [
        ({"one": TABLE, "two": OTHER}, "any of one, two could be"),
        ({"lm_head.weight": TABLE}, "no table of 13 rows"),
        ({"wte.weight": TABLE[:10]}, "no table of 13 rows"),
        ({"wte.weight": TABLE.astype(np.int8)}, "is quantised"),
        ({"wte.weight": TABLE * np.nan}, "not finite"),
    ],
)
def test_a_doubtful_table_is_refused(tmp_path, tensors, message):
    with pytest.raises(SynsemError, match=message):
        synsem.load(save_model(tmp_path, wordpiece(), tensors, tie_word_embeddings=False))


def test_damage_and_pickles_are_named(tmp_path):
    weights = save_model(tmp_path, wordpiece(), {"wte.weight": TABLE}) / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:-9])
    with pytest.raises(SynsemError, match="cannot be read"):
        synsem.load(tmp_path)
    weights.rename(tmp_path / "pytorch_model.bin")
    with pytest.raises(SynsemError, match="pickles"):
        synsem.load(tmp_path)


def test_a_bad_name_or_a_missing_extra_gives_one_line(run, monkeypatch):
    assert run("neighbours", "hf:a/b/c", "walk", status=1).count("\n") == 1
    monkeypatch.setitem(sys.modules, "safetensors", None)
    printed = run("neighbours", "hf:owner/name", "walk", status=1)
    assert printed.count("\n") == 1 and "'.[hub]'" in printed


def test_an_unknown_name_gives_one_line(server, tmp_path, monkeypatch):
    monkeypatch.setattr(server.RequestHandlerClass, "do_HEAD", server.RequestHandlerClass.do_GET, raising=False)
    environment = os.environ | {"HF_ENDPOINT": server.url, "HF_HOME": str(tmp_path), "HF_HUB_OFFLINE": "0"}
    command = [sys.executable, "-m", "synsem", "neighbours", "hf:no/such", "walk"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 1 and done.stderr.count("\n") == 1 and "hf:no/such. Check the name" in done.stderr


def test_a_fasttext_model_gives_its_words_with_their_ngrams(tmp_path):
    fasttext = pytest.importorskip("gensim.models.fasttext")
    trained = fasttext.FastText([WORDS] * 5, vector_size=4, bucket=20, workers=1)
    fasttext.save_facebook_model(trained, str(path := tmp_path / "model.bin"))
    np.testing.assert_allclose(synsem.load(path)[WORDS], trained.wv[WORDS], atol=1e-6)
    path.write_bytes(path.read_bytes()[:150])
    with pytest.raises(SynsemError, match="cut short"):
        synsem.load(path)
