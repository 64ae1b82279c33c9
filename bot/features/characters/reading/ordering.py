"""Bring every layout to one order: a name, and then its one rating."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from bot.features.characters.reading.lexicon import LONGEST_NAME, NEVER_AT_ITS_EDGE, Lexicon, Role
from bot.features.characters.reading.tokens import rating_follows, tokens_of
from bot.features.characters.reading.values import BLANK, COMMA, Sort, Token
from bot.table.games import trait_key

BULLETS = "•●*■◆▪★"
BOXES = set("■□▪▫☐☒☑⬛⬜◼◻")
GROUP_OF_DOTS = 5


def in_order(tokens: Sequence[Token], lexicon: Lexicon) -> list[Token]:
    lines = [list(x) for is_end, x in groupby(tokens, lambda x: x.sort is Sort.LINE) if not is_end]
    ends = [token for token in tokens if token.sort is Sort.LINE]
    bullet = _bullet(lines, lexicon)
    lines = [
        _one_rating_each(_joined_dots(_without_gaps(_ordinals_last(x, lexicon), lexicon), bullet))
        for x in lines
    ]
    leading = [_leads(line, lexicon) for line in lines]
    # One dot before a name is a bullet, unless other names have several before them.
    dots_lead = any(
        token.sort is Sort.DOTS and len(token.text) > 1
        for line, leads in zip(lines, leading, strict=True)
        if leads
        for token in line
    )
    ordered: list[Token] = []
    for line, leads, end in zip(lines, leading, ends, strict=True):
        line = (
            _names_first(line, lexicon) if leads and dots_lead else _without_bullets(line, bullet)
        )
        ordered += [*_numbers_last(_columns_in_order(line), lexicon), end]
    return _across_breaks(ordered, lexicon)


def _is_title(words: Sequence[Token], lexicon: Lexicon) -> bool:
    unknown, known = lexicon.phrases([word for word in words if word.is_word])
    return not unknown and all(lexicon.role_of(each) & Role.TITLE for each in known)


def _bullet(lines: Sequence[Sequence[Token]], lexicon: Lexicon) -> str:
    """Return the dot that the first entry stands after, if it is a lone one."""
    for line in lines:
        for index, (token, following) in enumerate(pairwise(line)):
            if token.is_rating:
                is_lone = token.text in BULLETS and following.is_word
                return token.text if is_lone and _is_title(line[:index], lexicon) else ""
    return ""


def _without_gaps(line: Sequence[Token], lexicon: Lexicon) -> list[Token]:
    """Drop the gaps and dashes that separate no columns, as between a name and its rating."""
    kept = list(line[:1])
    for before, token, after in zip(line, line[1:], [*line[2:], COMMA], strict=False):
        is_inside = not after.is_word or before.sort is Sort.COLON
        is_gap = token.text == "\t" and (is_inside or lexicon.role_of([before, after]))
        is_leader = token.sort is Sort.DASH and after.is_rating and not before.is_rating
        # Blades draws a line after the first dot.
        is_ruled = token.text == "|" and _is_one_dot(before) and _is_one_dot(after)
        if not (is_gap or is_leader or is_ruled):
            kept.append(token)
    return kept


def _is_one_dot(token: Token) -> bool:
    return token.sort is Sort.DOTS and len(token.text) == 1


def _as_one(first: Token, second: Token) -> Token:
    text, value = first.text + second.text, first.value + second.value
    return Token(Sort.DOTS, text, value, len(text), first.figures | second.figures)


def _joined_dots(line: Sequence[Token], bullet: str) -> list[Token]:
    """Join spaced dots such as `◉ ◉ ◎` into one rating."""
    joined: list[Token] = []
    for index, token in enumerate(line):
        is_bullet = token.text == bullet and any(x.is_word for x in line[index + 1 : index + 2])
        pair = line[max(0, index - 1) : index + 1] if index else ()
        if pair and not is_bullet and all(map(_is_one_dot, pair)):
            joined[-1] = _as_one(joined[-1], token)
        else:
            joined.append(token)
    return joined


def _one_rating_each(line: Sequence[Token]) -> list[Token]:
    """Take `(2)` for a rating where there is no other, and `●● (2)` for one rating."""
    kept: list[Token] = []
    for index, token in enumerate(line):
        last = kept[-1] if kept else COMMA
        if token.sort is Sort.BRACKET and (inner := _as_rating(token)):
            if last.is_rating and last.value == inner.value and inner.out_of in (None, last.out_of):
                kept[-1] = last._replace(figures=last.figures | token.figures)
                continue
            is_named = not last.is_break or (inner.sort is Sort.DOTS and len(inner.text) > 3)
            if is_named and not (last.is_rating or rating_follows(line, index + 1)):
                token = inner
        elif token.sort is Sort.QUOTED and last.sort in (Sort.CELL, Sort.COLON):
            token = _as_rating(token) or token  # as a program may save it
        elif _say_the_same(last, token):
            number = token if token.sort is Sort.NUMBER and token.out_of else last
            kept[-1] = number._replace(figures=last.figures | token.figures)
            continue
        kept.append(token)
    return kept


def _say_the_same(first: Token, second: Token) -> bool:
    is_both_ways = {first.sort, second.sort} == {Sort.DOTS, Sort.NUMBER}
    return is_both_ways and first.value == second.value and second.text not in BULLETS


def _as_rating(token: Token) -> Token | None:
    inner = tokens_of(token.text)[:-1] if len(token.text) < 20 else []
    if len(inner) == 1 and inner[0].is_rating and not token.text.isalpha():
        text = f"({token.text})" if token.sort is Sort.BRACKET else token.text
        return inner[0]._replace(text=text, figures=token.figures)
    return None


def _leads(line: Sequence[Token], lexicon: Lexicon) -> bool:
    """Tell whether this line's dots stand before their names."""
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


