"""The pytest option `--quick`, which selects the tests of `make check`.

It leaves out the tests that are marked `slow` or `process`, and stops any other test at the moment
that it tries to start a process. So no list of such tests has to be kept up to date.
"""

import sys
import threading
from collections import Counter

import pytest

# Python's audit events: https://docs.python.org/3/library/audit_events.html
STARTS_A_PROCESS = {"subprocess.Popen", "os.fork", "os.forkpty", "os.posix_spawn", "os.system"}
REASONS = {"process": "need a process or a browser", "slow": "are slow"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out slow tests and processes")


def pytest_configure(config):
    if config.getoption("quick"):
        config.pluginmanager.register(QuickCheck())


class QuickCheck:
    def __init__(self):
        self._test_thread = None  # None between tests
        self._from_other_thread = False
        sys.addaudithook(self._stop_at_a_process)

    def _stop_at_a_process(self, event, _arguments):
        if event in STARTS_A_PROCESS and self._test_thread:
            if threading.current_thread() is self._test_thread:
                pytest.skip(REASONS["process"])
            self._from_other_thread = True  # an exception here would not reach the test

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self):
        self._test_thread, self._from_other_thread = threading.current_thread(), False
        try:
            return (yield)
        finally:
            self._test_thread = None

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item):
        for mark, reason in REASONS.items():
            if item.get_closest_marker(mark):
                pytest.skip(reason)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self):
        result = yield
        if self._from_other_thread:
            pytest.fail("A thread of this test started a process: mark the test `process`.", False)
        return result

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, call):
        report = yield
        if report.skipped and (reason := str(call.excinfo.value)) in REASONS.values():
            report.left_out = reason
        return report

    @pytest.hookimpl(tryfirst=True)
    def pytest_report_teststatus(self, report):
        """Keep them apart from real skips, which name a program that is missing."""
        return ("left out", "-", "LEFT OUT") if hasattr(report, "left_out") else None

    def pytest_terminal_summary(self, terminalreporter):
        reports = terminalreporter.stats.pop("left out", [])
        reasons = Counter({report.nodeid: report.left_out for report in reports}.values())
        for reason, count in reasons.items():
            terminalreporter.line(f"Left to `make test`: {count} tests that {reason}")
