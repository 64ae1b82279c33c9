"""A scene: a channel that shares a table's characters, but has its own actions and rolls."""

from typing import Annotated, ClassVar, Self

from pydantic import Field

from bot.table.tracker import Quota, Tracker
from bot.table.values import Name, Person, Snowflake
from bot.table.view import View

MAX_SCENES = 50
MAX_IN_ALL_SCENES = 1000
"""How many open trackers a table and its scenes may hold together."""
MAX_CAST = 200


class Scene(Tracker):
    """A running scene. It is stored when the scene starts, and removed when it ends."""

    kind: str = "scene"
    name: Name
    scene: Snowflake
    """The id of the scene's channel."""
    cast: Annotated[tuple[Person, ...], Field(max_length=MAX_CAST)] = ()
    """The characters that members have chosen to play in this scene only, latest choice first."""

    noun: ClassVar[str] = "scene"
    how_to_start: ClassVar[str] = "A GM starts one in a thread, with `/scene start`."
    quota: ClassVar[Quota | None] = Quota(MAX_SCENES, "scenes")

    def with_in_cast(self, who: Person) -> Self:
        """Return a copy with `who` in the cast, in place of their player's previous character.

        If the cast is full, the oldest choice is dropped.
        """
        others = [person for person in self.cast if person.member != who.member]
        cast = (who, *others)
        return self.but(cast=cast[:MAX_CAST])

    def without_member(self, member: int) -> Self:
        """Take a member who has asked to be forgotten out of the cast."""
        return self.but(cast=tuple(person for person in self.cast if person.member != member))

    def summary(self, view: View) -> str:
        return f"The scene {self}, in <#{self.scene}>"


def scene_of(view: View) -> Scene | None:
    """Return the scene that the view is in, or None."""
    if not view.scene:
        return None
    scenes = view.all(Scene)  # A view holds no other scene's trackers, so this is one at most.
    return scenes[0] if scenes else None
