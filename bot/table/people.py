"""Work out whom a typed name means.

A person is a member, a member's character, or an NPC, whose `member` is None. Names are compared
by their `fold`, which ignores case and spacing. A *band* is a numbered group of NPCs, such as
Ghoul 1 to 3. The *actor*, `table.me`, is the member who typed the name. `table.seen` is the table
without what is secret from the actor, such as an NPC who has not appeared.
"""

import re
from collections.abc import Iterable, Sequence
from operator import attrgetter

from bot.table.character import (
    Character,
    Npc,
    character_in_play,
    namesake_notice,
    npc_called,
    npcs_in,
)
from bot.table.refusal import Refusal, UnknownNames
from bot.table.table import Id, Table
from bot.table.text import (
    MAX_NAME,
    escape,
    fold,
    join_words,
    quote,
    read_name,
    split_list,
    split_names,
    unquote,
)
from bot.table.typed import refuse_near_miss
from bot.table.values import SNOWFLAKE_LIMIT, Person, without_repeats

MAX_NICKNAME = 32
MAX_TYPED_NAME = 4 * MAX_NAME
"""Longer text is nobody's name, and is not worth folding to find that out."""
MOST_LISTED = 20
"""How many names a refusal lists."""
WORDS_FOR_EVERYONE = ("everyone", "everybody", "all", "@everyone")

MENTION = re.compile(r"<@!?(?P<member_id>[1-9][0-9]{0,18})>")  # "<@123>" or "<@!123>"
AT_AFTER_SPACE = re.compile(r"(?<= )@")  # The second "@" of "@Ana @Ben"
BAND_NUMBER = re.compile(r" \d+$")  # The " 2" of "Ghoul 2"


# Who is at the table


def known_people(table: Table) -> list[Person]:
    """List everyone who can be named here: characters, then members, then NPCs."""
    people = []
    for sheet in sorted(table.unordered(Character), key=attrgetter("name")):
        # `isinstance` is slow on pydantic's classes, and `Npc` has no subclass.
        is_unmet_npc = type(sheet) is Npc and not sheet.has_appeared(table)
        if not is_unmet_npc:
            people.append(sheet.holder)
    people += table.members
    # For a GM, this adds the NPCs who have not appeared.
    people_in_trackers = table.people() if table.is_gm else table.seen.people()
    people += people_in_trackers

    # A member and their first character share a key. Keep both, so that either name can be typed.
    distinct = {(person.key, person.name): person for person in people}
    players = [person for person in distinct.values() if person.member]
    npcs = [person for person in distinct.values() if not person.member]
    npcs.sort(key=attrgetter("name"))
    return players + npcs


def member_by_id(table: Table, member: int) -> Person:
    """Return the character whom this member plays, or the member if none. Refuse a bot."""
    if member in table.actor.mentioned_bots:
        raise Refusal("A bot cannot play or run a table. Name a person.")
    name = _name_of_member(table, member)
    return character_in_play(table, Person.of_member(member, name))


def _name_of_member(table: Table, member: int) -> str:
    """Return the name that came with a mention, or else the one that they last played under."""
    if member in table.actor.mentioned:
        return table.actor.mentioned[member]
    for person in table.members:
        if person.member == member:
            return person.name
    return ""


def players_in_play(table: Table) -> list[Person]:
    """List whom `everyone` means: the character of each player who has been in this scene."""
    if table.state.server is None:  # In a DM the GM is the only player too.
        return [character_in_play(table, table.me)]

    gm_ids = table.gm_ids
    only_named_by_others = table.attendance.named
    names = {person.member: person.name for person in (*only_named_by_others, *table.members)}
    players = []
    for member in table.attendance.members:
        if member not in gm_ids:
            player = Person.of_member(member, names.get(member, ""))
            players.append(character_in_play(table, player))
    return sorted(players, key=attrgetter("name", "key"))


def is_in_scene(table: Table, who: Person) -> bool:
    """Whether a character is in play here, or an NPC has appeared here."""
    if who.is_npc:
        return table.has_appeared(who)
    if who.member not in table.attendance.members:
        return False
    return member_by_id(table, who.member).key == who.key


# One typed name


def find_person(table: Table, typed: str, among: Iterable[Person] = ()) -> Person:
    """Return whom a name means.

    It tries `among`, those known here and the server's members, and else makes a new NPC.
    """
    preferred = list(among)
    return _find_person(table, typed, preferred=preferred, everyone=preferred + known_people(table))


