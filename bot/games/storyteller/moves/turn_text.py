"""Read the text of a turn's actions, such as `shoot 7, dodge 6@7`, into names and pools.

`6@7` is a pool of 6 dice at difficulty 7. The flags `spec` and `wp` add a specialty and Willpower.
"""

import re

from bot.features.ratings.traits import ratings_of, split_dice_and_note
from bot.games.storyteller.moves import pools
from bot.games.storyteller.trackers.actions import MAX_TEAM
from bot.games.storyteller.trackers.extended import Extended
from bot.games.storyteller.trackers.pools import TypedPool
from bot.games.storyteller.trackers.turns import TurnAction
from bot.games.storyteller.vocabulary import VOCABULARY
from bot.table.games import trait_key
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.text import MAX_NAME, bold, escape, fold, read_name, shorten, split_list
from bot.table.values import Person

EXAMPLE = "Type them like `7 7 7`, or `shoot 7, dodge 6@7, run 5`."
MAX_TEXT = 1500
MAX_NAME_IN_REFUSAL = 80
MAX_POOLS_READ = MAX_TEAM + 1
"""One more than any caller accepts, so that a caller can still tell when there are too many."""
FEWEST_ACTIONS = 2
"""A turn that is split into actions has at least this many."""
# These words belong to a pool, so none of them is an action's name.
KEYWORDS = ("spec", "wp", "diff", "difficulty", "vs")

# The " dice" of "7 dice".
DICE_WORD = re.compile(r"(?<=\d) ?dice\b", re.IGNORECASE)
# The " diff " of "7 diff 6".
DIFFICULTY_WORD = re.compile(r" (diff|difficulty|vs) ", re.IGNORECASE)
# A sign or an @, with the spaces around it.
SPACED_OPERATOR = re.compile(r" ?([+@-]) ?")
# A word and two numbers, such as "shot 1 7".
NAME_AND_TWO_NUMBERS = re.compile(
    r"(?<![^ ,])"  # at the start, or after a space or a comma
    r"([^\W\d]+)"  # a word without digits
    r" (\d{1,3}) (\d{1,3})\b"
)
# A name and the first digit of its pool, such as "shoot 7". A sum such as "dex+dodge" is no name.
NAME_AND_NUMBER = re.compile(r"[^\d+@-]+ \d")

FLAG = r" (?:spec|wp)\b"  # " spec"
ANY_FLAGS = rf"(?:{FLAG})*"  # " spec wp", or nothing
TEXT_BEFORE_NUMBER = r"\D+"  # "shoot "
NUMERIC_POOL = r"\d\S*"  # "7+1@6"
REST_WITHOUT_NUMBER = r"\S\D*$"  # the "dodge" of "shoot 7 dodge"
# One action of "shoot 7@6 spec dodge 6".
NAMED_ACTION = re.compile(
    f"{TEXT_BEFORE_NUMBER}{NUMERIC_POOL}{ANY_FLAGS}|{REST_WITHOUT_NUMBER}", re.IGNORECASE
)
# One action of "7@6 spec dex+dodge": a pool without spaces, and any flags.
UNNAMED_ACTION = re.compile(rf"\S+{ANY_FLAGS}", re.IGNORECASE)
# What ends the first term of a pool, as in "dex+2", "dex@7", "brawl.throws", "dex wp" or
# "dex diff 7".
END_OF_TERM = re.compile(rf"[+@.-]|{FLAG}|{DIFFICULTY_WORD.pattern}", re.IGNORECASE)


def read_actions(
    table: Table, who: Person, text: str, difficulty: int | None, *, ignores_wounds: bool = False
) -> list[TurnAction]:
    """Read the actions in a text such as `7 7 7` or `shoot 7, dodge 6@7`.

    Each `reduced_pool` is still whole: it has yet to lose the dice that several actions cost.
    `ignores_wounds` is for other people's pools, which the wounds of `who` must not reduce.
    """
    parts = _split_into_actions(text)[:MAX_POOLS_READ]
    actions = []
    for number, part in enumerate(parts, start=1):
        typed_name, pool_text = _split_name_and_pool(table, who, part.strip())
        typed_pool = TypedPool(text=pool_text, ignores_wounds=ignores_wounds)
        name = read_name(typed_name or f"Action {number}")
        default_difficulty = difficulty
        extended_action = extended_action_named(table, name)
        if extended_action and difficulty is None:
            default_difficulty = extended_action.difficulty
        pool = pools.prepare(table, who, typed_pool, default_difficulty)
        actions.append(TurnAction(name=name, reduced_pool=pool, text=pool_text))
    return actions


