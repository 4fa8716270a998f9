import errno
import re
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

from pi_engine.cli import main
from pi_engine.installer import first_boot, hotspot, sd_card
from pi_engine.installer.pi import DownloadFailed, NoInternet
from pi_engine.settings.hotspot import read_hotspot

ROOT = Path(__file__).parents[2]


@pytest.fixture
def card(tmp_path, monkeypatch):
    # Packing the whole source takes time, and only one test looks at it.
    monkeypatch.setattr(sd_card, "source_files", dict)
    return shutil.copytree(ROOT / "rehearsal/imager", tmp_path / "bootfs")


def prepare(card, *flags):
    return CliRunner().invoke(main, ["card", str(card), *flags], catch_exceptions=False)


def files(card):
    return {path.name: path.read_bytes() for path in card.iterdir()}


def cut(file, words):
    file.write_text(file.read_text().replace(words, ""))


def printed(result):
    return re.search(r"Hotspot:  (.+)\n  Password: (.+)", result.stdout).groups()


def installed_from(card, pi):
    """The hotspot's name and password after the Pi has started with the card."""
    with ZipFile(card / "pi-table.zip") as product:
        assert pi.install("--hotspot", product.extract("hotspot.toml", card.parent)) == 0
    (card / "pi-table.zip").unlink()
    (card / "config.txt.before-pi-table").touch()
    details = read_hotspot(pi.at(hotspot.HOTSPOT))
    assert f"psk={details.password}\n" in pi.at(hotspot.PROFILE).read_text()
    return details.name, details.password


def test_a_card_keeps_all_of_imager_s_and_twice_is_the_same_as_once(card):
    imagers = files(card)
    assert "http://table.local/" in prepare(card).stdout
    once = files(card)
    assert once.items() >= imagers.items()
    assert once.keys() - imagers.keys() == {"pi-table.zip", "vendor-data", "pi-table.log"}
    assert (prepare(card).exit_code, files(card)) == (0, once)
    with ZipFile(card / "pi-table.zip") as product:
        assert b"main('tokens')" in product.read("__main__.py")


def test_the_card_has_the_whole_product_and_a_first_step_that_needs_no_library(card, monkeypatch):
    monkeypatch.undo()
    prepare(card, "--board", "panels")
    with ZipFile(card / "pi-table.zip") as product:
        assert b"main('panels')" in product.read("__main__.py")
        needed = {"pyproject.toml", "README.md", "LICENSE", "firmware/main.py"}
        assert needed | {"systemd/install.py", "pi_engine/game/city.toml"} <= {*product.namelist()}
    load = "import sys; sys.path.insert(0, sys.argv[1]); import pi_engine.installer.first_boot"
    subprocess.run([sys.executable, "-I", "-S", "-c", load, card / "pi-table.zip"], check=True)


@pytest.mark.parametrize(
    ("spoil", "remedy"),
    [
        (lambda card: (card / "config.txt").unlink(), "name its drive"),
        (lambda card: (card / "user-data").unlink(), "no cloud-init"),
        (lambda card: (card / "user-data").write_text("#cloud-config", "utf-8-sig"), "order mark"),
        (lambda card: (card / "user-data").write_text("#cloud-config", "utf-16"), "order mark"),
        (lambda card: cut(card / "user-data", "#cloud-config\n"), "very top: #cloud-config"),
        (lambda card: cut(card / "network-config", '"GB"'), "capital city"),
        (lambda card: (card / "user-data").write_text("#cloud-config\na:\n\tb: 1"), "line 3,"),
        (lambda card: (card / "network-config").write_text("network:\r\n\twifis:"), "with spaces"),
        (lambda card: (card / "network-config").write_text("a:\n  b: 1\n c: 2"), "line 3,"),
        (lambda card: (card / "network-config").write_text('password: "a"b"'), "line 1,"),
        (lambda card: (card / "network-config").write_text("Café: {}", "cp1252"), "plain UTF-8"),
        (lambda card: (card / "network-config").write_text("a: b", "utf-16"), "plain UTF-8"),
        (lambda card: (card / "network-config").write_text("password: !Sekret123"), "in quotes"),
        (lambda card: (card / "network-config").write_text("password: 2020-13-45"), "in quotes"),
        (lambda card: (card / "issue.txt").unlink(), "not Raspberry Pi OS"),
        (lambda card: (card / "cmdline.txt").write_text("cloud-init=disabled"), "no cloud-init"),
        (lambda card: (card / "firstrun.sh").touch(), "Imager 1 wrote"),
        (lambda card: (card / "kernel7.img").touch(), "32-bit"),
        (lambda card: (card / "vendor-data").write_text("#cloud-config"), "somebody else's"),
    ],
)
def test_a_folder_that_is_not_such_a_card_is_left_as_it_is(card, spoil, remedy):
    spoil(card)
    before, result = files(card), prepare(card)
    assert (result.exit_code, files(card), len(result.stderr.splitlines())) == (1, before, 2)
    assert remedy in result.stderr and "Sekret" not in result.stderr


