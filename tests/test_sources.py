import bz2
import gzip
import hashlib
import io
import itertools
import lzma
import os
import re
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor

import miniatures
import pytest
from loopback import Reply

from synsem import SynsemError
from synsem.io import downloads, web
from synsem.io.compression import zstd
from synsem.io.containers import members
from synsem.io.downloads import resources

DATA = b"some text\n"
OTHER = b"SOME TEXT, changed\n"


@pytest.fixture
def resource(server, monkeypatch, tmp_path):
    monkeypatch.setattr(web, "PAUSE", 0)
    for name in ("SYNSEM_MIRROR", "HOME", "NLTK_DATA"):
        monkeypatch.setenv(name, str(tmp_path / "mirror"))
    (tmp_path / "mirror").mkdir()
    return {"file": "a.txt", "urls": [f"{server.url}/a"], "sha256": hashlib.sha256(DATA).hexdigest()}


@pytest.fixture
def said(monkeypatch):
    """The warnings so far."""
    warnings = []
    monkeypatch.setattr(web.log, "warning", lambda text, *values: warnings.append(text % values))
    return warnings


def test_every_resource_is_fully_described():
    for entry in resources().values():
        assert {"file", "urls", "megabytes", "licence", "credit"} <= entry.keys()
        assert entry.keys() & {"sha256", "md5", "contents"}


def test_a_download_is_retried_checked_and_kept(resource, server, tmp_path):
    server.files["/a"] = [503, Reply(DATA, cut=4), DATA]
    for _ in range(2):
        assert downloads.fetch_resource(resource, tmp_path).read_bytes() == DATA
    assert server.hits["/a"] == 3


def test_a_corpus_holds_only_the_listed_members_of_its_archive(resource, server, tmp_path):
    files = {"top/text/b": "two", "top/text/a": "one", "top/text/c": "spoilt", "top/code.py": "pass"}
    server.files["/a"] = [miniatures.zipped(files)]
    resource |= {"members": "*/text/*", "without": "*/c", "only_members": True, "sha256": None}
    downloads.link_resource(
        tmp_path / "corpus", resource | {"contents": hashlib.sha256(b"onetwo").hexdigest()}, tmp_path, False
    )
    assert [b"".join(chunks) for _, chunks in members(tmp_path / "corpus")] == [b"one", b"two"]


def test_a_second_address_is_tried(resource, server, tmp_path):
    server.files["/b"] = [DATA]
    resource["urls"].append(f"{server.url}/b")
    assert downloads.fetch_resource(resource, tmp_path).read_bytes() == DATA


@pytest.mark.parametrize(("reply", "cause"), [(404, "HTTP 404"), (b"other", "its checksum is")])
def test_a_failure_names_the_file_its_address_and_its_place(resource, server, tmp_path, reply, cause):
    server.files["/a"] = [reply]
    with pytest.raises(SynsemError) as error:
        downloads.fetch_resource(resource, tmp_path / "downloads")
    assert all(part in str(error.value) for part in (cause, f"{server.url}/a", str(tmp_path / "downloads/a.txt")))
    assert not any(file.stat().st_size for file in (tmp_path / "downloads").iterdir())


def test_the_mirror_comes_first_and_is_checked(resource, server, tmp_path):
    (copy := tmp_path / "mirror/a.txt").write_bytes(DATA)
    assert downloads.fetch_resource(resource, tmp_path) == copy
    copy.write_bytes(b"edited")
    with pytest.raises(SynsemError, match="mirror/a.txt is not the expected file"):
        downloads.fetch_resource(resource, tmp_path)
    assert not server.hits and copy.read_bytes() == b"edited"


def test_a_licence_must_be_accepted_first(resource, server, tmp_path):
    server.files["/a"] = [DATA]
    resource |= {"accept": "accept_it", "licence": "terms"}
    with pytest.raises(SynsemError, match="accept_it: true"):
        downloads.fetch_resource(resource, tmp_path)
    assert not server.hits
    assert downloads.fetch_resource(resource, tmp_path, accepted=True).read_bytes() == DATA


