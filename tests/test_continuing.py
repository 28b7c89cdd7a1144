"""Continued training of a stored model, on more text."""

import itertools
import shutil
from pathlib import Path

import numpy as np
import pytest
from invented import invented_text, invented_trees

import synsem
from synsem import SynsemError
from synsem.apps.comparing import compare
from synsem.common.norms import unit
from synsem.models import loop

STORED = Path(__file__).parent / "stored"
WORDS = {"recipe": "paper", "dim": 24, "subsample": 0}
SPLIT = WORDS | {"lexicon": "inflect"}
BEST_PHRASES = {"dim": 24, "recipe": "best", "subsample": 0, "topic_epochs": 2}
KINDS = {
    **{name: (name, WORDS) for name in ("cbow", "csow", "cbsow", "skipgram")},
    **{name: (name, SPLIT) for name in ("cbom", "cbsowm")},
    "negative": ("cbow", WORDS | {"output": "negative"}),
    "threads": ("cbsow", WORDS | {"threads": 2, "parallel": "repeatable"}),
    "best words": ("cbsowm", SPLIT | {"recipe": "best", "epochs": 2, "suffix_weight": 1, "smooth": False}),
    "smoothed words": ("cbsowm", SPLIT | {"recipe": "best", "epochs": 2}),
    "pas-lblm": ("pas-lblm", {"recipe": "paper", "dim": 12}),
    "pas-clblm": ("pas-clblm", {"recipe": "paper", "dim": 12, "centre": True}),
    "tuples": ("pas-clblm", {"recipe": "paper", "dim": 12, "composition": "tuples"}),
    "best phrases": ("pas-clblm", BEST_PHRASES),
    "best tuples": ("pas-clblm", BEST_PHRASES | {"composition": "tuples"}),
}


@pytest.fixture(scope="module")
def more(tmp_path_factory):
    """Like the first corpora, with wolves in place of dogs."""
    folder = tmp_path_factory.mktemp("more")
    (folder / "text").write_text(invented_text(4000).replace("dogs", "wolves").replace("dog", "wolf"))
    (folder / "trees").write_text(invented_trees(1500).replace("dog", "wolf"))
    return folder


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("slim", [False, True])
def test_new_words_are_learned_and_old_ones_stay(kind, slim, text, trees, more, tmp_path, caplog):
    name, options = KINDS[kind]
    first, second = (trees, more / "trees") if name.startswith("pas") else (text, more / "text")
    old = synsem.train(name, first, tmp_path / "old", slim=slim, **options)
    before = contents(tmp_path / "old")
    new = synsem.train(name, second, start_from=tmp_path / "old", threads=options.get("threads", 1))
    assert contents(tmp_path / "old") == before and new.info["settings"] == old.info["settings"]
    assert ("without its training state" in caplog.text) == slim
    assert set(old.words) < set(new.words) and len(set(new.words)) == len(new)
    assert new.counts[new.find("dog")] == old.counts[old.find("dog")]
    assert new.counts[new.find("cat")] > old.counts[old.find("cat")]
    assert new.similarity("wolf", "cat") > new.similarity("wolf", "king")
    assert unit(new["dog"]) @ unit(old["dog"]) > 0.8


@pytest.mark.parametrize(
    "kind", sorted(KINDS.keys() - {"best phrases", "best tuples", "smoothed words"})
)  # these follow the counts
def test_with_no_epoch_every_weight_is_passed_on(kind, text, trees, tmp_path):
    name, options = KINDS[kind]
    corpus = trees if name.startswith("pas") else text
    synsem.train(name, corpus, tmp_path / "old", **options)
    synsem.train(name, corpus, tmp_path / "new", start_from=tmp_path / "old", epochs=0)
    for file in (tmp_path / "old").glob("*.npy"):
        doubled = {"slot_counts.npy": 2, "pair_counts.npy": [1, 1, 1, 2]}.get(file.name, 1)
        np.testing.assert_allclose(np.load(tmp_path / "new" / file.name), doubled * np.load(file), atol=1e-6)


