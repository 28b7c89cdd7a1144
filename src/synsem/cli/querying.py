"""The commands that ask something of a model: neighbours, analogy, similarity and info."""

import functools
from collections.abc import Iterable
from typing import Any

import click

import synsem
from synsem.cli.building import Decorator, parsing_flags, space_option
from synsem.cli.flags import LazyCommand, flags, given
from synsem.cli.output import as_option, show

model_argument: Decorator = click.argument("model", metavar="DIR")
build_option: Decorator = click.option("--build", is_flag=True, help="Build out-of-vocabulary words from their parts.")
kind_option: Decorator = click.option(
    "--kind",
    type=click.Choice(["AN", "NN", "VO", "SV", "SVO", "sentence"]),
    help="How to read a text. Default: a phrase's likeliest reading.",
)
count_option: Decorator = click.option("-n", "--count", type=click.IntRange(1), default=10, show_default=True)
_READING = ("format", "field", "encoding")
_EXTRAS = {  # each with a package that shows whether it is installed
    "spacy": "spacy",
    "stanza": "stanza",
    "slurm": "snakemake-executor-plugin-slurm",
    "segment": "icu4py",
    "hub": "ml-dtypes",
    "parquet": "pyarrow",
}


def text_flags() -> list[click.Parameter]:
    from synsem.text.reader import Reading

    return flags({name: Reading.model_fields[name] for name in _READING}) + parsing_flags()


def say_built(vectors: Any, queries: Iterable[str]) -> None:
    words = []
    for query in queries:
        if not vectors.query_entry(query):
            words += vectors.query_words(query)
    vectors.check_options(build=True)
    unseen = [word for word in dict.fromkeys(words) if word not in vectors]
    built = [word for word in unseen if vectors.oov_vector(word) is not None]
    if built:
        noun = "word" if len(built) == 1 else "words"
        click.echo(f"Built {len(built)} unseen {noun}: {', '.join(built)}.", err=True)


def _say_reading(vectors: Any, text: str, kind: str | None, options: dict[str, Any]) -> None:
    reading = vectors.reading(text, kind, parser=options["parser"], parser_model=options["parser_model"])
    if reading:
        click.echo(f"Read '{text}' as {reading}.", err=True)


def _show_answers(
    vectors: Any, path: str, file_options: dict[str, Any], options: dict[str, Any], style: str | None
) -> None:
    """Print the neighbours of each query in a file. A model of parsed text adds how it read each phrase."""
    from synsem.apps.text_files import answers
    from synsem.vectors.parsed import ParsedVectors

    header = ["query", "rank", "word", "cosine"]
    rows = answers(vectors, path, file_options, **options)
    if not isinstance(vectors, ParsedVectors):
        show(header, rows, style)
        return

    @functools.lru_cache(1)  # a query's rows come together
    def reading_of(query: str) -> str | None:
        reading = vectors.reading(
            query, options["kind"], parser=options["parser"], parser_model=options["parser_model"]
        )
        return str(reading) if reading else None

    show([*header, "reading"], ([*row, reading_of(row[0])] for row in rows), style)


@click.command(cls=LazyCommand, more=text_flags)
@model_argument
@click.argument("text", required=False)
@click.option("--queries", metavar="FILE", help="A query in each line or record, in place of TEXT. - is stdin.")
@kind_option
@click.option("--phrases", is_flag=True, help="List the nearest phrases of a PAS model's corpus, with their counts.")
@click.option("--other-stems", is_flag=True, help="Leave out the query's own forms, such as walked for walk.")
@space_option
@count_option
@build_option
@as_option
def neighbours(model: str, text: str | None, queries: str | None, style: str | None, **options: Any) -> None:
    """List the words nearest to a word, or to a quoted phrase or sentence. DIR may be a file of vectors.

    \b
    Example:
      synsem neighbours model walked --space syntactic
      synsem neighbours pas-model "heavy rain" --kind AN
      synsem neighbours pas-model "army defeat rebel" --phrases
      synsem neighbours model --queries words.txt > neighbours.tsv
    """
    if (text is None) == (queries is None):
        raise click.UsageError("Give either a TEXT or --queries FILE.")
    reading = given({name: options.pop(name) for name in _READING})
    if reading and queries is None:
        raise click.UsageError(f"--{next(iter(reading))} says how to read a file of --queries. Leave it out.")
    phrases = options.pop("phrases")
    if phrases and queries is not None:
        raise click.UsageError("--phrases takes one TEXT. Leave out --queries.")
    vectors = synsem.load(model)
    if queries is not None:
        _show_answers(vectors, queries, reading, options, style)
    elif text is not None:
        found = vectors.neighbours(text, phrases=phrases, **options)
        _say_reading(vectors, text, options["kind"], options)
        show(["phrase", "kind", "cosine", "count"] if phrases else ["word", "cosine"], found, style)
        if options["build"]:
            say_built(vectors, [text])


