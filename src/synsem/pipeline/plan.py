"""The plan of a run: every model and every scoring job that some table needs.

Equal provenance gives one path, so a model that several tables need is trained once.
"""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from synsem.common.errors import SynsemError, unknown
from synsem.evaluation.tasks import tasks
from synsem.exchange import hub
from synsem.models.model import enough_epochs, models
from synsem.models.settings import ModelSettings
from synsem.pas.parsing.parser_models import Parsing
from synsem.pipeline.corpora import Corpora, Corpus, PlannedLexicon
from synsem.pipeline.provenance import Provenance, Source
from synsem.pipeline.schema import Config
from synsem.pipeline.sources import Sources, slug
from synsem.pipeline.variants import Variant, variants
from synsem.storage.stored import ModelInfo
from synsem.text.reader import Reading
from synsem.training.train import inputs_of, preparation

# Values by name: a model's settings and, for its data, `corpus`, `max_words` and `lexicon`.
Changes = Mapping[str, Any]

# A run can be scored on any of synsem.evaluation.tasks, and in these three ways.
OWN = "own"  # on the config's `analogies` and `similarities`
REGRESSION = "regression"  # MS15's regression of its answers to the analogies
SPLIT = "split"  # before and after `synsem decompose`
_MAY_PARSE = (OWN, "sts")  # a PAS model parses their sentences


@dataclass(frozen=True)
class Cooccurrences:
    """GloVe's counts."""

    id: str
    provenance: Provenance
    corpus: Corpus

    @property
    def path(self) -> str:
        return f"results/cooccurrences/{self.id}"


@dataclass(repr=False)
class Run:
    """One model, trained with one seed."""

    id: str
    provenance: Provenance
    settings: ModelSettings
    corpus: Corpus
    lexicon: PlannedLexicon | None
    cooccurrences: Cooccurrences | None
    kept: bool = False  # otherwise it is deleted once it has been scored

    def __repr__(self) -> str:
        return f"Run({self.path})"

    @property
    def path(self) -> str:
        return f"results/{'models' if self.kept else 'sweep'}/{self.id}"


@dataclass(frozen=True)
class OutsideVectors:
    """Vectors that the config names under `external` or `modern`."""

    id: str
    source: Source


@dataclass(frozen=True, repr=False)
class Scoring:
    """One model on one task."""

    id: str
    provenance: Provenance
    vectors: Run | OutsideVectors
    splits: PlannedLexicon | None = None  # for SPLIT
    analogies: "Scoring | None" = None  # for REGRESSION, which reads those answers and not the model

    def __repr__(self) -> str:
        return f"Scoring({self.id})"

    @property
    def path(self) -> str:
        return f"results/scores/{self.id}"

    def inputs(self) -> dict[str, str]:
        """What it reads of other jobs' outputs, downloads aside."""
        if self.analogies:
            return {"analogies": self.analogies.path}
        inputs = {"model": self.vectors.path} if isinstance(self.vectors, Run) else {}
        return inputs | {"splits": self.splits.path} if self.splits else inputs


def _columns_by_name(config: Config) -> dict[str, str]:
    """The columns that the user named for each file of ratings."""
    if isinstance(config.similarity_columns, str):
        if not config.similarities:
            raise SynsemError("Config key similarity_columns describes the files under similarities. Name one there.")
        return dict.fromkeys(config.similarities, config.similarity_columns)
    for name in config.similarity_columns:
        if name not in config.similarities:
            raise unknown("name under similarity_columns", name, config.similarities)
    return config.similarity_columns


