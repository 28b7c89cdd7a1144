"""Results that are in neither paper: users' experiments, scaling, and the best recipe."""
