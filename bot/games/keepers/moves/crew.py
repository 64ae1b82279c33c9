"""Pay, earn and set Stress and Edge."""

from dataclasses import dataclass

from bot.features.characters.moves.changes import SheetRead
from bot.features.fights.moves.finding import is_in_reach
from bot.features.ratings.traits import traits_of
from bot.features.tracks.trackers import TrackWanted
from bot.games.keepers.trackers.crew import MAX_EDGE, Crew, Track, peril_name, track_of
from bot.games.keepers.vocabulary import ACTIONS
from bot.table.people import anyone, byline, playing, require_sheet_reader
from bot.table.refusal import Offer, Refusal
from bot.table.table import Table
from bot.table.text import listed
from bot.table.values import PLAYERS, Person
from bot.table.vocabulary import keyed, trait_key
from rules import keepers
from rules.keepers import STRESS_BOXES, Peril

MOST = {"Stress": STRESS_BOXES, "Edge": MAX_EDGE}
STRESSED = "{} is Stressed: −1 die until a GM clears it."


@dataclass(frozen=True)
class ResetPeril(Offer):
    """This offer lets a GM put the whole crew back in Standard Peril."""


def require_stress(table: Table, who: Person, cost: int) -> None:
    """Refuse a cost in Stress if the character's track is already full."""
    if cost and (track := track_of(table, who)).is_full:
        raise Refusal(f"{who} is at Stress {track.figures}, and cannot take any more.")


def require_edge(table: Table, who: Person) -> None:
    """Refuse if the character has no Edge to spend."""
    if not track_of(table, who).edge:
        raise Refusal(f"{who} has no Edge to spend. A crit earns one; `/heist track` sets it.")


def charge(table: Table, who: Person, cost: int) -> None:
    """Add a cost to the character's Stress and say so, or refuse if their track is full."""
    if not cost:
        return
    require_stress(table, who, cost)
    before = track_of(table, who)
    after = table.put(before.with_stress(keepers.take_stress(before.stress, cost)))
    table.say.change(f"{who}: Stress {before.figures} → {after.figures}")
    if after.is_full:
        table.say.words(STRESSED.format(who))


def give_back(table: Table, who: Person, stress: int, *, unstresses: bool) -> None:
    """Refund Stress. With `unstresses`, also clear Stressed."""
    before = track_of(table, who)
    after = before.but(stress=max(0, before.stress - stress), stressed=before.stressed > unstresses)
    if after != before:
        table.put(after)
        table.say.change(f"{who}: Stress {before.figures} → {after.figures}")


def gain_edge(table: Table, who: Person, edges: int) -> None:
    """Add Edge, or take it away if `edges` is negative, and say the change."""
    before = track_of(table, who)
    after = before.but(edge=max(0, min(MAX_EDGE, before.edge + edges)))
    if after != before:
        table.put(after)
        table.say.change(f"{who}: Edge {before.edge} → {after.edge}")


def flashback(table: Table, stress: int, character: str | None, note: str | None) -> None:
    """Announce a Flashback, and charge its Stress."""
    who = playing(table, character)
    table.check_room(track_of(table, who))
    with table.secretly_if_unmet(who):
        table.note(note)
        table.say.verdict(f"{byline(table, who)} has a {'' if stress else 'free '}Flashback.")
        charge(table, who, stress)


def set_track(table: Table, stress: int | None, edge: int | None, character: str | None) -> None:
    """Set a character's Stress or Edge for `/heist track`, or show them if neither is given."""
    if stress is None and edge is None:
        _show_track(table, anyone(table, character or "me"))
        return
    who = playing(table, character)
    with table.secretly_if_unmet(who):
        table.prompt(_set(table, who, stress, edge))


def _show_track(table: Table, who: Person) -> None:
    require_sheet_reader(table, who)
    track = track_of(table, who)
    if track.id not in table.trackers:
        table.whisper.verdict(track.summary(table))
    table.show(track, private=not table.seen_by(PLAYERS).lists(track))


def _set(table: Table, who: Person, stress: int | None, edge: int | None) -> Track:
    after = before = track_of(table, who)
    if stress is not None:
        after = after.but(stressed=after.stressed and not table.is_gm).with_stress(stress)
        table.say.verdict(f"{table.me} set the Stress of {who}: {before.figures} → {after.figures}")
        table.say.words(STRESSED.format(who) if after.stressed else "")
    if edge is not None:
        after = after.but(edge=edge)
        table.say.verdict(f"{table.me} set the Edge of {who}: {before.edge} → {edge}")
    return table.add(after)


