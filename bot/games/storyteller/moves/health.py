"""Mark and heal wounds. Each fills one health level, and is bashing, lethal or aggravated.

In a reply, a `verdict` is the headline, a `change` is a row of figures and `words` are a remark.
"""

from dataclasses import replace

from bot.features.ratings.traits import traits_of
from bot.features.tracks.moves.costs import pay_cost
from bot.features.tracks.trackers import hit_points
from bot.games.storyteller.trackers.health import Health, health_of
from bot.table.character import MAX_RATING
from bot.table.games import by_trait_key, trait_key
from bot.table.refusal import Refusal
from bot.table.rights import acting_as_several, say_entered_by
from bot.table.table import Table
from bot.table.text import count, join_words
from bot.table.values import Person
from rules.storyteller import HEALTH_LEVELS, Damage, Wounds, healed, wounded


def damage(table: Table, levels: int, kind: Damage, character: str | None) -> None:
    """Mark wounds on one or more characters, for `/health damage`."""
    people = acting_as_several(table, character)
    # Hit points belong to other games, so warn whoever may have meant those.
    people_with_hp = [who for who in people if hit_points(table, who)]
    if people_with_hp:
        table.to_actor.words(
            "That marked Storyteller's health levels. "
            f"For the HP of {join_words(people_with_hp)}, use `/track`."
        )

    # The NPCs have a verdict of their own, since only the GMs are told of them.
    players_characters = [who for who in people if not who.is_npc]
    npcs = [who for who in people if who.is_npc]
    is_one_of_several = len(people) > 1
    for group in (players_characters, npcs):
        if not group:
            continue
        names = join_words(group)
        takes = "takes" if len(group) == 1 else "each take"
        voice = table.say_secretly_if_npc(group[0])
        voice.verdict(f"{names} {takes} **{levels} {kind}**", tone="bad")

    for who in people:
        mark_wounds(table, who, levels, kind, with_name=is_one_of_several)
        say_entered_by(table, who)  # It names a GM who did this to a player's character.


def mark_wounds(
    table: Table, who: Person, levels: int, kind: Damage, *, with_name: bool = False
) -> None:
    """Mark wounds, and show the health that they leave. The caller says who took how much."""
    before = table.stored_or(Health(holder=who))
    wounds, levels_without_room = wounded(_resized_wounds(table, before), levels, kind)
    after = before.but(wounds=wounds)

    are_all_of_this_kind = wounds.of(kind) == wounds.marked
    if are_all_of_this_kind:  # The caller names the kind, so a list of kinds would add nothing.
        row = after.level_text  # Injured (−1) 3/7
    else:
        row = after.figures  # Injured (−1) 3/7 · 2 bashing · 1 lethal
    if with_name:
        row = f"{who}: {row}"
    voice = table.say_secretly_if_npc(who)
    voice.change(row)
    if levels_without_room:
        voice.words(f"{who} has no level left for that. A GM rules on death or torpor.")
    _save(table, after)


def heal(
    table: Table, levels: int, kind: Damage | None, cost: str | None, character: str | None
) -> None:
    """Heal wounds on one or more characters, and charge any cost to each who is healed."""
    people = acting_as_several(table, character)
    healable = []
    for who in people:
        health = table.stored_or(Health(holder=who))
        if healed(health.wounds, levels, kind) != health.wounds:
            healable.append(health)
    if not healable:
        has = "has" if len(people) == 1 else "have"
        kind_of_wounds = f"{kind} wounds" if kind else "wounds"
        raise Refusal(f"{join_words(people)} {has} no {kind_of_wounds} to heal.")

    for before in healable:
        wounds = healed(_resized_wounds(table, before), levels, kind)
        after = before.but(wounds=wounds)
        _tell_healing(table, before, after, is_one_of_several=len(people) > 1)
        pay_cost(table, before.holder, cost)
        _save(table, after)
        say_entered_by(table, before.holder)


def _tell_healing(table: Table, before: Health, after: Health, *, is_one_of_several: bool) -> None:
    who = before.holder
    levels_healed = count(before.wounds.marked - after.wounds.marked, "level")
    voice = table.say_secretly_if_npc(who)
    voice.verdict(f"{who} heals **{levels_healed}**", tone="good")
    if is_one_of_several:
        voice.change(f"{who}: {after.figures}")
    else:
        voice.change(after.figures)


def resize(table: Table, who: Person) -> None:
    """Give a wounded character the number of health levels that their changed sheet now gives."""
    health = health_of(table, who)
    if health is None:
        return
    wounds = _resized_wounds(table, health)
    if wounds != health.wounds:
        _save(table, health.but(wounds=wounds))


def _resized_wounds(table: Table, health: Health) -> Wounds:
    """Return the wounds with as many health levels as the sheet's trait Health Levels gives.

    There are never fewer than the usual `HEALTH_LEVELS`, or than are marked already.
    """
    traits = by_trait_key(traits_of(table, health.holder))
    levels_on_sheet = min(MAX_RATING, traits.get(trait_key("Health Levels"), 0))
    levels = max(HEALTH_LEVELS, levels_on_sheet, health.wounds.marked)
    return replace(health.wounds, levels=levels)


def _save(table: Table, health: Health) -> None:
    """Store the health, or remove it if no wound is marked.

    An NPC's health is secret, but if players have met the NPC, record that they saw it fall.
    `fell_in` is the scene in which they did.
    """
    before = table.stored_or(Health(holder=health.holder))
    has_just_fallen = health.is_down and not before.is_down
    if not health.is_down:
        health = health.but(fell_in_public=False)
    elif has_just_fallen and health.is_secret and table.has_appeared(health.holder):
        health = health.but(fell_in_public=True, fell_in=table.scene)

    if health.wounds.marked:
        table.add(health)
    else:
        table.remove(health)
