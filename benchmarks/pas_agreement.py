"""How well structures from a parser agree with those from a treebank's gold trees, per category.

python benchmarks/pas_agreement.py TREEBANK.conllu [--parser spacy] [--model FOLDER]
"""

import argparse
import bisect
import itertools
import tempfile
from collections import Counter
from pathlib import Path

from synsem.common.errors import SynsemError
from synsem.io.streams import read_lines, tidy
from synsem.pas.parsing.parse import parse_shard
from synsem.pas.parsing.parser_models import PARSERS, default_model
from synsem.pas.structures.layout import CATEGORIES
from synsem.pas.structures.sentences import rows


def characters(text: str) -> int:
    return len("".join(text.split()))


def gold_numbers(parsed: Path, texts: list[str]) -> list[int]:
    """For each parsed sentence, the number of the gold sentence that it starts in. A parser may split one."""
    ends = list(itertools.accumulate(map(characters, texts)))
    numbers, position = [], 0
    for _, _, line in read_lines(parsed):
        if line:
            word, form, *_ = line.split("\t")
            if word == "1":
                numbers.append(bisect.bisect_right(ends, position) + 1)
            position += characters(form)
    if position != ends[-1]:
        raise SynsemError("The parser changed the text, so its sentences cannot be aligned with the gold ones.")
    return numbers


def compare(treebank: Path, parser: str, model: Path) -> None:
    texts = [tidy(line.partition("=")[2]) for _, _, line in read_lines(treebank) if line.startswith("# text =")]
    if not texts:
        raise SynsemError(f"{treebank} has no '# text =' lines. Give a Universal Dependencies treebank.")
    with tempfile.TemporaryDirectory() as scratch:
        shard, parsed = Path(scratch, "text.txt"), Path(scratch, "parsed.conllu.gz")
        shard.write_text("\n".join(texts), encoding="utf-8")
        parse_shard(shard, model, parsed, parser)
        numbers = gold_numbers(parsed, texts)
        found = Counter((numbers[number - 1], *rest) for number, *rest in rows(parsed))
    gold = Counter(rows(treebank))
    print(f"{len(texts):,} sentences\n")
    print("| Category | Gold | Parsed | Precision | Recall | F1 |\n|---|--:|--:|--:|--:|--:|")
    for category in (*CATEGORIES, "all"):
        wanted, given, both = (
            sum(count for row, count in counts.items() if category in (row[1], "all"))
            for counts in (gold, found, gold & found)
        )
        scores = both / max(given, 1), both / max(wanted, 1), 2 * both / max(given + wanted, 1)
        print(f"| {category} | {wanted:,} | {given:,} | " + " | ".join(f"{score:.2f}" for score in scores) + " |")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("treebank", type=Path)
    options.add_argument("--parser", choices=PARSERS, default="spacy")
    options.add_argument("--model", type=Path)
    chosen = options.parse_args()
    try:
        compare(chosen.treebank, chosen.parser, chosen.model or default_model(chosen.parser))
    except SynsemError as error:
        raise SystemExit(str(error)) from None


if __name__ == "__main__":
    main()
