"""The CBOW family and skip-gram against plain NumPy statements of their equations."""

import itertools
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from synsem.kernels import deterministic
from synsem.kernels.cbow import MAX_PUSH, SEQUENCE_LEEWAY
from synsem.kernels.deterministic import nearby_counts
from synsem.kernels.examples import Chunk, huffman_tree, sampled_outputs, windows
from synsem.kernels.sampling import alias_table, generator_state
from synsem.kernels.simd import LINE
from synsem.models.continued.window import grown_tree
from synsem.models.model import model_named, models
from synsem.models.trainers.trainer import Setup, keep_chances
from synsem.models.wiring.words import WordModelTrainer
from synsem.morphology.segmentation import write_splits

WINDOWED = [name for name, model in models().items() if model.architecture.bag or model.architecture.sequence]
SPLITS = {"dogs": ("dog", "s"), "cats": ("cat", "s"), "walked": ("walk", "ed"), "walking": ("walk", "ing")}


def make(corpus, model, threads=1, **settings):
    resolved = model_named(model).resolve("paper", {"window": 3, "subsample": 0} | settings)
    with tempfile.TemporaryDirectory() as folder:
        write_splits(SPLITS, splits := os.path.join(folder, "splits.tsv"))
        inputs, pool = dict.fromkeys(model_named(model).inputs, splits), ThreadPoolExecutor(threads)
        trainer = WordModelTrainer(Setup(corpus, *corpus.vocabulary(), resolved, inputs, pool, threads))
    generator = np.random.default_rng(0)
    for table in trainer.arrays[:-1]:
        table *= resolved.dim**0.5
    trainer.table[:] = generator.normal(0, 0.2, trainer.table.shape) * live_columns(trainer)
    return trainer


def chunk(examples, rate):
    return Chunk(examples, (rate, rate), np.diff(examples.starts))


def learn(trainer, examples, rate):
    return trainer.runner.train(lambda _: chunk(examples, rate), [0], trainer.setup.pool)[0]


def offsets(trainer):
    """Where each block of the context lies in a node's row."""
    start, encoder = trainer.encoder.semantic.vectors.shape[1], trainer.encoder
    positions = 2 * trainer.sequence_window or bool(trainer.syntactic_dim)
    blocks = [(start + i * encoder.syntactic.vectors.shape[1], trainer.syntactic_dim) for i in range(positions)]
    return [slice(first, first + size) for first, size in [(0, trainer.semantic_dim), *blocks]]


def live_columns(trainer):
    live = np.zeros(trainer.table.shape[1])
    for block in offsets(trainer):
        live[block] = 1
    return live


def snapshot(trainer):
    scales = np.ones((len(trainer.table), 1))
    scales[: len(trainer.unit_shares), 0] = np.sqrt(trainer.unit_shares)
    b, s, r = (block.vectors.astype(float) for block in trainer.encoder[:3])
    return (
        b[:, : trainer.semantic_dim],
        s[:, : trainer.syntactic_dim],
        r[:, : trainer.syntactic_dim],
        trainer.table * scales,
    )


def parts(trainer, examples, t):
    target, start, stop = examples.spans[t]
    bag = np.array([examples.words[place] for place in range(start, stop) if place != target])
    outputs = examples.outputs[examples.starts[t] : examples.starts[t + 1]]
    return bag, examples.around[t], outputs >> 1, outputs & 1


def objective(trainer, parameters, examples, t):
    """Equations 3 to 11: the negative log-likelihood, and the morphological penalty."""
    (b, s, r, n), (bag, around, nodes, code) = parameters, parts(trainer, examples, t)
    stem, row, suffix = (block.rows for block in trainer.encoder[:3])
    model, blocks, penalty = trainer.settings.model, offsets(trainer), 0.0
    score = (b[bag] if model == "skipgram" else b[stem[bag]].sum(axis=0)) @ n[nodes, blocks[0]].T
    if model == "cbom":
        score += n[nodes, blocks[1]] @ s[row[bag]].sum(axis=0)
    for word, block in zip(around, blocks[1:], strict=False):
        if word >= 0:
            score += n[nodes, block] @ s[word]
            if model == "cbsowm":
                penalty += trainer.settings.tie / 2 * ((s[word] - r[suffix[word]]) ** 2).sum()
    return np.logaddexp(0, np.where(code, -score, score)).sum(), penalty


