"""Define the tracker of a teamwork action.

From `Action` it inherits `roll_count`, the number of rounds counted so far, and `ending`, which
says how it ended and is empty until then. A botch is a critical failure, on which a GM must rule.
"""

from typing import Annotated, ClassVar, Self

from pydantic import Field

from bot.games.storyteller.trackers.actions import (
    CALLED_OFF,
    MAX_TEAM,
    Action,
    Botch,
    wait_for_ruling,
)
from bot.games.storyteller.trackers.extended import Extended
from bot.games.storyteller.trackers.pools import Difficulty
from bot.table.refusal import Refusal
from bot.table.tracker import Wait
from bot.table.values import Count, Key, Person, Value, stored_as, without_repeats
from bot.table.view import View

FAILED = "Failure"
"""The `ending` of a team that got no successes, and no botch that ruined it."""


class Share(Value):
    """One team member's roll in this round."""

    who: Person
    id: Key | None = None
    """Lets `/amend` tell this roll from the same member's other rolls."""
    difficulty: Difficulty | None = None
    successes: Count = 0
    botch: Botch | None = None
    taken_on: bool = False
    """Whether a GM has ruled that the botch counts as 0, and does not ruin the round."""

    @property
    def figure(self) -> str:
        """What it adds to the team's total, as text."""
        if self.botch and self.taken_on:
            return "0 (Botch taken on)"
        if self.botch:
            return "(Botch)"
        return str(self.successes)


class Team(Action):
    """Characters who combine their rolls, once or in rounds toward an extended action."""

    kind: str = "team"
    members: Annotated[tuple[Person, ...], Field(max_length=MAX_TEAM)] = ()
    """The named members. It is empty if anyone may join."""
    shares: Annotated[tuple[Share, ...], Field(max_length=MAX_TEAM)] = ()
    last_round: Annotated[tuple[Key | None, ...], Field(max_length=MAX_TEAM)] = ()
    """The ids of the shares in the latest round that counted toward an extended action. `/amend`
    can still change those rolls."""
    is_round_closed: Annotated[bool, stored_as("closed")] = False
    """Whether this round takes no more rolls, and waits for a GM to rule on its botches."""
    toward_id: Annotated[Key | None, stored_as("toward")] = None
    """The id of the `Extended` action that its rounds count toward."""
    paused: bool = False
    """Whether that extended action waits for a ruling."""

    noun: ClassVar[str] = "teamwork action"
    command: ClassVar[str] = "teamwork"
    how_to_start: ClassVar[str] = "Start one with `/teamwork start`."

    @property
    def has_begun(self) -> bool:
        return bool(self.roll_count or self.shares)

    @property
    def partner_ids(self) -> tuple[str, ...]:
        """The ids of the trackers that close and reopen together with the team."""
        return (self.toward_id,) if self.toward_id else ()

    @property
    def awaits_ruling(self) -> bool:
        return self.is_round_closed or self.paused

    @property
    def may_try_again(self) -> bool:
        """Whether it failed without a botch, and was not part of an extended action."""
        return self.ending == FAILED and not self.toward_id

    def people(self) -> list[Person]:
        """List the named members, so that commands can name them."""
        return list(self.members)

    def with_person_replaced(self, old: Person, new: Person) -> Self:
        """Put `new` in the place of `old`, or refuse if both have rolled in this round."""
        team = super().with_person_replaced(old, new)
        roller_keys = {share.who.key for share in team.shares}
        if len(roller_keys) < len(team.shares):
            raise Refusal(
                f"{new} would have rolled twice in this round of {self}. Finish it first."
            )

        # `new` may have been a member already, perhaps under another name. List them only once.
        members = [new if member.key == new.key else member for member in team.members]
        return team.but(members=tuple(without_repeats(members)))

    def without_member(self, member: int) -> Self:
        """For Forget me: go on with the other members. A share that was rolled still counts."""
        others = tuple(person for person in self.members if person.member != member)
        team = super().without_member(member).but(members=others)
        # End a team that loses its last member, since an empty list would let anyone join.
        if self.members and not others:
            return team.but(ending=self.ending or CALLED_OFF)
        return team

    @property
    def yet_to_roll(self) -> list[Person]:
        roller_keys = {share.who.key for share in self.shares}
        return [member for member in self.members if member.key not in roller_keys]

    def invites(self, member: int) -> bool:
        """Whether anyone may join this round by rolling, and the member has not yet."""
        if self.members or self.awaits_ruling:
            return False
        return all(share.who.member != member for share in self.shares)

    @property
    def shares_awaiting_ruling(self) -> list[Share]:
        return [share for share in self.shares if share.botch and not share.taken_on]

    def summary(self, view: View) -> str:
        """Write the team's line on the board."""
        if self.ending:
            state = self.ending
        elif self.members:
            state = f"{len(self.shares)}/{len(self.members)} rolled"
        else:
            state = f"{len(self.shares)} rolled"

        line = f"{self} (team): {state}"
        extended = view.get(Extended, self.toward_id)
        if extended:
            line += f" · toward {extended}"
        return line

    def news(self, was: Self | None, view: View) -> str:
        """Write the final result for a recap, unless an extended action reports it instead."""
        if self.ending and self.roll_count and not self.toward_id:
            return self.summary(view)
        return ""

    def waits(self) -> list[Wait]:
        """List who must act next, so that they can be pinged."""
        if self.paused or not self.is_open:
            return []
        if self.is_round_closed:
            this_round = self.roll_count + 1
            return [wait_for_ruling(this_round)]

        yet_to_roll = self.yet_to_roll
        if self.shares and not yet_to_roll:
            return [self._wait_for_resolve()]
        # The waits are optional, so that the team can go on without a member who is away.
        roll_waits = [self.wait_for_roll(member) for member in yet_to_roll]
        return [wait._replace(is_optional=True) for wait in roll_waits]

    def _wait_for_resolve(self) -> Wait:
        """Wait for the team's starter to end the round, or for a GM if the starter is an NPC."""
        leader = None if self.starter.is_npc else self.starter
        return Wait(
            leader, ping_text="call to **Resolve**, once all have rolled", verb="**Resolve** it"
        )
