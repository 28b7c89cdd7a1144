"""Turns stored predicate-argument structures into the `Samples` that `train_pas` takes."""

import numpy as np

from synsem.common.jit import kernel
from synsem.kernels.pas import CATEGORY, COLUMNS, INPUT, LINK, ROLES, TARGET, WORD
from synsem.kernels.sampling import draw

_REDRAWS = 100


@kernel
def gather(
    tokens: np.ndarray,
    stored: np.ndarray,
    offsets: np.ndarray,
    order: np.ndarray,
    bag_word: np.ndarray,
    target_word: np.ndarray,
    compose: bool,
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Return `structures`, `in_bag`, `sentences` and `bags` for the sentences listed in `order`.

    `bag_word` says for each known word whether it is a noun or verb, and `target_word[category, role, word]` whether
    it is predicted in that role. An unknown word counts as absent, and a structure needs two known words to be kept.
    """
    size = len(bag_word)
    structures = np.empty((len(stored) + 1, COLUMNS), np.int32)
    in_bag = np.empty((len(stored) + 1, ROLES), np.uint8)
    sentences, bags = np.zeros((len(order) + 1, 2), np.int64), np.empty(len(tokens) + 1, np.int32)
    moved = np.empty(len(stored), np.int32)  # each stored structure's row in `structures`, or -1 if dropped
    made = bagged = 0
    for done, sentence in enumerate(order):
        start, first, last = offsets[sentence, 0], offsets[sentence, 1], offsets[sentence + 1, 1]
        for place in range(start, offsets[sentence + 1, 0]):
            if 0 <= tokens[place] < size:
                bags[bagged] = tokens[place]
                bagged += bag_word[tokens[place]]
        for s in range(first, last):
            structures[made, CATEGORY] = category = stored[s, 0]
            known = 0
            for role in range(ROLES):
                word = tokens[start + stored[s, 1 + role]] if stored[s, 1 + role] >= 0 else size
                present = word < size
                structures[made, WORD + role] = structures[made, INPUT + role] = word if present else -1
                structures[made, LINK + role] = -1
                structures[made, TARGET + role] = present and target_word[category, role, word]
                in_bag[made, role] = present and bag_word[word]
                known += present
            moved[s] = made if known >= 2 else -1
            made += known >= 2
        for s in range(first, last if compose else first):
            for role in range(1, ROLES):
                link = stored[s, 3 + role]
                here, there = moved[s], moved[first + link] if link >= 0 else -1
                if here >= 0 and there >= 0 and structures[here, WORD + role] >= 0:
                    structures[here, LINK + role], structures[here, INPUT + role] = there, -1
        sentences[done + 1, 0], sentences[done + 1, 1] = bagged, made
    return structures[:made], in_bag[:made], sentences, bags[:bagged]


@kernel
def draw_negatives(
    structures: np.ndarray, noise: np.ndarray, words: np.ndarray, spans: np.ndarray, count: int, state: np.ndarray
) -> np.ndarray:
    """Draw `count` negative samples for each target.

    `spans[category, role]` is the range of `words`, and of the alias tables in `noise`, to draw from for that role.
    A draw is repeated if it equals the target.
    """
    negatives = np.empty((len(structures), ROLES, count), np.int32)
    for s in range(len(structures)):
        for role in range(ROLES):
            start, stop = spans[structures[s, CATEGORY], role, 0], spans[structures[s, CATEGORY], role, 1]
            for n in range(count):
                negatives[s, role, n] = -1
                for _ in range(_REDRAWS if structures[s, TARGET + role] else 0):
                    word = words[start + draw(state, noise, start, stop - start)]
                    if word != structures[s, WORD + role]:
                        negatives[s, role, n] = word
                        break
    return negatives
