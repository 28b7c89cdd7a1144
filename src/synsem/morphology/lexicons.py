"""Chooses a lexicon, and makes its splits. The command line and the workflow both come here."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import platformdirs
from pydantic import Field

from synsem.common.code import code_digest, version
from synsem.common.digests import digest_value
from synsem.common.errors import SynsemError, unknown
from synsem.common.languages import is_english, language_named
from synsem.common.options import Options
from synsem.common.paths import PathLike
from synsem.morphology import celex, inflect, wordnet
from synsem.morphology.segmentation import Splits, read_splits, strip_all, write_splits
from synsem.morphology.table import read_lexicon

BUILT_IN = ("inflect", "wordnet")  # for English
WITH_DICTIONARY = ("simplemma", "combined")
FROM_VOCABULARY = (*WITH_DICTIONARY, "learned")  # these are made for the words of a corpus; the others are fixed tables


class LexiconOptions(Options):
    lexicon: str = Field(
        "auto",
        description="How words split into stem and suffix: inflect or wordnet for English, simplemma, learned, "
        "combined (those two), or the path of CELEX or of your own table. auto is wordnet for English, and otherwise "
        "follows `language`.",
    )
    lexicon_columns: str | None = Field(None, description="Your table's columns, if unclear, as in `lemma,form`.")
    max_suffix: int = Field(4, ge=1, description="The most letters that a suffix may have and still be stripped.")


def build(
    kind: str,
    source: PathLike | None = None,
    max_suffix: int = 4,
    columns: str | None = None,
    language: str | None = None,
) -> Splits:
    """The splits of a fixed lexicon. `source` is WordNet's zip, CELEX's folder or the user's table, as `kind` needs."""
    if kind == "inflect":
        return strip_all(inflect.inflections(), max_suffix)
    assert source is not None
    if kind == "wordnet":
        return strip_all(wordnet.derivations(source) | inflect.inflections(), max_suffix)
    if kind == "celex":
        return strip_all(celex.analyses(source), max_suffix)
    return read_lexicon(source, columns, language)


def split_words(kind: str, words: Sequence[str], language: str | None = None, max_suffix: int = 4) -> Splits:
    """The splits that a lexicon of FROM_VOCABULARY makes for these words. Their libraries are slow to import."""
    from synsem.morphology.learned import combined, learned

    if kind == "learned":
        return learned(words, max_suffix)
    from synsem.morphology.lemmatised import lemmatised

    listed = lemmatised(words, str(language))
    return listed if kind == "simplemma" else combined(words, listed, learned(words, max_suffix))


@dataclass(frozen=True)
class Lexicon:
    kind: str  # one of BUILT_IN or FROM_VOCABULARY, or celex or table
    options: dict[str, Any]  # the keywords that `build` or `split_words` takes for this kind
    source: Path | None = None  # the user's table, or CELEX's folder
    made: Path | None = None  # its splits, if a stored model holds them

    def splits(self, words: Sequence[str] = ()) -> Splits:
        """Make the splits outside the workflow. A fixed lexicon needs no `words`."""
        if self.made:
            return read_splits(self.made)
        if self.kind in FROM_VOCABULARY:
            return split_words(self.kind, words, **self.options)
        return build(self.kind, self.source, **self.options) if self.source else self._built_in()

    def _built_in(self) -> Splits:
        """The splits take a second or two to make, so they are kept in the user's cache."""
        from synsem.io.downloads import packaged

        key = digest_value([code_digest("morphology", "common/spelling.py"), version("lemminflect"), self.options])
        kept = Path(platformdirs.user_cache_dir("synsem"), "lexicons", f"{self.kind}-{key[:16]}.tsv")
        if kept.exists():
            return read_splits(kept)
        try:
            source = packaged("wordnet") if self.kind == "wordnet" else None
        except SynsemError as error:
            raise SynsemError(f"{error} The lexicon `inflect` needs no download.") from None
        splits = build(self.kind, source, **self.options)
        with contextlib.suppress(SynsemError):  # only a cache
            write_splits(splits, kept)
        return splits

    def ignored(self, given: LexiconOptions) -> list[str]:
        """The names of the options that the user set and that this kind of lexicon has no use for."""
        keywords = {"lexicon_columns": "columns", "max_suffix": "max_suffix"}
        changed = given.model_dump(include=set(keywords), exclude_defaults=True)
        return [name for name in changed if keywords[name] not in self.options]


def _kind(name: str, language: str | None) -> str:
    dictionary = language and language_named(language).dictionary
    if name == "auto":
        if is_english(language):
            return "wordnet"
        return "combined" if dictionary else "learned"
    if name in WITH_DICTIONARY and not dictionary:
        cause = f"has no dictionary of {language_named(language).name}" if language else "needs `language`"
        raise SynsemError(f"The lexicon {name} {cause}. Set a language that it has, or set lexicon to learned.")
    if name in (*BUILT_IN, *FROM_VOCABULARY):
        return name
    path = Path(name).expanduser()
    if not path.exists():
        if name == "celex":
            raise SynsemError("CELEX is licensed: give the path of your copy's `english` folder as the lexicon.")
        raise unknown("lexicon or path", name, [*BUILT_IN, *FROM_VOCABULARY, "CELEX's folder", "a table"])
    return "celex" if celex.is_in(path) else "table"


def choose_lexicon(given: LexiconOptions, language: str | None) -> Lexicon:
    kind = _kind(given.lexicon, language)
    options: dict[str, Any] = {"max_suffix": given.max_suffix}
    if kind == "simplemma":
        options = {"language": language}
    elif kind == "combined":
        options["language"] = language
    elif kind == "table":
        options = {"language": language, "columns": given.lexicon_columns}
    return Lexicon(kind, options, Path(given.lexicon).expanduser() if kind in ("celex", "table") else None)
