"""Who has been in a scene, in a linked channel, or at the table outside scenes."""

from collections.abc import Iterable
from typing import Annotated, Self

from pydantic import Field

from bot.table.values import Key, Person, Snowflake, Value

OUTSIDE_SCENES = 0
"""Attendances are stored by channel id. The one for the table outside scenes has this key."""
MAX_MEMBERS = 100
MAX_NPCS = 200


class Attendance(Value):
    """Who has been in one place. Past the limits, whoever came first is dropped."""

    played: Annotated[tuple[Snowflake, ...], Field(max_length=MAX_MEMBERS)] = ()
    """The ids of the members who have made a move there."""
    named: Annotated[tuple[Person, ...], Field(max_length=MAX_MEMBERS)] = ()
    """Members whom others have named there, and who have not played there themselves."""
    npcs: Annotated[tuple[Key, ...], Field(max_length=MAX_NPCS)] = ()
    """The keys of the NPCs without a sheet who have appeared. A sheet keeps its own record."""
    is_private_thread: bool = False
    """Whether the place is a private thread, where only those who have played may be pinged."""
    game: Key | None = None
    """The game that was last played there with a public roll."""

    @property
    def members(self) -> list[int]:
        """The ids of everyone who has played or been named."""
        named_ids = [person.member for person in self.named if person.member]
        return [*self.played, *named_ids]

    def with_player(self, member: int) -> Self:
        """Return a copy in which the member has played, and so is no longer only named."""
        if member in self.played:
            return self
        without_member = self.without(member)
        played = (*without_member.played, member)
        return without_member.but(played=played[-MAX_MEMBERS:])

    def with_named(self, members: Iterable[Person]) -> Self:
        """Return a copy in which these members have been named, unless they were there already."""
        present = self.members
        # Keyed by id, so that a member who is named twice is added once.
        newcomers = {person.member: person for person in members if person.member not in present}
        if not newcomers:
            return self
        named = (*self.named, *newcomers.values())
        return self.but(named=named[-MAX_MEMBERS:])

    def with_npcs(self, keys: Iterable[str]) -> Self:
        """Return a copy in which these NPCs have appeared."""
        new_keys = [key for key in keys if key not in self.npcs]
        if not new_keys:
            return self
        npcs = (*self.npcs, *new_keys)
        return self.but(npcs=npcs[-MAX_NPCS:])

    def without(self, member: int) -> Self:
        """Return a copy in which the member has never been there."""
        return self.but(
            played=tuple(player for player in self.played if player != member),
            named=tuple(person for person in self.named if person.member != member),
        )


EMPTY_ATTENDANCE = Attendance()
