"""The kit's lists, as Markdown that also reads well unrendered."""

import re
from collections.abc import Iterable, Sequence

from .paper.shapes import MAKER


def page(title: str, *blocks: str) -> str:
    return "\n\n".join((f"# {title}", *blocks, f"<!-- {MAKER} -->")) + "\n"


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = (headings, ["---"] * len(headings), *rows)
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def literal(words: str) -> str:
    """Escape a user's text, so that none of it is read as Markdown or HTML."""
    entities = re.sub(r"[&<>|]", lambda mark: f"&#{ord(mark[0])};", words)
    return re.sub(r"[\\`*_~$\[\]:@]", r"\\\g<0>", entities)
