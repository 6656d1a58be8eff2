"""`tableside doctor`: check this Pi and its wiring, and say how to fix each fault."""

import argparse

from firmware_host.doctor import Finding, Machine, Severity, examine, report

from . import options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_config(parser)
    options.add_state_dir(parser)


def run(args: argparse.Namespace) -> int:
    config = options.config(args)
    source = options.config_path(args) or "no file, so the reference build"
    findings = [
        Finding(Severity.OK, "config", str(source)),
        *examine(config, options.state_dir(args), Machine()),
    ]
    print(*report(findings), sep="\n")
    return int(any(finding.verdict is Severity.FAULT for finding in findings))
