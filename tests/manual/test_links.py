import re

import pytest

from tests.manual.pages import FENCE, PAGES
from tests.support.programs import ROOT


def prose(page):
    return FENCE.sub("", page.read_text())


def links(page):
    targets = re.findall(r'(?:\]\(|src=")([^)"\s]+)', prose(page))
    local = (target.partition("#") for target in targets if "://" not in target)
    return [((page.parent / path).resolve() if path else page, part) for path, _, part in local]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    for path, anchor in links(page):
        assert path.exists()
        assert not anchor or anchor in anchors(path)


def test_the_readme_lists_every_page_and_every_picture_is_shown():
    assert set(ROOT.glob("docs/**/*.md")) <= {path for path, _ in links(ROOT / "README.md")}
    assert set(ROOT.glob("docs/pictures/*")) <= {path for page in PAGES for path, _ in links(page)}
