"""Structures from the trees of other languages."""

import pytest

from synsem import SynsemError
from synsem.pas.parsing.parser_models import fetch_model
from synsem.pas.parsing.spacy_parser import from_tiger
from synsem.pas.structures.sentences import rows
from synsem.text.formats.conllu import Row, format_sentence


def sentence(text):
    """Rows from words written as form/lemma/UPOS/features/head/label."""
    words = [word.split("/") for word in text.split()]
    return [Row(form, lemma, tag, "", features, int(head), label) for form, lemma, tag, features, head, label in words]


def structures(tree, path, language):
    path.write_text(format_sentence(tree))
    return {" ".join(word.partition("_")[0] for word in row[2:]) for row in rows(path, language=language)}


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        (  # particles mark the subject and the object
            "ja",
            "猫/猫/NOUN//5/nsubj が/が/ADP//1/case 魚/魚/NOUN//5/obj を/を/ADP//3/case 食べ/食べる/VERB//0/root",
            {"食べる 猫 魚"},
        ),
        (  # a relative pronoun, an active participle, and a noun that follows the one that it modifies
            "cs",
            "pes/pes/NOUN//0/root souseda/soused/NOUN/Case=Gen/1/nmod který/který/DET/PronType=Int,Rel/4/nsubj "
            "honil/honit/VERB/VerbForm=Part|Voice=Act/1/acl:relcl kočku/kočka/NOUN//4/obj",
            {"soused pes -", "honit pes kočka"},
        ),
        (
            "tr",
            "akan/ak/VERB/Tense=Pres|VerbForm=Part/3/acl ılık/ılık/ADJ//3/amod Irmak/Irmak/NOUN//0/root",
            {"ılık ırmak -"},
        ),
    ],
)
def test_universal_dependencies(tmp_path, language, text, expected):
    assert structures(sentence(text), tmp_path / "a.conllu", language) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Hunde/Hund/NOUN//4/sb und/und/CCONJ//1/cd Katzen/Katze/NOUN//2/cj haben/haben/AUX/VerbForm=Fin/0/ROOT "
            "altes/alt/ADJ//6/nk Brot/Brot/NOUN//9/oa im/in/ADP//9/mo Hof/Hof/NOUN//7/nk "
            "gefressen/fressen/VERB/VerbForm=Part/4/oc",
            {"fressen hund brot", "fressen katze brot", "alt brot -", "in fressen hof"},
        ),
        (
            "Brot/Brot/NOUN//2/sb wurde/werden/AUX/VerbForm=Fin/0/ROOT von/von/ADP//5/sbp Hunden/Hund/NOUN//3/nk "
            "gefressen/fressen/VERB/VerbForm=Part/2/oc",
            {"fressen hund brot"},
        ),
        ("Hunde/Hund/NOUN//2/sb haben/haben/AUX/VerbForm=Fin/0/ROOT gebellt/bellen/VERB/VerbForm=Part/2/oc", set()),
    ],
)
def test_the_labels_of_spacys_german_model(tmp_path, text, expected):
    assert structures(from_tiger(sentence(text)), tmp_path / "a.conllu", "de") == expected


def test_a_language_that_spacy_lacks_names_stanza(tmp_path):
    with pytest.raises(SynsemError, match="no Czech model. Set parser to stanza"):
        fetch_model(tmp_path / "model", "spacy", tmp_path, "cs")
