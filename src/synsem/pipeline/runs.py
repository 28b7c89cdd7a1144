"""Turns experiments into runs. Equal settings give one path, so a model that several tables need is trained once."""

import itertools
import math
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from synsem.common.digests import digest_value
from synsem.common.errors import SynsemError, unknown
from synsem.common.languages import is_english
from synsem.common.paths import bare_name
from synsem.evaluation.tasks import tasks
from synsem.exchange import hub
from synsem.experiments.choices import Choice, choices
from synsem.experiments.experiment import Experiment
from synsem.experiments.own import OwnExperiment
from synsem.experiments.papers import PUBLIC, paper_experiments, scaling
from synsem.experiments.variants import Variant, variants
from synsem.models.model import Settings, enough_passes, models
from synsem.pas.parsing.parser_models import Parsing
from synsem.pipeline import corpora
from synsem.pipeline.corpora import PlannedCorpus, PlannedLexicon
from synsem.pipeline.inputs import Inputs, Source, slug
from synsem.pipeline.schema import Config, training_groups
from synsem.storage.stored import ModelInfo
from synsem.text.reader import Reading
from synsem.training.train import inputs_of, preparation


@dataclass
class Run:
    """One trained model, or one file of outside vectors."""

    id: str
    settings: Settings = field(default_factory=dict)
    corpus: PlannedCorpus | None = None
    lexicon: PlannedLexicon | None = None
    outside: Source | None = None
    kept: bool = False

    @property
    def path(self) -> str:
        return f"results/{'models' if self.kept else 'sweep'}/{self.id}"

    @property
    def inputs(self) -> list[str]:
        """The names of the files that its training reads besides the corpus."""
        assert self.corpus
        return inputs_of(models()[self.settings["model"]], self.corpus.entry.language)

    def info(self, config: Config) -> ModelInfo:
        assert self.corpus
        reading = Reading.check(self.corpus.options(*Reading.model_fields))
        parsing = Parsing.take(config.model_dump() if self.corpus.kind == "prose" else {})
        return preparation(reading, parsing, self.lexicon.lexicon if self.lexicon else None)

    @property
    def scores(self) -> str:
        return f"results/scores/{self.id}"


NamedRuns = list[tuple[str, Run]]  # each run under the name that a table gives it


def _columns_by_name(config: Config) -> dict[str, str]:
    """The columns that the user named for each file of ratings."""
    if isinstance(config.similarity_columns, str):
        if not config.similarities:
            raise SynsemError("Config key similarity_columns describes the files under similarities. Name one there.")
        return dict.fromkeys(config.similarities, config.similarity_columns)
    for name in config.similarity_columns.keys() - config.similarities.keys():
        raise unknown("name under similarity_columns", name, config.similarities)
    return config.similarity_columns


def _public_models(config: Config) -> dict[str, str]:
    """The models under `modern` by name. Those of a list are named after their last parts, if these differ."""
    if isinstance(given := config.modern or PUBLIC, dict):
        return given
    named = {bare_name(path): path for path in given}
    return named if len(named) == len(given) else {path: path for path in given}


class Cell(NamedTuple):
    """One variant at one point of an experiment."""

    point: Settings
    rows: NamedRuns  # one for each seed
    tests: list[str]


