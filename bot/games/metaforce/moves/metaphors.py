"""List a character's Metaphors, and find one by name."""

from bot.games.metaforce.trackers import Contingency
from bot.games.metaforce.vocabulary import CONTINGENCY, METAPHOR_HEADINGS
from bot.table.character import Character
from bot.table.games import matching
from bot.table.refusal import Refusal
from bot.table.text import bold, listed, quote, read_name, unquote
from bot.table.typed import refuse_near_miss
from bot.table.values import Person
from bot.table.view import View


def metaphors_of(view: View, who: Person) -> list[str]:
    """List the Metaphors on the character's sheet, and those that their Contingencies belong to."""
    headed = (each for sheet in view.held(Character, who) for each in sheet.headings.items())
    on_sheet = [
        x for x, heading in headed if heading in METAPHOR_HEADINGS and not CONTINGENCY.fullmatch(x)
    ]
    return list(
        dict.fromkeys([*on_sheet, *(each.metaphor for each in view.held(Contingency, who))])
    )


def read_metaphor(view: View, who: Person, typed: str) -> str:
    """Return the Metaphor or trait that a name shortens. Any other name is a new Metaphor."""
    name, insists = unquote(typed)
    name, known = read_name(name, "Metaphor"), metaphors_of(view, who)
    if insists:
        return name
    traits = [trait for sheet in view.held(Character, who) for trait in sheet.traits]
    found = matching(name, dict.fromkeys([*known, *traits]))
    found = [each for each in found if each in known] or found
    if len(found) > 1:
        raise Refusal(f"{quote(name)} could be {listed(map(bold, found[:10]), 'or')}. Type more.")
    if not found:
        refuse_near_miss(name, known, "Metaphor")
    return next(iter(found), name)
