"""The loss on held-out text for several values of `step_limit`, which is how its default was chosen.

python benchmarks/shared_steps.py wiki17.txt.xz [--models cbom cbsowm] [--limits 0 0.015]
"""

import argparse
import tempfile
from pathlib import Path

from contenders import prepare
from limits import setup

from synsem.models.wiring.words import WordModelTrainer

HELD_OUT = 40  # one chunk in so many


def held_out_loss(folder: Path, model: str, limit: float) -> float:
    trainer = WordModelTrainer(setup(folder, model, dim=100, step_limit=limit))
    chunks = range(trainer.chunk_count)
    trainer.runner.train(lambda n: trainer.chunk(0, n), [n for n in chunks if n % HELD_OUT], trainer.setup.pool)
    still = (0.0, 0.0)  # learning rates
    loss, terms = trainer.runner.train(
        lambda n: trainer.chunk(0, n)._replace(rates=still), chunks[::HELD_OUT], trainer.setup.pool
    )
    return loss / terms


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--models", nargs="+", default=["cbow", "cbom", "cbsowm", "skipgram"])
    parser.add_argument("--limits", nargs="+", type=float, default=[0, 0.06, 0.015, 0.004])
    given = parser.parse_args()
    print("| Model |", " | ".join(map(str, given.limits)), "|\n|---|" + "--:|" * len(given.limits))
    with tempfile.TemporaryDirectory() as work:
        prepare(given.corpus, Path(work), parsed=False)
        for model in given.models:
            losses = [f"{held_out_loss(Path(work), model, limit):.4f}" for limit in given.limits]
            print(f"| {model} |", " | ".join(losses), "|", flush=True)


if __name__ == "__main__":
    main()
