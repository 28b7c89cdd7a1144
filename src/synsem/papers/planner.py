"""What a table asks for while the workflow is planned. Whatever it is given becomes an input of its job."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType

from synsem.papers.groups import Group
from synsem.pipeline.corpora import Corpus, PlannedLexicon
from synsem.pipeline.plan import SPLIT, Changes, OutsideVectors, Plan, Run, Scoring
from synsem.pipeline.provenance import Source
from synsem.pipeline.variants import Variant, named

NO_CHANGES: Changes = MappingProxyType({})
# A model that will be deleted first takes the tasks of all MS15's figures, so that none has to train it again.
_BEFORE_DELETION = ("analogy", "noun-verb", "pos")


class Planner:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.config = plan.config
        self.word_corpora = plan.word_corpora  # MS15's
        self.main_corpus = plan.word_corpora[0]  # that of MS15's figures
        self.pas_corpora = plan.pas_corpora  # H14's
        self.pas_corpus = plan.pas_corpora[0]  # that of whatever needs only one
        self.inputs: list[Corpus | Run | Scoring] = []
        self.sources: dict[str, Source] = {}
        self.results: list[tuple[str, str]] = []  # other artefacts' files, by name and ending

    def train(
        self,
        variants: Iterable[Variant],
        corpus: Corpus,
        seeds: int,
        tasks: Sequence[str],
        changes: Changes = NO_CHANGES,
        kept: bool = True,
        exact_seeds: bool = False,
    ) -> list[Group]:
        """Train each variant with so many seeds, and score it. Returns a group for each variant.

        Args:
            tasks: What to score them on. With none, the job reads the models themselves.
            changes: Settings, of which each variant takes those that it has, and `corpus`, `max_words` or `lexicon`.
            kept: If false, the config may have the models deleted once they are scored.
            exact_seeds: Ignore the corpus's `max_seeds`.
        """
        corpus = self.plan.corpus_for(corpus, changes)
        self.inputs.append(corpus)
        if corpus.entry.max_seeds and not exact_seeds:
            seeds = min(seeds, corpus.entry.max_seeds)
        groups = []
        for variant in variants:
            runs = [self.plan.run(variant, corpus, {**changes, "seed": seed}, kept) for seed in range(1, seeds + 1)]
            if not tasks:
                self.inputs += runs
            if not kept and not self.config.keep_sweep_models:
                self.inputs += [self.plan.scoring(run, task) for run in runs for task in _BEFORE_DELETION]
            groups.append(Group.of_runs(variant.name, runs, [self._score(run, tasks) for run in runs]))
        return groups

    def external(self, tasks: Sequence[str]) -> list[Group]:
        """The vectors under the config's `external`, scored."""
        return self.outside("external", self.config.external, tasks)

    def outside(self, key: str, paths: Mapping[str, str], tasks: Sequence[str]) -> list[Group]:
        """Vectors that the config key `key` names, scored."""
        named = {name: self.plan.outside(key, name, path) for name, path in paths.items()}
        return [Group.of_outside(name, vectors, self._score(vectors, tasks)) for name, vectors in named.items()]

    def data(self, task: str) -> dict[str, Source]:
        """The files of a task."""
        self.sources |= self.plan.task_data[task]
        return self.plan.task_data[task]

    def read(self, corpus: Corpus) -> Corpus:
        """A corpus whose manifest the job reads."""
        self.inputs.append(corpus)
        return corpus

    def result(self, name: str, ending: str) -> Path:
        """A file of another artefact."""
        self.results.append((name, ending))
        return Path("results", name + ending)

    def main_lexicon(self) -> PlannedLexicon:
        """The lexicon of Table 1's CBSOWM on the main corpus."""
        lexicon = self.plan.run(named("cbsowm")[0], self.main_corpus, {"seed": 1}).lexicon
        assert lexicon
        return lexicon

    def _score(self, vectors: Run | OutsideVectors, tasks: Sequence[str]) -> dict[str, Path]:
        """The folder of its scores on each task."""
        folders = {}
        for task in tasks:
            if task == SPLIT:
                scoring = self.plan.split_scoring(vectors, self.main_lexicon())
            else:
                scoring = self.plan.scoring(vectors, task)
            self.inputs.append(scoring)
            folders[task] = Path(scoring.path)
        return folders
