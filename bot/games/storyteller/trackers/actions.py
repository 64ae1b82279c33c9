"""Define what the trackers of extended, resisted and teamwork actions have in common.

A tally is the successes gathered so far. A botch is a roll that fails badly, because of its 1s.
"""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field

from bot.games.storyteller.trackers.pools import Amendment, Difficulty, PreparedPool, TypedPool
from bot.table.text import MAX_TYPED, escape
from bot.table.tracker import Importance, Tracker, Wait
from bot.table.values import Count, Key, Name, Person, Value, Words, new_id, stored_as

MAX_GOAL = 500
MAX_TEAM = 25
MAX_LAST_POOLS = 25
"""How many characters' last pools an action keeps."""
MAX_ONES = 10**6
"""The most 1s that a stored botch may have."""

# Two of the values of `Action.ending`.
CALLED_OFF = "ended"  # Before the dice had settled it.
DECIDED = "decided"  # A contest that has a winner.

Goal = Annotated[int, Field(ge=1, le=MAX_GOAL)]
OnBotch = Literal["ask", "lose-some", "lose-all", "end"]
"""What a botch costs. With "ask", a GM rules on each one."""


class Botch(Value):
    """A botch that awaits its ruling. Its id is in the buttons, so that each acts only once."""

    id: Key = Field(default_factory=new_id)
    ones: Annotated[int, Field(ge=1, le=MAX_ONES)]
    """The 1s that cancelled no success."""


def wait_for_ruling(roll_number: int) -> Wait:
    """Return the wait that pings a GM to rule on a botch. Each new `roll_number` pings anew."""
    return Wait(
        person=None,  # any GM
        ping_text="ruling on the botch",
        verb="rule on the botch",
        number=roll_number,
    )


class LastPool(Value):
    """The pool that a character last gave in an action, which the Roll button repeats."""

    who: Person
    typed: TypedPool
    id: Key | None = None
    """It is new with each roll, so that `/amend` can tell whether a later one has replaced it."""
    by_gm: bool = False
    """Whether a GM gave it for an absent player, whose own Roll never repeats it."""


