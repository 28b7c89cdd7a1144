"""Hugging Face's models and fastText's, as vectors."""

import gzip
import json
import shutil
import struct
import sys

import numpy as np
import pytest
from hub_folders import WORDS, byte_level, numbers, safetensors, save_model, sentencepiece, tokenizers, wordpiece
from loopback import Reply

import synsem
from synsem import SynsemError
from synsem.exchange.library_folders import write_folder

TABLE, OTHER = numbers(16), numbers(16, seed=1)
COMMIT = "c0" * 20


@pytest.mark.parametrize(
    ("make", "tokens", "pieces"),
    [
        (wordpiece, WORDS, ["ing", "##ing", "[unused0]", "[CLS]", ","]),
        (byte_level, ["Ġthe", "Ġwalk", "ĠWalk", "Ġwalked", "ĠcafÃ©"], ["ing", "Ġthe", "<|end|>", ","]),
        (sentencepiece, ["▁the", "▁walk", "▁Walk", "▁walked", "▁café"], ["ing", "▁the", "<unk>", ","]),
    ],
)
def test_each_kind_of_vocabulary_gives_its_whole_words(tmp_path, make, tokens, pieces):
    tokeniser = make()
    table = numbers(tokeniser.get_vocab_size() + 3)
    model = synsem.load(save_model(tmp_path, tokeniser, {"wte.weight": table}))
    assert np.array_equal(model[WORDS], table[[tokeniser.token_to_id(token) for token in tokens]])
    assert not set(pieces) & set(model.words) and "WALKED" in model


def test_a_byte_level_vocabulary_keeps_chinese_words_and_digits(tmp_path):
    tokeniser = tokenizers.ByteLevelBPETokenizer()
    splitters = tokenizers.pre_tokenizers
    tokeniser.pre_tokenizer = splitters.Sequence([splitters.Digits(), splitters.ByteLevel(add_prefix_space=False)])
    tokeniser.train_from_iterator(["学生，老师。ing 42 walk 学生"] * 2, show_progress=False)
    table = numbers(tokeniser.get_vocab_size())
    model = synsem.load(save_model(tmp_path, tokeniser, {"wte.weight": table}))
    for word in ("学生", "老师", "42", "7"):
        assert np.array_equal(model[[word]], table[tokeniser.encode(word).ids])
    assert "walk" in model.words and "ing" not in model.words


def test_a_unigram_vocabulary_keeps_chinese_words(tmp_path):
    model = synsem.load(save_model(tmp_path, sentencepiece("学生", "ment"), {"shared.weight": TABLE}))
    assert model.words == [*WORDS, "学生"]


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


def static_model(folder, subfolder):
    """Laid out as sentence-transformers saves a StaticEmbedding."""
    (folder / subfolder).mkdir(parents=True)
    save_model(folder / subfolder, wordpiece(), {"embedding.weight": TABLE}).joinpath("config.json").unlink()
    (folder / "modules.json").write_text(json.dumps([{"idx": 0, "path": subfolder}]))
    return folder


@pytest.fixture
def publish(server, tmp_path, monkeypatch):
    """Serves a folder as the hub's model hf:me/mine, with an empty cache."""
    from huggingface_hub import constants

    def answer_head(handler):
        reply = server.reply(handler.path)
        handler.send_response(reply.status)
        for name, value in (reply.headers | {"Content-Length": len(reply.body)}).items():
            handler.send_header(name, value)
        handler.end_headers()

    monkeypatch.setattr(server.RequestHandlerClass, "do_HEAD", answer_head, raising=False)
    monkeypatch.setattr(constants, "ENDPOINT", server.url)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", server.url + "/{repo_id}/{revision}/{filename}")
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)

    def serve(folder):
        for number, file in enumerate(folder.rglob("*.*")):
            reply = Reply(file.read_bytes(), headers={"X-Repo-Commit": COMMIT, "ETag": f'"{number}"'})
            for revision in ("main", COMMIT):
                server.files[f"/me/mine/{revision}/{file.relative_to(folder)}"] = [reply]

    return serve


def test_an_unknown_name_gives_one_line(publish, run):
    printed = run("neighbours", "hf:no/such", "walk", status=1)
    assert printed.count("\n") == 1 and "hf:no/such. Check the name" in printed


def test_a_commit_is_asked_for_by_name(publish, server, tmp_path):
    publish(save_model(tmp_path / "mine", wordpiece(), {"wte.weight": TABLE}))
    assert synsem.load(f"hf:me/mine@{COMMIT}").info["hub"]["commit"] == COMMIT
    assert not [path for path in server.hits if "/main/" in path]