def target_called(table: Table, typed: str, among: Iterable[Person] = ()) -> Person:
    """Find whom an attack is aimed at, as `find_person` does.

    Refuse the name of a band that the actor has not met, without revealing who is in it.
    """
    preferred = list(among)
    who = find_person(table, typed, among=preferred)
    if not who.is_npc:
        return who
    is_existing_npc = (
        who in preferred or who in known_people(table) or bool(table.held_by(Npc, who))
    )
    if is_existing_npc:
        return who
    # The name would make a new NPC. It may be that of a secret band, as Ghoul is for Ghoul 1 to 3.
    _, is_quoted = unquote(typed)
    if not is_quoted and _band_among(typed, npcs_in(table).values()):  # Secret NPCs count too.
        raise Refusal(
            f"Which {quote(typed)}? Type the whole name, as the GM gave it. "
            "For a new NPC of that name, type it inside double quotes."
        )
    return who


def _find_person(
    table: Table, typed: str, *, preferred: list[Person], everyone: list[Person]
) -> Person:
    """Find a person by the key that a button gave, a mention, a quoted name or a plain one.

    A plain name is looked for in `preferred` first. `everyone` must include those people too.
    """
    if isinstance(typed, Id):
        for person in everyone:
            if person.key == typed:
                return person
        raise Refusal("Whoever that was for is no longer at this table.")

    name, is_quoted = unquote(typed)
    if len(name) > MAX_TYPED_NAME:
        raise Refusal(f"Name one character here, in at most {MAX_NAME} characters.")
    mention = MENTION.fullmatch(name)
    if mention and int(mention["member_id"]) < SNOWFLAKE_LIMIT:  # A larger number is no Discord id.
        return member_by_id(table, int(mention["member_id"]))
    if is_quoted:
        return _find_quoted(table, name, everyone)

    preferred_matches = people_called(name, preferred)
    if preferred_matches:  # These stand for themselves, whomever their member plays now.
        refuse_npc_namesake(table, name, preferred_matches)
        return _choose_namesake(table, name, preferred_matches)
    matches = people_called(name, everyone)
    if not matches:
        return _find_unknown_name(table, name, everyone)
    refuse_npc_namesake(table, name, matches)
    who = _choose_namesake(table, name, matches)
    if who in table.members:  # A member's own name stands for the character whom they play.
        who = character_in_play(table, who)
    _flag_npc_namesakes(table, name, who)
    return who


def refuse_npc_namesake(table: Table, name: str, namesakes: Sequence[Person]) -> None:
    """Ask a GM which is meant, if a player and an NPC with a sheet both have the typed name."""
    if not table.is_gm:
        return
    has_player = any(person.member for person in namesakes)
    has_npc = any(person.is_npc and table.held_by(Npc, person) for person in namesakes)
    if has_player and has_npc:
        shown = escape(name)
        raise Refusal(
            f"Which {quote(name)}? For the NPC, type it inside double quotes: "
            f'"{shown}". For the player\'s character, put @ before it.'
        )


def _find_quoted(table: Table, name: str, everyone: list[Person]) -> Person:
    """Read a name in quotes as an NPC's, or else a character's, but never a member's own name."""
    matches = people_called(name, everyone)
    npcs = [person for person in matches if person.is_npc]
    players = [person for person in matches if not person.is_npc]
    for person in npcs + players:
        if not _is_members_own_name(table, person):
            return person
    return _new_npc(table, name)


def _find_unknown_name(table: Table, name: str, everyone: list[Person]) -> Person:
    """Read a name that nobody at the table has: `me`, a member of the server, or a new NPC."""
    if fold(name) == "me":
        return character_in_play(table, table.me)
    if fold(name) in WORDS_FOR_EVERYONE:
        raise Refusal(f"Name one character here, not {quote(name)}.")
    band = band_called(table, name)
    if band:
        raise Refusal(f"{quote(name)} is {join_words(band[:MOST_LISTED])}. Name one of them.")

    member = _find_server_member(table, name)
    if member:
        who = character_in_play(table, member)
        _flag_npc_namesakes(table, name, who)
        return who

    _refuse_list_of_names(table, name, everyone)
    npc_name = read_name(name)
    known_names = [person.name for person in everyone]
    # Refuse a likely typo for a known name, and with `parts` also "Anna" for "Anna Bell".
    refuse_near_miss(npc_name, known_names, what="character", parts=True)
    return _new_npc(table, npc_name)


