"""Anything that a table keeps. Undo, the board, export and secrecy rely on this class alone."""

import pkgutil
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NamedTuple, Self

from pydantic import BeforeValidator, Field, SerializeAsAny

from bot import play
from bot.play.text import bold, fold
from bot.play.values import Audience, Count, Person, Value, Words, new_id

if TYPE_CHECKING:
    from bot.play.view import View


class Quota(NamedTuple):
    most: int
    what: str


class Wait(NamedTuple):
    """Someone's turn. They are pinged when a wait appears that was not there before."""

    person: Person | None
    """None for a GM."""
    what: str


class Tracker(Value):
    kind: str
    id: str = Field(default_factory=new_id, pattern="^[0-9a-f]{16}$")
    revision: Count = 0
    """The journal entry that last changed it."""
    name: Words = ""
    holder: Person | None = None
    """Whose it is. It goes when they do."""

    noun: ClassVar[str]
    how_to_start: ClassVar[str] = ""
    section: ClassVar[str | None] = None
    """Its heading on the board, if it belongs there."""
    quota: ClassVar[Quota | None] = Quota(200, "open trackers")
    lasting: ClassVar[bool] = False
    """Left as it is by undo, export, import and erase."""

    @property
    def is_open(self) -> bool:
        """A closed tracker is stored, but loaded only for a button or an undo that names it."""
        return True

    @property
    def is_imposed(self) -> bool:
        """Its holder cannot be rid of it without a GM, not even by deleting the character."""
        return False

    @property
    def slot(self) -> tuple[str, ...]:
        """No two open trackers at a table share one."""
        return self.kind, self.holder.key if self.holder else "", fold(self.name)

    def seen_by(self, audience: Audience) -> Self | None:
        """With its secrets removed; None if its very existence is one."""
        return self

    def summary(self, view: "View") -> str:
        """Its state in one line, for the board and for undo. Empty if there is nothing to say."""
        return ""

    def people(self) -> list[Person]:
        """Whom it makes known at the table, so that they can be named."""
        return [self.holder] if self.holder else []

    def waits(self) -> list[Wait]:
        return []

    def __str__(self) -> str:
        return bold(self.name)


@cache
def kinds() -> dict[str, type[Tracker]]:
    """Found by import, so that a new game only adds files."""
    for module in pkgutil.walk_packages(play.__path__, f"{play.__name__}."):
        import_module(module.name)
    found, queue = {}, [Tracker]
    while queue:
        kind = queue.pop()
        queue += kind.__subclasses__()
        if not kind.model_fields["kind"].is_required():
            found[kind.model_fields["kind"].default] = kind
    return found


def _by_kind(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    if (kind := kinds().get(str(value.get("kind")))) is None:
        raise ValueError("not a kind of tracker that this version knows")
    return kind.model_validate(value)


AnyTracker = Annotated[SerializeAsAny[Tracker], BeforeValidator(_by_kind)]
