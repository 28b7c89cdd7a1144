"""Gives the parsed form of a corpus outside the workflow, whether it came parsed or raw."""

from pathlib import Path
from typing import Any

from synsem.common.files import digest_file, digest_value
from synsem.parsing.parse import parse_shard
from synsem.parsing.parser_models import Parsing, default_model, import_parser, model_version
from synsem.structures.sentences import is_parsed
from synsem.text.containers import Paths, rereadable
from synsem.text.prose import write_shards
from synsem.text.reader import Reading, refuse_ignored


def parsed(
    source: Paths, work: Path, parsing: Parsing, threads: int = 1, **options: Any
) -> tuple[Paths, dict[str, Any]]:
    """The files of the parsed corpus, and the reading options that apply to them.

    Raw text is parsed into `work`. Parsing is slow, so an interrupted run finds the result there again.
    """
    reading = Reading.check(options)
    refuse_ignored(reading.changed() & {"tokeniser", "lowercase"}, "the parser finds the words of a parsed corpus")
    source = rereadable(source, work)
    if is_parsed(source, **options):
        refuse_ignored(reading.changed() & {"field", "paragraphs"}, "the corpus is parsed already")
        return source, options
    import_parser(parsing.parser)
    write_shards(source, [prose := work / "prose.txt.gz"], **options)  # bad input fails before any download
    language = reading.language
    version = None if parsing.parser_model else model_version(parsing.parser, language)
    trees = work / f"{digest_value([digest_file(prose), parsing.model_dump(), language, version])[:16]}.conllu.gz"
    if not trees.exists():
        model = parsing.parser_model or default_model(parsing.parser, language)
        parse_shard(prose, model, trees, parsing.parser, threads, language=language)
    return trees, {"language": language}
