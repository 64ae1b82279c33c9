"""Stress, Edge and Peril, kept per character."""

from typing import Annotated, ClassVar

from pydantic import Field

from bot.play.people import anyone, byline, playing, require_player
from bot.play.refusal import Refusal
from bot.play.table import Table
from bot.play.text import count, plain, read_number
from bot.play.tracker import Quota, Tracker
from bot.play.traits import find_trait, key, traits_of
from bot.play.values import Person
from bot.play.view import View
from rules import keepers
from rules.keepers import STRESS_BOXES, Peril

MAX_DOTS = 4
MAX_EDGE = 99
ACTIONS = [action for actions in keepers.ATTRIBUTES.values() for action in actions]


class Crew(Tracker):
    kind: str = "crew"
    peril: Peril = Peril.STANDARD

    noun: ClassVar[str] = "crew"
    section: ClassVar[str | None] = "Crew"
    quota: ClassVar[Quota | None] = None

    def summary(self, view: View) -> str:
        return f"The crew is in {peril_name(self.peril)}"


class Track(Tracker):
    kind: str = "track"
    holder: Person
    stress: Annotated[int, Field(ge=0, le=STRESS_BOXES)] = 0
    stressed: bool = False
    """Set by a full track, and outlasts it until a GM clears it."""
    edge: Annotated[int, Field(ge=0, le=MAX_EDGE)] = 0
    own_peril: Peril | None = None

    noun: ClassVar[str] = "Stress track"
    section: ClassVar[str | None] = "Crew"

    @property
    def figures(self) -> str:
        return f"{self.stress}/{STRESS_BOXES}"

    @property
    def is_full(self) -> bool:
        return self.stress == STRESS_BOXES

    @property
    def is_imposed(self) -> bool:
        return self.stressed

    def peril(self, view: View) -> Peril:
        return view.stored(Crew()).peril if self.own_peril is None else self.own_peril

    def summary(self, view: View) -> str:
        stressed = " (Stressed: −1 die)" if self.stressed else ""
        peril = peril_name(self.peril(view))
        return f"{self.holder}: Stress {self.figures}{stressed} · Edge {self.edge} · {peril}"


def peril_name(peril: Peril) -> str:
    return f"{peril.name.title() if peril else 'No'} Peril"


def track_of(view: View, who: Person) -> Track:
    return view.stored(Track(holder=who))


def require_stress(table: Table, who: Person, cost: int) -> None:
    if cost and (track := track_of(table, who)).is_full:
        raise Refusal(f"{who} is at Stress {track.figures}, and cannot take any more.")


def require_edge(table: Table, who: Person) -> None:
    if not track_of(table, who).edge:
        raise Refusal(f"{who} has no Edge to spend. A crit earns one; `/heist track` sets it.")


def charge(table: Table, who: Person, cost: int) -> None:
    if not cost:
        return
    require_stress(table, who, cost)
    before = track_of(table, who)
    after = before.but(stress=keepers.take_stress(before.stress, cost))
    table.put(after.but(stressed=after.stressed or after.is_full))
    table.say(f"{who} takes {cost} Stress: {before.figures} → {after.figures}")
    if after.is_full:
        table.say(f"{who} is Stressed: −1 die until a GM clears it.")


def gain_edge(table: Table, who: Person, edges: int, verb: str = "spends") -> None:
    before = track_of(table, who)
    after = before.but(edge=max(0, min(MAX_EDGE, before.edge + edges)))
    if after != before:
        table.put(after)
        does = "earns" if edges > 0 else verb
        moved = count(abs(after.edge - before.edge), "Edge")
        table.say(f"{who} {does} {moved}: {before.edge} → {after.edge}")


def action_dots(view: View, who: Person, typed: str) -> tuple[str, int | None]:
    """An Action by any unique beginning, and its dots if the sheet rates any Action."""
    if plain(typed).isdecimal():
        raise Refusal("`action` takes a name, such as Grasp. Give a number as `dots`.")
    traits = traits_of(view, who)
    rated = {key(name) for name in traits}
    unrated = {action: 0 for action in ACTIONS if key(action) not in rated}
    name = find_trait(typed, {**traits, **unrated}, f"The Actions are {', '.join(ACTIONS)}.")
    if name in unrated:
        return name, 0 if len(unrated) < len(ACTIONS) else None
    return name, read_number(str(traits[name]), "An Action's rating", 0, MAX_DOTS)


def attribute_of(view: View, who: Person, action: str) -> tuple[str, int] | None:
    """The Attribute behind an Action, if the sheet says enough to rate it."""
    ratings = {key(name): rating for name, rating in traits_of(view, who).items()}
    for attribute, actions in keepers.ATTRIBUTES.items():
        if key(action) in map(key, actions) and any(key(known) in ratings for known in ACTIONS):
            return attribute, sum(ratings.get(key(each), 0) > 0 for each in actions)
    return None


def flashback(table: Table, stress: int, character: str | None, note: str | None) -> None:
    who = playing(table, character)
    table.note(note)
    table.check_room(track_of(table, who))
    table.say(f"{byline(table, who)} has a Flashback, for {stress or 'no'} Stress.")
    charge(table, who, stress)


def set_track(table: Table, stress: int | None, edge: int | None, character: str | None) -> None:
    if stress is None and edge is None:
        before = track_of(table, anyone(table, character or "me"))
        if before.id not in table.trackers:
            table.whisper(before.summary(table))
        table.show(before)
        return
    who = playing(table, character)
    after = before = track_of(table, who)
    if stress is not None:
        cleared = table.is_gm and stress < STRESS_BOXES
        stressed = stress == STRESS_BOXES or (before.stressed and not cleared)
        after = after.but(stress=stress, stressed=stressed)
        table.say(f"{table.me} set the Stress of {who}: {before.figures} → {after.figures}")
    if edge is not None:
        after = after.but(edge=edge)
        table.say(f"{table.me} set the Edge of {who}: {before.edge} → {edge}")
    table.show(table.add(after))


def spend_edge_on_stress(table: Table, track_id: str) -> None:
    before = table.find(Track, track_id)
    require_player(table, before.holder)
    require_edge(table, before.holder)
    if not before.stress:
        raise Refusal(f"{before.holder} has no Stress to clear.")
    after = table.put(before.but(edge=before.edge - 1, stress=before.stress - 1))
    table.say(
        f"{byline(table, before.holder)} spends an Edge ({before.edge} → {after.edge}) "
        f"on Stress: {before.figures} → {after.figures}"
    )
    table.show(after)


def episode(table: Table) -> None:
    table.require_gm("start an episode")
    table.say(f"{table.me} started a new episode. The crew's Stress is back to 0/{STRESS_BOXES}.")
    for track in table.all(Track):
        if track.stress or track.stressed:
            table.put(track.but(stress=0, stressed=False))
            table.say(f"- {track.holder}: {track.figures} → 0/{STRESS_BOXES}")
