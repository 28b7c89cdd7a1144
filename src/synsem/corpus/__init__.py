"""Readers, and the vocabulary and token ids that every model shares."""
