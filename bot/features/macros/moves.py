"""Save, list and remove a character's macros, which are rolls as they were typed."""

import re
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, Self

from pydantic import Field

from bot.features.ratings.traits import Ratings, RatingSource, ratings_of
from bot.features.ratings.weapons import read_weapon
from bot.table.character import SheetPart
from bot.table.games import Games, trait_key
from bot.table.people import anyone, playing, require_sheet_reader
from bot.table.refusal import Refusal
from bot.table.rollers import rollers_of
from bot.table.table import Table
from bot.table.text import MAX_NOTATION, bold, clean, escape, plain, quote, read_name
from bot.table.tracker import Quota
from bot.table.typed import suggest
from bot.table.values import Name, Person
from bot.table.view import View
from rules import RuleError

MAX_MACROS = 50

NAME_SHAPE = re.compile(r"[^\W\d][^+*/()\[\]{},;:<>=@#!.]*")
TAKEN = re.compile(r"(?i)(m?d[\d%f]\d*|wp|spec|adv|dis|combat|auto|diff|vs)|.* \d+|.*-\d*")


class Macros(RatingSource, SheetPart):
    """This tracker holds one character's saved rolls by name, and lets their dice name them."""

    kind: str = "macros"
    holder: Person
    rolls: Annotated[
        dict[Name, Annotated[str, Field(max_length=MAX_NOTATION)]], Field(max_length=MAX_MACROS)
    ] = Field(default_factory=dict)

    noun: ClassVar[str] = "set of macros"
    quota: ClassVar[Quota | None] = Quota(200, "characters with macros")
    order: ClassVar[int] = 1

    def added_to(self, ratings: Ratings, games: Games) -> Ratings:
        read = {name: read_weapon(roll, ratings.traits) for name, roll in self.rolls.items()}
        weapons = {name: each for name, each in read.items() if each.pool != self.rolls[name]}
        return replace(ratings, macros={name: x.pool for name, x in read.items()}, weapons=weapons)

    def merged(self, other: Self) -> Self | None:
        both = other.rolls | self.rolls
        return self.but(rolls=both) if len(both) <= MAX_MACROS else None

    def summary(self, view: View) -> str:
        return f"Macros of {self.holder}: {', '.join(map(escape, self.rolls))}"


@dataclass(frozen=True)
class MacroSaved:
    """This event says that a macro was saved. A package that rolls it by name refuses a bad one."""

    who: Person
    name: str


def store(table: Table, typed: str, roll: str, character: str | None) -> None:
    """Save a roll under a name, for `/macro set`, and warn if no command can roll it yet."""
    macros, name = table.stored(Macros(holder=playing(table, character))), read_name(plain(typed))
    if not NAME_SHAPE.fullmatch(name) or TAKEN.fullmatch(name):
        raise Refusal(f"{quote(name)} could be read as dice. Choose a name like `sword`.")
    if not 0 < len(roll := clean(roll)) <= MAX_NOTATION:
        raise Refusal(f"A macro's `roll` is 1 to {MAX_NOTATION} characters, like `dex+melee @6`.")
    rolls = {
        other: text for other, text in macros.rolls.items() if trait_key(other) != trait_key(name)
    }
    if len(rolls) >= MAX_MACROS:
        raise Refusal(f"A character has at most {MAX_MACROS} macros. See `/macro remove`.")
    who = table.add(macros.but(rolls=rolls | {name: roll})).holder
    try:
        table.announce(MacroSaved(who, name))
    except (Refusal, RuleError) as error:
        raise Refusal(f"Fights roll the macro {bold(name)}, and could not. {_why(error)}") from None
    whose = "" if who == table.me else f" for {who}"
    table.say_of(who).verdict(f"{table.me} saved a macro{whose}.")
    with table.on_sheet_of(who):
        table.say.words(f"{bold(name)}: {escape(roll)}")
    if trouble := _trouble(table, who, name):
        table.whisper.words(f"No command can roll {bold(name)} yet. {trouble}")


def _trouble(table: Table, who: Person, name: str) -> str:
    """Say why no game can roll the macro, if none can. Its traits may come later."""
    is_attack, troubles = name in ratings_of(table, who).weapons, []
    for roller in rollers_of(table).values():
        try:
            if not is_attack:
                roller.read(table, who, name, None)
            elif roller.read_attack:
                roller.read_attack(table, who, name)
            else:
                continue
        except (Refusal, RuleError) as error:
            troubles.append(_why(error))
        else:
            return ""
    return next(iter(troubles), "")


def _why(error: Refusal | RuleError) -> str:
    return str(error) if isinstance(error, Refusal) else escape(str(error))


def remove(table: Table, typed: str, character: str | None) -> None:
    """Remove one of a character's macros, for `/macro remove`."""
    macros = table.stored(Macros(holder=playing(table, character)))
    if not (
        name := next((each for each in macros.rolls if trait_key(each) == trait_key(typed)), None)
    ):
        hint = suggest(typed, macros.rolls) or " See `/macro list`."
        raise Refusal(f"{macros.holder} has no macro called {quote(typed)}.{hint}")
    if rolls := {other: text for other, text in macros.rolls.items() if other != name}:
        table.put(macros.but(rolls=rolls))
    else:
        table.remove(macros)
    table.say_of(macros.holder).verdict(f"{table.me} removed a macro from {macros.holder}.")
    with table.on_sheet_of(macros.holder):
        table.say.words(f"{bold(name)} is removed.")


def show(table: Table, character: str | None) -> None:
    """List a character's macros for the actor, for `/macro list`."""
    who = playing(table, None) if character is None else anyone(table, character)
    require_sheet_reader(table, who)
    macros = table.stored(Macros(holder=who))
    if_none = "No macros yet. Save one like `/macro set name:sword roll:dex+melee @6`."
    table.whisper.verdict(
        f"Macros of {macros.holder}: {len(macros.rolls)}" if macros.rolls else if_none
    )
    for name, roll in macros.rolls.items():
        table.whisper.change(f"- {bold(name)}: {escape(roll)}")
