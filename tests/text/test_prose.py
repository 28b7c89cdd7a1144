"""Raw corpora to paragraphs and shards."""

import bz2
import gzip
import json
import time
import unicodedata
import zipfile
from collections import Counter
from xml.sax.saxutils import escape

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from synsem.common.errors import SynsemError
from synsem.io import streams
from synsem.pas.structures.sentences import is_parsed
from synsem.text import prose, wikitext
from synsem.text.prose import paragraphs, write_shards

fuzz = settings(
    derandomize=True, database=None, deadline=None, max_examples=25, suppress_health_check=list(HealthCheck)
)
PROSE = ["Zoë didn't see the café, of course.", "Null & nan stay."]
BNC = """<?xml version="1.0" encoding="UTF-8"?>
<bncDoc xml:id="Z00"><teiHeader><title>Not prose</title></teiHeader><wtext><p>
<s n="1"><w c5="NP0">Zoë </w><w>did</w><w>n't </w><w>see </w><gap desc="x"/><w>the </w><w>café</w><c>, </c>
<mw><w>of </w><w>course</w></mw><c>.</c></s>
<s n="2"><hi><w>Null </w></hi><w>&amp; </w><w>nan</w><pause/><w>stay</w><c>.</c></s>
<s n="3"><unclear/></s></p></wtext></bncDoc>
"""
MARKUP = """{{Infobox|a={{b|c}}
|d=e}}
'''Zoë''' ({{IPA|x}}) didn't<ref name="a">[[Note]] {{cite}}</ref> see<ref name="a" /> the
[[Coffee house|caf]]é<!-- why? -->, [http://example.invalid/a of course].
[[File:A.png|thumb|A [[cup]] of tea]]
== Heading ==
{| class="x"
| cell
|}
* item
<span style="x">Null</span>&nbsp;&amp; [[nan]] stay<math>x^{2}</math>.
[[Category:Inns]] [[fr:Auberge]]"""


def page(title, text, extra=""):
    return f"<page><title>{title}</title>{extra}<revision><text>{escape(text)}</text></revision></page>\n"


DUMP = (
    '<mediawiki xmlns="urn:x"><siteinfo><namespaces><namespace key="0" /><namespace key="1">Talk</namespace>'
    "</namespaces></siteinfo>\n"
    + page("Talk:Inn", "Chatter.")
    + page("Draft", "Chatter.", "<ns>2</ns>")
    + page("Inns", "#REDIRECT [[Inn]]\n\nChatter.")
    + page("Inn: a story", MARKUP, "<ns>0</ns><revision><text>An old version.</text></revision>")
    + "</mediawiki>\n"
)
SOURCES = {
    "bnc": BNC,
    "mediawiki": DUMP,
    "wikiextractor": f'<doc id="1" url="x" title="Inn">\nInn\n\n{PROSE[0]}\nNull &amp; nan<br>stay.\n</doc>\n',
    "json": json.dumps({"id": "1", "title": "Inn", "text": "\n".join(PROSE)}) + "\n",
    "text": "Zoë didn't\xa0see the\tcafé, of  course.\n\nNull & nan stay.\n",
}
VARIANTS = {
    "clean": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "blank rows": lambda text: f"\n \n{text}\n\n",
    "bzip2": lambda text: bz2.compress(text.encode()),
}


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("format", SOURCES)
def test_every_format_as_people_save_it(format, variant, saved):
    path = saved(VARIANTS[variant](SOURCES[format]))
    assert not is_parsed(path)
    assert list(paragraphs(path)) == PROSE
    assert list(paragraphs(path, format=format.replace("json", "wikiextractor"))) == PROSE


def test_a_named_encoding_is_used(saved):
    assert list(paragraphs(saved("Łódź.".encode("iso-8859-2")), encoding="iso-8859-2")) == ["Łódź."]


@pytest.mark.parametrize("format", ["auto", "bnc"])
def test_the_rest_of_a_bnc_archive_is_skipped_and_named(format, tmp_path, caplog):
    with zipfile.ZipFile(tmp_path / "bnc.zip", "w") as archive:
        archive.writestr("Doc/a.bin", b"\x01\x00\x00\x00\xff\x81")
        archive.writestr("Doc/guide.html", "<!DOCTYPE html><p>Guide</p>")
        if format == "bnc":
            archive.writestr("Doc/guide.pdf", b"%PDF-1.4 \x81")
        archive.writestr("Etc/header.xml", "<teiHeader><s><w>No</w></s></teiHeader>")
        archive.writestr("Texts/Z/Z0/Z00.xml", BNC)
    guide = ["Guide"] if format == "auto" else []
    assert list(paragraphs(tmp_path / "bnc.zip", format=format)) == guide + PROSE
    (warning,) = caplog.messages
    assert all(name in warning for name in ("a.bin", "header.xml"))
    assert ("guide.pdf" in warning) == (format == "bnc")
    assert not is_parsed(tmp_path / "bnc.zip", format=format)


def test_a_folder_may_mix_formats(saved, tmp_path):
    for name, text in SOURCES.items():
        saved(text, f"all/{name}")
    assert list(paragraphs(tmp_path / "all")) == PROSE * len(SOURCES)


