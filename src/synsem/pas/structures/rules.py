"""The rules that find H14's four categories of predicate-argument structure (its Table 1) in a dependency tree.

Like the Enju parser, they find deep arguments: who does what to whom, whatever the wording. So "foxes stole eggs"
and "eggs were stolen by foxes" both give steal(fox, egg). A node is a word's position in its sentence.

compiled.py compiles these functions, so they keep to the Python that Numba knows.
"""

from synsem.pas.structures.layout import ABSENT, ADJ_ARG1, NOUN_ARG1, PREP_ARG12, VERB_ARG12
from synsem.pas.structures.linking import Relation, Tally, add_pairs
from synsem.pas.trees import kinds, roles
from synsem.pas.trees.shape import NONE, ROOT, Tree, dependents, first, normalise

_MODIFIER = roles.AMOD | roles.COMPOUND | roles.NMOD
_COMPLEMENT = roles.XCOMP | roles.OPRD | roles.ACOMP
_SHARES_A_SUBJECT = _COMPLEMENT | roles.CONJ | roles.ADVCL | roles.PCOMP | roles.PREP
_REACH = 50  # the most steps that a search through the tree takes, say for a subject


def _nothing() -> list[int]:
    """An empty list, from which Numba can tell that it is one of nodes."""
    return [NONE] * 0


def _conjuncts(tree: Tree, node: int) -> list[int]:
    found = [node]
    for member in found:
        if tree[member].below & roles.CONJ:
            found.extend(dependents(tree, member, roles.CONJ))
    return found


def _antecedent(tree: Tree, node: int) -> int:
    """Return the noun that a relative pronoun such as "which" stands for. Any other word stands for itself."""
    if not tree[node].kind & kinds.RELATIVE_PRONOUN:
        return node
    clause = tree[node].head
    for _ in range(_REACH):
        if clause == ROOT or tree[clause].role & (roles.CCOMP | roles.ADVCL | roles.CSUBJ):
            break
        if tree[clause].role == roles.RELCL:
            noun = tree[clause].head
            relative = node < clause or tree[node].kind & kinds.WH_WORD
            return noun if relative and tree[noun].kind & kinds.NOMINAL else node
        clause = tree[clause].head
    return node


def _nouns(tree: Tree, nodes: list[int]) -> list[int]:
    """Return the nouns that these arguments refer to, following coordination and relative pronouns."""
    found = []
    for node in nodes:
        if tree[node].kind & kinds.NOUN and not tree[node].below & roles.CONJ:
            found.append(node)
            continue
        for member in _conjuncts(tree, node):
            noun = _antecedent(tree, member)
            if tree[noun].kind & kinds.NOMINAL or (noun == node and tree[noun].kind & kinds.ADJECTIVE):  # "the poor"
                found.append(noun)
    return found


def _is_finite(tree: Tree, verb: int) -> bool:
    kind = tree[verb].kind
    for auxiliary in dependents(tree, verb, roles.AUX | roles.AUXPASS):
        kind |= tree[auxiliary].kind
    return bool(kind & kinds.FINITE)


def _is_passive(tree: Tree, verb: int) -> bool:
    word = tree[verb]
    if not word.kind & (kinds.VBN | kinds.VBD):
        return bool(word.below & roles.AUXPASS and word.below & roles.SUBJPASS)
    for _ in range(_REACH):
        if word.below & (roles.AUXPASS | roles.SUBJPASS | roles.AGENT):
            return True
        if word.below & (roles.SUBJ | roles.AUX | roles.OBJ):
            break
        if word.role & (roles.ACL | roles.AMOD):
            return True
        if not word.kind & kinds.VBN:
            break
        if word.role != roles.CONJ:
            return bool(word.role & (_COMPLEMENT | roles.ADVCL))
        word = tree[word.head]
        if not word.kind & kinds.VERB:
            break
    return False


def _shared(tree: Tree, verb: int, role: int) -> list[int]:
    """Return a verb's dependents in a role, or else those that it shares, as "buy" does in "buy and sell it"."""
    if tree[verb].role == roles.CONJ and not tree[verb].below & role:
        later = [node for node in dependents(tree, tree[verb].head, role) if node > verb]
        if later:
            return later
    for _ in range(_REACH):
        following = first(tree, verb, roles.CONJ)
        same_tag = tree[verb].kind & tree[following].kind & kinds.TAG
        if tree[verb].below & role or not same_tag:
            break
        words_between = [node for node in range(verb + 1, following) if not tree[node].kind & kinds.CONNECTIVE]
        if words_between:
            break
        verb = following
    return dependents(tree, verb, role)


