"""Cut the body of a clause into items: some words, then perhaps a rating, and perhaps a note.

A clause is a piece of one line of a sheet. Its body is what follows any label such as `Talents:`.

`Brawl 4 (Throws), Dodge ●● Eat Food` has three items. The first has all three parts. The last has
only words, and no separator before it.

A *rating* here is any token that is a number or dots. `Role.RATED` marks the names that the games
know to take one.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.features.characters.reader.clauses import (
    MOST_BEFORE_A_RATING,
    leads_to_rating,
    starts_with_amount,
)
from bot.features.characters.reader.dots import DOTS_IN_A_GROUP
from bot.features.characters.reader.lexicon import (
    PART_BY_WORD,
    Lexicon,
    Role,
    could_be_a_name,
    name_of,
)
from bot.features.characters.reader.tokens import is_boxes
from bot.features.characters.reader.values import Kind, Token

SEPARATORS = Kind.COMMA, Kind.BORDER, Kind.COLON, Kind.DASH
TOKENS_TO_LOOK_AHEAD = MOST_BEFORE_A_RATING + 1
"""Room for the tokens that may stand before a rating, such as a colon, and for the rating."""
NAME_BEFORE_A_FIGURE = Role.RATED | Role.NEVER_STORED  # Brawl, or a label such as Blood Per Turn
MOST_FIGURES_IN_A_RATING = 12
"""Each join copies the earlier figures' ids, so without a limit `1 1 1 …` takes quadratic time."""
NUMBER_IN_BRACKETS = re.compile(r"[(\[]\d")
WORD_AND_NUMBER = re.compile(r"(?P<word>[A-Za-z]+)[.:]? ?(?P<number>\d{1,6})")  # `current: 4`


@dataclass
class Item:
    separator: Kind | None
    """The comma, border, dash or colon that parts it from the item before."""
    tokens: list[Token] = field(default_factory=list)
    """All its tokens, in the order typed."""
    words: list[Token] = field(default_factory=list)
    ratings: list[Token] = field(default_factory=list)
    note: Token | None = None
    """Words in brackets or after a dash, which may be a specialty."""
    following: "Item | None" = None
    """The next item of the same body."""

    @property
    def has_rating_column(self) -> bool:
        """Whether its rating has a cell of its own, as in `Brawl | 4`."""
        return any(token.kind is Kind.BORDER for token in self.tokens)

    @property
    def continues_sentence(self) -> bool:
        """Whether it carries on a sentence or a sum, as `cars` does in `lifts 3 cars`."""
        if self.separator or not self.words:
            return False
        if self.ratings and could_be_a_name(self.words):  # Such as `dodge 2` in `brawl 3 dodge 2`.
            return False
        return self.words[0].kind is Kind.OPERATOR or self.words[0].text.islower()

    @property
    def _is_set_apart(self) -> bool:
        """Whether a comma comes before it, and a separator or the end of the body after it."""
        ends_clearly = self.following is None or self.following.separator is not None
        return self.separator is Kind.COMMA and ends_clearly

    def possible_names(self, lexicon: Lexicon) -> list[Sequence[Token]]:
        """List the runs of its words that could be the name that it rates.

        With no commas, it is unclear where a name starts: in `Wits 3 Keen Brawl 2`, the 2 may rate
        Brawl, or a trait called Keen Brawl.
        """
        words = self.words
        if not words or any(word.kind is Kind.OPERATOR for word in words):
            return []
        _, part = lexicon.split_part(name_of(words))
        names_part_of_track = bool(part)  # as `Max Blood` does
        is_known_name = bool(lexicon.role_of(words))
        if names_part_of_track or is_known_name:
            return [words]

        if self._is_set_apart and could_be_a_name(words) and not _are_several_names(words, lexicon):
            return [words]

        # How many words at the end, and at the start, spell a name that a game knows.
        last_size = lexicon.trailing_name_size(words, NAME_BEFORE_A_FIGURE)
        first_size = lexicon.leading_name_size(words, Role.RATED)
        if last_size:
            last_name = words[-last_size:]
            # `Command Spirit: 2` may be one name, since an unrated Command would have a colon too.
            has_colon = any(token.kind is Kind.COLON for token in self.tokens)
            may_be_one_name = self._is_set_apart or has_colon or not lexicon.are_all_known(words)
            if not may_be_one_name:
                return [last_name]  # In `Wits 3 Dodge Brawl 2`, Dodge was left unrated.
            candidates = [last_name, words]
        elif first_size:
            after_known_name = words[first_size:]  # The known name may have been left unrated.
            candidates = [after_known_name, words]
        else:
            candidates = [words]
        return [name for name in candidates if could_be_a_name(name)]

    def figure_in_brackets(self) -> tuple[str, Token] | None:
        """Return which part of a track a second figure in brackets gives, and the figure's token.

        The part is the "rating", the points "left" or the "most" points. Both `Blood 15(12)` and
        `Blood 15 (current 12)` give "left" and the 12.
        """
        if len(self.ratings) == 2 and NUMBER_IN_BRACKETS.match(self.ratings[1].text):
            return "left", self.ratings[1]
        if self.note is None:
            return None
        match = WORD_AND_NUMBER.fullmatch(self.note.text)
        if match is None:
            return None
        part = PART_BY_WORD.get(match["word"].lower())
        if part is None:
            return None
        return part, self.note._replace(value=int(match["number"]))


