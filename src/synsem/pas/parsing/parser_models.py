"""Choosing a parser, and finding or fetching its model. No other part of parsing uses the network."""

import importlib
import importlib.util
import re
import shlex
import shutil
from pathlib import Path
from types import ModuleType
from typing import Any, Literal, get_args

from filelock import FileLock
from pydantic import Field

from synsem.common.code import version
from synsem.common.digests import digest_value
from synsem.common.errors import SynsemError
from synsem.common.languages import LANGUAGES, is_english, language_named
from synsem.common.options import Options
from synsem.common.paths import PathLike
from synsem.common.progress import log
from synsem.io.downloads import Resource, fetch_resource, resources, user_downloads
from synsem.io.files import read_json, replacing

Parser = Literal["spacy", "stanza"]
PARSERS = get_args(Parser)
STANZA_PROCESSORS = "tokenize,pos,lemma,depparse"  # stanza adds mwt where its tokeniser needs it
_MARKERS = {"spacy": "config.cfg", "stanza": "resources.json"}


class Parsing(Options):
    parser: Parser = Field("spacy", description="spacy is fast; stanza is slow and more accurate.")
    parser_model: str | None = Field(None, description="A folder with the parser's model, in place of the download.")


def import_parser(parser: str) -> ModuleType:
    try:
        return importlib.import_module(parser)
    except ImportError as error:
        raise SynsemError(
            f"Parsing with {parser} needs its package ({error}). Run pip install '.[{parser}]' in synsem's "
            f"checkout, or pip install {parser}."
        ) from None


def pipeline_folder(model: PathLike, parser: str) -> Path:
    """The folder that the parser loads: `model`, the one folder inside it, or the parent of stanza's en/."""
    folder, marker = Path(model), _MARKERS[parser]
    if not folder.is_dir():
        raise SynsemError(f"The {parser} model {folder} is not a folder. Check the path, or name no model.")
    if (folder / marker).is_file():
        return folder
    real = folder.resolve()
    if parser == "stanza" and real.name.partition("-")[0] in LANGUAGES and (real.parent / marker).is_file():
        return real.parent
    inside = sorted(path.parent for path in folder.glob(f"*/{marker}"))
    if len(inside) > 1:
        raise SynsemError(f"{folder} holds {len(inside)} {parser} models. Name one, such as {inside[0]}.")
    if not inside:
        raise SynsemError(f"{folder} is not a {parser} model: it has no {marker}. Check the path and the parser.")
    return inside[0]


def pipeline_name(parser: str, language: str | None) -> str:
    return parser if is_english(language) else f"{parser}-{language}"


def _no_parser(parser: str, language: str | None) -> SynsemError:
    """The error for a language that `parser` has no model of. It advises the other parser only if that has one."""
    chosen = language_named(language)
    if parser == "spacy":
        other, other_has_one = "stanza", chosen.stanza_parses
    else:
        other, other_has_one = "spacy", bool(chosen.spacy_model)
    advice = f"Set parser to {other}, name" if other_has_one else f"Nor has {other}. Name"
    return SynsemError(
        f"The parser {parser} has no {chosen.name} model. {advice} a model of your own as parser_model, "
        "or give text that is already parsed."
    )


def _spacy_package(language: str | None) -> str:
    package = language_named(language).spacy_model
    if not package:
        raise _no_parser("spacy", language)
    return package


def _spacy_resource(package: str) -> Resource:
    return next(resource for resource in resources().values() if resource["file"].startswith(f"{package}-"))


def model_version(parser: str, language: str | None) -> str | None:
    """What tells one version of the default model from another. stanza's models go with stanza's own version."""
    if parser == "stanza":
        return version("stanza")
    package = language_named(language).spacy_model
    if not package:
        return package
    return version(package) or _spacy_resource(package)["sha256"]


def _spacy_meta(model: Path) -> dict[str, Any]:
    """What a spaCy model says of itself. If it is too damaged to say, loading it will tell."""
    try:
        return read_json(model / "meta.json")
    except (OSError, ValueError):
        return {}


def check_requirements(model: Path) -> None:
    """Refuse a spaCy model that needs packages which are not installed, as the Russian and Chinese ones do."""
    missing = []
    for requirement in _spacy_meta(model).get("requirements", []):
        package = re.split(r"[^\w.-]", requirement)[0]
        if not version(package):
            missing.append(requirement)
    if missing:
        raise SynsemError(f"spaCy's model for this language needs more packages. Run pip install {shlex.join(missing)}")


