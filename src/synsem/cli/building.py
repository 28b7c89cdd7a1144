"""The commands that lead from text to a model: tokenise, split and pas. Also export."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from synsem.cli.flags import LazyCommand, flags, given

Decorator = Callable[[Any], Any]
paths_argument: Decorator = click.argument("paths", metavar="PATH...", nargs=-1, required=True)
SPACE = click.Choice(["full", "semantic", "syntactic"])
space_option: Decorator = click.option("--space", type=SPACE, default="full", show_default=True)


def _reading() -> list[click.Parameter]:
    from synsem.text.reader import Reading

    return flags(Reading.model_fields)


def parsing_flags() -> list[click.Parameter]:
    from synsem.pas.parsing.parser_models import Parsing

    return flags(Parsing.model_fields)


def _reading_prose() -> list[click.Parameter]:
    reading = [flag for flag in _reading() if flag.name not in ("tokeniser", "lowercase")]
    return reading + parsing_flags()


def lexicon_flags() -> list[click.Parameter]:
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

    out = sys.stdout.buffer
    in_line = False
    with Reader(**given(options)) as reader:
        # text8 has a space before each word, and a dump's tokens are to match it to the byte.
        line_start = b" " if reader.reading.tokeniser == "text8" else b""
        for block in read_blocks(paths, reader):
            for index, line in enumerate(block.tokens.split(b"\n")):
                if index > 0 and in_line:
                    out.write(b"\n")
                    in_line = False
                words = line.split()
                if words:
                    out.write(b" " if in_line else line_start)
                    out.write(b" ".join(words))
                    in_line = True


@click.command(cls=LazyCommand, more=lexicon_flags)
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
    from synsem.apps.splitting import shown_splits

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

    from synsem.pas.parsing.parser_models import Parsing
    from synsem.pas.structures import sentences

    options = given(options)
    with tempfile.TemporaryDirectory() as work:
        parsing = Parsing.take(options)
        trees, options = sentences.parsed(paths, Path(work), parsing, **options)
        sys.stdout.writelines("\t".join(map(str, row)) + "\n" for row in sentences.rows(trees, **options))


@click.command()
@click.argument("model", metavar="DIR")
@click.argument("out")
@click.option("--format", type=click.Choice(["model2vec", "spacy"]), help="Write a folder for this library.")
@click.option("--space", type=SPACE, help="Default: full, or with --format semantic, if it exists.")
@click.option("--weighted/--no-weighted", default=None, help="With --format: apply embed's SIF weights. Default: do.")
def export(model: str, out: str, format: str | None, space: str | None, weighted: bool | None) -> None:
    """Export a model as one file to share, or for another tool.

    \b
    Without --format, the ending of OUT says what is written:
      .zip        the model without its training state, which every command opens
      .vec, .bin  word2vec's text and binary formats
      .tsv        for TensorBoard's projector, with labels in OUT.metadata.tsv

    sentence-transformers loads the format model2vec too.

    \b
    Example:
      synsem export model model.zip
      synsem export model meanings.vec --space semantic
      synsem export model my-embedder --format model2vec
    """
    from synsem.exchange.library_folders import write_folder
    from synsem.exchange.loading import load
    from synsem.exchange.projector import write_projector
    from synsem.exchange.vector_files import write_vectors
    from synsem.io.files import check_output
    from synsem.storage.zipped import write_zip

    ending = Path(out).suffix
    if format and ending in (".zip", ".vec", ".txt", ".bin", ".tsv"):
        raise click.UsageError(f"--format writes a folder. Leave it out, or give a name that does not end in {ending}.")
    if not format and weighted is not None:
        raise click.UsageError("Only a folder for another library has weights built in. Give --format.")
    if ending == ".zip" and space:
        raise click.UsageError("A zip holds the whole model. Leave out --space.")
    check_output(out, [model])
    vectors = load(model, verify=True)
    if format:
        write_folder(vectors, format, space, True if weighted is None else weighted, out, inputs=[model])
    elif ending == ".zip":
        write_zip(model, vectors.info, out)
    elif ending == ".tsv":
        write_projector(vectors, space or "full", out, inputs=[model])
    else:
        write_vectors(vectors.words, vectors.matrix(space or "full"), out, inputs=[model])