def _without_bullets(line: Sequence[Token], bullet: str) -> list[Token]:
    kept = []
    for index, token in enumerate(line):
        before, after = line[index - 1] if index else COMMA, line[index + 1 : index + 2]
        is_sixth_dot = before.text == token.text * GROUP_OF_DOTS and token.text != bullet
        is_unnamed = before.is_break or (before.is_rating and not is_sixth_dot)
        if token.sort is not Sort.DOTS or token.text not in BULLETS or not after:
            kept.append(token)
        elif after[0].is_word and (is_unnamed or _is_rated_later(line, index + 1)):
            kept.append(COMMA._replace(figures=token.figures))
        else:
            kept.append(token)
    return kept


def _is_rated_later(line: Sequence[Token], start: int) -> bool:
    """Tell whether a later bullet shows a dot to be one too.

    An example is `Physical • Stamina ••• • Wits ••`.
    """
    ratings = [index for index in range(start, min(len(line), start + 8)) if line[index].is_rating]
    is_bulleted = ratings[1:] and ratings[1] == ratings[0] + 1
    return bool(is_bulleted) and line[ratings[1]].text == line[start - 1].text


def _columns_in_order(line: Sequence[Token]) -> Sequence[Token]:
    """Turn round a table's row whose rating stands left of its name."""
    cells = [list(cell) for is_break, cell in groupby(line, lambda x: x.is_break) if not is_break]
    if (
        len(cells) < 2
        or len(cells[0]) > 1
        or [token for token in line if token.is_rating] != cells[0][:1]
    ):
        return line
    return [*cells[1], *cells[0], *(token for cell in cells[2:] for token in (COMMA, *cell))]


