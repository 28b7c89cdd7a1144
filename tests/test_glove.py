from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from synsem.corpus.encode import encode_sentences
from synsem.corpus.store import Corpus
from synsem.models.model import model_named
from synsem.models.trainers.cooccurrence import Pairs, count_pairs
from synsem.models.trainers.glove import GloveTrainer
from synsem.models.trainers.trainer import Setup


def test_counts_match_a_plain_count_whatever_the_budget(tmp_path):
    generator = np.random.default_rng(0)
    lines = [[f"w{n}" for n in generator.zipf(1.3, size)] for size in (1, 700, 3, 900)]
    manifest = encode_sentences(lines, tmp_path / "corpus", "zipf")
    index = {word: row for row, word in enumerate(Corpus(manifest).vocabulary(3)[0])}
    expected = Counter()
    for line in lines:
        ids = [index[word] for word in line if word in index]
        for i, j in ((late, early) for late in range(len(ids)) for early in range(max(late - 4, 0), late)):
            expected[ids[i], ids[j]] += 1 / (i - j)
            expected[ids[j], ids[i]] += 1 / (i - j)
    for name, budget in (("large", 100), ("tiny", 0.001)):
        count_pairs(manifest, tmp_path / name, 4, 3, 0, budget)
        assert sorted(file.name for file in (tmp_path / name).iterdir()) == ["pairs.bin", "tiles.npy"]
    assert (tmp_path / "large/pairs.bin").read_bytes() == (tmp_path / "tiny/pairs.bin").read_bytes()
    pairs = Pairs(tmp_path / "tiny")
    found = []
    for tile in np.ndindex(pairs.groups, pairs.groups):
        assert (pairs.tile(*tile)[:, :2] % pairs.groups == tile).all()
        found += [((i, j), x.view(np.float32)) for i, j, x in pairs.tile(*tile)]
    assert len(found) == len(expected)
    assert dict(found) == pytest.approx(dict(expected), rel=1e-6)


@pytest.fixture
def trainer(corpus, tmp_path, dim):
    count_pairs(corpus.folder / "corpus.json", tmp_path / "pairs", 2, 1, 0)
    settings = model_named("glove").resolve(given={"dim": dim, "x_max": 100})
    inputs = {"pairs": tmp_path / "pairs"}
    trainer = GloveTrainer(Setup(corpus, *corpus.vocabulary(), settings, inputs, ThreadPoolExecutor(1), 1))
    for table in trainer.arrays[:2]:
        table[:, :dim] *= dim
    return trainer


@pytest.mark.parametrize("dim", [5, 37, 100])
def test_kernel_matches_numpy(trainer, dim):
    pairs, half = np.concatenate([trainer.pairs.tile(0, 1)] * 2), trainer.arrays[0].shape[1] // 2
    w, c, b, d = expected = [array.astype(float) for array in trainer.arrays]
    for i, j, bits in pairs:
        x = float(bits.view(np.float32))
        error = min(x / 100, 1) ** 0.75 * (w[i, :half] @ c[j, :half] + b[i, 0] + d[j, 0] - np.log(x))
        for row, gradient in ((w[i], 0.05 * error * c[j, :half]), (c[j], 0.05 * error * w[i, :half])):
            row[:half] -= gradient / np.sqrt(row[half:])
            row[half:] += gradient**2
        for bias in (b[i], d[j]):
            bias += -error / np.sqrt(bias[1]), error**2
    trainer.learn(pairs)
    for got, wanted in zip(trainer.arrays, expected, strict=True):
        np.testing.assert_allclose(got, wanted, rtol=2e-3, atol=2e-3)


@pytest.mark.parametrize("dim", [7])
def test_update_is_the_gradient_of_the_stated_loss(trainer, dim):
    pairs = trainer.pairs.tile(0, 1)[:1].copy()
    (i, j, _), x = pairs[0], float(pairs[0, 2].view(np.float32))

    def flat():
        w, c, b, d = trainer.arrays
        return np.concatenate([w[i, :dim], c[j, :dim], b[i, :1], d[j, :1]]).astype(float)

    def loss(p):
        return min(x / 100, 1) ** 0.75 * (p[:dim] @ p[dim:-2] + p[-2] + p[-1] - np.log(x)) ** 2 / 2

    before = flat()
    assert trainer.learn(pairs) == pytest.approx(loss(before), rel=1e-4)
    slopes = [(loss(before + nudge) - loss(before - nudge)) / 2e-6 for nudge in 1e-6 * np.eye(len(before))]
    np.testing.assert_allclose((before - flat()) / ([0.05] * 2 * dim + [1, 1]), slopes, rtol=1e-3)


@pytest.mark.parametrize("dim", [7])
def test_the_untrained_loss_is_the_kernels_at_zero(trainer, dim):
    losses = []
    for tile in np.ndindex(trainer.pairs.groups, trainer.pairs.groups):
        for pair in trainer.pairs.tile(*tile):
            for array, columns in zip(trainer.arrays, (dim, dim, 1, 1), strict=True):
                array[:, :columns] = 0
            losses.append(trainer.learn(pair[None]))
    assert trainer.untrained_loss() == pytest.approx(np.mean(losses), rel=1e-5)
