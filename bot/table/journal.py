"""Define the record of a move: who made it, what it said and rolled, and what it changed.

A move is what one command or button does. A tracker is a stored thing, such as a clock or a sheet.
"""

from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import AwareDatetime, Field, model_validator

from bot.table.tracker import AnyTracker, Tracker
from bot.table.values import Audience, Key, Line, Person, Snowflake, Value, stored_as
from rules import Dice

UndoRight = Literal["actor", "gm", "nobody"]

# A Fudge die is rolled as a d3, whose faces 1, 2 and 3 are worth −1, 0 and +1.
FUDGE_SIDES = 3
FUDGE_OFFSET = 2

SECRET_PREFIX = "S"  # as in "S12"
SCENE_PREFIX = r"[1-9][0-9]{0,5}\."  # the "2." of "2.12", an entry of the table's second scene
ENTRY_NUMBER = r"[1-9][0-9]{0,9}"  # "12"
LABEL_PATTERN = f"^({SECRET_PREFIX}|{SCENE_PREFIX})?{ENTRY_NUMBER}$"


class Change(NamedTuple):
    """One tracker before and after a move. None means that it did not exist."""

    before: Tracker | None
    after: Tracker | None

    @property
    def before_or_after(self) -> Tracker:
        """The tracker as it was, or as it is if it is new."""
        tracker = self.before or self.after
        assert tracker
        return tracker

    @property
    def id(self) -> str:
        return self.before_or_after.id

    @property
    def is_permanent(self) -> bool:
        """Whether undo must leave this change alone."""
        return self.before_or_after.is_permanent


class Reversal(Value):
    """The part of a `Change` that is stored so that it can be undone."""

    id: Key
    """The tracker's id."""
    before: AnyTracker | None = None
    """The tracker to restore, or None if the change created it."""
    revision_after: Annotated[int | None, stored_as("left_at")] = None
    """The revision that the change gave the tracker, or None if it removed the tracker."""
    holder_after: Annotated[Snowflake | None, stored_as("member")] = None
    """The member who held the tracker after the change, so that Forget me can find the change."""

    @classmethod
    def of(cls, change: Change) -> Self:
        revision = None
        member = None
        if change.after:
            revision = change.after.revision
            if change.after.holder:
                member = change.after.holder.member
        return cls(id=change.id, before=change.before, revision_after=revision, holder_after=member)


class DieKind(NamedTuple):
    """A kind of die for `/stats`, which counts Fudge dice apart from d3s."""

    sides: int
    fudge: bool

    def value(self, face: int) -> int:
        """Return what a face is worth."""
        return face - FUDGE_OFFSET if self.fudge else face

    def __str__(self) -> str:
        return "dF" if self.fudge else f"d{self.sides}"


class Throw(Value):
    """The faces of all the dice of one kind that one person rolled in a move."""

    member: Snowflake | None = None
    sides: Annotated[int, Field(ge=1, le=10**6)]
    faces: Annotated[tuple[int, ...], Field(max_length=10_000, fail_fast=True)]
    secret: bool = False
    fudge: bool = False

    @model_validator(mode="after")
    def _check_faces(self) -> "Throw":
        if not self.faces:
            return self
        if min(self.faces) < 1 or max(self.faces) > self.sides:
            raise ValueError("a face is not on its die")
        return self


