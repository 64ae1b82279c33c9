"""Translate other bots' dice notation into Roll20's. Where the two clash, Roll20's wins."""

import re
from collections.abc import Iterator

from rules.dice import RuleError

# Such as `[fire]`. A pattern that starts with `LABEL|` skips labels: a label matches whole, and
# leaves the pattern's groups empty.
LABEL = r"\[[^\[\]]*\]"

# Dice without their modifiers: `2d6`, `d%` or `4dF`.
NOT_INSIDE_A_TERM = r"(?<![a-z\d%!])"  # The `d1` of `4d6d1` or `4d6!d1` means "drop 1".
DICE = re.compile(rf"{LABEL}|{NOT_INSIDE_A_TERM}(?P<dice>\d*d(?P<sides>\d+|%|f))", re.I)

SIGNS_AND_BRACKETS = r"[-+({ ]*"  # the `-(` of `-(d6+1)`
D_AND_SIDES = r"d[\d%f]"  # the start of `d20`, `d%` or `dF`
MAX_OR_MIN = r"m..\("  # `max(` or `min(`
START_OF_ROLL = rf"{SIGNS_AND_BRACKETS}(?:\d*{D_AND_SIDES}|\d+wod|{MAX_OR_MIN})"
START_OF_COUNTED_DICE = rf"\(*\d+(?:{D_AND_SIDES}|wod)"  # `4d6`, `(4d6` or `7wod`, but not `d6`

REPEATS = (
    # `6x 4d6` or `6#4d6`.
    re.compile(rf"(?P<times>\d+) ?[x#] ?(?P<roll>(?={START_OF_ROLL}).+)", re.I),
    # `6 4d6`.
    re.compile(rf"(?P<times>\d+) (?P<roll>{START_OF_COUNTED_DICE}.*)", re.I),
    # `repeat(4d6, 6)`, with any comment after it.
    re.compile(r"repeat ?\((?P<roll>.+), ?(?P<times>\d+) ?\)(?P<after>(?: .*)?)", re.I),
)

# The `(Attack)` of `(Attack) d20+5`.
TITLE = re.compile(
    r"""
    \(
    (?P<title>
        (?! d[\d%f] | md\d )    # not dice, as in (d4) or the Meta Die (md8)
        [^\W\d] [^()+*/]*       # a letter, and then no arithmetic
    )
    \) [ ]? (?=\w)
    """,
    re.IGNORECASE | re.VERBOSE,
)

# `7wod6`: a World of Darkness pool of 7 dice, at difficulty 6.
NOT_IN_WORD_OR_OPENING_LABEL = r"(?<![\w\[])"  # Rules out `x7wod6` and `[7wod6]`.
WOD = re.compile(rf"{NOT_IN_WORD_OR_OPENING_LABEL}(?P<count>\d+)wod(?P<difficulty>\d+)", re.I)

MODIFIER_IN_WORDS = re.compile(
    r"""
    (?: (?:,|and) [ ] )?
    (?:
        # adv, with advantage, w/ disadv
        (?: with[ ] | at[ ] | w/[ ]? )? (?P<edge>adv|dis) (?: (?:adv)?antage | adv )?
    |
        # drop lowest, keep the 2 best dice, keep highest 3
        (?P<verb>keep|drop) (?:[ ]the)? (?:[ ](?P<count_before>\d+))?
        [ ] (?P<end> high(?:est)? | best | low(?:est)? | worst )
        (?:[ ](?P<count_after>\d+))? (?:[ ]di(?:c?e))?
    |
        # exploding, but only as the last word: `exploding barrel` is a comment
        (?P<explodes>explod(?:e|ing)) $
    |
        # reroll 1s, or reroll 1s and 2s
        reroll [ ] (?P<faces> \d+'?s (?: (?:,|,?[ ]and) [ ] \d+'?s )* )
    )
    (?![\w']) ,? [ ]?
    """,
    re.IGNORECASE | re.VERBOSE,
)

# An edge is advantage or disadvantage. This is the end of `d20 Stealth with disadvantage`.
EDGE_AT_END = re.compile(r" (?:with|at) (?:dis)?advantage$", re.I)

# Other bots' symbols that are refused here.
REROLL_UNEQUAL = r"r[or]? ?!="  # `r!=`, `ro!=` or `rr!=`
REMAINDER = r"(?<!d)%"  # the `%` of `d20 % 2`, but not of `d%`
UNSUPPORTED = re.compile(rf"{LABEL}|(?P<symbol>--|{REROLL_UNEQUAL}|kk|{REMAINDER})", re.I)

FACE_ABOVE_1 = r"(?P<face>[2-9]|\d\d+)"

# Valid notation that means something else to another bot. The reply adds a hint about it.
SIGNED_DIE = re.compile(r"(?P<sign>[+-])d(?P<sides>\d+|%)")  # +d20
REROLL_ABOVE_1 = re.compile(rf" r{FACE_ABOVE_1}")  # 2d6 r2
FAILURE_ABOVE_1 = re.compile(rf"(?<!d)f{FACE_ABOVE_1}")  # 3d10 t8 f3, but not the f of 4df
EXPLODE_ONCE = re.compile(r"(?<![a-z])e(?P<face>\d*)(?![a-z])")  # 2d6 e6, but not ie6

# Words that are only a comment here, but that another bot would act on. They get a hint too.
OTHER_BOTS_FLAG = re.compile(r"(?P<flag>c|nr|ul|s)(?: |$)", re.I)  # 2d10 t7 f1 c
MODIFIER_IN_COMMENT = re.compile(
    r"\b(?P<words>(?:dis)?advantage|(?:keep|drop) (?:high|low)est)\b", re.I
)


