"""Times every command, beside its nearest peer or beside itself on a tenth of the input, and prints a table.

    python benchmarks/everyday.py CORPUS PARSED TEXTS

CORPUS is plain English text, and PARSED a folder of CoNLL-U files. TEXTS has a text on each line, and about 2M words
that are not in CORPUS. Each command runs once, on one core unless its row says otherwise. Run nothing else meanwhile.
"""

import argparse
import functools
import itertools
import json
import os
import shlex
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from machine import hardware
from timing import Command, Run

from synsem.io.downloads import packaged
from synsem.io.streams import read_lines

KNOWN, UNKNOWN = "red house", "red otterings"  # phrases without and with an out-of-vocabulary word
LONG_TOKEN = "ab" * 250_000
TENTH = "A tenth of the input"
EXPERIMENT = {"models": ["cbow", "skipgram"], "vary": {"window": [2, 5]}, "training": {"dim": 50}, "seeds": 3}

TFIDF = """
from sklearn.feature_extraction.text import TfidfVectorizer
TfidfVectorizer().fit_transform(open(sys.argv[1], encoding="utf-8"))
"""
VECTORIZER = "import synsem; synsem.Vectorizer(sys.argv[1]).fit_transform(open(sys.argv[2], encoding='utf-8'))"
SAVE_FOR_GENSIM = "import synsem; synsem.load(sys.argv[1]).to_gensim().save(sys.argv[2])"
GENSIM = "from gensim.models import KeyedVectors; vectors = KeyedVectors.load(sys.argv[1], mmap='r'); "
GENSIM_TOKENS = """
from gensim.utils import simple_preprocess
for line in open(sys.argv[1], encoding="utf-8"):
    print(*simple_preprocess(line))
"""
IN_ONE_PROCESS = """
import itertools, synsem
for model, window, seed in itertools.product(["cbow", "skipgram"], [2, 5], [1, 2, 3]):
    vectors = synsem.train(model, sys.argv[1], recipe="paper", epochs="enough", dim=50, window=window, seed=seed)
    synsem.evaluate(vectors, "analogy")
"""
# Writes the time of one query to an open model, which is cut to a number of words.
QUERY = """
import pathlib, timeit, synsem
model, size, query = synsem.load(sys.argv[1]), int(sys.argv[2]), sys.argv[3]
model = model.replace(words=model.words[:size], vectors=model.vectors[:size], counts=model.counts[:size])
times = timeit.repeat(lambda: model.neighbours(query, build=True), repeat=2, number=100)
pathlib.Path(sys.argv[4]).write_text(str(times[-1] / 100))
"""


class Row(NamedTuple):
    work: str
    ours: Run
    against: str
    other: Run


