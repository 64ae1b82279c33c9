"""Read a typed list of clocks, and write one out again for a form.

    line  = heading | clock+
    clock = [bullet] [group ": "] name figures [visibility] [separator]

Players see all of an "open" clock, and nothing of a "hidden" one. The `HIDING_WORDS`, such as
`hidden`, `secret` and `veiled`, keep all or part of a clock from them.

A line is cut at its figures (such as `2/8`) in one pass, so the time is linear in the text.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.features.clocks.moves.lookup import NO_GROUP
from bot.features.clocks.moves.secrecy import HIDING_WORDS, visibility_of
from bot.features.clocks.trackers import (
    MAX_CLOCKS_IN_LIST,
    MAX_SEGMENTS,
    MIN_SEGMENTS,
    ListedClock,
    Visibility,
)
from bot.table.refusal import Refusal
from bot.table.text import MAX_NAME, fold, plain, quote, read_name, unquote

EXAMPLE = "Type them like `Factions: Porters strike 2/8, Mole 1/6 hidden`."

# In these patterns, [^\W_] is a letter or a digit, and * and _ are Markdown's emphasis.
# "2/8" or "2 of 8", but not within a longer number, "2/8th" or "2/8/24".
FIGURES = r"(?<!\d)(?P<filled>\d{1,3}) ?(?:/| of ) ?(?P<segments>\d{1,3})(?![^\W_]|/)"
# Quoted text matches too, so that a search passes over any figures inside it.
QUOTED_OR_FIGURES = re.compile(rf'"[^"]*+"|{FIGURES}', re.IGNORECASE)
# "hidden", "(veiled)" or "**open**", but not the start of "Secrets", "Secret:" or "Open-air".
VISIBILITY_WORD = rf"[(\[*_]*+(?P<word>open|{HIDING_WORDS})(?![^\W_]|[:'-])[)\]*_]*+"
# What follows the figures in "2/8 hidden" or "2/8 - hidden".
VISIBILITY = re.compile(rf"[ :=-]*+{VISIBILITY_WORD}", re.IGNORECASE)
# What follows them in "2/8, hidden," or "2/8 | hidden |", but not in "2/8, Hidden Blade 0/4".
VISIBILITY_IN_OWN_CELL = re.compile(rf"[ ,|]++{VISIBILITY_WORD}(?= ?[,;.|]|$)", re.IGNORECASE)
# What closes "(2/8)" or "**2/8**".
CLOSING_MARKS = re.compile(r"[)\]*_]*+")
SEPARATOR = re.compile(r"[ ,;.|]*+")
NEXT_WORD = re.compile(r" [^\W_]")
# The start of "- Mole", "1. Mole" or "| Mole".
BULLET = re.compile(r"^(?:[-*•|] |\d{1,2}[.)] )")
# What parts the group from the name in "Factions: Mole" or "**Factions:** Mole".
END_OF_GROUP = re.compile(r":[*_]*+ ")
# Half of a clock's figures: "2/" or "/8".
STRAY_FIGURES = re.compile(r"\d ?/|/ ?\d")
# "secret" or "secrets" as a whole word, but not "secretary".
HIDING_WORD = re.compile(rf"(?<![^\W_])(?:{HIDING_WORDS})s?(?![^\W_])", re.IGNORECASE)

HEADING_STARTS = ("#", "**", "__")
MARKS_AROUND_GROUP = "#*_: "
MARKS_BEFORE_NAME = "*_ "
MARKS_AFTER_NAME = " :|=([*_-"


class _TypedClock(NamedTuple):
    """One clock's part of a line, as it was typed."""

    prefix: str
    """All that stands before the figures: the name, and any bullet or group."""
    filled: int
    segments: int
    visibility_word: str
    """Empty if none was typed."""


def read_clocks(text: str, default_visibility: Visibility) -> list[ListedClock]:
    """Read a list. `default_visibility` is for a clock that is typed without one."""
    reader = _ListReader(default_visibility)
    for typed_line in text.splitlines():
        reader.read_line(plain(typed_line))
    if reader.unused_heading:
        raise _unreadable(reader.unused_heading, "has no clock under it")
    if not reader.clocks:
        raise _unreadable(text, "holds no clock")
    return reader.clocks


