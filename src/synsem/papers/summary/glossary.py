"""The terms of the tables and figures. The report and the pages define them once."""

from synsem.papers.statistics.verdicts import MEANINGS

TERMS = {
    "Reproduces?": "The verdict on the benchmark's own items, with training seeds as the only noise.",
    "Generalises?": "The verdict on other items, whose noise the interval adds. For SVO, we pool two other "
    "benchmarks of verbs, KS2013 and ML2008.",
    **{verdict.capitalize(): meaning for verdict, meaning in MEANINGS.items()},
    "Intervals": "They are in brackets. Those of scores are at 95%, over items and seeds. Those of claims are "
    "widened for the number of claims. ± is the standard deviation over seeds. Two models of a column differ "
    "beyond the noise of items and seeds if their scores are further apart than its margin. That is the widest of "
    "their paired intervals.",
    "Alternative": "The effect if the models are trained otherwise than the paper states. If that flips the verdict, "
    "the other verdict follows in brackets.",
    "Rho, points": "Rho is Spearman's rank correlation between a model's similarities and people's ratings. "
    "Points are differences between percentages.",
    "Analogy": "a is to b as c is to d, as in big, bigger, small, smaller. Semantic ones are about meaning, and "
    "syntactic ones about word forms.",
    "Cosine": "That between d − b and d − c, which is 0 at a right angle. Its control is the plain cosine of c and d.",
    "Coefficient, AUC": "A negative logistic coefficient ties right answers to small cosines. An AUC is the chance "
    "that a number ranks a right answer above a wrong one.",
    "Noun-verb similarity": "How close a noun and a verb are in meaning, such as disappearance and vanish.",
    "POS induction": "The percentage of tokens tagged rightly, when each cluster of words takes its commonest part of "
    "speech.",
    "Phrase benchmarks": "AN, NN and VO are adjective-noun, noun-noun and verb-object phrases. SVO-SVO compares two "
    "subject-verb-object phrases, and SVO-V a phrase with a verb. Averaged scores use each pair's mean rating.",
}
