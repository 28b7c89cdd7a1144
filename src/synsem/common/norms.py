"""Scales vectors to length 1."""

import numpy as np


def unit(vectors: np.ndarray) -> np.ndarray:
    """Vectors at length 1; a zero vector stays zero."""
    vectors = np.asarray(vectors)
    lengths = np.sqrt(np.einsum("...d,...d->...", vectors, vectors))[..., None]  # `linalg.norm` would copy them
    return vectors / np.where(lengths > 0, lengths, 1)
