"""Turns token ids into training examples. An example is one target word, its window, and its outputs.

The outputs are the yes-or-no choices that the model must get right: the branches on the target's path through
the Huffman tree or, with negative sampling, yes for the target and no for some randomly drawn words.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from synsem.common.jit import kernel
from synsem.kernels.sampling import below, draw, mix, uniform
from synsem.kernels.simd import address, prefetch_to_read

_QUEUE = 256  # drawn negatives that may wait for a target of their partition
_DRAWS = 64  # negatives drawn at a time
_RUN = 32  # paths are copied this many branches at a time, which is more than nearly any path has
_SETS = 6  # of negatives, at least. Neighbouring examples share most of their window, and should not share these too.

Rates = tuple[float, float]  # the learning rate at a chunk's start and at its end


class Examples(NamedTuple):
    words: np.ndarray  # the tokens that subsampling kept
    spans: np.ndarray  # per example: its target's place in `words`, and its window's start and stop
    around: np.ndarray  # per example: the word at each position i of equations 6 and 7, or -1 for none
    starts: np.ndarray  # per example: where its part of `outputs` starts
    outputs: np.ndarray  # each is 2 * (a row of the output table) + (the right answer, 0 or 1)
    partitions: np.ndarray  # per example: its partition, for deterministic threads (see deterministic.py)
    signs: np.ndarray  # per output: its unit's scale (see cbow.py), made negative if the right answer is 0
    shares: np.ndarray  # for the semantic and the syntactic vector of each of `words`, its share of an update


class Chunk(NamedTuple):
    """The examples of one stretch of the corpus."""

    examples: Examples
    rates: Rates
    terms: np.ndarray  # per example: how many logistic losses it has


Chunks = Callable[[int], Chunk]  # makes a chunk, given its number


class Huffman(NamedTuple):
    """The tree of hierarchical softmax (MS15 section 2), in which frequent words have short paths.

    Nodes are numbered by falling total count, so the root is node 0.
    """

    starts: np.ndarray  # per word: where its path from the root starts in `branches`
    branches: np.ndarray  # each is 2 * node + the choice there, which is 0 or 1


@kernel
def windows(
    tokens: np.ndarray,
    keep: np.ndarray,
    window: int,
    shrink: bool,
    sequence_window: int,
    sequence_skips: bool,
    state: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Subsample the tokens, keeping word w with probability keep[w], and return `words`, `spans` and `around`.

    An id past the end of `keep` is an unknown word, and a negative id ends a line. With `sequence_skips`, positions
    in `around` are counted among the kept words. Without it they are counted in the text as it was written.
    """
    size = len(tokens)
    words, origin = np.empty(size + 1, np.int32), np.empty(size + 1, np.int32)
    spans = np.empty((size, 3), np.int32)
    around = np.empty((size, 2 * sequence_window), np.int32)
    kept = made = place = 0
    while place < size:
        first, line = kept, place
        while place < size and tokens[place] >= 0:
            word = tokens[place]
            if word < len(keep):
                words[kept], origin[kept] = word, place
                kept += int(uniform(state) < keep[word])
            place += 1
        last = kept if kept - first > 1 else first  # a word that is alone in its line has no context
        for t in range(first, last):
            reach = 1 + below(state, window) if shrink else window
            spans[made, 0], spans[made, 1], spans[made, 2] = (t, max(first, t - reach), min(kept, t + reach + 1))
            for position in range(2 * sequence_window):
                offset = position - sequence_window + int(position >= sequence_window)  # 0 is skipped
                neighbour = -1
                if sequence_skips:
                    if first <= t + offset < kept:
                        neighbour = words[t + offset]
                elif line <= origin[t] + offset < place and tokens[origin[t] + offset] < len(keep):
                    neighbour = tokens[origin[t] + offset]
                around[made, position] = neighbour
            made += 1
        place += 1
    return words[:kept], spans[:made], around[:made]


def single_words(spans: np.ndarray) -> np.ndarray:
    """Split each example into one per context word. Training on these is skip-gram in word2vec's exact order."""
    sizes = spans[:, 2] - spans[:, 1]
    target = np.repeat(spans[:, 0], sizes)
    context = np.arange(sizes.sum()) - np.repeat(np.cumsum(sizes) - sizes - spans[:, 1], sizes)
    return np.stack([target, context, context + 1], axis=1)[context != target].astype(np.int32)


