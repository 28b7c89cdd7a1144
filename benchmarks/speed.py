"""Time whole commands of synsem and its peers, and print the tables of speed.

    python benchmarks/speed.py wiki17.txt.xz [--parsed FILE] [--spacy MODEL] [--pword2vec PROGRAM] [--glove FOLDER]

fastText joins if it is installed. Run nothing else meanwhile.
The commands of one piece of work take turns, so that a noisy machine treats them alike.
"""

import argparse
import importlib.util
import itertools
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import contenders
from contenders import ours, prepare, program, structures, table1, workflow
from limits import print_limits
from machine import hardware
from timing import Command

from synsem.io.files import write_text
from synsem.io.streams import read_lines
from synsem.models.model import model_named
from synsem.text.prose import paragraphs

SAMPLED = {"output": "negative", "window": 5, "subsample": 1e-4, "epochs": 2}
MODES = ("lock-free", "repeatable")
SMALL = 100  # dimensions, for the peers that take many minutes. These also run only once.
GLOVE_EPOCHS, FASTTEXT_EPOCHS = 3, 1
SPACY_BATCHES = (16, 64)  # paragraphs
MAX_EPOCHS = 8  # that we may take to reach a peer's score

# One piece of work. The keys say who does it and on how many threads: ("synsem", 1), a mode of ours, or a peer.
Work = dict[tuple[str, int], Command]


def with_threads(model: str, corpus: Path, threads: int, modes: tuple[str, ...], **options: object) -> Work:
    """One thread, as many separate runs as there are threads, and each mode of threads."""
    alone = ours(model, corpus, threads=1, **options)
    work = {("synsem", 1): Command(alone), ("separate", threads): Command(alone, copies=threads)}
    lines = {mode: ours(model, corpus, threads=threads, parallel=mode, **options) for mode in modes}
    return work | {(mode, threads): Command(line) for mode, line in lines.items()}


def pieces(given: argparse.Namespace, text: Path, prose: Path, parsed: Path | None) -> Iterator[tuple[str, Work]]:
    threads = given.threads

    def paper(model: str, **changes: object) -> Any:
        return model_named(model).resolve("paper", changes)

    def beside(peer: str, line: str, count: int, model: str, **options: Any) -> Work:
        own = Command(ours(model, text, threads=count, **options))
        return {("synsem", count): own, (peer, count): Command(line, most_runs=1)}

    peer = Command(contenders.gensim(text, paper("cbow")))
    yield "cbow", with_threads("cbow", text, threads, MODES) | {("gensim", 1): peer}
    yield "skipgram", beside("gensim", contenders.gensim(text, paper("skipgram")), 1, "skipgram")
    if given.pword2vec:
        line = contenders.pword2vec(Path(given.pword2vec).resolve(), text, paper("skipgram", **SAMPLED), threads)
        yield "skipgram-negative", beside("pWord2Vec", line, threads, "skipgram", parallel="lock-free", **SAMPLED)
    if given.glove:
        options = {"dim": SMALL, "epochs": GLOVE_EPOCHS}
        line = contenders.stanford(given.glove.resolve(), text, paper("glove", **options), threads)
        yield "glove-100", beside("Stanford's GloVe", line, threads, "glove", **options)
    if importlib.util.find_spec("fasttext"):
        line = contenders.fasttext(text, SMALL, FASTTEXT_EPOCHS, threads)
        yield "cbsowm-best-100", beside("fastText", line, threads, "cbsowm", recipe="best", dim=SMALL)
    yield "cbsowm-best", with_threads("cbsowm", text, threads, ("repeatable",), recipe="best")
    if parsed:
        yield "pas-clblm", with_threads("pas-clblm", parsed, threads, ("lock-free",))
        if parsed.suffix == ".xz":
            lines = {("synsem", 1): structures(parsed), ("xz", 1): contenders.xz(parsed)}
            yield "conllu", {key: Command(line, scored=False) for key, line in lines.items()}
    if given.spacy:
        alone = structures(prose, 1, given.spacy)
        lines = {("synsem", 1): alone, ("repeatable", threads): structures(prose, threads, given.spacy)}
        lines |= {(f"spaCy, batches of {n}", 1): contenders.spacy(prose, given.spacy, n) for n in SPACY_BATCHES}
        work = {key: Command(line, scored=False) for key, line in lines.items()}
        yield "parsing", work | {("separate", threads): Command(alone, copies=threads, scored=False)}


