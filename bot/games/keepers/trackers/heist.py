"""An open heist roll, from its first Outcome to Confirm."""

from typing import Annotated, ClassVar, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from bot.features.clocks.trackers import Clock
from bot.games.keepers.trackers.crew import MAX_DOTS, track_of
from bot.table.refusal import Refusal
from bot.table.text import bold, count, escape
from bot.table.tracker import Tracker, View, Wait
from bot.table.values import Key, Name, Person, Value, Words, new_id
from rules import keepers
from rules.keepers import Die, Kind, Result, Source

MAX_OUTCOMES = 6
MAX_EXTRA = 4

Stage = Literal["before", "placing", "closed"]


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
    """The least that a Devil's Bargain bought."""
    die: Annotated[int, Field(ge=0)] | None = None
    pushed: bool = False
    crits: Annotated[int, Field(ge=0, le=50)] = 0

    def improved(self, steps: int = 1) -> Self:
        return self.but(effect=keepers.improved(self.kind, self.effect, steps))

    def clock(self, view: View) -> Clock | None:
        return view.get(Clock, self.tie.clock) if self.tie else None

    def lost_its_clock(self, view: View) -> bool:
        return bool(self.tie and self.tie.known and not self.clock(view))

    def comes_to(self, result: Result, view: View) -> str:
        """What that result would cause, as far as this view knows."""
        segments = keepers.segments(self.kind, self.effect, result)
        if clock := self.clock(view):
            return f"{count(segments, 'tick')} on {clock}"
        if self.kind is Kind.CONSEQUENCE:
            return f"happens with Effect {segments}" if segments else "avoided"
        if result is Result.PARTIAL and not (self.improvements or self.crits):
            return "succeeds, with a minor consequence"
        return "succeeds" if result else "fails"

    def __str__(self) -> str:
        return bold(self.words)


class Help(Value):
    who: Person
    edge: bool = False


class Price(Value):
    stress: Annotated[int, Field(ge=0, le=keepers.STRESS_BOXES)] = 0
    tie: Tie | None = None
    ticks: Annotated[int, Field(ge=-24, le=24)] = 0
    words: Words = ""

    def describe(self, view: View) -> str:
        clock = view.get(Clock, self.tie.clock) if self.tie else None
        parts = [
            f"{self.stress} Stress" if self.stress else "",
            f"{count(self.ticks, 'tick')} on {clock}" if clock else "",
            f"“{escape(self.words)}”" if self.words else "",
        ]
        return " and ".join(filter(None, parts)) or "nothing that you can see"


class Bargain(Value):
    id: Key = Field(default_factory=new_id)
    outcome: Key
    buys: Annotated[Result, Field(ge=Result.PARTIAL)]
    price: Price | None = None
    """None until the GM names it."""


class Part(NamedTuple):
    """Some of the pool, and where it comes from."""

    dice: int
    source: str


