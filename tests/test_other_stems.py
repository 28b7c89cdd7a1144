"""`neighbours --other-stems` leaves a word's own forms out of its list."""

import pytest

import synsem

FORMS = {"walk", "walks", "walked", "walking"}


@pytest.mark.parametrize("query", ["walked", "Walks", "walked dog"])
def test_the_forms_make_way_for_the_next_words(cbsowm, query):
    model = synsem.load(cbsowm)
    every = [word for word, _ in model.neighbours(query, len(model), "semantic")]
    left_out = FORMS | {"dog", "dogs"} if "dog" in query else FORMS
    found = [word for word, _ in model.neighbours(query, 30, "semantic", other_stems=True)]
    assert found == [word for word in every if word not in left_out][:30] != every[:30]


def test_the_flag_holds_for_a_file_of_queries(cbsowm, run, saved):
    shown = run("neighbours", cbsowm, "--queries", saved("walked\n"), "--other-stems", "--space", "semantic")
    assert FORMS.isdisjoint(line.split("\t")[2] for line in shown.splitlines())


def test_a_query_or_a_model_without_stems_is_refused(cbsowm, saved):
    model = synsem.load(cbsowm)
    with pytest.raises(synsem.SynsemError, match="A vector has no stem"):
        model.neighbours(model["dog"], other_stems=True)
    with pytest.raises(synsem.SynsemError, match="Only cbom and cbsowm"):
        synsem.load(saved("dog 1 0\ncat 1 1\n", "a.vec")).neighbours("dog", other_stems=True)