def step(trainer, parameters, examples, t, rate):
    """SGD on that objective, written out. Skip-gram takes its window three words at a time."""
    bag, *rest = parts(trainer, examples, t)
    places = np.setdiff1d(range(*examples.spans[t, 1:]), examples.spans[t, 0])
    size = 3 if trainer.settings.model == "skipgram" else len(bag)
    for start in range(0, len(bag), size):
        own = examples.shares[:, places[start : start + size], None]
        update(trainer, parameters, rate, own, bag[start : start + size], *rest)


def update(trainer, parameters, rate, steps, bag, around, nodes, code):
    b, s, r, n = parameters
    stem, row, suffix = (block.rows for block in trainer.encoder[:3])
    model, blocks = trainer.settings.model, offsets(trainer)
    scale = 1 / len(bag) if trainer.encoder.average else 1
    context = np.zeros((len(bag) if model == "skipgram" else 1, n.shape[1]))
    context[:, blocks[0]] = b[bag] if model == "skipgram" else b[stem[bag]].sum(axis=0) * scale
    if model == "cbom":
        context[:, blocks[1]] = s[row[bag]].sum(axis=0) * scale
    present = [(word, block) for word, block in zip(around, blocks[1:], strict=False) if word >= 0]
    for word, block in present:
        context[:, block] = s[word]
    push = rate * (context**2).sum() if trainer.encoder.average else 0
    g = rate / max(1, push / MAX_PUSH) * (code - 1 / (1 + np.exp(-context @ n[nodes].T)))
    error = g @ n[nodes]
    shares = np.outer(trainer.unit_shares[nodes], np.ones(n.shape[1]))
    for _, block in present:
        shares[:, block] = np.minimum(SEQUENCE_LEEWAY * shares[:, block], 1)
    np.add.at(n, nodes, g.T @ context * shares)
    np.add.at(b, stem[bag], error[:, blocks[0]] * steps[0])
    if model == "cbom":
        np.add.at(s, row[bag], error[:, blocks[1]] * steps[1])
    for word, block in present:
        if model == "cbsowm":
            pull = rate * trainer.settings.tie * (s[word] - r[suffix[word]])
            s[word] -= pull
            r[suffix[word]] += pull
        s[word] += error[0, block]


def some(examples, chosen):
    places = [np.arange(examples.starts[t], examples.starts[t + 1]) for t in chosen]
    return examples._replace(
        spans=examples.spans[chosen],
        around=examples.around[chosen],
        partitions=examples.partitions[chosen],
        starts=np.cumsum([0, *map(len, places)]),
        outputs=examples.outputs[np.concatenate(places)],
        signs=examples.signs[np.concatenate(places)],
    )


def distinct(trainer, examples, count):
    """Examples that draw no negative twice, since a repeated unit sees its own first update."""
    nodes = (parts(trainer, examples, t)[2] for t in itertools.count())
    return list(itertools.islice((t for t, own in enumerate(nodes) if len(set(own)) == len(own)), count))


CASES = [(model, {}) for model in WINDOWED] + [
    ("skipgram", {"exact_order": True}),
    ("cbsowm", {"average": True, "sequence_window": 1, "sequence_skips": False, "subsample": 0.01}),
]


@pytest.mark.parametrize("dim", [5, 37, 100])
@pytest.mark.parametrize("output", ["hierarchical", "negative"])
@pytest.mark.parametrize(("model", "settings"), CASES)
def test_kernel_matches_numpy(corpus, model, settings, output, dim):
    trainer = make(corpus, model, dim=dim, output=output, **settings)
    examples = trainer.examples(0, 0)
    examples, expected = some(examples, distinct(trainer, examples, 40)), snapshot(trainer)
    for t in range(40):
        step(trainer, expected, examples, t, 0.05)
    learn(trainer, examples, 0.05)
    for got, wanted in zip(snapshot(trainer), expected, strict=True):
        np.testing.assert_allclose(got, wanted, atol=2e-5)


