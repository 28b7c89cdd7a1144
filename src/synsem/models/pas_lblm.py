"""PAS-LBLM (H14 section 3.2) predicts each word of a predicate-argument structure from the others.

`_predict` in kernels/pas.py computes its equations 1 and 8, and their gradients.
"""

from synsem.models.model import Architecture
from synsem.models.pas_family import BY_ROLE, CENTRED_LOGISTIC, KEPT_PHRASES, pas_model
from synsem.models.pas_settings import PasSettings


class LblmSettings(PasSettings):
    model = "pas-lblm"


_BEST = {
    "negatives by role": BY_ROLE,
    "centred, with a logistic loss": CENTRED_LOGISTIC,
    "the corpus's phrases": KEPT_PHRASES,
}
MODEL = pas_model("PAS-LBLM", LblmSettings, Architecture(structure=True), _BEST)
