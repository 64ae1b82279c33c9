"""Read a pool's text, such as `dex+brawl@7 spec`. Other dice bots' notations are read too.

The text is a sum of numbers, traits and macros, and then its extras: a difficulty, automatic
successes, and flags such as `spec` (a specialty applies) or `wp` (spend Willpower).

`Ratings` holds a character's traits and macros. A `Sum` has the `names` of those in it, and a
`breakdown` that shows how it adds up.
"""

import re
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from bot.features.ratings.traits import MAX_POOL, Ratings, Sum, add_up, split_dice_and_note
from bot.games.storyteller.trackers.pools import MAX_AUTO, PreparedPool, TypedPool
from bot.games.storyteller.vocabulary import VIRTUES
from bot.table.games import by_trait_key, matching_traits, trait_key
from bot.table.refusal import Refusal
from bot.table.text import (
    AFTER_A_DIGIT,
    AT_START_OR_AFTER_SPACE,
    LETTER,
    MAX_NAME,
    quote,
    shorten,
    split_list,
)
from rules.storyteller import Pool, with_potence

EXAMPLE = "Type a pool such as `7`, `3+4-1`, `7@5` or `dex+brawl`."
MAX_EXTRAS = 12

# Wounds take no dice off a pool that holds one of these traits.
BEYOND_WOUNDS = {trait_key(name) for name in (*VIRTUES, "Willpower", "Arete", "Rage", "Gnosis")}

AT_START_OR_AFTER_SIGN_OR_DOT = r"(?<![^+.-])"

# A flag at the end of a pool. The name of the group that matches is the name of the flag.
LAST_FLAG = re.compile(
    rf"""
    {AT_START_OR_AFTER_SPACE}
    (?:
        (?P<spec>spec|specialty)
      | (?P<wp>wp|willpower)
      | (?P<combat>combat)
      | (?P<no_botch>no[ _-]?botch)
      | (?P<auto>auto[ ]?\d+)
    )$
    # Another bot's way to say that 1s cancel, as in 7d10 t6 f1. They do anyway, so it is ignored.
    | {AFTER_A_DIGIT}[ ]?(?P<f1>f1)$
    """,
    re.IGNORECASE | re.VERBOSE,
)

SPACE_OR_COMMA = r"(?:,?[ ]|,)"  # or both, as in "7, 6"
NOT_AFTER_SIGN_OR_SPACE = r"(?<![+\- ])"  # The 6 of "7 + 6" is dice.
NOT_AFTER_AUTO = r"(?<!auto)"  # The 6 of "7 auto 6" is automatic successes.
DIFFICULTY_PATTERN = rf"""
    (?:
        [ ]?(?:@|>=?)[ ]?                # 7@6, 7>6 or 7 >= 6
      | [ ](?:diff|difficulty|vs)[ ]?    # 7 diff 6
      | {AFTER_A_DIGIT}wod               # 7wod6
      | (?:{AFTER_A_DIGIT}|(?<=[ ]))t    # 7d10t6 or 7d10 t6
      | {NOT_AFTER_SIGN_OR_SPACE}{NOT_AFTER_AUTO}(?P<bare>{SPACE_OR_COMMA})  # 7 6 or 7,6
    )
    (?P<number>\d+)
"""
LAST_DIFFICULTY = re.compile(DIFFICULTY_PATTERN + "$", re.IGNORECASE | re.VERBOSE)
ANY_DIFFICULTY = re.compile(DIFFICULTY_PATTERN + "(?:[ ]|$)", re.IGNORECASE | re.VERBOSE)

# The " +2" of "7@6 +2".
LAST_BONUS = re.compile(r" \+(?P<number>\d+)$")
NO_DIGIT_PLUS_OR_AT = r"[^\d+@]*+"
# Words that follow a number and end the text, such as the " back alleys" of "7@6 back alleys".
# They name a specialty.
LAST_WORDS = re.compile(rf"{AFTER_A_DIGIT} (?P<name>{LETTER}{NO_DIGIT_PLUS_OR_AT})$")
# Among those words, any of these shows that the number before them is damage, not a difficulty.
DAMAGE_WORD = re.compile(r"(?i)\b(?:damage|dmg|bashing|lethal|agg|aggravated|bullets?)\b")
# At the start of those words, a flag that would change the result.
FLAG_BEFORE_NAME = re.compile(r"(?i)(?:wp|willpower|no[ _-]?botch)(?= )")

