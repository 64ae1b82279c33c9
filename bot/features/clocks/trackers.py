"""Define clocks and their drafts, and how much of them each reader sees.

Players see an open clock with its figures (such as 3/8), a veiled one without them, and a hidden
one not at all.
"""

from collections import Counter
from typing import Annotated, ClassVar, Literal, Self, get_args

from pydantic import Field, model_validator

from bot.table.text import count, escape, fold, join_with_dots
from bot.table.timers import Span
from bot.table.tracker import Importance, Quota, Tracker, Wait
from bot.table.typed import format_span
from bot.table.values import (
    Audience,
    Count,
    Key,
    Name,
    Person,
    Value,
    Words,
    fingerprint,
    stored_as,
)
from bot.table.view import View

MIN_SEGMENTS = 2
MAX_SEGMENTS = 24
MAX_SEALED = 1000  # characters of sealed text
MAX_DICE = 20
MAX_CLOCKS_IN_LIST = 50
MAX_STEPS = 1000

FULL_LABEL = "full"
SEALED_LABEL = "sealed text"

Visibility = Literal["open", "veiled", "hidden"]
Colour = Literal["red", "orange", "yellow", "green", "teal", "blue", "purple", "pink", "grey"]

# The fields that `Clock.seen_by` shows to players unchanged. A new field is secret until listed.
SHOWN_IF_VEILED = ("visibility", "shared", "group", "is_started_by_owner", "everywhere")
ALSO_SHOWN_IF_OPEN = ("segments", "filled", "colour", "repeats", "laps", "rival_id", "every")


