"""Measure what `--start-from` learns and what it keeps.

    python benchmarks/more_text.py NEW-TEXT MODEL... [--words 2000000] [--rate RATE]

NEW-TEXT is text for word models, and CoNLL-U for PAS models. In it, 200 words that a model knows get new names. A new
name counts as learned if the word that it stands for is among its ten nearest old words, in the semantic space if
there is one. Each model continues training twice: as it is, and without its training state.
"""

import argparse
import json
import logging
import re
import shutil
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np

import synsem
from synsem.evaluation.ratings import read_pairs
from synsem.evaluation.similarity import similarity
from synsem.io.downloads import packaged
from synsem.io.files import read_json
from synsem.io.streams import read_lines
from synsem.storage.manifest import with_checksum
from synsem.storage.stored import MANIFEST, STATE
from synsem.vectors.parsed import ParsedVectors

RENAMED, FEWEST, MOST = 200, 50, 500  # words, and how often each occurs in the new text
MARK = "xq"  # put before a word, to give it a new name


def renamed_text(source: str, model: synsem.Vectors, words: int, out: Path) -> list[str]:
    """Write the start of the text with some words renamed, and return the model's entries for those."""
    parsed, lines, counts = isinstance(model, ParsedVectors), [], Counter[str]()
    for _, _, line in read_lines(source):
        if words <= 0 and not (parsed and line):
            break
        found = re.findall(r"^\d+\t[^\t]*\t([^\t]*)\t[^\t]*\t(\w\w)", line) if parsed else line.split()
        counts.update(f"{word[0]}_{word[1]}" if parsed else word for word in found)
        lines.append(line)
        words -= len(found)
    known = set(model.words)
    usable = [w for w, n in counts.items() if FEWEST <= n <= MOST and w in known and re.fullmatch("[a-z]{4,}(_NN)?", w)]
    chosen = np.random.default_rng(0).choice(sorted(usable), RENAMED, replace=False).tolist()
    spellings = {entry.removesuffix("_NN") for entry in chosen}
    out.write_text(re.sub(r"\w+", lambda word: MARK * (word[0] in spellings) + word[0], "\n".join(lines) + "\n"))
    return chosen


def without_state(model: str, out: Path) -> Path:
    """A copy with only what format 1 held."""
    shutil.copytree(model, out, ignore=shutil.ignore_patterns(f"{STATE}*", "scoring.npy"))
    info = read_json(out / MANIFEST)
    for key in ("files", "sha256"):
        info[key] = {name: value for name, value in info[key].items() if (out / name).exists()}
    (out / MANIFEST).write_text(json.dumps(with_checksum(info)))
    return out


def scores(model: synsem.Vectors, old_words: set[str]) -> list[float]:
    """Analogies or BiRD, and WordSim-353. New words are taken out, so that the questions and rivals are the same."""
    words = [word for word in model.words if word in old_words]
    model = model.replace(words=words, vectors=model[words])
    task, metric = ("bird", "bird") if isinstance(model, ParsedVectors) else ("analogy", "accuracy")
    first = synsem.evaluate(model, task).set_index("metric").loc[metric, "value"]
    return [first, similarity(model, read_pairs(packaged("wordsim353")), "rho")["value"].iloc[0]]


def percent_learned(model: synsem.Vectors, renamed: list[str], old_words: set[str]) -> float:
    rankings = model.neighbours([MARK + word for word in renamed], 300, model.meaning_space)
    nearest = ([other for other, _ in ranking if other in old_words][:10] for ranking in rankings)
    return 100 * float(np.mean([word in found for word, found in zip(renamed, nearest, strict=True)]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("text")
    parser.add_argument("models", nargs="+")
    parser.add_argument("--words", type=int, default=2_000_000)
    parser.add_argument("--rate", type=float)
    arguments = parser.parse_args()
    logging.getLogger("synsem").setLevel(logging.ERROR)
    print("| Model | New names learned, % | Analogies or BiRD | WordSim-353 |\n|---|--:|--:|--:|")
    for path in arguments.models:
        old, rate = synsem.load(path), {"rate": arguments.rate} if arguments.rate else {}
        name, old_words = old.info["settings"]["model"], set(old.words)
        with tempfile.TemporaryDirectory() as work:
            text = Path(work, "text")
            renamed = renamed_text(arguments.text, old, arguments.words, text)
            starts = path, without_state(path, Path(work, "slim"))
            new = [synsem.train(name, text, start_from=start, **rate) for start in starts]
        learned = [f"{percent_learned(model, renamed, old_words):.0f}" for model in new]
        kept = [[f"{value:.{2 if value < 1 else 1}f}" for value in scores(model, old_words)] for model in (old, *new)]
        cells = [f"{before} → {after} ({fresh})" for before, after, fresh in zip(*kept, strict=True)]
        print(f"| {Path(path).name} | {learned[0]} ({learned[1]}) | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