class Entry(Value):
    """One move in the journal, as `/history` shows it."""

    label: Annotated[str, Field(pattern=LABEL_PATTERN)]
    """The number on its card. Secret entries count apart (S1, S2), so that players see no gaps."""
    at: AwareDatetime
    actor: Person
    lines: Annotated[tuple[Line, ...], Field(min_length=1, max_length=2000, fail_fast=True)]
    throws: Annotated[tuple[Throw, ...], Field(max_length=1000, fail_fast=True)] = ()
    rules: Annotated[str, Field(max_length=200)] = ""
    """The edition and the house rules that its dice were read under."""
    undo_right: Annotated[UndoRight, stored_as("undo")] = "nobody"
    """Who may undo it."""
    undone: bool = False
    amends: Annotated[str, Field(pattern=LABEL_PATTERN)] | None = None
    """For an entry of `/amend`: the label of the entry whose roll it corrects."""
    channel: Snowflake | None = None
    message: Snowflake | None = None
    """The id of its card in `channel`, to which `/history` links."""
    scene: Snowflake | None = None
    """The channel id of the scene that the move was made in, or None outside scenes."""
    linked_channel: Annotated[Snowflake | None, stored_as("linked")] = None
    """The linked channel that the move was made in, or in a public thread of. It is None in a
    scene. A linked channel is one that shares another channel's table."""
    shown_tracker_id: Annotated[Key | None, stored_as("brings_up")] = None
    """The id of the tracker, such as a secret roll, that the entry's Show button in `/history`
    displays. It is set in an export, since after an import the roll's own card is gone."""

    def concerns(self, member: int) -> bool:
        """Whether the member made this move, or is named in it."""
        if self.actor.member == member:
            return True
        # Stored text names a member as `<@123 Name>`, or as `<@123>` if the name is not known.
        tag_start = f"<@{member} "
        mention = f"<@{member}>"
        return any(tag_start in line.text or mention in line.text for line in self.lines)

    @property
    def history_channel(self) -> int | None:
        """The scene or linked channel whose history lists the entry. None is the table's own."""
        return self.scene or self.linked_channel

    @property
    def is_secret(self) -> bool:
        """Whether players may not even know that the entry exists."""
        return self.label.startswith(SECRET_PREFIX)

    @property
    def is_undoable(self) -> bool:
        return self.undo_right != "nobody" and not self.undone

    def to_json(self) -> str:
        """Write it without the fields that have their defaults, which halves the journal's size.

        Changing a field's default would therefore change the entries that are already stored.
        """
        return self.model_dump_json(exclude_defaults=True)

    def seen_by(self, audience: Audience) -> "Entry | None":
        """Return the entry without what the audience may not see, or None if nothing is left."""
        if self.is_secret and not audience.gm:
            return None
        lines = tuple(line for line in self.lines if line.is_for(audience))
        if not lines:
            return None
        throws = tuple(throw for throw in self.throws if audience.gm or not throw.secret)
        visible = self.but(lines=lines, throws=throws)
        if all(line.survives_undo for line in lines):
            # The audience sees nothing that undo would affect, only lines like "Ana is now the GM".
            # Showing the entry as undoable or undone would reveal that the move did more in secret.
            return visible.but(undo_right="nobody", undone=False)
        return visible


class RecordingDice:
    """Dice that pass each roll on to the real ones, and remember its face for the journal."""

    def __init__(self, source: Dice, member: int | None, *, secret: bool) -> None:
        self._source = source
        self._member = member
        self._secret = secret
        self._faces_by_sides: dict[int, list[int]] = {}
        self._fudge_faces: list[int] = []

    def randint(self, low: int, high: int, /) -> int:
        """Roll one die. `low` is always 1, so `high` is its number of sides."""
        face = self._source.randint(low, high)
        self._faces_by_sides.setdefault(high, []).append(face)
        return face

    def mark_as_fudge(self, values: Iterable[int]) -> None:
        """Record that the d3s behind these values, from −1 to 1, were Fudge dice."""
        for value in values:
            face = value + FUDGE_OFFSET
            self._faces_by_sides[FUDGE_SIDES].remove(face)
            self._fudge_faces.append(face)

    def throws(self) -> list[Throw]:
        """Return what was rolled, with one throw for each kind of die."""
        throws = []
        for sides, faces in self._faces_by_sides.items():
            if faces:
                throws.append(self._throw(sides, faces, fudge=False))
        if self._fudge_faces:
            throws.append(self._throw(FUDGE_SIDES, self._fudge_faces, fudge=True))
        return throws

    def _throw(self, sides: int, faces: list[int], *, fudge: bool) -> Throw:
        return Throw(
            member=self._member, sides=sides, faces=tuple(faces), secret=self._secret, fudge=fudge
        )
