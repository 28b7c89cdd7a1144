"""The commands that speed.py times, and how their corpora are prepared and their vectors scored.

Each command is a line for the shell. It runs in an empty folder, and stores any vectors there.
"""

import json
import shlex
import sys
from pathlib import Path

import numpy as np
import pandas as pd

import synsem
from synsem.corpus.encode import encode_text
from synsem.corpus.store import Corpus
from synsem.evaluation import analogy
from synsem.evaluation.questions import read_questions
from synsem.exchange.vector_files import write_vectors
from synsem.io.downloads import packaged
from synsem.models.glove import GloveSettings
from synsem.models.settings import WindowSettings
from synsem.morphology.lexicons import build
from synsem.morphology.segmentation import write_splits
from synsem.pas.parsing.parser_models import pipeline_folder
from synsem.pas.structures.arrays import encode_parsed
from synsem.vectors.pas import PasVectors

SNAKEFILE = Path(__file__).resolve().parents[1] / "Snakefile"
CORES = 2  # of the workflow
_GENSIM = """
import json, sys
from gensim.models import Word2Vec
Word2Vec(**json.loads(sys.argv[1])).wv.save_word2vec_format("vectors.bin", binary=True)
"""
_FASTTEXT = """
import fasttext, json, sys
fasttext.train_unsupervised(**json.loads(sys.argv[1])).save_model("vectors.bin")
"""
_STRUCTURES = """
import pathlib, sys
from synsem.common.collector import collect_rarely
collect_rarely()
from synsem.pas.parsing.parser_models import Parsing
from synsem.pas.structures.arrays import encode_parsed
from synsem.pas.structures.sentences import parsed
source, threads, model = sys.argv[1], int(sys.argv[2]), sys.argv[3] or None
trees, options = parsed(source, pathlib.Path(), Parsing(parser_model=model), threads)
encode_parsed(trees, "corpus", "benchmark", threads, **options)
"""
_SPACY = """
import spacy, sys
pipeline = spacy.load(sys.argv[2], exclude=["ner", "senter"])
for _ in pipeline.pipe(map(str.strip, open(sys.argv[1], encoding="utf-8")), batch_size=int(sys.argv[3])):
    pass
"""


def _line(*words: object) -> str:
    return shlex.join(map(str, words))


def program(name: str) -> str:
    """One of this environment's programs."""
    return _line(Path(sys.executable).with_name(name))


def ours(model: str, corpus: Path, recipe: str = "paper", **options: object) -> str:
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    return f"{program('synsem')} {_line('train', model, corpus, '--out=model', f'--recipe={recipe}', *flags)}"


def structures(corpus: Path, threads: int = 1, model: Path | None = None) -> str:
    """What `synsem train` does with raw or parsed text before it trains a PAS model."""
    return _line(sys.executable, "-c", _STRUCTURES, corpus, threads, model or "")


def xz(file: Path) -> str:
    return f"{_line('xz', '--decompress', '--stdout', '--threads=1', file)} > /dev/null"


def spacy(paragraphs: Path, model: Path, batch: int) -> str:
    """The components that synsem runs. Their output is thrown away."""
    return _line(sys.executable, "-c", _SPACY, paragraphs, pipeline_folder(model, "spacy"), batch)


def workflow() -> str:
    return f"{program('snakemake')} {_line('--snakefile', SNAKEFILE, '--cores', CORES)}"


def table1() -> str:
    """With empty caches, as after installation, so that it includes compiling the kernels."""
    return f'XDG_CACHE_HOME="$PWD/cache" {workflow()} results/table1.tsv'


def gensim(corpus: Path, settings: WindowSettings) -> str:
    sampled = settings.output == "negative"
    negatives = settings.negatives if sampled else 0
    options = {"corpus_file": str(corpus), "workers": 1, "sg": settings.model == "skipgram", "cbow_mean": 0}
    options |= {"hs": not sampled, "negative": negatives, "vector_size": settings.dim}
    options |= {"window": settings.window, "sample": settings.subsample, "epochs": settings.epochs}
    return _line(sys.executable, "-c", _GENSIM, json.dumps(options))


def fasttext(corpus: Path, dim: int, epochs: int, threads: int) -> str:
    options = {"input": str(corpus), "model": "skipgram", "dim": dim, "epoch": epochs, "thread": threads, "verbose": 0}
    return _line(sys.executable, "-c", _FASTTEXT, json.dumps(options))


def pword2vec(built: Path, corpus: Path, settings: WindowSettings, threads: int) -> str:
    options = {"train": corpus, "output": "vectors.bin", "binary": 1, "debug": 0, "threads": threads}
    options |= {"size": settings.dim, "window": settings.window, "sample": settings.subsample}
    options |= {"negative": settings.negatives, "iter": settings.epochs}
    return _line(built, *(word for name, value in options.items() for word in (f"-{name}", value)))


def stanford(programs: Path, corpus: Path, settings: GloveSettings, threads: int) -> str:
    count, cooccur, shuffle, glove = (_line(programs / name) for name in ("vocab_count", "cooccur", "shuffle", "glove"))
    return (
        f"{count} -min-count {settings.min_count} < {_line(corpus)} > words.txt && "
        f"{cooccur} -memory 4 -vocab-file words.txt -window-size {settings.window} < {_line(corpus)} > pairs && "
        f"{shuffle} -memory 4 < pairs > shuffled && "
        f"{glove} -input-file shuffled -vocab-file words.txt -save-file stanford -binary 1 -threads {threads} "
        f"-x-max {settings.x_max} -vector-size {settings.dim} -iter {settings.epochs}"
    )


def stored_vectors(folder: Path) -> Path:
    """What a command left in its folder. Stanford's files are first put in word2vec's format."""
    if (folder / "stanford.bin").exists():
        words = [line.split()[0] for line in (folder / "words.txt").read_text().splitlines()]
        vectors = np.fromfile(folder / "stanford.bin").reshape(2, len(words), -1).sum(axis=0)[:, :-1]
        write_vectors(words, vectors.astype(np.float32), folder / "vectors.bin")
    return folder / "model" if (folder / "model").exists() else folder / "vectors.bin"


def prepare(source: str, folder: Path, parsed: bool) -> None:
    """Encode a corpus in `folder`. Text is also written out as `tokens.txt`, to give all programs the same words."""
    if parsed:
        encode_parsed(source, folder, "benchmark")
        return
    corpus = Corpus(encode_text(source, folder, "benchmark", tokeniser="text8"))
    with (folder / "tokens.txt").open("w") as out:
        out.writelines(" ".join(line) + "\n" for line in corpus.lines())
    write_splits(build("inflect"), folder / "splits.tsv")


def score(path: Path) -> float:
    """Analogy accuracy in percent or, for a PAS model, 100 times Spearman's rho on WordSim-353."""
    vectors = synsem.load(path)
    if isinstance(vectors, PasVectors):
        return 100 * pd.read_csv(path / "loss.tsv", sep="\t")["wordsim353"].iloc[-1]
    answers = analogy.answer(vectors, read_questions(packaged("analogies")), methods=())
    return float(100 * answers.loc[answers["known"], "correct"].mean())
