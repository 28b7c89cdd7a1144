from typing import Any

import pandas as pd

from synsem.evaluation.api import warn_unless_english  # noqa: F401
from synsem.evaluation.job import _own_score


def score_own(vectors: Any, columns: Any, **kinds: Any) -> pd.DataFrame:
    return pd.concat(_own_score(vectors, f"{k}:{n}", path, columns) for k in kinds for n, path in kinds[k].items())
