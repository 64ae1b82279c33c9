"""Classify each run of words as a trait, a heading, a detail, or something that is not read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from bot.features.characters.reading.lexicon import PART_WORDS, RATING_IN_A_RECORD, Lexicon, Role
from bot.features.characters.reading.naming import (
    MAX_WORDS,
    TRACKS,
    Setting,
    could_be_a_name,
    is_sentence_after,
    name_length,
)
from bot.features.characters.reading.ordering import is_boxes
from bot.features.characters.reading.tokens import rating_follows
from bot.features.characters.reading.values import (
    BLANK,
    COMMA,
    Detail,
    Rated,
    SheetEntry,
    Sort,
    Token,
    Unread,
    figures_in,
    written,
)
from bot.features.characters.vocabulary import NAME_LABELS
from bot.features.tracks.trackers import is_counter
from bot.table.character import MAX_RATING
from bot.table.games import trait_key

LONGEST_RUN = 30
LONGEST_RATING = 6  # dots, of a Merit or a Gift
LEAST_PROSE = 5  # words
POINTS_LEFT = re.compile(
    r"(?i)(?P<part>current|temp\w*|perm\w*|max\w*)[.:]? ?(?P<a>\d{1,6})"
    r"|(?P<b>\d{1,6})(?P<points> points?| left| current)?"
)


def entries_of(tokens: Sequence[Token], lexicon: Lexicon, *, has_keys: bool) -> list[SheetEntry]:
    """Read ordered tokens. With `has_keys`, every label is a program's and not a person's."""
    return _Reader(tokens, lexicon, has_keys).read()


@dataclass
class _Section:
    """A section is a heading or a label, and the words under it that are no rating."""

    label: str
    role: Role
    indent: int
    words: list[Token]
    is_on_its_line: bool = True
    is_inline: bool = False
    """Something followed it on its own line, so it ends with that."""
    is_nested: bool = False
    """What it heads is indented, so it ends with that."""

    @property
    def is_heading(self) -> bool:
        return bool(self.role & Role.TITLE) and not self.role & Role.DETAIL

    @property
    def takes_words(self) -> bool:
        """Tell whether what follows is a detail's text. An unknown label takes only its line."""
        is_known = bool(self.role & (Role.DETAIL | Role.PLANS))
        return is_known or (self.is_on_its_line and not self.is_heading)


