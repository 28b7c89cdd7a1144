"""The commands that lead from text to a model: tokenise, split, pas, train and export."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from synsem.cli.flags import LazyCommand, flags, given

Decorator = Callable[[Any], Any]
_LEXICONS = (
    "For English, inflect (offline) or wordnet (adds derivation); simplemma, for many languages; learned, from the "
    "corpus; CELEX's folder; or your own table. auto follows --language, and is {} for English."
)

paths_argument: Decorator = click.argument("paths", metavar="PATH...", nargs=-1, required=True)
space_option: Decorator = click.option(
    "--space", type=click.Choice(["full", "semantic", "syntactic"]), default="full", show_default=True
)
_lexicon_columns: Decorator = click.option(
    "--lexicon-columns", metavar="NAMES", help="Your table's columns, if they are unclear, as in lemma,form."
)


def _reading() -> list[click.Parameter]:
    from synsem.text.options import Reading

    return flags(Reading.model_fields)


def parsing_flags() -> list[click.Parameter]:
    from synsem.parsing.options import Parsing

    return flags(Parsing.model_fields)


def _reading_prose() -> list[click.Parameter]:
    return [flag for flag in _reading() if flag.name not in ("tokeniser", "lowercase")] + parsing_flags()


def _training() -> list[click.Parameter]:
    from synsem.models.model import RECIPES, all_settings, models

    model = click.Argument(["model"], type=click.Choice(list(models())))
    recipe = click.Option(["--recipe"], type=click.Choice(RECIPES), help="Gives each setting its default.")
    return [model, recipe, *_reading(), *parsing_flags(), *flags(all_settings())]


@click.command(cls=LazyCommand, more=_reading)
@paths_argument
def tokenise(paths: tuple[str, ...], **options: Any) -> None:
    """Print the tokens that training would see. No window crosses a line of the output.

    A PATH is a file, a folder or an archive, or - for standard input.

    \b
    Example:
      synsem tokenise my-texts/ | head
    """
    from synsem.text.blocks import read_blocks
    from synsem.text.reader import Reader

    out, in_line = sys.stdout.buffer, False
    with Reader(**given(options)) as reader:
        for block in read_blocks(paths, reader):
            for index, line in enumerate(block.tokens.split(b"\n")):
                if index and in_line:
                    out.write(b"\n")
                    in_line = False
                if words := line.split():
                    # text8 has a space before each word, and a dump's tokens are to match it to the byte.
                    out.write(b" " * (in_line or block.like_text8) + b" ".join(words))
                    in_line = True


@click.command()
@click.argument("words", nargs=-1, required=True)
@click.option("--language", metavar="CODE", help="An ISO 639-1 code, such as cs.")
@click.option("--lexicon", default="auto", show_default=True, help=_LEXICONS.format("inflect"))
@_lexicon_columns
@click.option("--max-suffix", type=click.IntRange(1), default=4, show_default=True, help="Letters.")
def split(
    words: tuple[str, ...], language: str | None, lexicon: str, lexicon_columns: str | None, max_suffix: int
) -> None:
    """Print each word with its stem and suffix.

    \b
    Example:
      synsem split went swimmers news --lexicon wordnet
      synsem split Häuser gespielt --language de
    """
    import unicodedata

    from synsem.morphology import cached, segmentation
    from synsem.text.options import Reading

    language = Reading.check({"language": language}).language
    typed = [unicodedata.normalize("NFC", " ".join(word.split())) for word in words]
    splits = cached.lexicon_for(typed, lexicon, max_suffix, lexicon_columns, language)
    for word in typed:
        click.echo("\t".join([word, *segmentation.split(splits, word, language)]))


@click.command(cls=LazyCommand, more=_reading_prose)
@paths_argument
def pas(paths: tuple[str, ...], **options: Any) -> None:
    """Print the predicate-argument structures of CoNLL-U, Enju output or raw text.

    The columns are sentence, category, predicate, arg1 and arg2.

    \b
    Example:
      synsem pas parsed.conllu
    """
    import tempfile

    from synsem.parsing.options import Parsing
    from synsem.structures import sentences, sources

    options = given(options)
    with tempfile.TemporaryDirectory() as work:
        parsing = Parsing.take(options)
        trees, options = sources.parsed(paths, Path(work), parsing, **options)
        sys.stdout.writelines("\t".join(map(str, row)) + "\n" for row in sentences.rows(trees, **options))


@click.command(cls=LazyCommand, more=_training)
@paths_argument
@click.option("--out", required=True, metavar="DIR", help="The model's folder.")
@click.option("--threads", type=click.IntRange(1), default=1, help="Above 1, --parallel defaults to repeatable.")
@click.option("--lexicon", default="auto", show_default=True, help=_LEXICONS.format("wordnet"))
@_lexicon_columns
@click.option("--start-from", metavar="DIR", help="Go on training this stored model, whose settings become defaults.")
@click.option("--slim", is_flag=True, help="Save space: do not store the weights that only --start-from reads.")
def train(model: str, paths: tuple[str, ...], **options: Any) -> None:
    """Train a model. If it is interrupted, the same command continues.

    A PATH is a file, a folder or an archive, or - for standard input.
    config/README.md says which models have each setting, and gives the defaults.

    \b
    Example:
      synsem train cbsowm my-texts/ --out model --epochs 5
      synsem train cbsowm more-texts/ --start-from model --out later-model
    """
    from synsem.common.progress import log
    from synsem.training import api

    vectors = api.train(model, [Path(path) for path in paths], **given(options))
    log.info("Stored %s words in %s.", f"{len(vectors):,}", options["out"])


@click.command()
@click.argument("model", metavar="DIR")
@click.argument("file")
@space_option
def export(model: str, file: str, space: str) -> None:
    """Write a model's vectors as word2vec text (.vec) or binary (.bin), or for TensorBoard's projector (.tsv).

    The projector's labels go beside FILE.tsv, in FILE.metadata.tsv.

    \b
    Example:
      synsem export model meanings.vec --space semantic
    """
    from synsem.vectors.exchange import write_vectors
    from synsem.vectors.loading import load
    from synsem.vectors.projector import write_projector

    vectors = load(model, verify=True)
    if file.endswith(".tsv"):
        write_projector(vectors, space, file)
    else:
        write_vectors(vectors.words, vectors.matrix(space), file)
