"""Cards about the data itself: export, import, erase and privacy."""

from bot.cards.card import Button, Card, custom_id
from bot.play.archive import Archive, contents
from bot.play.text import count

PRIVACY = Card(
    "What Tallykeeper stores",
    "For each table where you play, or are named:\n"
    "- your Discord id and display name, and the ids of the channel and the bot's replies\n"
    "- your rolls and other moves, with their time and your notes\n"
    "- your characters, what they carry, and any GM's seat\n\n"
    "It cannot read messages. The data stays in the database of whoever hosts this bot, "
    "until a GM erases the table. A table's GMs can read and export all of it.\n\n"
    "**Forget me** removes your characters and GM seats at every table, and takes your name and "
    "notes out of the history. Tallies stand. Messages already in Discord, and exports or "
    "backups already made, are out of its reach.",
    ((Button("Forget me", custom_id("privacy.ask"), "danger"),),),
    private=True,
)


def _confirm(title: str, body: str, button: str) -> Card:
    rows = ((Button("Confirm", button, "danger"),),)
    return Card(title, f"{body} This cannot be undone.", rows, colour="red", private=True)


FORGET = _confirm(
    "Forget you everywhere?",
    "Your characters and GM seats go from every table on every server.",
    custom_id("privacy.forget"),
)


def forgotten(tables: int) -> Card:
    return Card("Forgotten", f"You are gone from {count(tables, 'table')}.", private=True)


def proposal(replacement: Archive | None, token: str) -> Card:
    loss = "Every tracker, character, house rule and history entry here goes; the GMs stay."
    advice = "`/table export` saves them first."
    button = custom_id("table.confirm", token)
    if replacement is None:
        return _confirm("Erase this table?", f"{loss} {advice}", button)
    return _confirm(
        "Replace this table?", f"The file holds {contents(replacement)}. {loss} {advice}", button
    )


def exported(data: bytes, dropped: int) -> Card:
    body = "This file holds the table's secrets too. `/table import` brings it back."
    if dropped:
        body += (
            f" To fit, it leaves out the oldest {count(dropped, 'entry', 'entries')} of history."
        )
    return Card("Export", body, private=True, file=("tallykeeper-table.json", data))
