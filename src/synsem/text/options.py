"""Forwards these names until their importers follow them."""

from synsem.text.reader import Reading, refuse_ignored

__all__ = ["Reading", "refuse_ignored"]
