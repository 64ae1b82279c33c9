"""Roll a pool, and put its dice and its result into words.

A throw is one rolled pool. Its breakdown says what the pool is made of, such as
"Dexterity 3 + Brawl 2". A die that shows 1 usually cancels a success.
"""

from collections.abc import Sequence
from typing import NamedTuple

from bot.features.ratings.traits import is_npc_with_secrets, tell_breakdown
from bot.games.storyteller.house import HOUSE
from bot.games.storyteller.moves import pools
from bot.games.storyteller.trackers.health import health_of
from bot.games.storyteller.trackers.pools import PreparedPool
from bot.table.faces import Mark, dice_tag
from bot.table.table import Table
from bot.table.text import count, escape
from bot.table.values import Person, Tone
from bot.table.view import View
from rules import storyteller
from rules.storyteller import Die, HouseRules, Result, Roll

DIE_SIDES = 10
# How a successful die is drawn, by how many of its successes the 1s have not cancelled.
MARK_BY_SUCCESSES_LEFT = {0: Mark.CANCELLED, 1: Mark.SUCCESS, 2: Mark.DOUBLE}


class RolledPool(NamedTuple):
    """A pool that has been rolled, with all that is needed to put it in a reply."""

    who: Person
    prepared_pool: PreparedPool
    roll: Roll
    house: HouseRules
    """The rules under which its dice are read."""
    has_secrets: bool = False
    """It is an NPC's, so only the GMs are told what adds to its dice."""

    @property
    def bonuses(self) -> list[str]:
        """The successes that come from no die, in words."""
        bonuses = []
        if self.prepared_pool.automatic_text:
            bonuses.append(self.prepared_pool.automatic_text)
        if self.roll.pool.willpower:
            bonuses.append("1 Willpower")
        return bonuses

    @property
    def result(self) -> Result:
        return self.roll.result

    @property
    def faces(self) -> tuple[int, ...]:
        """Its faces, in the order drawn."""
        return tuple(die.face for die in self.roll.dice)

    @property
    def dice_row(self) -> str:
        """The row of dice: the pool's own, highest first, then any that 10s added, then bonuses."""
        marked_dice = zip(self.roll.dice, _marks(self.roll), strict=True)
        own_faces = []
        added_faces = []
        for die, mark in sorted(marked_dice, key=_display_order):
            if die.added:
                added_faces.append((die.face, mark))
            else:
                own_faces.append((die.face, mark))

        parts = [dice_tag(DIE_SIDES, own_faces)]
        if added_faces:
            parts.append(dice_tag(DIE_SIDES, added_faces))
        bonuses = self.bonuses
        if bonuses and self.has_secrets:
            parts.append("a bonus")
        else:
            parts += bonuses
        return " + ".join(parts)


def _display_order(marked_die: tuple[Die, Mark]) -> tuple[int, bool]:
    """Sort the highest face first, and a cancelled die after others of its face."""
    die, mark = marked_die
    return -die.face, mark is Mark.CANCELLED


def roll(table: Table, who: Person, prepared: PreparedPool) -> RolledPool:
    """Roll a pool with the wounds that the roller has now."""
    prepared = pools.with_wounds(table, who, prepared)
    house = HOUSE.at(table)
    dice_roll = storyteller.roll(table.dice_for(who), prepared.pool, house)
    return RolledPool(who, prepared, dice_roll, house, has_secrets=is_npc_with_secrets(table, who))


def verdict(result: Result) -> str:
    """Put a result into words: Botch, Failure, or its number of successes."""
    if result.botches:
        return "Botch"
    if result.successes:
        return pools.successes_text(result.successes)
    return "Failure"


def tone(result: Result) -> Tone:
    if result.successes:
        return "good"
    if result.botches:
        return "bad"
    return "mixed"


def tell_throw(table: Table, throw: RolledPool, difficulty_note: str = "") -> None:
    """Say the dice and the small print of a move's only throw."""
    table.say.throw(throw.dice_row)
    explain_throw(table, throw, difficulty_note)


def explain_throw(table: Table, throw: RolledPool, difficulty_note: str = "") -> None:
    """Say a single throw's breakdown, difficulty and rules. The note follows the difficulty."""
    pool = throw.roll.pool
    breakdown = _throw_breakdown(table, throw)
    if breakdown:
        tell_breakdown(table, throw.who, breakdown)  # Only to the GMs, for an NPC with secrets.
    elif not throw.who.is_npc:  # An NPC's pool is not described.
        table.say.small_print(count(pool.dice, "die", "dice"))
    table.say.small_print(f"difficulty {pool.difficulty}{difficulty_note}")
    table.say.small_print(*_rules_to_mention(throw))
    _cite_rules(table, throw)


def _cite_rules(table: Table, throw: RolledPool) -> None:
    """Have the small print mention the house rules under which the throw is read."""
    if throw.house == HOUSE.at(table):
        table.cite_rules(HOUSE)
    else:  # The roll is being amended, and the table has changed its rules since.
        table.say.small_print("the house rules that it was rolled under")


