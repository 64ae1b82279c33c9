"""Define the options that Storyteller's commands have in common."""

from typing import TypeAlias

from discord.app_commands import Range

from bot.features.ratings.autocomplete import trait_sums
from bot.games.storyteller.trackers.actions import MAX_GOAL
from bot.games.storyteller.trackers.pools import MAX_AUTO
from bot.interactions.options import CHARACTER, Option, options

# The numbers that options accept. The last three count successes.
Difficulty: TypeAlias = Range[int, 2, 10]
Goal: TypeAlias = Range[int, 1, MAX_GOAL]
Adjustment: TypeAlias = Range[int, -MAX_GOAL, MAX_GOAL]
Auto: TypeAlias = Range[int, 0, MAX_AUTO]

# The descriptions of options, as Discord shows them. An `Option` adds an autocomplete function,
# here one that completes the last trait of a sum such as `dex+bra`.
AUTO = "Automatic successes, in place of any from Potence"
WOUNDS = "False leaves your wounds out, this once"
POOL = Option("Dice, such as 7, 3+4-1, 7@5 or dex+brawl", trait_sums)
# For an extended action or a team, whose card has a Roll button that each participant presses.
SHARED_POOL = Option("What Roll rolls on each sheet, such as dex+larceny", trait_sums)
DIFFICULTY = "2 to 10. Leave out for the usual one"
SPECIALTY = "A specialty applies"
GOAL = "The successes that it needs"
MAX_ROLLS = "It fails when this many rolls have been made"
ON_BOTCH = "GM: rule on botches in advance, or ask each time (the default)"
ADJUSTMENT = "Successes to add; negative to take away"
SPLIT = "Where the table splits pools: the dice for each action, such as 3 2"

# A decorator for the commands that roll a pool.
pool_options = options(
    pool=POOL,
    difficulty=DIFFICULTY,
    specialty=SPECIALTY,
    willpower="Spend Willpower for one success",
    character=CHARACTER,
)
