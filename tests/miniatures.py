"""Invented miniatures of the sources that the workflow downloads."""

import bz2
import hashlib
import io
import zipfile

import numpy as np

ADJECTIVES, NOUNS, VERBS = (
    ["new", "early", "large", "small"],
    ["state", "work", "war", "time"],
    ["make", "use", "have"],
)


def ratings():
    """Invented ratings in the layouts of the downloads."""
    generator = np.random.default_rng(0)

    def draw(*lists):
        return " ".join(generator.choice(words) for words in lists)

    kinds = {"adjectivenouns": (ADJECTIVES, NOUNS), "compoundnouns": (NOUNS, NOUNS), "verbobjects": (NOUNS, VERBS)}
    two = [f"{kind} 0 {draw(*lists, *lists)}" for kind, lists in kinds.items() for _ in range(8)]
    three = [draw(VERBS, NOUNS, NOUNS, VERBS) for _ in range(8)]
    pairs = [(verb, noun) for verb in VERBS for noun in NOUNS]
    by_role = "verb,noun,role,score\n" + "".join(f"{v},{n},A{i % 2},{i % 7}\n" for i, (v, n) in enumerate(pairs))
    of_one_role = "".join(f"{verb}\t{noun}\t{i % 5}\n" for i, (verb, noun) in enumerate(pairs))
    return {
        **dict.fromkeys(["sp10k-objects", "sp10k-subjects"], of_one_role),
        **dict.fromkeys(["pado", "mcrae", "greenberg"], by_role),
        "mitchell-lapata": "".join(f"p{n} {item} {generator.integers(7)}\n" for item in two for n in range(3)),
        "grefenstette-sadrzadeh": "".join(
            f"p{n} {item} {generator.integers(7)} LOW\n" for item in three for n in range(3)
        ),
        "bird": "".join(f"{draw(ADJECTIVES, NOUNS)}\t{draw(NOUNS)}\t{n / 9}\n" for n in range(9)),
        "ks2013": "".join(f"{n} p0 new {draw(NOUNS, VERBS, VERBS)} new {draw(NOUNS)} {n}\n" for n in range(8)),
        "ml2008": "".join(f"p0 {draw(VERBS, NOUNS, VERBS)} {n} low\n" for n in range(8)),
        "relpron-dev": "".join(f"SBJ {draw(NOUNS)}_N: {draw(NOUNS)} that {draw(VERBS, NOUNS)}\n" for _ in range(8)),
        "men": "".join(f"{noun}-n {verb}-v {generator.integers(50)}\n" for noun in NOUNS for verb in VERBS),
        "men-dev": "".join(f"{word}-j {noun}-n {generator.integers(50)}\n" for word in ADJECTIVES for noun in NOUNS),
    }


def downloaded_ratings(folder):
    """Put the ratings among a work folder's downloads. Returns the config's `sources` for them."""
    (downloads := folder / "resources/downloads").mkdir(parents=True, exist_ok=True)
    sources = {}
    for name, content in ratings().items():
        (downloads / name).write_text(content)
        sources[name] = {"file": name, "sha256": hashlib.sha256(content.encode()).hexdigest()}
    return sources


def zipped(files):
    with zipfile.ZipFile(archive := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in files.items():
            packed.writestr(name, content)
    return archive.getvalue()


def prose(count, seed):
    """Sentences of seven words, with the words of the ratings and of a few analogies."""
    generator = np.random.default_rng(seed)
    others = ["good", "better", "big", "bigger", "old", "older", "boy", "girl", "man", "woman", "king", "queen"]
    lists = ["The"], ADJECTIVES, NOUNS, VERBS, ["the", "a"], others, NOUNS
    return [" ".join(generator.choice(words) for words in lists) + "." for _ in range(count)]


def dump(sentences, today):
    """A MediaWiki dump with ten sentences to an article, as in 2006 or as `today`."""
    namespace, markup = ("<ns>0</ns>", "[[File:Map.png|thumb]] ") if today else ("", "")
    pages = "".join(
        f"  <page>\n    <title>Page {first}</title>\n    {namespace}\n    <revision>\n"
        f'      <text xml:space="preserve">{markup}{" ".join(sentences[first : first + 10])}</text>\n'
        "    </revision>\n  </page>\n"
        for first in range(0, len(sentences), 10)
    )
    return f'<mediawiki xml:lang="en">\n{pages}</mediawiki>\n'


def dump_parts(count, sentences):
    names = (f"enwiki-p{10**part}p{10 ** (part + 1) - 1}.xml.bz2" for part in range(count))
    return {name: bz2.compress(dump(prose(sentences, seed), today=True).encode()) for seed, name in enumerate(names)}


def bnc(sentences):
    words = ("".join(f"<w>{word} </w>" for word in sentence[:-1].split()) for sentence in sentences)
    body = "".join(f'<s n="{number}">{line}<c>.</c></s>\n' for number, line in enumerate(words))
    text = f'<bncDoc xml:id="Z00"><teiHeader>No prose</teiHeader><wtext><p>{body}</p></wtext></bncDoc>'
    return zipped({"download/Texts/Z/Z0/Z00.xml": text, "download/Doc/guide.pdf": b"%PDF-1.4 \x81"})


def wordnet():
    """WordNet with one link, between "worker" and "work"."""
    files = {"data.adj": "", "data.adv": ""}
    files["data.noun"] = "00000000 00 n 01 worker 0 001 + 00000000 v 0101 | one who works\n"
    files["data.verb"] = "00000000 00 v 01 work 0 001 + 00000000 n 0101 01 + 02 00 | do a job\n"
    files["index.sense"] = "work%2:00:00:: 00000000 1 0\nworker%1:00:00:: 00000000 1 0\n"
    return zipped({f"wordnet/{name}": content for name, content in files.items()})


def bracketed_trees():
    return "".join(
        f"( (NP (JJ {adjective}) (NN {noun})) )\n" for adjective, noun in zip(ADJECTIVES, NOUNS, strict=True)
    )
