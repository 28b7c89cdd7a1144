"""`synsem decompose`: splits finished vectors into a semantic and a syntactic subspace, by two linear maps."""

import math
import zlib
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.linalg import eigh
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from synsem.common.errors import SynsemError
from synsem.common.norms import unit
from synsem.common.paths import PathLike
from synsem.common.progress import log
from synsem.exchange.loading import load, store
from synsem.io.files import check_output
from synsem.morphology.lexicons import LexiconOptions
from synsem.morphology.segmentation import NULL, Splits, split
from synsem.storage.stored import check_destination
from synsem.text.reader import Reading
from synsem.training.train import chosen_lexicon
from synsem.vectors.morphological import MorphologicalVectors
from synsem.vectors.parsed import ParsedVectors
from synsem.vectors.queries import Vectors

# What each subspace should do with a held-out pair, such as walked and walk.
CHECKS = {
    "semantic": "walked is nearer to walk than to painted",
    "syntactic": "walked is nearer than walk to the other -ed forms",
}
CHANCE = 50  # the percentage of either check that random vectors pass
_FOLDS = 5  # of the stems, which are held out in turn
_ENOUGH_HELD_OUT = 500  # pairs; with this many, the other folds are not fitted
_LEAST_EVIDENCE = 4  # standard errors above chance, by which the syntactic check shows that there is grammar

# The maps are fitted to the most frequent words and pairs, whose vectors have the least noise.
_MOST_WORDS, _MOST_PAIRS = 200_000, 10_000
_FEWEST_USES = 20  # of a suffix that counts
_FEWEST_PAIRS = 0.01  # as a share of the words; a lexicon of the right language finds many times as many
_ZIPF_OFFSET = 10  # a word's frequency is taken to fall as 1 / (its rank + this)
_LEXICON_WEIGHT = 40  # the lexicon explains about 2.5% of real vectors' variance, so the parts of grammar weigh alike
_FULL_SHARE = 0.2  # a syntactic direction with less than this share of the best one's grammar is shrunk
_SYNTACTIC_DIM = 24  # or a third of the dimensions, if that is less
_KEPT_DIM = 300  # the semantic subspace has two thirds of the dimensions, but is never cut to fewer
_SEMANTIC_RIDGE, _SYNTACTIC_RIDGE = 2, 0.3  # added to each variance, in units of the mean variance
_SYNTACTIC_LENGTH = 0.5  # of a typical word's syntactic vector, where its semantic vector has the length 1
_INHERITED = ("corpus", "hub", "language", "lowercase", "tokeniser")


class _Pairs(NamedTuple):
    """Inflected or derived forms with their stems. Each array has an entry for each pair."""

    forms: np.ndarray  # rows of the model
    stems: np.ndarray
    suffixes: np.ndarray  # a number for each suffix
    is_common: np.ndarray  # whether its suffix has enough uses to be learned

    def among(self, chosen: np.ndarray) -> "_Pairs":
        return _Pairs(*(column[chosen] for column in self))


def _word_limit(model: Vectors) -> int:
    """How many of the first words the fit may use. Unless they are ranked by frequency, it needs them all."""
    return min(len(model), _MOST_WORDS) if model.is_ranked else len(model)


def _pairs(model: Vectors, splits: Splits) -> _Pairs:
    limit = _word_limit(model)
    suffix_of: dict[tuple[int, int], str] = {}
    for form, (stem, suffix) in sorted(splits.items()):
        form_row, stem_row = model.find(form), model.find(stem)
        if form_row is None or stem_row is None or form_row == stem_row:
            continue
        if max(form_row, stem_row) < limit:
            suffix_of[form_row, stem_row] = suffix
    pairs = list(suffix_of)
    if model.is_ranked:
        pairs = sorted(pairs, key=max)[:_MOST_PAIRS]
    _, suffixes, uses = np.unique([suffix_of[pair] for pair in pairs], return_inverse=True, return_counts=True)
    if len(pairs) < _FEWEST_PAIRS * min(limit, _MOST_WORDS) or uses.max(initial=0) < _FEWEST_USES:
        raise SynsemError(
            f"The lexicon finds only {len(pairs):,} pairs of a form and its stem among these {len(model):,} words, "
            "which is too few. Check that `language` and `lexicon` suit the vectors."
        )
    forms, stems = np.array(pairs).T
    return _Pairs(forms, stems, suffixes, uses[suffixes] >= _FEWEST_USES)


def _scaled(scatter: np.ndarray, ridge: float = 0) -> np.ndarray:
    """A scatter matrix with the mean variance 1, and then with the ridge added."""
    return scatter.astype(float) / (scatter.diagonal().mean() or 1) + ridge * np.eye(len(scatter))


