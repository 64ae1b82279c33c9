"""Pay, earn and set Stress and Edge.

Stress and Edge are tracks of points. A cost adds Stress, and Edge is earned and spent. Stressed is
a lasting state that full Stress brings on. A character is one of the crew once a `Keeper` tracker
is stored for them. Peril is how dangerous things are.

Only the GMs see the result of a blind roll. A track that one has changed has a `blind_roll_mark`.
"""

from dataclasses import dataclass

from bot.features.fights.moves.lookup import belongs_to_scene
from bot.features.tracks.moves.costs import add_points, add_to_burden, refuse_if_full
from bot.features.tracks.moves.lookup import could_be_of_game, save_track
from bot.features.tracks.trackers import Track, TracksChanged, track_set_of
from bot.games.keepers.trackers.crew import (
    Crew,
    Keeper,
    edge_of,
    keeper_of,
    known_stress_of,
    peril_name,
    stress_of,
)
from bot.games.keepers.vocabulary import STRESS, VOCABULARY
from bot.table.people import find_person
from bot.table.refusal import Offer, Refusal
from bot.table.rights import acting_as, require_sheet_reader, shown_name
from bot.table.table import Table
from bot.table.text import escape, join_with_dots, join_words
from bot.table.values import PLAYERS, Person
from bot.table.view import View
from rules.keepers import STRESS_BOXES, Peril


@dataclass(frozen=True)
class ResetPeril(Offer):
    """An offer to a GM, to put the whole crew back in Standard Peril."""


def require_room_for_stress(table: Table, who: Person, cost: int) -> None:
    """Refuse a cost in Stress if the character's track is already full."""
    if cost:
        refuse_if_full(who, stress_of(table, who))


def require_edge(table: Table, who: Person) -> None:
    if edge_of(table, who).points == 0:
        raise Refusal(f"{who} has no Edge to spend. A crit earns one; `/heist track` sets it.")


def charge_stress(table: Table, who: Person, cost: int) -> None:
    """Add a cost to the character's Stress and say so, or refuse if their track is full."""
    if cost == 0:
        return
    # A burden is a track that costs fill up. This adds the points, says so, and refuses if full.
    add_to_burden(table, who, stress_of(table, who), cost)
    join_crew(table, who)


def relieve_stress(
    table: Table, who: Person, amount: int, *, clears_stressed: bool = False
) -> None:
    """Take Stress off, as for a refund or an Edge.

    Unless `clears_stressed` is set, a Stressed character stays so, even if the actor is a GM.
    """
    stays_stressed = keeper_of(table, who).stressed and not clears_stressed
    track = stress_of(table, who)
    if amount and track.points:
        add_points(table, who, track, -amount)
        # `add_points` triggers `update_stressed`, which clears Stressed if the actor is a GM. So
        # set it to what it should be.
        _set_stressed(table, who, stressed=stays_stressed)


def change_edge(table: Table, who: Person, change: int) -> None:
    """Add Edge, or take it away if `change` is negative, and say so."""
    if change == 0:
        return
    track = edge_of(table, who)
    has_none_to_lose = change < 0 and track.points == 0
    if has_none_to_lose:
        return
    add_points(table, who, track, change)
    join_crew(table, who)


def join_crew(table: Table, who: Person) -> None:
    """Make a character one of the crew, and Stressed if their Stress is full."""
    was_stressed = keeper_of(table, who).stressed
    stress = stress_of(table, who)
    # Everyone sees who is Stressed, so Stress from a blind roll counts only once it is revealed.
    is_openly_full = stress.is_full and stress.blind_roll_mark is None
    becomes_stressed = is_openly_full and not was_stressed
    _set_stressed(table, who, stressed=was_stressed or becomes_stressed)
    if becomes_stressed:
        table.say_secretly_if_npc(who).words(f"{who} is Stressed: −1 die until a GM clears it.")


def _set_stressed(table: Table, who: Person, *, stressed: bool) -> None:
    keeper = keeper_of(table, who)
    is_new_to_crew = keeper.id not in table.trackers
    if is_new_to_crew or keeper.stressed != stressed:
        table.add(keeper.but(stressed=stressed))


def update_stressed(table: Table, event: TracksChanged) -> None:
    """React to any change of Stress: full Stress sets Stressed, and a GM lowering it clears it."""
    who = event.who
    before = event.before.track_named(STRESS)
    after = track_set_of(table, who).track_named(STRESS)
    if after is None or after == before:
        return
    if after.blind_roll_mark:
        # Everyone sees who is Stressed, so updating that would give the blind roll away.
        return

    is_lowered = before is not None and after.points < before.points
    is_lowered_by_gm = is_lowered and table.is_gm
    if is_lowered_by_gm and keeper_of(table, who).stressed:
        _set_stressed(table, who, stressed=False)

    # Other games have a track called Stress too, so check its size and the character's game.
    has_this_games_maximum = after.maximum == STRESS_BOXES
    # They could be of this game if they have one of its trackers or traits, or no traits at all.
    if has_this_games_maximum and could_be_of_game(table, who, VOCABULARY):
        join_crew(table, who)


