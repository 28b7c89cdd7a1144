"""Parsers, trees and predicate-argument structures (H14 sections 3.1 and 4)."""
