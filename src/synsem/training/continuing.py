"""Prepares a stored model for continued training: what it passes on, and what may not change."""

import os
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any, cast

import numpy as np

from synsem.common.errors import SynsemError
from synsem.common.paths import PathLike
from synsem.common.progress import log
from synsem.exchange.loading import load, vectors_checksum
from synsem.models.continued.start import HAS_ADDITIONS, Start
from synsem.models.model import Model, settings_from
from synsem.models.settings import STARTING, ModelSettings
from synsem.morphology.families import follow_bases
from synsem.morphology.lexicons import Lexicon, LexiconOptions, choose_lexicon
from synsem.morphology.segmentation import Splits
from synsem.storage.stored import LEXICON, STATE, ModelInfo
from synsem.storage.zipped import unpacked
from synsem.vectors.morphological import MorphologicalVectors
from synsem.vectors.pas import PasVectors
from synsem.vectors.queries import Vectors

_REMEDY = "start_from takes a folder that `synsem train` wrote, or its zip."


def stored_lexicon(folder: Path, model: Vectors) -> Lexicon | None:
    """The lexicon that a stored model was trained with, if the model says."""
    kind, options = model.info.get("lexicon", ""), model.info.get("lexicon_options", {})
    if f"{LEXICON}.tsv" in model.info["files"]:
        return Lexicon(kind, options, made=folder / f"{LEXICON}.tsv")
    if not kind:
        log.warning("%s does not say which lexicon it had. To split words that it lacks, name the lexicon.", folder)
        return None
    return Lexicon(kind, options) if options else choose_lexicon(LexiconOptions(lexicon=kind), model.language)


def with_own_splits(model: MorphologicalVectors, lexicon: Splits) -> Splits:
    """A model's words stay split as they were, and the lexicon splits the others."""
    own = dict(zip(model.words, model.stems_and_suffixes(), strict=True))
    settings = model.info.get("settings", {})
    if settings.get("smooth") or settings.get("veto"):  # its corpus has corrected the lexicon
        return model.splits | follow_bases(lexicon, own)
    return model.splits | lexicon | own


def _relatives(model: MorphologicalVectors, corpus_words: Iterable[str]) -> dict[str, tuple[str, str]]:
    """For each new word that is a known stem with a known suffix: a stored word with that stem, and the suffix."""
    known = set(model.words)
    relatives = {}
    for word in corpus_words:
        pair = None if word in known else model.splitter.split(word)
        if pair:
            stem, suffix = pair
            commonest_form = model.words[model.splitter.stem_rows[stem][0]]
            relatives[word] = commonest_form, suffix
    return relatives


class Earlier:
    """The model that `start_from` names."""

    def __init__(self, folder: PathLike, model: Model, out: PathLike | None, stack: ExitStack) -> None:
        """A zipped model stays unpacked until `stack` closes."""
        if not isinstance(folder, str | os.PathLike):
            raise SynsemError(f"start_from takes the folder of a stored model, and not {folder!r:.60}.")
        self.folder = stack.enter_context(unpacked(folder)).resolve()
        self.model = model
        self.name = Path(folder).expanduser().resolve().name
        if not model.continues:
            raise SynsemError(
                f"{model.name} cannot continue training from a stored model. Train it on both texts together."
            )
        if self.folder.is_file():
            raise SynsemError(f"{folder} is a file. {_REMEDY}")
        if out is not None and Path(out).expanduser().resolve().is_relative_to(self.folder):
            raise SynsemError(f"The model in {folder} stays as it is. Store the new one in a folder outside it.")
        self.vectors = load(self.folder, verify=True)
        self.info = self.vectors.info
        if "settings" not in self.info:
            raise SynsemError(f"{folder} was not trained by synsem. {_REMEDY}")
        name = self.info["settings"]["model"]
        if name != model.name:
            raise SynsemError(f"{folder} holds a {name} model. Train {name} to continue from it, not {model.name}.")

    @property
    def tokenising(self) -> ModelInfo:
        return cast(ModelInfo, {name: self.info[name] for name in ("tokeniser", "lowercase") if name in self.info})

    def options(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """The given options, with those by which its own text was read as the defaults."""
        return {**self.tokenising, **self.info.get("parsing", {}), "language": self.vectors.language, **given}

    def settings(self, recipe: str | None, given: Mapping[str, Any]) -> ModelSettings:
        """Its own settings, changed by the best recipe if that is asked for, and by those that are given."""
        own = self.info["settings"] | self.info.get("rules", {})
        before = settings_from(own)
        if recipe == "paper" and "auto" in self.info.get("rules", {}).values():
            raise SynsemError(f"{self.name} has the best recipe, which cannot change to paper. Leave recipe out.")
        if recipe == "best":
            own |= {name: value for name, value in self.model.best.items() if name not in STARTING}
        settings = self.model.resolve(recipe or "paper", given, inherited=own)
        files = self.info["files"]
        has_state = any(name.startswith(STATE) for name in files) and f"{STATE}{HAS_ADDITIONS}.npy" not in files
        for name in self.model.fixed_settings(has_state):
            old, new = getattr(before, name), getattr(settings, name)
            if new != old:
                raise SynsemError(
                    f"{self.name} has {name} {old}, which cannot change to {new}. "
                    "Leave that setting and the recipe out, or train a new model."
                )
        return settings

    def start(self, corpus_words: Iterable[str]) -> Start:
        stored = self.vectors
        assert stored.counts is not None
        files = [name for name in self.info["files"] if name.startswith(STATE)]
        state = {Path(name).stem.removeprefix(STATE): np.load(self.folder / name, mmap_mode="r") for name in files}
        if not state:
            has_predictor = isinstance(stored, PasVectors) and stored.predictor is not None
            log.warning(
                "%s was stored without its training state, so training continues with fresh %s.",
                self.name,
                "AdaGrad sums" if has_predictor else "output weights",
            )
        start = Start(stored.words, stored.counts, stored.vectors, state)
        if isinstance(stored, MorphologicalVectors):
            return start._replace(suffixes=stored.suffixes, relatives=_relatives(stored, corpus_words))
        if isinstance(stored, PasVectors):
            phrases = [entry for entry in stored.words if " " in entry]
            return start._replace(
                phrases=len(phrases),
                lemmas=stored.lemmas,
                composition=stored.composition,
                predictor=stored.predictor,
                phrase_counts=stored.phrases.table if stored.phrases else None,
            )
        return start

    @property
    def lineage(self) -> dict[str, Any]:
        """What the new model's provenance says of this one."""
        before = self.info.get("start_from", {})
        return {
            "name": self.name,
            "tokens": self.info["corpus"]["tokens"] + before.get("tokens", 0),
            "vectors": [vectors_checksum(self.vectors), *before.get("vectors", [])],  # and its forebears'
        }
