"""Decide what is stored, what is offered and what is only listed.

A mention is one place where the text gives a name a figure. `Brawl 2` under Talents is stored.
Under Goals it is offered, for the player to tick. `Brawl 40` on a whole sheet is past any game's
ratings, so it is only listed as not read.

A name's *role* is a set of flags for what the games know it as. An unknown name has none.
RATED is any of a TRAIT (Brawl), a TRACK of points (Blood) and a RATED_TRACK that is both
(Willpower). CORE names are on every sheet of their game. A DETAIL is a label for words (Clan), as
are a LIST (Languages), a STORY (Backstory) and a NOT_CURRENT heading (Goals). A TITLE is any name
that begins a section (Talents).

A mention's *part* says which figure it gives: the "rating", the points "left" or the "most" points.
Its *note* is the words beside it, such as `(Throws)`. Its `out_of` is the 10 of `Blood 4/10`.
A *stat* is the one rating or track that all of a trait's mentions are joined into.

Every number and row of dots in the text has an id. `figure_ids` say which of them a piece was read
from, so that any figure that is left unused can be reported.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence

from bot.features.characters.reader.dots import DOTS_IN_A_GROUP
from bot.features.characters.reader.lexicon import PART_BY_WORD, Lexicon, Role
from bot.features.characters.reader.stats import Stat, agree, stat_of
from bot.features.characters.reader.values import (
    MAX_DOUBTFUL,
    Confidence,
    Detail,
    Doubtful,
    Entry,
    Kind,
    Mention,
    Reading,
    Unread,
)
from bot.features.tracks.trackers import is_experience_track
from bot.table.character import MAX_DETAILS
from bot.table.games import trait_key
from bot.table.text import MAX_NAME, MAX_NOTE, clean, shorten, unquote

TRAITS_OF_A_WHOLE_SHEET = 6
"""With this many known traits, a text is a pasted sheet, which has other numbers on it too."""
LONGEST_ROW_OF_DOTS = 10

SPECIALTY_LABEL = re.compile(r"(?i)^spec\w*[.:] ?")  # `Spec. ` or `Specialty: `
CLOSING_BRACKET = r"[)\]]"  # `)` or `]`
TEXT_WITHOUT_BRACKETS = r"[^()\[\]]+"  # the ` 3` of `Crafts (Wood) 3`
TEXT_AFTER_LAST_BRACKET = re.compile(f"{CLOSING_BRACKET}{TEXT_WITHOUT_BRACKETS}$")
DICE_POOL_OPERATOR = re.compile("[+@#]")


class Triage:
    """Sorts a sheet's entries into `reading` and `unread`. The constructor does all the work.

    What is offered goes into `reading.doubtful`, and the rest of `reading` is stored.
    """

    def __init__(self, entries: Sequence[Entry], lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.reading = Reading()
        self.used_figure_ids: set[int] = set()
        """The figures that are stored or offered."""
        self.unread = [entry for entry in entries if isinstance(entry, Unread)]
        mentions = [entry for entry in entries if isinstance(entry, Mention)]
        details = [entry for entry in entries if isinstance(entry, Detail)]

        known_traits = [mention for mention in mentions if lexicon.role(mention.name) & Role.TRAIT]
        self.is_whole_sheet = len(known_traits) >= TRAITS_OF_A_WHOLE_SHEET
        self._rates_out_of_five = any(mention.out_of == DOTS_IN_A_GROUP for mention in known_traits)
        """Known traits are written like `Brawl 2/5`, so an unknown `Flight 2/5` is a rating too."""
        # An unread piece is prose, unless it is a known trait whose rating is missing.
        has_prose = any(not piece.lost_trait for piece in self.unread)
        has_doubts = any(mention.confidence is Confidence.DOUBTFUL for mention in mentions)
        has_headings = any(mention.heading for mention in known_traits)
        self._is_plain_list = not (has_prose or has_doubts or has_headings)
        """The text has no prose, headings or doubtful mentions, so unknown names are trusted."""

        for mentions_of_trait in self._group_by_trait(mentions):
            self._place_trait(mentions_of_trait)

        # Known labels go first, since a sheet has room for only so many details.
        known_details = [detail for detail in details if lexicon.role(detail.label)]
        other_details = [detail for detail in details if not lexicon.role(detail.label)]
        for detail in known_details + other_details:
            self._place_detail(detail)

    def _group_by_trait(self, mentions: Sequence[Mention]) -> list[list[Mention]]:
        """Gather the mentions of each trait. `Crafts (Wood)` and `Crafts (Metal)` are two."""
        by_trait = defaultdict(list)
        for namesakes in self._group_by_name(mentions):
            role = self._lexicon.role(namesakes[0].name)
            sure_notes = set()
            for mention in namesakes:
                if mention.confidence is not Confidence.DOUBTFUL:
                    sure_notes.add(_note_of(mention))
            for mention in namesakes:
                distinguished = _distinguished_by_note(mention, role, sure_notes)
                by_trait[trait_key(distinguished.name)].append(distinguished)
        return list(by_trait.values())

    def _group_by_name(self, mentions: Sequence[Mention]) -> list[list[Mention]]:
        """Write unquoted names in full, as Dexterity for dex, and gather the mentions of each."""
        by_name = defaultdict(list)
        for mention in mentions:
            name = mention.name
            if not mention.is_quoted:
                name = self._lexicon.full_name(name)
                role = self._lexicon.role(name)
                if not role or role & Role.TRACK:
                    # It may abbreviate a name on the stored sheet, as Blood does Blood Pool.
                    self.reading.may_be_abbreviated.add(name)
            by_name[trait_key(name)].append(mention._replace(name=name))
        return list(by_name.values())

    def _place_trait(self, mentions: Sequence[Mention]) -> None:
        """Store the stat of a trait's sure mentions. If there is none, offer or list each one."""
        name = mentions[0].name
        role = self._lexicon.role(name)
        sure_mentions = [mention for mention in mentions if self._is_sure(mention, role)]
        if self._lexicon.is_ordinal(name):
            # A sheet may give both `Generation 10` and the 3 dots that bought it. Keep the 10.
            too_high_for_dots = [
                mention for mention in sure_mentions if mention.value > DOTS_IN_A_GROUP
            ]
            if too_high_for_dots:
                sure_mentions = too_high_for_dots

        stat = self._stat_of(sure_mentions, role)
        if stat:
            self._store(stat, role)
            for mention in mentions:
                only_repeats_figures = agree(stat.sources[0], mention)
                if mention in stat.sources or only_repeats_figures:
                    self.used_figure_ids |= mention.figure_ids
                else:
                    self.unread.append(Unread(mention.typed, mention.figure_ids))
            return

        # The player is warned of a lost trait, which is a known one whose rating was not read.
        lost_trait = name if role & Role.RATED else ""
        for mention in mentions:
            was_offered = self._offer(mention, role)
            if not was_offered:
                self.unread.append(Unread(mention.typed, mention.figure_ids, lost_trait))

    def _stat_of(self, mentions: Sequence[Mention], role: Role) -> Stat | None:
        return stat_of(
            mentions, role, self._lexicon, sheet_rates_out_of_five=self._rates_out_of_five
        )

    def _is_sure(self, mention: Mention, role: Role) -> bool:
        """Whether a mention may be stored without asking."""
        if mention.confidence is Confidence.DOUBTFUL or not _could_be_stored(mention, role):
            return False
        if mention.is_quoted:  # Quotes say that the name is meant as it stands.
            return True
        if role & Role.TRACK or is_experience_track(mention.name):
            return True  # Points, such as Blood or XP, may be higher than any rating.

        highest = self._lexicon.highest_rating(mention.name)
        if role & Role.RATED_TRACK:
            if self._maximum_may_be_row_length(mention, highest):
                return False
            if mention.out_of is not None:
                return max(mention.value, mention.out_of) <= highest

        if self._is_plain_list:
            return True
        if role & Role.RATED:
            # A signed figure, as in `Brawl -1`, may be a change, and so has no range.
            return 0 <= mention.value <= highest or mention.is_signed
        if role & Role.TITLE or mention.name.lower() in PART_BY_WORD:
            return False  # It is a heading such as `Physical 7`, or a word such as `Total 12`.
        if not self.is_whole_sheet:
            return True
        # A whole sheet has other numbers too, such as `Age 34`, so this must look like a rating.
        is_among_ratings = mention.confidence is Confidence.LISTED
        return is_among_ratings and abs(mention.value) <= LONGEST_ROW_OF_DOTS

    def _maximum_may_be_row_length(self, mention: Mention, highest: int) -> bool:
        """Whether a maximum may be only the number of dots that the sheet prints in a row.

        That is so for the 10 of `Max Willpower 10`, and of `Willpower 6/10` on a pasted sheet.
        """
        if mention.part == "most":
            return mention.value == LONGEST_ROW_OF_DOTS
        is_out_of_highest = mention.out_of == highest and mention.value < highest
        is_on_pasted_sheet = self.is_whole_sheet and not self._is_plain_list
        return mention.part == "rating" and is_out_of_highest and is_on_pasted_sheet

    def _store(self, stat: Stat, role: Role) -> None:
        """Put a track in the reading, or a rating with its specialty and its heading."""
        mention = stat.sources[0]
        name = mention.name
        if stat.maximum is not None:
            self.reading.tracks[name] = (stat.value, stat.maximum)
            # A bare track, such as `HP 120`, keeps any maximum that is already stored for it.
            is_one_figure = len(stat.sources) == 1 and mention.out_of is None
            if is_one_figure and mention.part != "most" and self._lexicon.starts_full(name):
                self.reading.bare_tracks.add(name)
            return

        self.reading.traits[name] = stat.value
        if mention.is_signed:
            self.reading.signed.add(name)
        if mention.note:
            specialty = _note_of(mention)
            if _is_valid_name(specialty):
                self.reading.specialties[name] = specialty
                self.used_figure_ids |= mention.note.figure_ids
            else:
                self.unread.append(Unread(mention.typed, mention.note.figure_ids))
        is_unknown_trait = not role
        # A game's own heading, such as Disciplines, is kept. A generic one, such as Stats, is not.
        if is_unknown_trait and self._lexicon.is_game_term(mention.heading):
            self.reading.headings[name] = self._lexicon.spelling(mention.heading)

    def _offer(self, mention: Mention, role: Role) -> bool:
        """Offer a mention for the player to tick. Return False if it is unlikely or has no room."""
        # It is read without the other mentions, so the 15 of `Max Blood 15` stands as a rating.
        as_rating = mention._replace(part="rating")
        stat = self._stat_of([as_rating], role)
        if stat is None and role & Role.TRAIT:
            # Its figures are ambiguous, as in `Brawl 1/3`, so offer the first as the rating.
            stat = Stat(mention.value, maximum=None, sources=[mention])
        if stat is None or not self._is_worth_offering(mention, stat, role):
            return False

        as_read = Doubtful(mention.name, stat.value, stat.maximum, shorten(mention.typed, MAX_NAME))
        choices = [as_read]
        if role & Role.RATED_TRACK and stat.maximum == LONGEST_ROW_OF_DOTS:
            # `Willpower 6/10` may also be a plain rating of 6.
            choices = [as_read._replace(maximum=None), as_read]
        for choice in choices:
            if len(self.reading.doubtful) >= MAX_DOUBTFUL:
                return False
            if not any(_is_same_choice(choice, other) for other in self.reading.doubtful):
                self.reading.doubtful.append(choice)
        self.used_figure_ids |= mention.figure_ids
        return True

    def _is_worth_offering(self, mention: Mention, stat: Stat, role: Role) -> bool:
        """Whether both the name and the figure are plausible for a rating or a track."""
        if not _could_be_stored(mention, role):
            return False
        is_word_for_a_part = mention.name.lower() in PART_BY_WORD  # as in `Total 12`
        is_only_current_points = mention.part == "left"  # as in `Current Blood 4`
        if is_only_current_points or is_word_for_a_part:
            return False
        largest = stat.maximum or mention.value
        if not role & Role.TRACK and largest > self._lexicon.highest_rating(mention.name):
            return False
        is_known_name = bool(role)
        if is_known_name:
            return mention.value >= 0  # `Brawl 0` is offered, and `Brawl -1` is not.
        return mention.value != 0  # An unknown `Luck -1` is offered, and `Luck 0` is not.

    def _place_detail(self, detail: Detail) -> None:
        """Store a detail, add it to the one that has its label, or list it as not read."""
        details = self.reading.details
        label = label_as_stored(self._lexicon.spelling(detail.label), details)
        role = self._lexicon.role(label)
        text = clean(detail.text)
        if trait_key(text) == trait_key(label):  # as in `Talents: TALENTS`
            return

        # A core trait, as in `Strength: high`, or any trait with a figure among its words, is a
        # rating that could not be read, unless its name is also the label of a detail.
        is_trait_with_figure = role & Role.RATED and detail.figure_ids
        needs_rating = bool(role & Role.CORE or is_trait_with_figure)
        is_failed_rating = needs_rating and not role & Role.DETAIL
        if label in details:
            # More text may be added to a list or a story. A second `Clan:` is someone else's.
            can_be_added = bool(role & (Role.LIST | Role.STORY | Role.NOT_CURRENT))
        else:
            can_be_added = len(details) < MAX_DETAILS
        if is_failed_rating or not can_be_added or not _is_valid_name(label):
            lost_trait = label if needs_rating else ""
            self.unread.append(Unread(f"{label}: {text}", detail.figure_ids, lost_trait))
            return

        if label in details:
            text = f"{details[label]}, {text}"
        details[label] = shorten(text, MAX_NOTE)
        if len(text) > MAX_NOTE:
            self.unread.append(Unread(f"{label}, past its first {MAX_NOTE} characters"))
        else:  # Nothing was cut off, so all its figures are stored.
            self.used_figure_ids |= detail.figure_ids


