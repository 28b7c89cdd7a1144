"""The tables that synsem writes keep users' words as text."""

import io

import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from synsem.io.cells import protect, restore
from synsem.io.tsv import read_frame, write_frame


def test_neighbours_are_read_back_and_are_no_formulas(run, saved):
    path = saved('cup 1 0\n" 9 1\n"mug 5 1\n=1+1 1 1\n@SUM(A1) 0 1\n-3 -1 1\n-ish -1 0\n')
    frame = pd.read_csv(io.StringIO(run("neighbours", path, "cup")), sep="\t")
    assert frame["word"].tolist() == ['"', '"mug', "'=1+1", "'@SUM(A1)", "-3", "'-ish"]
    assert frame["cosine"].tolist()[-2:] == [-0.7071, -1]
    words = ['"', '"mug', "=1+1", "@SUM(A1)", "-3", "-ish"]
    assert frame["word"].str.replace(r"^'(?='*[-+=@])", "", regex=True).tolist() == words
    exact = pd.read_json(io.StringIO(run("neighbours", path, "cup", "--as", "json")), dtype=False)
    assert exact["word"].tolist() == words


def test_result_tables_keep_text_as_text(tmp_path):
    frame = pd.DataFrame({"=word": ['"', "=1+1", "'=a", "'tis", "+x", None], "value": [-1.5, 2, -3e-9, 0, 1, 2]})
    write_frame(frame, tmp_path / "frame.tsv")
    plain = pd.read_csv(tmp_path / "frame.tsv", sep="\t")
    assert plain["'=word"].tolist()[:5] == ['"', "'=1+1", "''=a", "'tis", "'+x"]
    assert plain["value"].tolist() == frame["value"].tolist()
    pd.testing.assert_frame_equal(read_frame(tmp_path / "frame.tsv"), frame)


@given(st.text("'=-+@1.ea\n", max_size=5))
def test_protection_is_undone(text):
    assert restore(protect(text)) == text and not protect(text).startswith("=")
