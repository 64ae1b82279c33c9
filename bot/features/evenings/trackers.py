"""Store the last wrap-up of each scene, and the draft of the next.

A wrap-up is the GM's public summary of an evening. It may also change every player's tracks.
"""

from typing import Annotated, ClassVar

from pydantic import AwareDatetime, Field

from bot.table.table import Table
from bot.table.tracker import Quota, Tracker
from bot.table.values import Key, Line, Snowflake, stored_as

MAX_CHANGES_LENGTH = 200  # characters
MAX_LINES = 60
MAX_CHARACTER_KEYS = 500


class WrapUp(Tracker):
    """A scene's last wrap-up.

    Like any tracker, it has the `revision` of the journal entry that stored it. The next wrap-up
    covers only the entries after that one.
    """

    kind: str = "wrap-up"
    of_scene: Snowflake | None = None
    """The channel of the scene that it sums up, or None if it was made outside scenes."""
    of_linked: Snowflake | None = None
    """The linked channel that it was made in. It is None in a scene or the table's own channel.

    A linked channel shares the table but has a history of its own, and so its own wrap-ups.
    """
    at: AwareDatetime
    lines: Annotated[tuple[Line, ...], Field(max_length=MAX_LINES)] = ()
    """What it said in public, for `/recap` to repeat."""
    changed_character_keys: Annotated[
        tuple[Key, ...], Field(max_length=MAX_CHARACTER_KEYS), stored_as("paid")
    ] = ()
    """The keys of the characters whom this evening's wrap-ups here have paid XP, or otherwise
    changed the tracks of. Another scene's wrap-up warns before it pays them again."""

    noun: ClassVar[str] = "wrap-up"
    quota: ClassVar[Quota | None] = None  # It counts toward no limit on trackers.

    @property
    def is_in_every_scene(self) -> bool:
        """Let every scene find it, so that a draft elsewhere can warn of giving XP twice.

        This also means that it is not removed when its own scene ends.
        """
        return True

    @property
    def slot(self) -> tuple[str, ...]:
        """What must be unique: a table keeps one wrap-up for each scene and each linked channel."""
        return self.kind, str(self.of_scene), str(self.of_linked)


class WrapUpDraft(Tracker):
    """What a GM typed for `/wrapup`. The summary itself is written again when they publish it."""

    kind: str = "wrap-up-draft"
    changes: Annotated[str, Field(max_length=MAX_CHANGES_LENGTH)] = ""
    """The changes to every player's tracks, such as `XP +3, Blood -1`."""
    note: Line | None = None
    """The GM's note as it was typed, unescaped."""
    is_published: bool = False

    noun: ClassVar[str] = "draft of a wrap-up"

    @property
    def is_open(self) -> bool:
        """Never count it as in play, so that it is not loaded with the table for every command.

        Its Publish button still loads it by its id.
        """
        return False


def last_wrap_up(table: Table) -> WrapUp | None:
    """Return the last wrap-up of this scene or, outside scenes, of this channel."""
    probe = empty_wrap_up(table)  # Only its `slot` is used, to find the stored one.
    return table.in_same_slot(probe)


def empty_wrap_up(table: Table) -> WrapUp:
    """Make an empty wrap-up for the scene or channel in which the move is made."""
    if table.scene:
        return WrapUp(of_scene=table.scene, of_linked=None, at=table.now)
    linked_channel = table.state.linked_channel  # None in the table's own channel.
    return WrapUp(of_scene=None, of_linked=linked_channel, at=table.now)
