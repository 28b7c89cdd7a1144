"""From text to tokens: spelling, encodings, wrapped lines, and the limit on words."""

import textwrap

import pytest

from synsem import SynsemError
from synsem.common.spelling import fold
from synsem.io import containers
from synsem.io.streams import read_lines
from synsem.text import blocks
from synsem.text.prose import paragraphs

WRAPPED = (
    "The ferry crossed the river each\nmorning before the town had wak-\nened, and it came back to the old\nquay.\n\n"
    "Nobody saw it.\n"
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("کتاب\u200cها خانه\u200c.", "کتاب\u200cها خانه"),
        ("ප්\u200dරශ්නය അവന്\u200d", "ප්\u200dරශ්නය അവന്\u200d"),
        ("हिन्दी में", "हिन्दी में"),
        ("fine\u200d ❤\ufe0f 👩\u200d🔬 \u0301ok", "fine ok"),
        ("İzmir i\u0307zmir IZMIR", "izmir izmir izmir"),
        ("Straße ΟΔΟΣ οδος", "straße οδος οδος"),
        ("J\u030c ǰ", "ǰ ǰ"),
        ("ﬁsh her\xadon one\u200btwo", "fish heron one two"),
        ("\x1b[1;32mGreen\x1b[0m", "green"),
    ],
    ids=range(9),
)
def test_a_word_is_whole_and_has_one_spelling(text, expected, saved, tokens):
    assert tokens(saved(text)) == [expected]


def test_accents_that_are_escaped_are_composed_too(saved, tokens):
    path = saved('{"text": "Cafe\\u0301 \\u1112\\u1161\\u11ab"}')
    assert tokens(path) == ["café 한"]
    assert list(paragraphs(path)) == ["Café 한"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(encoding, saved, tokens, monkeypatch):
    monkeypatch.setattr(containers, "CHUNK", 64)
    assert tokens(saved(("a" * 60 + "\n" + "b" * 66 + "é fin").encode(encoding)))[1] == "b" * 66 + "é fin"


def test_a_file_cut_inside_a_character_is_read_with_a_warning(saved, tokens, caplog):
    assert tokens(saved("Café thé".encode()[:-1])) == ["café th"]
    assert "in the middle of a character" in caplog.text


def test_many_files_in_windows_1252_get_one_warning(saved, tokens, caplog):
    assert tokens([saved("Café".encode("cp1252"), name) for name in "abc"]) == ["café"] * 3
    (warning,) = caplog.messages
    assert "cp1252" in warning and "set encoding" in warning


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        (
            None,
            "Don't, don’t 'go' in the 1990's; dogs' U.S. e-mail 3.5",
            "don't don't go in the 1990 s dogs u s e mail 3 5",
        ),
        ("uk", "Сім'я, сім’я й сімʼя", "сім'я сім'я й сім'я"),
        ("he", 'עו"ד עו״ד צ\'יפס צ׳יפס "שלום" וכו׳', "עו״ד עו״ד צ׳יפס צ׳יפס שלום וכו׳"),
        ("ca", "L'instal·lació d’hivern, coŀlegi · porta'm", "l instal·lació d hivern col·legi porta'm"),
        ("fr", "Aujourd'hui l’été qu'il aime", "aujourd'hui l été qu il aime"),
        ("it", "Un po' dell'acqua", "un po dell acqua"),
        ("tr", "IĞDIR'da", "ığdır'da"),
        ("fi", "EU:n sääntö: klo 12:30", "eu:n sääntö klo 12 30"),
        ("hy", "Ինչո՞ւ ինչու", "ինչու ինչու"),
        ("ko", "'사랑'을 정치·경제", "사랑 을 정치 경제"),
        ("ar", "كتـــاب كتاب ﻛﺘﺎﺏ", "كتاب كتاب كتاب"),
        ("ja", "ＤＶＤ２とDVD2、ｶﾞﾗｽとガラス", "dvd2 と dvd2 ガラス と ガラス"),
    ],
    ids=range(12),
)
def test_marks_inside_a_word_keep_it_whole(language, text, expected, saved, tokens):
    assert tokens(saved(text), language=language) == [expected]
    assert tokens(saved(expected), language=language) == [expected]


def test_a_word_is_looked_up_as_the_corpus_spells_it():
    assert list(map(fold, ["Don’t", "ＤＶＤ", "ｶﾞﾗｽ", "كتـاب", 'עו"ד'])) == ["don't", "dvd", "ガラス", "كتاب", "עו״ד"]


RUSSIAN = "Старый паром каждое утро пересекал реку, пока город ещё спал."
CZECH = "Starý přívoz každé ráno křižoval řeku, když město ještě spalo a šťastní rybáři čekali."


@pytest.mark.parametrize("copies", [1, 500])
@pytest.mark.parametrize(
    ("language", "encoding", "text"),
    [
        *(("ru", encoding, RUSSIAN) for encoding in ("cp1251", "koi8-r")),
        *(("cs", encoding, CZECH) for encoding in ("cp1250", "iso8859-2")),
        ("el", "cp1253", "Το παλιό καράβι περνούσε το ποτάμι κάθε πρωί."),
        ("tr", "cp1254", "Yaşlı kayıkçı her sabah ırmağı geçer, akşam köyüne dönerdi."),
        ("ja", "cp932", "古い渡し船は毎朝、町がまだ眠っているうちに川を渡った。"),
        ("fr", "cp1252", "Le vieux bac traversait la rivière dès l’aube, même en été."),
    ],
    ids=range(8),
)
def test_a_code_page_of_the_language_is_read(language, encoding, text, copies, saved):
    path = saved((f"{text}\n" * copies).encode(encoding))
    assert list(read_lines(path, language))[-1][2] == text


