"""Forwards these names until their importers follow them."""

from synsem.text.containers import STANDARD_INPUT, list_files, paths

__all__ = ["STANDARD_INPUT", "list_files", "paths"]