class _ListReader:
    """Reads a list line by line, and remembers which group the next clock belongs to."""

    def __init__(self, default_visibility: Visibility) -> None:
        self.clocks: list[ListedClock] = []
        self.unused_heading = ""
        """A heading that has no clock under it yet."""
        self._default_visibility = default_visibility
        self._group = ""
        """The group that was named last, as it was typed."""
        self._is_under_heading = False
        """Whether that group has a line of its own, and no blank line has ended its clocks."""
        self._starts_block = True
        """Whether the next line is the first, or follows a blank one."""

    def read_line(self, line: str) -> None:
        if not line:
            self._starts_block = True
            if not self.unused_heading:  # A blank line may stand between a heading and its clocks.
                self._is_under_heading = False
            return
        if "||" in line:
            raise _unreadable(line, "has spoiler bars, which hide no clock")

        # The line after a heading must hold clocks, even if it looks like another heading.
        if not self.unused_heading and _is_heading(line, starts_block=self._starts_block):
            self._group = line
            self._is_under_heading = True
            self.unused_heading = line
        else:
            for typed_clock in _split_line(line, self._default_visibility):
                self._add_clock(typed_clock)
            self.unused_heading = ""
        self._starts_block = False

    def _add_clock(self, typed_clock: _TypedClock) -> None:
        """Add a clock to the group that is typed before its name, or else to the last group."""
        own_group, name = _split_group_and_name(typed_clock.prefix)
        if own_group:
            self._group = own_group
            self._is_under_heading = False
        clock = _read_clock(
            typed_clock,
            typed_name=name,
            typed_group=self._group,
            default_visibility=self._default_visibility,
        )
        only_inherits_group = not own_group and not self._is_under_heading
        if only_inherits_group and _would_reveal_group(clock, earlier=self.clocks):
            self._group = ""
            clock = clock.but(group="")
        self.clocks.append(clock)
        _refuse_too_many(self.clocks)


def _would_reveal_group(clock: ListedClock, earlier: Sequence[ListedClock]) -> bool:
    """Whether this would be the first clock of its group that players can see.

    The group's name may be part of a secret. In `Anton the traitor: sells out 1/6 hidden, War 0/4`,
    players must not see War listed under Anton the traitor.
    """
    if clock.visibility == "hidden":
        return False
    same_group = [other for other in earlier if fold(other.group) == fold(clock.group)]
    return all(other.visibility == "hidden" for other in same_group)


def _refuse_too_many(clocks: Sequence[ListedClock]) -> None:
    if len(clocks) > MAX_CLOCKS_IN_LIST:
        raise Refusal(f"One command adds at most {MAX_CLOCKS_IN_LIST} clocks. None was added.")


def _next_figures(line: str, start: int) -> re.Match[str] | None:
    """Find the first figures from `start` on that are not inside double quotes."""
    for match in QUOTED_OR_FIGURES.finditer(line, start):
        is_figures = match["filled"] is not None  # Otherwise it is quoted text.
        if is_figures:
            return match
    return None


def _is_heading(line: str, *, starts_block: bool) -> bool:
    """Whether a line names a group.

    It does if it looks like `# Factions` or `Factions:`. A line of bare words does too, if it is
    the first line or follows a blank one (`starts_block`).
    """
    if _next_figures(line, start=0):
        return False
    if line.startswith(HEADING_STARTS) or line.endswith(":"):
        return True
    if BULLET.match(line) or re.search(r"\d", line):
        return False
    return starts_block


def _split_line(line: str, default_visibility: Visibility) -> Iterator[_TypedClock]:
    """Cut a line such as `Mole 1/6 hidden, War 0/4` into its clocks."""
    position = 0
    while position < len(line):
        figures = _next_figures(line, position)
        if figures is None:
            raise _unreadable(line[position:], "has no figures that I can read")
        prefix = line[position : figures.start()]
        position = _skip(CLOSING_MARKS, line, figures.end())

        visibility_word, position = _read_visibility_word(line, position)
        if visibility_word.lower() == "open" and default_visibility != "open":
            _refuse_open_before_a_name(line, position)

        position = _skip(SEPARATOR, line, position)
        yield _TypedClock(
            prefix=prefix,
            filled=int(figures["filled"]),
            segments=int(figures["segments"]),
            visibility_word=visibility_word,
        )


def _read_visibility_word(line: str, position: int) -> tuple[str, int]:
    """Return a word such as `hidden` at `position`, or "" if none, and the position after it."""
    match = VISIBILITY.match(line, position) or VISIBILITY_IN_OWN_CELL.match(line, position)
    if match is None:
        return "", position
    return match["word"], match.end()


def _refuse_open_before_a_name(line: str, position: int) -> None:
    """Refuse `Mole 1/6 Open war 0/4`, in which `Open` may be the start of the second name.

    To take it for the visibility of Mole could show the players a secret clock.
    """
    if NEXT_WORD.match(line, position):
        raise Refusal(
            f"Does “open” start the name in {quote(line[position:].strip())}, or belong to the "
            "clock before? No clock was added. Put a comma between the two clocks."
        )


def _skip(marks: re.Pattern[str], line: str, position: int) -> int:
    """Return the position after any of these marks that stand at `position`."""
    match = marks.match(line, position)
    assert match, "each pattern of marks also matches where there are none"
    return match.end()


def _split_group_and_name(prefix: str) -> tuple[str, str]:
    """Split `- Factions: Mole` into its group, which may be empty, and its name with any quotes."""
    text = BULLET.sub("", prefix).rstrip(MARKS_AFTER_NAME)
    colon = END_OF_GROUP.search(text)
    if colon is None or _is_inside_quotes(text, colon.start()):
        return "", text.lstrip(MARKS_BEFORE_NAME)
    group = text[: colon.start()]
    _refuse_separator_in_name(group)
    name = BULLET.sub("", text[colon.end() :])
    return group, name.lstrip(MARKS_BEFORE_NAME)


