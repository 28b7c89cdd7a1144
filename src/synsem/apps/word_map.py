"""Draws chosen words as a map of each of a model's spaces."""

import itertools
from collections import Counter
from collections.abc import Sequence

import matplotlib
import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.transforms import Bbox

from synsem.apps.pictures import save_picture
from synsem.common.errors import SynsemError
from synsem.common.norms import unit
from synsem.common.paths import PathLike
from synsem.morphology.segmentation import NULL, split
from synsem.vectors.morphological import MorphologicalVectors
from synsem.vectors.queries import Vectors

MAX_WORDS = 200
_PLAIN_COLOUR, _PLAIN_MARKER = "0.25", "o"  # of a word that shares its stem, or its suffix, with no other
_COLOURS = ("C0", "C1", "C2", "C3", "C4", "C5", "C6", "C8", "C9")  # matplotlib's cycle without its grey
_MARKERS = "s^DvP*X<>"
_FONT = "DejaVu Sans"  # it comes with matplotlib, and has Latin, Greek, Cyrillic, Hebrew and Arabic
_MARKER_RADIUS, _LABEL_PADDING = 4, 1  # points
_GAPS = range(5, 200, 5)  # points between a marker and its label, in the order in which they are tried
_HOURS = (0, 6, 3, 9, 1, 11, 5, 7, 2, 10, 4, 8)  # the directions that are tried, in twelfths of a turn from the right
_TITLES = {"full": "Word vectors", "semantic": "Semantic subspace", "syntactic": "Syntactic subspace"}
_ABOVE, _BELOW, _LINE = 0.4, 0.35, 0.25  # inches for a panel's title, for its axis label, and for each line of the key
_REACH = 0.68  # from a panel's middle to its edge, as a share of the points' range; it leaves room for labels


def _fonts(words: Sequence[str]) -> list[str]:
    """The default font, and then installed ones for the characters that it lacks."""
    families = [_FONT]
    missing = {ord(character) for word in words for character in word}
    missing -= set(font_manager.get_font(font_manager.findfont(_FONT)).get_charmap())
    if not missing:
        return families
    regular_first = sorted(font_manager.findSystemFonts(), key=lambda path: ("Regular" not in path, path))
    for path in regular_first:
        try:
            font = font_manager.get_font(path)
            found = missing & set(font.get_charmap())
            if found:
                font_manager.fontManager.addfont(path)  # it may be newer than matplotlib's list of fonts
                families.append(font.family_name)
                missing -= found
        except (OSError, RuntimeError, NotImplementedError):  # a font that matplotlib cannot draw
            continue
        if not missing:
            return families
    characters = " ".join(map(chr, sorted(missing)[:20]))
    raise SynsemError(
        f"No installed font has {characters}, so the labels would be empty boxes. "
        "Install one, such as a Noto font, or leave those words out."
    )


def _principal_plane(vectors: np.ndarray) -> tuple[np.ndarray, float]:
    """The first two principal components of the vectors at length 1, and the share of the variance that they keep."""
    centred = unit(vectors) - unit(vectors).mean(axis=0)
    padded = np.pad(centred, ((0, 0), (0, 1)))  # so that a space of one dimension has two components
    left, singular_values, _ = np.linalg.svd(padded, full_matrices=False)
    points = (left * singular_values)[:, :2]
    points = (points * np.where(points[0] > 0, -1, 1)).round(5)  # the first word goes to the lower left
    variances = singular_values**2
    if variances.sum() <= 1e-9:
        return points, 1.0
    return points, float(variances[:2].sum() / variances.sum())


def _free_place(axes: Axes, centre: np.ndarray, half_size: np.ndarray, taken: list[Bbox]) -> tuple[int, np.ndarray]:
    """The nearest place for a label that covers nothing: its gap in points, and its offset in pixels."""
    frame, points_per_pixel = axes.get_window_extent(), 72 / axes.figure.dpi
    for gap, hour in itertools.product(_GAPS, _HOURS):
        direction = np.array([np.cos(hour * np.pi / 6), np.sin(hour * np.pi / 6)])
        offset = direction / np.abs(direction).max() * (half_size + gap / points_per_pixel)
        box = Bbox([centre + offset - half_size, centre + offset + half_size])
        if frame.contains(*box.p0) and frame.contains(*box.p1) and not box.count_overlaps(taken):
            return gap, offset
    return 0, np.zeros(2)


def _label(axes: Axes, points: np.ndarray, words: Sequence[str], colours: Sequence[object]) -> None:
    """Put each label where it covers no point and no other label, with a line to its point if that is far."""
    points_per_pixel = 72 / axes.figure.dpi
    centres = axes.transData.transform(points)
    radius = _MARKER_RADIUS / points_per_pixel
    taken = [Bbox([centre - radius, centre + radius]) for centre in centres]
    for word, point, centre, colour in zip(words, points, centres, colours, strict=True):
        text = axes.annotate(word, point, (0, 0), textcoords="offset points", ha="center", va="center", color=colour)
        half_size = np.array(text.get_window_extent().size) / 2 + _LABEL_PADDING / points_per_pixel
        gap, offset = _free_place(axes, centre, half_size, taken)
        box = Bbox([centre + offset - half_size, centre + offset + half_size])
        taken.append(box)
        text.xyann = tuple(offset * points_per_pixel)
        if gap > _GAPS[0]:
            end = axes.transData.inverted().transform(np.clip(centre, *box.get_points()))
            axes.plot(*zip(point, end, strict=True), color=colour, linewidth=0.4, scalex=False, scaley=False)


