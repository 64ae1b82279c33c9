"""Complications and Contingencies that stay until they are removed."""

import re
from typing import Annotated, ClassVar

from pydantic import Field

from bot.play.people import anyone, npc_notice, playing
from bot.play.refusal import Refusal
from bot.play.table import Table
from bot.play.text import (
    bold,
    count,
    escape,
    fold,
    holds,
    plain,
    query_near_miss,
    quote,
    read_name,
    read_number,
    suggest,
    unquote,
)
from bot.play.tracker import Tracker
from bot.play.values import Name, Person
from bot.play.view import View
from rules.metaforce import TYPES

MAX_STAGES = 99
MAX_VALUE = 99
TOTAL_COVER = "Total Cover"
ON_TARGET = {TOTAL_COVER, *(kind.name for kind in TYPES if kind.on_target)}
SPELLINGS = {
    spelling: kind.name
    for kind in TYPES
    for spelling in (kind.name, kind.name.replace("versus", "vs"), *kind.aliases)
} | dict.fromkeys((TOTAL_COVER, "cover total", "full cover"), TOTAL_COVER)
NUMBERED = re.compile(
    r"(?P<before>[+-]?\d+)? ?(?P<name>.*?)(?:[ :=(]| x(?= ?\d))*(?P<after>[+-]?\d+)?\)?"
)


class Complication(Tracker):
    """On its holder, or with none on the whole scene."""

    kind: str = "complication"
    name: Name
    stages: Annotated[int, Field(ge=1, le=MAX_STAGES)]
    by_gm: bool = False

    noun: ClassVar[str] = "Complication"
    how_to_start: ClassVar[str] = "See `/complication list`."
    section: ClassVar[str | None] = "Complications"

    @property
    def is_imposed(self) -> bool:
        return self.by_gm

    @property
    def place(self) -> str:
        return f"on {self.holder or 'the scene'}"

    def summary(self, view: View) -> str:
        hinders = " (hinders checks against them)" if self.holder and self.name in ON_TARGET else ""
        return f"{self} {self.stages} {self.place}{hinders}"


class Contingency(Tracker):
    """`name` is the Complication that it answers."""

    kind: str = "contingency"
    name: Name
    holder: Person
    metaphor: Name
    value: Annotated[int, Field(ge=1, le=MAX_VALUE)]

    noun: ClassVar[str] = "Contingency"

    @property
    def slot(self) -> tuple[str, ...]:
        return *super().slot, fold(self.metaphor)

    def summary(self, view: View) -> str:
        return f"Contingency ({self}) {self.value} for {self.holder}, with {escape(self.metaphor)}"


def read_type(view: View, typed: str) -> str:
    """A listed type under its proper name, one in use at this table, or a new one."""
    name, exact = unquote(typed)
    in_use = [tracker.name for tracker in (*view.all(Complication), *view.all(Contingency))]
    known = {name: name for name in in_use} | SPELLINGS
    for spelling, proper in reversed(known.items()):
        if fold(spelling) == fold(name):
            return proper
    name = read_name(name, "Complication name")
    if not exact:
        if not name[0].isalpha():
            raise Refusal(f"I cannot read {quote(typed)}. Type it like `cover 2`.")
        if re.search("[,;]", name) or len({SPELLINGS[s] for s in SPELLINGS if holds(name, s)}) > 1:
            raise Refusal(f"{quote(typed)} is several things. A check takes `cover 2, moving`.")
        if fold(name) == "distance":
            raise Refusal("Give the options `distance` and `increment`, or stages as `range 2`.")
        query_near_miss(name, known, "Complication")
        query_near_miss(name, [s for s in SPELLINGS if holds(name, s)], "Complication", parts=True)
    return name


def read_numbered(view: View, typed: str, what: str) -> tuple[str, int | None]:
    """`cover 2`, `2 cover`, `cover` or `2`. The name may be empty."""
    found = NUMBERED.fullmatch(plain(typed)[:200])
    assert found, "every part is optional"
    number = found["before"] or found["after"]
    if (found["before"] and found["after"]) or (
        re.search(r"\d", found["name"]) and not unquote(found["name"])[1]
    ):
        raise Refusal(f"I cannot read {quote(typed)}. Put commas between, like `cover 2, moving`.")
    name = re.sub(r"(?i)^stages?\b|\bstages?$", "", found["name"]).strip()
    if not name and not number:
        raise Refusal(f"I cannot read {quote(typed)}. Type it like `cover 2, moving`.")
    value = read_number(number, what, 0, MAX_STAGES) if number else None
    return name and read_type(view, name), value


def add(table: Table, typed: str, stages: int | None, character: str | None) -> None:
    if character is None:
        table.require_gm("put a Complication on the scene (for yourself, add `character:me`)")
    holder = None if character is None else playing(table, character)
    name, inline = read_numbered(table, typed, "Stages")
    if not name or inline == 0:
        raise Refusal("Name the Complication and give it 1 stage or more, like `cover 2`.")
    new = Complication(name=name, holder=holder, stages=stages or inline or 1, by_gm=table.is_gm)
    if old := table.in_slot(new):
        _require_may_remove(table, old)
        new = new.but(id=old.id)
    was = f" It was {old.stages}." if old else npc_notice(table, holder)
    table.add(new)
    table.say(f"{table.me} set {new.summary(table)}.{was}")


def _require_may_remove(table: Table, complication: Complication) -> None:
    holder = complication.holder
    if complication.by_gm or holder is None or holder.member != table.me.member:
        table.require_gm(f"change {complication} {complication.place}")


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
    _require_may_remove(table, found[0])
    table.remove(found[0])
    table.say(f"{table.me} removed {found[0]} {found[0].stages} {found[0].place}.")


def clear(table: Table, character: str | None) -> None:
    """A GM clears the whole table; a player what they put on themselves."""
    if character is None and (table.is_gm or table.never_had_gm):
        table.require_gm("clear the scene")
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


def show_all(table: Table, kind: type[Complication | Contingency], how_to_add: str) -> None:
    for tracker in table.all(kind):
        table.whisper(f"- {tracker.summary(table)}")
    if not table.all(kind):
        table.whisper(f"No {kind.noun} is stored here. Add one with `{how_to_add}`.")


def set_contingency(
    table: Table, complication: str, value: int, metaphor: str, character: str | None
) -> None:
    name, inline = read_numbered(table, complication, "A Contingency's value")
    if not name or inline not in (None, value):
        raise Refusal("`complication` takes a name such as `cover`; the number goes in `value`.")
    new = Contingency(
        name=name,
        holder=playing(table, character),
        metaphor=read_name(metaphor, "Metaphor"),
        value=value,
    )
    old = table.in_slot(new)
    table.add(new.but(id=old.id) if old else new)
    table.say(f"{table.me} set {new.summary(table)}." + (f" It was {old.value}." if old else ""))


def remove_contingency(
    table: Table, complication: str, metaphor: str | None, character: str | None
) -> None:
    who, name = playing(table, character), read_type(table, complication)
    held = table.held(Contingency, who)
    found = [
        each
        for each in held
        if each.name == name and (metaphor is None or fold(metaphor) == fold(each.metaphor))
    ]
    if not found:
        hint = suggest(metaphor or name, [x for each in held for x in (each.name, each.metaphor)])
        raise Refusal(f"{who} has no such Contingency.{hint} See `/contingency list`.")
    for contingency in found:
        table.remove(contingency)
        table.say(f"{table.me} removed {contingency.summary(table)}.")
