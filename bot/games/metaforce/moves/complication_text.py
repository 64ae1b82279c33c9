"""Read the name and the number of a Complication as they are typed.

A Complication hinders a check, and its number is its stages, or severity. A Contingency is a bonus
against one Complication, and has the same name. `TYPES` are the Complications that the game lists.
Some have a `severe` word, such as "exhausted" for Fatigue, which stands for 2 stages.
"""

import re
from collections.abc import Iterable

from bot.games.metaforce.trackers import MAX_STAGES, Complication, Contingency
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.text import MAX_NAME, fold, quote, read_name, read_number, unquote
from bot.table.typed import has_words, read_amount, refuse_near_miss
from rules.metaforce import TOTAL_COVER, TYPES


def _gather_spellings() -> dict[str, str]:
    spellings = {}
    for kind in TYPES:
        abbreviated_name = kind.name.replace("versus", "vs")
        for spelling in (kind.name, abbreviated_name, *kind.aliases):
            spellings[spelling] = kind.name
        if kind.severe:
            spellings[kind.severe] = kind.name
    for spelling in (TOTAL_COVER, "cover total", "full cover"):
        spellings[spelling] = TOTAL_COVER
    return spellings


SPELLINGS = _gather_spellings()
"""Each way to type one of the game's Complications, with its proper name."""

HINTS = {kind.name: f"{kind.name} ({kind.usual_stages})" for kind in TYPES}
"""The label that autocomplete shows for each type, as in `Cover (1 partial, 2 if …)`."""


def names_in_use(table: Table) -> list[str]:
    """List the names of the Complications and Contingencies that the actor knows of."""
    seen = table.seen
    # `belongs_on_list` keeps from a player those of other scenes, and of sheets they may not read.
    trackers = [*seen.all(Complication), *seen.all(Contingency)]
    return [tracker.name for tracker in trackers if table.is_gm or seen.belongs_on_list(tracker)]


def without_hints(text: str) -> str:
    """Remove the usual stages that autocomplete shows in brackets after a Complication's name."""
    for name, hint in HINTS.items():
        text = re.sub(re.escape(hint), name, text, flags=re.IGNORECASE)
    return text


def usual_stages(typed: str) -> int:
    """Return the stages of a Complication typed with no number: 2 for a severe form, or else 1."""
    is_severe = any(fold(typed) == kind.severe for kind in TYPES)
    return 2 if is_severe else 1


def read_complication_name(table: Table, typed: str) -> str:
    """Return the proper spelling of a typed name, if it is one of `TYPES` or is in use here.

    Any other name is a new Complication's.
    A new name that looks like a mistake is refused, unless it is in quotes.
    """
    name, is_quoted = unquote(without_hints(typed))
    proper_names_by_spelling = {name_in_use: name_in_use for name_in_use in names_in_use(table)}
    proper_names_by_spelling.update(SPELLINGS)

    folded_name = fold(name)
    for spelling, proper_name in proper_names_by_spelling.items():
        if fold(spelling) == folded_name:
            return proper_name

    new_name = read_name(name, "Complication name")
    if not is_quoted:
        _refuse_likely_mistake(
            new_name, typed=typed, known_spellings=proper_names_by_spelling.keys()
        )
    return new_name


def _refuse_likely_mistake(name: str, *, typed: str, known_spellings: Iterable[str]) -> None:
    """Refuse a new name that starts with no letter, is a list, or is close to a known name."""
    if not name[0].isalpha():
        raise Refusal(f"I cannot read {quote(typed)}. Type it like `cover 2`.")

    spellings_in_name = [spelling for spelling in SPELLINGS if has_words(name, spelling)]
    types_in_name = {SPELLINGS[spelling] for spelling in spellings_in_name}
    if "," in name or ";" in name or len(types_in_name) > 1:
        raise Refusal(f"{quote(typed)} is several things. A check takes `cover 2, moving`.")
    if fold(name) == "distance":  # The bot works out Distant Target's stages from a distance.
        raise Refusal("Give the options `distance` and `increment`, or stages as `range 2`.")

    refuse_near_miss(name, known_spellings, what="Complication")  # A typo, such as `covr`.
    # With `parts`, this refuses a known name that has words added, such as `heavy cover`.
    refuse_near_miss(name, spellings_in_name, what="Complication", parts=True)


def read_name_and_number(table: Table, typed: str, *, number_is: str) -> tuple[str, int | None]:
    """Read a name and a number from `cover 2`, `2 cover`, `cover` or `2`. The name may be empty.

    `number_is` is what a refusal calls the number, such as "Stages".
    """
    typed = without_hints(typed)
    if len(typed) > 2 * MAX_NAME:  # This is only a rough limit, with room for a number and quotes.
        raise Refusal(f"{quote(typed)} is too long. A name is at most {MAX_NAME} characters.")
    known_names = names_in_use(table)
    # A known name such as `Zone 5` stays whole, and the unit may be typed, as in `cover 2 stages`.
    name, digits = read_amount(typed, known_names, unit="stage")

    # A digit that is left in the name suggests a missing comma, as in `cover 2 moving 1`.
    if re.search(r"\d", name):
        is_known = any(fold(known_name) == fold(name) for known_name in known_names)
        _, is_quoted = unquote(name)
        if not is_known and not is_quoted:
            raise Refusal(
                f"I cannot read {quote(typed)}. Put commas between, like `cover 2, moving`."
            )
    if not name and not digits:
        raise Refusal(f"I cannot read {quote(typed)}. Type it like `cover 2, moving`.")

    number = None
    if digits:
        number = read_number(digits, number_is, low=0, high=MAX_STAGES)
    proper_name = read_complication_name(table, name) if name else ""
    return proper_name, number
