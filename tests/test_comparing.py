"""How far words move between two aligned models."""

import io

import numpy as np
import pandas as pd

import synsem
from synsem.apps.comparing import aligned_distances, compare


def frame(output):
    """The table in a command's output, without its warnings."""
    return pd.read_csv(io.StringIO("\n".join(line for line in output.splitlines() if "\t" in line)), sep="\t")


def noisy_copy(truth, counts, generator):
    """The true vectors with more noise on rarer words, and with each subspace rotated in its own way."""
    noisy = truth + generator.standard_normal(truth.shape) * 3 / np.sqrt(counts)[:, None]
    subspaces = [part @ np.linalg.qr(generator.standard_normal((20, 20)))[0] for part in np.hsplit(noisy, 2)]
    words = [f"w{row}" for row in range(len(truth))]
    return synsem.Vectors(words, np.hstack(subspaces).astype(np.float32), semantic_dim=20, counts=counts)


def test_a_planted_change_outranks_the_noise_of_rare_words():
    generator, counts = np.random.default_rng(0), 20_000 // np.arange(1, 4001)
    truth = generator.standard_normal((4000, 40))
    changed = truth.copy()
    changed[[50, 300], :20] = truth[[60, 310], :20]
    moves = compare(noisy_copy(truth, counts, generator), noisy_copy(changed, counts, generator))
    assert set(moves.words[:2]) == {"w50", "w300"} and (moves.distances > moves.distances[:2].max()).sum() > 100
    assert moves.by_space["semantic"][0] > 3 * moves.by_space["syntactic"][0]


def test_a_few_unrelated_vectors_are_not_rotated_into_a_match():
    first, second = np.random.default_rng(0).standard_normal((2, 40, 300))
    assert aligned_distances(first, second).mean() > 0.2
    assert aligned_distances(first, first[:, ::-1]).max() < 1e-6


def test_the_command_compares_stored_continued_and_foreign_models(run, cbsowm, clblm, text, tmp_path):
    same = frame(run("compare", cbsowm, cbsowm, "-n", 0))
    assert len(same) == len(synsem.load(cbsowm)) and same["distance"].max() == 0
    assert same["neighbours_a"].equals(same["neighbours_b"]) and {"semantic", "syntactic"} < set(same)
    run("train", "cbsowm", text, "--max-words", 200, "--start-from", cbsowm, "--out", tmp_path / "later")
    run("train", "cbsowm", text, "--max-words", 50, "--start-from", tmp_path / "later", "--out", tmp_path / "last")
    for name in ("later", "last"):
        assert (frame(run("compare", cbsowm, tmp_path / name)).eval("count_b - count_a") >= 5).all()
    run("export", cbsowm, tmp_path / "half.vec", "--space", "semantic")
    assert frame(run("compare", tmp_path / "half.vec", cbsowm))["count_a"].isna().all()
    assert {word[-2:] for word in frame(run("compare", clblm, clblm))["word"]} == {"NN", "VB", "JJ"}
    assert "share 0 words" in run("compare", cbsowm, clblm, status=1)
