"""Benchmarks and lexicons in Excel workbooks."""

import zipfile

import openpyxl
import pytest
from cookware import RATED, rated

from synsem import SynsemError
from synsem.evaluation.questions import read_questions
from synsem.evaluation.ratings import read_pairs
from synsem.morphology.table import read_lexicon


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for title, lines in sheets.items():
        sheet = book.create_sheet(title)
        for line in lines:
            sheet.append(line)
    book.save(path)
    return path


def test_benchmarks_and_lexicons_in_a_workbook(run, kitchen, tmp_path):
    table = [["Ratings"], [], [None, "word1", "word2", "score"], *([None, *words, rating] for words, rating in RATED)]
    path = workbook(tmp_path / "a.xlsx", notes=[["Collected in the kitchen"]], ratings=table)
    assert rated(path) == RATED
    assert "\t1.0000\t" in run("evaluate", kitchen, "--similarity", path)
    asked = read_questions(workbook(path, questions=[[": pans"], ["cup", "mug", "pan", "pot"]]))
    assert asked[["section", *"abcd"]].to_numpy().tolist() == [["pans", "cup", "mug", "pan", "pot"]]
    assert read_lexicon(workbook(path, words=[["pans", "pan", "s"]])) == {"pans": ("pan", "s")}


def test_a_workbook_that_is_unclear_or_damaged_is_refused(tmp_path):
    table = [[*words, rating] for words, rating in RATED]
    with pytest.raises(SynsemError, match="several sheets.*'old', 'new'"):
        read_pairs(workbook(tmp_path / "a.xlsx", old=table, new=table))
    with pytest.raises(SynsemError, match="line 5.*#DIV/0!"):
        read_pairs(workbook(tmp_path / "a.xlsx", only=[*table, ["cup", "pan", "#DIV/0!"]]))
    with zipfile.ZipFile(tmp_path / "b.xlsx", "w") as archive:
        archive.writestr("[Content_Types].xml", "<")
    with pytest.raises(SynsemError, match="b.xlsx"):
        read_pairs(tmp_path / "b.xlsx")
