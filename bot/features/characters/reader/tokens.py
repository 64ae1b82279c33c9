"""Cut a sheet into lines of words, ratings and punctuation, and drop what only decorates it.

`- **Brawl:** ●●○○○ (Throws)` loses its list mark and its stars, and becomes four tokens: a WORD, a
COLON, DOTS with a value of 2 out of 5, and a BRACKET. Each figure, which is a token with a digit
or a dot in it, gets an id, so that later stages can tell which figures they have not used.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import count

from bot.features.characters.reader.dots import EMPTY_BOXES, FULL_BOXES, Dots
from bot.features.characters.reader.values import BORDER, UNINDENTED, Kind, Line, Token
from bot.table.text import clean, plain

NUMBER_WORDS = "zero", "one", "two", "three", "four", "five"
TAB_WIDTH = 4
LONGEST_QUOTATION = 700

# In the patterns below, `[^\W\d_]` is a letter of any alphabet, and `[^\W_]` a letter or a digit.
# A `+` after a repeat forbids backtracking, so that no text can make the search slow.

# Text in double quotes, in which a backslash escapes. Neither the inches of 5'10" nor the second
# half of an empty "" opens a quotation.
QUOTED = rf'(?<![\w\\"])"(?:[^"\\]|\\.){{1,{LONGEST_QUOTATION}}}+"'
ESCAPED_CHARACTER = re.compile(r"\\(.)")

# *italic* or **bold**. Stars may also be dots, as in `Wits** Brawl**`, so this is strict.
EMPHASIS = (
    r"(?<![^\W_])(?<!\*)"  # It does not follow a letter, a digit or another star.
    r"(?P<stars>\*{1,3})"
    r"(?P<emphasised>"
    r"[\w\"'(\[]"  # The text starts at once, with a word, a quote or a bracket,
    r"[^*]{0,400}+"
    r"(?<! ))"  # and does not end in a space.
    r"(?P=stars)"
)
# What HTML, a forum's BBCode, a wiki or Markdown adds to a text.
MARKUP = re.compile(
    rf"(?P<quoted>{QUOTED})"  # matched first, so that no markup is seen inside it
    r"|(?P<cell_end></t[dh]>|\[/t[dh]\])"
    r"|(?P<line_end><br ?/?>|</(?:tr|p|li|div|h\d)>|\[/tr\]|\[\*\])"
    # Any other BBCode tag, such as [b] or [color=red]
    r"|\[/?(?:[bius]|color|size|font|url|img|center|left|right|code|quote|spoiler|list|table"
    r"|t[rdh]|h[r\d])(?:=[^\]]{0,200}+)?\]"
    # Any other HTML tag
    r"|</?[a-z][a-z\d]{0,9}(?: [^<>]{0,200}+)?>"
    r"|&nbsp;"
    # The invisible characters that choose whether a sign is drawn as an emoji
    r"|[\ufe0e\ufe0f]"
    # [[Brujah]] or [[Clans/Brujah|Brujah]]
    r"|\[\[(?:[^\[\]|]{1,200}+\|)?(?P<link_text>[^\[\]|]{1,200}+)\]\]"
    rf"|{EMPHASIS}"
    # Stars before a word that are never closed, unless they are dots as in **ooo
    r"|(?<![^ ])\*{1,3}(?=[^\W\d])(?!o+\b)"
    # The fence of a code block
    r"|^```\w*$",
    re.IGNORECASE,
)
COLUMN_GAP = re.compile(r"\s\s+|\t")
HEADING_MARK = re.compile(r"#{1,6}(?= )|={2,6}(?= ?\w)")  # `## Skills`, or a wiki's `==Skills`
LIST_MARK = re.compile(r"^(?:[-+>]|\d{1,2}[.)])\s(?=\D)")  # `- Brawl` or `1. Brawl`
CHECKBOX = re.compile(r"\[(?P<tick>[xX ]?)\]")
# Text with a digit or a dot. OOOOO counts too, though its dots may be either full or empty.
FIGURE = re.compile(r"[\d●○]|^[Oo]{5,}$")

DOTS = (
    r"[●○]"  # spaced out as in ● ● ○: the first dot,
    r"(?: ?\| ?[●○](?= [●○]))?"  # perhaps a bar and another dot, as in ● | ● ○ ○,
    r"(?: [●○]){2,40}(?![●○])"  # and at least two more
    r"|[●○] ○(?![●○])"  # just two spaced dots, of which the second is empty
    # Just two full ones, where the second cannot be the next item's bullet, as in `Brawl ● ● Wits`
    r"|● ●(?=[,;]|$)"
    r"|[●○]+"
    r"|[(\[][●○]{1,40}[)\]]"  # (●●○)
)
END_OF_NUMBER = (
    r"(?:(?=[A-Z][a-z])"  # A copied table may have nothing between its cells: Wits2Brawl3.
    r"|(?![^\W_]|['\"%]|[.:/]\d|,\d{3}\b))"  # Not 2d6, 5'10", 50%, 1.5, 9:30 or 1,000.
)
# A hyphen is a minus only at the start, or after a space or a separator. `Brawl-3` has none.
MINUS = r"(?<![^ \t:=|,(\[])-"
NUMBER = (
    r"(?P<open_bracket>[(\[])?"
    r"(?:(?:\d{1,2} ?\+ ?){1,5}\d{1,2} ?= ?)?"  # the sum before the 3 in `2 + 1 = 3`
    rf"(?P<value>(?:{MINUS}|\+)?\d{{1,9}})"  # 3, +3 or -3
    r"(?:\.0+)?"  # 3.0
    r"(?: ?(?:/|of|out of) ?(?P<out_of>\d{1,9}))?"  # 3/5 or 3 out of 5
    r"(?: (?:dots?|points?)\b|st|nd|rd|th)?"  # 3 dots or 3rd
    rf"(?(open_bracket)[)\]]|{END_OF_NUMBER})"  # A bracket that was opened must close here.
)
# The name in `dexterity3` or `HP12/15`.
NAME_JOINED_TO_RATING = (
    r"(?:[^\W\d_]{3,30}+|HP|WP|hp|wp)"  # Three letters or more, which rules out `AK47`.
    r"(?=-?\d\d?(?:/\d{1,3})?"  # The rating follows,
    # and then a separator, the next name or nothing. A colon rules out `gift1: Open Seal`.
    r"(?:[,;|\t]| [^\W\d]|[A-Z][a-z]|$))"
)
WORD = (
    r"[$£€¥]\d++(?:[.,]\d{2,3})*"  # Money is never a rating,
    r"|(?<![^ \t:,])\.\d{2,3}\b"  # nor is a calibre such as .45.
    r"|&"
    rf"|{NAME_JOINED_TO_RATING}"
    # An ordinary word starts with a letter,
    r"|[^\W\d_]"
    # goes on with letters, digits, a few signs, accents, and the marks of Indic and Thai scripts,
    r"(?:[^\W_]|['&+@#/\u0300-\u036f\u0900-\u0dff\u0e00-\u0eff]"
    # may be joined up as in Self-Control, blood_pool or https://example.org,
    r"|-(?=\w)|[._](?=[^\W\d_])|:(?=//))*+"
    # and keeps the mark that ends its sentence.
    r"(?:[.!?](?= |$))?"
    # Whatever starts with a digit but is no number, such as 2d6 or 5'10"
    r"|\d[\w'\".:/%-]*+"
)
# Each group is named for a `Kind`. The first that matches wins, and other characters are skipped.
TOKEN = re.compile(
    rf"(?P<QUOTED>{QUOTED})"
    rf"|(?P<DOTS>{DOTS})"
    rf"|(?P<NUMBER>{NUMBER})"
    r"|(?P<BRACKET>\([^()]{0,200}+\)|\[[^\[\]]{0,200}+\])"
    # `:`, `::` or `=`, but not in `://`, `==` or `=>`
    r"|(?P<COLON>::?(?!//)|(?<!=)=(?![=>]))"
    # `->`, `=>` or `>` before a figure, an arrow, or a plus after a word
    r"|(?P<OPERATOR>[-=]?>(?= ?[\d●])|[→⇒]|(?<=\w)\+(?= )|(?<=\w )\+(?= \w))"
    # `-` or `--` that stands by itself
    r"|(?P<DASH>(?<=[ ●○])-{1,2}(?= ))"
    # A bar, a tab, or a blank such as `____` that leads to no figure
    r"|(?P<BORDER>\t?[|│┃║]\t?|\t|_{3,}+(?! ?[\d●○]))"
    # What parts the items of a list: a comma or the like, or a slash of either kind as in
    # `Brawl 2 / Dodge 1` and `Brawl 2\Dodge 1`. The slash of `Firearms/Melee` follows a letter.
    r"|(?P<COMMA>\\(?=[^\W\d])|[,;·]|(?<![^\W\d])/)"
    rf"|(?P<WORD>{WORD})"
)


class Tokenizer:
    """Tokenizes pieces of one sheet. It reads the whole sheet first, to learn how it draws dots."""

    def __init__(self, sheet: str) -> None:
        self._dots = Dots(_without_markup(sheet))
        self._figure_ids = count()

    def lines(self, text: str) -> list[Line]:
        """Cut a text into lines of tokens, leaving out the lines that have none."""
        lines = []
        for typed in text.splitlines():
            expanded = typed.expandtabs(TAB_WIDTH)
            indent = len(expanded) - len(expanded.lstrip())
            # Markup such as <br> makes several lines of one.
            for line in _without_markup(_tidied(typed)).split("\n"):
                without_list_mark = LIST_MARK.sub("", line.strip())
                tokens = self._tokens(without_list_mark)
                if not tokens:
                    continue
                heading_mark = HEADING_MARK.match(line)
                if heading_mark:
                    heading_level = len(heading_mark[0])
                    lines.append(Line(tokens, depth=heading_level))
                else:
                    # `UNINDENTED` is 7, so an ordinary line is deeper than any heading.
                    lines.append(Line(tokens, depth=UNINDENTED + indent))
        return lines

    def csv_row(self, cells: Sequence[str]) -> Line:
        """Make one line of a row's cells, with a border on both sides of each."""
        tokens = [BORDER]
        for cell in cells:
            # A dash is a token only after a space, so put one before a cell such as `- Brawl`.
            tokens += self._tokens(" " + clean(cell))
            tokens.append(BORDER)
        return Line(tokens)

    def _tokens(self, typed: str) -> list[Token]:
        """Cut up one line. Each token also keeps its stretch of the line as typed, for quoting."""
        # Both steps keep the length, so a position in `line` is the same position in `typed`.
        line = "".join(map(_plain_character, typed))
        line = self._dots.rewrite(line)  # Whatever signs the sheet uses for dots become ● and ○.

        matches = list(TOKEN.finditer(line))
        tokens = []
        start = 0
        for index, match in enumerate(matches):
            is_last = index == len(matches) - 1
            end = len(line) if is_last else _boundary_between(match, matches[index + 1], line)
            token = _token(match, typed[start:end])
            if FIGURE.search(match[0]):
                token = token._replace(figure_ids=frozenset([next(self._figure_ids)]))
            is_single_checkbox = token.out_of == 1 and is_boxes(token)
            if is_single_checkbox:  # It only marks an item of a list, as a dash does.
                token = token._replace(kind=Kind.DASH)
            tokens.append(token)
            start = end
        return tokens


