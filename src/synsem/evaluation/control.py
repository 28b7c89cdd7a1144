"""The lexicon-only control: vectors that know how a model splits its words, and nothing that it learned from text."""

import numpy as np

from synsem.common.norms import unit
from synsem.morphology.segmentation import NULL
from synsem.vectors.morphological import MorphologicalVectors
from synsem.vectors.queries import Vectors


def _random_rows(names: tuple[str, ...], dim: int, generator: np.random.Generator) -> np.ndarray:
    """A random vector of length 1 for each name. Equal names get equal vectors."""
    numbers: dict[str, int] = {}
    rows = [numbers.setdefault(name, len(numbers)) for name in names]
    return unit(generator.standard_normal((len(numbers), dim), np.float32))[rows]


def lexicon_only(model: MorphologicalVectors, built: list[str]) -> Vectors:
    """Each word has a random vector for its stem in the semantic subspace, and one for its suffix in the syntactic.

    The control also has the words that the model has `built`, so that both are asked the same questions.
    """
    splits = model.stems_and_suffixes()
    splits += [model.oov_split(word) or (word, NULL) for word in built]
    stems, suffixes = zip(*splits, strict=True)
    generator = np.random.default_rng(0)
    semantic = _random_rows(stems, model.matrix("semantic").shape[1], generator)
    syntactic = _random_rows(suffixes, model.matrix("syntactic").shape[1], generator)
    return Vectors(model.words + built, np.hstack([semantic, syntactic]), model.info, semantic_dim=semantic.shape[1])
