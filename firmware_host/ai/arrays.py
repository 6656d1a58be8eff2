"""Read and write the files of arrays that a game ships, and name the types of arrays."""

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
    """A rebuild that is cut short leaves each table whole, either old or new."""
    draft = file.with_suffix(".part")
    with draft.open("wb") as stream:
        np.savez_compressed(stream, **dict[str, Any](table))
    draft.replace(file)
