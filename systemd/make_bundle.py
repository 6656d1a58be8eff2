"""Make the one file that updates a table without a network: `make bundle`."""

import json
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from packaging.requirements import Requirement

from firmware_host.system import bundle

PROJECT = Path(__file__).resolve().parent.parent
PYTHONS = "3.11", "3.13"  # Raspberry Pi OS Bookworm's and Trixie's
PLATFORMS = "manylinux2014_aarch64", "manylinux_2_27_aarch64", "manylinux_2_28_aarch64"


def project_facts(project: Path = PROJECT) -> dict[str, str]:
    facts: dict[str, str] = tomllib.loads((project / "pyproject.toml").read_text())["project"]
    return facts


def pip(*words: object) -> None:
    command = sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", *words
    if subprocess.run(list(map(str, command))).returncode:
        sys.exit("pip failed: this step needs the network")


def pip_for_the_pi(verb: str, python: str, lock: str, *words: object) -> None:
    """Run pip for the Pi's platform. Markers are evaluated here, as pip would use this Python's."""
    locked = [Requirement(line) for line in lock.splitlines() if not line.startswith("#")]
    there = {"python_version": python, "python_full_version": f"{python}.0"}
    pins = [
        f"{it.name}{it.specifier}" for it in locked if not it.marker or it.marker.evaluate(there)
    ]
    with TemporaryDirectory() as scratch:
        Path(scratch, "pins.txt").write_text("\n".join(pins))
        target = f"--python-version={python}", *(f"--platform={it}" for it in PLATFORMS)
        pip(verb, "--only-binary=:all:", *target, f"--constraint={scratch}/pins.txt", *words)


def build_wheel(project: Path, folder: Path) -> Path:
    pip("wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", folder, project)
    return next(folder.glob("tableside-*.whl"))


def make_bundle(target: Path, project: Path = PROJECT) -> None:
    manifest = {"version": project_facts(project)["version"], "pythons": PYTHONS}
    lock = (project / "requirements.lock").read_text()
    with TemporaryDirectory() as scratch:
        wheels = Path(scratch)
        wheel = build_wheel(project, wheels)
        for python in PYTHONS:
            pip_for_the_pi("download", python, lock, "--dest", wheels, wheel)
        with ZipFile(target, "w", strict_timestamps=False) as archive:
            archive.writestr(bundle.MANIFEST, json.dumps(manifest))
            archive.writestr("requirements.lock", lock)
            for file in sorted(wheels.iterdir()):
                archive.write(file, f"wheels/{file.name}")
            for file in sorted((project / "systemd").rglob("[!.]*")):
                if file.is_file() and "__pycache__" not in file.parts:
                    archive.write(file, file.relative_to(project))


if __name__ == "__main__":
    file = PROJECT / f"dist/tableside-{project_facts()['version']}{bundle.SUFFIX}"
    file.parent.mkdir(exist_ok=True)
    make_bundle(file)
    print(f"Made {file}. Copy it to a USB stick, or send it from the table's settings page.")
