"""PAS-LBLM (H14 section 3.2) predicts each word of a predicate-argument structure from the others.

`_predict` in kernels/pas.py computes its equations 1 and 8, and their gradients.
"""

from synsem.models.families import SOUND_PAS, pas_model
from synsem.models.model import Architecture
from synsem.models.settings import PasSettings

_BEST = {"centred, with a logistic loss": SOUND_PAS}
MODEL = pas_model("pas-lblm", "PAS-LBLM", PasSettings, Architecture(structure=True), best_steps=_BEST)
