"""The errors that a user can fix, such as a bad setting or a missing file."""

import difflib
import functools
from collections.abc import Callable, Iterable


class SynsemError(Exception):
    """An expected failure. Its message names the cause and the remedy, and is shown without a traceback."""


def unknown(kind: str, name: object, known: Iterable[str]) -> SynsemError:
    """Return the error for a name that is not in `known`. It suggests the closest name, and lists them all."""
    known = list(known)
    close = difflib.get_close_matches(str(name), known, 1)
    hint = f"Did you mean '{close[0]}'? " if close else ""
    return SynsemError(f"Unknown {kind} '{name}'. {hint}Allowed: {', '.join(known)}.")


class UnknownWordError(SynsemError, KeyError):
    """Raised for an out-of-vocabulary word. `matches` lists known words with a similar spelling."""

    def __init__(self, word: str, matches: list[str] | Callable[[], list[str]], hint: str = "") -> None:
        """The search for matches is slow, so it may be given as a function, which runs only if they are wanted."""
        super().__init__(word)
        self.word = word
        self._matches = matches
        self._hint = hint

    @functools.cached_property
    def matches(self) -> list[str]:
        return self._matches() if callable(self._matches) else self._matches

    def __reduce__(self) -> tuple[type, tuple[str, list[str], str]]:
        return UnknownWordError, (self.word, self.matches, self._hint)

    def __str__(self) -> str:
        close = f" Close matches: {', '.join(self.matches)}." if self.matches else ""
        return f"The model has no vector for '{self.word}'.{close}{self._hint}"
