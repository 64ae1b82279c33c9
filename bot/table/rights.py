"""Who may press a button, and for whom the actor may act.

The actor, `table.me`, is the member who typed the command or pressed the button. A `Person` whose
`member` is None is an NPC. A *band* is a numbered group of NPCs, such as Ghoul 1 to 3.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeAlias

from bot.table.character import (
    character_in_play,
    characters_of,
)
from bot.table.people import (
    MOST_LISTED,
    WORDS_FOR_EVERYONE,
    band_called,
    find_people,
    find_person,
    group_called,
    known_people,
    people_called,
    with_commas_around_mentions,
)
from bot.table.refusal import NoGm, Refusal
from bot.table.table import Table
from bot.table.text import (
    fold,
    join_words,
    quote,
    split_names,
)
from bot.table.tracker import Tracker
from bot.table.typed import suggest
from bot.table.values import Person

MAX_PLAYED_AT_ONCE = 100


@dataclass(frozen=True)
class Anyone:
    """Anyone may press the button. Its handler may still refuse, say, someone not in the team."""


@dataclass(frozen=True)
class Holder:
    """Only the player of the character in the tracker's `acts_for`, or a GM, may press.

    That is usually the character who owns the tracker. If `acts_for` is None, anyone may press.
    """

    def check(self, table: Table, tracker_id: str) -> None:
        """Refuse anyone else. If the tracker is gone, leave it to the handler to say so."""
        tracker = table.get(Tracker, tracker_id)
        if tracker is None or tracker.acts_for is None:
            return
        is_hidden_from_actor = table.seen.get(Tracker, tracker_id) is None
        if is_hidden_from_actor:  # Say that it is gone, since the refusal below names its holder.
            raise Refusal("That is no longer at this table. See `/board`.")
        require_player_or_gm(table, tracker.acts_for, f"act for {tracker.acts_for}")


@dataclass(frozen=True)
class GmOnly:
    """Only a GM may press the button."""

    act: str
    """Completes the refusal "Only a GM can …"."""

    def check(self, table: Table, tracker_id: str) -> None:
        """Refuse anyone else. `tracker_id` is taken only to match `Holder.check`."""
        table.require_gm(self.act)


Right: TypeAlias = Anyone | Holder | GmOnly
ANYONE = Anyone()
HOLDER = Holder()


def acting_as(table: Table, character: str | None, among: Iterable[Person] = ()) -> Person:
    """Return whom the actor acts as: their own character or, for a GM, anyone they name.

    `character` is the typed name, if any. It is looked for first in `among`.
    """
    if character is None:
        return character_in_play(table, table.me)
    preferred = list(among)
    who = find_person(table, character, among=preferred)
    if who.member == table.me.member or table.is_gm:
        return who

    # At a table that never had a GM, a typed command for an NPC in `among` makes the actor the
    # first GM. Any other NPC may be only a typo, since `find_person` makes an NPC of an unknown
    # name. So then they are refused, and offered the button Become GM.
    if who.is_npc and table.never_had_gm:
        if who not in preferred:
            raise NoGm(f"play {quote(character)}, who is not one of your characters")
        table.require_or_become_gm("roll for an NPC")
        return who

    own_names = [sheet.name for sheet in characters_of(table, table.me.member)]
    advice = suggest(character, own_names) or " Leave `character` out, or see `/character list`."
    raise Refusal(
        f"{quote(character)} is not one of your characters, and only a GM acts for others.{advice}"
    )


def acting_as_several(table: Table, character: str | None) -> list[Person]:
    """Return whom the actor acts as, where `character` may be a list, a band or `everyone`."""
    if character is None:
        return [acting_as(table, character)]
    everyone = known_people(table)
    is_one_known_name = bool(people_called(character, everyone))
    if is_one_known_name:  # This comes first, since a name may look like a list or a band.
        return [acting_as(table, character)]
    if fold(character) in WORDS_FOR_EVERYONE:
        table.require_or_become_gm("act for everyone")
        return group_called(table, character)

    known_names = [person.name for person in everyone]
    names = split_names(with_commas_around_mentions(character), known_names)
    has_second_at_name = " @" in character  # "@Ana @Ben" is a list, though it has no comma.
    means_several = len(names) > 1 or bool(band_called(table, character)) or has_second_at_name
    if not means_several:
        return [acting_as(table, character)]

    people = find_people(table, character, most=MAX_PLAYED_AT_ONCE)
    if any(who.member != table.me.member for who in people):
        table.require_or_become_gm("act for others")
    return people


@contextmanager
def blame_refusal_on(who: Person, people: Sequence[Person]) -> Iterator[None]:
    """If a move is for several people, have a refusal in this block say that `who` caused it."""
    try:
        yield
    except Refusal as refusal:
        if len(people) > 1:
            refusal.message = f"Nothing changes for anyone, because of {who}. {refusal.message}"
        raise


def require_sheet_reader(table: Table, who: Person) -> None:
    """Refuse anyone who may not read this person's sheet."""
    if table.seen.shows_sheet_of(who):
        return
    if who.is_npc:  # For an NPC, use the refusal that names the GMs or offers Become GM.
        table.require_gm("read an NPC's figures")
    raise Refusal(f"Only the player of {who} and the GMs can read that sheet and its tracks.")


