"""GloVe's co-occurrence stage: count within a memory budget, and lay the pairs out on disk in tiles.

Words fall into groups by their id modulo the number of groups, so each group has its share of frequent
words. A tile holds the pairs of one group of words with one group of contexts, its rows shuffled. A tile's
vectors fit in cache, and tiles that share no group can be trained at once without a race.
"""

import functools
import itertools
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import numpy as np

from synsem.common.paths import PathLike
from synsem.common.progress import bar, log
from synsem.corpus.store import Corpus
from synsem.io.files import replacing
from synsem.kernels.cooccurrence import add_rows, count_rows, index_positions, tile_rows
from synsem.models.trainers.trainer import model_vocabulary

GROUP = 1024  # words
MIN_GROUPS, MAX_GROUPS = 8, 512
_BYTES_PER_TOKEN = 48

Band = tuple[np.ndarray, np.ndarray, np.ndarray]


def _bands(corpus: Corpus, start: int, stop: int, size: int, groups: list[np.ndarray], window: int) -> Iterator[Band]:
    """The counts of one stretch of the corpus, a group of rows at a time."""

    def known(first: int, last: int) -> np.ndarray:
        tokens = corpus.read(max(first, 0), last)
        return tokens[tokens < size]

    margin = window
    while True:  # unknown words take no place in a window, so the margins may have to reach further
        before, after = known(start - margin, start), known(stop, stop + margin)
        enough_before = len(before) >= window or start <= margin
        enough_after = len(after) >= window or stop + margin >= corpus.length
        if enough_before and enough_after:
            break
        margin *= 4
    tokens = np.concatenate([before, known(start, stop), after])
    starts, places = index_positions(tokens, len(before), len(tokens) - len(after), size)
    for rows in groups:
        yield count_rows(tokens, starts, places, rows, window)


def _read_band(spill: IO[bytes], place: int) -> Band:
    spill.seek(place)
    return np.load(spill), np.load(spill), np.load(spill)


def count_pairs(
    corpus: PathLike, pairs: PathLike, window: int, min_count: int, max_vocabulary: int, budget_mb: float = 512
) -> None:
    """Write the folder `pairs`: `pairs.bin`, and `tiles.npy` with where each tile starts in it."""
    source = Corpus(corpus)
    size = len(model_vocabulary(source, min_count, max_vocabulary)[0])
    count = min(max(size // GROUP, MIN_GROUPS), MAX_GROUPS, size)
    generator = np.random.default_rng(0)
    groups = [generator.permutation(np.arange(group, size, count)) for group in range(count)]
    stretch = min(max(int(budget_mb * 2**20) // _BYTES_PER_TOKEN, 1), 1 << 30)
    stretches = [(start, min(start + stretch, source.length)) for start in range(0, source.length, stretch)]
    progress = bar("co-occurrences", len(stretches) * count, "band")
    with replacing(pairs, folder=True) as draft, tempfile.TemporaryFile(dir=draft) as spill, progress:
        places: list[list[int]] = [[] for _ in groups]
        for start, stop in stretches[:-1]:
            for group, band in enumerate(_bands(source, start, stop, size, groups, window)):
                places[group].append(spill.tell())
                for array in band:
                    np.save(spill, array)
                progress.update()
        tiles = [np.zeros(1, np.int64)]
        with (draft / "pairs.bin").open("wb") as out:
            for group, last in enumerate(_bands(source, *stretches[-1], size, groups, window)):
                bands = itertools.chain((_read_band(spill, place) for place in places[group]), [last])
                band = functools.reduce(lambda a, b: add_rows(a, b, size), bands)
                records, starts = tile_rows(band, groups[group], count)
                out.write(records.data)
                tiles.append(tiles[-1][-1] + starts[1:])
                progress.update()
        np.save(draft / "tiles.npy", np.concatenate(tiles))
    log.info("%s: %s distinct pairs.", source.name, f"{tiles[-1][-1]:,}")


class Pairs:
    def __init__(self, folder: PathLike) -> None:
        self._file = Path(folder, "pairs.bin")
        self._starts = np.load(Path(folder, "tiles.npy"))
        self.groups = round((len(self._starts) - 1) ** 0.5)

    def tile(self, words: int, contexts: int) -> np.ndarray:
        """Rows of word, context and the bits of a float32 count."""
        start, stop = self._starts[words * self.groups + contexts :][:2]
        return np.fromfile(self._file, np.int32, 3 * (stop - start), offset=12 * start).reshape(-1, 3)
