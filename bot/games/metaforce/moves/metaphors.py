"""List a character's Metaphors, and find one by name.

A Metaphor is an ability that a player names for themselves. A Contingency helps against one kind of
hindrance, on checks that use one Metaphor. `CONTINGENCY_TRAIT` matches a Contingency that a sheet
lists as a trait, such as `Contingency (Cover)`.
"""

from bot.games.metaforce.trackers import Contingency
from bot.games.metaforce.vocabulary import (
    CONTINGENCY_TRAIT,
    DEFENCE_WORD,
    METAPHOR_HEADINGS,
    VOCABULARY,
)
from bot.table.character import Character
from bot.table.games import matching_traits, trait_key
from bot.table.refusal import Refusal
from bot.table.text import bold, join_words, quote, read_name, unquote
from bot.table.typed import refuse_near_miss
from bot.table.values import Person
from bot.table.view import View

MOST_MATCHES_LISTED = 10


def metaphors_under_heading(view: View, who: Person) -> list[str]:
    """List the traits that the character's sheet has under a heading of Metaphors."""
    metaphors = []
    for sheet in view.held_by(Character, who):
        for trait, heading in sheet.headings.items():
            if heading in METAPHOR_HEADINGS and not CONTINGENCY_TRAIT.fullmatch(trait):
                metaphors.append(trait)
    return metaphors


def metaphors_of(view: View, who: Person) -> list[str]:
    """List the Metaphors on the character's sheet, and those that their Contingencies belong to."""
    on_sheet = metaphors_under_heading(view, who)
    of_contingencies = [contingency.metaphor for contingency in view.held_by(Contingency, who)]
    return _without_repeats(on_sheet + of_contingencies)


def possible_metaphors(view: View, sheet: Character) -> list[str]:
    """List the names that could be the Metaphor of one of this character's Contingencies.

    If the sheet lists nothing under a heading of Metaphors, nearly any trait could be a Metaphor.
    """
    metaphors = metaphors_of(view, sheet.holder)
    if metaphors_under_heading(view, sheet.holder):
        return metaphors
    traits = [trait for trait in sheet.traits if _may_be_metaphor(view, trait)]
    return _without_repeats(metaphors + traits)


def _may_be_metaphor(view: View, trait: str) -> bool:
    """Rule out Contingencies, defences, points to spend, and the game's own traits like Evasion."""
    if CONTINGENCY_TRAIT.fullmatch(trait) or DEFENCE_WORD.search(trait):
        return False
    if trait_key(trait) in view.games.depleting_tracks:
        return False
    return not VOCABULARY.knows_any([trait])


def read_metaphor(view: View, who: Person, typed: str) -> str:
    """Return the Metaphor or trait that was typed, in full or in short.

    A name in quotes is returned unchanged. So is an unknown name, unless it looks like a typo.
    """
    unquoted, is_quoted = unquote(typed)
    name = read_name(unquoted, "Metaphor")
    if is_quoted:
        return name

    metaphors = metaphors_of(view, who)
    traits: list[str] = []
    for sheet in view.held_by(Character, who):
        traits.extend(sheet.traits)
    matches = matching_traits(name, _without_repeats(metaphors + traits))
    matching_metaphors = [match for match in matches if match in metaphors]
    if matching_metaphors:  # A Metaphor wins over any other trait.
        matches = matching_metaphors

    if len(matches) > 1:
        choices = [bold(match) for match in matches[:MOST_MATCHES_LISTED]]
        raise Refusal(f"{quote(name)} could be {join_words(choices, 'or')}. Type more.")
    if matches:
        return matches[0]
    refuse_near_miss(name, metaphors, "Metaphor")
    return name


def _without_repeats(names: list[str]) -> list[str]:
    return list(dict.fromkeys(names))
