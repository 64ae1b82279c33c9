"""Make characters, play them and delete them.

At the main table a member plays their `active` character. If they play as themselves, all their
sheets are marked `is_set_aside`. A scene (a thread or a linked channel) instead keeps its own list
of who plays whom, called its cast.

A sheet's `holder` is the character as a `Person`. Their `member` is the player's id, or None for an
NPC. Their `key` ties them to all else that they hold, such as wounds and tracks. `hand_over` puts
one person in place of another in all such trackers.
"""

from dataclasses import dataclass

from bot.features.characters.moves.handover import hand_over
from bot.table.character import (
    Character,
    Deleted,
    as_themselves,
    character_in_play,
    characters_of,
    namesake_notice,
    npc_called,
    npcs_in,
)
from bot.table.people import refuse_npc_namesake
from bot.table.refusal import Offer, Refusal
from bot.table.rights import require_player, require_sheet_reader
from bot.table.scenes import scene_of
from bot.table.table import Id, Table
from bot.table.text import fold, read_name, unquote
from bot.table.tracker import Tracker
from bot.table.values import Person, fingerprint, new_id
from bot.table.view import View


@dataclass(frozen=True)
class ShowSheet(Offer):
    """A button that brings up a sheet in private."""

    sheet_id: str


@dataclass(frozen=True)
class PostSheet(Offer):
    """A button with which a sheet's player or a GM shows it to the channel."""

    sheet_id: str
    fingerprint: str
    """A hash of the sheet as they previewed it. If it has changed since, it is not posted."""


def _find(table: Table, name: str) -> Character:
    """Find a sheet by name. A player's character comes before an NPC of the same name."""
    best_match = table.find(Character, name)  # This comes first, to refuse an unknown name.
    for sheet in table.named(Character, name):
        if sheet.holder.member:
            return sheet
    return best_match


def _find_among_namesakes(table: Table, typed: str) -> Character:
    """Find a sheet. Of two with one name, `"Name"` is the NPC's and `@Name` is the player's."""
    if isinstance(typed, Id):  # A button gives the sheet's id in place of its name.
        return _find(table, typed)
    name, is_quoted = unquote(typed)
    if is_quoted:
        for sheet in table.seen.named(Character, name):
            if sheet.holder.is_npc:
                return sheet
        return _find(table, name)
    # A character's own name may start with @, so that is tried first.
    if name.startswith("@") and not table.seen.named(Character, name):
        return _find(table, name.removeprefix("@"))
    sheet = _find(table, name)
    namesakes = [other.holder for other in table.named(Character, sheet.name)]
    refuse_npc_namesake(table, sheet.name, namesakes)  # Asks a GM which of the two is meant.
    return sheet


def new(table: Table, name: str) -> None:
    """Make a character and show the sheet, for `/character new`."""
    table.show(create(table, name))


def create(table: Table, name: str) -> Character:
    """Make a character for the actor, bring them into play, and return the sheet."""
    is_first = not characters_of(table, table.me.member)
    who = table.me.but(name=read_name(name))
    # The first character keeps the member's own key, and with it all that they had gathered.
    if not is_first:
        who = who.but(key=new_id())
    sheet = Character(name=who.name, holder=who)
    table.require_free_name_and_room(sheet)
    if is_first:
        hand_over(table, old=table.me, new=who)
    _bring_into_play(table, sheet)
    _take_over_namesake(table, who)
    return _sheet_as_stored(table, who)


def _sheet_as_stored(table: Table, who: Person) -> Character:
    """Read a sheet anew, since a `hand_over` may have changed it."""
    return table.held_by(Character, who)[0]


def _take_over_namesake(table: Table, who: Person) -> None:
    """A GM's new character takes over an NPC of the same name. Anyone else is only warned."""
    namesake_key = npc_called(who.name).key
    npc = npcs_in(table.seen).get(namesake_key)
    if npc is None:
        return
    if table.is_gm:
        hand_over(table, old=npc, new=who)
        table.entry.leave_undo_to_gms()
        table.say.words(f"The sheet takes over all that the NPC {npc} held.")
    else:  # Show the warning, with the button "It's a member" for a GM.
        table.reply.flag_possible_member(npc, namesake_notice(npc))


def rename(table: Table, sheet: Character, name: str) -> Character:
    """Rename a character on the sheet and in all that they hold, and return the sheet."""
    renamed_sheet = table.put(sheet.but(name=name))
    who = renamed_sheet.holder.but(name=name)
    hand_over(table, old=sheet.holder, new=who)
    table.say.verdict(f"{table.me} now plays {who}.")
    return _sheet_as_stored(table, who)


def use(table: Table, name: str) -> None:
    """Switch characters, for `/character use`. The name `me` means no character."""
    if fold(name) == "me" and not table.seen.named(Character, name):
        _play_as_self(table)
        return
    sheet = _find(table, name)
    if sheet.holder.member != table.me.member:
        raise Refusal(f"{sheet} is not one of your characters. See `/character list`.")
    _bring_into_play(table, sheet)
    table.offer(ShowSheet(sheet.id))


