"""Look words up among the names that every game uses on its sheets.

The lexicon gives a name its `Role`: Brawl is a trait, Talents a heading and Clan a detail. A name
may have several words, so the lexicon also finds where it ends: `Animal Ken 2` starts with a name
of two words.
"""

import re
from collections.abc import Sequence
from enum import Flag, auto
from functools import lru_cache

from bot.features.characters.reader.values import Kind, Token
from bot.features.characters.vocabulary import ANY_GAME
from bot.table.character import MAX_RATING
from bot.table.games import Games, Vocabulary, name_list, trait_key

LONGEST_NAME = 6  # words
LONGEST_ABBREVIATION = 4  # characters, with the full stop: `Str.`
MOST_UNKNOWN_WORDS_IN_TITLE = 1
PART_BY_WORD = (
    dict.fromkeys(name_list("permanent, perm, value, rating, dots, score, base, main"), "rating")
    | dict.fromkeys(name_list("temporary, temp, current, cur, remaining"), "left")
    | dict.fromkeys(name_list("max, maximum, total"), "most")
)
"""Words that say which *part* of a trait is meant: its "rating", its points "left", or the "most"
that it can hold."""
SPECIALTY_WORDS = name_list(
    "spec, specialty, speciality, specialties, specialities, specialization"
)
NEVER_IN_A_NAME = name_list(
    "i, he, she, they, we, his, her, my, is, was, are, were, has, had, have, may, can, each, now, "
    "none"
)
ONLY_INSIDE_A_NAME = name_list(
    "a, an, and, or, at, in, on, to, of, for, with, by, from, about, the"
)


class Role(Flag):
    """What a known name can be on a sheet. One name may have several roles."""

    NONE = 0
    TRAIT = auto()
    """It has a plain rating: Brawl."""
    CORE = auto()
    """Every sheet of its game rates it: Strength."""
    TRACK = auto()
    """Points that are spent: Blood."""
    RATED_TRACK = auto()
    """A rating that also has points: Willpower."""
    HEADING = auto()
    """A heading above ratings: Talents."""
    LIST = auto()
    """A heading above entries that need no rating: Languages."""
    DETAIL = auto()
    """A label whose value is text: Clan."""
    STORY = auto()
    """A detail that may be long, and may speak of other people's ratings: Backstory."""
    NEVER_STORED = auto()
    """It is printed on a blank sheet, and is no rating however it looks: Blood Per Turn."""
    NOT_CURRENT = auto()
    """A heading above ratings that the character does not have now: Goals."""

    ANY_TRACK = TRACK | RATED_TRACK
    CORE_OR_TRACK = CORE | ANY_TRACK
    RATED = TRAIT | ANY_TRACK
    """Any name that takes a number or dots."""
    TITLE = HEADING | LIST | NOT_CURRENT
    """Any name that begins a section."""


ANY_ROLE = ~Role.NONE
ANY_ROLE_BUT_DETAIL = ~Role.DETAIL