@pytest.mark.parametrize("output", ["hierarchical", "negative"])
@pytest.mark.parametrize("model", WINDOWED)
def test_update_is_the_gradient_of_the_stated_loss(corpus, model, output):
    window = 1 if model == "skipgram" else 3  # skip-gram takes a wider one in several steps
    trainer, rate = make(corpus, model, dim=11, output=output, window=window, step_limit=0), 2e-3
    examples = trainer.examples(0, 0)
    examples, before = some(examples, distinct(trainer, examples, 4)[3:]), snapshot(trainer)
    assert learn(trainer, examples, rate) == pytest.approx(objective(trainer, before, examples, 0)[0], abs=2e-3)
    generator = np.random.default_rng(1)
    for index, after in enumerate(snapshot(trainer)):
        direction = generator.normal(size=after.shape)

        def moved(amount, index=index, direction=direction):
            parameters = [p + amount * direction if i == index else p for i, p in enumerate(before)]
            return sum(objective(trainer, parameters, examples, 0))

        slope = (moved(1e-6) - moved(-1e-6)) / 2e-6
        assert ((before[index] - after) / rate * direction).sum() == pytest.approx(slope, rel=2e-3, abs=2e-3)


@pytest.mark.parametrize("output", ["hierarchical", "negative"])
@pytest.mark.parametrize(
    ("model", "settings"), [*((model, {}) for model in WINDOWED), ("cbow", {"average": True, "shrink_window": False})]
)
def test_deterministic_blocks_take_the_same_gradient(corpus, model, settings, output, monkeypatch):
    """At a small rate the order of updates does not matter, the shortened steps aside."""
    monkeypatch.setattr(deterministic, "WORD_USES", 8)
    settings = settings | {"output": output, "parallel": "repeatable", "step_limit": 0.1}
    trainer, rate = make(corpus, model, 3, dim=41, **settings), 1e-4
    examples, before, expected = (some(trainer.examples(0, 0), list(range(300))), snapshot(trainer), snapshot(trainer))
    shortened = trainer.runner.schedule(chunk(examples, rate)).examples
    steps = shortened.shares
    top_shares = trainer.runner.members[0].team.top.shares.repeat(LINE, 1)
    assert (
        trainer.partitions > 1
        and (model == "csow" or steps.min() < 1)
        and (output == "negative" or top_shares.min() < 1)
    )
    for t in range(300):
        step(trainer, expected, shortened, t, rate)
    expected[3][: len(top_shares)] -= (expected[3] - before[3])[: len(top_shares)] * (1 - top_shares)
    learn(trainer, examples, rate)
    for got, wanted, start in zip(snapshot(trainer), expected, before, strict=True):
        assert np.linalg.norm(got - wanted) <= 0.02 * np.linalg.norm(wanted - start)


@pytest.mark.parametrize("output", ["hierarchical", "negative"])
@pytest.mark.parametrize("model", ["cbom", "cbsowm", "skipgram"])
def test_a_hogwild_thread_passes_on_what_its_copies_learn(corpus, model, output):
    """With the other threads idle, a copied row takes its stated share of the step of plain SGD."""
    trainer = make(corpus, model, 32, dim=21, output=output, parallel="lock-free")
    examples = trainer.examples(0, 0)
    examples, before = some(examples, distinct(trainer, examples, 40)), snapshot(trainer)
    expected = snapshot(trainer)
    for t in range(40):
        step(trainer, expected, examples, t, 0.05)
    units, *words = trainer.runner.idle.get()[1].tables
    assert len(units.rows) and units.shares.min() < 1
    for copy, wanted, start in zip([*words, units], expected, before, strict=True):
        wanted[copy.rows] -= (wanted - start)[copy.rows] * (1 - copy.shares.repeat(LINE, 1)[:, : start.shape[1]])
    learn(trainer, examples, 0.05)
    for got, wanted in zip(snapshot(trainer), expected, strict=True):
        np.testing.assert_allclose(got, wanted, atol=2e-5)


