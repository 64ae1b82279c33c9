"""Cut a line into clauses: a label, if there is one, and the body that follows it.

`Clan: Brujah | Talents: Brawl 2, Dodge 1 | Wits 3` has three clauses. The first two have the labels
Clan and Talents, and the last has only a body.

A command's option may arrive with its line breaks turned to spaces. In such a *flat* text, known
headings and traits show where the lines were.

A *rating* is a token that is a number or dots. A *border*, such as `|`, parts a line into *cells*.
A name's `Role` is flags for what the games know it as. RATED is any name that takes a rating.
DETAIL labels words (Clan), and a STORY is a long detail. TITLE is any of HEADING (Talents), LIST
(Merits) and NOT_CURRENT (Goals). CORE is a trait that every sheet of its game has (Strength), and a
TRACK is points to spend (Blood). A name's *size* is its number of tokens, or 0 if no name is there.

The line is read from left to right. Throughout, `clause` is the clause that is being filled, and
`ahead` holds the next few tokens, starting with the one to be placed.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.features.characters.reader.lexicon import (
    ANY_ROLE,
    LONGEST_NAME,
    NEVER_IN_A_NAME,
    ONLY_INSIDE_A_NAME,
    Lexicon,
    Role,
    could_be_a_name,
    name_of,
)
from bot.features.characters.reader.values import Kind, Token
from bot.features.characters.vocabulary import NAME_LABELS

LOOK_AHEAD = 2 * LONGEST_NAME  # tokens
BEFORE_A_RATING = Kind.COLON, Kind.DASH, Kind.BRACKET, Kind.BORDER
"""What may stand between a name and its rating, as in `Brawl (Throws): 4`."""
MOST_BEFORE_A_RATING = 3  # tokens
LONGEST_UNKNOWN_LABEL_IN_CELL = 2  # words


@dataclass
class Clause:
    label: list[Token] = field(default_factory=list)
    body: list[Token] = field(default_factory=list)
    role: Role = Role.NONE
    """What the games know the label as."""
    colon: Token | None = None
    """The colon or dash after the label."""
    has_rating: bool = False
    """Whether its body holds dots, or a known trait with a rating."""

    @property
    def is_text(self) -> bool:
        """Whether it has a label for words, such as Clan, and not for ratings or a list."""
        return bool(self.label) and not self.role & (Role.HEADING | Role.LIST | Role.RATED)


def clauses_of(line: Sequence[Token], lexicon: Lexicon, *, is_flat: bool) -> list[Clause]:
    """Cut a line into clauses. `lexicon` has the names that the games know."""
    clauses = [Clause()]
    index = 0
    while index < len(line):
        clause = clauses[-1]
        ahead = line[index : index + LOOK_AHEAD]

        if ahead[0].kind is Kind.BORDER:
            if _ends_at_border(clause, ahead[1:], lexicon):
                clauses.append(Clause())
            else:
                clause.body.append(ahead[0])
            index += 1
            continue

        new_clause = _clause_from_label(clause, ahead, lexicon, is_flat=is_flat)
        if new_clause is not None:
            clauses.append(new_clause)
            index += len(new_clause.label)
            if new_clause.colon:
                index += 1
            elif new_clause.role & Role.TITLE and not _has_bracket_at(line, index):
                # A bare title takes no body: in `Talents Brawl 2`, Brawl starts the next clause.
                # Only a bracket stays with it, so that `Talents (primary)` is one clause.
                clauses.append(Clause())
            continue

        if _rating_ends_clause(clause, ahead, lexicon, is_flat=is_flat):
            clause = Clause()
            clauses.append(clause)
        index += _extend_body(clause, ahead, lexicon)
    return [clause for clause in clauses if clause.label or clause.body]


def _extend_body(clause: Clause, ahead: Sequence[Token], lexicon: Lexicon) -> int:
    """Add a whole known name to the body, or else one token. Return how many tokens that took."""
    name_size = lexicon.leading_name_size(ahead)
    is_trait = lexicon.role_of(ahead[:name_size]) & Role.RATED
    is_rated_trait = is_trait and leads_to_rating(ahead[name_size:])
    if is_rated_trait or ahead[0].kind is Kind.DOTS:
        clause.has_rating = True
    size = max(name_size, 1)
    clause.body += ahead[:size]
    return size


def leads_to_rating(tokens: Sequence[Token]) -> bool:
    """Whether a rating comes first, or after nothing but a colon or the like."""
    for token in tokens[: MOST_BEFORE_A_RATING + 1]:
        if token.kind not in BEFORE_A_RATING:
            return token.is_rating
    return False


def starts_with_amount(tokens: Sequence[Token]) -> bool:
    """Whether a number counts the word after it, as in `3 stakes`."""
    return len(tokens) > 1 and tokens[0].kind is Kind.NUMBER and tokens[1].text.islower()


def _has_colon_at(tokens: Sequence[Token], index: int) -> bool:
    return index < len(tokens) and tokens[index].kind is Kind.COLON


def _has_bracket_at(tokens: Sequence[Token], index: int) -> bool:
    """Whether that token is in brackets, be it words or a figure as in `Physical (7)`."""
    if index >= len(tokens):
        return False
    return tokens[index].kind is Kind.BRACKET or tokens[index].text.startswith(("(", "["))


def _ends_at_border(clause: Clause, next_cell: Sequence[Token], lexicon: Lexicon) -> bool:
    """Whether a border ends the clause.

    It does unless the next cell is the label's text (`Clan | Brujah`) or a rating (`Brawl | 2`).
    A number is no such rating after an empty cell (`Brawl | | 2`), or in `Brawl | 3 stakes`.
    """
    if clause.label and not clause.body:
        return _starts_with_label(next_cell, lexicon)
    if not clause.body or not leads_to_rating(next_cell):
        return True
    is_empty_cell = next_cell[0].kind is Kind.BORDER
    return is_empty_cell or starts_with_amount(next_cell)


def _starts_with_label(cell: Sequence[Token], lexicon: Lexicon) -> bool:
    """Whether a cell starts with a whole known name, or with a short label and a colon."""
    size = lexicon.leading_name_size(cell)
    more_words_follow = size < len(cell) and cell[size].is_word
    if size and not more_words_follow:
        return True
    return any(token.kind is Kind.COLON for token in cell[: LONGEST_UNKNOWN_LABEL_IN_CELL + 1])


def _clause_from_label(
    clause: Clause, ahead: Sequence[Token], lexicon: Lexicon, *, is_flat: bool
) -> Clause | None:
    """Return a new clause if a label or a heading starts here, or None if `clause` goes on."""
    follows_word = bool(clause.body) and clause.body[-1].is_word
    if follows_word and not is_flat and not clause.is_text:
        return None  # This is the middle of a name in a list of ratings.
    is_mid_text = clause.is_text or follows_word
    if is_mid_text:
        size = _label_size_in_text(clause, ahead, lexicon, is_flat=is_flat)
    else:
        size = _label_size(clause, ahead, lexicon, is_flat=is_flat)
    if size == 0:
        return None
    label = list(ahead[:size])
    after = ahead[size:]
    role = _label_role(label, lexicon, is_flat=is_flat)
    if not role and not could_be_a_name(label):
        return None

    # A name that is followed by its rating is a trait, and not a label.
    if role & Role.DETAIL:
        # `History: 3` has a rating, but in `Haven: 12 Elm Street` the number starts the text.
        is_trait = _is_lone_rating(after, lexicon)
        if is_trait and clause.is_text:
            return Clause()  # The trait ends the text, and starts a clause with no label.
    else:
        is_trait = leads_to_rating(after) and not _is_title_with_total(role, after)
    if is_trait:
        return None
    candidate = Clause(label, role=role)
    return _confirmed_by_what_follows(
        candidate, after, clause, lexicon, is_mid_text=is_mid_text, is_flat=is_flat
    )


def _confirmed_by_what_follows(
    candidate: Clause,
    after: Sequence[Token],
    clause: Clause,
    lexicon: Lexicon,
    *,
    is_mid_text: bool,
    is_flat: bool,
) -> Clause | None:
    """Return the new clause, with any colon, if the tokens `after` its label show it to be one."""
    label = candidate.label

    # A label that ends its line or its cell must be known, and be alone there.
    if not after or after[0].kind is Kind.BORDER:
        is_alone = not is_mid_text and not clause.body
        if is_alone and candidate.role & (Role.DETAIL | Role.TITLE):
            return candidate
        return None

    has_dash_for_colon = after[0].kind is Kind.DASH and not is_mid_text
    if after[0].kind is Kind.COLON or has_dash_for_colon:
        return Clause(label, role=candidate.role, colon=after[0])

    # With no colon it can only be a heading, which starts a line. In the middle of other words,
    # that needs a flat text, where a line break may have been lost.
    if is_mid_text:
        is_lowercase = label[0].text.islower()
        may_follow_lost_line_break = is_flat and clause.body and not is_lowercase
        if not may_follow_lost_line_break:
            return None
    if _is_heading_without_colon(label, after, lexicon):
        return candidate
    return None


def _label_size(clause: Clause, ahead: Sequence[Token], lexicon: Lexicon, *, is_flat: bool) -> int:
    """Count the words that may be a label: all those before a colon, or else a known name."""
    known_size = lexicon.leading_name_size(ahead)
    words = []
    for token in ahead:
        if not token.is_word:
            break
        words.append(token)
    if not _has_colon_at(ahead, len(words)):
        return known_size
    if is_flat:
        # Two lines may have run together, as in `Talents Brawl:` or `Merits: Eat Food Flaws:`.
        starts_with_title = lexicon.role_of(ahead[:known_size]) & Role.TITLE
        ends_with_next_label = clause.label and lexicon.trailing_name_size(words) > 0
        if starts_with_title or ends_with_next_label:
            return known_size
    return len(words)


def _label_size_in_text(
    clause: Clause, ahead: Sequence[Token], lexicon: Lexicon, *, is_flat: bool
) -> int:
    """Count the words that may be a label in the middle of other words, or return 0.

    Only a known name counts, except that in a flat text one capitalised word with a colon may
    follow a short detail: `Clan: Brujah Secret: owes a boon`.
    """
    known_size = lexicon.leading_name_size(ahead)
    if known_size or not is_flat:
        return known_size
    is_in_short_detail = clause.is_text and clause.body and not clause.role & Role.STORY
    looks_like_label = ahead[0].text.istitle() and _has_colon_at(ahead, index=1)
    if not is_in_short_detail or not looks_like_label:
        return 0
    _word, _colon, *after_colon = ahead
    # In `Clan: Brujah Secret: Sire: Bob`, the label Sire leaves Secret with no text.
    another_label_follows = _has_colon_at(after_colon, lexicon.leading_name_size(after_colon))
    has_text_of_its_own = bool(after_colon) and not another_label_follows
    return 1 if has_text_of_its_own else 0


def _label_role(label: Sequence[Token], lexicon: Lexicon, *, is_flat: bool) -> Role:
    """Return a label's role. One made of several known names is a title if its last word is."""
    role = lexicon.role_of(label)
    if not role and not is_flat and lexicon.are_all_known(label, ANY_ROLE):
        return lexicon.role_of([label[-1]]) & Role.TITLE  # as in `Clan Disciplines:`
    return role


