"""Add, remove and clear stored Complications.

A Complication hinders checks, and its stages are its severity. Its holder is a character, or None
if it is on the whole scene. Its `hinders` says whose checks it makes harder: the holder's own, or
those of their attackers.

What is said inside `table.secretly` is read only by the GMs. An NPC `has_appeared` once the players
of this scene have met them.
"""

from string import digits

from bot.features.fights.moves.lookup import belongs_to_scene
from bot.games.metaforce.moves.complication_text import (
    SPELLINGS,
    read_complication_name,
    read_name_and_number,
    usual_stages,
)
from bot.games.metaforce.trackers import Complication, Hinders
from bot.table.character import Character
from bot.table.people import find_person
from bot.table.refusal import Refusal
from bot.table.rights import acting_as, acting_as_several
from bot.table.table import Table
from bot.table.text import bold, count, fold, plain, quote, unquote
from bot.table.values import PLAYERS, Person
from rules.metaforce import TYPES

MOST_PLACES_LISTED = 10

DESCRIBING_TARGET = {kind.name for kind in TYPES if kind.describes_target}
"""The types that say how a target looks: far off, huge or tiny."""


def add(
    table: Table, typed: str, stages: int | None, character: str | None, hinders: Hinders | None
) -> None:
    """Put a Complication on the named characters or, as a GM, on the whole scene."""
    if character is None:
        table.require_or_become_gm(
            "put a Complication on the scene (for yourself, add `character:me`)"
        )
        name, stages = _read_name_and_stages(table, typed, stages)
        _add_to_one(table, name, stages, holder=None, hinders=hinders)
        return

    holders = acting_as_several(table, character)
    name, stages = _read_name_and_stages(table, typed, stages)
    if len(holders) == 1:
        _add_to_one(table, name, stages, holders[0], hinders)
    else:
        _add_to_several(table, name, stages, holders, hinders)


def _add_to_one(
    table: Table, name: str, stages: int, holder: Person | None, hinders: Hinders | None
) -> None:
    """Put a Complication on one character or, with no `holder`, on the scene."""
    is_secret = holder is not None and not table.has_appeared(holder)
    with table.secretly(is_secret):
        description = _store_and_describe(table, name, stages, holder, hinders)
        table.say.verdict(f"{table.me} set {description}")


def _add_to_several(
    table: Table, name: str, stages: int, holders: list[Person], hinders: Hinders | None
) -> None:
    """Put a Complication on each. Players are told nothing of NPCs whom they have not met."""
    public_holders = [holder for holder in holders if table.has_appeared(holder)]
    are_all_unmet = not public_holders
    counted_holders = holders if are_all_unmet else public_holders
    characters = count(len(counted_holders), "character")
    with table.secretly(are_all_unmet):
        table.say.verdict(f"{table.me} set {bold(name)} on {characters}.")

    for holder in holders:
        with table.secretly(holder not in public_holders):
            description = _store_and_describe(table, name, stages, holder, hinders)
            table.say.change(description)


def _store_and_describe(
    table: Table, name: str, stages: int, holder: Person | None, hinders: Hinders | None
) -> str:
    """Store a Complication, in place of any of the same name on the same holder."""
    new = Complication(name=name, holder=holder, stages=stages, by_gm=table.is_gm)
    old = table.in_same_slot(new)  # The one with the same name and holder, if any.
    if old:
        _authorise_change(table, old)
        new = new.but(id=old.id)
        hinders = hinders or old.hinders

    # On an NPC or the scene, a type such as Distant Target is taken to hinder attackers.
    if hinders is None and name in DESCRIBING_TARGET:
        is_on_target = holder is None or _is_npc(table, holder)
        if is_on_target:
            hinders = "attackers"
    new = new.but(hinders=hinders)
    table.add(new)

    description = f"{new.summary(table)}."
    if old:
        description += f" It was {old.stages}."
    return description


def _read_name_and_stages(table: Table, typed: str, stages: int | None) -> tuple[str, int]:
    """Read the options `name` and `stages`. The stages may be in either, or be left out."""
    # Quotes make a number part of the name, as in "Zone 5". But someone who types "cover 2" and
    # also gives `stages` means the game's own Cover, and has given its stages twice.
    unquoted, _was_quoted = unquote(typed)
    text = typed
    if stages and _names_listed_type(unquoted):
        text = unquoted

    name, stages_in_name = read_name_and_number(table, text, number_is="Stages")
    if not name or stages_in_name == 0:
        raise Refusal("Name the Complication and give it 1 stage or more, like `cover 2`.")
    if stages and stages_in_name and stages != stages_in_name:
        raise Refusal(
            f"Is {bold(name)} {stages_in_name}, as `name` says, "
            f"or {stages}, as `stages` says? Give one."
        )

    if stages:
        return name, stages
    if stages_in_name:
        return name, stages_in_name
    return name, usual_stages(text)


