"""Characters, NPCs and the trackers that belong to them, and whom each member plays.

A tracker is anything that a table stores, and its `holder` is the `Person` whom it belongs to.
A person whose `member` is None is an NPC.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field

from bot.table.refusal import Offer
from bot.table.scenes import scene_of
from bot.table.text import MAX_NOTE, count, fold, read_name
from bot.table.tracker import Quota, Tracker
from bot.table.values import Audience, Name, Person, Snowflake, Words, new_id, short_hash, stored_as
from bot.table.view import View

MAX_TRAITS = 150
MAX_RATING = 99
MAX_DETAILS = 30

SELF_KEY_PREFIX = "s"
NPC_KEY_PREFIX = "n"

Rating = Annotated[int, Field(ge=-MAX_RATING, le=MAX_RATING)]
Detail = Annotated[str, Field(max_length=MAX_NOTE)]
RatingByTrait = Annotated[dict[Name, Rating], Field(max_length=MAX_TRAITS)]
NameByTrait = Annotated[dict[Name, Name], Field(max_length=MAX_TRAITS)]
DetailByLabel = Annotated[dict[Name, Detail], Field(max_length=MAX_DETAILS)]


class Character(Tracker):
    """A member's character sheet: its traits, their specialties, and other details."""

    kind: str = "character"
    name: Name
    holder: Person
    """The character as a person, whose `member` is the player."""
    active: bool = False
    """Whether it is the one in play, among its player's characters."""
    traits: RatingByTrait = Field(default_factory=dict)
    specialties: NameByTrait = Field(default_factory=dict)
    """The specialty of each trait that has one."""
    headings: NameByTrait = Field(default_factory=dict)
    """For traits that no game knows: the heading that each was listed under."""
    details: DetailByLabel = Field(default_factory=dict)
    is_set_aside: Annotated[bool, stored_as("resting")] = False
    """Whether its player has put it aside, to play as themselves."""

    noun: ClassVar[str] = "character"
    how_to_start: ClassVar[str] = "Make one with `/character new`."
    quota: ClassVar[Quota | None] = Quota(100, "characters")

    @property
    def is_in_every_scene(self) -> bool:
        return True

    @property
    def slot(self) -> tuple[str, ...]:
        """The key that no two trackers may share. Two characters cannot have the same name."""
        return self.kind, fold(self.name)

    def __str__(self) -> str:
        return str(self.holder)

    def seen_by(self, audience: Audience) -> Self | None:
        """Show other players only who it is, and whether it is in play."""
        if audience.may_read_sheet_of(self.holder):
            return self
        return self.with_only("active", "is_set_aside")  # The name and the holder are always kept.

    def summary(self, view: View) -> str:
        parts = []
        if view.shows_sheet_of(self.holder):
            parts.append(count(len(self.traits), "trait"))
        if self.active:
            parts.append("in play")
        if not parts:
            return str(self)
        return f"{self}: {', '.join(parts)}"

    def without(self, traits: Collection[str]) -> Self:
        """Return the sheet without these traits, or their specialties and headings."""
        return self.but(
            traits=_without_keys(self.traits, traits),
            specialties=_without_keys(self.specialties, traits),
            headings=_without_keys(self.headings, traits),
        )

    def merged(self, other: Self) -> Self | None:
        """Combine two sheets, where this one's figures win. Return None if they would not fit."""
        combined = self.but(
            traits=other.traits | self.traits,
            specialties=other.specialties | self.specialties,
            headings=other.headings | self.headings,
            details=other.details | self.details,
        )
        if len(combined.traits) > MAX_TRAITS or len(combined.details) > MAX_DETAILS:
            return None
        return combined


def _without_keys(mapping: Mapping[str, Any], keys: Collection[str]) -> dict[str, Any]:
    return {key: value for key, value in mapping.items() if key not in keys}


class Npc(Character):
    """An NPC's sheet, which only the GMs see."""

    kind: str = "npc"
    band: Words = ""
    """The name of the group that it was made in: Ghoul, for Ghoul 1 to 3."""
    appeared_in: tuple[Snowflake | None, ...] = ()
    """The scenes in which players have met it, and may be offered its name. None stands for the
    table outside any scene."""

    noun: ClassVar[str] = "NPC"
    how_to_start: ClassVar[str] = "A GM makes one with `/npc add`."
    quota: ClassVar[Quota | None] = Quota(100, "NPCs")

    def has_appeared(self, view: View) -> bool:
        """Whether the players of the view's scene have met it."""
        return view.scene in self.appeared_in

    def seen_by(self, audience: Audience) -> Self | None:
        """Hide the whole sheet from players."""
        return self if audience.gm else None

    def with_person_replaced(self, old: Person, new: Person) -> Any:
        """If this is the sheet of the NPC `old`, turn it into a `Character` of the member `new`."""
        if self.holder.key != old.key:
            return self
        fields = self.model_dump(exclude={"kind", "band", "appeared_in", "name", "holder"})
        return Character(**fields, name=new.name or self.name, holder=new)


