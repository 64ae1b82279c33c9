"""Rewrite a pasted sheet so that each rating follows its name, on the same line.

`●●○○○ Strength` and `10th Generation` are reversed. A rating on a line of its own joins the
name above it. The bullets of `• Brawl 2 • Dodge 1` become commas, so they are not read as dots.

A *rating* here is any token that is a number or dots. A BORDER token is the gap between two
columns. A name's *role* is a set of flags: `role & Role.RATED` asks whether a game knows the name
to take a rating, and an unknown name has no flags.
"""

from collections.abc import Sequence
from itertools import pairwise

from bot.features.characters.reader.dots import DOTS_IN_A_GROUP
from bot.features.characters.reader.lexicon import LONGEST_NAME, Lexicon, Role, name_of
from bot.features.characters.reader.tables import csv_lines, is_heading, without_headers
from bot.features.characters.reader.tokens import Tokenizer
from bot.features.characters.reader.values import BORDER, Kind, Line, Token

DOTS_OF_A_BLADES_ACTION = 4
LONGEST_LINE_OF_ONE_TRAIT = 4 * LONGEST_NAME  # tokens: the name, and ample room for dots and such
COLUMN_GAP_TEXT = "\t"  # The tokenizer writes two or more spaces as a tab.


def lines_of(text: str, lexicon: Lexicon) -> list[Line]:
    """Cut a text into lines of tokens. If it is a CSV table, each field becomes a column."""
    tokenizer = Tokenizer(text)
    lines = csv_lines(text, tokenizer, lexicon)
    if lines is not None:
        return lines
    # A Markdown table may have lost its line breaks, as in `| Name | Dots | |-|-| | Wits | 3 |`.
    is_table_on_one_line = len(text.splitlines()) == 1 and "|-" in text
    if is_table_on_one_line:
        text = text.replace("| |", "|\n|")
    return tokenizer.lines(text)


def with_names_first(lines: Sequence[Line], lexicon: Lexicon) -> list[Line]:
    """Rewrite the lines so that each rating follows its name."""
    sheet_has_ratings_first = any(_starts_with_rating(line.tokens, lexicon) for line in lines)
    rewritten: list[Line] = []
    for line in without_headers(lines, lexicon):
        tokens = _without_gaps_in_names(line.tokens, lexicon)
        tokens = _with_ordinals_last(tokens, lexicon)
        tokens = _with_ratings_last(tokens, lexicon, lone_dot_is_rating=sheet_has_ratings_first)
        tokens = _bullets_as_commas(tokens, lexicon)
        has_only_ratings = all(token.is_rating or token.is_comma_or_border for token in tokens)
        if rewritten and has_only_ratings and _awaits_rating(rewritten[-1].tokens, lexicon):
            line_above = rewritten[-1]
            line_above.tokens.extend([BORDER, *tokens])
        else:
            rewritten.append(Line(tokens, line.depth))
    return rewritten


def _without_gaps_in_names(line: Sequence[Token], lexicon: Lexicon) -> list[Token]:
    """Take two spaces in `Animal  Ken` as one, and not as the gap between columns."""
    tokens = []
    for index, token in enumerate(line):
        if token.text == COLUMN_GAP_TEXT:
            # A gap can be the first or last token, if the tokenizer dropped a decoration beside it.
            neighbours = [line[at] for at in (index - 1, index + 1) if 0 <= at < len(line)]
            splits_known_name = bool(lexicon.role_of(neighbours))
            if splits_known_name:
                continue
        tokens.append(token)
    return tokens


def _awaits_rating(line: Sequence[Token], lexicon: Lexicon) -> bool:
    """Whether a line is one known trait, with at most some dots so far."""
    if len(line) > LONGEST_LINE_OF_ONE_TRAIT:  # Otherwise lines of dots could join it without end.
        return False
    ignored_kinds = (Kind.COLON, Kind.DOTS, Kind.BORDER, Kind.BRACKET)
    name = [token for token in line if token.kind not in ignored_kinds]
    return bool(lexicon.role_of(name) & Role.RATED)


def _with_ordinals_last(line: Sequence[Token], lexicon: Lexicon) -> list[Token]:
    """Rewrite `10th Generation` as `Generation 10th`, anywhere in the line."""
    tokens = list(line)
    for index, (number, name) in enumerate(pairwise(line)):
        ends_in_letters = number.kind is Kind.NUMBER and number.text[-1].isalpha()
        if not ends_in_letters or not lexicon.is_ordinal(name_of([name])):
            continue
        two_before = line[max(0, index - 2) : index]
        if any(lexicon.is_ordinal(token.text) for token in two_before):
            continue  # It has its name already, as in `Generation: 10th Generation`.
        # A token's `typed` is how it is quoted back to the player. Leave those in their order, so
        # that the quotation still reads `10th Generation`.
        tokens[index] = name._replace(typed=number.typed)
        tokens[index + 1] = number._replace(typed=name.typed)
    return tokens


