"""Prepare a typed pool for rolling: look up its traits, take off wounds, and pay its Willpower.

A *pool* is the dice of one roll, typed as a number or as a sum such as `Dexterity + Brawl`.
"""

from dataclasses import replace
from functools import lru_cache

from bot.features.ratings.traits import MAX_POOL, NO_RATINGS, ratings_of, split_dice_and_note
from bot.features.tracks.moves.costs import pay_or_refund
from bot.games.storyteller.house import HOUSE
from bot.games.storyteller.moves.pool_text import read_pool
from bot.games.storyteller.trackers.health import health_of
from bot.games.storyteller.trackers.pools import PreparedPool, TypedPool
from bot.games.storyteller.vocabulary import VOCABULARY
from bot.table.rollers import UnableToRoll
from bot.table.table import Table
from bot.table.text import count
from bot.table.values import Person
from bot.table.view import View
from rules.storyteller import Pool

WILLPOWER = "Willpower"


class TooHurt(UnableToRoll):
    """Wounds leave a pool no dice."""


def take_note(table: Table, typed: TypedPool, note: str | None = None) -> TypedPool:
    """Record any `# note` in the pool's text, then `note`, and return the pool without its note."""
    text, note_in_text = split_dice_and_note(typed.text)
    table.note(note_in_text)
    table.note(note)
    if text == typed.text:
        return typed
    return typed.but(text=text)


def prepare(
    table: Table, who: Person, typed: TypedPool, default_difficulty: int | None = None
) -> PreparedPool:
    """Work out a typed pool's dice from the character's sheet, less their wound penalty.

    The difficulty is the typed one, or else `default_difficulty`, or else the house rules' default.
    """
    usual_difficulty = default_difficulty or HOUSE.at(table).difficulty
    ratings = ratings_of(table, who, VOCABULARY)
    edition = HOUSE.edition_at(table)
    if ratings is NO_RATINGS:
        prepared = _read_without_sheet(typed, usual_difficulty, edition)
    else:
        prepared = read_pool(typed, ratings, usual_difficulty, edition)
    if typed.amendment:  # A later correction, which overrules what was typed.
        prepared = prepared.amended(typed.amendment)
    return with_wounds(table, who, prepared)


@lru_cache(maxsize=256)
def _read_without_sheet(typed: TypedPool, usual_difficulty: int, edition: str) -> PreparedPool:
    """With no sheet, the same text always makes the same pool, so it can be cached."""
    return read_pool(typed, NO_RATINGS, usual_difficulty, edition)


def with_wounds(table: Table, who: Person, prepared: PreparedPool) -> PreparedPool:
    """Take the character's wound penalty off the pool, replacing any earlier penalty.

    Raise `TooHurt` if the character is unable to act, or if no dice are left.
    """
    # Wounds take no dice from a pool of Willpower or a Virtue, or from a roll that cannot botch,
    # such as damage or soak.
    is_spared_by_rules = prepared.is_exempt_from_wounds or prepared.pool.no_botch
    is_spared_on_request = prepared.ignores_wounds
    health = None
    if not is_spared_by_rules and not is_spared_on_request:
        health = health_of(table, who)
    has_penalty_to_give_back = bool(prepared.wound_penalty)
    if health is None and not has_penalty_to_give_back:
        return prepared
    if who.is_npc:  # An NPC's wounds are secret, so a card of odds that uses them is private.
        table.reply.keep_odds_private()

    dice_before_wounds = prepared.dice_before_wounds
    penalty = 0
    if health:
        if health.is_down:
            raise TooHurt(f"{who} is {health.state}. `/health heal` mends wounds.")
        penalty = health.penalty
        if dice_before_wounds <= penalty:
            raise TooHurt(
                f"{who} is {health.state}, which leaves none of "
                f"{count(dice_before_wounds, 'die', 'dice')}. `/health heal` mends wounds."
            )
    # Dice added after an earlier penalty can take `dice_before_wounds` past the limit.
    dice = min(MAX_POOL, dice_before_wounds - penalty)
    return prepared.but(pool=replace(prepared.pool, dice=dice), wound_penalty=penalty)


def wounds_line(view: View, who: Person, prepared: PreparedPool) -> str:
    """Say what wounds take off a pool, or that they are left out. The line may be empty."""
    if not prepared.wound_penalty and not prepared.ignores_wounds:
        return ""
    health = health_of(view, who)
    if health is None:
        return ""
    if prepared.wound_penalty:
        return f"Wounds: {health.state}, −{count(prepared.wound_penalty, 'die', 'dice')}."
    return "Wounds are left out this once."


def pay_willpower(table: Table, who: Person, prepared: PreparedPool) -> PreparedPool:
    """If the pool uses Willpower, take 1 point from the character and mark the pool as paid."""
    if not prepared.pool.willpower or prepared.is_willpower_paid:
        return prepared
    track_paid_from = pay_or_refund(table, who, WILLPOWER, by=-1)
    if track_paid_from is None:  # They have no Willpower on record.
        return prepared
    return prepared.but(is_willpower_paid=True)


def refund_willpower(table: Table, who: Person, prepared: PreparedPool | None) -> None:
    """Give back the Willpower that was paid for a pool that was never rolled."""
    if prepared and prepared.is_willpower_paid:
        pay_or_refund(table, who, WILLPOWER, by=1)


def list_extras(pool: Pool) -> list[str]:
    """Name what a pool has beside its dice and its difficulty."""
    extras = []
    if pool.specialty:
        extras.append("specialty")
    if pool.willpower:
        extras.append("Willpower")
    if pool.auto:
        extras.append(f"{pool.auto} automatic")
    if pool.no_botch:
        extras.append("no botch")
    return extras


def describe_pool(pool: Pool) -> str:
    """Describe a pool, as in `5 dice at difficulty 6, specialty`."""
    dice = f"{count(pool.dice, 'die', 'dice')} at difficulty {pool.difficulty}"
    return ", ".join([dice, *list_extras(pool)])


def successes_text(number: int) -> str:
    """Write a number of successes, such as `1 success` or `3 successes`."""
    return count(number, "success", "successes")