def _ordinals_last(line: Sequence[Token], lexicon: Lexicon) -> list[Token]:
    """Move an ordinal after its name, as for `10th Generation`, wherever it stands."""
    ordered = list(line)
    for index, (ordinal, name) in enumerate(pairwise(line)):
        is_ordinal = ordinal.sort is Sort.NUMBER and ordinal.text[-1].isalpha()
        is_named = index and trait_key(line[index - 1].text) == trait_key(name.text)
        if is_ordinal and _counts_highest(name, lexicon) and not is_named:
            ordered[index : index + 2] = name, ordinal
    return ordered


def _counts_highest(name: Token, lexicon: Lexicon) -> bool:
    typed = trait_key(name.text.removesuffix("."))
    return trait_key(lexicon.short.get(typed, typed)) in lexicon.highest


def _numbers_last(line: Sequence[Token], lexicon: Lexicon) -> Iterator[Token]:
    """Move the number of `3 Dexterity` after its name, where they stand alone between commas.

    After a detail's label only a known trait is turned round, so `Gear: rope, 3 stakes` stays.
    """
    in_detail = False
    for _, group in groupby(line, lambda token: token.is_break):
        cell = list(group)
        is_number_first = cell[0].sort is Sort.NUMBER and all(
            x.is_word and x.text not in NEVER_AT_ITS_EDGE for x in cell[1:]
        )
        is_doubtful = in_detail or "point" in cell[0].text  # as in `3 point Merit`
        may_be_a_trait = not is_doubtful or lexicon.role_of(cell[1:]) & Role.TAKES_RATING
        is_turned = is_number_first and len(cell) <= 4 and may_be_a_trait
        yield from [*cell[1:], cell[0]] if is_turned else cell
        for label, colon in pairwise(cell):
            if colon.sort is Sort.COLON:
                role, is_name = lexicon.role_of([label]), trait_key(label.text) == "name"
                in_detail = not is_name and (not role or bool(role & Role.DETAIL))


def _across_breaks(tokens: Sequence[Token], lexicon: Lexicon) -> list[Token]:
    """Bring a rating in the next cell or line to its name, and a row of them to a row of names."""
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
            before = gap[: gap.index(ratings[0])]
            is_a_column = len(ratings) > 1 and all(map(_is_one_dot, ratings))
            is_apart = (
                is_a_column or BLANK in before or (ordered and not _awaits_rating(ordered[-1]))
            )
            ordered += _joined_groups(gap if is_apart else gap[len(before) :])
        else:
            ordered += _joined_groups(gap)
        ordered += tokens[end : end + 1]
        index = end + 1
    return ordered


def _awaits_rating(token: Token) -> bool:
    return token.sort in (Sort.WORD, Sort.QUOTED, Sort.COLON, Sort.BRACKET)


def _joined_groups(gap: Sequence[Token]) -> list[Token]:
    """Join groups of dots such as `••••• •••`.

    Boxes after dots stay apart, because they are the points that are left.
    """
    joined: list[Token] = []
    for token in gap:
        last = joined[-1] if joined else COMMA
        are_alike = last.sort is token.sort is Sort.DOTS and is_boxes(last) == is_boxes(token)
        goes_on = last.value == last.out_of or not token.value
        if are_alike and goes_on and len(last.text) % GROUP_OF_DOTS == 0:
            joined[-1] = _as_one(last, token)
        else:
            joined.append(token)
    return joined


def is_boxes(token: Token) -> bool:
    return set(token.text) <= BOXES


def _row_of_names(ordered: list[Token], size: int, lexicon: Lexicon) -> list[Sequence[Token]]:
    """Take `size` trait names off the end of `ordered` and return them, if they are there."""
    row: list[Sequence[Token]] = []
    end = len(ordered)
    while len(row) < size:
        while end and ordered[end - 1].sort is Sort.CELL:
            end -= 1
        words = ordered[max(0, end - LONGEST_NAME) : end]
        if not (length := lexicon.ending(words, Role.TAKES_RATING & ~Role.UNKEPT)):
            return []
        row.append(words[-length:])
        end -= length
    del ordered[end:]
    return row[::-1]
