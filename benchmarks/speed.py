"""Time synsem beside gensim and Stanford's GloVe, and print the table of docs/benchmarks.md.

    python benchmarks/speed.py wiki17.txt.xz [--parsed FOLDER] [--glove FOLDER] [--threads 1 2] [--repeats 3]

Run nothing else meanwhile. The two sides of a row take turns, so that a noisy machine treats them alike.
"""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from measuring import hardware, measure

from synsem.models.settings import resolve


class Side(NamedTuple):
    name: str
    work: Callable[..., float]  # takes the folder of a corpus, the threads, and `settings`
    settings: dict[str, Any]


def ours(folder: Path, threads: int, settings: dict[str, Any]) -> float:
    """The passes alone, as for gensim: no first values, no storing, and kernels already compiled."""
    from synsem.models import loop, pas, windowed

    spent, run = [], loop.run

    def timed(*arguments: Any) -> Any:
        began = time.perf_counter()
        steps = run(*arguments)
        spent.append(time.perf_counter() - began)
        return steps

    loop.run, loop.CHECKPOINT_SECONDS = timed, 1e9
    pas.PasTrainer.score = lambda self: None
    options = dict(settings)
    model = options.pop("model")
    module = pas if model.startswith("pas") else windowed
    own = {"splits": folder / "splits.tsv"} if model == "cbsowm" else {}
    for extra in ({"max_vocabulary": 20, "dim": 4}, {}):
        module.train(
            folder / "corpus.json",
            folder / "ours",
            resolve(model, "paper", options | extra),
            threads=threads,
            **own,
        )
    return spent[-1]


def gensim(folder: Path, threads: int, settings: dict[str, Any]) -> float:
    from gensim.models import Word2Vec

    sampled, text = settings.get("output") == "negative", str(folder / "tokens.txt")
    full = resolve(settings["model"], "paper", {key: value for key, value in settings.items() if key != "model"})
    options = {"sg": full["model"] == "skipgram", "hs": not sampled, "negative": 5 * sampled, "cbow_mean": 0}
    model = Word2Vec(vector_size=full["dim"], window=full["window"], workers=threads, **options)
    model.build_vocab(corpus_file=text)
    began = time.perf_counter()
    model.train(corpus_file=text, total_words=model.corpus_total_words, epochs=1)
    seconds = time.perf_counter() - began
    model.wv.save_word2vec_format(str(folder / "peer"), binary=True)
    return seconds


def our_glove(folder: Path, threads: int, settings: dict[str, Any]) -> float:
    import synsem

    synsem.train("glove", [["warm", "cache"]] * 9, dim=4, epochs=1)
    began = time.perf_counter()
    synsem.train("glove", folder / "tokens.txt", folder / "ours", threads=threads, **settings)
    return time.perf_counter() - began


def stanford(folder: Path, threads: int, settings: dict[str, Any]) -> float:
    steps = [
        ("vocab_count -min-count 5", "tokens.txt", "vocab.txt"),
        ("cooccur -memory 4 -vocab-file vocab.txt -window-size 15", "tokens.txt", "counts.bin"),
        ("shuffle -memory 4", "counts.bin", "shuffled.bin"),
        (
            f"glove -input-file shuffled.bin -vocab-file vocab.txt -save-file stanford -x-max 10 -vector-size 300 "
            f"-binary 0 -threads {threads} -iter {settings['epochs']}",
            "vocab.txt",
            "glove.log",
        ),
    ]
    began = time.perf_counter()
    for line, source, target in steps:
        program, *options = line.split()
        with (folder / source).open("rb") as given, (folder / target).open("wb") as made:
            command = [settings["programs"] / program, *options, "-verbose", "0"]
            subprocess.run(command, cwd=folder, stdin=given, stdout=made, stderr=subprocess.DEVNULL, check=True)
    (folder / "stanford.txt").replace(folder / "peer")
    return time.perf_counter() - began


def our_reading(folder: Path, threads: int, settings: dict[str, Any]) -> float:
    from synsem.corpus.encode import encode_text

    (folder / "warm.txt").write_text(" ".join(map(str, range(9999))))
    encode_text(folder / "warm.txt", folder / "read", "warm")
    began = time.perf_counter()
    encode_text(folder / "tokens.txt", folder / "read", "read")
    return time.perf_counter() - began


def gensim_scan(folder: Path, threads: int, settings: dict[str, Any]) -> float:
    from gensim.models import Word2Vec

    began = time.perf_counter()
    Word2Vec().scan_vocab(corpus_file=str(folder / "tokens.txt"))
    return time.perf_counter() - began


