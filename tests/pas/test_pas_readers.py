"""CoNLL-U and Enju's output, as people save them and as they go wrong."""

import csv
import gzip
import io
import math
import unicodedata
from collections import Counter
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from synsem.common.errors import SynsemError
from synsem.pas.structures.arrays import encode_parsed
from synsem.pas.structures.blocks import Block
from synsem.pas.structures.layout import ABSENT, ADJ_ARG1, NOUN_ARG1, PREP_ARG12, VERB_ARG12
from synsem.pas.structures.sentences import Extractor, is_parsed, read_sentences, rows
from synsem.pas.trees.conllu import TreeReader
from synsem.pas.trees.shape import has_cycle, normalise
from synsem.text.formats.conllu import Row, format_sentence
from synsem.text.reader import Reader

fuzz = settings(
    derandomize=True, database=None, deadline=None, max_examples=30, suppress_health_check=list(HealthCheck)
)
TREES = (
    'Début/JJ/2/amod null/NN/3/nsubj likes=like/VBZ/0/root "/``/3/punct nan/NN/6/compound cafés=café/NNS/3/obj',
    "owls=owl/NNS/2/nsubj hunt/VBP/0/root ,/,/2/punct mice=mouse/NNS/2/obj ;/:/2/punct",
)
EXPECTED = [
    (1, "adj_arg1", "début_JJ", "null_NN", "-"),
    (1, "verb_arg12", "like_VB", "null_NN", "café_NN"),
    (1, "noun_arg1", "nan_NN", "café_NN", "-"),
    (2, "verb_arg12", "hunt_VB", "owl_NN", "mouse_NN"),
]


def enju(*links):
    """Lines from `form/base/TAG/position type label form/base/TAG/position`."""

    def word(text):
        form, base, tag, position = {"ROOT": "ROOT/ROOT/ROOT/-1", "?": "UNKNOWN/" * 3 + "-1"}.get(text, text).split("/")
        return [form, base, tag, tag, position]

    parts = (link.split() for link in links)
    return "".join("\t".join([*word(a), kind, label, *word(b)]) + "\n" for a, kind, label, b in parts) + "\n"


ENJU = enju(
    "ROOT ROOT ROOT likes/like/VBZ/2",
    "likes/like/VBZ/2 verb_arg12 ARG2 cafés/café/NNS/5",
    "nan/nan/NN/4 noun_arg1 ARG1 cafés/café/NNS/5",
    "likes/like/VBZ/2 verb_arg12 ARG1 null/null/NN/1",
    "Début/début/JJ/0 adj_arg1 ARG1 null/null/NN/1",
) + enju("hunt/hunt/VBP/1 verb_arg12 ARG1 owls/owl/NNS/0", "hunt/hunt/VBP/1 verb_arg12 ARG2 mice/mouse/NNS/3")


def spreadsheet(text, delimiter):
    out = io.StringIO()
    width = max(line.count("\t") for line in text.split("\n")) + 1
    csv.writer(out, delimiter=delimiter).writerows(
        line.split("\t") if line else [""] * width for line in text.splitlines()
    )
    return out.getvalue()


VARIANTS = {
    "clean": lambda text: text,
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-le"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "gzip": lambda text: gzip.compress(text.encode()),
    "blank rows": lambda text: "\n\n" + text.replace("\n\n", "\n \n\n\t\n"),
    "no last line end": lambda text: text.rstrip("\n"),
    "trailing tabs": lambda text: text.replace("\n", "\t\n"),
    "padded cells": lambda text: text.replace("\t", "\xa0\t "),
    "spaces": lambda text: text.replace("\t", "  "),
    "title and header": lambda text: "2031 trees\nID\tFORM\tLEMMA\n" + text,
    "commas": lambda text: spreadsheet(text, ","),
    "semicolons": lambda text: spreadsheet(text, ";"),
    "quoted tabs": lambda text: spreadsheet(text, "\t"),
}


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("format", ["conllu", "enju"])
def test_variants_give_the_same_structures(format, variant, conllu, saved):
    path = saved(VARIANTS[variant](conllu(*TREES) if format == "conllu" else ENJU))
    assert is_parsed(path)
    assert list(rows(path)) == EXPECTED


@pytest.mark.parametrize("ends", [("\n", "\n\n"), ("\n\n", "\n")], ids=["doubled", "missing"])
def test_conllu_does_not_depend_on_blank_lines(ends, conllu, saved):
    assert list(rows(saved(conllu(*TREES).replace(*ends)))) == EXPECTED


def test_comments_ranges_and_empty_nodes_are_not_words(conllu, saved):
    lines = conllu(*TREES).split("\n")
    lines[2:2] = ["2.1\tghost" + "\t_" * 8]
    lines[:0] = ["# text = a\tb", "1-2\tDébutnull" + "\t_" * 8]
    assert list(rows(saved("\n".join(lines)))) == EXPECTED