def people_called(name: str, people: Iterable[Person]) -> list[Person]:
    """List the people who have this name. `@Name` is never an NPC."""
    if len(name) > MAX_TYPED_NAME:
        return []
    spellings = {fold(name), fold(name.removeprefix("@"))}
    spellings.discard("")
    matches = [person for person in people if fold(person.name) in spellings]
    if name.startswith("@"):
        return [person for person in matches if person.member]
    return matches


def _is_members_own_name(table: Table, person: Person) -> bool:
    """Whether this person has their member's own name, and not a character's or an NPC's."""
    if person.is_npc:
        return False
    has_sheet = bool(table.held_by(Character, person))
    if not has_sheet:  # Every character has one, so this is the member.
        return True
    own_names = [fold(member.name) for member in table.members if member.member == person.member]
    return fold(person.name) in own_names


def _choose_namesake(table: Table, name: str, namesakes: Sequence[Person]) -> Person:
    """Choose among people who all have the same name. Usually that is the first of them.

    If several members have it as their own name, choose the actor if they are one, or else refuse.
    """
    member_ids = {person.member for person in namesakes if person.member}
    is_ambiguous = len(member_ids) > 1 and _is_members_own_name(table, namesakes[0])
    if not is_ambiguous:
        return namesakes[0]
    for person in namesakes:
        if person.member == table.me.member:
            return person
    raise Refusal(
        f"{len(member_ids)} members are called {quote(name)}. Type @ and pick one from the list."
    )


def _find_server_member(table: Table, name: str) -> Person | None:
    """Return the server's member of this name, or None.

    Refuse an `@Name` that is nobody's, and any name that Discord could not be asked about.
    """
    _require_looked_up(table, [name])
    nickname = name.removeprefix("@")
    members = table.actor.members_by_name.get(fold(nickname), ())
    if members:
        member = _choose_namesake(table, name, members)
        # The reply says this once, with every name that was found in place of the {}.
        table.reply.explain_name("Found among this server's members: {}.", name=member)
        return member

    has_lookup_failed = members is None  # A lookup that found nobody leaves an empty tuple.
    if name.startswith(("@", "<@")):
        cause = "I could not look up" if has_lookup_failed else "This server has no member called"
        raise Refusal(
            f"{cause} {quote(name)}. Pick members from the list that appears as you type @."
        )
    if has_lookup_failed:
        raise Refusal(
            f"I could not look up whether {quote(name)} is a member. Pick members from the list "
            "that appears as you type @, and put each new NPC's name in double quotes."
        )
    return None


def _require_looked_up(table: Table, names: Iterable[str]) -> None:
    """Raise `UnknownNames` if Discord has yet to be asked about any of these names.

    The code that runs the move then looks them up, and runs it again.
    """
    to_look_up = []
    for name in names:
        nickname = name.removeprefix("@")
        could_be_nickname = 0 < len(nickname) <= MAX_NICKNAME
        if could_be_nickname and fold(nickname) not in table.actor.members_by_name:
            to_look_up.append(nickname)
    is_in_dm = table.state.server is None
    if to_look_up and not is_in_dm:
        raise UnknownNames(to_look_up)


def _refuse_list_of_names(table: Table, name: str, everyone: list[Person]) -> None:
    """Keep a list of names from becoming one new NPC.

    "Smith and Wesson" is allowed as one name, unless either part is a name by itself.
    """
    parts = split_names(name, known=())[:MOST_LISTED]  # It splits at commas and at "and".
    if len(parts) < 2:
        return
    has_commas = len(split_list(name)) > 1
    if has_commas or any(_is_name_by_itself(table, part, everyone) for part in parts):
        choices = join_words([quote(part) for part in parts], "or")
        raise Refusal(
            f"Which one: {choices}? Name one at a time. "
            "For one NPC of that whole name, type it inside double quotes."
        )


def _is_name_by_itself(table: Table, typed: str, everyone: list[Person]) -> bool:
    """Whether this names a person or a band here, or ends in a number as Ghoul 2 does."""
    if people_called(typed, everyone) or band_called(table, typed):
        return True
    return typed[-1].isdigit()


