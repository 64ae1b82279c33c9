"""Look a run of words up among every game's words for sheets."""

from collections.abc import Iterable, Sequence
from enum import Flag, auto
from functools import lru_cache

from bot.features.characters.reading.values import Sort, Token
from bot.features.characters.vocabulary import PLAIN
from bot.table.games import Games, Vocabulary, name_list, trait_key

LONGEST_NAME = 7

# Words for the parts of a trait that has several figures.
RATING = ("permanent", "perm", "value", "rating", "dots", "score", "level", "main")
LEFT = ("temporary", "temp", "current")
MOST = ("max", "maximum", "total")
PART_WORDS = (*RATING, *LEFT, *MOST)
RATING_IN_A_RECORD = ("level", "rank", "cost", "points")
"""Words for a rating only under the name of a power or a Merit. Elsewhere they are traits."""
NEVER_IN_A_NAME = set(
    name_list(
        "i, he, she, they, we, his, her, is, was, are, were, has, had, have, may, can, each, now"
    )
)
NEVER_AT_ITS_EDGE = set(
    name_list("a, an, and, or, at, in, on, to, of, for, with, by, from, about, pt, pt., pts, pts.")
)


class Role(Flag):
    """A role says what a known name can be on a sheet. One name may have several."""

    NONE = 0
    TRAIT = auto()
    CORE = auto()
    TRACK = auto()
    RATED_TRACK = auto()
    HEADING = auto()
    LIST = auto()
    DETAIL = auto()
    UNKEPT = auto()
    PLANS = auto()

    TAKES_RATING = TRAIT | TRACK | RATED_TRACK | UNKEPT
    TITLE = HEADING | LIST


class Lexicon:
    """A lexicon holds the role and spelling of every name that any game's sheets use."""

    def __init__(self, vocabularies: Sequence[Vocabulary]) -> None:
        self._roles: dict[str, Role] = {}
        self._spellings: dict[str, str] = {}
        self.short = {short: name for each in vocabularies for short, name in each.short.items()}
        self.ceilings = {trait_key(x): n for each in vocabularies for x, n in each.ceilings.items()}
        self.highest = {trait_key(name) for each in vocabularies for name in each.highest_counts}
        self._rated_by_game = [
            set(map(trait_key, (*each.traits, *each.tracks, *each.rated_tracks)))
            for each in vocabularies
        ]
        for each in vocabularies:
            for role, listed_names in {
                Role.TRAIT: each.traits,
                Role.CORE: each.core,
                Role.TRACK: each.tracks,
                Role.RATED_TRACK: each.rated_tracks,
                Role.HEADING: [*each.headings, *each.groups],
                Role.LIST: each.lists,
                Role.DETAIL: each.details,
                Role.UNKEPT: each.unkept,
                Role.PLANS: each.plans,
            }.items():
                for name in listed_names:
                    self._roles[trait_key(name)] = self.role(name) | role
                    self._spellings.setdefault(trait_key(name), name)
        for short in self.short:
            self._roles[short] = Role.TRAIT

    def role(self, name: str) -> Role:
        return self._roles.get(trait_key(name.removesuffix(".")), Role.NONE)

    def traits_of_likeliest_game(self, names: Iterable[str]) -> set[str]:
        """Return the keys of the traits and tracks of the games that know most of these names."""
        given = {trait_key(self.short.get(trait_key(name), name)) for name in names}
        most = max(len(given & each) for each in self._rated_by_game)
        likeliest = (each for each in self._rated_by_game if 3 * len(given & each) >= most)
        return {*map(trait_key, PLAIN.tracks), *self.short}.union(*likeliest)

    def spelling(self, name: str) -> str:
        return self._spellings.get(trait_key(name), name)

    def is_a_games_heading(self, heading: str) -> bool:
        return heading not in PLAIN.headings

    def role_of(self, words: Sequence[Token]) -> Role:
        if not 0 < len(words) <= LONGEST_NAME or any(x.sort is not Sort.WORD for x in words):
            return Role.NONE
        return self.role("".join(word.text for word in words))

    def ending(self, words: Sequence[Token], role: Role) -> int:
        """Count the last words that make the longest name which has that role."""
        sizes = range(min(LONGEST_NAME, len(words)), 0, -1)
        return next((size for size in sizes if self.role_of(words[-size:]) & role), 0)

    def phrases(self, words: Sequence[Token]) -> tuple[Sequence[Token], list[Sequence[Token]]]:
        """Split words into the unknown ones at their start, and the known names that follow."""
        found, end = [], len(words)
        while size := self.ending(words[max(0, end - LONGEST_NAME) : end], ~Role.NONE):
            found.append(words[end - size : end])
            end -= size
        return words[:end], found[::-1]


@lru_cache(maxsize=8)
def lexicon_of(games: Games) -> Lexicon:
    return Lexicon(games.vocabularies)
