"""Declare what a fighter does in this round.

A fighter may declare three things: free words (`fighter.declaration`), actions with their dice,
which a game stores as a `Plan`, and a number of extra actions, each of which is a further turn.
"""

from bot.features.fights.moves.lookup import find_fight, save_and_show
from bot.features.fights.trackers import (
    MAX_DECLARATION_IN_ROW,
    MAX_EXTRA_ACTIONS,
    Declaring,
    Fight,
    Fighter,
    Plan,
    Turn,
    action_labels,
)
from bot.table.refusal import Refusal
from bot.table.rights import playable, require_player, shown_name
from bot.table.seen import Outdated
from bot.table.table import Table
from bot.table.text import MAX_NOTE, clean, count, escape, join_with_dots, read_number, shorten
from bot.table.view import View


def fighters_to_declare_for(table: Table, fight: Fight) -> list[Fighter]:
    """List whom the actor may declare for, starting with the character whom they have in play.

    Their other characters follow, and for a GM the NPCs and then the other players' characters.
    Within each of these groups, those who have yet to declare come first.
    """
    undeclared_first = sorted(fight.in_order, key=lambda fighter: _has_declared(table, fighter))
    fighters_by_person = {fighter.who: fighter for fighter in undeclared_first}
    people = playable(table, list(fighters_by_person))
    if not people:
        raise Refusal("You are not in the fight. Press **Join** first.")
    return [fighters_by_person[who] for who in people]


def _has_declared(view: View, fighter: Fighter) -> bool:
    """Whether they have declared any of the three things. The labels include extra actions."""
    return bool(fighter.declaration or action_labels(view, fighter))


def typed_actions(view: View, fighter: Fighter) -> str:
    """Return the actions that the fighter has declared, as they were typed."""
    plans = view.held_by(Plan, fighter.who)
    if not plans:
        return ""
    return plans[0].text


def declare(
    table: Table,
    fight_id: str,
    *,
    fighter_key: str | None,
    words: str,
    actions: str,
    typed_extra_actions: str,
) -> None:
    """Replace all that the fighter has declared for this round. An empty form withdraws it."""
    fight = find_fight(table, fight_id)
    before = fight.fighter(fighter_key)
    if before is None:
        # This refusal also shows the fight's card as it now stands.
        raise Outdated("They are no longer in the fight.", tracker=fight, seen=table.seen)
    require_player(table, before.who)  # Refuses anyone but their player or a GM.

    words = shorten(clean(words), MAX_NOTE)
    actions = shorten(clean(actions), MAX_NOTE)
    extra_actions = read_number(
        typed_extra_actions or "0", "The number of extra actions", low=0, high=MAX_EXTRA_ACTIONS
    )
    is_form_empty = not (words or actions or extra_actions)
    if is_form_empty and not _has_declared(table, before):
        raise Refusal("Say what they do, or list actions like `shoot 7, dodge 6`.")
    after = before.but(declaration=words, extra_actions=extra_actions)
    _refuse_dropping_begun_actions(fight, before, after)
    _refuse_adding_past_actions(fight, before, after)

    table.fire_event(Declaring(before, after, actions))  # A game stores its `Plan` on this event.
    table.say.verdict(f"{shown_name(table, before.who)} has declared.")
    # `say` writes to the history and the reply. The reply need not repeat what the card shows.
    is_shown_whole_on_fight_card = len(words) <= MAX_DECLARATION_IN_ROW
    if is_shown_whole_on_fight_card:
        table.to_history.words(escape(words))
    else:
        table.say.words(escape(words))
    table.to_history.words(join_with_dots(*action_labels(table, after)))
    save_and_show(table, fight.with_fighter(after))


def _refuse_dropping_begun_actions(fight: Fight, before: Fighter, after: Fighter) -> None:
    """Refuse to take back an extra action whose turn has come already."""
    later_turns = fight.later_turns  # The turns that are still to come in this round.
    actions_begun = 0
    for number in range(1, before.extra_actions + 1):
        if Turn(before, extra_pass=number) not in later_turns:
            actions_begun += 1
    if after.extra_actions < actions_begun:
        raise Refusal(f"{before.who} has begun {count(actions_begun, 'extra action')} already.")


def _refuse_adding_past_actions(fight: Fight, before: Fighter, after: Fighter) -> None:
    """Refuse a new extra action whose place in the round has gone by."""
    if after.extra_actions <= before.extra_actions:
        return
    later_turns = fight.with_fighter(after).later_turns
    for number in range(before.extra_actions + 1, after.extra_actions + 1):
        if Turn(after, extra_pass=number) not in later_turns:
            raise Refusal("The round has gone past that extra action. Declare it in the next.")
