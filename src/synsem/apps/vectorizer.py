"""A model as a step of a scikit-learn pipeline."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from synsem.common.errors import SynsemError
from synsem.common.paths import PathLike
from synsem.exchange.loading import load
from synsem.vectors.queries import Vectors


class Vectorizer(TransformerMixin, BaseEstimator):
    """Turns each text into a row of features, with `Vectors.embed`, which says what the keywords mean.

    `model` is a path for `synsem.load`, or a loaded model. `fit` only opens it and learns nothing. A fitted
    Vectorizer is pickled with its vectors, so it works where the model's folder is absent.
    """

    def __init__(
        self,
        model: PathLike | Vectors,
        *,
        space: str | None = None,
        weighted: bool = True,
        parser: str | None = None,
        parser_model: PathLike | None = None,
    ) -> None:
        self.model = model
        self.space = space
        self.weighted = weighted
        self.parser = parser
        self.parser_model = parser_model

    def _opened(self) -> Vectors:
        return self.model if isinstance(self.model, Vectors) else load(self.model)

    def fit(self, X: object = None, y: object = None) -> Self:
        self.vectors_ = self._opened()
        return self

    def _embed(self, texts: Iterable[Any]) -> np.ndarray:
        vectors = self.vectors_ if hasattr(self, "vectors_") else self._opened()
        return vectors.embed(texts, self.space, self.weighted, parser=self.parser, parser_model=self.parser_model)

    def transform(self, X: Iterable[Any]) -> np.ndarray:
        if isinstance(X, str):
            raise SynsemError("Give a list of texts, and not one string.")
        return self._embed(X)

    def get_feature_names_out(self, input_features: object = None) -> np.ndarray:
        dim = self._embed([]).shape[1]
        return np.array([f"synsem{column}" for column in range(dim)], object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        tags.input_tags.string = True
        tags.input_tags.two_d_array = False
        return tags