def test_a_dump_that_is_cut_short_keeps_its_whole_pages(saved, caplog):
    assert list(paragraphs(saved(DUMP.replace("</mediawiki>", "<page><text>Half a pa")))) == PROSE
    assert "ends before its XML does" in caplog.text


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", {}, "holds no prose"),
        (b"\x89PNG\0\0", {}, "not text"),
        ("Rain.", {"format": "bnc"}, "line 1: the XML is not valid"),
        ("Rain.", {"format": "pdf"}, "Allowed: auto, bnc"),
        ("Rain.", {"encoding": "utf-9"}, "no encoding 'utf-9'"),
        ("Rain.", {"max_words": 0}, "max_words"),
        (BNC[:-30], {}, "line 6: the XML is not valid.*cut short"),
        ("\n" + BNC.replace("</mw>", ""), {}, "line 5: the XML is not valid"),
        ("<bncDoc>" + "<p>" * 300, {}, "nested over 200 deep"),
        ('<!DOCTYPE bncDoc [<!ENTITY a SYSTEM "a.txt">]><bncDoc>&a;</bncDoc>', {}, "Entity 'a' not defined"),
        ('{"text": "Rain."}\n{"text": 3}\n', {"format": "wikiextractor"}, "line 2: not a JSON object"),
        (gzip.compress(b"Rain. " * 999)[:-9], {}, "cut short"),
    ],
    ids=range(12),
)
def test_bad_input_is_refused_and_leaves_nothing(content, options, message, saved, tmp_path):
    with pytest.raises(SynsemError, match=message):
        write_shards(saved(content), [tmp_path / "out" / "0.gz"], **options)
    assert list((tmp_path / "out").iterdir()) == []


def test_an_endless_element_is_refused(saved, monkeypatch):
    monkeypatch.setattr("synsem.text.markup.MAX_ELEMENT", 100_000)
    with pytest.raises(SynsemError, match="an element has over"):
        list(paragraphs(saved("<mediawiki><page><text>" + "a " * 1_200_000)))


def shard_lines(paths):
    return [gzip.decompress(path.read_bytes()).decode().splitlines() for path in paths]


def test_shards_are_even_complete_and_deterministic(saved, tmp_path):
    lines = [f"Line {n} says{' more' * (n % 2 * 30)}." for n in range(3000)]
    source = saved("\n".join(lines))
    first, second = ([tmp_path / f"{run}{n}.gz" for n in range(2)] for run in "ab")
    write_shards(source, first)
    write_shards(source, second)
    left, right = shard_lines(first)
    assert sorted(left + right) == sorted(lines)
    assert abs(len("".join(left)) - len("".join(right))) < 200
    assert [path.read_bytes() for path in first] == [path.read_bytes() for path in second]
    assert first[0].read_bytes()[4:8] == bytes(4)  # no time stamp


def test_a_word_limit_is_exact_and_shards_may_be_empty(saved, tmp_path):
    shards = [tmp_path / f"{n}.gz" for n in range(3)]
    write_shards(saved("One two.\nThree four five.\nSix.\n"), shards, max_words=4)
    assert shard_lines(shards) == [["One two."], ["Three four"], []]


def test_one_huge_line_is_cut_between_sentences(saved):
    text = "The tide came in. " * 70_000
    found = list(paragraphs(saved(text)))
    assert " ".join(found) == text.strip()
    assert all(len(line) <= streams.MAX_PARAGRAPH and line.endswith("in.") for line in found)


def test_long_sentences_and_words_are_cut_for_the_parser():
    notes = Counter()
    pieces = list(prose.parseable("Short one. " + "and " * 1199 + "end. " + "x" * 2500, notes))
    assert [len(piece.split()) for piece in pieces] == [252, 250, 250, 250, 203]
    assert notes == {"cuts in long sentences": 4, "cuts in long words": 2}


@fuzz
@given(pieces=st.lists(st.text("ab. \n", max_size=40), max_size=6))
def test_cutting_loses_nothing_and_ignores_chunking(pieces, monkeypatch):
    monkeypatch.setattr(streams, "MAX_PARAGRAPH", 8)
    lines = list(streams.bounded_lines(pieces, Counter()))
    assert lines == list(streams.bounded_lines(["".join(pieces)], Counter()))
    assert "".join(lines) == "".join(pieces).replace("\n", "") and all(len(line) <= 8 for line in lines)


BITS = ["{{", "}}", "[[", "]]", "\n{|", "\n|}", "|", "<ref>", "</ref>", "<ref ", "<!--", "-->", "[//a", "<a ", "''"]
BITS += ["(", " ", "\n", "&", "Word", "<br"]


@fuzz
@given(bits=st.lists(st.sampled_from(BITS), max_size=30))
def test_no_brackets_survive_any_markup(bits):
    first, *rest = wikitext.prose("Kept as it is.\n\n" + "".join(bits), Counter())
    assert first == "Kept as it is."
    assert not any(mark in text for text in rest for mark in ("{{", "}}", "[[", "]]", "<ref>", "<!--", "\n"))


def test_unclosed_markup_takes_linear_time():
    start = time.process_time()
    for bit in BITS:
        list(wikitext.prose("a" + bit * 20_000, Counter()))
    assert time.process_time() - start < 5


@pytest.mark.parametrize("format", SOURCES)
@fuzz
@given(start=st.integers(0, 900), length=st.integers(0, 20), junk=st.text('<>/&"{}\\\n\0sw é\u2028', max_size=4))
def test_damage_gives_paragraphs_or_a_message(format, start, length, junk, saved):
    text = SOURCES[format]
    start %= len(text)
    path = saved(text[:start] + junk + text[start + length :])
    try:
        assert all(line and line == " ".join(line.split()) for line in paragraphs(path))
    except SynsemError as error:
        assert str(path) in str(error)


def test_one_line_with_commas_does_not_make_prose_a_table(saved):
    prose = saved("words,text,music\nThe pot boils.\nThe pan is hot.\n", "notes")
    assert list(paragraphs(prose)) == ["words,text,music", "The pot boils.", "The pan is hot."]
