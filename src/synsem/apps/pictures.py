"""Saves the picture that a command draws. Only an earlier such picture is ever replaced."""

from collections.abc import Sequence
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from synsem.common.errors import SynsemError
from synsem.common.paths import PathLike
from synsem.io.files import check_output, replacing

_MAKER = "synsem plot"  # in a picture's metadata, it shows that the picture may be replaced
_METADATA = {  # without a date, the same picture gives the same bytes
    ".png": {"Software": _MAKER},
    ".pdf": {"Creator": _MAKER, "CreationDate": None},
    ".svg": {"Creator": _MAKER, "Date": None},
}


def _is_empty_or_ours(path: Path) -> bool:
    return path.is_file() and (path.stat().st_size == 0 or _MAKER.encode() in path.read_bytes())


def check_picture(out: PathLike) -> None:
    """Refuse, before anything is drawn, a place where a picture cannot go."""
    if Path(out).suffix.lower() not in _METADATA:
        raise SynsemError(f"{out}: end the name in .png, .pdf or .svg.")
    check_output(out)
    _check_earlier(Path(out).expanduser())


def _check_earlier(path: Path) -> None:
    if path.exists() and not _is_empty_or_ours(path):
        raise SynsemError(f"{path} exists and is no plot of ours, so it is left as it is. Name another file.")


def save_picture(figure: Figure, out: PathLike, inputs: Sequence[PathLike]) -> None:
    suffix = Path(out).suffix.lower()
    fixed_ids = matplotlib.rc_context({"svg.hashsalt": "synsem"})
    with fixed_ids, replacing(out, inputs=inputs, check=_check_earlier) as draft:
        figure.savefig(draft, format=suffix[1:], metadata=_METADATA[suffix])
