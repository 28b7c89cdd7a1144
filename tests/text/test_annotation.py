"""Tags, times, licences and addresses are not read as prose, and one odd line never decides how a file is read."""

import gzip
import io
import json
import shlex
import sys
import textwrap
import zipfile

import pyarrow as pa
import pytest
from pyarrow import feather, parquet

from synsem import SynsemError
from synsem.corpus.encode import encode_sentences
from synsem.corpus.store import Corpus
from synsem.io.streams import read_lines
from synsem.text.prose import paragraphs
from synsem.text.reader import Reader, records
from synsem.training.documents import paths_or_documents

TEXTS = ["Foxes dug dens.", "An owl slept."]
LINES = ["foxes dug dens", "an owl slept"]
FIRST = "Foxes\tNNS\tfox\ndug\tVVD\tdig\ndens\tNNS\t<unknown>\n.\tSENT\t.\n"
SECOND = "An\tDT\ta\nowl\tNN\towl\nslept\tVVD\tsleep\n.\tSENT\t.\n"
VERTICAL = {
    "cwb": f'<?xml version="1.0"?>\n<text id="a">\n<s>\n{FIRST}</s>\n<s n="2">\n{SECOND}</s>\n</text>\n',
    "sketch engine": f'<doc id="1" title="T">\n<p>\n<s>\n{FIRST}<g/>\n</s>\n<s>\n{SECOND}</s>\n</p>\n</doc>\n',
    "coha": f"##7\t\t\n{FIRST}@\t@\tii\n@\t@\tii\n<p>\t<p>\tnull\n{SECOND}",
    "treetagger": FIRST + SECOND,
    "header": f"word\tpos\tlemma\n{FIRST}\n{SECOND}",
    "spreadsheet": "".join(f'"{line}"\n' for line in (FIRST + SECOND).splitlines()).replace("\t", '";"'),
    "spaces": f"-DOCSTART- -X- O\n\n{FIRST}\n{SECOND}".replace("\t", " "),
}
SUBTITLES = {
    "srt": "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}<i>Foxes</i> dug\ndens.\n\n2\n00:00:03,000 --> 00:00:04,000\n"
    "[wind howls]\nAn owl slept.\n",
    "srt without blank lines": "1\n0:00:01,0 --> 0:00:02,0\nFoxes dug dens.\n2\n0:00:03,0 --> 0:00:04,0\nAn owl slept.",
    "vtt": "WEBVTT - a film\nKind: captions\n\nNOTE no\nno\n\nSTYLE\n::cue { color: red }\n\nfirst cue\n"
    "00:01.000 --> 00:02.000 align:start\n<v Ann>Foxes dug&nbsp;dens.\n\n00:03.000 --> 00:04.000\nAn owl slept.\n",
    "scrolling": "WEBVTT\n\n00:01.000 --> 00:02.000\n \nFoxes<00:01.500><c> dug dens.</c>\n\n00:02.000 --> 00:02.010\n"
    "Foxes dug dens.\n \n\n00:02.010 --> 00:04.000\nFoxes dug dens.\nAn<00:03.000><c> owl slept.</c>\n",
}


def rows(path, **options):
    """The texts that `embed` gives a row each."""
    return [text for _, text in Reader(**options).read(path, records)]


@pytest.mark.parametrize("kind", VERTICAL)
def test_a_vertical_file_gives_one_column(kind, saved, tokens):
    path = saved(VERTICAL[kind])
    assert tokens(path) == tokens(path, field="1") == tokens(path, format="vertical") == LINES
    assert tokens(path, field="3") == ["fox dig dens", "a owl sleep"]
    assert rows(path) == list(paragraphs(path)) == ["Foxes dug dens .", "An owl slept ."]
    with pytest.raises(SynsemError, match="no column 4"):
        tokens(path, field="4")


def test_a_vertical_file_may_name_its_columns_or_have_only_one(saved, tokens):
    path = saved("<!-- #vrt positional-attributes: word pos lemma -->\n" + VERTICAL["cwb"].partition("\n")[2])
    assert tokens(path, field="lemma") == ["fox dig dens", "a owl sleep"]
    assert tokens(saved("<s>\nFoxes\n&amp;\nowls\n</s>\n")) == ["foxes owls"]


def test_numbered_rows_need_the_column_of_the_words(saved, tokens):
    lines = (FIRST + SECOND).splitlines()
    path = saved("".join(f"7\t{number}\t{line}\n" for number, line in enumerate(lines)))
    with pytest.raises(SynsemError, match="vertical file.*--field"):
        tokens(path)
    assert tokens(path, field="3") == LINES


def test_items_delimited_by_tabs_are_plain_text(saved, tokens):
    assert tokens(saved("a1\tb2\tc3\n" * 5)) == ["a1 b2 c3"] * 5


@pytest.mark.parametrize("kind", SUBTITLES)
def test_subtitles_give_their_speech(kind, saved, tokens):
    path = saved(SUBTITLES[kind])
    assert tokens(path) == LINES
    assert rows(path) == list(paragraphs(path)) == TEXTS