class _Reader:
    """This reader goes through ordered tokens once, and turns them into a sheet's entries."""

    def __init__(self, tokens: Sequence[Token], lexicon: Lexicon, has_keys: bool) -> None:
        self._tokens, self._lexicon, self._has_keys = tokens, lexicon, has_keys
        self._is_flat = sum(token.sort is Sort.LINE for token in tokens) == 1
        cores = {trait_key(x.text) for x in tokens if lexicon.role_of([x]) & Role.CORE}
        self._is_a_games_sheet = len(cores) >= 3
        self._entries: list[SheetEntry] = []
        self._sections: list[_Section] = []
        self._run: list[Token] = []
        self._indent = 0
        self._is_crowded = self._is_list_line = self._is_prose_line = self._is_in_plans = False

    def read(self) -> list[SheetEntry]:
        tokens = self._tokens
        for index, token in enumerate(tokens):
            if not index or tokens[index - 1].sort is Sort.LINE:
                self._is_list_line, self._is_prose_line = self._lists_ratings(index), False
            if not index or tokens[index - 1].is_break:
                self._is_crowded = self._holds_several(index)
            if token.is_rating:
                self._rating(index)
            elif token.sort is Sort.COLON and not rating_follows(tokens, index + 1):
                self._colon(token)
            elif token.is_break:
                self._loose(self._taken(), is_whole=not self._is_crowded)
                self._break(token)
                self._end_name_before_a_rating(index + 1)
            elif not (token.sort is Sort.BRACKET and self._take_brackets(index)):
                self._run.append(token)
            if len(self._run) > 2 * LONGEST_RUN:  # Or prose would be gone through at each number.
                self._loose(self._run[:LONGEST_RUN], is_whole=True)
                del self._run[:LONGEST_RUN]
        self._close(0)
        return self._entries

    def _taken(self) -> list[Token]:
        run, self._run = self._run, []
        return run

    def _holds_several(self, start: int) -> bool:
        ends = 0
        for index in range(start, len(self._tokens)):
            token = self._tokens[index]
            if token.is_break or ends > 1:
                break
            is_label = token.sort is Sort.COLON and not rating_follows(self._tokens, index + 1)
            ends += token.is_rating or is_label
        return ends > 1

    def _lists_ratings(self, start: int) -> bool:
        """Tell whether a line has only names with their ratings, perhaps after a label."""
        words: list[Token] = []
        for index in range(start, len(self._tokens)):
            token = self._tokens[index]
            if token.is_rating or token.sort is Sort.COLON:
                if words and not could_be_a_name(words):
                    return False
                words = []
            elif (
                token.is_break
                and words
                and self._tokens[index - len(words) - 1].sort is not Sort.DASH
            ):
                return False
            elif token.sort is Sort.LINE:
                break
            elif token.is_word:
                words.append(token)
        return True

    # Where the words stand

    @property
    def _top(self) -> _Section | None:
        return self._sections[-1] if self._sections else None

    @property
    def _heading(self) -> _Section | None:
        """Return the heading over this line, unless something unknown is nested between them."""
        for section in reversed(self._sections):
            if section.is_heading or section.is_nested:
                return section if section.is_heading else None
        return None

    @property
    def _in_record(self) -> bool:
        """Tell whether this line is nested under one thing's name, and that under a heading."""
        if len(self._sections) < 2:
            return False
        outer, top = self._sections[-2:]
        return outer.is_heading and top.is_nested and not top.role & (Role.TITLE | Role.DETAIL)

    @property
    def _in_detail(self) -> bool:
        top = self._top
        is_a_list = top and not top.role & (Role.DETAIL | Role.PLANS) and self._is_list_line
        return bool(top and top.takes_words and not (is_a_list and not self._is_flat))

    def _name_length(self, words: Sequence[Token], *, is_marked: bool) -> int:
        top = self._top
        awaits_parts = top and top.role & Role.TAKES_RATING and not top.words
        if awaits_parts and len(words) == 1 and words[0].text.lower() in PART_WORDS:
            return 1  # as in `Banality: Permanent 5`
        in_list = bool(top and top.role & Role.LIST)
        at = Setting(
            self._lexicon,
            self._is_flat,
            self._is_crowded,
            self._in_detail,
            in_list,
            self._is_a_games_sheet,
        )
        return name_length(words, at, is_marked=is_marked)

    # Ratings

    def _rating(self, index: int) -> None:
        rating, after, run = self._tokens[index], self._tokens[index + 1], self._taken()
        has_colon = bool(run) and run[-1].sort is Sort.COLON
        words = run[:-1] if has_colon else run
        bracket = words[-1] if words and words[-1].sort is Sort.BRACKET else None
        words = words[:-1] if bracket else words
        is_dotted = rating.sort is Sort.DOTS and len(rating.text) > 2  # as nothing in a detail is
        size = self._name_length(words, is_marked=has_colon or (is_dotted and not self._is_crowded))
        before, name = words[: len(words) - size], words[len(words) - size :]
        role = self._lexicon.role_of(name)
        is_a_total = role & (Role.TITLE | Role.PLANS) and not role & Role.TAKES_RATING
        if is_a_total and rating.text.startswith("("):  # Physical (7) counts the dots shared out.
            self._loose(before, is_whole=False)
            self._open(name)
            self._entries.append(Unread(written([*name, rating]), rating.figures))
        elif self._is_rated(before, name, index, has_colon=has_colon):
            self._loose(before, is_whole=False)
            self._rate(name, bracket, index, is_in_passing=self._is_prose(before), is_key=has_colon)
        elif name and not role & Role.TAKES_RATING and self._is_label(name, role, has_colon):
            self._loose(before, is_whole=False)
            self._open(name).words.append(rating)
        else:
            self._run = [*run, rating._replace(sort=Sort.FIGURE)]
            self._is_prose_line |= not self._is_flat and bool(words) and not after.is_rating

    def _is_label(self, name: Sequence[Token], role: Role, has_colon: bool) -> bool:
        """Tell whether words are a label, as in `Born: 1920`, and not the middle of a detail."""
        if self._under_plans:
            return False
        if role & Role.DETAIL:
            return has_colon or not self._in_detail
        return has_colon and could_be_a_name(name)

    @property
    def _under_plans(self) -> bool:
        return not self._is_flat and any(each.role & Role.PLANS for each in self._sections)

    def _is_rated(
        self, before: Sequence[Token], name: Sequence[Token], index: int, *, has_colon: bool
    ) -> bool:
        rating, after = self._tokens[index : index + 2]
        role = self._lexicon.role_of(name)
        is_left_over = after.is_rating and not (is_boxes(after) and not is_boxes(rating))
        if is_left_over or Sort.SIGN in (after.sort, before[-1].sort if before else None):
            return False
        is_a_track = role & (TRACKS | Role.CORE) and len(rating.text) > 1
        if is_boxes(rating) and not rating.value and not is_a_track:
            return False  # They are there to be ticked.
        if self._is_prose_line or (self._under_plans and not self._ends_plans(name, has_colon)):
            return False
        goes_on = is_sentence_after(self._tokens, index)
        in_list = bool(self._top and self._top.role & Role.LIST)
        if in_list and before and before[-1].sort is Sort.DASH:  # as in `Hack - Forces 2`
            return False
        if role & Role.TAKES_RATING:
            return after.sort is not Sort.COLON and not (goes_on and (before or self._in_detail))
        has_limit = rating.out_of is None and not is_counter(written(name))
        is_too_large = has_limit and abs(rating.value) > MAX_RATING
        if in_list and rating.sort is Sort.DOTS and len(rating.text) > LONGEST_RATING:
            return False  # Those are of the next column.
        if role & Role.DETAIL and not self._is_among_ratings(rating, has_colon):
            return False
        is_title = not has_colon and self._is_in_a_title(name, index)
        is_separator = rating.sort is Sort.DOTS and len(rating.text) == 1 and after.is_word
        if is_separator and not (self._is_flat or (self._heading and self._is_list_line)):
            return False  # as in `Odile • Gangrel`
        return not (is_title or goes_on or is_too_large) and could_be_a_name(name)

    def _is_among_ratings(self, rating: Token, has_colon: bool) -> bool:
        """Tell whether a detail's label names a trait here, as History does among Knowledges."""
        if not ((heading := self._heading) and self._is_list_line):
            return False
        is_a_games = self._lexicon.is_a_games_heading(self._lexicon.spelling(heading.label))
        return not has_colon or (is_a_games and rating.value <= LONGEST_RATING)

    def _is_in_a_title(self, name: Sequence[Token], index: int) -> bool:
        """Tell whether a number is part of a Markdown heading, as in `## Chapter 2`."""
        start = index - len(name)
        is_marked = start > 0 and self._tokens[start - 1] == BLANK
        return is_marked and self._tokens[index].sort is Sort.NUMBER and not self._is_flat

    def _ends_plans(self, name: Sequence[Token], has_colon: bool) -> bool:
        """Tell whether this is the sheet going on after its plans, with no heading between."""
        is_nested = any(each.role & Role.PLANS and each.is_nested for each in self._sections)
        return (
            has_colon and not is_nested and bool(self._lexicon.role_of(name) & (TRACKS | Role.CORE))
        )

    def _is_prose(self, before: Sequence[Token]) -> bool:
        return any(word.text.islower() for word in self._lexicon.phrases(before)[0])

    def _rate(
        self,
        name: Sequence[Token],
        bracket: Token | None,
        index: int,
        *,
        is_in_passing: bool,
        is_key: bool,
    ) -> None:
        rating, is_exact = self._tokens[index], name[0].sort is Sort.QUOTED
        text = name[0].text if is_exact else written(name).rstrip(".")
        text = "rating" if text.lower() in RATING_IN_A_RECORD and self._in_record else text
        role, top = self._lexicon.role(text), self._top
        is_in_passing |= bool(
            top
            and top.words
            and top.is_on_its_line
            and self._in_detail
            and not is_key
            and not self._is_flat
        )
        # As in `Crinos: Strength 8`.
        is_in_passing |= bool(
            role and top and not top.role and top.is_on_its_line and not self._is_flat
        )
        is_part = text.lower() in PART_WORDS
        if (
            top
            and (top.words or not is_part)
            and (top.takes_words or (role and top.role & Role.LIST))
        ):
            self._end_words(top)
        for section in self._sections:
            section.is_inline |= section.is_on_its_line
        # Empty dots show how far a rating could go, but a track's maximum.
        is_track = role & Role.TRACK and rating.value != rating.out_of
        heading = self._heading
        is_key = is_key and (self._has_keys or text[0].islower()) and not is_exact
        is_nested = any(each.is_nested for each in self._sections)
        has_own_line = self._is_list_line and not self._is_flat and not (is_key or is_nested)
        self._entries.append(
            Rated(
                text,
                rating.value,
                rating.out_of if rating.sort is Sort.NUMBER or is_track else None,
                figures_in([*name, rating]),
                bracket,
                heading=self._lexicon.spelling(heading.label) if heading else "",
                is_exact=is_exact,
                is_bracketed=bool(bracket),
                is_signed=rating.text[0] in "+-",
                is_in_passing=is_in_passing
                or self._is_in_plans
                or is_sentence_after(self._tokens, index),
                is_stray=not (
                    has_own_line or (heading and (self._is_list_line or self._leads(index)))
                ),
            )
        )

    def _leads(self, index: int) -> bool:
        """Tell whether a rating is the first of its line, or the text has no lines."""
        earlier = (self._tokens[n] for n in range(index - 1, -1, -1))
        first = next((x for x in earlier if x.is_rating or x.sort is Sort.LINE), None)
        return self._is_flat or first is None or first.sort is Sort.LINE

    def _take_brackets(self, index: int) -> bool:
        """Take brackets after a rating as its note, or as the points that a track has left."""
        last, bracket = self._entries[-1] if self._entries else None, self._tokens[index]
        if not (isinstance(last, Rated) and last.figures & self._tokens[index - 1].figures):
            return False
        part = POINTS_LEFT.fullmatch(bracket.text)
        if part and (part["part"] or part["points"] or self._lexicon.role(last.name) & TRACKS):
            name, value = part["part"] or "current", int(part["a"] or part["b"])
            self._entries.append(Rated(name, value, figures=bracket.figures))
        elif last.note is None:
            self._entries[-1] = last._replace(note=bracket)
        else:
            return False
        return True

    # Headings, details and the rest

    def _colon(self, colon: Token) -> None:
        run = self._taken()
        words = run[:-1] if run and run[-1].sort is Sort.BRACKET else run
        size = self._name_length(words, is_marked=True)
        label = words[len(words) - size :]
        is_label = label and size <= MAX_WORDS and all(word.is_word for word in label)
        is_known = self._lexicon.role_of(label) & ~Role.TRAIT
        if not is_label or ((self._is_prose_line or self._under_plans) and not is_known):
            self._run = [*run, colon._replace(sort=Sort.WORD)]
            return
        self._loose(words[: len(words) - size], is_whole=False)
        self._open(label)
        self._is_prose_line = False

    def _open(self, label: Sequence[Token]) -> _Section:
        """Start a section. It ends all that are not further out, but a detail ends no heading."""
        role = self._lexicon.role_of(label)
        text = label[0].text if len(label) == 1 else written(label)
        section = _Section(text, role, self._indent, [])
        keeps_heading = not (role & (Role.TITLE | Role.DETAIL | Role.PLANS))
        while (top := self._top) and top.indent >= self._indent and not top.is_nested:
            if keeps_heading and top.is_heading and not top.role & Role.LIST:
                break
            self._close(len(self._sections) - 1)
        self._sections.append(section)
        self._is_in_plans = bool(role & Role.PLANS) or (self._is_in_plans and not role & Role.TITLE)
        if not role & (Role.TITLE | Role.PLANS) or role & Role.TAKES_RATING:
            heading = self._heading.label if self._heading else ""
            self._entries.append(Detail(text, heading=heading))  # The parts of a rating may follow.
        return section

    def _end_words(self, section: _Section) -> None:
        """End a detail or a list, because a rating has come. An unknown label is its heading."""
        if section.words or section.role & (Role.DETAIL | Role.LIST | Role.PLANS):
            self._close(len(self._sections) - 1)

    def _close(self, keep: int) -> None:
        while len(self._sections) > keep:
            heading = next(
                (x.label for x in reversed(self._sections[:-1]) if x.is_nested or x.is_heading), ""
            )
            section = self._sections.pop()
            if any(not word.is_break for word in section.words):
                self._entries.append(Detail(section.label, tuple(section.words), heading))

    def _break(self, token: Token) -> None:
        if token == BLANK:
            while (
                (top := self._top) and not top.is_nested and (top.takes_words or not self._is_flat)
            ):
                self._close(len(self._sections) - 1)
        if token.sort is Sort.LINE:
            self._end_line(token.value)
        if (top := self._top) and top.words and not top.words[-1].is_break:
            top.words.append(token if token.text in ",;" and token.sort is Sort.CELL else COMMA)

    def _end_name_before_a_rating(self, start: int) -> None:
        """End the name in `Name: Rook, Might 2`, though another detail would take those words."""
        if (top := self._top) and top.words and self._lexicon.spelling(top.label) in NAME_LABELS:
            following = (self._tokens[index] for index in range(start, len(self._tokens)))
            cell = takewhile(lambda token: not token.is_break, following)
            if any(token.is_rating for token in cell):
                self._close(len(self._sections) - 1)

    def _end_line(self, indent: int) -> None:
        for number, section in enumerate(self._sections):
            if section.is_on_its_line:
                section.is_inline |= bool(section.words)
                section.is_nested = indent > section.indent and not section.is_inline
                section.is_on_its_line = False
            is_blank = not (section.role & ~Role.TAKES_RATING or section.is_nested)
            has_ended = section.is_nested and indent <= section.indent
            if section.is_inline or has_ended or is_blank:
                self._close(number)
                break
        self._indent = indent

    def _loose(self, words: Sequence[Token], *, is_whole: bool) -> None:
        """Place words that have no rating. Known names at their end may stand apart."""
        if not words or self._take_note_after_dash(words):
            return
        top, (unknown, known) = self._top, self._lexicon.phrases(words)
        is_value = bool(top and top.takes_words and top.is_on_its_line)
        takes = bool(top and (top.takes_words or top.role & Role.LIST))
        if (is_value and not self._is_flat) or self._is_prose_line:
            unknown, known = words, []
        elif is_value or (unknown and (is_whole or takes)):
            titles = next((n for n, x in enumerate(known) if self._starts_section(x)), len(known))
            titles = max(titles, int(is_value and not unknown and not (top and top.words)))
            unknown, known = (
                [*unknown, *(x for each in known[:titles] for x in each)],
                known[titles:],
            )
        if top and takes:
            top.words += unknown
        elif text := written(unknown).strip("- "):
            is_prose = len(unknown) >= LEAST_PROSE
            self._entries.append(Unread(text, figures_in(unknown), is_prose))
        for name in known:
            self._known_name(name)

    def _known_name(self, name: Sequence[Token]) -> None:
        role, top = self._lexicon.role_of(name), self._top
        if role & (Role.TITLE | Role.DETAIL | Role.PLANS):
            self._open(name).is_on_its_line = self._is_flat or bool(role & Role.TITLE)
        elif top and top.role & (Role.LIST | Role.DETAIL | Role.PLANS) and not role & Role.CORE:
            top.words += name
        elif not role & Role.UNKEPT:
            self._entries += [Unread(written(name)), Detail(written(name))]

    def _take_note_after_dash(self, words: Sequence[Token]) -> bool:
        """Take the Persuasive of `Expression 4 - Persuasive` as its note."""
        last = self._entries[-1] if self._entries else None
        if words[0].sort is not Sort.DASH or not isinstance(last, Rated) or last.note:
            return False
        if self._lexicon.phrases(words[1:])[0] and len(words) <= MAX_WORDS:
            note = Token(Sort.BRACKET, written(words[1:]), figures=figures_in(words))
            self._entries[-1] = last._replace(note=note)
            return True
        return False

    def _starts_section(self, words: Sequence[Token]) -> bool:
        is_title = bool(self._lexicon.role_of(words) & Role.TITLE)
        return self._is_flat and is_title and not words[0].text.islower()
