"""Define the values that pass from one stage of the sheet reader to the next.

The text `Brawl 2` becomes a `Line` of two `Token`s, then a `Mention`, and at last one of the traits
of a `Reading`.

A *figure* is a number or a run of dots. Each gets an id when the text is cut into tokens. Every
`Entry` carries the ids of the figures that it was made from, so that none is lost unnoticed.
"""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

FigureIds: TypeAlias = frozenset[int]


class Kind(Enum):
    """The kinds of token."""

    WORD = auto()
    QUOTED = auto()
    """Words in double quotes, which are meant exactly as they stand."""
    NUMBER = auto()
    DOTS = auto()
    BRACKET = auto()
    """A pair of brackets with the words in it, such as `(Throws)`."""
    COLON = auto()
    DASH = auto()
    OPERATOR = auto()
    """An arrow or a plus, as in `3 → 4` or `Dexterity + Brawl`."""
    COMMA = auto()
    BORDER = auto()
    """What parts two cells or columns: a bar, a tab, a wide gap or a run of underscores."""


class Token(NamedTuple):
    kind: Kind
    text: str
    """Without its quotes or brackets, and with any dots written as ● and ○."""
    typed: str = ""
    """The text as it was typed, with the spaces before it and any marks that only decorate it."""
    value: int = 0
    """The number, or how many dots are full."""
    out_of: int | None = None
    """The 15 of 12/15, or how many dots there are in all."""
    figure_ids: FigureIds = frozenset()

    @property
    def is_rating(self) -> bool:
        """Whether it has the form of a rating. Later stages decide whether it rates anything."""
        return self.kind in (Kind.NUMBER, Kind.DOTS)

    @property
    def is_comma_or_border(self) -> bool:
        return self.kind in (Kind.COMMA, Kind.BORDER)

    @property
    def is_word(self) -> bool:
        return self.kind in (Kind.WORD, Kind.QUOTED)

    @property
    def could_be_bullet(self) -> bool:
        """Whether these dots may only mark an item of a list, as in `● Brawl 2`."""
        return self.text in ("●", "○", "●○")


# Ready-made tokens, for the stages that insert them when they rewrite a line.
BORDER = Token(Kind.BORDER, text="|", typed=" ")
COLON = Token(Kind.COLON, text=":", typed=": ")

UNINDENTED = 7
"""The depth of an ordinary line, which is deeper than all six levels of Markdown heading."""


class Line(NamedTuple):
    tokens: list[Token]
    depth: int = UNINDENTED
    """The level of a Markdown heading, from 1 to 6, or else UNINDENTED plus the indent."""


def as_typed(tokens: Iterable[Token]) -> str:
    """Give back the text of some tokens, with single spaces and no separator at either end."""
    typed = "".join(token.typed for token in tokens)
    with_single_spaces = " ".join(typed.split())
    return with_single_spaces.strip(" ,;|_")


def figure_ids_in(tokens: Iterable[Token]) -> FigureIds:
    ids: set[int] = set()
    for token in tokens:
        ids.update(token.figure_ids)
    return frozenset(ids)


class Confidence(Enum):
    """How sure the reader is that a name with a figure is a rating, judging by its place."""

    DOUBTFUL = auto()
    """It is in a sentence, say, or under Goals."""
    ALONE = auto()
    """No stray words are beside it, but it is under no heading for ratings."""
    LISTED = auto()
    """No stray words are beside it, and it is under a heading for ratings or in a list of them."""


class Mention(NamedTuple):
    """One place where the text gives a name a figure, such as `Brawl 4 (Throws)`."""

    name: str
    value: int
    out_of: int | None
    confidence: Confidence
    typed: str
    figure_ids: FigureIds = frozenset()
    part: str = "rating"
    """What it gives: "rating" for a trait, and "left" or "most" for a track's points or maximum."""
    note: Token | None = None
    """The words beside it that may be a specialty."""
    heading: str = ""
    """The known heading that it stands under, if any."""
    is_quoted: bool = False
    """Its name was in quotes, so it is meant as it stands."""
    is_signed: bool = False
    """Its figure was typed with a sign, as in `+2` or `-1`."""


class Detail(NamedTuple):
    """A label with words, such as `Clan: Brujah`."""

    label: str
    text: str
    figure_ids: FigureIds = frozenset()


class Unread(NamedTuple):
    """A piece of the text that is neither a rating nor a detail."""

    text: str
    figure_ids: FigureIds = frozenset()
    lost_trait: str = ""
    """The known trait that it names, if that trait's rating could not be read from it."""


Entry: TypeAlias = Mention | Detail | Unread


MAX_DOUBTFUL = 50  # as many as the checkboxes of one Discord form can offer


class Doubtful(NamedTuple):
    """A likely rating, which is stored only if the player ticks it."""

    name: str
    value: int
    maximum: int | None
    """The maximum, if it would be a track."""
    typed: str


@dataclass
class Reading:
    """All that the reader made of a text. A stored sheet is put in this shape too, to edit it."""

    traits: dict[str, int] = field(default_factory=dict)
    specialties: dict[str, str] = field(default_factory=dict)
    headings: dict[str, str] = field(default_factory=dict)
    """For traits that no game knows: the heading that each was listed under."""
    tracks: dict[str, tuple[int, int]] = field(default_factory=dict)
    """By name, each track's current points and its maximum, as in `Blood 7/10`."""
    details: dict[str, str] = field(default_factory=dict)
    doubtful: list[Doubtful] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    """The pieces of text that could not be read. Those with a figure in them come first."""
    wounds: dict[str, int] = field(default_factory=dict)
    """Levels by kind of damage. Only another program's export has them."""
    keeps_points: bool = field(default=False, compare=False)
    """Whether the character's current points are kept. Set for a file, which may be out of date."""
    may_be_abbreviated: set[str] = field(default_factory=set, compare=False)
    """Unquoted tracks and unknown traits, whose names may abbreviate one on the stored sheet."""
    signed: set[str] = field(default_factory=set, compare=False)
    """Traits given as `+2` or `-1`, which may be changes and not ratings."""
    bare_tracks: set[str] = field(default_factory=set, compare=False)
    """Tracks given as one figure, like `HP 120`. A stored track keeps its maximum."""

    def copied(self) -> "Reading":
        """Return a copy that shares none of its dicts, lists and sets."""
        return Reading(**{name: copy(value) for name, value in vars(self).items()})

    @property
    def rated_names(self) -> list[str]:
        """The names of its traits, and then of its tracks."""
        return [*self.traits, *self.tracks]

    @property
    def is_empty(self) -> bool:
        return not (self.traits or self.tracks or self.details or self.doubtful)
