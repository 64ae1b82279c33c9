"""A table's house rules. Each game declares its own, and one tracker stores them all."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

from pydantic import create_model

from bot.table.tracker import Quota, Tracker
from bot.table.view import View

R = TypeVar("R")
"""A game's rules: a frozen dataclass with one field for each rule."""


class RuleOption(NamedTuple):
    """An option of `/table rules`. Its type is that of the rules' field of the same name."""

    name: str
    description: str
    between: tuple[int, int] | None = None
    """For a number: the lowest and the highest that may be typed."""


class House(Tracker):
    """The stored house rules. `subclass_for` adds the fields, once the games are known."""

    kind: str = "house-rules"

    games: ClassVar[tuple["HouseRules[Any]", ...]] = ()
    noun: ClassVar[str] = "house rules"
    quota: ClassVar[Quota | None] = None  # It counts toward no limit on trackers.

    @property
    def is_in_every_scene(self) -> bool:
        return True

    @classmethod
    def subclass_for(cls, games: Sequence["HouseRules[Any]"]) -> type["House"]:
        """Make the subclass that has fields for these games' rules and editions."""
        fields: dict[str, Any] = {}
        for game in games:
            fields.update(game.stored_fields())
        subclass = create_model("House", __base__=cls, **fields)
        subclass.games = tuple(games)
        return subclass

    def summary(self, view: View) -> str:
        """Describe the table's rules for every game, in one line."""
        return "; ".join(game.describe(view) for game in self.games)


@dataclass(frozen=True)
class Editions(Generic[R]):
    """Whole sets of a game's rules, by name, and the option that chooses among them."""

    option: RuleOption
    rules: Mapping[str, R]

    @property
    def default(self) -> str:
        """The name of the first edition, which a new table plays."""
        return next(iter(self.rules))

    @property
    def option_type(self) -> Any:
        """The type of the option: `Literal["a", "b"]`, if the editions are named a and b."""
        edition_names = tuple(self.rules)
        return Literal[edition_names]


@dataclass(frozen=True)
class HouseRules(Generic[R]):
    """Declares a game's house rules, and reads them from a table."""

    key: str
    """The name that they are stored under, so it never changes."""
    title: str
    default: R
    """The rules of a table that has changed none."""
    options: tuple[RuleOption, ...]
    editions: Editions[R] | None = None

    def at(self, view: View) -> R:
        """Return the rules that this table plays by."""
        house = _stored_house(view)
        if house is None:
            return self.default
        return getattr(house, self.key, self.default)  # `stored_fields` declares this field.

    def edition_at(self, view: View) -> str:
        """Return the name of the table's edition, or nothing if the game has none."""
        if self.editions is None:
            return ""
        house = _stored_house(view)
        if house is None:
            return self.editions.default
        field_name = self.editions.option.name  # `stored_fields` declares this field.
        return getattr(house, field_name, self.editions.default)

    def describe(self, view: View) -> str:
        """Name the table's edition, and each rule in which the table departs from it."""
        edition = self.edition_at(view)
        rules = self.at(view)
        usual_rules = self.editions.rules[edition] if self.editions else self.default
        title = f"{self.title} {edition}".strip()
        if rules == usual_rules:
            return title

        parts = [title]
        for rule_name, typed_value in as_typed(rules).items():
            if getattr(rules, rule_name) != getattr(usual_rules, rule_name):
                parts.append(f"{rule_name} {typed_value}")
        return ", ".join(parts)

    def stored_fields(self) -> Iterator[tuple[str, tuple[Any, object]]]:
        """Yield `name, (type, default)` for each field that `House` needs for this game."""
        editions = self.editions
        if editions:  # One field holds the name of the edition, and another the rules.
            yield editions.option.name, (editions.option_type, editions.default)
        yield self.key, (type(self.default), self.default)


def _stored_house(view: View) -> House | None:
    """Return the table's one `House`, or None if nobody has changed a rule."""
    houses = view.unordered(House)
    return houses[0] if houses else None


def as_typed(rules: object) -> dict[str, str]:
    """Return a game's rules by option name, with each value as a member would type it."""
    typed_values = {}
    for rule, value in vars(rules).items():
        if isinstance(value, bool):
            typed_values[rule] = "yes" if value else "no"
        else:
            typed_values[rule] = str(value)
    return typed_values
