"""After any edits, a run gives what a fresh folder would. SYNSEM_EDIT_SEEDS, such as "2 3", tries other sequences."""

import json
import os
import random
import shutil

import pandas as pd
import pytest
from invented import invented_text

pytestmark = pytest.mark.system

QUESTIONS = ": gram1\nwalks walked paints painted\ndog dogs king kings\n: animals\ndog cat king queen\n"
FAILING = "import os, sys\nif sys.orig_argv[-1].endswith('score.py'):\n    os._exit(1)\n"
RATINGS = "dog cat 9\nking queen 8\ndog king 2\ncat queen 1\npoet king 4\n"
MEDDLING = "import sys\nif sys.orig_argv[-1].endswith('train.py'):\n    open('ratings.txt', 'a').write('dog poet 9')\n"
ARGUMENTS = ("--configfile", "mine.json")


class Study:
    """A user's folder, with its config, its server and its own copy of the code. Each public method is an edit."""

    def __init__(self, folder, project, server, workflow):
        self.folder, self.project, self.server, self.workflow = folder, project, server, workflow
        lines = invented_text(900).splitlines(keepends=True)
        (folder / "texts").mkdir(parents=True)
        (folder / "texts/one.txt").write_text("".join(lines[:600]) + "ženy a žena viděly hrady\n" * 9)
        (folder / "texts/citation.txt").write_text("".join(lines[600:]))
        (folder / "ratings.txt").write_text(RATINGS)
        for version, ending in (("v1", ""), ("v2", "walks walking jumps jumping\n")):
            server.files[f"/{version}.txt"] = [(QUESTIONS + ending).encode()]
        self.config = {
            "corpus": "texts",
            "language": "cs",
            "models": ["cbom"],
            "questions": "asked",
            "similarities": {"mine": "ratings.txt"},
            "sources": {"asked": {"file": "asked.txt", "urls": [f"{server.url}/v1.txt"]}},
            "training": {"words": {"dim": 6, "subsample": 0}},
        }

    def _run(self, folder, target="results/table1.tsv", ok=True):
        (folder / "mine.json").write_text(json.dumps(self.config))
        return self.workflow(folder, target, *ARGUMENTS, project=self.project, ok=ok)

    def _results(self, folder):
        self._run(folder)
        paths = pd.read_csv(folder / "results/table1.tsv", sep="\t")["path"]
        files = [*folder.glob("results/table1*"), *(folder / path / "model.json" for path in paths)]
        return {file.relative_to(folder): file.read_text() for file in files}

    def _edit_code(self, one, other):
        """Put one text in the place of the other, in whichever file has it."""
        for file in [*self.project.glob("src/**/*.py"), self.project / "resources/published.tsv"]:
            if one in (code := file.read_text()) or other in code:
                file.write_text(code.replace(one, other) if one in code else code.replace(other, one))
                return
        raise AssertionError(f"No file holds {one}")

    def contents(self):
        before = (file := self.folder / "texts/one.txt").stat()
        file.write_text(file.read_text().replace("king", "poet", 30))
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))

    def name(self):
        (file,) = self.folder.glob("texts/c*.txt")
        file.rename(file.with_stem("chapter" if file.stem == "citation" else "citation"))

    def setting(self):
        words = self.config["training"]["words"]
        words["window"] = 8 - words.get("window", 5)

    def address(self):
        (url,) = self.config["sources"]["asked"]["urls"]
        self.config["sources"]["asked"]["urls"] = [url[:-5] + ("2.txt" if url.endswith("1.txt") else "1.txt")]

    def shared_code(self):
        self._edit_code('{"bs": "hbs",', '{"cs": "sk", "bs": "hbs",')

    def training_code(self):
        self._edit_code("FINAL_RATE = 1e-4", "FINAL_RATE = 0.5")

    def scoring_code(self):
        """The first run after this edit fails, as a job does when it is deleted from a cluster's queue."""
        self._edit_code("CUT = 30_000", "CUT = 2")
        (self.project / "src/sitecustomize.py").write_text(FAILING)
        self._run(self.folder, ok=False)
        (self.project / "src/sitecustomize.py").unlink()

    def label(self):
        self._edit_code('"CBOM"', '"Bag of morphemes"')

    def imported_helper(self):
        """The first time, a kernel gets a helper by a relative import. After that, only the helper changes."""
        helper, kernel = (self.project / f"src/synsem/kernels/{name}.py" for name in ("helper", "sampling"))
        if helper.exists():
            helper.write_text("SALT = 2\n")
            return
        helper.write_text("SALT = 1\n")
        code = kernel.read_text().replace("\nfrom synsem", "\nfrom .helper import SALT\nfrom synsem", 1)
        assert "0x9E3779B97F4A7C15" in code
        kernel.write_text(code.replace("0x9E3779B97F4A7C15", "0x9E3779B97F4A7C15 + 2 * SALT"))

    def source_during_a_run(self):
        """The ratings change as training starts, and are restored after the run, which must fail."""
        ratings = self.folder / "ratings.txt"
        before = ratings.read_text()
        (self.project / "src/sitecustomize.py").write_text(MEDDLING)
        self.config["training"]["words"]["dim"] += 1
        assert "has changed since the workflow started" in self._run(self.folder, ok=False)
        (self.project / "src/sitecustomize.py").unlink()
        ratings.write_text(before)

    def lost_records(self):
        shutil.rmtree(self.folder / ".snakemake", ignore_errors=True)

    def other_corpus_and_lost_metadata(self):
        self._run(self.folder)
        self.config["max_words"] = 5000
        self._run(self.folder)
        del self.config["max_words"]
        shutil.rmtree(self.folder / ".snakemake/metadata")

    def link(self):
        """Ratings are named by a relative link to their sibling, in a folder whose name starts as ours does."""
        (own := self.folder / "results-2025").mkdir()
        (own / "ratings.txt").write_text(RATINGS.replace("9", "0"))
        (own / "latest.txt").symlink_to("ratings.txt")
        self.config["similarities"]["linked"] = "results-2025/latest.txt"

    def other_target(self):
        self._run(self.folder, "results/tasks/analogy.tsv")


@pytest.mark.parametrize("seed", os.environ.get("SYNSEM_EDIT_SEEDS", "1").split())
def test_each_incremental_result_is_the_fresh_one(seed, project, server, workflow, tmp_path):
    study = Study(tmp_path / "kept", project, server, workflow)
    edits = [name for name in vars(Study) if not name.startswith("_")] + ["address", "setting", "imported_helper"]
    random.Random(seed).shuffle(edits)
    study._results(study.folder)
    for step in range(0, len(edits), 2):
        for edit in edits[step : step + 2]:
            getattr(study, edit)()
        made = shutil.ignore_patterns("results", ".snakemake", "resources")
        fresh = shutil.copytree(study.folder, tmp_path / f"fresh-{step}", ignore=made)
        assert study._results(study.folder) == study._results(fresh), edits[: step + 2]

    study._edit_code("\nFINAL_RATE = ", "\n# A remark.\nFINAL_RATE = ")
    for file in [*study.folder.glob("texts/*"), *study.folder.glob("resources/downloads/*"), *project.rglob("*.*")]:
        file.touch()
    assert "Nothing to be done" in study._run(study.folder)