def _is_agent(tree: Tree, preposition: int) -> bool:
    """Whether this is the "by" of a passive. Parsers often label that like any other preposition."""
    head = tree[preposition].head
    if tree[preposition].role == roles.AGENT:
        return True
    if not tree[preposition].kind & kinds.BY or not tree[head].kind & kinds.VERB or tree[head].below & roles.AGENT:
        return False
    for node in dependents(tree, preposition, roles.POBJ):
        if tree[node].kind & kinds.NUMBER:  # "by 1900"
            return False
    return preposition > head and _is_passive(tree, head)


def _objects_of_preposition(tree: Tree, node: int) -> list[int]:
    """Return a preposition's objects, or else those that it shares, as both do in "on or near the coast"."""
    if tree[node].below & (roles.POBJ | roles.PCOMP | roles.PREP):
        return dependents(tree, node, roles.POBJ)
    if tree[node].role == roles.PCOMP:  # spaCy's "because of": the noun is under "because"
        return dependents(tree, tree[node].head, roles.POBJ)
    leader = node
    for _ in range(_REACH):
        if tree[leader].role != roles.CONJ or not tree[tree[leader].head].kind & kinds.PREPOSITION:
            break
        leader = tree[leader].head
    for member in _conjuncts(tree, leader)[:_REACH]:
        later = [noun for noun in dependents(tree, member, roles.POBJ) if noun > node]
        if later:
            return later
    return _nothing()


def _is_other_preposition(tree: Tree, marker: int, member: int) -> bool:
    """Whether a conjunct of a passive's "by" marks no agent, like "for" in "made by hand and for children"."""
    return bool(tree[marker].kind & kinds.BY and not tree[member].kind & kinds.BY)


def _agents(tree: Tree, verb: int) -> list[int]:
    markers = _shared(tree, verb, roles.AGENT)
    if not markers:
        markers = [node for node in _shared(tree, verb, roles.PREP) if _is_agent(tree, node)]
    objects = _nothing()
    for marker in markers:
        for member in _conjuncts(tree, marker):
            if not _is_other_preposition(tree, marker, member):
                objects.extend(_objects_of_preposition(tree, member))
    return _nouns(tree, objects)


def _marker(tree: Tree, clause: int) -> int:
    """Return the word that introduces a clause, as "to" and "from" do in "to go" and "from going", or NONE."""
    if tree[clause].role == roles.PREP:
        return clause if tree[clause].below & roles.PCOMP else NONE
    for node in dependents(tree, clause, roles.MARK | roles.AUX):
        if tree[node].kind & kinds.PREPOSITION:
            return node
    return NONE


def _is_raised_from(tree: Tree, clause: int) -> bool:
    """Whether this is "to sing" in "said to sing" or "believe her to sing". Parsers label the first in several ways."""
    verb = tree[clause].head
    marker = _marker(tree, clause)
    if not tree[verb].kind & kinds.RAISING or not tree[marker].kind & kinds.TO:
        return False
    return bool(tree[clause].role & _COMPLEMENT) or marker == verb + 1


def _is_controlled_by_object(tree: Tree, clause: int) -> bool:
    """Whether a clause's understood subject is the object of the verb above it, if that has one."""
    verb = tree[clause].head
    if tree[clause].role & _COMPLEMENT:
        return not tree[verb].kind & kinds.SUBJECT_CONTROL
    if not tree[clause].role & (roles.ADVCL | roles.PREP) or clause < verb:
        return False
    if _is_raised_from(tree, clause):
        return True
    return bool(tree[verb].kind & kinds.OBJECT_CONTROL and tree[_marker(tree, clause)].kind & kinds.CONTROL_MARKER)


def _is_purpose_or_means(tree: Tree, clause: int) -> bool:
    """Whether a clause says why or how a thing was done: "to pay debts", "by heating it" or "using ladders"."""
    word = tree[clause]
    if not word.role & (roles.ADVCL | roles.PREP):
        return False
    if word.role == roles.ADVCL and word.kind & kinds.VB:
        return True
    return bool((word.kind & kinds.MEANS and word.kind & kinds.VBG) or tree[_marker(tree, clause)].kind & kinds.MEANS)


