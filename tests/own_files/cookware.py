"""Invented vectors and ratings of four words."""

from synsem.evaluation.ratings import read_pairs

KITCHEN = "4 3\ncup 1 0.1 0\nmug 0.8 0.4 0\npan 0 1 0.2\npot -0.1 0.6 0.9\n"
RATED = [(("cup", "mug"), 6.5), (("pan", "pot"), 5), (("cup", "pot"), 1), (("mug", "pan"), 2)]


def rows(layout):
    return "".join(layout.format(a, b, rating, index) + "\n" for index, ((a, b), rating) in enumerate(RATED))


def rated(path, columns=None):
    return [(pair.words, pair.rating) for pair in read_pairs(path, columns)]
