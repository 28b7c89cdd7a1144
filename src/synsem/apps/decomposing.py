"""`synsem decompose`: splits finished vectors into a semantic and a syntactic space, each a linear map of the whole."""

from pathlib import Path
from typing import Any, cast

import numpy as np
from scipy.linalg import eigh
from scipy.sparse import csr_array

from synsem.common.errors import SynsemError
from synsem.common.norms import unit
from synsem.common.paths import PathLike
from synsem.common.progress import log
from synsem.exchange.loading import load, store
from synsem.io.files import check_output
from synsem.morphology.lexicons import LexiconOptions
from synsem.morphology.segmentation import NULL, Splits, split
from synsem.storage.side_tables import SideTables
from synsem.storage.stored import check_destination
from synsem.text.reader import Reading
from synsem.training.train import chosen_lexicon
from synsem.vectors.queries import Vectors

_MOST_WORDS, _MOST_PAIRS = 200_000, 10_000  # the maps are fitted to the commonest, whose vectors have the least noise
_FEWEST_USES = 20  # of a suffix that counts
_FEWEST_PAIRS = 0.01  # as a share of the words; a lexicon of the right language finds many times as many
_ZIPF_OFFSET = 10  # a word's frequency is taken to fall as 1 / (its rank + this)
_LEXICON_WEIGHT = 40  # the lexicon explains about 2.5% of real vectors' variance, so the parts of grammar weigh alike
_FULL_SHARE = 0.2  # a syntactic direction with less than this share of the best one's grammar is shrunk
_SYNTACTIC_DIM = 24  # or a third of the dimensions, if that is less
_KEPT_DIM = 300  # the semantic half has two thirds of the dimensions, but is never cut to fewer than these
_SEMANTIC_RIDGE, _SYNTACTIC_RIDGE = 2, 0.3  # added to each variance, in units of the mean variance
_SYNTACTIC_LENGTH = 0.5  # of a typical word's syntactic half, where its semantic half has the length 1
_INHERITED = ("corpus", "hub", "language", "lowercase", "tokeniser")


def _pairs(model: Vectors, splits: Splits) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The rows of the commonest forms and of their stems, and a number for each form's suffix."""
    found = {
        rows: suffix
        for form, (stem, suffix) in sorted(splits.items())
        if None not in (rows := cast(Any, (model.find(form), model.find(stem))))
        and rows[0] != rows[1]
        and max(rows) < _MOST_WORDS
    }
    pairs = sorted(found, key=max)[:_MOST_PAIRS]
    _, suffixes, uses = np.unique([found[pair] for pair in pairs], return_inverse=True, return_counts=True)
    if len(pairs) < _FEWEST_PAIRS * min(len(model), _MOST_WORDS) or uses.max(initial=0) < _FEWEST_USES:
        raise SynsemError(
            f"The lexicon finds only {len(pairs):,} pairs of a form and its stem among these {len(model):,} words, "
            "which is too few. Check that `language` and `lexicon` suit the vectors."
        )
    forms, stems = np.array(pairs).T
    return forms, stems, suffixes


def _scaled(scatter: np.ndarray, ridge: float = 0) -> np.ndarray:
    """A scatter matrix with the mean variance 1, and then with the ridge added."""
    return scatter.astype(float) / (scatter.diagonal().mean() or 1) + ridge * np.eye(len(scatter))


def _grammar(points: np.ndarray, forms: np.ndarray, stems: np.ndarray, suffixes: np.ndarray) -> np.ndarray:
    """The scatter that grammar causes among some centred words, as the sum of two parts.

    One is what a regression explains from the suffix that a word has and the suffixes that it takes, which tell a noun
    from a verb. The other weights each word by its frequency, and so tells apart the function words.
    """
    uses = np.bincount(suffixes)
    places = np.concatenate([forms, stems]), np.concatenate([suffixes, suffixes + len(uses)])
    marks = csr_array((np.ones(2 * len(forms), np.float32), places), shape=(len(points), 2 * len(uses)))
    marks = marks[:, np.flatnonzero(np.tile(uses >= _FEWEST_USES, 2))]
    sums, totals = marks.T @ points, marks.sum(axis=0).astype(float)
    among_marks = (marks.T @ marks).toarray() - np.outer(totals, totals) / len(points)
    explained = sums.T @ np.linalg.pinv(among_marks, 1e-9, hermitian=True) @ sums
    frequencies = 1 / (np.arange(len(points), dtype=np.float32) + _ZIPF_OFFSET)
    return _LEXICON_WEIGHT * explained / points.var(axis=0).mean() / len(points) + _scaled(
        (points.T * frequencies) @ points
    )


