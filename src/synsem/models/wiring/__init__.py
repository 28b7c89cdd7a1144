"""For each family of models: the paper's trainer, put together with our additions and with continued training."""