@kernel
def huffman_tree(counts: np.ndarray) -> Huffman:
    """Build the tree from counts in falling order."""
    size = len(counts)
    root = 2 * size - 2
    weight = np.empty(root + 1, np.int64)
    branch_to = np.empty(root + 1, np.int64)
    for word in range(size):
        weight[word] = counts[word]
    leaf, inner = size - 1, size
    for new in range(size, root + 1):
        weight[new] = 0
        for choice in range(2):
            if leaf >= 0 and (inner == new or weight[leaf] < weight[inner]):
                child, leaf = leaf, leaf - 1
            else:
                child, inner = inner, inner + 1
            weight[new] += weight[child]
            branch_to[child] = 2 * (root - new) + choice
    depth = np.zeros(root + 1, np.int64)
    for node in range(root - 1, -1, -1):
        depth[node] = depth[root - branch_to[node] // 2] + 1
    starts = np.zeros(size + 1, np.int64)
    for word in range(size):
        starts[word + 1] = starts[word] + depth[word]
    branches = np.empty(starts[size], np.int32)
    for word in range(size):
        node = word
        for place in range(starts[word + 1] - 1, starts[word] - 1, -1):
            branches[place] = branch_to[node]
            node = root - branch_to[node] // 2
    return Huffman(starts, branches)


@kernel
def tree_outputs(targets: np.ndarray, tree: Huffman) -> tuple[np.ndarray, np.ndarray]:
    """Return `starts` and `outputs` for hierarchical softmax, where a target's outputs are its Huffman path."""
    path_starts, paths = tree
    starts = np.zeros(len(targets) + 1, np.int64)
    for t in range(len(targets)):
        starts[t + 1] = starts[t] + path_starts[targets[t] + 1] - path_starts[targets[t]]
    outputs = np.empty(starts[-1] + _RUN, np.int32)
    for t in range(len(targets)):
        to, source = np.uint64(starts[t]), np.uint64(path_starts[targets[t]])
        length = starts[t + 1] - starts[t]
        prefetch_to_read(address(paths), path_starts[targets[min(t + 8, len(targets) - 1)]] + 4)
        # A loop of fixed length is faster than one of varying length. The next path overwrites the excess.
        for j in range(np.uint64(max(length, _RUN) if source + _RUN <= len(paths) else length)):
            outputs[to + j] = paths[source + j]
    return starts, outputs[: starts[-1]]


@kernel
def sampled_outputs(
    targets: np.ndarray, noise: np.ndarray, negatives: int, reuse: int, count: int, state: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return `starts`, `outputs` and `partitions` for negative sampling. A draw that equals the target is left out.

    A drawn word serves `reuse` nearby examples, so its row is read from memory once. Examples take turns among several
    sets of negatives, and each use of a set replaces a few of its words.

    Each word is hashed to one of `count` partitions, a power of two, and a target's negatives come from its own.
    The hash changes with every call, so over many calls each word is still drawn about as often as `noise` says.
    """
    starts = np.zeros(len(targets) + 1, np.int64)
    outputs = np.empty(len(targets) * (negatives + 1), np.int32)
    partitions = np.empty(len(targets), np.uint8)
    queues = np.empty((count, _QUEUE), np.int32)
    waiting = np.zeros(count, np.int64)  # in each queue
    each = -(-_SETS // count)  # sets for one partition
    sets = np.empty((count * each, negatives), np.int32)
    ages = np.full(count * each, -1)  # of each set, modulo `reuse`; -1 until it is filled
    turns = np.zeros(count, np.int64)  # which of its sets each partition used last
    salt, mask = state[0], np.uint64(count - 1)
    made = np.uint64(0)
    for t in range(len(targets)):
        target = targets[t]
        partition = mix(np.uint64(target) + salt) & mask
        partitions[t] = partition
        turn = turns[partition] + 1 if turns[partition] + 1 < each else 0
        turns[partition] = turn
        own = np.uint64(np.int64(partition) * each + turn)
        slot, stride = (0, 1) if ages[own] < 0 else (ages[own], reuse)
        ages[own] = ages[own] + 1 if ages[own] + 1 < reuse else 0
        while slot < negatives:
            while waiting[partition] == 0:
                for _ in range(_DRAWS):
                    word = draw(state, noise, 0, len(noise))
                    home = mix(np.uint64(word) + salt) & mask
                    queues[home, waiting[home]] = word
                    waiting[home] = min(waiting[home] + 1, _QUEUE - 1)
            waiting[partition] -= 1
            sets[own, slot] = queues[partition, waiting[partition]]
            slot += stride
        outputs[made] = 2 * target + 1
        made += np.uint64(1)
        for k in range(np.uint64(negatives)):
            outputs[made] = 2 * sets[own, k]
            made += np.uint64(sets[own, k] != target)
        starts[t + 1] = made
    return starts, outputs[:made], partitions
