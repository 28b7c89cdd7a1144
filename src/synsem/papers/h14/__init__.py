"""Hashimoto, Stenetorp, Miwa and Tsuruoka 2014."""