def spend_edge_on_stress(table: Table, track_id: str) -> None:
    """Spend an Edge to clear 1 Stress. The button on the character's track calls this."""
    before = table.find(Track, track_id)
    require_edge(table, before.holder)
    if not before.stress:
        raise Refusal(f"{before.holder} has no Stress to clear.")
    stress, edge = keepers.spend_edge(before.stress, before.edge)
    after = table.put(before.but(stress=stress, edge=edge))
    with table.secretly_if_unmet(before.holder):
        table.say.verdict(f"{byline(table, before.holder)} spends an Edge on Stress.")
        table.say.change(
            f"Stress {before.figures} → {after.figures} · Edge {before.edge} → {after.edge}"
        )
    table.prompt(after)


def episode(table: Table) -> None:
    """Start an episode: clear the crew's Stress, and offer to reset any unusual Peril."""
    table.act_as_gm("start an episode")
    table.say.verdict(f"{table.me} started a new episode, which clears the crew's Stress.")
    for track in table.all(Track):
        if (track.stress or track.stressed) and is_in_reach(table, track):
            table.put(track.but(stress=0, stressed=False))
            with table.secretly_if_unmet(track.holder):
                table.say.change(f"{track.holder}: Stress {track.figures} → 0/{STRESS_BOXES}")
    if perils := unusual_perils(table):
        table.say.words(f"Peril stays as it was: {listed(perils)}.")
        table.offer(ResetPeril())


def unusual_perils(table: Table) -> list[str]:
    """Name whoever is not in Standard Peril, among those whom this scene's players know."""
    perils = {"the crew": table.stored(Crew()).peril}
    for track in table.seen_by(PLAYERS).all(Track):
        if track.own_peril is not None and is_in_reach(table, track):
            perils[str(track.holder)] = track.own_peril
    return [f"{peril_name(x)} for {who}" for who, x in perils.items() if x is not Peril.STANDARD]


def change_track(table: Table, event: TrackWanted) -> None:
    """Let `/track` and costs reach a Keeper's Stress and Edge, and not start second ones."""
    who, name = event.who, event.name.strip().title()
    if name not in MOST or not _may_be_a_keeper(table, event, MOST[name]):
        return
    before = track_of(table, who)
    was, by = before.stress if name == "Stress" else before.edge, event.by or 0
    by = -by if event.is_cost and name == "Edge" else by
    if event.stops_at_ends:
        by = max(-was, min(by, MOST[name] - was))
    if name == "Stress":
        require_stress(table, who, max(0, by))
    now = min(MOST[name], (was if event.to is None else event.to) + by)
    if now < 0 or (event.to or 0) > MOST[name] or now == was:
        raise Refusal(f"{who} stays at {name} {was}: a heist's runs from 0 to {MOST[name]}.")
    if name == "Edge":
        table.add(before.but(edge=now))
        event.told = f"Edge {was} → **{now}**"
        return
    after = table.add(before.but(stressed=before.stressed and not table.is_gm).with_stress(now))
    if after.stressed:
        table.say_of(who).words(STRESSED.format(who))
    event.told = f"the heist's Stress {before.figures} → **{after.figures}**"


def _may_be_a_keeper(table: Table, event: TrackWanted, most: int) -> bool:
    """Tell from a character's sheet whether the wanted track is the heist's.

    With no sheet, a track with no `max` of its own could only be the heist's.
    """
    rated = keyed(traits_of(table, event.who))
    if trait_key(event.name) in rated or event.most not in (None, most):
        return False
    is_known = rated.keys() & map(trait_key, ACTIONS) or table.held(Track, event.who)
    return bool(is_known or (not rated and event.most is None))


def take_from_sheet(table: Table, event: SheetRead) -> None:
    """Move a Keeper's Stress and Edge from a sheet to the heist track, which rolls read."""
    reading, found = event.reading, {}
    if not {*reading.traits, *traits_of(table, event.who)} & set(ACTIONS):
        return
    for name, most in MOST.items():
        for typed in [
            each
            for each in (*reading.traits, *reading.tracks)
            if trait_key(each) == trait_key(name)
        ]:
            value = reading.traits.get(typed, reading.tracks.get(typed, (0, 0))[0])
            if 0 <= value <= most and event.who.member:
                found[name] = value
                reading.traits.pop(typed, None)
                reading.tracks.pop(typed, None)
    track = track_of(table, event.who)
    now = {"Stress": track.stress, "Edge": track.edge}
    if changed := {name: value for name, value in found.items() if value != now[name]}:
        with table.on_sheet_of(event.who):
            _set(table, event.who, changed.get("Stress"), changed.get("Edge"))
        table.say.verdict(f"{table.me} updated the Stress or Edge of {event.who}.")
