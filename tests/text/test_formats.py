"""Each format gives its text, and nothing of its markup, to word models and to parsers alike."""

import contextlib
import json
import tracemalloc
from xml.sax.saxutils import escape

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from synsem import SynsemError
from synsem.io import containers, streams
from synsem.text import blocks, reader
from synsem.text.prose import paragraphs

PROSE = ["Žofie fed the heron.", "It flew & cried."]
WORDS = "žofie fed the heron it flew cried"
# For each kind of file: what comes before the text, the text, and what comes after.
FILES = {
    "a.txt": ("", "Žofie fed the heron.\nIt flew & cried.\n", ""),
    "a.jsonl": (
        "",
        '{"id": 7, "url": "https://example.org/", "text": "\\u017dofie fed the heron.\\nIt flew & cried."}\n',
        "",
    ),
    "a.json": ("[", '\n {\n  "meta": {"n": [1]},\n  "text": "Žofie fed the heron.\\r\\nIt flew & cried."\n },', "\n]"),
    "a.csv": ("id,Text,url\n", '1,"Žofie fed the heron.\nIt flew & cried.",https://example.org\n', ""),
    "excel.csv": ("sep=;\nBirds;\n\nid;text \n", "1;Žofie fed the heron.\n\n2;It flew & cried.\n", ";\n"),
    "a.tsv": ("text\tid\n", '"Žofie fed the heron.\nIt flew & cried."\t1\n', ""),
    "a.html": (
        "<!doctype html><title>No</title><style>p {a: b}</style><script>if (a<b) c('</p>')</script>",
        "<p>&#381;ofie fed\nthe <b>her</b>on.<!-- no --><div>It flew<br>&amp; cried.<svg><title>No</title></svg></div>",
        "",
    ),
    "tei.xml": (
        '<?xml version="1.0"?><!DOCTYPE t:TEI SYSTEM "tei.dtd">'
        '<t:TEI xmlns:t="x"><teiHeader><p>No</p></teiHeader><text>',
        "<p>&Zcaron;ofie<note><p>No</p></note> <choice><sic>fde</sic><corr>fed</corr></choice> the her-\n"
        '<lb break="no"/>on.</p><fw>12</fw><lg><l>It flew</l><l>&amp; <hi>cr</hi>ied.</l></lg>',
        "</text></t:TEI>",
    ),
    "ces.xml": (
        '<?xml version="1.0"?><cesDoc><cesHeader><p>No</p></cesHeader><text><body>',
        "<div><seg>Žofie fed the heron.</seg><seg>It flew &amp; cried.</seg></div>",
        "</body></text></cesDoc>",
    ),
    "bnc.xml": (
        "<bncDoc><teiHeader><title>No</title></teiHeader>",
        "<s><w>Žofie </w><w>fed </w><w>the </w><w>heron</w><c>.</c></s><s><w>It flew </w><w>&amp; cried.</w></s>",
        "</bncDoc>",
    ),
    "a.conllu": (
        "# text = No\n",
        "".join(
            "".join(f"{n}\t{word}\tno\tX\t_\t_\t0\troot\t_\t_\n" for n, word in enumerate(line.split(), 1))
            + "2-3\tno\t_\t_\t_\t_\t_\t_\t_\t_\n\n"
            for line in PROSE
        ),
        "",
    ),
    "dump.xml": (
        '<mediawiki xml:lang="cs"><namespace key="6">Soubor</namespace><namespace key="14">Kategorie</namespace>',
        "<page><ns>0</ns><text>[[Soubor:A|náhled|No]][[Obrázek:B.JPG|No]]Žofie fed the [[Volavka|heron]].\n\n"
        "It flew &amp; cried. __BEZ_OBSAHU__ [[kategorie:No]]</text></page><page><ns>1</ns><text>No</text></page>"
        "<page><ns>0</ns><text>#PŘESMĚRUJ [[No]]\n\nNo</text></page>",
        "</mediawiki>",
    ),
    "a.srt": (
        "",
        "1\n00:00:01,000 --> 00:00:02,000\n<i>Žofie</i> fed\nthe heron.\n\n"
        "2\n00:00:03,000 --> 00:00:04,000\nIt flew & cried.\n\n",
        "",
    ),
    "a.vrt": (
        '<text id="1">\n',
        "".join("<s>\n" + "".join(f"{escape(word)}\tNO\n" for word in line.split()) + "</s>\n" for line in PROSE),
        "</text>\n",
    ),
    "wiki_00": (
        "",
        '<doc id="1" url="https://cs.wikipedia.org/wiki?curid=1" title="No">\n&lt;templatestyles src="a&amp;b" /&gt;\n'
        'Žofie fed the &lt;a href="No%20no"&gt;heron&lt;/a&gt;.\nIt flew &amp;amp; cried.\n</doc>\n',
        "",
    ),
}