class Lexicon:
    """The names on the sheets of all the games together.

    Its dicts and sets are keyed by `trait_key(name)`, which ignores case, spaces and hyphens.
    """

    def __init__(self, vocabularies: Sequence[Vocabulary]) -> None:
        self._roles: dict[str, Role] = {}
        self._spellings: dict[str, str] = {}
        self._highest_ratings: dict[str, int] = {}
        self._full_names: dict[str, str] = {}  # By abbreviation.
        self._ordinals: set[str] = set()
        self._filling_tracks: set[str] = set()
        self._headings_in_names: list[re.Pattern[str]] = []
        """Patterns for headings that become part of the names under them: `Resistances (fire)`."""
        self.ceilings: dict[str, int] = {}
        """The most points of a track such as Rage, which may hold more than its rating."""
        for game in vocabularies:
            self._learn(game)
        for abbreviation, name in self._full_names.items():  # `dex` has the roles of Dexterity.
            self._roles[abbreviation] = self.role(name)

    def _learn(self, game: Vocabulary) -> None:
        """Add one game's names."""
        self._learn_roles(game)
        self._learn_highest_ratings(game)
        self._full_names |= game.abbreviations
        if game.heading_joined_to_names:
            self._headings_in_names.append(game.heading_joined_to_names)
        self._filling_tracks.update(map(trait_key, game.filling_tracks))
        # The traits that a sheet may list twice are ordinals: Generation as 3 dots, and as 10th.
        self._ordinals.update(map(trait_key, game.highest_figure_wins))
        self.ceilings |= {trait_key(name): most for name, most in game.ceilings.items()}

    def _learn_roles(self, game: Vocabulary) -> None:
        """Add each name's roles to any that it has in other games. The first spelling is kept."""
        names_by_role = {
            Role.TRAIT: game.traits,
            Role.CORE: game.core_traits,
            Role.TRACK: game.tracks,
            Role.RATED_TRACK: game.rated_tracks,
            Role.HEADING: [*game.headings, *game.groups],
            Role.LIST: game.lists,
            Role.DETAIL: [*game.details, *game.stories],
            Role.STORY: game.stories,
            Role.NEVER_STORED: game.boilerplate,
            # Ratings under a form, such as a werewolf's Crinos, are not the character's usual ones.
            Role.NOT_CURRENT: [*game.headings_not_current, *game.forms],
        }
        for role, names in names_by_role.items():
            for name in names:
                self._roles[trait_key(name)] = self.role(name) | role
                self._spellings.setdefault(trait_key(name), name)

    def _learn_highest_ratings(self, game: Vocabulary) -> None:
        """Note how high each trait may be rated. If games differ, the highest limit counts."""
        for name in [*game.traits, *game.rated_tracks]:
            in_this_game = game.higher_ratings.get(name, game.highest_rating)
            in_other_games = self._highest_ratings.get(trait_key(name), 0)
            self._highest_ratings[trait_key(name)] = max(in_this_game, in_other_games)

    def role(self, name: str) -> Role:
        """Return all the roles of a name. A full stop at its end, as in `Str.`, is ignored."""
        return self._roles.get(trait_key(name.removesuffix(".")), Role.NONE)

    def role_of(self, words: Sequence[Token]) -> Role:
        """Return the role of the one name that these tokens spell. Quoted words have none."""
        if len(words) > LONGEST_NAME or any(word.kind is not Kind.WORD for word in words):
            return Role.NONE
        return self.role("".join(word.text for word in words))  # A lookup ignores spaces anyway.

    def spelling(self, name: str) -> str:
        """Spell a name as its game does. An unknown name stays as it is."""
        return self._spellings.get(trait_key(name), name)

    def full_name(self, name: str) -> str:
        """Spell a name as its game does, and in full: Dexterity for dex."""
        return self.spelling(self._full_names.get(trait_key(name), name))

    def is_heading_joined_to_names(self, word: str) -> bool:
        """Whether a word such as Resistances belongs in the names of the ratings under it."""
        return any(pattern.fullmatch(word) for pattern in self._headings_in_names)

    def name_under(self, heading: str, name: str) -> str:
        """Return a name with its heading if it needs that, as `Resistances (fire)` does."""
        if self.role(name) & Role.RATED:
            return name
        for pattern in self._headings_in_names:
            if pattern.search(heading) and not pattern.search(name):
                return f"{heading} ({name})"
        return name

    def is_ordinal(self, name: str) -> bool:
        """Whether a trait is counted as Generation is: 10th, 11th and so on."""
        return trait_key(self.full_name(name)) in self._ordinals

    def starts_full(self, name: str) -> bool:
        """Whether this is a track that is spent, as HP is, and not one that fills, like Stress."""
        return bool(self.role(name) & Role.TRACK) and trait_key(name) not in self._filling_tracks

    def highest_rating(self, name: str) -> int:
        return self._highest_ratings.get(trait_key(name), MAX_RATING)

    def is_game_term(self, title: str) -> bool:
        """Whether a title is known, as Disciplines is, and is not a generic heading like Stats."""
        return bool(self.role(title)) and self.spelling(title) not in ANY_GAME.headings

    def leading_name_size(self, tokens: Sequence[Token], role: Role = ANY_ROLE) -> int:
        """Count the words of the longest name with this role that the tokens start with, or 0."""
        for size in range(min(LONGEST_NAME, len(tokens)), 0, -1):
            if self.role_of(tokens[:size]) & role:
                return size
        return 0

    def trailing_name_size(self, tokens: Sequence[Token], role: Role = ANY_ROLE) -> int:
        """Count the words of the longest name with this role that the tokens end with, or 0."""
        for size in range(min(LONGEST_NAME, len(tokens)), 0, -1):
            if self.role_of(tokens[-size:]) & role:
                return size
        return 0

    def are_all_known(self, words: Sequence[Token], role: Role = ANY_ROLE_BUT_DETAIL) -> bool:
        """Whether the words are only known names with this role, one after another."""
        start = 0
        while start < len(words):
            size = self.leading_name_size(words[start : start + LONGEST_NAME], role)
            if size == 0:
                return False
            start += size
        return True

    def title_role(self, title: str) -> Role:
        """Return a title's role. An unknown title may take the role of one of its words.

        For example, `Clan Disciplines` is a heading because `Disciplines` is one.
        """
        own_role = self.role(title)
        if own_role:
            return own_role
        words = title.replace("/", " ").split()
        if len(words) > LONGEST_NAME or "'" in title:  # `Ghoul's Disciplines` are someone else's.
            return Role.NONE
        # `in roles` compares whole values, so a word that has several roles matches none of them.
        roles = [self.role(word) for word in words if word.lower() not in ("and", "&")]
        # `Experience` heads ratings that are not current, but `Player Experience` labels a detail.
        is_label_of_detail = Role.DETAIL in roles
        if Role.NOT_CURRENT in roles and not is_label_of_detail:
            return Role.NOT_CURRENT
        unknown_word_count = roles.count(Role.NONE)
        if unknown_word_count > MOST_UNKNOWN_WORDS_IN_TITLE:
            return Role.NONE
        for role in (Role.LIST, Role.HEADING):
            if role in roles:
                return role
        return Role.NONE

    def split_part(self, name: str) -> tuple[str, str]:
        """Split a name into a trait and the part of it that is meant.

        `Max Blood` gives ("Blood", "most"), `Current` gives ("", "left"), and `Brawl` gives
        ("Brawl", "").
        """
        words = name.replace("_", " ").split()
        if not words or self.role(name) & Role.RATED:
            return name, ""
        first_and_rest = (words[0], words[1:])  # For `Max Blood`.
        last_and_rest = (words[-1], words[:-1])  # For `Blood Max`.
        for word, other_words in (first_and_rest, last_and_rest):
            part = PART_BY_WORD.get(word.lower().rstrip("."))
            trait = " ".join(other_words)
            if part and (not trait or self.role(trait) & Role.RATED):
                return trait, part
        return name, ""


