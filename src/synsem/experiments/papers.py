"""The experiments behind the tables, figures and claims of the two papers."""

import math
from typing import Annotated, Literal

from pydantic import Field

from synsem.common.options import Count, Options
from synsem.experiments.experiment import Experiment
from synsem.experiments.search import candidates
from synsem.experiments.variants import COMPOSED, Variant, named, variants
from synsem.models.model import RECIPES, Settings, models

SWEPT = ("cbow", "cbsow", "cbom", "cbsowm")
ORIGINALS = ("cbow", "skipgram", "glove")
PUBLIC = {
    "BERT": "hf:google-bert/bert-base-uncased",
    "RoBERTa": "hf:FacebookAI/roberta-base",
    "GPT-2": "hf:openai-community/gpt2",
}
TABLE1 = (*SWEPT, "skipgram", "glove", "lexicon-only")
WIDE_RATE, BNC_WORDS = 0.01, 100e6  # H14 sections 5.4 and 4.1
SCALING_WORDS = (2_000_000, 6_000_000, 17_000_000, 52_000_000)
_Size = Annotated[int, Field(ge=2)]
_WORD_ROWS = [name for name, variant in variants().items() if not models()[variant.model].parsed]
# H14's baseline is skip-gram on the parsed corpus, with the size and vocabulary of the PAS models.
_BASELINE = Variant(
    "skipgram", "Skip-gram", "skipgram", "paper", {"window": 5}, "pas-clblm", ("dim", "min_count", "max_vocabulary")
)
PHRASE_MODELS = (*COMPOSED, *named("pas-lblm"), _BASELINE)


class Design(Options):
    """The config keys that shape the papers' experiments."""

    models: list[Literal[*_WORD_ROWS]] = Field(list(TABLE1), min_length=1, description="The rows of Table 1.")  # type: ignore[valid-type]
    recipe: Literal[*RECIPES] = Field("paper", description="best adds the best recipe's rows to Tables 1, 3 and 4.")  # type: ignore[valid-type]
    seeds: int = Field(1, ge=1, description="How often each model is trained, with `seed` 1, 2 and so on.")
    table1_seeds: int | None = Field(None, ge=1, description="Another number of seeds for Table 1's slow models.")
    side_seeds: int | None = Field(
        None,
        ge=1,
        description="The most seeds for `modern`, the best PAS-CLBLM, and MS15 under other choices.",
    )
    sizes: list[_Size] = Field([10, 40, 100, 300], min_length=1, description="The dimensions of Figures 5 to 7.")
    orthogonality_dim: int = Field(100, ge=2, description="The dimensions of Figures 3, 4 and 8.")
    wide_dim: int = Field(1000, ge=1, description="The dimensions of the larger models of Table 5.")
    wide_seeds: int = Field(1, ge=1, description="The number of seeds for those larger models.")
    scaling_words: list[Count] = Field([], description="The corpus sizes of `results/scaling`, in words.")
    longer_corpus: str | None = Field(None, description="A longer text, which adds one size to `results/scaling`.")
    longer_parsed: str | None = Field(None, description="The same for H14's models, as text or as parses.")
    longer_seeds: int = Field(1, ge=1, description="The number of seeds on those longer texts.")
    report_scaling: bool = Field(False, description="Add `results/scaling` to the report and the pages.")
    other_corpus: str | None = Field(None, description="Text of another kind, which `results/robustness` also tries.")
    report_robustness: bool = Field(False, description="Add `results/robustness` to the verdicts, report and pages.")
    keep_sweep_models: bool = Field(True, description="false discards the figures' models once they are scored.")

    def beside(self, seeds: int) -> int:
        """The seeds of a slow model that stands beside the papers' own, which have so many."""
        return min(seeds, self.side_seeds or seeds)


