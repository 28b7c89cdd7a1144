"""HTTP requests that name synsem, time out, wait when the server asks, and resume a broken transfer.

urllib3 repeats a request that gets no answer or a transient error. This module adds what it lacks: when the
connection drops in the middle of a file, the next request asks only for the rest.
"""

import os
import re
import tempfile
import time
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import requests
import urllib3
from filelock import FileLock

from synsem.common.code import version
from synsem.common.digests import digest_value
from synsem.common.errors import SynsemError
from synsem.common.progress import bar, log
from synsem.io.compression import DAMAGED, ZIP, opener
from synsem.io.files import write_text

ATTEMPTS = 6  # how often a step that brings nothing new is repeated
PAUSE = 1.0  # seconds; the pause between attempts doubles each time
TIMEOUT = 60.0  # seconds of silence after which a connection counts as dropped
_TRANSIENT_ERRORS = (408, 429, 500, 502, 503, 504)
_WIKIMEDIA = ("wikimedia.org", "wikipedia.org")


class TransferError(Exception):
    """Why one address failed, in a few words. `status` is the HTTP status, if the server gave one."""

    def __init__(self, reason: str, status: int | None = None) -> None:
        super().__init__(reason)
        self.status = status


class _Retry(urllib3.Retry):
    """urllib3's policy, which also tells the user about a wait, so that it does not look like a hang."""

    def get_retry_after(self, response: Any) -> float | None:
        seconds = super().get_retry_after(response)
        if seconds:
            log.warning("The server is busy, and asks us to wait %.0f s.", seconds)
        return seconds


def _contact() -> str:
    return os.environ.get("SYNSEM_CONTACT", "").strip()


def check_contact(url: str) -> None:
    """Refuse to ask Wikimedia for anything without a contact, since it may block a client that names none."""
    domain = ".".join((urlsplit(url).hostname or "").split(".")[-2:])
    if domain in _WIKIMEDIA and not _contact():
        raise SynsemError(
            f"Wikimedia asks whoever downloads {url} to name a contact. Set the environment variable "
            "SYNSEM_CONTACT to your e-mail address, which is then sent with each request."
        )


def user_agent() -> str:
    """The client's name in the form that Wikimedia requires: client/version (contact) library/version."""
    contact = requests.utils.quote(_contact(), safe="@:/;+?=&~ ")
    comment = contact or "corpus download bot for word-vector research"
    return f"synsem/{version('synsem') or 0} ({comment}) requests/{requests.__version__}"


@contextmanager
def _request(url: str, headers: dict[str, str]) -> Iterator[requests.Response]:
    """Yield the response to a GET, before its body is read."""
    # A user who is offline should hear so in seconds, but a transfer that has begun may sit out a short outage.
    unanswered = ATTEMPTS if "Range" in headers else ATTEMPTS // 3
    retry = _Retry(
        total=ATTEMPTS,
        connect=unanswered,
        read=unanswered,
        other=unanswered,
        status_forcelist=_TRANSIENT_ERRORS,
        backoff_factor=PAUSE,
        raise_on_status=False,
    )
    # Ranges count the file's own bytes, so the server must not compress them on the way.
    headers = headers | {"User-Agent": user_agent(), "Accept-Encoding": "identity"}
    with requests.Session() as session:
        for scheme in ("http://", "https://"):
            session.mount(scheme, requests.adapters.HTTPAdapter(max_retries=retry))
        try:
            response = session.get(url, headers=headers, stream=True, timeout=TIMEOUT)
        except requests.RequestException as error:
            cause = getattr(error.args[0], "reason", None) if error.args else None
            raise TransferError(type(cause or error).__name__) from error
        with response:
            yield response


def _file_version(response: requests.Response) -> str:
    """What the server calls this version of the file, for `If-Range`, which takes no weak ETag. It may be empty."""
    tag = response.headers.get("ETag", "")
    return tag if tag.startswith('"') else response.headers.get("Last-Modified", "")


def _is_whole(path: Path) -> bool | None:
    """Whether a file has its end, or None if its format cannot show that. A zip ends in its list of members."""
    with path.open("rb") as file:
        start = file.read(16)
    if start.startswith(ZIP):
        return zipfile.is_zipfile(path)
    open_compressed = opener(start)
    if not open_compressed:
        return None
    with suppress(*DAMAGED), open_compressed(path) as file:
        file.seek(0, os.SEEK_END)
        return True
    return False


