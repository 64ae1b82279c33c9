"""Read the ratings of Actions and Attributes from a sheet.

An Action's rating is called its dots. Each Attribute, such as Mind, is rated from its Actions.
"""

from collections.abc import Mapping

from bot.features.ratings.traits import Ratings, ratings_in, traits_of
from bot.features.ratings.unrated import last_number_for, remember_number
from bot.games.keepers.vocabulary import ACTIONS, MAX_DOTS, attribute_of
from bot.table.character import Character
from bot.table.games import by_trait_key, trait_key
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.text import bold, plain, read_name, read_number, split_list
from bot.table.values import Person
from bot.table.view import View
from rules import keepers
from rules.keepers import Source


def find_action(view: View, who: Person, typed: str) -> str:
    """Find an Action, or any trait on the character's sheet, by a unique beginning of its name."""
    name = read_name(typed, "trait's name")
    if plain(name).isdecimal():
        raise Refusal("`action` takes a name, such as Grasp. Give a number as `dots`.")
    traits = dict(traits_of(view, who))
    for action in _unrated_actions(traits):  # These can be rolled too, so they must be found.
        traits[action] = 0
    return Ratings(traits).find(name, example=f"The Actions are {', '.join(ACTIONS)}.")


def dots_in(view: View, who: Person, action: str) -> int | None:
    """Return the character's dots in an Action that `find_action` named, or None if unknown.

    An Action that the sheet leaves out has 0 dots. If the sheet rates no Action at all, the dots
    that were last typed for it count. A rating out of range is refused, unless it has a boost
    (a temporary change), in which case it is clamped.
    """
    ratings = ratings_in(view, who)
    if action in ratings.boost_breakdowns:
        at_least_zero = max(0, ratings.traits[action])
        return min(MAX_DOTS, at_least_zero)
    if action in ratings.traits:
        rating = str(ratings.traits[action])  # As text, to reuse the range check on typed numbers.
        return read_number(rating, f"The rating of {bold(action)}", low=0, high=MAX_DOTS)
    if _rates_any_action(ratings.traits):
        return 0

    last_typed = last_number_for(view, who, [action])
    if last_typed is not None and 0 <= last_typed <= MAX_DOTS:
        return last_typed
    return None


def remember_dots(table: Table, who: Person, action: str, dots: int) -> None:
    """Remember the dots for the next roll of that Action, if the sheet rates no Action at all.

    `action` is empty for a roll that names no Action.
    """
    if action and not _rates_any_action(traits_of(table, who)):
        remember_number(table, who, [action], dots)


def rated_attribute(view: View, who: Person, action: str) -> tuple[str, int] | None:
    """Return the Attribute that an Action belongs to, and that Attribute's rating.

    Return None if `action` is some other trait, or if the sheet rates no Action at all.
    """
    attribute = attribute_of(action)
    traits = traits_of(view, who)
    if attribute is None or not _rates_any_action(traits):
        return None
    ratings = by_trait_key(traits)
    actions_of_attribute = keepers.ATTRIBUTES[attribute]
    dots = [ratings.get(trait_key(name), 0) for name in actions_of_attribute]
    return attribute, keepers.attribute_rating(dots)


def _unrated_actions(traits: Mapping[str, int]) -> list[str]:
    ratings = by_trait_key(traits)
    return [action for action in ACTIONS if trait_key(action) not in ratings]


def _rates_any_action(traits: Mapping[str, int]) -> bool:
    ratings = by_trait_key(traits)
    return any(trait_key(action) in ratings for action in ACTIONS)


def listed_on_sheet(view: View, who: Person, source: Source) -> list[str]:
    """List the names on a sheet's line for this source, such as the line `Aptitudes: …`."""
    singular_and_plural = (trait_key(source), trait_key(f"{source}s"))
    names = []
    for sheet in view.held_by(Character, who):
        for label, text in sheet.details.items():
            if trait_key(label) in singular_and_plural:
                names.extend(split_list(text))
    return names
