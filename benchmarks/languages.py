"""Compares the default CBSOWM with fastText's skip-gram in one language, on the same tokens and dimensions.

    python benchmarks/languages.py novels.tar.xz questions.txt --similarity pairs.tsv --language pl --work scratch/

It needs `pip install fasttext`. Models are kept in the work folder, and are not trained again if they are there.
"""

import argparse
import json
import resource
import subprocess
import sys
from pathlib import Path

import numpy as np
from machine import hardware

import synsem
from synsem.evaluation.analogy import answer
from synsem.evaluation.api import run_test, task_test
from synsem.evaluation.control import lexicon_only
from synsem.evaluation.questions import read_questions
from synsem.evaluation.ratings import read_pairs

SYNSEM = [sys.executable, "-m", "synsem"]
FASTTEXT = """
import sys, fasttext
text, dim, out = sys.argv[1:]
fasttext.train_unsupervised(text, "skipgram", dim=int(dim), thread=1, verbose=0).save_model(out)
"""


def processor_seconds(command, out):
    """Run a command that makes `out`, unless it has been run before."""
    record = Path(f"{out}.seconds")
    if not record.exists():
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run(list(map(str, command)), check=True)
        record.write_text(json.dumps(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before))
    return json.loads(record.read_text())


def analogies(model, questions):
    """The percentage of the held-out questions that it answers: of all, and of the semantic ones."""
    answers = answer(model, questions, methods=()).query("known")
    return [100 * answers["correct"].mean(), 100 * answers.query("kind == 'semantic'")["correct"].mean()]


def similarity(given, model, build):
    """Rho on the rated pairs outside the development third, whether or not the model knows their words."""
    if not given.similarity:
        return np.nan
    return run_test(model, task_test("rare-words", ratings=given.similarity)._replace(builds=build))["value"].iloc[0]


def fasttext_row(given, tokens, questions):
    import fasttext

    out = given.work / "fasttext.bin"
    seconds = processor_seconds([sys.executable, "-c", FASTTEXT, tokens, given.dim, out], out)
    trained = fasttext.load_model(str(out))

    def vectors(words):
        return synsem.Vectors(words, np.array([trained[word] for word in words]))

    known = [word for word in trained.words if word != "</s>"]
    pairs = read_pairs(given.similarity) if given.similarity else []
    rated = [word for pair in pairs for term in pair.words for word in term.lower().split()]
    rho = similarity(given, vectors(list(dict.fromkeys(known + rated))), build=False)
    return [*analogies(vectors(known), questions), rho, seconds]


def our_rows(given, tokens, questions, lexicon):
    """The mean over the seeds, and the lexicon-only control of the last."""
    rows = []
    for seed in range(1, given.seeds + 1):
        out = given.work / f"{lexicon}-{seed}"
        flags = ["--language", given.language, "--lexicon", lexicon, "--dim", given.dim, "--seed", seed, "--threads", 1]
        seconds = processor_seconds([*SYNSEM, "train", "cbsowm", tokens, *flags, "--slim", "--out", out], out)
        model = synsem.load(out)
        rows.append([*analogies(model, questions), similarity(given, model, build=True), seconds])
    control = [*analogies(lexicon_only(model, []), questions), np.nan, np.nan]
    return {f"Ours, lexicon {lexicon}": np.mean(rows, axis=0), f"Lexicon only, {lexicon}": control}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus")
    parser.add_argument("questions")
    parser.add_argument("--similarity")
    parser.add_argument("--language", required=True)
    parser.add_argument("--lexicons", nargs="*", default=["auto", "learned"])
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--dim", type=int, default=100)
    parser.add_argument("--seeds", type=int, default=3)
    given = parser.parse_args()
    given.work.mkdir(parents=True, exist_ok=True)
    tokens = given.work / "tokens.txt"
    if not tokens.exists():
        tokens.write_bytes(subprocess.check_output([*SYNSEM, "tokenise", given.corpus, "--language", given.language]))
    questions = read_questions(given.questions, given.language).query("split == 'test'").reset_index(drop=True)
    rows = {}
    for lexicon in given.lexicons:
        rows |= our_rows(given, tokens, questions, lexicon)
    rows["fastText"] = fasttext_row(given, tokens, questions)
    print(hardware(), end="\n\n")
    print("| System | Analogies | Semantic ones | Similarity | Processor seconds |\n|---|--:|--:|--:|--:|")
    for name, (every, semantic, rho, seconds) in rows.items():
        print(f"| {name} | {every:.1f} | {semantic:.1f} | {rho:.3f} | {seconds:.0f} |".replace("nan", ""))
