"""Scales vectors to length 1."""

import numpy as np


def unit(vectors: np.ndarray) -> np.ndarray:
    """Vectors at length 1; a zero vector stays zero."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors) / np.where(lengths > 0, lengths, 1)