def _split_into_actions(typed: str) -> list[str]:
    """Drop any note, and split the rest as a list, or at spaces if it is no list."""
    without_note, _note = split_dice_and_note(typed, MAX_TEXT)
    text = DICE_WORD.sub("", without_note)
    listed = split_list(text)
    _refuse_numbered_names(text, listed_actions=len(listed))
    if len(listed) == 1:
        return _split_at_spaces(text)
    return listed


def _split_at_spaces(text: str) -> list[str]:
    """Split actions that are typed without commas, such as `7 7 7` or `shoot 7 dodge 6`."""
    # Close the gaps inside each pool, so that `7 + 1 diff 6` becomes `7+1@6`.
    text = DIFFICULTY_WORD.sub("@", text)
    text = SPACED_OPERATOR.sub(r"\1", text)
    starts_with_name = NAME_AND_NUMBER.match(text)
    if starts_with_name:
        return NAMED_ACTION.findall(text)
    return UNNAMED_ACTION.findall(text)


def _refuse_numbered_names(text: str, *, listed_actions: int) -> None:
    """Refuse a number that could belong to an action's name or be its pool.

    `shoot 7 8` is a pool and its difficulty, but `shot 1 7` probably means an action "shot 1".
    """
    matches = NAME_AND_TWO_NUMBERS.findall(text)
    action_count = max(FEWEST_ACTIONS, len(matches), listed_actions)
    for word, first, second in matches:
        # A pool loses a die for each action in the turn, so a pool this small would have none left.
        is_too_small_for_pool = int(first) <= action_count
        if is_too_small_for_pool and fold(word) not in KEYWORDS:
            name = escape(shorten(word, MAX_NAME))
            raise Refusal(
                f"Is {first} part of the name “{name}”, or its pool? For a pool of {second}, type "
                f"“{name} {first}: {second}”. For a difficulty of {second}, "
                f"type “{name} {first}@{second}”."
            )


def _split_name_and_pool(table: Table, who: Person, text: str) -> tuple[str, str]:
    """Split one action at its colon, or else before its first number, trait or macro.

    If no name was typed, the name is that of the macro that the pool starts with, or else "".
    """
    before_colon, colon, after_colon = text.rpartition(":")
    if colon:
        return before_colon, after_colon.strip()

    ratings = ratings_of(table, who, VOCABULARY)
    if not ratings.saved_macro_name(text) and _is_ability(text):
        # An Ability such as Dodge is never rolled alone, so this is a name without a pool.
        raise _missing_pool_refusal(text)

    words = text.split()
    for index, word in enumerate(words):
        name = " ".join(words[:index])
        if len(name) > MAX_NAME:
            raise Refusal(f"An action's name is at most {MAX_NAME} characters. {EXAMPLE}")
        pool = " ".join(words[index:])
        # A space does not end a term, so the first term of `dodge 6` is all of `dodge 6`. That is
        # no trait, which leaves "dodge" to be the name.
        first_term = END_OF_TERM.split(pool, maxsplit=1)[0]
        starts_pool = word[0].isdecimal() or ratings.knows(first_term)
        if starts_pool:
            if not name:
                name = ratings.saved_macro_name(first_term) or ""
            return name, pool
    raise _missing_pool_refusal(text)


def _is_ability(text: str) -> bool:
    """Whether the text is an Ability or Armor, the traits that a sheet may leave out."""
    key = trait_key(text)
    return any(trait_key(ability) == key for ability in VOCABULARY.zero_if_missing)


def _missing_pool_refusal(name: str) -> Refusal:
    return Refusal(
        f"What does {bold(name[:MAX_NAME_IN_REFUSAL])} roll? Put its pool after it, "
        "as in `dodge dex+dodge` or `shoot 7`."
    )


def extended_action_named(table: Table, name: str) -> Extended | None:
    """Return the open extended action that a turn's action of this name is a roll for, if any."""
    matches = table.named(Extended, name)
    return matches[0] if matches else None
