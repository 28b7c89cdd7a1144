"""Compares CBSOWM's best recipe with fastText's skip-gram in one language, on the same tokens and dimensions.

    python benchmarks/languages.py novels.tar.xz questions.txt --language cs --work scratch/

It needs `pip install fasttext`. Models are kept in the work folder, and are not trained again if they are there.
"""

import argparse
import json
import resource
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
import pandas as pd
from machine import hardware

import synsem
from synsem.evaluation.analogy import PairBootstrap, answer
from synsem.evaluation.questions import ROLES, read_questions
from synsem.report.effects import Effect
from synsem.vectors.exchange import write_vectors

SYNSEM = [sys.executable, "-m", "synsem"]
# Trains on one thread, and writes the vectors of the vocabulary and of any further words.
FASTTEXT = """
import sys, fasttext
text, dim, out, *more = sys.argv[1:]
model = fasttext.train_unsupervised(text, "skipgram", dim=int(dim), thread=1, verbose=0)
words = [word for word in model.words if word != "</s>"] + more
with open(out, "w", encoding="utf-8") as file:
    for word in words:
        print(word, *(f"{value:.5g}" for value in model[word].tolist()), file=file)
"""
BEST = ["cbsowm", "--recipe", "best"]
SYSTEMS = {
    "default": BEST,
    "learned": [*BEST, "--lexicon", "learned"],
    "default, untrained": ["cbom", "--epochs", "0", "--syntactic-weight", "1"],
    "learned, untrained": ["cbom", "--epochs", "0", "--syntactic-weight", "1", "--lexicon", "learned"],
}


def processor_seconds(command, out):
    """Run a command that makes `out`, unless it has been run before."""
    record = Path(f"{out}.seconds")
    if not record.exists():
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run(list(map(str, command)), check=True)
        record.write_text(json.dumps(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before))
    return json.loads(record.read_text())


def fasttext(given, text, out, unseen=()):
    seconds = processor_seconds([sys.executable, "-c", FASTTEXT, text, given.dim, out, *unseen], out)
    return [out], seconds


def ours(given, name, text, folder, seeds, unseen=()):
    """Train a system with each seed. Returns its files of exported vectors, and the mean time of training."""
    files, times = [], []
    for seed in range(1, seeds + 1):
        out = folder / f"{name}-{seed}"
        flags = ["--language", given.language, "--dim", given.dim, "--seed", seed, "--threads", 1, "--out", out]
        times.append(processor_seconds([*SYNSEM, "train", *SYSTEMS[name], text, *flags], out))
        model = synsem.load(out).with_built(unseen)
        write_vectors(model.words, model.vectors, file := f"{out}.bin")
        files.append(file)
    return files, np.mean(times)


def accuracy(answers, among):
    bootstrap = PairBootstrap(answers[0])
    replicates = np.array([100 * bootstrap.mean(own["correct"].astype(float), among) for own in answers])
    return Effect({len(answers): replicates[:, 0]}, replicates[:, 1:].mean(axis=0), bootstrap.units(among))


def shown(effect):
    return "{:.1f} [{:.1f}, {:.1f}]".format(effect.value, *effect.interval())


def table(systems, questions, asked=True):
    """`systems` has the files and the time of each. Only `asked` questions whose words fastText has count."""
    answers = {name: [answer(synsem.load(file), questions) for file in files] for name, (files, _) in systems.items()}
    among = answers["fastText"][0]["known"] & asked
    held_out = among & (questions["split"] == "test")
    print(f"\n{among.sum():,} questions, of which {held_out.sum():,} are held out.\n")
    kinds = sorted(set(questions.loc[held_out, "kind"]))
    rows = [["System", "Held out", "Lead over fastText", *kinds, "All", "Processor seconds"]]
    rows.append(["---"] * len(rows[0]))
    baseline = accuracy(answers["fastText"], held_out)
    for name, own in answers.items():
        score = accuracy(own, held_out)
        cells = [name, shown(score), shown(score - baseline)]
        cells += [f"{accuracy(own, held_out & (questions['kind'] == kind)).value:.1f}" for kind in kinds]
        rows.append([*cells, f"{accuracy(own, among).value:.1f}", f"{systems[name][1]:.0f}"])
    print("\n".join(f"| {' | '.join(row)} |" for row in rows), flush=True)


def withhold(tokens, questions, out):
    """Take about half of the syntactic questions' answers out of the text, picked by a hash. Returns those words."""
    lines = [line.split() for line in tokens.read_text(encoding="utf-8").splitlines()]
    counts = pd.Series([word for line in lines for word in line]).value_counts()
    answers = set(questions.loc[questions["kind"] == "syntactic", "d"]) & set(counts.index[counts >= 5])
    unseen = {word for word in answers - set(questions["c"]) if zlib.crc32(word.encode()) % 2}
    out.write_text("".join(" ".join(w for w in line if w not in unseen) + "\n" for line in lines), encoding="utf-8")
    return sorted(unseen)


def seen_words(given, tokens, questions):
    systems = {"fastText": fasttext(given, tokens, given.work / "fasttext.txt")}
    systems |= {name: ours(given, name, given.corpus, given.work, given.seeds) for name in SYSTEMS}
    table(systems, questions)


def unseen_words(given, tokens, questions):
    """Questions whose answer was withheld. Every withheld word is a candidate, and one that is not built is wrong."""
    (folder := given.work / "withheld").mkdir(exist_ok=True)
    unseen = withhold(tokens, questions, text := folder / "tokens.txt")
    systems = {"fastText": fasttext(given, text, folder / "fasttext.txt", unseen)}
    systems |= {name: ours(given, name, text, folder, 1, unseen) for name in ("default", "learned")}
    asked = questions["d"].isin(unseen) & ~questions[ROLES[:3]].isin(unseen).any(axis=1)
    print(f"\n{len(unseen)} words were withheld.")
    table(systems, questions, asked & (questions["kind"] == "syntactic"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus")
    parser.add_argument("questions")
    parser.add_argument("--language", required=True)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--dim", type=int, default=150)
    parser.add_argument("--seeds", type=int, default=3)
    given = parser.parse_args()
    given.work.mkdir(parents=True, exist_ok=True)
    tokens = given.work / "tokens.txt"
    tokens.write_bytes(subprocess.check_output([*SYNSEM, "tokenise", given.corpus, "--language", given.language]))
    questions = read_questions(given.questions, given.language)
    print(hardware())
    seen_words(given, tokens, questions)
    unseen_words(given, tokens, questions)
