"""Turns numbers into Markdown, LaTeX and plots."""
