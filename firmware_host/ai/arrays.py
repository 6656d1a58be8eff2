"""Read and write the .npz files that a game ships, and define the type aliases for arrays."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.signedinteger[Any]]
Flags = NDArray[np.bool_]
Table = Mapping[str, NDArray[Any]]


def load(file: Path) -> Table:
    with np.load(file) as table:
        return {key: table[key].astype(np.float32) for key in table}


def save(file: Path, table: Table) -> None:
    """Write a table atomically, so that an interrupted rebuild leaves the old file or the new."""
    draft = file.with_suffix(".part")
    with draft.open("wb") as stream:
        np.savez_compressed(stream, **dict[str, Any](table))
    draft.replace(file)
