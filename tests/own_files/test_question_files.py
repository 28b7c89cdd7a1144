"""Analogy questions in the layouts that their authors use."""

import zipfile

import pytest

import synsem
from synsem.evaluation.questions import read_questions


@pytest.mark.parametrize(
    "text",
    [
        ": pans\ncup mug pan pot\nmug cup pot pan\n",
        ": pans,,,\ncup,mug,pan,pot\nmug,cup,pot,pan\n",
        ",type,word1,word2,word3,target\n0,pans,Cup , mug,pan,pot\n1,pans,mug,cup,pot,pan\n2,,,,,\n",
        "d;c;b;a;category\npot;pan;mug;cup;pans\npan;pot;cup;mug;pans\n",
    ],
)
def test_questions_as_distributed(saved, text):
    assert read_questions(saved(text))[["section", *"abcd"]].to_numpy().tolist() == [
        ["pans", "cup", "mug", "pan", "pot"],
        ["pans", "mug", "cup", "pot", "pan"],
    ]


@pytest.mark.parametrize("packed", [False, True])
def test_bats_folders(saved, tmp_path, packed, caplog):
    files = {
        "1_Inflection/I01 [noun - plural].txt": "cup\tcups\r\npan\tpans\r\nknife knives/knifes\r\n",
        "4_Lexicon/L01 [hypernyms].txt": "cup\tvessel/thing\npan\tutensil/thing",
        "metadata.json": '{"name": "invented"}',
    }
    with zipfile.ZipFile(tmp_path / "bats.zip", "w") as archive:
        for name, text in files.items():
            archive.write(saved(text, f"bats/{name}"), name)
    asked = read_questions(tmp_path / ("bats.zip" if packed else "bats"))
    assert asked.groupby(["section", "kind"]).size().to_dict() == {
        ("I01 [noun - plural]", "syntactic"): 6,
        ("L01 [hypernyms]", "semantic"): 2,
    }
    assert "metadata.json" in caplog.text


@pytest.mark.parametrize(("answers", "accuracy"), [("kettles/pots/pans", 100), ("kettles/pots", 50)])
def test_any_alternative_answer_is_right(saved, answers, accuracy):
    model = synsem.load(saved("cup 1 0 0\ncups 1 0 1\npan 0 1 0\npans 0 1 1\npots 0 0.6 1\n", "plural.vec"))
    scores = synsem.evaluate(model, analogies=saved(f"cup\tcups\npan\t{answers}\n"))
    assert scores.iloc[0][["metric", "value", "used"]].tolist() == ["accuracy", accuracy, 2]