def test_the_best_phrase_model_passes_on_its_topics_and_typical_arguments(trees, tmp_path):
    old = synsem.train("pas-clblm", trees, tmp_path / "old", **BEST_PHRASES)
    (tmp_path / "few").write_text(invented_trees(1))
    new = synsem.train("pas-clblm", tmp_path / "few", start_from=tmp_path / "old", epochs=0)
    np.testing.assert_allclose(unit(new[old.words]), unit(old.vectors), atol=0.01)


def test_what_a_slim_model_holds_already_is_never_added_again(text, tmp_path):
    synsem.train("cbsowm", text, tmp_path / "slim", slim=True, **KINDS["smoothed words"][1])
    second = synsem.train("cbsowm", text, tmp_path / "second", start_from=tmp_path / "slim")
    third = synsem.train("cbsowm", text, start_from=tmp_path / "second", epochs=0)
    np.testing.assert_allclose(third.vectors, second.vectors, atol=1e-6)


def test_an_old_word_moves_further_the_more_new_text_it_has(cbsowm):
    old, swapped = synsem.load(cbsowm), invented_text(8000).replace("dog", "x").replace("king", "dog").splitlines()
    little, much = (synsem.train("cbsowm", lines, start_from=cbsowm) for lines in (swapped[:80], swapped))
    assert old.similarity("dog", "poet") < little.similarity("dog", "poet") < much.similarity("dog", "poet")
    assert little.similarity("dog", "cat") > little.similarity("dog", "poet")


def test_a_new_form_starts_from_its_stem_and_suffix(cbsowm):
    old = synsem.load(cbsowm)
    new = synsem.train("cbsowm", ["the dogged poet"] * 5, start_from=cbsowm, epochs=0)
    np.testing.assert_array_equal(new["dogged"], old.vector("dogged", build=True))


def test_a_continued_model_can_be_continued_and_the_result_repeats(cbsowm, more, tmp_path):
    synsem.train("cbsowm", more / "text", tmp_path / "second", start_from=cbsowm)
    again = [synsem.train("cbsowm", ["the owl hunted a cat"] * 50, start_from=tmp_path / "second") for _ in range(2)]
    assert {"dog", "wolf", "owl"} <= set(again[0].words) and np.array_equal(again[0].vectors, again[1].vectors)
    assert again[0].info["start_from"]["tokens"] == 120_000 and again[0].info["lexicon"] == "inflect"


def test_an_interrupted_run_gives_the_same_model(clblm, more, tmp_path, monkeypatch):
    whole = synsem.train("pas-clblm", more / "trees", start_from=clblm)

    def stop_after_three_epochs(name, steps):
        if steps[-1].epoch == 3:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(loop, "CHECKPOINT_SECONDS", 0)
        patch.setattr(loop, "_report", stop_after_three_epochs)
        synsem.train("pas-clblm", more / "trees", tmp_path / "new", start_from=clblm)
    assert (tmp_path / ".new.checkpoint").exists()
    assert np.array_equal(
        synsem.train("pas-clblm", more / "trees", tmp_path / "new", start_from=clblm).vectors, whole.vectors
    )


def test_new_text_is_read_as_the_old_was(text, tmp_path):
    synsem.train(
        "cbow", text, tmp_path / "old", dim=4, tokeniser="whitespace", lowercase=False, language="tr", recipe="paper"
    )
    new = synsem.train("cbow", ["The dog, IRAK"] * 9, start_from=tmp_path / "old", subsample=0)
    assert {"The", "dog,", "IRAK"} < set(new.words) and new.language == "tr"


