"""Derivation, from WordNet: a link counts where the word is the linked word plus a known suffix."""

import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from synsem.common.paths import PathLike
from synsem.morphology.segmentation import Splits

SUFFIXES = """able age al an ance ancy ant ary ate ation ee en ence ency ent er ery ese ful hood ial ian ible ic
ical ify ion ise ish ism ist ity ive ize less ly ment ness or ory ous ship th ure y""".split()  # noqa: SIM905


def spellings(base: str, suffix: str) -> Iterator[str]:
    """The ways in which English may write base + suffix."""
    yield base + suffix
    if suffix[0] in "aeiouy":
        yield base + base[-1] + suffix  # swimmer
        if base[-1] in "aeoy":
            yield base[:-1] + suffix  # dancer, historic
    if base[-1] == "y":
        yield base[:-1] + "i" + suffix  # happily
    if suffix == "ly":
        if base.endswith(("le", "ll")):
            yield base[:-1] + "y"  # simply, fully
        if base.endswith("ue"):
            yield base[:-1] + "ly"  # truly
        if base.endswith("ic"):
            yield base + "ally"  # basically


def open_wordnet(archive: PathLike) -> Any:
    """NLTK's reader of WordNet's zip."""
    import nltk.data
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

    class Reader(WordNetCorpusReader):
        def map_wn(self, version: str = "wordnet") -> None:
            """NLTK would look for a second copy of WordNet here, to translate between versions."""

    archive = Path(archive).resolve()
    nltk.data.path.append(str(archive.parent))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The multilingual functions")
        return Reader(nltk.data.ZipFilePathPointer(str(archive), "wordnet/"), None)


def _links(archive: PathLike) -> set[tuple[str, str]]:
    return {
        (lemma.name().lower(), other.name().lower())
        for synset in open_wordnet(archive).all_eng_synsets()
        for lemma in synset.lemmas()
        for other in lemma.derivationally_related_forms() + lemma.pertainyms()
    }


def derivations(archive: PathLike) -> Splits:
    """Each derived word's base and suffix. Of several analyses, the one with the longest base wins."""
    steps: Splits = {}
    for word, base in sorted(_links(archive), key=lambda link: (len(link[1]), link), reverse=True):
        if word in steps or not (word.isalpha() and 2 < len(base) <= len(word) and word[:2] == base[:2]):
            continue
        for suffix in SUFFIXES:
            if word[-1] == suffix[-1] and word != base and word in spellings(base, suffix):
                steps[word] = base, suffix
                break
    return steps
