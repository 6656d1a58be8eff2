"""Read and write the .npz files that a game ships, and define the type aliases for arrays."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from firmware_host.common.files import atomic_write

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.signedinteger[Any]]
Flags = NDArray[np.bool_]
Table = Mapping[str, NDArray[Any]]


def load(file: Path) -> Table:
    with np.load(file) as table:
        return {key: table[key].astype(np.float32) for key in table}


def save(file: Path, table: Table) -> None:
    """Write a table atomically, so that an interrupted rebuild leaves the old file or the new."""
    with atomic_write(file, f"{file.stem}.part", 0o666) as stream:
        np.savez_compressed(stream, **dict[str, Any](table))
