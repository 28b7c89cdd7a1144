"""What is left out of a corpus, and how the user hears of it."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from synsem.common.errors import SynsemError
from synsem.common.progress import log

_NAMED = 10  # files for each reason


class Unsuitable(SynsemError):
    """Raised for a file that holds no text to read, before any is taken from it. A corpus goes on without it."""

    def __init__(self, name: str, reason: str) -> None:
        super().__init__(name, reason)
        self.name, self.reason = name, reason

    def __str__(self) -> str:
        return f"{self.name} is {self.reason}."


class Skipped:
    """The files that were passed over, by reason. As a string, it is a sentence that names them."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self._names: defaultdict[str, list[str]] = defaultdict(list)

    def add(self, name: object, reason: str) -> None:
        self.counts[reason] += 1
        if self.counts[reason] <= _NAMED:
            self._names[reason].append(str(name))
        else:
            log.info("Skipped %s (%s).", name, reason)

    def update(self, other: "Skipped") -> None:
        self.counts += other.counts
        for reason, names in other._names.items():
            self._names[reason] = (self._names[reason] + names)[:_NAMED]

    def __str__(self) -> str:
        groups = []
        for reason, count in self.counts.most_common(_NAMED):
            more = f" and {count - _NAMED:,} more" if count > _NAMED else ""
            groups.append(f"{', '.join(self._names[reason])}{more} ({reason})")
        if others := sum(count for _, count in self.counts.most_common()[_NAMED:]):
            groups.append(f"and {others:,} for other reasons")
        return f"Skipped {'; '.join(groups)}." if groups else ""


def warn_once(notes: Counter[str], kind: str, message: str) -> None:
    """Count something in `notes`. Only the first of its kind is a warning, since a corpus may have a million files."""
    log.log(logging.DEBUG if notes[kind] else logging.WARNING, "%s", message)
    notes[kind] += 1


@contextmanager
def muted() -> Iterator[None]:
    """Log nothing, during a first look at a corpus."""
    was, log.disabled = log.disabled, True
    try:
        yield
    finally:
        log.disabled = was
