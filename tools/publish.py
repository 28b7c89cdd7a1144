"""Replaces docs/results with the working folder's results/pages, and writes the README's table from them."""

import re
import shutil
from pathlib import Path

from synsem.papers.summary.replication import readme_table

ROOT = Path(__file__).resolve().parents[1]
PAGES, README = ROOT / "docs/results", ROOT / "README.md"


def readme() -> str:
    table = readme_table(PAGES / "claims.tsv")
    return re.sub(r"(?<=<!-- table: claims -->\n)(\|.*\n)*", lambda _: f"{table}\n", README.read_text(encoding="utf-8"))


if __name__ == "__main__":
    made = {path.name: path for path in Path("results/pages").glob("[!.]*")}
    for path in made.values():
        shutil.copyfile(path, PAGES / path.name)
    for path in PAGES.iterdir():
        if made and path.name not in made:
            path.unlink()
    README.write_text(readme(), encoding="utf-8")
