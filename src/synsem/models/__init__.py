"""Settings, training loops, checkpoints and the stored model."""