def flashback(table: Table, stress: int, *, character: str | None, note: str | None) -> None:
    """Announce a Flashback and charge its Stress. It is secret if no player has met the NPC."""
    who = acting_as(table, character)
    name = "Flashback" if stress else "free Flashback"
    with table.secretly_if_unmet(who):
        table.note(note)
        table.say.verdict(f"{shown_name(table, who)} has a {name}.")
        charge_stress(table, who, stress)


def set_or_show_tracks(
    table: Table, *, stress: int | None, edge: int | None, character: str | None
) -> None:
    """Set a character's Stress or Edge for `/heist track`, or show them if neither is given."""
    if stress is None and edge is None:
        _show_tracks(table, find_person(table, character or "me"))
        return
    who = acting_as(table, character)
    if stress is not None:
        _set_track(table, who, stress_of(table, who), stress)
        if table.is_gm and not stress_of(table, who).is_full:  # Only a GM can clear Stressed.
            _set_stressed(table, who, stressed=False)
    if edge is not None:
        _set_track(table, who, edge_of(table, who), edge)
    join_crew(table, who)
    table.show_buttons(keeper_of(table, who))


def _set_track(table: Table, who: Person, before: Track, points: int) -> None:
    after = before.with_points(points, table.games)
    save_track(table, track_set_of(table, who), after)
    table.say_secretly_if_npc(who).verdict(
        f"{table.me} set the {escape(before.name)} of {who}: {before.figures} → {after.figures}"
    )


def _show_tracks(table: Table, who: Person) -> None:
    require_sheet_reader(table, who)
    keeper = keeper_of(table, who)
    is_of_the_crew = keeper.id in table.trackers
    if not is_of_the_crew:  # `show` draws a card only for a stored tracker, so say it in words.
        table.to_actor.verdict(status_line(table.seen, keeper))
    table.show(keeper, private=not table.is_sheet_public(who))


def status_line(view: View, keeper: Keeper) -> str:
    """Write a Keeper's Stress, Edge and Peril, for someone who may read their sheet."""
    who = keeper.holder
    stress = f"Stress {stress_of(view, who).figures}"
    if keeper.stressed:
        stress += " (Stressed: −1 die)"
    edge = f"Edge {edge_of(view, who).figures}"
    peril = peril_name(keeper.peril(view))
    return f"{who}: {join_with_dots(stress, edge, peril)}"


def spend_edge_on_stress(table: Table, keeper_id: str) -> None:
    """Spend an Edge to clear 1 Stress. The button on the Keeper's card calls this."""
    keeper = table.find(Keeper, keeper_id)
    who = keeper.holder
    require_edge(table, who)
    stress_without_blind_rolls = known_stress_of(table, who)
    if stress_without_blind_rolls.points == 0:
        raise Refusal(f"{who} has no Stress to clear.")
    table.say_secretly_if_npc(who).verdict(f"{shown_name(table, who)} spends an Edge on Stress.")
    relieve_stress(table, who, amount=1)
    change_edge(table, who, change=-1)
    table.show_buttons(keeper)


def start_episode(table: Table) -> None:
    """Clear the crew's Stress, and offer to reset any unusual Peril.

    A Keeper who is not part of this scene, such as one who is fighting in another, is left alone.
    """
    table.require_or_become_gm("start an episode")
    table.say.verdict(f"{table.me} started a new episode, which clears the crew's Stress.")
    for keeper in table.all(Keeper):
        who = keeper.holder
        # This depends on where the tracker last changed, and Stress is in the set of tracks.
        if belongs_to_scene(table, track_set_of(table, who)):
            all_stress = stress_of(table, who).points
            relieve_stress(table, who, all_stress)
            _set_stressed(table, who, stressed=False)
    perils = describe_unusual_perils(table)
    if perils:
        table.say.words(f"Peril stays as it was: {join_words(perils)}.")
        table.offer(ResetPeril())


def describe_unusual_perils(table: Table) -> list[str]:
    """Describe each Peril other than Standard: the crew's, and those of Keepers in this scene.

    A Keeper whom the players cannot see is left out.
    """
    perils = {"the crew": table.stored_or(Crew()).peril}
    for keeper in table.seen_by(PLAYERS).all(Keeper):
        if keeper.own_peril is None:
            continue
        if belongs_to_scene(table, keeper):
            perils[str(keeper.holder)] = keeper.own_peril

    phrases = []
    for name, peril in perils.items():
        if peril is not Peril.STANDARD:
            phrases.append(f"{peril_name(peril)} for {name}")
    return phrases
