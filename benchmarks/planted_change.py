"""Plant changes of meaning in half of a real corpus, and count how many `synsem compare` finds.

    python benchmarks/planted_change.py CORPUS MODEL [--words 2000000]

Passages of 100 words, or parsed sentences, go to two halves in turn. In the second half, each of 20 words takes the
place of an unrelated word of like frequency, so about half of its uses there have a new meaning. CORPUS is text for
word models, and CoNLL-U for PAS models.
"""

import argparse
import itertools
import logging
import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import synsem
from synsem.apps.changes import find_changes
from synsem.apps.comparing import compare
from synsem.apps.word_uses import WordUses
from synsem.io.streams import read_lines
from synsem.models.model import model_named
from synsem.text.blocks import read_blocks
from synsem.text.reader import Reader

RANKS = np.geomspace(200, 6000, 20).astype(int)  # of the planted words, by frequency
LISTED = 50  # the words that the command prints
_NOUN = re.compile(r"^(\d+\t[^\t]*\t)([a-z]{4,})(?=\t[^\t]*\tNNS?\t)", re.MULTILINE)  # its lemma, in CoNLL-U
_WORD = re.compile(r"()(?<!\S)([^\W\d]{4,})(?!\S)")


def passages(corpus: str, parsed: bool) -> Iterator[str]:
    if parsed:
        groups = itertools.groupby((line for _, _, line in read_lines(corpus)), bool)
        yield from ("\n".join(lines) + "\n\n" for filled, lines in groups if filled)
    else:
        text = b"".join(block.tokens for block in read_blocks(corpus, Reader())).decode()
        yield from (passage[0] + "\n" for passage in re.finditer(r"(?:\S+ *){1,100}", text))


def write_texts(corpus: str, parsed: bool, words: int | None, contiguous: bool, work: Path) -> list[str]:
    """Write the halves `a` and `b`, and `planted`, which is `b` with the changes. Returns the planted words."""
    pieces = list(passages(corpus, parsed))
    if words:
        sizes = [piece.count("\n") - 1 if parsed else len(piece.split()) for piece in pieces]
        pieces = pieces[: np.searchsorted(np.cumsum(sizes), 2 * words)]
    middle = len(pieces) // 2
    halves = (pieces[:middle], pieces[middle:]) if contiguous else (pieces[::2], pieces[1::2])
    first, second = map("".join, halves)
    pattern = _NOUN if parsed else _WORD
    ranked = [word for word, _ in Counter(found[2] for found in pattern.finditer(second)).most_common()]
    ranks = RANKS // 2 if parsed else RANKS  # there are fewer nouns than words
    planted = {ranked[rank + 1]: ranked[rank] for rank in ranks}
    third = pattern.sub(lambda found: found[1] + planted.get(found[2], found[2]), second)
    for name, text in (("a", first), ("b", second), ("planted", third)):
        (work / name).write_text(text, encoding="utf-8")
    return [f"{word}_NN" if parsed else word for word in planted.values()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus")
    parser.add_argument("model")
    parser.add_argument("--words", type=int, help="in each half, from the start of the corpus")
    parser.add_argument("--contiguous", action="store_true", help="cut the corpus in the middle")
    parser.add_argument("--dim", type=int, default=100)
    parser.add_argument("--language")
    arguments = parser.parse_args()
    logging.getLogger("synsem").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as folder:
        work, options = Path(folder), {"dim": arguments.dim, "language": arguments.language, "threads": 1}
        parsed = model_named(arguments.model).parsed
        planted = write_texts(arguments.corpus, parsed, arguments.words, arguments.contiguous, work)
        texts = [work / "a", work / "planted"]
        models = [synsem.train(arguments.model, text, seed=seed, **options) for seed, text in enumerate(texts, 1)]
        moves = compare(*models, texts=texts)
        frequent_first = [moves.words[place] for place in np.argsort(-moves.counts.min(axis=1), kind="stable")]
        unplanted = find_changes(frequent_first, WordUses([work / "a", work / "b"], models)).changed
    flagged = {word for word, verdict in zip(moves.words, moves.changed, strict=True) if verdict}
    by_score = {moves.words[place] for place in np.argsort(-moves.scores)[:LISTED]}
    print(f"Words compared: {len(moves.words):,}")
    print(f"Changed, with nothing planted: {unplanted.count(True)}")
    print(f"Changed, of {len(planted)} planted words: {len(flagged & set(planted))}")
    print(f"Changed, of the other words: {len(flagged - set(planted))}")
    print(f"Planted words among the {LISTED} highest scores: {len(by_score & set(planted))}")


if __name__ == "__main__":
    main()
