"""Define the record of a move: who made it, what it said and rolled, and what it changed."""

from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import AwareDatetime, Field, model_validator

from bot.table.tracker import AnyTracker, Tracker
from bot.table.values import Audience, Key, Line, Person, Snowflake, Value
from rules import Dice

UndoRight = Literal["actor", "gm", "nobody"]

FUDGE_SIDES = 3


class Change(NamedTuple):
    """A change holds one tracker before and after a move. None means that it did not exist."""

    before: Tracker | None
    after: Tracker | None

    @property
    def either(self) -> Tracker:
        """Return the tracker as it was, or as it is if it is new."""
        tracker = self.before or self.after
        assert tracker
        return tracker

    @property
    def id(self) -> str:
        """Return the tracker's id."""
        return self.either.id

    @property
    def is_permanent(self) -> bool:
        """Tell whether undo must leave this change alone."""
        return self.either.is_permanent


class Reversal(Value):
    """A reversal is as much of a change as undoing it needs."""

    id: Key
    before: AnyTracker | None = None
    left_at: int | None = None
    """The revision that the change gave it, or None if it removed it."""
    member: Snowflake | None = None
    """The member who held it after the change."""

    @classmethod
    def of(cls, change: Change) -> Self:
        """Make the reversal of a change."""
        before, after = change
        left_at, holder = (after.revision, after.holder) if after else (None, None)
        return cls(
            id=change.id, before=before, left_at=left_at, member=holder.member if holder else None
        )


class DieKind(NamedTuple):
    """This names a kind of die for `/stats`, which counts Fudge dice apart from d3s."""

    sides: int
    fudge: bool

    def value(self, face: int) -> int:
        """Return what a face is worth. A Fudge die is drawn as a d3, and is worth 2 less."""
        return face - 2 if self.fudge else face

    def __str__(self) -> str:
        return "dF" if self.fudge else f"d{self.sides}"


class Throw(Value):
    """A throw records the faces of all the dice of one kind that one person rolled in a move."""

    member: Snowflake | None = None
    sides: Annotated[int, Field(ge=1, le=10**6)]
    faces: Annotated[tuple[int, ...], Field(max_length=10_000, fail_fast=True)]
    secret: bool = False
    fudge: bool = False

    @model_validator(mode="after")
    def _possible(self) -> "Throw":
        if self.faces and not 1 <= min(self.faces) <= max(self.faces) <= self.sides:
            raise ValueError("a face is not on its die")
        return self


class Entry(Value):
    """An entry is one move in the journal, as `/history` shows it."""

    label: Annotated[str, Field(pattern=r"^(S|[1-9][0-9]{0,5}\.)?[1-9][0-9]{0,9}$")]
    """The number on its card. Secret entries count apart (S1, S2), so that players see no gaps."""
    at: AwareDatetime
    actor: Person
    lines: Annotated[tuple[Line, ...], Field(min_length=1, max_length=2000, fail_fast=True)]
    throws: Annotated[tuple[Throw, ...], Field(max_length=1000, fail_fast=True)] = ()
    rules: Annotated[str, Field(max_length=200)] = ""
    undo: UndoRight = "nobody"
    """Who may undo it."""
    undone: bool = False
    channel: Snowflake | None = None
    message: Snowflake | None = None
    scene: Snowflake | None = None
    linked: Snowflake | None = None
    """Outside a scene: the linked channel in which it was made, or in whose public thread."""
    brings_up: Key | None = None
    """In imported history, whose cards are gone: the closed tracker that this entry made."""

    def concerns(self, member: int) -> bool:
        """Tell whether the member made this move, or is named in it."""
        named = (f"<@{member} ", f"<@{member}>")
        return self.actor.member == member or any(n in x.text for x in self.lines for n in named)

    @property
    def kept_in(self) -> int | None:
        """Return the scene or linked channel whose history has it, or None for the table's own."""
        return self.scene or self.linked

    @property
    def is_secret(self) -> bool:
        """Tell whether players may not even know that the entry exists."""
        return self.label.startswith("S")

    @property
    def is_undoable(self) -> bool:
        """Tell whether anyone may still undo it."""
        return self.undo != "nobody" and not self.undone

    def to_json(self) -> str:
        """Write it without defaults, which halves the journal. So a default can never change."""
        return self.model_dump_json(exclude_defaults=True)

    def seen_by(self, audience: Audience) -> "Entry | None":
        """Return the entry without what the audience may not see, or None if nothing is left."""
        lines = tuple(line for line in self.lines if line.is_for(audience))
        if not lines or (self.is_secret and not audience.gm):
            return None
        throws = tuple(throw for throw in self.throws if audience.gm or not throw.secret)
        seen = self.but(lines=lines, throws=throws)
        # A secret move can appoint the first GM. Its undoing must not show on that public line.
        return seen.but(undo="nobody", undone=False) if all(x.final for x in lines) else seen


class RecordingDice:
    """These dice pass each roll on to the real ones, and remember its face."""

    def __init__(self, source: Dice, member: int | None, secret: bool) -> None:
        self._source, self._member, self._secret = source, member, secret
        self._faces: dict[int, list[int]] = {}
        self._fudge: list[int] = []

    def randint(self, low: int, high: int, /) -> int:
        """Roll one die, and remember it."""
        face = self._source.randint(low, high)
        self._faces.setdefault(high, []).append(face)
        return face

    def were_fudge(self, values: Iterable[int]) -> None:
        """Record that the d3s behind these values, from −1 to 1, were Fudge dice."""
        for value in values:
            self._faces[FUDGE_SIDES].remove(value + 2)
            self._fudge.append(value + 2)

    def throws(self) -> list[Throw]:
        """Return what was rolled, with one throw for each kind of die."""
        groups = [(sides, faces, False) for sides, faces in self._faces.items()]
        return [
            Throw(
                member=self._member,
                sides=sides,
                faces=tuple(faces),
                secret=self._secret,
                fudge=fudge,
            )
            for sides, faces, fudge in [*groups, (FUDGE_SIDES, self._fudge, True)]
            if faces
        ]
