"""Continued training of a window model: its training state, and how a new trainer starts from a stored model."""

from typing import NamedTuple

import numpy as np

from synsem.kernels.examples import Chunk, Huffman, huffman_tree
from synsem.models.continued.start import HAS_ADDITIONS, Start, State, rows_in
from synsem.models.settings import BagSettings
from synsem.models.trainers.window import WindowTrainer


class Snapshot(NamedTuple):
    """One of a trainer's tables, with its values before continued training."""

    table: np.ndarray
    rows: np.ndarray  # of each word
    before: np.ndarray


def _output_views(trainer: WindowTrainer) -> State:
    semantic, syntactic = trainer.output_views()
    views = {"semantic-outputs": semantic, "syntactic-outputs": syntactic}
    return {name: view for name, view in views.items() if view.size}


def output_state(trainer: WindowTrainer) -> State:
    """The output layer, with its tree if it has one."""
    state = _output_views(trainer)
    if trainer.tree:
        state["tree-starts"], state["tree-paths"] = trainer.tree
    return state


def input_state(trainer: WindowTrainer) -> State:
    """The raw input vectors, which are needed if the stored ones differ from them."""
    raw = trainer.raw_tables()
    state = {"inputs": np.hstack([raw.semantic, raw.syntactic])}
    if raw.segmentation:
        state["suffixes"] = raw.suffixes
    return state


def has_additions(start: Start) -> bool:
    """Whether the input vectors that a stored model passes on hold the additions after training already."""
    return not start.state or HAS_ADDITIONS in start.state


def restore(trainer: WindowTrainer, start: Start) -> list[Snapshot]:
    """Give a new trainer the stored model's weights. Returns what `limit_drift` needs after training."""
    rows = rows_in(trainer.setup.words, start.words)
    _restore_inputs(trainer, start, rows)
    if start.suffixes:
        _start_new_forms(trainer, start, rows)
    if start.state:
        _restore_outputs(trainer, start.state, rows)

    tables = [(lookup.vectors, lookup.rows) for lookup in trainer.lookups]
    adds_outputs = isinstance(trainer.settings, BagSettings) and trainer.settings.output_weight > 0
    if start.state and adds_outputs:  # they are then part of the stored vectors
        tables.append((trainer.output_views()[0], np.arange(len(trainer.setup.words))))
    snapshots = [Snapshot(table, table_rows, table.copy()) for table, table_rows in tables]

    # A trained model can be surer of a wrong answer than an untrained one, so its own loss sets the limits.
    trainer.set_initial_loss(max(trainer.initial_loss, _first_chunks_loss(trainer)))
    return snapshots


def limit_drift(trainer: WindowTrainer, snapshots: list[Snapshot]) -> None:
    """Undo part of each stored vector's move, since training on the new text alone forgets the old.

    A vector keeps the square root of the new text's share of its tokens. So a new word keeps all of its move.
    """
    for table, rows, before in snapshots:
        new_tokens = np.bincount(rows, trainer.setup.corpus_counts)
        all_tokens = np.bincount(rows, trainer.setup.counts)
        kept = np.sqrt(new_tokens / np.maximum(all_tokens, 1), dtype=np.float32)
        table[:] = before + kept[:, None] * (table - before)


def _restore_inputs(trainer: WindowTrainer, start: Start, rows: np.ndarray) -> None:
    inputs = start.state.get("inputs", start.vectors)[: len(rows)]
    subspaces = np.split(inputs, [trainer.semantic_dim], axis=1)
    for lookup, vectors in zip((trainer.encoder.semantic, trainer.encoder.syntactic), subspaces, strict=True):
        shared, first = np.unique(lookup.rows[rows], return_index=True)  # the commonest form speaks for its stem
        lookup.vectors[shared, : vectors.shape[1]] = vectors[first]


def _start_new_forms(trainer: WindowTrainer, start: Start, old_rows: np.ndarray) -> None:
    """Restore the suffixes' vectors, and start each new form from those of its stem and its suffix."""
    assert trainer.segmentation
    stored = start.state.get("suffixes", list(start.suffixes.values()))
    suffixes = dict(zip(start.suffixes, stored, strict=True))
    for row, suffix in enumerate(trainer.segmentation.suffixes):
        if suffix in suffixes:
            trainer.suffix_view()[row] = suffixes[suffix]

    semantic, syntactic = trainer.encoder.semantic, trainer.encoder.syntactic
    rows = {word: row for row, word in enumerate(trainer.setup.words)}
    old_stems = set(semantic.rows[old_rows].tolist())
    for word, (relative, suffix) in start.relatives.items():
        if word not in rows:
            continue
        stem = semantic.rows[rows[word]]
        if stem not in old_stems:  # the lexicon does not know that they share a stem
            semantic.vectors[stem] = semantic.vectors[semantic.rows[rows[relative]]]
        if trainer.architecture.sequence:  # each form has a syntactic vector of its own
            syntactic.vectors[rows[word], : trainer.syntactic_dim] = suffixes[suffix]


def _restore_outputs(trainer: WindowTrainer, state: State, word_rows: np.ndarray) -> None:
    unit_rows = word_rows
    if "tree-paths" in state:
        stored = Huffman(state["tree-starts"], state["tree-paths"])
        tree, unit_rows = grown_tree(stored, word_rows, trainer.setup.counts)
        trainer.use_tree(tree)
    for name, view in _output_views(trainer).items():
        view[unit_rows] = state[name][: len(unit_rows)]
    trainer.rescale_units(-1)


def _first_chunks_loss(trainer: WindowTrainer) -> float:
    def without_learning(number: int) -> Chunk:
        return trainer.chunk(0, number)._replace(rates=(0.0, 0.0))

    loss, terms = trainer.runner.train(without_learning, [0], trainer.setup.pool)
    return loss / max(terms, 1)


def grown_tree(old: Huffman, old_rows: np.ndarray, counts: np.ndarray) -> tuple[Huffman, np.ndarray]:
    """A tree for a larger vocabulary, and the number that each old node has in it.

    A node's weights only mean something for the words below it, so the old tree is kept whole. A new root chooses
    between it and a Huffman tree of the new words. `old_rows` says where the old words now stand.
    """
    paths = dict(zip(old_rows.tolist(), np.split(old.branches, old.starts[1:-1]), strict=True))
    old_nodes = len(old_rows) - 1
    new_rows = np.setdiff1d(np.arange(len(counts)), old_rows)
    if len(new_rows):
        root = old_nodes  # for now, the nodes are numbered: the old tree's, the root, the new tree's
        new = huffman_tree(counts[new_rows])
        new_paths = np.split(new.branches + 2 * (root + 1), new.starts[1:-1])
        paths = {row: np.append(2 * root, path) for row, path in paths.items()}
        for row, path in zip(new_rows.tolist(), new_paths, strict=True):
            paths[row] = np.append(2 * root + 1, path)
    lengths = [len(paths[row]) for row in range(len(counts))]
    branches = np.concatenate([paths[row] for row in range(len(counts))])
    nodes, choices = branches >> 1, branches & 1
    totals = np.bincount(nodes, np.repeat(counts, lengths))
    numbers = np.argsort(np.argsort(-totals, kind="stable"))  # by falling total count, as in any of our trees
    renumbered = (2 * numbers[nodes] + choices).astype(np.int32)
    return Huffman(np.cumsum([0, *lengths]), renumbered), numbers[:old_nodes]