def _boundary_between(match: re.Match[str], next_match: re.Match[str], line: str) -> int:
    """Return the position where one token's stretch of the line ends and the next one's starts.

    Of the characters skipped between them, those before the first space go with the first token.
    """
    skipped = line[match.end() : next_match.start()]
    before_space, _, _ = skipped.partition(" ")
    return match.end() + len(before_space)


def is_boxes(token: Token) -> bool:
    """Whether dots were typed as boxes, such as ■■□□."""
    if token.kind is not Kind.DOTS:
        return False
    return any(sign in FULL_BOXES + EMPTY_BOXES for sign in token.typed)


def unescaped(text: str) -> str:
    """Take out the backslashes that escape a character inside quotes."""
    return ESCAPED_CHARACTER.sub(r"\1", text)


def _tidied(line: str) -> str:
    """Draw each `[x]` as a box, and make each gap between columns one tab."""
    line = CHECKBOX.sub(_drawn_box, line).strip()
    return "\t".join(clean(column) for column in COLUMN_GAP.split(line))


def _drawn_box(checkbox: re.Match[str]) -> str:
    if checkbox["tick"].strip():
        return "■"
    return "□"


def _without_markup(text: str) -> str:
    return MARKUP.sub(_plain_text_of, text)


def _plain_text_of(markup: re.Match[str]) -> str:
    """Return what replaces one match of `MARKUP`: a separator, the text inside it, or nothing."""
    if markup["cell_end"]:
        return "|"
    if markup["line_end"]:
        return "\n"
    for group in ("quoted", "emphasised", "link_text"):
        if markup[group]:
            return markup[group]
    return ""


