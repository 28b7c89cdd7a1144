"""Plant changes of meaning in half of a real corpus, and count how many `synsem compare` finds.

    python benchmarks/planted_change.py CORPUS MODEL... [--recipe best]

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
from synsem.models.model import model_named
from synsem.text.blocks import read_blocks
from synsem.text.reader import Reader
from synsem.text.streams import read_lines
from synsem.vectors.comparing import compare

RANKS = np.geomspace(200, 6000, 20).astype(int)  # of the planted words, by frequency
LISTED = 50  # the words that the command prints
_NOUN = re.compile(r"^(\d+\t[^\t]*\t)([a-z]{4,})(?=\t[^\t]*\tNNS?\t)", re.MULTILINE)  # its lemma, in CoNLL-U
_WORD = re.compile(r"()\b([a-z]{4,})\b")


def units(corpus: str, parsed: bool) -> Iterator[str]:
    if parsed:
        groups = itertools.groupby((line for _, _, line in read_lines(corpus)), bool)
        yield from ("\n".join(lines) + "\n\n" for filled, lines in groups if filled)
    else:
        text = b"".join(block.tokens for block in read_blocks(corpus, Reader())).decode()
        yield from (passage[0] + "\n" for passage in re.finditer(r"(?:\S+ *){1,100}", text))


def write_halves(corpus: str, parsed: bool, halves: list[Path]) -> list[str]:
    """Returns the planted words."""
    texts: tuple[list[str], list[str]] = [], []
    for number, unit in enumerate(units(corpus, parsed)):
        texts[number % 2].append(unit)
    pattern, second = _NOUN if parsed else _WORD, "".join(texts[1])
    words = [word for word, _ in Counter(found[2] for found in pattern.finditer(second)).most_common()]
    ranks = RANKS // 2 if parsed else RANKS  # there are fewer nouns than words
    planted = {words[rank + 1]: words[rank] for rank in ranks}
    halves[0].write_text("".join(texts[0]))
    halves[1].write_text(pattern.sub(lambda found: found[1] + planted.get(found[2], found[2]), second))
    return [word + "_NN" * parsed for word in planted.values()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus")
    parser.add_argument("models", nargs="+")
    parser.add_argument("--recipe", default="paper")
    arguments = parser.parse_args()
    logging.getLogger("synsem").setLevel(logging.ERROR)
    print(f"| Model | Planted words in the first {LISTED} | Their median place | The same, by distance alone |")
    print("|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as work:
        halves = [Path(work, "a"), Path(work, "b")]
        planted = write_halves(arguments.corpus, model_named(arguments.models[0]).parsed, halves)
        for name in arguments.models:
            both = [synsem.train(name, half, recipe=arguments.recipe, seed=seed) for seed, half in enumerate(halves, 1)]
            moves = compare(*both)
            places = np.array([moves.words.index(word) for word in planted])
            by_distance = np.argsort(np.argsort(-moves.distances))[places]
            found, median = (places < LISTED).sum(), np.median(places) + 1
            plain = f"{(by_distance < LISTED).sum()}, {np.median(by_distance) + 1:,.0f}"
            print(f"| {name}, {arguments.recipe} | {found} of {len(planted)} | {median:,.0f} | {plain} |", flush=True)


if __name__ == "__main__":
    main()