@click.command()
@model_argument
@click.argument("words", nargs=3, metavar="A B C")
@click.option("--method", type=click.Choice(["offsets", "3cosmul", "equation12"]), default="offsets")
@count_option
@as_option
def analogy(model: str, words: tuple[str, str, str], method: str, count: int, style: str | None) -> None:
    """A is to B as C is to what?

    \b
    Example:
      synsem analogy model big bigger small --method equation12
    """
    show(["word", "score"], synsem.load(model).analogy(*words, count, method), style)


@click.command(cls=LazyCommand, more=parsing_flags)
@model_argument
@click.argument("first")
@click.argument("second")
@kind_option
@space_option
@build_option
@as_option
def similarity(model: str, first: str, second: str, style: str | None, **options: Any) -> None:
    """Give the cosine between two words, or quoted phrases or sentences.

    \b
    Example:
      synsem similarity model disappearance vanish --space semantic
      synsem similarity pas-model "army defeat rebel" "rebel defeat army" --kind SVO
    """
    vectors = synsem.load(model)
    cosine = vectors.similarity(first, second, **options)
    for text in (first, second):
        _say_reading(vectors, text, vectors.kind_in_pair(text, options["kind"]), options)
    show(["first", "second", "cosine"], [[first, second, cosine]], style)
    if options["build"]:
        say_built(vectors, [first, second])


def _installed() -> list[list[Any]]:
    from synsem.common.code import version
    from synsem.io.downloads import local_copies, resources, user_downloads

    rows = []
    for name, resource in resources().items():
        copies = local_copies(resource, user_downloads())
        if name.startswith("spacy-model-") and not copies:
            continue
        how = f"downloaded on first use from {resource['urls'][0]}"
        if "accept" in resource:
            how += f", once {resource['accept']} is set"
        rows.append(["resource", name, "present" if copies else "absent", str(copies[0]) if copies else how])
    for extra, package in _EXTRAS.items():
        installed = version(package)
        if installed:
            rows.append(["extra", extra, "present", installed])
        else:
            rows.append(["extra", extra, "absent", f"pip install '.[{extra}]' in the checkout"])
    return rows


def _description(vectors: Any) -> dict[str, Any]:
    """What `info` shows of a model that has passed its checks."""
    from synsem.storage.manifest import OWN_CHECKSUM

    facts = {"words": len(vectors), "dimensions": vectors.vectors.shape[1], "spaces": " ".join(vectors.spaces)}
    if OWN_CHECKSUM in vectors.info:
        facts["checksums"] = "match"
    elif "sha256" in vectors.info:
        facts["checksums"] = "match, but none is stored for model.json"
    elif vectors.info:
        facts["checksums"] = "none stored"
    for key, value in vectors.info.items():
        if key in ("files", "sha256", OWN_CHECKSUM):
            continue
        if isinstance(value, dict):
            facts |= {f"{key}.{inner_key}": inner_value for inner_key, inner_value in value.items()}
        else:
            facts[key] = value
    return facts


@click.command()
@click.argument("model", required=False, metavar="[DIR]")
@as_option
def info(model: str | None, style: str | None) -> None:
    """Describe a model and check it for damage; or, without one, list the resources and extras and how to get the rest.

    \b
    Example:
      synsem info
      synsem info model
    """
    if model is None:
        show(["kind", "name", "status", "detail"], _installed(), style)
        return
    rows = []
    for key, value in _description(synsem.load(model, verify=True)).items():
        would_be_rounded = isinstance(value, float) and style != "json"
        rows.append([key, repr(value) if would_be_rounded else value])
    show(["key", "value"], rows, style)
