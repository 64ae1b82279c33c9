"""Decide which dice of a history entry `/amend` means, and ask if it has several throws.

A throw is one character's dice. A `KeptRoll` has one throw, or two for the sides of a contest.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from bot.games.storyteller.trackers.kept_rolls import ForExtended, ForTurn, KeptRoll
from bot.games.storyteller.trackers.pools import Amendment
from bot.table.journal import Entry
from bot.table.refusal import Offer, Refusal
from bot.table.table import Table


@dataclass(frozen=True)
class Choice(Offer):
    """One thing that `/amend` may mean. If there are several, each gets a button."""

    roll_id: str
    revision_count: int
    """How many history entries have made or amended the roll. A button with an old count fails."""
    throw_indexes: tuple[int, ...]
    """The indexes in `KeptRoll.throws` of the throws to amend."""
    amendment: Amendment
    label: str = ""


def require_amendable_here(table: Table, entry: Entry) -> None:
    """Refuse an entry that is undone, or is from another channel.

    The reply would show its dice to players here, who may not be able to read that channel.
    """
    if entry.undone:
        raise Refusal(f"Entry {entry.label} has been undone, so there is nothing to amend.")

    # Each scene and each linked channel has its own history. A scene's id is that of its channel.
    # For the table's own channel, outside any scene, the history channel is None.
    current_history_channel = table.scene or table.state.linked_channel
    if entry.history_channel == current_history_channel:
        return
    place = table.state.place  # Its `home` is its channel or, for a public thread, the parent.
    was_in_earlier_scene_here = entry.scene in (place.channel, place.home)
    if was_in_earlier_scene_here:
        raise Refusal(f"Entry {entry.label} is of a scene that has ended.")
    table_channel = table.state.id
    channel = entry.history_channel or table_channel
    raise Refusal(f"Entry {entry.label} belongs to <#{channel}>. Amend it there.")


def only_choice(entry: Entry, rolls: Sequence[KeptRoll], amendment: Amendment) -> Choice:
    """Return the choice for the entry's only throw. Refuse if it has none, or several."""
    choices = []
    for roll in rolls:
        choices += _choices_in(roll, amendment)
    if not choices:
        raise Refusal(
            f"Entry {entry.label} has no roll that can be amended. Only a Storyteller roll can, "
            "and not an attack or one from before an import or an upgrade. "
            "For another roll, give its number as `entry`."
        )
    if len(choices) > 1:  # The refusal shows a button for each.
        raise Refusal(f"Entry {entry.label} has several rolls. Which one is it?", *choices)
    return choices[0]


def _choices_in(roll: KeptRoll, amendment: Amendment) -> list[Choice]:
    """List each throw of a roll, and for a contest's round also both together."""
    choice_in_roll = partial(
        Choice, roll_id=roll.id, revision_count=len(roll.revisions), amendment=amendment
    )
    choices = []
    for index, throw in enumerate(roll.throws):
        label = _action_name_in_turn(roll) or throw.who.name or "A player"
        choices.append(choice_in_roll(throw_indexes=(index,), label=label))
    if len(roll.throws) > 1:
        choices.append(choice_in_roll(throw_indexes=(0, 1), label="Both"))
    return choices


def _action_name_in_turn(roll: KeptRoll) -> str | None:
    """Return the name of the roll's action, if it is one of several in a turn of `/multiple`."""
    if isinstance(roll.purpose, ForTurn):
        return roll.purpose.name
    if isinstance(roll.purpose, ForExtended):
        return roll.purpose.name_in_turn
    return None