class Heist(Tracker):
    kind: str = "heist"
    holder: Person
    action: Words = ""
    dots: Annotated[int, Field(ge=0, le=MAX_DOTS)]
    gather: bool = False
    outcomes: Annotated[tuple[Outcome, ...], Field(min_length=1, max_length=MAX_OUTCOMES)]
    help: Help | None = None
    ability_die: bool = False
    extra: Annotated[int, Field(ge=-MAX_EXTRA, le=MAX_EXTRA)] = 0
    bargain: Bargain | None = None
    stage: Stage = "before"
    dice: Annotated[tuple[Die, ...], Field(max_length=30)] = ()

    noun: ClassVar[str] = "heist roll"
    how_to_start: ClassVar[str] = "Open a new one with `/heist roll`."
    section: ClassVar[str | None] = "Heist rolls"

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        placed = {o.die for o in self.outcomes if o.die is not None and o.die < len(self.dice)}
        if self.stage == "placing" and len(placed) != len(self.outcomes):
            raise ValueError("each Outcome needs a die of its own")
        if self.bargain and all(o.id != self.bargain.outcome for o in self.outcomes):
            raise ValueError("a bargain is for an Outcome that is not on the roll")
        return self

    @property
    def is_open(self) -> bool:
        return self.stage != "closed"

    @property
    def is_imposed(self) -> bool:
        return self.stage == "placing"

    @property
    def needs(self) -> list[tuple[Kind, Result]]:
        return [(outcome.kind, outcome.promised) for outcome in self.outcomes]

    @property
    def assist_cost(self) -> int:
        consequences = sum(outcome.kind is Kind.CONSEQUENCE for outcome in self.outcomes)
        return keepers.assist_cost(gathering=self.gather, consequences=consequences)

    @property
    def unspent_crits(self) -> int:
        return keepers.crits(self.dice) - sum(outcome.crits for outcome in self.outcomes)

    def paid_help(self, view: View) -> Help | None:
        """Help is charged when the dice fall, so the helper may no longer be able to pay."""
        if self.help is None:
            return None
        track = track_of(view, self.help.who)
        pays = track.edge if self.help.edge else not (track.is_full and self.assist_cost)
        return self.help if pays else None

    def bonuses(self, view: View) -> list[Part]:
        parts = [Part(int(self.ability_die), "Ability"), Part(self.extra, "from the GM")]
        if aid := self.paid_help(view):
            cost = f"{self.assist_cost} Stress" if self.assist_cost else "free"
            how = f"Edge of {aid.who}" if aid.edge else f"Assist by {aid.who} ({cost})"
            parts.insert(0, Part(1, how))
        return [part for part in parts if part.dice]

    def pool(self, view: View) -> int:
        bonus = sum(part.dice for part in self.bonuses(view))
        stressed = track_of(view, self.holder).stressed
        return keepers.pool_size(self.dots, len(self.outcomes), bonus, stressed=stressed)

    def pool_working(self, view: View) -> str:
        added = len(self.outcomes) - 1
        parts = [
            Part(added, f"for {'an added Outcome' if added == 1 else 'added Outcomes'}"),
            *self.bonuses(view),
            Part(-track_of(view, self.holder).stressed, "Stressed"),
        ]
        dots = count(self.dots, "dot") + (f" in {escape(self.action)}" if self.action else "")
        rest = (f" {'+' if n > 0 else '−'} {abs(n)} {source}" for n, source in parts if n)
        return dots + "".join(rest)

    def face(self, outcome: Outcome) -> int:
        assert outcome.die is not None
        return self.dice[outcome.die].face

    def result(self, outcome: Outcome) -> Result:
        return keepers.result_of(
            self.face(outcome), at_least=outcome.promised, pushed=outcome.pushed
        )

    def reading(self, outcome: Outcome, view: View) -> str:
        """The die, what it counts as, and what that causes."""
        result = self.result(outcome)
        bought = result > keepers.result_of(self.face(outcome), pushed=outcome.pushed)
        how = (", pushed" if outcome.pushed else "") + (", bargained" if bought else "")
        return (
            f"{self.face(outcome)}{how}, {result.name.lower()} → {outcome.comes_to(result, view)}"
        )

    def outcome(self, outcome_id: str) -> Outcome:
        for outcome in self.outcomes:
            if outcome.id == outcome_id:
                return outcome
        raise Refusal("That Outcome is no longer on the roll.")

    def with_outcome(self, outcome: Outcome) -> Self:
        return self.but(outcomes=tuple(outcome if o.id == outcome.id else o for o in self.outcomes))

    def summary(self, view: View) -> str:
        if not self.is_open:
            return ""
        doing = "is building a roll" if self.stage == "before" else "is placing dice"
        more = f" and {len(self.outcomes) - 1} more" if len(self.outcomes) > 1 else ""
        return f"{self.holder} {doing} for {self.outcomes[0]}{more}"

    def waits(self) -> list[Wait]:
        if not self.is_open:
            return []
        waits = [Wait(self.holder, "the roll" if self.stage == "before" else "Confirm")]
        if self.bargain and self.bargain.price:
            return [*waits, Wait(self.holder, "an answer to the bargain")]
        return [*waits, Wait(None, "the price of a bargain")] if self.bargain else waits
