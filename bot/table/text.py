"""Clean, compare and escape what users type, and write small pieces of replies."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from bot.table.refusal import Refusal

MAX_NAME = 80
MAX_NOTE = 300
MAX_NOTATION = 500
"""The longest dice expression."""
MAX_FORM_TEXT = 4000
"""The most that Discord takes in one field of a form."""
MAX_TYPED = 6000
"""The most that Discord takes in an option. The bot applies it again after normalisation."""
MAX_ACCENTS = 30
"""The most on one letter, as in Unicode's stream-safe format."""
MAX_EXPANSION = 18
"""Unicode normalisation turns one character into at most this many."""


# Cleaning

INVISIBLE_CATEGORIES = ("Cc", "Cf", "Cs")  # Unicode's control, format and surrogate characters
# Emoji and several scripts need the joiners. The other format characters only hide or reorder.
JOINERS = "\u200c\u200d"
BLANK_LETTERS = "\u115f\u1160\u3164\uffa0\u2800"  # Hangul fillers, and the empty Braille cell
BLANK_LETTER = re.compile(f"[{BLANK_LETTERS}]")

# Ranges that hold no accent: letters and digits, Latin, punctuation, symbols and emoji.
NEVER_ACCENTS = r"\w\x00-\u02ff\u2000-\u20cf\u2100-\u2bff\U0001f000-\U0001faff"
# Half-width Japanese sound marks. They count as letters, but normalisation makes them accents.
SOUND_MARKS = "\uff9e\uff9f"
POSSIBLE_ACCENT = f"(?:[^{NEVER_ACCENTS}]|[{SOUND_MARKS}])"
TOO_MANY_IN_A_ROW = "{" + str(MAX_ACCENTS + 1) + ",}"  # The quantifier `{31,}`
TOO_MANY_POSSIBLE_ACCENTS = re.compile(POSSIBLE_ACCENT + TOO_MANY_IN_A_ROW)


def clean(text: str) -> str:
    """Return the text as one line, without invisible characters."""
    tidy = " ".join(text.split())
    if not tidy.isprintable() or BLANK_LETTER.search(tidy):
        visible = _without_invisible_characters(tidy)
        tidy = " ".join(visible.split())
    could_be_slow_to_normalise = len(tidy) > MAX_NAME and not tidy.isascii()
    if could_be_slow_to_normalise:
        tidy = TOO_MANY_POSSIBLE_ACCENTS.sub(_without_surplus_accents, tidy)
    return unicodedata.normalize("NFC", tidy)


def _without_invisible_characters(text: str) -> str:
    chars = []
    for char in text:
        if char in BLANK_LETTERS:
            chars.append(" ")
        elif char in JOINERS or unicodedata.category(char) not in INVISIBLE_CATEGORIES:
            chars.append(char)
    return "".join(chars)


def _without_surplus_accents(match: re.Match[str]) -> str:
    """Cut a run of accents short, since normalisation sorts each run in quadratic time."""
    chars = []
    accents_in_a_row = 0
    for char in match[0]:
        decomposed = unicodedata.normalize("NFKD", char)
        if unicodedata.combining(decomposed[0]):
            accents_in_a_row += 1
        else:
            accents_in_a_row = 0
        if accents_in_a_row <= MAX_ACCENTS:
            chars.append(char)
    return "".join(chars)


# Normalising and comparing

ASCII_PUNCTUATION = (
    dict.fromkeys("‘’‚‛ʼ′", "'")
    | dict.fromkeys("“”„‟″«»", '"')
    | dict.fromkeys("−‐‑‒–—―", "-")
    | dict.fromkeys("、،", ",")
    | {"×": "*", "÷": "/"}
    | {"≥": ">", "≤": "<"}  # In dice notation, `>` and `<` include the number itself.
)
MARK_OR_ANY_DIGIT = rf"[{''.join(ASCII_PUNCTUATION)}\d]"  # “ or −, or a digit such as 3 or ３
UNLESS_IT_WAS_0_TO_9 = r"(?<![0-9])"
NON_ASCII_MARK_OR_DIGIT = re.compile(MARK_OR_ANY_DIGIT + UNLESS_IT_WAS_0_TO_9)
# A space, a joiner, the combining grapheme joiner, or a variation selector.
IGNORED_IN_NAMES = re.compile(f"[ {JOINERS}\u034f\ufe00-\ufe0f]")
MEMBER_TAG_START = re.compile(r"<@\d+ ")  # The "<@123 " of "<@123 Ana>"
IGNORED_IN_SEARCH = re.compile(r"[\\*:>]")  # An escape, bold, a colon, or the end of a member's tag


