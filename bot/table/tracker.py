"""Define `Tracker`, the base class of everything that a table stores.

Undo, export, secrecy and the *board* (the list of what is in play) work through its interface.
A *scene* is a channel with trackers of its own.
"""

from collections.abc import Mapping
from enum import IntEnum, auto
from functools import cache
from typing import Annotated, Any, ClassVar, NamedTuple, Self, TypeAlias, TypeVar

from pydantic import BeforeValidator, Field, SerializeAsAny, ValidationInfo

from bot.table.text import bold, fold
from bot.table.values import PLAYERS, Audience, Person, Snowflake, Value, Words, new_id, rewrite
from bot.table.view import View

ALWAYS_SHOWN = ("kind", "id", "name", "holder", "scene", "changed_in")
"""The fields that `Tracker.with_only` never hides."""


class Quota(NamedTuple):
    """How many trackers may be open in one scene. Kinds with the same quota count together."""

    limit: int
    plural_noun: str
    """The plural noun for the refusal, as in "at most 100 characters"."""


class Wait(NamedTuple):
    """A tracker's statement that it is someone's turn. They are pinged when a new one appears."""

    person: Person | None
    """None if it is a GM's turn."""
    ping_text: str
    """Completes the ping "@Ben, your …"."""
    verb: str = ""
    """Completes "Waiting for Ben to …". A plain roll needs none."""
    number: int = 0
    """Such as the round's number, so that the same wait in a later round counts as new."""
    is_optional: bool = False
    """Whether the others can go on without this, if the person is away."""

    @property
    def member(self) -> int | None:
        """Who must act, or None if that is a GM."""
        return self.person.member if self.person else None


class Importance(IntEnum):
    """The order of the news in `/wrapup` or `/recap`, which sum up play in limited room."""

    MAJOR = auto()
    USUAL = auto()
    MINOR = auto()
    ABANDONED = auto()


class Tracker(Value):
    """Anything that a table keeps: a clock, an action, a sheet or an open roll.

    A tracker is frozen, and `but` makes a changed copy. Its fields are stored as JSON, so a new one
    needs a default, and a default never changes. Subclasses override the properties and methods.
    """

    kind: str
    """Each subclass gives this a default of its own, under which it is stored."""
    id: str = Field(default_factory=new_id, pattern="^[0-9a-f]{16}$")
    revision: int = 0
    """The serial number of the journal entry that last changed it. An imported tracker has a
    negative one until it is changed."""
    name: Words = ""
    holder: Person | None = None
    """The person whose tracker it is. It is deleted when they are."""
    scene: Snowflake | None = None
    """The channel of the scene that it belongs to. `Table.put` sets it."""
    changed_in: Snowflake | None = None
    """If it `follows_holder`, the scene that last changed it. `Table.put` sets it."""

    noun: ClassVar[str] = "tracker"
    """What messages call this kind of tracker."""
    how_to_start: ClassVar[str] = ""
    """The sentence that ends the refusal when none of that name is found."""
    board_section: ClassVar[str | None] = None
    """Its heading on the board. With None, the board leaves it out."""
    is_found_by_prefix: ClassVar[bool] = False
    """Whether the start of its name is enough in a command, if no other name starts so."""
    is_transient: ClassVar[bool] = False
    """Whether it lasts only a moment of play, so that wrap-ups and recaps leave it out."""
    quota: ClassVar[Quota | None] = Quota(limit=200, plural_noun="open trackers")
    """With None, a new one is never refused for lack of room."""
    is_permanent: ClassVar[bool] = False
    """Whether undo, export, import and erase all leave it as it is."""
    is_part_of_sheet: ClassVar[bool] = False
    """Whether only those who may read its holder's sheet find it on a list."""

    @property
    def is_open(self) -> bool:
        """Whether it is in play. A closed tracker is loaded only when it is asked for by id."""
        return True

    @property
    def is_finished(self) -> bool:
        """Whether it has run its course. A full clock is finished, although it is still open."""
        return not self.is_open

    @property
    def heading(self) -> str:
        """Its heading on the board. A clock in a group overrides this, to name the group."""
        return self.board_section or ""

    @property
    def is_in_every_scene(self) -> bool:
        """Whether every scene has it. If not, it stays in the scene where it was made."""
        return False

    @property
    def follows_holder(self) -> bool:
        """Whether it goes from scene to scene with a character, as a wound does."""
        return self.holder is not None and self.is_in_every_scene

    @property
    def acts_for(self) -> Person | None:
        """The character whose player may press the buttons kept for its holder. None is anyone."""
        return self.holder

    @property
    def partner_ids(self) -> tuple[str, ...]:
        """The ids of the trackers that close and reopen with it, as a team does with its action."""
        return ()

    @property
    def period_seconds(self) -> int | None:
        """The seconds between its timed events, such as a daily clock's ticks, or None."""
        return None

    @property
    def is_exported(self) -> bool:
        """Whether `/table export` includes it."""
        return self.is_open and not self.is_permanent

    @property
    def needs_gm_to_remove(self) -> bool:
        """Whether its holder needs a GM to be rid of it, even by deleting the character."""
        return False

    @property
    def slot(self) -> tuple[str, ...]:
        """What makes it unique. No two open trackers of a scene have the same slot."""
        holder_key = self.holder.key if self.holder else ""
        return self.kind, holder_key, fold(self.name)

    @property
    def clash_key(self) -> tuple[str, ...]:
        """A key that is equal for trackers whose names clash. Usually it is the `slot`.

        A hidden clock is the exception. A player may make a clock of the same name, since a refusal
        would give the hidden one away. Those two have different slots, but the same `clash_key`.
        """
        return self.slot

    def seen_by(self, audience: Audience) -> Self | None:
        """Return it as the audience may see it, or None if they may not know that it exists.

        A tracker that has a secret overrides this, and builds its answer with `with_only`.
        """
        return self

    def with_only(self, *fields: str, **stand_ins: Any) -> Self:
        """Return a copy that keeps only these fields, and those in `ALWAYS_SHOWN`.

        Every other field gets its value from `stand_ins`, or else its default. So a field that is
        added later stays secret until it is listed.
        """
        defaults = _defaults_of_hidden_fields(type(self), (*fields, *stand_ins))
        return self.but(**defaults, **stand_ins)

    def summary(self, view: View) -> str:
        """Describe its state in one line, for the board and for undo. The line may be empty."""
        return ""

    def news(self, was: Self | None, view: View) -> str:
        """Write its line in a wrap-up or a recap, or "" if there is nothing new.

        `was` is the tracker as it was at the start of that span, or None if it did not exist.
        """
        summary = self.summary(view)
        if was and was.summary(view) == summary:
            return ""
        return summary

    def importance(self, was: Self | None) -> Importance:
        """Rank its `news` among the other lines of a wrap-up or a recap."""
        if self.is_finished:
            return Importance.MAJOR
        return Importance.USUAL

    def news_of_removal(self, view: View) -> str:
        """Say in one line that it is gone, for a wrap-up or a recap."""
        summary = self.summary(view)
        if not summary:
            return ""
        return f"Gone: {summary}"

    def people(self) -> list[Person]:
        """List the people whom it makes known at the table, so that commands can name them."""
        return [self.holder] if self.holder else []

    def with_person_replaced(self, old: Person, new: Person) -> Self:
        """Return a copy that names `new` wherever this one names `old`, at any depth."""

        def replace(part: Any) -> Any:
            if isinstance(part, Person) and part.key == old.key:
                return new
            return part

        return rewrite(self, replace)

    def without_member(self, member: int) -> Self | None:
        """Return it without a member who has asked to be forgotten, or None to delete it.

        The result must not wait for the member, or keep any of their words or ratings. This is not
        called for the member's own trackers, which are always deleted.
        """
        return self

    def merged(self, other: Self) -> Self | None:
        """Combine it with another, or return None if they cannot be combined.

        This is tried when an NPC's tracker is given to a member who has one in the same slot.
        """
        return None

    def waits(self) -> list[Wait]:
        """List whose turn it is. Pings, the Nudge button, deadlines and `/recap` use this list."""
        return []

    def invites(self, member: int) -> bool:
        """Whether a player whom it does not wait for may still roll, as in an open call."""
        return False

    def is_in(self, scene: int | None) -> bool:
        return self.scene == scene or self.is_in_every_scene

    def __str__(self) -> str:
        return bold(self.name)