@pytest.mark.parametrize("packed", [True, False])
def test_nltk_data_is_known_by_its_contents(resource, tmp_path, packed):
    resource |= {"file": "nltk_data/corpora/set.zip", "members": "set/*.txt", "contents": resource.pop("sha256")}
    (folder := tmp_path / "mirror/nltk_data/corpora").mkdir(parents=True)
    if packed:
        with zipfile.ZipFile(folder / "set.zip", "w") as archive:
            archive.writestr("set/a.txt", DATA)
    else:
        (folder / "set").mkdir()
        (folder / "set/a.txt").write_bytes(DATA)
    with zipfile.ZipFile(downloads.fetch_resource(resource, tmp_path / "downloads")) as archive:
        assert archive.read("set/a.txt") == DATA


@pytest.mark.parametrize("place", ["share", "site-packages", "server"])
def test_gensims_data_is_found_with_or_without_gensim(resource, server, tmp_path, monkeypatch, place):
    resource["file"] = "gensim/invented.txt"
    monkeypatch.setitem(resources(), "invented", resource)
    monkeypatch.setattr(downloads, "GENSIM_DATA", tmp_path / "share")
    monkeypatch.setattr(downloads, "user_downloads", lambda: tmp_path / "downloads")
    monkeypatch.syspath_prepend(tmp_path / "site-packages")
    with pytest.raises(SynsemError, match="pip install --no-deps .* gensim"):
        downloads.packaged("invented")
    if place == "server":
        server.files["/a"] = [DATA]
    else:
        (tmp_path / place / "gensim").mkdir(parents=True)
        (tmp_path / place / resource["file"]).write_bytes(DATA)
    assert downloads.packaged("invented").read_bytes() == DATA


def test_parallel_downloads_take_turns_at_a_server(resource, server, tmp_path, monkeypatch):
    monkeypatch.setattr(web, "TIMEOUT", 0.2)
    server.files = {path: [Reply(DATA, cut=4, hang=True), DATA] for path in ("/a", "/b")}
    parts = [resource | {"file": name, "urls": [f"{server.url}/{name}"]} for name in "ab"]
    with ThreadPoolExecutor() as pool:
        list(pool.map(downloads.fetch_resource, parts, [tmp_path] * 2))
    assert len(list(itertools.groupby(path for path, _ in server.requests))) == 2


def sent(server, header):
    return [headers[header] for _, headers in server.requests]


def test_wikimedia_is_asked_nothing_until_a_contact_is_named(resource, server, tmp_path, monkeypatch):
    monkeypatch.setattr(web, "_WIKIMEDIA", ("localhost",))
    resource["urls"] = [resource["urls"][0].replace("127.0.0.1", "localhost")]
    server.files["/a"] = [DATA]
    monkeypatch.setenv("SYNSEM_CONTACT", " ")
    with pytest.raises(SynsemError, match="SYNSEM_CONTACT"):
        downloads.fetch_resource(resource, tmp_path)
    assert not server.requests
    monkeypatch.setenv("SYNSEM_CONTACT", "Žofie zofie@example.org\n")
    downloads.fetch_resource(resource, tmp_path)
    assert re.fullmatch(r"synsem/\S+ \(.+ zofie@example.org\) requests/\S+", *sent(server, "User-Agent"))


def test_a_contact_is_needed_only_for_what_must_come_from_wikimedia(resource, tmp_path, monkeypatch):
    monkeypatch.delenv("SYNSEM_CONTACT", raising=False)
    dump = {"file": "dump.bz2", "urls": ["https://dumps.wikimedia.org/xxwiki/dump.bz2"]}
    with pytest.raises(SynsemError, match="xxwiki.*SYNSEM_CONTACT"):
        downloads.check_before_downloading([resource, dump], tmp_path)
    (tmp_path / "mirror/dump.bz2").touch()
    downloads.check_before_downloading([resource, dump], tmp_path)