def test_a_missing_lemma_is_the_form_and_spaces_leave_tokens(conllu, saved):
    reader = Reader()
    text = conllu("Owls=_/NNS/2/compound X/NNP/0/root").replace("X", "New York")
    (sentence,) = read_sentences(saved(text), reader)
    assert [word.token for word in sentence.words] == ["owls_NN", "new_york_NN"]
    assert reader.notes["words with no lemma, kept as spelt"] == 1


@pytest.mark.parametrize(
    ("tree", "change", "message"),
    [
        ("a/NN/0/root b/NN/1/dep", ("\tdep\t_\t_", ""), "line 2: a CoNLL-U row needs 10"),
        ("a/NN/0/root b/NN/1/dep", ("2\tb", "3\tb"), "line 2: word 2 was expected"),
        ("a/NN/0/root b/NN/7/dep", None, "line 1: in this sentence word 2 has the head '7'"),
        ("a/NN/_/_ b/NN/_/_", None, "parse the text again"),
        ("a/NN/2/dep b/NN/1/dep", None, "cycle"),
        ("a/NN/2/SBJ b/VB/0/PRED c/NN/2/OBJECT", None, "the label 'SBJ' is unknown"),
        ("a/NN/0/root", ("NOUN\tNN", "_\t_"), "neither a Penn tag nor a universal one"),
        ("a/NN/0/root", ("\ta\tNOUN", "\t" + "a" * 5000 + "\tNOUN"), "over 4,096 bytes"),
        ("a/NN/0/root" + " b/NN/1/dep" * 10_000, None, "over 10,000 words"),
    ],
    ids=range(9),
)
def test_bad_conllu_is_refused_with_its_place(tree, change, message, conllu, saved):
    path = saved(conllu(tree).replace(*change or ("", "")))
    with pytest.raises(SynsemError, match=message) as caught:
        list(rows(path))
    assert str(path) in str(caught.value)


def test_a_token_may_have_a_thousand_characters(conllu, saved):
    assert next(rows(saved(conllu(f"{'é' * 1000}/JJ/2/amod b/NN/0/root"))))[2] == "é" * 1000 + "_JJ"


@pytest.mark.parametrize("text", ["Rain fell.\n", "1 2 3 4 5 6 7 8 9 10\n", "<bncDoc/>"])
def test_raw_text_is_not_parsed(text, saved):
    assert not is_parsed(saved(text))
    with pytest.raises(SynsemError, match="neither CoNLL-U"):
        list(rows(saved(text)))


@pytest.mark.parametrize("target", ["and/and/CC/1", "Figs/fig/NNS/0"])
def test_enju_passives_adverbs_coordination_and_failures(target, saved):
    text = "Parsing failure: too long\n\nEmpty line\n\n" + enju(
        "ROOT ROOT ROOT eaten/eat/VBN/5",
        "and/and/CC/1 coord_arg12 ARG1 Figs/fig/NNS/0",
        "and/and/CC/1 coord_arg12 ARG2 nuts/nut/NNS/2",
        "are/be/VBP/3 aux_arg12 ARG2 eaten/eat/VBN/5",
        "not/not/RB/4 adj_arg1 ARG1 eaten/eat/VBN/5",
        "eaten/eat/VBN/5 verb_arg12 ARG1 ?",
        f"eaten/eat/VBN/5 verb_arg12 ARG2 {target}",
        "at/at/IN/6 prep_arg12 ARG2 sea/sea/NN/7",
        "at/at/IN/6 prep_arg12 ARG1 eaten/eat/VBN/5",
    )
    path, reader = saved(text), Reader()
    assert list(rows(path)) == [
        (3, "verb_arg12", "eat_VB", "-", "fig_NN"),
        (3, "verb_arg12", "eat_VB", "-", "nut_NN"),
        (3, "prep_arg12", "at_IN", "eat_VB", "sea_NN"),
    ]
    assert len(list(read_sentences(path, reader))[-1].words) == 8
    assert reader.notes["sentences that Enju did not parse"] == 2
    assert reader.notes["adj_arg1 predicates that are not adjectives"] == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ENJU + "stray words\n", "line 10: a line of Enju's output needs 12"),
        (ENJU.replace("\t3\n", "\tx\n"), "line 8: 'x' is not a position"),
        (ENJU.replace("\n\n", "\n"), "line 6: position 1 has two words"),
    ],
    ids=range(3),
)
def test_bad_enju_is_refused_with_its_place(text, message, saved):
    with pytest.raises(SynsemError, match=message):
        list(rows(saved(text)))


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ('0\t9\tsentence id="s0" parse_status="success"\n0\t4\ttok id="t0" pred="noun_arg0"\n', "-so"),
        ('<sentence id="s0" parse_status="success"><tok id="t0">Owls</tok></sentence>\n', "-xml"),
        ("0" + "\tROOT" * 6 + ":2\n1\tOwls\towl\tNNS\tNN\tnoun_arg0\n", "CoNLL-style"),
    ],
    ids=range(3),
)
def test_the_other_outputs_of_enju_are_refused_by_name(text, name, saved, run):
    assert name in run("pas", saved(text), status=1)
    assert "Enju's output" in run("tokenise", saved(text), status=1)


