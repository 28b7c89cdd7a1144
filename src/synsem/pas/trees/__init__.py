"""Reads dependency trees from CoNLL-U, and gives them one shape whatever their label scheme."""
