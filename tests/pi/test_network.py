"""The real NetworkManager on simulated radios. The second is a router, and then a phone."""

import pytest

from tests.pi.appliance import PARTS, WITH_CONTROL, ask_root, booted_image, edit_card
from tests.pi.machine import Guest

NETWORK, PASSWORD = "Café; upstairs", r" a \horse #1"
CARD = f"{WITH_CONTROL}[wifi]\nname = \"{NETWORK}\"\npassword = '{PASSWORD}'\ncountry = Germany\n"
PEER = "nsenter --net --target $(systemctl show --value -p MainPID peer)"
LOOK_UP = r"""
import socket, sys
name = b"".join(bytes([len(it)]) + it.encode() for it in (sys.argv[1], "local", ""))
line = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
line.settimeout(5)
line.sendto(b"\0\1\0\0\0\1" + bytes(6) + name + b"\0\1\0\1", ("224.0.0.251", 5353))
print(socket.inet_ntoa(line.recv(512)[-4:]))
"""


@pytest.fixture(scope="module")
def pi(tmp_path_factory):
    guest = Guest(tmp_path_factory.mktemp("pi"), booted_image(), parts=PARTS, radios=2)
    edit_card(guest, CARD)
    with guest:
        yield with_a_peer(guest.wait_for_table())


def with_a_peer(pi):
    pi.run("systemd-run --unit peer --property Type=exec unshare --net sleep infinity")
    namespace = "$(readlink /proc/$(systemctl show --value -p MainPID peer)/ns/net)"
    pi.run(f'while [ "{namespace}" = "$(readlink /proc/1/ns/net)" ]; do sleep 1; done')
    pi.run("iw phy phy1 set netns $(systemctl show --value -p MainPID peer)")
    return pi


def start_peer_radio(pi, name, password, more=""):
    pi.write(
        "/run/peer.conf", f'network={{\nssid={name.encode().hex()}\npsk="{password}"\n{more}}}\n'
    )
    pi.attempt("systemctl stop peer-radio peer-dhcp")
    pi.run(f"{PEER} busybox ip address flush dev wlan1")
    pi.run(f"systemd-run --unit peer-radio {PEER} wpa_supplicant -i wlan1 -c /run/peer.conf")


def address_of(pi, host):
    pi.run(f"{PEER} busybox ip route replace 224.0.0.0/4 dev wlan1")
    status, said = pi.attempt(f"{PEER} python3 - {host}", LOOK_UP.encode())
    return None if status else said.strip()


def test_the_table_plays_without_the_network_and_no_password_is_left_on_the_card(pi):
    pi.control.do("NEW cocawount 2", "PRESS ROLL")
    assert ask_root(pi, "network")["joined"] is None
    assert pi.attempt("grep -c 'horse #1' /dev/vda1")[1] == "0\n"  # not even in its free space
    assert not pi.attempt("grep -rl 'horse #1' /var/lib/tableside")[1]
    assert "horse" not in pi.run("journalctl --boot")


def test_it_joins_the_cards_network_and_answers_at_its_name(pi):
    start_peer_radio(pi, NETWORK, PASSWORD, "mode=2\nfrequency=2412\nproto=RSN\npairwise=CCMP\n")
    pi.run(f"{PEER} busybox ip address add 192.0.2.1/24 dev wlan1")
    dhcp = "dnsmasq -k -p0 -F192.0.2.50,192.0.2.60 -l/run/peer.leases -x/run/peer.pid"
    pi.run(f"systemd-run --unit peer-dhcp {PEER} {dhcp}")
    pi.eventually(lambda: ask_root(pi, "network")["addresses"])
    status = ask_root(pi, "network")
    assert (status["joined"], status["nearby"]) == (NETWORK, [NETWORK])
    assert [pi.eventually(lambda: address_of(pi, status["host"]))] == status["addresses"]
    assert "ieee80211_regdom=DE" in pi.run("cat /etc/modprobe.d/tableside-wifi.conf")


def test_a_phone_joins_the_hotspot_which_outlasts_a_reboot_until_it_is_turned_off(pi):
    pi.run("nmcli radio wifi off")  # as on a card that has never been given a country
    hotspot = ask_root(pi, "hotspot", on=True)
    start_peer_radio(pi, hotspot["name"], hotspot["password"])
    lease = pi.run(f"{PEER} busybox udhcpc -i wlan1 -n -q -t 40 -s /bin/true")
    assert f"obtained from {hotspot['address']}" in lease
    pi.run(f"{PEER} busybox ip address add 10.42.0.2/24 dev wlan1")
    assert pi.eventually(lambda: address_of(pi, hotspot["name"])) == hotspot["address"]

    pi.reboot()
    pi.wait_for_table()
    pi.run("systemctl is-system-running --wait || true")  # the table is up before the network
    pi.eventually(lambda: ask_root(pi, "network")["hotspot"])
    assert ask_root(pi, "hotspot", on=False) == hotspot
    assert not ask_root(pi, "network")["hotspot"]
