"""Each construction gives the same structures from Universal Dependencies and from spaCy's labels."""

import pytest

from synsem.pas.structures.sentences import rows

RAIN = {"adj heavy rain -", "verb cause rain accident", "noun car accident -"}

# name: (Universal Dependencies, spaCy or None if it is the same but for obj and dobj, structures)
CASES = {
    "active": (
        "Heavy/JJ/2/amod rain/NN/3/nsubj caused=cause/VBD/0/root car/NN/5/compound accidents=accident/NNS/3/obj",
        None,
        RAIN,
    ),
    "passive": (
        "Car/NN/2/compound accidents=accident/NNS/4/nsubj:pass were=be/VBD/4/aux:pass "
        "caused=cause/VBN/0/root by/IN/7/case heavy/JJ/7/amod rain/NN/4/obl:agent",
        "Car/NN/2/compound accidents=accident/NNS/4/nsubjpass were=be/VBD/4/auxpass caused=cause/VBN/0/ROOT "
        "by/IN/4/agent heavy/JJ/7/amod rain/NN/5/pobj",
        RAIN,
    ),
    "passive with a date and no agent": (
        "mills=mill/NNS/3/nsubj:pass were=be/VBD/3/aux:pass built=build/VBN/0/root by/IN/5/case 1800/CD/3/obl",
        "mills=mill/NNS/3/nsubjpass were=be/VBD/3/auxpass built=build/VBN/0/ROOT by/IN/3/prep 1800/CD/4/pobj",
        {"verb build - mill", "prep by build 1800"},
    ),
    "perfect is not passive": ("owls=owl/NNS/3/nsubj have/VBP/3/aux flown=fly/VBN/0/root", None, set()),
    "prepositions": (
        "eat/VB/0/root food/NN/1/obj at/IN/4/case inns=inn/NNS/1/obl of/IN/6/case stone/NN/4/nmod",
        "eat/VB/0/ROOT food/NN/1/dobj at/IN/1/prep inns=inn/NNS/3/pobj of/IN/4/prep stone/NN/5/pobj",
        {"verb eat - food", "prep at eat inn", "prep of inn stone"},
    ),
    "two-word preposition": (
        "stop/VB/0/root because/IN/4/case of/IN/2/fixed fog/NN/1/obl",
        "stop/VB/0/ROOT because/IN/1/prep of/IN/2/pcomp fog/NN/2/pobj",
        {"prep of stop fog"},
    ),
    "coordinated prepositions": (
        "live/VB/0/root in/IN/3/case huts=hut/NNS/1/obl and/CC/6/cc on/IN/6/case boats=boat/NNS/3/conj",
        "live/VB/0/ROOT in/IN/1/prep huts=hut/NNS/2/pobj and/CC/2/cc on/IN/2/conj boats=boat/NNS/5/pobj",
        {"prep in live hut", "prep on live boat"},
    ),
    "possessive is no preposition": (
        "cat/NN/3/nmod:poss 's/POS/1/case dish/NN/0/root",
        "cat/NN/3/poss 's/POS/1/case dish/NN/0/ROOT",
        set(),
    ),
    "subject relative": (
        "fox/NN/0/root which/WDT/3/nsubj stole=steal/VBD/1/acl:relcl eggs=egg/NNS/3/obj",
        "fox/NN/0/ROOT which/WDT/3/nsubj stole=steal/VBD/1/relcl eggs=egg/NNS/3/dobj",
        {"verb steal fox egg"},
    ),
    "object relative": (
        "egg/NN/0/root that/WDT/4/obj foxes=fox/NNS/4/nsubj stole=steal/VBD/1/acl:relcl",
        "egg/NN/0/ROOT that/WDT/4/dobj foxes=fox/NNS/4/nsubj stole=steal/VBD/1/relcl",
        {"verb steal fox egg"},
    ),
    "relative with no pronoun": (
        "egg/NN/0/root foxes=fox/NNS/3/nsubj tried=try/VBD/1/acl:relcl to/TO/5/mark steal/VB/3/xcomp",
        "egg/NN/0/ROOT foxes=fox/NNS/3/nsubj tried=try/VBD/1/relcl to/TO/5/aux steal/VB/3/xcomp",
        {"verb steal fox egg"},
    ),
    "adverbial relative": (
        "den/NN/0/root where/WRB/4/advmod foxes=fox/NNS/4/nsubj sleep/VBP/1/acl:relcl",
        "den/NN/0/ROOT where/WRB/4/advmod foxes=fox/NNS/4/nsubj sleep/VBP/1/relcl",
        set(),
    ),
    "relative under a preposition": (
        "den/NN/0/root in/IN/3/case which/WDT/5/obl foxes=fox/NNS/5/nsubj sleep/VBP/1/acl:relcl",
        "den/NN/0/ROOT in/IN/5/prep which/WDT/2/pobj foxes=fox/NNS/5/nsubj sleep/VBP/1/relcl",
        {"prep in sleep den"},
    ),
    "stranded preposition": (
        "den/NN/0/root foxes=fox/NNS/3/nsubj sleep/VBP/1/acl:relcl in/IN/3/obl",
        "den/NN/0/ROOT foxes=fox/NNS/3/nsubj sleep/VBP/1/relcl in/IN/3/prep",
        {"prep in sleep den"},
    ),
    "reduced passive": (
        "egg/NN/0/root stolen=steal/VBN/1/acl by/IN/4/case foxes=fox/NNS/2/obl",
        "egg/NN/0/ROOT stolen=steal/VBN/1/acl by/IN/2/agent foxes=fox/NNS/3/pobj",
        {"verb steal fox egg"},
    ),
    "reduced active": ("fox/NN/0/root stealing=steal/VBG/1/acl eggs=egg/NNS/2/obj", None, {"verb steal fox egg"}),
    "participle before a noun": ("stolen=steal/VBN/2/amod egg/NN/0/root", None, {"verb steal - egg"}),
    "subject control": (
        "foxes=fox/NNS/2/nsubj want/VBP/0/root to/TO/4/mark steal/VB/2/xcomp eggs=egg/NNS/4/obj",
        "foxes=fox/NNS/2/nsubj want/VBP/0/ROOT to/TO/4/aux steal/VB/2/xcomp eggs=egg/NNS/4/dobj",
        {"verb steal fox egg"},
    ),
    "object control": (
        "crows=crow/NNS/2/nsubj urge/VBP/0/root foxes=fox/NNS/2/obj to/TO/5/mark steal/VB/2/xcomp eggs=egg/NNS/5/obj",
        None,
        {"verb urge crow fox", "verb steal fox egg"},
    ),
    "control through an adjective": (
        "fox/NN/3/nsubj is=be/VBZ/3/cop able/JJ/0/root to/TO/5/mark steal/VB/3/xcomp eggs=egg/NNS/5/obj",
        "fox/NN/2/nsubj is=be/VBZ/0/ROOT able/JJ/2/acomp to/TO/5/aux steal/VB/3/xcomp eggs=egg/NNS/5/dobj",
        {"adj able fox -", "verb steal fox egg"},
    ),
    "coordinated nouns": (
        "foxes=fox/NNS/4/nsubj and/CC/3/cc crows=crow/NNS/1/conj steal/VBP/0/root eggs=egg/NNS/4/obj "
        "or/CC/7/cc nuts=nut/NNS/5/conj",
        None,
        {"verb steal fox egg", "verb steal fox nut", "verb steal crow egg", "verb steal crow nut"},
    ),
    "verbs that share an object": (
        "foxes=fox/NNS/2/nsubj steal/VBP/0/root and/CC/4/cc eat/VBP/2/conj eggs=egg/NNS/2/obj",
        "foxes=fox/NNS/2/nsubj steal/VBP/0/ROOT and/CC/2/cc eat/VBP/2/conj eggs=egg/NNS/4/dobj",
        {"verb steal fox egg", "verb eat fox egg"},
    ),
    "verbs that do not": (
        "foxes=fox/NNS/2/nsubj steal/VBP/0/root eggs=egg/NNS/2/obj and/CC/5/cc run/VBP/2/conj",
        None,
        {"verb steal fox egg"},
    ),
    "coordinated passives": (
        "eggs=egg/NNS/3/nsubj:pass were=be/VBD/3/aux:pass stolen=steal/VBN/0/root and/CC/5/cc "
        "eaten=eat/VBN/3/conj by/IN/7/case foxes=fox/NNS/3/obl:agent",
        "eggs=egg/NNS/3/nsubjpass were=be/VBD/3/auxpass stolen=steal/VBN/0/ROOT and/CC/3/cc "
        "eaten=eat/VBN/3/conj by/IN/5/agent foxes=fox/NNS/6/pobj",
        {"verb steal fox egg", "verb eat fox egg"},
    ),
    "coordinated adjectives": (
        "red/JJ/4/amod and/CC/3/cc sly/JJ/1/conj fox/NN/0/root",
        None,
        {"adj red fox -", "adj sly fox -"},
    ),
    "copula and noun": (
        "fox/NN/3/nsubj is=be/VBZ/3/cop thief/NN/0/root and/CC/5/cc eats=eat/VBZ/3/conj eggs=egg/NNS/5/obj",
        "fox/NN/2/nsubj is=be/VBZ/0/ROOT thief/NN/2/attr and/CC/2/cc eats=eat/VBZ/2/conj eggs=egg/NNS/5/dobj",
        {"verb be fox thief", "verb eat fox egg"},
    ),
    "copula and preposition": (
        "fox/NN/4/nsubj is=be/VBZ/4/cop in/IN/4/case den/NN/0/root",
        "fox/NN/2/nsubj is=be/VBZ/0/ROOT in/IN/2/prep den/NN/3/pobj",
        {"prep in fox den"},
    ),
    "control into an adverbial clause": (
        "urged=urge/VBN/8/advcl by/IN/3/case crows=crow/NNS/1/obl:agent to/TO/5/mark steal/VB/1/advcl "
        "eggs=egg/NNS/5/obj foxes=fox/NNS/8/nsubj ran=run/VBD/0/root",
        "urged=urge/VBN/8/advcl by/IN/1/agent crows=crow/NNS/2/pobj to/TO/5/aux steal/VB/1/advcl "
        "eggs=egg/NNS/5/dobj foxes=fox/NNS/8/nsubj ran=run/VBD/0/ROOT",
        {"verb urge crow fox", "verb steal fox egg"},
    ),
    "control into a reduced clause": (
        "fox/NN/0/root sent=send/VBN/1/acl by/IN/4/case crows=crow/NNS/2/obl to/TO/6/mark steal/VB/2/advcl "
        "eggs=egg/NNS/6/obj",
        "fox/NN/0/ROOT sent=send/VBN/1/acl by/IN/2/agent crows=crow/NNS/3/pobj to/TO/6/aux steal/VB/2/advcl "
        "eggs=egg/NNS/6/dobj",
        {"verb send crow fox", "verb steal fox egg"},
    ),
    "object control labelled as purpose": (
        "crows=crow/NNS/2/nsubj hire/VBP/0/root foxes=fox/NNS/2/obj to/TO/5/mark steal/VB/2/advcl eggs=egg/NNS/5/obj",
        None,
        {"verb hire crow fox", "verb steal fox egg"},
    ),
    "object control through a preposition": (
        "crows=crow/NNS/2/nsubj accuse/VBP/0/root foxes=fox/NNS/2/obj of/IN/5/mark stealing=steal/VBG/2/advcl "
        "eggs=egg/NNS/5/obj",
        "crows=crow/NNS/2/nsubj accuse/VBP/0/ROOT foxes=fox/NNS/2/dobj of/IN/2/prep stealing=steal/VBG/4/pcomp "
        "eggs=egg/NNS/5/dobj",
        {"verb accuse crow fox", "verb steal fox egg"},
    ),
    "purpose of a passive": (
        "eggs=egg/NNS/3/nsubj:pass were=be/VBD/3/aux:pass sold=sell/VBN/0/root by/IN/5/case foxes=fox/NNS/3/obl "
        "to/TO/7/mark pay/VB/3/advcl debts=debt/NNS/7/obj",
        "eggs=egg/NNS/3/nsubjpass were=be/VBD/3/auxpass sold=sell/VBN/0/ROOT by/IN/3/agent foxes=fox/NNS/4/pobj "
        "to/TO/7/aux pay/VB/3/advcl debts=debt/NNS/7/dobj",
        {"verb sell fox egg", "verb pay fox debt"},
    ),
    "means of a passive": (
        "tea/NN/3/nsubj:pass is=be/VBZ/3/aux:pass made=make/VBN/0/root by/IN/5/mark boiling=boil/VBG/3/advcl "
        "water/NN/5/obj",
        "tea/NN/3/nsubjpass is=be/VBZ/3/auxpass made=make/VBN/0/ROOT by/IN/3/prep boiling=boil/VBG/4/pcomp "
        "water/NN/5/dobj",
        {"verb make - tea", "verb boil - water"},
    ),
    "passive of a raising verb": (
        "fox/NN/3/nsubj:pass is=be/VBZ/3/aux:pass said=say/VBN/0/root to/TO/5/mark steal/VB/3/xcomp eggs=egg/NNS/5/obj",
        "fox/NN/3/nsubjpass is=be/VBZ/3/auxpass said=say/VBN/0/ROOT to/TO/5/aux steal/VB/3/xcomp eggs=egg/NNS/5/dobj",
        {"verb steal fox egg"},
    ),
    "reduced passive of a raising verb": (
        "fox/NN/0/root thought=think/VBN/1/acl to/TO/4/mark steal/VB/2/xcomp eggs=egg/NNS/4/obj",
        "fox/NN/0/ROOT thought=think/VBN/1/acl to/TO/4/aux steal/VB/2/advcl eggs=egg/NNS/4/dobj",
        {"verb steal fox egg"},
    ),
    "passive with a dummy subject": (
        "it/PRP/3/expl is=be/VBZ/3/aux:pass feared=fear/VBN/0/root foxes=fox/NNS/5/nsubj steal/VBP/3/ccomp "
        "eggs=egg/NNS/5/obj",
        "it/PRP/3/nsubjpass is=be/VBZ/3/auxpass feared=fear/VBN/0/ROOT foxes=fox/NNS/5/nsubj steal/VBP/3/ccomp "
        "eggs=egg/NNS/5/dobj",
        {"verb steal fox egg"},
    ),
    "a raising verb with a plain object": (
        "foxes=fox/NNS/2/nsubj find/VBP/0/root eggs=egg/NNS/2/obj",
        None,
        {"verb find fox egg"},
    ),
    "preposition on a copula's adjective": (
        "fox/NN/3/nsubj is=be/VBZ/3/cop rare/JJ/0/root in/IN/5/case towns=town/NNS/3/obl",
        "fox/NN/2/nsubj is=be/VBZ/0/ROOT rare/JJ/2/acomp in/IN/2/prep towns=town/NNS/4/pobj",
        {"adj rare fox -", "prep in rare town"},
    ),
    "preposition on a copula's noun": (
        "fox/NN/3/nsubj is=be/VBZ/3/cop pest/NN/0/root in/IN/5/case towns=town/NNS/3/obl",
        "fox/NN/2/nsubj is=be/VBZ/0/ROOT pest/NN/2/attr in/IN/2/prep towns=town/NNS/4/pobj",
        {"verb be fox pest", "prep in pest town"},
    ),
    "preposition on another copula's adjective": (
        "fox/NN/2/nsubj became=become/VBD/0/root rare/JJ/2/xcomp in/IN/5/case towns=town/NNS/2/obl",
        "fox/NN/2/nsubj became=become/VBD/0/ROOT rare/JJ/2/acomp in/IN/2/prep towns=town/NNS/4/pobj",
        {"adj rare fox -", "prep in rare town"},
    ),
    "preposition in an existential": (
        "there/EX/2/expl is=be/VBZ/0/root fog/NN/2/nsubj in/IN/5/case town/NN/2/obl",
        "there/EX/2/expl is=be/VBZ/0/ROOT fog/NN/2/attr in/IN/2/prep town/NN/4/pobj",
        {"prep in fog town"},
    ),
    "prepositions that share an object": (
        "live/VB/0/root in/IN/5/case or/CC/4/cc under/IN/2/conj huts=hut/NNS/1/obl",
        "live/VB/0/ROOT in/IN/1/prep or/CC/2/cc under/IN/2/conj huts=hut/NNS/4/pobj",
        {"prep in live hut", "prep under live hut"},
    ),
    "prepositions that share an object, attached otherwise": (
        "fly/VB/0/root to/IN/5/case and/CC/4/cc from/IN/5/case nests=nest/NNS/1/obl",
        "fly/VB/0/ROOT to/IN/1/prep and/CC/2/cc from/IN/2/conj nests=nest/NNS/2/pobj",
        {"prep to fly nest", "prep from fly nest"},
    ),
    "an agent and another preposition": (
        "den/NN/0/root dug=dig/VBN/1/acl by/IN/4/case foxes=fox/NNS/2/obl:agent and/CC/7/cc for/IN/7/case "
        "cubs=cub/NNS/4/conj",
        "den/NN/0/ROOT dug=dig/VBN/1/acl by/IN/2/agent foxes=fox/NNS/3/pobj and/CC/3/cc for/IN/3/conj "
        "cubs=cub/NNS/6/pobj",
        {"verb dig fox den", "prep for dig cub"},
    ),
    "existential": (
        "there/EX/2/expl is=be/VBZ/0/root fog/NN/2/nsubj",
        "there/EX/2/expl is=be/VBZ/0/ROOT fog/NN/2/attr",
        set(),
    ),
    "name": (
        "Ada/NNP/3/nsubj Quill/NNP/1/flat keeps=keep/VBZ/0/root bees=bee/NNS/3/obj",
        "Ada/NNP/2/compound Quill/NNP/3/nsubj keeps=keep/VBZ/0/ROOT bees=bee/NNS/3/dobj",
        {"noun ada quill -", "verb keep quill bee"},
    ),
}


