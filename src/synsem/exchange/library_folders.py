"""Writes a model as a folder that another library loads: model2vec and sentence-transformers, or spaCy."""

import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from synsem.common.errors import SynsemError
from synsem.common.languages import language_named
from synsem.common.paths import PathLike
from synsem.common.spelling import DOTLESS, fold, respell
from synsem.io.files import read_json, replacing, write_json
from synsem.text.tokenisers import SOUTH_EAST_ASIAN, UNSPACED, tokenise
from synsem.vectors.embedding import word_weights
from synsem.vectors.queries import Vectors
from synsem.vectors.whitening import spelling

_LIST = "synsem-export.json"  # names the files that a later export may replace
_EDGE = "\u2581"  # marks each end of a word
_IN_WORD = "\\p{L}\\p{M}\\p{N}\u200c\u200d"
# What each tokeniser's words consist of. A model without one is matched letter by letter in unspaced scripts.
_LETTER = {
    "text8": "[A-Za-z]",
    "unicode": f"[{_IN_WORD}]",
    "whitespace": r"\S",
    None: f"[{_IN_WORD}&&[^{SOUTH_EAST_ASIAN}\\p{{Han}}\\p{{Hiragana}}]]",
}
_RUNS, _LONGEST_RUN = 20_000, 4  # of letters, that unknown words are made of
_RUN_WORDS = 50_000  # the commonest words, in which the runs are counted
_LETTER_LENGTH = 0.55  # so that a usual unknown word has about the length that `embed` gives it
_HALF_LENGTH = 0.01  # a run that this share of the words have counts half


def _spellings(vectors: Vectors) -> Iterator[str]:
    """The model's words, and then the same in small letters and with capitals."""
    yield from vectors.words
    for word in vectors.words:
        small = fold(word, vectors.language)
        capitals = (small.replace("i", "İ") if vectors.language in DOTLESS else small).upper()
        yield from (small, capitals[:1] + small[1:], small.title(), capitals)


def _normaliser(vectors: Vectors, lowercase: bool) -> Any:
    """Spells a text as our tokenisers do, and puts `_EDGE` around each run of letters."""
    from tokenizers import Regex, normalizers

    def replace(pattern: str, new: str) -> Any:
        return normalizers.Replace(Regex(pattern), new)

    if (kind := vectors.info.get("tokeniser")) == "text8":
        steps = [normalizers.NFC(), replace("[^A-Za-z0-9]", " ")]
        steps += [replace(digit, tokenise(digit, kind).decode()) for digit in "0123456789"]
    else:
        steps = [replace(r"\p{S}", " ")] if kind == "unicode" else []  # or NFKC would make letters of ™
        steps += [normalizers.NFKC(), replace("[ʼ\u05f3]", "'"), replace("\u05f4|''", '"'), replace("\u200b", " ")]
        steps += [replace(sign, respell(sign)) for sign in map(chr, range(0x2100)) if respell(sign) != sign]
    if kind is None:
        steps += [replace(r"(?<=\S)_(?=\S)", " ")]
        steps += [replace(r"(?i)n't\b", " n't")] if "n't" in vectors else []
    if lowercase:
        steps += [replace("I", "ı")] if vectors.language in DOTLESS else []
        steps += [normalizers.Lowercase(), replace("i\u0307", "i"), replace("ς", "σ")]
    letter = _LETTER[kind]
    edges = replace(f"(?<={letter})(?!{letter})|(?<!{letter})(?={letter})", _EDGE)
    # The library cannot insert a mark at the very start of a text, so a space goes there first.
    return normalizers.Sequence([*steps, normalizers.Prepend(" "), replace(r"\s+", " "), edges])


def _runs(tokens: list[str]) -> dict[str, float]:
    """The letters of these words and their commonest short runs of letters, each with the length of its row."""
    words = [token for token in tokens if token[0] == token[-1] == _EDGE and token.count(_EDGE) == 2][:_RUN_WORDS]
    sizes = range(1, _LONGEST_RUN + 1)
    counts = Counter(word[at : at + size] for word in words for size in sizes for at in range(len(word) - size + 1))
    runs = [*"0123456789", *(run for run in counts if len(run) == 1), *dict(counts.most_common(_RUNS))]
    half = _HALF_LENGTH * len(words) + 1
    return {run: _LETTER_LENGTH * len(run.strip(_EDGE)) ** 0.5 * half / (half + counts[run]) for run in runs}


