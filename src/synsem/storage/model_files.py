"""Reading the arrays and tables that `save` wrote."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from synsem.io.arrays import map_array
from synsem.storage.manifest import Manifest


@dataclass(frozen=True)
class ModelFiles:
    """A stored model's folder, with its checked manifest."""

    folder: Path
    manifest: Manifest

    def __contains__(self, name: str) -> bool:
        return name in self.manifest["files"]

    def rows(self, name: str) -> list[list[str]]:
        lines = (self.folder / name).read_bytes().decode().split("\n")[:-1]
        return [line.split("\t") for line in lines]

    def mapped(self, name: str) -> np.ndarray:
        """A large array, by memory map."""
        return map_array(self.folder / name)

    def array(self, name: str) -> np.ndarray:
        """A small array, in memory."""
        return np.load(self.folder / name)
