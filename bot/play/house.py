"""A table's house rules, for every game."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar, Literal

from bot.play.table import Table
from bot.play.tracker import Quota, Tracker
from bot.play.view import View
from rules import keepers, metaforce, storyteller

Edition = Literal["revised", "20th", "2nd"]
GAMES = {"wod": "Storyteller", "heist": "Keepers in the Dark", "check": "Metaforce"}


class House(Tracker):
    kind: str = "house-rules"
    edition: Edition = "revised"
    wod: storyteller.HouseRules = storyteller.HouseRules()
    heist: keepers.HouseRules = keepers.HouseRules()
    check: metaforce.HouseRules = metaforce.HouseRules()

    noun: ClassVar[str] = "house rules"
    quota: ClassVar[Quota | None] = None

    def settings(self, game: str) -> dict[str, str]:
        """By option name, with values as they are typed."""
        return {
            rule: ("yes" if value else "no") if isinstance(value, bool) else str(value)
            for rule, value in vars(getattr(self, game)).items()
        }

    def describe(self, game: str) -> str:
        """The rules that a roll was made under: the edition, and where the table departs."""
        title = f"{GAMES[game]} {self.edition}" if game == "wod" else GAMES[game]
        if self is DEFAULT:
            return title
        usual = DEFAULT.but(wod=storyteller.EDITIONS[self.edition]).settings(game)
        departs = [f"{k} {value}" for k, value in self.settings(game).items() if value != usual[k]]
        return ", ".join([title, *departs])

    def summary(self, view: View) -> str:
        return "; ".join(map(self.describe, GAMES))


def house(view: View) -> House:
    return next(iter(view.all(House)), DEFAULT)


DEFAULT = House()


def set_rules(table: Table, edition: Edition | None, rules: Mapping[str, Any]) -> None:
    """An edition sets all of Storyteller's rules; any that are named then go on top."""
    rules = {rule: value for rule, value in rules.items() if value is not None}
    before = after = table.stored(House())
    if edition is None and not rules:
        for game, title in GAMES.items():
            table.whisper(f"\n**{title}**" + (f" ({before.edition})" if game == "wod" else ""))
            for rule, value in before.settings(game).items():
                table.whisper(f"`{rule}`: {value}")
        return
    table.require_gm("change the house rules")
    if edition:
        after = after.but(edition=edition, wod=storyteller.EDITIONS[edition])
    for game in GAMES:
        own = {rule: value for rule, value in rules.items() if rule in after.settings(game)}
        after = after.but(**{game: replace(getattr(after, game), **own)})
    table.put(after)
    table.say(
        f"{table.me} set the house rules" + (f" to the {edition} edition." if edition else ".")
    )
    for game in GAMES:
        was = before.settings(game)
        for rule, value in after.settings(game).items():
            if value != was[rule] or rule in rules:
                table.say(f"- `{rule}`: {was[rule]} → {value}")