def _flag_npc_namesakes(table: Table, name: str, who: Person) -> None:
    """If the name was read as a member's, have the reply point out any NPC who has it too."""
    if not who.member:
        return
    npcs = npcs_in(table.seen).values()
    for npc in people_called(name.removeprefix("@"), npcs):
        table.reply.flag_possible_member(npc, namesake_notice(npc))


def _new_npc(table: Table, name: str) -> Person:
    """Return an NPC of this name, and have the reply point it out in case a member was meant."""
    npc = npc_called(name)
    table.reply.flag_possible_member(npc, f"{npc} is a new NPC.")
    return npc


# Lists of names, and bands


def find_people(table: Table, typed: str, most: int, among: Iterable[Person] = ()) -> list[Person]:
    """List once each person in a list of mentions, names and bands. An @Name needs no comma."""
    preferred = list(among)
    everyone = preferred + known_people(table)
    with_commas = AT_AFTER_SPACE.sub(",@", with_commas_around_mentions(typed))
    names = split_names(with_commas, known=[person.name for person in everyone])

    # Any more names than `most` are refused below, so they need no search.
    groups, unknown_names = _groups_and_unknown_names(table, names[:most], everyone)

    headcount = 0
    for name in names:
        headcount += len(groups[name]) if name in groups else 1
    if headcount > most:
        raise Refusal(f"Name at most {most} people.")

    # Discord is asked about all the unknown names at once.
    _require_looked_up(table, [name for name in unknown_names if _is_plain_name(name)])

    people = []
    for name in names:
        if name in groups:
            people += groups[name]
        else:
            people.append(_find_person(table, name, preferred=preferred, everyone=everyone))
    return without_repeats(people)


def _groups_and_unknown_names(
    table: Table, names: Sequence[str], everyone: list[Person]
) -> tuple[dict[str, list[Person]], list[str]]:
    """Sort the names that nobody here has into those of groups (bands or `everyone`), and others.

    Return each group's people by its name, and the other names without repeats.
    """
    groups = {}
    unknown_names = []
    for name in names:
        if people_called(name, everyone):
            continue
        group = group_called(table, name)
        if group:
            groups[name] = group
        elif name not in unknown_names:
            unknown_names.append(name)
    return groups, unknown_names


def with_commas_around_mentions(typed: str) -> str:
    """Turn `<@1> Ana` into `,<@1>, Ana`, so that each mention is an item of the list."""
    return MENTION.sub(r",\g<0>,", typed)


def _is_plain_name(name: str) -> bool:
    _, is_quoted = unquote(name)
    return not is_quoted and not MENTION.fullmatch(name)


def means_everyone(table: Table, typed: str) -> bool:
    """Whether a list of people is just the word `everyone`, and that is nobody's name."""
    return fold(typed) in WORDS_FOR_EVERYONE and not people_called(typed, known_people(table))


def group_called(table: Table, name: str) -> list[Person]:
    """Return a band of NPCs, or every player's character for `everyone`, or else nobody."""
    if fold(name) not in WORDS_FOR_EVERYONE:
        return band_called(table, name)
    players = players_in_play(table)
    if not players:
        raise Refusal("No player has played here yet. Name them, with commas.")
    return players


def band_called(table: Table, name: str) -> list[Person]:
    """Return Ghoul 1 to 3 for `Ghoul` or `Ghouls`, as far as the actor knows of them."""
    npcs_by_key = npcs_in(table.seen)
    # `table.seen` hides every NPC's sheet from a player, even if the player has met that NPC.
    for sheet in table.unordered(Npc):
        if table.is_gm or sheet.has_appeared(table):
            npcs_by_key[sheet.holder.key] = sheet.holder
    return _band_among(name, npcs_by_key.values())


def _band_among(name: str, npcs: Iterable[Person]) -> list[Person]:
    if len(name) > MAX_TYPED_NAME:
        return []
    spellings = {fold(name), fold(name).removesuffix("s")}
    band = []
    for npc in npcs:
        if BAND_NUMBER.search(npc.name):
            band_name = BAND_NUMBER.sub("", npc.name)
            if fold(band_name) in spellings:
                band.append(npc)
    # Shorter names first, so that Ghoul 9 comes before Ghoul 10.
    return sorted(band, key=lambda npc: (len(npc.name), npc.name))
