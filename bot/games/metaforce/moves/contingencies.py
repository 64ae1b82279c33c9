"""Set and remove stored Contingencies.

A Contingency helps against one Complication (a hindrance), on checks that use one Metaphor (an
ability). Its `name` is that of the Complication, and its `holder` is the character who has it.

A sheet may list one as a trait, such as `Contingency (Cover) 3`. That does nothing until its
Metaphor is known. It is then stored as a `Contingency`, and the trait is taken off the sheet.
"""

from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass

from bot.games.metaforce.moves.complication_text import (
    read_complication_name,
    read_name_and_number,
)
from bot.games.metaforce.moves.metaphors import (
    metaphors_under_heading,
    possible_metaphors,
    read_metaphor,
)
from bot.games.metaforce.trackers import Contingency
from bot.games.metaforce.vocabulary import CONTINGENCY_TRAIT
from bot.table.character import Character, TraitsChanged
from bot.table.refusal import Offer, Refusal
from bot.table.rights import acting_as
from bot.table.table import Id, Table
from bot.table.text import bold, fold, read_name
from bot.table.typed import suggest
from bot.table.values import Person, short_hash

HASH_LENGTH = 8
"""A button's id has no room for the names of a trait and a Metaphor, so it holds their hashes."""


@dataclass(frozen=True)
class WhichMetaphor(Offer):
    """Lets a player say which Metaphor a sheet's Contingency belongs to."""

    sheet_id: str
    trait: str
    metaphors: tuple[str, ...]


def store(
    table: Table, complication: str, value: int, metaphor: str, character: str | None
) -> None:
    """Give a character a Contingency, for `/contingency set`."""
    # `complication` may be typed with a number, as in `cover 3`, which must agree with `value`.
    label_in_refusals = "A Contingency's value"
    name, value_in_name = read_name_and_number(table, complication, number_is=label_in_refusals)
    values_differ = value_in_name is not None and value_in_name != value
    if not name or values_differ:
        raise Refusal("`complication` takes a name such as `cover`; the number goes in `value`.")
    who = acting_as(table, character)
    metaphor_name = read_metaphor(table, who, metaphor)
    contingency = Contingency(name=name, holder=who, metaphor=metaphor_name, value=value)

    table.say_secretly_if_npc(who).verdict(f"{table.me} set a Contingency for {who}.")
    with table.on_sheet_of(who):  # Only their player and the GMs read what is said inside.
        _save_and_say(table, contingency)


def _save_and_say(table: Table, new: Contingency) -> None:
    """Store and announce a Contingency. Remove the sheet's traits for the same Complication."""
    old = table.in_same_slot(new)  # The one with the same holder, Complication and Metaphor.
    if old:
        table.add(new.but(id=old.id))  # With the same id, it replaces the old one.
    else:
        table.add(new)

    for sheet in table.held_by(Character, new.holder):
        complications_by_trait = _contingency_traits(table, sheet)
        stale_traits = [trait for trait, name in complications_by_trait.items() if name == new.name]
        if stale_traits:
            table.put(sheet.without(stale_traits))

    description = f"{new.summary(table)}."
    if old:
        description += f" It was {old.value}."
    table.say.words(description)


def _contingency_traits(table: Table, sheet: Character) -> dict[str, str]:
    """Find the traits such as `Contingency (Cover)`, each with its Complication."""
    complications_by_trait = {}
    for trait, rating in sheet.traits.items():
        match = CONTINGENCY_TRAIT.fullmatch(trait)
        if match and rating > 0:
            with suppress(Refusal):  # One whose Complication cannot be read stays a plain trait.
                complications_by_trait[trait] = read_complication_name(table, match["complication"])
    return complications_by_trait


def convert_sheet_traits(table: Table, event: TraitsChanged) -> None:
    """React to a changed sheet by converting its Contingency traits."""
    _convert_or_ask(table, event.who)


