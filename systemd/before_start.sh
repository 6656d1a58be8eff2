#!/bin/sh
# Runs as root before each start of the table. Python is slow to start, so the config is only
# applied when it has changed.
seen=/etc/tableside/applied.sha256

checksum() {
    cat /etc/tableside/config.toml /boot/firmware/tableside.toml /boot/firmware/tableside.toml.txt \
        2>/dev/null | sha256sum
}

if [ "$(checksum)" != "$(cat $seen 2>/dev/null)" ]; then
    /opt/tableside/current/bin/python -I -B -m firmware_host.system.card && checksum >$seen
    # Switching a bus on needs a reboot. While the system is still booting nobody is playing, so do
    # it now.
    case $(systemctl is-system-running) in initializing | starting)
        [ ! -e /run/tableside-needs-reboot ] || systemctl --no-block reboot
    esac
fi
# Write the settings page's address to the card, in case the panel stays dark.
note=/boot/firmware/tableside-address.txt
address="http://$(cat /etc/hostname).local:8643/settings"
[ ! -e /boot/firmware/tableside.toml ] || [ "$(cat $note 2>/dev/null)" = "$address" ] ||
    { echo "$address" >$note && sync $note; }

# Wait until udev has given the GPIO chips to the group gpio.
[ ! -e /dev/gpiochip0 ] || udevadm wait --timeout 10 /dev/gpiochip[0-9]* || :