def _is_lone_rating(tokens: Sequence[Token], lexicon: Lexicon) -> bool:
    """Whether a rating comes next, and then the end of the cell or a known name."""
    if not leads_to_rating(tokens):
        return False
    rating_index = next(index for index, token in enumerate(tokens) if token.is_rating)
    after_rating = tokens[rating_index + 1 :]
    if not after_rating or after_rating[0].kind is Kind.BORDER:
        return True
    return lexicon.leading_name_size(after_rating) > 0


def _is_title_with_total(role: Role, after: Sequence[Token]) -> bool:
    """Whether this is like `Physical (7)`, where 7 is the total of the dots under the title."""
    is_only_a_title = role != Role.NONE and role in Role.TITLE  # It has no flag outside TITLE.
    return is_only_a_title and _has_bracket_at(after, 0)


def _is_heading_without_colon(
    words: Sequence[Token], after: Sequence[Token], lexicon: Lexicon
) -> bool:
    """Whether the words are a heading, and not the start of a longer name.

    The first word is a heading in `Talents Brawl 2`, where a known name follows it, and in
    `Disciplines Flight 1`, where it is plural and a capital follows. In `Social Engineering 2` it
    is not.
    """
    if not lexicon.role_of(words) & Role.TITLE:
        return False
    if not after[0].is_word or lexicon.leading_name_size(after) > 0:
        return True
    is_plural = words[-1].text.endswith(("s", "S"))
    return is_plural and not after[0].text.islower()


