"""Parses paragraphs into dependency trees with stanza."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from synsem.common.cores import available_cores
from synsem.common.errors import SynsemError
from synsem.common.languages import language_named
from synsem.pas.parsing.parser_models import STANZA_PROCESSORS, import_parser
from synsem.text.formats.conllu import Row
from synsem.text.prose import MAX_SENTENCE

_TOO_LONG = "<UNK>"  # stanza's tokeniser writes this in place of a token longer than any it was trained on


def _row(word: Any) -> Row:
    return Row(word.text, word.lemma or "", word.upos or "", word.xpos or "", word.feats or "", word.head, word.deprel)


class StanzaParser:
    batch_characters = 50_000
    processes = 1  # PyTorch has threads of its own

    def __init__(self, model: Path, threads: int, gpu: bool, language: str | None) -> None:
        self.stanza = import_parser("stanza")
        import torch

        if gpu:  # Grid Engine may give a job with a GPU fewer cores than its threads
            threads = min(threads, available_cores())
        torch.set_num_threads(threads)
        if gpu and not torch.cuda.is_available():
            raise SynsemError("PyTorch finds no GPU. Install a build that supports yours, or leave out parser_gpu.")
        try:
            self.pipeline = self.stanza.Pipeline(
                language or "en",
                dir=str(model),
                processors=STANZA_PROCESSORS,
                download_method=None,
                use_gpu=gpu,
                logging_level="WARNING",
                depparse_min_length_to_batch_separately=100,  # a batch costs the square of its longest sentence
                depparse_batch_size=5000 if gpu else 1000,  # words, sorted by length. A CPU pays for all padding.
            )
        except Exception as error:  # a damaged model can raise any kind of error, from any library
            raise SynsemError(
                f"stanza cannot load {language_named(language).name} {STANZA_PROCESSORS} from {model} ({error}). "
                "Fetch the models again, or name another folder."
            ) from error

    def sentences(self, texts: list[str], notes: Counter[str]) -> Iterator[list[str]]:
        """Yield each sentence's tokens. Tokenising as a step of its own lets us cut long sentences before parsing."""
        for document in self.pipeline.bulk_process(texts, processors="tokenize"):
            for sentence in document.sentences:
                forms = [word.text for word in sentence.words]
                notes[f"long tokens that stanza replaced by {_TOO_LONG}"] += forms.count(_TOO_LONG)
                for start in range(0, len(forms), MAX_SENTENCE):
                    if start > 0:
                        notes["cuts in long sentences"] += 1
                    yield forms[start : start + MAX_SENTENCE]

    def parse(self, texts: list[str], notes: Counter[str]) -> Iterator[list[Row]]:
        tokens = [
            [{"id": (number,), "text": form} for number, form in enumerate(forms, 1)]
            for forms in self.sentences(texts, notes)
        ]
        if not tokens:
            return
        document = self.pipeline(self.stanza.Document(tokens), processors="pos,lemma,depparse")
        for sentence in document.sentences:
            yield [_row(word) for word in sentence.words]
