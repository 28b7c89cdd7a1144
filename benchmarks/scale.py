"""Time and memory of each stage at two corpus sizes, for docs/performance.md.

    python benchmarks/scale.py [--tokens 17000000 170000000]

The text is generated, with a vocabulary that keeps growing. The workflow itself runs it, one job at a time.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np
from machine import hardware

from synsem.io.downloads import packaged

_STEP, _LINE = 1_000_000, 1000
_TRAINING = "training={words: {dim: 48}, glove: {epochs: 1, window: 5}}"


def generate(path: Path, tokens: int) -> None:
    """Zipf's law with a steeper tail, as in real text. The analogy words are among the frequent ones."""
    generator = np.random.default_rng(0)
    real = sorted({word for word in packaged("analogies").read_text().lower().split() if word.isalpha()})
    names = np.array([*real, *(f"w{rank:x}" for rank in range(len(real), 1 << 18))], object)
    with path.open("w") as out:
        for _ in range(tokens // _STEP):
            head, tail = 8000 ** generator.random(_STEP), 8000 * generator.random(_STEP) ** -1.0
            ranks = np.where(generator.random(_STEP) < 0.9, head, np.minimum(tail, 1e12)).astype(np.int64) - 1
            words, rare = names[np.minimum(ranks, len(names) - 1)], ranks >= len(names)
            words[rare] = [f"w{rank:x}" for rank in ranks[rare].tolist()]
            out.writelines(" ".join(line) + "\n" for line in words.reshape(-1, _LINE).tolist())


def stages(tokens: int) -> tuple[dict[str, list[dict[str, float]]], int]:
    with tempfile.TemporaryDirectory() as work:
        generate(Path(work, "text.txt"), tokens)
        command = [sys.executable, "-m", "synsem", "run", "results/table1.tsv", "--cores", "1", "--config"]
        subprocess.run(
            [*command, "corpus=text.txt", "lexicon=inflect", "models=[cbow,glove]", _TRAINING],
            cwd=work,
            check=True,
            capture_output=True,
        )
        uses = defaultdict(list)
        records = (json.loads(path.read_text()) for path in Path(work, "results/provenance").rglob("*.json"))
        for job in {record["outputs"][0]: record for record in records}.values():
            model = job["settings"].get("settings", {}).get("model", "")
            uses[f"{job['use']['rule']} {model}".strip()].append(job["use"])
        return uses, json.loads(next(Path(work).glob("results/corpora/*/corpus.json")).read_text())["types"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tokens", type=int, nargs=2, default=[17_000_000, 170_000_000])
    few, many = parser.parse_args().tokens
    stages(_STEP)  # compiles the kernels
    (small, small_types), (large, large_types) = stages(few), stages(many)
    print(f"{hardware()}. {few:,} tokens of {small_types:,} types, then {many:,} of {large_types:,}.\n")
    print("| Rule | Seconds | Growth per token | Peak MB |\n|---|--:|--:|--:|")
    for rule in sorted(small):
        seconds = [sum(use["seconds"] for use in uses[rule]) for uses in (small, large)]
        memory = ", ".join(str(max(use["peak_mb"] for use in uses[rule])) for uses in (small, large))
        growth = seconds[1] / many / (seconds[0] / few)
        print(f"| {rule} | {seconds[0]:.1f}, {seconds[1]:.1f} | {growth:.2f} | {memory} |")


if __name__ == "__main__":
    main()
