"""What the best recipe does to a word model's tables after training. `additions_for` lists it.

Each addition takes tables and returns new ones. In the formulas, b is a word's semantic vector, s its syntactic vector,
and unit(x) is x / |x|. A mean is over the vocabulary.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from synsem.common.norms import unit
from synsem.models.cbsowm import CbsowmSettings
from synsem.models.settings import BagSettings, SplitSettings, WindowSettings
from synsem.models.trainers.window import WordTables

# The morphological richness rises from 0 to 1 as the share of words without a stem of their own rises over this range.
RICHNESS_RANGE = (0.3, 0.5)
NGRAM_SHARE = 0.6  # of the character n-grams in any word's semantic vector, at richness 1
RARE_COUNT = 4  # a word with this count takes a further half from its character n-grams
ENDING_SHARE = 0.3  # of the words with the same ending in a syntactic vector, at richness 1
FREQUENT_SHARE = 3e-4  # a word with this share of the tokens is half centred
SYNTACTIC_OUTPUT_SHARE = 0.15  # of its output vectors in a rare word's syntactic vector, at richness 0

Addition = Callable[[WordTables], WordTables]


def additions_for(settings: WindowSettings) -> list[Addition]:
    """The additions that the settings ask for, in the order in which they apply. The paper recipe has none."""
    additions: list[Addition] = []
    if isinstance(settings, BagSettings) and settings.output_weight > 0:
        additions.append(partial(add_output_vectors, weight=settings.output_weight))
    if isinstance(settings, CbsowmSettings):
        if settings.suffix_weight > 0 or settings.smooth:
            additions.append(partial(add_suffix_vectors, weight=settings.suffix_weight, by_richness=settings.smooth))
        if settings.smooth:
            additions += [centre_semantic, smooth_semantic, smooth_syntactic]
    if isinstance(settings, SplitSettings) and settings.syntactic_weight > 0:
        additions.append(partial(weight_subspaces, syntactic_weight=settings.syntactic_weight))
    return additions


def with_additions(tables: WordTables, settings: WindowSettings) -> WordTables:
    for addition in additions_for(settings):
        tables = addition(tables)
    return tables


def add_output_vectors(tables: WordTables, weight: float) -> WordTables:
    """b += weight * |b| * unit(n - mean(n)), where n is the word's output vector.

    Negative sampling pushes all output vectors one way, so their mean says nothing of any word.
    """
    outputs = tables.semantic_outputs
    assert outputs is not None
    return tables._replace(semantic=_with_share(tables.semantic, weight, outputs - outputs.mean(axis=0)))


def add_suffix_vectors(tables: WordTables, weight: float, by_richness: bool) -> WordTables:
    """s += share * |s| * unit(r), where r is the suffix's vector. share = weight, plus the richness if asked."""
    assert tables.segmentation
    share = weight + richness(tables) if by_richness else weight
    if share == 0:
        return tables
    suffixes = tables.suffixes[tables.segmentation.suffix_of]
    return tables._replace(syntactic=_with_share(tables.syntactic, share, suffixes))


def centre_semantic(tables: WordTables) -> WordTables:
    """b = unit(unit(b) - mean(unit(b))), which removes the direction that all the vectors share."""
    vectors = unit(tables.semantic)
    return tables._replace(semantic=unit(vectors - vectors.mean(axis=0)))


def smooth_semantic(tables: WordTables) -> WordTables:
    """b += share * |b| * unit(g), where g is a weighted sum of the other words that have its character n-grams.

    share = NGRAM_SHARE * richness + RARE_COUNT / (RARE_COUNT + count), so a rare word moves furthest.
    """
    from synsem.morphology.ngrams import Letters, inner_runs  # SciPy is slow to import

    shares = NGRAM_SHARE * richness(tables) + RARE_COUNT / (RARE_COUNT + tables.counts[:, None])
    alike = unit(Letters(tables.words, tables.counts, inner_runs).of_others(tables.semantic))
    return tables._replace(semantic=_with_share(tables.semantic, shares.astype(np.float32), alike))


def smooth_syntactic(tables: WordTables) -> WordTables:
    """With u = unit(s) and f = count / (count + FREQUENT_SHARE * tokens):

        s = u + richness * ENDING_SHARE * unit(e) + (1 - richness) * ((1 - f) * o - f * mean(u))

    e is a weighted sum of u - mean(u) over the other words with the same endings, and o is `_syntactic_outputs`.
    The mean evens out the noise of rare words, but hides how frequent ones differ. So only those are centred.
    """
    from synsem.morphology.ngrams import Letters, last_runs  # SciPy is slow to import

    vectors = unit(tables.syntactic)
    mean = vectors.mean(axis=0)
    rich = richness(tables)
    if rich > 0:
        same_ending = Letters(tables.words, tables.counts, last_runs).of_others(vectors - mean)
        vectors += ENDING_SHARE * rich * unit(same_ending)
    frequent = tables.counts / (tables.counts + FREQUENT_SHARE * tables.counts.sum())
    frequent = frequent.astype(np.float32)[:, None]
    shift = (1 - frequent) * _syntactic_outputs(tables) - frequent * mean
    return tables._replace(syntactic=vectors + (1 - rich) * shift)


def weight_subspaces(tables: WordTables, syntactic_weight: float) -> WordTables:
    """b = unit(b) and s = syntactic_weight * unit(s). The suffixes' vectors are scaled as s is."""
    return tables._replace(
        semantic=unit(tables.semantic),
        syntactic=syntactic_weight * unit(tables.syntactic),
        suffixes=syntactic_weight * unit(tables.suffixes) if tables.segmentation else tables.suffixes,
    )


def richness(tables: WordTables) -> float:
    """0 where few words share a stem, as in English, and up to 1 where over half do, as in Czech or Korean."""
    assert tables.segmentation
    stems = tables.segmentation.stem_of.max() + 1
    return float(np.interp(1 - stems / len(tables.words), RICHNESS_RANGE, (0, 1)))


def _syntactic_outputs(tables: WordTables) -> np.ndarray | float:
    """SYNTACTIC_OUTPUT_SHARE * unit(n - mean(n)), where n sums the word's output vectors over the positions."""
    if tables.syntactic_outputs is None:
        return 0.0
    outputs = tables.syntactic_outputs.sum(axis=1)
    return SYNTACTIC_OUTPUT_SHARE * unit(outputs - outputs.mean(axis=0))


def _with_share(vectors: np.ndarray, share: float | np.ndarray, others: np.ndarray) -> np.ndarray:
    """Add to each vector the direction of another, at this share of its own length."""
    return vectors + share * np.linalg.norm(vectors, axis=1, keepdims=True) * unit(others)