class Clock(Tracker):
    """A ring of segments that fill as something draws nearer."""

    kind: str = "clock"
    name: Name
    segments: Annotated[int, Field(ge=MIN_SEGMENTS, le=MAX_SEGMENTS)] = 4
    filled: Annotated[int, Field(ge=0)] = 0
    visibility: Visibility = "open"
    colour: Colour = "blue"
    shared: bool = False
    """Players may tick it too."""
    next_clock_id: Annotated[Key | None, stored_as("then")] = None
    """The hidden clock that opens when this one fills."""
    group: Words = ""
    owner: Person | None = None
    is_started_by_owner: Annotated[bool, stored_as("is_owners_own")] = False
    """A player started it for themselves, so its owner may delete it without a GM."""
    everywhere: bool = False
    """Every scene has it."""
    repeats: bool = False
    """It starts again when it fills."""
    laps: Count = 0
    """How often a clock that repeats has filled."""
    rival_id: Annotated[Key | None, stored_as("rival")] = None
    """The clock that it races. The first of the two to fill wins, and both stop."""
    race_result: Annotated[Literal["", "won", "lost", "lost in secret"], stored_as("race")] = ""
    """How its race ended. It is empty while the race is on, or if there is none.

    "lost in secret" is a loss to a veiled or hidden rival, of which players have not been told.
    """
    sealed_text: Annotated[str, Field(max_length=MAX_SEALED), stored_as("sealed")] = ""
    """Text that only GMs see until it fills."""
    awaits_post: bool = False
    """It has filled. A GM must press Post to show its sealed text, its win or its next clock."""
    every: Span | None = None
    """The seconds between the ticks that it makes by itself."""
    dice: Annotated[int, Field(ge=0, le=MAX_DICE)] | None = None
    """How many d6s decide how far it moves in a faction turn. With None, it moves by 1."""

    noun: ClassVar[str] = "clock"
    how_to_start: ClassVar[str] = "A GM starts one with `/clock new`."
    board_section: ClassVar[str | None] = "Clocks"
    is_found_by_prefix: ClassVar[bool] = True

    @model_validator(mode="after")
    def _check_not_overfilled(self) -> Self:
        if self.filled > self.segments:
            raise ValueError("a clock is filled past its segments")
        return self

    @property
    def slot(self) -> tuple[str, ...]:
        """What must be unique among a scene's clocks: the name, and whether the clock is hidden.

        A player may thus start a clock with a hidden one's name. Refusing that would tell them that
        the hidden one exists.
        """
        if self.visibility == "hidden":
            return (*self.clash_key, "hidden")
        return (*self.clash_key, "")

    @property
    def clash_key(self) -> tuple[str, ...]:
        """A key that is equal for any two clocks of the same name, hidden or not."""
        return self.kind, fold(self.name)

    @property
    def is_in_every_scene(self) -> bool:
        return self.everywhere

    @property
    def heading(self) -> str:
        if self.group:
            return f"Clocks: {escape(self.group)}"
        return "Clocks"

    @property
    def has_race_ended(self) -> bool:
        """Whether it has won or lost a race. Either way, it can no longer be ticked."""
        return self.race_result != ""

    @property
    def restarts_when_full(self) -> bool:
        """In a race, even a clock that repeats stops when it is full."""
        return self.repeats and not self.rival_id

    @property
    def can_fill(self) -> bool:
        return not self.is_full and not self.has_race_ended

    @property
    def is_finished(self) -> bool:
        return not self.can_fill

    @property
    def period_seconds(self) -> int | None:
        """The seconds between its automatic ticks, which stop once it cannot fill."""
        if self.can_fill:
            return self.every
        return None

    @property
    def is_secret(self) -> bool:
        return self.visibility != "open"

    @property
    def is_masked(self) -> bool:
        """Whether this is a player's copy of a veiled clock, which `seen_by` gives 0 segments."""
        return self.segments == 0

    @property
    def is_full(self) -> bool:
        return not self.is_masked and self.filled == self.segments

    @property
    def figures(self) -> str:
        if self.is_masked:
            return "veiled"
        return f"{self.filled}/{self.segments}"

    def seen_by(self, audience: Audience) -> Self | None:
        """Return a copy with only what the audience may know, or None if it is hidden from them.

        `with_only` keeps the named fields, sets those given by keyword, and blanks the rest.
        """
        if audience.gm:
            return self
        if self.visibility == "hidden":
            return None
        owner = None
        if self.owner and self.owner.member:  # An NPC who owns it may be a secret.
            owner = self.owner
        if self.visibility == "veiled":
            return self.with_only(*SHOWN_IF_VEILED, owner=owner, segments=0, colour="grey")
        known_race_result = self.race_result
        if known_race_result == "lost in secret":
            known_race_result = ""
        shown_fields = SHOWN_IF_VEILED + ALSO_SHOWN_IF_OPEN
        return self.with_only(*shown_fields, owner=owner, race_result=known_race_result)

    def next_to_open(self, view: View) -> "Clock | None":
        """Return the clock that opens when this one fills, if it is still hidden."""
        next_clock = view.get(Clock, self.next_clock_id)
        if next_clock and next_clock.visibility == "hidden":
            return next_clock
        return None

    def status_labels(self, view: View) -> list[str]:
        """List the phrases that follow its figures, such as "full", "shared" or "every 3d"."""
        labels = self._outcome_labels()
        if self.is_secret and not self.is_masked:  # A masked clock's figures already say "veiled".
            labels.append(self.visibility)
        if self.shared and self.visibility == "hidden":
            labels.append("shared once shown")
        elif self.shared:
            labels.append("shared")
        if self.owner:
            labels.append(f"owner {self.owner}")
        if self.everywhere:
            labels.append("everywhere")
        if self.repeats and self.laps:
            labels.append(f"filled {count(self.laps, 'time')}")
        elif self.repeats:
            labels.append("repeats")
        if self.period_seconds:
            labels.append(f"every {format_span(self.period_seconds)}")
        if self.dice is not None:
            labels.append(f"rolls {count(self.dice, 'die', 'dice')}")

        rival = view.get(Clock, self.rival_id)
        if rival and not self.has_race_ended:
            can_name_rival = view.shows_secrets or not rival.is_secret
            if can_name_rival:
                labels.append(f"racing {rival}")
        next_clock = self.next_to_open(view)
        if next_clock:
            labels.append(f"then {next_clock}")
        if self.sealed_text:
            labels.append(SEALED_LABEL)
        return labels

    def _outcome_labels(self) -> list[str]:
        """Return a list with the one label that says how it finished, or an empty list."""
        if self.race_result == "won":
            return ["won its race"]
        if self.has_race_ended:
            return ["stopped"]
        if self.is_full:
            return [FULL_LABEL]
        return []

    def without_member(self, member: int) -> Self:
        """Return the clock without its owner, if that is the member who asks to be forgotten."""
        if self.owner and self.owner.member == member:
            return self.but(owner=None, is_started_by_owner=False)
        return self

    def people(self) -> list[Person]:
        if self.owner:
            return [self.owner]
        return []

    def waits(self) -> list[Wait]:
        """Wait for a GM (`person=None`) while there is something to post."""
        if self.awaits_post:
            return [Wait(person=None, ping_text="news to **Post**", verb="**Post** it")]
        return []

    def summary(self, view: View) -> str:
        return join_with_dots(f"{self} {self.figures}", *self.status_labels(view))

    def importance(self, was: Self | None) -> Importance:
        """Rank its news high in a wrap-up or recap if it is full, has stopped or has a new lap."""
        earlier_laps = 0
        if was:
            earlier_laps = was.laps
        if self.is_finished or self.laps > earlier_laps:
            return Importance.MAJOR
        return Importance.MINOR

    def news(self, was: Self | None, view: View) -> str:
        """Write a recap's line on its progress, or "" if it made none.

        `was` is the clock as it was before, or None if it is new.
        """
        figures = self.figures
        labels = []
        if was is None:
            new_laps = self.laps
            labels.append("new")
        else:
            new_laps = self.laps - was.laps
            has_same_figures = was.figures == self.figures
            if has_same_figures and new_laps == 0 and was.race_result == self.race_result:
                return ""
            if not has_same_figures or new_laps > 0:
                figures = f"{was.figures} → {self.figures}"

        labels += self._outcome_labels()
        if new_laps > 0:
            labels.append(f"filled {count(new_laps, 'time')}")
        if self.is_secret and not self.is_masked:
            labels.append(self.visibility)
        return join_with_dots(f"{self} {figures}", *labels)


