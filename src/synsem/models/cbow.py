"""CBOW (MS15 section 2) predicts a word from the sum of the vectors around it.

`learn_example` in kernels/cbow.py takes a step on its equations 3 to 5.
"""

from synsem.models.families import window_model
from synsem.models.model import Architecture
from synsem.models.settings import BagSettings

MODEL = window_model("cbow", "CBOW", BagSettings, Architecture(bag="word"))
