"""Turns predicates and their arguments into the rows of layout.py, whether they come from a tree or from Enju.

compiled.py compiles these functions, so they keep to the Python that Numba knows.
"""

from synsem.pas.structures.layout import ABSENT, ADJ_ARG1, NOUN_ARG1, PREDICATE, PREP_ARG12, VERB_ARG12

Relation = tuple[int, int, int, int]  # category, predicate, arg1, arg2
Structure = tuple[int, int, int, int, int, int]  # the columns of layout.py
Tally = list[int]  # a count for each of LEFT_OUT

LEFT_OUT = ("pairs of two long coordinations left out", "structures with punctuation or one word twice", "punctuation")
_PAIRS, _UNSOUND, _PUNCTUATION = range(3)
MAX_PAIRS = 64  # the most pairs that coordinated arguments ("a and b saw c and d") give in full


def add_pairs(
    found: list[Relation], category: int, predicate: int, arg1s: list[int], arg2s: list[int], tally: Tally
) -> None:
    """Pair every arg1 with every arg2. Past MAX_PAIRS, pair each only with the first of the other list."""
    in_full = len(arg1s) * len(arg2s) <= MAX_PAIRS
    for i in range(len(arg1s)):
        partners = len(arg2s) if in_full or i == 0 else 1
        for j in range(partners):
            found.append((category, predicate, arg1s[i], arg2s[j]))
    if not in_full:
        tally[_PAIRS] += (len(arg1s) - 1) * (len(arg2s) - 1)


def _is_repeat(relations: list[Relation], index: int) -> bool:
    other = index - 1
    while other >= 0 and relations[other][PREDICATE] == relations[index][PREDICATE]:
        if relations[other] == relations[index]:
            return True
        other -= 1
    return False


def _holds(relation: Relation, word: int) -> bool:
    _, predicate, arg1, arg2 = relation
    return word != ABSENT and word in (predicate, arg1, arg2)


def _phrase(relations: list[Relation], earlier: list[int], index: int, word: int, predicate: int, other: int) -> int:
    """Of the relations from `index` along `earlier`, choose the one whose predicate is nearest to `word`.

    Of two equally near, the earlier wins. None may hold `predicate` or `other`, the rest of the word's own structure.
    """
    chosen = ABSENT
    chosen_distance = 0
    while index != ABSENT:
        relation = relations[index]
        distance = abs(relation[PREDICATE] - word)
        overlaps = _holds(relation, predicate) or _holds(relation, other)
        if not overlaps and (chosen == ABSENT or distance <= chosen_distance):
            chosen = index
            chosen_distance = distance
        index = earlier[index]
    return chosen


def _without_punctuation(punctuation: list[bool], relations: list[Relation], tally: Tally) -> list[Relation]:
    """The distinct relations among different words, with the positions that those have once punctuation is gone."""
    places = [ABSENT] * (len(punctuation) + 1)  # ABSENT indexes the last entry
    size = 0
    for node in range(len(punctuation)):
        if not punctuation[node]:
            places[node] = size
            size += 1
    tally[_PUNCTUATION] += len(punctuation) - size
    kept = []
    for index in range(len(relations)):
        category, predicate, arg1, arg2 = relations[index]
        if _is_repeat(relations, index):
            continue
        has_punctuation = (
            punctuation[predicate] or (arg1 != ABSENT and punctuation[arg1]) or (arg2 != ABSENT and punctuation[arg2])
        )
        if has_punctuation or predicate == arg1 or arg1 == arg2 or arg2 == predicate:
            tally[_UNSOUND] += 1
        else:
            kept.append((category, places[predicate], places[arg1], places[arg2]))
    return kept


def linked(punctuation: list[bool], relations: list[Relation], tally: Tally) -> list[Structure]:
    """Leave out punctuation, and give each argument the structure that makes a phrase of it (H14 section 3.3).

    `punctuation` has an entry for each word. The relations come in the order of their predicates.
    """
    kept = _without_punctuation(punctuation, relations, tally)
    modifier = [ABSENT] * (len(punctuation) + 1)  # the last relation that modifies each word
    clause = [ABSENT] * (len(punctuation) + 1)  # the last relation that has each word as its verb
    earlier = [ABSENT] * len(kept)  # for each of those relations, the one before it with the same word
    for index in range(len(kept)):
        category, predicate, arg1, _ = kept[index]
        if category in (ADJ_ARG1, NOUN_ARG1):
            earlier[index] = modifier[arg1]
            modifier[arg1] = index
        elif category == VERB_ARG12:
            earlier[index] = clause[predicate]
            clause[predicate] = index
    structures = []
    for category, predicate, arg1, arg2 in kept:
        modifies_clause = category == PREP_ARG12 and clause[arg1] != ABSENT
        last = clause[arg1] if modifies_clause else modifier[arg1]
        link1 = _phrase(kept, earlier, last, arg1, predicate, arg2)
        link2 = _phrase(kept, earlier, modifier[arg2], arg2, predicate, arg1)
        structures.append((category, predicate, arg1, arg2, link1, link2))
    return structures
