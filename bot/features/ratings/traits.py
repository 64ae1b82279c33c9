"""Find a trait on a sheet, and add traits up in a pool.

`ratings_of` gathers all that a character's dice can name. With that, `add_up` turns `dex+brawl-1`
into a total of 4 and the breakdown `Dexterity 3 + Brawl 2 − 1`.

A *pool* is the number of dice to roll, and a *macro* is a roll that was saved under a name.
A *boost* is a temporary change to a rating, and a *track* is points that are spent, such as Blood.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import ClassVar, NamedTuple, Self, TypeAlias

from bot.features.ratings.weapons import Weapon
from bot.table.character import Character, Npc, PersonalTracker
from bot.table.games import Games, Vocabulary, matching_traits, trait_key
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.text import MAX_NOTATION, bold, clean, escape, join_words, quote, shorten, split_note
from bot.table.tracker import Tracker
from bot.table.typed import suggest, typo_for
from bot.table.values import Person
from bot.table.view import View

AFTER_A_NAME = r"(?<=[^\s\d+\-*/(,])"  # not after a space, a digit, an operator, `(` or a comma
SHOWN_RATING = re.compile(AFTER_A_NAME + r" ?\(-?\d+\)")  # the ` (2)` of `Brawl (2)`
SIGNS = re.compile(r"((?:[+-] ?)+)")  # `+`, `-` or `+ -`. The group keeps them in a split.
MOST_SIGNS_IN_A_ROW = 2
MAX_TERMS = 12
MAX_NESTING = 2  # macros within macros
MAX_POOL = 100
LARGEST_SUM = 999_999
LONGEST_BREAKDOWN = 1100  # characters
MOST_MATCHES_LISTED = 10
SHORTEST_NAME_OFF_SHEET = 3
"""How many letters must be typed to mean a usual trait that the sheet leaves out."""


class LeftoverWords(Refusal):
    """Words are left over after a roll, and would change nothing."""

    def __init__(self, words: str) -> None:
        super().__init__(
            f"I cannot read {quote(words)}. After its pool a weapon takes `damage`, `ranged`, "
            "`proficient` and `increment`, as in `4 damage 2d6 increment 30`. "
            "For a note, put # before it."
        )


class UnknownTrait(Refusal):
    """A word in a roll is neither a number nor a trait on the sheet."""

    def __init__(self, typed: str, advice: str) -> None:
        super().__init__(f"{quote(typed)} is neither a number nor a trait on the sheet.{advice}")
        self.typed = typed


@dataclass(frozen=True)
class Ratings:
    """All that one character's pools can name."""

    traits: Mapping[str, int] = field(default_factory=dict)
    """Each trait's rating with its boosts. Tracks count as traits here."""
    macros: Mapping[str, str] = field(default_factory=dict)
    """Each macro's roll. For one that is an attack, this is only the pool."""
    weapons: Mapping[str, Weapon] = field(default_factory=dict)
    """The macros that are attacks."""
    boost_breakdowns: Mapping[str, str] = field(default_factory=dict)
    """By trait, what its rating is made of, such as `3 + 4 Crinos`."""
    specialties: Mapping[str, str] = field(default_factory=dict)
    abbreviations: Mapping[str, str] = field(default_factory=dict)
    """The trait that each of the games' abbreviations stands for, such as Dexterity for `dex`."""
    zero_if_missing: Sequence[str] = ()
    """The game's usual traits, which count 0 when the sheet leaves them out."""

    def matching(self, typed: str) -> list[str]:
        """List the sheet's traits that a word may mean.

        An exact name is preferred, then a game's abbreviation, then names that start with the word.
        """
        key = trait_key(typed)
        matches = matching_traits(typed, self.traits)
        full_name = self.abbreviations.get(key)
        has_exact_match = any(trait_key(name) == key for name in matches)
        if not full_name or has_exact_match:
            return matches
        with_full_name = [name for name in self.traits if trait_key(name) == trait_key(full_name)]
        return with_full_name or matches

    def matching_off_sheet(self, typed: str) -> list[str]:
        """List the matches among the usual traits, for a name that the sheet leaves out.

        A game's abbreviation matches none of them, so `str` never means Streetwise.
        """
        key = trait_key(typed)
        if len(key) < SHORTEST_NAME_OFF_SHEET or key in self.abbreviations:
            return []
        return matching_traits(typed, self.zero_if_missing)

    def saved_macro_name(self, typed: str) -> str | None:
        """Return a macro's name as it was saved, or None. It must be typed whole."""
        key = trait_key(typed)
        for name in self.macros:
            if trait_key(name) == key:
                return name
        return None

    def knows(self, typed: str) -> bool:
        """Whether a word names a macro, or may mean a trait."""
        return bool(
            self.saved_macro_name(typed) or self.matching(typed) or self.matching_off_sheet(typed)
        )

    def find(self, typed: str, example: str) -> str:
        """Return the one trait that a word means, or refuse.

        `example` is a sentence that shows what to type, for a refusal that has no better advice.
        """
        matches = self.matching(typed)
        if not matches:
            matches = self.matching_off_sheet(typed)
        if not matches:
            raise UnknownTrait(typed, self._advice_for(typed, example))
        if len(matches) > 1:
            choices = join_words(map(bold, matches[:MOST_MATCHES_LISTED]), "or")
            raise Refusal(f"{quote(typed)} could be {choices}. Type more.")

        trait = matches[0]
        if trait not in self.traits:
            # If the sheet has Meele, Melee must not quietly count as 0.
            maybe_misspelt = (name for name in self.traits if name not in self.zero_if_missing)
            misspelling = typo_for(trait, names=maybe_misspelt)
            if misspelling:
                advice = f" Did you mean {bold(misspelling)}, as the sheet spells it?"
                raise UnknownTrait(typed, advice)
        return trait

    def _advice_for(self, typed: str, example: str) -> str:
        """Guess what an unknown word was meant to be. The advice starts with a space."""
        words = typed.split()
        if len(words) > 1 and all(map(self.knows, words)):
            as_sum = "+".join(words)
            return f" Did you mean {bold(as_sum)}?"
        if self.knows(typed.removesuffix(",")):
            return " Leave the comma out."

        names = [*self.traits, *self.macros]
        if self.traits:  # Only someone with a sheet can roll the traits that it leaves out.
            names += self.zero_if_missing
        did_you_mean = suggest(typed, names)
        if did_you_mean:
            return did_you_mean
        if self.traits:
            return f" {example} `/character set` adds traits."
        return f" {example} `/character set` adds traits, and `character` rolls on another sheet."

    def label(self, trait: str) -> str:
        """Write a trait with its rating, as a roll's breakdown shows it."""
        if trait not in self.traits:
            return f"{trait} 0 (not on the sheet)"
        if trait in self.boost_breakdowns:
            return f"{trait} {self.traits[trait]} ({self.boost_breakdowns[trait]})"
        return f"{trait} {self.traits[trait]}"

    def weapon_in(self, added_up: "Sum") -> Weapon | None:
        """Return the first weapon in a sum, taking any details that it lacks from later ones."""
        weapons = [self.weapons[name] for name in added_up.names if name in self.weapons]
        if not weapons:
            return None
        weapon, *others = weapons
        for other in others:
            weapon = weapon.completed_by(other)
        return weapon

    def for_damage(self) -> Self:
        """Return the ratings in which a weapon's name stands for its damage, and not its pool."""
        macros = {name: roll for name, roll in self.macros.items() if name not in self.weapons}
        for name, weapon in self.weapons.items():
            if weapon.damage:
                macros[name] = weapon.damage
        return replace(self, macros=macros, weapons={})

    def without_macro(self, macro: str) -> Self:
        """Return the ratings without this macro, for adding up the macro's own roll.

        Then a macro `brawl` may be `dex+brawl`: the inner `brawl` is the trait, not the macro.
        """
        other_macros = {name: roll for name, roll in self.macros.items() if name != macro}
        return replace(self, macros=other_macros)


