"""Draws chosen words as a map of each of a model's spaces."""

import itertools
import warnings
from collections.abc import Sequence

import matplotlib
import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from synsem.apps.pictures import check_picture, save_picture
from synsem.common.errors import SynsemError
from synsem.common.norms import unit
from synsem.common.paths import PathLike
from synsem.common.progress import log
from synsem.morphology.segmentation import split
from synsem.vectors.queries import Vectors

MAX_WORDS = 200
_MARKERS = "os^DvP*X<>"
_FONT = "DejaVu Sans"  # it comes with matplotlib, and has Latin, Greek, Cyrillic, Hebrew and Arabic


def _fonts(words: Sequence[str]) -> list[str]:
    """The default font, and then installed ones for the characters that it lacks."""
    families, missing = [_FONT], {ord(character) for word in words for character in word}
    missing -= set(font_manager.get_font(font_manager.findfont(_FONT)).get_charmap())
    for path in (
        sorted(font_manager.findSystemFonts(), key=lambda path: ("Regular" not in path, path)) if missing else ()
    ):
        try:
            font = font_manager.get_font(path)
            if found := missing & set(font.get_charmap()):
                font_manager.fontManager.addfont(path)  # it may be newer than matplotlib's list of fonts
                families, missing = [*families, font.family_name], missing - found
        except (OSError, RuntimeError, NotImplementedError):  # a font that matplotlib cannot draw
            continue
        if not missing:
            break
    if missing:
        characters = " ".join(map(chr, sorted(missing)[:20]))
        log.warning("No installed font has %s, so they show as boxes. Install one, such as a Noto font.", characters)
    return families


def _flattened(vectors: np.ndarray) -> tuple[np.ndarray, float]:
    """The first two principal components of the vectors at length 1, and the share of the variance that they keep."""
    centred = unit(vectors) - unit(vectors).mean(axis=0)
    left, lengths, _ = np.linalg.svd(np.pad(centred, ((0, 0), (0, 1))), full_matrices=False)
    points, variance = (left * lengths)[:, :2], float(np.sum(lengths**2))
    points = (points * np.where(points[0] > 0, -1, 1)).round(5)  # the first word goes to the lower left
    return points, float(np.sum(lengths[:2] ** 2)) / variance if variance > 1e-9 else 1.0


def _label(axes: Axes, points: np.ndarray, words: Sequence[str], colours: Sequence[object]) -> None:
    """Put each label at the nearest place where it covers no point and no other label, with a line if that is far."""
    pixel, frame = 72 / axes.figure.dpi, axes.get_window_extent()  # in points
    centres = axes.transData.transform(points)
    taken = [Bbox([centre - 4 / pixel, centre + 4 / pixel]) for centre in centres]
    for word, point, centre, colour in zip(words, points, centres, colours, strict=True):
        text = axes.annotate(word, point, (0, 0), textcoords="offset points", ha="center", va="center", color=colour)
        half = np.array(text.get_window_extent().size) / 2 + 1 / pixel
        for gap, turn in itertools.product(range(5, 200, 5), (0, 6, 3, 9, 1, 11, 5, 7, 2, 10, 4, 8)):
            direction = np.array([np.cos(turn * np.pi / 6), np.sin(turn * np.pi / 6)])
            offset = direction / np.abs(direction).max() * (half + gap / pixel)
            box = Bbox([centre + offset - half, centre + offset + half])
            if frame.contains(*box.p0) and frame.contains(*box.p1) and not box.count_overlaps(taken):
                break
        else:
            gap, offset = 0, np.zeros(2)
        taken.append(Bbox([centre + offset - half, centre + offset + half]))
        text.xyann = tuple(offset * pixel)
        if gap > 5:
            end = axes.transData.inverted().transform(np.clip(centre, *taken[-1].get_points()))
            axes.plot(*zip(point, end, strict=True), color=colour, linewidth=0.4, scalex=False, scaley=False)


def _numbered(names: Sequence[str]) -> list[int]:
    numbers: dict[str, int] = {}
    return [numbers.setdefault(name, len(numbers)) for name in names]


def word_map(vectors: Vectors, words: Sequence[str], build: bool = False) -> Figure:
    """A panel for each half of the model. Words of one stem share a colour, and words of one suffix a marker."""
    spaces = vectors.spaces[1:] or vectors.spaces
    asked = [vectors.query_entry(word) or word for word in words]
    maps = [_flattened(np.array([vectors.vector(word, space, build) for word in asked])) for space in spaces]
    entries = [word if (row := vectors.find(word)) is None else vectors.words[row] for word in asked]
    stems, suffixes = zip(*(split(vectors.tables.splits, entry) for entry in entries), strict=True)
    palette = [f"C{number % 10}" if vectors.tables.splits else "C0" for number in _numbered(stems)]
    markers = [_MARKERS[number % len(_MARKERS)] for number in _numbered(suffixes)]

    side = max(5, 0.8 * len(words) ** 0.5, 0.12 * max(map(len, words)))  # inches
    figure = Figure(figsize=(side * len(spaces), side), dpi=130)
    FigureCanvasAgg(figure)
    figure.subplots_adjust(0.01, 0.01, 0.99, 1 - 0.4 / side, 0.03)
    for axes, space, (points, kept) in zip(
        figure.subplots(1, len(spaces), squeeze=False)[0], spaces, maps, strict=True
    ):
        for point, colour, marker in zip(points, palette, markers, strict=True):
            axes.scatter(*point, color=colour, marker=marker, s=28, zorder=3)
        middle, reach = (points.max(axis=0) + points.min(axis=0)) / 2, 0.68 * np.ptp(points, axis=0).max() or 1
        axes.set(xlim=middle[0] + [-reach, reach], ylim=middle[1] + [-reach, reach], xticks=[], yticks=[])
        axes.set_title(f"{space.capitalize()} space ({kept:.0%} of the variance)")
        _label(axes, points, words, palette)
    return figure


def save_word_map(
    vectors: Vectors, words: Sequence[str], out: PathLike, build: bool, inputs: Sequence[PathLike]
) -> None:
    check_picture(out)
    words = list(dict.fromkeys(words))
    if not 2 <= len(words) <= MAX_WORDS:
        raise SynsemError(f"Give 2 to {MAX_WORDS} different words, not {len(words):,}. For more, export a .tsv file.")
    style = {"font.family": _fonts(words), "text.parse_math": False, "text.usetex": False}
    with matplotlib.rc_context(style), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing")  # `_fonts` has said so once
        save_picture(word_map(vectors, words, build), out, inputs)