def _check_for_use(model: Path) -> Path:
    """Check a default model's requirements, and say so if its licence forbids commercial use."""
    check_requirements(model)
    licence = _spacy_meta(model).get("license", "")
    if "-NC" in licence:
        log.warning("spaCy's model for this language is for non-commercial use only (%s).", licence)
    return model


def _installed_spacy_model(language: str | None) -> Path | None:
    spec = importlib.util.find_spec(_spacy_package(language))
    return pipeline_folder(Path(spec.origin).parent, "spacy") if spec and spec.origin else None


def _fetch_spacy(language: str | None, downloads: PathLike, out: Path) -> None:
    """Copy the installed model, or else unpack its wheel."""
    installed = _installed_spacy_model(language)
    if installed:
        shutil.copytree(installed, out, dirs_exist_ok=True, copy_function=shutil.copyfile)
        return
    package = _spacy_package(language)
    unpacked = out / ".wheel"
    shutil.unpack_archive(fetch_resource(_spacy_resource(package), downloads), unpacked, "zip")
    for path in list(pipeline_folder(unpacked / package, "spacy").iterdir()):
        path.rename(out / path.name)
    shutil.rmtree(unpacked)


def _stanza_files(index: Path, language: str) -> dict[str, Resource]:
    """The models that our processors need, by their place in a model folder, if stanza's index lists a parser."""
    from stanza.resources import common

    try:
        listed = read_json(index)
        code = listed.get(language, {}).get("alias", language)  # zh is filed under zh-hans
        if "depparse" not in listed.get(code, {}):
            return {}
        wanted = dict.fromkeys(STANZA_PROCESSORS.split(","), "default")
        models = common.add_dependencies(listed, code, common.maintain_processor_list(listed, code, None, wanted))
        address = common.expand_model_url(listed, common.DEFAULT_MODEL_URL)
        sums = {
            f"{kind}/{name}.pt": listed[code][kind][name]["md5"]
            for kind, name in common.flatten_processor_list(models)
            if name != "identity"  # a lemmatiser that needs no file
        }
    except (ValueError, KeyError) as error:
        raise SynsemError(f"stanza's index, {index}, is damaged. Delete it.") from error
    fields = {"resources_version": common.DEFAULT_RESOURCES_VERSION, "lang": code}
    return {
        f"{code}/{file}": {"urls": [address.format(filename=file, **fields)], "md5": md5} for file, md5 in sums.items()
    }


def _download_stanza(language: str, downloads: Path, out: Path) -> None:
    """Fetch what `stanza.download` would. That function itself has no timeout, and does not know our mirror."""
    import_parser("stanza")
    from stanza.resources.common import DEFAULT_RESOURCES_URL, DEFAULT_RESOURCES_VERSION

    def place(file: str, resource: Resource) -> Path:
        copy = fetch_resource(resource | {"file": f"stanza-{DEFAULT_RESOURCES_VERSION}/{file}"}, downloads)
        (out / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(copy, out / file)
        return copy

    try:
        index = {"urls": [f"{DEFAULT_RESOURCES_URL}/resources_{DEFAULT_RESOURCES_VERSION}.json"]}
        files = _stanza_files(place("resources.json", index), language)
        for file, resource in files.items():
            place(file, resource)
    except SynsemError as error:
        raise SynsemError(
            f"{error} You may also run stanza.download('{language}', model_dir=FOLDER) elsewhere, and name that "
            "folder as the parser's model."
        ) from error
    if not files:
        raise _no_parser("stanza", language)


def fetch_model(out: PathLike, parser: str, downloads: PathLike, language: str | None = None) -> Path:
    """Make the model folder `out`."""
    with replacing(out, folder=True) as draft:
        if parser == "stanza":
            _download_stanza(language or "en", Path(downloads), draft)
        else:
            _fetch_spacy(language, downloads, draft)
    return _check_for_use(Path(out))


def default_model(parser: str, language: str | None = None) -> Path:
    """spaCy's installed model, or else one among the user's downloads, fetched on the first use of each version."""
    import_parser(parser)
    installed = _installed_spacy_model(language) if parser == "spacy" else None
    if installed:
        return _check_for_use(installed)
    downloads = user_downloads()
    downloads.mkdir(parents=True, exist_ok=True)
    version_digest = digest_value(model_version(parser, language))[:10]
    model = downloads / f"{pipeline_name(parser, language)}-{version_digest}"
    with FileLock(downloads / f".{model.name}.lock"):
        if model.is_dir():
            return _check_for_use(model)
        return fetch_model(model, parser, downloads, language)
