#!/bin/sh
# Runs as root before each start of the table. Python is slow to start, so the config is only
# applied when it has changed.
seen=/etc/tableside/applied.sha256
note=/boot/firmware/tableside-address.txt

# It covers this script, so that a release can have an unchanged config applied afresh.
checksum() {
    cat "$0" /etc/tableside/config.toml /boot/firmware/tableside.toml \
        /boot/firmware/tableside.toml.txt 2>/dev/null | sha256sum
}

note_is_missing() { [ -e /boot/firmware/tableside.toml ] && [ ! -e $note ]; }

if [ "$(checksum)" != "$(cat $seen 2>/dev/null)" ] || note_is_missing; then
    /opt/tableside/current/bin/python -I -B -m firmware_host.system.card && checksum >$seen
    # Switching a bus on needs a reboot. While the system is still booting nobody is playing, so do
    # it now.
    case $(systemctl is-system-running) in initializing | starting)
        [ ! -e /run/tableside-needs-reboot ] || systemctl --no-block reboot
    esac
fi
# Applying the config writes the settings page's address to the card. Keep its host name true.
if [ -e $note ]; then
    address=$(sed "s|//[^.:]*\.local:|//$(cat /etc/hostname).local:|" $note)
    [ "$(cat $note)" = "$address" ] || { echo "$address" >$note && sync $note; }
fi

# Wait until udev has given the GPIO chips to the group gpio.
[ ! -e /dev/gpiochip0 ] || udevadm wait --timeout 10 /dev/gpiochip[0-9]* || :
