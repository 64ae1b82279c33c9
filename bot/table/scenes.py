"""Define a scene, which is one channel's own part of a table."""

from typing import Annotated, ClassVar, Self

from pydantic import Field

from bot.table.tracker import Quota, Tracker
from bot.table.values import Name, Person, Snowflake
from bot.table.view import View

MAX_SCENES = 50
MAX_IN_ALL_SCENES = 1000


class Scene(Tracker):
    """This tracker exists while a scene runs. Its `scene` field is the scene's channel."""

    kind: str = "scene"
    name: Name
    scene: Snowflake
    cast: Annotated[tuple[Person, ...], Field(max_length=200)] = ()
    """Whom members play here, where that differs from the rest of the table."""

    noun: ClassVar[str] = "scene"
    how_to_start: ClassVar[str] = "A GM starts one in a thread, with `/scene start`."
    quota: ClassVar[Quota | None] = Quota(MAX_SCENES, "scenes")

    def casting(self, who: Person) -> Self:
        """Return a copy in which this character's player plays them here."""
        others = (each for each in self.cast if each.member != who.member)
        return self.but(cast=(who, *others)[:200])

    def without_member(self, member: int) -> Self:
        """Take the member out of the cast."""
        return self.but(cast=tuple(each for each in self.cast if each.member != member))

    def summary(self, view: View) -> str:
        """Name the scene and its channel."""
        return f"The scene {self}, in <#{self.scene}>"


def scene_of(view: View) -> Scene | None:
    """Return the scene that the view is in, or None."""
    return next(iter(view.all(Scene)), None) if view.scene else None
