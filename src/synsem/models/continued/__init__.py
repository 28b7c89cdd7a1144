"""Continued training: what a stored model passes on, and how each family's trainer takes it up."""
