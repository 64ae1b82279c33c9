"""Save, list and remove a character's macros, which are rolls as they were typed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, Self, TypeAlias

from pydantic import Field

from bot.features.dice.roll_text import split_rolls
from bot.features.ratings.traits import (
    LeftoverWords,
    Ratings,
    RatingSource,
    UnknownTrait,
    ratings_of,
)
from bot.features.ratings.weapons import SEMICOLON_BEFORE_CLAUSE, read_weapon
from bot.table.character import SheetPart
from bot.table.games import Games, trait_key
from bot.table.people import MOST_LISTED, find_person
from bot.table.refusal import Refusal
from bot.table.rights import acting_as, acting_as_several, blame_refusal_on, require_sheet_reader
from bot.table.rollers import UnableToRoll, rollers_of
from bot.table.table import Table
from bot.table.text import (
    MAX_NOTATION,
    bold,
    clean,
    count,
    escape,
    join_words,
    plain,
    quote,
    read_name,
    shorten,
)
from bot.table.tracker import Quota
from bot.table.typed import suggest
from bot.table.values import Name, Person
from bot.table.view import View
from rules import RuleError

MAX_MACROS = 50
LONGEST_REASON = 300

NAME_SHAPE = re.compile(
    r"[^\W\d]"  # a letter or an underscore,
    r"[^+*/()\[\]{},;:<>=@#!.]*"  # and then none of the symbols that mean something in a roll
)
DIE = r"m?d[\d%f]\d*"  # d20, d%, the Fudge die dF, or the Meta Die md8
ROLL_KEYWORD = "wp|spec|adv|dis|combat|auto|diff|vs"
ENDS_IN_NUMBER = r".* \d+"  # sword 2
ENDS_IN_SUBTRACTION = r".*-\d*"  # sword-2, sword-
RESERVED_NAME = re.compile(
    f"{DIE}|{ROLL_KEYWORD}|{ENDS_IN_NUMBER}|{ENDS_IN_SUBTRACTION}", re.IGNORECASE
)

RollText: TypeAlias = Annotated[str, Field(max_length=MAX_NOTATION)]


class Macros(RatingSource, SheetPart):
    """One character's saved rolls, by name. Any roll of theirs may use a name for its dice."""

    kind: str = "macros"
    holder: Person
    rolls: Annotated[dict[Name, RollText], Field(max_length=MAX_MACROS)] = Field(
        default_factory=dict
    )

    noun: ClassVar[str] = "set of macros"
    quota: ClassVar[Quota | None] = Quota(limit=200, plural_noun="characters with macros")
    order: ClassVar[int] = 1
    """Macros are added after tracks, since `added_to` needs the names of all the traits."""

    def added_to(self, ratings: Ratings, games: Games) -> Ratings:
        """Add the macros to `ratings`, which holds the names that the character's rolls may use.

        A macro with a clause such as `damage 2d6` after its pool of dice is added as a weapon too.
        """
        pools = {}
        weapons = {}
        for name, roll in self.rolls.items():
            weapon = read_weapon(roll, ratings.traits)
            pools[name] = weapon.pool
            has_clauses = weapon.pool != roll
            if has_clauses:
                weapons[name] = weapon
        return replace(ratings, macros=pools, weapons=weapons)

    def saved_name(self, typed: str) -> str | None:
        """Return a macro's name as it was saved, or None if there is no such macro."""
        key = trait_key(typed)
        for name in self.rolls:
            if trait_key(name) == key:
                return name
        return None

    def without(self, typed: str) -> Self:
        """Return a copy without the macro of that name, if there is one."""
        name_to_remove = self.saved_name(typed)
        other_rolls = {name: roll for name, roll in self.rolls.items() if name != name_to_remove}
        return self.but(rolls=other_rolls)

    def merged(self, other: Self) -> Self | None:
        """Combine two sets, for when an NPC's macros are given to a member who has some already.

        Where both have a name, this set's macro wins. Return None if there would be too many.
        """
        only_theirs = {
            name: roll for name, roll in other.rolls.items() if not self.saved_name(name)
        }
        rolls = only_theirs | self.rolls
        if len(rolls) > MAX_MACROS:
            return None
        return self.but(rolls=rolls)

    def summary(self, view: View) -> str:
        """List the macros' names in one line, for the reply to an undo."""
        names = ", ".join(escape(name) for name in self.rolls)
        return f"Macros of {self.holder}: {names}"


