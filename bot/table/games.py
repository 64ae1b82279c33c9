"""What each game tells the shared features about itself, since they may not import a game.

On a character's sheet, a *trait* is a rated thing such as Strength 3, a *track* is a pool of points
such as Blood, and a *detail* is labelled text. A *boost* changes traits for a while.
"""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar

from bot.table.text import MAX_NAME, fold

V = TypeVar("V")


def trait_key(trait: str) -> str:
    """Return the form in which traits are compared, so Self-Control matches self_control."""
    if len(trait) <= MAX_NAME:  # Longer text would only fill the cache.
        return _cached_trait_key(trait)
    return _trait_key(trait)


def _trait_key(trait: str) -> str:
    return fold(trait).replace("-", "").replace("_", "")


_cached_trait_key = lru_cache(maxsize=4096)(_trait_key)


def by_trait_key(named: Mapping[str, V]) -> dict[str, V]:
    """Return the mapping with each name replaced by its `trait_key`."""
    return {trait_key(name): value for name, value in named.items()}


def matching_traits(typed: str, among: Iterable[str]) -> list[str]:
    """List the trait of that name, or else all the traits whose names start with it."""
    wanted = trait_key(typed)
    if not wanted:
        return []
    prefix_matches = [name for name in among if trait_key(name).startswith(wanted)]
    exact_matches = [name for name in prefix_matches if trait_key(name) == wanted]
    return exact_matches or prefix_matches


def name_list(listing: str) -> tuple[str, ...]:
    """Split a list of names at its commas, and tidy the spaces and line breaks in each."""
    return tuple(" ".join(name.split()) for name in listing.split(",") if name.strip())


class SheetFacts(NamedTuple):
    """A sheet's contents, as they are passed to a game's functions. Every name is a `trait_key`."""

    rated: Mapping[str, int]
    """Its traits, and the maximum of each track."""
    details: Mapping[str, str]


class Export(NamedTuple):
    """What a game makes of the JSON that another program exported."""

    sheet: Any
    """Nested dicts of names and ratings, which are read like a sheet that was pasted as JSON."""
    left_out: Sequence[str] = ()
    """What the export had that is not in `sheet`."""
    wounds: Mapping[str, int] = {}
    """Levels by kind of damage."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Vocabulary:
    """What a game's sheets contain, for the sheet reader and the dice."""

    name: str = ""
    """The game's name, as it is listed in a command's option `game`."""
    blank_sheet: str = ""
    """A sheet to fill in, with a colon after each name."""
    tracker_kinds: Sequence[str] = ()
    """Kinds of tracker which show that a table plays this game."""

    # Traits

    groups: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The usual traits, by the heading that they have on a sheet's card."""
    ungrouped: Sequence[str] = ()
    """Further traits that the game knows."""
    highest_rating: int = 99
    """In a pasted sheet with prose or headings, a higher figure is not taken for a rating. A plain
    list of names and numbers, such as `Strength 12, Wits 3`, is trusted."""
    higher_ratings: Mapping[str, int] = field(default_factory=dict)
    """By trait, a limit that replaces `highest_rating`, for the few traits that go further."""
    highest_figure_wins: Sequence[str] = ()
    """Traits that a sheet may list twice, as the dots bought and as the total. The higher wins."""
    core_traits: Sequence[str] = ()
    """Traits that every sheet of the game rates."""
    zero_if_missing: Sequence[str] = ()
    """Traits that count 0 in a pool when a sheet leaves them out."""
    abbreviations: Mapping[str, str] = field(default_factory=dict)
    """The trait that each abbreviation, such as `dex`, stands for."""

    # Tracks: pools of points, such as Blood

    tracks: Sequence[str] = ()
    """Points that are spent. In a dice pool they count what is left."""
    synonyms: Sequence[Sequence[str]] = ()
    """Groups of names that all mean one track."""
    filling_tracks: Sequence[str] = ()
    """Those of the `tracks` that start empty."""
    heading_joined_to_names: re.Pattern[str] | None = None
    """Matches a heading that becomes part of the names under it. `Resistances: fire 3` rates
    `Resistances (fire)`."""
    usual_maxima: Mapping[str, int] = field(default_factory=dict)
    """The maximum of each track that a sheet may give as a bare number."""
    own_tracks: Mapping[str, int | None] = field(default_factory=dict)
    """Tracks that every character of this game has, and their maximum or None. Each starts empty.
    They apply only to a sheet that has one of the game's traits."""
    rated_tracks: Sequence[str] = ()
    """Ratings that also have points. In a dice pool they count their maximum."""
    ceilings: Mapping[str, int] = field(default_factory=dict)
    """Those of the `rated_tracks` that may hold more points than their rating, and how many."""

    # Boosts

    forms: Mapping[str, Mapping[str, int | None]] = field(default_factory=dict)
    """Named boosts of which only one applies at a time, such as a werewolf's forms. Each maps a
    trait to what is added to it, or to None if the trait becomes 0."""
    raised_with: Mapping[str, str] = field(default_factory=dict)
    """By trait, the track that usually pays for boosting it. A point raises the rating by 1."""

    # Fights

    roller_name: str = ""
    """The name of the game's plain roll, such as "wod". A fight takes its initiative from that."""
    how_to_attack: str = ""
    """A short sentence that tells the fighter whose turn it is how to attack."""

    # The other text on a sheet

    headings: Sequence[str] = ()
    """Headings that a sheet may have besides those of `groups`, such as Physical Attributes."""
    lists: Sequence[str] = ()
    """Headings over entries that need no rating, which are kept as a detail."""
    details: Sequence[str] = ()
    """Labels of short texts, such as Clan or Age."""
    stories: Sequence[str] = ()
    """Details that may run over several lines, and may speak of other people's ratings."""
    headings_not_current: Sequence[str] = ()
    """Headings, such as Freebies or Dice Pools, whose figures are not the character's ratings."""
    boilerplate: Sequence[str] = ()
    """What is printed on a blank sheet, and is no rating however it looks."""

    # Functions that a game may supply

    sheet_notes: Callable[[SheetFacts], list[str]] | None = None
    """Writes notes for a sheet's card, on how the sheet will be used in play."""
    gap_warnings: Callable[[SheetFacts], list[str]] | None = None
    """Says what a newly pasted sheet lacks that play will need."""
    why_no_detail: Callable[[str, str], str] | None = None
    """Takes a label and a text, and returns advice if they must not be kept as a detail."""
    read_export: Callable[[Any], Export | None] | None = None
    """Turns another program's JSON into a plain sheet, or returns None."""

    @property
    def traits(self) -> list[str]:
        """Every trait that the game knows."""
        traits: list[str] = []
        for group in self.groups.values():
            traits.extend(group)
        traits.extend(self.ungrouped)
        return traits

    def knows_any(self, traits: Iterable[str]) -> bool:
        known_keys = {trait_key(trait) for trait in self.traits}
        return any(trait_key(trait) in known_keys for trait in traits)