def zipped(data):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("a.txt", data)
    return buffer.getvalue()


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress, zstd.compress, zipped])
@pytest.mark.parametrize("ranges", [True, False])
def test_a_drop_without_a_length_is_found_by_the_format(resource, server, tmp_path, said, pack, ranges):
    del resource["sha256"]
    body, server.ranges = pack(DATA), ranges
    server.files["/a"] = [Reply(body, cut=len(body) // 2, sized=False), Reply(body, sized=False)]
    assert downloads.fetch_resource(resource, tmp_path).read_bytes() == body
    assert not said


def test_a_drop_without_a_length_is_found_by_the_checksum(resource, server, tmp_path):
    server.files["/a"] = [Reply(DATA, cut=4, sized=False)]
    with pytest.raises(SynsemError, match="its checksum is"):
        downloads.fetch_resource(resource, tmp_path)


def test_plain_text_needs_a_length_or_a_checksum(resource, server, tmp_path):
    del resource["sha256"]
    server.files["/a"] = [Reply(DATA, sized=False)]
    with pytest.raises(SynsemError, match="no length and no checksum"):
        downloads.fetch_resource(resource, tmp_path)
    server.files["/a"] = [Reply(DATA, sized=True)]
    assert downloads.fetch_resource(resource, tmp_path).read_bytes() == DATA


@pytest.mark.parametrize("checked", [True, False])
def test_a_kept_download_follows_its_resource(resource, server, tmp_path, checked):
    server.files = {"/1": [DATA], "/2": [404, OTHER]}

    def fetched(path, data):
        checksum = {"sha256": hashlib.sha256(data).hexdigest()} if checked else {}
        entry = {"file": "a.txt", "urls": [server.url + path]} | checksum
        return downloads.fetch_resource(entry, tmp_path).read_bytes() == data

    assert fetched("/1", DATA)
    with pytest.raises(SynsemError, match="HTTP 404"):
        fetched("/2", OTHER)
    assert fetched("/1", DATA) and fetched("/2", OTHER) and fetched("/2", OTHER) and fetched("/1", DATA)
    assert server.hits == {"/1": 2, "/2": 2}


@pytest.mark.parametrize("place", ["a.txt", "mirror/a.txt"])
def test_a_file_placed_by_hand_is_used_whatever_the_address(resource, server, tmp_path, place):
    del resource["sha256"]
    server.files = {"/a": [DATA], "/b": [OTHER]}
    downloads.fetch_resource(resource, tmp_path)
    os.utime(tmp_path / "a.txt", (0, 0))
    assert downloads.own_copy(resource, tmp_path) is None
    (tmp_path / place).write_bytes(DATA.upper())
    assert downloads.own_copy(resource, tmp_path) == tmp_path / place
    resource["urls"] = [f"{server.url}/b"]
    assert downloads.fetch_resource(resource, tmp_path).read_bytes() == DATA.upper()
    assert server.hits == {"/a": 1}


def test_drops_that_made_progress_use_up_no_attempts(resource, server, tmp_path):
    server.files["/a"], server.drop_after, server.busy_every = [DATA], 1, 2
    assert len(DATA) > web.ATTEMPTS
    assert downloads.fetch_resource(resource, tmp_path / "downloads").read_bytes() == DATA
    assert sent(server, "Range")[1::2] == [None, *(f"bytes={start}-" for start in range(1, len(DATA)))]
    assert {file.suffix for file in (tmp_path / "downloads").iterdir()} == {".txt", ".origins", ".lock"}


@pytest.mark.parametrize(
    "version", [{"ETag": '"1"'}, {"ETag": 'W/"1"', "Last-Modified": "Mon, 01 Jan 2024 00:00:00 GMT"}]
)
def test_the_next_run_goes_on_where_this_one_stopped(resource, server, tmp_path, version):
    del resource["sha256"]
    server.files["/a"] = [Reply(DATA, headers=version, cut=4), 404, Reply(DATA, headers=version)]
    with pytest.raises(SynsemError, match="go on from the 4 bytes"):
        downloads.fetch_resource(resource, tmp_path)
    assert not (tmp_path / "a.txt").exists()
    assert downloads.fetch_resource(resource, tmp_path).read_bytes() == DATA
    assert sent(server, "Range")[-1] == "bytes=4-" and sent(server, "If-Range")[-1] == list(version.values())[-1]


def test_a_run_that_was_stopped_after_the_last_byte_fetches_nothing_again(resource, server, tmp_path):
    server.files["/a"] = [DATA]
    web.Transfer(resource["urls"][0], tmp_path / "a.txt").run()
    assert downloads.fetch_resource(resource, tmp_path).read_bytes() == DATA
    assert sent(server, "Range") == [None, f"bytes={len(DATA)}-"]


@pytest.mark.parametrize("etags", [True, False])
@pytest.mark.parametrize("checked", [True, False])
@pytest.mark.parametrize("cut", [4, len(DATA) + 1])
def test_two_versions_of_a_file_are_never_joined(resource, server, tmp_path, etags, checked, cut):
    server.files["/a"], server.etags = [Reply(OTHER, cut=cut), DATA], etags
    if not checked:
        del resource["sha256"]
    assert downloads.fetch_resource(resource, tmp_path).read_bytes() == DATA


@pytest.mark.parametrize(
    "headers", [{"Content-Range": "bytes 4-18/19", "ETag": '"new"'}, {"Content-Range": "bytes 2-9/10"}]
)
def test_a_range_of_another_version_or_place_is_not_appended(resource, server, tmp_path, headers):
    del resource["sha256"]
    server.files["/a"] = [Reply(DATA, cut=4), Reply(OTHER[4:], 206, headers), DATA]
    assert downloads.fetch_resource(resource, tmp_path).read_bytes() == DATA


@pytest.mark.parametrize(("ranges", "cut"), [(False, 4), (True, 0)])
def test_a_transfer_that_gets_nowhere_ends(resource, server, tmp_path, ranges, cut):
    server.files["/a"], server.ranges, server.drop_after = [DATA], ranges, cut
    with pytest.raises(SynsemError, match="keeps dropping"):
        downloads.fetch_resource(resource, tmp_path)
    assert server.hits["/a"] <= web.ATTEMPTS + 2


def test_a_silent_server_times_out(resource, server, tmp_path, monkeypatch):
    monkeypatch.setattr(web, "TIMEOUT", 0.3)
    server.files["/a"] = [Reply(DATA, cut=4, hang=True), DATA]
    assert downloads.fetch_resource(resource, tmp_path).read_bytes() == DATA
    assert sent(server, "Range")[-1] == "bytes=4-"


def test_retry_after_is_honoured_and_announced(resource, server, tmp_path, monkeypatch, said):
    waits = []
    monkeypatch.setattr(time, "sleep", waits.append)
    server.files["/a"], server.busy_every, server.retry_after = [DATA], 2, "120"
    assert downloads.fetch_resource(resource, tmp_path).read_bytes() == DATA
    assert waits == [120] and "wait 120 s" in said[0]


@pytest.mark.parametrize("checked", [True, False])
@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"\xef\xbb\xbf\n<!DOCTYPE HTML>\n<p>Please log in", "a web page"),
        (b'<?xml version="1.0"?>\n<!-- x -->\n<html lang="en">', "a web page"),
        (b"", "empty"),
    ],
)
def test_a_page_in_place_of_the_data_is_refused(resource, server, tmp_path, checked, body, cause):
    server.files["/a"] = [body]
    if not checked:
        del resource["sha256"]
    with pytest.raises(SynsemError, match=f"it is {cause}"):
        downloads.fetch_resource(resource, tmp_path)
    assert not (tmp_path / "a.txt").exists()


def test_markup_that_is_the_data_is_kept(resource, server, tmp_path):
    server.files["/a"] = [Reply(b"<mediawiki><page><title>A</title>", headers={"Content-Type": "text/html"}), b"<html>"]
    del resource["sha256"]
    assert downloads.fetch_resource(resource, tmp_path / "dump").read_bytes().startswith(b"<mediawiki>")
    resource["sha256"] = hashlib.sha256(b"<html>").hexdigest()
    assert downloads.fetch_resource(resource, tmp_path / "page").read_bytes() == b"<html>"


def test_a_folder_that_cannot_be_written_is_named(resource, saved):
    with pytest.raises(SynsemError, match="Could not save .*a.txt"):
        downloads.fetch_resource(resource, saved("a file, not a folder"))
