"""Says how well the lexicon `learned` agrees with a language's default lexicon, and how long it takes.

python benchmarks/lexicon_agreement.py novels.tar.xz cs
"""

import argparse
import tempfile
import time
from collections import Counter

from synsem.corpus.encode import encode_text
from synsem.corpus.store import Corpus
from synsem.morphology.learned import learned
from synsem.morphology.lexicons import LexiconOptions, choose_lexicon
from synsem.morphology.segmentation import split


def pairs(labels):
    """How many pairs of items have the same label."""
    return sum(count * (count - 1) // 2 for count in Counter(labels).values())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus")
    parser.add_argument("language")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        words, _ = Corpus(encode_text(given.corpus, work, "corpus", language=given.language)).vocabulary(5)
    began = time.process_time()
    found = learned(words, 4)
    seconds = time.process_time() - began
    default = choose_lexicon(LexiconOptions(), given.language).splits(words)
    ours, theirs = ([split(splits, word)[0] for word in words] for splits in (found, default))
    both = pairs(zip(ours, theirs, strict=True))
    print(f"{len(words):,} words, {len({suffix for _, suffix in found.values()})} suffixes, {seconds:.1f} seconds")
    print(f"Pairs of words with the same stem: precision {both / pairs(ours):.2f}, recall {both / pairs(theirs):.2f}")