def _starts_with_rating(line: Sequence[Token], lexicon: Lexicon) -> bool:
    """Whether a line is clearly like `●●○○○ Strength`. A lone dot or digit is too little proof."""
    for index, token in enumerate(line):
        if not token.is_rating:
            continue
        next_two = line[index + 1 : index + 3]  # A separator may come before the name.
        trait_follows = any(lexicon.role_of([word]) & Role.TRAIT for word in next_two)
        is_one_character = len(token.text) <= 1
        if is_one_character or not trait_follows:
            return False
        return _has_no_name_before(line, index, lexicon)
    return False


def _has_no_name_before(line: Sequence[Token], index: int, lexicon: Lexicon) -> bool:
    """Whether the line's first rating, at `index`, follows either no word or a heading."""
    words_before = [token for token in line[:index] if token.is_word]
    if not words_before:
        return True
    role = lexicon.role_of([words_before[-1]])
    if not role & Role.HEADING:
        return False
    if role & Role.RATED:
        # In Blades in the Dark, a name such as Insight is both a trait and the heading over some
        # Actions. It is the heading here if the rating has as many dots as an Action has.
        return line[index].out_of == DOTS_OF_A_BLADES_ACTION
    return True


def _with_ratings_last(
    line: list[Token], lexicon: Lexicon, *, lone_dot_is_rating: bool
) -> list[Token]:
    """Rewrite `●● Wits ●●● Brawl` as `| Wits ●● | Brawl ●●●`.

    The line stays as it is if a name comes before its first rating, or if any rating is only a
    bullet or has nothing after it.
    """
    rating_indexes = [index for index, token in enumerate(line) if token.is_rating]
    if not rating_indexes or not _has_no_name_before(line, rating_indexes[0], lexicon):
        return line

    rewritten = line[: rating_indexes[0]]
    for index, next_index in pairwise([*rating_indexes, len(line)]):
        rating = line[index]
        following = line[index + 1 : next_index]
        if following and following[0].is_comma_or_border:
            following = following[1:]
        is_lone_dot = rating.kind is Kind.DOTS and len(rating.text) == 1
        is_bullet = is_lone_dot and not lone_dot_is_rating
        if is_bullet or not following:
            return line
        rewritten.append(BORDER)
        rewritten += _rating_after_name(rating, following, lexicon)
    return rewritten


def _rating_after_name(rating: Token, following: list[Token], lexicon: Lexicon) -> list[Token]:
    """Put a rating after the known trait that follows it. If none does, make the rating a word."""
    size = lexicon.leading_name_size(following, Role.RATED)
    name = following[:size]
    after_name = following[size:]
    name_ends_there = not after_name or not after_name[0].is_word or is_heading(after_name, lexicon)
    # If more words follow the name, it counts only when those are all known names too.
    if name and (name_ends_there or lexicon.are_all_known(following)):
        # The spaces keep the rating apart from the name when it is quoted back to the player.
        spaced_rating = rating._replace(typed=f" {rating.typed} ")
        return [*name, spaced_rating, *after_name]
    # As a word it cannot rate the name before it: in `2 Flight 3 Zap`, the 3 is not Flight's.
    return [rating._replace(kind=Kind.WORD), *following]


def _bullets_as_commas(line: list[Token], lexicon: Lexicon) -> list[Token]:
    """Turn each lone dot before a word into a comma, unless all those dots could be ratings."""
    lone_dot_indexes = []
    for index, (token, following) in enumerate(pairwise(line)):
        if token.could_be_bullet and following.is_word:
            lone_dot_indexes.append(index)
    if all(_could_be_rating(line, index, lexicon) for index in lone_dot_indexes):
        return line
    tokens = list(line)
    for index in lone_dot_indexes:
        tokens[index] = line[index]._replace(kind=Kind.COMMA)
    return tokens


def _could_be_rating(line: Sequence[Token], index: int, lexicon: Lexicon) -> bool:
    """Whether the lone dot at `index` follows a name, or is the sixth dot of a rating."""
    if index == 0:
        return False
    previous = line[index - 1]
    if previous.is_rating:
        return previous.text == "●" * DOTS_IN_A_GROUP  # As in `●●●●● ●`.
    return not previous.is_comma_or_border and not is_heading([previous], lexicon)
