"""Extracts predicate-argument structures from trees or from Enju's output (H14 sections 3.1 and 4)."""
