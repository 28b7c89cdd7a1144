"""Train every model with threads of each kind, and print a table of loss and accuracy.

    python benchmarks/thread_modes.py wiki17.txt.xz [--parsed FOLDER] [--lock-free 2 8 32] [--only cbom cbom-negative]

The threads are started however few cores there are, so this tests their soundness and not their speed.
"""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from contenders import prepare, score

from synsem.common import cores
from synsem.common.digests import digest_file
from synsem.io.downloads import packaged
from synsem.models.fit import fit
from synsem.models.model import Model, models
from synsem.models.settings import ModelSettings, Values
from synsem.models.trainers.cooccurrence import count_pairs
from synsem.storage.work_folder import work_folder


def rows() -> Iterator[tuple[str, Model, str, Values]]:
    """Yield each row's name, model, recipe and changes to that recipe."""
    for name, model in models().items():
        yield name, model, "paper", {}
        if "output" in model.defaults:
            yield f"{name}-negative", model, "paper", {"output": "negative"}
        if model.best:
            yield f"{name}-best", model, "best", {}


def trained(model: Model, settings: ModelSettings, folder: Path, threads: int) -> tuple[str, str]:
    """Return the score with the last epoch's mean loss, and the checksum of the vectors."""
    files = {"splits": folder / "splits.tsv", "pairs": folder / "pairs", "wordsim353": packaged("wordsim353")}
    if model.trains_on_counts and not files["pairs"].exists():
        limits = settings.window, settings.min_count, settings.max_vocabulary
        count_pairs(folder / "corpus.json", files["pairs"], *limits)
    inputs = {name: files[name] for name in model.inputs}
    with work_folder(folder / "model"):
        fit(settings, folder / "corpus.json", inputs, {}, folder / "model", threads)
    steps = pd.read_csv(folder / "model/loss.tsv", sep="\t").dropna(subset="loss")
    last = steps[steps["pass"] == steps["pass"].max()]
    cell = f"{score(folder / 'model'):.1f} ({np.average(last['loss'], weights=last['items']):.3f})"
    return cell, digest_file(folder / "model/vectors.npy")


def cells(model: Model, recipe: str, changes: Values, folder: Path, given: argparse.Namespace) -> Iterator[str]:
    def run(threads: int, **mode: str) -> tuple[str, str]:
        return trained(model, model.resolve(recipe, changes | mode), folder, threads)

    has_modes = "parallel" in model.defaults  # GloVe has none, and is deterministic on any number of threads
    yield run(1, parallel="single")[0] if has_modes else ""
    if model.parsed:
        yield ""
    else:
        results = {run(threads, **{"parallel": "repeatable"} if has_modes else {}) for threads in given.repeatable}
        yield results.pop()[0] if len(results) == 1 else "NOT THE SAME BYTES"
    for threads in given.lock_free:
        yield run(threads, parallel="lock-free")[0] if has_modes else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--parsed", help="CoNLL-U, for the PAS rows")
    for flag in ("--repeatable", "--lock-free"):
        parser.add_argument(flag, type=int, nargs="+", default=[2, 8, 32], metavar="THREADS")
    parser.add_argument("--only", nargs="+", metavar="ROW")
    arguments = parser.parse_args()
    cores.available_cores = lambda: max(*arguments.repeatable, *arguments.lock_free)
    columns = ["`single`", "`repeatable`", *(f"`lock-free`, {count}" for count in arguments.lock_free)]
    print("| Model |", " | ".join(columns), "|\n|---|" + "--:|" * len(columns))
    with tempfile.TemporaryDirectory() as work:
        for name, model, recipe, changes in rows():
            source, folder = (
                (arguments.parsed, Path(work, "parsed")) if model.parsed else (arguments.corpus, Path(work, "text"))
            )
            if source and name in (arguments.only or [name]):
                if not folder.exists():
                    prepare(source, folder, model.parsed)
                print(f"| {name} |", " | ".join(cells(model, recipe, changes, folder, arguments)), "|", flush=True)


if __name__ == "__main__":
    main()
