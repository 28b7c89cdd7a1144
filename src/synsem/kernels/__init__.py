"""Numba code: arrays in, arrays out, no files and no config."""