@pytest.mark.parametrize(("model", "longer"), [("cbsowm", True), ("cbom", False)])
def test_threads_shorten_a_nodes_sequence_weights_less_than_its_bag_weights(corpus, model, longer):
    team = make(corpus, model, 2, dim=48, parallel="repeatable", step_limit=0).runner.members[0].team
    units = make(corpus, model, 32, dim=48, parallel="lock-free", step_limit=0).runner.idle.get()[1].tables[0]
    for steps in (team.top.shares, units.shares):
        assert (steps[:, -1] >= steps[:, 0]).all() and (steps[:, -1] > steps[:, 0]).any() == longer


@pytest.mark.parametrize("model", ["cbow", "cbsowm"])
def test_threads_shorten_no_nodes_step_beyond_the_default_limit(corpus, model):
    team = make(corpus, model, 2, dim=48, parallel="repeatable").runner.members[0].team
    units = make(corpus, model, 8, dim=48, parallel="lock-free").runner.idle.get()[1].tables[0]
    assert team.top.shares.min() == units.shares.min() == 1


@pytest.mark.parametrize("parallel", ["single", "repeatable", "lock-free"])
def test_no_vector_moves_by_more_than_the_limit_for_each_example(corpus, parallel):
    trainer = make(corpus, "cbom", 2, dim=8, parallel=parallel)
    examples, limit = trainer.examples(0, 0), trainer.settings.step_limit
    places = np.concatenate([np.setdiff1d(range(start, stop), target) for target, start, stop in examples.spans])
    suffixes = np.bincount(trainer.encoder.syntactic.rows[examples.words[places]], examples.shares[1, places])
    nodes = np.bincount(examples.outputs >> 1, examples.signs**2)
    for moves in (suffixes, nodes):
        assert moves.max() / len(examples.spans) == pytest.approx(limit, rel=0.35)
    assert make(corpus, "cbom", step_limit=0).examples(0, 0).shares.min() == 1


def test_the_stored_state_has_the_units_themselves(corpus):
    trainer = make(corpus, "cbow", dim=8)
    expected = snapshot(trainer)[3][:, :8]
    assert trainer.unit_shares.min() < 1
    for _ in range(2):
        trainer.result()
        np.testing.assert_allclose(trainer.state()["semantic-outputs"], expected, atol=1e-6)


def test_nearby_counts_match_a_plain_count():
    rows = np.random.default_rng(0).integers(0, 5, 60, np.int32)
    expected = [(rows[max(place - 7, 0) : place + 8] == row).sum() for place, row in enumerate(rows)]
    assert nearby_counts(rows, 5, 7).tolist() == expected