def blank_sheet(*sections: tuple[str, Sequence[str]]) -> str:
    """Write a sheet to fill in. Each section is a heading, which may be empty, and its names."""
    blocks = []
    for heading, names in sections:
        rows = [f"{name}: " for name in names]
        if heading:
            rows.insert(0, heading)
        blocks.append("\n".join(rows))
    return "\n\n".join(blocks)


@dataclass(frozen=True, eq=False)
class Games:
    """The vocabularies and functions of all the packages. A move finds it in `table.games`."""

    vocabularies: tuple[Vocabulary, ...] = ()
    rollers: Mapping[str, Any] = field(default_factory=dict)
    """By game, the `Roller` that makes its plain roll. That class is defined in a later layer, and
    so cannot be named in the annotation."""
    reactions: Mapping[type, Sequence[Callable[[Any, Any], None]]] = field(default_factory=dict)
    """By class of event, the functions that `Table.fire_event` calls when one happens."""
    skip_absent: Mapping[type, Callable[[Any, Any, bool], bool]] = field(default_factory=dict)
    """By class of tracker, the function with which `Table.skip_absent` skips absent players.

    It takes `(table, tracker, is_overdue)`, and returns whether play went on. It skips those who
    are away or, with `is_overdue`, anyone who has missed the tracker's deadline.
    """

    @cached_property
    def abbreviations(self) -> dict[str, str]:
        """The trait that each abbreviation, such as `dex`, stands for."""
        abbreviations: dict[str, str] = {}
        for vocabulary in self.vocabularies:
            abbreviations.update(vocabulary.abbreviations)
        return abbreviations

    @cached_property
    def rated_tracks(self) -> set[str]:
        """The keys of the tracks that are ratings too, such as Willpower."""
        keys: set[str] = set()
        for vocabulary in self.vocabularies:
            keys.update(trait_key(name) for name in vocabulary.rated_tracks)
        return keys

    @cached_property
    def depleting_tracks(self) -> set[str]:
        """The keys of the tracks that start full: on a sheet, `Willpower 6` means 6 of 6."""
        unrated_tracks: set[str] = set()
        for vocabulary in self.vocabularies:
            unrated_tracks.update(trait_key(name) for name in vocabulary.tracks)
        return self.rated_tracks | (unrated_tracks - self.filling_tracks)

    @cached_property
    def filling_tracks(self) -> set[str]:
        """The keys of the tracks that start empty, such as Stress."""
        keys: set[str] = set()
        for vocabulary in self.vocabularies:
            keys.update(trait_key(name) for name in vocabulary.filling_tracks)
        return keys

    @cached_property
    def usual_maxima(self) -> dict[str, int]:
        """By a track's key, the maximum that it gets if the sheet gives none."""
        maxima: dict[str, int] = {}
        for vocabulary in self.vocabularies:
            maxima.update(by_trait_key(vocabulary.usual_maxima))
        return maxima

    @cached_property
    def ceilings(self) -> dict[str, int]:
        """By a track's key, the points that it may hold whatever its rating."""
        ceilings: dict[str, int] = {}
        for vocabulary in self.vocabularies:
            ceilings.update(by_trait_key(vocabulary.ceilings))
        return ceilings

    def own_tracks(self, traits: Collection[str]) -> dict[str, int | None]:
        """Return by key the `own_tracks` of each game that knows one of these traits."""
        tracks: dict[str, int | None] = {}
        for vocabulary in self.vocabularies:
            if vocabulary.own_tracks and vocabulary.knows_any(traits):
                tracks.update(by_trait_key(vocabulary.own_tracks))
        return tracks

    def why_no_detail(self, label: str, text: str) -> str:
        """Return a game's advice if this must not be kept as a detail, or else an empty string."""
        for vocabulary in self.vocabularies:
            if vocabulary.why_no_detail is None:
                continue
            advice = vocabulary.why_no_detail(label, text)
            if advice:
                return advice
        return ""


NO_GAMES = Games()
