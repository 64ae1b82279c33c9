"""Boost a character, and end boosts.

A *boost* changes a trait for a while. A *form*, such as a werewolf's Crinos, is a boost that has a
name and changes several traits. What is said of an NPC's boosts goes only to the GMs.

In a reply, `verdict` writes the headline, `words` a sentence, and `change` a row of new figures.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.features.boosts.boost_text import TOO_MANY, read_boosts
from bot.features.boosts.trackers import MAX_BOOSTS, Boost, Boosts, boosts_of, form_among
from bot.features.fights.trackers import Fight, FightOver
from bot.features.ratings.traits import traits_of
from bot.features.tracks.moves.costs import pay_cost
from bot.table.character import TraitsChanged
from bot.table.games import trait_key
from bot.table.refusal import Offer, Refusal
from bot.table.rights import acting_as_several, blame_refusal_on, say_entered_by
from bot.table.table import Table
from bot.table.text import bold, escape, join_with_dots
from bot.table.values import Person

END_ALL = "none"
"""Typed in place of boosts, this ends them all."""


@dataclass(frozen=True)
class EndBoosts(Offer):
    """An offer to end the boosts of those who were in a fight."""

    fight_id: str


class NoChange(Refusal):
    """The character has no boosts to end, or is in that form already. Nothing was stored."""


class Report(NamedTuple):
    """What a change of boosts did, in words."""

    sentence: str
    """Such as `Vera shifts to Crinos`."""
    trait_changes: str = ""
    """Such as `Strength 2 → 6`. Empty if `sentence` lists the changes itself."""


def boost_characters(table: Table, typed: str, *, cost: str | None, character: str | None) -> None:
    """Add the typed boosts, or with `none` end them all, and pay any cost, for `/boost`."""
    people = acting_as_several(table, character)
    if len(people) > 1:
        _boost_several(table, people, typed, cost)
        return
    who = people[0]
    report = _apply_typed(table, who, typed)
    _say_report(table, who, report)
    pay_cost(table, who, cost)


def _boost_several(table: Table, people: Sequence[Person], typed: str, cost: str | None) -> None:
    """Boost several characters, who each pay the whole cost.

    A character who raises `NoChange` is skipped, and pays nothing. The command is refused if every
    character is skipped, or on any other refusal, which then names whoever caused it.
    """
    refusals = []
    boosted_people = []
    for who in people:
        with blame_refusal_on(who, people):
            try:
                report = _apply_typed(table, who, typed)
            except NoChange as refusal:
                refusals.append(refusal)
                table.to_actor.words(str(refusal))
                continue
            row = join_with_dots(report.sentence, report.trait_changes)
            table.say_secretly_if_npc(who).change(row)
            pay_cost(table, who, cost)
        boosted_people.append(who)

    if not boosted_people:
        raise refusals[0]
    with table.secretly(secret=_are_all_npcs(boosted_people)):
        table.say.verdict(f"{table.me} changes the boosts of several characters.")


def _are_all_npcs(people: Sequence[Person]) -> bool:
    return all(who.is_npc for who in people)


def add(table: Table, who: Person, added: Sequence[Boost]) -> None:
    """Give a character boosts, and say what they change."""
    report = _add_boosts(table, who, added)
    _say_report(table, who, report)


def _say_report(table: Table, who: Person, report: Report) -> None:
    table.say_secretly_if_npc(who).verdict(report.sentence)
    table.say_secretly_if_npc(who).change(report.trait_changes)
    say_entered_by(table, who)  # Adds "entered by …" if a GM acts for another player's character.


def _apply_typed(table: Table, who: Person, typed: str) -> Report:
    """Add the boosts that were typed, or end them all if the text is `none`."""
    if trait_key(typed) == END_ALL:
        return _end_boosts(table, who)
    return _add_boosts(table, who, read_boosts(table, who, typed))


def _end_boosts(table: Table, who: Person) -> Report:
    before = boosts_of(table, who)
    if not before.boosts:
        raise NoChange(f"{who} has no boosts to end.")
    trait_changes = _save_and_describe(table, before.but(boosts=()))
    return Report(f"The boosts of {who} end.", trait_changes)


def _add_boosts(table: Table, who: Person, added: Sequence[Boost]) -> Report:
    """Store further boosts. A new form replaces the old one."""
    before = boosts_of(table, who)
    new_form = form_among(added)

    old_boosts = list(before.boosts)
    if new_form:
        old_boosts = [boost for boost in old_boosts if not boost.form]
    # A form with no changes is the character's own shape, so it is not stored.
    new_boosts = [boost for boost in added if boost.changes]
    after = before.but(boosts=tuple(old_boosts + new_boosts))

    if len(after.boosts) > MAX_BOOSTS:
        raise Refusal(TOO_MANY)
    is_form_alone = len(added) == 1  # `Crinos, dex +1` still boosts someone who is in Crinos.
    if new_form and is_form_alone and after.form == before.form:
        raise NoChange(f"{who} is in {bold(new_form.form)} already.")
    # `totals` leaves out a trait whose boosts cancel each other out, as `dex +1` and `dex -1` do.
    if not after.form and not after.totals:
        after = after.but(boosts=())

    trait_changes = _save_and_describe(table, after)
    if new_form:
        return Report(f"{who} shifts to {bold(new_form.form)}", trait_changes)
    if not trait_changes:
        raise Refusal(f"That leaves the traits of {who} as they are.")
    return Report(f"{who}, for now: **{trait_changes}**")


def _save_and_describe(table: Table, boosts: Boosts) -> str:
    """Store the boosts, and return in words how that changes the character's traits."""
    before = traits_of(table, boosts.holder)
    if boosts.boosts:
        table.add(boosts)
    else:
        table.remove(boosts)
    table.fire_event(TraitsChanged(boosts.holder))
    after = traits_of(table, boosts.holder)
    return _describe_changes(before, after)


