"""Bringing every layout to one order: a name, and then its one rating."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from bot.features.characters.reading.lexicon import LONGEST_NAME, NEVER_AT_ITS_EDGE, Lexicon, Role
from bot.features.characters.reading.tokens import rating_follows, tokens_of
from bot.features.characters.reading.values import Sort, Token

BULLETS = "•●*■◆▪★"
COMMA = Token(Sort.CELL, ",")


def in_order(tokens: Sequence[Token], lexicon: Lexicon) -> list[Token]:
    lines = [list(x) for is_end, x in groupby(tokens, lambda x: x.sort is Sort.LINE) if not is_end]
    bullet = _bullet(lines, lexicon)
    lines = [_one_rating_each(_joined_dots(_without_gaps(x, lexicon), bullet)) for x in lines]
    leading = [_leads(line, lexicon) for line in lines]
    # One dot before a name is a bullet, unless other names have several before them.
    dots_lead = any(
        token.sort is Sort.DOTS and len(token.text) > 1
        for line, leads in zip(lines, leading, strict=True)
        if leads
        for token in line
    )
    ordered: list[Token] = []
    for line, leads in zip(lines, leading, strict=True):
        line = _names_first(line, lexicon) if leads and dots_lead else _without_bullets(line)
        ordered += [*_numbers_last(_columns_in_order(line)), Token(Sort.LINE, ";")]
    return _across_breaks(ordered, lexicon)


def _is_title(words: Sequence[Token], lexicon: Lexicon) -> bool:
    unknown, known = lexicon.phrases([word for word in words if word.is_word])
    return not unknown and all(lexicon.role_of(each) & Role.TITLE for each in known)


def _bullet(lines: Sequence[Sequence[Token]], lexicon: Lexicon) -> str:
    """The dot that the first entry stands after, if it is a lone one."""
    for line in lines:
        for index, (token, following) in enumerate(pairwise(line)):
            if token.is_rating:
                is_lone = token.text in BULLETS and following.is_word
                return token.text if is_lone and _is_title(line[:index], lexicon) else ""
    return ""


def _without_gaps(line: Sequence[Token], lexicon: Lexicon) -> list[Token]:
    """A wide space parts columns, but not a name from its rating, nor Animal from Ken."""
    kept = list(line[:1])
    for before, token, after in zip(line, line[1:], [*line[2:], COMMA], strict=False):
        is_inside = not after.is_word or before.sort is Sort.COLON
        if token.text != "\t" or not (is_inside or lexicon.role_of([before, after])):
            kept.append(token)
    return kept


def _joined_dots(line: Sequence[Token], bullet: str) -> list[Token]:
    """`◉ ◉ ◎` is one rating."""
    joined: list[Token] = []
    for index, token in enumerate(line):
        is_bullet = token.text == bullet and any(x.is_word for x in line[index + 1 : index + 2])
        pair = line[max(0, index - 1) : index + 1] if index else ()
        if pair and not is_bullet and all(x.sort is Sort.DOTS and len(x.text) == 1 for x in pair):
            text = joined[-1].text + token.text
            joined[-1] = Token(Sort.DOTS, text, joined[-1].value + token.value, len(text))
        else:
            joined.append(token)
    return joined


def _one_rating_each(line: Sequence[Token]) -> list[Token]:
    """`(2)` is a rating where there is no other, and `●● (2)` says one thing twice."""
    kept: list[Token] = []
    for index, token in enumerate(line):
        last = kept[-1] if kept else COMMA
        if token.sort is Sort.BRACKET and (inner := _as_rating(token.text)):
            if last.is_rating and last.value == inner.value:
                continue
            if not (last.is_rating or rating_follows(line, index + 1)) and not last.is_break:
                token = inner
        elif token.sort is Sort.QUOTED and last.sort is Sort.CELL:  # as a spreadsheet may save it
            token = _as_rating(token.text) or token
        elif _say_the_same(last, token):
            kept[-1] = token if token.sort is Sort.NUMBER else last
            continue
        kept.append(token)
    return kept


def _say_the_same(first: Token, second: Token) -> bool:
    is_both_ways = {first.sort, second.sort} == {Sort.DOTS, Sort.NUMBER}
    return is_both_ways and first.value == second.value and second.text not in BULLETS


def _as_rating(text: str) -> Token | None:
    inner = tokens_of(text)[:-1] if len(text) < 20 else []
    if len(inner) == 1 and inner[0].is_rating and not text.isalpha():
        return inner[0]._replace(text=f"({text})")
    return None


def _leads(line: Sequence[Token], lexicon: Lexicon) -> bool:
    """Whether this line's dots stand before their names."""
    places = [index for index, token in enumerate(line) if token.is_rating]
    return (
        bool(places)
        and all(line[index].sort is Sort.DOTS for index in places)
        and all(any(x.is_word for x in line[index + 1 : index + 3]) for index in places)
        and not any(second == first + 1 for first, second in pairwise(places))
        and _is_title(line[: places[0]], lexicon)
    )