def _names_listed_type(text: str) -> bool:
    """Whether text such as `cover 2` names one of the game's own Complications."""
    without_number = plain(text).rstrip(digits)
    return any(fold(spelling) == fold(without_number) for spelling in SPELLINGS)


def _is_npc(table: Table, who: Person) -> bool:
    """Whether this is an NPC, or a character that a GM made with `/character` and so runs as one.

    A GM who has no sheet is only a member, rolling for themselves.
    """
    if who.is_npc:
        return True
    return who.member in table.gm_ids and bool(table.held_by(Character, who))


def _authorise_change(table: Table, complication: Complication) -> None:
    """Require a GM, unless it is on the actor's own character and no GM set it."""
    holder = complication.holder
    is_on_actor = holder is not None and holder.member == table.me.member
    if complication.by_gm or not is_on_actor:
        table.require_or_become_gm(f"change {complication} {complication.where}")


def remove(table: Table, typed: str, character: str | None) -> None:
    complication = _find_to_remove(table, typed, character)
    _authorise_change(table, complication)
    with table.secretly(_is_secret_from_players(table, complication)):
        table.say.verdict(
            f"{table.me} removed {complication} {complication.stages} {complication.where}."
        )
    table.remove(complication)


def _find_to_remove(table: Table, typed: str, character: str | None) -> Complication:
    """Find the one Complication that is meant, or refuse.

    With no `character`, take the actor's own, else the scene's, else the only one of that name.
    """
    first_match = table.find(Complication, read_complication_name(table, typed))
    name = first_match.name  # Others may have a Complication of the same name.
    seen = table.seen
    namesakes = seen.named(Complication, name)
    if not table.is_gm:  # A player must not learn of those that were set in another scene.
        namesakes = [
            complication for complication in namesakes if seen.belongs_on_list(complication)
        ]
    who = find_person(table, character or "me")
    if not namesakes:
        raise Refusal(
            f"There is no Complication called {quote(typed)} here. See `/complication list`."
        )

    on_character = table.held_by(Complication, who)
    candidates = [complication for complication in namesakes if complication in on_character]
    if not candidates and character is None:
        candidates = [complication for complication in namesakes if complication.holder is None]
        if not candidates:
            candidates = namesakes

    if len(candidates) != 1:
        places = ", ".join(complication.where for complication in namesakes[:MOST_PLACES_LISTED])
        if character and not candidates:
            raise Refusal(f"{bold(name)} is {places}, and not on {who}.")
        raise Refusal(f"{bold(name)} is {places}. Say which with `character`.")
    return candidates[0]


def _is_secret_from_players(table: Table, complication: Complication) -> bool:
    """Whether the actor is a GM, and the players here do not know of this Complication."""
    if not table.is_gm:
        return False
    players_view = table.seen_by(PLAYERS)
    is_hidden = players_view.visible_copy(complication) is None
    if is_hidden:
        return True
    # Players also do not know of a Complication that was set in another scene.
    return not players_view.belongs_on_list(complication)


def clear(table: Table, character: str | None) -> None:
    """Clear Complications: for a GM all in this scene, and for a player those that no GM set.

    With `character`, clear only that character's.
    """
    is_or_may_become_gm = table.is_gm or table.never_had_gm
    if character is None and is_or_may_become_gm:
        table.require_or_become_gm("clear the scene")
        stored = table.all(Complication)
        to_clear = [
            complication for complication in stored if belongs_to_scene(table, complication)
        ]
        where = "the scene" if table.scene else "the table"
    else:
        who = acting_as(table, character)
        to_clear = table.held_by(Complication, who)
        if not table.is_gm:
            to_clear = [complication for complication in to_clear if not complication.by_gm]
        where = str(who)
    if not to_clear:
        raise Refusal(f"There is no Complication on {where} that you can clear.")

    _say_cleared(table, to_clear, where)
    for complication in to_clear:
        table.remove(complication)


def _say_cleared(table: Table, complications: list[Complication], where: str) -> None:
    """Say how many were cleared. The players' count leaves out those that are secret from them."""
    public_count = 0
    for complication in complications:
        if not _is_secret_from_players(table, complication):
            public_count += 1
    full_count = len(complications)

    if public_count:
        table.say.verdict(f"{table.me} cleared {count(public_count, 'Complication')} from {where}.")
    if public_count < full_count:
        with table.secretly():
            table.say.verdict(
                f"{table.me} cleared {count(full_count, 'Complication')} from {where}."
            )