@dataclass(frozen=True)
class MacroSaved:
    """The event that a macro was saved.

    A fight automatically rolls macros of certain names, such as `initiative`. A listener to this
    event raises a refusal if the new macro has such a name, and a fight could not roll it.
    """

    who: Person
    name: str


def store(table: Table, typed_name: str, typed_roll: str, character: str | None) -> None:
    """Save a macro for one character or several. Refuse if any of them could not roll it."""
    people = acting_as_several(table, character)
    name = read_name(plain(typed_name))
    if not NAME_SHAPE.fullmatch(name) or RESERVED_NAME.fullmatch(name):
        raise Refusal(f"{quote(name)} could be read as dice. Choose a name like `sword`.")
    roll = _as_one_line(typed_roll)
    if not 0 < len(roll) <= MAX_NOTATION:
        raise Refusal(f"A macro's `roll` is 1 to {MAX_NOTATION} characters, like `dex+melee @6`.")

    for who in people:
        with blame_refusal_on(who, people):
            _save(table, who, name, roll)

    if people == [table.me]:
        table.say.verdict(f"{table.me} saved a macro.")
    else:
        _say_verdict(table, "saved a macro for", people)
    _say_on_sheets(table, people, f"{bold(name)}: {escape(roll)}")


def _as_one_line(typed_roll: str) -> str:
    """Join a roll's lines with semicolons, which separate rolls, and put all notes last.

    A line with a weapon's clause, such as `damage 2d6`, joins the roll before it with a comma.
    """
    if len(typed_roll.strip().splitlines()) <= 1:
        return clean(typed_roll)
    joined_lines, notes = split_rolls(typed_roll)  # It cleans the dice, but not the notes.
    rolls = SEMICOLON_BEFORE_CLAUSE.sub(", ", joined_lines)
    if notes:
        return clean(f"{rolls} # {notes}")
    return rolls


def _save(table: Table, who: Person, name: str, roll: str) -> None:
    """Store a macro, and then try it out by its name. A refusal discards the whole move."""
    macros = table.stored_or(Macros(holder=who))
    other_macros = macros.without(name)
    if len(other_macros.rolls) >= MAX_MACROS:
        raise Refusal(f"A character has at most {MAX_MACROS} macros. See `/macro remove`.")
    table.add(other_macros.but(rolls=other_macros.rolls | {name: roll}))

    try:
        table.fire_event(MacroSaved(who, name))
    except (Refusal, RuleError) as error:
        reason = _as_markdown(error)
        raise Refusal(f"Fights roll the macro {bold(name)}, and could not. {reason}") from None
    _require_readable(table, who, name)


def _require_readable(table: Table, who: Person, name: str) -> None:
    """Refuse a macro unless the roller of at least one game can read every word of it."""
    is_weapon = name in ratings_of(table, who).weapons
    no_target_number = None
    errors_by_game: dict[str, Refusal | RuleError] = {}
    for roller in rollers_of(table).values():
        try:
            if not is_weapon:
                roller.require_rollable(table, who, name, no_target_number)
            elif roller.require_rollable_attack:
                roller.require_rollable_attack(table, who, name)
            else:
                continue  # This game has no attacks.
        except UnableToRoll:  # The macro is sound, though the character cannot roll just now.
            return
        except (Refusal, RuleError) as error:
            errors_by_game[roller.name] = error
        else:
            return  # One game is enough.

    reasons = _explain_errors(errors_by_game)
    raise Refusal(f"No command could roll {bold(name)}, so it is not saved.\n{reasons}")


