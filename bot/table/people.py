"""Who a command is about: a member, a character, or an NPC."""

import hashlib
import re
from collections.abc import Iterable
from typing import Annotated, ClassVar

from pydantic import Field

from bot.table.refusal import NoGm, Refusal
from bot.table.table import Table
from bot.table.text import count, fold, query_near_miss, quote, read_name, suggest, unquote
from bot.table.tracker import Quota, Tracker, View
from bot.table.values import Name, Person

MENTION = re.compile(r"<@!?([1-9][0-9]{0,18})>")
MAX_TRAITS = 150
MAX_RATING = 99


class Character(Tracker):
    kind: str = "character"
    name: Name
    holder: Person
    """The character as a person, whose `member` is the player."""
    active: bool = False
    traits: Annotated[
        dict[Name, Annotated[int, Field(ge=-MAX_RATING, le=MAX_RATING)]],
        Field(max_length=MAX_TRAITS),
    ] = Field(default_factory=dict)

    noun: ClassVar[str] = "character"
    how_to_start: ClassVar[str] = "Make one with `/character new`."
    quota: ClassVar[Quota | None] = Quota(100, "characters")

    @property
    def slot(self) -> tuple[str, ...]:
        return self.kind, fold(self.name)

    def __str__(self) -> str:
        return str(self.holder)

    def summary(self, view: View) -> str:
        return f"{self}: {count(len(self.traits), 'trait')}" + (", in play" if self.active else "")


def characters_of(view: View, member: int | None) -> list[Character]:
    """The one in play comes first."""
    theirs = [sheet for sheet in view.all(Character) if sheet.holder.member == member]
    return sorted(theirs, key=lambda sheet: not sheet.active)


def in_play(table: Table, member: Person) -> Person:
    """A member's present character; without one they play as themselves."""
    return next((sheet.holder for sheet in characters_of(table, member.member)), member)


def known(table: Table) -> list[Person]:
    """Everyone who can be named here: characters, then members, then NPCs."""
    people = [person for tracker in table.seen.all(Tracker) for person in tracker.people()]
    # By name, since the order of the roster would tell who last acted, even in secret.
    members = sorted(table.state.ledger.roster, key=lambda member: member.name)
    return sorted([*people, table.me, *members], key=lambda person: person.member is None)


def npc(name: str) -> Person:
    # Keyed by name, so that Stress or Cover finds the same NPC again with no sheet.
    name = read_name(name)
    return Person(key="n" + hashlib.sha256(fold(name).encode()).hexdigest()[:16], name=name)


def anyone(table: Table, typed: str, among: Iterable[Person] = ()) -> Person:
    """A character or member of that name, and failing that an NPC."""
    name, exact = unquote(typed)
    members = [table.me, *table.state.ledger.roster]
    if (mention := MENTION.fullmatch(name)) and (member := int(mention[1])) < 2**63:
        seen = next((person.name for person in members if person.member == member), "")
        return in_play(table, Person.of_member(member, table.actor.mentioned.get(member, seen)))
    wanted = {fold(name), fold(name.removeprefix("@"))} - {""}
    candidates = [*among, *known(table)]
    for person in candidates:
        if fold(person.name) in wanted:
            if person in members and person not in among:
                return in_play(table, person)
            return person
    if not exact:
        if fold(name) == "me":
            return in_play(table, table.me)
        query_near_miss(name, [person.name for person in candidates], "character", parts=True)
    return npc(name)


def npc_notice(table: Table, who: Person | None) -> str:
    """A member who has not played here yet cannot be told from an NPC by name alone."""
    is_new = who and who.member is None and all(p.key != who.key for p in known(table))
    return f" {who} is a new NPC; for a member, use an @mention." if is_new else ""


def playing(table: Table, character: str | None, among: Iterable[Person] = ()) -> Person:
    """Whom the actor acts as: their own character or, for a GM, anyone."""
    if character is None:
        return in_play(table, table.me)
    among = list(among)
    who = anyone(table, character, among)
    if who.member == table.me.member or table.is_gm:
        return who
    if who.member is None and table.never_had_gm:
        if who not in among:
            raise NoGm(f"play {quote(character)}, who is not one of your characters")
        table.act_as_gm("roll for an NPC")
        return who
    own = [sheet.name for sheet in characters_of(table, table.me.member)]
    raise Refusal(
        f"{quote(character)} is not one of your characters, and only a GM acts for others."
        + (suggest(character, own) or " Leave `character` out, or see `/character list`.")
    )


def require_player(table: Table, who: Person) -> None:
    """Nobody presses another player's button, except a GM acting for them."""
    if who.member != table.me.member and not table.is_gm:
        raise Refusal(f"That is for {who} to do, or for a GM on their behalf.")


def byline(table: Table, who: Person) -> str:
    return str(who) if who.member == table.me.member else f"{who} (played by {table.me})"
