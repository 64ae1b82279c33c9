"""Learn which signs a sheet uses for full and empty dots.

People draw dots with whatever their keyboard has. A sheet with `Strength XXOOO` shows that X is
full and O is empty, so that its `Wits XXX` is rewritten as `Wits ●●●`.
"""

import re
from collections import defaultdict

FULL_BOXES = "■▪☒☑⬛◼"
EMPTY_BOXES = "□▫☐⬜◻"
ALWAYS_FULL = "●•⚫⬤◉★⏺◆♦🔴*" + FULL_BOXES
ALWAYS_EMPTY = "○◯⚪◦☆◎◇⭕" + EMPTY_BOXES
USUAL_SCALES = 4, 5, 10
"""How many dots a sheet usually prints for one rating."""
DOTS_IN_A_GROUP = 5
"""A longer row is printed in groups of five. Most ratings need only one group."""
MIDDLE_DOTS = "·∙"
NEVER_FULL = "-.0+" + MIDDLE_DOTS
"""In a run of two kinds of sign, such as XXOOO, the first kind is never one of these."""
MAY_STAND_ALONE = "XxOo.@+"
"""Signs that may be full dots on a sheet that prints no empty ones, as in `Wits ooo`."""
BOX_DRAWING = r"\u2500-\u257f"  # such as ─ │ ║
SEPARATORS = r"|:,;!?<>=/\\~"
BRACKETS = r"()\[\]{}"
QUOTES = "\"'`"

# Any other symbol, such as @ # * or ●.
SYMBOL = rf"[^\w\s{SEPARATORS}{BRACKETS}{QUOTES}{BOX_DRAWING}]"
SIGN = rf"(?:{SYMBOL}|[XxOo0])"  # What a dot may be drawn with.
# A row of signs that stands by itself, and so may be dots.
RUN = re.compile(
    r"(?<![^\s|│║:=(\[/,])"  # after a space, a separator, or nothing
    rf"{SIGN}{{1,40}}+"  # up to 40 signs
    r"(?![^\s|│║,;)\]/(])"  # before a space, a separator, or nothing
    rf"(?!(?<=\.)\s+[\d{ALWAYS_FULL}])"  # but not the filler in `Brawl ..... 2`
)
# A run such as XXOOO or @@@..
FULL_THEN_EMPTY = re.compile(
    rf"(?P<full>[^{re.escape(NEVER_FULL)}])(?P=full)*+"  # one sign, once or more: XX
    r"(?P<empty>.)(?P=empty)*+"  # another sign, once or more: OOO
    rf"[{MIDDLE_DOTS}]*+\*?"  # perhaps with padding, or a footnote's star
)


class Dots:
    """The signs that one sheet uses for dots."""

    def __init__(self, sheet: str) -> None:
        always_dots = dict.fromkeys(ALWAYS_FULL, "●") | dict.fromkeys(ALWAYS_EMPTY, "○")
        self._dots_anywhere = str.maketrans(always_dots)
        """Translates the signs that are dots even outside a `RUN`."""
        self._dot_for = always_dots | dict.fromkeys(MIDDLE_DOTS, "○")
        """What each sign means inside a `RUN`. Elsewhere a middle dot only separates words."""
        self._learn_signs(sheet)

    def _learn_signs(self, sheet: str) -> None:
        """Add to `_dot_for` each sign that the sheet's runs show to be a full or an empty dot."""
        lengths_by_sign: defaultdict[str, set[int]] = defaultdict(set)
        for typed in RUN.findall(sheet):
            without_star = typed.rstrip("*")  # A star after a whole row is a footnote's.
            has_usual_length = len(without_star) in USUAL_SCALES
            run = without_star if has_usual_length else typed
            repeats_one_sign = len(set(run)) == 1
            if repeats_one_sign:
                lengths_by_sign[run[0]].add(len(run))
                continue
            signs = FULL_THEN_EMPTY.fullmatch(run)
            if signs and has_usual_length and signs["full"] not in ALWAYS_EMPTY:
                self._dot_for.setdefault(signs["full"], "●")
                self._dot_for.setdefault(signs["empty"], "○")

        # OOOOO alone may be full or empty. If the sheet has both OO and OOO, O must be full, since
        # unrated rows would all be equally long. A row of crosses, such as XXX, is always full.
        for sign in MAY_STAND_ALONE:
            lengths = lengths_by_sign[sign]
            is_row_of_crosses = sign in "Xx" and any(length > 1 for length in lengths)
            if len(lengths) > 1 or is_row_of_crosses:
                self._dot_for.setdefault(sign, "●")

    def rewrite(self, line: str) -> str:
        """Write the sheet's own signs as ● and ○. The line keeps its length."""
        with_runs_rewritten = RUN.sub(self._rewrite_run, line)
        return with_runs_rewritten.translate(self._dots_anywhere)

    def _rewrite_run(self, match: re.Match[str]) -> str:
        """Return a run as ● and ○, as typed if it is not dots, or as ??? if it is ambiguous."""
        typed = match[0]
        run = typed.rstrip("*")  # A star after other signs points to a footnote.
        if not run:  # It is all stars, so they are the dots.
            run = typed

        is_lone_empty_sign = len(run) == 1 and self._dot_for.get(run) == "○"
        if run == "0" or is_lone_empty_sign:  # Such as the number 0, or a · between words.
            return typed
        if any(sign not in self._dot_for for sign in run):
            return typed
        full_signs = {sign for sign in run if self._dot_for[sign] == "●"}
        if len(full_signs) > 1:
            return "?" * len(typed)  # In ●●•••, the small ones may be the empty ones.
        dots = "".join(self._dot_for[sign] for sign in run)
        if "○●" in dots:  # This is not a rating, whose full dots would come first.
            return typed
        return dots.ljust(len(typed))  # Spaces take the place of a footnote's stars.
