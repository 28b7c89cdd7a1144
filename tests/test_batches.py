"""Texts, out-of-vocabulary words and analogies go in batches. Here each result is worked out alone, by its formula."""

import hashlib
import unicodedata

import numpy as np
import pytest

import synsem
from synsem import SynsemError
from synsem.common.norms import unit
from synsem.morphology import ngrams
from synsem.morphology.segmentation import NULL
from synsem.vectors import analogies
from synsem.vectors.morphological import MorphologicalVectors
from synsem.vectors.oov import known_pieces
from synsem.vectors.whitening import whitening

SEMANTIC_DIM = 6
NAMED = ["walk", "walked", "otter", "boat", "house", "café", "한국어", "a😀b", "1990", "banana"]
UNSEEN = ["ottered", "Ottered", "houseboat", "walkable", "cafés", "한국", "😀", "1991", "nanana", "ψψ", "!", "a\ud800"]


@pytest.fixture(params=[True, False], ids=["smoothed", "plain"])
def model(request):
    """Over 500 words start with "pre", so that only the commonest of them stand for that n-gram."""
    generator = np.random.default_rng(0)
    words = NAMED + list(dict.fromkeys("pre" + "".join(generator.choice(list("abdelnot"), 5)) for _ in range(700)))
    return MorphologicalVectors(
        words,
        generator.standard_normal((len(words), 10), np.float32),
        {"settings": {"smooth": request.param}, "tokeniser": "unicode", "lowercase": True},
        semantic_dim=SEMANTIC_DIM,
        counts=100_000 // np.arange(1, len(words) + 1) ** 1.5,
        splits={"walked": ("walk", "ed")},
        suffixes={suffix: generator.standard_normal(4, np.float32) for suffix in (NULL, "ed")},
    )


def inner(word):
    marked = unicodedata.normalize("NFD", f"<{word}>")
    return {marked[start : start + size] for size in range(3, 7) for start in range(len(marked) - size + 1)}


def endings(word):
    return {unicodedata.normalize("NFD", word)[-size:] for size in range(1, 7)}


def characters(word):
    return set(unicodedata.normalize("NFD", word))


def ngram_direction(model, word, space):
    trusts = np.sqrt(np.minimum(model.counts / 100, 1))
    total = np.zeros(model.matrix(space).shape[1])
    for ngrams_of in (inner if space == "semantic" else endings, characters):
        of_each_word = list(map(ngrams_of, model.words))
        for ngram in ngrams_of(word):
            rows = [row for row, own in enumerate(of_each_word) if ngram in own]
            if rows:
                trust = trusts[rows].sum()
                mean = np.average(model.matrix(space)[rows[:500]], axis=0, weights=trusts[rows[:500]])
                total += trust / (trust + 1) ** 1.5 * mean
        if total.any():
            break
    return unit(total)


def built(model, word):
    split = model.oov_split(word)
    word = word.lower()
    semantic_length, syntactic_length = map(np.linalg.norm, np.split(model.vectors[-1], [SEMANTIC_DIM]))
    if split:
        semantic = model.vector(split[0], "semantic")
        syntactic = model.suffixes[split[1]]
        if not model.info["settings"]["smooth"]:
            return np.concatenate([semantic, syntactic])
        semantic = unit(semantic)
    else:
        pieces = known_pieces(word, model.words)
        semantic = sum(len(piece) / len(word) * unit(model.vector(piece, "semantic")) for piece in pieces)
        syntactic = syntactic_length * ngram_direction(model, word, "syntactic")
    semantic = semantic_length * unit(semantic + ngram_direction(model, word, "semantic"))
    return np.concatenate([semantic, syntactic]) if semantic.any() else np.zeros(10)


def spelling(word):
    marked = f"<{word}>"
    grams = [word] + [marked[start : start + size] for size in (3, 4) for start in range(len(marked) - size + 1)]
    digests = [hashlib.shake_128(gram.encode(errors="surrogatepass")).digest(SEMANTIC_DIM) for gram in grams]
    return unit(sum(np.frombuffer(digest, np.uint8) - 127.5 for digest in digests))


def embedded(model, words):
    words = [word for word in words if any(map(str.isalnum, word))]
    if not any(word in model or model.has_known_part(word) for word in words):
        return np.zeros(SEMANTIC_DIM)
    vectors, weights = [], []
    for word in words:
        if word in model:
            own = model.vector(word, "semantic")
            weights.append(model.word_weights[model.find(word)])
            length = 0
        else:
            own = built(model, word)[:SEMANTIC_DIM]
            weights.append(model.word_weights.max())
            length = 0.6 if own.any() else 1.2
        if word.isdigit():
            length = 1.5
        vectors.append(unit(own) @ whitening(model, "semantic") + length * spelling(word.lower()))
    return np.average(vectors, axis=0, weights=weights)