def _lexicon_scatter(points: np.ndarray, pairs: _Pairs) -> np.ndarray:
    """What a regression explains of some centred words, from the suffix that each has and the suffixes that it takes.

    The suffixes that a stem takes tell a noun from a verb.
    """
    common = pairs.among(pairs.is_common)
    distinct, suffixes = np.unique(common.suffixes, return_inverse=True)
    rows = np.concatenate([common.forms, common.stems])
    columns = np.concatenate([suffixes, suffixes + len(distinct)])
    features = csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=(len(points), 2 * len(distinct)))
    totals = features.sum(axis=0).astype(float)
    feature_scatter = (features.T @ features).toarray() - np.outer(totals, totals) / len(points)
    sums = features.T @ points
    explained = sums.T @ np.linalg.pinv(feature_scatter, 1e-9, hermitian=True) @ sums
    return _LEXICON_WEIGHT * explained / points.var(axis=0).mean() / len(points)


def _token_scatter(points: np.ndarray) -> np.ndarray:
    """The scatter of words in order of frequency, weighted by Zipf's law. It tells apart the function words."""
    frequencies = 1 / (np.arange(len(points), dtype=np.float32) + _ZIPF_OFFSET)
    return _scaled((points.T * frequencies) @ points)


def _syntactic_map(grammar: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    """The directions in which grammar has the largest share of the scatter."""
    shares, directions = eigh(grammar, _scaled(covariance, _SYNTACTIC_RIDGE))
    directions *= np.minimum(shares / (_FULL_SHARE * shares.max()), 1)
    dim = min(_SYNTACTIC_DIM, len(covariance) // 3)
    return directions[:, ::-1][:, :dim]


def _semantic_map(differences: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    """It shrinks the directions in which a form differs from its stem."""
    _, directions = eigh(covariance, _scaled(differences.T @ differences, _SEMANTIC_RIDGE))
    dim = max(2 * len(covariance) // 3, _KEPT_DIM)
    return directions[:, ::-1][:, :dim]


class _Fitter:
    """Fits the two maps to any pairs among some centred words."""

    def __init__(self, points: np.ndarray, is_ranked: bool) -> None:
        self.points = points
        self._covariance = points.T @ points / len(points)
        self._token_scatter = _token_scatter(points) if is_ranked else 0

    def _standardised(self, matrix: np.ndarray) -> np.ndarray:
        """The map that gives a typical word the length 1. An eigenvector's sign is arbitrary, so it is fixed here."""
        largest = matrix[np.abs(matrix).argmax(axis=0), np.arange(matrix.shape[1])]
        return matrix * np.sign(largest) / np.sqrt(np.trace(matrix.T @ self._covariance @ matrix))

    def maps(self, pairs: _Pairs) -> dict[str, np.ndarray]:
        """The matrices that take a centred word to its semantic and its syntactic vector."""
        grammar = _lexicon_scatter(self.points, pairs) + self._token_scatter
        semantic = _semantic_map(self.points[pairs.forms] - self.points[pairs.stems], self._covariance)
        syntactic = _syntactic_map(grammar, self._covariance)
        return {
            "semantic": self._standardised(semantic),
            "syntactic": _SYNTACTIC_LENGTH * self._standardised(syntactic),
        }


def _hashes(words: list[str], rows: np.ndarray) -> np.ndarray:
    """A random number for each row's word, which does not depend on its case or on the order of the words."""
    return np.array([zlib.crc32(words[row].lower().encode()) for row in rows], np.int64)


def _checks(points: np.ndarray, held_out: _Pairs, rest: _Pairs) -> dict[str, np.ndarray]:
    """For each subspace, three matrices with a row for each check: a point, what should be nearer, and its rival."""
    partners = np.arange(len(held_out.forms))  # another pair with the same suffix
    centroids = np.zeros((len(partners), points.shape[1]), points.dtype)
    for suffix in np.intersect1d(held_out.suffixes, rest.suffixes):
        alike = np.flatnonzero(held_out.suffixes == suffix)
        partners[alike] = np.roll(alike, 1)
        centroids[alike] = points[rest.forms[rest.suffixes == suffix]].mean(axis=0)
    has_partner = held_out.stems[partners] != held_out.stems
    forms, stems = points[held_out.forms], points[held_out.stems]
    return {
        "semantic": np.array([forms, stems, forms[partners]])[:, has_partner],
        "syntactic": np.array([centroids, forms, stems])[:, has_partner],
    }


def _passes(points: np.ndarray, nearer: np.ndarray, rivals: np.ndarray) -> list[bool]:
    margins = np.einsum("pd,pd->p", points, unit(nearer) - unit(rivals))
    return (margins > 0).tolist()


def _held_out_fit(words: list[str], pairs: _Pairs, fitter: _Fitter) -> dict[str, float]:
    """The percentage of each check that is passed before and after, by maps that were fitted without its words."""
    passed: dict[str, list[bool]] = {f"{space}_{when}": [] for space in CHECKS for when in ("before", "after")}
    _, distinct = np.unique(_hashes(words, pairs.forms), return_index=True)  # this shuffles them too
    candidates = pairs.among(distinct)
    folds = _hashes(words, candidates.stems) % _FOLDS
    count = 0
    for fold in range(_FOLDS):
        held_out = candidates.among(folds == fold)
        hidden = np.union1d(held_out.forms, held_out.stems)
        rest = pairs.among(~np.isin(pairs.forms, hidden) & ~np.isin(pairs.stems, hidden))
        if not rest.is_common.any():
            continue
        maps = fitter.maps(rest)
        for space, checks in _checks(fitter.points, held_out, rest).items():
            passed[f"{space}_before"] += _passes(*checks)
            passed[f"{space}_after"] += _passes(*(checks @ maps[space]))
        count = len(passed["semantic_after"])
        if count >= _ENOUGH_HELD_OUT:
            break
    percentages = {name: round(100 * sum(results) / max(count, 1), 1) for name, results in passed.items()}
    return {"held_out_pairs": count, **percentages}


def _require_grammar(fit: dict[str, Any]) -> None:
    count, passed = fit["held_out_pairs"], fit["syntactic_after"]
    standard_error = CHANCE / math.sqrt(max(count, 1))
    if passed < CHANCE + _LEAST_EVIDENCE * standard_error:
        raise SynsemError(
            f"These vectors show no grammar to split off. Of {count:,} held-out forms, {passed:.0f}% lie nearer than "
            f"their stem to the other forms with their suffix, which is too near to chance ({CHANCE}%). "
            "Check that the vectors are trained, and that `language` and `lexicon` suit them."
        )


def _own_splits(model: Vectors, splits: Splits) -> Splits:
    """The stem and suffix of each of the model's words that has a suffix."""
    own = {}
    for word in model.words:
        stem, suffix = split(splits, word, model.language)
        if suffix != NULL:
            own[word] = stem, suffix
    return own


def decomposed(model: Vectors, splits: Splits) -> Vectors:
    """The model with two subspaces, however poorly they fit. Its `info` says how well."""
    if isinstance(model, ParsedVectors):
        raise SynsemError("A model of parsed text has lemmas, and no forms to learn from. Name vectors of plain words.")
    if "semantic" in model.spaces:
        raise SynsemError("This model already has a semantic and a syntactic subspace. Name vectors with one space.")
    if model.vectors.shape[1] < 3 or not np.ptp(model.vectors[:_MOST_WORDS], axis=0).any():
        raise SynsemError("These vectors vary in too few dimensions to be split. Name vectors with three or more.")
    pairs = _pairs(model, splits)
    log.info("Fitting the two subspaces to %s pairs of a form and its stem.", f"{len(pairs.forms):,}")
    fitted_words = max(pairs.forms.max(), pairs.stems.max()) + 1 if model.is_ranked else len(model)
    points = unit(model.vectors)
    points -= points[:fitted_words].mean(axis=0, dtype=float)
    with threadpool_limits(1):  # the rounding of BLAS depends on the number of its threads
        fitter = _Fitter(points[:fitted_words], model.is_ranked)
        fit = _held_out_fit(model.words, pairs, fitter)
        maps = fitter.maps(pairs)
        vectors = points @ np.hstack([maps["semantic"], maps["syntactic"]]).astype(np.float32)

    info = {key: model.info[key] for key in _INHERITED if key in model.info}
    info["decomposed"] = {"dim": points.shape[1], "pairs": len(pairs.forms), **fit}
    own_splits = _own_splits(model, splits)
    return MorphologicalVectors(
        model.words, vectors, info, semantic_dim=maps["semantic"].shape[1], counts=model.counts, splits=own_splits
    )


def decompose(model: PathLike | Vectors, out: PathLike | None = None, **options: Any) -> Vectors:
    """Split any word vectors into a semantic and a syntactic subspace, with a lexicon and no text.

    The model may be given as a path, or as `hf:OWNER/NAME`. The result is stored in the folder `out`, if that is given.
    The options are `language`, `lexicon`, `lexicon_columns` and `max_suffix`, as for `train`.
    The result's `info["decomposed"]` has its fit on held-out pairs. Vectors that show no grammar are refused.
    """
    language = Reading.check({"language": options.pop("language", None)}).language
    given = LexiconOptions.take(options)
    LexiconOptions.check(options)  # refuses any that are left
    named = [] if isinstance(model, Vectors) else [model]
    if out is not None:
        check_output(out, named)
        check_destination(Path(out).expanduser())
    source = model if isinstance(model, Vectors) else load(model, verify=True)
    if language and source.language not in (None, language):
        raise SynsemError(f"The model's language is {source.language}, not {language}. Leave out language.")
    if language:
        source = source.replace(info=source.info | {"language": language})
    lexicon = chosen_lexicon(given, source.language)
    assert lexicon
    splits = lexicon.splits(source.words[: _word_limit(source)])
    result = decomposed(source, splits)
    _require_grammar(result.info["decomposed"])
    result.info |= {"lexicon": lexicon.kind, "lexicon_options": lexicon.options}
    if named:
        result.info["decomposed"]["from"] = str(model)
    if out is None:
        return result
    store(result, out, splits if lexicon.source else None)  # the user's own lexicon cannot be made again
    return load(out)
