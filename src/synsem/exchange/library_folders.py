"""Writes a model as a folder that another library loads: model2vec and sentence-transformers, or spaCy."""

import os
import string
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from synsem.common.errors import SynsemError
from synsem.common.languages import language_named
from synsem.common.paths import PathLike
from synsem.common.spelling import DOTLESS, fold, respell
from synsem.io.files import contents, read_json, replacing, write_json
from synsem.text.tokenisers import SOUTH_EAST_ASIAN, UNSPACED, tokenise
from synsem.vectors.parsed import ParsedVectors
from synsem.vectors.queries import Vectors
from synsem.vectors.whitening import spellings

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
# The addresses that text/addresses.py removes, in the syntax of the `tokenizers` library's regular expressions.
_ADDRESS_REST = f'[^\\s<>")\\]|«»{SOUTH_EAST_ASIAN}\u2000-\U0010ffff]*'
_ADDRESSES = (
    f"(?<![A-Za-z])[A-Za-z]*://{_ADDRESS_REST}",
    rf"\bwww\.(?=[\w-]+\.\w){_ADDRESS_REST}",
    rf"(?<![A-Za-z0-9.-])[A-Za-z0-9.-]+\.(?:com|org|net|edu|gov|co|ly|io|be|gl|me|uk|de)/{_ADDRESS_REST}",
    r"(?<![A-Za-z0-9._+-])[A-Za-z0-9._+-]*@(?:[A-Za-z0-9-]{2,}\.){1,9}[a-z]{2,}\b",
)
_NGRAMS, _LONGEST_NGRAM = 20_000, 4  # the character n-grams that out-of-vocabulary words are made of
_NGRAM_WORDS = 50_000  # the first words of the vocabulary, in which the n-grams are counted
_LETTER_LENGTH = 0.55  # so that a usual out-of-vocabulary word has about the length that `embed` gives it
_HALF_LENGTH = 0.01  # an n-gram that this share of the words have counts half
_TOKENS_AT_ONCE = 4096  # whose rows are worked out together
_WORD_SCORE, _NGRAM_SCORE = -1.0, -10.0  # log probabilities for the unigram tokeniser, which thus prefers whole words
_LAST_RESPELT = 0x2100  # the characters below this code point are tried with `respell`


def _spellings(vectors: Vectors) -> Iterator[str]:
    """The model's words, and then the same in lower case, capitalised and in upper case."""
    yield from vectors.words
    for word in vectors.words:
        lower = fold(word, vectors.language)
        upper = lower.replace("i", "İ").upper() if vectors.language in DOTLESS else lower.upper()
        yield from (lower, upper[:1] + lower[1:], lower.title(), upper)


def _normaliser(vectors: Vectors, lowercase: bool) -> Any:
    """Spells a text as our tokenisers do, and puts `_EDGE` around each run of letters."""
    from tokenizers import Regex, normalizers

    def replace(pattern: str, new: str) -> Any:
        return normalizers.Replace(Regex(pattern), new)

    kind = vectors.info.get("tokeniser")
    steps = []
    if kind == "text8":
        steps += [normalizers.NFC(), replace("[^A-Za-z0-9]", " ")]
        steps += [replace(digit, tokenise(digit, kind).decode()) for digit in string.digits]
    else:
        if kind == "unicode":
            steps += [replace(address, " ") for address in _ADDRESSES]
            steps.append(replace(r"\p{S}", " "))  # or NFKC would make letters of ™
        steps += [normalizers.NFKC(), replace("[ʼ\u05f3]", "'"), replace("\u05f4|''", '"'), replace("\u200b", " ")]
        for character in map(chr, range(_LAST_RESPELT)):
            if respell(character) != character:
                steps.append(replace(character, respell(character)))
    if kind is None:
        steps.append(replace(r"(?<=\S)_(?=\S)", " "))
        if "n't" in vectors:
            steps.append(replace(r"(?i)n't\b", " n't"))
    if lowercase:
        if vectors.language in DOTLESS:
            steps.append(replace("I", "ı"))
        steps += [normalizers.Lowercase(), replace("i\u0307", "i"), replace("ς", "σ")]
    letter = _LETTER[kind]
    edges = replace(f"(?<={letter})(?!{letter})|(?<!{letter})(?={letter})", _EDGE)
    # The library cannot insert a mark at the very start of a text, so a space goes there first.
    return normalizers.Sequence([*steps, normalizers.Prepend(" "), replace(r"\s+", " "), edges])


def _ngram_lengths(tokens: list[str]) -> dict[str, float]:
    """The characters of these words and their most frequent n-grams, each with the length of its row."""
    words = [token for token in tokens if token[0] == token[-1] == _EDGE and token.count(_EDGE) == 2][:_NGRAM_WORDS]
    counts: Counter[str] = Counter()
    for word in words:
        for size in range(1, _LONGEST_NGRAM + 1):
            counts.update(word[start : start + size] for start in range(len(word) - size + 1))
    characters = [ngram for ngram in counts if len(ngram) == 1]
    frequent = [ngram for ngram, _ in counts.most_common(_NGRAMS)]
    half_count = _HALF_LENGTH * len(words) + 1
    lengths = {}
    for ngram in [*string.digits, *characters, *frequent]:
        full_length = _LETTER_LENGTH * len(ngram.strip(_EDGE)) ** 0.5
        lengths[ngram] = full_length * half_count / (half_count + counts[ngram])
    return lengths


