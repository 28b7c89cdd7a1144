"""Corpora that are published in several parts, or under the changing name `latest`, as Wikimedia's dumps are.

Wikimedia has two layouts:

- A folder of parts, `.../enwiki/2026-07-01/xml/bzip2/`. Its `SHA256SUMS` is written last, once the dump is
  complete. There is no folder named `latest`, so we look for the newest date that has this file.
- The older single file, `.../enwiki/latest/enwiki-latest-pages-articles.xml.bz2`. An RSS feed beside it links to
  the dated folder, which also holds a list of MD5 checksums.
"""

import re
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

from synsem.common.errors import SynsemError
from synsem.common.progress import log
from synsem.io.downloads import Resource

SUMS = "SHA256SUMS"
_HEX_DIGITS = {"sha256": 64, "md5": 32}
_DATE = r"\d{4}-\d\d-\d\d|\d{8}"
_LATEST_FILE = re.compile(r"(?P<root>.+)/latest/(?P<wiki>\w+)-latest-(?P<kind>[^/?#]+)")


def has_parts(url: str) -> bool:
    """Whether `url` needs `list_parts`: it names a folder (it ends in /), a SHA256SUMS or a `latest` dump file."""
    return url.endswith(("/", f"/{SUMS}")) or bool(_LATEST_FILE.fullmatch(url))


def list_parts(url: str) -> dict[str, Any]:
    """Ask the server what `url` stands for today.

    The result can be stored as JSON. Its `url` has a date in place of `latest`, and its `date` is that date as
    YYYY-MM-DD, or None if the address has none. Its `parts` are resources for `fetch_resource`, in page order.
    """
    latest = _LATEST_FILE.fullmatch(url)
    if latest:
        url, parts = _dated_file(**latest.groupdict())
    else:
        url, parts = _dated_folder(url.removesuffix(SUMS).rstrip("/") + "/")
    dates = re.findall(r"/(\d{4})-?(\d\d)-?(\d\d)(?=/)", url)
    return {"url": url, "date": "-".join(dates[-1]) if dates else None, "parts": parts}


def _read(url: str, absent: tuple[int, ...] = (HTTPStatus.NOT_FOUND,)) -> str | None:
    """The text at `url`, or None if the server answers with one of the statuses in `absent`."""
    from synsem.io import web

    try:
        return web.read_text(url)
    except web.TransferError as error:
        if error.status in absent:
            return None
        raise SynsemError(
            f"Could not read {url} ({error}). Check the address and the network, or download the corpus by hand "
            "and give its path."
        ) from error


def _checksums(url: str, kind: str) -> dict[str, str]:
    """The checksum of each file in a list that `sha256sum` or `md5sum` wrote. It is empty if there is no list."""
    text = _read(url) or ""
    digits = _HEX_DIGITS[kind]
    found = {}
    for number, line in enumerate(text.splitlines(), 1):
        entry = re.fullmatch(rf"([0-9a-fA-F]{{{digits}}})\s+\*?(?:\./)?(.+)", line.strip())
        if entry:
            found[entry[2]] = entry[1].lower()
        elif line.strip() and not line.startswith("#"):
            raise SynsemError(f"Line {number} of {url} is not a checksum and a file's name. Check the address.")
    return found


def _part(folder: str, name: str, kind: str, checksum: str) -> Resource:
    """A listed file as a resource. Its local name starts with its checksum, as two corpora may use the same names."""
    file = re.sub(r"[^\w.-]", "-", name.rpartition("/")[2])
    return {"file": f"{checksum[:10]}-{file}", "urls": [folder + quote(name)], kind: checksum}


def _page_order(name: str) -> list[int | str]:
    """A sort key that compares numbers by value, so that pages p9 to p99 come before p100 to p999."""
    return [int(piece) if piece.isdecimal() else piece for piece in re.split(r"(\d+)", name)]


def _candidates(folder: str) -> list[str]:
    """The folders that `folder` may stand for: each listed date in place of `latest`, newest first, then itself."""
    root, latest, rest = folder.rpartition("/latest/")
    if not latest:
        return [folder]
    listing = _read(f"{root}/", (HTTPStatus.NOT_FOUND, HTTPStatus.FORBIDDEN))
    dates = set(re.findall(rf"""href=["'](?:[^"']*/)?({_DATE})/?["']""", listing or "", re.IGNORECASE))
    newest_first = sorted(dates, key=lambda date: date.replace("-", ""), reverse=True)
    dated_folders = [f"{root}/{date}/{rest}" for date in newest_first]
    return [*dated_folders, folder]


def _dated_folder(folder: str) -> tuple[str, list[Resource]]:
    """The address and the parts of the newest complete folder that `folder` may stand for."""
    for candidate in _candidates(folder):
        sums = _checksums(candidate + SUMS, "sha256")
        names = sorted(sums.keys() - {SUMS}, key=_page_order)
        if names:
            return candidate, [_part(candidate, name, "sha256", sums[name]) for name in names]
        if candidate != folder:
            log.warning("Trying an earlier dump: %s has no %s, so it is not complete.", candidate, SUMS)
    raise SynsemError(
        f"Found no {SUMS} that lists the files of {folder}. Check the address. Wikimedia keeps only its last "
        "few dumps, and writes that list when a dump is complete."
    )


def _dated_file(root: str, wiki: str, kind: str) -> tuple[str, list[Resource]]:
    """The dated address of a `latest` dump file, and that file as the only part."""
    feed = f"{root}/latest/{wiki}-latest-{kind}-rss.xml"
    link = re.search(r"<link>[^<]*/(\d{8})/?</link>", _read(feed) or "")
    if not link:
        raise SynsemError(f"{feed} does not say which date `latest` stands for. Give the address of a dated dump.")
    date = link[1]
    folder = f"{root}/{date}/"
    name = f"{wiki}-{date}-{kind}"
    listed = f"{folder}{wiki}-{date}-md5sums.txt"
    md5 = _checksums(listed, "md5").get(name)
    if md5:
        return folder + name, [_part(folder, name, "md5", md5)]
    log.warning("%s gives no checksum for %s, so the download is checked only for being complete.", listed, name)
    return folder + name, [{"file": name, "urls": [folder + name]}]
