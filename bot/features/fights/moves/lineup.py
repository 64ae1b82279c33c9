"""Start a fight, join and leave it, and end it."""

from collections.abc import Sequence

from bot.features.fights.moves import initiative
from bot.features.fights.moves.lookup import find_fight, save_and_show
from bot.features.fights.moves.turns import pass_turn, skip_turn_if_away
from bot.features.fights.trackers import (
    MAX_FIGHTERS,
    Fight,
    Fighter,
    FightOver,
    LeftFight,
    RoundOver,
    fight_of,
)
from bot.table.character import Deleted, character_in_play
from bot.table.people import find_people
from bot.table.refusal import Refusal
from bot.table.seen import Outdated
from bot.table.table import Table
from bot.table.text import join_words
from bot.table.tracker import Tracker
from bot.table.values import PLAYERS, Person


class UnknownInitiative(Refusal):
    """The table has given no initiative yet, and its game has no usual one. Nothing has changed."""

    def __init__(self) -> None:
        super().__init__("Give the dice for `initiative`, such as `d12+agility`.")


def start(table: Table, *, names: str | None, typed_dice: str | None, reroll: bool) -> None:
    """Start a fight, and roll initiative for those who are named, for `/fight start`.

    With `reroll`, initiative is rolled anew in every round.
    """
    game = initiative.game_played(table)  # None if the sheets fit no game.
    dice = initiative.choose_dice(table, game, typed_dice)
    if dice is None:
        raise UnknownInitiative
    fight = Fight(starter=table.me, initiative_dice=dice, rerolls_initiative=reroll)
    if game:
        fight = fight.but(game=game.name)
    table.require_free_name_and_room(fight)  # Refuses if this scene has a fight already.
    newcomers = _read_newcomers(table, fight, names or "")
    table.say.verdict(f"{table.me} starts a fight.")
    _bring_in(table, fight, newcomers)


def add(table: Table, names: str) -> None:
    """Roll initiative for those who are named and bring them in, for `/fight add`."""
    fight = find_fight(table)
    newcomers = _read_newcomers(table, fight, names)
    if not newcomers:
        raise Refusal("Name them with mentions, or names with commas.")
    people = [fighter.who for fighter in newcomers]
    table.say.verdict(f"{table.me} adds {join_words(people)} to the fight.")
    _bring_in(table, fight, newcomers)


def _bring_in(table: Table, fight: Fight, newcomers: list[Fighter]) -> None:
    fight = initiative.roll_initiative(table, fight, newcomers)
    fight = skip_turn_if_away(table, fight)
    save_and_show(table, fight)


def _read_people(table: Table, fight: Fight, names: str) -> list[Person]:
    """Return the people in a typed list, once each. A name is sought first `among` the fighters."""
    return find_people(table, names, most=MAX_FIGHTERS, among=fight.people())


def _read_newcomers(table: Table, fight: Fight, names: str) -> list[Fighter]:
    """Return a new fighter for each person named. A player may name only their own characters."""
    people = _read_people(table, fight, names)
    already_fighting = [who for who in people if fight.fighter(who.key)]
    if already_fighting:
        raise Refusal(f"The fight already has {join_words(already_fighting)}.")
    if any(who.member != table.me.member for who in people):
        table.require_or_become_gm("bring others into a fight; players press **Join**")
    return [Fighter(who=who) for who in people]


def join(table: Table, fight_id: str, typed_number: str | None) -> None:
    """Bring the actor's character into the fight, for Join.

    If their sheet lacks traits of the initiative roll, `typed_number` is added in place of those.
    If a GM has already brought them in without the traits, Join only adds that number.
    """
    fight = find_fight(table, fight_id)
    who = character_in_play(table, table.me)
    before = fight.fighter(who.key)
    if before and not before.needs_typed_bonus:
        raise Refusal(f"{who} is in the fight already.")
    number = initiative.number_for_missing_traits(table, fight, who, typed_number)
    if before is None:
        table.say.verdict(f"{who} joins the fight.")
        _bring_in(table, fight, [Fighter(who=who, typed_bonus=number)])
    else:
        after = initiative.with_late_number(table, fight, before, number)
        gain = after.initiative - before.initiative
        table.say.verdict(
            f"{who} adds {gain} to initiative: {before.initiative} → {after.initiative}"
        )
        save_and_show(table, fight.with_fighter(after))


