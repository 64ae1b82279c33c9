"""Find the tables on a sheet, and rewrite each row so that it can be read without its header.

| Rating | Trait | Specialty |
| 4      | Brawl | Throws    |      becomes      | Brawl (Throws) | 4

| Name | Strength | Wits |
| Vera | 3        | 2    |          becomes      | Name: Vera | Strength: 3 | Wits: 2

`PART_BY_WORD` holds the titles of columns of figures, such as Rating, Current and Max. It maps each
to the part of a trait that it gives: the "rating", the points "left" or the "most" points.

A `Role` is a set of flags for how the games use a name. A RATED name takes a rating (Brawl), a
DETAIL takes words (Clan), and a TITLE stands over a section (Talents). `name_of` joins tokens into
text.
"""

import csv
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from bot.features.characters.reader.lexicon import (
    PART_BY_WORD,
    SPECIALTY_WORDS,
    Lexicon,
    Role,
    name_of,
)
from bot.features.characters.reader.tokens import Tokenizer
from bot.features.characters.reader.values import BORDER, COLON, Kind, Line, Token, figure_ids_in

LINES_SEARCHED_FOR_HEADER = 8  # since a title may stand above it
CSV_DELIMITERS = ",;\t"
NAME_COLUMNS = "trait", "name", "attribute", "ability", "skill"
FIGURE_COLUMNS = *PART_BY_WORD, "level"

Cell: TypeAlias = list[Token]


class Column(NamedTuple):
    """One cell of a row, with the header's cell above it."""

    title: Cell
    cell: Cell

    @property
    def lowercase_title(self) -> str:
        return name_of(self.title).lower()


def csv_lines(text: str, tokenizer: Tokenizer, lexicon: Lexicon) -> list[Line] | None:
    """Tokenize a text that is a CSV table, perhaps under a title. Return None for other text."""
    typed_lines = text.splitlines(keepends=True)
    for start, line in enumerate(typed_lines[:LINES_SEARCHED_FOR_HEADER]):
        for delimiter in CSV_DELIMITERS:
            if delimiter not in line:
                continue
            all_rows = csv.reader(typed_lines[start:], delimiter=delimiter)
            rows = [row for row in all_rows if any(row)]
            if _is_csv_table(rows, tokenizer, lexicon):
                lines_above = tokenizer.lines("".join(typed_lines[:start]))
                return lines_above + [tokenizer.csv_row(row) for row in rows]
    return None


def _is_csv_table(rows: Sequence[list[str]], tokenizer: Tokenizer, lexicon: Lexicon) -> bool:
    """Whether the first row is a header, and most rows have as many fields as it has."""
    full_rows = [row for row in rows if len(row) == len(rows[0])]
    has_row_under_header = len(full_rows) > 1
    are_most_full = len(full_rows) > len(rows) / 2
    if not has_row_under_header or not are_most_full:
        return False
    first_row = tokenizer.csv_row(rows[0])
    return _is_header(_cells_of(first_row), lexicon)


def without_headers(lines: Sequence[Line], lexicon: Lexicon) -> list[Line]:
    """Rewrite each row of a table so that it needs no header. Other lines stay as they are."""
    rewritten: list[Line] = []
    header: list[Cell] = []
    for line in lines:
        if _is_horizontal_rule(line):
            continue
        cells = _cells_of(line)
        fits_header = len(cells) == len(header)
        if fits_header and _has_number_or_dots(line):
            rewritten.append(Line(_rewritten_row(header, cells, lexicon), line.depth))
        elif _is_header(cells, lexicon):
            header = cells
            heading = _heading_in(header, lexicon)
            if heading is not None:
                rewritten.append(Line(heading, line.depth))
        else:
            if not fits_header:  # The table has ended.
                header = []
            rewritten.append(line)
    return rewritten


def _has_number_or_dots(line: Line) -> bool:
    return bool(figure_ids_in(line.tokens))


def _is_horizontal_rule(line: Line) -> bool:
    """Whether a line is like the `|:--|:--|` under a Markdown header."""
    return all(token.kind in (Kind.BORDER, Kind.DASH, Kind.COLON) for token in line.tokens)


def _cells_of(line: Line) -> list[Cell]:
    cells: list[Cell] = [[]]
    for token in line.tokens:
        if token.kind is Kind.BORDER:
            cells.append([])
        else:
            cells[-1].append(token)
    return cells


