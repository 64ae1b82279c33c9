"""Work out what hinders an attack, and what damage it does.

A Complication is a named hindrance, such as Cover. Each of its stages makes a check one step worse.
"""

from typing import NamedTuple

from rules import notation
from rules.dice import Dice, RuleError

ACTIVE_DEFENSE = "Active Defense"
TOTAL_COVER = "Total Cover"
MELEE_VERSUS_GIANTS = "Melee versus Giants"
RANGED_VERSUS_SMALLFOLK = "Ranged versus Smallfolk"


def active_defense(*, is_down: bool) -> int:
    """Return the stages that a target's Active Defense adds: 1, or none if they are at 0 HP."""
    return 0 if is_down else 1


def allows_attack(complication: str) -> bool:
    """Whether a target with this Complication can be attacked at all."""
    return complication != TOTAL_COVER


def hinders(complication: str, *, ranged: bool) -> bool:
    """Whether a Complication hinders an attack of this kind: ranged, or else melee."""
    if complication == MELEE_VERSUS_GIANTS:
        return not ranged
    if complication == RANGED_VERSUS_SMALLFOLK:
        return ranged
    return True


class Damage(NamedTuple):
    """A damage roll, and the hit points that it takes from the target."""

    dice: notation.Result
    total: int


class _HighestDice:
    """Dice that always show their highest face."""

    def randint(self, low: int, high: int, /) -> int:
        return high


def roll_damage(dice: Dice, damage: notation.Expression, *, critical: bool) -> Damage:
    """Roll damage. A critical rolls no dice, since its damage is fixed."""
    if critical:
        return critical_damage(damage)
    (result,) = notation.evaluate([damage], dice)
    return Damage(result, total=max(0, result.total))


def critical_damage(damage: notation.Expression) -> Damage:
    """Return a critical's damage: every die at its highest, and the total doubled."""
    try:
        (result,) = notation.evaluate([damage], _HighestDice())
    except RuleError:  # Dice that roll again on their highest face would never stop here.
        raise RuleError(
            "Damage needs a highest roll, so its dice cannot explode, roll their highest face "
            "again, or come to too large a number."
        ) from None
    return Damage(result, total=max(0, 2 * result.total))


def resisted(damage: int, resistance: int) -> int:
    """Return the damage that gets past Resistance: half of it, less the Resistance rating."""
    return max(0, damage // 2 - resistance)


def beats_deflection(total: int, deflection: int) -> bool:
    """Whether an attack's total is so high that the target's Deflection does not apply."""
    return total > deflection
