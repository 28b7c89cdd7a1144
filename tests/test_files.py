"""The one writer: nothing is half written, and nothing of the user's is lost."""

import pytest

import synsem
from synsem import SynsemError
from synsem.io.files import replacing
from synsem.models import loop


def test_two_writers_of_one_file_each_publish_a_whole_draft(tmp_path):
    with replacing(tmp_path / "rows") as slow:
        slow.write_text("slow")
        with replacing(tmp_path / "rows") as quick:
            quick.write_text("quick")
        assert (tmp_path / "rows").read_text() == "quick"
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("rows", "slow")]


def test_a_failure_leaves_the_old_file_and_no_draft(saved, tmp_path):
    with pytest.raises(KeyError), replacing(old := saved("old")) as draft:
        draft.write_text("new")
        raise KeyError
    assert list(tmp_path.iterdir()) == [old] and old.read_text() == "old"


@pytest.mark.parametrize("out", ["texts/a", "link", "texts"])
def test_an_input_is_never_replaced(saved, tmp_path, out):
    (tmp_path / "link").symlink_to(read := saved("mine", "texts/a"))
    with pytest.raises(SynsemError, match="which is being read"), replacing(tmp_path / out, inputs=[read]):
        pass


def test_what_lies_in_the_way_is_judged_at_the_moment_of_replacing(saved, tmp_path):
    def refuse(path):
        raise SynsemError("It must stay.")

    with pytest.raises(SynsemError, match="must stay"), replacing(tmp_path / "rows", check=refuse) as draft:
        draft.write_text("ours")
        theirs = saved("theirs", "rows")
    assert theirs.read_text() == "theirs"


@pytest.mark.parametrize("earlier_model", [False, True])
def test_a_file_put_in_the_folder_during_training_is_kept(text, saved, tmp_path, monkeypatch, earlier_model):
    if earlier_model:
        synsem.train("cbom", text, tmp_path / "model", dim=4, lexicon="inflect", recipe="paper")
    monkeypatch.setattr(loop, "_report", lambda *_: saved("my notes", "model/notes/today.txt"))
    model = synsem.train("cbow", text, tmp_path / "model", dim=6, recipe="paper")
    kept = {file.name for file in (tmp_path / "model").iterdir()}
    assert kept == {"model.json", "notes", *model.info["files"]} and model.vectors.shape[1] == 6
    assert (tmp_path / "model/notes/today.txt").read_text() == "my notes"
    assert [file.name for file in tmp_path.iterdir()] == ["model"]


def test_a_users_file_with_the_name_of_a_models_file_is_kept(text, saved, tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "_report", lambda *_: saved("mine", "model/loss.tsv"))
    with pytest.raises(SynsemError, match="loss.tsv is not a file that synsem wrote"):
        synsem.train("cbow", text, tmp_path / "model", dim=6, recipe="paper")
    assert (tmp_path / "model/loss.tsv").read_text() == "mine"
