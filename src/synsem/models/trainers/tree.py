"""The tree of hierarchical softmax: sharing it among threads, and growing it for new words.

A tree is a pair of arrays, `starts` and `paths`, as `huffman_paths` returns them.
"""

import numpy as np

from synsem.kernels.huffman import huffman_paths
from synsem.kernels.team import LANES, TOP_NODES

Tree = tuple[np.ndarray, np.ndarray]


def tree_lanes(starts: np.ndarray, paths: np.ndarray, tokens: np.ndarray) -> np.ndarray:
    """Give each word a lane, by dealing out the subtrees below the top nodes so that lanes have equal work."""
    last_top = starts[:-1] + np.add.reduceat(paths >> 1 < TOP_NODES, starts[:-1], dtype=np.int64) - 1
    subtree = paths[last_top]
    work = np.bincount(subtree, tokens * np.diff(starts), 2 * TOP_NODES)
    load, lanes = np.zeros(LANES), np.zeros(len(work), np.uint8)
    for heaviest in np.argsort(-work, kind="stable"):
        lanes[heaviest] = load.argmin()
        load[lanes[heaviest]] += work[heaviest]
    return np.argsort(np.argsort(load))[lanes].astype(np.uint8)[subtree]


def grown_tree(old: Tree, old_rows: np.ndarray, counts: np.ndarray) -> tuple[Tree, np.ndarray]:
    """A tree for a larger vocabulary, and the number that each old node has in it.

    A node's weights only mean something for the words below it, so the old tree is kept whole. A new root chooses
    between it and a Huffman tree of the new words. `old_rows` says where the old words now stand.
    """
    paths = dict(zip(old_rows.tolist(), np.split(old[1], old[0][1:-1]), strict=True))
    old_nodes = len(old_rows) - 1
    if len(new_rows := np.setdiff1d(np.arange(len(counts)), old_rows)):
        root, (starts, steps) = old_nodes, huffman_paths(counts[new_rows])
        new_paths = zip(new_rows.tolist(), np.split(steps + 2 * (root + 1), starts[1:-1]), strict=True)
        paths = {row: np.append(2 * root, path) for row, path in paths.items()}
        paths |= {row: np.append(2 * root + 1, path) for row, path in new_paths}
    lengths = [len(paths[row]) for row in range(len(counts))]
    steps = np.concatenate([paths[row] for row in range(len(counts))])
    totals = np.bincount(steps >> 1, np.repeat(counts, lengths))
    numbers = np.argsort(np.argsort(-totals, kind="stable"))  # by falling total count, as in any of our trees
    return (np.cumsum([0, *lengths]), (2 * numbers[steps >> 1] + (steps & 1)).astype(np.int32)), numbers[:old_nodes]
