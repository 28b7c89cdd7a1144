"""Derivation, from WordNet: a link counts where the word is the linked word plus a known suffix."""

from collections.abc import Iterator

from synsem.common.paths import PathLike
from synsem.morphology.segmentation import Splits
from synsem.morphology.synsets import DERIVATION, PERTAINYM, WordNet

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


def _links(archive: PathLike) -> set[tuple[str, str]]:
    wordnet = WordNet(archive)
    return {
        (word.lower(), other.lower())
        for synset in wordnet.with_pointers(DERIVATION, PERTAINYM)
        for word, other in wordnet.linked_words(synset, DERIVATION, PERTAINYM)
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
