"""Keep an attack between its steps, and what a character usually fights with.

The target of an attack may defend. If they are hit, they may *soak*: roll to lessen the damage.
A *declared* action is one of several that a character has listed in advance, each with fewer dice.
"""

from typing import Annotated, ClassVar, Final, Literal, Self, TypeAlias

from pydantic import Field

from bot.features.fights.trackers import PendingAttack
from bot.features.ratings.traits import MAX_POOL
from bot.games.storyteller.trackers.actions import Side
from bot.games.storyteller.trackers.pools import (
    MAX_AUTO,
    MAX_BREAKDOWN,
    Difficulty,
    PreparedPool,
    TypedPool,
)
from bot.games.storyteller.trackers.turns import MAX_ACTIONS, TurnAction
from bot.table.character import SheetPart
from bot.table.text import MAX_NOTATION, MAX_TYPED, escape
from bot.table.tracker import Quota, Tracker, Wait
from bot.table.values import Count, Key, Person, Value, stored_as
from bot.table.view import View
from rules.storyteller import Creature, Damage

Stage = Literal["defence", "soak", "over"]
BULLETS: Final = "bullets"
Inflicts: TypeAlias = Damage | Literal["bullets"]
"""A kind of damage, or bullets, whose kind depends on whom they hit."""
PoolText = Annotated[str, Field(max_length=MAX_NOTATION)]
MIN_DAMAGE_DICE = -1_000_000
"""A typed sum such as `strength-3` can come to less than 0."""


class Attack(PendingAttack):
    """An attack that waits for its target to defend, and after a hit to soak."""

    kind: str = "attack"
    attacker: Side
    """Who attacks. `attacker.unrolled_pool` holds their pool until it is rolled."""
    target: Person
    damage: Annotated[int, Field(ge=MIN_DAMAGE_DICE, le=MAX_POOL)]
    """The damage dice, before the successes of the attack are added."""
    auto: Annotated[int, Field(ge=0, le=MAX_AUTO)] = 0
    """The automatic successes of the damage roll."""
    damage_breakdown: Annotated[str, Field(max_length=MAX_BREAKDOWN), stored_as("working")] = ""
    """How the damage dice add up, such as "Strength 3 + 1"."""
    inflicts: Inflicts = Damage.BASHING
    action_id: Annotated[Key | None, stored_as("action")] = None
    """The id of the attacker's declared action that this attack will use up."""
    is_defenceless: bool = False
    """Whether the card says that the target has no dice to defend with.

    It is false for an NPC, whose dice are secret.
    """
    stage: Stage = "defence"
    levels: Count = 0
    """The levels of damage that have been done, and not soaked yet."""

    noun: ClassVar[str] = "attack"
    how_to_start: ClassVar[str] = "Make a new one with `/attack`."
    board_section: ClassVar[str | None] = "Actions"
    is_transient: ClassVar[bool] = True

    @property
    def is_open(self) -> bool:
        return self.stage != "over"

    @property
    def slot(self) -> tuple[str, ...]:
        """A key that no two open trackers may share. It has the id, so attacks never clash."""
        return self.kind, self.id

    @property
    def acts_for(self) -> Person:
        """The character for whom the card's Defend and Soak buttons act."""
        return self.target

    @property
    def damage_terms(self) -> str:
        """The damage roll in words, such as "damage 4 + 2 automatic, lethal"."""
        dice = escape(self.damage_breakdown) or str(self.damage)
        if self.auto:
            return f"damage {dice} + {self.auto} automatic, {self.inflicts}"
        return f"damage {dice}, {self.inflicts}"

    @property
    def kind_of_damage(self) -> str:
        if self.inflicts == BULLETS:
            return BULLETS
        return f"{self.inflicts} damage"

    @property
    def damage_to_soak(self) -> str:
        """The damage that waits to be soaked, in words such as "3 lethal"."""
        if self.inflicts == BULLETS:
            return f"{self.levels} from bullets"
        return f"{self.levels} {self.inflicts}"

    def without_member(self, member: int) -> Self:
        """End the attack if this member, who is having their data erased, takes part in it.

        If they are the attacker, drop their pool and `damage_breakdown`, which show their ratings.
        """
        if self.attacker.who.member == member:
            return self.but(stage="over", attacker=Side(who=self.attacker.who), damage_breakdown="")
        if self.target.member == member:
            return self.but(stage="over")
        return self

    def people(self) -> list[Person]:
        return [self.attacker.who, self.target]

    def summary(self, view: View) -> str:
        if not self.is_open:
            return ""
        return f"{self.attacker.who} attacks {self.target}"

    def waits(self) -> list[Wait]:
        """Wait for the target to defend or to soak."""
        if not self.is_open:
            return []
        verb = "defend" if self.stage == "defence" else "soak"
        return [Wait(self.target, ping_text=self.stage, verb=verb)]


