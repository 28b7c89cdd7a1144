"""PAS-CLBLM (H14 section 3.3) is PAS-LBLM with composed phrases, such as "heavy rain", among the context words.

In kernels/pas.py, `_compose` computes equation 7, `_decompose` its gradient, and `train_pas` takes the steps.
"""

from typing import Literal, Self

from pydantic import Field, model_validator

from synsem.common.errors import SynsemError
from synsem.models.families import SOUND_PAS, pas_model
from synsem.models.model import Architecture, Settings
from synsem.models.settings import PasSettings


class ClblmSettings(PasSettings):
    composition: Literal["add-l", "add-nl", "wadd-l", "wadd-nl", "tuples"] = Field(
        "wadd-nl", description="A function of H14's Table 2, or tuples, which gives frequent phrases their own vectors."
    )
    tuples: int = Field(100_000, ge=1, description="How many phrases of each category get a vector of their own.")
    topic_share: float = Field(
        0.0, ge=0, lt=1, description="The share of `dim` that is a topic part, which is trained on windows of words."
    )
    topic_epochs: int = Field(12, ge=1, description="Passes over the corpus for the topic part.")
    typical_weight: float = Field(
        0.0, ge=0, description="Add to each verb its mean subject and mean object, each at this length."
    )
    damping: float = Field(
        0.0, ge=0, description="Shorten frequent words: one with this share of the tokens counts half. 0 shortens none."
    )
    fit_weight: float = Field(
        0.0, ge=0, description="In a phrase with a subject, a noun counts 1 + this times its cosine with the verb."
    )

    @model_validator(mode="after")
    def _has_both_parts(self) -> Self:
        if not self.topic_share and (self.typical_weight or self.damping):
            raise SynsemError("typical_weight and damping need a topic part. Set them to 0, or topic_share above 0.")
        if self.topic_share and self.topic_share * self.dim < 1:
            raise SynsemError("topic_share leaves the topic part no dimension. Raise it, or raise dim.")
        return self

    def ignored(self) -> dict[str, str]:
        ignored = {} if self.topic_share else {"topic_epochs": "topic_share above 0"}
        if self.composition != "tuples":
            ignored["tuples"] = "composition set to tuples"
        return ignored


_BEST: dict[str, Settings] = {
    "Add_l, centred, with a logistic loss": SOUND_PAS | {"composition": "add-l"},
    "a topic part": {"dim": 256, "topic_share": 0.75},
    "typical subjects and objects": {"typical_weight": 0.4},
    "nouns weighted by their fit": {"fit_weight": 4.0},
    "frequent words damped": {"damping": 1e-3},
}
MODEL = pas_model(
    "pas-clblm", "PAS-CLBLM", ClblmSettings, Architecture(structure=True, composes=True), best_steps=_BEST
)
