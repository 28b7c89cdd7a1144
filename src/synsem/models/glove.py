"""GloVe (Pennington et al. 2014), a baseline of MS15, fits vectors to the logs of co-occurrence counts.

`train_glove` in kernels/glove.py computes its loss, and its updates.
"""

from pydantic import Field

from synsem.models.model import Architecture, Model
from synsem.models.settings import ContextSettings
from synsem.models.window_family import PADDING, ROW_OVERHEAD


class GloveSettings(ContextSettings):
    model = "glove"

    x_max: float = Field(10.0, ge=1e-9, description="A pair of words that occurs this often has full weight.")
    alpha: float = Field(0.75, ge=0, description="A rarer pair weighs its count over `x_max`, to this power.")

    def ignored(self) -> dict[str, str]:
        return {} if self.alpha else {"x_max": "alpha above 0"}


MODEL = Model(
    "GloVe",
    GloveSettings,
    architecture=Architecture(cooccurrence=True),
    trainer="synsem.models.trainers.glove:GloveTrainer",
    memory=lambda settings, words: 16 * words * (settings.dim + PADDING),
    work=lambda settings: (settings.dim + ROW_OVERHEAD) / 2,
    paper_recipe=GloveSettings.model_construct(window=15, epochs=15, rate=0.05),
    best_recipe={"epochs by size": GloveSettings.model_construct(epochs="auto")},
    usual_epochs=15,
)
