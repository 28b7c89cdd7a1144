"""All the threads train on one chunk at a time, and their number does not change the result (kernels/team.py)."""

from collections.abc import Iterable
from concurrent.futures import Executor

import numpy as np

from synsem.kernels.cbow_blocks import train_cbow_blocks
from synsem.kernels.examples import Examples
from synsem.kernels.fetching import rare_rows
from synsem.kernels.plans import Plan, by_lane, even_groups, nearby_counts
from synsem.kernels.skipgram_blocks import train_skipgram_blocks
from synsem.kernels.team import APART, Team, Top
from synsem.models.trainers import tables
from synsem.models.trainers.network import Chunks, Network, window_terms
from synsem.models.trainers.tree import tree_lanes

MOST_LANES = 32  # each lane adds a top node, and makes the negatives less true to their distribution
LANE_EXAMPLES = 16  # in a block, on average. With twice as many, skip-gram's accuracy falls.
SHORTEST_BLOCK = 128  # or the threads would do little but wait for each other
# A block's changes to a shared row are all computed from one value, so their sum can overshoot. If the block uses a top
# node or a word more often than this, the row takes only so many uses' worth of the sum.
NODE_USES, WORD_USES = 8, 48


def lane_count(weights: np.ndarray) -> int:
    """A power of two, small enough that a lane holds several of the words that are drawn by these weights."""
    words = weights.sum() ** 2 / (weights**2).sum()  # so many equally likely words would repeat as often
    return 1 << int(np.log2(np.clip(words / 4, 1, MOST_LANES)))


def _top(network: Network, lanes: int, block: int) -> Top:
    tree = network.tree
    above = np.zeros((lanes, lanes - 1 if tree else 0), bool)  # for each lane, the top nodes above it
    if tree:
        step_lanes, nodes = np.repeat(tree_lanes(tree, lanes), np.diff(tree[0])), tree[1] >> 1
        above[step_lanes[nodes < lanes - 1], nodes[nodes < lanes - 1]] = True
    uses, most = block * network.unit_uses[: above.shape[1], None], NODE_USES * network.leeway()
    steps = most / np.maximum(uses, most)
    return Top(steps.astype(np.float32), above.cumsum().reshape(above.shape) - 1, np.nonzero(above)[1].copy())


class Together:
    def __init__(self, network: Network, threads: int, lanes: int, window_words: int) -> None:
        """`window_words` is how many words a window has on average, and so how many windows hold a token."""
        self.network, self.lanes, self.block = network, lanes, max(lanes * LANE_EXAMPLES, SHORTEST_BLOCK)
        self.most_tokens = max(WORD_USES / window_words, 1)
        self.kernel = train_skipgram_blocks if network.by_window else train_cbow_blocks
        top, width = _top(network, lanes, self.block), network.table.shape[1]
        rows = threads * (self.block + 2 * network.encoder.window) if network.by_window else self.block
        pending, notes = tables.zeros(len(top.nodes), width), tables.zeros(rows, width)
        gate, claims = np.zeros(APART, np.int64), np.zeros(APART * lanes, np.int64)
        self.seats = [
            (network.encoder, network.table, network.work(), Team(member, threads, top, pending, notes, gate, claims))
            for member in range(threads)
        ]

    def plan(self, examples: Examples) -> Plan:
        encoder, steps = self.network.encoder, np.ones((2, len(examples.words)), np.float32)
        for k, block in enumerate([encoder.semantic] if encoder.ordered else [encoder.semantic, encoder.syntactic]):
            if block.vectors.size:
                counts = nearby_counts(block.rows.take(examples.words), len(block.vectors), self.block // 2)
                steps[k] = np.minimum(self.most_tokens / counts, 1)
        lanes, count = examples.lanes, self.lanes
        if self.network.by_window:  # it uses a window's words many times, so a thread keeps to the order of the text
            count = min(len(self.seats), self.lanes)
            lanes = even_groups(lanes, window_terms(examples), self.lanes, count, self.block)
        order, cuts = by_lane(lanes, count, self.block)
        return Plan(order, cuts, steps)

    def train(self, chunks: Chunks, numbers: Iterable[int], pool: Executor) -> tuple[float, int]:
        """Train on the chunks with these numbers. Returns the summed loss, and how many terms it has."""

        def prepare(number: int) -> tuple[tuple[object, ...], int]:
            examples, rates, terms = chunks(number)
            plan = self.plan(examples)
            return (examples, rare_rows(examples, plan.order), rates, plan), terms

        prepared, terms = zip(*pool.map(prepare, numbers), strict=True)
        losses = pool.map(lambda seat: sum(self.kernel(*chunk, *seat) for chunk in prepared), self.seats)
        return sum(losses), sum(terms)
