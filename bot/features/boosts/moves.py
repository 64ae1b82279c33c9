"""Boost a character, and end boosts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.features.boosts.reading import read_boosts
from bot.features.boosts.trackers import MAX_BOOSTS, Boost, Boosts, boosts_of
from bot.features.fights.trackers import Fight, FightOver
from bot.features.ratings.traits import traits_of
from bot.features.tracks.moves.paying import pay_cost
from bot.table.character import TraitsChanged
from bot.table.games import trait_key
from bot.table.people import byline, playing
from bot.table.refusal import Offer, Refusal
from bot.table.table import Table
from bot.table.text import bold, escape, joined
from bot.table.values import Person

NONE = "none"


@dataclass(frozen=True)
class EndBoosts(Offer):
    """This offer lets the boosts of those who were in a fight be ended."""

    fight_id: str


def boost(table: Table, typed: str, cost: str | None, character: str | None) -> None:
    """Add the typed boosts, or with `none` end them all, and pay any cost, for `/boost`."""
    who = playing(table, character)
    if trait_key(typed) != NONE:
        add(table, who, read_boosts(table, who, typed))
    elif (before := boosts_of(table, who)).boosts:
        table.say_of(who).verdict(f"The boosts of {byline(table, who)} end.")
        table.say_of(who).change(_save(table, before.but(boosts=())))
    else:
        raise Refusal(f"{who} has no boosts to end.")
    pay_cost(table, who, cost)


def add(table: Table, who: Person, added: Sequence[Boost]) -> None:
    """Give a character boosts, and say what they change. A new form replaces the old one."""
    before, voice, name = boosts_of(table, who), table.say_of(who), byline(table, who)
    form = next((each.form for each in added if each.form), "")
    kept = [each for each in before.boosts if not (form and each.form)]
    # A form with no changes is the character's own shape, and so no boost.
    after = before.but(boosts=(*kept, *(each for each in added if each.changes)))
    if len(after.boosts) > MAX_BOOSTS:
        raise Refusal(f"A character has at most {MAX_BOOSTS} boosts. `none` ends them all.")
    if form and len(added) == 1 and after.form == before.form:
        raise Refusal(f"{who} is in {bold(form)} already.")
    changed = _save(table, after if after.state else after.but(boosts=()))
    if form:
        voice.verdict(f"{name} shifts to {bold(form)}")
        voice.change(changed)
    elif changed:
        voice.verdict(f"{name}, for now: **{changed}**")
    else:
        raise Refusal(f"That leaves the traits of {who} as they are.")


def _save(table: Table, boosts: Boosts) -> str:
    """Store the boosts, and return how that changes the character's traits."""
    before = traits_of(table, boosts.holder)
    if boosts.boosts:
        table.add(boosts)
    else:
        table.remove(boosts)
    table.announce(TraitsChanged(boosts.holder))
    return _differences(before, traits_of(table, boosts.holder))


def _differences(before: Mapping[str, int], after: Mapping[str, int]) -> str:
    pairs = {trait: (before.get(trait, 0), after.get(trait, 0)) for trait in (*before, *after)}
    return joined(*(f"{escape(x)} {was} → {now}" for x, (was, now) in pairs.items() if was != now))


def end_for(table: Table, who: Person) -> None:
    """End the character's boosts within another move, with a row that says so."""
    for boosts in table.held(Boosts, who):
        table.say_of(who).change(f"{who} is no longer boosted: {boosts.state}")
        _save(table, boosts.but(boosts=()))


def offer_to_end(table: Table, event: FightOver) -> None:
    """Offer End boosts when a fight ends, if any of its fighters is still boosted."""
    boosted = [who for who in event.fight.people() if table.seen.held(Boosts, who)]
    is_private = not any(who.member for who in boosted)
    if boosted and is_private:
        table.whisper.verdict("NPCs of that fight are still boosted.")
    if boosted:
        table.offer(EndBoosts(event.fight.id), private=is_private)


def end_after(table: Table, fight_id: str) -> None:
    """End the boosts of a fight's fighters: all of them for a GM, and a player's own."""
    fight = table.get(Fight, fight_id)
    fighters = [x for x in (fight.people() if fight else []) if table.held(Boosts, x)]
    if not (own := [who for who in fighters if table.is_gm or who.member == table.me.member]):
        raise Refusal("No boost from that fight is left for you to end.")
    with table.secretly(not any(who.member for who in own)):
        table.say.verdict(f"{table.me} ends the fight's boosts.")
    for who in own:
        end_for(table, who)