def test_a_batch_of_words_is_built_as_each_would_be_by_the_formula(model, monkeypatch):
    monkeypatch.setattr(ngrams, "_HASHED_LETTERS", 20)
    monkeypatch.setattr(ngrams, "_COMMON", 2)
    words = [*UNSEEN, "prexyz", ""]
    expected = np.array([built(model, word) for word in words])
    np.testing.assert_allclose(model.oov_vectors(words), expected, atol=1e-5)
    np.testing.assert_allclose(model.oov_vectors(words, "semantic"), expected[:, :SEMANTIC_DIM], atol=1e-5)
    np.testing.assert_allclose(model.oov_vectors(words, "syntactic"), expected[:, SEMANTIC_DIM:], atol=1e-5)
    assert np.array_equal(model.vector("houseboat", build=True), model.oov_vectors(words)[2])
    assert model.oov_vector("ψψ") is None and model.oov_vectors([]).shape == (0, 10)


def test_blocks_of_any_size_give_each_text_its_weighted_mean(model, monkeypatch, caplog):
    texts = [NAMED + UNSEEN, ["Otter", "otter", "1990"], ["ψψ", "nanana"], [], ["houseboat", "ψψ"], ["boat"] * 9]
    whole = model.embed(texts)
    np.testing.assert_allclose(whole, [embedded(model, words) for words in texts], atol=1e-5)
    for name in ("embedding._BLOCK_TOKENS", "embedding._BLOCK_TEXTS", "whitening._WORDS_AT_ONCE"):
        monkeypatch.setattr(f"synsem.vectors.{name}", 2)
        caplog.clear()
        assert np.array_equal(model.embed(texts), whole)
        assert "2 of 6 texts" in caplog.text and "number 3" in caplog.text


@pytest.mark.parametrize("query", ["otter houseboat", "Ottered walk boat", "the otter ottered to a ψψ houseboat."])
def test_a_query_that_builds_gets_the_vector_of_an_extended_model_without_making_one(model, monkeypatch, query):
    expected = model.with_built(model.query_words(query)).query_vector(query)
    monkeypatch.setattr(synsem.Vectors, "replace", None)
    np.testing.assert_allclose(model.query_vector(query, build=True), expected, atol=1e-4)


def test_a_phrase_with_a_word_that_cannot_be_built_names_it(model):
    with pytest.raises(SynsemError, match="ψψ"):
        model.neighbours("ottered ψψ", build=True)


@pytest.mark.parametrize("token", ["a" * 4097, "é" * 2049, "ab" * 250_000], ids=["ascii", "bytes", "huge"])
def test_a_token_over_the_limit_is_refused(model, token):
    for call in (
        lambda: model.embed(f"otter {token}"),
        lambda: model.embed([["otter", token]], weighted=False),
        lambda: model.vector(token),
        lambda: model.vector(token, build=True),
        lambda: model.neighbours(f"otter {token}", build=True),
        lambda: model.similarity("otter", f"an otter in a {token}."),
        lambda: model.analogy("walk", "walked", token),
        lambda: model.compose(["otter", token]),
    ):
        with pytest.raises(SynsemError, match="over 4,096 bytes"):
            call()
    assert model.embed("otter " + "é" * 2048).any()


def test_the_command_names_the_line_of_a_long_token(cbsowm, run, saved, tmp_path):
    path = saved("dog\nking " + "a" * 5000 + "\n", "long.txt")
    assert "long.txt, line 2: The token" in run("embed", cbsowm, path, "--out", tmp_path / "a.npy", status=1)
    assert not (tmp_path / "a.npy").exists()


@pytest.mark.parametrize("method", ["offsets", "equation12"])
def test_skipping_blocks_of_candidates_changes_no_analogy(model, monkeypatch, method):
    monkeypatch.setattr(analogies, "_WORDS", 50)
    monkeypatch.setattr(analogies, "_QUESTIONS", 16)
    questions = np.random.default_rng(0).integers(0, 8, (100, 3))
    a, b, c = questions.T
    if method == "offsets":
        words = unit(model.vectors)
        scores = (words[b] - words[a] + words[c]) @ words.T
    else:
        semantic, syntactic = unit(model.matrix("semantic")), unit(model.matrix("syntactic"))
        scores = syntactic[b] @ syntactic.T + semantic[c] @ semantic.T
    np.put_along_axis(scores, questions, -np.inf, axis=1)
    answers = analogies.best_rows(model.matrix, method, [[row] for row in range(8)], questions, cut=100)
    assert np.array_equal(answers, [scores[:, :100].argmax(axis=1), scores.argmax(axis=1)])
