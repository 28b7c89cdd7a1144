"""Compiles the rules with Numba, and runs them over columns. The rules' own modules do not import Numba."""

import dataclasses
import inspect
from typing import Any

import numpy as np
from numba.extending import register_jitable

from synsem.common.jit import kernel
from synsem.pas.structures import linking, rules
from synsem.pas.structures.blocks import Block
from synsem.pas.structures.layout import COLUMNS
from synsem.pas.trees import shape
from synsem.pas.trees.columns import Columns
from synsem.pas.trees.kinds import PUNCTUATION

_List = Any  # an array that the rules take for a list
_NO_TREE = -1  # a sentence's heads do not form a tree
_NODE = np.dtype([(field.name, np.int64) for field in dataclasses.fields(shape.Node)], align=True)

for _module in (shape, rules, linking):
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__:
            register_jitable(error_model="numpy")(_function)


@kernel
def _find(nodes: _List, columns: Columns, punctuation: _List, found: np.ndarray, ends: np.ndarray, tally: _List) -> int:
    """Put the structures in `found` as far as they fit, and in `ends` how many there are up to each sentence's end.

    Return their number, or _NO_TREE. `nodes` is room for one tree.
    """
    count = 0
    for sentence in range(len(ends)):
        start, stop = columns.starts[sentence], columns.starts[sentence + 1]
        size = stop - start
        tree = nodes[: size + 1]
        heads: _List = columns.heads[start:stop]
        for node in range(size):
            word = tree[node]
            word.kind = columns.kinds[start + node]
            word.head = heads[node]
            word.role = columns.roles[start + node]
            word.gap = shape.NONE
            if word.head >= size:
                return _NO_TREE
        tree[shape.ROOT].kind = 0
        tree[shape.ROOT].role = 0
        if shape.has_cycle(heads):
            return _NO_TREE
        relations = rules.relations(tree, tally)
        for structure in linking.linked(punctuation[start:stop], relations, tally):
            if count < len(found):
                for column in range(COLUMNS):
                    found[count, column] = structure[column]
            count += 1
        ends[sentence] = count
    return count


def find_structures(columns: Columns) -> tuple[Block, linking.Tally] | None:
    """The sentences' words and structures, and what was left out. None if their heads do not all form trees."""
    longest_sentence = np.diff(columns.starts).max()
    nodes = np.empty(longest_sentence + 1, _NODE)
    punctuation = (columns.kinds & PUNCTUATION) != 0
    ends = np.empty(len(columns.starts) - 1, np.int64)
    room = len(punctuation)
    while True:  # only long coordinations give more structures than words, and so take a second turn
        found = np.empty((room, COLUMNS), np.int32)
        tally = np.zeros(len(linking.LEFT_OUT), np.int64)
        count = _find(nodes, columns, punctuation, found, ends, tally)
        if count <= room:
            break
        room = count
    if count == _NO_TREE:
        return None
    word_counts = np.add.reduceat(~punctuation, columns.starts[:-1])
    structure_counts = np.diff(ends, prepend=0)
    sizes = np.column_stack([word_counts, structure_counts])
    return Block(columns.words[~punctuation], found[:count], sizes), tally.tolist()
