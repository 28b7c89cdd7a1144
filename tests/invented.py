"""Invented sentences, as text and as trees."""

import numpy as np

TOPICS = [
    ("dog cat horse bird fox", "walk jump bark play hunt", "small quick young"),
    ("king queen student poet judge", "talk paint visit listen answer", "old kind rich"),
]


def sentences(count, seed=0):
    """Invented sentences on two topics: adjective, subject, verb, noun, object, preposition, place."""
    generator = np.random.default_rng(seed)
    for _ in range(count):
        nouns, verbs, adjectives = (words.split() for words in TOPICS[generator.integers(2)])
        yield [generator.choice(words) for words in (adjectives, nouns, verbs, nouns, nouns, ["in", "at"], nouns)]


def invented_text(count):
    endings = np.random.default_rng(1).integers(6, size=count)
    return "".join(
        f"the {a} {s}{'s' * (end % 2)} {v}{('ed', 'ing', 's')[end % 3]} the {n} {o} {p} a {place}\n"
        for (a, s, v, n, o, p, place), end in zip(sentences(count), endings, strict=True)
    )


def invented_trees(count):
    tags = ["JJ", "NN", "VBD", "NN", "NN", "IN", "NN"]
    arcs = [(2, "amod"), (3, "nsubj"), (0, "root"), (5, "compound"), (3, "obj"), (7, "case"), (3, "obl")]
    classes = {"JJ": "ADJ", "NN": "NOUN", "VBD": "VERB", "IN": "ADP"}
    return "".join(
        "".join(
            f"{number}\t{word}{'ed' * (tag == 'VBD')}\t{word}\t{classes[tag]}\t{tag}\t_\t{head}\t{label}\t_\t_\n"
            for number, (word, tag, (head, label)) in enumerate(zip(words, tags, arcs, strict=True), 1)
        )
        + "\n"
        for words in sentences(count)
    )
