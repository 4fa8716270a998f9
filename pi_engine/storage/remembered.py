"""What a table has saved that bears on its settings. It can be read while the table runs."""

from pathlib import Path

from pi_engine.lights.wiring import Wiring
from pi_engine.storage.database import CANNOT_READ, FILE_NAME, explained, reading
from pi_engine.storage.format import Comfort
from pi_engine.storage.rows import read_table


def remembered(folder: Path) -> tuple[Wiring | None, Comfort | None]:
    """What the self-test learnt, and what players chose on their handhelds."""
    with explained(CANNOT_READ), reading(folder / FILE_NAME) as database:
        table = read_table(database) if database else None
        if table is None:
            return None, None
        return Wiring.from_saved(table.wiring) if table.wiring else None, table.comfort