def _describe_changes(before: Mapping[str, int], after: Mapping[str, int]) -> str:
    """Write each rating that differs, as in `Strength 2 → 6`. A missing trait counts as 0."""
    all_traits = {**before, **after}
    changes = []
    for trait in all_traits:
        old_rating = before.get(trait, 0)
        new_rating = after.get(trait, 0)
        if old_rating != new_rating:
            changes.append(f"{escape(trait)} {old_rating} → {new_rating}")
    return join_with_dots(*changes)


def end_boosts_of(table: Table, who: Person) -> None:
    """End the character's boosts as part of another move, and add a line that says so."""
    for boosts in table.held_by(Boosts, who):
        table.say_secretly_if_npc(who).change(f"{who} is no longer boosted: {boosts.state}")
        _save_and_describe(table, boosts.but(boosts=()))


def offer_to_end(table: Table, event: FightOver) -> None:
    """Offer End boosts when a fight ends, if the actor can see that a fighter is still boosted."""
    boosted_people = [who for who in event.fight.people() if table.seen.held_by(Boosts, who)]
    if not boosted_people:
        return
    is_private = _are_all_npcs(boosted_people)
    if is_private:
        table.to_actor.verdict("NPCs of that fight are still boosted.")
    table.offer(EndBoosts(event.fight.id), private=is_private)


def end_after_fight(table: Table, fight_id: str) -> None:
    """End the boosts of those who were in a fight. A player ends only their own characters'."""
    fight = table.get(Fight, fight_id)
    fighters = fight.people() if fight else []
    boosted_people = [who for who in fighters if table.held_by(Boosts, who)]
    if not table.is_gm:
        boosted_people = [who for who in boosted_people if who.member == table.me.member]
    if not boosted_people:
        raise Refusal("No boost from that fight is left for you to end.")

    with table.secretly(secret=_are_all_npcs(boosted_people)):
        table.say.verdict(f"{table.me} ends the fight's boosts.")
    for who in boosted_people:
        end_boosts_of(table, who)
