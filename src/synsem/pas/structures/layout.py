"""The layout of the arrays in which predicate-argument structures are stored, one structure a row."""

CATEGORIES = ("adj_arg1", "noun_arg1", "verb_arg12", "prep_arg12")
ADJ_ARG1, NOUN_ARG1, VERB_ARG12, PREP_ARG12 = range(4)

# PREDICATE, ARG1 and ARG2 are positions among a sentence's tokens. LINK1 and LINK2 each point to another of the
# sentence's structures, which makes a phrase of that argument, as "heavy rain" does of "rain" (H14 section 3.3).
CATEGORY, PREDICATE, ARG1, ARG2, LINK1, LINK2 = range(6)
COLUMNS = 6
ABSENT = -1

# The columns of a sentences array: where each sentence starts in its shard, which is one part of the corpus.
FIRST_TOKEN, FIRST_STRUCTURE = range(2)