def label_as_stored(label: str, stored_labels: Collection[str]) -> str:
    """Spell a detail's label as the sheet already does, if the sheet has it."""
    for stored_label in stored_labels:
        if trait_key(stored_label) == trait_key(label):
            return stored_label
    return label


def _distinguished_by_note(mention: Mention, role: Role, notes: Collection[str]) -> Mention:
    """Move a mention's note into its name, as in `Crafts (Wood)`, if it marks a separate trait.

    If the notes differ and this one is not in brackets, the mention becomes doubtful instead.
    `notes` are those of all the sure mentions of that name, with "" for any that has none.
    """
    if mention.note is None:
        return mention
    notes_differ = len(notes) > 1
    is_in_brackets = mention.note.kind is Kind.BRACKET
    if notes_differ and not is_in_brackets:
        # `Auspex 1 - Keen Senses` may be only one level of the trait.
        return mention._replace(confidence=Confidence.DOUBTFUL)

    own_note = _note_of(mention)
    may_be_several_traits = not role & Role.CORE_OR_TRACK
    has_namesake_with_other_note = any(note not in ("", own_note) for note in notes)
    is_one_of_several = may_be_several_traits and has_namesake_with_other_note
    # In `Contingency (Cover) 3` the note is part of the name. In `Flight 3 (Wings)` it is not.
    is_before_rating = is_in_brackets and TEXT_AFTER_LAST_BRACKET.search(mention.typed)
    is_unknown_trait = not role
    is_part_of_name = is_before_rating and (notes_differ or is_unknown_trait)
    if not is_one_of_several and not is_part_of_name:
        return mention
    return mention._replace(
        name=f"{mention.name} ({own_note})",
        note=None,
        figure_ids=mention.figure_ids | mention.note.figure_ids,
    )


def _note_of(mention: Mention) -> str:
    """Return the text of a mention's note, without quotes or a label such as `Specialty:`."""
    if mention.note is None:
        return ""
    text, _was_quoted = unquote(mention.note.text)
    return SPECIALTY_LABEL.sub("", text)


def _is_same_choice(choice: Doubtful, other: Doubtful) -> bool:
    return (
        choice.name == other.name
        and choice.value == other.value
        and choice.maximum == other.maximum
    )


def _could_be_stored(mention: Mention, role: Role) -> bool:
    """Whether a trait may have this name. It may not hold +, @ or #, which dice pools use."""
    is_only_boilerplate = role == Role.NEVER_STORED  # It has no other role.
    if is_only_boilerplate and not mention.is_quoted:
        return False  # It is printed on a blank sheet, as `Blood Per Turn` is.
    return _is_valid_name(mention.name) and not DICE_POOL_OPERATOR.search(mention.name)


def _is_valid_name(name: str) -> bool:
    has_letter = any(map(str.isalpha, name))
    return has_letter and len(name) <= MAX_NAME and name == clean(name)