@pytest.mark.parametrize(
    ("text", "encoding"), [("The piñatas were passé.", "cp1252"), ("It costs £5 or €6.", "cp1252"), (RUSSIAN, "cp1251")]
)
def test_a_common_code_page_needs_no_language(text, encoding, saved):
    assert next(read_lines(saved(text.encode(encoding))))[2] == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("река", "koi8-r"),
        ("שלום", "cp1255"),
        ("Łódź śpi", "cp1250"),
        ("Brodarja ni mogoče najti", "iso8859-2"),
        ("Bu şekilde işaretle", "cp1254"),
        ("Wir können fahren", "mac-roman"),
        ("Der Fluss steht höher", "cp850"),
    ],
)
def test_any_code_page_may_be_named(text, encoding, saved, tokens):
    assert tokens(saved(text.encode(encoding)), encoding=encoding) == [text.lower()]


@pytest.mark.parametrize(
    ("text", "options", "remedy"),
    [
        ("那只白鹭每天早上都在河边等鱼。", {}, "--language"),
        ("那只白鹭每天早上都在河边等鱼。", {"language": "zh", "tokeniser": "whitespace"}, "tokeniser unicode"),
        ('{"text": "' + "\\u0e19\\u0e01\\u0e01\\u0e23\\u0e30\\u0e2a\\u0e32" * 4 + '"}', {}, "--language"),
        ("An English notice.\n" * 300 + "那只白鹭每天早上都在河边等鱼。\n" * 900, {}, "--language"),
        ("Цапля ловит 2 рыбы", {"tokeniser": "text8"}, "Set tokeniser to unicode"),
        (CZECH, {"tokeniser": "text8"}, "Set tokeniser to unicode"),
    ],
    ids=range(6),
)
def test_text_that_the_tokeniser_would_spoil_is_refused(text, options, remedy, saved, tokens):
    with pytest.raises(SynsemError, match=remedy):
        tokens(saved(text), **options)


def test_text8_takes_english_that_is_full_of_foreign_names(saved, tokens):
    text = "Łąka is a village in the district of Żółkiew.\n" * 50
    assert tokens(saved(text), tokeniser="text8") == tokens(saved("ka is a village in the district of kiew\n" * 50))


def test_a_quotation_in_chinese_needs_no_language(saved, tokens):
    assert len(tokens(saved("那只白鹭每天早上都在河边等鱼。\n" * 90 + "The heron waits.\n" * 900))) == 990


def test_chinese_with_spaces_needs_no_language(saved, tokens):
    assert tokens(saved("白鹭 每天 早上 都 在 河边")) == ["白鹭 每天 早上 都 在 河边"]


@pytest.mark.parametrize("width", [40, 72])
def test_hard_wrapped_text_reads_as_its_paragraphs(width, saved, tokens):
    whole = [
        "The well-known ferry crossed the slow-moving river before the half-empty town had woken. " * 9 + "End."
    ] * 2
    wrapped = saved("\n\n".join(textwrap.fill(paragraph, width) for paragraph in whole), "wrapped.txt")
    assert tokens(wrapped) == tokens(saved("\n".join(whole)))
    assert list(paragraphs(wrapped)) == whole
    assert len(tokens(wrapped, paragraphs=False)) > 20


@pytest.mark.parametrize("text", [WRAPPED.lower(), "The ferry crossed the river at dawn.\n" * 5])
def test_prepared_lines_are_not_joined(text, saved, tokens):
    assert len(tokens(saved(text))) == 5


def test_paragraphs_joins_wrapped_lines_and_broken_words(saved, tokens):
    first = "The ferry crossed the river each morning before the town had wakened, and it came back to the old quay."
    assert list(paragraphs(saved(WRAPPED), paragraphs=True)) == [first, "Nobody saw it."]
    assert tokens(saved(WRAPPED), paragraphs=True) == [first.lower().replace(",", "")[:-1], "nobody saw it"]


def test_max_words_is_exact_and_reads_no_further(saved, tokens, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK", 16)
    sources = [saved("One, two.\nThree four five six seven.\n", "a"), saved(b"\x1f\x8b damaged", "b")]
    assert tokens(sources, max_words=4) == ["one two", "three four"]
    assert list(paragraphs(sources, max_words=4)) == ["One, two.", "Three four"]
    with pytest.raises(SynsemError, match="cannot be read"):
        tokens(sources, max_words=8)


@pytest.mark.parametrize("shards", [1, 2, 5])
@pytest.mark.parametrize("max_words", [1, 30, 47, 90, 200, None])
def test_the_parts_of_a_corpus_share_one_limit(shards, max_words, saved, tmp_path, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK", 20)
    monkeypatch.setattr(containers, "CHUNK", 16)
    words, parts = [f"w{n}" for n in range(90)], [tmp_path / f"blocks-{part}" for part in range(3)]
    total = 0
    for part, stored in enumerate(parts):
        source = saved(" ".join(words[30 * part : 30 * part + 30]))
        total = blocks.write_blocks(source, stored, total, max_words=max_words)
    assert total == len(words[:max_words])
    read = b"".join(b.tokens for shard in range(shards) for b in blocks.shard_blocks(parts, shard, shards))
    assert read.decode().split() == words[:max_words]
    assert read.endswith(b"\n")
