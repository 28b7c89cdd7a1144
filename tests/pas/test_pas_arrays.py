"""The arrays that the models train on."""

import json
import tracemalloc

import numpy as np
import pytest

from synsem.common.errors import SynsemError
from synsem.corpus.assembling import PART_IDS
from synsem.corpus.store import BREAK, Corpus
from synsem.pas.structures import arrays
from synsem.pas.structures.arrays import encode_parsed, extract

RAIN = (
    '"/``/5/punct Cold/JJ/4/amod heavy/JJ/4/amod rain/NN/5/nsubj caused=cause/VBD/0/root car/NN/7/compound '
    "accidents=accident/NNS/5/obj on/IN/9/case roads=road/NNS/5/obl ././5/punct"
)
CARS = "Older=old/JJR/2/amod cars=car/NNS/0/root"


def run(folder, *sources):
    extract(sources, folder / "part")
    return [folder / "part" / name for name in ("", "structures.npy", "sentences.npy", "lemmas.tsv")]


def test_extract_writes_tokens_structures_links_and_lemmas(conllu, saved, tmp_path):
    part, structures, sentences, lemmas = run(
        tmp_path, saved(conllu(RAIN, "!/./0/root"), "a.conllu"), saved(conllu(CARS), "b.conllu")
    )
    types = (part / "types.txt").read_text().split()
    assert " ".join("|" if n == BREAK else types[n] for n in np.fromfile(part / PART_IDS, np.int32)) == (
        "cold_JJ heavy_JJ rain_NN cause_VB car_NN accident_NN on_IN road_NN | old_JJ car_NN |"
    )
    assert np.load(part / "counts.npy").tolist() == [1, 1, 1, 1, 2, 1, 1, 1, 1]
    assert json.loads((part / "notes.json").read_text()) == {"punctuation": 3, "sentences with no words": 1}
    assert (np.load(structures).dtype, np.load(sentences).dtype) == (np.int32, np.int64)
    assert np.load(structures).tolist() == [
        [0, 0, 2, -1, 1, -1],  # cold (heavy rain)
        [0, 1, 2, -1, 0, -1],  # heavy (cold rain)
        [2, 3, 2, 5, 1, 3],  # cause (heavy rain) (car accident)
        [1, 4, 5, -1, -1, -1],
        [3, 6, 3, 7, 2, -1],  # on (rain cause accident) road
        [0, 0, 1, -1, -1, -1],
    ]
    assert np.load(sentences).tolist() == [[0, 0], [9, 5], [12, 6]]
    lines = lemmas.read_text().splitlines()
    assert {"older\tJJ\told\t1", "cars\tNN\tcar\t1", "caused\tVB\tcause\t1"} < set(lines) and len(lines) == 9


def test_a_link_never_holds_another_word_of_its_structure(conllu, saved, tmp_path):
    tree = "dam/NN/0/root holding=hold/VBG/1/acl water/NN/2/obj in/IN/5/case which/WDT/2/obl"
    _, structures, _, _ = run(tmp_path, saved(conllu(tree.replace("acl", "acl:relcl"))))
    assert np.load(structures).tolist() == [[2, 1, 0, 2, -1, -1], [3, 3, 1, 0, -1, -1]]


def test_an_empty_shard_gives_empty_arrays(saved, tmp_path):
    part, structures, sentences, lemmas = run(tmp_path, saved(""))
    assert np.load(structures).shape == (0, 6) and np.load(sentences).tolist() == [[0, 0]]
    assert (part / PART_IDS).read_bytes() == lemmas.read_bytes() == b""


def test_a_failure_leaves_no_output(conllu, saved, tmp_path):
    with pytest.raises(SynsemError, match="line 12"):
        run(tmp_path / "out", saved(conllu(RAIN) + "1\tbroken\n"))
    assert list((tmp_path / "out").iterdir()) == []


def test_encode_parsed_makes_a_corpus(conllu, saved, tmp_path):
    for name, text in {"a": conllu(RAIN), "b": "", "c": conllu(CARS, CARS)}.items():
        saved(text, f"my trees/{name}.conllu")
    corpus = Corpus(encode_parsed(tmp_path / "my trees", tmp_path / "out", "toy"))
    shards = ["tokens-%d.npy", "structures-%d.npy", "sentences-%d.npy", "lemmas-%d.tsv"]
    assert {path.name for path in corpus.folder.iterdir()} == {"corpus.json", "vocabulary.tsv"} | {
        name % shard for name in shards for shard in range(3)
    }
    assert corpus.vocabulary()[0][:2] == ["car_NN", "old_JJ"]
    assert list(corpus.lines())[1:] == [["old_JJ", "car_NN"]] * 2
    assert Corpus(encode_parsed(tmp_path / "my trees", tmp_path / "again", "toy")).facts == corpus.facts


def test_several_processes_give_the_same_corpus_and_messages(conllu, saved, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(arrays, "_WORTH_PROCESSES", 0)
    monkeypatch.chdir(tmp_path)
    for name, text in {"a.conllu": conllu(RAIN), "b.txt": "No trees here.", "c.conllu": conllu(CARS, CARS)}.items():
        saved(text, f"trees/{name}")
    one, two = (Corpus(encode_parsed("trees", f"out{count}", "toy", count)) for count in (1, 2))
    assert one.facts == two.facts and caplog.text.count("Skipped trees/b.txt") == 2
    saved(conllu("a/NN/2/dep b/NN/1/dep"), "trees/d.conllu")
    with pytest.raises(SynsemError, match=r"d\.conllu, line 1: .* cycle"):
        encode_parsed("trees", "out3", "toy", 2)


def test_a_corpus_with_no_words_is_refused(saved, tmp_path):
    with pytest.raises(SynsemError, match="holds no words"):
        encode_parsed(saved("# nothing\n"), tmp_path / "out", "toy")


def test_memory_is_level_at_ten_times_the_input(conllu, saved, tmp_path, monkeypatch):
    monkeypatch.setattr("synsem.io.containers.CHUNK", 4096)
    monkeypatch.setattr("synsem.text.reader.HEAD", 4096)
    monkeypatch.setattr(arrays, "_BATCH", 20)
    peaks = []
    for copies in (1, 50, 500):  # the first run pays for imports and caches
        source = saved(conllu(RAIN) * copies)
        tracemalloc.start()
        _, structures, sentences, _ = run(tmp_path, source)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        assert np.load(sentences)[-1].tolist() == [9 * copies, 5 * copies]
        assert np.array_equal(np.load(structures), np.tile(np.load(structures)[:5], (copies, 1)))
    assert peaks[2] < 1.3 * peaks[1]