def _explain_errors(errors_by_game: dict[str, Refusal | RuleError]) -> str:
    """Give each different reason once. If there are several, say which games gave each."""
    games_by_reason: dict[str, list[str]] = {}
    reason_by_unknown_word: dict[str, str] = {}
    for game, error in errors_by_game.items():
        reason = _as_markdown(error)
        if isinstance(error, LeftoverWords):
            # This game read all but the last words, so its reason is the most useful.
            return reason
        if isinstance(error, UnknownTrait):
            # Games that fail on the same word share the first one's reason.
            reason = reason_by_unknown_word.setdefault(error.typed, reason)
        games_by_reason.setdefault(reason, []).append(f"`{game}`")

    if len(games_by_reason) == 1:
        (only_reason,) = games_by_reason
        return only_reason
    lines = [f"As {join_words(games, 'or')}: {reason}" for reason, games in games_by_reason.items()]
    return "\n".join(lines)


def _as_markdown(error: Refusal | RuleError) -> str:
    """Return an error's message. A refusal's is Markdown already, and a rule's is plain text."""
    if isinstance(error, Refusal):
        return str(error)
    return escape(shorten(str(error), LONGEST_REASON))


def _say_verdict(table: Table, deed: str, people: Sequence[Person]) -> None:
    """Say that the actor did a `deed`, such as "saved a macro for", to these people.

    Players' characters are named in public. NPCs are named only to the GMs.
    """
    player_characters = [who for who in people if who.member]
    npcs = [who for who in people if not who.member]
    if player_characters:
        table.say.verdict(f"{table.me} {deed} {_names_or_count(player_characters)}.")
    if npcs:
        table.to_gms.verdict(f"{table.me} {deed} {_names_or_count(npcs)}.")


def _names_or_count(people: Sequence[Person]) -> str:
    if len(people) > MOST_LISTED:
        return count(len(people), "character")
    return join_words(people)


def _say_on_sheets(table: Table, people: Sequence[Person], words: str) -> None:
    """Say the words in private to the GMs and to the characters' players."""
    # A player with several characters is told once. All NPCs have the member None, so the GMs are
    # told once for them all.
    one_character_per_player = {who.member: who for who in people}.values()
    has_several_readers = len(one_character_per_player) > 1
    for who in one_character_per_player:
        with table.on_sheet_of(who):
            if has_several_readers and who.member:
                table.say.words(f"{who}, {words}")
            else:
                table.say.words(words)


def remove(table: Table, typed: str, character: str | None) -> None:
    """Remove a macro from those of the named characters who have it."""
    people = acting_as_several(table, character)
    macro_sets = [table.stored_or(Macros(holder=who)) for who in people]
    name = read_name(typed)
    sets_with_macro = [macros for macros in macro_sets if macros.saved_name(name)]
    if not sets_with_macro:
        first_set = macro_sets[0]
        hint = suggest(name, first_set.rolls) or " See `/macro list`."
        raise Refusal(f"{first_set.holder} has no macro called {quote(name)}.{hint}")

    for macros in sets_with_macro:
        other_macros = macros.without(name)
        if other_macros.rolls:
            table.put(other_macros)
        else:
            table.remove(macros)

    holders = [macros.holder for macros in sets_with_macro]
    saved_name = sets_with_macro[0].saved_name(name)
    _say_verdict(table, "removed a macro from", holders)
    _say_on_sheets(table, holders, f"{bold(saved_name)} is removed.")


def show(table: Table, character: str | None) -> None:
    """List a character's macros for the actor, for `/macro list`."""
    if character is None:
        who = acting_as(table, character=None)
    else:
        who = find_person(table, character)
    require_sheet_reader(table, who)

    macros = table.stored_or(Macros(holder=who))
    if not macros.rolls:
        table.to_actor.verdict(
            "No macros yet. Save one like `/macro set name:sword roll:dex+melee @6`."
        )
        return
    table.to_actor.verdict(f"Macros of {macros.holder}: {len(macros.rolls)}")
    for name, roll in macros.rolls.items():
        table.to_actor.change(f"- {bold(name)}: {escape(roll)}")