@pytest.mark.parametrize(
    ("written", "edited", "is_sound"),
    [
        ('"homehomehome"', "12345678", True),
        ('password: "homehomehome"', "auth: {key-management: none}", True),
        ("    wlan0:", "    renderer: NetworkManager\n    wlan0:", True),
        ("network:", "\ufeffnetwork:", True),
        ('"homehomehome"', "#Sekret123", False),
        ('"homehomehome"', "Sek #ret123", False),
        ("password: ", "password:", False),
        ("  password", "password", False),
        ("    password", "password", False),
        ("optional", "  optional", False),
        ("  wlan0", "wlan0", False),
        ("  wifis", "wifis", False),
        ("  ", "", False),
    ],
)
def test_a_wifi_that_has_been_edited_out_of_shape_is_warned_of(card, written, edited, is_sound):
    file = card / "network-config"
    file.write_text(file.read_text().replace(written, edited), "utf-8")
    result = prepare(card)
    assert (result.exit_code, "Warning" not in result.stdout) == (0, is_sound)
    assert ("is misshapen" not in result.stdout) == is_sound


def test_windows_line_ends_and_a_hook_that_was_cut_short_change_nothing(card):
    expected = prepare(card).stdout, files(card)["vendor-data"]
    for name in ("user-data", "network-config"):
        (card / name).write_bytes(files(card)[name].replace(b"\n", b"\r\n"))
    (card / "vendor-data").write_bytes(b"")
    assert (prepare(card).stdout, files(card)["vendor-data"]) == expected


def test_the_last_install_s_log_does_not_pass_for_the_next_one_s(card):
    (card / "pi-table.log").write_text(first_boot.DONE)
    prepare(card)
    assert (card / "pi-table.log").read_text().startswith("Waiting for the Pi")


