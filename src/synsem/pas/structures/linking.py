"""Turns predicates and their arguments into the rows of layout.py, whether they come from a tree or from Enju.

compiled.py compiles these functions, so they keep to the Python that Numba knows.
"""

from synsem.pas.structures.layout import ABSENT, NOUN_ARG1, PREP_ARG12, VERB_ARG12

Relation = tuple[int, int, int, int]  # category, predicate, arg1, arg2
Structure = tuple[int, int, int, int, int, int]  # the columns of layout.py
Tally = list[int]  # a count for each of LEFT_OUT

LEFT_OUT = ("pairs of two long coordinations left out", "structures with punctuation or one word twice", "punctuation")
_PAIRS, _UNSOUND, _PUNCTUATION = range(3)
MAX_PAIRS = 64  # the most pairs that coordinated arguments ("a and b saw c and d") give in full


def add_pairs(
    found: list[Relation], category: int, predicate: int, firsts: list[int], seconds: list[int], tally: Tally
) -> None:
    """Pair every arg1 with every arg2. Past MAX_PAIRS, pair each only with the first of the other list."""
    in_full = len(firsts) * len(seconds) <= MAX_PAIRS
    for i in range(len(firsts)):
        for j in range(len(seconds) if in_full or i == 0 else 1):
            found.append((category, predicate, firsts[i], seconds[j]))
    if not in_full:
        tally[_PAIRS] += (len(firsts) - 1) * (len(seconds) - 1)


def _is_repeat(relations: list[Relation], index: int) -> bool:
    other = index - 1
    while other >= 0 and relations[other][1] == relations[index][1]:
        if relations[other] == relations[index]:
            return True
        other -= 1
    return False


def _phrase(relations: list[Relation], earlier: list[int], index: int, word: int, predicate: int, other: int) -> int:
    """Of the relations from `index` along `earlier`, choose the one whose predicate is nearest to `word`.

    Of two equally near, the earlier wins. None may hold `predicate` or `other`, the rest of the word's own structure.
    """
    chosen = ABSENT
    while index != ABSENT:
        _, a, b, c = relations[index]
        apart = a != predicate and b != predicate and c != predicate
        apart &= other == ABSENT or (a != other and b != other and c != other)
        if apart and (chosen == ABSENT or abs(a - word) <= abs(relations[chosen][1] - word)):
            chosen = index
        index = earlier[index]
    return chosen


def linked(punctuation: list[bool], relations: list[Relation], tally: Tally) -> list[Structure]:
    """Leave out punctuation, and give each argument the structure that makes a phrase of it (H14 section 3.3).

    `punctuation` has an entry for each word. The relations come in the order of their predicates.
    """
    places, size = [ABSENT] * (len(punctuation) + 1), 0  # ABSENT indexes the last entry
    for node in range(len(punctuation)):
        if not punctuation[node]:
            places[node], size = size, size + 1
    tally[_PUNCTUATION] += len(punctuation) - size
    sound = []
    for index in range(len(relations)):
        category, predicate, first, second = relations[index]
        if _is_repeat(relations, index):
            continue
        marked = (
            punctuation[predicate]
            or (first != ABSENT and punctuation[first])
            or (second != ABSENT and punctuation[second])
        )
        if marked or predicate == first or first == second or second == predicate:
            tally[_UNSOUND] += 1
        else:
            sound.append((category, places[predicate], places[first], places[second]))
    # The last relation that modifies each word, the last that has it as its verb, and the one before each of those.
    modifier, clause, earlier = [ABSENT] * (size + 1), [ABSENT] * (size + 1), [ABSENT] * len(sound)
    for index in range(len(sound)):
        category, predicate, first, _ = sound[index]
        if category <= NOUN_ARG1:
            earlier[index], modifier[first] = modifier[first], index
        elif category == VERB_ARG12:
            earlier[index], clause[predicate] = clause[predicate], index
    structures = []
    for category, predicate, first, second in sound:
        last = clause[first] if category == PREP_ARG12 and clause[first] != ABSENT else modifier[first]
        link1 = _phrase(sound, earlier, last, first, predicate, second)
        link2 = _phrase(sound, earlier, modifier[second], second, predicate, first)
        structures.append((category, predicate, first, second, link1, link2))
    return structures