def _ms15(design: Design) -> dict[str, Experiment]:
    def sweep(names: tuple[str, ...], *sizes: int) -> Experiment:
        points = [{"dim": size, "syntactic_dim": size // 2} for size in dict.fromkeys(sizes)]
        return Experiment(named(*names), design.seeds, "usual", points, kept=False)

    seeds = design.table1_seeds or design.seeds
    rows = [*design.models, "cbsowm-best"] if design.recipe == "best" else design.models
    return {
        "table1": Experiment(named(*dict.fromkeys(rows)), seeds, "every"),
        "claimed": Experiment(named(*TABLE1), seeds, "every"),
        "originals": sweep(ORIGINALS, design.orthogonality_dim),
        "extensions": sweep(SWEPT, design.orthogonality_dim),
        "angles": sweep(TABLE1, design.orthogonality_dim),
        "sweep": sweep(SWEPT, *design.sizes),
        "control": sweep(("lexicon-only",), *design.sizes),
        "modern": Experiment(named(*ORIGINALS, "cbsowm"), design.beside(seeds), "usual"),
        "word_recipes": Experiment(named("cbsowm", "cbsowm-best", "lexicon-only", "lexicon-only-best"), seeds, "usual"),
        "word_search": Experiment(candidates("cbsowm"), 1, "usual", kept=False),
    }


def _wide_rate(words: int) -> float:
    """The paper's rate would leave a smaller corpus's models undertrained. AdaGrad moves as the root of its steps."""
    rate = WIDE_RATE * math.sqrt(max(BNC_WORDS / (words or BNC_WORDS), 1))
    return min(round(rate, 3), models()["pas-clblm"].defaults["rate"])


def _h14(design: Design, words: int) -> dict[str, Experiment]:
    seeds, main = design.seeds, PHRASE_MODELS
    best = ["pas-clblm-best"] if design.recipe == "best" else []
    return {
        "phrases": Experiment(main, seeds, "parsed"),
        "table3": Experiment([*main, *named("pas-clblm-unigram")], seeds, "parsed"),
        "table3_best": Experiment(named(*best), design.beside(seeds), "parsed"),
        "added": Experiment(named("cbsowm-best"), design.table1_seeds or seeds, "nearest"),
        "composed": Experiment(COMPOSED, seeds, "parsed"),
        "wide": Experiment(
            COMPOSED, design.wide_seeds, "parsed", [{"dim": design.wide_dim, "rate": _wide_rate(words)}]
        ),
        "bagless": Experiment(COMPOSED, seeds, "parsed", [{"bag_of_words": False}]),
        "tuples": Experiment(named("pas-clblm-tuples"), 1, "parsed"),
        "weighted": Experiment(named("pas-clblm-wadd-nl"), seeds, "parsed"),
        "phrase_recipes": Experiment(named("pas-clblm-wadd-nl", "pas-clblm-best"), seeds, "parsed"),
        "phrase_search": Experiment(candidates("pas-clblm"), 1, "parsed", kept=False),
    }


def paper_experiments(design: Design, parsed_words: int) -> dict[str, Experiment]:
    return _ms15(design) | _h14(design, parsed_words)


def _scaling_points(design: Design, words: int) -> list[Settings]:
    """Cuts of a corpus of about so many words, and then the whole of it, whose models the papers' tables have too."""
    if design.scaling_words:
        return [{"max_words": size} for size in sorted(set(design.scaling_words))]
    cuts = [size for size in SCALING_WORDS if size < words / 2]
    if len(cuts) < 2:
        cuts = [max(int(float(f"{words / share:.1g}")), 1) for share in (9, 3)]
    return [{"max_words": size} for size in [*cuts, None]]


def scaling(design: Design, words: int, parsed_words: int) -> list[Experiment]:
    """Each paper's main models on more and more text, given about how many words each paper's corpus has."""
    ms15 = named(*dict.fromkeys(design.models))
    h14 = [*named("pas-clblm-add-nl", "pas-clblm-wadd-nl", "pas-lblm"), _BASELINE]
    experiments = [
        Experiment(ms15, design.table1_seeds or design.seeds, "largest", _scaling_points(design, words)),
        Experiment(h14, design.seeds, "parsed", _scaling_points(design, parsed_words)),
    ]
    return experiments + [
        experiment._replace(seeds=design.longer_seeds, points=[{"max_words": None}], shared={"corpus": longer})
        for experiment, longer in zip(experiments, [design.longer_corpus, design.longer_parsed], strict=True)
        if longer
    ]
