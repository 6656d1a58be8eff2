"""A stand-in Pi for the installer: a directory as its root, and stubs for the system's programs.

The installer's PATH holds only those stubs and plain file tools, so it cannot reach this machine.
"""

import shutil
import subprocess
import sys

from tests.support.programs import ROOT

TOOLS = "basename cat chmod cmp cp dirname flock grep ln mkdir mktemp mv readlink rm stat touch wc"
BOOT_CONFIG = (ROOT / "tests/systemd/config.txt").read_bytes()

# Each stub notes its call, and fails if the call has the words in $FAIL.
# At call number $CUT the installer is killed, as by a power cut.
PREAMBLE = """#!/bin/sh
call="${0##*/} $*"
echo "$call" >>"$NOTES/calls"
[ "$(wc -l <"$NOTES/calls")" != "${CUT-}" ] || kill -9 0
case $call in *"${FAIL:-nothing}"*) exit 1 ;; esac
"""
STUBS = {
    "apt-get": ': >"$NOTES/packages"',
    "chown": "",
    "dpkg-query": '[ -e "$NOTES/packages" ] && shift 3 && for _; do echo installed; done',
    "id": 'echo "${USER_ID:-0}"',
    "journalctl": "echo the log",
    "setpriv": '! grep -q migrated "$TABLESIDE_TEST_ROOT/var/lib/tableside/tableside.db"',
    "sleep": "",
    "sync": "",
    "systemd-sysusers": "",
    "systemctl": """case $* in
*is-active*) [ -e "$NOTES/running" ] ;;
*is-enabled*) [ -e "$NOTES/enabled" ] ;;
*enable*) : >"$NOTES/enabled" ;;
*disable*) rm "$NOTES/enabled" ;;
stop*) rm -f "$NOTES/running" ;;
restart*)
    rm -f "$NOTES/running"
    release=$(readlink -f "$TABLESIDE_TEST_ROOT/opt/tableside/current")
    [ -z "$MIGRATES" ] || [ ! -e "$release/crashes" ] ||
        echo migrated >"$TABLESIDE_TEST_ROOT/var/lib/tableside/tableside.db"
    [ ! -e "$release/crashes" ] && echo "$release" >"$NOTES/running" ;;
esac""",
}
PYTHON = f"""case $* in
"-m venv "*)
    mkdir "$4/bin" && cp "$0" "$4/bin/python" && cp "$0" "$4/bin/tableside"
    [ -z "$CRASHES" ] || : >"$4/crashes" ;;
"-I -m pip "* | "-I -c "*) ;;
config*) exec "{sys.executable}" -m firmware_host "$@" ;;
*) exec "{sys.executable}" "$@" ;;
esac"""


class StandIn:
    def __init__(self, home):
        self.root, self._notes, self._bin = home / "a root", home / "notes", home / "bin"
        for folder in "boot/firmware", "run/systemd/system", "proc", "usr/bin":
            (self.root / folder).mkdir(parents=True)
        self._notes.mkdir()
        self._bin.mkdir()
        self.boot = self.root / "boot/firmware/config.txt"
        self.config = self.root / "etc/tableside/config.toml"
        self.unit = self.root / "etc/systemd/system/tableside.service"
        self.boot.write_bytes(BOOT_CONFIG)
        for tool in TOOLS.split():
            (self._bin / tool).symlink_to(shutil.which(tool))
        scripts = {self._bin / name: body for name, body in STUBS.items()}
        for path, body in {**scripts, self.root / "usr/bin/python3": PYTHON}.items():
            path.write_text(f"{PREAMBLE}{body}\n")
            path.chmod(0o755)

    def run(self, *flags, script=ROOT / "systemd/install.sh", **conditions):
        (self._notes / "calls").write_text("")
        places = {"PATH": self._bin, "NOTES": self._notes, "TABLESIDE_TEST_ROOT": self.root}
        return subprocess.run(
            ["/bin/sh", script, *flags],
            env={**places, "TMPDIR": self._notes, **conditions},
            cwd=self._notes.parent,
            capture_output=True,
            text=True,
            umask=0o077,
            start_new_session=True,
        )

    def install(self, *flags):
        done = self.run(*flags)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    def reboot(self):
        (self.root / "run/tableside-needs-reboot").unlink(missing_ok=True)
        if (undo := self.root / "opt/tableside/undo").exists():  # as tableside-undo.service does
            assert self.run("--undo", script=undo / "install.sh").returncode == 0

    def switch_on_the_service(self):
        (self._notes / "running").touch()

    def turn_off_the_service(self):
        (self._notes / "running").unlink()
        (self._notes / "enabled").unlink()

    @property
    def calls(self):
        return (self._notes / "calls").read_text()

    @property
    def enabled(self):
        return (self._notes / "enabled").exists()

    @property
    def running(self):
        """The release that the service runs, if it does."""
        note = self._notes / "running"
        return note.read_text().strip() if note.exists() else None

    @property
    def releases(self):
        return [str(path.resolve()) for path in self.root.glob("opt/tableside/releases/*")]

    def files(self):
        """All that outlasts a reboot, but for the unit that undoes upgrades, which stays."""
        paths = [path for path in self.root.rglob("*") if path.parent != self.root / "run"]
        return {
            str(path.relative_to(self.root)): (
                path.readlink() if path.is_symlink() else (path.read_bytes(), path.stat().st_mode)
            )
            for path in paths
            if (path.is_symlink() or path.is_file()) and path.name != "tableside-undo.service"
        }
