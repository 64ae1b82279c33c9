"""Moves on character sheets."""

from bot.features.characters.handing import hand_over
from bot.features.characters.sheets import read_sheet
from bot.features.characters.traits import find_trait, key, matching
from bot.table.character import MAX_TRAITS, Character, characters_of
from bot.table.npcs import namesake_notice, npc_called, npcs_in
from bot.table.people import playing, require_player
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.text import count, escape, read_name, split_list, unquote
from bot.table.tracker import Tracker
from bot.table.values import new_id

TOO_MANY_TRAITS = f"A sheet holds at most {MAX_TRAITS} traits. Take some off with `remove`."


def new(table: Table, name: str) -> None:
    first = not characters_of(table, table.me.member)
    # The first character takes the member's own key, and with it all that they had gathered.
    who = table.me.but(name=read_name(name), key=table.me.key if first else new_id())
    sheet = Character(name=who.name, holder=who)
    table.check_room(sheet)
    if first:
        hand_over(table, table.me, who)
    _bring_into_play(table, sheet)
    if npc := npcs_in(table).get(npc_called(who.name).key):
        if table.is_gm:
            hand_over(table, npc, who)
            table.undoable_by = "gm"
            table.say(f"The sheet takes over all that the NPC {npc} held.")
        else:
            table.doubt(npc, namesake_notice(npc))


def use(table: Table, name: str) -> None:
    sheet = table.find(Character, name)
    if sheet.holder.member != table.me.member:
        raise Refusal(f"{sheet} is not one of your characters. See `/character list`.")
    _bring_into_play(table, sheet)


def _bring_into_play(table: Table, sheet: Character) -> None:
    for other in characters_of(table, table.me.member):
        if other.active:
            table.put(other.but(active=False))
    table.show(table.put(sheet.but(active=True)))
    table.say(f"{table.me} now plays {sheet}.")


def set_traits(table: Table, traits: str | None, remove: str | None, character: str | None) -> None:
    who = playing(table, character)
    if traits is None and remove is None:
        raise Refusal("Give the `traits` to set, like `Dexterity 3, Brawl 2`.")
    if not table.held(Character, who):
        if who.key != table.me.key:
            raise Refusal(f"{who} has no sheet. Make one with `/character new`.")
        new(table, table.me.name or "Player")
    sheet = table.held(Character, who)[0]
    ratings, changes = dict(sheet.traits), []
    for typed in split_list(remove or ""):
        del ratings[name := find_trait(typed, ratings, "")]
        changes.append(f"{escape(name)} removed")
    given = read_sheet(traits) if traits is not None else {}
    if len(given) > MAX_TRAITS:
        raise Refusal(TOO_MANY_TRAITS)
    by_key, given_keys = {key(name): name for name in ratings}, set(map(key, given))
    unnamed = {name: n for name, n in ratings.items() if key(name) not in given_keys}
    for typed, rating in given.items():
        name, exact = unquote(typed)
        if key(name) in by_key:
            name = by_key[key(name)]
        elif not exact and matching(name, unnamed):
            name = find_trait(name, unnamed, "")
        changes.append(f"{escape(name)} {f'{ratings[name]} → ' if name in ratings else ''}{rating}")
        ratings[name], by_key[key(name)] = rating, name
    if len(ratings) > MAX_TRAITS:
        raise Refusal(TOO_MANY_TRAITS)
    table.show(table.put(sheet.but(traits=ratings)))
    changed = ", ".join(changes) if 0 < len(changes) <= 8 else count(len(changes), "trait")
    table.say(f"{table.me} changed the sheet of {sheet}: {changed}.")


def show(table: Table, name: str | None) -> None:
    sheets = [table.find(Character, name)] if name else characters_of(table, table.me.member)
    if not sheets:
        raise Refusal(f"You play as yourself here, with no sheet. {Character.how_to_start}")
    table.show(sheets[0])


def delete(table: Table, name: str) -> None:
    sheet = table.find(Character, name)
    require_player(table, sheet.holder)
    table.say(f"{table.me} deleted the character {sheet}.")
    for tracker in table.held(Tracker, sheet.holder):
        if tracker.is_imposed:
            table.act_as_gm(
                f"delete {sheet} while this stands: {tracker.summary(table)}", take_seat=False
            )
        if tracker.id != sheet.id:
            table.say(f"- Gone too: {tracker.summary(table)}")
        table.remove(tracker)