def arrow_stream(table, file):
    with pa.ipc.new_stream(file, table.schema) as writer:
        writer.write_table(table)


def table_bytes(write, **columns):
    file = io.BytesIO()
    write(pa.table(columns), file)
    return file.getvalue()


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("write", [parquet.write_table, feather.write_feather, arrow_stream])
def test_parquet_and_arrow_give_a_column(write, pack, saved, tokens):
    texts = [None, *TEXTS * 70]
    data = table_bytes(write, id=range(141), text=texts, meta=[{"title": "Elk"}] * 141)
    path = saved(pack(data), "download")
    assert tokens(path) == LINES * 70
    assert list(paragraphs(path)) == TEXTS * 70
    assert rows(path) == ["", *TEXTS * 70]
    assert tokens(path, field="meta.title") == ["elk"] * 141
    with pytest.raises(SynsemError, match="set field to one of its own.*'id', 'text', 'meta'"):
        tokens(path, field="body")
    with pytest.raises(SynsemError, match="cannot be read.*fetch it again"):
        tokens(saved(data[: len(data) // 2]))


def test_a_folder_saved_by_datasets_is_read_once_and_quietly(saved, tokens, tmp_path, caplog):
    for name in ("data-00000-of-00001.arrow", "cache-0123456789abcdef.arrow"):
        saved(table_bytes(arrow_stream, text=TEXTS), f"set/train/{name}")
    for name in ("dataset_dict.json", "train/dataset_info.json", "train/state.json"):
        saved('{"description": "No"}', f"set/{name}")
    assert tokens(tmp_path / "set") == tokens(tmp_path / "set", format="parquet") == LINES
    assert not caplog.messages


def test_parquet_needs_its_extra(saved, tokens, monkeypatch):
    path = saved(table_bytes(parquet.write_table, text=TEXTS))
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(SynsemError, match="extra `parquet`"):
        tokens(path)
    assert tokens(saved("PAR1 is a receptor")) == ["par1 is a receptor"]


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize(
    ("ending", "content", "kind", "program"),
    [
        ("pdf", b"%PDF-1.7\n\0", "PDF", "pdftotext"),
        ("epub", zipped({"mimetype": "application/epub+zip", "a.xhtml": "<p>No</p>"}), "EPUB", "pandoc"),
        ("docx", zipped({"[Content_Types].xml": "", "word/document.xml": "No"}), "Word", "pandoc"),
        ("doc", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0", "Word", "soffice"),
        ("cha", b"@UTF8\n@Begin\n@Participants:\tCHI Child\n*CHI:\tan owl .\n%mor:\tdet|a n|owl .\n", "CHAT", "flo"),
    ],
    ids=range(5),
)
def test_a_known_format_is_refused_with_a_command(ending, content, kind, program, saved, tokens):
    path = saved(content, f"texts/Ann's $book.{ending}")
    saved("An owl", "texts/a.txt")
    for source in (path, path.parent):
        with pytest.raises(SynsemError, match=kind) as caught:
            tokens(source)
        command = shlex.split(str(caught.value).partition("Convert it with: ")[2].partition("\n")[0])
        assert command[0] == program and str(path) in command


BOOK = (
    "The Project Gutenberg eBook of Dens\n\nAuthor: Nobody\n\n*** START OF THIS PROJECT GUTENBERG EBOOK DENS ***\n\n"
    "{}\n\nEnd of Project Gutenberg's Dens\n\n*** END OF THIS PROJECT GUTENBERG EBOOK DENS ***\n\nTerms of use.\n"
)


def test_project_gutenberg_s_header_and_licence_are_left_out(saved, tokens):
    first, second = map(BOOK.format, TEXTS)
    assert tokens(saved(first + second)) == LINES
    assert list(paragraphs(saved(first + second))) == TEXTS
    assert tokens(saved("<html>" + first.replace("\n\n", "<p>"), "a.html")) == LINES[:1]
    assert tokens(saved(json.dumps({"text": first}))) == LINES[:1]


def test_text_around_a_book_is_kept(saved, tokens):
    text = "My notes\n" + BOOK.format(TEXTS[0]) + "Subscribe to hear about new eBooks.\nProject Gutenberg is old\n"
    assert tokens(saved(text)) == ["my notes", LINES[0], "project gutenberg is old"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("RT @red_fox: dens https://t.co/Xy1?a=b#c #OwlWatch", "rt red_fox dens owlwatch"),
        ("See (www.example.org/a), bit.ly/x1 or ann.lee@example.org now", "see or now"),
        ("a https://ru.example.org/wiki/Сова b", "a b"),
        ("awww.so cute and/or 5 km/h", "awww so cute and or 5 km h"),
        ("los_angeles sinh_viên _never_ __init__ ___ _a b_", "los_angeles sinh_viên never init a b"),
    ],
    ids=range(5),
)
def test_addresses_go_and_inner_underscores_stay(text, expected, saved, tokens):
    assert tokens(saved(text)) == [expected]


def test_the_other_tokenisers_keep_their_rules(saved, tokens):
    path = saved("a_b http://c.de")
    assert tokens(path, tokeniser="text8") == ["a b http c de"]
    assert tokens(path, tokeniser="whitespace") == ["a_b http://c.de"]


@pytest.mark.parametrize(
    "odd",
    [
        "<html><body>Buy a den</body></html>",
        "<!DOCTYPE html>",
        '<?xml version="1.0"?>',
        "<page> one",
        '<doc id="1"> was the tag',
        '{"text": "Buy a den"}',
        "Empty line",
        "1\tA\ta\tDET\tDT\t_\t0\troot\t_\t_",
        "00:00:01,000 --> 00:00:02,000",
    ],
)
def test_one_odd_line_leaves_a_file_plain_text(odd, saved):
    lines = [odd, "the fox", "the owl", "the den"]
    assert rows(saved("\n".join(lines))) == lines


def test_one_odd_line_does_not_make_json_plain_text(saved, tokens):
    with pytest.raises(SynsemError, match="line 1: not valid JSON"):
        tokens(saved("Fetching posts\n" + '{"text": "An owl"}\n' * 3))


def test_a_stray_nul_does_not_make_a_file_binary(saved, tokens, tmp_path):
    saved("An owl", "texts/a.txt")
    saved("An owl slept.\n" * 30 + "\0", "texts/b.txt")
    with pytest.raises(SynsemError, match="b.txt, line 31: text holds no NUL"):
        tokens(tmp_path / "texts")


@pytest.mark.parametrize(
    ("content", "field"),
    [
        ({"posts": [{"body": text} for text in TEXTS]}, "posts.body"),
        ({"text": TEXTS}, "text"),
        ({"text": dict(enumerate(TEXTS))}, "text"),
    ],
)
def test_the_records_in_a_json_object_are_a_row_each(content, field, saved):
    assert rows(saved(json.dumps(content), "a.json"), field=field) == TEXTS


def test_a_line_of_json_is_one_row_whatever_it_holds(saved):
    line = json.dumps({"posts": [{"body": text} for text in TEXTS]})
    assert rows(saved(line, "a.jsonl"), field="posts.body") == ["\n".join(TEXTS)]
    with pytest.raises(SynsemError, match="'posts.body'"):
        rows(saved(line, "a.json"))


@pytest.mark.parametrize("tokeniser", ["whitespace", "unicode"])
@pytest.mark.parametrize("first", ["", "Exported today. Do not edit.\n"])
def test_lines_of_items_are_not_joined(first, tokeniser, saved, tokens):
    text = first + "".join(f"item{n}.S item{n + 1}.M item{n + 2}.L\n" for n in range(1000, 1500))
    assert len(tokens(saved(text), tokeniser=tokeniser)) == text.count("\n")


def test_a_wrapped_book_is_joined(saved, tokens):
    paragraph = "The foxes dug their dens under the old oak before the winter came to the valley. " * 6
    assert len(tokens(saved(BOOK.format(textwrap.fill(paragraph, 50))))) == 1


def test_the_field_may_first_appear_late(saved, tokens, tmp_path):
    saved('{"id": 1}\n' * 1500 + '{"text": "An owl"}\n' * 2, "texts/a.jsonl")
    assert tokens(tmp_path / "texts") == ["an owl"] * 2


def test_a_file_of_records_without_the_field_is_not_skipped(saved, tokens, tmp_path):
    saved('{"text": "An owl"}', "texts/a.jsonl")
    saved('{"body": "A fox"}', "texts/b.jsonl")
    with pytest.raises(SynsemError, match="b.jsonl is without text under 'text'"):
        tokens(tmp_path / "texts")


@pytest.mark.parametrize("first", [".", "/", "notes.txt"])
def test_one_odd_document_is_no_path(first):
    assert list(paths_or_documents(iter([first, *TEXTS]))) == [first, *TEXTS]
    assert paths_or_documents([first, "my other notes.txt"]) == [first, "my other notes.txt"]


def test_one_japanese_document_does_not_stop_an_english_corpus(saved, tokens, tmp_path):
    japanese = "きつねが森の中に巣穴を掘った"
    documents = [japanese, *TEXTS * 30, japanese]
    assert len(list(Corpus(encode_sentences(documents, tmp_path / "mixed", "mine")).lines())) == 62
    assert len(tokens([saved(japanese, "a"), saved("\n".join(TEXTS * 30), "b")])) == 61
    with pytest.raises(SynsemError, match="Document 1 has no spaces"):
        encode_sentences([japanese] * 9, tmp_path / "japanese", "mine")


@pytest.mark.parametrize(
    ("language", "encoding", "text"),
    [
        ("ja", "iso2022_jp", "きつねが森の中に巣穴を掘った。"),
        ("ro", "cp1250", "Vulpea şi-a săpat vizuina în pădure, lângă ţărm."),
    ],
)
def test_the_language_chooses_among_code_pages(language, encoding, text, saved):
    assert next(read_lines(saved(text.encode(encoding)), language))[2] == text