class Step(Value):
    """How far one clock moves in a faction turn, with any dice that decided it."""

    clock_id: Annotated[Key, stored_as("clock")]
    by: Annotated[int, Field(ge=-MAX_SEGMENTS, le=MAX_SEGMENTS)]
    faces: Annotated[tuple[int, ...], Field(max_length=MAX_DICE)] = ()


class TurnDraft(Tracker):
    """A faction turn, in which a GM moves many clocks at once, that has not been published."""

    kind: str = "faction-turn"
    group: Words = ""
    steps: Annotated[tuple[Step, ...], Field(max_length=MAX_STEPS)]

    noun: ClassVar[str] = "faction turn"
    how_to_start: ClassVar[str] = "Draft one with `/clock turn`."
    board_section: ClassVar[str | None] = "Clocks"
    is_transient: ClassVar[bool] = True
    quota: ClassVar[Quota | None] = None

    def seen_by(self, audience: Audience) -> Self | None:
        """Hide the draft from all but the GMs."""
        if audience.gm:
            return self
        return None

    def clocks_and_steps(self, view: View) -> list[tuple[Clock, Step]]:
        """Pair each step with its clock, except clocks that have since been deleted or stopped."""
        pairs = []
        for step in self.steps:
            clock = view.get(Clock, step.clock_id)
            if clock and not clock.has_race_ended:
                pairs.append((clock, step))
        return pairs

    def fingerprint(self, view: View) -> str:
        """Hash what Publish would do, so that a press on an outdated card can be refused."""
        ticks = [(clock, step.by) for clock, step in self.clocks_and_steps(view)]
        return fingerprint(ticks)

    def summary(self, view: View) -> str:
        return f"A faction turn is drafted, for {count(len(self.steps), 'clock')}"

    def waits(self) -> list[Wait]:
        """Wait for a GM (`person=None`) to publish it."""
        return [Wait(person=None, ping_text="draft to **Publish**", verb="**Publish** it")]


class ListedClock(Value):
    """One clock of a list that has not been published."""

    name: Name
    filled: Annotated[int, Field(ge=0, le=MAX_SEGMENTS)]
    segments: Annotated[int, Field(ge=MIN_SEGMENTS, le=MAX_SEGMENTS)]
    group: Words
    visibility: Visibility


class ListDraft(Tracker):
    """The clocks that were typed into `/clock add`, kept until a GM presses Publish."""

    kind: str = "clock-list-draft"
    clocks: Annotated[tuple[ListedClock, ...], Field(max_length=MAX_CLOCKS_IN_LIST)]
    usual_visibility: Annotated[Visibility, stored_as("usual")] = "open"
    """The visibility of a clock that is typed without one."""
    everywhere: bool = False

    noun: ClassVar[str] = "drafted list of clocks"

    @property
    def is_open(self) -> bool:
        """Never count it as in play, so that it stays off the board and out of exports.

        Its buttons still load it by its id. This has nothing to do with the visibility "open".
        """
        return False

    def seen_by(self, audience: Audience) -> Self | None:
        """Hide the draft from all but the GMs."""
        if audience.gm:
            return self
        return None

    @property
    def fingerprint(self) -> str:
        """A hash of what Publish would add."""
        return fingerprint(self.clocks, self.everywhere)

    @property
    def headline(self) -> str:
        totals = Counter(clock.visibility for clock in self.clocks)
        parts = []
        for visibility in get_args(Visibility):
            if totals[visibility]:
                parts.append(f"{totals[visibility]} {visibility}")
        breakdown = ", ".join(parts)
        return f"**Draft** of {count(len(self.clocks), 'clock')}: {breakdown}"
