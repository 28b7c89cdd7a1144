"""Counts the items of many lists into a sparse matrix, so that summing their vectors is one product."""

import itertools
from array import array
from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from scipy import sparse


def count_matrix(lists: Iterable[Iterable[str]]) -> tuple[sparse.csr_array, list[str]]:
    """A row of counts for each list, and the item that each column counts."""
    column_of: dict[str, int] = defaultdict(itertools.count().__next__)  # a new item takes the next column
    columns = array("q")
    row_starts = [0]
    for items in lists:
        columns.fromlist(list(map(column_of.__getitem__, items)))
        row_starts.append(len(columns))
    ones = np.ones(len(columns), np.float32)
    shape = (len(row_starts) - 1, len(column_of))
    return sparse.csr_array((ones, np.asarray(columns), row_starts), shape), list(column_of)
