"""Follow the headings over a line, which say how far its ratings can be trusted.

`Flight 2` is surely a rating under Disciplines. Under Goals it is only what the player hopes for.

A title's `Role` is a set of flags. TITLE is any known heading, NOT_CURRENT is a heading such as
Goals, and RATED is a name that takes a rating, such as Willpower. TITLE and RATED each stand
for several flags, so they are tested with `&`, which asks for any one of them.
"""

from typing import NamedTuple

from bot.features.characters.reader.lexicon import Role
from bot.features.characters.reader.values import UNINDENTED, Confidence
from bot.features.characters.vocabulary import VAGUE_HEADINGS

ATTRIBUTES_OF_A_SHEET = 3
"""A repeated Attribute suggests a second sheet only once this many different ones were rated."""


class Section(NamedTuple):
    title: str = ""
    role: Role = Role.NONE
    """The kind of title that it is, or NONE if no game lists it."""
    depth: int = 0
    """1 to 6 for a Markdown heading, or else UNINDENTED (7) plus the indent. Deeper ones nest."""


class Sections:
    """The sections that are open at the line being read, from the outermost in."""

    def __init__(self, outermost: Section) -> None:
        self._open = [outermost]
        self._titles_so_far: set[str] = set()
        self._first_attribute_ratings: dict[str, int] = {}
        self._may_be_second_sheet = False
        """Whether the text may have gone on to another character, such as a ghoul."""

    @property
    def innermost(self) -> Section:
        return self._open[-1]

    def close_from(self, depth: int) -> None:
        """Close each section of this depth or more. The outermost always stays open."""
        while len(self._open) > 1 and self.innermost.depth >= depth:
            self._open.pop()

    def open(self, section: Section) -> None:
        """Start a section, and close those that it does not lie inside."""
        is_markdown_heading = section.depth < UNINDENTED
        is_clear_heading = section.role != Role.NONE or is_markdown_heading
        if Role.NOT_CURRENT in self.innermost.role and not is_clear_heading:
            return  # Only a clear heading ends a section such as Goals.
        self.close_from(section.depth)
        self._open.append(section)
        is_new_heading = section.role & Role.TITLE and section.title not in self._titles_so_far
        if is_new_heading:  # A second sheet would repeat the headings, so this is still the first.
            self._may_be_second_sheet = False
        self._titles_so_far.add(section.title)

    def notice_attribute(self, name: str, rating: int) -> None:
        """Record the rating of an Attribute, such as Strength.

        If it had another rating before, the text may have gone on to someone else's sheet. Ratings
        are then doubtful until a known heading comes that has not been seen yet.
        """
        first_rating = self._first_attribute_ratings.setdefault(name, rating)
        has_read_a_sheet = len(self._first_attribute_ratings) >= ATTRIBUTES_OF_A_SHEET
        if has_read_a_sheet and rating != first_rating:
            self._may_be_second_sheet = True

    def confidence_in(self, section: Section) -> Confidence:
        """Judge a rating by the headings over it.

        It is DOUBTFUL under a heading such as Goals, or on a second sheet. It is LISTED under a
        heading for ratings, such as Disciplines, and otherwise ALONE.

        `section` is the innermost one, or the one that a label on the rating's own line makes.
        """
        if self._may_be_second_sheet:
            return Confidence.DOUBTFUL
        from_inside_out = [section, *reversed(self._open)]
        if any(Role.NOT_CURRENT in enclosing.role for enclosing in from_inside_out):
            return Confidence.DOUBTFUL
        for enclosing in from_inside_out:
            # A vague heading, such as Info or Misc, does not say that ratings follow.
            if enclosing.role & Role.TITLE and enclosing.title not in VAGUE_HEADINGS:
                return Confidence.LISTED
            # Look further out only past a title that is a trait, such as `### Willpower`.
            if not enclosing.role & Role.RATED:
                break
        return Confidence.ALONE