class Transfer:
    """The download of one address into a hidden file beside `target`, which later attempts and runs continue.

    The bytes at hand are continued only if a change of the file on the server would be noticed: by the version
    that the server gave with them, or by a checksum that the caller will compare (`checked`).
    """

    def __init__(self, url: str, target: Path, checked: bool = False) -> None:
        self.url = url
        self.checked = checked
        self.name = target.name
        self.path = target.with_name(f".{target.name}.{digest_value(url)[:8]}.partial")
        self.resumed = False  # whether the file was put together from several responses
        self._version = self.path.with_suffix(".version")
        self._restarts = 0

    def size(self) -> int:
        return self.path.stat().st_size if self.path.exists() else 0

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)
        self._version.unlink(missing_ok=True)

    def run(self) -> None:
        """Complete the file at `path`, or raise TransferError.

        Transfers into one folder take turns at a server, since Wikimedia allows a client only three connections.
        """
        check_contact(self.url)
        stalls = 0  # attempts in a row that added nothing to the file
        server = digest_value(urlsplit(self.url).netloc)[:8]
        with FileLock(self.path.with_name(f".{server}.lock")):
            before = self.size()
            while not self._attempt():
                stalls = 0 if self.size() > before else stalls + 1
                if max(stalls, self._restarts) > ATTEMPTS:
                    raise TransferError("the connection keeps dropping")
                before = self.size()
                log.info("The connection dropped after %s bytes of %s. Trying again.", f"{before:,}", self.name)
                time.sleep(PAUSE * (2**stalls - 1))

    def _attempt(self) -> bool:
        """Make one request for what is missing, and return whether the file is now complete."""
        known = self._version.read_text(encoding="utf-8") if self._version.exists() else ""
        start = self.size() if known or self.checked else 0
        headers = {"Range": f"bytes={start}-"} if start else {}
        if start and known:
            headers["If-Range"] = known
        with _request(self.url, headers) as response:
            if response.status_code == HTTPStatus.OK:
                self._start_over()
                write_text(self._version, _file_version(response))
                self.resumed = False
                return self._append(response, response.raw.length_remaining)
            if response.status_code not in (HTTPStatus.PARTIAL_CONTENT, HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE):
                raise TransferError(f"HTTP {response.status_code}", response.status_code)
            self.resumed = True
            span = response.headers.get("Content-Range", "")
            if span == f"bytes */{start}":  # an earlier run was stopped just after the last byte
                return True
            rest = re.fullmatch(rf"bytes {start}-\d+/(\d+)", span)
            if rest and _file_version(response) in (known, ""):
                return self._append(response, int(rest[1]))
            self._start_over()
            return False

    def _start_over(self) -> None:
        if self.size() > 0:
            self._restarts += 1
        self.discard()

    def _append(self, response: requests.Response, total: int | None) -> bool:
        """Add the response's body to the file, and return whether the file now has all `total` bytes."""
        with self.path.open("ab") as file, bar(self.name, total, "B", self.size()) as progress:
            try:
                while data := response.raw.read1(1 << 20, decode_content=False):
                    file.write(data)
                    progress.update(len(data))
            except urllib3.exceptions.HTTPError:
                return False
            finally:
                file.flush()
                os.fsync(file.fileno())
        if total is not None:
            return total == self.size()
        return response.raw.chunked or self._seems_whole()  # urllib3 has seen the last chunk

    def _seems_whole(self) -> bool:
        """Judge a file whose end the server marked only by closing the connection, as a dropped one does too."""
        whole = _is_whole(self.path)
        if whole is not None:
            return whole
        if self.checked:  # the caller's checksum will tell
            return True
        self.discard()
        raise TransferError("it has no length and no checksum, so nothing would show if it were cut short")


def read_text(url: str) -> str:
    """The text of a small file or page, such as a list of checksums. A failure raises TransferError."""
    with tempfile.TemporaryDirectory() as folder:
        transfer = Transfer(url, Path(folder, "listing"))
        transfer.run()
        return transfer.path.read_text(encoding="utf-8-sig", errors="replace")
