"""The models, one to a module. `model.py` says what such a module declares, and `fit.py` trains any of them.

trainers/     train as the papers say, and return raw tables
additions/    what the best recipe adds before and after that
continued/    starts a trainer from a stored model
wiring/       puts those three together for each family of models
"""
