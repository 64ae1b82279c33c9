"""Autocomplete the names of Complications and Metaphors.

A Complication, such as Cover, hinders a check by some number of stages. A Metaphor, such as Sniper,
is something that a character is proficient in. A Contingency is a bonus that applies while one
named Complication affects the character.

Each completer returns a map from the value to fill in to the label to show for it.
"""

import re
from collections.abc import Mapping

from discord.app_commands import Namespace

from bot.games.metaforce.moves.causes import stored_causes
from bot.games.metaforce.moves.complication_text import HINTS, without_hints
from bot.games.metaforce.moves.metaphors import metaphors_of
from bot.games.metaforce.trackers import Complication, Contingency
from bot.interactions.autocomplete import best_matches, completer, split_off_last_item
from bot.table import people, rights
from bot.table.table import Table
from bot.table.values import Person


@completer
def complication_list(table: Table, typed: str, _: Namespace) -> Mapping[str, str]:
    """Complete the last Complication of a list.

    Discord replaces the whole option with the suggestion, so each one repeats the earlier items.
    """
    text = without_hints(typed)  # An earlier pick may have left its whole label in the text.
    earlier_items, last_item = split_off_last_item(text)

    labels_by_name = _suggest_complications(table, last_item)
    if not labels_by_name:
        return _suggest_as_typed(typed)
    return {earlier_items + name: earlier_items + label for name, label in labels_by_name.items()}


@completer
def one_complication(table: Table, typed: str, _: Namespace) -> Mapping[str, str]:
    labels_by_name = _suggest_complications(table, without_hints(typed))
    if not labels_by_name:
        return _suggest_as_typed(typed)
    return labels_by_name


def _suggest_complications(table: Table, text: str) -> dict[str, str]:
    """Find the game's types and the table's Complications that match, each with its label.

    Once a number is typed, nothing is suggested, since a suggestion would drop the number.
    """
    if re.search(r"\d", text):
        return {}
    stored_names = [complication.name for complication in table.seen.listed(Complication)]
    type_names = list(HINTS)  # `HINTS` maps Cover to the label `Cover (1 partial, …)`, and so on.
    names = best_matches(text, type_names + stored_names)
    return {name: HINTS.get(name, name) for name in names}


def _suggest_as_typed(typed: str) -> dict[str, str]:
    text = typed.strip()
    return {text: text}


@completer
def ignorable_complications(table: Table, typed: str, options: Namespace) -> Mapping[str, str]:
    """Suggest the stored Complications that would hinder this check."""
    opponent = None
    if options.against:
        named_person = people.find_person(table, options.against)
        # Suggestions must not give away the Complications of an NPC whom players have not met.
        if table.is_gm or table.has_appeared(named_person):
            opponent = named_person
    who = _acting_character(table, options)
    causes = stored_causes(table, who, opponent)
    # The Active Defense of an opponent who is down is among the causes, with 0 stages.
    hindering_names = [cause.name for cause in causes if cause.stages != 0]
    return best_matches(typed, hindering_names)


@completer
def own_contingencies(table: Table, typed: str, options: Namespace) -> Mapping[str, str]:
    who = _acting_character(table, options)
    names = [contingency.name for contingency in table.held_by(Contingency, who)]
    return best_matches(typed, names)


@completer
def own_metaphors(table: Table, typed: str, options: Namespace) -> Mapping[str, str]:
    who = _acting_character(table, options)
    return best_matches(typed, metaphors_of(table, who))


def _acting_character(table: Table, options: Namespace) -> Person:
    """Return whom the option `character` names, or the member's own if it is blank.

    Refuse a player who names someone else's, so that nothing of that character is suggested.
    """
    return rights.acting_as(table, options.character or None)