def require_player(table: Table, who: Person) -> None:
    """Refuse anyone but this person's player, or a GM who acts for them."""
    if who.member != table.me.member and not table.is_gm:
        raise Refusal(f"That is for {who} to do. Only a GM can act for someone else.")


def require_player_or_gm(table: Table, who: Person, act: str) -> None:
    """Do as `require_player`, but for an NPC offer Become GM if the table has none.

    `act` completes "Only a GM can …".
    """
    if who.is_npc:
        table.require_gm(act)
    require_player(table, who)


@dataclass(eq=False)
class MissingInput(Refusal):
    """A move needs a number, a pool or a name. After a button press, a form asks for it."""

    message: str
    who: Person | None
    """Whose number or pool is missing, or None if it is not known whom the actor acts for."""
    asked_about: str = ""
    """What the form is to ask for, such as the traits that a sheet lacks."""
    last_answer: str | None = None
    """What they answered when they were last asked for it."""
    candidates: Sequence[Person] = ()
    """If `who` is None, the characters for whom a GM may have pressed the button."""

    offers = ()  # `Refusal.__init__` would set this, but a dataclass does not call it.


def shown_name(table: Table, who: Person) -> str:
    """Name whoever acts, and the GM too if they act for an absent player."""
    if is_standing_in(table, who):
        return f"{who} (played by {table.me})"
    return str(who)


def say_entered_by(table: Table, who: Person) -> None:
    """Add "entered by <GM>" to the small print, if a GM changes another member's character."""
    if is_standing_in(table, who):
        table.say.small_print(f"entered by {table.me}")


def is_standing_in(table: Table, who: Person) -> bool:
    """Whether the actor would be acting for another member, which the card must say."""
    return not who.is_npc and who.member != table.me.member


def playable(table: Table, people: Sequence[Person]) -> list[Person]:
    """List those of the people whom the actor may act for, the likeliest first.

    That is the character whom they have in play, and then their other ones. For a GM the NPCs
    follow, and then the other players' characters.
    """
    current = character_in_play(table, table.me)
    own_characters = [who for who in people if who.member == table.me.member]
    own_characters.sort(key=lambda who: who.key == current.key, reverse=True)  # `current` first
    if not table.is_gm:
        return own_characters
    npcs = [who for who in people if who.is_npc]
    others_characters = [who for who in people if is_standing_in(table, who)]
    return own_characters + npcs + others_characters


def participant_to_act_as(
    table: Table,
    character: str | None,
    *,
    taking_part: Sequence[Person],
    awaited: Sequence[Person],
) -> Person:
    """Return whom the actor acts for, in something that several take part in.

    `character` is the name that they typed, if any. If nobody whom they may act for is awaited,
    the answer is their own character, for the caller to refuse.

    If only other players are awaited, a GM is asked whom they mean: the GM may just have pressed
    twice for their own character or NPC. The question is skipped if only one player is awaited,
    and no character or NPC of the GM's takes part.
    """
    if character is not None:
        return acting_as(table, character, among=taking_part)

    # For a GM, the NPCs count as their own.
    own_characters = [who for who in playable(table, taking_part) if not is_standing_in(table, who)]
    candidates = playable(table, awaited)
    if not candidates:
        _refuse_if_npc_lacks_gm(table, awaited)
        if own_characters:
            return own_characters[0]
        return character_in_play(table, table.me)

    likeliest = candidates[0]
    if not is_standing_in(table, likeliest):
        return likeliest
    # The actor is a GM, and only other members' characters are awaited.
    if len(candidates) == 1 and not own_characters:
        return likeliest
    names = join_words(candidates[:MOST_LISTED], "or")
    raise MissingInput(f"To act for {names}, give `character`.", who=None, candidates=candidates)


def _refuse_if_npc_lacks_gm(table: Table, awaited: Sequence[Person]) -> None:
    """If an NPC is awaited at a table that never had a GM, refuse and offer Become GM."""
    for who in awaited:
        if who.is_npc and table.never_had_gm:
            raise NoGm(f"roll for {who}")
