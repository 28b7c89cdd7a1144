"""Finding and fetching parser models, from invented files."""

import hashlib
import json
import sys
import zipfile
from types import SimpleNamespace

import pytest
from loopback import Reply

from synsem.common.errors import SynsemError
from synsem.common.languages import LANGUAGES
from synsem.io.downloads import resources
from synsem.pas.parsing import parser_models
from synsem.pas.parsing.parse import parse_shard
from synsem.pas.parsing.parser_models import default_model, fetch_model, pipeline_folder


@pytest.fixture
def publish(server, tmp_path, monkeypatch):
    """No model is installed. Serves an invented wheel as the English model, and returns the files that it holds."""
    monkeypatch.setitem(LANGUAGES, "en", LANGUAGES["en"]._replace(spacy_model="invented_model"))
    monkeypatch.setitem(sys.modules, "spacy", SimpleNamespace())
    monkeypatch.setattr(parser_models, "user_downloads", lambda: tmp_path / "downloads")

    def serve(**meta):
        files = {"config.cfg": "settings", "parser/model": "weights", "meta.json": json.dumps(meta)}
        with zipfile.ZipFile(tmp_path / "model.whl", "w") as archive:
            archive.writestr("invented_model/__init__.py", "")
            for name, text in files.items():
                archive.writestr(f"invented_model/invented_model-1/{name}", text)
        server.files["/wheel"] = [wheel := (tmp_path / "model.whl").read_bytes()]
        entry = {"file": "invented_model-1.whl", "urls": [f"{server.url}/wheel"]}
        monkeypatch.setitem(resources(), "invented", entry | {"sha256": hashlib.sha256(wheel).hexdigest()})
        return files

    return serve


def contents(folder):
    return {str(path.relative_to(folder)): path.read_text() for path in folder.rglob("*") if path.is_file()}


def test_the_wheel_is_unpacked(publish, tmp_path):
    files = publish()
    fetch_model(tmp_path / "model", "spacy", tmp_path)
    assert contents(tmp_path / "model") == files


def test_an_installed_model_is_copied_with_no_download(publish, server, tmp_path, monkeypatch):
    files = publish()
    with zipfile.ZipFile(tmp_path / "model.whl") as archive:
        archive.extractall(tmp_path / "site")
    monkeypatch.syspath_prepend(tmp_path / "site")
    fetch_model(tmp_path / "model", "spacy", tmp_path)
    assert contents(tmp_path / "model") == files and not server.hits


def test_the_default_model_is_fetched_once_for_each_version(publish, server):
    for number in (1, 2):
        files = publish(version=number)
        assert contents(default_model("spacy")) == contents(default_model("spacy")) == files
        assert server.hits["/wheel"] == number


def test_the_packages_that_a_model_lacks_are_named(publish, tmp_path):
    publish(requirements=["numpy>=1", "invented-stemmer>=1.0,!=1.1"])
    for fetching in (lambda: default_model("spacy"), lambda: fetch_model(tmp_path / "model", "spacy", tmp_path)):
        with pytest.raises(SynsemError, match="pip install 'invented-stemmer>=1.0,!=1.1'$"):
            fetching()


@pytest.mark.parametrize(("licence", "notices"), [("CC BY-NC-SA 3.0", 1), ("CC BY-SA 4.0", 0)])
def test_a_non_commercial_model_comes_with_a_notice(publish, caplog, licence, notices):
    publish(license=licence)
    default_model("spacy")
    assert caplog.text.count("non-commercial") == notices


def test_every_spacy_model_has_a_checksum():
    sums = {entry["file"].partition("-")[0]: entry.get("sha256") for entry in resources().values()}
    assert all(sums[language.spacy_model] for language in LANGUAGES.values() if language.spacy_model)


def test_stanza_is_not_advised_for_a_language_that_it_lacks(tmp_path):
    with pytest.raises(SynsemError, match="no Swahili model. Nor has stanza"):
        fetch_model(tmp_path / "model", "spacy", tmp_path, "sw")