def tell_several(table: Table, labelled_throws: Sequence[tuple[str, RolledPool]]) -> None:
    """Say each throw's label, dice and successes in a row. A shared difficulty is said once."""
    difficulties = {throw.roll.pool.difficulty for _, throw in labelled_throws}
    for label, throw in labelled_throws:
        outcome = "Botch" if throw.result.botches else throw.result.successes
        table.say.throw(f"{label} {throw.dice_row} → **{outcome}**")
        tell_breakdown(table, throw.who, _throw_breakdown(table, throw), label)
        if len(difficulties) > 1:
            table.say.small_print(f"{label} at difficulty {throw.roll.pool.difficulty}")
    if len(difficulties) == 1:
        shared_difficulty = difficulties.pop()
        table.say.small_print(f"difficulty {shared_difficulty}")

    for label, throw in labelled_throws:
        for rule in _rules_to_mention(throw):
            table.say.small_print(f"{label}: {rule}")
        _cite_rules(table, throw)  # The card drops repeats from its small print.


def describe_dice(view: View, who: Person, prepared: PreparedPool) -> str:
    """Write a pool that has not been rolled: what it is made of, or else its number of dice."""
    breakdown = _pool_breakdown(view, who, prepared)
    if breakdown:
        return breakdown
    return count(prepared.pool.dice, "die", "dice")


def list_terms(prepared: PreparedPool) -> list[str]:
    """List a pool's difficulty and its extras, such as "specialty", in words."""
    return [f"difficulty {prepared.pool.difficulty}", *pools.list_extras(prepared.pool)]


def _pool_breakdown(view: View, who: Person, prepared: PreparedPool) -> str:
    """Write what a pool is made of, wounds included. It is empty for a bare number of dice."""
    breakdown = escape(prepared.breakdown)
    if breakdown and prepared.more_dice:  # `/amend` has added dice, or taken some away.
        sign = "−" if prepared.more_dice < 0 else "+"
        breakdown += f" {sign} {abs(prepared.more_dice)}"

    health = health_of(view, who)
    before_wounds = breakdown or count(prepared.dice_before_wounds, "die", "dice")
    if prepared.wound_penalty and health and health.penalty == prepared.wound_penalty:
        return f"{before_wounds} − {prepared.wound_penalty} {health.state}"
    if prepared.wound_penalty:  # They have healed or worsened since the pool was made.
        return f"{before_wounds} − {prepared.wound_penalty} for wounds"
    has_wounds_on_record = health is not None
    if prepared.ignores_wounds and has_wounds_on_record:
        return f"{before_wounds}, wounds left out"
    return breakdown


def _throw_breakdown(view: View, throw: RolledPool) -> str:
    """Write what a throw's pool is made of, with any bonuses that its row of dice keeps secret."""
    parts = []
    pool_breakdown = _pool_breakdown(view, throw.who, throw.prepared_pool)
    if pool_breakdown:
        parts.append(pool_breakdown)
    if throw.has_secrets:
        parts += throw.bonuses
    return " + ".join(parts)


def _marks(dice_roll: Roll) -> list[Mark]:
    """Return how each die is drawn, in the order in which the dice fell."""
    cancelled_positions = _cancelled_positions(dice_roll)
    marks = []
    for position, die in enumerate(dice_roll.dice):
        if die.successes:
            successes_left = die.successes - cancelled_positions.count(position)
            marks.append(MARK_BY_SUCCESSES_LEFT[successes_left])
        elif die.is_one:  # A 1 that counts against the roll.
            marks.append(Mark.AGAINST)
        else:
            marks.append(Mark.MISS)
    return marks


def _cancelled_positions(dice_roll: Roll) -> list[int]:
    """For each success that a 1 cancelled, give the position of its die in the roll.

    The 1s cancel the lowest successes. That affects only how the dice are drawn.
    """
    successes = []
    for position, die in enumerate(dice_roll.dice):
        for _ in range(die.successes):  # A specialty's 10 may count twice.
            successes.append((die.face, position))
    lowest_successes = sorted(successes)[: dice_roll.cancelled]
    return [position for _face, position in lowest_successes]


def _rules_to_mention(throw: RolledPool) -> list[str]:
    """Name the rules without which these dice would seem to be miscounted."""
    pool = throw.roll.pool
    dice = throw.roll.dice
    rules = []

    if pool.specialty:
        name = escape(throw.prepared_pool.specialty)
        if name:
            rules.append(f"specialty ({name})")
        else:
            rules.append("specialty")

    if any(_counts_twice(die) for die in dice):
        rules.append("10s count twice")
        if _has_halved_ten(throw.roll):
            rules.append("a 1 halves a 10")

    successes_on_dice = sum(die.successes for die in dice)
    has_lost_automatic_success = throw.roll.cancelled > successes_on_dice
    if has_lost_automatic_success and not throw.has_secrets:  # An NPC's bonus stays secret.
        rules.append("1s cancel automatic successes")

    # `is_one` is true only of a 1 that counts against the roll.
    has_ignored_one = any(die.face == 1 and not die.is_one for die in dice)
    if has_ignored_one and pool.no_botch:
        rules.append("1s ignored")
    elif has_ignored_one:
        rules.append("1s on added dice ignored")
    return rules


def _counts_twice(die: Die) -> bool:
    return die.successes == 2


def _has_halved_ten(dice_roll: Roll) -> bool:
    """Whether a 1 has cancelled one of the two successes of a 10."""
    marked_dice = zip(dice_roll.dice, _marks(dice_roll), strict=True)
    return any(_counts_twice(die) and mark is Mark.SUCCESS for die, mark in marked_dice)
