#!/bin/sh
# The part of check_install.sh that runs inside the throw-away root.
set -eu
[ -e /throw-away ] || { echo "Run check_install.sh instead: this would alter the machine." && exit 2; }
cd /root/tableside

stage() { printf '\n#### %s\n' "$1"; }
never() { ! "$@" || exit 1; }
visit() { python3 tests/systemd/visit.py "$@"; }
installer() { sh systemd/install.sh "$@" >/root/said 2>&1 || { tail -30 /root/said && exit 1; }; }
files() { find /boot /etc /opt /run /usr /var -printf '%p %s %T@\n' | sort | sha256sum; }

stage "Before"
apt-get update -qq
never command -v cc # so whatever installs has needed no compiler
# A chroot shares the machine's ports. These two are free.
perl -MIO::Socket::INET -e '
    @probes = map { IO::Socket::INET->new(Listen => 1, LocalAddr => "127.0.0.1") } 1, 2;
    printf qq([control]\ntcp = "%d"\n[web]\naddress = "127.0.0.1:%d"\n), map { $_->sockport } @probes
' >/root/config.toml

stage "A dry run changes nothing"
before=$(files)
sh systemd/install.sh --dry-run
[ "$(files)" = "$before" ]

stage "The first run"
installer --config /root/config.toml
grep -E '^(==>|Tableside|A reboot)' /root/said
grep -q 'reboot is needed' /root/said
grep -qx dtparam=spi=on /boot/firmware/config.txt
systemctl is-enabled tableside
id tableside
/opt/tableside/current/bin/python --version

stage "Each dependency is at its locked version"
/opt/tableside/current/bin/python -m pip freeze --local | grep -v '^tableside ' |
    tr 'A-Z_' 'a-z-' | sed 's/\.\([a-z]*==\)/-\1/' >/root/versions
cut -d' ' -f1 requirements.lock >/root/locked
grep -c . /root/versions
never grep -vxFf /root/locked /root/versions

stage "What it installed starts, and plays"
game=$(visit "NEW coresachi 3" "PRESS ROLL" RECORD)
echo "$game" | grep '"roll [1-8]"'
tableside games last >/root/game.txt
tableside advise /root/game.txt
tableside stats >/dev/null
tableside counts
[ -z "$(find /var/lib/tableside ! -user tableside)" ]

stage "The second run keeps the config and the games"
rm /run/tableside-needs-reboot # as a reboot would
echo "# mine" >>/etc/tableside/config.toml
cp /boot/firmware/config.txt /root/config.txt
first=$(readlink /opt/tableside/current)
installer
cat /root/said
never grep -q reboot /root/said
cmp /boot/firmware/config.txt /root/config.txt
grep -qx "# mine" /etc/tableside/config.toml
[ ! -e "/opt/tableside/$first" ]
[ "$(visit RECORD)" = "$game" ]

stage "An upgrade that cannot be loaded changes nothing"
second=$(readlink /opt/tableside/current)
cp -a /root/tableside /root/broken
echo "import something_missing" >>/root/broken/firmware_host/daemon/process.py
never sh /root/broken/systemd/install.sh 2>/root/said
grep 'cannot be loaded' /root/said
[ "$(echo /opt/tableside/releases/*)" = "/opt/tableside/$second" ]
[ "$(readlink /opt/tableside/current)" = "$second" ]

stage "It resumes and plays where it may not write"
chmod -R u-w /var/lib/tableside
visit RECORD "NEW cocawount 2" "PRESS ROLL" STATE >/root/replies
[ "$(head -1 /root/replies)" = "$game" ]
grep -o '"storage": *"[^"]*"' /root/replies >/root/storage
never grep '"ok"' /root/storage
chmod -R u+w /var/lib/tableside

stage "The uninstall"
installer --uninstall
cat /root/said
[ -z "$(find /opt /usr/local /etc/systemd /etc/*.d -name 'tableside*')" ]
cmp tests/systemd/config.txt /boot/firmware/config.txt
ls /etc/tableside/config.toml /var/lib/tableside/tableside.db

stage "Passed"
