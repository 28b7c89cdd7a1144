"""Finds the tokens of a subword vocabulary that are whole words."""

import itertools
import unicodedata
from typing import Any

from synsem.common.errors import SynsemError
from synsem.exchange.hub_files import ModelFiles

_BOUNDARY = "\u2581"  # SentencePiece's ▁, which marks the start of a word
_REPLACEMENT = "\ufffd"  # what a token decodes to if it holds only some of a character's bytes
_CONTEXT = "a"  # any word, after which the tokeniser is shown the word in question
_LETTERS_RANK = 100  # about where letters and digits stand among the most frequent words
# How Unicode's names for characters start, in the scripts that put no spaces between words.
_UNSPACED_SCRIPTS = ("CJK", "IDEOGRAPHIC", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR")


def read_tokeniser(files: ModelFiles) -> Any:
    import tokenizers

    file = files.find("tokenizer.json", "vocab.txt", "vocab.json")
    if file and file.name == "tokenizer.json":
        return tokenizers.Tokenizer.from_file(str(file))
    if file and file.name == "vocab.txt":
        return tokenizers.BertWordPieceTokenizer(str(file), lowercase=False)
    merges = files.find("merges.txt") if file else None
    if merges:
        return tokenizers.ByteLevelBPETokenizer(str(file), str(merges))
    raise SynsemError(
        f"{files.name} has no tokenizer.json. If it is a model of text, save its tokeniser into its folder with "
        "transformers' AutoTokenizer.from_pretrained(FOLDER).save_pretrained(FOLDER), and name that folder."
    )


def _is_unspaced(word: str) -> bool:
    return all(unicodedata.name(character, "").startswith(_UNSPACED_SCRIPTS) for character in word)


def _subword_vocabulary_words(tokeniser: Any) -> dict[str, int]:
    """Each word that is one token in running text, with that token's id.

    Asking the tokeniser itself serves for every way of marking pieces, such as ##ing, Ġthe and ▁the. A word that
    becomes a lone ▁ and an unmarked piece is two tokens: that piece is the ending of other words, as `ing` is.
    """

    def encode(text: str) -> list[int]:
        return tokeniser.encode(text, add_special_tokens=False).ids

    context_ids = encode(_CONTEXT)
    added_tokens = tokeniser.get_added_tokens_decoder()
    words: dict[str, int] = {}
    for token_id in sorted(set(tokeniser.get_vocab().values())):
        word = tokeniser.decode([token_id]).strip().removeprefix(_BOUNDARY)
        is_markup = token_id in added_tokens and not word.isalnum()
        is_wordlike = any(map(str.isalnum, word)) and len(word.split()) == 1 and _REPLACEMENT not in word
        if is_markup or not is_wordlike:
            continue
        after_space = encode(f"{_CONTEXT} {word}")
        if _is_unspaced(word) and encode(_CONTEXT + word)[-1:] == [token_id]:
            words[word] = token_id  # running text has this form, and seldom the one after a space
        elif after_space == [*context_ids, token_id]:
            words.setdefault(word, token_id)
        elif word.isdecimal() and after_space[-1:] == [token_id]:
            words.setdefault(word, token_id)  # many tokenisers split the space from a number
    return words


def _by_frequency(words: list[str]) -> list[str]:
    """Tokens are numbered roughly by frequency, except for the alphabet that a vocabulary starts with."""
    alphabet = list(itertools.takewhile(lambda word: len(word) == 1, words))
    rest = words[len(alphabet) :]
    common = [letter for letter in alphabet if letter.isascii()]
    rare = [letter for letter in alphabet if not letter.isascii()]
    return [*rest[:_LETTERS_RANK], *common, *rest[_LETTERS_RANK:], *rare]


def _marks_word_ends(tokeniser: Any) -> bool:
    """Whether the tokeniser writes a word as ▁word▁, as the one in our own model2vec export does."""
    if tokeniser.normalizer is None:
        return False
    return tokeniser.normalizer.normalize_str(_CONTEXT).strip() == f"{_BOUNDARY}{_CONTEXT}{_BOUNDARY}"


def _exported_words(tokeniser: Any) -> dict[str, int]:
    """The words of our own export. Its other tokens are character n-grams, which lack the mark at one end or both."""
    vocabulary = tokeniser.get_vocab()
    words = {}
    for token in sorted(vocabulary, key=vocabulary.get):
        word = token.replace(_BOUNDARY, "")
        if tokeniser.normalizer.normalize_str(word).strip() == token:
            words[word] = vocabulary[token]
    return words


def whole_words(tokeniser: Any) -> dict[str, int]:
    """The id of each token that is a whole word, with the most frequent words first."""
    if _marks_word_ends(tokeniser):
        return _exported_words(tokeniser)
    tokeniser.no_padding()
    tokeniser.no_truncation()
    ids = _subword_vocabulary_words(tokeniser)
    return {unicodedata.normalize("NFC", word): ids[word] for word in _by_frequency(list(ids))}