def remove(table: Table, names: str) -> None:
    """Take fighters out, for `/fight remove`. A player may remove only their own."""
    fight = find_fight(table)
    people = _read_people(table, fight, names)
    not_fighting = [who for who in people if not fight.fighter(who.key)]
    if not_fighting:
        raise Refusal(f"The fight does not have {join_words(not_fighting)}. See `/fight show`.")
    if not people:
        raise Refusal("Name them with mentions, or names with commas.")
    if any(who.member != table.me.member for who in people):
        table.require_or_become_gm("take others out of a fight")
    table.say.verdict(f"{table.me} took {join_words(people)} out of the fight.")
    _take_out(table, fight, people)


def _take_out(table: Table, fight: Fight, people: Sequence[Person]) -> None:
    for who in people:
        table.fire_event(LeftFight(who))

    # The fighter whose turn it is stays for now, since the next turn is found from their place.
    current_fighter = fight.current_fighter
    leaving_keys = {who.key for who in people}
    remaining = []
    for fighter in fight.fighters:
        if fighter is current_fighter or fighter.who.key not in leaving_keys:
            remaining.append(fighter)
    fight = fight.but(fighters=tuple(remaining))

    if current_fighter and current_fighter.who.key in leaving_keys:
        fight = pass_turn(table, fight, remove_current_fighter=True)
    save_and_show(table, fight)


def drop_deleted(table: Table, event: Deleted) -> None:
    """Take a deleted character out of the fights of every scene."""
    fight_in_this_scene = fight_of(table, event.who)
    if fight_in_this_scene:
        table.say.words(f"{event.who} is out of the fight.")
        _take_out(table, fight_in_this_scene, [event.who])
    # Any fight that still has them is in another scene, so the reply does not mention it.
    for fight in table.in_any_scene(Fight):
        if fight.fighter(event.who.key):
            table.put_in(fight.scene, fight.without(event.who))


def show(table: Table) -> None:
    table.show(find_fight(table))


def end_if_one_side_is_down(table: Table, fight_id: str) -> None:
    """End a fight in which one side is down, for the End button.

    If that side has since got up, refuse, and show the fight as the actor may see it now.
    """
    fight = find_fight(table, fight_id)
    if not fight.is_decided:
        raise Outdated("Both sides stand again. `/fight end` still ends it.", fight, table.seen)
    end(table, fight)


def end(table: Table, fight: Fight | None = None) -> None:
    """End the fight as a GM, or as its starter in round 1, and list what is still unfinished."""
    if fight is None:
        fight = find_fight(table)
    is_starter = fight.starter.member == table.me.member
    if not is_starter or fight.round > 1:
        table.require_or_become_gm("end a fight that is under way")
    table.say.verdict(f"{table.me} ends the fight.")
    table.to_history.small_print(f"round {fight.round}")
    table.fire_event(RoundOver())  # So that games drop the actions declared for this round.
    fight = table.put(fight.but(is_over=True))
    table.fire_event(FightOver(fight))
    _list_unfinished(table, fight)


def _list_unfinished(table: Table, fight: Fight) -> None:
    """Name each tracker that involves a fighter and still waits for someone."""
    players_view = table.seen_by(PLAYERS)
    for tracker in players_view.listed(Tracker):
        if not tracker.waits():
            continue
        if any(fight.fighter(who.key) for who in tracker.people()):
            table.say.words(f"Still open, on `/board`: {tracker.summary(players_view)}")
