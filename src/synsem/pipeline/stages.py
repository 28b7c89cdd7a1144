"""The code of each stage of the workflow. An edit to that code reruns the stage and all that follows from it.

A stage counts whole packages. A test checks that they import from no other package.
"""

import functools
from dataclasses import dataclass
from pathlib import Path

from synsem.common.code import code_digest, library_versions, source_digest, source_files
from synsem.common.digests import stat_digest
from synsem.common.paths import project_root


@dataclass(frozen=True)
class Stage:
    scripts: tuple[str, ...]  # in workflow/scripts
    packages: tuple[str, ...]  # in src/synsem
    libraries: tuple[str, ...] = ()  # those whose version can change a result


_TEXT = ("common", "io", "text")
_TRAINING = (*_TEXT, "corpus", "morphology", "pas", "storage", "kernels", "models")
_SCORING = (*_TRAINING, "vectors", "exchange", "evaluation")
_READERS = ("chardet", "lxml", "markdown-it-py")
_STATISTICS = ("numpy", "pandas", "scikit-learn", "scipy", "statsmodels")

STAGES = {
    "parser": Stage(("parser_model",), ()),
    "parses": Stage(("prose", "parse"), (*_TEXT, "pas/parsing"), _READERS),
    "corpus": Stage(("unpack_corpus", "count_words", "encode"), (*_TEXT, "corpus"), _READERS),
    "structures": Stage(("extract_structures", "encode"), (*_TEXT, "corpus", "pas")),
    "lexicon": Stage(("lexicon",), (*_TEXT, "corpus", "morphology"), ("lemminflect", "scipy", "simplemma")),
    "model": Stage(("cooccurrences", "train"), _TRAINING, ("llvmlite", "numba", "numpy", "scipy")),
    "hub": Stage(("hub_model",), _SCORING),
    "scores": Stage(("score", "regression"), _SCORING, _STATISTICS),
    "split": Stage(("score_split",), (*_SCORING, "training", "apps"), _STATISTICS),
    "artefact": Stage(
        ("artefact",),
        (*_SCORING, "training", "apps", "pipeline", "papers"),
        (*_STATISTICS, "jinja2", "markdown-it-py", "matplotlib"),
    ),
}


def _scripts(stage: str) -> list[Path]:
    return [project_root() / "workflow" / "scripts" / f"{name}.py" for name in STAGES[stage].scripts]


@functools.cache
def stage_code(stage: str) -> dict[str, str]:
    """A digest of each of a stage's scripts and packages."""
    scripts = {script.name: source_digest(script) for script in _scripts(stage)}
    return scripts | {package: code_digest(package) for package in STAGES[stage].packages}


@functools.cache
def stage_libraries(stage: str) -> dict[str, str | None]:
    return library_versions(*STAGES[stage].libraries)


@functools.cache
def stage_stats(stage: str) -> str:
    """Changes whenever one of the stage's files is saved. It is much quicker to get than `stage_code`."""
    return stat_digest([*_scripts(stage), *source_files(*STAGES[stage].packages)])
