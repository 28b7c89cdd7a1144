"""Results that draw on both papers: the verdicts on their claims, and the report."""
