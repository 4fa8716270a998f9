"""What an act can do to the Pi: run commands, press buttons, and switch the router on."""

import re
import subprocess
import time
from pathlib import Path

PINS = (5, 6, 12, 13, 16, 17, 19, 20, 22, 23, 24, 25, 26, 27)
HOME = "Home", "homehomehome"


def sh(command, succeeds=True):
    """Returns the command's output. With `succeeds=None` it may succeed or fail."""
    done = subprocess.run(
        command, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    assert succeeds in (None, done.returncode == 0), f"{command}\n{done.stdout[-4000:]}"
    return done.stdout.strip()


def until(condition, seconds=120, pause=0.5):
    end = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < end, f"Waited {seconds} s in vain."
        time.sleep(pause)
    return result


def proved(claim):
    """Reports to the host what has just been shown."""
    print(f"{time.monotonic():4.0f} s  {claim}")


def pull_the_plug():
    """Has the host end the guest at once, which also ends the act."""
    print("PULL THE PLUG")
    time.sleep(3600)


def read(path):
    return Path(path).read_text(errors="replace") if Path(path).exists() else ""


def card_log():
    return read("/boot/firmware/pi-table.log")


def unit(name, fact):
    """Returns a property of a systemd unit."""
    return sh(f"systemctl show --value --property {fact} {name}")


def contact(location, closed):
    Path("/sys/module/pistandin/parameters/contact").write_text(f"{PINS[location]} {closed:d}")


def press(location, seconds=0.2, pause=0.3):
    contact(location, True)
    time.sleep(seconds)
    contact(location, False)
    time.sleep(pause)


def hold_together(locations, until_then):
    for location in locations:
        contact(location, True)
    until(until_then, 30)
    for location in locations:
        contact(location, False)
    time.sleep(0.5)


def wire():
    """Returns the last frame that was sent to the LEDs."""
    return Path("/run/pi-table-leds/wire").read_bytes()


def start(name, command, owner="router"):
    """Starts a program of the router or the phone, in place of any earlier one of that name."""
    sh(f"systemctl stop {name}", succeeds=None)
    sh(f"systemd-run --quiet --collect --unit {name} ip netns exec {owner} {command}")


def switch_router_on(name, password):
    Path("/run/router.conf").write_text(
        f"interface=wlan2\nbridge=lan\nssid={name}\nhw_mode=g\nchannel=1\nwpa=2\nwpa_key_mgmt=WPA-PSK\n"
        f"rsn_pairwise=CCMP\nwpa_passphrase={password}\n"
    )
    # A real router has a processor of its own. Late answers would spoil the handshake.
    start("router", "chrt --fifo 1 hostapd /run/router.conf")
    hand_out_addresses()


def plug_in_a_cable():
    sh("ip link add eth0 type veth peer name socket netns router")
    sh("ip -n router link set socket master lan up")
    hand_out_addresses()
    # NetworkManager leaves a virtual cable alone unless it is told.
    sh("systemctl start NetworkManager && nmcli device set eth0 managed yes")
    sh("nmcli connection add type ethernet ifname eth0")


def hand_out_addresses():
    leases = "--dhcp-range=192.168.77.50,192.168.77.99 --leasefile-ro"
    start("leases", f"dnsmasq --keep-in-foreground --conf-file=/dev/null --port=0 {leases}")


def switch_internet_on():
    start("internet", "busybox httpd -f -h /srv")


def wifi():
    """Returns the name of the network that the table's radio is on, its own included."""
    named = re.search(r"(?m)^\t(?:ssid|SSID:) (.*)", sh("iw dev wlan0 info; iw dev wlan0 link"))
    return named and named[1]


def address():
    listing = until(lambda: sh("ip -4 -brief address show wlan0").split()[2:], pause=2)
    return listing[0].partition("/")[0]


def switch_home_on():
    switch_router_on(*HOME)
    switch_internet_on()
    address()


def keep_from_restarting():
    """Makes `systemctl reboot` only leave the file /run/rebooting."""
    Path("/run/systemctl").write_text(
        '#!/bin/sh\n[ "$1" = reboot ] && exec touch /run/rebooting\nexec /usr/bin/systemctl "$@"'
    )
    sh("mount --types tmpfs tmpfs /usr/local/sbin; install /run/systemctl /usr/local/sbin")


def switch_off(how):
    """Ends the act by calling `how`, which must switch the Pi off."""
    print("SWITCHING OFF")
    how()
    time.sleep(300)
    raise AssertionError("The Pi is still on.")
