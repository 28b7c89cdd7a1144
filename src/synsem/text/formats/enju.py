"""The output of the Enju parser. It lists links between words and not the text, so only PAS models can read it."""

import re
from collections import Counter
from collections.abc import Iterator

from synsem.io.containers import Unsuitable
from synsem.io.parser_rows import first_rows, split_row
from synsem.text.formats import Format
from synsem.text.formats.conllu import starts_with_rows

ENJU_FIELDS = 12
ENJU_LABELS = frozenset(("ROOT", "MOD", "ARG1", "ARG2", "ARG3", "ARG4", "ARG5"))
ENJU_NO_PARSE = ("Parsing failure", "Empty line")
_OTHER_OUTPUTS = {
    "stand-off output (-so)": re.compile(r"^\d+\s+\d+\s+sentence id=\S+ parse_status=", re.MULTILINE),
    "XML output (-xml)": re.compile(r"\A(?:<[^<>]*>\s*){0,5}<sentence id=\S+ parse_status="),
    "CoNLL-style output": re.compile(
        r"^0(?:\s+ROOT){6}:|^\d+(?:\t\S+){4}\t[a-z_]+_arg\d+(?:\t\w+:-?\d+)*$", re.MULTILINE
    ),
}


def is_enju_row(line: str) -> bool:
    if line.strip() == "Empty line" or line.startswith("Parsing failure:"):
        return True
    fields = split_row(line, ENJU_FIELDS) if "ARG" in line or "ROOT" in line or "MOD" in line else None
    return fields is not None and fields[6] in ENJU_LABELS and fields[4].lstrip("-").isdecimal()


def other_output(head: str) -> str | None:
    """Which of Enju's outputs this is, if not the default one."""
    start = "\n".join(first_rows(head))
    return next((name for name, pattern in _OTHER_OUTPUTS.items() if pattern.search(start)), None)


def _paragraphs(name: str, pieces: Iterator[str], notes: Counter[str]) -> Iterator[str]:
    raise Unsuitable(name, "Enju's output, which lacks some words; give it to a PAS model as a parsed corpus")


def _recognises(name: str, head: str) -> bool:
    return starts_with_rows(head, is_enju_row) or bool(other_output(head))


FORMAT = Format("enju", _recognises, _paragraphs, (".enju",))
