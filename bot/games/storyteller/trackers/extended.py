"""Define the tracker of an extended action.

`summary` is its line on the board, and `news` its line in a recap, given how it `was` before.
`waits` lists whose turn it is, and `people` who takes part. `without_member` returns what remains
of it after a member uses Forget me.
"""

from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from bot.games.storyteller.trackers.actions import (
    CALLED_OFF,
    MAX_GOAL,
    MAX_TEAM,
    Action,
    Botch,
    Goal,
    OnBotch,
    wait_for_ruling,
)
from bot.table.text import count, escape, join_with_dots
from bot.table.timers import Span
from bot.table.tracker import Wait
from bot.table.values import Audience, Count, Key, Person, Value, stored_as, without_repeats
from bot.table.view import View
from rules.storyteller import Ending, extended_ending

MAX_RESTS = 100
UNIX_TIME_LIMIT = 2**40

RollLimit = Annotated[int, Field(ge=1, le=MAX_GOAL)]


class Rest(Value):
    """The time until which a character may not roll again."""

    who: Person
    until: Annotated[int, Field(ge=0, lt=UNIX_TIME_LIMIT)]
    """The end of the rest, in Unix seconds."""

    def __str__(self) -> str:
        return f"{self.who} can roll again from <t:{self.until}:f>."


# A veiled action keeps its goal and its tally from the players, who see only these fields of it.
# A new field is secret until it is listed.
SHOWN_IF_VEILED = (
    "starter",
    "difficulty",
    "roll_count",
    "last_pools",
    "pool",
    "only_roller",
    "max_rolls",
    "on_botch",
    "botch",
    "team_id",
    "interval",
    "rests",
    "rollers",
    "clock_id",
    "is_veiled",
)


