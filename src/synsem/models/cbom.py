"""CBOM (MS15 section 3.3) is CBOW over the stems and the suffixes of the words in the window.

`learn_example` in kernels/cbow.py takes a step on its equations 8 to 10.
"""

from synsem.models.families import window_model
from synsem.models.model import Architecture
from synsem.models.settings import SplitSettings

MODEL = window_model("cbom", "CBOM", SplitSettings, Architecture(bag="stem", suffix_bag=True))