@pytest.mark.parametrize("chunk", [7, 1 << 20])
@pytest.mark.parametrize("name", FILES)
def test_word_models_and_parsers_read_the_same_text(name, chunk, saved, tokens, monkeypatch, caplog):
    monkeypatch.setattr(containers, "CHUNK", chunk)
    path = saved("".join(FILES[name]), name)
    assert " ".join(tokens(path)) == WORDS
    assert list(paragraphs(path)) == PROSE
    assert not caplog.messages


@pytest.mark.parametrize("name", [name for name in FILES if name != "excel.csv"])
def test_a_format_is_known_without_the_name_of_its_file(name, saved, tokens):
    assert " ".join(tokens(saved("".join(FILES[name]).encode("utf-16"), "download"))) == WORDS


@pytest.mark.parametrize("name", FILES)
def test_memory_is_level_at_ten_times_the_input(name, saved, monkeypatch):
    for module, constant in ((containers, "CHUNK"), (blocks, "BLOCK"), (reader, "HEAD")):
        monkeypatch.setattr(module, constant, 2048)
    before, text, after = FILES[name]
    peaks = []
    for copies in (1, 200, 2000):  # the first run pays for caches
        path, opened = saved(before + text * copies + after, name), reader.Reader()
        tracemalloc.start()
        assert sum(block.words() for block in blocks.read_blocks(path, opened)) == 7 * copies
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.3 * peaks[1]


@pytest.mark.parametrize("name", FILES)
@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(start=st.integers(0, 500), length=st.integers(0, 20), junk=st.text('<>![]/&"{},\t\\\n\rué', max_size=4))
def test_damage_gives_tokens_or_a_message(name, start, length, junk, saved, tokens):
    text = "".join(FILES[name])
    start %= len(text)
    with contextlib.suppress(SynsemError):
        lines = tokens(saved(text[:start] + junk + text[start + length :], name))
        assert all(line.replace(" ", "").replace("_", "").isalnum() for line in lines)


@pytest.mark.parametrize(
    ("name", "content", "field", "expected"),
    [
        ("a.jsonl", '{"text": "no", "body": "One two"}\n{"body": "Three \\ud83d"}', "body", ["one two", "three"]),
        ("a.json", '{"data": [{"a": {"b": "One"}}, {"a": {"b": ["Two", "words"]}}]}', "data.a.b", ["one", "two words"]),
        ("a.jsonl", '{"text": "\\u001b[32mOne\\u001b[0m"}', "text", ["one"]),
        ("piped", "id,review\n1,One two\n", "review", ["one two"]),
        ("sentences.txt", "1\tOne two\n2\tThree\n", "2", ["one two", "three"]),
        ("a.csv", "text\nOne, two\n", "text", ["one two"]),
        ("a.csv", 'id, text\n1, "One, ""two"""\n', "text", ["one two"]),
        ("a.csv", "text\n" + "ab " * 50_000, "text", [" ".join(["ab"] * 50_000)]),
        ("a.tsv", 'id\ttext\n1\t"One\n2\t"Two," I said\n3\tthree"\n', "text", ["one", "two i said", "three"]),
        ("a.tsv", 'id\ttext\n1\t"One\n2\tTwo"\n3\t"Three\n4\tFour\n', "text", ["one", "two", "three", "four"]),
        ("a.tsv", 'id\ttext\n1\t"One\n\ttwo\n\tthree"\n2\tFour\n', "text", ["one two three", "four"]),
        ("a.tsv", 'id\ttext\n1\t"One\ntwo\tthree\nfour"\n', "text", ["one two three four"]),
        ("piped", "post id,text\n1,One two\n", "text", ["one two"]),
        ("a.txt", "Words, text, and more\nOne\n", "text", ["words text and more", "one"]),
        ("a.csv", "text\nOne<br /><b>tw</b>o &amp; a<b or c>d\n", "text", ["one two a b or c d"]),
    ],
    ids=range(15),
)
def test_a_record_is_one_unit_and_field_finds_its_text(name, content, field, expected, saved, tokens):
    assert tokens(saved(content, name), field=field) == expected


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.jsonl", '{"text": "One"}\n{"text": null}\n{"id": 3}\n'), ("a.csv", "id,text\n2,\n1,One\n3\n")],
)
def test_records_without_text_get_one_warning(name, content, saved, tokens, caplog):
    assert tokens(saved(content, name)) == ["one"]
    (warning,) = caplog.messages
    assert f"{name}, line 2: no text under 'text'" in warning


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", '{"body": "One", "id": 1}\n', r"set field to one of its own \('body', 'id'\)"),
        ("a.csv", "id,review\n1,One\n", r"set field to one of its own \('id', 'review'\)"),
        ("a.jsonl", '{"text": "One"}\n\n{"text": One}\n{"text": "Two"}\n', "line 3: not valid JSON"),
        ("a.jsonl", '{"text": "One"}\n{"text": "Tw', "line 2: not valid JSON"),
        ("a.jsonl", '{"text":' + "[" * 200_000, "line 1: the JSON is nested too deep"),
        ("a.jsonl", '{"text": "' + "a " * 400_000, "line 1: a record has over 500,000"),
        ("a.csv", 'id,text\n1,"One\n2,Two\n', "line 2: the quotes of this row do not pair up"),
        ("a.csv", 'id,text\n1,"One\ntwo"\n2,Two, three\n', "line 4: 3 cells, where the first row has 2"),
        ("a.csv", "id,text\n1," + "a " * 400_000, "a line of over 500,000"),
        ("a.xml", "<corpus><item>One</item></corpus>", "XML of an unknown kind.*set format to html"),
        ("a.xml", "<TEI><text>" + "<div>" * 300, "nested over 200 deep"),
        ("a.enju", "ROOT\t" * 4 + "-1\tROOT\tROOT\tis\tbe\tVBZ\tVB\t1\n", "Enju's output"),
    ],
    ids=range(12),
)
def test_a_bad_file_is_refused_with_the_remedy(name, content, message, saved, tokens, monkeypatch):
    monkeypatch.setattr(streams, "MAX_LINE", 500_000)
    with pytest.raises(SynsemError, match=message) as caught:
        tokens(saved(content, name))
    assert name in str(caught.value)


