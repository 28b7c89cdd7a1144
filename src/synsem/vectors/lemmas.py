from synsem.vectors.side_tables import corpus_lemmas, find_tagged, lemma_rows  # noqa: F401