NO_RATINGS = Ratings()


class RatingSource(PersonalTracker):
    """A tracker that adds to or changes what dice read from a sheet: tracks, macros or boosts."""

    order: ClassVar[int] = 0
    """Sources with a lower `order` are applied first."""

    def added_to(self, ratings: Ratings, games: Games) -> Ratings:
        """Return the ratings with this tracker's additions or changes."""
        raise NotImplementedError


def ratings_in(view: View, who: Person, game: Vocabulary | None = None) -> Ratings:
    """Gather the traits and macros that the character's pools can name.

    With `game`, that game's usual traits count 0 if the sheet leaves them out.
    """
    trackers = view.held_by(Tracker, who)
    sheets = [tracker for tracker in trackers if isinstance(tracker, Character)]
    sources = [tracker for tracker in trackers if isinstance(tracker, RatingSource)]
    if not sheets and not sources:
        return NO_RATINGS
    traits = sheets[0].traits if sheets else {}
    specialties = sheets[0].specialties if sheets else {}
    zero_if_missing: Sequence[str] = ()
    if game and traits:  # Someone with only a track or a macro has left nothing off a sheet.
        zero_if_missing = game.zero_if_missing
    ratings = Ratings(
        traits=traits,
        specialties=specialties,
        abbreviations=view.games.abbreviations,
        zero_if_missing=zero_if_missing,
    )
    for source in sorted(sources, key=attrgetter("order")):
        ratings = source.added_to(ratings, view.games)
    return ratings