def _model2vec(vectors: Vectors, space: str, weighted: bool, folder: Path) -> None:
    """These libraries only take the mean of their tokens' rows. So a word's row is all that it adds in `embed`.

    Their tokeniser covers a text with as few tokens as it can. Only an out-of-vocabulary word falls into character
    n-grams, which have fixed random rows, as its spelling has in `embed`.
    """
    from safetensors.numpy import save
    from tokenizers import Tokenizer, models

    lowercase = vectors.info.get("lowercase") or all(word == word.lower() for word in vectors.words)
    embedder = vectors.embedder(space, weighted)
    normaliser = _normaliser(vectors, lowercase)
    dim = embedder.matrix.shape[1]
    word_of: dict[str, str] = {}  # the first word that each token stands for
    for word in vectors.words if lowercase else _spellings(vectors):
        token = normaliser.normalize_str(word).strip()
        if token and token != "[UNK]":
            word_of.setdefault(token, word)
    rows = {"[UNK]": np.zeros(dim, np.float32)}
    tokens = list(word_of)
    for start in range(0, len(tokens), _TOKENS_AT_ONCE):
        batch = tokens[start : start + _TOKENS_AT_ONCE]
        sums = embedder.sums(embedder.bag(word_of[token]) for token in batch)
        rows.update(zip(batch, sums.totals.astype(np.float32), strict=True))
    scores = dict.fromkeys(rows, _WORD_SCORE)
    weight = float(embedder.weights.max()) if weighted else 0.0
    lengths = _ngram_lengths(list(rows))
    ngram_spellings = spellings([ngram.lower() for ngram in lengths], dim)
    for (ngram, length), spelling in zip(lengths.items(), ngram_spellings, strict=True):
        rows.setdefault(ngram, spelling * length * weight)
        scores.setdefault(ngram, _NGRAM_SCORE)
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


def _spacy_keys(vectors: Vectors) -> dict[str, int]:
    """The row for each spelling. spaCy can look words up in lower case, but does not save that setting.

    `most_similar` names a row by its last key, so the model's own spellings come last.
    """
    rows: dict[str, int] = {}
    for word in dict.fromkeys(_spellings(vectors)):
        row = vectors.find(word)
        if row is not None:
            rows.setdefault(word, row)
            rows.setdefault(word.replace("'", "’"), row)
    for word in vectors.words:
        if word in rows:
            rows[word] = rows.pop(word)
    return rows


def _spacy(vectors: Vectors, space: str, weighted: bool, folder: Path) -> None:
    """spaCy takes the plain mean of a text's vectors, so the weights go into their lengths. That keeps every cosine."""
    import spacy
    from spacy.vectors import Vectors as Table

    config = {"nlp": {"tokenizer": {"@tokenizers": "spacy.Tokenizer.v1"}}}  # Korean's default needs another program
    try:
        pipeline = spacy.blank(vectors.language or "en", config=config)
    except ImportError:  # spaCy has no rules for this language
        pipeline = spacy.blank("xx")
    matrix = np.array(vectors.matrix(space))
    if weighted:
        matrix *= vectors.word_weights[:, None]
    table = Table(strings=pipeline.vocab.strings, data=matrix)
    for key, row in _spacy_keys(vectors).items():
        table.add(pipeline.vocab.strings.add(key), row=row)
    pipeline.vocab.vectors = table
    pipeline.to_disk(folder)


def _written(folder: Path) -> set[str]:
    """The names of an earlier export's files, if the folder holds one."""
    try:
        names = read_json(folder / _LIST)
    except (OSError, ValueError):
        return set()
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        return set()
    return {_LIST, *names}


def _check_folder(path: Path) -> None:
    if not path.is_dir() or (contents(path) and not _written(path)):
        raise SynsemError(f"{path} exists and is no export of ours, so it is left as it is. Name a new folder.")


def write_folder(
    vectors: Vectors, format: str, space: str | None, weighted: bool, path: PathLike, inputs: list[PathLike]
) -> None:
    """`format` is model2vec or spacy. `space` and `weighted` mean what they do in `embed`."""
    if isinstance(vectors, ParsedVectors):
        raise SynsemError(
            f"A PAS model has vectors for tagged lemmas, which {format} cannot find in a text. Export it as .zip."
        )
    if vectors.language in UNSPACED and (format == "spacy" or vectors.info.get("tokeniser") == "unicode"):
        name = language_named(vectors.language).name
        raise SynsemError(f"{format} cannot find the words of {name} as this model does. Export it as .zip or .vec.")
    write, extra = (_spacy, "spacy") if format == "spacy" else (_model2vec, "hub")
    with replacing(path, folder=True, inputs=inputs, check=_check_folder, ours=_written) as draft:
        try:
            write(vectors, space or vectors.meaning_space, weighted, draft)
        except ImportError as error:
            raise SynsemError(
                f"The format {format} needs the extra {extra} ({error}). Run pip install '.[{extra}]' in the checkout."
            ) from None
        write_json(draft / _LIST, sorted(os.listdir(draft)))