def test_english_words_are_spelt_as_queries_are(conllu, saved):
    assert next(rows(saved(conllu("ﬁne/JJ/2/amod O’Neill/NNP/0/root"))))[2:4] == ("fine_JJ", "o'neill_NN")


def test_enju_placeholders_give_way_to_the_written_word(saved):
    text = enju(
        "1984/-YEAR-/CD/0 noun_arg1 ARG1 floods/flood/NNS/3",
        "12th/-NUMBER-th/JJ/1 adj_arg1 ARG1 floods/flood/NNS/3",
        "sons-in-law/son-in-law/NNS/2 noun_arg1 ARG1 floods/flood/NNS/3",
    )
    assert [row[2] for row in rows(saved(text))] == ["1984_CD", "12th_JJ", "son-in-law_NN"]


def test_a_parsed_corpus_honours_encoding_and_max_words(conllu, saved):
    path = saved(conllu("Белый/JJ/2/amod снег/NN/0/root", *TREES).encode("cp1251", "ignore"))
    assert list(rows(path, encoding="cp1251", max_words=2)) == [(1, "adj_arg1", "белый_JJ", "снег_NN", "-")]


def test_what_lies_beside_a_treebank_is_skipped(conllu, saved, tmp_path, caplog):
    for name, text in {"README.md": "Trees.", "dev.conllu": conllu(*TREES), "dev.txt": "Owls hunt."}.items():
        saved(text, f"bank/{name}")
    assert is_parsed(tmp_path / "bank")
    assert list(rows(tmp_path / "bank")) == EXPECTED
    (warning,) = caplog.messages
    assert "README.md" in warning and "dev.txt (neither CoNLL-U" in warning


def test_conllu_without_trees_is_raw_text(conllu, saved):
    assert not is_parsed(saved(conllu("a/NN/_/_ b/NN/_/_")))


def check(sentence):
    """What the models rely on."""
    assert all(word.token.split() == [word.token] for word in sentence.words)
    for index, (category, predicate, first, second, *links) in enumerate(sentence.structures):
        own = [position for position in (predicate, first, second) if position != ABSENT]
        assert len(set(own)) == len(own) and all(0 <= position < len(sentence.words) for position in own)
        assert predicate != ABSENT and (first != ABSENT or category == VERB_ARG12)
        assert (second == ABSENT) == (category in (ADJ_ARG1, NOUN_ARG1))
        for argument, link in zip((first, second), links, strict=True):
            if link != ABSENT:
                kind, *words = sentence.structures[link][:4]
                assert link != index and set(words) & set(own) == {argument}
                if kind == VERB_ARG12:
                    assert (category, argument, argument) == (PREP_ARG12, first, words[0])
                else:
                    assert kind in (ADJ_ARG1, NOUN_ARG1) and words[1] == argument


WORDS = [("fox", "NN"), ("Ada", "NNP"), ("red", "JJ"), ("by", "IN"), ("of", "IN"), ("be", "VBZ"), ("eaten", "VBN")]
WORDS += [("eat", "VB"), ("which", "WDT"), ("-", "NN"), (",", ","), ("a b", "NN"), ("and", "CC")]
LABELS = ["nsubj", "nsubj:pass", "obj", "conj", "case", "cop", "flat", "fixed", "obl", "acl:relcl", "acl", "xcomp"]
LABELS += ["amod", "compound", "prep", "pobj", "pcomp", "agent", "advcl", "acomp", "attr", "nmod"]


def random_trees(random, count):
    text = ""
    for _ in range(count):
        order = random.sample(range(1, 13), 12)
        heads = {node: random.choice(order[:index] or [0]) for index, node in enumerate(order)}
        labels = random.sample(LABELS, random.randint(2, len(LABELS)))
        words = random.choices(WORDS, k=12)
        text += format_sentence(
            [Row(form, form, "", tag, "", heads[n], random.choice(labels)) for n, (form, tag) in enumerate(words, 1)]
        )
    return text


