"""Saves the picture that a command draws. Only an earlier such picture is ever replaced."""

from collections.abc import Sequence
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from synsem.common.errors import SynsemError
from synsem.common.paths import PathLike
from synsem.io.files import replacing

_MAKER = "synsem plot"  # in a picture's metadata, it shows that the picture may be replaced
_METADATA = {  # without a date, the same picture gives the same bytes
    ".png": {"Software": _MAKER},
    ".pdf": {"Creator": _MAKER, "CreationDate": None},
    ".svg": {"Creator": _MAKER, "Date": None},
}


def check_picture(out: PathLike) -> None:
    path = Path(out).expanduser()
    if path.suffix.lower() not in _METADATA:
        raise SynsemError(f"{out}: end the name in .png, .pdf or .svg.")
    if path.exists() and not (path.is_file() and (not path.stat().st_size or _MAKER.encode() in path.read_bytes())):
        raise SynsemError(f"{path} exists and is no plot of ours, so it is left as it is. Name another file.")


def save_picture(figure: Figure, out: PathLike, inputs: Sequence[PathLike]) -> None:
    suffix = Path(out).suffix.lower()
    with matplotlib.rc_context({"svg.hashsalt": "synsem"}), replacing(out, inputs=inputs, check=check_picture) as draft:
        figure.savefig(draft, format=suffix[1:], metadata=_METADATA[suffix])
