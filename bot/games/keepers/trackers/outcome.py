"""One thing at stake in a heist roll."""

from typing import Annotated, Literal, Self

from pydantic import Field

from bot.features.clocks.trackers import Clock
from bot.table.text import bold, count
from bot.table.values import Key, Name, Person, Value, new_id
from bot.table.view import View
from rules import keepers
from rules.keepers import Kind, Result, Source


class Tie(Value):
    """A clock, by an id that means nothing in a view that lacks it."""

    clock: Key
    known: bool
    """Players could see it when it was tied, so they may be told that it is gone."""

    @classmethod
    def to(cls, clock: Clock) -> Self:
        return cls(clock=clock.id, known=clock.visibility != "hidden")


class Outcome(Value):
    id: Key = Field(default_factory=new_id)
    words: Name
    kind: Kind
    effect: Annotated[int, Field(ge=0, le=4)]
    fixed: bool = False
    """The GM set its Effect, so it no longer follows the Peril."""
    added_by: Person | None = None
    optional: bool = False
    tie: Tie | None = None
    improvements: Annotated[tuple[Source, ...], Field(max_length=2)] = ()
    potency: Literal["ordinary", "ideal", "bad"] = "ordinary"
    risky_setup: bool = False
    promised: Result = Result.FAILURE
    """The least that it comes to, by a Devil's Bargain and any Push on top of that."""
    bought: Result = Result.FAILURE
    """What the bargain alone bought."""
    overruled: Annotated[int, Field(ge=0, le=2)] = 0
    """How many of its improvements came before the GM set its Effect, and so no longer count."""
    die: Annotated[int, Field(ge=0)] | None = None
    pushed: bool = False
    is_harm: bool = False
    """A consequence that gives Harm of the level that it inflicts."""
    is_hindered: bool = False
    """Harm 1 has made its Effect worse."""
    crits: Annotated[int, Field(ge=0, le=50)] = 0

    def improved(self, steps: int = 1) -> Self:
        return self.but(effect=keepers.improved(self.kind, self.effect, steps))

    @property
    def can_get_better(self) -> bool:
        return self.improved().effect != self.effect

    def clock(self, view: View) -> Clock | None:
        return view.get(Clock, self.tie.clock) if self.tie else None

    def lost_its_clock(self, view: View) -> bool:
        return bool(self.tie and self.tie.known and not self.clock(view))

    def verdict(self, result: Result) -> str:
        """In a word. Of a consequence, "failure" could be read either way."""
        if self.kind is Kind.GOAL or result is Result.PARTIAL:
            return result.name.lower()
        return "happens" if keepers.segments(self.kind, self.effect, result) else "avoided"

    def comes_to(self, result: Result, view: View) -> str:
        """What that result would cause, as far as this view knows and its name does not say."""
        segments = keepers.segments(self.kind, self.effect, result)
        harm = f"Harm {segments}" if self.is_harm and segments else ""
        if clock := self.clock(view):
            return f"{count(segments, 'tick')} on {clock}" + (harm and f", and {harm}")
        if harm:
            return harm
        if self.kind is Kind.CONSEQUENCE:
            return f"happens with Effect {segments}" if segments else "avoided"
        if result is Result.PARTIAL and not (self.improvements or self.crits):
            return "succeeds, with a minor consequence"
        return "succeeds" if result is Result.PARTIAL else ""

    def __str__(self) -> str:
        return bold(self.words)
