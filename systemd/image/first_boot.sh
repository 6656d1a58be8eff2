#!/bin/sh
# Runs at each boot until a first boot has completed, so every step must be safe to repeat.
set -eu

# replace FILE: write stdin to FILE atomically, so that a power cut leaves the old content or the
# new.
replace() {
    cat >"$1.new"
    sync "$1.new"
    mv -f "$1.new" "$1"
}

systemd-sysusers /etc/sysusers.d/tableside.conf

if [ "$(cat /etc/hostname)" = raspberrypi ]; then
    name=tableside-$(cut -c 1-4 /proc/sys/kernel/random/uuid)
    sed "s/^\(127\.0\.1\.1[[:space:]]*\).*/\1$name/" /etc/hosts | replace /etc/hosts
    echo "$name" | replace /etc/hostname
    echo "$name" >/proc/sys/kernel/hostname
fi

# A power cut may have left compiled modules half written.
find /opt/tableside/current/ -name __pycache__ -prune -exec rm -r {} +
