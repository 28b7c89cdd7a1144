"""Time whole commands of synsem and its peers, and print the tables of speed.

    python benchmarks/speed.py wiki17.txt.xz [--parsed FOLDER] [--spacy MODEL] [--pword2vec PROGRAM] [--glove FOLDER]

Run nothing else meanwhile. The commands of one piece of work take turns, so that a noisy machine treats them alike.
"""

import argparse
import itertools
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from contenders import gensim, ours, prepare, program, pword2vec, spacy, stanford, structures, table1, workflow, xz
from machine import hardware
from timing import Command

from synsem.common.files import write_text
from synsem.models.model import model_named
from synsem.text.prose import paragraphs
from synsem.text.streams import read_lines

SAMPLED = {"output": "negative", "window": 5, "subsample": 1e-4, "epochs": 2}
MODES = ("lock-free", "repeatable")
SPACY_BATCHES = (16, 64, 256)  # paragraphs

# One piece of work. The keys say who does it and on how many threads: ("synsem", 1), a mode of ours, or a peer.
Work = dict[tuple[str, int], Command]


def own_commands(model: str, corpus: Path, threads: int, modes: tuple[str, ...] = MODES, **options: object) -> Work:
    def line(count: int, mode: str) -> str:
        chosen = {"parallel": mode} if "parallel" in model_named(model).defaults else {}
        return ours(model, corpus, threads=count, **options, **chosen)

    alone = line(1, "single")
    work = {("synsem", 1): Command(alone), ("separate", threads): Command(alone, copies=threads)}
    return work | {(mode, threads): Command(line(threads, mode)) for mode in modes}


def pieces(given: argparse.Namespace, text: Path, prose: Path, parsed: Path | None) -> Iterator[tuple[str, Work]]:
    threads = given.threads
    for model in ("cbow", "skipgram"):
        peer = Command(gensim(text, model_named(model).resolve("paper")))
        yield model, own_commands(model, text, threads) | {("gensim", 1): peer}

    work = own_commands("skipgram", text, threads, **SAMPLED)
    for count in (1, threads) if given.pword2vec else ():
        settings = model_named("skipgram").resolve("paper", SAMPLED)
        work["pWord2Vec", count] = Command(pword2vec(Path(given.pword2vec).resolve(), text, settings, count))
    yield "skipgram-negative", work

    yield "cbsowm-best", own_commands("cbsowm", text, threads, recipe="best", lexicon="inflect")

    work = own_commands("glove", text, threads, ("repeatable",), epochs=given.glove_passes)
    if given.glove:  # it is so slow that it runs only once, and on all the threads
        settings = model_named("glove").resolve("paper", {"epochs": given.glove_passes})
        line = stanford(given.glove.resolve(), text, settings, threads)
        work["Stanford's GloVe", threads] = Command(line, most_runs=1)
    yield "glove", work

    if parsed:
        yield "pas-clblm", own_commands("pas-clblm", parsed, threads, ("lock-free",))
        file = min(parsed.iterdir())
        peer = {("xz", 1): Command(xz(file), scored=False)} if file.suffix == ".xz" else {}
        yield "conllu", {("synsem", 1): Command(structures(file), scored=False)} | peer

    if given.spacy:
        alone = structures(prose, 1, given.spacy)
        lines = {("synsem", 1): alone, ("repeatable", threads): structures(prose, threads, given.spacy)}
        lines |= {(f"spaCy, batches of {size}", 1): spacy(prose, given.spacy, size) for size in SPACY_BATCHES}
        work = {key: Command(line, scored=False) for key, line in lines.items()}
        yield "parsing", work | {("separate", threads): Command(alone, copies=threads, scored=False)}


def small_corpora(text: Path, parsed: Path | None, folder: Path) -> tuple[Path, Path, Path | None]:
    """Copy the start of each corpus into `folder`. That of the parsed one is long enough to need the compiled rules."""

    def start(file: Path, lines: int) -> str:
        return "\n".join(line for _, _, line in itertools.islice(read_lines(file), lines))

    (folder / "small.txt").write_text(start(text, 20))
    if parsed:
        write_text(folder / "small/0.conllu", start(min(parsed.iterdir()), 200_000).rpartition("\n\n")[0])
    return folder / "small.txt", folder / "small.txt", parsed and folder / "small"


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_peers(done: dict[str, Work]) -> None:
    print("\n| Work | Threads | Peer | Our s | Peer's s | Speed-up | Our score | Peer's score | Our MB | Peer's MB |")
    print("|---|--:|---|" + "--:|" * 7)
    for name, work in done.items():
        for (peer, threads), theirs in work.items():
            if peer not in ("synsem", "separate", *MODES):
                own = next(work[key] for mode in ("synsem", *MODES) if (key := (mode, threads)) in work)
                figures = own.time, theirs.time, f"{theirs.seconds / own.seconds:.2f}", own.score, theirs.score
                print_row(name, threads, peer, *figures, own.peak_mb, theirs.peak_mb)


def print_threads(done: dict[str, Work], threads: int) -> None:
    print("\n| Work | Mode | One thread, s | Separate runs, s | Threads, s | Share | Score | On one |")
    print("|---|---|" + "--:|" * 6)
    for name, work in done.items():
        for mode in MODES:
            if own := work.get((mode, threads)):
                alone, separate = work["synsem", 1], work["separate", threads]
                share = f"{separate.seconds / threads / own.seconds:.0%}"
                print_row(name, mode, alone.time, separate.time, own.time, share, own.score, alone.score)


def print_starts(folder: Path, repeats: int) -> None:
    (tiny := folder / "tiny.txt").write_text(" ".join(map(str, range(500))) * 5)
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
    parser.add_argument("--parsed", type=lambda path: Path(path).resolve(), help="a folder of CoNLL-U files")
    parser.add_argument("--spacy", type=lambda path: Path(path).resolve(), help="the folder of a spaCy model")
    parser.add_argument("--spacy-words", type=int, default=500_000, help="how much of the corpus is parsed")
    parser.add_argument("--pword2vec", default=shutil.which("pWord2Vec"), help="Intel's program, built")
    parser.add_argument("--glove", type=Path, help="the folder of Stanford's built programs")
    parser.add_argument("--glove-passes", type=int, default=3, help="Stanford's program takes minutes for each")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--only", nargs="+", metavar="WORK", help="names from the first column, or `starts`")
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
        print_peers(done)
        print_threads(done, given.threads)
        if wanted("starts"):
            print_starts(folder, given.repeats)


if __name__ == "__main__":
    main()