def _play_as_self(table: Table) -> None:
    if not table.held_by(Character, character_in_play(table, table.me)):
        raise Refusal("You play as yourself already.")
    scene = scene_of(table)
    if scene:
        table.put(scene.with_in_cast(as_themselves(table.me)))
        table.say.verdict(f"{table.me} now plays as themselves in this scene.")
        return
    for sheet in characters_of(table, table.me.member):
        table.put(sheet.but(active=False, is_set_aside=True))
    table.say.verdict(f"{table.me} now plays as themselves.")


def _bring_into_play(table: Table, sheet: Character) -> None:
    """Let the actor play this character, and store the sheet if it is new."""
    is_new = sheet.id not in table.trackers
    own_sheets = characters_of(table, table.me.member)
    scene = scene_of(table)
    is_first_character = not own_sheets  # Even in a scene, it becomes active at the main table.
    if scene and not is_first_character:
        table.put(scene.with_in_cast(sheet.holder))
        if is_new:
            # A member's sheets are either all set aside or none is, so match the others.
            table.put(sheet.but(is_set_aside=own_sheets[0].is_set_aside))
        table.say.verdict(f"{table.me} now plays {sheet} in this scene.")
        return

    for other in own_sheets:
        if other.active or other.is_set_aside:
            table.put(other.but(active=False, is_set_aside=False))
    table.put(sheet.but(active=True, is_set_aside=False))
    bears_members_own_name = sheet.holder == table.me
    if is_new and bears_members_own_name:
        table.say.verdict(f"{table.me} now has a sheet.")
    else:
        table.say.verdict(f"{table.me} now plays {sheet}.")


def show(table: Table, name: str | None) -> None:
    """Show the named sheet, or else that of the character whom the actor plays."""
    if name:
        show_in_private(table, _find_among_namesakes(table, name).id)
        return
    sheets = table.held_by(Character, character_in_play(table, table.me))
    if not sheets:
        raise Refusal(f"You play as yourself here, with no sheet. {Character.how_to_start}")
    show_in_private(table, sheets[0].id)


def show_in_private(table: Table, sheet_id: str) -> None:
    """Show a sheet to the actor alone. Its player and the GMs also get the Post button."""
    sheet = table.find(Character, Id(sheet_id))
    who = sheet.holder
    require_sheet_reader(table, who)
    table.show(sheet, private=True)
    if not who.member:  # An NPC's sheet is never posted.
        return
    if who.member == table.me.member or table.is_gm:
        table.offer(PostSheet(sheet.id, fingerprint_of(table, sheet)), private=True)


def fingerprint_of(view: View, sheet: Character) -> str:
    """Hash what a sheet and its parts hold, so that Post shows nothing that was added since."""
    parts = [tracker for tracker in view.held_by(Tracker, sheet.holder) if tracker.is_part_of_sheet]
    return fingerprint(sheet, parts)


def delete(table: Table, name: str) -> None:
    """Delete a character as their player or a GM, for `/character delete`."""
    sheet = _find_among_namesakes(table, name)
    require_player(table, sheet.holder)
    table.say_secretly_if_npc(sheet.holder).verdict(f"{table.me} deleted the {sheet.noun} {sheet}.")
    remove(table, sheet)
    if sheet.is_set_aside and not characters_of(table, sheet.holder.member):
        # The member's own key went to their first character, so `as_themselves` gave them a second
        # key to play under. With no character left, move all that back to their own.
        member = sheet.holder.member or 0  # The 0 is for mypy: an NPC is never set aside.
        player = _person_of_member(table, member)
        hand_over(table, old=as_themselves(player), new=player)


def _person_of_member(table: Table, member: int) -> Person:
    """Return the person with the member's own key, and their name if the table knows it."""
    nameless = Person.of_member(member, "")
    for person in table.members:
        if person.key == nameless.key:
            return person
    return nameless


def remove(table: Table, sheet: Character) -> None:
    """Remove a sheet, with all that its character holds in any scene."""
    # Mark them as gone, so that removing their wounds is not announced as a recovery.
    table.departed.add(sheet.holder.key)
    table.fire_event(Deleted(sheet.holder))
    for tracker in table.held_by(Tracker, sheet.holder):
        if tracker.needs_gm_to_remove:
            act_for_refusal = f"delete {sheet} while this stands: {tracker.summary(table)}"
            table.require_or_become_gm(act_for_refusal)
        summary = tracker.summary(table)  # Empty for a tracker that has nothing to show.
        if summary and tracker.id != sheet.id:
            with table.on_sheet_of(sheet.holder):  # Only the player and the GMs read this.
                table.say.change(f"Gone too: {summary}")
        table.remove(tracker)
    # The loop above found only this scene's trackers. Remove those of other scenes silently.
    for tracker in table.trackers.of_holder(Tracker, sheet.holder.key):
        if tracker.needs_gm_to_remove:
            table.require_or_become_gm(f"delete {sheet}, whose roll in another scene still stands")
        table.remove(tracker)
