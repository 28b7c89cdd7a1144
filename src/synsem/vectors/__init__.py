"""Queries a model. Nothing here needs Numba.

Each kind of model is a type, which reads its own stored tables:

    WordVectors                   words.py          words and their vectors
        Vectors                   queries.py        the queries that every model answers
            MorphologicalVectors  morphological.py  with stems and suffixes: CBOM, CBSOWM and decomposed vectors
            ParsedVectors         parsed.py         of a parsed corpus, so that the words are lemma_TAG
                PasVectors        pas.py            with H14's composition function and prediction weights
"""
