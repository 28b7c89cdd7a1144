"""CBSOW (MS15 section 3.2) joins CBOW's sum, as a semantic half, to CSOW's sequence, as a syntactic half.

`learn_example` in kernels/cbow.py takes a step on its equation 7.
"""

from synsem.models.families import window_model
from synsem.models.model import Architecture
from synsem.models.settings import SequenceSettings, SplitSettings


class CbsowSettings(SplitSettings, SequenceSettings):
    pass


MODEL = window_model("cbsow", "CBSOW", CbsowSettings, Architecture(bag="word", sequence="word"))