def _normalised_length(text: str) -> int:
    """Count the characters that `plain` could make of the text, in which `…` is three."""
    if text.isascii():
        return len(text)
    return sum(len(unicodedata.normalize("NFKC", char)) for char in text)


def check_typed_length(text: str) -> None:
    """Refuse the text of an option or a form's field, if it is too long once it is normalised."""
    surely_fits = len(text) * MAX_EXPANSION <= MAX_TYPED
    if surely_fits:
        return
    length = _normalised_length(text)
    if length > MAX_TYPED:
        raise Refusal(
            f"A text is at most {MAX_TYPED:,} characters, and that one comes to {length:,}. "
            "A symbol such as … counts as all the characters that it stands for."
        )


def plain(text: str) -> str:
    """Clean the text, and turn look-alike digits and punctuation, such as ３ and −, into ASCII."""
    if text.isascii():
        return clean(text)
    # A search converts the same typed text once for each name at the table, so cache long text.
    if MAX_NAME < len(text) <= MAX_TYPED:
        return _cached_plain(text)
    return _plain(text)


def _plain(text: str) -> str:
    # The marks are converted twice: before NFKC, which would split ″ into two marks, and after it,
    # because it turns ⁻ into −, which is still not ASCII.
    tidy = _with_ascii_marks_and_digits(clean(text))
    normalised = unicodedata.normalize("NFKC", tidy)
    return _with_ascii_marks_and_digits(clean(normalised))


_cached_plain = lru_cache(maxsize=8)(_plain)


def _with_ascii_marks_and_digits(text: str) -> str:
    return NON_ASCII_MARK_OR_DIGIT.sub(_ascii_for, text)


def _ascii_for(match: re.Match[str]) -> str:
    char = match[0]
    if char in ASCII_PUNCTUATION:
        return ASCII_PUNCTUATION[char]
    return str(int(char))  # `int` reads the digits of every script.


def fold(text: str) -> str:
    """Return the form in which names are compared: no case, spaces or invisible marks."""
    if len(text) <= MAX_NAME:  # Longer text would only fill the cache.
        return _cached_fold(text)
    return _fold(text)


def _fold(text: str) -> str:
    folded = plain(text).casefold().replace(" ", "")  # This drops spaces faster than the regex.
    return IGNORED_IN_NAMES.sub("", folded)


_cached_fold = lru_cache(maxsize=16_384)(_fold)


def searchable(text: str) -> str:
    """Fold a line or a query for the history's search. The journal stores what this returns.

    It drops members' ids and Markdown. It drops colons too, because a query is carried in a
    button's id, whose parts are separated by colons.
    """
    without_ids = MEMBER_TAG_START.sub("", text)
    return IGNORED_IN_SEARCH.sub("", fold(without_ids))


# Escaping

# A character that means something in Discord's Markdown, or the colon of a link's "://".
MARKDOWN = re.compile(r"[\\*_~`|\[\]<>#]|:(?=//)")
# What `escape` makes of Discord's own tags.
ESCAPED_MENTION = re.compile(
    r"""
    \\<
    (?:
        (?:
            @[!&]?                              # a member or a role: <@id>, <@!id>, <@&id>
          | \\\#                                # a channel: <#id>
          | a?:(?:[A-Za-z0-9]|\\_){2,32}:       # a server's emoji: <:name:id>, <a:name:id>
        )
        [0-9]{15,20}                            # the id
      | t:-?[0-9]{1,13}(?::[a-zA-Z])?           # a time: <t:seconds>, <t:seconds:style>
    )
    \\>
    """,
    re.VERBOSE,
)


