import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from .owning import Helper, Owned


@pytest.fixture
def helper():
    with tempfile.TemporaryDirectory() as folder:  # a socket's path has to be short
        helper = Helper(Path(folder, "helper"))
        helper.path = Path(folder, "helper")
        with closing(helper.listener):
            yield helper


@pytest.fixture
def start(tmp_path):
    """Each call switches the same table on."""
    with ExitStack() as stack:
        yield lambda *args, **options: stack.enter_context(Owned(tmp_path / "t", *args, **options))
