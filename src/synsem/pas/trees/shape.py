"""Dependency trees, and how we reshape them so that one set of rules serves spaCy and Universal Dependencies (UD).

The common shape is close to spaCy's: a preposition is the head of its noun, a copula ("is") is the head of its
clause, and the last word of a name is the head of the name. Each UD construction is recognised where it occurs, by
labels that spaCy does not use in that way. So we never guess which scheme a file uses, and a corpus may mix the two.

structures/compiled.py compiles these functions, so they keep to the Python that Numba knows.
"""

from dataclasses import dataclass

from synsem.pas.trees import kinds, roles

ROOT = NONE = -1
_UNVISITED = -1
_CORE = roles.SUBJ | roles.SUBJPASS | roles.OBJ
_OF_THE_CLAUSE = (
    roles.SUBJ | roles.SUBJPASS | roles.CSUBJ | roles.AUX | roles.AUXPASS | roles.MARK | roles.ADVCL | roles.EXPL
)


@dataclass(slots=True)
class Node:
    """A word in a tree. Other words are named by their positions, counted from 0."""

    kind: int = 0
    head: int = ROOT
    role: int = 0
    below: int = 0  # the roles of its dependents. This field and the next two are set by `_list_dependents`.
    child: int = NONE  # its first dependent
    sibling: int = NONE  # its head's next dependent
    gap: int = NONE  # the noun that is the missing object of this verb or preposition


Tree = list[Node]  # a node for each word, and then a blank one, which ROOT indexes


def has_cycle(heads: list[int]) -> bool:
    """Walk up from each word, marking the way. There is a cycle if a walk meets its own mark."""
    visitor = [_UNVISITED] * (len(heads) + 1)
    visitor[ROOT] = len(heads)  # no walk's mark
    for start in range(len(heads)):
        node = start
        while visitor[node] == _UNVISITED:
            visitor[node] = start
            node = heads[node]
        if visitor[node] == start:
            return True
    return False


def _attach(tree: Tree, node: int) -> None:
    head = tree[tree[node].head]
    tree[node].sibling = head.child
    head.child = node


def _list_dependents(tree: Tree) -> int:
    """Let each word know its dependents. Return all the roles in the tree."""
    for word in tree:
        word.below, word.child = 0, NONE
    present = 0
    for node in range(len(tree) - 2, -1, -1):
        _attach(tree, node)
        tree[tree[node].head].below |= tree[node].role
        present |= tree[node].role
    return present


def dependents(tree: Tree, head: int, role: int) -> list[int]:
    """Return a word's dependents in a role, or in any of several, from left to right."""
    found = []
    node = tree[head].child if tree[head].below & role else NONE
    while node != NONE:
        if tree[node].role & role:
            found.append(node)
        node = tree[node].sibling
    return found


def first(tree: Tree, head: int, role: int) -> int:
    """Return the first of a word's dependents in a role, or NONE."""
    node = tree[head].child if tree[head].below & role else NONE
    while node != NONE and not tree[node].role & role:
        node = tree[node].sibling
    return node


def _raise(tree: Tree, node: int, old: int, role: int) -> None:
    """Put `node` in the place of its ancestor `old`, which becomes its dependent with the given role."""
    tree[node].head, tree[node].role = tree[old].head, tree[old].role
    tree[old].head, tree[old].role = node, role


def _raise_last_names(tree: Tree) -> None:
    """UD makes "Ada" the head of "Ada Lovelace". Make the last word the head."""
    for start in range(len(tree) - 1):
        if not tree[start].kind & kinds.NOUN:
            continue
        children = [child for child in dependents(tree, start, roles.ANY) if tree[child].head == start]
        names = [child for child in children if tree[child].role == roles.FLAT]
        if names and not [name for name in names if not tree[name].kind & kinds.NOUN]:
            for child in children:
                tree[child].head = names[-1]
            for name in names:
                tree[name].role = roles.COMPOUND
            _raise(tree, names[-1], start, roles.COMPOUND)


def _raise_copulas(tree: Tree) -> None:
    """UD makes "sly" the head of "the fox is sly". Make the copula the head."""
    clauses = []
    for node in range(len(tree) - 1):
        head = tree[node].head
        if tree[node].role == roles.COP and head != ROOT and node == first(tree, head, roles.COP):
            clauses.append((head, dependents(tree, head, roles.COP)[-1]))
    for predicate, copula in clauses:
        if tree[copula].head != predicate:
            continue
        if tree[predicate].kind & kinds.VERB:  # "the plan is to leave": the clause keeps its own dependents
            tree[copula].role = roles.OTHER
            continue
        adjective = tree[predicate].kind & kinds.ADJECTIVE
        for child in dependents(tree, predicate, roles.ANY):
            word = tree[child]
            if word.head != predicate:
                continue
            is_adjunct = word.role == roles.OBL and (child < copula or not adjective)  # not "fond of eggs"
            is_next_clause = word.role == roles.CONJ and bool(word.below & roles.COP or word.kind & kinds.VERB)
            if word.role & _OF_THE_CLAUSE or is_adjunct or is_next_clause:
                word.head = copula
        _raise(tree, copula, predicate, roles.ACOMP if adjective else roles.ATTR)
        _attach(tree, copula)


def _raise_prepositions(tree: Tree) -> None:
    """UD makes "den" the head of "in the den". Make the preposition the head."""
    phrases = []
    for noun in range(len(tree) - 1):
        if not tree[noun].below & roles.CASE:
            continue
        markers = [node for node in dependents(tree, noun, roles.CASE) if not tree[node].kind & kinds.POSSESSIVE]
        if markers:
            marker = markers[-1]  # where a noun has several, as in "out of", the last one wins
            completions = dependents(tree, marker, roles.FIXED)  # "because of"
            phrases.append((noun, marker, completions[-1] if completions else marker))
    for noun, marker, preposition in phrases:
        if tree[marker].head != noun or tree[marker].role != roles.CASE:
            continue
        head, role = tree[noun].head, tree[noun].role
        if role & _CORE and not tree[preposition].kind & kinds.ENGLISH:
            continue  # it only marks a subject or object, as Japanese が does
        for other in dependents(tree, noun, roles.CASE):
            if other < marker and tree[other + 1].kind & kinds.CONNECTIVE:  # "on or near", with both as markers
                tree[other].head, tree[other].role = preposition, roles.CONJ
        _raise(tree, preposition, noun, roles.POBJ)
        if role == roles.CONJ and tree[head].role == roles.POBJ:  # "in Rome and in Paris"
            tree[preposition].head = tree[head].head
        elif role != roles.AGENT:
            tree[preposition].role = roles.PREP


def normalise(tree: Tree) -> None:
    """Give a tree the common shape, in place."""
    present = _list_dependents(tree)
    if present & roles.FLAT:
        _raise_last_names(tree)
        _list_dependents(tree)
    if present & roles.COP:
        _raise_copulas(tree)
        _list_dependents(tree)
    if present & roles.CASE:
        _raise_prepositions(tree)
        _list_dependents(tree)