AT_END_OF_TERM = r"(?=[ +@>-]|\Z)"  # before a space, a sign, a difficulty, or nothing
PLUS_WP = rf" ?\+ ?wp{AT_END_OF_TERM}"  # the "+wp" of "dex+brawl+wp"
LEADING_WP_PLUS = r"^wp ?\+ ?"  # the "wp+" of "wp+7"
WILLPOWER_TERM = re.compile(f"{PLUS_WP}|{LEADING_WP_PLUS}", re.IGNORECASE)

UP_TO_DOT_OR_SIGN = r"[^+.-]*+"
UP_TO_SIGN = r"[^+-]*"
# A trait with its specialty after a dot, such as "brawl.kicks".
DOTTED_SPECIALTY = re.compile(
    rf"""
    {AT_START_OR_AFTER_SIGN_OR_DOT}
    (?P<trait>[ ]?{LETTER}{UP_TO_DOT_OR_SIGN})  # brawl
    \.
    (?P<name>{LETTER}{UP_TO_SIGN})  # kicks
    """,
    re.VERBOSE,
)
# What follows the number in "7d10", "7 dice" or "7d".
DICE_SUFFIX = re.compile(rf"{AFTER_A_DIGIT} ?(?:d10|dice|d)\b", re.IGNORECASE)


@dataclass
class Extras:
    """All that a pool's text says beside its sum. What is typed wins over a macro.

    It starts empty, and `strip_modifiers` fills it: first from the typed text, and then from the
    text of each macro in that.
    """

    difficulty: int | None = None
    is_difficulty_from_macro: bool = False
    flags: set[str] = field(default_factory=set)
    """Any of "spec", "wp", "combat", "no_botch", "auto" and "f1", the groups of `LAST_FLAG`."""
    specialty: str = ""
    auto: int = 0
    """Automatic successes."""
    _texts_read: int = 0

    def strip_modifiers(self, text: str, ratings: Ratings) -> str:
        """Record the extras that the text holds, and return the bare sum that is left."""
        self._texts_read += 1
        has_trait_called_wp = any(trait_key(name) == "wp" for name in ratings.traits)
        if not has_trait_called_wp and WILLPOWER_TERM.search(text):
            text = WILLPOWER_TERM.sub("", text)
            self.flags.add("wp")

        text = self._strip_ending(text, ratings)
        if "@" in text:
            raise Refusal(
                f"I cannot read {quote(text)}. Put the difficulty after all the dice, as in "
                "`7+2@6`, and automatic successes after a space, as in `7@6 +2`."
            )
        strip_specialty = partial(self._strip_dotted_specialty, ratings=ratings)
        text = DOTTED_SPECIALTY.sub(strip_specialty, text)
        return DICE_SUFFIX.sub("", text)

    def settle_difficulty(self, option: int | None, usual: int) -> int:
        """Choose between the text's difficulty, the command's option and the usual one."""
        if self.difficulty is None:
            return option or usual
        if option is None or option == self.difficulty:
            return self.difficulty
        if self.is_difficulty_from_macro:
            return option
        raise Refusal(f"The pool says difficulty {self.difficulty}, the option {option}.")

    def _strip_ending(self, text: str, ratings: Ratings) -> str:
        """Take the extras off the end, one at a time.

        Each pass searches the whole text, so `MAX_EXTRAS` keeps a long one from being slow.
        """
        has_stripped_difficulty = False  # Each text has at most one, even if it is overruled.
        for _ in range(MAX_EXTRAS + 1):  # One more pass finds that no extra is left.
            # A macro's name stays whole: if one is called `shot 1`, that 1 is not a difficulty.
            if ratings.saved_macro_name(_last_term(text)):
                return text
            shorter_text = self._strip_flag(text, ratings)
            if shorter_text is None:
                shorter_text = self._strip_extra_after_difficulty(text)
            if shorter_text is not None:
                text = shorter_text
                continue
            difficulty_match = LAST_DIFFICULTY.search(text)
            if has_stripped_difficulty or not difficulty_match:
                return text
            text = self._strip_difficulty(text, difficulty_match, ratings)
            has_stripped_difficulty = True
        raise Refusal(f"At most {MAX_EXTRAS} words, such as `spec` or `wp`, can follow a pool.")

    def _strip_flag(self, text: str, ratings: Ratings) -> str | None:
        """Take a flag such as `spec` off the end. Return None if the text ends in none."""
        flag = LAST_FLAG.search(text)
        if flag is None:
            return None
        before_flag = text[: flag.start()].rstrip()
        # Willpower is also a trait: `willpower` and `wits + willpower` roll it.
        is_term_of_sum = not before_flag or before_flag.endswith(("+", "-"))
        if is_term_of_sum or ratings.knows(_last_term(text)):
            return None
        flag_name = flag.lastgroup  # The name of the group that matched.
        assert flag_name
        self.flags.add(flag_name)
        if flag["auto"]:
            number = flag["auto"].lower().removeprefix("auto")
            self.auto += int(number)
        return before_flag

    def _strip_extra_after_difficulty(self, text: str) -> str | None:
        """Take automatic successes or a specialty's name off the end, or return None.

        They count only after a difficulty: `7@6 +2` has two automatic successes, and `7 +2` is
        nine dice.
        """
        bonus = LAST_BONUS.search(text)
        if bonus:
            before_bonus = text[: bonus.start()]
            if ANY_DIFFICULTY.search(before_bonus):
                self.auto += int(bonus["number"])
                return before_bonus
        words = LAST_WORDS.search(text)
        if words:
            before_words = text[: words.start()]
            if ANY_DIFFICULTY.search(before_words):
                _refuse_damage_as_specialty(words["name"])
                _refuse_flag_in_specialty(words["name"])
                self._record_specialty(words["name"])
                return before_words
        return None

    def _strip_difficulty(self, text: str, match: re.Match[str], ratings: Ratings) -> str:
        """Take off the difficulty that `LAST_DIFFICULTY` matched. Refuse if it may be a rating."""
        difficulty = int(match["number"])
        text = text[: match.start()]
        last_term = _last_term(text)
        has_no_marker = bool(match["bare"])  # As in `brawl 3`, and unlike `brawl@3`.
        if has_no_marker and _is_rating_of(last_term, difficulty, ratings):
            raise Refusal(
                f"Is {difficulty} the rating of {quote(last_term)}, or the difficulty? "
                f"Leave a rating out, and write a difficulty as `@{difficulty}`."
            )
        if self.difficulty is None:
            self.difficulty = difficulty
            self.is_difficulty_from_macro = self._texts_read > 1  # The typed text is read first.
        return text

    def _strip_dotted_specialty(self, match: re.Match[str], ratings: Ratings) -> str:
        """Turn `brawl.kicks` into `brawl`, and record the specialty as the sheet spells it."""
        whole_match = match.group()
        if ratings.knows(_last_term(whole_match)):  # The dot is part of a trait's name.
            return whole_match
        specialties_on_sheet = []
        for trait in ratings.matching(_last_term(match["trait"])):
            specialties_on_sheet += split_list(ratings.specialties.get(trait, ""))

        typed_name = match["name"].strip()
        matching_names = matching_traits(typed_name, specialties_on_sheet)
        if matching_names:
            self._record_specialty(matching_names[0])
        else:
            self._record_specialty(typed_name)
        return match["trait"]

    def _record_specialty(self, name: str) -> None:
        self.flags.add("spec")
        if not self.specialty:
            self.specialty = shorten(name, MAX_NAME)


