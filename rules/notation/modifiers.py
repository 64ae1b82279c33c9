"""Turn dice and their modifiers into a `Throw`, and refuse what could never be rolled.

A `Test` compares a face with a number. As in Roll20, its `>` and `<` include the number itself.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rules._meta_dice import MetaDie
from rules.dice import RuleError
from rules.notation.tree import MAX_DICE, TOO_MANY_DICE, Selection, Test, Throw

MAX_SIDES = 1_000_000

# The parts of a modifier such as `ro<=2`. Any of them may be empty.
WORD = r"(?P<word>[a-z!]*)"  # `ro`, or `!!`
SIGN = r"(?P<sign>[<>=]?)=?"  # `<`. An `=` after it is dropped, since `<=` means the same.
DIGITS = r"(?P<digits>\d*)"  # `2`
MODIFIER_PARTS = re.compile(rf"{WORD}{SIGN} ?{DIGITS}")


class _Modifier(NamedTuple):
    """One modifier in lower case, whole and in its parts."""

    text: str
    word: str
    sign: str
    digits: str

    def test(self, *, default_number: int = 0) -> Test:
        """Return its sign and number as a test. With no sign, the face must equal the number."""
        number = int(self.digits) if self.digits else default_number
        if self.sign == "<":
            return Test("<", number)
        if self.sign == ">":
            return Test(">", number)
        return Test("=", number)


def build_throw(dice: str, modifiers: Sequence[tuple[str, str]]) -> Throw:
    """Return the throw for dice such as `4d6`.

    Each modifier is its kind, as the grammar names it, and its text: `("select", "k3")`.
    """
    throw = _read_dice(dice.lower())
    for kind, text in modifiers:
        throw = _with_modifier(throw, kind, _read_modifier(text.lower()))
    _require_rollable(throw)
    return throw


def _read_dice(text: str) -> Throw:
    """Read dice without modifiers: `4d6`, `d%`, `4df`, or Meta Dice such as `2md8`."""
    before_d, _, after_d = text.partition("d")
    typed_count = before_d.rstrip("m")
    count = int(typed_count) if typed_count else 1
    if count < 1:
        raise RuleError(f"“{text}” rolls no dice. Roll at least one.")
    if before_d.endswith("m"):  # A Meta Die is Metaforce's bonus die, which has a lowest result.
        meta_die = MetaDie.parse(f"md{after_d}")
        return Throw(count, sides=meta_die.sides, minimum=meta_die.floor)
    if after_d == "f":  # A Fudge die shows -1, 0 or +1.
        return Throw(count, sides=3, fudge=True)
    if after_d == "%":
        return Throw(count, sides=100)

    sides = int(after_d)
    if not 1 <= sides <= MAX_SIDES:
        raise RuleError(f"A die has 1 to {MAX_SIDES:,} sides.")
    return Throw(count, sides=sides)


def _read_modifier(text: str) -> _Modifier:
    parts = MODIFIER_PARTS.fullmatch(text)
    assert parts, "the grammar admits nothing else"
    return _Modifier(text, word=parts["word"], sign=parts["sign"], digits=parts["digits"])


def _with_modifier(throw: Throw, kind: str, modifier: _Modifier) -> Throw:
    match kind:
        case "edge":  # The grammar's name for advantage or disadvantage.
            return _with_advantage(throw, modifier)
        case "select":
            return _with_selection(throw, modifier)
        case "explode":
            return _with_explosion(throw, modifier)
        case "double":
            return _with_double_successes(throw, modifier)
        case "reroll":
            return _with_reroll(throw, modifier)
        case "clamp":
            return _with_limit(throw, modifier)
        case _:  # "count"
            return _with_success_counting(throw, modifier)


def _with_advantage(throw: Throw, modifier: _Modifier) -> Throw:
    """Apply `adv` or `dis`: roll the die twice, and keep the higher or the lower."""
    if throw.count != 1 or throw.selections:
        raise RuleError(f"“{modifier.text}” goes after a single die, as in d20 {modifier.text}.")
    selection = Selection(keep=True, highest=modifier.word == "adv", count=1)
    return replace(throw, count=2, selections=(selection,))


def _with_selection(throw: Throw, modifier: _Modifier) -> Throw:
    """Apply `kh`, `kl`, `dh` or `dl`. A bare `k` keeps the highest, and `d` drops the lowest."""
    selection = Selection(
        keep=modifier.word.startswith("k"),
        highest=modifier.word in ("k", "kh", "dh"),
        count=int(modifier.digits or 1),
    )
    return replace(throw, selections=(*throw.selections, selection))


def _with_explosion(throw: Throw, modifier: _Modifier) -> Throw:
    """Apply a modifier by which a high face adds another die.

    `!` and `ie` go on indefinitely, `e` adds at most one, and `!!` sums the dice into one.
    """
    _refuse_if_set(throw.explode, modifier)
    highest_face = throw.faces[-1]
    if modifier.word in ("!", "!!"):
        test = modifier.test(default_number=highest_face)
        return replace(throw, explode=test, compound=modifier.word == "!!")

    if modifier.digits:  # `e5` is 5 or more, whereas `!5` is only a 5.
        test = Test(">", int(modifier.digits))
    else:
        test = Test("=", highest_face)
    return replace(throw, explode=test, explode_once=modifier.word == "e")


def _with_double_successes(throw: Throw, modifier: _Modifier) -> Throw:
    """Apply `ds10`, which makes a face of 10 or more count as two successes."""
    _refuse_if_set(throw.double, modifier)
    highest_face = throw.faces[-1]
    number = int(modifier.digits) if modifier.digits else highest_face
    return replace(throw, double=Test(">", number))


def _with_reroll(throw: Throw, modifier: _Modifier) -> Throw:
    """Apply `ro`, which rerolls once, or `r` or `rr`, which reroll as often as it takes."""
    lowest_face = throw.faces[0]
    test = modifier.test(default_number=lowest_face)
    if modifier.word == "ro":
        return replace(throw, reroll_once=(*throw.reroll_once, test))
    return replace(throw, reroll=(*throw.reroll, test))


def _with_limit(throw: Throw, modifier: _Modifier) -> Throw:
    """Apply `mi3` or `ma5`, the least or the most that each die is worth."""
    if modifier.word.startswith("mi"):
        _refuse_if_set(throw.minimum, modifier)
        return replace(throw, minimum=int(modifier.digits))
    _refuse_if_set(throw.maximum, modifier)
    return replace(throw, maximum=int(modifier.digits))


def _with_success_counting(throw: Throw, modifier: _Modifier) -> Throw:
    """Apply `f1`, which counts failures, or `>7` or `t7`, which count successes."""
    if modifier.word == "f":
        _refuse_if_set(throw.failure, modifier)
        return replace(throw, failure=modifier.test(default_number=1))

    _refuse_if_set(throw.success, modifier)
    if modifier.word == "t":
        return replace(throw, success=Test(">", int(modifier.digits)))
    return replace(throw, success=modifier.test())  # The grammar requires its number.


def _refuse_if_set(earlier_value: Test | int | None, modifier: _Modifier) -> None:
    if earlier_value is not None:
        raise RuleError(f"“{modifier.text}” repeats a modifier that these dice already have.")


def _require_rollable(throw: Throw) -> None:
    if throw.count > MAX_DICE:
        raise RuleError(TOO_MANY_DICE)
    if _rolls_forever(throw):
        raise RuleError(f"Every face would be rolled again, past the limit of {MAX_DICE:,} dice.")
    if throw.failure and not throw.success:
        raise RuleError("Counting failures needs a target too, as in 6d10>7f1.")
    if throw.double and not throw.success:
        raise RuleError("Counting successes twice needs a target too, as in 3d10 t7 ds10.")
    if throw.maximum is not None and (throw.minimum or 0) > throw.maximum:
        raise RuleError("The minimum is above the maximum.")
    if _drops_every_die(throw):
        raise RuleError("That drops every die. To add dice, put + between them: 2d6 + d4.")


def _rolls_forever(throw: Throw) -> bool:
    """Whether every face leads to another roll, by a reroll or by an explosion."""
    tests = list(throw.reroll)
    if throw.explode and not throw.explode_once:
        tests.append(throw.explode)

    # Look for a face that passes no test. Such faces come in runs, and a run ends at the lowest
    # face, at the highest, or next to a tested number. Trying only those is quick for a d1000000.
    candidates = [throw.faces[0], throw.faces[-1]]
    for test in tests:
        candidates += [test.number - 1, test.number + 1]

    for face in candidates:
        if face in throw.faces and not any(test.passes(face) for test in tests):
            return False
    return True


def _drops_every_die(throw: Throw) -> bool:
    dice_left = throw.count
    for selection in throw.selections:
        if selection.keep:
            dice_left = min(dice_left, selection.count)
        else:
            dice_left -= selection.count
        if dice_left < 1:
            return True
    return False
