"""`synsem run --estimate`: what a run would cost, added up from the jobs that Snakemake's dry run lists."""

import json
import os
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

from synsem.common.code import version
from synsem.common.errors import SynsemError
from synsem.io.downloads import local_copies
from synsem.io.files import read_json, write_json
from synsem.pipeline.downloads import DOWNLOADS
from synsem.pipeline.plan import Plan

NOTES = "SYNSEM_ESTIMATE_NOTES"  # the environment variable that names the file for `leave_notes`
HEADER = ["stage", "jobs", "download_gb", "disk_gb", "memory_gb", "processor_hours"]


def to_supply(plan: Plan) -> list[tuple[str, str]]:
    """What synsem cannot fetch by itself, each with the rule that would use it."""
    config = plan.config
    notes = []
    for corpus in plan.corpora.corpora.values():
        rule = "unpack_corpus" if corpus.kind == "text" else "prose"
        for download in (plan.sources.download_of(part) for part in corpus.files.parts if part.downloaded):
            resource = download.resource
            if "accept" in resource and not download.accepted and not local_copies(resource, DOWNLOADS):
                notes.append((rule, f"Needed: read the {resource['licence']}, and set {resource['accept']}=true."))
        if not corpus.words:
            notes.append((rule, f"The size of {corpus.name} is unknown, so it counts as 0. Give its entry `words`."))
    if not version(config.parser):
        notes.append(("parse", f"Needed: the parser. Run pip install '.[{config.parser}]' in synsem's checkout."))
    if not config.celex:
        notes.append(("lexicon", "Optional: CELEX, MS15's lexicon, under licence. Set lexicon=celex and `celex`."))
    if not config.noun_verb_ratings:
        notes.append(("figure5", "Optional: MS15's unpublished noun-verb ratings. Set `noun_verb_ratings`."))
    if not config.treebank:
        notes.append(("figure6", "Optional: the whole Penn Treebank, under licence. Set `treebank`."))
    return notes


def leave_notes(plan: Plan) -> None:
    """If `estimate` has started this dry run, tell it what the user must supply."""
    if NOTES in os.environ:
        write_json(os.environ[NOTES], to_supply(plan))


def _row(stage: str, jobs: list[dict[str, int]]) -> list[Any]:
    """The cost of some jobs, from the resources of each."""
    download = sum(job["expected_download_mb"] for job in jobs)
    disk = download + sum(job["expected_disk_mb"] for job in jobs)
    memory = max((job["expected_memory_mb"] for job in jobs), default=0)
    seconds = sum(job["expected_seconds"] for job in jobs)
    return [stage, len(jobs), download / 1000, disk / 1000, memory / 1000, seconds / 3600]


def estimate(snakemake: list[str]) -> tuple[list[list[Any]], list[str]]:
    """Given a command that runs Snakemake, return a row for each stage and for the total, and what to supply."""
    stages = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        notes, listed = Path(folder, "notes.json"), Path(folder, "jobs.jsonl")
        listed.touch()
        # A bare --quiet among the user's arguments would end the dry run before it lists its jobs.
        options = ["--dry-run", "--quiet", "host", "--logger", "synsem", "--logger-synsem-jobs", str(listed)]
        dry = subprocess.run([*snakemake, *options], env=os.environ | {NOTES: str(notes)})
        if dry.returncode or not notes.exists():
            raise SynsemError("There is no estimate, since Snakemake could not list the jobs.")
        wanted = read_json(notes)
        for rule, resources in map(json.loads, listed.read_text(encoding="utf-8").splitlines()):
            if "expected_seconds" in resources:
                stages[rule].append(resources)
    everything = [job for jobs in stages.values() for job in jobs]
    rows = [_row(stage, jobs) for stage, jobs in (stages | {"total": everything}).items()]
    return rows, list(dict.fromkeys(note for rule, note in wanted if rule in stages))
