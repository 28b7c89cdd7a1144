"""Parses paragraphs into dependency trees with spaCy."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

from synsem.common.errors import SynsemError
from synsem.common.languages import language_named
from synsem.pas.parsing.parser_models import check_requirements, import_parser
from synsem.text.formats.conllu import Row

_NO_LEMMATISER = ("ja", "zh")  # the Japanese tokeniser gives the lemmas, and Chinese needs none
_MAX_STRINGS = 400_000  # spaCy keeps every word that it meets, so after this many we reload it to free memory
_TIGER_LABELS = {
    "ROOT": "ROOT",
    "sb": "nsubj",
    "oa": "dobj",
    "da": "dative",
    "sbp": "agent",
    "rc": "relcl",
    "ag": "nmod",  # a genitive
    "pnc": "compound",  # a part of a name
    "cj": "conj",
    "cp": "mark",
}


def _relabelled(row: Row, head: Row) -> Row:
    if row.label == "cj" and head.label == "cd":  # TIGER puts "und" between the two words that it joins
        return row._replace(head=head.head, label="conj")
    if row.label in _TIGER_LABELS:
        return row._replace(label=_TIGER_LABELS[row.label])
    if row.label == "pd" and row.tag == "ADJD":  # pd is the predicate of a copula
        return row._replace(universal="ADJ", label="acomp")
    if row.label == "pd":
        return row._replace(label="attr")
    if row.label == "oc" and "VerbForm=Part" in row.features and head.lemma != "werden":  # a perfect, not a passive
        return row._replace(features=f"{row.features}|Voice=Act", label="xcomp")
    if row.label == "oc":
        return row._replace(label="ccomp" if "VerbForm=Fin" in row.features else "xcomp")
    if row.label == "nk" and row.universal == "ADJ":
        return row._replace(label="amod")
    if row.label == "nk" and head.universal == "ADP":
        return row._replace(label="pobj")
    if row.universal == "ADP" and row.label != "svp":  # svp is a separable verb's particle
        return row._replace(label="prep")
    return row._replace(label="dep")


def from_tiger(rows: list[Row]) -> list[Row]:
    """Give a tree of spaCy's German models, which follow the TIGER treebank, the labels of its English ones."""
    return [_relabelled(row, rows[row.head - 1]) for row in rows]


def _row(word: Any, start: int) -> Row:
    """`start` is the index of the sentence's first word in its paragraph."""
    head_index = word.head.i
    head = 0 if head_index == word.i else head_index - start + 1  # spaCy's root is its own head
    return Row(word.text, word.lemma_, word.pos_, word.tag_, str(word.morph), head, word.dep_)


def _serves(model_language: str, language: str) -> bool:
    """A language's default model may have another code, which starts the name of its package."""
    package = language_named(language).spacy_model or ""
    return model_language in (language, package[:2])


class SpacyParser:
    batch_characters = 16_000  # spaCy is no faster with more at a time, and needs more memory

    def __init__(self, model: Path, threads: int, gpu: bool, language: str | None) -> None:
        if gpu:
            raise SynsemError("Only stanza parses on a GPU. Set parser to stanza, or leave out parser_gpu.")
        self.model = model
        self.processes = threads
        self.load()
        if language and not _serves(self.pipeline.lang, language):
            raise SynsemError(
                f"The spaCy model {model} is for the language {self.pipeline.lang}, not {language}. "
                "Change language or parser_model."
            )

    def __reduce__(self) -> tuple[type, tuple[Path, int, bool, None]]:
        """Another process loads the model from its folder, so that it parses just as this one does."""
        return SpacyParser, (self.model, self.processes, False, None)

    def load(self) -> None:
        spacy = import_parser("spacy")
        from thinc.api import use_ops

        try:
            with use_ops("numpy", use_blis=False):  # NumPy multiplies matrices up to three times as fast
                self.pipeline: Any = spacy.load(self.model, exclude=["ner", "senter"])
        except Exception as error:  # a damaged model can raise any kind of error, from any library
            check_requirements(self.model)
            raise SynsemError(
                f"spaCy cannot load {self.model} ({error}). Fetch the model again, or name another."
            ) from error
        self._check_components()
        self._speed_up_lemmatiser()
        self.strings_at_load = len(self.pipeline.vocab.strings)

    def _check_components(self) -> None:
        components = set(self.pipeline.pipe_names)
        if "morphologizer" in components:
            components.add("tagger")
        if self.pipeline.lang in _NO_LEMMATISER:
            components.add("lemmatizer")
        missing = {"tagger", "parser", "lemmatizer"} - components
        if missing:
            raise SynsemError(
                f"The spaCy model {self.model} has no {' or '.join(sorted(missing))}. Use en_core_web_sm or its like."
            )

    def _speed_up_lemmatiser(self) -> None:
        """spaCy searches lists of lemmas for each word. Sets give the same answers."""
        for _, component in self.pipeline.pipeline:
            if hasattr(component, "lookups") and "lemma_index" in component.lookups:
                index = component.lookups.get_table("lemma_index")
                index.update({tag: set(lemmas) for tag, lemmas in index.items()})

    def parse(self, texts: list[str], notes: Counter[str]) -> Iterator[list[Row]]:
        if len(self.pipeline.vocab.strings) > self.strings_at_load + _MAX_STRINGS:
            self.load()
        is_tiger = "nk" in self.pipeline.get_pipe("parser").labels
        with threadpool_limits(1):  # more cores are used by more processes
            documents = list(self.pipeline.pipe(texts, batch_size=len(texts)))
        for document in documents:
            for sentence in document.sents:
                start = sentence.start
                rows = [_row(word, start) for word in sentence]
                yield from_tiger(rows) if is_tiger else rows
