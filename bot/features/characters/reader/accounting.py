"""List what was not read, so that no figure (a number or a run of dots) is dropped silently.

Each figure has an id, and is *used* if it was stored or was offered to the player to confirm. An
unused figure is quoted with the words around it. The search goes through the original tokens, so
it finds a figure even if a later stage of the reader lost it.
"""

from collections.abc import Collection, Sequence

from bot.features.characters.reader.values import Line, Token, Unread, as_typed, figure_ids_in

TOKENS_BEFORE = 4
TOKENS_AFTER = 2
LONGEST_EXCERPT = 100  # characters


def list_not_read(
    lines: Sequence[Line], used_figure_ids: Collection[int], unread: Sequence[Unread]
) -> list[str]:
    """List an excerpt for each figure that was not used, and then the other unread words.

    `unread` holds the pieces of text that the reader gave up on. A short one is quoted whole. Any
    unused figure that these do not cover is looked up in `lines`.
    """
    excerpts = []
    accounted_for = set(used_figure_ids)
    for piece in unread:
        if piece.figure_ids and len(piece.text) <= LONGEST_EXCERPT:
            excerpts.append(piece.text)
            accounted_for |= piece.figure_ids

    for line in lines:
        for index, token in enumerate(line.tokens):
            is_accounted_for = token.figure_ids.issubset(accounted_for)  # A word has no ids.
            if is_accounted_for or _is_bullet(line.tokens, index):
                continue
            start = max(0, index - TOKENS_BEFORE)
            around = line.tokens[start : index + 1 + TOKENS_AFTER]
            excerpts.append(as_typed(map(_shortened, around)))
            accounted_for |= figure_ids_in(around)

    excerpts += [piece.text for piece in unread if not piece.figure_ids]
    without_repeats = dict.fromkeys(excerpts)
    return [excerpt for excerpt in without_repeats if excerpt]


def _is_bullet(tokens: Sequence[Token], index: int) -> bool:
    """Whether this token is a lone dot before a word."""
    last_index = len(tokens) - 1
    next_index = min(index + 1, last_index)  # At the end of the line, this is the token itself.
    return tokens[index].could_be_bullet and tokens[next_index].is_word


def _shortened(token: Token) -> Token:
    """Shorten a long quotation or bracket to the words with digits and their neighbours."""
    if len(token.typed) <= LONGEST_EXCERPT:
        return token
    words = token.typed.split()
    has_digit = [any(map(str.isdigit, word)) for word in words]
    near_digits = []
    for index, word in enumerate(words):
        word_and_neighbours = slice(max(0, index - 1), index + 2)
        if any(has_digit[word_and_neighbours]):
            near_digits.append(word)
    return token._replace(typed=f" …{' '.join(near_digits)}… ")