def _names_first(line: Sequence[Token], lexicon: Lexicon) -> list[Token]:
    ordered: list[Token] = []
    dots, words = None, list[Token]()
    for token in [*line, COMMA]:
        if dots and (token.is_word or not (words or token.is_rating)):
            words += [token] if token.is_word else []
            continue
        if dots:
            # The next heading may have run into the name.
            size = lexicon.ending(words[1:], Role.TITLE) if not lexicon.role_of(words) else 0
            ordered += [COMMA, *words[: len(words) - size], dots, *words[len(words) - size :]]
        dots, words = (token if token.is_rating else None), []
        ordered += [] if dots else [token]
    return ordered


def _without_bullets(line: Sequence[Token]) -> list[Token]:
    kept = []
    for index, token in enumerate(line):
        before, after = line[index - 1] if index else COMMA, line[index + 1 : index + 2]
        is_unnamed = before.is_break or before.is_rating
        if token.sort is not Sort.DOTS or token.text not in BULLETS or not after:
            kept.append(token)
        elif after[0].is_word and (is_unnamed or _is_rated_later(line, index + 1)):
            kept.append(COMMA)
        else:
            kept.append(token)
    return kept


def _is_rated_later(line: Sequence[Token], start: int) -> bool:
    """`Physical • Stamina ••• • Wits ••`: another bullet shows that this dot is one too."""
    ratings = [index for index in range(start, min(len(line), start + 8)) if line[index].is_rating]
    is_bulleted = ratings[1:] and ratings[1] == ratings[0] + 1
    return bool(is_bulleted) and line[ratings[1]].text == line[start - 1].text


def _columns_in_order(line: Sequence[Token]) -> Sequence[Token]:
    """A row of a table whose ratings stand left of their names."""
    cells = [list(cell) for is_break, cell in groupby(line, lambda x: x.is_break) if not is_break]
    if (
        len(cells) < 2
        or len(cells[0]) > 1
        or [token for token in line if token.is_rating] != cells[0][:1]
    ):
        return line
    return [*cells[1], *cells[0], *(token for cell in cells[2:] for token in (COMMA, *cell))]


def _numbers_last(line: Sequence[Token]) -> Iterator[Token]:
    """`3 Dexterity`, or `9th Generation`, alone between commas."""
    for _, group in groupby(line, lambda token: token.is_break):
        cell = list(group)
        is_number_first = cell[0].sort is Sort.NUMBER and all(
            x.is_word and x.text not in NEVER_AT_ITS_EDGE for x in cell[1:]
        )
        yield from [*cell[1:], cell[0]] if is_number_first and len(cell) <= 4 else cell


def _across_breaks(tokens: Sequence[Token], lexicon: Lexicon) -> list[Token]:
    """Ratings in the next cell or on the next line, and a row of them under a row of names."""
    ordered: list[Token] = []
    index = 0
    while index < len(tokens):
        end = index
        while end < len(tokens) and (tokens[end].is_rating or tokens[end].is_break):
            end += 1
        gap = tokens[index:end]
        ratings = [token for token in gap if token.is_rating]
        if len(ratings) > 1 and (row := _row_of_names(ordered, len(ratings), lexicon)):
            for name, rating in zip(row, ratings, strict=True):
                ordered += [COMMA, *name, rating]
            ordered.append(gap[-1] if gap[-1].is_break else COMMA)
        elif ratings and gap[0].is_break and (gap[-1].is_break or len(ratings) > 1):
            ordered += gap[gap.index(ratings[0]) :]
        else:
            ordered += gap
        ordered += tokens[end : end + 1]
        index = end + 1
    return ordered


def _row_of_names(ordered: list[Token], size: int, lexicon: Lexicon) -> list[Sequence[Token]]:
    """Takes that many traits off the end, if they are there."""
    row: list[Sequence[Token]] = []
    end = len(ordered)
    while len(row) < size:
        while end and ordered[end - 1].sort is Sort.CELL:
            end -= 1
        words = ordered[max(0, end - LONGEST_NAME) : end]
        if not (length := lexicon.ending(words, Role.TAKES_RATING)):
            return []
        row.append(words[-length:])
        end -= length
    del ordered[end:]
    return row[::-1]
