"""Define a Devil's Bargain on a heist roll, its price, and what was paid for it.

A bargain guarantees a result on one Outcome (a goal or a consequence) for a price that a GM names.
"""

from typing import Annotated

from pydantic import Field

from bot.features.clocks.trackers import Clock
from bot.games.keepers.trackers.outcome import ClockLink
from bot.table.text import count, escape
from bot.table.values import Key, Value, Words, new_id, stored_as
from bot.table.view import View
from rules.keepers import STRESS_BOXES, Result

MAX_TICKS = 24


class Price(Value):
    """What a bargain costs: any of Stress, ticks on a clock, and something put in words."""

    stress: Annotated[int, Field(ge=0, le=STRESS_BOXES)] = 0
    clock_link: Annotated[ClockLink | None, stored_as("tie")] = None
    """The clock that takes the ticks."""
    ticks: Annotated[int, Field(ge=-MAX_TICKS, le=MAX_TICKS)] = 0
    """A negative number turns the clock back, so that a price can be lost progress."""
    words: Words = ""

    def clock(self, view: View) -> Clock | None:
        """Return the clock that it ticks, if it has one and the view shows that."""
        if self.clock_link is None:
            return None
        return view.get(Clock, self.clock_link.clock_id)

    def describe(self, view: View) -> str:
        """Put the price in words, leaving out the ticks on a clock that the view hides."""
        parts = []
        if self.stress:
            parts.append(f"{self.stress} Stress")
        clock = self.clock(view)
        if clock:
            parts.append(f"{count(self.ticks, 'tick')} on {clock}")
        if self.words:
            parts.append(f"“{escape(self.words)}”")

        if not parts:
            return "nothing that you can see"
        return " and ".join(parts)


class Bargain(Value):
    """A Devil's Bargain that the roller has not yet accepted or declined."""

    id: Key = Field(default_factory=new_id)
    outcome_id: Annotated[Key, stored_as("outcome")]
    guaranteed_result: Annotated[Result, Field(ge=Result.PARTIAL), stored_as("buys")]
    price: Price | None = None
    """None until the GM names it."""


class Payment(Value):
    """What was paid for a bargain. It is refunded if its Outcome is dropped before the roll."""

    outcome_id: Annotated[Key, stored_as("outcome")]
    price: Price
    made_stressed: bool = False
    """Whether paying filled the roller's Stress and made them Stressed. A refund undoes that."""
