"""Store a character's boosts, which change ratings for a while. The sheet keeps the true ones."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, ClassVar, Self

from pydantic import Field

from bot.features.ratings.traits import Ratings, RatingSource
from bot.table.character import MAX_RATING, Condition
from bot.table.games import Games, by_trait_key, trait_key
from bot.table.text import escape, signed
from bot.table.tracker import Quota
from bot.table.values import Name, Person, Value, Words
from bot.table.view import View
from rules.boosts import boosted

MAX_BOOSTS = 10
MAX_TRAITS_IN_FORM = 20

Change = Annotated[int, Field(ge=-MAX_RATING, le=MAX_RATING)] | None


class Boost(Value):
    """A change to one trait, or a shapeshifter's form, such as Crinos, with all of its changes."""

    form: Words = ""
    """The form's name. Empty for a change to one trait."""
    changes: Annotated[dict[Name, Change], Field(max_length=MAX_TRAITS_IN_FORM)]
    """By trait, how much is added. With None, the trait becomes 0."""


def form_among(boosts: Iterable[Boost]) -> Boost | None:
    """Return the boost that is a form, if one is. A character has at most one."""
    for boost in boosts:
        if boost.form:
            return boost
    return None


class Boosts(RatingSource, Condition):
    """One character's boosts. Rolls use the boosted ratings in place of those on the sheet."""

    kind: str = "boosts"
    holder: Person
    boosts: Annotated[tuple[Boost, ...], Field(max_length=MAX_BOOSTS)] = ()

    noun: ClassVar[str] = "set of boosts"
    board_section: ClassVar[str | None] = "Boosts"
    is_transient: ClassVar[bool] = True
    quota: ClassVar[Quota | None] = Quota(limit=200, plural_noun="boosted characters")
    order: ClassVar[int] = 2
    """Boosts apply last, after the character's other sources of ratings, such as tracks."""

    @property
    def form(self) -> str:
        """The name of the form that the character has taken. Empty in their own shape."""
        boost = form_among(self.boosts)
        return boost.form if boost else ""

    @property
    def totals(self) -> dict[str, int]:
        """The sum of each trait's boosts, without the form. A sum of 0 is left out."""
        totals: dict[str, int] = {}
        spellings: dict[str, str] = {}  # A trait may have been respelt between two boosts.
        for boost in self.boosts:
            if boost.form:
                continue
            for spelling, change in boost.changes.items():
                trait = spellings.setdefault(trait_key(spelling), spelling)
                totals.setdefault(trait, 0)
                if change is not None:  # Only a form ever has None.
                    totals[trait] += change
        return {trait: total for trait, total in totals.items() if total != 0}

    @property
    def state(self) -> str:
        """The boosts in words, such as `Crinos, Dexterity +2`."""
        parts = []
        if self.form:
            parts.append(self.form)
        for trait, total in self.totals.items():
            parts.append(f"{trait} {signed(total)}")
        return escape(", ".join(parts))

    def added_to(self, ratings: Ratings, games: Games) -> Ratings:
        """Return the ratings with the boosts applied.

        A trait that the sheet lacks starts from 0 if it is boosted. A form alone does not add it.
        """
        traits = dict(ratings.traits)
        on_sheet = by_trait_key(ratings.traits)
        for trait in self.totals:
            if trait_key(trait) not in on_sheet:
                traits[trait] = 0

        form = form_among(self.boosts)
        form_changes = by_trait_key(form.changes) if form else {}
        totals = by_trait_key(self.totals)
        explanations = {}
        for trait, rating in traits.items():
            key = trait_key(trait)
            changes: dict[str, int | None] = {}  # By source, such as {"Crinos": 4, "boost": -1}.
            form_change = form_changes.get(key, 0)
            if form_change != 0:  # None is a change too: it makes the trait 0.
                changes[self.form] = form_change
            if key in totals:
                changes["boost"] = totals[key]
            if changes:
                traits[trait] = boosted(rating, list(changes.values()))
                explanations[trait] = _describe_rating(rating, changes)
        return replace(ratings, traits=traits, boost_breakdowns=explanations)

    def merged(self, other: Self) -> Self:
        """When an NPC is handed to a member and both are boosted, keep only the member's boosts."""
        return self

    def summary(self, view: View) -> str:
        if not self.state:
            return ""
        return f"{self.holder}: {self.state}"


def _describe_rating(rating: int, changes: dict[str, int | None]) -> str:
    """Write what a boosted rating is made of, such as `3 + 4 Crinos − 1 boost`.

    `changes` are by their source. If a source makes the trait 0, only that source is named.
    """
    text = str(rating)
    for source, change in changes.items():
        if change is None:
            return source
        sign = "+" if change > 0 else "−"
        text += f" {sign} {abs(change)} {source}"
    return text


def boosts_of(view: View, who: Person) -> Boosts:
    """Return the character's stored boosts, or an empty set if they have none."""
    return view.stored_or(Boosts(holder=who))