T = TypeVar("T", bound=Tracker)


@cache
def _defaults_of_hidden_fields(
    tracker_class: type[Tracker], shown: tuple[str, ...]
) -> dict[str, Any]:
    """Return by name the default of each field that is in neither `shown` nor `ALWAYS_SHOWN`."""
    assert set(shown).issubset(tracker_class.model_fields), f"no such field among {shown}"
    defaults = {}
    for name, field in tracker_class.model_fields.items():
        if name in ALWAYS_SHOWN or name in shown:
            continue
        assert not field.is_required(), "a hidden field needs a default"
        defaults[name] = field.get_default(call_default_factory=True)
    return defaults


def public_waits(tracker: Tracker | None) -> list[Wait]:
    """List whom a tracker waits for, as far as the players know."""
    if tracker is None:
        return []
    visible = tracker.seen_by(PLAYERS)
    if visible is None:
        return []
    return visible.waits()


Kinds: TypeAlias = Mapping[str, type[Tracker]]
"""Each tracker class by its `kind`. Parsing an `AnyTracker` takes this as its context."""


def _parse_by_kind(value: Any, info: ValidationInfo) -> Any:
    """Parse a stored tracker as the class that its `kind` names."""
    if not isinstance(value, dict):  # It is a tracker already, or pydantic will reject it.
        return value
    kinds: Kinds = info.context or {}
    kind = str(value.get("kind"))
    if kind not in kinds:
        raise ValueError("not a kind of tracker that this version knows")
    return kinds[kind].model_validate(value)


AnyTracker = Annotated[SerializeAsAny[Tracker], BeforeValidator(_parse_by_kind)]
"""The type of a field that holds a tracker of any class, and writes and reads all its fields."""


def kind_of(tracker_class: type[Tracker]) -> str:
    """Return the `kind` of a tracker class, or "" for a base class, which is never stored."""
    field = tracker_class.model_fields["kind"]
    if field.is_required():
        return ""
    return str(field.default)
