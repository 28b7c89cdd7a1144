"""Corpora in several parts, and `latest`, in the layouts of Wikimedia's server."""

import hashlib
import json

import pytest
from loopback import Reply

from synsem import SynsemError
from synsem.io import web
from synsem.io.downloads import fetch_resource
from synsem.io.dumps import has_parts, list_parts

PARTS = {"xxwiki-p9p99.xml.bz2": b"first", "xxwiki-p100p999.xml.bz2": b"second", "xxwiki-p1000p1001.xml.bz2": b"third"}


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(web, "PAUSE", 0)


def contents(listed, folder):
    return [fetch_resource(part, folder).read_bytes() for part in json.loads(json.dumps(listed))["parts"]]


def test_latest_is_the_newest_complete_date_and_its_parts_are_in_page_order(server, tmp_path):
    server.publish("/xxwiki/2026-05-01/xml/bzip2/", {"old.bz2": b"old"})
    server.publish("/xxwiki/2026-06-01/xml/bzip2/", PARTS)
    server.files["/xxwiki/2026-07-01/xml/bzip2/unfinished.bz2"] = [b"new"]
    server.drop_after, server.busy_every = 50, 3
    listed = list_parts(f"{server.url}/xxwiki/latest/xml/bzip2/")
    assert (listed["url"], listed["date"]) == (f"{server.url}/xxwiki/2026-06-01/xml/bzip2/", "2026-06-01")
    assert contents(listed, tmp_path) == list(PARTS.values())


def test_a_failing_server_is_not_taken_for_an_unfinished_dump(server):
    server.publish("/xxwiki/2026-05-01/", PARTS)
    server.files["/xxwiki/2026-06-01/SHA256SUMS"] = [503]
    with pytest.raises(SynsemError, match="2026-06-01/SHA256SUMS .HTTP 503"):
        list_parts(f"{server.url}/xxwiki/latest/")


@pytest.mark.parametrize("ending", ["", "/", "/SHA256SUMS"])
@pytest.mark.parametrize("folder", ["/texts", "/texts/latest"])
def test_any_folder_with_checksums_serves(server, tmp_path, folder, ending):
    one, two = (hashlib.sha256(data).hexdigest() for data in (b"one", b"two"))
    sums = f"\ufeff{two.upper()} *./b/my text#.txt\r\n\r\n{one}  a/my text#.txt\r\n{one}  SHA256SUMS\r\n"
    server.files |= {f"{folder}/a/my text#.txt": [b"one"], f"{folder}/b/my text#.txt": [b"two"]}
    server.files[f"{folder}/SHA256SUMS"] = [sums.encode()]
    listed = list_parts(server.url + folder + ending)
    assert (listed["url"], listed["date"]) == (f"{server.url}{folder}/", None)
    assert contents(listed, tmp_path) == [b"one", b"two"]
    assert not any("/" in part["file"] for part in listed["parts"])


@pytest.mark.parametrize(("reply", "message"), [(404, "no SHA256SUMS"), (b"", "no SHA256SUMS"), (b"<html>", "Line 1")])
def test_a_folder_without_checksums_is_refused(server, reply, message):
    server.files["/texts/SHA256SUMS"] = [reply]
    with pytest.raises(SynsemError, match=message):
        list_parts(f"{server.url}/texts/")


def test_a_single_latest_file_gets_its_date_and_checksum(server, tmp_path):
    latest, name = "/xxwiki/latest/xxwiki-latest-pages-articles.xml.bz2", "xxwiki-20260601-pages-articles.xml.bz2"
    with pytest.raises(SynsemError, match="Give the address of a dated dump"):
        list_parts(server.url + latest)
    server.files[f"{latest}-rss.xml"] = [b"<rss><link>http://download.invalid/xxwiki/20260601</link></rss>"]
    server.files[f"/xxwiki/20260601/{name}"] = [b"pages"]
    assert contents(list_parts(server.url + latest), tmp_path) == [b"pages"]
    md5 = hashlib.md5(b"pages").hexdigest()
    server.files["/xxwiki/20260601/xxwiki-20260601-md5sums.txt"] = [f"{md5}  {name}\n".encode()]
    listed = list_parts(server.url + latest)
    assert (listed["url"], listed["date"]) == (f"{server.url}/xxwiki/20260601/{name}", "2026-06-01")
    assert listed["parts"][0]["md5"] == md5 and contents(listed, tmp_path) == [b"pages"]


def test_only_folders_and_latest_dumps_need_a_listing():
    paths = ["a/", "a/SHA256SUMS", "xxwiki/latest/xxwiki-latest-pages.xml.bz2", "a.zip", "latest/a.zip"]
    assert [has_parts(f"https://host.invalid/{path}") for path in paths] == [True, True, True, False, False]


def test_a_list_of_checksums_that_could_be_cut_short_unnoticed_is_refused(server):
    server.publish("/texts/", PARTS)
    (sums,) = server.files["/texts/SHA256SUMS"]
    server.files["/texts/SHA256SUMS"] = [Reply(sums, cut=sums.index(b"\n") + 1, sized=False)]
    with pytest.raises(SynsemError, match="no length and no checksum"):
        list_parts(f"{server.url}/texts/")