def small_corpora(text: Path, parsed: Path | None, folder: Path) -> tuple[Path, Path, Path | None]:
    """Copy the start of each corpus into `folder`. That of the parsed one is long enough to need the compiled rules."""

    def start(file: Path, lines: int) -> str:
        return "\n".join(line for _, _, line in itertools.islice(read_lines(file), lines))

    (folder / "small.txt").write_text(start(text, 20))
    if parsed:
        write_text(folder / "small.conllu", start(parsed, 200_000).rpartition("\n\n")[0])
    return folder / "small.txt", folder / "small.txt", parsed and folder / "small.conllu"


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def time_to_reach(own: Command, theirs: Command, folder: Path) -> str:
    """The seconds of our run with the fewest epochs that scores as well as the peer."""
    for epochs in range(1, MAX_EPOCHS + 1) if own.scored else ():
        trial = Command(f"{own.line} --epochs={epochs}")
        trial.run(folder)
        if trial.value >= theirs.value:
            return f"{trial.time} ({epochs})"
    return "never" if own.scored else ""


def print_peers(done: dict[str, Work], folder: Path) -> None:
    print()
    columns = "Our s", "Peer's s", "Speed-up", "Our score", "Peer's", "Our s to reach it (epochs)", "Our MB", "Peer's"
    print_row("Work", "Peer", "Threads", *columns)
    print("|---|---|--:|" + "--:|" * len(columns))
    for name, work in done.items():
        for (peer, threads), theirs in work.items():
            if peer not in ("synsem", "separate", *MODES):
                own = work["synsem", threads]
                times = own.time, theirs.time, f"{theirs.seconds / own.seconds:.2f}"
                scores = own.score, theirs.score, time_to_reach(own, theirs, folder)
                print_row(name, peer, threads, *times, *scores, own.peak_mb, theirs.peak_mb)


def print_threads(done: dict[str, Work], threads: int) -> None:
    print("\n| Work | Mode | One thread, s | Threads, s | Speed-up | That of separate runs | Score | On one |")
    print("|---|---|" + "--:|" * 6)
    for name, work in done.items():
        for mode in MODES:
            own = work.get((mode, threads))
            if own:
                alone, separate = work["synsem", 1], work["separate", threads]
                gains = (f"{alone.seconds / seconds:.2f}" for seconds in (own.seconds, separate.seconds / threads))
                print_row(name, mode, alone.time, own.time, *gains, own.score, alone.score)


def print_starts(folder: Path, repeats: int) -> None:
    tiny = folder / "tiny.txt"
    tiny.write_text(" ".join(map(str, range(500))) * 5)
    lines = {
        "`synsem --help`": f"{program('synsem')} --help",
        "A dry run of the sample": f"{workflow()} --dry-run",
        "`synsem train` on 2,500 words": ours("cbow", tiny),
        "Table 1 of the sample, with empty caches": table1(),
    }
    print("\n| Start | Seconds |\n|---|--:|")
    for name, line in lines.items():
        Command(line, scored=False).run(folder)  # fills the caches
        command = Command(line, scored=False)
        for _ in range(repeats):
            command.run(folder)
        print_row(name, f"{command.seconds:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--parsed", type=lambda path: Path(path).resolve(), help="a CoNLL-U file")
    parser.add_argument("--spacy", type=lambda path: Path(path).resolve(), help="the folder of a spaCy model")
    parser.add_argument("--spacy-words", type=int, default=300_000, help="how much of the corpus is parsed")
    parser.add_argument("--pword2vec", default=shutil.which("pWord2Vec"), help="Intel's program, built")
    parser.add_argument("--glove", type=Path, help="the folder of Stanford's built programs")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--only", nargs="+", metavar="WORK", help="names from the first column, `limits` or `starts`")
    given = parser.parse_args()
    for name in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE", "PYTHONDONTWRITEBYTECODE"):  # let each program be at its best
        os.environ.pop(name, None)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    print(f"{hardware()}; {given.threads} threads and {given.repeats} runs.", flush=True)

    def wanted(name: str) -> bool:
        return name in (given.only or [name])

    with tempfile.TemporaryDirectory() as temporary:
        folder, done = Path(temporary), {}
        prepare(given.corpus, folder / "text", parsed=False)
        text, prose = folder / "text/tokens.txt", folder / "prose.txt"
        write_text(prose, "\n".join(paragraphs(given.corpus, max_words=given.spacy_words)))
        for name, work in pieces(given, *small_corpora(text, given.parsed, folder)):
            for (who, _), command in work.items():
                if wanted(name) and who in ("synsem", *MODES):  # this compiles the kernels
                    Command(command.line, scored=False).run(folder)
        for name, work in pieces(given, text, prose, given.parsed):
            if wanted(name):
                for _ in range(given.repeats):
                    for key, command in work.items():
                        command.run(folder)
                        print(name, *key, command.runs[-1], file=sys.stderr)
                done[name] = work
        print_peers(done, folder)
        print_threads(done, given.threads)
        if wanted("limits"):
            if given.parsed:
                prepare(given.parsed, folder / "parsed", parsed=True)
            print_limits(folder / "text", given.parsed and folder / "parsed")
        if wanted("starts"):
            print_starts(folder, given.repeats)


if __name__ == "__main__":
    main()
