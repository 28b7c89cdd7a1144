"""What some models know beyond their vectors."""

from dataclasses import dataclass, field

import numpy as np

from synsem.vectors.lemmas import Lemmas
from synsem.vectors.prediction import Predictor


@dataclass
class Parts:
    semantic_dim: int | None = None
    lemmas: Lemmas | None = None  # None unless the words are lemma_TAG
    composition: np.ndarray | None = None  # category, role, dimension
    predictor: Predictor | None = None
    splits: dict[str, tuple[str, str]] = field(default_factory=dict)
    suffixes: dict[str, np.ndarray] = field(default_factory=dict)
    counts: np.ndarray | None = None  # of each word in the corpus; files from other tools have none
