"""How the cosine between d - b and d - c bears on answering an analogy (MS15 sections 5.1 and 6.1).

The paper has no control. Ours is the plain cosine of c and d, since an answer that lies close to c is easy to find.
"""

import warnings
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from synsem.evaluation.analogy import PairBootstrap
from synsem.evaluation.bootstrap import PERCENT, SHARE, Scale, ratio, score

NEAR_ZERO = 0.1  # a cosine within this counts as a right angle
_MOST_STEPS = 30  # of Newton's method, which takes about four where a fit is finite
_LONGEST_STEP = 10  # in log odds; a longer one may overshoot
_TOLERANCE = 1e-3  # in log odds; what is left after a shorter step is about its square
_WILD_ERROR = 100  # a standard error this many times the unweighted fit's shows that the classes are separated
_MOST_FAILED = 0.005  # share of replicates with no finite fit; more would move the ends of a 95% interval


def _refit(fit: Any, weights: np.ndarray) -> np.ndarray:
    """A regression's coefficients under each row of `weights`, by Newton's method. NaN where they diverge."""
    size = len(fit.params)
    coefficients = np.tile(fit.params, (len(weights), 1))
    design, y = fit.model.exog.astype(np.float32), fit.model.endog.astype(np.float32)  # several times as fast
    weights = weights.astype(np.float32)
    products = (design[:, :, None] * design[:, None, :]).reshape(len(y), -1)
    largest_values = np.abs(design).max(axis=0)
    for _ in range(_MOST_STEPS):
        p = 0.5 + 0.5 * np.tanh((coefficients / 2).astype(np.float32) @ design.T)
        gradient = (weights * (y - p)) @ design
        curvature = ((weights * p * (1 - p)) @ products).reshape(-1, size, size)
        covariance = np.linalg.inv(curvature + 1e-9 * np.eye(size))
        steps = np.einsum("rij,rj->ri", covariance, gradient)
        lengths = np.abs(steps) @ largest_values
        coefficients += steps / np.maximum(lengths / _LONGEST_STEP, 1)[:, None]
        if (lengths < _TOLERANCE).all():
            break
    variances = np.abs(np.diagonal(covariance, axis1=1, axis2=2))
    is_finite = (lengths < _TOLERANCE) & (variances < (_WILD_ERROR * fit.bse) ** 2).all(axis=1)
    return np.where(is_finite[:, None], coefficients, np.nan)


class _Questions:
    """The questions of one kind that have a cosine, and the scores that can be worked out from them."""

    def __init__(self, answers: pd.DataFrame, bootstrap: PairBootstrap, kind: str = "all") -> None:
        scope = answers["known"]
        if kind != "all":
            scope = scope & (answers["kind"] == kind)
        used = (scope & answers["cosine"].notna()).to_numpy()
        self.answers = answers[used].assign(size=answers["cosine"][used].abs())
        self.y = self.answers["correct"].to_numpy(bool)
        self._bootstrap, self._used, self._total = bootstrap, used, scope.sum()
        self.blank = np.full(len(bootstrap.weights), np.nan)

    def _weights(self) -> Iterator[np.ndarray]:
        """Each question's weight in each replicate, a few replicates at a time."""
        first, second = self._bootstrap.first[self._used], self._bootstrap.second[self._used]
        return (block[:, first] * block[:, second] for block in np.array_split(self._bootstrap.weights, 100))

    def row(self, metric: str, estimates: np.ndarray, **scale: Scale) -> dict[str, Any]:
        return score(metric, estimates, len(self.y), self._total, 0, self._bootstrap.units(self._used), **scale)

    def fit(self, columns: Sequence[str]) -> Any:
        """The logistic regression of correctness on some columns, or None if it has no finite fit."""
        x, y = self.answers[list(columns)].to_numpy(), self.y
        if y.all() or not y.any():
            return None
        right, wrong = x[y], x[~y]
        separates = (right.max(axis=0) <= wrong.min(axis=0)) | (wrong.max(axis=0) <= right.min(axis=0))
        if separates.any():
            return None
        import statsmodels.api as sm  # slow to import, and planning the workflow has no use for it
        from statsmodels.tools.sm_exceptions import ModelWarning

        with warnings.catch_warnings(), np.errstate(over="ignore"):
            warnings.simplefilter("error", ModelWarning)  # such as when the columns together separate the classes
            try:
                return sm.Logit(y, sm.add_constant(x)).fit(disp=False)
            except (ModelWarning, np.linalg.LinAlgError):
                return None

    def slope(self, metric: str, *columns: str) -> dict[str, Any]:
        """The coefficient of the first column. `p` takes the questions as independent, as the paper does."""
        fit = self.fit(columns)
        if not fit:
            return self.row(metric, self.blank) | {"p": np.nan}
        slopes = np.concatenate([_refit(fit, weights)[:, 1] for weights in self._weights()])
        if np.isnan(slopes).mean() > _MOST_FAILED:
            slopes[:] = np.nan  # so that it has no interval
        slopes[0] = fit.params[1]
        return self.row(metric, slopes) | {"p": float(fit.pvalues[1])}

    def auc(self, predicted: Any) -> np.ndarray:
        """The chance that a rightly answered question has a higher prediction than a wrongly answered one."""
        predicted = np.asarray(predicted).round(9)
        right, wrong = np.flatnonzero(self.y), np.flatnonzero(~self.y)
        wrong = wrong[np.argsort(predicted[wrong])]
        below = np.searchsorted(predicted[wrong], predicted[right], "left")
        up_to = np.searchsorted(predicted[wrong], predicted[right], "right")
        estimates = []
        for weights in self._weights():
            own = weights[:, right]
            sums = np.pad(weights[:, wrong].cumsum(axis=1), ((0, 0), (1, 0)))
            wins = (own * (sums[:, below] + sums[:, up_to])).sum(axis=1) / 2
            estimates.append(ratio(wins, own.sum(axis=1) * sums[:, -1]))
        return np.concatenate(estimates)


