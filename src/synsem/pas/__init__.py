"""From text to predicate-argument structures (PAS): parsers, dependency trees and the rules."""
