"""Define an Outcome, which is one thing at stake in a heist roll.

Its die gives a result: a failure, a partial or a success. The result and the Outcome's Effect
give its `segments`: how much a goal gains or a consequence inflicts, in ticks or levels of Harm.
A Setup is a helper's roll that improves the Effect. A crit is each 6 after the first.
"""

from typing import Annotated, Literal, Self

from pydantic import Field

from bot.features.clocks.trackers import Clock
from bot.table.seen import Seen
from bot.table.text import bold
from bot.table.values import PLAYERS, Key, Name, Person, Value, new_id, stored_as
from bot.table.view import View
from rules import keepers
from rules.keepers import Kind, Result, Source, Stake

TICKS_IN_WORDS = ("no tick", "one tick", "two ticks", "three ticks", "four ticks")
MAX_EFFECT = 4
MAX_IMPROVEMENTS = 2  # A Setup and one other, where a house rule lets Setups stack.
MAX_FAILED_SETUPS = 100
MAX_CRITS = 50


class ClockLink(Value):
    """An Outcome's link to a clock. It holds only the id, so a hidden clock's name cannot leak."""

    clock_id: Annotated[Key, stored_as("clock")]
    was_visible_when_linked: Annotated[bool, stored_as("known")]
    """Players could see the clock when it was linked, so they may be told that it is gone."""

    @classmethod
    def to(cls, clock: Clock) -> Self:
        return cls(clock_id=clock.id, was_visible_when_linked=clock.visibility != "hidden")


