"""Forwards these names until their importers follow them."""

from synsem.text.prose import MAX_SENTENCE, parseable
from synsem.text.streams import bounded_lines, tidy

__all__ = ["MAX_SENTENCE", "bounded_lines", "parseable", "tidy"]
