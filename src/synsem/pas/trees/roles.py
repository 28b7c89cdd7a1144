"""A word's role is its dependency label, under one name for both spaCy's scheme and Universal Dependencies (UD).

Each role is a bit, so `role & (SUBJ | OBJ)` asks whether a word is a subject or an object.
"""

from functools import lru_cache

UNKNOWN = 1
_ROLES: dict[str, int] = {}


def _role(labels: str) -> int:
    """Give these labels the next free bit."""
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
ACOMP = _role("acomp")
ADVCL = _role("advcl")
AMOD = _role("amod")
ATTR = _role("attr")
AUX = _role("aux")
CASE = _role("case")
CCOMP = _role("ccomp")
CONJ = _role("conj")
COP = _role("cop")
EXPL = _role("expl")
MARK = _role("mark")
NMOD = _role("nmod")
OBL = _role("obl")
OPRD = _role("oprd")
PCOMP = _role("pcomp")
POBJ = _role("pobj")
PREP = _role("prep")
XCOMP = _role("xcomp")
OTHER = _role(  # labels that we know, but that no rule uses
    "advmod appos cc clf compound:prt dep det discourse dislocated goeswith intj list meta neg "
    "nmod:npmod nmod:poss nmod:tmod nmod:unmarked npadvmod nsubj:outer csubj:outer num number nummod "
    "orphan parataxis poss possessive preconj predet prt punct quantmod reparandum root tmod vocative"
)
ANY = 2 * OTHER - 1


@lru_cache(maxsize=1024)
def role_of(label: str) -> int:
    label = label.strip().lower()
    if label in _ROLES:
        return _ROLES[label]
    without_subtype = label.partition(":")[0]
    return _ROLES.get(without_subtype, UNKNOWN)