class Outcome(Value):
    """A goal or a consequence that is at stake in a roll, and takes one die."""

    id: Key = Field(default_factory=new_id)
    words: Name
    """Its name, which says what is at stake."""
    kind: Kind
    effect: Annotated[int, Field(ge=0, le=MAX_EFFECT)]
    """The most that it gains or inflicts. It starts from the Peril, the crew's level of danger."""
    is_effect_fixed: Annotated[bool, stored_as("fixed")] = False
    """The GM set its Effect, so it no longer follows the Peril."""
    added_by: Person | None = None
    optional: bool = False
    """The roller may decline it."""
    clock_link: Annotated[ClockLink | None, stored_as("tie")] = None
    """The clock that it ticks."""
    improvements: Annotated[tuple[Source, ...], Field(max_length=MAX_IMPROVEMENTS)] = ()
    """What has improved its Effect before the roll, such as an Aptitude or a helper's Setup."""
    potency: Literal["ordinary", "ideal", "bad"] = "ordinary"
    """A GM's ruling. Ideal Potency rules out Setups; bad Potency makes the Effect one worse."""
    risky_setup: bool = False
    """Whoever rolls a Setup for it risks a consequence of their own."""
    promised_result: Annotated[Result, stored_as("promised")] = Result.FAILURE
    """The lowest result that it can have, thanks to a Devil's Bargain and any Push after that."""
    bought_result: Annotated[Result, stored_as("bought")] = Result.FAILURE
    """The result that the bargain alone guarantees, without a Push."""
    overruled_count: Annotated[int, Field(ge=0, le=MAX_IMPROVEMENTS), stored_as("overruled")] = 0
    """How many of its improvements came before the GM set its Effect, and so no longer count."""
    die_index: Annotated[Annotated[int, Field(ge=0)] | None, stored_as("die")] = None
    """The index of its die among the roll's dice, once they have fallen."""
    pushed: bool = False
    """The roller has paid for a Push, which raises its result one step."""
    is_harm: bool = False
    """Whether it is a consequence that gives Harm, of the level that it inflicts."""
    is_hindered: bool = False
    """Its Effect is one worse because the roller has Harm of level 1."""
    failed_setups: Annotated[tuple[Key, ...], Field(max_length=MAX_FAILED_SETUPS)] = ()
    """The keys of the helpers whose Setup failed, who may not try again unless a GM allows it."""
    crits: Annotated[int, Field(ge=0, le=MAX_CRITS)] = 0
    """How many crits were spent on its Effect."""

    def improved(self, steps: int = 1) -> Self:
        """Return it with a goal's Effect raised or a consequence's lowered, by `steps`.

        A negative number of steps makes it worse instead.
        """
        return self.but(effect=keepers.improved(self.kind, self.effect, steps))

    @property
    def can_get_better(self) -> bool:
        return self.improved().effect != self.effect

    def with_crit(self) -> Self:
        return self.improved().but(crits=self.crits + 1)

    @property
    def is_improved(self) -> bool:
        return bool(self.improvements) or self.crits > 0

    def stake(self, view: View, other_ticks: int = 0) -> Stake:
        """Return the `Stake` by which `rules` scores each result of this Outcome.

        It holds only what the players know of the clock. Otherwise the placing of the dice, the
        odds and the buttons would give a secret clock away.
        `other_ticks` are those that the roll's other Outcomes will put on the same clock.
        """
        clock = self.clock(Seen(view, PLAYERS))
        clock_room = None
        if clock:
            clock_room = _room_on(clock, other_ticks)
        return Stake(
            kind=self.kind,
            effect=self.effect,
            promised=self.promised_result,
            clock_room=clock_room,
            is_harm=self.is_harm,
            is_improved=self.is_improved,
        )

    def gains(self, view: View, *, before: Result, after: Result, other_ticks: int = 0) -> bool:
        """Whether the result `after` is worth more to the roller than the result `before`."""
        stake = self.stake(view, other_ticks)
        return stake.worth(after) > stake.worth(before)

    def segments_for(self, result: Result) -> int:
        """Return the segments that a result gains or inflicts."""
        return keepers.segments(self.kind, self.effect, result)

    def shortfall(self, result: Result) -> int:
        """Return the segments by which a result is worse than a success."""
        return abs(self.segments_for(Result.SUCCESS) - self.segments_for(result))

    def clock(self, view: View) -> Clock | None:
        """Return the clock that it ticks, if it has one and the view shows that."""
        if self.clock_link is None:
            return None
        return view.get(Clock, self.clock_link.clock_id)

    def has_lost_clock(self, view: View) -> bool:
        """Whether it was linked to a clock that the players knew of, and that is gone."""
        if self.clock_link is None or not self.clock_link.was_visible_when_linked:
            return False
        return self.clock(view) is None

    def describe_worth(self, result: Result, view: View) -> str:
        """Say what a result is worth: its ticks, its Harm, or the Effect gained or suffered."""
        segments = self.segments_for(result)
        clock = self.clock(view)
        if clock:
            return self._describe_ticks(clock, segments)
        if self.kind is Kind.CONSEQUENCE:
            return self._describe_consequence(segments)
        return self._describe_goal(result, segments)

    def _describe_ticks(self, clock: Clock, segments: int) -> str:
        text = TICKS_IN_WORDS[segments]
        if segments == 0:
            return text
        is_named_after_clock = clock.name == self.words
        if not is_named_after_clock:  # This text follows the Outcome's name, so do not repeat it.
            text += f" on {clock}"
        if self.is_harm:
            text += f", and Harm {segments}"
        return text

    def _describe_consequence(self, segments: int) -> str:
        if segments == 0:
            return "avoided"
        if self.is_harm:
            return f"Harm {segments}"
        return f"suffered, {self._describe_effect(segments)}"

    def _describe_goal(self, result: Result, segments: int) -> str:
        if result is Result.FAILURE:
            return "fails"
        text = "succeeds"
        if segments > 0:
            text += f", {self._describe_effect(segments)}"
        # By the rules, a partial has a small cost unless the goal was improved.
        if result is Result.PARTIAL and not self.is_improved:
            text += ", at a small cost"
        return text

    def _describe_effect(self, segments: int) -> str:
        if segments < self.effect:
            return f"Effect {segments} of {self.effect}"
        return f"Effect {segments}"

    def __str__(self) -> str:
        return bold(self.words)


def _room_on(clock: Clock, other_ticks: int) -> int:
    """Return how many of one Outcome's ticks a clock can take, as far as the players know."""
    if clock.has_race_ended:  # It has won or lost against another clock, and takes no more ticks.
        return 0
    # A masked clock hides how full it is, and one that repeats starts again when it fills. So
    # either can take all the ticks that an Outcome could give.
    if clock.is_masked or clock.repeats:
        return MAX_EFFECT
    return max(0, clock.segments - clock.filled - other_ticks)