class Plan:
    """The rules look their jobs up here, by the ids that their wildcards hold."""

    def __init__(self, config: Config, online: bool = False) -> None:
        self.config = config
        self.sources = Sources(config, online)
        self.corpora = Corpora(config, self.sources)
        self.word_corpora = self.corpora.for_word_models()
        self.pas_corpora = self.corpora.for_pas_models()
        self.cooccurrences: dict[str, Cooccurrences] = {}
        self.runs: dict[str, Run] = {}
        self.runs_by_variant: dict[str, list[Run]] = defaultdict(list)
        self.scorings: dict[str, Scoring] = {}
        self.task_data = {
            name: {key: self._benchmark_file(key, default) for key, default in task.data.items()}
            for name, task in tasks().items()
        }
        self.task_data[OWN] = {
            f"{key}:{name}": self.sources.file(path, f"{key}.{name}")
            for key, files in (("analogies", config.analogies), ("similarities", config.similarities))
            for name, path in files.items()
        }
        self._own_columns = _columns_by_name(config)
        self._asked: dict[str, Run] = {}  # most runs are asked for by several tables

    def corpus_for(self, base: Corpus, changes: Changes) -> Corpus:
        corpus = self.corpora.other(base, changes["corpus"]) if "corpus" in changes else base
        return self.corpora.cut(corpus, changes["max_words"]) if "max_words" in changes else corpus

    def run(self, variant: Variant, corpus: Corpus, changes: Changes, kept: bool = True) -> Run:
        request = repr((variant, corpus, changes))
        if request not in self._asked:
            self._asked[request] = self._plan_run(variant, corpus, changes)
            self.runs_by_variant[variant.name].append(self._asked[request])
        run = self._asked[request]
        run.kept = run.kept or kept or self.config.keep_sweep_models
        return run

    def outside(self, key: str, name: str, path: str) -> OutsideVectors:
        """The vectors that the config key `key` gives as `name: path`."""
        if name in variants():
            raise SynsemError(f"Config key {key}.{name}: one of our own rows has that name. Try my-{name}: {path}.")
        on_the_hub = path.startswith(hub.PREFIX)
        source = self.sources.hub_model(path) if on_the_hub else self.sources.file(path, f"{key}.{name}")
        return OutsideVectors(f"external/{slug(name)}-{source.digest[:8]}", source)

    def scoring(self, vectors: Run | OutsideVectors, task: str) -> Scoring:
        if task == REGRESSION:
            analogies = self.scoring(vectors, "analogy")
            provenance = Provenance("scores", {"task": task}, after=[analogies.id])
            return self._add_scoring(vectors, task, provenance, analogies=analogies)
        settings: dict[str, Any] = {"task": task}
        if task == OWN:
            settings["columns"] = self._own_columns
        if task in _MAY_PARSE and isinstance(vectors, Run) and vectors.corpus.kind != "text":
            settings["parser"] = self.corpora.parser_versions(vectors.corpus.entry.language)
        provenance = self._scoring_provenance("scores", vectors, settings, self.task_data[task])
        return self._add_scoring(vectors, task, provenance)

    def split_scoring(self, vectors: Run | OutsideVectors, lexicon: PlannedLexicon) -> Scoring:
        data = (
            {"questions": self.task_data["analogy"]["questions"]} | self.task_data["noun-verb"] | self.task_data["pos"]
        )
        provenance = self._scoring_provenance("split", vectors, {"lexicon": lexicon.id}, data)
        return self._add_scoring(vectors, SPLIT, provenance, splits=lexicon)

    def lexicon(self, corpus: Corpus, changes: Changes, min_count: int) -> PlannedLexicon:
        return self.corpora.lexicon(changes.get("lexicon") or corpus.entry.lexicon, corpus, min_count)

    def _scoring_provenance(
        self, stage: str, vectors: Run | OutsideVectors, settings: Changes, data: Mapping[str, Source]
    ) -> Provenance:
        if isinstance(vectors, Run):
            return Provenance(stage, settings, data, after=[vectors.id])
        return Provenance(stage, settings, {**data, "model": vectors.source})

    def _add_scoring(
        self,
        vectors: Run | OutsideVectors,
        task: str,
        provenance: Provenance,
        splits: PlannedLexicon | None = None,
        analogies: Scoring | None = None,
    ) -> Scoring:
        scoring = Scoring(f"{vectors.id}/{task}-{provenance.digest}", provenance, vectors, splits, analogies)
        return self.scorings.setdefault(scoring.id, scoring)

    def _benchmark_file(self, key: str, default: str) -> Source:
        """A task's data, unless a config key of the same name gives another file or resource."""
        own = getattr(self.config, key, None)
        if not own or not isinstance(own, str):
            return self.sources.named(default, key)
        return self.sources.file(own, key) if Path(own).exists() else self.sources.named(own, key)

    def _settings(self, variant: Variant, corpus: Corpus, changes: Changes) -> ModelSettings:
        """In rising priority: the recipe, the corpus's entry, the user's `training`, the changes and the variant."""
        model = models()[variant.model]
        training = self.config.training
        inherited: dict[str, Any] = {}
        if corpus.entry.epochs and not model.trains_on_counts:
            inherited["epochs"] = corpus.entry.epochs
            if corpus.entry.epochs == "enough" and "max_words" in changes:  # all cuts get the whole corpus's number
                inherited["epochs"] = enough_epochs(corpus.whole_words or math.inf)
        if corpus.entry.parallel:
            inherited["parallel"] = corpus.entry.parallel
        is_h14_baseline = not model.parsed and corpus.kind != "text"
        if not is_h14_baseline:
            inherited |= training.get("pas" if model.parsed else "words", {})
            inherited |= training.get(model.name, {})
        if variant.recipe == "best":
            inherited = {name: value for name, value in inherited.items() if name not in model.best}
            inherited |= training.get(f"{model.name}-best", {})
        if variant.like:
            compared = self._settings(variants()[variant.like], corpus, {})
            inherited |= compared.model_dump(include=set(variant.copied))
        given = {name: value for name, value in {**changes, **variant.fixed}.items() if name in model.defaults}
        return model.resolve(variant.recipe, given, inherited)

    def _plan_cooccurrences(self, corpus: Corpus, settings: ModelSettings) -> Cooccurrences:
        counting = settings.model_dump(include={"window", "min_count", "max_vocabulary"})
        provenance = Provenance("model", counting, after=[corpus.id])
        planned = Cooccurrences(f"{corpus.id}-{provenance.digest}", provenance, corpus)
        return self.cooccurrences.setdefault(planned.id, planned)

    def _info(self, corpus: Corpus, lexicon: PlannedLexicon | None) -> ModelInfo:
        """What the stored model says of how its text was read, parsed and split."""
        reading = Reading.check(corpus.entry.model_dump(include=set(Reading.model_fields), exclude_defaults=True))
        parsing = Parsing()
        if corpus.parses:
            parsing = Parsing(parser=self.config.parser, parser_model=self.config.parser_model)
        return preparation(reading, parsing, lexicon.lexicon if lexicon else None)

    def _plan_run(self, variant: Variant, corpus: Corpus, changes: Changes) -> Run:
        model = models()[variant.model]
        settings = self._settings(variant, corpus, changes)
        lexicon = self.lexicon(corpus, changes, settings.min_count) if model.needs_lexicon else None
        cooccurrences = self._plan_cooccurrences(corpus, settings) if model.trains_on_counts else None
        sources = {}
        if "wordsim353" in inputs_of(model, corpus.entry.language):
            sources["wordsim353"] = self.task_data["analogy"]["wordsim353"]
        provenance = Provenance(
            "model",
            {"settings": settings.stored(), "info": self._info(corpus, lexicon)},
            sources,
            after=[corpus.id, lexicon.id] if lexicon else [corpus.id],
        )
        name = f"{model.name}-{settings.stored()['composition']}" if model.architecture.composes else model.name
        run_id = f"{corpus.id}/{name}-d{settings.dim}-s{settings.seed}-{provenance.digest}"
        return self.runs.setdefault(run_id, Run(run_id, provenance, settings, corpus, lexicon, cooccurrences))
