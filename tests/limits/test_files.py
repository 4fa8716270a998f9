import subprocess
import sys

import pytest

from tests.limits.capped import CAPPED

NAME = '{"format": "pi-record/1", "minigames": [], "players": ["Ann", "%s"]}'
TOO_MUCH = {
    "a huge record": ("replay", None, "at most 1,000,000 bytes"),
    "a deep record": ("replay", "[" * 900_000, "nests too deeply"),
    "a huge number": ("replay", "9" * 900_000, "huge number"),
    "a long name": ("replay", NAME % ("é" * 400_000), "at most 100 characters"),
    "a name that clears the screen": ("replay", NAME % "\\u001b[2J", "cannot be shown"),
    "huge settings": ("check-config", None, "more than 64,000 characters"),
    "deep settings": ("check-config", "a = " + ("[" * 900 + "\n") * 60, "nested too deeply"),
    "a long line": ("check-config", "a." * 30_000 + "a = 1", "more than 1,000 characters"),
}


@pytest.mark.parametrize("kind", TOO_MUCH)
def test_a_file_past_a_limit_is_refused_in_a_line_or_two(tmp_path, kind):
    command, text, cause = TOO_MUCH[kind]
    with (tmp_path / "file").open("w", encoding="utf-8") as file:
        if text:
            file.write(text)
        else:
            file.truncate(2**32)  # A hole, which takes no room on the disk.
    result = subprocess.run(
        [sys.executable, *CAPPED, command, tmp_path / "file"], capture_output=True, text=True
    )
    assert (result.returncode, result.stdout) == (1, "")
    assert cause in result.stderr
    assert len(result.stderr) < 400 and "\x1b" not in result.stderr
