"""Classify each clause of a pasted sheet as a heading, a detail, ratings, or unread words.

    Clan: Brujah                gives a Detail
    Disciplines                 opens a section
    Flight 2                    gives a Mention that is LISTED, since it is in that section
    She lifts Potence 3 cars    gives a Mention that is DOUBTFUL, and an Unread word

A *clause* is a label and its body. An *item* is one name in a body, with its rating and its note.
A *mention* is a name with a rating. Its confidence is DOUBTFUL (the player is asked), ALONE (under
no heading for ratings) or LISTED (under such a heading, or in a list of ratings).
A *flat* text is one that is all on one line, perhaps because its line breaks were lost.
A line's *depth* is 1 to 6 for a Markdown heading, and otherwise UNINDENTED (7) plus its indent.
A *figure* is a number or a run of dots. Entries carry their figures' ids, so that none is lost.
A *track* is points that are spent, such as Blood. Its *parts* are the points "left" and the "most".

A name's *role* is what the games know it as, such as a trait, a heading or a detail. It is a set of
flags, so `role & Role.TRAIT` asks whether the name can be a trait, and an unknown name has none.
RATED is any name that takes a rating, and CORE one that every sheet rates. TITLE is any of HEADING
(Talents), LIST (Merits) and NOT_CURRENT (Goals). A STORY is a long DETAIL.
A name's *size* is its number of words, or 0 if no known name is there.
"""

import re
from collections.abc import Sequence

from bot.features.characters.reader.accounting import LONGEST_EXCERPT
from bot.features.characters.reader.clauses import Clause, clauses_of
from bot.features.characters.reader.items import Item, items_of
from bot.features.characters.reader.lexicon import Lexicon, Role, could_be_a_name, name_of
from bot.features.characters.reader.sections import Section, Sections
from bot.features.characters.reader.tokens import is_boxes, unescaped
from bot.features.characters.reader.values import (
    UNINDENTED,
    Confidence,
    Detail,
    Entry,
    Kind,
    Line,
    Mention,
    Token,
    Unread,
    as_typed,
    figure_ids_in,
)
from bot.features.characters.vocabulary import NAME_LABELS

SNAKE_CASE = r"_"  # blood_pool
CAMEL_CASE = r"^[a-z]+[A-Z]"  # bloodPool
PROGRAM_KEY = re.compile(f"{SNAKE_CASE}|{CAMEL_CASE}")
HIGHEST_USUAL_RATING = 5  # Most sheets rate a trait with up to five dots.


