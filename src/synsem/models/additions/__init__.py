"""What the best recipe adds to the papers' models. None of it runs under the paper recipe."""