class TypedAttack(Value):
    """An attack as the player typed it. Any part may be left out."""

    pool: Annotated[str, Field(max_length=MAX_TYPED)] | None = None
    damage: Annotated[str, Field(max_length=MAX_TYPED)] | None = None
    kind: Inflicts | None = None
    difficulty: Difficulty | None = None
    specialty: bool | None = None

    def changed_by(self, other: "TypedAttack") -> "TypedAttack":
        """Return a copy with each part that `other` gives in place of this one's."""
        return self.but(**other.model_dump(exclude_none=True))


class AttackDraft(Tracker):
    """An attack that waits for its player to pick a declared action, or give damage."""

    kind: str = "aim"
    holder: Person
    target: Person
    typed_attack: Annotated[TypedAttack, stored_as("blow")]
    willpower: bool = False
    actions: Annotated[tuple[TurnAction, ...], Field(max_length=MAX_ACTIONS)] = ()
    """The declared actions to pick from. With none, it waits only for the damage form."""

    noun: ClassVar[str] = "attack"

    @property
    def is_open(self) -> bool:
        """Always false, so that a draft is on no list and is loaded only for its buttons."""
        return False


class Guard(Value):
    """How a fighter has defended so far in one round."""

    fight: Key
    round: int
    times: Count = 0
    """Their defences so far, each of which costs the next a die.

    A declared defence has a pool of its own, so the count starts again from it, at 1.
    """
    typed_pool: Annotated[TypedPool | None, stored_as("typed")] = None
    """The pool of their last undeclared defence in this round, which a further one repeats."""
    declared_pool: Annotated[PreparedPool | None, stored_as("reduced")] = None
    """The pool of their last declared defence. Later defences start from it, and lose dice."""
    used: Annotated[tuple[TurnAction, ...], Field(max_length=MAX_ACTIONS)] = ()
    """The declared defences that they have made, the latest first. Each can be made again."""


class LastUsed(SheetPart):
    """What a character last fought with, so that their player need not type it again."""

    kind: str = "last-used"
    holder: Person
    typed_attack: Annotated[TypedAttack, stored_as("blow")] = TypedAttack()
    """Their last attack, for repeating it. A weapon's damage is left out, to be read anew."""
    action: TurnAction | None = None
    """The declared action that their last attack used."""
    attack_turn: Key | None = None
    """A hash of the fight and the turn in which they last attacked."""
    attacks_in_turn: Count = 0
    """How many attacks they made in that turn."""
    creature: Creature | None = None
    """The kind of creature that they chose in the Soak form, if no sheet could store that."""
    guard: Guard | None = None
    defence: TypedPool | None = None
    """The pool that they last typed for a defence, which is the default in later rounds."""
    soaks: dict[Damage, PoolText] = Field(default_factory=dict)
    """The soak pool that they last typed for each kind of damage."""

    noun: ClassVar[str] = "way of fighting"
    quota: ClassVar[Quota | None] = Quota(400, "characters who have fought")

    def people(self) -> list[Person]:
        """List nobody, so that commands do not know of someone only because they once fought."""
        return []

    def merged(self, other: Self) -> Self:
        """Keep this record and drop the other, when an NPC's trackers are given to a member."""
        return self


def last_used_by(view: View, who: Person) -> LastUsed:
    """Return what the character last fought with, or a blank record if they have not fought."""
    return view.stored_or(LastUsed(holder=who))
