"""The choices that the papers leave open, and the models that test the main claims under each alternative."""

from typing import NamedTuple

from synsem.experiments.experiment import Experiment
from synsem.experiments.papers import PHRASE_MODELS, Design
from synsem.experiments.variants import named
from synsem.models.model import Settings

_TESTS = {
    "cbow": ("analogy", "regression", "noun-verb", "pos"),
    "cbsow": ("pos",),
    "cbom": ("analogy", "noun-verb"),
    "cbsowm": ("analogy",),
    "skipgram": ("analogy",),
}


class Choice(NamedTuple):
    paper: str
    choice: str  # as in "depends on the lexicon"
    alternative: str  # to what we chose
    settings: Settings = {}
    accuracy: str = "accuracy"  # the score on analogies

    def experiments(self, design: Design) -> list[Experiment]:
        if self.paper == "MS15":
            seeds = design.table1_seeds or design.seeds
            seeds = design.beside(seeds) if self.settings else seeds
            return [
                Experiment(named(name), seeds, "usual", shared=self.settings, tests=_TESTS[name]) for name in _TESTS
            ]
        usual = Experiment(PHRASE_MODELS, design.seeds, "parsed", shared=self.settings)
        with_tanh = named("pas-clblm-add-nl", "pas-clblm-wadd-nl")
        return [usual, usual._replace(variants=with_tanh, points=[{"bag_of_words": False}])]


def choices(design: Design, other_lexicon: str) -> list[Choice]:
    """Each paper's list starts with our own choices."""
    steps = "the step of shared vectors", "Full steps", {"step_limit": 0}
    text = [("the kind of text", "Other text", {"corpus": design.other_corpus})] * bool(design.other_corpus)
    ms15: list[tuple] = [
        ("the passes", "Three passes", {"epochs": 3}),
        steps,
        ("the lexicon", f"The lexicon {other_lexicon}", {"lexicon": other_lexicon}),
        ("the 30,000-word cut", "30,000 words", {}, "accuracy_30k"),
        ("the kind of negatives", "Negative sampling", {"output": "negative"}),
    ]
    h14: list[tuple] = [
        ("the passes", "Ten passes", {"epochs": 10}),
        steps,
        ("the kind of negatives", "Unigram negatives", {"noise": "corpus"}),
    ]
    ours = "none", "Our choices"
    return [Choice(paper, *one) for paper, own in (("MS15", ms15), ("H14", h14)) for one in (ours, *own, *text)]