def _are_several_names(words: Sequence[Token], lexicon: Lexicon) -> bool:
    """Whether words that are not one known name are likely to be several names in a row."""
    starts_with_two_known_words = len(words) > 1 and lexicon.are_all_known(words[:2], Role.RATED)
    if starts_with_two_known_words:
        return True
    # A track such as Blood, or a core trait such as Strength, at the end is a name of its own.
    return lexicon.trailing_name_size(words, Role.CORE_OR_TRACK) > 0


def items_of(body: Sequence[Token], lexicon: Lexicon) -> list[Item]:
    """Cut a body into items, at each separator and at each word that follows a complete item."""
    items = [Item(separator=Kind.COMMA)]  # The start of the body counts as a comma.
    for index, token in enumerate(body):
        item = items[-1]
        is_separator = token.kind in SEPARATORS
        if token.is_rating:
            _add_rating(item, token)
        elif token.kind is Kind.BRACKET and item.words and not item.note:
            item.note = token
        elif is_separator and _joins_item_to_rating(item, body, index):
            pass  # The item goes on, and the separator is only one of its `tokens`.
        elif is_separator and _ends_item(item, token):
            items.append(Item(separator=token.kind))
            continue  # The separator is a token of neither item.
        elif item.ratings or item.note:  # The item is complete, so this word starts the next.
            items.append(Item(separator=None, words=[token]))
        else:
            item.words.append(token)
        items[-1].tokens.append(token)
    nonempty_items = [item for item in items if item.tokens]
    return _linked(nonempty_items, lexicon)


def _joins_item_to_rating(item: Item, body: Sequence[Token], index: int) -> bool:
    """Whether the separator at `index` leads to the item's own rating, as in `Brawl: 4`."""
    start = index + 1
    after = body[start : start + TOKENS_TO_LOOK_AHEAD]
    if not item.words or not leads_to_rating(after):
        return False
    # After a comma, or once the item has a rating, a number may count something else.
    if body[index].kind is Kind.COMMA or item.ratings:
        return not starts_with_amount(after)  # `knife, 3 stakes` is two items.
    return True


def _ends_item(item: Item, separator: Token) -> bool:
    """Whether a separator ends the item. A colon or a dash does not, if only words came before."""
    if separator.is_comma_or_border:
        return True
    return bool(item.ratings or item.note or not item.words)


def _linked(items: Sequence[Item], lexicon: Lexicon) -> list[Item]:
    """Set each item's `following`. In `Brawl 4 - Throws`, make Throws the note of Brawl."""
    linked: list[Item] = []
    for item in items:
        if linked:
            previous = linked[-1]
            if previous.ratings and not previous.note and _is_note_after_dash(item, lexicon):
                previous.note = Token(Kind.WORD, name_of(item.words))
                continue
            previous.following = item
        linked.append(item)
    return linked


def _is_note_after_dash(item: Item, lexicon: Lexicon) -> bool:
    if item.separator is not Kind.DASH or item.ratings or item.note:
        return False
    return could_be_a_name(item.words) and not lexicon.role_of(item.words)


def _add_rating(item: Item, rating: Token) -> None:
    """Add a rating to the item, as part of the one before if they belong together."""
    if item.ratings:
        joined = _joined(item.ratings[-1], rating)
        if joined is not None:
            item.ratings[-1] = joined
            return
    item.ratings.append(rating)


def _joined(first: Token, second: Token) -> Token | None:
    """Make one rating of `●●●●● ●●○○○`, or of `●●● (3)`. Return None if they are two."""
    # Each figure in the text has an id. Any id that no rating keeps is reported as not read.
    if len(first.figure_ids) >= MOST_FIGURES_IN_A_RATING:
        return None
    figure_ids = first.figure_ids | second.figure_ids
    if first.kind is Kind.DOTS and second.kind is Kind.DOTS:
        dots_so_far = first.out_of or 0  # For dots, `out_of` counts both the full and the empty.
        if not _continues_row(first, second, dots_so_far):
            return None
        return first._replace(
            value=first.value + second.value,
            out_of=dots_so_far + len(second.text),
            figure_ids=figure_ids,
        )
    repeats_first = first.value == second.value and "+" not in second.text  # `2 +2` is a bonus.
    if not repeats_first:
        return None
    if second.kind is Kind.NUMBER and second.out_of:  # In `●●● 3/6`, the number has the maximum.
        return second._replace(figure_ids=figure_ids)
    return first._replace(figure_ids=figure_ids)


def _continues_row(first: Token, second: Token, dots_so_far: int) -> bool:
    """Whether a second run of dots carries on the first. A token's `value` counts its full dots."""
    ends_a_group = dots_so_far % DOTS_IN_A_GROUP == 0
    first_is_all_full = first.value == dots_so_far
    second_is_all_empty = second.value == 0
    full_dots_are_unbroken = first_is_all_full or second_is_all_empty
    # A longer second run, or boxes after dots, is a track's points beside its rating.
    looks_alike = is_boxes(first) == is_boxes(second) and len(second.text) <= len(first.text)
    return ends_a_group and full_dots_are_unbroken and looks_alike
