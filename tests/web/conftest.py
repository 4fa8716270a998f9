import shutil

import pytest

from pi_engine.storage.database import FILE_NAME
from pi_engine.testing import SimulatedTable
from tests.storage.disks import end_early, play_again, switched_off, take_a_card

ODD_NAME = "<b>'Zoë\"%s"


@pytest.fixture(scope="session")
def saved_evening(tmp_path_factory):
    """A state folder in which game 1 is finished, game 2 is shelved and game 3 is in play."""
    folder = tmp_path_factory.mktemp("evening")
    with SimulatedTable.new([ODD_NAME, "Bob"]) as table:
        for _ in range(4):
            take_a_card(table)
        play_again(table)
        take_a_card(table)
        end_early(table)
        table.handheld(0).choose("Start the game")
        take_a_card(table)
        with switched_off(table) as database:
            shutil.copy(database, folder / FILE_NAME)
    return folder
