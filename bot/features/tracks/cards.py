"""Build the card of a character's tracks, such as Blood or Stress, with −1 and +1 buttons."""

from bot.cards.buttons import Button, Control
from bot.cards.parts import Card
from bot.features.tracks.trackers import Track, TrackSet
from bot.table.games import trait_key
from bot.table.seen import Seen
from bot.table.text import shorten, signed

STEP = Button("track.by")
MAX_TRACKS_WITH_BUTTONS = 12
BUTTONS_IN_FIRST_ROW = 2
"""The first row is always shown. The other buttons may be hidden until More is pressed."""
MAX_NAME_IN_LABEL = 12  # characters


def tracks_card(track_set: TrackSet, view: Seen) -> Card:
    buttons = _step_buttons(track_set, view)
    first_row = tuple(buttons[:BUTTONS_IN_FIRST_ROW])
    second_row = tuple(buttons[BUTTONS_IN_FIRST_ROW:])

    footer = ""
    if len(track_set.tracks) > MAX_TRACKS_WITH_BUTTONS:
        footer = "/track changes those without buttons"

    return Card(
        headline=track_set.title,
        body=track_set.figures,
        rows=(first_row, second_row),
        footer=footer,
    )


def _step_buttons(track_set: TrackSet, view: Seen) -> list[Control]:
    """Return −1 and +1 for each track.

    The usual step of every track comes first: −1 for Blood, which is spent, but +1 for Stress.
    """
    usual_buttons = []
    opposite_buttons = []
    for track in track_set.tracks[:MAX_TRACKS_WITH_BUTTONS]:
        rises_in_play = trait_key(track.name) in view.games.filling_tracks
        usual_step = 1 if rises_in_play else -1
        usual_buttons.append(_step_button(track_set, track, usual_step))
        opposite_buttons.append(_step_button(track_set, track, -usual_step))
    return usual_buttons + opposite_buttons


def _step_button(track_set: TrackSet, track: Track, step: int) -> Control:
    """Make a button labelled `Blood −1`, or just `−1` if the character has only one track."""
    name = ""
    if len(track_set.tracks) > 1:
        name = shorten(track.name, MAX_NAME_IN_LABEL)
    label = f"{name} {signed(step)}".strip()
    return STEP(track_set.id, track.id, step, label=label)
