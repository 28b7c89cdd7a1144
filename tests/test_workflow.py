"""The workflow through Snakemake itself, on the smallest inputs."""

import hashlib
import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pandas as pd
import pytest
from filelock import FileLock
from snakemake.cli import parse_args

import synsem
from synsem.cli.workflow import run as run_command

ROOT = Path(__file__).parents[1]


def test_download_to_table_and_then_nothing(workflow, server, text, tmp_path):
    words = text.read_text() + "big bigger small smaller old older young younger\n" * 9
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as packed:
        packed.writestr("text8", words)
    server.files["/text8.zip"] = [archive.getvalue()]
    address = {"urls": [f"{server.url}/text8.zip"], "sha256": hashlib.sha256(archive.getvalue()).hexdigest()}
    config = {"preset": "text8", "sources": {"text8": address}, "lexicon": "inflect", "seeds": 1}
    config |= {"models": ["cbow", "lexicon-only"], "training": {"words": {"dim": 60}}}
    (folder := tmp_path / "my project").mkdir()
    (folder / "mine.json").write_text(json.dumps(config))
    arguments = ["results/table1.tsv", "--configfile", "mine.json"]
    workflow(folder, *arguments)
    table = pd.read_csv(folder / "results/table1.tsv", sep="\t").set_index("model")
    assert table.loc["cbow", ["corpus", "tokens", "questions", "published"]].tolist() == [
        "text8",
        len(words.split()),
        19_544,
        18.47,
    ]
    assert table.loc["lexicon-only", "accuracy"] == 100 and table["answered"].min() > 0
    assert not table["comparable"].any() and "(reference)" in (folder / "results/table1.md").read_text()
    model = Path(table.at["cbow", "path"]).relative_to("results")
    record = json.loads((folder / f"results/provenance/{model}.json").read_text())
    assert record["settings"]["settings"]["dim"] == 60 and record["libraries"]["numba"] and record["code"]["kernels"]
    assert "Nothing to be done" in workflow(folder, *arguments)
    assert server.hits["/text8.zip"] == 1


def test_a_bare_dry_run_plans_both_papers(workflow, tmp_path):
    plan = workflow(tmp_path, "-n", "--quiet", "rules", "--config", "preset=text8", snakefile="workflow/Snakefile")
    assert all(
        f"\n{rule} " in plan for rule in ("download", "parse", "table1", "table8", "figure3", "claims", "report")
    )


@pytest.mark.parametrize(("flags", "limited"), [([], False), (["--max-jobs-per-timespan", "5/1s"], True)])
def test_the_scheduler_keeps_only_a_limit_on_jobs_that_the_user_set(workflow, tmp_path, flags, limited):
    (tmp_path / "Snakefile").write_text(
        f"include: {str(ROOT / 'workflow/Snakefile')!r}\n"
        "rule mine:\n    output: touch('done')\n"
        "onsuccess:\n    print('limited', bool(workflow.scheduler.job_rate_limiter))\n"
    )
    assert f"limited {limited}" in workflow(tmp_path, "done", "-c1", *flags, snakefile=tmp_path / "Snakefile")


def test_a_misspelt_key_is_one_line(workflow, tmp_path):
    output = workflow(tmp_path, "-n", "--config", "sedes=2", ok=False)
    assert "Did you mean 'seeds'" in output and "Traceback" not in output


def test_lint_is_clean(workflow, tmp_path):
    assert "good condition" in workflow(tmp_path, "--lint")


@pytest.mark.parametrize("use", ["no hooks", "module"])
def test_a_second_run_is_kept_out_of_the_folder(workflow, saved, tmp_path, use):
    module = f"module synsem:\n    snakefile: {synsem.SNAKEFILE!r}\n    config: {{}}\nuse rule * from synsem\n"
    snakefile = saved(module, "Snakefile") if use == "module" else "Snakefile"
    with FileLock(tmp_path / ".snakemake/synsem.lock"):
        output = workflow(tmp_path, "results/table1.tsv", "--no-hooks", "--cores", "1", snakefile=snakefile, ok=False)
    assert "another run of the workflow is at work" in output and not (tmp_path / "results").exists()


def test_the_default_profile_yields_to_a_sites(saved, monkeypatch):
    def settings(*arguments):
        monkeypatch.setattr(sys, "argv", ["snakemake", "-s", str(ROOT / "Snakefile"), *arguments])
        return parse_args(None)[1]

    site = saved("cores: 77\nscheduler: ilp\nrerun-triggers: [mtime]\n", "site/config.yaml").parent
    ours, theirs = settings(), settings("--profile", str(site))
    assert ours.cores and (ours.scheduler, len(ours.rerun_triggers), ours.nolock) == ("greedy", 4, True)
    assert (theirs.cores, theirs.scheduler, len(theirs.rerun_triggers), theirs.nolock) == (77, "ilp", 1, True)
    cluster = saved("executor: dryrun\njobs: 50\n", "cluster/config.yaml").parent
    monkeypatch.setenv("SNAKEMAKE_PROFILE", str(cluster))
    assert (settings().cores, settings().jobs) == (None, 50)


def test_an_estimate_adds_up_the_stages_and_runs_nothing(tmp_path):
    command = [
        sys.executable,
        "-m",
        "synsem",
        "run",
        "results/structures.tsv",
        "--estimate",
        "--config",
        "preset=paper",
    ]
    done = subprocess.run([*command, "shards=4"], cwd=tmp_path, capture_output=True, text=True, check=True)
    costs = pd.read_csv(io.StringIO(done.stdout), sep="\t", index_col="stage")
    stages, total = costs.drop("total"), costs.loc["total"]
    assert costs.loc["parse", "jobs"] == 4 and costs.loc["download", "download_gb"] == 0.515
    assert total["processor_hours"] == pytest.approx(stages["processor_hours"].sum(), abs=0.01)
    assert total["memory_gb"] == stages["memory_gb"].max() and total["disk_gb"] > total["download_gb"]
    assert "accept_bnc_licence=true" in done.stderr and "CELEX" not in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == [".snakemake"]


def test_a_folder_that_cannot_be_written_is_named(run, monkeypatch):
    def read_only(**_):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr("tempfile.TemporaryFile", read_only)
    assert "Permission denied. Run it in another folder" in run("run", "results/table1.tsv", status=1)


@pytest.mark.parametrize(("terminal", "flags", "short"), [(True, [], True), (False, [], False), (True, ["-n"], False)])
def test_a_terminal_gets_the_short_log(terminal, flags, short, monkeypatch, tmp_path):
    commands = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("os.execv", lambda _, command: commands.append(command))
    monkeypatch.setattr("sys.stderr.isatty", lambda: terminal)
    run_command.callback(("results/table1.tsv", *flags), estimate=False)
    assert ("--logger synsem --snakefile" in " ".join(commands[0])) == short
