"""Measures claims on each of H14's corpora, with negatives as the paper states and as its later program draws them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Generic, TypeVar

from synsem.papers.artefact import Claims
from synsem.papers.h14.rows import BY_ROLE, BY_ROLE_LABEL
from synsem.papers.planner import NO_CHANGES, Planner
from synsem.papers.statistics.verdicts import Alternative, Claim
from synsem.pipeline.corpora import Corpus
from synsem.pipeline.plan import Changes

Models = TypeVar("Models")
Train = Callable[[Planner, Corpus, Changes], Models]


@dataclass(frozen=True)
class BothWays(Generic[Models]):
    corpus: str
    as_stated: Models
    by_role: Models


def _needs(train: Train[Models], planner: Planner) -> list[BothWays[Models]]:
    return [
        BothWays(corpus.name, train(planner, corpus, NO_CHANGES), train(planner, corpus, BY_ROLE))
        for corpus in planner.pas_corpora
    ]


def _measure(claims: Callable[[Models], list[Claim]], needs: list[BothWays[Models]]) -> list[Claim]:
    return [
        replace(stated, corpus=models.corpus, alternative=Alternative(BY_ROLE_LABEL, by_role.measured))
        for models in needs
        for stated, by_role in zip(claims(models.as_stated), claims(models.by_role), strict=True)
    ]


def both_ways(topic: str, train: Train[Models], claims: Callable[[Models], list[Claim]]) -> Claims:
    return Claims(topic, partial(_needs, train), partial(_measure, claims))
