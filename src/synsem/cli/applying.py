"""The commands that put a model to work: embed, fillers, compare and plot."""

from typing import Any

import click

import synsem
from synsem.cli.building import SPACE, space_option
from synsem.cli.flags import LazyCommand, given
from synsem.cli.output import all_metrics_option, as_option, is_table, show, show_records
from synsem.cli.querying import build_option, count_option, model_argument, say_built, text_flags

_COMPARED_NEIGHBOURS = 5  # that `compare` shows for a word in each model
_COMPARED_BRIEFLY = ("word", "changed", "effect", "count_a", "count_b", "contexts_a", "contexts_b")


@click.command(cls=LazyCommand, more=text_flags)
@model_argument
@click.argument("file")
@click.option("--out", required=True, metavar="FILE.npy", help="Where the vectors go, for numpy.load.")
@click.option("--space", type=SPACE, help="Default: semantic, if it exists.")
@click.option("--weighted/--no-weighted", default=True, help="SIF weighting and whitening, or the plain mean.")
def embed(model: str, file: str, out: str, space: str | None, weighted: bool, **options: Any) -> None:
    """Write a vector for each line of a file, or of - for standard input.

    A CSV or JSON Lines file gives one for each record, and CoNLL-U one for each sentence. A text with no known word
    gives zeros, so the rows always match the file's.

    \b
    Example:
      synsem embed model reviews.txt --out reviews.npy
    """
    from synsem.apps.text_files import embed_file
    from synsem.common.progress import log
    from synsem.io.files import check_output

    check_output(out, [model, file])
    parsing = {name: options.pop(name) for name in ("parser", "parser_model")}
    embedder = synsem.load(model).embedder(space, weighted, **parsing)
    count = embed_file(embedder, file, out, [model], **given(options))
    log.info("Wrote %s rows to %s.", f"{count:,}", out)


@click.command()
@model_argument
@click.argument("verb")
@click.option("--role", type=click.Choice(["subject", "object"]), default="object", show_default=True)
@count_option
@click.option("--min-count", type=click.IntRange(1), default=5, help="List only nouns that had this role so often.")
@as_option
def fillers(model: str, verb: str, role: str, count: int, min_count: int, style: str | None) -> None:
    """List the most plausible subjects or objects of a verb, by a PAS model.

    `verb_count` is how often training saw the verb, and `pair_count` how often it saw the noun in that role with it.

    \b
    Example:
      synsem fillers pas-model eat --role object
    """
    from synsem.common.progress import log

    rows = synsem.load(model).fillers(verb, role, count, min_count, counts=True)
    show(["word", "plausibility", "verb_count", "pair_count"], rows, style)
    *_, pair_count = rows[0]
    if pair_count is None:
        log.warning("%s was stored without the counts of its pairs. To see them, train it again.", model)


@click.command()
@click.argument("models", nargs=2, metavar="DIR DIR")
@click.option("--text-a", multiple=True, metavar="PATH", help="The first model's corpus. Repeat it for several paths.")
@click.option("--text-b", multiple=True, metavar="PATH", help="The second model's corpus.")
@space_option
@click.option("-n", "--count", type=click.IntRange(0), default=50, show_default=True, help="0 lists every word.")
@click.option("--min-count", type=click.IntRange(1), default=5, show_default=True, help="A word's count in each text.")
@all_metrics_option
@as_option
def compare(
    models: tuple[str, str],
    text_a: tuple[str, ...],
    text_b: tuple[str, ...],
    space: str,
    count: int,
    min_count: int,
    all_metrics: bool,
    style: str | None,
) -> None:
    """List the words whose use differs most between two models and their texts.

    `changed` says whether the difference is both beyond chance and large. Such words come first. `effect` is its size,
    which orders the list, and `contexts_a` and `contexts_b` are the context words that set each use apart. These need
    the two texts. Without them the order is by `score`, which is no evidence of a change. It says how unusual, for a
    word of that frequency, is the `distance` between its two vectors once the models are aligned.

    \b
    Example:
      synsem compare model-1990s model-2020s --text-a texts-1990s/ --text-b texts-2020s/
    """
    from synsem.apps import comparing

    if bool(text_a) != bool(text_b):
        raise click.UsageError("Give both --text-a and --text-b.")
    both = [synsem.load(model) for model in models]
    moves = comparing.compare(both[0], both[1], space, min_count, (text_a, text_b) if text_a else None)
    words = moves.words if count == 0 else moves.words[:count]
    columns: dict[str, list[Any]] = {"word": words, "changed": moves.changed}
    columns |= {"score": moves.scores.tolist(), "distance": moves.distances.tolist()}
    if len(moves.by_space) > 1:
        columns |= {name: distances.tolist() for name, distances in moves.by_space.items()}
    for side, vectors, counts in zip("ab", both, moves.counts.T.tolist(), strict=True):
        is_estimated = vectors.counts is None
        columns[f"count_{side}"] = [None if is_estimated else round(word_count) for word_count in counts]
    for side, vectors in zip("ab", both, strict=True):
        nearest = vectors.neighbours(words, _COMPARED_NEIGHBOURS, space)
        columns[f"neighbours_{side}"] = [", ".join(word for word, _ in found) for found in nearest]
    columns["effect"] = moves.effects.tolist()
    contexts = [moves.uses.telling_contexts(word) if moves.uses else ([], []) for word in words]
    columns["contexts_a"] = [", ".join(first) for first, _ in contexts]
    columns["contexts_b"] = [", ".join(second) for _, second in contexts]
    if moves.uses and is_table(style) and not all_metrics:
        columns = {name: columns[name] for name in _COMPARED_BRIEFLY}
    show_records([{name: values[row] for name, values in columns.items()} for row in range(len(words))], style)


@click.command()
@model_argument
@click.argument("words", nargs=-1, required=True, metavar="WORD...")
@click.option("--out", required=True, metavar="FILE", help="The picture: .png, .pdf or .svg.")
@build_option
def plot(model: str, words: tuple[str, ...], out: str, build: bool) -> None:
    """Draw words in the semantic and the syntactic subspace, side by side. A model with one space gets one panel.

    \b
    Example:
      synsem plot model walk walks walked sing sings sang --out words.png
    """
    from synsem.apps.pictures import check_picture
    from synsem.apps.word_map import save_word_map

    check_picture(out)
    vectors = synsem.load(model)
    save_word_map(vectors, words, out, build, [model])
    if build:
        say_built(vectors, words)
