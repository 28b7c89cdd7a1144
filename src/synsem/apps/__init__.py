"""What users do with finished vectors: embed, compare, decompose and plot."""