@pytest.mark.parametrize("status", [401, 403])
@pytest.mark.parametrize("file", ["tokenizer.json", "model.safetensors"])
def test_a_refused_file_is_not_taken_for_a_missing_one(publish, server, tmp_path, file, status):
    publish(save_model(tmp_path / "mine", wordpiece(), {"wte.weight": TABLE}))
    server.files[f"/me/mine/{COMMIT}/{file}"] = [status]
    with pytest.raises(SynsemError, match=f"refused {file} of hf:me/mine .HTTP {status}"):
        synsem.load("hf:me/mine")


def test_a_cached_sharded_model_loads_offline(publish, server, tmp_path, monkeypatch):
    """snapshot_download leaves such a cache, with no record of the files that the model lacks."""
    cached = tmp_path / "cache/models--me--mine"
    (cached / "refs").mkdir(parents=True)
    (cached / "refs/main").write_text(COMMIT)
    (cached / "snapshots").mkdir()
    folder = save_model(cached / "snapshots" / COMMIT, wordpiece(), {"wte.weight": TABLE})
    shard = (folder / "model.safetensors").rename(folder / "1.safetensors")
    (folder / "model.safetensors.index.json").write_text(json.dumps({"weight_map": {"wte.weight": shard.name}}))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    assert np.array_equal(synsem.load("hf:me/mine")["the"], TABLE[8])
    shard.unlink()
    with pytest.raises(SynsemError, match="1.safetensors of hf:me/mine is not in the cache, and HF_HUB_OFFLINE"):
        synsem.load("hf:me/mine")
    assert not server.hits


@pytest.mark.parametrize("subfolder", ["", "0_StaticEmbedding"])
def test_a_static_sentence_transformers_model_needs_no_config(publish, tmp_path, subfolder):
    publish(static_model(tmp_path / "mine", subfolder))
    for name in (tmp_path / "mine", "hf:me/mine"):
        assert np.array_equal(synsem.load(name)["the"], TABLE[8])


def test_a_model_cannot_name_files_outside_its_folder(tmp_path):
    folder = static_model(tmp_path / "mine", "inner")
    shutil.move(folder / "inner", tmp_path)
    (folder / "modules.json").write_text('[{"path": "../inner"}]')
    with pytest.raises(SynsemError, match="outside it"):
        synsem.load(folder)


def test_model2vecs_shared_rows_and_weights_are_applied(tmp_path):
    mapping, weights = np.arange(13) % 3, np.linspace(0.1, 2, 13)
    tensors = {"embeddings": TABLE[:3], "mapping": mapping, "weights": weights}
    model = synsem.load(save_model(tmp_path, wordpiece(), tensors))
    np.testing.assert_allclose(model[WORDS], TABLE[mapping[8:]] * weights[8:, None], rtol=1e-6)


def test_our_own_model2vec_export_gives_its_words_and_no_character_ngrams(saved, tmp_path):
    words = ["the", "walking", "a", "café", "don't", "42", "学"]
    rows = [" ".join([word, *map(str, vector)]) for word, vector in zip(words, TABLE, strict=False)]
    ours = synsem.load(saved("\n".join(rows), "ours.vec"))
    write_folder(ours, "model2vec", None, True, tmp_path / "export", [])
    model = synsem.load(tmp_path / "export")
    assert model.words == words
    table = safetensors.load_file(tmp_path / "export/model.safetensors")["embeddings"]
    assert np.array_equal(model.vectors, table[1 : len(words) + 1])


@pytest.fixture(params=["current", "old"])
def fasttext_model(request, tmp_path):
    """The path of a fastText model in each format, and its words' vectors."""
    fasttext = pytest.importorskip("gensim.models.fasttext")
    trained = fasttext.FastText([WORDS] * 5, vector_size=4, bucket=20, workers=1)
    path = tmp_path / "model.bin"
    fasttext.save_facebook_model(trained, str(path))
    if request.param == "old":  # no magic number, version, count of pruned n-grams or flag for quantisation
        data = path.read_bytes()
        matrix_start = data.index(struct.pack("<2q", len(WORDS) + 20, 4))
        path.write_bytes(data[8:84] + data[92 : matrix_start - 1] + data[matrix_start:])
    return path, trained.wv[WORDS]


def test_a_fasttext_model_gives_its_words_with_their_ngrams(fasttext_model):
    path, vectors = fasttext_model
    np.testing.assert_allclose(synsem.load(path)[WORDS], vectors, atol=1e-6)
    path.write_bytes(gzip.compress(path.read_bytes()))
    with pytest.raises(SynsemError, match="compressed fastText model"):
        synsem.load(path)


def test_a_fasttext_model_that_is_cut_anywhere_in_its_vocabulary_or_vectors_is_refused(fasttext_model):
    path, _ = fasttext_model
    data = path.read_bytes()
    for size in [*range(76, 200), 400, 550]:
        path.write_bytes(data[:size])
        with pytest.raises(SynsemError, match="cut short"):
            synsem.load(path)
