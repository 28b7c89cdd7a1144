"""Times the everyday commands and Python calls, each beside its nearest peer, and prints a table.

    python benchmarks/everyday.py MODEL TEXTS

MODEL is an English CBSOWM. TEXTS has a text on each line, and about 2M words that the model was not trained on.
Times are processor seconds on one thread. `evaluate` needs its benchmarks, from the network or `SYNSEM_MIRROR`.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

KNOWN, UNKNOWN = "red house", "red otterings"  # phrases without and with an out-of-vocabulary word
LONG_TOKEN = "ab" * 250_000
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}

TFIDF = """
import sys
from sklearn.feature_extraction.text import TfidfVectorizer
TfidfVectorizer().fit_transform(open(sys.argv[1], encoding="utf-8"))
"""
VECTORIZER = """
import sys, synsem
synsem.Vectorizer(sys.argv[1]).fit_transform(open(sys.argv[2], encoding="utf-8"))
"""
# Prints the time of one query to an open model, which is cut to a number of words.
QUERY = """
import sys, time, synsem
path, size, query = sys.argv[1], int(sys.argv[2]), sys.argv[3]
model = synsem.load(path)
model = model.replace(words=model.words[:size], vectors=model.vectors[:size], counts=model.counts[:size])
model.neighbours(query, build=True)
began = time.process_time()
for _ in range(100):
    model.neighbours(query, build=True)
print((time.process_time() - began) / 100)
"""


class Run(NamedTuple):
    seconds: float
    peak_mb: int
    output: str


def python(*arguments: object, status: int = 0) -> Run:
    """Runs Python. A child starts with its parent's peak memory, which is why this script imports so little."""
    command = [sys.executable, *map(str, arguments)]
    with tempfile.TemporaryFile("w+", encoding="utf-8") as log:
        child = subprocess.Popen(command, stdout=log, stderr=log, env=os.environ | ONE_THREAD)
        _, ending, use = os.wait4(child.pid, 0)
        log.seek(0)
        output = log.read()
    child.returncode = os.waitstatus_to_exitcode(ending)
    if child.returncode != status:
        sys.exit(f"This ended with the status {child.returncode}: {' '.join(command)}\n{output[-2000:]}")
    return Run(use.ru_utime + use.ru_stime, use.ru_maxrss >> 10, output)


def synsem(*arguments: object, status: int = 0) -> Run:
    return python("-m", "synsem", *arguments, status=status)


def open_model_query(model: Path, size: int, query: str) -> Run:
    run = python("-c", QUERY, model, size, query)
    return run._replace(seconds=float(run.output))


def show(work: str, ours: Run, against: str, peer: Run) -> None:
    times = f"{ours.seconds:.3g} | {ours.peak_mb} | {against} | {peer.seconds:.3g} | {peer.peak_mb}"
    print(f"| {work} | {times} | {ours.seconds / peer.seconds:.2f} |", flush=True)


def embedding(model: Path, texts: Path, scratch: Path) -> None:
    out = scratch / "rows.npy"
    tfidf = python("-c", TFIDF, texts)
    whole = synsem("embed", model, texts, "--out", out)
    show("`embed`", whole, "scikit-learn's TF-IDF", tfidf)
    show("`Vectorizer`", python("-c", VECTORIZER, model, texts), "scikit-learn's TF-IDF", tfidf)

    part = scratch / "part.txt"
    lines = texts.read_bytes().splitlines(keepends=True)
    part.write_bytes(b"".join(lines[::10]))
    show("`embed`", whole, "A tenth of the texts", synsem("embed", model, part, "--out", out))

    part.write_text(KNOWN, encoding="utf-8")
    short = synsem("embed", model, part, "--out", out)
    part.write_text(LONG_TOKEN, encoding="utf-8")
    refusal = synsem("embed", model, part, "--out", out, status=1)
    show(f"`embed` refuses a token of {len(LONG_TOKEN):,} letters", refusal, "Embedding two words", short)


def queries(model: Path) -> None:
    known, unknown = (synsem("neighbours", model, query, "--build") for query in (KNOWN, UNKNOWN))
    show("`neighbours --build`, with an OOV word", unknown, "Without one", known)
    word_count = (model / "vocabulary.tsv").read_bytes().count(b"\n")
    for size in (word_count // 4, word_count):
        known, unknown = (open_model_query(model, size, query) for query in (KNOWN, UNKNOWN))
        show(f"The same, to an open model of {size:,} words", unknown, "Without one", known)


def evaluation(model: Path) -> None:
    show("`evaluate`", synsem("evaluate", model), "`neighbours` of a word", synsem("neighbours", model, "red"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("model", type=Path)
    parser.add_argument("texts", type=Path)
    arguments = parser.parse_args()
    print("| Work | Seconds | Peak MB | Against | Seconds | Peak MB | Ratio |\n|---|--:|--:|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        embedding(arguments.model, arguments.texts, Path(scratch))
    queries(arguments.model)
    evaluation(arguments.model)


if __name__ == "__main__":
    main()