def test_html_goes_on_after_a_long_script_and_warns_of_an_endless_one(saved, tokens, monkeypatch, caplog):
    for module, constant in ((containers, "CHUNK"), (reader, "HEAD")):
        monkeypatch.setattr(module, constant, 64)
    assert tokens(saved("<html>One<script>" + "no " * 900 + "</script><p>Two")) == ["one", "two"]
    assert not caplog.messages
    assert tokens(saved("<html>One<script>no")) == ["one"]
    assert "ends inside a tag" in caplog.text


def test_entities_are_those_of_html_or_an_error(saved):
    tei = '<!DOCTYPE TEI SYSTEM "tei.dtd"><TEI><text><p>5&percnt; caf&eacute; &lt;</p><p>{}</p></text></TEI>'
    assert list(paragraphs(saved(tei.format("")))) == ["5% café <"]
    with pytest.raises(SynsemError, match="line 1: .*'otter' not defined"):
        list(paragraphs(saved(tei.format("&otter;"))))


@pytest.mark.parametrize("chunk", range(20, 30))
def test_html_loses_nothing_between_pieces(chunk, saved, tokens, monkeypatch):
    for module, constant in ((containers, "CHUNK"), (reader, "HEAD")):
        monkeypatch.setattr(module, constant, chunk)
    page = "<html>" + "<div><pre>a->b <b>c</b></pre><!-- <p> no --><svg><g>no</g></svg>d</div>e" * 20
    assert tokens(saved(page)) == ["a b c", "d", "e"] * 20


def test_html_parts_words_at_a_stray_end_tag(saved, tokens):
    assert tokens(saved("<html>One</br>two</p>three")) == ["one two three"]


def test_html_reads_other_markup_on_request(saved, tokens):
    path = saved("<corpus><item>One</item><item><![CDATA[Two]]></item></corpus>", "a.xml")
    assert tokens(path, format="html") == ["one", "two"]


def test_markup_may_declare_its_encoding(saved, tokens):
    assert tokens(saved('<html><meta charset="windows-1251"><p>Цапля'.encode("cp1251"))) == ["цапля"]
    tei = '<?xml version="1.0" encoding="ISO-8859-2"?><TEI><text><p>Čáp žije</p></text></TEI>'
    assert tokens(saved(tei.encode("iso-8859-2")), language="cs") == ["čáp žije"]


