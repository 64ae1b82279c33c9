"""Hold the options of a check as they were typed, and split those that are lists."""

from bot.games.metaforce.moves.complication_text import names_in_use, without_hints
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.text import fold, split_names, split_note
from bot.table.values import Value

MAX_LISTED = 20
LONGEST_LIST = 2000  # characters
WORDS_FOR_NOTHING = ("none", "no", "-")


class CheckOptions(Value):
    """The options of `/check` and `/odds check`. They are stored for the Roll again button."""

    bonus: str
    """A number, or traits such as `agility+2`."""
    target: int | None = None
    """The target number. The person who is the target is `against`."""
    proficient: bool | None = None
    metaphor: str | None = None
    complications: str | None = None
    contingency: str | None = None
    """Bonuses against Complications for this check only, such as `cover 3`."""
    meta: str | None = None
    """Meta Dice, such as `3, d6/2`."""
    distance: float | None = None
    increment: float | None = None
    """The weapon's range increment."""
    against: str | None = None
    ignore: str | None = None
    """The stored Complications to leave out."""
    damage: str | None = None
    ranged: bool | None = None
    """Whether it is a shot, and not melee. None leaves that to the weapon and other options."""


def split_items(table: Table, option: str | None) -> list[str]:
    """Split an option such as `cover 2, moving`. A stored name may hold a comma itself."""
    # Autocomplete shows a Complication's usual stages in brackets, which may get into the text.
    text = without_hints(option or "")
    without_note, _note = split_note(text, limit=LONGEST_LIST)  # A note starts at a `#`.
    items = split_names(without_note, known=names_in_use(table))
    items = [item for item in items if fold(item) not in WORDS_FOR_NOTHING]
    if len(items) > MAX_LISTED:
        raise Refusal(f"List at most {MAX_LISTED} things in one option.")
    return items