def _refuse_flag_in_specialty(name: str) -> None:
    """Refuse `7@6 wp kicks`, in which `wp` would only become part of the specialty's name."""
    flag = FLAG_BEFORE_NAME.match(name)
    if flag:
        raise Refusal(f"Put {quote(flag[0])} at the end, after the specialty's name.")


def _refuse_damage_as_specialty(words: str) -> None:
    if DAMAGE_WORD.search(words):
        raise Refusal(
            f"I cannot read {quote(words)} after a pool. Give an attack's damage as in "
            "`dex+firearms damage 4 lethal`, or put # before a note."
        )


def _last_term(text: str) -> str:
    """Return what follows the last plus or minus sign."""
    return re.split("[+-]", text)[-1].strip()


def _is_rating_of(term: str, number: int, ratings: Ratings) -> bool:
    """Whether the term names exactly one trait, and the number is that trait's rating."""
    traits = ratings.matching(term)
    return len(traits) == 1 and ratings.traits[traits[0]] == number


def read_sum(text: str, ratings: Ratings) -> tuple[Sum, Extras]:
    """Add up a pool's text, and return the sum and its extras. Refuse a pool that is too large."""
    extras = Extras()
    dice_text, _note = split_dice_and_note(text)
    pool_sum = add_up(dice_text, ratings, example=EXAMPLE, strip_modifiers=extras.strip_modifiers)
    if pool_sum.total > MAX_POOL:
        raise Refusal(
            f"A pool holds at most {MAX_POOL} dice, and that one comes to {pool_sum.total}."
        )
    return pool_sum, extras


def sum_of(text: str, ratings: Ratings) -> Sum:
    """Add up a pool's text, and ignore its extras."""
    pool_sum, _extras = read_sum(text, ratings)
    return pool_sum


def number_in(text: str, ratings: Ratings) -> int:
    """Add up only the numbers in a pool's text, such as the −2 of `pistol-2`."""
    zeroed_ratings = replace(
        ratings,
        traits=dict.fromkeys(ratings.traits, 0),
        macros=dict.fromkeys(ratings.macros, "0"),
    )
    return sum_of(text, zeroed_ratings).total