@pytest.mark.system
def test_kernels_match_on_a_cpu_without_avx():
    code = (
        "import sys, pytest; from synsem.kernels import simd; assert not simd.AVX; sys.exit(pytest.main(sys.argv[1:]))"
    )
    arguments = [os.path.dirname(__file__), "-q", "-k", "matches_numpy and 37"]
    plain = os.environ | {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    done = subprocess.run([sys.executable, "-c", code, *arguments], env=plain, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_huffman_codes_are_optimal_and_prefix_free():
    counts = np.array([45, 16, 13, 12, 9, 5])
    starts, steps = huffman_tree(counts)
    assert np.diff(starts) @ counts == 224
    codes = ["".join(map(str, steps[a:b] & 1)) for a, b in itertools.pairwise(starts)]
    assert not any(one.startswith(other) for one, other in itertools.permutations(codes, 2))
    assert set(steps[starts[:-1]] >> 1) == {0}


def test_a_grown_tree_keeps_each_old_path_and_is_a_whole_tree():
    counts, old_rows = np.array([50, 30, 20, 9, 7, 5, 2]), np.array([0, 3, 2, 5])
    old = huffman_tree(np.array([20, 6, 5, 5]))
    (starts, steps), numbers = grown_tree(old, old_rows, counts)
    paths = np.split(steps, starts[1:-1])
    assert sum(0.5 ** len(path) for path in paths) == 1 and set(steps) == set(range(12))
    assert all(path[0] >> 1 == 0 and (np.diff(path >> 1) > 0).all() for path in paths)
    for row, path in zip(old_rows, np.split(old.branches, old.starts[1:-1]), strict=True):
        assert paths[row][1:].tolist() == (2 * numbers[path >> 1] + (path & 1)).tolist()


def test_windows_pass_over_unknown_words_and_stop_at_line_ends():
    tokens = np.array([0, 1, 9, 2, -1, 3, -1, 1, 0], np.int32)
    words, spans, around = windows(tokens, np.ones(4, np.float32), 2, False, 1, True, generator_state(0))
    assert words.tolist() == [0, 1, 2, 3, 1, 0]
    assert spans.tolist() == [[0, 0, 3], [1, 0, 3], [2, 0, 3], [4, 4, 6], [5, 4, 6]]
    assert around.tolist() == [[-1, 1], [0, 2], [1, -1], [-1, 0], [1, -1]]


def test_subsampling_and_shrunk_windows_have_the_stated_rates():
    keep = keep_chances(np.array([9990, 10]), 1e-3)
    assert keep == pytest.approx([(999**0.5 + 1) / 999, 1])
    words, spans, _ = windows(np.zeros(400_000, np.int32), keep, 4, True, 0, True, generator_state(0))
    assert len(words) / 400_000 == pytest.approx(keep[0], rel=0.03)
    assert np.bincount((spans[:, 0] - spans[:, 1])[4:])[1:] / len(spans) == pytest.approx([0.25] * 4, abs=0.02)


@pytest.mark.parametrize("reuse", [1, 8])
@pytest.mark.parametrize("partitions", [1, 4, 16])
def test_negatives_follow_the_noise_and_are_never_the_target(partitions, reuse):
    weights, counts = np.linspace(1, 3, 200), np.zeros(200)
    for call in range(400 * reuse):
        targets = np.zeros(100, np.int32)
        starts, outputs, _ = sampled_outputs(targets, alias_table(weights), 5, reuse, partitions, generator_state(call))
        assert (outputs[starts[:-1]] == 1).all()
        counts += np.bincount(outputs[outputs & 1 == 0] >> 1, minlength=200)
    assert counts[0] == 0
    assert counts.reshape(4, 50).sum(axis=1) / counts.sum() == pytest.approx(
        weights.reshape(4, 50).sum(axis=1) / 400, rel=0.06
    )


@pytest.mark.parametrize("reuse", [1, 8])
def test_a_negative_serves_as_many_targets_as_asked(reuse):
    _, outputs, _ = sampled_outputs(
        np.zeros(4000, np.int32), alias_table(np.ones(10**6)), 5, reuse, 1, generator_state(0)
    )
    uses = np.unique(outputs[outputs & 1 == 0], return_counts=True)[1]
    assert np.median(uses) == reuse and uses.mean() == pytest.approx(reuse, rel=0.03)


def test_output_vectors_are_added_to_the_semantic_subspace_alone(corpus):
    plain, mixed = (make(corpus, "cbsowm", dim=9, output="negative", output_weight=weight) for weight in (0, 0.5))
    before, outputs = plain.result().vectors, plain.table[:, :6] - plain.table[:, :6].mean(axis=0)
    lengths = np.linalg.norm(before[:, :6], axis=1) / np.linalg.norm(outputs, axis=1)
    added = np.pad(0.5 * lengths[:, None] * outputs, ((0, 0), (0, 3)))
    np.testing.assert_allclose(mixed.result().vectors, before + added, atol=1e-6)


def test_hogwild_on_one_thread_is_plain_sgd(corpus):
    single, hogwild = (make(corpus, "cbsowm", dim=9, parallel=mode) for mode in ("single", "lock-free"))
    assert single.step(0, 0) == pytest.approx(hogwild.step(0, 0))
    for one, other in zip(single.arrays, hogwild.arrays, strict=True):
        np.testing.assert_array_equal(one, other)