def _regression(answers: pd.DataFrame) -> pd.DataFrame:
    """MS15's logistic regression of correctness on cosine, overall and by kind. The replicates resample word pairs."""
    bootstrap = PairBootstrap(answers)
    kinds = ("all", "semantic", "syntactic")
    return pd.DataFrame(_Questions(answers, bootstrap, kind).slope(f"slope_{kind}", "cosine") for kind in kinds)


def with_control(answers: pd.DataFrame) -> pd.DataFrame:
    """MS15's regression, the same for the absolute cosine, and what either adds to the control."""
    asked = _Questions(answers, PairBootstrap(answers))
    cosine, absolute, plain = (asked.answers[column] for column in ("cosine", "size", "plain_cosine"))
    # The absolute cosine is a predictor of its own only if the cosines have both signs.
    together = asked.fit(["plain_cosine", "cosine", "size"]) or asked.fit(["plain_cosine", "cosine"])
    control = asked.auc(plain)
    added = asked.blank
    if together:
        added = asked.auc(together.fittedvalues) - np.maximum(control, 1 - control)
    controlled = [
        asked.slope("slope_size", "size"),
        asked.slope("slope_controlled", "cosine", "plain_cosine"),
        asked.slope("slope_size_controlled", "size", "plain_cosine"),
        asked.row("auc_cosine", asked.auc(-cosine), scale=SHARE),
        asked.row("auc_size", asked.auc(-absolute), scale=SHARE),
        asked.row("auc_control", control, scale=SHARE),
        asked.row("auc_added", added),
    ]
    return pd.concat([_regression(answers), pd.DataFrame(controlled)], ignore_index=True)


def accuracy_by_angle(answers: pd.DataFrame) -> pd.DataFrame:
    """The accuracy on the lower and the upper half of the cosines, at about a right angle, and at a wider one."""
    bootstrap = PairBootstrap(answers)
    cosine = answers["cosine"]
    parts = {
        "accuracy_lower_half": cosine <= cosine.median(),
        "accuracy_upper_half": cosine > cosine.median(),
        "accuracy_right_angle": cosine.abs() <= NEAR_ZERO,
        "accuracy_obtuse": cosine < -NEAR_ZERO,
    }
    rows = []
    for metric, used in parts.items():
        estimates = 100 * bootstrap.mean(answers["correct"].astype(float), used)
        rows.append(score(metric, estimates, used.sum(), used.sum(), units=bootstrap.units(used), scale=PERCENT))
    return pd.DataFrame(rows)
