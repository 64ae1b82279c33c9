"""Keep a table's house rules. Each game declares its own, and one tracker stores them all."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

from pydantic import create_model

from bot.table.tracker import Quota, Tracker
from bot.table.view import View

R = TypeVar("R")


class RuleOption(NamedTuple):
    """This describes an option of `/table rules`. Its type is that of the field of that name."""

    name: str
    description: str
    between: tuple[int, int] | None = None


class House(Tracker):
    """This tracker stores the house rules. `keeping` gives it a field for each game and edition."""

    kind: str = "house-rules"

    games: ClassVar[tuple["HouseRules[Any]", ...]] = ()
    noun: ClassVar[str] = "house rules"
    quota: ClassVar[Quota | None] = None

    @property
    def is_in_every_scene(self) -> bool:
        """Say that every scene plays by the same rules."""
        return True

    @classmethod
    def keeping(cls, games: Sequence["HouseRules[Any]"]) -> type["House"]:
        """Make the subclass that has fields for these games."""
        fields: dict[str, Any] = dict(each for game in games for each in game.stored_fields())
        kind = create_model("House", __base__=cls, **fields)
        kind.games = tuple(games)
        return kind

    def summary(self, view: View) -> str:
        """List each game's edition, and where the table departs from it."""
        return "; ".join(game.describe(view) for game in self.games)


@dataclass(frozen=True)
class Editions(Generic[R]):
    """Editions are whole sets of a game's rules, by name."""

    option: RuleOption
    rules: Mapping[str, R]

    @property
    def default(self) -> str:
        """Return the name of the first edition, which a new table plays."""
        return next(iter(self.rules))

    @property
    def choice(self) -> Any:
        """Return the type of the option, which allows only the editions' names."""
        return Literal[tuple(self.rules)]


@dataclass(frozen=True)
class HouseRules(Generic[R]):
    """This declares a game's house rules, and reads them from a table."""

    key: str
    """The name that they are stored under, so it never changes."""
    title: str
    default: R
    """A frozen dataclass from the game's `rules`."""
    options: tuple[RuleOption, ...]
    editions: Editions[R] | None = None

    def at(self, view: View) -> R:
        """Return the rules that this table plays by."""
        return getattr(_house(view), self.key, self.default)

    def edition_at(self, view: View) -> str:
        """Return the name of the table's edition, or nothing if the game has none."""
        if self.editions is None:
            return ""
        return getattr(_house(view), self.editions.option.name, self.editions.default)

    def describe(self, view: View) -> str:
        """Name the table's edition, and each rule in which the table departs from it."""
        edition, rules = self.edition_at(view), self.at(view)
        usual = self.editions.rules[edition] if self.editions else self.default
        title = f"{self.title} {edition}".strip()
        if rules == usual:
            return title
        departures = (
            f"{rule} {value}"
            for rule, value in as_typed(rules).items()
            if getattr(rules, rule) != getattr(usual, rule)
        )
        return ", ".join([title, *departures])

    def stored_fields(self) -> Iterator[tuple[str, tuple[Any, object]]]:
        """Yield the name, type and default of each field that `House` needs for this game."""
        if self.editions:
            yield self.editions.option.name, (self.editions.choice, self.editions.default)
        yield self.key, (type(self.default), self.default)


def _house(view: View) -> House | None:
    return next(iter(view.unordered(House)), None)


def as_typed(rules: object) -> dict[str, str]:
    """Return a game's rules by option name, with each value as a member would type it."""
    return {
        rule: ("yes" if value else "no") if isinstance(value, bool) else str(value)
        for rule, value in vars(rules).items()
    }
