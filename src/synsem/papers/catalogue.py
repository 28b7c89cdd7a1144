"""Finds every artefact, and plans its job."""

import functools
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from synsem.common.digests import digest_value
from synsem.common.registry import discover
from synsem.io.files import read_json
from synsem.papers import published
from synsem.papers.artefact import Artefact
from synsem.papers.planner import Planner
from synsem.papers.studies import experiments, task_tables
from synsem.papers.summary import claims, main_claims, pages, report
from synsem.papers.unused_keys import refuse_unused_keys
from synsem.pipeline import resources
from synsem.pipeline.plan import Plan, Run
from synsem.pipeline.provenance import Provenance, record_path
from synsem.pipeline.schema import Config

_PACKAGES = ("ms15", "h14", "studies", "summary")
_REQUESTS = Path(".snakemake", "synsem", "requests")


def catalogue(config: Config) -> list[Artefact]:
    """The artefacts that modules declare, and those that follow from them, from the tasks and from the config."""
    declared: list[Artefact] = []
    for package in _PACKAGES:
        found = discover(f"synsem.papers.{package}", "ARTEFACT").values()
        declared += sorted(found, key=lambda artefact: artefact.place)
    return [
        *declared,
        *experiments.artefacts(config),
        *task_tables.artefacts(),
        claims.artefact(declared),
        *main_claims.artefacts(),
        pages.artefact(declared),
        report.artefact(declared),
    ]


@dataclass(frozen=True)
class Build:
    """What the script that builds an artefact is given."""

    function: Callable[[Any, Path], None]
    needs: Any
    stem: Path
    description: str  # the caption in Snakemake's own report

    def run(self) -> None:
        self.function(self.needs, self.stem)


class PlannedArtefact:
    def __init__(self, artefact: Artefact, plan: Plan, others: Mapping[str, "PlannedArtefact"]) -> None:
        self.artefact = artefact
        self.planner = Planner(plan)
        needs = artefact.needs(self.planner)
        self.build = Build(artefact.build, needs, Path("results", artefact.name), artefact.description)
        self.outputs = [f"results/{artefact.name}{ending}" for ending in artefact.endings]
        self._others = others

    @functools.cached_property
    def provenance(self) -> Provenance:
        """Ask for it only when all artefacts are planned, since any of them may have a model kept."""
        quoted = self.planner.plan.sources.file(published.FILE, "published")
        settings = {"name": self.artefact.name, "needs": digest_value(repr(self.build.needs))}
        after = sorted({one.id for one in self.planner.inputs})
        after += [f"{name}-{self._others[name].provenance.digest}" for name in dict(self.planner.results)]
        return Provenance("artefact", settings, self.planner.sources | {"published": quoted}, after)

    def inputs(self) -> list[str]:
        paths = [one.path for one in self.planner.inputs]
        paths += [f"results/{name}{ending}" for name, ending in self.planner.results]
        return list(dict.fromkeys(paths))

    def request(self) -> str:
        """The path of an empty file that is newer than the artefact just when the artefact is out of date.

        A table's own path holds no digest, so that users can type it. Snakemake's records could tell that its digest
        has changed, but they are lost with the folder .snakemake. A time stamp needs no records.
        """
        path = _REQUESTS / self.provenance.digest / "request"  # Snakemake lists each folder only once
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        record = record_path(self.outputs[0])
        if record.exists() and read_json(record).get("digest") == self.provenance.digest:
            os.utime(path, (0, 0))
        return str(path)

    def shown_in_report(self) -> str | None:
        """The file that Snakemake's own report shows: the picture, or else the numbers."""
        shown = [path for ending in (".png", ".tsv") for path in self.outputs if path.endswith(ending)]
        return shown[0] if shown else None

    @property
    def models(self) -> list[Run]:
        """Those that its job opens. Most jobs read only scores."""
        return [one for one in self.planner.inputs if isinstance(one, Run)]

    def cost(self) -> resources.Cost:
        return max(map(resources.scoring, self.models), default=resources.Cost())


def plan_artefacts(plan: Plan) -> dict[str, PlannedArtefact]:
    """Plan every artefact, and so fill the plan with the jobs that they need."""
    planned: dict[str, PlannedArtefact] = {}
    for artefact in catalogue(plan.config):
        planned[artefact.name] = PlannedArtefact(artefact, plan, planned)
    refuse_unused_keys(plan)
    return planned


def by_rule_name(artefacts: Mapping[str, PlannedArtefact]) -> dict[str, PlannedArtefact]:
    """A rule's name must be an identifier, and the experiments a-b and a_b need different ones."""
    named: dict[str, PlannedArtefact] = {}
    for name, artefact in artefacts.items():
        rule = re.sub(r"\W", "_", name)
        while rule in named:
            rule += "_"
        named[rule] = artefact
    return named
