from contextlib import ExitStack
from itertools import count

import pytest

from .browsing import Visitor, chromium, firefox
from .serving import Served
from .sockets import Socket


def pytest_generate_tests(metafunc):
    if "browser" in metafunc.fixturenames:
        alone = metafunc.definition.get_closest_marker("chromium_only")
        launchers = [chromium] if alone else [chromium, firefox]
        launchers = [pytest.param(it, marks=pytest.mark.process) for it in launchers]
        metafunc.parametrize("browser", launchers, indirect=True, scope="module")


@pytest.fixture(scope="module")
def browser(request):
    """Not for the whole run: while Playwright is open, no other test could start an event loop."""
    with request.param() as browser:
        yield browser


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def serve(stack, tmp_path):
    """Starts a table. The first has `tmp_path` for its state directory."""
    numbers = count()

    def serve(*args, **options):
        directory = tmp_path / str(number) if (number := next(numbers)) else tmp_path
        return stack.enter_context(Served(directory, *args, **options))

    return serve


@pytest.fixture
def visit(browser, stack):
    return lambda url, *args, **kw: stack.enter_context(Visitor(browser, url, *args, **kw))


@pytest.fixture
def connect(stack):
    return lambda url: stack.enter_context(Socket(url))
