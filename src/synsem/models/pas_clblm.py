"""PAS-CLBLM (H14 section 3.3) is PAS-LBLM with composed phrases, such as "heavy rain", among the context words.

In kernels/pas.py, `_compose` computes equation 7, `_decompose` its gradient, and `train_pas` the updates.
"""

from typing import Literal, Self

from pydantic import Field, model_validator

from synsem.common.errors import SynsemError
from synsem.models.model import Architecture
from synsem.models.pas_family import BY_ROLE, CENTRED_LOGISTIC, KEPT_PHRASES, pas_model
from synsem.models.pas_settings import PasSettings


class ClblmSettings(PasSettings):
    model = "pas-clblm"
    shaping = ("dim", "composition", "topic_share")

    composition: Literal["add-l", "add-nl", "wadd-l", "wadd-nl", "tuples"] = Field(
        "wadd-nl", description="A function of H14's Table 2, or tuples, which gives frequent phrases their own vectors."
    )
    tuples: int = Field(100_000, ge=1, description="How many phrases of each category get a vector of their own.")
    topic_share: float = Field(
        0.0, ge=0, lt=1, description="The share of `dim` that is a topic part, which is trained on windows of words."
    )
    topic_epochs: int = Field(12, ge=1, description="Training epochs of the topic part.")
    typical_weight: float = Field(
        0.0,
        ge=0,
        description="In a phrase, add to the verb its subjects and objects in similar clauses, at this share of its "
        "length. Above 0, the corpus's phrases are stored.",
    )
    damping: float = Field(
        0.0, ge=0, description="SIF weighting: a word with this share of the tokens counts half. 0 weights none."
    )
    fit_weight: float = Field(
        0.0, ge=0, description="In a phrase with a subject, a noun counts 1 + this times its cosine with the verb."
    )
    role_weight: float = Field(
        0.0, ge=0, description="The length of the part of a clause's vector that tells subject from object."
    )

    @property
    def stores_phrases(self) -> bool:
        return self.keep_phrases or self.typical_weight > 0

    @property
    def topic_dim(self) -> int:
        return int(self.topic_share * self.dim)

    @property
    def parts(self) -> int:
        return 2 if self.topic_dim else 1

    @property
    def topic_epochs_per_epoch(self) -> float:
        return self.topic_epochs / max(self.epoch_count, 1) if self.topic_dim else 0

    @property
    def composition_function(self) -> str:
        return self.composition

    @property
    def tuples_per_category(self) -> int:
        return self.tuples if self.composition == "tuples" else 0

    @model_validator(mode="after")
    def _has_both_parts(self) -> Self:
        if not self.topic_share and self.damping:
            raise SynsemError("damping needs a topic part. Set it to 0, or topic_share above 0.")
        if self.topic_share and not self.topic_dim:
            raise SynsemError("topic_share leaves the topic part no dimension. Raise it, or raise dim.")
        return self

    def ignored(self) -> dict[str, str]:
        ignored = {} if self.topic_share else {"topic_epochs": "topic_share above 0"}
        if self.composition != "tuples":
            ignored["tuples"] = "composition set to tuples"
        return ignored


_step = ClblmSettings.model_construct
_BEST = {
    "negatives by role": BY_ROLE,
    "Add_l, centred, with a logistic loss": _step(**CENTRED_LOGISTIC.named(), composition="add-l"),
    "a topic part": _step(dim=256, topic_share=0.75),
    "SIF weighting": _step(damping=1e-3),
    "nouns weighted by their fit": _step(fit_weight=4.0),
    "the corpus's phrases": KEPT_PHRASES,
    "typical subjects and objects": _step(typical_weight=0.5),
    "roles": _step(role_weight=0.6),
}
MODEL = pas_model("PAS-CLBLM", ClblmSettings, Architecture(structure=True, composes=True), _BEST)