def escape(text: str) -> str:
    """Keep the text from acting as Markdown, a link or a mention."""
    return MARKDOWN.sub(lambda mark: "\\" + mark[0], text)


def with_mentions(escaped: str) -> str:
    """Let the mentions, channels, times and server emoji in escaped text show as such.

    A mention at the start of a bold name stays text. Otherwise someone could name a character
    `<@123>`, and its rolls would look like that member's.
    """
    bold_then_mention = "**\\<@"
    bold_then_text = without_mentions(bold_then_mention)
    with_safe_names = escaped.replace(bold_then_mention, bold_then_text)
    return ESCAPED_MENTION.sub(_without_backslashes, with_safe_names)


def _without_backslashes(mention: re.Match[str]) -> str:
    return mention[0].replace("\\", "")


def without_mentions(escaped: str) -> str:
    """Keep a name such as `<@123>` from showing as a mention, even after `with_mentions`."""
    return escaped.replace("<@", "<\\@")  # `ESCAPED_MENTION` does not match this.


# Reading what was typed

WHOLE_NUMBER = re.compile(r"[+-]?\d{1,9}")
MENTION_START = r"<[@#][!&]?[0-9]{15}"  # <@id>, <@!id>, <@&id> or <#id>
TIME_START = r"<t:[0-9]"  # <t:seconds>
EMOJI_START = r"<a?:\w+:[0-9]"  # <:name:id> or <a:name:id>
# A "#", or the spot just before one of those tags, so that a split leaves the tag in the note.
NOTE_START = re.compile(f"[#＃]|(?={MENTION_START}|{TIME_START}|{EMOJI_START})")
QUOTED_NAME = '["“][^"“”]+["”]'
COMMAS = ",;，；、،"
LIST_SEPARATOR = re.compile(f"[{COMMAS}\n]")
# Pieces of patterns, which other modules use too.
LETTER = r"[^\W\d]"  # Of any alphabet, or an underscore.
AFTER_A_DIGIT = r"(?<=\d)"
AT_START_OR_AFTER_SPACE = r"(?<![^ ])"
WORD_END = r"(?![^ ])"  # Before a space, or at the end of the text
# In "Ana & Ben", but not in "R&D".
AND_AS_A_WORD = rf"{AT_START_OR_AFTER_SPACE}(?:and|&|\+){WORD_END}"
NAME_SEPARATOR = re.compile(f"[{COMMAS}]|{AND_AS_A_WORD}", re.IGNORECASE)


def read_name(text: str, what: str = "name") -> str:
    """Return a typed name, cleaned. Refuse one that is blank or too long, calling it `what`."""
    name = clean(text)
    # Unicode's categories that start with M are marks, such as accents, which need a letter.
    is_blank = all(unicodedata.category(char).startswith("M") for char in fold(name))
    if is_blank:
        raise Refusal(f"That {what} is blank. Type one with something to see in it.")
    if len(name) > MAX_NAME:
        raise Refusal(f"A {what} is at most {MAX_NAME} characters, and that one is {len(name)}.")
    return name


def read_number(text: str, what: str, low: int, high: int) -> int:
    """Return a typed whole number. Refuse anything else, or one out of range, calling it `what`."""
    digits = plain(text).replace(" ", "")
    if WHOLE_NUMBER.fullmatch(digits):
        number = int(digits)
        if low <= number <= high:
            return number
    raise Refusal(f"{what} is a whole number from {low} to {high}, not {quote(text)}.")


def split_note(text: str, limit: int = MAX_NOTATION) -> tuple[str, str]:
    """Split `2d6 # sneak` into its dice and its note, which starts at a `#` or a mention."""
    parts = NOTE_START.split(text, maxsplit=1)
    dice = plain(parts[0])
    require_short_dice(dice, limit)
    note = parts[1] if len(parts) > 1 else ""
    return dice, note


