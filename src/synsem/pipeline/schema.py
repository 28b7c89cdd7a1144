"""The config's keys, each with its type, default, range and help."""

from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from synsem.common.errors import SynsemError, unknown
from synsem.common.options import Count, Options
from synsem.models.model import RECIPES, models, models_with
from synsem.models.settings import Parallel
from synsem.morphology.lexicons import LexiconOptions
from synsem.pas.parsing.parser_models import Parsing
from synsem.pipeline.own_experiment import OwnExperiment
from synsem.pipeline.paths_in_config import PathText
from synsem.pipeline.variants import variants
from synsem.text.reader import Reading

_SHA256 = "^[0-9a-fA-F]{64}$"
_Address = Annotated[str, Field(pattern="^https?://")]
_Size = Annotated[int, Field(ge=2)]
_WORD_ROWS = [name for name, variant in variants().items() if not variant.parsed]
TABLE1_ROWS = ("cbow", "cbsow", "cbom", "cbsowm", "skipgram", "glove", "lexicon-only")


def training_groups() -> dict[str, list[str]]:
    """The names that settings may stand under in `training`, each with the models that it reaches."""
    groups = {
        "words": [name for name, model in models().items() if not model.parsed],
        "pas": [name for name, model in models().items() if model.parsed],
    }
    groups |= {f"{name}-best": [name] for name, model in models().items() if model.best}
    return groups | {name: [name] for name in models()}


class CorpusOptions(LexiconOptions, Reading):
    """Keys that a corpus's entry may hold. At the top level of the config, they override every entry."""

    shards: int | None = Field(None, ge=1, le=10_000, description="Jobs that share the reading or parsing of a corpus.")


class CorpusEntry(CorpusOptions):
    source: PathText = Field(min_length=1, description="A resource of `resources/sources.yaml`, a URL or a path.")
    name: str | None = Field(None, description="The name that results give the corpus. By default, its file's name.")
    sha256: str | None = Field(None, pattern=_SHA256, description="The checksum of the file at a URL.")
    epochs: Annotated[int, Field(ge=1)] | Literal["enough"] | None = Field(
        None, description="Epochs for the `paper` recipe of every model but GloVe. Your own text has `enough`."
    )
    parallel: Parallel | None = Field(None, description="That setting for the models on this corpus, if it is large.")
    max_seeds: int | None = Field(
        None, ge=1, description="The most seeds for the models on this corpus, if fewer than `seeds`."
    )
    words: Count | None = Field(
        None,
        description="Its length, if synsem's guess is poor. It sizes jobs and shards.",
    )


class SourceEntry(Options):
    file: str | None = Field(None, description="The name that the download is kept under.")
    urls: list[_Address] | None = Field(None, min_length=1, description="Its addresses, tried in turn.")
    sha256: str | None = Field(None, pattern=_SHA256, description="Its checksum.")


class Data(Parsing, CorpusOptions):
    preset: str = Field("sample", description="sample, open, text8, paper, czech, or the path of your own YAML file.")
    corpora: list[CorpusEntry] = Field(min_length=1, description="MS15's corpora. The figures use the first.")
    pas_corpus: CorpusEntry = Field(description="H14's corpus, which is parsed.")
    larger_pas_corpus: CorpusEntry | None = Field(
        None, description="A second corpus for H14. Tables 3, 4 and 6 are then built on both, and 7 and 8 on this."
    )
    corpus: PathText | None = Field(
        None, description="Your own text, a file or folder, in place of the preset's corpora."
    )
    parsed: PathText | None = Field(None, description="Your own CoNLL-U or Enju output, in place of H14's corpus.")
    celex: PathText | None = Field(None, description="CELEX's `english` folder, for `lexicon: celex`.")
    parser_gpu: bool = Field(False, description="Ask for a GPU for each job that parses with stanza.")
    accept_bnc_licence: bool = Field(False, description="Allows the download of the BNC. Read its licence first.")
    questions: PathText | None = Field(None, description="A file of analogies, in place of Google's English ones.")
    noun_verb_ratings: PathText | None = Field(None, description="Mitchell's 2013 ratings, in place of MEN's pairs.")
    treebank: PathText | None = Field(None, description="The Penn Treebank's `.mrg` files, in place of NLTK's sample.")
    external: dict[str, PathText] = Field(
        {}, description="Other vectors, as `name: path` or `name: hf:...`. Each adds a row."
    )
    modern: list[str] | dict[str, str] = Field(
        [], description="Models for `results/modern`, if not BERT, RoBERTa and GPT-2. Any also add it to the report."
    )
    analogies: dict[str, PathText] = Field({}, description="Your own analogies, as `name: path`. Each adds to Table 1.")
    similarities: dict[str, PathText] = Field(
        {}, description="Your own ratings, as `name: path`. Each adds to Table 1."
    )
    similarity_columns: str | dict[str, str] = Field(
        {}, description="The columns of your ratings, if unclear, as in `word1,word2,-,score`. Or `name: columns`."
    )
    sources: dict[str, SourceEntry] = Field({}, description="New downloads, or other addresses for listed ones.")

    @property
    def has_own_benchmarks(self) -> bool:
        return bool(self.analogies or self.similarities)


