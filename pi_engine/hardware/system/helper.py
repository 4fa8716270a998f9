"""The one thing that runs as root for the game. It trusts nothing that it is sent."""

import fcntl
import os
import subprocess
import sys
from pathlib import Path
from typing import assert_never

import msgspec

from pi_engine.game.errors import Refusal
from pi_engine.hardware.doctor import examine
from pi_engine.hardware.system import root_commands, wifi
from pi_engine.hardware.system.programs import run_command
from pi_engine.hardware.system.root_commands import Diagnosis, RootCommand, RootReply
from pi_engine.installer.pi import Pi
from pi_engine.installer.releases import GAMES, SERVICES
from pi_engine.installer.settings_file import SETTINGS
from pi_engine.settings.choices import check_choices
from pi_engine.settings.places import INSTALLED_CHOICES
from pi_engine.text.messages import in_every_language


def answer(pi: Pi, line: bytes) -> bytes:
    try:
        reply = RootReply(_run(pi, msgspec.json.decode(line, type=RootCommand)))
    except (msgspec.DecodeError, UnicodeError):
        reply = RootReply(refusal=in_every_language("That is not a command."))
    except Refusal as refusal:
        reply = RootReply(refusal=in_every_language(refusal.words))
    except OSError as error:
        reply = RootReply(refusal=in_every_language(root_commands.cannot_write(error)))
    return msgspec.json.encode(reply) + b"\n"


def _run(pi: Pi, command: RootCommand) -> object:
    match command:
        case root_commands.ScanWifi(earlier):
            return wifi.networks(earlier)
        case root_commands.RunDoctor():
            findings = examine(pi.root, pi.at(SETTINGS), pi.at(GAMES))
            return [
                Diagnosis(
                    in_every_language(topic), finding.severity, in_every_language(finding.words)
                )
                for topic, finding in findings
            ]
        case root_commands.JoinWifi(name, password):
            wifi.join(pi, name, password)
        case root_commands.ForgetWifi(name):
            wifi.forget(name)
        case root_commands.SetHotspot(name, password):
            wifi.set_hotspot(pi, name, password)
        case root_commands.SaveSettings(text):
            check_choices(text, pi.at(SETTINGS))
            pi.write(str(INSTALLED_CHOICES), text.encode())
        case root_commands.Restart():
            run_command("systemctl", "--no-block", "restart", *SERVICES)
        case _:
            assert_never(command)
    return None


def main() -> None:
    """Carries out one command from the game, whose connection is standard input, and answers it."""
    os.umask(0o022)
    line = sys.stdin.buffer.readline(root_commands.LONGEST_LINE)
    # One command at a time, or a failed join could undo the next one.
    fcntl.flock(os.open(wifi.PROFILES, os.O_RDONLY), fcntl.LOCK_EX)
    reply = answer(Pi(Path("/"), subprocess.call), line)
    os.sync()
    with open(sys.stdin.fileno(), "wb", closefd=False) as connection:
        connection.write(reply)


if __name__ == "__main__":
    main()