def ratings_of(table: Table, who: Person, game: Vocabulary | None = None) -> Ratings:
    """Gather as `ratings_in` does, and keep any odds private if they use another's secret sheet."""
    ratings = ratings_in(table, who, game)
    is_own = who.member == table.me.member
    if ratings is not NO_RATINGS and not is_own and not table.is_sheet_public(who):
        table.reply.keep_odds_private()
    return ratings


def traits_of(view: View, who: Person) -> Mapping[str, int]:
    """Return each trait's rating with its boosts. Tracks count as traits."""
    return ratings_in(view, who).traits


def split_dice_and_note(text: str, limit: int = MAX_NOTATION) -> tuple[str, str]:
    """Split dice from their note, dropping ratings that autocomplete shows, as in `Brawl (2)`."""
    dice, note = split_note(text, limit)
    return SHOWN_RATING.sub("", dice), note


class Sum(NamedTuple):
    """The total of some numbers, traits and macros, with its breakdown."""

    total: int
    breakdown: str
    """Plain text such as `Dexterity 3 + Brawl 2 − 1`; empty for a bare number."""
    names: tuple[str, ...] = ()
    """The traits and macros in it."""
    weapons: tuple[str, ...] = ()
    """The macros in it that have a damage. If such a macro names another, only the outer counts."""

    def refuse_several_weapons(self) -> None:
        """Refuse an attack that would add up several weapons, and deal the damage of only one."""
        if len(self.weapons) > 1:
            names = join_words(map(bold, self.weapons))
            raise Refusal(f"{names} are each a weapon. Attack with one at a time.")


class Term(NamedTuple):
    sign: str
    """A plus or a true minus sign, as the breakdown shows it."""
    word: str
    """A number, a trait or a macro, as it was typed."""


StripModifiers: TypeAlias = Callable[[str, Ratings], str]
"""Returns a roll's text without whatever a game reads apart from the sum, such as `@7`."""


def add_up(
    text: str,
    ratings: Ratings,
    example: str,
    strip_modifiers: StripModifiers | None = None,
    depth: int = 0,
) -> Sum:
    """Add up a sum such as `3+4-1`, `dex+brawl-1` or `sword+1`.

    `example` is a sentence that shows what to type, for a refusal. `depth` counts the macros that
    this sum is inside.
    """
    bare_sum = strip_modifiers(text, ratings) if strip_modifiers else text
    terms = _terms(bare_sum, ratings, example)
    total = 0
    signs_and_labels = []
    names: list[str] = []
    weapons: list[str] = []
    for sign, word in terms:
        if word.isdecimal():
            value = int(word)
            label = word
        elif macro := ratings.saved_macro_name(word):
            macro_sum = _add_up_macro(macro, ratings, example, strip_modifiers, depth)
            value = macro_sum.total
            label = macro_sum.breakdown
            names += macro_sum.names
            weapons += macro_sum.weapons
        else:
            trait = ratings.find(word, example)
            value = ratings.traits.get(trait, 0)
            label = ratings.label(trait)
            names.append(trait)
        if sign == "+":
            total += value
        else:
            total -= value
        signs_and_labels += [sign, label]

    if abs(total) > LARGEST_SUM:
        raise Refusal(f"{quote(text)} is too large. {example}")
    is_bare_number = len(terms) == 1 and terms[0].word.isdecimal()
    if is_bare_number:
        return Sum(total, breakdown="")
    signed_breakdown = " ".join(signs_and_labels)  # `+ Dexterity 3 + Brawl 2`
    breakdown = clean(signed_breakdown.removeprefix("+ "))
    return Sum(total, shorten(breakdown, LONGEST_BREAKDOWN), tuple(names), tuple(weapons))


