"""Define the two shapes in which a pool of dice is stored: as typed, and ready to roll."""

from dataclasses import replace
from typing import Annotated, Self

from pydantic import Field, model_validator

from bot.features.ratings.traits import MAX_POOL
from bot.table.text import MAX_TYPED
from bot.table.values import Value, Words, stored_as
from rules.storyteller import Pool

MAX_AUTO = 20  # automatic successes
MAX_BREAKDOWN = 1200  # characters in a pool's breakdown
MAX_WOUND_PENALTY = 5

Difficulty = Annotated[int, Field(ge=2, le=10)]


class Amendment(Value):
    """A correction to a pool. A field that is None, or 0 dice, leaves that part as it is."""

    difficulty: Difficulty | None = None
    dice: int = 0
    """How many dice to add. A negative number takes dice away."""
    specialty: bool | None = None
    willpower: bool | None = None

    def followed_by(self, later: "Amendment") -> "Amendment":
        """Combine two amendments. Willpower is left out, since it holds for one roll only."""
        specialty = self.specialty
        if later.specialty is not None:
            specialty = later.specialty
        difficulty = later.difficulty or self.difficulty
        return Amendment(difficulty=difficulty, dice=self.dice + later.dice, specialty=specialty)


class TypedPool(Value):
    """A pool as the player typed it. Its traits are looked up again at each roll."""

    text: Annotated[str, Field(max_length=MAX_TYPED)]
    difficulty: Difficulty | None = None
    specialty: bool = False
    willpower: bool = False
    auto: Annotated[int, Field(ge=0, le=MAX_AUTO)] = 0
    """Automatic successes."""
    no_botch: bool = False
    ignores_wounds: bool = False
    amendment: Amendment | None = None
    """What has been corrected since it was typed. This overrules the text and the options."""

    def amended(self, amendment: Amendment) -> Self:
        earlier = self.amendment or Amendment()
        return self.but(amendment=earlier.followed_by(amendment))

    def at_difficulty(self, difficulty: int) -> Self:
        return self.amended(Amendment(difficulty=difficulty))


class PreparedPool(Value):
    """A pool whose traits have been looked up, so that it is ready to roll."""

    pool: Pool
    breakdown: Annotated[str, Field(max_length=MAX_BREAKDOWN), stored_as("working")] = ""
    """How its dice add up, such as "Dexterity 3 + Brawl 2"."""
    more_dice: int = 0
    """The dice that were added by amendments. It is negative if they took dice away."""
    specialty: Words = ""
    """The specialty's name, if one was given."""
    combat: bool = False
    """Whether it was typed with `combat`, so that a failure offers no retry."""
    is_auto_potence: bool = False
    """Whether its automatic successes come from Potence, a vampire's power of strength."""
    wound_penalty: Annotated[int, Field(ge=0, le=MAX_WOUND_PENALTY), stored_as("wounds")] = 0
    """The dice that wounds have taken off the pool already."""
    is_exempt_from_wounds: Annotated[bool, stored_as("is_beyond_wounds")] = False
    """Whether wounds never reduce it: it is soak, or has a trait such as Willpower or a Virtue."""
    ignores_wounds: bool = False
    """Whether the player asked to leave wounds out, for this roll only."""
    is_willpower_paid: Annotated[bool, stored_as("is_paid")] = False
    """Whether a point of Willpower was spent on it. The point is refunded if it is never rolled."""

    @model_validator(mode="after")
    def _check_size(self) -> Self:
        if self.pool.dice > MAX_POOL:
            raise ValueError("a pool is too large")
        return self

    @property
    def sum_so_far(self) -> str:
        """Its breakdown, or else its number of dice before wounds, for another term to follow."""
        return self.breakdown or str(self.dice_before_wounds)

    @property
    def dice_before_wounds(self) -> int:
        return self.pool.dice + self.wound_penalty

    @property
    def automatic_text(self) -> str:
        """Its automatic successes in words, or nothing if it has none."""
        if not self.pool.auto:
            return ""
        if self.is_auto_potence:
            return f"{self.pool.auto} automatic (Potence)"
        return f"{self.pool.auto} automatic"

    def at_difficulty(self, difficulty: int) -> Self:
        return self.but(pool=replace(self.pool, difficulty=difficulty))

    def amended(self, amendment: Amendment) -> Self:
        """Return the pool with the amendment's difficulty, dice and specialty."""
        pool = self.pool
        if amendment.difficulty:
            pool = replace(pool, difficulty=amendment.difficulty)
        if amendment.specialty is not None:
            pool = replace(pool, specialty=amendment.specialty)
        if amendment.dice:
            dice = min(MAX_POOL, pool.dice + amendment.dice)
            pool = replace(pool, dice=dice)  # `Pool` itself refuses fewer than 1 die.
        return self.but(pool=pool, more_dice=self.more_dice + amendment.dice)

    def without_willpower(self) -> Self:
        """Return the pool without Willpower, since a repeat spends none unless asked to."""
        return self.with_willpower(spends=False)

    def with_willpower(self, spends: bool) -> Self:
        """Return the pool for another roll, with Willpower or without.

        Paying for Willpower and ignoring wounds applied to the earlier roll only, so are reset.
        """
        pool = replace(self.pool, willpower=spends)
        return self.but(pool=pool, is_willpower_paid=False, ignores_wounds=False)