def prepare(source: str, folder: Path, parsed: bool) -> None:
    from synsem.corpus.encode import encode_text
    from synsem.corpus.store import Corpus
    from synsem.morphology.lexicons import write_lexicon
    from synsem.pas.arrays import encode_parsed

    corpus = Corpus((encode_parsed if parsed else encode_text)(source, folder, "benchmark"))
    with (folder / "tokens.txt").open("w") as out:
        out.writelines(" ".join(line) + "\n" for line in corpus.lines())
    write_lexicon(folder / "splits.tsv", "inflect", 4)


def accuracy(path: Path) -> float:
    import synsem
    from synsem.catalogue import packaged
    from synsem.evaluation import analogy

    answers = analogy.answer(synsem.load(path), analogy.read_questions(packaged("analogies")), all_methods=False)
    return float(100 * answers.loc[answers["known"], "correct"].mean())


def rows(arguments: argparse.Namespace, threads: int) -> dict[str, tuple[list[Side], Side]]:
    """Per row: our ways of doing the work, and the peer."""

    def modes(settings: dict[str, Any], *names: str) -> list[Side]:
        return [Side(name, ours, settings | {"parallel": name}) for name in (names if threads > 1 else ["single"])]

    table = {}
    for model in ("cbow", "skipgram"):
        for name, settings in ((model, {}), (f"{model}-negative", {"output": "negative", "window": 5})):
            both = {"model": model} | settings
            table[name] = modes(both, "repeatable", "lock-free"), Side("gensim", gensim, both)
    for model in ("cbsow", "cbsowm"):
        table[model] = (
            modes({"model": model}, "repeatable"),
            modes({"model": "cbow"}, "repeatable")[0]._replace(name="our CBOW"),
        )
    if arguments.glove:
        passes = {"epochs": arguments.glove_passes}
        peer = Side("Stanford", stanford, passes | {"programs": arguments.glove.resolve()})
        table["glove"] = [Side("repeatable", our_glove, passes)], peer
    if arguments.parsed:
        peer = Side("gensim skip-gram", gensim, {"model": "skipgram", "dim": 50, "window": 5})
        table["pas-clblm"] = modes({"model": "pas-clblm", "epochs": 1}, "lock-free"), peer
    if threads == 1:
        table["reading"] = [Side("single", our_reading, {})], Side("gensim's scan", gensim_scan, {})
    return {name: row for name, row in table.items() if name in (arguments.only or table)}


def compare(name: str, sides: list[Side], folder: Path, threads: int, repeats: int) -> None:
    """The peer is the last side."""
    runs: list[list[Any]] = [[] for _ in sides]
    scores = [""] * len(sides)
    for repeat in range(repeats):
        for index, side in enumerate(sides):
            runs[index].append(measure(side.work, folder, threads, side.settings))
            if repeat == 0 and name not in ("reading", "pas-clblm"):
                made = folder / ("ours" if side.work in (ours, our_glove) else "peer")
                scores[index] = f"{measure(accuracy, made).seconds:.1f}"
    times = [statistics.median(run.seconds for run in own) for own in runs]
    peaks = [max(run.peak_mb for run in own) for own in runs]
    for side, seconds, score, peak in zip(sides[:-1], times, scores, peaks, strict=False):
        cells = [
            name,
            threads,
            side.name,
            sides[-1].name,
            f"{seconds:.1f}",
            f"{times[-1]:.1f}",
            f"{times[-1] / seconds:.2f}",
        ]
        print("|", " | ".join(map(str, [*cells, score, scores[-1], peak, peaks[-1]])), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--parsed", help="CoNLL-U, for the PAS row")
    parser.add_argument("--glove", type=Path, help="the folder of Stanford's built programs")
    parser.add_argument("--glove-passes", type=int, default=15)
    parser.add_argument("--threads", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--only", nargs="+", metavar="ROW")
    arguments = parser.parse_args()
    for name in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):  # let gensim have its best BLAS kernel
        os.environ.pop(name, None)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    print(f"{hardware()}. Runs per figure: {arguments.repeats}.\n")
    print("| Work | Threads | Mode | Peer | Our s | Peer's s | Speed-up | Our % | Peer's % | Our MB | Peer's MB |")
    print("|---|--:|---|---|" + "--:|" * 7)
    with tempfile.TemporaryDirectory() as work:
        measure(prepare, arguments.corpus, Path(work, "text"), False)
        if arguments.parsed:
            measure(prepare, arguments.parsed, Path(work, "parsed"), True)
        for threads in arguments.threads:
            for name, (own, peer) in rows(arguments, threads).items():
                folder = Path(work, "parsed" if name == "pas-clblm" else "text")
                compare(name, [*own, peer], folder, threads, arguments.repeats)


if __name__ == "__main__":
    main()
