"""A word's role is its dependency label, under one name for both spaCy's scheme and Universal Dependencies (UD).

Each role is a bit, so `role & (SUBJ | OBJ)` asks whether a word is a subject or an object.
"""

from functools import lru_cache

UNKNOWN = 1
_ROLES: dict[str, int] = {}


def _role(labels: str) -> int:
    role = 2 * max(_ROLES.values(), default=UNKNOWN)
    _ROLES.update(dict.fromkeys(labels.split(), role))
    return role


SUBJ = _role("nsubj")
SUBJPASS = _role("nsubj:pass nsubjpass")
CSUBJ = _role("csubj csubjpass")
OBJ = _role("obj dobj")
IOBJ = _role("iobj dative")
AGENT = _role("agent obl:agent nmod:agent")
AUXPASS = _role("aux:pass auxpass")
RELCL = _role("relcl rcmod acl:relcl")
COMPOUND = _role("compound nn nmod:desc")
FLAT = _role("flat name")
FIXED = _role("fixed mwe")
ACL = _role("acl vmod partmod infmod")
ACOMP, ADVCL, AMOD, ATTR, AUX, CASE = map(_role, ("acomp", "advcl", "amod", "attr", "aux", "case"))
CCOMP, CONJ, COP, EXPL, MARK, NMOD = map(_role, ("ccomp", "conj", "cop", "expl", "mark", "nmod"))
OBL, OPRD, PCOMP, POBJ, PREP, XCOMP = map(_role, ("obl", "oprd", "pcomp", "pobj", "prep", "xcomp"))
OTHER = _role(  # labels that we know, but that no rule uses
    "advmod appos cc clf compound:prt dep det discourse dislocated goeswith intj list meta neg "
    "nmod:npmod nmod:poss nmod:tmod nmod:unmarked npadvmod nsubj:outer csubj:outer num number nummod "
    "orphan parataxis poss possessive preconj predet prt punct quantmod reparandum root tmod vocative"
)
ANY = 2 * OTHER - 1


@lru_cache(maxsize=1024)
def role_of(label: str) -> int:
    label = label.strip().lower()
    return _ROLES.get(label) or _ROLES.get(label.partition(":")[0], UNKNOWN)
