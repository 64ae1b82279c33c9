"""Read a roll that is an attack: a pool, and then clauses such as `damage 2d6` or `ranged`.

`dex+firearms damage 4, increment 20` has the pool `dex+firearms` and two clauses. Each clause
starts with a keyword, and some keywords take a value.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from bot.table.games import trait_key
from bot.table.text import NOTE_START

KEYWORDS = r"damage|dmg|ranged|melee|proficient|(?:range )?increment"
KEYWORD = re.compile(
    r"(?i)\[[^\[\]]*\]"  # A label in square brackets is matched whole, so that it is skipped.
    r"|(?<=[^\s+*/,-])"  # Not after an operator: in `dex + melee`, the word is a trait.
    r"(?:, ?| )"  # A comma or a space comes before the word.
    rf"(?P<word>{KEYWORDS})"
    r"(?![^ :,])"  # The word ends here.
)
# The "; " of "dex+firearms; damage 4", which starts a clause and not another roll.
SEMICOLON_BEFORE_CLAUSE = re.compile(rf"(?i),?; (?=(?:{KEYWORDS})(?![^ :,;]))")
CLAUSE_BY_KEYWORD = {
    "damage": "damage",
    "dmg": "damage",
    "ranged": "ranged or melee",
    "melee": "ranged or melee",
    "proficient": "proficient",
    "increment": "increment",
    "range increment": "increment",
}
DISTANCE = re.compile(r"[0-9]{1,9}(?:\.[0-9]{1,3})?")  # 30 or 7.5
SIGN = re.compile(r"[+-]")
END_OF_NAME = re.compile(r"[+@\d-]")  # a sign, a difficulty or a number


class Weapon(NamedTuple):
    """A roll's pool, with whatever else the roll says of the attack."""

    pool: str
    damage: str | None = None
    is_ranged: bool | None = None
    """None if the roll does not say."""
    is_proficient: bool = False
    increment: float | None = None
    """For a ranged weapon, the distance that makes one step of range."""

    def completed_by(self, other: "Weapon") -> "Weapon":
        """Return this weapon, with any clauses that it lacks copied from `other`."""
        is_ranged = self.is_ranged
        if is_ranged is None:
            is_ranged = other.is_ranged
        return Weapon(
            pool=self.pool,
            damage=self.damage or other.damage,
            is_ranged=is_ranged,
            is_proficient=self.is_proficient or other.is_proficient,
            increment=self.increment or other.increment,
        )


class Keyword(NamedTuple):
    """A keyword, and where it stands in the roll with the comma or space before it."""

    word: str
    start: int
    end: int


def read_weapon(roll: str, traits: Iterable[str]) -> Weapon:
    """Split a roll's pool from its clauses. Any note stays with the pool.

    A malformed clause, or the earlier of two of one kind, is treated as part of the pool or value
    before it, so no word is dropped. A keyword inside the name of one of the character's `traits`
    starts no clause.
    """
    dice = NOTE_START.split(roll, maxsplit=1)[0]
    note = roll[len(dice) :]  # Such as "# at dusk", with its "#".
    weapon = Weapon(pool=roll)
    clauses_read: set[str] = set()
    # Clauses are taken off the end, one at a time. What is left of `dice` is the pool.
    end_of_pool = len(dice)
    for keyword in reversed(_keywords(dice, traits)):
        clause = CLAUSE_BY_KEYWORD[keyword.word]
        if clause in clauses_read:
            continue
        value = dice[keyword.end : end_of_pool].strip(" :,")
        with_clause = _with_clause(weapon, keyword.word, value)
        if with_clause is None:
            continue
        clauses_read.add(clause)
        end_of_pool = keyword.start
        pool_with_note = f"{dice[:end_of_pool]} {note}".strip()
        weapon = with_clause._replace(pool=pool_with_note)
    if weapon.increment and weapon.is_ranged is None:
        return weapon._replace(is_ranged=True)  # Only a ranged weapon has a range increment.
    return weapon


def _with_clause(weapon: Weapon, word: str, value: str) -> Weapon | None:
    """Return the weapon with one more clause, or None if the value does not suit the word."""
    clause = CLAUSE_BY_KEYWORD[word]
    if clause == "damage":
        starts_with_operator = value.startswith(("+", "-", "*", "/"))
        if not value or starts_with_operator:
            return None
        return weapon._replace(damage=value)
    if clause == "increment":
        if not DISTANCE.fullmatch(value) or float(value) == 0:
            return None
        return weapon._replace(increment=float(value))
    if value:  # The other keywords take none.
        return None
    if clause == "ranged or melee":
        is_ranged = word == "ranged"
        return weapon._replace(is_ranged=is_ranged)
    return weapon._replace(is_proficient=True)


def _keywords(dice: str, traits: Iterable[str]) -> list[Keyword]:
    """Find the words that may start a clause. Of several rolls, as in `a; b`, search the last."""
    start_of_last_roll = dice.rfind(";") + 1  # With no semicolon, this is 0.
    candidates = []
    for match in KEYWORD.finditer(dice, start_of_last_roll):
        if match["word"]:  # Otherwise it is a label in square brackets.
            candidates.append(Keyword(match["word"].casefold(), match.start(), match.end()))
    if not candidates:
        return []

    trait_keys = set(map(trait_key, traits))
    keywords: list[Keyword] = []
    for index, keyword in enumerate(candidates):
        # Look for a trait's name only between the previous keyword and the next.
        start = candidates[index - 1].end if index > 0 else 0
        end = candidates[index + 1].start if index + 1 < len(candidates) else len(dice)
        before_keyword = dice[start : keyword.start]
        from_keyword = dice[keyword.start : end]
        if _is_inside_trait(before_keyword, from_keyword, trait_keys):
            continue
        # `melee` starts a clause only after another keyword. In `dex melee`, it is the trait Melee.
        if keyword.word == "melee" and not keywords:
            continue
        # `KEYWORD` ignores case, so it also matches `ıncrement`, with a Turkish dotless ı.
        if keyword.word not in CLAUSE_BY_KEYWORD:
            continue
        keywords.append(keyword)
    return keywords


def _is_inside_trait(before_keyword: str, from_keyword: str, trait_keys: set[str]) -> bool:
    """Whether a keyword continues a trait's name, as `Damage` does in `Hull Damage Control`."""
    start_of_name = SIGN.split(before_keyword)[-1]  # "Hull" from "dex+Hull"
    rest_of_name = END_OF_NAME.split(from_keyword, maxsplit=1)[0]  # " Damage Control"
    return bool(start_of_name) and trait_key(start_of_name + rest_of_name) in trait_keys