class Grammar:
    """Takes a sheet's lines in order, and gathers what they say in `entries`."""

    def __init__(self, lexicon: Lexicon, *, is_flat: bool, heading: str = "") -> None:
        self.entries: list[Entry] = []
        self._lexicon = lexicon
        self._is_flat = is_flat
        self._sections = Sections(Section(heading, lexicon.title_role(heading)))
        self._subject = ""
        """The last name or title that was read: what `Current 3` would be about."""
        self._label = ""
        """The label of the clause that is being read, if it has one."""
        self._items_on_line: list[Item] = []
        """The items of the present line that have been read so far."""

    def read(self, line: Line) -> None:
        # A section ends at the first line that is less deep than its title.
        self._sections.close_from(depth=line.depth + 1)
        self._items_on_line = []
        clauses = clauses_of(line.tokens, self._lexicon, is_flat=self._is_flat)
        if len(clauses) == 1 and self._is_title(clauses[0], line.depth):
            self._read_title(line)
            return
        for clause in clauses:
            self._label = name_of(clause.label)
            if clause.label:
                self._read_labelled(clause, line.depth)
            else:
                self._read_list(clause.body, self._sections.innermost)

    # Titles and labels

    def _is_title(self, clause: Clause, depth: int) -> bool:
        """Whether a line's only clause is a title over the lines below."""
        words = [token for token in clause.body if token.kind is not Kind.BRACKET]
        if clause.label:
            return not words  # Such as `Talents:`, with nothing after it.

        # A flat text may start with `#` and yet hold the whole sheet.
        is_markdown_heading = depth < UNINDENTED and not self._is_flat
        if is_markdown_heading:  # It is a title unless it rates something: `### Strength 3`.
            starts_with_trait = self._lexicon.leading_name_size(words, Role.RATED) > 0
            if starts_with_trait and figure_ids_in(words):
                return False
            return not any(token.kind is Kind.DOTS for token in words)

        if not could_be_a_name(words):
            return False
        if name_of(words).isupper():
            return True
        if self._sections.innermost.role & (Role.LIST | Role.DETAIL):
            return False  # It is one more entry of that list, or more of that detail.
        if self._lexicon.is_heading_joined_to_names(name_of(words)):  # as in `Resistances (fire)`
            return True
        return bool(self._lexicon.title_role(name_of(words)) & Role.TITLE)

    def _read_title(self, line: Line) -> None:
        """Open a section. A trait's name opens one only if it is a Markdown heading."""
        title = name_of([token for token in line.tokens if token.is_word])
        self._subject = title
        role = self._lexicon.title_role(title)
        is_trait = role & Role.RATED and not role & (Role.TITLE | Role.DETAIL)
        if is_trait:
            self._add_unrated_trait(line.tokens)
        is_markdown_heading = line.depth < UNINDENTED
        if is_markdown_heading or not is_trait:
            self._sections.open(Section(self._lexicon.spelling(title), role, line.depth))

    def _read_labelled(self, clause: Clause, depth: int) -> None:
        """Read a clause by its label: as a title over a list, as a detail, or as ratings."""
        label = self._lexicon.spelling(name_of(clause.label))
        self._subject = label

        is_detail_with_text = clause.role & Role.DETAIL and clause.body
        if clause.role & Role.TITLE and not is_detail_with_text:
            section = Section(label, clause.role, depth)
            # `Talents: Brawl 2` says nothing of the lines below it. In a flat text, where its line
            # ended is not known.
            ends_with_its_line = clause.colon and clause.body and not self._is_flat
            if not ends_with_its_line:
                self._sections.open(section)
            self._read_list(clause.body, section)
            return

        if not clause.body and clause.role & Role.RATED:
            tokens = list(clause.label)
            if clause.colon:  # It shows that this is a blank to fill in, and no lost rating.
                tokens.append(clause.colon)
            self._add_unrated_trait(tokens)
        self._read_detail_or_ratings(label, clause)

    def _read_detail_or_ratings(self, label: str, clause: Clause) -> None:
        """Read a label's body as a detail or as ratings. Text that holds a rating gives both."""
        items = items_of(clause.body, self._lexicon)
        has_only_ratings = all(item.ratings and could_be_a_name(item.words) for item in items)
        if not has_only_ratings or clause.role & Role.DETAIL:
            self._add_detail(label, clause)
        if has_only_ratings or clause.has_rating:
            for item in items:
                # A rating is sure only if it rates the label, as in `Willpower: Permanent 6`.
                # `_trait_named` takes a bare `Permanent` to mean the label that was just read.
                is_sure = has_only_ratings and self._trait_named(item.words) == label
                self._read_rating(item, self._sections.innermost, in_doubt=not is_sure)

    def _add_detail(self, label: str, clause: Clause) -> None:
        """Add a clause as a detail, or as unread if its text may not belong to that label."""
        text = _detail_text(clause.body)
        figure_ids = figure_ids_in([*clause.label, *clause.body])
        has_colon = any(token.kind is Kind.COLON for token in clause.body)
        # In a flat text a colon may show a lost line break, but a story has colons of its own.
        holds_another_label = self._is_flat and has_colon and not clause.role & Role.STORY
        # Under a list such as Merits, `Name:` names an entry of the list, and not the character.
        names_list_entry = label in NAME_LABELS and self._sections.innermost.role & Role.LIST
        if holds_another_label or names_list_entry:
            self.entries.append(Unread(f"{label}: {text}", figure_ids))
        elif text:
            self.entries.append(Detail(label, text, figure_ids))

    # Lists of items

    def _read_list(self, body: Sequence[Token], section: Section) -> None:
        """Read a body's items. Once one is out of place, its rating and later ones are doubtful."""
        items = items_of(body, self._lexicon)
        in_doubt = False
        if not self._is_flat:  # These doubt a whole line, which in a flat text is the whole sheet.
            in_doubt = _has_sentence(items) or self._line_starts_with_unknown_words(section)
        for index, item in enumerate(items):
            if self._is_out_of_place(item, is_first=index == 0):
                in_doubt = True
            was_read = self._read_rating(item, section, in_doubt=in_doubt)
            if not was_read:
                self._read_words(item, section)
            self._items_on_line.append(item)

    def _line_starts_with_unknown_words(self, section: Section) -> bool:
        """Whether an earlier cell began the line with unknown words, as in `Pistol | …`."""
        if not self._items_on_line or section.role & Role.LIST:
            return False
        first = self._items_on_line[0]
        return not first.ratings and not self._lexicon.are_all_known(first.words)

    def _is_out_of_place(self, item: Item, *, is_first: bool) -> bool:
        """Whether an item is not what a list of ratings would hold."""
        following = item.following
        if following and following.continues_sentence:  # as `cars` does in `lifts 3 cars`
            return True

        expected_ratings = 1 if item.words else 0  # A rating with no name before it is extra.
        has_extra_rating = len(item.ratings) > expected_ratings
        if has_extra_rating and following and not following.separator:
            # The extra rating may be for the name after it, unless it looks like a track's points.
            extra = item.ratings[-1]
            is_in_brackets = extra.text[0] in "(["
            looks_like_points = is_boxes(extra) or is_in_brackets  # ■■□□, or `Blood 15(12)`
            return not looks_like_points

        if self._lexicon.are_all_known(item.words):
            return False
        if not could_be_a_name(item.words):
            return True
        # An unknown name fits in if it has a rating, or if it is a later entry in a comma list.
        follows_comma = item.separator is Kind.COMMA and not is_first
        return not item.ratings and not follows_comma

    def _read_words(self, item: Item, section: Section) -> None:
        """Read an item that gave no rating: as part of its section's detail, or as unread."""
        self._subject = name_of(item.words)
        role = self._lexicon.role_of(item.words)
        if section.role & (Role.LIST | Role.DETAIL) and not role & Role.CORE_OR_TRACK:
            text = as_typed(item.tokens)
            self.entries.append(Detail(section.title, text, figure_ids_in(item.tokens)))
        elif role & Role.RATED:
            self._add_unrated_trait(item.tokens)
        elif not role:  # Any other known name, such as a heading, is passed over.
            self._add_unread(item)

    def _add_unread(self, item: Item) -> None:
        """List an item as unread. Join it to any unread item before it, to keep sentences whole."""
        text = as_typed(item.tokens)
        figure_ids = figure_ids_in(item.tokens)
        if self._items_on_line and self.entries:
            last = self.entries[-1]
            if isinstance(last, Unread) and _can_be_extended(last):
                gap = ", " if item.separator else " "
                self.entries[-1] = Unread(last.text + gap + text, last.figure_ids | figure_ids)
                return
        self.entries.append(Unread(text, figure_ids))

    def _add_unrated_trait(self, tokens: Sequence[Token]) -> None:
        """List a trait with no rating as unread, unless it is an unfilled blank: `Strength:`."""
        text = as_typed(tokens)
        if not text.endswith(":"):
            self.entries.append(Unread(text, figure_ids_in(tokens), lost_trait=self._subject))

    # Ratings

    def _read_rating(self, item: Item, section: Section, *, in_doubt: bool) -> bool:
        """Add an entry for each name that an item's rating could be for.

        Return False if the item is to be read as words instead.
        """
        if not item.ratings:
            return False
        rating = item.ratings[0]
        possible_names = item.possible_names(self._lexicon)
        for words in possible_names:
            name = self._trait_named(words)
            role = self._lexicon.role(name)
            if is_boxes(rating) and rating.value == 0 and not role & Role.CORE_OR_TRACK:
                return False  # Empty boxes are there to be ticked.

            is_surely_trait = words[0].kind is Kind.QUOTED or role & Role.RATED
            if not is_surely_trait:
                if section.role & Role.DETAIL:
                    return False
                if role & Role.DETAIL and self._is_number_of_a_detail(rating, section):
                    self.entries.append(Detail(name, as_typed([rating]), rating.figure_ids))
                    return True

            if in_doubt or len(possible_names) > 1:
                confidence = Confidence.DOUBTFUL
            else:
                confidence = self._confidence(item, words, role, section)
            self._add_mention(item, words, confidence, section)
        return bool(possible_names)

    def _is_number_of_a_detail(self, rating: Token, section: Section) -> bool:
        """Whether this is a detail such as `Age 34`. Under Backgrounds, `Age 2` is a trait."""
        if rating.kind is not Kind.NUMBER:
            return False
        return rating.value > HIGHEST_USUAL_RATING or not self._lexicon.is_game_term(section.title)

    def _trait_named(self, words: Sequence[Token]) -> str:
        """Return the name of the trait that these words refer to.

        `Max Blood` refers to Blood. A bare `Current` refers to the trait or title just before it.
        """
        whole_name = name_of(words)
        trait, part = self._lexicon.split_part(whole_name)
        if not part or words[0].kind is Kind.QUOTED:
            return whole_name
        if trait:
            return trait
        subject_role = self._lexicon.role(self._subject)
        is_unknown_title = not subject_role and self._subject == self._sections.innermost.title
        if self._subject and (subject_role & Role.RATED or is_unknown_title):
            return self._subject
        return whole_name

    def _add_mention(
        self, item: Item, words: Sequence[Token], confidence: Confidence, section: Section
    ) -> None:
        """Add the item's rating under the name in `words`, and a track's second figure too."""
        name = self._trait_named(words)
        role = self._lexicon.role(name)
        rating = item.ratings[0]

        part = "rating"
        has_word_for_part = name != name_of(words)  # such as the Max of `Max Blood`
        if has_word_for_part:
            _, part = self._lexicon.split_part(name_of(words))
        heading = section.title if section.role & Role.TITLE else ""
        # A few headings become part of the name: `Resistances: fire 3` rates `Resistances (fire)`.
        # That is only a guess, since nothing shows where the heading's list ends.
        name_with_heading = self._lexicon.name_under(self._label or section.title, name)
        if name_with_heading != name:
            confidence = Confidence.DOUBTFUL
        mention = Mention(
            name=name_with_heading,
            value=rating.value,
            out_of=_maximum_shown_by(rating, role),
            confidence=confidence,
            typed=as_typed(item.tokens),
            figure_ids=figure_ids_in([*words, rating]),
            part=part,
            note=item.note,
            heading=heading,
            is_quoted=words[0].kind is Kind.QUOTED,
            is_signed=rating.text[0] in "+-",
        )

        in_brackets = item.figure_in_brackets()
        if in_brackets and role & Role.ANY_TRACK:  # `Blood 15 (current 12)` makes two mentions.
            second_part, figure = in_brackets
            # The brackets held no specialty, and each of the two mentions has just one figure.
            first = mention._replace(note=None, out_of=None)
            second = first._replace(
                part=second_part, value=figure.value, figure_ids=figure.figure_ids
            )
            self.entries += [first, second]
        else:
            self.entries.append(mention)

        # An Attribute that gets two different ratings may show that a second sheet has begun.
        if confidence is not Confidence.DOUBTFUL and self._is_attribute(name):
            self._sections.notice_attribute(self._lexicon.full_name(name), rating.value)
        self._subject = name

    def _is_attribute(self, name: str) -> bool:
        """Whether it is a trait such as Strength, which every sheet rates. Generation is not."""
        is_core_trait = self._lexicon.role(name) == (Role.CORE | Role.TRAIT)
        return is_core_trait and not self._lexicon.is_ordinal(name)

    # How far a rating can be trusted

    def _confidence(
        self, item: Item, words: Sequence[Token], role: Role, section: Section
    ) -> Confidence:
        """Judge a rating by what is around it. This may also close a detail's section."""
        # A section such as Goals must stay open, so that its later ratings are doubtful too.
        if section.role & Role.DETAIL and not section.role & Role.NOT_CURRENT:
            if self._is_surely_story(section) and not role & Role.CORE_OR_TRACK:
                return Confidence.DOUBTFUL  # A story may mention someone else's ratings.
            self._sections.close_from(section.depth)  # The detail's text ends where ratings begin.

        has_second_figure = any(not is_boxes(other) for other in item.ratings[1:])
        is_track_with_points = role & Role.ANY_TRACK and item.figure_in_brackets()
        if has_second_figure and not is_track_with_points:
            return Confidence.DOUBTFUL
        # In a flat text, the words after a rating may have been on the next line.
        if not self._is_flat and self._has_words_after_rating(item, role):
            return Confidence.DOUBTFUL

        confidence = self._sections.confidence_in(section)
        is_known_or_quoted = role or words[0].kind is Kind.QUOTED  # Quotes insist on a name.
        if is_known_or_quoted or confidence is Confidence.DOUBTFUL:
            return confidence
        return self._confidence_in_unknown_name(item, words, confidence)

    def _is_surely_story(self, section: Section) -> bool:
        """Whether it is a story. `Background` may not be, since it may mean `Backgrounds`."""
        may_be_heading_for_ratings = self._lexicon.role(f"{section.title}s")
        return bool(section.role & Role.STORY) and not may_be_heading_for_ratings

    def _confidence_in_unknown_name(
        self, item: Item, words: Sequence[Token], confidence: Confidence
    ) -> Confidence:
        """Lower or raise the `confidence` that the headings give, for a name that no game knows."""
        rating = item.ratings[0]
        if self._may_not_name_a_trait(item, words):
            return Confidence.DOUBTFUL
        if confidence is Confidence.ALONE and rating.text == "●" and item.following:
            # Every kind of dot has become ●, so this may be a separator, as in `Odile • Gangrel`.
            return Confidence.DOUBTFUL
        if self._continues_list_of_ratings():
            # `Keen Brawl 2` may be a stray word and then Brawl, so it is not trusted more.
            ends_with_trait = self._lexicon.trailing_name_size(words, Role.RATED) > 0
            if not ends_with_trait and 0 <= rating.value <= HIGHEST_USUAL_RATING:
                return Confidence.LISTED
        return confidence

    def _has_words_after_rating(self, item: Item, role: Role) -> bool:
        """Whether words follow the rating in its cell, other than a short note on a known name.

        Words with a rating of their own do not count, except in a later column of a table.
        """
        following = item.following
        if following is None:
            return False
        # In a table's column of remarks, as in `Brawl | 4 | Won 3 bouts`, any more text is prose.
        if self._is_past_rating_column(item):
            return True
        if following.separator or following.ratings:
            return False
        is_short_note = bool(role) and could_be_a_name(following.words)
        return not is_short_note

    def _is_past_rating_column(self, item: Item) -> bool:
        """Whether the item before has its rating in a cell of its own, and this one does not.

        An example is the last cell of `Brawl | 4 | Learned in 1990`.
        """
        if not self._items_on_line:
            return False
        return self._items_on_line[-1].has_rating_column and not item.has_rating_column

    def _may_not_name_a_trait(self, item: Item, words: Sequence[Token]) -> bool:
        """Whether unknown words may be a comment, a specialty, a JSON key or another's trait."""
        if self._is_past_rating_column(item):
            return True
        follows_unrated_words = self._items_on_line and not self._items_on_line[-1].ratings
        if follows_unrated_words:
            return True
        if PROGRAM_KEY.search(words[0].text):
            return True
        is_possessive = words[0].text.endswith("'s")  # `Ghoul's Strength`
        return is_possessive and self._lexicon.trailing_name_size(words) > 0

    def _continues_list_of_ratings(self) -> bool:
        """Whether the last thing read was a sure Ability, or an unknown trait in a list."""
        if not self.entries:
            return False
        last = self.entries[-1]
        if not isinstance(last, Mention):
            return False
        is_followed_by_other_words = last.name != self._subject  # such as a title or a label
        if is_followed_by_other_words:
            return False
        role = self._lexicon.role(last.name)
        is_ability = role == Role.TRAIT  # such as Brawl; an Attribute would be CORE too
        if is_ability:
            return last.confidence is not Confidence.DOUBTFUL
        return not role and last.confidence is Confidence.LISTED


