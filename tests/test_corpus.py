import bz2
import contextlib
import gzip
import io
import lzma
import subprocess
import sys
import unicodedata
import zipfile
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from synsem import SynsemError
from synsem.corpus import store
from synsem.corpus.assembling import assemble
from synsem.corpus.encode import count_shard, encode_sentences, encode_text
from synsem.corpus.interning import Interner
from synsem.io import containers
from synsem.io.files import write_json
from synsem.text import blocks, text8
from synsem.text.reader import Reader

CLEAN = "Café naïve, Señor! It's 1984.\nnull NaN über\n"
TOKENS = [["café", "naïve", "señor", "it's", "1984"], ["null", "nan", "über"]]


@pytest.fixture
def read(tmp_path):
    def run(data, **options):
        (tmp_path / "my text").write_bytes(data)
        return list(store.Corpus(encode_text(tmp_path / "my text", tmp_path / "out", "mine", **options)).lines())

    return run


def zipped(**files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize("chunk", [16, 1 << 20])
@pytest.mark.parametrize(
    "data",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
        *(CLEAN.replace("\n", end).encode() for end in ("\r\n", "\r", "\n\n \n")),
        *(CLEAN.replace(" ", space).encode() for space in ("\u00a0", "\u2003", "\t", "  ")),
        unicodedata.normalize("NFD", CLEAN).encode(),
        CLEAN.rstrip().encode(),
        *(pack(CLEAN.encode()) for pack in (bz2.compress, lzma.compress)),
        gzip.compress(CLEAN.encode(), mtime=0),
    ],
    ids=lambda data: "",
)
def test_text_as_people_save_it(read, monkeypatch, data, chunk):
    monkeypatch.setattr(containers, "CHUNK", chunk)
    assert read(data) == TOKENS


def test_a_zip_and_a_folder_are_read_in_name_order(read, tmp_path):
    first, second = CLEAN.splitlines()
    assert read(zipped(b=second, a=first)) == TOKENS
    (tmp_path / "texts/sub").mkdir(parents=True)
    for name, line in (("a.txt", first), ("sub/b.txt", second), (".hidden", "no")):
        (tmp_path / "texts" / name).write_text(line)
    assert list(store.Corpus(encode_text(tmp_path / "texts", tmp_path / "out", "mine")).lines()) == TOKENS


def test_tokeniser_and_case_are_settings(read):
    assert read(b'Route 66 " ok', tokeniser="text8") == [["route", "six", "six", "ok"]]
    assert read(b'Route 66 " ok.', tokeniser="whitespace", lowercase=False) == [["Route", "66", '"', "ok."]]
    assert read(CLEAN.encode("cp1252"), language="en") == TOKENS
    assert read("Привет мир".encode("cp1251"), encoding="cp1251") == [["привет", "мир"]]


def test_wikiextractor_gives_a_line_per_article(read):
    tagged = b'<doc id="1" title="A">\nOwl\n\nOwls &amp; 2<br>bats.\n</doc>\n<doc id="2">\nElk\n</doc>\n'
    lines = b'{"id": "1", "url": "u", "text": "Owl\\nOwls & 2 bats."}\n{"id": "2", "text": "Elk"}\n'
    assert read(tagged) == read(lines) == [["owl", "owls", "2", "bats"], ["elk"]]


def test_mediawiki_markup_goes_as_in_text8(read):
    page = (
        b'<mediawiki><title>No</title><text x="y">#REDIRECT [[Gone]]</text><text x="y">A [[big cat|Lion]]&lt;ref&gt;'
        b"note&lt;/ref&gt; {{box}}[http://x.y/z site] [[Image:a.png|thumb|20px|Mane]] [[Category:Cats|key]] "
        b"[[fr:Lion]] &amp;nbsp;caf\xc3\xa9 10</text></mediawiki>"
    )
    assert read(page, tokeniser="text8") == [["a", "lion", "site", "mane", "cats", "caf", "one", "zero"]]


def test_the_cleaning_reproduces_text8(mirror):
    command = [sys.executable, "-m", "synsem", "tokenise", "--tokeniser", "text8"]
    printed = subprocess.check_output([*command, mirror("enwik8-start.xml.gz")])
    assert printed[: 1 << 20] == gzip.decompress(mirror("text8-start.txt.gz").read_bytes())


@pytest.mark.parametrize("shards", range(1, 9))
def test_each_token_is_counted_once_however_many_shards(tmp_path, monkeypatch, shards):
    monkeypatch.setattr(blocks, "BLOCK", 200)
    monkeypatch.setattr(containers, "CHUNK", 64)
    generator = np.random.default_rng(0)
    lines = [[f"w{n}" for n in generator.zipf(1.5, size)] for size in (5, 900, 1, 30, 400)]
    (tmp_path / "text").write_text("\n\n".join(map(" ".join, lines)))
    blocks.write_blocks(tmp_path / "text", tmp_path / "blocks")
    parts = [tmp_path / f"part{shard}" for shard in range(shards)]
    for shard, part in enumerate(parts):
        count_shard(tmp_path / "blocks", part, shard, shards)
    corpus = store.Corpus(assemble(parts, tmp_path / "corpus", "mine"))
    assert corpus.facts["tokenising"] == {"tokeniser": "unicode", "lowercase": True}
    assert list(corpus.lines()) == lines
    assert dict(zip(*corpus.vocabulary(), strict=True)) == Counter(word for line in lines for word in line)
    assert (
        corpus.facts["digest"] == store.Corpus(encode_text(tmp_path / "text", tmp_path / "one", "mine")).facts["digest"]
    )


