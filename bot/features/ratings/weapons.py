"""Read a roll that is an attack, such as `dex+firearms damage 4 bullets`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from bot.table.games import trait_key
from bot.table.text import NOTE_START

# After an operator, either word would be a trait.
TAIL = re.compile(
    r"(?i)(?<=[^\s+*/,-]),? (?:(?P<first>ranged),? ?)?"
    r"(?:(?:damage|dmg)[ :]+(?P<damage>[^\s+*/;-][^;]*?)(?:(?<![+-]),? (?P<last>ranged|melee))?)?$"
)


class Weapon(NamedTuple):
    """A weapon is a roll's pool, with its damage and its reach if the roll gives them."""

    pool: str
    damage: str | None = None
    is_ranged: bool | None = None


def read_weapon(roll: str, traits: Iterable[str]) -> Weapon:
    """Split a roll's pool from its damage and its reach. Any note stays with the pool."""
    dice = NOTE_START.split(roll, maxsplit=1)[0]
    if not (found := TAIL.search(dice.rstrip())):
        return Weapon(roll)
    before, after = dice[: found.start()], dice[found.start() :]
    term = re.split("[+-]", before)[-1] + re.split(r"[+@\d-]", after)[0]
    if trait_key(term) in map(trait_key, traits):  # Hull Damage Control may be on the sheet.
        return Weapon(roll)
    reach = found["first"] or found["last"]
    is_ranged = reach.lower() == "ranged" if reach else None
    return Weapon(f"{before} {roll[len(dice) :]}".strip(), found["damage"], is_ranged)
