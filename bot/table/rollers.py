"""Let other features make a game's plain roll without importing the game.

Those features are `/call` (a request that others roll), macros, fights and the Roll again button.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.values import Person, Tone
from bot.table.view import View


class RollResult(NamedTuple):
    """How a plain roll came out, for the caller to put into a sentence."""

    result: str
    """Such as `**2 successes**`."""
    dice: str
    """The row of dice to show."""
    tone: Tone | None = None


class Spendable(NamedTuple):
    """Points that a player may spend on a roll, such as Willpower."""

    track_name: str
    suffix: str
    """What is added to typed dice to spend one point, such as ` wp`."""


@dataclass(frozen=True)
class Roller:
    """The functions that check and make one game's plain roll from stored text.

    Each takes the table, and the person who rolls.
    """

    name: str
    """The game's name. It is stored with a table's data, so it must never change."""
    require_rollable: Callable[[Table, Person, str, int | None], object]
    """Takes `(table, who, typed_dice, target)`, and refuses dice that it could not roll. What it
    returns is ignored."""
    roll_for_call: Callable[[Table, Person, str, int | None], RollResult]
    """Takes the same arguments as `require_rollable`, and rolls for a `/call`. It adds only small
    print to the reply, and returns the result and the dice for the caller to show."""
    roll_again: Callable[[Table, Person, Mapping[str, Any]], bool]
    """Repeats a stored roll without its costs, and returns whether the reply offers Roll again.
    It refuses to repeat a roll that decides a cost or damage."""
    word_for_target: str = "target"
    """The game's word for the target number. It is empty if the game has none."""
    spendable: Spendable | None = None
    require_rollable_attack: Callable[[Table, Person, str], object] | None = None
    """Takes `(table, who, macro_name)`, and refuses a macro with damage that it could not roll.
    It is None if the game has no attacks."""
    initiative: str = ""
    """The game's initiative roll, such as `1d10+dex+wits`. With none, a table's first fight
    asks for it."""


class UnableToRoll(Refusal):
    """The dice can be read, but this character is in no state to roll them."""


def rollers_of(view: View) -> Mapping[str, Roller]:
    """Return every game's roller, by the game's name."""
    return view.games.rollers
