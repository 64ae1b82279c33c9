"""The move that ends an import or an erase."""

from bot.features.data.archive import Replacement
from bot.table.table import Table


def replace_table(table: Table, archive: Replacement | None) -> None:
    """Erases the table, or imports over it. The store has already taken all else away."""
    table.act_as_gm("erase or import a table", take_seat=False)
    brought = archive.trackers if archive else ()
    table.rearrange([table.stamped(each, each.scene) for each in brought])
    table.undoable_by, table.pings_turns = "nobody", False
    if archive:
        table.say(f"{table.me} replaced this table with an import. See `/board`.")
    else:
        table.say(f"{table.me} erased this table. Only its GMs remain.")