def require_short_dice(dice: str, limit: int = MAX_NOTATION) -> None:
    if len(dice) > limit:
        raise Refusal(f"Dice are typed in at most {limit:,} characters, and that is {len(dice):,}.")


def split_list(text: str) -> list[str]:
    """Split text at commas, semicolons and line breaks, and drop the blank parts."""
    return [part.strip() for part in LIST_SEPARATOR.split(text) if fold(part)]


def split_names(text: str, known: Iterable[str]) -> list[str]:
    """Split a list of names at commas and "and". A known or quoted name stays whole."""
    patterns = [QUOTED_NAME]
    for name in sorted(known, key=len, reverse=True):  # So that the longest name matches.
        if NAME_SEPARATOR.search(name):
            patterns.append(re.escape(name))
    any_whole_name = "|".join(patterns)

    one_line = clean(text.replace("\n", ","))
    pieces = re.split(f"({any_whole_name})", one_line, flags=re.IGNORECASE)
    # The split keeps the whole names, at the odd indexes. In the text between them, turn each
    # separator into a line break.
    for index in range(0, len(pieces), 2):
        pieces[index] = NAME_SEPARATOR.sub("\n", pieces[index])
    names = "".join(pieces).split("\n")
    return [name.strip() for name in names if fold(name)]


def unquote(text: str) -> tuple[str, bool]:
    """Return a name without its quotes, and whether it had any. They mean "exactly as typed"."""
    text = clean(text)
    is_quoted = len(text) > 2 and plain(text[0]) == '"' and plain(text[-1]) == '"'
    if is_quoted:
        return text[1:-1], True
    return text, False


# Writing pieces of replies

MAX_BOXES = 12
"""A bar has one box for each step, up to this many."""
SCALED_BOXES = 10
"""The width of a bar that has more steps than that."""


@lru_cache(maxsize=2048)
def bold(text: str) -> str:
    """Escape the text, and set it in bold."""
    return f"**{escape(text)}**"


def quote(text: str, limit: int = MAX_NAME) -> str:
    """Clean, shorten and escape the text, and put it in quotation marks."""
    short = shorten(clean(text), limit)
    return f"“{escape(short)}”"


def shorten(text: str, limit: int) -> str:
    """Cut the text to at most `limit` characters, ending in an ellipsis if it was longer."""
    if len(text) <= limit:
        return text
    return text[: limit - 1] + "…"


def count(number: int, one: str, many: str = "") -> str:
    """Write a number with its noun, as in "1 die" or "2 dice". `many` defaults to `one` plus s."""
    if number == 1:
        return f"{number:,} {one}"
    plural = many or f"{one}s"
    return f"{number:,} {plural}"


def signed(number: int) -> str:
    """Write a number with its sign, as in +2 or −1."""
    return f"{number:+}".replace("-", "−")


def join_words(items: Iterable[object], last: str = "and") -> str:
    """Join items as a sentence would: "a, b and c". `last` is the word before the last item."""
    texts = [str(item) for item in items]
    if not texts:
        return ""
    if len(texts) == 1:
        return texts[0]
    all_but_last = ", ".join(texts[:-1])
    return f"{all_but_last} {last} {texts[-1]}"


def join_with_dots(*pieces: object) -> str:
    """Put the pieces that are not empty on one line, with dots between them."""
    return " · ".join(str(piece) for piece in pieces if piece)


def pieces_of(text: str) -> list[str]:
    """Split lines that `join_with_dots` made into their pieces."""
    return re.split(" · |\n", text)


def bar(filled: int, whole: int) -> str:
    """Draw progress as a row of boxes, such as ▰▰▱▱. It looks full or empty only when it is."""
    width = whole if whole <= MAX_BOXES else SCALED_BOXES
    scaled_down = filled * width // whole
    fewest_boxes = 1 if filled > 0 else 0
    full_boxes = max(scaled_down, fewest_boxes)
    return "▰" * full_boxes + "▱" * (width - full_boxes)
