"""A character's tracks, each with −1 and +1."""

from bot.cards.buttons import Button
from bot.cards.parts import Card
from bot.cards.words import lines
from bot.features.tracks.trackers import Tracks
from bot.table.text import bold, shorten, signed
from bot.table.view import View

STEP = Button("track.step", "Another track…")

WITH_BUTTONS, IN_A_MENU = 3, 12


def tracks_card(tracks: Tracks, view: View) -> Card:
    first, rest = tracks.points[:WITH_BUTTONS], tracks.points[WITH_BUTTONS:]
    rows = [
        tuple(
            STEP(tracks.id, f"{each.id}{by:+}", label=f"{name} {signed(by)}".strip())
            for by in (-1, 1)
        )
        for each in first
        for name in [shorten(each.name, 20) if len(tracks.points) > 1 else ""]
    ]
    for start in range(0, len(rest), IN_A_MENU):
        choices = {
            f"{each.id}{by:+}": f"{each.name} {signed(by)}"
            for each in rest[start : start + IN_A_MENU]
            for by in (-1, 1)
        }
        rows.append((STEP.menu(choices, tracks.id, start),))
    body = lines(*(f"{bold(each.name)} {each.figures}" for each in tracks.points))
    return Card(headline=f"Tracks of {tracks.holder or 'the crew'}", body=body, rows=tuple(rows))