def split_repeats(text: str) -> tuple[int, str]:
    """Return how many times to roll, and what: `6#4d6`, `6 4d6`, `6x 4d6` or `repeat(4d6, 6)`."""
    for pattern in REPEATS:
        match = pattern.fullmatch(text)
        if match:
            comment = match.groupdict().get("after", "")  # Only `repeat(...)` has this group.
            return int(match["times"]), match["roll"] + comment
    return 1, text


def split_title(text: str) -> tuple[str, str]:
    """Split `(Attack) d20+5` into its title and its roll."""
    match = TITLE.match(text)
    if match is None:
        return "", text
    return match["title"], text[match.end() :]


def refuse_unsupported(dice: str) -> None:
    """Refuse notation of other bots that we would only half read."""
    for match in UNSUPPORTED.finditer(dice):
        symbol = match["symbol"]
        if symbol:
            raise RuleError(f"I do not know “{symbol}” in “{dice}”. /help lists the notation.")


def without_aliases(dice: str) -> str:
    """Write out `7wod6` as `7d10>6f1`, which counts each 6 or more and subtracts each 1."""
    return WOD.sub(r"\g<count>d10>\g<difficulty>f1", dice)


def with_words_applied(dice: str, comment: str) -> tuple[str, str]:
    """Turn words into modifiers: `4d6` and `drop lowest for Wits` give `4d6dl1`, `for Wits`."""
    # Only the start of the comment is read, so an edge at its end is moved there.
    edge = EDGE_AT_END.search(comment)
    unread = f"{edge[0].strip()} {comment[: edge.start()]}" if edge else comment

    phrases = []
    while phrase := MODIFIER_IN_WORDS.match(unread):
        phrases.append(phrase)
        unread = unread[phrase.end() :]

    # Each modifier goes directly after the dice, so inserting the last first keeps them in order.
    for phrase in reversed(phrases):
        dice = _insert_modifier(dice, _as_modifier(phrase), words=phrase[0].strip(" ,"))
    return dice, unread


def _as_modifier(phrase: re.Match[str]) -> str:
    """Write a match of `MODIFIER_IN_WORDS` as notation, such as `dl1` for `drop lowest`."""
    if phrase["edge"]:
        return phrase["edge"].lower()
    if phrase["explodes"]:
        return "!"
    if phrase["faces"]:
        faces = re.findall(r"\d+", phrase["faces"])
        return "".join(f"r{face}" for face in faces)

    keep_or_drop = phrase["verb"][0]  # "k" or "d"
    is_highest = phrase["end"].lower().startswith(("h", "b"))  # "highest" or "best"
    high_or_low = "h" if is_highest else "l"
    count = phrase["count_before"] or phrase["count_after"] or "1"
    return f"{keep_or_drop}{high_or_low}{count}"


def _insert_modifier(dice: str, modifier: str, *, words: str) -> str:
    """Insert a modifier after its dice, or refuse, quoting `words`, if it is unclear which."""
    terms = [match for match in DICE.finditer(dice) if match["dice"]]
    if modifier in ("adv", "dis") and len(terms) > 1:  # Among several, it is meant for the d20.
        terms = [term for term in terms if term["sides"] == "20"]
    if len(terms) != 1:
        raise RuleError(f"Which dice is “{words}” for? Put {modifier} right after them.")

    term = terms[0]
    if term["dice"].lower() == "2d20":  # It has both dice already, so only keep one of them.
        if modifier == "adv":
            modifier = "kh1"
        elif modifier == "dis":
            modifier = "kl1"
    return f"{dice[: term.end()]} {modifier} {dice[term.end() :]}"


def hints(dice: str, comment: str) -> Iterator[str]:
    """Yield a warning for each part that another bot would read otherwise."""
    dice = re.sub(LABEL, "", dice).lower()
    if comment and dice.endswith(" !"):  # To another bot, the ! of `d20 ! to hit` starts a comment.
        yield "Here ! explodes. For only a comment, type # in its place."
    yield from _hints_on_dice(dice)
    yield from _hints_on_comment(comment)


def _hints_on_dice(dice: str) -> Iterator[str]:
    signed_die = SIGNED_DIE.match(dice)
    if signed_die:
        sides = signed_die["sides"]
        if signed_die["sign"] == "+":
            yield f"Here + is a sign. For advantage, type d{sides} adv."
        else:
            yield f"Here - is a sign. For disadvantage, type d{sides} dis."

    reroll = REROLL_ABOVE_1.search(dice)
    if reroll:
        face = reroll["face"]
        yield f"Here r{face} rerolls only a {face}. For {face} or less, once, type ro<{face}."

    failure = FAILURE_ABOVE_1.search(dice)
    if failure:
        face = failure["face"]
        yield f"Here f{face} subtracts only for a {face}. For {face} or less, type f<{face}."

    explosion = EXPLODE_ONCE.search(dice)
    if explosion:
        face = explosion["face"]
        yield f"Here e{face} explodes only once. To go on, type ie{face}."


def _hints_on_comment(comment: str) -> Iterator[str]:
    flag = OTHER_BOTS_FLAG.match(comment)
    if flag:
        yield f"Here {flag['flag']} is only a comment, and changes nothing."

    modifier = MODIFIER_IN_COMMENT.search(comment)
    if modifier:
        words = modifier["words"]
        yield f"Here “{words}” is only a comment. To apply it, put it right after the dice."
