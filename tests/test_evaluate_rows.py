"""Which rows `synsem evaluate` prints for a person, and which for a program."""

import numpy as np
import pytest

from synsem.exchange.vector_files import write_vectors

SEMANTIC = ": meaning\nwalk walks paint paints\nwalks walk paints paint\n"
SYNTACTIC = ": gram1\nwalks walked paints painted\nwalks walked flies flew\n"
FOR_PROGRAMS = ["semantic", "syntactic", "accuracy", "accuracy_all", "accuracy_30k", "offsets"]


@pytest.fixture
def vectors(tmp_path):
    words = [stem + suffix for stem in ("walk", "paint") for suffix in ("", "s", "ed")]
    write_vectors(words, np.random.default_rng(0).normal(size=(6, 4)), tmp_path / "a.vec")
    return tmp_path / "a.vec"


@pytest.fixture
def metrics(run, saved):
    def printed(model, questions, *options):
        _, *lines = run("evaluate", model, "--analogies", saved(questions, "questions"), *options).splitlines()
        return [line.split()[2] for line in lines]

    return printed


def test_a_table_has_no_number_twice(metrics, vectors):
    assert metrics(vectors, SEMANTIC + SYNTACTIC, "--as", "table") == ["semantic", "syntactic", "accuracy"]
    assert metrics(vectors, SYNTACTIC, "--as", "table") == ["accuracy"]
    assert metrics(vectors, SYNTACTIC, "--as", "table", "--sections") == ["accuracy", "section:gram1"]


def test_a_model_that_answers_by_equation_12_also_shows_offsets(metrics, cbsowm):
    assert metrics(cbsowm, SYNTACTIC, "--as", "table") == ["accuracy", "offsets"]


def test_the_other_rows_stay_available(metrics, vectors):
    piped = metrics(vectors, SEMANTIC + SYNTACTIC)
    assert [metric for metric in piped if metric in FOR_PROGRAMS] == FOR_PROGRAMS
    assert metrics(vectors, SEMANTIC + SYNTACTIC, "--as", "table", "--all-metrics") == piped


def test_only_a_table_drops_its_blank_columns(run, saved, vectors):
    command = ["evaluate", vectors, "--analogies", saved(SEMANTIC)]
    assert "lexicon_only" in run(*command)
    assert "lexicon_only" not in run(*command, "--as", "table")