def _stems_and_suffixes(vectors: Vectors, words: Sequence[str]) -> list[tuple[str, str]]:
    splits = vectors.splits if isinstance(vectors, MorphologicalVectors) else {}
    rows = [vectors.find(word) for word in words]
    entries = [word if row is None else vectors.words[row] for word, row in zip(words, rows, strict=True)]
    return [split(splits, entry) for entry in entries]


def _shared(names: Sequence[str]) -> list[str]:
    """The stems or suffixes that make a group, since several words have them."""
    return [name for name, count in Counter(names).items() if count > 1 and name != NULL]


def _add_key(figure: Figure, shared_stems: int, markers: dict[str, str]) -> None:
    """Say below the panels what the colours and the markers stand for."""
    line = _LINE / figure.get_figheight()
    if shared_stems:
        note = "Forms of one stem share a colour."
        if shared_stems > len(_COLOURS):
            note += f" Only the first {len(_COLOURS)} of {shared_stems} such stems have one."
        figure.supxlabel(note, y=line / 4, fontsize=8)
    if markers:
        named = {f"-{suffix}": marker for suffix, marker in markers.items()} | {"other words": _PLAIN_MARKER}
        handles = [Line2D([], [], color=_PLAIN_COLOUR, marker=marker, linestyle="") for marker in named.values()]
        figure.legend(
            handles,
            named,
            loc="lower center",
            bbox_to_anchor=(0.5, line / 2),
            ncols=len(named),
            fontsize=8,
            frameon=False,
            handlelength=1,
            handletextpad=0.2,
            columnspacing=0.8,
        )


def word_map(vectors: Vectors, words: Sequence[str], build: bool = False) -> Figure:
    """A panel for each subspace of the model. Words of one stem share a colour, and words of one suffix a marker.

    Groups beyond the number of colours or markers stay plain, so that none stands for two groups.
    """
    spaces = vectors.spaces[1:] or vectors.spaces
    asked = [vectors.query_entry(word) or word for word in words]
    stems, suffixes = zip(*_stems_and_suffixes(vectors, asked), strict=True)
    colour_of = dict(zip(_shared(stems), _COLOURS, strict=False))
    marker_of = dict(zip(_shared(suffixes), _MARKERS, strict=False))
    colours = [colour_of.get(stem, _PLAIN_COLOUR) for stem in stems]
    markers = [marker_of.get(suffix, _PLAIN_MARKER) for suffix in suffixes]

    side = max(5, 0.8 * len(words) ** 0.5, 0.12 * max(map(len, words)))  # inches
    below = _BELOW + 2 * _LINE if colour_of or marker_of else _BELOW
    height = _ABOVE + side + below
    figure = Figure(figsize=(side * len(spaces), height), dpi=130)
    FigureCanvasAgg(figure)
    figure.subplots_adjust(left=0.01, bottom=below / height, right=0.99, top=1 - _ABOVE / height, wspace=0.03)
    panels = figure.subplots(1, len(spaces), squeeze=False)[0]
    for axes, space in zip(panels, spaces, strict=True):
        points, kept = _principal_plane(np.array([vectors.vector(word, space, build) for word in asked]))
        for point, colour, marker in zip(points, colours, markers, strict=True):
            axes.scatter(*point, color=colour, marker=marker, s=28, zorder=3)
        middle = (points.max(axis=0) + points.min(axis=0)) / 2
        reach = _REACH * np.ptp(points, axis=0).max() or 1
        axes.set(xlim=middle[0] + [-reach, reach], ylim=middle[1] + [-reach, reach], xticks=[], yticks=[])
        axes.set_title(_TITLES[space])
        axes.set_xlabel(f"First two principal components ({kept:.0%} of these words' variance)", fontsize=9)
        _label(axes, points, words, colours)
    _add_key(figure, len(_shared(stems)), marker_of)
    return figure


def save_word_map(
    vectors: Vectors, words: Sequence[str], out: PathLike, build: bool, inputs: Sequence[PathLike]
) -> None:
    words = list(dict.fromkeys(words))
    if not 2 <= len(words) <= MAX_WORDS:
        raise SynsemError(f"Give 2 to {MAX_WORDS} different words, not {len(words):,}. For more, export a .tsv file.")
    style = {"font.family": _fonts(words), "text.parse_math": False, "text.usetex": False}
    with matplotlib.rc_context(style):  # type: ignore[arg-type]
        save_picture(word_map(vectors, words, build), out, inputs)
