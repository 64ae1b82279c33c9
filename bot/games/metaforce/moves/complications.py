"""Moves on stored Complications."""

from bot.games.metaforce.moves.reading import read_numbered, read_type
from bot.games.metaforce.trackers import Complication
from bot.table.people import anyone, npc_notice, playing
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.text import (
    bold,
    count,
)


def add(table: Table, typed: str, stages: int | None, character: str | None) -> None:
    if character is None:
        table.act_as_gm("put a Complication on the scene (for yourself, add `character:me`)")
    holder = None if character is None else playing(table, character)
    name, inline = read_numbered(table, typed, "Stages")
    if not name or inline == 0:
        raise Refusal("Name the Complication and give it 1 stage or more, like `cover 2`.")
    new = Complication(name=name, holder=holder, stages=stages or inline or 1, by_gm=table.is_gm)
    if old := table.in_slot(new):
        _authorise_change(table, old)
        new = new.but(id=old.id)
    was = f" It was {old.stages}." if old else npc_notice(table, holder)
    table.add(new)
    table.say(f"{table.me} set {new.summary(table)}.{was}")


def _authorise_change(table: Table, complication: Complication) -> None:
    holder = complication.holder
    if complication.by_gm or holder is None or holder.member != table.me.member:
        table.act_as_gm(f"change {complication} {complication.place}")


def remove(table: Table, typed: str, character: str | None) -> None:
    """With no character: your own, else the scene's, else the only one of that name."""
    name = table.find(Complication, read_type(table, typed)).name
    named = table.named(Complication, name)
    who = anyone(table, character or "me")
    found = [each for each in named if each in table.held(Complication, who)]
    if not found and character is None:
        found = [each for each in named if each.holder is None] or named
    if len(found) != 1:
        places = ", ".join(each.place for each in named[:10])
        raise Refusal(f"{bold(name)} is {places}. Say which with `character`.")
    _authorise_change(table, found[0])
    table.remove(found[0])
    table.say(f"{table.me} removed {found[0]} {found[0].stages} {found[0].place}.")


def clear(table: Table, character: str | None) -> None:
    """A GM clears the whole table; a player what they put on themselves."""
    if character is None and (table.is_gm or table.never_had_gm):
        table.act_as_gm("clear the scene")
        found, where = table.all(Complication), "the table"
    else:
        who = playing(table, character)
        found = [c for c in table.held(Complication, who) if table.is_gm or not c.by_gm]
        where = str(who)
    if not found:
        raise Refusal(f"There is no Complication on {where} that you can clear.")
    for complication in found:
        table.remove(complication)
    table.say(f"{table.me} cleared {count(len(found), 'Complication')} from {where}.")