@lru_cache(maxsize=8)
def lexicon_of(games: Games) -> Lexicon:
    return Lexicon(games.vocabularies)


def name_of(words: Sequence[Token]) -> str:
    """Join words into a name. A full stop at its end is dropped, unless the name is in quotes."""
    if len(words) == 1 and words[0].kind is Kind.QUOTED:
        return words[0].text
    return " ".join(word.text for word in words).removesuffix(".")


def could_be_a_name(words: Sequence[Token]) -> bool:
    """Whether words that no game knows could be a name, and not a piece of a sentence."""
    if len(words) == 1 and words[0].kind is Kind.QUOTED:
        is_sentence = words[0].text[-1] in ".!?"
        return not is_sentence
    if not words or len(words) > LONGEST_NAME:
        return False
    if words[0].text in ONLY_INSIDE_A_NAME:  # With a capital it may start one: `The Sight`.
        return False
    if words[-1].text.lower() in ONLY_INSIDE_A_NAME:
        return False
    return all(_could_be_in_a_name(word) for word in words)


def _could_be_in_a_name(word: Token) -> bool:
    if word.kind is not Kind.WORD or word.text.lower() in NEVER_IN_A_NAME:
        return False
    if not word.text[0].isalpha() and word.text != "&":
        return False
    is_abbreviation = len(word.text) <= LONGEST_ABBREVIATION and word.text[0].isupper()
    ends_sentence = word.text[-1] in "!?." and not is_abbreviation
    return not ends_sentence
