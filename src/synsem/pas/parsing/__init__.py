"""Parses prose into dependency trees with spaCy or stanza, and writes the trees as CoNLL-U."""
