"""Record Harm, and heal it.

A character's `Harmed` tracker lists their injuries. Each has a level from 1 to 4. One that is tied
to an Attribute hinders only the rolls of that Attribute. `as_seen_in` gives an injury without its
description, if it was suffered in another scene. `say_entered_by` names a GM who acts for a player.
"""

from bot.games.keepers.trackers.harm import (
    MAX_HARMS,
    Attribute,
    Harmed,
    Injury,
    injuries_of,
    worst_injury,
)
from bot.table.people import find_person
from bot.table.refusal import Refusal
from bot.table.rights import acting_as, say_entered_by
from bot.table.table import Table
from bot.table.text import fold, join_words, read_name
from bot.table.typed import has_words
from bot.table.values import Person
from bot.table.view import View
from rules.keepers import Harm


def change_harm(
    table: Table,
    *,
    level: int | None,
    what: str | None,
    attribute: Attribute | None,
    heal: bool,
    character: str | None,
) -> None:
    """Heal, record or show a character's Harm, for `/heist harm`."""
    description = "" if what is None else read_name(what, "Harm")
    if heal:
        _heal(table, acting_as(table, character), level, description, attribute)
    elif level is not None:
        _record(table, character, Harm(level), description, attribute)
    elif description or attribute:
        raise Refusal("Give its `level`, from 1 to 4; or `heal` to take it away.")
    else:
        _show(table, find_person(table, character or "me"))


def _record(
    table: Table, character: str | None, level: Harm, description: str, attribute: Attribute | None
) -> None:
    if attribute and not level.can_be_tied:
        raise Refusal("Only Harm 1 and 2 can be tied to an `attribute`.")
    injury = Injury(level=level, description=description, attribute=attribute)
    who = acting_as(table, character)
    if len(injuries_of(table, who)) >= MAX_HARMS:
        raise Refusal(f"A character has at most {MAX_HARMS} Harms. `heal` one first.")

    suffer(table, who, injury)
    table.say_secretly_if_npc(who).verdict(f"{who} suffers {injury}: {injury.penalty}.")
    say_entered_by(table, who)


def _show(table: Table, who: Person) -> None:
    """List a character's injuries for the actor, leaving out any that the actor may not know of."""
    seen = table.seen
    injuries: list[Injury] = []
    for harmed in seen.held_by(Harmed, who):
        # The board leaves out another player's Harm if it last changed in a different scene.
        is_on_actors_board = seen.belongs_on_list(harmed)
        if is_on_actors_board or table.is_gm:
            injuries.extend(harmed.injuries)
    text = join_words(injuries) or "no Harm that you can see"
    table.to_actor.verdict(f"{who}: {text}")


def suffer(table: Table, who: Person, injury: Injury) -> None:
    """Add an injury to the character's Harm. Past the limit, only the worst are kept."""
    before = table.stored_or(Harmed(holder=who))
    injury_here = injury.but(scene=table.scene)
    only_the_new_injury = before.but(injuries=(injury_here,))
    table.add(before.merged(only_the_new_injury))  # `merged` sorts them and applies the limit.

    if len(before.injuries) >= MAX_HARMS:
        # Of several that are equally mild, the newest is the one that was dropped.
        newest_first = [injury, *reversed(before.injuries)]
        mildest = min(newest_first, key=lambda candidate: candidate.level)
        dropped = mildest.as_seen_in(table.scene)
        table.say_secretly_if_npc(who).words(
            f"Only the worst {MAX_HARMS} Harms are kept, so {dropped} is not."
        )


def _heal(
    table: Table, who: Person, level: int | None, description: str, attribute: Attribute | None
) -> None:
    """Heal every injury that matches the given filters. With a `description`, heal only one."""
    harmed = table.stored_or(Harmed(holder=who))
    healed = _matching_injuries(harmed, level, description, attribute)
    if not healed:
        present_harm = join_words(harmed.injuries) or "none"
        raise Refusal(f"{who} has no such Harm. They have: {present_harm}.")

    remaining = list(harmed.injuries)
    for injury in healed:
        remaining.remove(injury)
    if remaining:
        table.put(harmed.but(injuries=tuple(remaining)))
    else:
        table.remove(harmed)

    healed_as_seen = [injury.as_seen_in(table.scene) for injury in healed]
    table.say_secretly_if_npc(who).verdict(f"{who} heals {join_words(healed_as_seen)}.")
    say_entered_by(table, who)


def _matching_injuries(
    harmed: Harmed, level: int | None, description: str, attribute: Attribute | None
) -> list[Injury]:
    matches = list(harmed.injuries)
    if level is not None:
        matches = [injury for injury in matches if injury.level == level]
    if attribute is not None:
        matches = [injury for injury in matches if injury.attribute == attribute]
    if not description:
        return matches
    described = _find_by_description(matches, description)
    return [described] if described else []


def _find_by_description(injuries: list[Injury], typed: str) -> Injury | None:
    """Find an injury by its whole description, or else by whole words of it, or else by any part.

    Refuse if several injuries match, unless they are identical.
    """
    matches = [injury for injury in injuries if fold(injury.description) == fold(typed)]
    if not matches:
        matches = [injury for injury in injuries if has_words(injury.description, typed)]
    if not matches:
        matches = [injury for injury in injuries if fold(typed) in fold(injury.description)]
    if not matches:
        return None
    distinct_matches = {injury.but(scene=None) for injury in matches}  # wherever they were suffered
    if len(distinct_matches) > 1:
        raise Refusal(f"That could be {join_words(matches, 'or')}. Type more, or give its `level`.")
    return matches[0]


def require_able_to_roll(view: View, who: Person, action: str, *, has_help: bool) -> None:
    """Refuse if the character's Harm rules out a roll of that Action."""
    injury = worst_injury(view, who, action)
    if injury and not injury.level.allows_roll(has_help=has_help):
        raise Refusal(f"{who} has {injury}: {injury.penalty}. `/heist harm` heals it.")
