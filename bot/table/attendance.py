"""Remember who has been in a scene, in a linked channel, or at the table outside scenes."""

from collections.abc import Iterable
from typing import Annotated, Self

from pydantic import Field

from bot.table.values import Key, Person, Snowflake, Value

OUTSIDE_SCENES = 0
"""The key of the table's own attendance. A scene or a linked channel has its channel's id."""
MAX_MEMBERS = 100
MAX_NPCS = 200


class Attendance(Value):
    """Who has been in one place. Past the limits, whoever came first is dropped."""

    played: Annotated[tuple[Snowflake, ...], Field(max_length=MAX_MEMBERS)] = ()
    named: Annotated[tuple[Person, ...], Field(max_length=MAX_MEMBERS)] = ()
    """Members whom others have named there, and who have not played there themselves."""
    npcs: Annotated[tuple[Key, ...], Field(max_length=MAX_NPCS)] = ()
    """The NPCs without a sheet who have appeared. A sheet keeps that itself."""
    is_private_thread: bool = False

    @property
    def members(self) -> list[int]:
        """List everyone who has played or been named."""
        return [*self.played, *(each.member for each in self.named if each.member)]

    def with_player(self, member: int) -> Self:
        """Return a copy in which the member has played."""
        if member in self.played:
            return self
        others = self.without(member)
        return others.but(played=(*others.played, member)[-MAX_MEMBERS:])

    def with_named(self, members: Iterable[Person]) -> Self:
        """Return a copy that has these members too."""
        known = self.members
        new = {each.member: each for each in members if each.member not in known}
        if not new:
            return self
        return self.but(named=(*self.named, *new.values())[-MAX_MEMBERS:])

    def with_npcs(self, keys: Iterable[str]) -> Self:
        """Return a copy in which these NPCs have appeared."""
        new = [key for key in keys if key not in self.npcs]
        if not new:
            return self
        return self.but(npcs=(*self.npcs, *new)[-MAX_NPCS:])

    def without(self, member: int) -> Self:
        """Return a copy in which the member has never been there."""
        return self.but(
            played=tuple(each for each in self.played if each != member),
            named=tuple(each for each in self.named if each.member != member),
        )


NOBODY = Attendance()