def _convert_or_ask(table: Table, who: Person) -> None:
    """Convert the Contingency traits on a character's sheet into stored Contingencies.

    If the sheet lists just one Metaphor, they all get that. Otherwise ask the actor which Metaphor
    the first of them belongs to.
    """
    for sheet in table.held_by(Character, who):
        traits = list(_contingency_traits(table, sheet))
        if not traits:
            continue
        metaphors = possible_metaphors(table, sheet)
        # Without a heading of Metaphors on the sheet, the possible ones are only a guess.
        if len(metaphors) == 1 and metaphors_under_heading(table, who):
            with table.on_sheet_of(who):
                for trait in traits:
                    _convert_trait(table, sheet, trait, metaphors[0])
        else:
            table.to_actor.words(_question_about(traits[0]))
            table.offer(WhichMetaphor(sheet.id, traits[0], tuple(metaphors)), private=True)


def require_metaphors_chosen(table: Table, who: Person, complications: Collection[str]) -> None:
    """Refuse a check if a Contingency for one of its Complications still lacks its Metaphor."""
    for sheet in table.held_by(Character, who):
        for trait, complication in _contingency_traits(table, sheet).items():
            if complication in complications:
                metaphors = tuple(possible_metaphors(table, sheet))
                question = _question_about(trait)
                raise Refusal(
                    f"{question} Pick one or use `/contingency set`, and roll again.",
                    WhichMetaphor(sheet.id, trait, metaphors),
                )


def _question_about(trait: str) -> str:
    return f"Which Metaphor does {bold(trait)} belong to?"


def _convert_trait(table: Table, sheet: Character, trait: str, metaphor: str) -> None:
    """Turn a sheet's trait into a stored Contingency of this Metaphor, and say so."""
    complication = _contingency_traits(table, sheet)[trait]
    contingency = Contingency(
        name=complication, holder=sheet.holder, metaphor=metaphor, value=sheet.traits[trait]
    )
    _save_and_say(table, contingency)


def pick_metaphor(table: Table, sheet_id: str, trait_hash: str, metaphor_hash: str) -> None:
    """Give a sheet's Contingency the Metaphor whose button was pressed, and ask about the next."""
    sheet = table.find(Character, Id(sheet_id))
    trait = _find_by_hash(_contingency_traits(table, sheet), trait_hash)
    metaphor = _find_by_hash(possible_metaphors(table, sheet), metaphor_hash)
    if trait is None or metaphor is None:
        raise Refusal("That Contingency has its Metaphor already. See `/contingency list`.")

    table.say_secretly_if_npc(sheet.holder).verdict(f"{table.me} set a Contingency for {sheet}.")
    with table.on_sheet_of(sheet.holder):
        _convert_trait(table, sheet, trait, metaphor)
    _convert_or_ask(table, sheet.holder)


def _find_by_hash(names: Iterable[str], name_hash: str) -> str | None:
    for name in names:
        if short_hash(name, HASH_LENGTH) == name_hash:
            return name
    return None


def remove(table: Table, complication: str, metaphor: str | None, character: str | None) -> None:
    """Remove a character's Contingencies for a Complication, or only that of one Metaphor."""
    who = acting_as(table, character)
    name = read_complication_name(table, complication)
    contingencies = table.held_by(Contingency, who)
    metaphor_name = None if metaphor is None else read_name(metaphor, "Metaphor")

    to_remove = []
    for contingency in contingencies:
        if contingency.name != name:
            continue
        if metaphor_name is None or fold(metaphor_name) == fold(contingency.metaphor):
            to_remove.append(contingency)

    if not to_remove:
        known_names = []
        for contingency in contingencies:
            known_names += [contingency.name, contingency.metaphor]
        hint = suggest(metaphor_name or name, known_names)
        raise Refusal(f"{who} has no such Contingency.{hint} See `/contingency list`.")

    table.say_secretly_if_npc(who).verdict(f"{table.me} removed a Contingency from {who}.")
    for contingency in to_remove:
        table.remove(contingency)
        with table.on_sheet_of(who):
            table.say.words(f"Removed: {contingency.summary(table)}.")
