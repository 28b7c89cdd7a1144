"""What the best recipe does to a word model's tables after training. `additions_for` lists it.

Each addition takes tables and returns new ones. In the formulas, b is a word's semantic vector, s its syntactic vector,
and unit(x) is x / |x|. A mean is over the vocabulary.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from synsem.common.norms import unit
from synsem.models.additions.smoothing import smooth_semantic
from synsem.models.cbsowm import CbsowmSettings
from synsem.models.settings import BagSettings, SplitSettings, WindowSettings
from synsem.models.trainers.window import WordTables

FREQUENT_SHARE = 3e-4  # a word with this share of the tokens is half way between rare and frequent
SUFFIX_SHARE, OUTPUT_SHARE = 0.5, 0.15  # of its suffix's vector and of its output vectors, in a rare word's s

Addition = Callable[[WordTables], WordTables]


def additions_for(settings: WindowSettings) -> list[Addition]:
    """The additions that the settings ask for, in the order in which they apply. The paper recipe has none."""
    additions: list[Addition] = []
    if isinstance(settings, BagSettings) and settings.output_weight > 0:
        additions.append(partial(add_output_vectors, weight=settings.output_weight))
    if isinstance(settings, CbsowmSettings):
        if settings.smooth:
            additions += [centre_semantic, smooth_semantic, smooth_syntactic]
        if settings.suffix_weight > 0:
            additions.append(partial(add_suffix_vectors, weight=settings.suffix_weight))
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


def add_suffix_vectors(tables: WordTables, weight: float) -> WordTables:
    """s += weight * |s| * unit(r), where r is the suffix's vector."""
    return tables._replace(syntactic=_with_share(tables.syntactic, weight, _suffix_vectors(tables)))


def centre_semantic(tables: WordTables) -> WordTables:
    """b = unit(unit(b) - mean(unit(b))), which removes the direction that all the vectors share."""
    vectors = unit(tables.semantic)
    return tables._replace(semantic=unit(vectors - vectors.mean(axis=0)))


def smooth_syntactic(tables: WordTables) -> WordTables:
    """With u = unit(s) and f = count / (count + FREQUENT_SHARE * tokens):

        s = u + (1 - f) * (SUFFIX_SHARE * unit(r) + OUTPUT_SHARE * unit(n - mean(n))) - f * mean(u)

    r is the suffix's vector, and n sums the word's output vectors over the positions. The mean evens out the noise of
    rare words, but hides how frequent ones differ. So only those are centred.
    """
    prior = SUFFIX_SHARE * unit(_suffix_vectors(tables))
    if tables.syntactic_outputs is not None:
        outputs = tables.syntactic_outputs.sum(axis=1)
        prior += OUTPUT_SHARE * unit(outputs - outputs.mean(axis=0))
    vectors = unit(tables.syntactic)
    frequent = tables.counts / (tables.counts + FREQUENT_SHARE * tables.counts.sum())
    frequent = frequent.astype(np.float32)[:, None]
    return tables._replace(syntactic=vectors + (1 - frequent) * prior - frequent * vectors.mean(axis=0))


def weight_subspaces(tables: WordTables, syntactic_weight: float) -> WordTables:
    """b = unit(b) and s = syntactic_weight * unit(s). The suffixes' vectors are scaled as s is."""
    return tables._replace(
        semantic=unit(tables.semantic),
        syntactic=syntactic_weight * unit(tables.syntactic),
        suffixes=syntactic_weight * unit(tables.suffixes) if tables.segmentation else tables.suffixes,
    )


def _suffix_vectors(tables: WordTables) -> np.ndarray:
    assert tables.segmentation
    return tables.suffixes[tables.segmentation.suffix_of]


def _with_share(vectors: np.ndarray, share: float, others: np.ndarray) -> np.ndarray:
    """Add to each vector the direction of another, at this share of its own length."""
    return vectors + share * np.linalg.norm(vectors, axis=1, keepdims=True) * unit(others)
