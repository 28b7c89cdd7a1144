from synsem.vectors.plausibility import SLOTS, Predictor  # noqa: F401
