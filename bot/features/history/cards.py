"""The journal as members read it: history, recap and dice statistics."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import sqrt

from bot.cards.buttons import Button, page_buttons
from bot.cards.charts import Bar, chart
from bot.cards.layout import pages
from bot.cards.parts import Card
from bot.cards.words import lines
from bot.features.board.cards import board_row
from bot.table.journal import Entry
from bot.table.text import count, escape
from bot.table.tracker import Tracker, View
from bot.table.values import Audience, Person

PER_PAGE = 6
RECAPPED = 12
ROOM_PER_ENTRY = 630
CHARTED_SIDES = 20

PAGE = Button("history")


def _entry(entry: Entry, server: int | None, *, whole: bool = False) -> str:
    number = f"#{entry.label}"
    if entry.channel and entry.message:
        place = f"{server or '@me'}/{entry.channel}/{entry.message}"
        number = f"[{number}](https://discord.com/channels/{place})"
    marks = [
        escape(entry.rules),
        "**undone**" if entry.undone else "",
        "secret" if entry.is_secret else "",
    ]
    head = " · ".join(filter(None, [number, f"<t:{int(entry.at.timestamp())}:f>", *marks]))
    text = lines(*(line.text.strip() for line in entry.lines))
    if not whole:
        more = f"… all of it: `/history entry:{entry.label}`"
        text, *rest = pages(text, max(80, ROOM_PER_ENTRY - len(head) - len(more)))
        text = lines(text, more if rest else "")
    return lines(head, text)


def one_entry(entry: Entry, server: int | None) -> Card:
    return Card("History", _entry(entry, server, whole=True), private=True)


def history(
    entries: Sequence[Entry], server: int | None, page: int, member: int | None, about: str
) -> Card:
    """`entries` are this page's, newest first, and one more if there is another page."""
    empty = "No entry matches." if member or about else "Nothing has happened here yet."
    return Card(
        title="History",
        body="\n\n".join(_entry(entry, server) for entry in entries[:PER_PAGE]) or empty,
        rows=(page_buttons(PAGE, page, len(entries) > PER_PAGE, member or "", about),),
        footer=f"Newest first · page {page + 1}",
        private=True,
    )


def recap(missed: Sequence[Entry], view: View, reader: Audience, server: int | None) -> Card:
    """`missed` is newest first, with one more than is shown if there are more."""

    def is_mine(person: Person | None) -> bool:
        return person.member == reader.member if person and person.member else reader.gm

    turns = [t for t in view.all(Tracker) if any(is_mine(wait.person) for wait in t.waits())]
    parts = [
        "__Since you last acted__" if missed else "Nothing has happened since you last acted.",
        "Earlier entries are in `/history`." if len(missed) > RECAPPED else "",
        *(_entry(entry, server) for entry in reversed(missed[:RECAPPED])),
        lines("__Waiting for you__", *(board_row(tracker, view) for tracker in turns[:15]))
        if turns
        else "Nothing waits for you.",
        "More waits on `/board`." if len(turns) > 15 else "",
    ]
    return Card("Recap", "\n\n".join(filter(None, parts)), private=True)


def stats(faces: Mapping[int, Counter[int]], who: Person | None) -> Card:
    whose = f"by {who}" if who else "at this table"
    if not faces:
        return Card("Dice statistics", f"No open roll has been made {whose} yet.")
    by_use = sorted(faces, key=lambda sides: -faces[sides].total())
    parts = [f"Dice rolled {whose}, leaving out secret rolls."]
    for sides in by_use[:6]:
        seen, rolled = faces[sides], faces[sides].total()
        mean = sum(face * times for face, times in seen.items()) / rolled
        fair, swing = (sides + 1) / 2, 1.96 * sqrt((sides**2 - 1) / 12 / rolled)
        usual = f", and within {swing:.2f} of that 19 times in 20" if rolled >= 30 else ""
        tally = " · ".join(f"**{face}** ×{times}" for face, times in sorted(seen.items()))
        parts.append(
            lines(
                f"**d{sides}**: {count(rolled, 'die', 'dice')}, mean {mean:.2f}",
                f"Fair dice give {fair:.2f}{usual}.",
                f"{tally} (fair: {rolled / sides:.1f} each)" if sides <= CHARTED_SIDES else "",
            )
        )
    picture = None
    if sides := next((sides for sides in by_use if sides <= CHARTED_SIDES), 0):
        shares = [Bar(str(n), faces[sides][n] / faces[sides].total()) for n in range(1, sides + 1)]
        picture = chart(f"Faces of the d{sides}; the line is a fair share", shares, 1 / sides)
    return Card("Dice statistics", "\n\n".join(parts), picture=picture)
