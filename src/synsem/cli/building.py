"""The commands that lead from text to a model: tokenise, split and pas. Also export."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from synsem.cli.flags import LazyCommand, flags, given

Decorator = Callable[[Any], Any]
paths_argument: Decorator = click.argument("paths", metavar="PATH...", nargs=-1, required=True)
space_option: Decorator = click.option(
    "--space", type=click.Choice(["full", "semantic", "syntactic"]), default="full", show_default=True
)


def _reading() -> list[click.Parameter]:
    from synsem.text.reader import Reading

    return flags(Reading.model_fields)


def parsing_flags() -> list[click.Parameter]:
    from synsem.parsing.parser_models import Parsing

    return flags(Parsing.model_fields)


def _reading_prose() -> list[click.Parameter]:
    return [flag for flag in _reading() if flag.name not in ("tokeniser", "lowercase")] + parsing_flags()


def _splitting() -> list[click.Parameter]:
    from synsem.morphology.lexicons import LexiconOptions
    from synsem.text.reader import Reading

    return flags({"language": Reading.model_fields["language"]} | LexiconOptions.model_fields)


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
                    out.write(b" " * (in_line or reader.reading.tokeniser == "text8") + b" ".join(words))
                    in_line = True


@click.command(cls=LazyCommand, more=_splitting)
@click.argument("words", nargs=-1, required=True, metavar="WORD...")
@click.option("--model", metavar="DIR", help="Show the splits of this stored model, in place of a lexicon's.")
def split(words: tuple[str, ...], model: str | None, **options: Any) -> None:
    """Print each word with its stem and suffix, as training would split it.

    \b
    Example:
      synsem split went swimmers news
      synsem split Häuser gespielt --language de
      synsem split letter --model model
    """
    from synsem.training.splitting import shown_splits

    for row in shown_splits(words, model, **given(options)):
        click.echo("\t".join(row))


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

    from synsem.parsing.parser_models import Parsing
    from synsem.structures import sentences

    options = given(options)
    with tempfile.TemporaryDirectory() as work:
        parsing = Parsing.take(options)
        trees, options = sentences.parsed(paths, Path(work), parsing, **options)
        sys.stdout.writelines("\t".join(map(str, row)) + "\n" for row in sentences.rows(trees, **options))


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
    from synsem.vectors.exchange import write_projector, write_vectors
    from synsem.vectors.loading import load

    vectors = load(model, verify=True)
    if file.endswith(".tsv"):
        write_projector(vectors, space, file, inputs=[model])
    else:
        write_vectors(vectors.words, vectors.matrix(space), file, inputs=[model])
