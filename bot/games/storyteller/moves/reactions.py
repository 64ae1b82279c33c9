"""Apply the Storyteller rules when another package fires an event, such as a change of traits."""

from bot.features.fights.trackers import Declaring
from bot.features.macros.moves import MacroSaved
from bot.features.ratings.traits import ratings_of
from bot.games.storyteller.house import HOUSE
from bot.games.storyteller.moves import declarations, extra_actions, health
from bot.games.storyteller.moves.defences import DEFEND_MACRO
from bot.games.storyteller.moves.pool_text import read_pool
from bot.games.storyteller.moves.soak_pools import SOAK_MACRO, read_soak
from bot.games.storyteller.trackers.pools import TypedPool
from bot.games.storyteller.vocabulary import VOCABULARY
from bot.table.character import MAX_RATING, ArrivedWounded, TraitsChanged
from bot.table.games import trait_key
from bot.table.table import Table
from rules.storyteller import Damage


def plan_and_charge(table: Table, event: Declaring) -> None:
    """Work out the dice for a fighter's declared actions, and take the cost of extra actions."""
    declarations.plan_declaration(table, event)
    extra_actions.charge(table, event)


def follow_traits(table: Table, event: TraitsChanged) -> None:
    """Update a character's health levels, and their declared actions' dice, to their new traits."""
    health.resize(table, event.who)
    declarations.replan(table, event.who)


def mark_imported_wounds(table: Table, event: ArrivedWounded) -> None:
    """Mark the wounds that came with a sheet from another program, such as Foundry."""
    for kind, imported_levels in event.wounds.items():
        levels = min(imported_levels, MAX_RATING)  # An imported file may hold any number.
        health.mark_wounds(table, event.who, levels, Damage(kind), with_name=True)


def check_macro(table: Table, event: MacroSaved) -> None:
    """Refuse a macro for the Soak or Defend button, if that button could not roll it.

    A macro is a dice pool saved under a name. It is saved by now, so the name can be read as a pool
    just as the button would read it. Reading a bad pool raises a refusal, which cancels the save.
    """
    key = trait_key(event.name)
    if key == SOAK_MACRO:
        read_soak(table, event.who, event.name)
    elif key == DEFEND_MACRO:
        ratings = ratings_of(table, event.who, VOCABULARY)
        usual_difficulty = HOUSE.at(table).difficulty
        read_pool(TypedPool(text=event.name), ratings, usual_difficulty, HOUSE.edition_at(table))