def _subjects(tree: Tree, node: int) -> list[int]:
    """Return the grammatical subjects of a verb or adjective. In "foxes want to eat", "eat" inherits one."""
    for _ in range(_REACH):
        word, head = tree[node], tree[node].head
        own = word.below & roles.SUBJ or word.below & roles.SUBJPASS
        if own:
            return _nouns(tree, [dependents(tree, node, own)[-1]])
        if head == ROOT or word.below & (roles.CSUBJ | roles.EXPL):
            break
        if word.role & (roles.ACL | roles.RELCL | roles.AMOD):
            participle = word.kind & (kinds.VBN | kinds.VBG | kinds.VBD | kinds.ADJECTIVE)
            attached = participle and not word.below & roles.MARK  # not "the idea of leaving"
            return [head] if attached and tree[head].kind & kinds.NOMINAL else _nothing()
        if not word.role & _SHARES_A_SUBJECT:
            break
        if word.role == roles.ADVCL and _is_finite(tree, node):  # "as was said"
            break
        by_object = _is_controlled_by_object(tree, node)
        controller = tree[head].below & roles.OBJ or tree[head].below & roles.IOBJ
        if by_object and controller:
            return _nouns(tree, dependents(tree, head, controller))
        if not by_object and _is_purpose_or_means(tree, node) and _is_passive(tree, head):
            return _agents(tree, head)  # "it was sold by her to pay debts": she pays
        node = head
    return _nothing()


def _find_gap(tree: Tree, clause: int) -> None:
    """Find the missing object in a relative clause with no pronoun: in "the book she read", it is "book"."""
    noun = tree[clause].head
    if not tree[noun].kind & kinds.NOMINAL or not tree[clause].below & (roles.SUBJ | roles.SUBJPASS):
        return
    for node in range(noun + 1, clause):
        if tree[node].kind & kinds.WH_WORD or _antecedent(tree, node) == noun:
            return
    while tree[clause].below & roles.XCOMP and not tree[clause].below & roles.OBJ:
        clause = first(tree, clause, roles.XCOMP)
    for role in (roles.PREP, roles.OBL):
        for node in dependents(tree, clause, role):
            if tree[node].kind & kinds.PREPOSITION and not tree[node].below & (roles.POBJ | roles.PCOMP | roles.PREP):
                tree[node].gap = noun
                return
    if not tree[noun].kind & kinds.ADVERBIAL_NOUN and not tree[clause].below & (roles.CCOMP | roles.ACOMP):
        tree[clause].gap = noun


def _or_gap(tree: Tree, node: int, objects: list[int]) -> list[int]:
    """Return the nouns that a word's objects refer to or, if it has no objects, the noun that fills its gap."""
    if not objects and tree[node].gap != NONE:
        return [tree[node].gap]
    return _nouns(tree, objects)


def _is_raising(tree: Tree, verb: int) -> bool:
    """Whether a verb's deep object is a whole clause, as in "she is said to sing" and "it is said that she sings"."""
    if tree[verb].below & roles.CCOMP and tree[first(tree, verb, roles.SUBJPASS)].kind & kinds.IT:
        return True
    if not tree[verb].kind & kinds.RAISING:
        return False
    for clause in dependents(tree, verb, _COMPLEMENT | roles.CCOMP | roles.ADVCL):
        if _is_raised_from(tree, clause):
            return True
        is_verbless = tree[clause].role & _COMPLEMENT and not tree[clause].kind & kinds.VERB
        if is_verbless and _is_passive(tree, verb):  # "she is considered a genius"
            return True
    return False


def _of_verb(tree: Tree, verb: int) -> tuple[list[int], list[int]]:
    """Return the arg1s and arg2s of a verb: its deep subjects and objects."""
    if _is_raising(tree, verb):
        return _nothing(), _nothing()
    objects = _shared(tree, verb, roles.OBJ) or dependents(tree, verb, roles.ATTR)
    if _is_passive(tree, verb):
        agents = _agents(tree, verb) or [ABSENT]
        patients = _nouns(tree, objects) if objects else _subjects(tree, verb)
        return agents, patients
    if tree[verb].below & roles.EXPL and not tree[verb].below & roles.OBJ:  # "there is a cat"
        return _nothing(), _nothing()
    subjects = _subjects(tree, verb) or [ABSENT]
    if not objects:
        objects = dependents(tree, verb, roles.IOBJ)
    return subjects, _or_gap(tree, verb, objects)


