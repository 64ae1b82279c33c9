"""Read plain dice with a character's traits and macros in them, such as `d10+dex`.

A trait is a rating on their sheet, and a macro is a roll that they have saved under a name.
"""

import re
from typing import NamedTuple

from bot.features.ratings.traits import MAX_TERMS, Ratings, ratings_of, split_dice_and_note
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.text import quote, require_short_dice
from bot.table.values import Person
from rules import RuleError, notation
from rules.notation import Expression

# The quantifiers `*+` and `++` never backtrack, so a long text stays quick.
SIGNS_AND_OPENING_BRACKETS = r"[-+({]*+"  # the `-(` of `-(2d6)`, or nothing
START_OF_DICE = r"\d*+d[\d%f]"  # `4d6`, `d%` or `4df`
WOD_POOL = r"\d++wod"  # `5wod`
# The `6#` of `6#4d6`.
REPEAT_MARK = re.compile(
    rf"""
    ( (?:^|;) [ ]*+ \d++ )                      # a number at the start of a roll
    [ ]*+ [#＃] [ ]*+                            # the mark, in its usual or its full-width form
    (?= {SIGNS_AND_OPENING_BRACKETS} {START_OF_DICE} | {WOD_POOL} )  # only before dice
    """,
    re.IGNORECASE | re.VERBOSE,
)
# The `2d` of `2d6`, or the start of `d20` or `d%`.
ANY_DICE = re.compile(r"(?i)\dd|\bd[\d%]")

EXAMPLE = "Type dice such as `2d6+3`, and put any note after #."
MAX_UNKNOWN_WORDS = 40
"""A limit on work, since each unknown word costs several searches of the sheet.

A comment may hold a few such words, but no real roll has this many.
"""


class ParsedDice(NamedTuple):
    """Plain dice that are ready to roll, with their note and what they take from a sheet."""

    expressions: list[Expression]
    note: str
    traits: list[str]
    """The traits that the dice name, each with its rating."""
    boosted: list[str]
    """Those of `traits` whose rating a boost has changed for a while."""
    macros: list[str]
    """The macros that the dice name."""


def read_dice(
    table: Table,
    who: Person,
    typed: str,
    *,
    labelled: bool = False,
    needs_dice: bool = True,
    ratings: Ratings | None = None,
) -> ParsedDice:
    """Parse typed dice, with each trait and macro replaced by what it stands for.

    labelled: write an NPC's ratings with their names, as in `3[Dexterity]`, for a roll that only
        the GMs see. A player's ratings always have their names.
    needs_dice: refuse a sum of traits that has no dice.
    ratings: the traits and macros to use in place of the character's own.
    """
    if ratings is None:
        ratings = ratings_of(table, who)
    text, note = split_rolls(typed)

    macros_typed_alone = []
    macro = ratings.saved_macro_name(text)
    if macro:  # Only a macro that is typed alone may hold several rolls, or a repeat like `6x`.
        macros_typed_alone.append(macro)
        text, macro_note = split_rolls(ratings.macros[macro])
        ratings = ratings.without_macro(macro)  # A macro cannot name itself.
        if not note:
            note = macro_note or macro  # With no note anywhere, the macro's name serves as one.

    resolver = _NameResolver(ratings, shows_trait_names=labelled or not who.is_npc)
    try:
        expressions = notation.parse(text, resolver)
    except RuleError:
        if resolver.unknown_words and ANY_DICE.search(text):
            # `find` refuses the unknown word with a more helpful message, which suggests a trait.
            ratings.find(resolver.unknown_words[0], EXAMPLE)
        raise

    if needs_dice and resolver.traits:
        has_dice = any(expression.has_dice for expression in expressions)
        if not has_dice:
            raise Refusal(f"{quote(text)} has no dice. Add some, as in `d10+dex`, or see `/wod`.")
    return ParsedDice(
        expressions=expressions,
        note=note,
        traits=resolver.traits,
        boosted=resolver.boosted,
        macros=macros_typed_alone + resolver.macros,
    )


def with_repeats_marked(typed: str) -> str:
    """Rewrite `6#4d6` as `6x 4d6`, so that its # is not taken for the start of a note."""
    return REPEAT_MARK.sub(r"\1x ", typed)


def split_rolls(typed: str) -> tuple[str, str]:
    """Return the text's rolls joined by `;`, and its notes joined the same way.

    Each line may have a roll, and then a note after a #.
    """
    rolls = []
    notes = []
    for line in typed.splitlines():
        dice, note = split_dice_and_note(with_repeats_marked(line))
        if dice:
            rolls.append(dice)
        if note.strip():
            notes.append(note.strip())
    all_rolls = "; ".join(rolls)
    require_short_dice(all_rolls)
    return all_rolls, "; ".join(notes)


class _NameResolver:
    """Turns traits and macros into notation for `notation.parse`, and records those it meets."""

    def __init__(self, ratings: Ratings, *, shows_trait_names: bool) -> None:
        self._ratings = ratings
        self._shows_trait_names = shows_trait_names
        self.traits: list[str] = []
        self.boosted: list[str] = []
        self.macros: list[str] = []
        self.unknown_words: list[str] = []
        """The single words that named nothing, and so may be misspelt traits."""

    def __call__(self, words: str) -> str | None:
        """Return the notation that the words stand for, or None if they name nothing."""
        macro = self._ratings.saved_macro_name(words)
        if macro:
            return self._resolve_macro(macro)
        if self._ratings.matching(words):
            trait = self._ratings.find(words, EXAMPLE)  # This refuses words that fit several.
            return self._resolve_trait(trait)

        # The parser tries `dex for luck`, `dex for` and `dex`. Only the last is worth recording.
        is_one_word = " " not in words and "-" not in words
        if is_one_word:
            self.unknown_words.append(words)
        if len(self.unknown_words) > MAX_UNKNOWN_WORDS:
            raise RuleError(f"That has too many words that I do not know. {EXAMPLE}")
        return None

    def _resolve_trait(self, trait: str) -> str:
        """Return a trait's rating as notation, such as `3[Dexterity]` or `(-1)`."""
        rating = self._ratings.traits[trait]
        trait_with_rating = self._ratings.label(trait)
        self.traits.append(trait_with_rating)
        if trait in self._ratings.boost_breakdowns:
            self.boosted.append(trait_with_rating)

        number = f"({rating})" if rating < 0 else str(rating)
        if not self._shows_trait_names:
            return number
        label = trait.replace("[", "").replace("]", "")  # A label cannot hold square brackets.
        return f"{number}[{label}]"

    def _resolve_macro(self, macro: str) -> str:
        """Return a macro's dice in brackets, with the names in them resolved too."""
        self.macros.append(macro)
        if len(self.macros) > MAX_TERMS:
            raise Refusal(f"One command names at most {MAX_TERMS} macros.")

        outer_ratings = self._ratings
        roll, _note = split_rolls(outer_ratings.macros[macro])
        self._ratings = outer_ratings.without_macro(macro)  # A macro cannot name itself.
        dice = notation.dice_of(roll, names=self)
        self._ratings = outer_ratings
        return f"({dice})"
