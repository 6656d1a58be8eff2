#!/bin/sh
# `tableside` on a machine where it is installed as a service.
program=/opt/tableside/current/bin/tableside

if [ "$(id -u)" = 0 ]; then
    # Run these as the service's user, so that they see what it sees and leave no file that it
    # cannot open.
    case ${1-} in run | self-test | doctor | games | stats | counts)
        exec setpriv --reuid tableside --regid tableside --init-groups "$program" "$@"
    esac
elif [ ! -w /var/lib/tableside ]; then
    case "$*" in
    *--state-dir* | *--help*) ;;
    games* | stats* | counts* | backup* | restore* | report*) echo "These are your own. For the service's: sudo tableside $1" >&2 ;;
    esac
fi
exec "$program" "$@"