def _maximum_shown_by(rating: Token, role: Role) -> int | None:
    """Return the 15 of `12/15`, or the 5 of a track's `●●●○○`.

    On anything but a track, empty dots show only how far a rating could go.
    """
    if rating.kind is not Kind.DOTS:
        return rating.out_of
    has_empty_dots = rating.value != rating.out_of
    if role & Role.TRACK and has_empty_dots:
        return rating.out_of
    return None


def _can_be_extended(piece: Unread) -> bool:
    """Whether more unread words may be joined to these. A trait with no rating is listed alone."""
    return not piece.lost_trait and len(piece.text) < LONGEST_EXCERPT


def _detail_text(body: Sequence[Token]) -> str:
    """Return a detail's text as it was typed, without any quotes around the whole of it."""
    text = as_typed(body)
    if len(body) == 1 and body[0].kind is Kind.QUOTED:
        return unescaped(text[1:-1])
    is_in_single_quotes = text.startswith("'") and text.endswith("'")
    if is_in_single_quotes and len(text) > len("''"):
        return text[1:-1]
    return text


def _has_sentence(items: Sequence[Item]) -> bool:
    """Whether the items form a sentence. Any after a border, colon or dash are only a note."""
    for item in items:
        starts_note = item.separator in (Kind.BORDER, Kind.COLON, Kind.DASH)
        if starts_note:
            return False
        if item.continues_sentence and not could_be_a_name(item.words):
            return True
    return False
