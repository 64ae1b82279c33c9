"""A clock, and how much of it each reader sees."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from bot.table.tracker import Tracker, View
from bot.table.values import Audience, Key, Name

MIN_SEGMENTS, MAX_SEGMENTS = 2, 24
Visibility = Literal["open", "veiled", "hidden"]
Colour = Literal["red", "orange", "yellow", "green", "teal", "blue", "purple", "pink", "grey"]


class Clock(Tracker):
    kind: str = "clock"
    name: Name
    segments: Annotated[int, Field(ge=MIN_SEGMENTS, le=MAX_SEGMENTS)] = 4
    filled: Annotated[int, Field(ge=0)] = 0
    visibility: Visibility = "open"
    colour: Colour = "blue"
    shared: bool = False
    then: Key | None = None
    """The hidden clock that opens when this one fills."""

    noun: ClassVar[str] = "clock"
    how_to_start: ClassVar[str] = "A GM starts one with `/clock new`."
    section: ClassVar[str | None] = "Clocks"

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if self.filled > self.segments:
            raise ValueError("a clock is filled past its segments")
        return self

    @property
    def is_secret(self) -> bool:
        return self.visibility != "open"

    @property
    def is_masked(self) -> bool:
        """This is a veiled clock as a player has it: without its figures."""
        return not self.segments

    @property
    def is_full(self) -> bool:
        return not self.is_masked and self.filled == self.segments

    @property
    def figures(self) -> str:
        return "veiled" if self.is_masked else f"{self.filled}/{self.segments}"

    def seen_by(self, audience: Audience) -> Self | None:
        if audience.gm:
            return self
        if self.visibility == "hidden":
            return None
        public = self.but(then=None, revision=0)
        return public.but(segments=0, filled=0, colour="grey") if self.is_secret else public

    def remarks(self, view: View) -> list[str]:
        following = view.get(Clock, self.then)
        remarks = {
            "full": self.is_full,
            self.visibility: self.is_secret and not self.is_masked,
            "shared": self.shared,
            f"then {following}": following is not None and following.visibility == "hidden",
        }
        return [remark for remark, applies in remarks.items() if applies]

    def summary(self, view: View) -> str:
        return " · ".join([f"{self} {self.figures}", *self.remarks(view)])