class Plan:
    def __init__(self, config: Config, online: bool = False) -> None:
        self.config, self.inputs = config, Inputs(config, online)
        self.word_corpora = corpora.word_corpora(config, self.inputs)
        self.pas_corpus = corpora.pas_corpus(config, self.inputs)
        self.corpora = {corpus.id: corpus for corpus in [*self.word_corpora, self.pas_corpus]}
        self.lexicons: dict[str, PlannedLexicon] = {}
        self.task_data = {
            name: {key: self._test_data(key, default) for key, default in task.data.items()}
            for name, task in tasks().items()
        }
        self.own_tests = {
            key: {name: self.inputs.file(path, f"{key}.{name}") for name, path in getattr(config, key).items()}
            for key in ("analogies", "similarities")
        }
        self.own_questions = config.questions and bare_name(config.questions)  # their name, if they replace Google's
        self.own_columns = _columns_by_name(config)
        self.runs: dict[str, Run] = {}
        self.external = [(name, self._outside("external", name, path)) for name, path in config.external.items()]
        self.modern = [(name, self._outside("modern", name, path)) for name, path in _public_models(config).items()]
        papers = paper_experiments(config, self.pas_corpus.words)
        self.rows = {name: self._rows(experiment) for name, experiment in papers.items()}
        self.rows["table3"] += self.rows.pop("table3_best")
        self.modern_lexicon = next(run.lexicon for _, run in self.rows["modern"] if run.lexicon)
        self.experiments = {name: self._own(name, own) for name, own in config.experiments.items()}
        largest = max(corpus.words for corpus in self.word_corpora)
        both = scaling(config, largest, self.pas_corpus.words)
        self.scaling = [cell for experiment in both for cell in self._cells(experiment)]
        self._refuse_ignored_keys()
        self.robustness = [(choice, self._choice_cells(choice)) for choice in choices(config, self._other_lexicon())]

    def _other_lexicon(self) -> str:
        """One that the corpus of the figures does not have."""
        others = ("inflect", "wordnet") if is_english(self.word_corpora[0].entry.language) else ("learned",)
        return next((name for name in others if name != self.modern_lexicon.lexicon.kind), others[0])

    def _choice_cells(self, choice: Choice) -> list[Cell]:
        return [cell for experiment in choice.experiments(self.config) for cell in self._cells(experiment)]

    def _refuse_ignored_keys(self) -> None:
        config, lexicons = self.config, [planned.lexicon for planned in self.lexicons.values()]
        kinds = sorted({lexicon.kind for lexicon in lexicons})
        for given in [config, *(corpus.entry for corpus in self.word_corpora)]:
            for key in set.intersection(*(set(lexicon.ignored(given)) for lexicon in lexicons)):
                raise SynsemError(f"Config key {key} has no effect on the lexicon {', '.join(kinds)}. Leave it out.")
        shown = [self.rows[name] for name in ("table1", "claimed", "table3", "tuples")]
        shown += [cell.rows for cells in self.experiments.values() for cell in cells]
        every = [*shown, *self.rows.values()]
        for group, settings in config.training.items():
            runs = [run for rows in shown for _, run in rows]
            if group.endswith("-best") and not (runs := [run for rows in every for row, run in rows if row == group]):
                raise SynsemError(f"Config key training.{group} has no effect. Name that row under models.")
            reached = [run.settings for run in runs if run.settings.get("model") in training_groups()[group]]
            for name in settings:
                needs = [models()[one["model"]].ignored(one).get(name) for one in reached if name in one]
                if needs and all(needs) and str(settings[name]) != str(reached[0].get(name)):
                    raise SynsemError(f"Config key training.{group}.{name} has no effect: it needs {needs[0]}.")
        if config.celex and "celex" not in kinds and "lexicon" not in config.model_fields_set:
            raise SynsemError("Config key celex only says where CELEX lies. To use it, set lexicon to celex.")
        if config.parser_gpu and config.parser != "stanza":
            raise SynsemError("Config key parser_gpu is for stanza. Leave it out, or set parser to stanza.")

    def _test_data(self, key: str, default: str) -> Source:
        own = getattr(self.config, key, None)
        if own and isinstance(own, str) and Path(own).exists():
            return self.inputs.file(own, key)
        return self.inputs.named(own if own and isinstance(own, str) else default, key)

    def _outside(self, key: str, name: str, path: str) -> Run:
        if name in variants():
            raise SynsemError(f"Config key {key}.{name}: one of our own rows has that name. Try my-{name}: {path}.")
        source = self.inputs.hub_model(path) if path.startswith(hub.PREFIX) else self.inputs.file(path, f"{key}.{name}")
        run = Run(f"external/{slug(name)}-{source.digest[:8]}", outside=source)
        return self.runs.setdefault(run.id, run)

    def _settings(self, variant: Variant, corpus: PlannedCorpus, point: Settings) -> Settings:
        """In rising priority: the recipe, the corpus's entry, the user's `training`, the point and the variant."""
        model, training = models()[variant.model], self.config.training
        given: Settings = {}
        if corpus.entry.epochs and not model.trains_on_counts:
            given["epochs"] = corpus.entry.epochs
            if corpus.entry.epochs == "enough" and "max_words" in point:  # every cut gets one number, for the whole
                given["epochs"] = enough_passes(corpus.source.words or math.inf)
        if corpus.entry.parallel:
            given["parallel"] = corpus.entry.parallel
        if model.parsed == (corpus.kind != "text"):  # a word model on the parsed corpus is H14's fixed baseline
            given |= training.get("pas" if model.parsed else "words", {}) | training.get(model.name, {})
        if variant.recipe == "best":
            given = {name: value for name, value in given.items() if name not in model.best}
            given |= training.get(f"{model.name}-best", {})
        if variant.like:
            compared = self._settings(variants()[variant.like], corpus, {})
            given |= {name: compared[name] for name in variant.copied}
        own = {name: value for name, value in (point | variant.fixed).items() if name in model.defaults}
        return model.resolve(variant.recipe, own, inherited=given)

    def _corpora(self, experiment: Experiment, variant: Variant, point: Settings) -> list[PlannedCorpus]:
        """The corpora that a variant trains on at one point of an experiment."""
        chosen = {
            "usual": self.word_corpora[:1],
            "largest": [max(self.word_corpora, key=lambda corpus: corpus.words)],
            "nearest": [min(self.word_corpora, key=lambda corpus: abs(corpus.words - self.pas_corpus.words))],
            "every": self.word_corpora,
            "parsed": [self.pas_corpus],
        }["parsed" if models()[variant.model].parsed else experiment.corpus]
        name, max_words = point.get("corpus"), point.get("max_words")
        found = [corpora.varied(self.config, self.inputs, corpus, name, max_words) for corpus in chosen]
        return [self.corpora.setdefault(corpus.id, corpus) for corpus in found]

    def _lexicon(self, corpus: PlannedCorpus, point: Settings, min_count: int) -> PlannedLexicon:
        name = point.get("lexicon") or corpus.entry.lexicon
        lexicon = corpora.lexicon(self.config, self.inputs, name, corpus, min_count)
        return self.lexicons.setdefault(lexicon.id, lexicon)

    def _run(self, variant: Variant, corpus: PlannedCorpus, point: Settings, kept: bool) -> Run:
        settings = self._settings(variant, corpus, point)
        model = models()[variant.model]
        lexicon = self._lexicon(corpus, point, settings["min_count"]) if model.needs_lexicon else None
        parts = [
            model.name,
            settings["composition"] if model.architecture.composes else "",
            f"d{settings['dim']}",
            f"s{settings['seed']}",
        ]
        name = f"{corpus.id}/{'-'.join(filter(None, parts))}-{digest_value([settings, lexicon and lexicon.id])[:8]}"
        run = self.runs.setdefault(name, Run(name, settings, corpus, lexicon))
        run.kept |= kept or self.config.keep_sweep_models
        return run

    def _cells(self, experiment: Experiment) -> list[Cell]:
        cells = []
        for point, variant in itertools.product(experiment.points, experiment.variants):
            given = experiment.shared | point
            for corpus in self._corpora(experiment, variant, given):
                most = (not experiment.exact_seeds and corpus.entry.max_seeds) or experiment.seeds
                seeds = range(1, min(experiment.seeds, most) + 1)
                runs = [self._run(variant, corpus, given | {"seed": seed}, experiment.kept) for seed in seeds]
                tests = experiment.tests or ["analogy" if corpus.kind == "text" else "phrases"]
                cells.append(Cell(point, [(variant.name, run) for run in runs], list(tests)))
        return cells

    def _rows(self, experiment: Experiment) -> NamedRuns:
        """An experiment's runs, corpus by corpus."""
        order = [corpus.id for corpus in [*self.word_corpora, self.pas_corpus]]
        rows = [row for cell in self._cells(experiment) for row in cell.rows]
        return sorted(rows, key=lambda row: order.index(row[1].id.partition("/")[0]))

    def _own(self, name: str, own: OwnExperiment) -> list[Cell]:
        try:
            if not re.fullmatch(r"\w[\w.-]*", name):
                raise SynsemError("Its name becomes a file's name, so use only letters, digits, _, - and full stops.")
            cells = self._cells(own.experiment(self.config.seeds))
        except SynsemError as error:
            raise SynsemError(f"Config key experiments.{name}: {error}") from None
        own_tests = ["own"] if any(self.own_tests.values()) else []
        return [cell._replace(tests=cell.tests + own_tests) for cell in cells]

    def substitutions(self) -> dict[str, str]:
        """What stands in for each of the papers' resources."""
        config = self.config
        return {
            "MS15 corpus": ", ".join(corpus.description for corpus in self.word_corpora),
            "Lexicon": ", ".join(
                dict.fromkeys(run.lexicon.lexicon.kind for _, run in self.rows["claimed"] if run.lexicon)
            ),
            "Analogies": self.own_questions or "the same",
            "Noun-verb ratings": "your own ratings" if config.noun_verb_ratings else "MEN's noun-verb pairs",
            "Treebank": "your own treebank" if config.treebank else "NLTK's Penn Treebank sample",
            "H14 corpus": self.pas_corpus.description,
            "Parser": "your own parses" if config.parsed else config.parser,
        }


def describe(rows: NamedRuns) -> list[dict[str, Any]]:
    """Rows as plain data, for the jobs that make tables and figures."""
    return [
        {
            "model": label,
            "scores": run.scores,
            "path": (run.outside.path or run.outside.input) if run.outside else run.path,
            "corpus": run.corpus.name if run.corpus else "external",
            "manifest": run.corpus and run.corpus.manifest,
            "paper": run.corpus and run.corpus.paper,
            "lexicon": run.lexicon and run.lexicon.lexicon.kind,
            "dim": run.settings.get("dim"),
            "seed": run.settings.get("seed", 1),
        }
        for label, run in rows
    ]


def describe_cells(cells: list[Cell]) -> list[dict[str, Any]]:
    return [{"point": cell.point, "runs": describe(cell.rows), "tests": cell.tests} for cell in cells]