def _add_up_macro(
    macro: str, ratings: Ratings, example: str, strip_modifiers: StripModifiers | None, depth: int
) -> Sum:
    """Add up a macro's own roll. The breakdown is like `sword (Dexterity 3 + Melee 2)`."""
    if depth >= MAX_NESTING:
        raise Refusal(f"Macros go {MAX_NESTING} deep, and {bold(macro)} is deeper.")
    roll, _note = split_dice_and_note(ratings.macros[macro])
    inner = add_up(roll, ratings.without_macro(macro), example, strip_modifiers, depth + 1)
    made_of = inner.breakdown or str(inner.total)
    has_damage = macro in ratings.weapons and bool(ratings.weapons[macro].damage)
    return Sum(
        total=inner.total,
        breakdown=f"{macro} ({made_of})",
        names=(macro, *inner.names),
        weapons=(macro,) if has_damage else inner.weapons,
    )


def _terms(text: str, ratings: Ratings, example: str) -> list[Term]:
    """Split a sum such as `dex+brawl-1` into its terms."""
    terms: list[Term] = []
    for signs, spaced_word in _split_at_signs(text):
        word = spaced_word.strip()
        if not word or len(signs.replace(" ", "")) > MOST_SIGNS_IN_A_ROW:
            raise Refusal(f"I cannot read {quote(text)}. {example}")
        if terms and signs == "-" and not word.isdecimal():
            previous = terms[-1]
            hyphenated = f"{previous.word}-{word}"  # Self-Control is one trait.
            if ratings.knows(hyphenated):
                terms[-1] = Term(previous.sign, hyphenated)
                continue
        if len(terms) == MAX_TERMS:
            raise Refusal(f"A sum has at most {MAX_TERMS} parts.")
        is_negative = signs.count("-") == 1  # Two minus signs make a plus.
        sign = "−" if is_negative else "+"
        terms.append(Term(sign, word))
    return terms


def _split_at_signs(text: str) -> list[tuple[str, str]]:
    """Pair each word with the signs before it: `dex+-1` gives ("", "dex") and ("+-", "1")."""
    first_word, *signs_and_words = SIGNS.split(text.strip())  # Signs and words alternate.
    signs = signs_and_words[0::2]
    words = signs_and_words[1::2]
    pairs = list(zip(signs, words, strict=True))
    starts_with_sign = bool(signs) and not first_word
    if starts_with_sign:
        return pairs
    return [("", first_word), *pairs]


def is_npc_with_secrets(view: View, who: Person) -> bool:
    """Whether this is an NPC with figures to hide. One that is only a name has none."""
    if not who.is_npc:
        return False
    sheets = view.held_by(Npc, who)
    wounds_tracks_and_the_like = view.held_by(PersonalTracker, who)
    return bool(sheets or wounds_tracks_and_the_like)


def tell_boost(table: Table, who: Person, trait: str) -> None:
    """Name a trait's boost in the small print, for a roll that shows no sum of traits."""
    ratings = ratings_in(table, who)
    if trait in ratings.boost_breakdowns:
        table.say_secretly_if_npc(who).small_print(escape(ratings.label(trait)))


def tell_breakdown(table: Table, who: Person, breakdown: str, label: str = "") -> None:
    """Say what a pool is made of. For an NPC with secret ratings, only the GMs are told.

    `label` says which pool this is, when the move rolls several.
    """
    if not breakdown:
        return
    if is_npc_with_secrets(table, who):
        heading = str(who)
        if label and label != heading:
            heading += f" ({label})"
        table.to_gms.small_print(f"{heading}: {breakdown}")
    elif label:
        table.say.small_print(f"{label}: {breakdown}")
    else:
        table.say.small_print(breakdown)
