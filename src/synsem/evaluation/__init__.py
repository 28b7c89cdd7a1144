"""One module per task: vectors in, a tidy frame out."""
