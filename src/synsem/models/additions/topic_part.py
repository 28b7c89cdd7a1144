"""The topic part of PAS-CLBLM's vectors (the setting `topic_share`), which a CBOM learns from windows of lemmas.

Structures say which words can replace each other, and wide windows say which words belong to one topic. People judge
phrases by both. So each word's vector joins one of each kind, and the two are trained side by side on the same corpus.
"""

from synsem.models.cbom import CbomSettings
from synsem.models.pas_clblm import ClblmSettings
from synsem.morphology.segmentation import NULL, Segmentation

OUTPUT_WEIGHT = 0.7  # of a word's output vector in its topic vector
BIAS_DIM = 1  # every word has the empty suffix, whose one dimension can take up how frequent a target is


def topic_settings(settings: ClblmSettings) -> CbomSettings:
    """The CBOM's settings. Its window is that of the best CBSOWM."""
    return CbomSettings(
        dim=settings.topic_dim + BIAS_DIM,
        syntactic_dim=BIAS_DIM,
        epochs=settings.topic_epochs,
        rate=0.1,
        window=10,
        average=True,
        output="negative",
        output_weight=OUTPUT_WEIGHT,
        reuse=16,
        step_limit=0.1,
        seed=settings.seed,
        subsample=settings.subsample,
        parallel=settings.parallel,
    )


def lemmas_as_stems(words: list[str]) -> Segmentation:
    """With these stems, `cause_NN` and `cause_VB` learn from each other's windows."""
    return Segmentation(words, {word: (word.rpartition("_")[0], NULL) for word in words})