class Extended(Action):
    """An action that gathers successes toward a goal, over many rolls."""

    kind: str = "extended"
    goal: Goal
    tally: Count = 0
    """The successes so far."""
    spare: Count = 0
    """The successes past the goal, which count again if the goal is raised."""
    max_rolls: RollLimit | None = None
    on_botch: OnBotch = "ask"
    botch: Botch | None = None
    last_botched_roll: Count = 0
    """The number of the latest roll that botched, counted from 1, or 0 if none has."""
    team_id: Annotated[Key | None, stored_as("team")] = None
    """The id of the `Team` whose rounds count as its rolls."""
    interval: Span | None = None
    """How long each character must rest between their rolls, in seconds."""
    rests: Annotated[tuple[Rest, ...], Field(max_length=MAX_RESTS)] = ()
    rollers: Annotated[tuple[Person, ...], Field(max_length=MAX_TEAM)] = ()
    """The only ones who may roll. It is empty if anyone may."""
    clock_id: Annotated[Key | None, stored_as("clock")] = None
    """The id of the clock that each roll ticks by 1."""
    is_veiled: bool = False
    """Whether only the GMs see its goal and its tally, until it ends."""

    noun: ClassVar[str] = "extended action"
    command: ClassVar[str] = "extended"
    how_to_start: ClassVar[str] = "Start one with `/extended start`."

    @model_validator(mode="after")
    def _check_tally(self) -> Self:
        if self.tally > self.goal:
            raise ValueError("a tally is past its goal")
        return self

    @property
    def partner_ids(self) -> tuple[str, ...]:
        """The id of its team, if it has one. The two close and reopen together."""
        return (self.team_id,) if self.team_id else ()

    @property
    def awaits_ruling(self) -> bool:
        return self.botch is not None

    @property
    def was_stopped(self) -> bool:
        """Whether a person or a botch ended it, before it reached its goal or ran out of rolls."""
        if not self.ending:
            return False
        return self.ending not in (Ending.COMPLETE, Ending.OUT_OF_ROLLS)

    @property
    def has_secret_figures(self) -> bool:
        return self.is_veiled and self.is_open

    @property
    def is_masked(self) -> bool:
        """Whether this is a player's copy of a veiled action, which `seen_by` gives a goal of 0."""
        return self.goal == 0

    def seen_by(self, audience: Audience) -> Self:
        """Return it without its goal and its tally, if those are secret from the audience."""
        if audience.gm or not self.has_secret_figures:
            return self
        return self.with_only(*SHOWN_IF_VEILED, goal=0)

    @property
    def figures(self) -> str:
        """The tally and the goal, as in "3/10"."""
        if self.is_masked:
            return "veiled"
        return f"{self.tally}/{self.goal}"

    @property
    def total(self) -> int:
        """All its successes, with any past the goal."""
        return self.tally + self.spare

    def with_total(self, successes: int) -> Self:
        """Return the action with this many successes in all."""
        return self.but(tally=min(successes, self.goal), spare=max(0, successes - self.goal))

    def with_ending_by_figures(self) -> Self:
        """Return it as complete, out of rolls or open, according to its tally and its rolls.

        If a person or a botch has ended it, that ending stays, unless it has reached its goal.
        """
        ending = extended_ending(self.tally, self.goal, self.roll_count, self.max_rolls)
        if ending is Ending.COMPLETE:
            return self.but(ending=ending.value, botch=None)
        if self.was_stopped:
            return self
        if ending is Ending.OUT_OF_ROLLS and not self.botch:  # A botch gets its ruling first.
            return self.but(ending=ending.value)
        return self.but(ending="")  # With no ending, it is open.

    def with_rest(self, rest: Rest | None, now: int) -> Self:
        """Record a character's new rest, if any. Drop their earlier one, and all that are over."""
        if rest is None:
            return self
        rests = [rest]
        for other in self.rests:
            if other.until > now and other.who.key != rest.who.key:
                rests.append(other)
        return self.but(rests=tuple(rests[:MAX_RESTS]))

    def people(self) -> list[Person]:
        return list(self.rollers)

    @property
    def rolls_left_text(self) -> str:
        """Text such as "2 rolls left". It is empty if there is no limit, or the action is over."""
        if not self.max_rolls or not self.is_open:
            return ""
        return f"{count(self.max_rolls - self.roll_count, 'roll')} left"

    def summary(self, view: View) -> str:
        state = self.ending or f"difficulty {self.difficulty}"
        line = f"{self} {self.figures} · {state}"
        if self.has_secret_figures and not self.is_masked:
            line += " · veiled"
        if self.max_rolls:
            line += f" · {self.roll_count} of {self.max_rolls} rolls used"
        return line

    def news(self, was: Self | None, view: View) -> str:
        """Report a change of tally or an ending. `was` is None if the action is new.

        A new action that has already ended, without a single roll, is no news.
        """
        if was and was.tally == self.tally and was.ending == self.ending:
            return ""
        ended_without_a_roll = self.ending and not self.has_begun
        if ended_without_a_roll and was is None:
            return ""

        old_tally = was.tally if was else 0
        progress = self.figures
        has_masked_tally = self.is_masked or (was is not None and was.is_masked)
        if old_tally != self.tally and not has_masked_tally:
            progress = f"{old_tally} → {self.figures}"
        return join_with_dots(f"{self} {progress}", escape(self.ending))

    def with_person_replaced(self, old: Person, new: Person) -> Self:
        """Put `new` in the place of `old`, and list them only once among the rollers."""
        action = super().with_person_replaced(old, new)
        rollers = without_repeats(action.rollers)
        return action.but(rollers=tuple(rollers))

    def without_member(self, member: int) -> Self:
        """Forget the member's rests too, and end the action if only they could roll in it."""
        rests = tuple(rest for rest in self.rests if rest.who.member != member)
        rollers = tuple(who for who in self.rollers if who.member != member)
        action = super().without_member(member).but(rests=rests, rollers=rollers)
        was_last_who_may_roll = self.rollers and not rollers
        if was_last_who_may_roll:
            return action.but(ending=self.ending or CALLED_OFF)
        return action

    def waits(self) -> list[Wait]:
        """Wait for a ruling, or else for each of the `rollers` who has not rolled yet."""
        if not self.is_open:
            return []
        if self.botch:
            return [wait_for_ruling(self.roll_count)]
        if self.team_id:  # The team waits for its own members.
            return []
        yet_to_roll = [who for who in self.rollers if self.last_pool_of(who) is None]
        return [Wait(who, ping_text="roll", is_optional=True) for who in yet_to_roll]

    def invites(self, member: int) -> bool:
        """Whether the member is one of the `rollers`, and may make a roll of their own now."""
        if self.botch or self.team_id:
            return False
        return any(who.member == member for who in self.rollers)