def _map(points: np.ndarray, forms: np.ndarray, stems: np.ndarray, suffixes: np.ndarray) -> tuple[np.ndarray, int]:
    """The matrix that takes a centred word to its two halves, and the size of the semantic half.

    The syntactic half has the directions in which grammar has the largest share of the scatter. The semantic half
    shrinks those in which a form differs from its stem.
    """
    dim, differences = points.shape[1], points[forms] - points[stems]
    whole, grammar = points.T @ points / len(points), _grammar(points, forms, stems, suffixes)
    shares, directions = eigh(grammar, _scaled(whole, _SYNTACTIC_RIDGE))
    directions *= np.minimum(shares / (_FULL_SHARE * shares.max()), 1)
    syntactic = directions[:, ::-1][:, : min(_SYNTACTIC_DIM, dim // 3)]
    within = _scaled(differences.T @ differences, _SEMANTIC_RIDGE)
    semantic = eigh(whole, within)[1][:, ::-1][:, : max(2 * dim // 3, _KEPT_DIM)]
    halves = [half / np.sqrt(np.trace(half.T @ whole @ half)) for half in (semantic, syntactic)]
    return np.hstack([halves[0], _SYNTACTIC_LENGTH * halves[1]]).astype(np.float32), semantic.shape[1]


def decomposed(model: Vectors, splits: Splits) -> Vectors:
    if model.tables.lemmas is not None:
        raise SynsemError("A model of parsed text has lemmas, and no forms to learn from. Name vectors of plain words.")
    if "semantic" in model.spaces:
        raise SynsemError("This model already has a semantic and a syntactic space. Name vectors with one space.")
    if model.vectors.shape[1] < 3 or not np.ptp(model.vectors[:_MOST_WORDS], axis=0).any():
        raise SynsemError("These vectors vary in too few dimensions to be split. Name vectors with three or more.")
    forms, stems, suffixes = _pairs(model, splits)
    log.info("Fitting the two spaces to %s pairs of a form and its stem.", f"{len(forms):,}")
    points, fitted = unit(model.vectors), max(forms.max(), stems.max()) + 1
    points -= points[:fitted].mean(axis=0, dtype=float)
    matrix, cut = _map(points[:fitted], forms, stems, suffixes)
    own = {word: parts for word in model.words if (parts := split(splits, word, model.language))[1] != NULL}
    info = {key: model.info[key] for key in _INHERITED if key in model.info}
    info["decomposed"] = {"dim": points.shape[1], "pairs": len(forms)}
    return Vectors(model.words, points @ matrix, info, SideTables(cut, splits=own, counts=model.tables.counts))


def decompose(model: PathLike | Vectors, out: PathLike | None = None, **options: Any) -> Vectors:
    """Split any word vectors into a semantic and a syntactic space, with a lexicon and no text.

    The model may be given as a path, or as `hf:OWNER/NAME`. The result is stored in the folder `out`, if that is given.
    The options are `language`, `lexicon`, `lexicon_columns` and `max_suffix`, as for `train`.
    """
    language, given = Reading.check({"language": options.pop("language", None)}).language, LexiconOptions.take(options)
    LexiconOptions.check(options)  # refuses any that are left
    named = [] if isinstance(model, Vectors) else [model]
    if out is not None:
        check_output(out, named)
        check_destination(Path(out).expanduser())
    source = model if isinstance(model, Vectors) else load(model, verify=True)
    if language and source.language not in (None, language):
        raise SynsemError(f"The model's language is {source.language}, not {language}. Leave out language.")
    if language:
        source = Vectors(source.words, source.vectors, source.info | {"language": language}, source.tables)
    lexicon = chosen_lexicon(given, source.language)
    assert lexicon
    result = decomposed(source, lexicon.splits(source.words[:_MOST_WORDS]))
    result.info |= {"lexicon": lexicon.kind, "lexicon_options": lexicon.options}
    if named:
        result.info["decomposed"]["from"] = str(model)
    if out is None:
        return result
    store(result, out)
    return load(out)