def _rating_ends_clause(
    clause: Clause, ahead: Sequence[Token], lexicon: Lexicon, *, is_flat: bool
) -> bool:
    """Whether a rated trait starts here that is no part of the labelled clause before it.

    That is so in a flat `Clan: Brujah Strength 3`, but not in `Talents: Brawl 2`.
    """
    if not clause.label or clause.role & Role.HEADING:
        return False
    size = lexicon.leading_name_size(ahead, Role.RATED)
    trait = ahead[:size]
    is_rated_trait = size > 0 and leads_to_rating(ahead[size:])
    trait_has_colon = size > 0 and _has_colon_at(ahead, size)

    if clause.role & Role.LIST:  # `Merits: Eat Food Willpower 6`
        return is_flat and is_rated_trait and bool(lexicon.role_of(trait) & Role.CORE_OR_TRACK)
    if clause.role & Role.RATED:  # `Brawl: Dodge: 2`, where Brawl was left blank
        return trait_has_colon
    if not clause.body:  # `Clan: Strength: 3`, where Clan was left blank
        return trait_has_colon and bool(clause.role & Role.DETAIL)

    previous = clause.body[-1]
    follows_comma = previous.kind is Kind.COMMA
    if follows_comma and lexicon.spelling(name_of(clause.label)) in NAME_LABELS:
        # Even an unknown trait ends the character's name: `Name: Vera, Flight 2`.
        return _words_lead_to_rating(ahead)
    if not is_rated_trait:
        return False
    if clause.has_rating:  # In `Ghoul: Brawl 2, Strength 3`, both ratings are the ghoul's.
        return False
    follows_word_of_sentence = previous.text.lower() in (*NEVER_IN_A_NAME, *ONLY_INSIDE_A_NAME)
    if follows_word_of_sentence:  # such as "has", or the "with" of `Sire: a brute with Strength 5`
        return False
    if not is_flat and not trait_has_colon:
        return False  # No line break was lost here, so the trait is part of the label's text.
    may_quote_ratings = clause.role & (Role.STORY | Role.NOT_CURRENT)
    is_short_detail = clause.role & Role.DETAIL and not may_quote_ratings
    is_on_every_sheet = lexicon.role_of(trait) & Role.CORE
    return bool(is_short_detail or is_on_every_sheet)


def _words_lead_to_rating(tokens: Sequence[Token]) -> bool:
    """Whether the first token that is neither a word nor a colon is a rating."""
    for token in tokens:
        if not token.is_word and token.kind is not Kind.COLON:
            return token.is_rating
    return False
