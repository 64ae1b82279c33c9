"""Store a character's boosts. The sheet keeps the true ratings."""

from dataclasses import replace
from typing import Annotated, ClassVar, Self

from pydantic import Field

from bot.features.ratings.traits import Ratings, RatingSource
from bot.table.character import MAX_RATING, Condition
from bot.table.games import Games, keyed, trait_key
from bot.table.text import escape, signed
from bot.table.tracker import Quota
from bot.table.values import Name, Person, Value, Words
from bot.table.view import View
from rules.boosts import boosted

MAX_BOOSTS = 10

Change = Annotated[int, Field(ge=-MAX_RATING, le=MAX_RATING)] | None


class Boost(Value):
    """A boost is a change to one trait, or a form with all of its changes."""

    form: Words = ""
    changes: Annotated[dict[Name, Change], Field(max_length=20)]
    """By trait, how much is added. With None, the trait becomes 0."""


class Boosts(RatingSource, Condition):
    """This tracker holds one character's boosts, and applies them to the traits that dice read."""

    kind: str = "boosts"
    holder: Person
    boosts: Annotated[tuple[Boost, ...], Field(max_length=MAX_BOOSTS)] = ()

    noun: ClassVar[str] = "set of boosts"
    section: ClassVar[str | None] = "Boosts"
    is_passing: ClassVar[bool] = True
    quota: ClassVar[Quota | None] = Quota(200, "boosted characters")
    order: ClassVar[int] = 2

    @property
    def form(self) -> str:
        return next((each.form for each in self.boosts if each.form), "")

    @property
    def totals(self) -> dict[str, int]:
        """Add up each trait's boosts, leaving out the form."""
        totals: dict[str, int] = {}
        for trait, by in (x for each in self.boosts if not each.form for x in each.changes.items()):
            totals[trait] = totals.get(trait, 0) + (by or 0)
        return {trait: by for trait, by in totals.items() if by}

    @property
    def state(self) -> str:
        changes = (f"{trait} {signed(by)}" for trait, by in self.totals.items())
        return escape(", ".join(filter(None, [self.form, *changes])))

    def added_to(self, ratings: Ratings, games: Games) -> Ratings:
        """Return the ratings with the boosts applied. A form skips traits that the sheet lacks."""
        rated, totals = keyed(ratings.traits), keyed(self.totals)
        traits = {**ratings.traits, **{x: 0 for x in self.totals if trait_key(x) not in rated}}
        of_form = keyed(next((each.changes for each in self.boosts if each.form), {}))
        workings = {}
        for trait, rating in traits.items():
            parts = {
                self.form: of_form.get(trait_key(trait), 0),
                "boost": totals.get(trait_key(trait), 0),
            }
            if parts := {source: by for source, by in parts.items() if by != 0}:
                traits[trait] = boosted(rating, list(parts.values()))
                workings[trait] = _working(rating, parts)
        return replace(ratings, traits=traits, boosts=workings)

    def merged(self, other: Self) -> Self:
        return self

    def summary(self, view: View) -> str:
        return f"{self.holder}: {self.state}" if self.state else ""


def _working(rating: int, parts: dict[str, int | None]) -> str:
    if zeroing := [source for source, by in parts.items() if by is None]:
        return zeroing[0]
    added = (f"{'+' if by > 0 else '−'} {abs(by)} {source}" for source, by in parts.items() if by)
    return " ".join([str(rating), *added])


def boosts_of(view: View, who: Person) -> Boosts:
    return view.stored(Boosts(holder=who))
