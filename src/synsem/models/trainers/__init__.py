"""The trainers of the papers' models, which hold the parameters and feed examples to the kernels."""
