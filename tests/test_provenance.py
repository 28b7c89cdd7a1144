"""What a stage's digest covers, and what a job does when its sources or its code change under it."""

import ast
import os
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from planning import planned

from synsem.common.code import PACKAGE, source_digest, source_files
from synsem.common.jit import SHARED_HELPERS
from synsem.io.files import write_json
from synsem.pipeline.config import load_config
from synsem.pipeline.downloads import forget_other_versions
from synsem.pipeline.job import job
from synsem.pipeline.provenance import Provenance, record_path
from synsem.pipeline.sources import Sources
from synsem.pipeline.stages import STAGES

SCRIPTS = Path(__file__).parents[1] / "workflow/scripts"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def imported(file):
    """Our modules that a file imports, anywhere in it, as paths such as io/files."""
    names = set()
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = file.parents[node.level - 1].relative_to(PACKAGE.parent).parts if node.level else ()
            module = ".".join([*package, *filter(None, [node.module])])
            names.update(f"{module}.{alias.name}" for alias in node.names)
    return {name.removeprefix("synsem.").replace(".", "/") for name in names if name.startswith("synsem.")}


@pytest.mark.parametrize("name", [name for name, stage in STAGES.items() if stage.packages])
def test_a_stage_uses_no_code_outside_its_digest(name):
    stage = STAGES[name]
    files = [file for file in source_files(*stage.packages) if file.suffix == ".py"]
    covered = tuple(f"{package}/" for package in stage.packages)
    for file in [*files, *(SCRIPTS / f"{script}.py" for script in stage.scripts)]:
        assert not [one for one in imported(file) if not one.startswith((*covered, "pipeline/job/"))], file


def test_every_script_that_makes_a_result_belongs_to_a_stage():
    listed = {script for stage in STAGES.values() for script in stage.scripts}
    assert {file.stem for file in SCRIPTS.glob("*.py")} - listed == {"download"}  # which a checksum vouches for


def test_reruns_stay_narrow():
    def counts(package):
        return {name for name, stage in STAGES.items() if package in stage.packages}

    assert counts("papers") == {"artefact"} and not counts("cli")
    assert not counts("kernels") & {"parses", "corpus", "structures", "lexicon"}
    assert "model" not in counts("vectors") | counts("evaluation") | counts("exchange") | counts("apps")


def test_the_kernels_cache_covers_all_that_kernels_import():
    shared = tuple(place.removesuffix(".py") + "/" for place in SHARED_HELPERS)
    for file in source_files("kernels"):
        assert not [name for name in imported(file) if not name.startswith(shared)], file


@pytest.mark.parametrize(
    ("edited", "counts"),
    [
        ('"""Other words."""\ndef f(x):\n    # A remark.\n    return (\n        x + 1\n    )\n', False),
        ('def f(x):\n    """Adds one."""\n    return x + 1\n', False),
        ("def f(x):\n    return x + 2\n", True),
        ("from .helper import g\ndef f(x):\n    return x + 1\n", True),
    ],
)
def test_comments_docstrings_and_layout_do_not_count(saved, edited, counts):
    before = source_digest(saved("def f(x):\n    return x + 1\n", "a.py"))
    assert (source_digest(saved(edited, "b.py")) != before) == counts


def in_job(provenance, work=lambda: None):
    params = SimpleNamespace(provenance=provenance)
    rule = {"rule": "a", "threads": 1, "resources": {}, "input": [], "output": ["results/a"], "log": ["log"]}
    with job(SimpleNamespace(params=params, **rule)):
        work()


@pytest.fixture
def ratings(saved, run):
    """A planned job with one source. The fixture `run` restores the log that a job takes over."""
    file = saved("dog cat 9\n", "ratings.txt")
    return file, Provenance("scores", sources={"ratings": Sources(load_config({})).file(file, "ratings")})


def test_a_job_fails_if_a_source_has_changed_since_the_plan(ratings):
    file, provenance = ratings
    file.write_text("dog cat 1\n")
    with pytest.raises(SystemExit):
        in_job(provenance)
    assert "ratings.txt has changed since the workflow started" in Path("log").read_text()
    file.write_text("dog cat 9\n")
    in_job(provenance)
    assert provenance.digest in record_path("results/a").read_text()


def test_a_job_fails_if_a_source_changes_while_it_runs_even_if_it_is_restored(ratings):
    file, provenance = ratings

    def change_and_restore():
        before = file.stat()
        file.write_text("dog cat 1\n")
        file.write_text("dog cat 9\n")
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns + 1))

    with pytest.raises(SystemExit):
        in_job(provenance, change_and_restore)
    assert not record_path("results/a").exists()


def test_a_job_fails_if_its_code_has_changed_since_the_plan(ratings):
    provenance = replace(ratings[1])
    provenance.code_stats = "saved again"
    in_job(provenance)
    provenance.code = provenance.code | {"evaluation": "as it was"}
    with pytest.raises(SystemExit):
        in_job(provenance)
    assert "code has changed" in Path("log").read_text()


def test_a_link_is_the_users_whatever_its_path_starts_with(saved):
    saved("the wrong text", "corpus.txt")
    saved("the right text", "results-2025/corpus.txt").with_name("latest.txt").symlink_to("corpus.txt")
    (source,) = planned(corpus="results-2025/latest.txt")["table1"].planner.main_corpus.files.parts
    assert Path(source.path).read_text() == "the right text"


def test_a_table_is_requested_anew_just_when_its_record_has_another_digest():
    tables = [planned(seeds=seeds)["table1"] for seeds in (1, 2)]
    write_json(record_path("results/table1.tsv"), {"digest": tables[0].provenance.digest})
    made = record_path("results/table1.tsv").stat().st_mtime
    assert [os.path.getmtime(table.request()) >= made for table in tables] == [False, True]


def test_a_new_version_of_a_download_takes_the_link_of_the_old_one_away(saved):
    links = [Path(f"results/sources/{folder}/a.txt") for folder in ("mine-old", "mine-too-old")]
    for link in links:
        link.parent.mkdir(parents=True)
        link.symlink_to(saved("text"))
    forget_other_versions("results/sources/mine-new/a.txt")
    assert [link.exists() for link in links] == [False, True]