def _model2vec(vectors: Vectors, space: str, weighted: bool, folder: Path) -> None:
    """These libraries only take the mean of their tokens' rows. So a word's row is all that it adds in `embed`.

    Their tokeniser covers a text with as few tokens as it can. Only an unknown word falls into runs of letters, which
    have fixed random rows, as its spelling has in `embed`.
    """
    from safetensors.numpy import save
    from tokenizers import Tokenizer, models

    lowercase = vectors.info.get("lowercase") or all(word == word.lower() for word in vectors.words)
    embedder = vectors.embedder(space, weighted)
    normaliser, dim = _normaliser(vectors, lowercase), embedder.matrix.shape[1]
    rows = {"[UNK]": np.zeros(dim, np.float32)}
    for word in vectors.words if lowercase else _spellings(vectors):
        if (token := normaliser.normalize_str(word).strip()) and token not in rows:
            rows[token] = embedder.total(word)[0]
    scores = dict.fromkeys(rows, -1.0)
    weight = float(embedder.weights.max()) if weighted else 0.0
    for run, length in _runs(list(rows)).items():
        rows.setdefault(run, spelling(run.lower(), dim) * length * weight)
        scores.setdefault(run, -10.0)
    tokeniser = Tokenizer(models.Unigram(list(scores.items()), unk_id=0))
    tokeniser.normalizer = normaliser
    (folder / "tokenizer.json").write_text(tokeniser.to_str(), encoding="utf-8")
    (folder / "model.safetensors").write_bytes(save({"embeddings": np.array(list(rows.values()), np.float32)}))
    write_json(folder / "config.json", {"model_type": "model2vec", "normalize": True, "max_length": None})
    modules = [
        {"idx": 0, "name": "0", "path": ".", "type": "sentence_transformers.models.StaticEmbedding"},
        {"idx": 1, "name": "1", "path": "1_Normalize", "type": "sentence_transformers.models.Normalize"},
    ]
    write_json(folder / "modules.json", modules)


def _spacy(vectors: Vectors, space: str, weighted: bool, folder: Path) -> None:
    """spaCy takes the plain mean of a text's vectors, so the weights go into their lengths. That keeps every cosine."""
    import spacy
    from spacy.vectors import Vectors as Table

    config = {"nlp": {"tokenizer": {"@tokenizers": "spacy.Tokenizer.v1"}}}  # Korean's default needs another program
    try:
        pipeline = spacy.blank(vectors.language or "en", config=config)
    except ImportError:  # spaCy has no rules for this language
        pipeline = spacy.blank("xx")
    matrix = np.array(vectors.matrix(space)) * (word_weights(vectors)[:, None] if weighted else 1)
    table = Table(strings=pipeline.vocab.strings, data=matrix)
    for word in dict.fromkeys(_spellings(vectors)):  # spaCy can look words up in small letters, but does not save that
        if (row := vectors.find(word)) is not None:
            for key in dict.fromkeys([word, word.replace("'", "’")]):
                table.add(pipeline.vocab.strings.add(key), row=row)
    pipeline.vocab.vectors = table
    pipeline.to_disk(folder)


def _written(folder: Path) -> set[str]:
    try:
        return {_LIST, *read_json(folder / _LIST)}
    except (OSError, ValueError, TypeError):
        return set()


def _check_folder(path: Path) -> None:
    if not (path.is_dir() and (_written(path) or not any(path.iterdir()))):
        raise SynsemError(f"{path} exists and is no export of ours, so it is left as it is. Name a new folder.")


def write_folder(
    vectors: Vectors, format: str, space: str | None, weighted: bool, path: PathLike, inputs: list[PathLike]
) -> None:
    """`format` is model2vec or spacy. `space` and `weighted` mean what they do in `embed`."""
    if vectors.tables.lemmas is not None:
        raise SynsemError(
            f"A PAS model has vectors for tagged lemmas, which {format} cannot find in a text. Export it as .zip."
        )
    if vectors.language in UNSPACED and (format == "spacy" or vectors.info.get("tokeniser") == "unicode"):
        name = language_named(vectors.language).name
        raise SynsemError(f"{format} cannot find the words of {name} as this model does. Export it as .zip or .vec.")
    write, extra = {"model2vec": (_model2vec, "hub"), "spacy": (_spacy, "spacy")}[format]
    with replacing(path, folder=True, inputs=inputs, check=_check_folder, ours=_written) as draft:
        try:
            write(vectors, space or vectors.meaning_space, weighted, draft)
        except ImportError as error:
            raise SynsemError(
                f"The format {format} needs the extra {extra} ({error}). Run pip install '.[{extra}]' in the checkout."
            ) from None
        write_json(draft / _LIST, sorted(os.listdir(draft)))