class PersonalTracker(Tracker):
    """A tracker that follows a character into every scene, as wounds do. An NPC's is secret."""

    @property
    def is_in_every_scene(self) -> bool:
        return True

    @property
    def is_secret(self) -> bool:
        """Whether an NPC holds it, so that only the GMs see it."""
        return self.holder is not None and self.holder.is_npc

    @property
    def is_down(self) -> bool:
        """Whether it keeps its holder from taking a turn."""
        return False

    @property
    def is_openly_down(self) -> bool:
        """Whether it `is_down`, not counting any secret roll that has yet to be revealed."""
        return self.is_down

    def is_known_down_in(self, scene: int | None) -> bool:
        """Whether the players in that scene, if they have met its holder, know that they are down.

        By default the scene makes no difference. A subclass may say otherwise.
        """
        return self.is_openly_down

    def seen_by(self, audience: Audience) -> Self | None:
        """Hide it from players if an NPC holds it."""
        if self.is_secret and not audience.gm:
            return None
        return self


class SheetPart(PersonalTracker):
    """A part of a sheet that is stored by itself, such as macros. It is as private as the sheet."""

    is_part_of_sheet: ClassVar[bool] = True
    """Lists show it only to those who may read the sheet."""

    def seen_by(self, audience: Audience) -> Self | None:
        """Hide it from anyone who may not read its holder's sheet."""
        if self.holder and not audience.may_read_sheet_of(self.holder):
            return None
        return self


class Condition(PersonalTracker):
    """Something that a fight's card shows beside a name, such as wounds."""

    @property
    def initiative_modifier(self) -> int:
        """What it adds to its holder's initiative."""
        return 0

    @property
    def state(self) -> str:
        """The word or two that stand beside the name."""
        return ""


# Events, which a move passes to `Table.fire_event` so that other packages can react.


@dataclass(frozen=True)
class WentDown:
    """A character can no longer act.

    If a secret roll did this, the event is fired only when the players are told of it.
    """

    who: Person


@dataclass(frozen=True)
class GotUp:
    """A character who was down can act again."""

    who: Person


@dataclass(frozen=True)
class TraitsChanged:
    """A sheet was edited, or a boost started or ended."""

    who: Person


@dataclass(frozen=True)
class ArrivedWounded:
    """A new sheet came from an export that had wounds on it."""

    who: Person
    wounds: Mapping[str, int]
    """Levels by kind of damage."""


@dataclass(frozen=True)
class Deleted:
    """A character or an NPC has left the table."""

    who: Person


def is_down(view: View, who: Person) -> bool:
    """Whether anything, such as wounds or Harm, keeps someone from taking a turn."""
    return any(tracker.is_down for tracker in view.held_by(PersonalTracker, who))


def is_openly_down(view: View, who: Person) -> bool:
    """Whether someone is down, and skipping their turn would give no secret roll away."""
    return any(tracker.is_openly_down for tracker in view.held_by(PersonalTracker, who))


def characters_of(view: View, member: int | None) -> list[Character]:
    """List a member's characters: the one in play first, and then the others by name."""
    if not member:
        return []
    sheets = [sheet for sheet in view.unordered(Character) if sheet.holder.member == member]
    return sorted(sheets, key=lambda sheet: (not sheet.active, sheet.name))


def character_in_play(view: View, member: Person) -> Person:
    """Return whom a member plays in this scene: a character, or else themselves."""
    member_id = member.member
    sheets = characters_of(view, member_id)
    if not sheets:
        return member

    # A scene's `cast` is whom members chose to play there. It overrides whom they usually play.
    themselves = as_themselves(member)
    scene = scene_of(view)
    if scene:
        for person in scene.cast:
            if person.key == themselves.key:  # By key, since their name in Discord can change.
                return themselves
            if any(sheet.holder == person for sheet in sheets):
                return person

    usual_sheet = sheets[0]  # `characters_of` lists the one in play first.
    if usual_sheet.is_set_aside:
        return themselves
    return usual_sheet.holder


def as_themselves(member: Person) -> Person:
    """Return the person for a member who has characters, but is playing none of them.

    A member's first character takes over the member's own key, so this person gets a new key.
    """
    return member.but(key=f"{SELF_KEY_PREFIX}{member.member}")


@dataclass(frozen=True)
class MaybeMember(Offer):
    """Offers the button "It's a member", with which a GM gives an NPC's trackers to a member."""

    npc: Person


def npc_called(name: str) -> Person:
    """Return the NPC of this name, who needs no sheet."""
    name = read_name(name)
    # The key comes from the name, so that an NPC with no sheet is the same person each time.
    key = NPC_KEY_PREFIX + short_hash(fold(name))
    return Person(key=key, name=name)


def person_without_sheet() -> Person:
    """Make up an NPC for whom every trait is missing, to read a roll before its roller is known."""
    return npc_called(new_id())  # A random name, so that it matches no real NPC.


def npcs_in(view: View) -> dict[str, Person]:
    """Return by key, in order of name, the NPCs who hold a tracker here or take part in one."""
    npcs = [person for person in view.people() if person.is_npc]
    npcs.sort(key=lambda npc: npc.name)
    return {npc.key: npc for npc in npcs}


def namesake_notice(npc: Person) -> str:
    """Warn that an NPC has a member's name, and say what to do if they are the same person."""
    return f"An NPC called {npc} is here too. If they are one, a GM presses **It's a member**."