def test_a_word_from_python_may_hold_spaces(tmp_path):
    lines = [["heavy rain", "fell", " a\x08b ", "ÿ@"], ["heavy", "rain"]]
    assert list(store.Corpus(encode_sentences([lines[0], [], lines[1]], tmp_path, "mine")).lines()) == lines


def test_positions_beyond_32_bits(tmp_path):
    np.save(tmp_path / "first.npy", np.zeros(1, np.int32))  # the manifest says how long it is
    np.save(tmp_path / "last.npy", np.arange(5, dtype=np.int32))
    write_json(tmp_path / "corpus.json", {"name": "long", "shards": [["first.npy", 1 << 33], ["last.npy", 5]]})
    assert store.Corpus(tmp_path / "corpus.json").read((1 << 33) + 2, (1 << 33) + 9).tolist() == [2, 3, 4]


def test_a_token_may_have_a_thousand_characters(read):
    assert read(("한" * 1000 + " x").encode()) == [["한" * 1000, "x"]]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"", "holds no words"),
        (lambda: b"an\nelk\nate\nmy\ne-mail\nat\ndawn\n\n" * 9, "hold one word each"),
        (lambda: b"ok\n" + b"x" * 5000, "my text, line 2: the token 'xxx.*4,096 bytes"),
        (lambda: gzip.compress(CLEAN.encode() * 99)[:-20], "my text cannot be read.*fetch it again"),
        (lambda: lzma.compress(CLEAN.encode() * 99)[:-20], "cannot be read"),
        (lambda: zipped(a=CLEAN)[:-30], "cannot be read"),
        (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "holds no words. Skipped .*my text \\(not text"),
        (lambda: bz2.compress(b" " * 3_000_000), "unpacks to over 1,000 times"),
    ],
)
def test_bad_corpora_get_one_clear_error(read, monkeypatch, make, message):
    monkeypatch.setattr(containers, "FREE_EXPANSION", 1 << 20)
    with pytest.raises(SynsemError, match=message):
        read(make())


def test_a_byte_that_does_not_fit_the_encoding_is_refused_with_its_line(read, monkeypatch):
    damaged = CLEAN.encode() + b"caf\xe9 "
    with pytest.raises(SynsemError, match="line 3: not valid utf-8"):
        read(damaged, encoding="utf-8")
    monkeypatch.setattr(containers, "CHUNK", 16)
    with pytest.raises(SynsemError, match="line 3: not valid utf-8"):
        read(damaged)


@given(st.lists(st.text("a!é語", min_size=1, max_size=20), max_size=60))
def test_interning_agrees_with_a_dict(words):
    interner = Interner()
    ids = interner.number(" ".join(words).encode(), False)
    types, counts = interner.types()
    types = types.decode().split()
    assert [types[token] for token in ids] == words
    assert list(zip(types, counts, strict=True)) == list(Counter(words).items())


def test_interning_tells_apart_tokens_around_the_size_of_a_key():
    words = [stem * size + end for stem in "a!" for size in range(1, 26) for end in ("b", "c", "é")]
    assert Interner().number("\t".join(words * 2).encode(), False).tolist() == list(range(len(words))) * 2


def test_a_second_thread_changes_neither_the_corpus_nor_its_errors(read, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK", 4096)
    text = b"".join(b"line %d of many\n" % number for number in range(9000))
    assert read(text, threads=2) == read(text)
    with pytest.raises(SynsemError, match="line 9001: the token 'xxx"):
        read(text + b"x" * 4097 + b"\n" + text, threads=2)


def test_interning_survives_growth():
    words, interner = [f"{n:b}" for n in range(20_000)], Interner()
    assert interner.number(" ".join(words * 2).encode(), False).tolist() == list(range(20_000)) * 2
    assert interner.types()[0].decode().split() == words


@given(
    st.lists(st.sampled_from([b"<text ", b">", b"</text>", b"[[", b"|", b"]]", b"{{", b"&", b"a ", b"#redirect"])),
    st.integers(1, 9),
)
def test_wiki_records_do_not_depend_on_chunks(pieces, size):
    data = b"".join(pieces)
    whole = list(text8.article_records("x", [data]))
    assert list(text8.article_records("x", [data[i : i + size] for i in range(0, len(data), size)])) == whole
    assert not set(b"".join(map(text8.strip_markup, whole))) & set(b"[]\n")


@given(
    st.sampled_from([b"", b"<mediawiki><text >", b'<doc id="1">', b'{"id": "1", "url"', b"\xff\xfe", b"\x1f\x8b"]),
    st.binary(),
)
def test_any_bytes_give_tokens_or_a_clear_error(tmp_path_factory, start, rest):
    (path := tmp_path_factory.getbasetemp() / "fuzzed").write_bytes(start + rest)
    with contextlib.suppress(SynsemError):
        for block in blocks.read_blocks(path, Reader()):
            assert all(word.strip("\u200c\u200d").isprintable() for word in block.tokens.decode().split())
