"""Turns stored predicate-argument structures into the `Samples` that `train_pas` takes."""

import numpy as np

from synsem.common.jit import kernel
from synsem.kernels.pas import CATEGORY, COLUMNS, INPUT, LINK, ROLES, TARGET, WORD
from synsem.kernels.sampling import draw

UNKNOWN, OTHER, NOUN, VERB = CLASSES = range(4)  # of words. Nouns and verbs make up the bag.
_REDRAWS = 100  # after so many draws that equal the target, it gets no negative
_u = np.uint64  # Numba need not check whether such an index is negative


@kernel
def gather(
    tokens: np.ndarray,
    stored: np.ndarray,
    offsets: np.ndarray,
    order: np.ndarray,
    classes: np.ndarray,
    predicted: np.ndarray,
    compose: bool,
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Return `structures`, `in_bag`, `sentences` and `bags` for the sentences listed in `order`.

    `classes` has the class of each known word, and then UNKNOWN. `predicted[category, role, class]` says whether such
    a word is a target there. An unknown word counts as absent, and a structure needs two known words to be kept.
    """
    size = _u(len(classes) - 1)
    structures = np.empty((len(stored) + 1, COLUMNS), np.int32)
    in_bag = np.empty((len(stored) + 1, ROLES), np.uint8)
    sentences, bags = np.zeros((len(order) + 1, 2), np.int64), np.empty(len(tokens) + 1, np.int32)
    moved = np.empty(len(stored), np.int32)  # each stored structure's row in `structures`, or -1 if dropped
    class_at = np.empty(len(tokens), np.uint8)
    for place in range(len(tokens)):
        class_at[place] = classes[min(_u(tokens[place]), size)]
    made = bagged = 0
    for done, sentence in enumerate(order):
        start, first = offsets[sentence, 0], offsets[sentence, 1]
        stop, last = offsets[sentence + 1, 0], offsets[sentence + 1, 1]
        for place in range(_u(start), _u(stop)):
            bags[_u(bagged)] = tokens[place]
            bagged += int(class_at[place] >= NOUN)
        for s in range(_u(first), _u(last)):
            sample, known = structures[_u(made)], 0
            sample[CATEGORY] = category = stored[s, 0]
            for role in range(ROLES):
                position = stored[s, 1 + role]
                token = _u(position + (start if position >= 0 else stop))  # ABSENT points at the break, an unknown word
                word, kind = tokens[token], class_at[token]
                sample[WORD + role] = sample[INPUT + role] = -1 if kind == UNKNOWN else word
                sample[LINK + role], sample[TARGET + role] = -1, predicted[_u(category), role, kind]
                in_bag[_u(made), role] = kind >= NOUN
                known += int(kind != UNKNOWN)
            moved[s] = made if known >= 2 else -1
            made += int(known >= 2)
        for s in range(_u(first), _u(last if compose else first)):
            if moved[s] >= 0:
                sample = structures[_u(moved[s])]
                for role in range(1, ROLES):
                    link, word = stored[s, 3 + role], sample[WORD + role]
                    there = moved[first + link] | (link | word) >> 31  # -1 if either is, with no branch to mispredict
                    sample[LINK + role] = there
                    sample[INPUT + role] = word if there < 0 else -1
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