class Design(Options):
    """The config keys that shape the papers' experiments."""

    models: list[Literal[*_WORD_ROWS]] = Field(list(TABLE1_ROWS), min_length=1, description="The rows of Table 1.")  # type: ignore[valid-type]
    recipe: Literal[*RECIPES] = Field("paper", description="best adds the best recipe's rows to Tables 1, 3 and 4.")  # type: ignore[valid-type]
    seeds: int = Field(1, ge=1, description="How often each model is trained, with `seed` 1, 2 and so on.")
    table1_seeds: int | None = Field(None, ge=1, description="Another number of seeds for Table 1's slow models.")
    side_seeds: int | None = Field(
        None,
        ge=1,
        description="The most seeds for `modern`, the best PAS-CLBLM, and MS15's robustness runs.",
    )
    sizes: list[_Size] = Field([10, 40, 100, 300], min_length=1, description="The dimensions of Figures 5 to 7.")
    orthogonality_dim: int = Field(100, ge=2, description="The dimensions of Figures 3, 4 and 8.")
    wide_dim: int = Field(1000, ge=1, description="The dimensions of the larger models of Table 5.")
    wide_seeds: int = Field(1, ge=1, description="The number of seeds for those larger models.")
    scaling_words: list[Count] = Field([], description="The corpus sizes of `results/scaling`, in words.")
    longer_corpus: PathText | None = Field(None, description="A longer text, which adds one size to `results/scaling`.")
    longer_parsed: PathText | None = Field(None, description="The same for H14's models, as text or as parses.")
    longer_seeds: int = Field(1, ge=1, description="The number of seeds on those longer texts.")
    report_scaling: bool = Field(False, description="Add `results/scaling` to the report and the pages.")
    other_corpus: PathText | None = Field(
        None, description="Text of another kind, which `results/robustness` also tries."
    )
    report_robustness: bool = Field(False, description="Add `results/robustness` to the verdicts, report and pages.")
    keep_sweep_models: bool = Field(True, description="false discards the figures' models once they are scored.")

    @property
    def seeds_of_table1(self) -> int:
        return self.table1_seeds or self.seeds

    def at_most_side_seeds(self, seeds: int) -> int:
        """The seeds of a slow model that stands beside the papers' own, which have so many."""
        return min(seeds, self.side_seeds or seeds)


class Config(Design, Data):
    training: dict[str, dict[str, Any]] = Field({}, description="Training settings, under a model's name or a group.")
    experiments: dict[str, OwnExperiment] = Field({}, description="Your own experiments, each under its name.")
    threads: int = Field(8, ge=1, description="The most threads for one training job. It takes one per minute of work.")
    glove_memory_mb: int = Field(512, ge=1, description="Memory for counting co-occurrences. It changes no result.")
    max_job_hours: float = Field(48, ge=0.01, description="No job asks a cluster for more time, unless it must.")
    max_job_gb: float = Field(64, ge=1, description="No job asks a cluster for more memory, unless it must.")

    @field_validator("training")
    @classmethod
    def _settings_fit_their_groups(cls, training: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
        groups = training_groups()
        for group, settings in training.items():
            if group not in groups:
                raise unknown("key in the config's training", group, groups)
            for name in settings:
                if name == "seed" or not set(groups[group]) & set(models_with(name)):
                    remedy = "Set `seeds` instead." if name == "seed" else f"It is for {', '.join(models_with(name))}."
                    raise SynsemError(f"Config key training.{group} cannot hold {name}. {remedy}")
        return training
