"""Inflection, from the lemma table that lemminflect ships."""

import csv
import gzip
import importlib.metadata
from pathlib import Path

from synsem.morphology.segmentation import Splits

# Forms that the table inflects from a rare or unrelated word, and that are nearly always words in their own
# right. The list is model-labelled, from the frequent words of Wikipedia.
_LOOKALIKES = frozenset(
    """abode bates bit cola crew dive graffiti ground insignia laden media number opera parsons rent salamis
    stamina wales weed wicked wound flatter could evening might should would""".split()  # noqa: SIM905
)
_CLASSES = ("aux", "verb", "adj", "adv", "noun")  # the first to inflect a form decides its base


def _suffix(form: str, base: str, word_class: str) -> str | None:
    if word_class == "noun":
        return None if form.endswith("ics") and base in ("physic", "mechanic", "optic", "ethic") else "s"
    if word_class in ("adj", "adv"):
        if form.endswith("st"):
            return "est"
        return "er" if form.endswith(("er", "re", "se", "ss")) else None  # as in more, worse and less
    if base == "be":
        return {"is": "s", "was": "ed", "were": "ed", "been": "ed", "being": "ing"}.get(form)
    if word_class == "aux" and base not in ("have", "do"):
        return None  # "would" is no past of "will" in today's English
    if form.endswith("ing"):
        return "ing"
    return "s" if form.endswith("s") else "ed"


def inflection_table() -> Path:
    """The path of lemminflect's table. Importing that package would load spaCy and two neural models."""
    return Path(
        str(importlib.metadata.distribution("lemminflect").locate_file("lemminflect/resources/lemma_lu.csv.gz"))
    )


def inflections() -> Splits:
    """Each inflected form's base and suffix. Irregular forms take the regular suffix: went = go + ed."""
    with gzip.open(inflection_table(), "rt", encoding="utf-8") as handle:
        rows = sorted(csv.reader(handle, quoting=csv.QUOTE_NONE), key=lambda row: _CLASSES.index(row[1]))
    steps: Splits = {}
    sciences = {form for form, _, lemmas in rows if form.endswith("ics") and lemmas.split("/")[0] == form}
    whole = _LOOKALIKES | sciences
    for form, word_class, lemmas in rows:
        bases = [base for base in lemmas.split("/") if base.replace("-", "") != form]
        if form in steps or form in whole or not (form.isalpha() and form.islower() and bases):
            continue
        base = next((base for base in bases if base.isalpha()), bases[0].replace("-", ""))
        suffix = _suffix(form, base, word_class)
        if base.islower() and suffix:
            steps[form] = base, suffix
    return steps
