"""The terms that captions define, each in one place."""

ANALOGY = "An analogy asks: a is to b as c is to what? For big, bigger and small, the answer d is smaller."
KINDS = "Semantic questions are about meaning, such as capitals, and syntactic ones about word forms, such as plurals."
COSINE = (
    "In an analogy such as big (a), bigger (b), small (c), smaller (d), the cosine is that between the vectors "
    "d − b and d − c. It is 0 if they are orthogonal, that is, at right angles."
)
COEFFICIENT = "A negative logistic coefficient means that questions with a smaller cosine are more often answered."
POINTS = "Points are differences between two percentages."
RHO = "Rho is Spearman's rank correlation between a model's similarities and people's ratings, where 1 is perfect."
NOUN_VERB = "Noun-verb similarity asks how close a noun and a verb are in meaning, such as disappearance and vanish."
POS = (
    "POS induction clusters the word vectors, and gives each cluster its most frequent part of speech (POS). "
    "The score is the percentage of a treebank's tokens that this tags rightly."
)
CONTROL = "Lexicon only is CBOM before any training: it knows just how words split into stems and suffixes."
TWO_WORDS = "AN, NN and VO are adjective-noun, noun-noun and verb-object phrases."
SVO = (
    "SVO-SVO compares two subject-verb-object phrases that differ in their verb, and SVO-V compares the first phrase "
    "with the second verb alone. Averaged scores use each pair's mean rating, and the others use every rating."
)
TRIED_ON_SVO = (
    "One idea of the best PAS-CLBLM, adding a verb's typical arguments, was first tried on the SVO tests, so its "
    "scores on them may be a little high."
)
COMPOSITIONS = "Add sums the word vectors, and Wadd weights them first. The ending _nl adds tanh, and _l does not."
ADDED = "The best word vectors, a baseline, are the semantic halves of CBSOWM's best recipe, scaled, centred and added."
BAG = "The bag of words (BoW) is the nouns and verbs of the sentence, given to the model as further context."
NORMS = (
    "A norm is the length of the vector of weights that Wadd_nl gives to one word of a phrase. The head word is the "
    "noun (arg1) in adj_arg1 and noun_arg1, and the verb (the predicate) in verb_arg12."
)
MODELS = {
    "MS15": "CBOW, skip-gram and GloVe are standard word vectors. The paper extends CBOW with word order (CBSOW), "
    "with stems and suffixes (CBOM), and with both (CBSOWM).",
    "H14": "PAS-LBLM learns word vectors from the predicate-argument structures of parsed text. PAS-CLBLM also learns "
    f"to compose them into phrase vectors. {COMPOSITIONS}",
}
PAPERS = {"MS15": "Mitchell and Steedman 2015", "H14": "Hashimoto et al. 2014"}