@lru_cache(maxsize=4096)
def _plain_character(character: str) -> str:
    """Normalise a character, such as a curly quote, but only if that leaves one character."""
    normalised = plain(character)
    if len(normalised) == 1:
        return normalised
    return character


def _token(match: re.Match[str], typed: str) -> Token:
    """Make the token for one match of `TOKEN`."""
    outer_group_name = str(match.lastgroup)
    kind = Kind[outer_group_name]
    text = match[0]
    if kind is Kind.NUMBER:
        out_of = int(match["out_of"]) if match["out_of"] else None
        return Token(kind, text, typed, value=int(match["value"]), out_of=out_of)
    if kind is Kind.DOTS:
        dots = re.sub("[^●○]", "", text)
        if "○●" in dots:  # This is not a rating, whose full dots would come first.
            return Token(Kind.WORD, dots, typed)
        return Token(kind, dots, typed, value=dots.count("●"), out_of=len(dots))
    follows_colon = match.string.endswith(": ", 0, match.start())
    if text in NUMBER_WORDS and follows_colon:  # `Brawl: two`
        return Token(Kind.NUMBER, text, typed, value=NUMBER_WORDS.index(text))
    if kind is Kind.QUOTED:
        inside_quotes = text[1:-1]
        return Token(kind, unescaped(inside_quotes), typed)
    if kind is Kind.BRACKET:
        inside_brackets = text[1:-1]
        words = inside_brackets.split()
        return Token(kind, " ".join(words), typed)
    return Token(kind, text, typed)
