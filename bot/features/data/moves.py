"""Finish the import or the erasure of a table, and record it in the table's history."""

from bot.table.table import Table


def replace_table(table: Table, *, is_import: bool) -> None:
    """Announce an import or an erase, and start every tracker's timers.

    The store has already deleted the old contents and, for an import, put in the file's.
    """
    table.entry.forbid_undo()
    table.timers.request_review_of_all()  # The review, at the end of the move, starts the timers.
    if is_import:
        table.say.verdict(f"{table.me} replaced this table with an import. See `/board`.")
    else:
        table.say.verdict(f"{table.me} erased this table. Only its GMs remain.")
