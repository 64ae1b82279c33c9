"""Pools, as trackers keep them."""

from dataclasses import replace
from typing import Annotated, Self

from pydantic import Field, model_validator

from bot.features.characters.traits import MAX_POOL
from bot.table.values import Value
from rules.storyteller import Pool

Difficulty = Annotated[int, Field(ge=2, le=10)]


class Typed(Value):
    """A pool as it was asked for. Traits are looked up again each time that it is rolled."""

    text: Annotated[str, Field(max_length=6000)]
    difficulty: Difficulty | None = None
    specialty: bool = False
    willpower: bool = False


class Declared(Value):
    """A pool that is ready to roll."""

    pool: Pool
    working: Annotated[str, Field(max_length=1200)] = ""

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if self.pool.dice > MAX_POOL:
            raise ValueError("a pool is too large")
        return self

    def without_willpower(self) -> Self:
        """Willpower is spent by typing it, never by a button."""
        return self.but(pool=replace(self.pool, willpower=False))