def _predicate_of_copula(tree: Tree, verb: int, preposition: int) -> int:
    """Return the word that a preposition under a copula modifies: "common" in "it is common in Asia". Or NONE."""
    if not tree[verb].kind & kinds.COPULA:
        return NONE
    for node in dependents(tree, verb, roles.ATTR | _COMPLEMENT):
        if tree[node].kind & kinds.ADJECTIVE:
            return node
    if not tree[verb].kind & kinds.BE or preposition < verb:  # "in 1900 she was queen" dates the whole clause
        return NONE
    if tree[verb].below & roles.EXPL and not tree[verb].below & roles.ATTR:  # UD's "there is a fox in the den"
        return first(tree, verb, roles.SUBJ)
    return first(tree, verb, roles.ATTR | roles.ACOMP)


def _of_preposition(tree: Tree, node: int) -> tuple[list[int], list[int]]:
    """Return the arg1s and arg2s of a preposition: "eat" and "inn" for "eat at inns"."""
    if tree[first(tree, node, roles.PCOMP)].kind & kinds.IN:  # "because" leaves it to "of"
        return _nothing(), _nothing()
    arg2s = _or_gap(tree, node, _objects_of_preposition(tree, node))
    leader = node
    for _ in range(_REACH):  # "in and around", "out of", "according to"
        head = tree[leader].head
        if head == ROOT or not (tree[leader].role == roles.CONJ or tree[head].role == roles.PREP):
            break
        leader = head
    if head == ROOT or tree[head].kind & kinds.PREPOSITION:
        return _nothing(), _nothing()
    if _is_agent(tree, leader) and not _is_other_preposition(tree, leader, node):
        return _nothing(), _nothing()
    predicate = _predicate_of_copula(tree, head, node)
    if predicate != NONE:
        return [_antecedent(tree, predicate)], arg2s
    complete = tree[head].below & (roles.ATTR | roles.ACOMP | roles.EXPL | roles.CCOMP | roles.XCOMP)
    if tree[head].kind & kinds.BE and not complete:  # "the fox is in its den"
        subjects = _subjects(tree, head)
        if subjects:
            return subjects, arg2s
    return [_antecedent(tree, head)], arg2s


def _modified(tree: Tree, node: int) -> list[int]:
    """Return the nouns that an adjective or noun modifies, or that an adjective describes: "the fox is sly"."""
    leader = tree[node]
    for _ in range(_REACH):
        if leader.role != roles.CONJ or leader.head == ROOT:
            break
        leader = tree[leader.head]
    adjective = tree[node].kind & kinds.ADJECTIVE
    if leader.role & _MODIFIER:
        placed = adjective or node < leader.head or not tree[node].kind & kinds.ENGLISH  # English puts such nouns first
        return [leader.head] if tree[leader.head].kind & kinds.NOUN and placed else _nothing()
    if adjective and (leader.role & (_COMPLEMENT | roles.ACL) or leader.below & roles.SUBJ):
        return _subjects(tree, node)
    return _nothing()


def relations(tree: Tree, tally: Tally) -> list[Relation]:
    """Return a tree's structures, in the order of their predicates. This reshapes the tree in place."""
    normalise(tree)
    for node in range(len(tree) - 1):
        if tree[node].role == roles.RELCL:
            _find_gap(tree, node)
    found = [(0, 0, 0, 0)] * 0  # empty, but Numba can tell its type
    for node in range(len(tree) - 1):
        kind, role = tree[node].kind, tree[node].role
        if kind & kinds.NOUN and role & (_MODIFIER | roles.CONJ):
            category = NOUN_ARG1
            arg1s, arg2s = _modified(tree, node), [ABSENT]
        elif kind & kinds.ADJECTIVE:
            category = ADJ_ARG1
            arg1s, arg2s = _modified(tree, node), [ABSENT]
        elif kind & kinds.PREPOSITION:
            category = PREP_ARG12
            arg1s, arg2s = _of_preposition(tree, node)
        elif kind & kinds.VERB and not role & (roles.AUX | roles.AUXPASS | roles.PREP):
            category = VERB_ARG12
            arg1s, arg2s = _of_verb(tree, node)
        else:
            continue
        add_pairs(found, category, node, arg1s, arg2s, tally)
    return found
