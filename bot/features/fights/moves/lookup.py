"""Find the fight and whoever acts in it, and store the fight.

A character is *down* when wounds leave them unable to act. A *tracker* is anything that the table
stores, such as a fight or a sheet, and its *holder* is the character to whom it belongs.
"""

from bot.features.fights.trackers import (
    EndFight,
    Fight,
    NextTurn,
    fight_of,
    is_fighting_elsewhere,
    unfinished_text,
)
from bot.table.character import (
    Character,
    GotUp,
    Npc,
    WentDown,
    character_in_play,
    is_down,
    is_openly_down,
)
from bot.table.move import announce_falls
from bot.table.people import MOST_LISTED, is_in_scene
from bot.table.refusal import Refusal
from bot.table.rights import acting_as
from bot.table.table import Id, Table
from bot.table.text import count, join_words
from bot.table.tracker import Tracker, Wait
from bot.table.values import Person


def find_fight(table: Table, fight_id: str | None = None) -> Fight:
    """Return the fight with that id, or else the one in this scene. Refuse if there is none."""
    if fight_id:
        return table.find(Fight, Id(fight_id))
    fights = table.all(Fight)
    if not fights:
        raise Refusal(f"There is no fight here. {Fight.how_to_start}")
    return fights[0]


def save_and_show(table: Table, fight: Fight) -> None:
    """Store the fight with its fallen fighters marked, and show its card."""
    fight = table.put(_with_fallen_marked(table, fight))
    table.show(fight)


def _with_fallen_marked(table: Table, fight: Fight) -> Fight:
    """Mark who is down, except for anyone whose fall in a secret roll the players do not know."""
    fighters = []
    for fighter in fight.fighters:
        fighters.append(fighter.but(is_down=is_openly_down(table, fighter.who)))
    return fight.but(fighters=tuple(fighters))


def mark_fall_or_rise(table: Table, event: WentDown | GotUp) -> None:
    """Update the fight when a fighter goes down or gets up, and say if only one side is left."""
    before = fight_of(table, event.who)
    if before is None:
        return
    after = table.put(_with_fallen_marked(table, before))
    if after.is_decided and not before.is_decided:
        table.say.words(after.last_standing_text)
        table.offer(EndFight(after.id))
        wait_for_gm = Wait(person=None, ping_text="fight to **End**")
        table.ping(wait_for_gm)


def fighters_here(table: Table) -> list[Person]:
    """List everyone who is in this scene's fight."""
    people = []
    for fight in table.all(Fight):
        people += fight.people()
    return people


def belongs_to_scene(table: Table, tracker: Tracker) -> bool:
    """Whether a command that clears something for everyone here should clear this tracker too.

    It should not if the holder is in another scene's fight. A command given in a scene clears only
    the trackers that were last changed in that scene, or whose holder is in it.
    """
    who = tracker.holder
    if who is None:
        return True
    if is_fighting_elsewhere(table, who):
        return False
    if table.scene is None:  # The command was given outside any scene.
        return True
    return tracker.changed_in == table.scene or is_in_scene(table, who)


def who_acts(table: Table, character: str | None, target: Person | None) -> Person:
    """Return who acts: usually the typed `character`, or else the actor's own character.

    A GM who names nobody, and is not in the fight, acts as the NPC whose turn it is, unless that
    NPC is the `target`.
    """
    if not table.is_gm or character is not None:
        return acting_as(table, character)
    own_character = character_in_play(table, table.me)
    if fight_of(table, own_character):
        return own_character
    for npc in _npcs_whose_turn_it_is(table):
        if npc != target:
            return npc
    return own_character


def _npcs_whose_turn_it_is(table: Table) -> list[Person]:
    npcs = []
    for fight in table.all(Fight):
        fighter = fight.current_fighter
        if fighter and fighter.who.is_npc:
            npcs.append(fighter.who)
    return npcs


def who_attacks(table: Table, character: str | None, target: Person) -> Person:
    """Return who attacks. If a GM names nobody and has no character, ask which NPC they mean."""
    who = who_acts(table, character, target)
    if character is not None or not table.is_gm:
        return who
    is_fighter_or_has_sheet = fight_of(table, who) or table.held_by(Character, who)
    if is_fighter_or_has_sheet:
        return who
    npcs = _npcs_able_to_attack(table, target)
    if not npcs:
        return who
    names = join_words(npcs[:MOST_LISTED], "or")
    question = f"Which NPC attacks: {names}?" if len(npcs) > 1 else f"Does {names} attack?"
    raise Refusal(f"{question} Name it as `character`, or give `character:me`.")


def _npcs_able_to_attack(table: Table, target: Person) -> list[Person]:
    """List the fight's NPCs or, if it has none, all NPCs. Leave out the target and the fallen."""
    npcs = [who for who in fighters_here(table) if who.is_npc]
    if not npcs:
        npcs = [sheet.holder for sheet in table.all(Npc)]
    return [npc for npc in npcs if npc != target and not is_down(table, npc)]


def offer_next(table: Table, who: Person) -> None:
    """Put Next on this reply if it is that fighter's turn, and say what is left of the turn.

    Next is highlighted (`is_next_step`) only if the turn is done and the fight goes on.
    """
    # This also marks in the fight whoever has just gone down, which may leave only one side.
    announce_falls(table)
    fight = fight_of(table, who)
    if fight is None:
        return
    fighter = fight.current_fighter
    if fighter is None or fighter.who.key != who.key:
        return
    if fight.is_decided:
        table.offer(EndFight(fight.id))
        table.offer(NextTurn(fight, is_next_step=False))
        return
    unfinished = unfinished_text(table, fight)  # Such as "Left to do: Dodge.", or empty.
    table.say.words(unfinished)
    have_extra_actions_begun = fight.extra_pass > 0
    if fighter.extra_actions and not have_extra_actions_begun:
        extra_actions = count(fighter.extra_actions, "extra action")
        table.say.words(f"{who} takes {extra_actions} at the end of the round.")
    table.offer(NextTurn(fight, is_next_step=not unfinished))
    player = who if who.member else None  # For an NPC, None pings a GM.
    if unfinished:
        table.ping(Wait(player, ping_text="turn goes on"))
    else:
        table.ping(Wait(player, ping_text="turn: **Next** ends it"))
