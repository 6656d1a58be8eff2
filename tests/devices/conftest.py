import pytest

from tests.support.daemon_process import Cable


@pytest.fixture
def cable(tmp_path):
    cable = Cable(tmp_path / "usb-serial")
    yield cable
    cable.pull()
