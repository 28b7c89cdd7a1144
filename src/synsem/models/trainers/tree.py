"""The tree of hierarchical softmax: sharing it among threads, and growing it for new words.

A tree is a pair of arrays, `starts` and `paths`, as `huffman_paths` returns them.
"""

import numpy as np

from synsem.kernels.huffman import huffman_paths

Tree = tuple[np.ndarray, np.ndarray]


def tree_lanes(tree: Tree, count: int) -> np.ndarray:
    """Each word's lane. The `count` - 1 most frequent nodes are the top, and a lane is a subtree that hangs from it."""
    starts, paths = tree
    depths = np.add.reduceat(paths >> 1 < count - 1, starts[:-1], dtype=np.int64)
    branches = np.where(depths, paths[starts[:-1] + depths - 1], 0)
    return np.unique(branches, return_inverse=True)[1].astype(np.uint8)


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
