"""Store the last wrap-up of each scene, and the draft of the next."""

from typing import Annotated, ClassVar

from pydantic import AwareDatetime, Field

from bot.table.table import Table
from bot.table.tracker import Quota, Tracker
from bot.table.values import Key, Line, Snowflake

MAX_CHANGES = 200  # characters
MAX_LINES = 60


class WrapUp(Tracker):
    """This tracker keeps a scene's last wrap-up.

    Its `revision` is that of its own entry, where the next digest stops reading.
    """

    kind: str = "wrap-up"
    of_scene: Snowflake | None = None
    of_linked: Snowflake | None = None
    """Outside scenes, a linked channel has its own, as it has its own history."""
    at: AwareDatetime
    lines: Annotated[tuple[Line, ...], Field(max_length=MAX_LINES)] = ()
    paid: Annotated[tuple[Key, ...], Field(max_length=500)] = ()
    """The characters whose tracks it changed."""

    noun: ClassVar[str] = "wrap-up"
    quota: ClassVar[Quota | None] = None

    @property
    def is_in_every_scene(self) -> bool:
        """Let every scene see whom it paid. It then stays behind when its own scene ends."""
        return True

    @property
    def slot(self) -> tuple[str, ...]:
        return self.kind, str(self.of_scene), str(self.of_linked)


class WrapUpDraft(Tracker):
    """This draft keeps what a GM typed, for Publish. The rest is worked out again at the press."""

    kind: str = "wrap-up-draft"
    changes: Annotated[str, Field(max_length=MAX_CHANGES)] = ""
    note: Line | None = None
    """The GM's note as it was typed, unescaped."""
    is_published: bool = False

    noun: ClassVar[str] = "draft of a wrap-up"

    @property
    def is_open(self) -> bool:
        return False


def last_wrap_up(table: Table) -> WrapUp | None:
    """Return the last wrap-up of this scene or, outside scenes, of this channel."""
    here = wrap_up_here(table)
    return table.in_slot(here)


def wrap_up_here(table: Table) -> WrapUp:
    """Make an empty wrap-up for where the move is made."""
    linked = None if table.scene else table.state.linked
    return WrapUp(of_scene=table.scene, of_linked=linked, at=table.now)