def keys_named_in(pool_sum: Sum) -> set[str]:
    """Return the keys of all the traits and macros in a sum."""
    return {trait_key(name) for name in pool_sum.names}


def traits_in(pool_sum: Sum, ratings: Ratings) -> set[str]:
    """Return the keys of a sum's traits, including those inside its macros. Macros are left out."""
    names = list(pool_sum.names)
    for macro in ratings.macros:
        if macro in names:
            names.remove(macro)  # Only once: the macro `Brawl` may hold the trait Brawl.
    return {trait_key(name) for name in names}


def text_for_reuse(
    text: str, ratings: Ratings, *, more_dice: int = 0, new_extras: Extras | None = None
) -> str:
    """Write a pool to be rolled another time, with any changes.

    It keeps its difficulty, `spec`, `no botch` and automatic successes. It loses `wp`, since
    Willpower is spent on one roll only.
    """
    if new_extras is None:
        new_extras = Extras()
    own_extras = Extras()
    dice_text, _note = split_dice_and_note(text)
    pool = own_extras.strip_modifiers(dice_text, ratings).strip()

    if more_dice:
        pool += f"{more_dice:+}"  # With its sign, as in +2 or -1.
    difficulty = new_extras.difficulty or own_extras.difficulty
    if difficulty:
        pool += f" @{difficulty}"
    flags = own_extras.flags | new_extras.flags
    if "spec" in flags:
        pool += " spec"
    if "no_botch" in flags:
        pool += " no botch"
    auto = new_extras.auto or own_extras.auto
    if auto:
        pool += f" auto {auto}"
    return pool


class DiceCount(NamedTuple):
    """A sum's dice and automatic successes, once Potence is counted."""

    dice: int
    auto: int
    breakdown: str
    """How the dice add up, such as "Strength 3 + Potence 2"."""
    is_auto_potence: bool = False
    """The automatic successes are those of Potence."""


def count_with_potence(pool_sum: Sum, auto: int, ratings: Ratings, edition: str) -> DiceCount:
    """Add Potence to a sum that has Strength, unless it has Potence or automatic successes already.

    Potence is a vampire's supernatural strength. It gives either dice or automatic successes,
    depending on the edition.
    """
    potence = by_trait_key(ratings.traits).get("potence", 0)
    keys = keys_named_in(pool_sum)
    is_counted_already = auto != 0 or "potence" in keys
    if potence < 1 or "strength" not in keys or is_counted_already:
        return DiceCount(dice=pool_sum.total, auto=auto, breakdown=pool_sum.breakdown)

    dice, potence_auto = with_potence(pool_sum.total, potence, edition)
    if potence_auto:
        auto = min(potence_auto, MAX_AUTO)
        return DiceCount(dice=dice, auto=auto, breakdown=pool_sum.breakdown, is_auto_potence=True)
    breakdown = f"{pool_sum.breakdown} + Potence {potence}"
    return DiceCount(dice=min(dice, MAX_POOL), auto=0, breakdown=breakdown)


def read_pool(
    typed: TypedPool, ratings: Ratings, usual_difficulty: int, edition: str
) -> PreparedPool:
    """Read a typed pool, before wounds. `usual_difficulty` applies if the roller gives none."""
    pool_sum, extras = read_sum(typed.text, ratings)
    dice_count = count_with_potence(pool_sum, typed.auto + extras.auto, ratings, edition)
    pool = Pool(
        dice=dice_count.dice,
        difficulty=extras.settle_difficulty(option=typed.difficulty, usual=usual_difficulty),
        specialty=typed.specialty or "spec" in extras.flags,
        willpower=typed.willpower or "wp" in extras.flags,
        no_botch=typed.no_botch or "no_botch" in extras.flags,
        auto=dice_count.auto,
    )
    return PreparedPool(
        pool=pool,
        breakdown=dice_count.breakdown,
        specialty=extras.specialty,
        combat="combat" in extras.flags,
        is_auto_potence=dice_count.is_auto_potence,
        is_exempt_from_wounds=_is_beyond_wounds(pool_sum, ratings),
        ignores_wounds=typed.ignores_wounds,
    )


def _is_beyond_wounds(pool_sum: Sum, ratings: Ratings) -> bool:
    """Whether wounds take no dice off a pool: it names soak, or a trait such as Willpower."""
    if "soak" in keys_named_in(pool_sum):
        return True
    return any(trait in BEYOND_WOUNDS for trait in traits_in(pool_sum, ratings))
