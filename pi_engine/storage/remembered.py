"""What a table has saved that bears on its settings. It can be read while the table runs."""

from contextlib import closing
from pathlib import Path

import msgspec

from pi_engine.lights.wiring import Wiring
from pi_engine.storage.database import explained, open_for_reading
from pi_engine.storage.format import Comfort, Table


def remembered(folder: Path) -> tuple[Wiring | None, Comfort | None]:
    """What the self-test learnt, and what players chose on their handhelds."""
    with explained():
        database = open_for_reading(folder)
        if database is None:
            return None, None
        with closing(database):
            row = database.execute("SELECT CAST(state AS BLOB) FROM table_state").fetchone()
        if row is None:
            return None, None
        table = msgspec.json.decode(row[0] or b"", type=Table)
        return Wiring.from_saved(table.wiring) if table.wiring else None, table.comfort