def test_a_model_of_word_lists_gets_the_default_tokeniser(tmp_path):
    words = ["".join(letters) for letters in itertools.product("abcdefghijk", repeat=3)]
    synsem.train("cbow", [words] * 5, tmp_path / "old", dim=4, recipe="paper")
    new = synsem.train("cbow", ["abc naïve 75"] * 9, start_from=tmp_path / "old", subsample=0)
    assert {"naïve", "75"} < set(new.words) and new.info["tokeniser"] == "unicode"


def test_a_users_lexicon_is_stored_and_splits_new_words(text, saved, tmp_path, run):
    lexicon = saved("dogs\tdog\ts\nwrens\twren\ts\nkine\tcow\ten\n", "mine.tsv")
    synsem.train("cbom", text, tmp_path / "old", dim=6, lexicon=lexicon, recipe="paper")
    lexicon.unlink()
    shown = run("split", "Dogs", "kine", "cats", "--model", tmp_path / "old")
    assert shown == "Dogs\tdog\ts\nkine\tcow\ten\ncats\tcats\t-NULL-\n"
    synsem.train("cbom", ["the wrens saw the dog"] * 9, tmp_path / "new", start_from=tmp_path / "old", subsample=0)
    last = synsem.train("cbom", ["the kine saw the dog"] * 9, start_from=tmp_path / "new", subsample=0)
    assert (last.splits["wrens"], last.splits["kine"]) == (("wren", "s"), ("cow", "en"))


@pytest.mark.parametrize("version", ["format-1", "format-2"])
@pytest.mark.parametrize(("name", "corpus"), [("cbsowm", "text"), ("pas-clblm", "trees")])
def test_stored_samples_of_each_format_continue(version, name, corpus, more, caplog):
    new = synsem.train(name, more / corpus, start_from=STORED / version / name)
    assert "wolf" in new and "dog" in new and new.info["format"] == 2
    assert ("fresh output weights" in caplog.text) == (version == "format-1")


@pytest.mark.parametrize("version", ["format-1", "format-2"])
def test_compare_knows_a_continuation_of_either_format(version):
    old = synsem.load(STORED / version / "cbsowm")
    new = synsem.train("cbsowm", [old.words[:12]] * 50, start_from=STORED / version / "cbsowm")
    assert set(compare(old, new).words) == set(old.words[:12])  # the other words are not in the new text


def test_what_cannot_continue_is_refused(cbsowm, text, tmp_path, run):
    run("export", cbsowm, tmp_path / "a.vec")
    damaged = shutil.copytree(cbsowm, tmp_path / "damaged")
    with (damaged / "state-semantic-outputs.npy").open("r+b") as file:
        file.seek(200)
        file.write(b"spoilt")
    cases = [
        ("glove", {}, "Train it on both texts"),
        ("cbow", {}, "holds a cbsowm model"),
        ("cbsowm", {"dim": 30}, "dim 24, which cannot change to 30"),
        ("cbsowm", {"recipe": "best"}, "cannot change"),
        ("cbsowm", {"out": cbsowm}, "stays as it is"),
        ("cbsowm", {"out": cbsowm / "inner"}, "stays as it is"),
        ("cbsowm", {"start_from": tmp_path / "a.vec"}, "is a file"),
        ("cbsowm", {"start_from": synsem.load(cbsowm)}, "takes the folder"),
        ("cbsowm", {"start_from": damaged}, "state-semantic-outputs.npy is damaged"),
        ("cbsowm", {"corpus": ["utterly novel"]}, "knows no word"),
    ]
    for name, options, message in cases:
        with pytest.raises(SynsemError, match=message):
            synsem.train(name, **{"corpus": text, "start_from": cbsowm} | options)


def test_a_zipped_model_continues_under_its_own_name(text, tmp_path, run):
    synsem.train("cbow", text, tmp_path / "old", dim=4, epochs=1)
    run("export", tmp_path / "old", tmp_path / "old.zip")
    assert synsem.train("cbow", text, start_from=tmp_path / "old.zip").info["start_from"]["name"] == "old.zip"
