"""`replace`, for a changed copy of a msgspec `Struct`.

Values are structs, and not dataclasses, because each dataclass adds a millisecond to the start.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:  # mypy checks the fields' names and types only for dataclasses' version
    from dataclasses import replace
else:
    from msgspec.structs import replace

__all__ = ["replace"]