class Action(Tracker):
    """An extended, resisted or teamwork action."""

    name: Name
    starter: Person
    difficulty: Difficulty
    roll_count: Annotated[Count, stored_as("rolls")] = 0
    """Rolls, or rounds, that have been counted."""
    ending: Words = ""
    """How it ended; empty while it goes on."""
    last_pools: Annotated[tuple[LastPool, ...], Field(max_length=MAX_LAST_POOLS)] = ()
    """Newest first."""
    pool: Annotated[str, Field(max_length=MAX_TYPED)] = ""
    """The Roll button's pool, such as `int+occult`, for anyone who has given none of their own."""
    only_roller: Person | None = None
    """Who made the first roll, as long as no other member has rolled since. Otherwise None.

    A player who alone takes part in an action may end it without a GM.
    """

    noun: ClassVar[str] = "action"
    board_section: ClassVar[str | None] = "Actions"
    is_found_by_prefix: ClassVar[bool] = True
    command: ClassVar[str]
    """The name of its group of slash commands."""

    @property
    def is_open(self) -> bool:
        return not self.ending

    @property
    def has_begun(self) -> bool:
        return self.roll_count > 0

    @property
    def awaits_ruling(self) -> bool:
        """Whether it takes no roll until a GM has ruled on a botch."""
        raise NotImplementedError

    @property
    def pool_text(self) -> str:
        """Its own pool for the small print, or nothing if it has none."""
        if not self.pool:
            return ""
        return f"pool {escape(self.pool)}"

    def with_only_roller_updated(self, who: Person) -> Self:
        """Record that `who` has rolled. Call this before their roll is added to `roll_count`."""
        if not self.has_begun:
            return self.but(only_roller=who)
        if self.only_roller and self.only_roller.member != who.member:
            return self.but(only_roller=None)
        return self

    def with_last_pool(self, latest: LastPool) -> Self:
        """Remember a pool in place of the character's earlier ones.

        If a GM gave the new pool, the pool that the player gave is kept as well.
        """
        last_pools = [latest]
        for earlier in self.last_pools:
            is_for_another_character = earlier.who.key != latest.who.key
            keeps_players_own = latest.by_gm and not earlier.by_gm
            if is_for_another_character or keeps_players_own:
                last_pools.append(earlier)
        return self.but(last_pools=tuple(last_pools[:MAX_LAST_POOLS]))

    def with_last_pool_amended(self, pool_id: str | None, amendment: Amendment) -> Self:
        """Amend the last pool that has this id, if the action still remembers it."""
        last_pools = []
        for last_pool in self.last_pools:
            if last_pool.id == pool_id:
                last_pool = last_pool.but(typed=last_pool.typed.amended(amendment))
            last_pools.append(last_pool)
        return self.but(last_pools=tuple(last_pools))

    def last_pool_of(self, who: Person) -> LastPool | None:
        """Return the pool that was last given for a character, by their player or by a GM."""
        for last_pool in self.last_pools:
            if last_pool.who.key == who.key:
                return last_pool
        return None

    def at_difficulty(self, difficulty: int) -> Self:
        """Return the action with another difficulty, for itself and for all its `last_pools`."""
        last_pools = []
        for last_pool in self.last_pools:
            last_pools.append(last_pool.but(typed=last_pool.typed.at_difficulty(difficulty)))
        return self.but(difficulty=difficulty, last_pools=tuple(last_pools))

    def importance(self, was: Self | None) -> Importance:
        """Rank its line in a recap. One that was called off comes last."""
        if self.ending == CALLED_OFF:
            return Importance.ABANDONED
        return super().importance(was)

    def wait_for_roll(self, who: Person) -> Wait:
        """Return the wait that pings `who` to roll. Its `number` makes each round ping anew."""
        if self.roll_count:
            return Wait(who, ping_text="next roll", verb="roll again", number=self.roll_count)
        return Wait(who, ping_text="roll")

    def with_person_replaced(self, old: Person, new: Person) -> Self:
        """Put `new` in the place of `old`, but forget the last pool if `old` is an NPC.

        An NPC is replaced when it turns out to be a member, who should give a pool of their own.
        """
        last_pools = self.last_pools
        if old.is_npc:
            last_pools = tuple(last for last in last_pools if last.who.key != old.key)
        action = self.but(last_pools=last_pools)
        return Tracker.with_person_replaced(action, old, new)  # As `super()`, but on the copy.

    def without_member(self, member: int) -> Self:
        """Forget the pools that the member gave."""
        last_pools = tuple(last for last in self.last_pools if last.who.member != member)
        return self.but(last_pools=last_pools)


def standing_ruling_text(on_botch: OnBotch) -> str:
    """Say what a botch will do, if a GM has ruled on that in advance."""
    effects = {"lose-some": "loses some", "lose-all": "loses all", "end": "ends it"}
    if on_botch not in effects:
        return ""
    return f"a botch {effects[on_botch]}"


class Side(Value):
    """One character's part in a contest or an attack, with any pool that they entered."""

    who: Person
    tally: Count = 0
    spare: Count = 0
    """The successes past the goal, which count again if the goal is raised."""
    unrolled_pool: Annotated[PreparedPool | None, stored_as("entered")] = None
    """The pool that they gave, until it is rolled."""
    margin: Count = 0
    """The successes won this round, which join the tally once any botch has had its ruling."""
    botch: Botch | None = None
    is_out: Annotated[bool, stored_as("out")] = False
    """Whether a GM has ruled that this side gets no more tries."""

    def with_total(self, successes: int, goal: int) -> Self:
        """Return the side with this many successes in all."""
        return self.but(tally=min(successes, goal), spare=max(0, successes - goal))
