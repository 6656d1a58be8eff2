from functools import cache

import pytest

from firmware_host.config import Config, load_config
from firmware_host.kit.contents import build_files
from tests.kit.readback import pages
from tests.kit.redraw import game_files


@pytest.fixture(scope="session")
def printed():
    """The pages of a board or a card, by file name."""
    return cache(lambda name: pages(name, game_files(Config())[name]))


@pytest.fixture(scope="session")
def kit_for(tmp_path_factory):
    """The files that follow from a config, given as TOML."""

    @cache
    def build(toml):
        path = tmp_path_factory.mktemp("config") / "config.toml"
        path.write_text(toml, encoding="utf-8")
        return build_files(load_config(path))

    return build