def brief(path):
    return sorted(" ".join(field.split("_")[0] for field in row[1:]) for row in rows(path))


@pytest.mark.parametrize("xpos", [True, False], ids=["penn", "universal"])
@pytest.mark.parametrize("scheme", ["ud", "spacy"])
@pytest.mark.parametrize("name", CASES)
def test_construction(name, scheme, xpos, conllu, saved):
    universal, spacy, expected = CASES[name]
    tree = universal if scheme == "ud" else spacy or universal.replace("/obj", "/dobj")
    assert brief(saved(conllu(tree, xpos=xpos))) == sorted(expected)


def test_schemes_mix_in_one_file_and_words_carry_tags(conllu, saved):
    found = list(rows(saved(conllu("!/./0/root", *CASES["passive"][:2]))))
    assert found == [
        (number, *row)
        for number in (2, 3)
        for row in [
            ("noun_arg1", "car_NN", "accident_NN", "-"),
            ("verb_arg12", "cause_VB", "rain_NN", "accident_NN"),
            ("adj_arg1", "heavy_JJ", "rain_NN", "-"),
        ]
    ]


def test_two_long_coordinations_do_not_multiply(conllu, saved, caplog):
    subjects = [f"s{n}/NN/{n or 601}/{'conj' if n else 'nsubj'}" for n in range(600)]
    objects = [f"o{n}/NN/{601 + n}/{'conj' if n else 'dobj'}" for n in range(599)]
    with caplog.at_level("INFO", "synsem"):
        found = brief(saved(conllu(" ".join([*subjects, "see/VBP/0/ROOT", *objects]))))
    assert len(found) == 600 + 599 - 1
    assert {"verb see s599 o0", "verb see s0 o598"} < set(found)
    assert str(599 * 598) in caplog.text
