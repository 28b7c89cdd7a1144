"""The kinds of compression that we read, each known by its first bytes."""

import bz2
import gzip
import lzma
import sys
import tarfile
import zipfile
import zlib
from collections.abc import Callable
from typing import Any

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

ZIP = b"PK\x03\x04"
_LONG_WINDOW = {int(zstd.DecompressionParameter.window_log_max): 31}  # Reddit's dumps need `zstd --long=31`
# A bzip2 file starts with its block size, and then the mark of a block or, if it is empty, of the end.
_BZIP2 = tuple(b"BZh%d%s" % (level, mark) for level in range(1, 10) for mark in (b"1AY&SY", b"\x17rE8P\x90"))
_ZSTD = (b"\x28\xb5\x2f\xfd", b"\x50\x2a\x4d\x18")  # pzstd starts with a frame of the second kind
_OPENERS: dict[tuple[bytes, ...], Callable[[Any], Any]] = {
    (b"\x1f\x8b",): gzip.open,
    _BZIP2: bz2.open,
    (b"\xfd7zXZ\x00",): lzma.open,
    _ZSTD: lambda stream: zstd.open(stream, options=_LONG_WINDOW),
}
DAMAGED = (
    *(EOFError, OSError, RuntimeError),
    *(zlib.error, lzma.LZMAError, zstd.ZstdError, zipfile.BadZipFile, tarfile.TarError),
)


def opener(start: bytes) -> Callable[[Any], Any] | None:
    """The function that opens a compressed file which starts so."""
    for magic, opens in _OPENERS.items():
        if start.startswith(magic):
            return opens
    return None