def page(namespace, text):
    body = f'<text bytes="{len(text)}" xml:space="preserve">{escape(text)}</text>' if text else '<text bytes="0" />'
    return f"<page><title>No</title><ns>{namespace}</ns><revision><comment>No</comment>{body}</revision></page>\n"


def test_a_dump_of_today_gives_its_articles_only(saved, tokens, caplog):
    article = "[[File:No.jpg|thumb|upright|No]]A {{a|{{no}} no}}[https://no.example/no heron] ate 2 eels. https://no.no"
    dump = (
        '<mediawiki xml:lang="en"><siteinfo><generator>MediaWiki 1.45.0</generator></siteinfo>\n'
        f"{page(0, '')}{page(4, 'No')}{page(0, article)}{page(0, 'Elk')}</mediawiki>\n"
    )
    assert tokens(saved(dump * 2)) == ["a heron ate 2 eels", "elk"] * 2
    assert not caplog.messages


@pytest.mark.parametrize("url", ["https://en.wikipedia.org/wiki?curid=1", "?curid=1", "/posts/1"])
def test_the_tokeniser_is_the_same_for_wikipedia(url, saved, tokens):
    text, record = "The café of the 2 sisters", {"id": "1", "url": url, "title": "T"}
    for content in (f'<doc id="1" url="{url}" title="T">\n{text}\n</doc>\n', json.dumps(record | {"text": text})):
        assert tokens(saved(content)) == [text.lower()]
        assert tokens(saved(content), tokeniser="text8") == ["the caf of the two sisters"]


def test_an_old_dump_is_prose_unless_text8_is_named(saved, tokens):
    path = saved('<mediawiki><page><text xml:space="preserve">Zoë has 2.\n== Pets ==</text></page></mediawiki>')
    assert tokens(path) == ["zoë has 2"]
    assert tokens(path, tokeniser="text8") == ["zo has two pets"]
    with pytest.raises(SynsemError, match="tokeniser 'auto'.*Allowed: text8, unicode, whitespace"):
        tokens(path, tokeniser="auto")


def test_the_flag_goes_before_the_ending_and_the_ending_before_the_start(saved, tokens):
    path = saved('<doc id="1" title="T">,text\n1,One two\n', "a.csv.gz")
    assert tokens(path) == ["one two"]
    assert tokens(path, format="text") == ["doc id 1 title t text", "1 one two"]


@pytest.mark.parametrize("name", ["a.csv", "piped"])
@pytest.mark.parametrize("content", ["post id,the post\n1,Elk\n2,Owl\n", "mood,post\nglad,An elk\nsad,An owl\n"])
def test_a_header_is_not_taken_for_a_record(name, content, saved, tokens):
    with pytest.raises(SynsemError, match="starts? with a header.*post'"):
        tokens(saved(content, name), field="2")
    assert len(tokens(saved(content.partition("\n")[2], name), field="2")) == 2


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.txt", "One\n\nTwo\n", [(1, "One"), (2, ""), (3, "Two")]),
        ("a.tsv", 'id\ttext\n1\t"One\n\tmore"\n2\t\n3\tTwo\n', [(2, "One\n\tmore"), (4, ""), (5, "Two")]),
        ("a.jsonl", '{"id": 1, "url": "/a"}\n\n{"id": 2, "url": "/b", "text": "Two"}\n', [(1, ""), (3, "Two")]),
        ("a.conllu", "".join(FILES["a.conllu"]), [(2, PROSE[0]), (8, PROSE[1])]),
        ("a.html", "<p>One<p>Two", [(1, "One"), (2, "Two")]),
    ],
    ids=range(5),
)
def test_records_come_with_their_lines(name, content, expected, saved):
    assert list(reader.Reader().read(saved(content, name), reader.records)) == expected


@pytest.mark.parametrize(("option", "name"), [({"field": "body"}, "a.txt"), ({"paragraphs": True}, "tei.xml")])
def test_an_option_that_no_file_takes_is_refused(option, name, saved, tokens):
    path = saved("".join(FILES[name]), name)
    with pytest.raises(SynsemError, match=f"option {next(iter(option))} would be ignored"):
        tokens(path, **option)
    assert tokens([path, saved('{"text": "Elk", "body": "Elk"}', "b.jsonl")], **option)[-1] == "elk"


def test_a_path_may_start_at_the_home_folder(saved, tokens, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    saved("One", "texts/a.txt")
    assert tokens("~/texts") == tokens(["~/texts/a.txt"]) == ["one"]