def _is_header(cells: Sequence[Cell], lexicon: Lexicon) -> bool:
    """Whether a row is a header: only words, with a title like `Rating` or mostly known titles."""
    titles = [cell for cell in cells if cell]
    if len(titles) < 2:
        return False
    for title in titles:
        has_only_words = all(token.is_word for token in title)
        has_figure = bool(figure_ids_in(title))  # A word in quotes may hold a number.
        if has_figure or not has_only_words:
            return False
    for title in titles:
        word = name_of(title).lower()
        if word in FIGURE_COLUMNS:
            return True
    known_titles = [title for title in titles if lexicon.role_of(title)]
    return len(known_titles) > len(titles) / 2


def _heading_in(header: Sequence[Cell], lexicon: Lexicon) -> Cell | None:
    """Find a game's own heading, such as Disciplines, among the titles. Stats is too generic."""
    for title in header:
        if lexicon.is_game_term(name_of(title)) and is_heading(title, lexicon):
            return title
    return None


def is_heading(words: Sequence[Token], lexicon: Lexicon) -> bool:
    """Whether the games know the words as a heading, such as Talents, and never as a trait."""
    role = lexicon.role_of(words)
    return bool(role & Role.TITLE) and not role & Role.RATED


def _rewritten_row(header: Sequence[Cell], cells: Sequence[Cell], lexicon: Lexicon) -> list[Token]:
    """Put a specialty in brackets, and copy into a cell any column title that the cell needs."""
    columns = [Column(title, cell) for title, cell in zip(header, cells, strict=True)]
    columns = _name_column_first(columns)
    is_whole_character = _is_whole_character(columns, lexicon)
    has_points_left = any(PART_BY_WORD.get(column.lowercase_title) == "left" for column in columns)

    row: list[Token] = []
    for column in columns:
        if column.lowercase_title in SPECIALTY_WORDS:
            if column.cell:
                specialty = name_of(column.cell)
                row.append(Token(Kind.BRACKET, text=specialty, typed=f" ({specialty})"))
            continue
        is_trait_or_detail = lexicon.role_of(column.title) & (Role.RATED | Role.DETAIL)
        is_label = is_whole_character and is_trait_or_detail  # Strength: 3, or Clan: Brujah
        is_part_of_track = has_points_left and column.lowercase_title in PART_BY_WORD  # Max: 10
        row.append(BORDER)
        if column.cell and (is_label or is_part_of_track):
            row += [*column.title, COLON]
        row += column.cell
    return row


def _is_whole_character(columns: Sequence[Column], lexicon: Lexicon) -> bool:
    """Whether the row is a character with a column for each trait, and not a single trait.

    That is so if some columns are titled with traits, and either there is a Name column too or
    those columns hold nothing but ratings.
    """
    trait_columns = [column for column in columns if lexicon.role_of(column.title) & Role.RATED]
    if not trait_columns:
        return False
    if any(column.lowercase_title == "name" for column in columns):
        return True
    for column in trait_columns:
        has_only_ratings = all(token.is_rating for token in column.cell)
        if not has_only_ratings:
            return False
    return True


def _name_column_first(columns: list[Column]) -> list[Column]:
    """Order a row as name, specialty, figures and others, if it has exactly one name column."""
    titles = [column.lowercase_title for column in columns if column.title]
    # Titles repeat if tables stand side by side, and sorting would mix up their columns.
    has_repeated_title = len(set(titles)) < len(titles)
    name_titles = [title for title in titles if title in NAME_COLUMNS]
    # Nor need they repeat: `Talent | Dots | Skill | Level` has a column of ratings for each.
    rating_titles = [
        title for title in titles if title == "level" or PART_BY_WORD.get(title) == "rating"
    ]
    if has_repeated_title or len(name_titles) != 1 or len(rating_titles) > 1:
        return columns
    return sorted(columns, key=_place_in_row)


def _place_in_row(column: Column) -> int:
    """Return the sort key for `_name_column_first`."""
    title = column.lowercase_title
    if title in NAME_COLUMNS:
        return 0
    if title in SPECIALTY_WORDS:
        return 1
    if title in PART_BY_WORD:
        return 2
    return 3
