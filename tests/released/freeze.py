"""Records what a release stores, as a zip file for the tests in this folder.

Run it once, in a checkout of that release: python -m tests.released.freeze COMMIT.zip
It uses inner names and labels, so bring it up to date before freezing the next release.
"""

import json
import re
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from pi_engine.game.city import standard_city
from pi_engine.handhelds.flashing.contents import WifiSettings, contents
from pi_engine.handhelds.simulator.simulated_unit import NETWORK
from pi_engine.lights.boards import BOARDS
from pi_engine.settings import chosen
from pi_engine.settings.reader import load
from pi_engine.storage import backup
from pi_engine.testing import SimulatedTable
from tests.internals import copy_the_card, state_of
from tests.lights.panels.maker import Maker as PanelMaker
from tests.lights.tokens.maker import Maker as TokenMaker
from tests.players import finish, move_by_buttons, sit_down, solve, take_over
from tests.storage.disks import take_a_card
from tests.tools import pi_table

CHOICES = {"kind": "tokens", "max_milliamps": 1000, "language": "de", "brightness": 0.7}
NAMES = {"Lakeside": "Łódź", "Doc": "Nurse"}


def keep_settings(folder):
    installed = Path("systemd/table.toml").read_text("utf-8")
    files = {"installed": installed, "setup": chosen.text_of(CHOICES, NAMES, None)}
    for board in BOARDS:
        files[f"installed-{board}"] = re.sub(r"(?m)^#kind = .*", f'kind = "{board}"', installed)
    for name, text in files.items():
        (path := folder / f"{name}.toml").write_text(text, "utf-8")
        frozen.write(path, path.name)
        frozen.writestr(f"{name}.json", pi_table("check-config", path, "--state", "none"))


def keep_state(table, name):
    """As a power cut would leave it, with what the release itself made of it."""
    for path in table.folder.iterdir():
        if not path.name.endswith("-shm"):
            frozen.write(path, f"{name}/{path.name}")
    frozen.writestr(f"{name}.json", pi_table("history", "--json", "--state", table.folder))
    frozen.writestr(f"{name}-view.json", json.dumps(table.public_view()))


def learn_both_boards(table):
    with SimulatedTable.empty(board="panels", miswire=1) as panels:
        PanelMaker(panels, BOARDS["panels"].recommended.random(Random(1))).whole_test()
        copy_the_card(panels, table)
    TokenMaker(table, BOARDS["tokens"].recommended.random(Random(2))).whole_test()
    table.chord("Downtown", "Trocadero", 2.1)


def an_evening(table, folder):
    """Game 1 is finished, 2 was ended early, 3 is finished and 4 is in its second case."""
    ann, second, _ = (sit_down(table, name) for name in ("Ann", "Hùng", "Zoë"))
    ann.choose("Start the game")
    for _ in range(5):
        take_a_card(table)
    finish(table)
    ann.choose("Play again", "Start the game")
    take_a_card(table)
    ann.choose("Table", "End the game early")
    table.advance(16)
    second.choose("Players", "Hùng")
    second.enter("Hưng")
    ann.choose("Start the game")
    finish(table)
    ann.choose("Play again", "Players", "Ann", "Notebook")
    ann.choose(ann.choices[1])
    home(ann).choose("Players")
    ann.enter("Cat")
    ann.choose("Add a seat with no handheld", "Back", "Start the game")
    while table.public_view()["turn"] is not None:
        solve(table, move_by_buttons)
    table.advance(15)
    table.hold("Downtown")
    take_over(table, "Zoë")
    table.advance(16)
    ann.choose("Table", "Seats and bots", "Hưng", "Hand to a bot: medium")
    table.advance(30)
    home(ann).choose("Notebook", "Pencil marks", "Suspects", "Maurice")
    home(ann).choose("Table", "Lights and buttons", "Brightness", "80%")
    home(ann).choose("Table", "Lights and buttons", "Calm lights")
    home(ann).choose("Table", "Sound", "Volume", "50%")
    home(ann)
    keep_state(table, "evening")
    print(state_of(table).saved.seats, state_of(table).saved.comfort)
    config = folder / "installed-tokens.toml"
    frozen.writestr(
        "evening-tokens.json", pi_table("check-config", config, "--state", table.folder)
    )
    config = folder / "installed-panels.toml"
    frozen.writestr(
        "evening-panels.json", pi_table("check-config", config, "--state", table.folder)
    )
    record = folder / "record.json"
    record.write_text(pi_table("export", 1, "--state", table.folder), "utf-8")
    frozen.write(record, record.name)
    frozen.writestr("record.jsonl", pi_table("replay", record, "--json", "--notebook"))
    values = chosen.values_of(load(None, choices=folder / "setup.toml"))
    names = chosen.names_of(standard_city()) | NAMES
    frozen.writestr("table.backup", backup.pack(table.folder, values, names)[0])


def home(handheld):
    while "Back" in handheld.choices:
        handheld.choose("Back")
    return handheld


def keep_programs():
    for example in Path("examples").iterdir():
        if example.is_file():
            frozen.write(example)
    manual = Path("docs/reference/test-kit.md").read_text("utf-8")
    frozen.writestr("test_kit.py", "\n".join(re.findall(r"```python\n(.*?)```", manual, re.S)))
    for name, data in contents(WifiSettings((NETWORK,))).items():
        frozen.writestr(f"firmware/{name}", data)


with ZipFile(sys.argv[1], "w", ZIP_DEFLATED) as frozen, TemporaryDirectory() as scratch:
    keep_settings(Path(scratch))
    with SimulatedTable.empty(board="tokens", miswire=2) as table:
        learn_both_boards(table)
        an_evening(table, Path(scratch))
    keep_programs()