def _is_inside_quotes(text: str, position: int) -> bool:
    quotes_before = text.count('"', 0, position)
    return quotes_before % 2 == 1


def _read_clock(
    typed: _TypedClock, *, typed_name: str, typed_group: str, default_visibility: Visibility
) -> ListedClock:
    """Check a clock's name, size and group, and decide who may see it."""
    whole_text = f"{typed.prefix}{typed.filled}/{typed.segments}"
    name, is_quoted = unquote(typed_name)
    if not is_quoted and not _looks_like_name(name):
        raise _unreadable(whole_text, "is not one name and its figures")
    _refuse_separator_in_name(typed_name)
    has_allowed_size = MIN_SEGMENTS <= typed.segments <= MAX_SEGMENTS
    if not has_allowed_size or typed.filled > typed.segments:
        raise _unreadable(whole_text, f"does not fit {MIN_SEGMENTS} to {MAX_SEGMENTS} segments")
    if len(name) > MAX_NAME:
        raise _unreadable(whole_text, f"has a name of over {MAX_NAME} characters")

    bare_group = typed_group.strip(MARKS_AROUND_GROUP)
    visibility = default_visibility
    if typed.visibility_word:
        visibility = visibility_of(typed.visibility_word)
    elif default_visibility != "hidden":  # Players would see the name, which may be unintended.
        _refuse_hiding_word(bare_group)
        _refuse_hiding_word(typed_name)
    return ListedClock(
        name=read_name(name),
        filled=typed.filled,
        segments=typed.segments,
        group=_read_group_name(bare_group),
        visibility=visibility,
    )


def _looks_like_name(text: str) -> bool:
    if not text or text.startswith("#"):
        return False
    return STRAY_FIGURES.search(text) is None


def _read_group_name(typed: str) -> str:
    if not typed:
        return ""
    name, _ = unquote(typed)
    return read_name(name, "group name")


def _refuse_separator_in_name(typed: str) -> None:
    """Refuse a comma or semicolon outside quotes. `Mole, Rat 1/6` is probably two clocks."""
    name, is_quoted = unquote(typed)
    separator = re.search("[,;]", name)
    if separator and not is_quoted:
        first_name = name[: separator.start()]
        raise _unreadable(
            first_name,
            "has no figures that I can read. Put a name that has a comma in double quotes",
        )


def _refuse_hiding_word(typed: str) -> None:
    """Refuse a word such as `secret` in an unquoted name, as it may be meant to hide the clock."""
    name, is_quoted = unquote(typed)
    match = HIDING_WORD.search(name)
    if match and not is_quoted:
        raise Refusal(
            f"{quote(match.group())} hides nothing in {quote(name)}, so no clock was added. Put "
            "`hidden` or `veiled` right after each clock's figures, as in `Assassin 1/6 hidden`. "
            "If the name is meant so, put it in double quotes."
        )


def _unreadable(text: str, cause: str) -> Refusal:
    return Refusal(f"{quote(text)} {cause}. No clock was added. {EXAMPLE}")


def write_clocks(clocks: Sequence[ListedClock], default_visibility: Visibility) -> list[str]:
    """Write the lines from which `read_clocks` reads the same clocks again."""
    lines = []
    group = ""
    for clock in clocks:
        if clock.group != group:
            group = clock.group
            # A heading ends only at the next one, so "none" heads the clocks that have no group.
            # It reads back as a group of that name, which `read_group` then takes for no group.
            lines.append(_write_heading(group or NO_GROUP))
        line = f"{_write_name(clock.name)} {clock.filled}/{clock.segments}"
        is_open_by_default = clock.visibility == "open" and default_visibility == "open"
        # A name such as Secret Police is refused unless its visibility is spelt out.
        if not is_open_by_default or HIDING_WORD.search(f"{group} {clock.name}"):
            line += f" {clock.visibility}"
        lines.append(line)
    return lines


def _write_heading(group: str) -> str:
    """Write a group's heading. Quote it if reading it back over a dummy clock goes wrong."""
    if _reads_as_one_clock(f"{group}:\nA 0/4", name="A", group=group):
        return f"{group}:"
    return f'"{group}":'


def _write_name(name: str) -> str:
    """Write a clock's name. Quote it if reading it back with dummy figures goes wrong."""
    if _reads_as_one_clock(f"{name} 0/4", name=name, group=""):
        return name
    return f'"{name}"'


def _reads_as_one_clock(text: str, *, name: str, group: str) -> bool:
    try:
        # With "hidden" as the default, a name such as Secret Police is not refused.
        clocks = read_clocks(text, default_visibility="hidden")
    except Refusal:
        return False
    if len(clocks) != 1:
        return False
    return clocks[0].name == name and clocks[0].group == group
