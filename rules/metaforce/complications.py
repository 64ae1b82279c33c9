"""List the game's types of Complication, and count their stages. A GM may name any other.

A Complication is a hindrance. Each of its stages makes a check one step worse.
"""

from collections.abc import Iterable
from math import ceil
from typing import NamedTuple

from rules.metaforce.attack import ACTIVE_DEFENSE, MELEE_VERSUS_GIANTS, RANGED_VERSUS_SMALLFOLK
from rules.metaforce.check import HouseRules


class Type(NamedTuple):
    """One of the types of Complication that the game lists."""

    name: str
    usual_stages: str
    """A hint that is shown beside the name in autocomplete."""
    on_target: bool = False
    """Whether it protects whoever has it: it hinders checks against them, and not their own."""
    aliases: tuple[str, ...] = ()
    severe: str | None = None
    """A word that may be typed for two stages of it, such as "exhausted" for Fatigue."""
    describes_target: bool = False
    """Whether it says how a target looks to its attackers: far off, huge or tiny."""


# The game has one type for Complex Task and Time Limit, and one for Fatigue and Status.
# Here each of the four has its own.
TYPES = (
    Type(
        "Moving Target",
        usual_stages="1 at a run, 2 or more if much faster",
        on_target=True,
        aliases=("moving", "running"),
    ),
    Type(
        ACTIVE_DEFENSE,
        usual_stages="1",
        on_target=True,
        aliases=("active defence", "defense", "defence"),
    ),
    Type(
        "Distant Target",
        usual_stages="1 per range increment past the first",
        aliases=("range", "distant"),
        describes_target=True,
    ),
    Type(
        "Cover",
        usual_stages="1 partial, 2 if actively used",
        on_target=True,
        aliases=("partial cover",),
    ),
    Type(
        MELEE_VERSUS_GIANTS,
        usual_stages="1, for the smaller attacker",
        aliases=("giant", "giants"),
        describes_target=True,
    ),
    Type(
        RANGED_VERSUS_SMALLFOLK,
        usual_stages="1, for the larger attacker",
        aliases=("smallfolk",),
        describes_target=True,
    ),
    Type("Complex Task", usual_stages="1", aliases=("complex",)),
    Type("Time Limit", usual_stages="1", aliases=("time limits",)),
    Type(
        "Fatigue",
        usual_stages="1 tired, 2 or more exhausted",
        aliases=("tired", "fatigued"),
        severe="exhausted",
    ),
    Type(
        "Status",
        usual_stages="1 weakened, 2 or more crippled",
        aliases=("status condition", "weakened"),
        severe="crippled",
    ),
)


def range_stages(distance: float, increment: float) -> int:
    """Return the stages for a distance: 1 for each range increment after the first."""
    # Round off floating-point error, or 2.1 / 0.7 would come to just over three increments.
    increments = round(distance / increment, ndigits=9)
    return max(0, ceil(increments) - 1)


def combined_stages(stages: Iterable[int], house: HouseRules) -> int:
    """Return the sum of several Complications' stages, or by house rule the highest."""
    if house.stacking == "add":
        return sum(stages)
    return max(stages, default=0)