@fuzz
@given(random=st.randoms(use_true_random=True))
def test_any_tree_gives_sound_structures(random, saved):
    text = random_trees(random, 15)
    for _, tree in TreeReader("fuzz", Counter(), None).read(text.split("\n")):
        normalise(tree)
        assert not has_cycle([node.head for node in tree[:-1]])
    sentences = list(read_sentences(saved(text), Reader()))
    assert len(sentences) == 15
    for sentence in sentences:
        check(sentence)


@fuzz
@given(random=st.randoms(use_true_random=True))
def test_any_enju_graph_gives_sound_structures(random, saved):
    words = [f"w{n}/w{n}/{random.choice(WORDS)[1]}/{n}" for n in range(5)]
    kinds = ["adj_arg1", "noun_arg1", "verb_arg12", "prep_arg12", "coord_arg12"]
    choices = (words, kinds, ["ARG1", "ARG2"], [*words, "?"])
    text = enju(*(" ".join(map(random.choice, choices)) for _ in range(25)))
    (sentence,) = read_sentences(saved(text), Reader())
    check(sentence)


@pytest.mark.parametrize("format", ["conllu", "enju"])
@fuzz
@given(start=st.integers(0, 330), length=st.integers(0, 9), junk=st.text('\t\n ,;"#_-.019²٣aé\x1c\u2028', max_size=4))
def test_damage_gives_sound_structures_or_a_message(format, start, length, junk, conllu, saved):
    text = conllu(*TREES) if format == "conllu" else ENJU
    path = saved(text[:start] + junk + text[start + length :])
    try:
        for sentence in read_sentences(path, Reader()):
            check(sentence)
    except SynsemError as error:
        assert f"{path}, line " in str(error)


@pytest.fixture
def both_ways(monkeypatch):
    """What a function returns or raises with the rules in Python, and with them compiled. Stretches are short."""
    monkeypatch.setattr("synsem.io.containers.CHUNK", 1000)
    monkeypatch.setattr("synsem.text.reader.HEAD", 1000)

    def outcomes(function):
        for large in (math.inf, 0):
            monkeypatch.setattr("synsem.pas.structures.sentences.LARGE", large)
            try:
                yield function()
            except SynsemError as error:
                yield str(error)

    return outcomes


@pytest.mark.system
def test_the_compiled_rules_give_the_same_arrays(both_ways, conllu, saved, tmp_path):
    many = [f"s{n}/NN/{n or 9}/{'conj' if n else 'nsubj'}" for n in range(8)] + ["see/VB/0/root"]
    many += [f"o{n}/NN/{9 + n}/{'conj' if n else 'obj'}" for n in range(7)]
    skipped = "# text = a\tb\n1-2\tab" + "\t_" * 8 + "\n0.1\tghost" + "\t_" * 8 + "\n"
    odd = skipped + conllu(*TREES, "!/./0/root", "Owls=_/NNS/0/root a/NN/1/SBJ")
    path = saved(random_trees(Random(0), 2000) + odd * 30 + conllu(" ".join(many)) * 9)

    def files():
        return {file.name: file.read_bytes() for file in encode_parsed(path, tmp_path / "out", "toy").parent.iterdir()}

    plain, compiled = both_ways(files)
    assert plain == compiled and b"unknown label" in compiled["corpus.json"]
    plain, compiled = both_ways(lambda: [isinstance(item, Block) for item in Extractor(None).read(path, Reader())])
    assert not any(plain) and compiled.count(False) < 20  # the last sentence, and the first stretch with SBJ


@pytest.mark.system
@pytest.mark.parametrize("variant", VARIANTS)
def test_the_compiled_rules_take_every_variant(variant, both_ways, conllu, saved):
    path = saved(VARIANTS[variant](conllu(*TREES) * 20))
    for found in both_ways(lambda: [row[1:] for row in rows(path)]):
        assert found == [row[1:] for row in EXPECTED] * 20


@pytest.mark.system
def test_the_compiled_rules_give_the_same_messages_and_stop_at_the_same_word(both_ways, conllu, saved):
    random, messages = Random(0), set()

    def read():
        reader = Reader(max_words=limit)
        return list(read_sentences(path, reader)), +reader.notes

    for turn in range(400):
        lines = [line.split("\t") for line in random_trees(random, 12).splitlines()]
        cells = random.choice(lines)
        cells[random.randrange(len(cells))] = random.choice(["", "1", "01", "13", "2-", " 3", "\t", "\1", "a" * 5000])
        text = "".join("\t".join(cells) + "\n" for cells in lines)
        path = saved(text if turn % 40 else text + conllu("a/NN/0/SBJ") * 400)
        limit = random.choice([None, random.randint(1, 150)])
        plain, compiled = both_ways(read)
        assert plain == compiled
        messages |= {kind for kind in ("10 tab", "expected", "the head", "cycle", "bytes", "unknown,") if kind in plain}
    assert len(messages) == 6