class Bench:
    """Each method that yields rows times some commands. Later ones use the models that `training` leaves."""

    def __init__(self, corpus: Path, parsed: Path, texts: Path, folder: Path) -> None:
        self.corpus, self.parsed, self.texts, self.folder = corpus, parsed, texts, folder
        self.model, self.pas_model, self.out = folder / "model", folder / "pas-model", folder / "out"
        self.small = self.saved("small.txt", [line for line in self.lines(corpus, 5000) if len(line) > 250][:300])
        self.few_texts = self.saved("few-texts.txt", self.lines(texts)[::10])

    def lines(self, file: Path, most: int | None = None) -> list[str]:
        return [line for _, _, line in itertools.islice(read_lines(file), most)]

    def saved(self, name: str, lines: list[str]) -> Path:
        (self.folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
        return self.folder / name

    def python(self, *arguments: object, cores: int = 1, before: str = "") -> Run:
        """`before` starts the shell's line, as in a variable's setting."""
        allowed = ",".join(map(str, sorted(os.sched_getaffinity(0))[:cores]))
        line = shlex.join(map(str, ["taskset", "-c", allowed, sys.executable, *arguments]))
        command = Command(f"{before} {line} > /dev/null", scored=False)
        command.run(self.folder)
        return command.runs[0]

    def script(self, code: str, *arguments: object) -> Run:
        return self.python("-c", f"import sys\n{code}", *arguments)

    def synsem(self, *arguments: object, cores: int = 1, before: str = "") -> Run:
        return self.python("-m", "synsem", *arguments, cores=cores, before=before)

    def start_of_parses(self, name: str, lines: int) -> Path:
        start = "\n".join(self.lines(min(self.parsed.iterdir()), lines))
        return self.saved(name, [start.rpartition("\n\n")[0], ""])

    def training(self) -> Iterator[Row]:
        def on_small(cache: Path) -> Run:
            return self.synsem("train", "cbsowm", self.small, "--out=model", before=f"XDG_CACHE_HOME={cache}")

        first, second = (on_small(self.folder / "cache") for _ in range(2))
        yield Row("The first `train cbsowm`, on 300 paragraphs", first, "The second", second)
        for name, corpus, small, out in (
            ("cbsowm", self.corpus, self.small, self.model),
            ("pas-clblm", self.parsed, self.start_of_parses("start.conllu", 500_000), self.pas_model),
        ):
            self.synsem("train", name, small, "--out=model", "--epochs=1")  # compiles the kernels
            one, two = (self.synsem("train", name, corpus, "--out", out, cores=cores) for cores in (1, 2))
            yield Row(f"`train {name}`, on two cores", two, "One core", one)

    def workflow(self) -> Iterator[Row]:
        config = self.saved("config.json", [json.dumps({"corpus": str(self.small), "experiments": {"a": EXPERIMENT}})])
        self.script(IN_ONE_PROCESS.replace("[1, 2, 3]", "[1]"), self.small)  # compiles the kernels
        experiment = self.synsem("run", "results/experiments/a.tsv", "--cores=1", "--configfile", config)
        yield Row("`run` of 12 small models", experiment, "One process", self.script(IN_ONE_PROCESS, self.small))
        empty = self.saved("Snakefile", ["rule all:", "    input: []"])
        dry_run = self.synsem("run", "--dry-run", "--config", "preset=open")
        yield Row("A dry run of `open`", dry_run, "An empty workflow", self.python("-m", "snakemake", "-ns", empty))

    def reading(self) -> Iterator[Row]:
        yield Row("`tokenise`", self.synsem("tokenise", self.texts), "gensim", self.script(GENSIM_TOKENS, self.texts))
        much, little = (self.start_of_parses(f"{lines}.conllu", lines) for lines in (2_000_000, 200_000))
        yield Row("`pas`, on 2M lines", self.synsem("pas", much), TENTH, self.synsem("pas", little))

    def embedding(self) -> Iterator[Row]:
        def embed(texts: Path, before: str = "") -> Run:
            return self.synsem("embed", self.model, texts, "--out=rows.npy", before=before)

        whole, tfidf = embed(self.texts), self.script(TFIDF, self.texts)
        yield Row("`embed`", whole, "scikit-learn's TF-IDF", tfidf)
        yield Row("`Vectorizer`", self.script(VECTORIZER, self.model, self.texts), "scikit-learn's TF-IDF", tfidf)
        yield Row("`embed`", whole, TENTH, embed(self.few_texts))
        refusal = embed(self.saved("long.txt", [LONG_TOKEN]), before="!")
        short = embed(self.saved("short.txt", [KNOWN]))
        yield Row(f"`embed` refuses a token of {len(LONG_TOKEN):,} letters", refusal, "Two words", short)

    def beside_gensim(self) -> Iterator[Row]:
        keyed = self.folder / "gensim.kv"
        self.script(SAVE_FOR_GENSIM, self.model, keyed)
        tests = f"vectors.evaluate_word_analogies({str(packaged('analogies'))!r}); "
        tests += f"vectors.evaluate_word_pairs({str(packaged('wordsim353'))!r})"
        vec = self.folder / "vectors.vec"
        for (command, *arguments), code in (
            (["neighbours", "red"], "vectors.most_similar('red')"),
            (["analogy", "man", "king", "woman"], "vectors.most_similar(['king', 'woman'], ['man'])"),
            (["similarity", "red", "blue"], "vectors.similarity('red', 'blue')"),
            (["evaluate"], tests),
            (["export", vec], "vectors.save_word2vec_format('vectors.vec')"),
        ):
            ours = self.synsem(command, self.model, *arguments)
            yield Row(f"`{command}`", ours, "gensim", self.script(GENSIM + code, keyed))
        theirs = self.script(f"{GENSIM}KeyedVectors.load_word2vec_format(sys.argv[2]).most_similar('red')", keyed, vec)
        yield Row("`neighbours`, in a .vec file", self.synsem("neighbours", vec, "red"), "gensim", theirs)

    def unknown_words(self) -> Iterator[Row]:
        def to_open_model(size: int, query: str) -> Run:
            run = self.script(QUERY, self.model, size, query, self.out)
            return run._replace(seconds=float(self.out.read_text()))

        known, unknown = (self.synsem("neighbours", self.model, query, "--build") for query in (KNOWN, UNKNOWN))
        yield Row("`neighbours --build`, with an OOV word", unknown, "Without one", known)
        word_count = len(self.lines(self.model / "vocabulary.tsv"))
        for size in (word_count // 10, word_count):
            known, unknown = (to_open_model(size, query) for query in (KNOWN, UNKNOWN))
            yield Row(f"The same, to an open model of {size:,} words", unknown, "Without one", known)

    def without_peers(self) -> Iterator[Row]:
        """Each on the large model, and on one from a tenth of TEXTS."""
        small, small_pas = self.folder / "small-model", self.folder / "small-pas-model"
        self.synsem("train", "cbsowm", self.few_texts, "--out", small)
        self.synsem("train", "pas-clblm", self.folder / "start.conllu", "--out", small_pas)
        self.synsem("export", small, self.folder / "small.vec")
        for models, command, *arguments in (
            ((self.model, small), "info"),
            ((self.model, small), "split", "walked"),
            ((self.model, small), "plot", "work", "works", "use", "used", "--out=words.png"),
            ((self.model, small), "orthogonality"),
            ((self.folder / "vectors.vec", self.folder / "small.vec"), "decompose", "--out=split"),
            ((self.model, small), "compare", small),
            ((self.pas_model, small_pas), "fillers", "use"),
            ((self.pas_model, small_pas), "neighbours", "army use weapon", "--phrases"),
        ):
            run = functools.partial(self.synsem, command, *(["--model"] if command == "split" else []))
            on_large, on_small = (run(model, *arguments) for model in models)
            name = f"{command} --phrases" if "--phrases" in arguments else command
            yield Row(f"`{name}`", on_large, "A small model", on_small)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("corpus", "parsed", "texts"):
        parser.add_argument(name, type=lambda path: Path(path).resolve())
    given = parser.parse_args()
    for name in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE", "PYTHONDONTWRITEBYTECODE"):  # let each program be at its best
        os.environ.pop(name, None)
    print(f"{hardware()}\n\n| Work | Seconds | Peak MB | Against | Seconds | Peak MB | Ratio |")
    print("|---|--:|--:|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(given.corpus, given.parsed, given.texts, Path(folder))
        parts = [bench.training(), bench.workflow(), bench.reading(), bench.embedding()]
        parts += [bench.beside_gensim(), bench.unknown_words(), bench.without_peers()]
        for work, ours, against, other in itertools.chain(*parts):
            cells = [work, f"{ours.seconds:.3g}", ours.peak_mb, against, f"{other.seconds:.3g}", other.peak_mb]
            print("|", " | ".join(map(str, cells)), f"| {ours.seconds / other.seconds:.2f} |", flush=True)


if __name__ == "__main__":
    main()