@pytest.mark.system
@pytest.mark.parametrize(("language", "advice"), [("my", "Nor has spacy"), ("mk", "Set parser to spacy")])
def test_a_language_that_stanzas_index_lacks_is_named(saved, tmp_path, language, advice):
    version = pytest.importorskip("stanza").resources.common.DEFAULT_RESOURCES_VERSION
    saved(json.dumps({"my": {"tokenize": {}}}), f"stanza-{version}/resources.json")
    with pytest.raises(SynsemError, match=f"stanza has no {LANGUAGES[language].name} model. {advice}"):
        fetch_model(tmp_path / "model", "stanza", tmp_path, language)


@pytest.mark.system
def test_stanzas_models_are_those_that_stanza_fetches_and_come_from_a_mirror_too(server, tmp_path, monkeypatch):
    stanza = pytest.importorskip("stanza")
    version = stanza.resources.common.DEFAULT_RESOURCES_VERSION
    monkeypatch.setattr(stanza.resources.common, "DEFAULT_RESOURCES_URL", server.url)
    monkeypatch.setenv("SYNSEM_MIRROR", str(tmp_path / "mirror"))
    kinds = ["tokenize", "mwt", "pos", "lemma", "depparse", "ner"]
    english = {kind: {"toy": {"md5": hashlib.md5(kind.encode()).hexdigest()}} for kind in [*kinds, "pretrain"]}
    english["pos"]["toy"]["dependencies"] = [{"model": "pretrain", "package": "toy"}]
    server.files = {f"/{version}/en/{kind}/toy.pt": [kind.encode()] for kind in english}
    english["packages"] = {"default": dict.fromkeys(kinds, "toy")}
    index = {"url": server.url + "/{resources_version}/{lang}/{filename}", "en": english}
    server.files[f"/resources_{version}.json"] = [json.dumps(index).encode()]
    server.files[f"/{version}/en/pos/toy.pt"] = [404, Reply(b"pos", cut=1), b"pos"]

    with pytest.raises(SynsemError, match="pos/toy.pt .HTTP 404.*stanza.download"):
        fetch_model(tmp_path / "model", "stanza", tmp_path / "downloads")
    assert not (tmp_path / "model").exists()
    fetch_model(tmp_path / "model", "stanza", tmp_path / "downloads")
    assert server.hits[f"/{version}/en/tokenize/toy.pt"] == 1

    theirs = tmp_path / f"mirror/stanza-{version}"
    stanza.download("en", str(theirs), processors=parser_models.STANZA_PROCESSORS, resources_url=server.url)
    server.hits.clear()
    fetch_model(tmp_path / "mirrored", "stanza", tmp_path / "empty")
    assert contents(tmp_path / "model") == contents(tmp_path / "mirrored") == contents(theirs)
    assert not server.hits


def test_a_named_folder_may_be_the_pipeline_or_its_neighbour(saved, tmp_path):
    pipeline = saved("", "package/pipeline-1/config.cfg").parent
    assert pipeline_folder(pipeline, "spacy") == pipeline_folder(pipeline.parent, "spacy") == pipeline
    resources = saved("", "stanza/resources.json").parent
    (resources / "en").mkdir()
    assert pipeline_folder(resources / "en", "stanza") == resources.resolve()
    with pytest.raises(SynsemError, match="is not a stanza model"):
        pipeline_folder(pipeline, "stanza")
    with pytest.raises(SynsemError, match="is not a folder"):
        pipeline_folder(tmp_path / "absent", "spacy")


@pytest.mark.parametrize("parser", ["spacy", "stanza"])
def test_a_missing_extra_gives_its_install_command(parser, saved, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, parser, None)
    with pytest.raises(SynsemError, match=rf"pip install '\.\[{parser}\]'.*pip install {parser}"):
        parse_shard(saved("Rain."), tmp_path, tmp_path / "out.gz", parser)


def test_an_unknown_parser_is_refused():
    with pytest.raises(SynsemError, match="Allowed: spacy, stanza"):
        parser_models.Parsing.check({"parser": "enju"})
