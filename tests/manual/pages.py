"""The manual's pages, and the examples in them."""

import re

import pytest

from tests.support.programs import ROOT

PAGES = [ROOT / "README.md", *sorted([*ROOT.glob("docs/**/*.md"), *ROOT.glob("hardware/**/*.md")])]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def blocks(kind):
    found = [
        pytest.param(fence[2], id=f"{page.relative_to(ROOT)}:{number}")
        for page in PAGES
        for number, fence in enumerate(FENCE.finditer(page.read_text()), 1)
        if fence[1] == kind
    ]
    assert found
    return found
