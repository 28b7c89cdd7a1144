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
_NODE = np.dtype([(field.name, np.int64) for field in dataclasses.fields(shape.Node)], align=True)

for _module in (shape, rules, linking):
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__:
            register_jitable(error_model="numpy")(_function)


@kernel
def _find(nodes: _List, columns: Columns, marks: _List, found: np.ndarray, ends: np.ndarray, tally: _List) -> int:
    """Put the structures in `found` as far as they fit, and in `ends` how many there are up to each sentence's end.

    Return their number, or -1 if a sentence is no tree. `nodes` is room for one tree, and `marks` shows punctuation.
    """
    count = 0
    for sentence in range(len(ends)):
        start, stop = columns.starts[sentence], columns.starts[sentence + 1]
        tree = nodes[: stop - start + 1]
        heads: _List = columns.heads[start:stop]
        for node in range(stop - start):
            word = tree[node]
            word.kind, word.head = columns.kinds[start + node], heads[node]
            word.role, word.gap = columns.roles[start + node], shape.NONE
            if word.head >= stop - start:
                return -1
        tree[shape.ROOT].kind = tree[shape.ROOT].role = 0
        if shape.has_cycle(heads):
            return -1
        for structure in linking.linked(marks[start:stop], rules.relations(tree, tally), tally):
            for column in range(COLUMNS if count < len(found) else 0):
                found[count, column] = structure[column]
            count += 1
        ends[sentence] = count
    return count


def find_structures(columns: Columns) -> tuple[Block, linking.Tally] | None:
    """The sentences' words and structures, and what was left out. None if their heads do not all form trees."""
    nodes, marks = np.empty(np.diff(columns.starts).max() + 1, _NODE), columns.kinds & PUNCTUATION != 0
    ends = np.empty(len(columns.starts) - 1, np.int64)
    room, count = 0, len(marks)
    while count > room:  # only long coordinations give more structures than words, and so take a second turn
        found, tally = np.empty((room := count, COLUMNS), np.int32), np.zeros(len(linking.LEFT_OUT), np.int64)
        count = _find(nodes, columns, marks, found, ends, tally)
    if count < 0:
        return None
    sizes = np.column_stack([np.add.reduceat(~marks, columns.starts[:-1]), np.diff(ends, prepend=0)])
    return Block(columns.words[~marks], found[:count], sizes), tally.tolist()
