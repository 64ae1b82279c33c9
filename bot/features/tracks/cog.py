"""Define `/track`, and handle a track's buttons −1 and +1.

A track is a pool of points, such as Blood. Each character has a set of tracks, and so has the crew,
which is the table as a whole.
"""

from collections.abc import Mapping

from discord import app_commands
from discord.app_commands import Namespace, Range
from discord.ext import commands

from bot.features.tracks import cards
from bot.features.tracks.moves import track_edits
from bot.features.tracks.trackers import MAX_POINTS, track_set_of
from bot.interactions.autocomplete import best_matches, completer
from bot.interactions.bot import Interaction
from bot.interactions.options import CHARACTERS, NOTE, Option, options
from bot.interactions.presses import Press, makes_move
from bot.interactions.slash import play
from bot.table import rights
from bot.table.refusal import Refusal
from bot.table.rights import HOLDER
from bot.table.table import Table


@completer
def track_names(table: Table, typed: str, other_options: Namespace) -> Mapping[str, str]:
    """Suggest the tracks of the chosen characters, and then the crew's."""
    track_sets = []
    if not other_options.crew:
        typed_character = other_options.character or None  # None means the actor's own.
        for who in rights.acting_as_several(table, typed_character):
            track_sets.append(track_set_of(table, who))
    crew_track_set = track_set_of(table, who=None)
    track_sets.append(crew_track_set)

    names = []
    for track_set in track_sets:
        for track in track_set.tracks:
            names.append(track.name)
    return best_matches(typed, names)


class Tracking(commands.Cog):
    @app_commands.command()
    @options(
        name=Option("Such as Blood or HP; leave out to see them all", track_names),
        by="Points to gain; negative to spend them",
        to="Set it to this",
        max="Makes the track, or changes its maximum",
        character=CHARACTERS,
        crew="The table's own track, such as Coin",
        remove="Take the track away",
        note=NOTE,
    )
    async def track(
        self,
        interaction: Interaction,
        name: str | None = None,
        by: Range[int, -MAX_POINTS, MAX_POINTS] | None = None,
        to: Range[int, 0, MAX_POINTS] | None = None,
        max: Range[int, 1, MAX_POINTS] | None = None,
        character: str | None = None,
        crew: bool = False,
        remove: bool = False,
        note: str | None = None,
    ) -> None:
        """Show, spend or regain points such as Blood, Willpower or HP"""
        if name is not None:
            edit = track_edits.TrackEdit(name, by=by, to=to, maximum=max, remove=remove)
            await play(interaction, track_edits.change, edit, character, crew=crew, note=note)
        elif remove or by is not None or to is not None or max is not None:
            await play(interaction, _refuse_edit_without_name)
        else:
            await play(interaction, track_edits.show, character, crew=crew)


def _refuse_edit_without_name(table: Table) -> None:
    """Refuse from inside a move, since only there does a `Refusal` become a reply."""
    raise Refusal("Say which track with `name`, like `/track name:Blood by:-1`.")


def _step(table: Table, press: Press) -> None:
    """Handle a press of −1 or +1."""
    track_set_id, track_id, change = press.args
    track_edits.step(
        table, track_set_id, track_id, int(change), on_private_card=press.is_on_private_card
    )


# Only the track's player, or a GM, may press. With `in_place`, the reply may replace the card.
HANDLERS = [makes_move(cards.STEP, HOLDER, _step, in_place=True)]