def test_a_full_card_is_left_as_it_is(card, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    before, result = files(card), prepare(card)
    assert (result.exit_code, files(card)) == (1, before)
    assert "No space left on device.\nSee that the card has" in result.stderr


def test_a_card_can_be_made_without_what_windows_lacks(card):
    lacking = "dict.fromkeys(['fcntl', 'grp', 'pwd', 'termios', 'resource'])"
    start = f"import os, sys; sys.modules |= {lacking}; del os.sync, os.geteuid, os.EX_TEMPFAIL"
    start += "; from pi_engine.cli import main; main()"
    subprocess.run([sys.executable, "-c", start, "card", card], check=True, cwd=ROOT)


@pytest.mark.parametrize(
    ("changes", "warnings"),
    [
        ({}, []),
        (
            {"network-config": "# access-points:\n# regulatory-domain: GB"},
            ["Wi-Fi", "Wi-Fi country"],
        ),
        ({"network-config": "", "cmdline.txt": "resize cfg80211.ieee80211_regdom=DE"}, ["Wi-Fi"]),
        ({"user-data": "\n#Cloud-Config\n#users:\n"}, ["user"]),
        ({"user-data": "#cloud-config\nuser:\n  name: maker"}, []),
        ({"user-data": "#!/bin/sh\n\ttrue"}, ["user"]),
        ({"user-data": "", "userconf.txt": "maker:$6$x"}, []),
    ],
)
def test_a_card_that_works_is_told_what_it_lacks(card, changes, warnings):
    for name, text in changes.items():
        (card / name).write_text(text)
    said = prepare(card).stdout
    assert re.findall(r"Warning: The card has no ([^.,]+)", said) == warnings
    assert ("read the warnings" in said) == bool(warnings)


@pytest.mark.parametrize("log", [None, "Not begun.", first_boot.DONE, first_boot.FAILED])
def test_a_card_that_has_been_started_is_ready_only_if_it_ran_the_hook_then(card, log):
    cut(card / "cmdline.txt", " resize")
    if log:
        (card / "pi-table.log").write_text(log)
    for _ in range(2):
        assert ("is ready" in prepare(card).stdout) == (log in (first_boot.DONE, first_boot.FAILED))


def test_the_hotspot_is_the_one_that_was_printed_and_an_upgrade_keeps_it(card, pi):
    first = printed(prepare(card))
    assert printed(prepare(card, "--board", "panels")) == first == installed_from(card, pi)
    assert printed(prepare(card)) == ("(stays as it is)",) * 2
    assert installed_from(card, pi) == first
    prepare(card, "--hotspot-password", "I had lost it")
    assert installed_from(card, pi) == (first[0], "I had lost it")


def test_a_second_run_keeps_the_board_and_never_names_one_that_a_table_would_ignore(card):
    prepare(card, "--board", "panels")
    assert "with panels" in prepare(card, "--hotspot-password", "second thoughts").stdout
    with ZipFile(card / "pi-table.zip") as product:
        assert b"main('panels')" in product.read("__main__.py")
    assert "with tokens" in prepare(card, "--board", "tokens").stdout
    (card / "config.txt.before-pi-table").touch()
    assert "for the board that it had" in prepare(card).stdout


def test_the_owner_may_choose_the_hotspot(card, pi):
    own = "Ann's $den", 'say "gumshoe"'
    result = prepare(card, "--hotspot-name", own[0], "--hotspot-password", own[1])
    assert printed(result) == own == installed_from(card, pi)


@pytest.mark.parametrize(
    ("key", "value"),
    [("name", ""), ("name", "Café"), ("password", "short"), ("password", "a;" * 5)],
)
def test_a_hotspot_that_cannot_work_is_refused(card, key, value):
    before, result = files(card), prepare(card, f"--hotspot-{key}", value)
    assert (result.exit_code, files(card)) == (1, before)
    assert f"The hotspot's {key} needs" in result.stderr


@pytest.mark.parametrize(("name", "status"), [("Home", 1), ("Home 2", 0), ("password", 0)])
def test_the_hotspot_cannot_have_the_name_of_imager_s_wi_fi(card, name, status):
    assert prepare(card, "--hotspot-name", name).exit_code == status


def test_the_pi_tries_again_until_it_has_a_network_and_the_log_follows(card):
    (card / "pi-table.zip").touch()
    outcomes = iter([*[(NoInternet.status, "no route")] * 8, (0, "Installed.")])
    pauses, logs = [], set()

    def sleep(seconds):
        pauses.append(seconds)
        logs.add((card / "pi-table.log").read_text().partition(":")[0])

    assert first_boot.install_from(card, lambda: next(outcomes), sleep)
    assert (pauses, logs) == ([15, 30, 60, 120, 240, 480, 600, 600], {"Not installed yet"})
    assert (card / "pi-table.log").read_text().endswith("Installed.")
    assert not (card / "pi-table.zip").exists()


def test_a_failure_that_no_network_would_mend_is_not_repeated(card):
    (card / "pi-table.zip").touch()
    assert not first_boot.install_from(card, lambda: (1, "Gone back."), pytest.fail)
    assert (card / "pi-table.log").read_text().startswith("Not installed, for")
    assert not (card / "pi-table.zip").exists()


def test_a_download_that_keeps_failing_is_given_up_and_the_wi_fi_is_not_blamed(card):
    (card / "pi-table.zip").touch()
    pauses = []

    def sleep(seconds):
        pauses.append(seconds)
        assert "Wi-Fi" not in (card / "pi-table.log").read_text()

    assert not first_boot.install_from(card, lambda: (DownloadFailed.status, "404"), sleep)
    assert round(sum(pauses) / 60) == 26


@pytest.mark.parametrize(
    ("failing", "status"),
    [
        ("apt-get update", NoInternet.status),
        ("--download-only", DownloadFailed.status),
        ("hatchling", DownloadFailed.status),
        (" download ", DownloadFailed.status),
        ("--no-download", 1),
        ("--no-index", 1),
        ("drivers_load", 1),
    ],
)
def test_only_a_download_is_worth_trying_again(pi, failing, status):
    pi.failing = failing
    assert pi.install("--unattended") == status
    assert not pi.at("opt/pi-table/current").exists()


@pytest.mark.parametrize("fills_at", ["nmcli radio", " download "])
def test_a_full_card_is_named_and_not_tried_again(pi, card, monkeypatch, capsys, fills_at):
    shutil.copytree(card, pi.at("boot/firmware"), dirs_exist_ok=True)
    full = shutil.disk_usage(card)._replace(free=3 * 10**6)
    pi.on_command = lambda line: (
        fills_at in line and monkeypatch.setattr("shutil.disk_usage", lambda _: full)
    )
    pi.failing = " download "
    assert pi.install("--unattended") == 1
    assert "The SD card is full: 3 MB are free" in capsys.readouterr().err
