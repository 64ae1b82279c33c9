import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import RuleError
from rules.notation import evaluate, parse, render
from tests.support.dice import Scripted


def rolled(text, *faces):
    dice = Scripted(*faces)
    results = evaluate(parse(text), dice)
    assert not dice.faces
    return results


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6+3", [1, 2], 6),
        ("D20", [20], 20),
        ("1d8 + -2", [5], 3),
        ("d%", [100], 100),
        ("4dF", [1, 2, 3, 3], 1),
        ("2+3*4", [], 14),
        ("(d6+1)*2", [3], 8),
        ("d6/2", [5], 2),
        ("-d6/2", [5], -3),
        ("10-2-3", [], 5),
        ("4d6k3", [1, 2, 3, 4], 9),
        ("4d6 kh3", [1, 2, 3, 4], 9),
        ("2d20kl", [7, 2], 2),
        ("4d6d1", [1, 2, 3, 4], 9),
        ("4d6dl1dh1", [1, 2, 3, 4], 5),
        ("2d6!", [6, 6, 1, 2], 15),
        ("d6!>5", [5, 4], 9),
        ("2d6!!k1", [6, 3, 5], 9),
        ("2d6!k1", [6, 3, 5], 6),
        ("d6r", [1, 1, 4], 4),
        ("d6r<2", [2, 1, 3], 3),
        ("d6r1r3", [3, 1, 2], 2),
        ("d6ro<2", [2, 1], 1),
        ("2d6mi3ma5", [1, 6], 8),
        ("3d6>5", [4, 5, 6], 2),
        ("3d6>=5", [4, 5, 6], 2),
        ("3d6<3", [2, 3, 4], 2),
        ("3d10 t8 f1", [8, 9, 1], 1),
        ("3d10>8f<2", [8, 2, 1], -1),
        ("d20 adv + 5", [3, 9], 14),
        ("d20dis", [3, 9], 3),
        ("1d20+5 adv", [3, 9], 14),
        ("1d20+d4+5 dis stealth", [3, 9, 1], 9),
        ("md8", [1], 3),
        ("4d6 drop lowest", [1, 2, 3, 4], 9),
        ("4d6+1, drop the lowest die", [1, 2, 3, 4], 10),
        ("4d6 keep highest 3", [1, 2, 3, 4], 9),
        ("4d6 reroll 1s and keep the 2 worst", [1, 2, 2, 3, 4], 4),
        ("d20+5 advantage", [3, 9], 14),
        ("d20-d4 Stealth with disadvantage", [3, 9, 1], 2),
        ("2d20 advantage", [3, 9], 9),
        ("2d6+1 ! fire", [6, 6], 13),
        ("2d6 e", [6, 6, 1], 13),
        ("2d6 ie", [6, 6, 1, 1], 14),
        ("2d6e5", [5, 6, 1], 12),
        ("3d10 t8 ie10", [10, 10, 2, 8, 1], 3),
        ("1d6rr2", [2, 2, 1], 1),
        ("(Attack) 1d20+5", [2], 7),
        ("(d4) * 2", [2], 4),
        ("max(1d4!, 1d6!)", [4, 1, 3], 5),
        ("1 + min(d4, d6)", [4, 3], 4),
        ("{1d4, 1d6}k1", [2, 3], 3),
        ("{d4, d6, d8}kl2", [2, 3, 1], 3),
        ("3d10 t7ds10", [10, 7, 2], 3),
        ("4wod8", [8, 9, 1, 2], 1),
        ("2d6 [fire; cold] + 1", [1, 1], 3),
    ],
)
def test_totals(text, faces, total):
    assert [result.total for result in rolled(text, *faces)] == [total]


@pytest.mark.parametrize(
    "comment",
    [
        *("damage", "d", "k", "r", "keep watch", "drop it", "disarm", "dishonest", "advance"),
        *(
            "roll for it",
            "dodge at -2",
            "mind",
            "t",
            "fire!",
            "kl's turn",
            "Ünïcode",
            "火",
            "(fire)",
        ),
        "hit him; hard",
    ],
)
def test_a_trailing_comment_never_changes_the_roll(comment):
    (result,) = rolled(f"2d6 {comment}", 3, 4)
    assert (result.total, result.expression.comment) == (7, comment)


def test_several_rolls():
    results = rolled("d20+1 to hit; d8 damage;", 10, 4)
    assert [(r.total, r.expression.comment) for r in results] == [(11, "to hit"), (4, "damage")]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("5000000d6", "1,000 dice"),
        ("600d6; 600d6", "1,000 dice"),
        ("d1!", "1,000 dice"),
        ("d6r<3r>4", "1,000 dice"),
        ("1+" * 251 + "1", "500 characters"),
        ("(" * 21 + "1" + ")" * 21, "20 deep"),
        ("2d6x3", "x3"),
        ("3d10 c f1 t8", "mixes words"),
        ("1d100 % 10", "“%”"),
        ("4d6--2", "“--”"),
        ("2d6r!=5", "“r!=”"),
        ("4d6kk3", "“kk”"),
        ("4d6 keep 3", "mixes words"),
        ("2d6+2d8 drop lowest", "Which dice"),
        ("21#d6", "1 to 20 rolls"),
        ("0x d6", "1 to 20 rolls"),
        ("6 d6", "cannot read"),
        ("{d4, d6}k3", "Keep 1 to 2"),
        ("2d6 3", "cannot read"),
        ("2d6 +", "stops short"),
        ("2d6 + fire", "stops short"),
        ("2d6 fire + 1d4", "square brackets"),
        ("d20+5 to hit, 1d8+3 damage", "square brackets"),
        ("2d6 fire - 1", "square brackets"),
        ("d6 and d8", "square brackets"),
        ("4d6 k 3", "square brackets"),
        ("2d6 d4", "drops every die"),
        ("2d6 adv", "single die"),
        ("6d10f1", "target"),
        ("d6>3>4", "repeats"),
        ("d0", "sides"),
        ("0d6", "no dice"),
        ("d6/0", "zero"),
        ("hello", "no dice"),
        ("", "no dice"),
    ],
)
def test_refusals_come_before_any_die(text, says):
    with pytest.raises(RuleError, match=says):
        parse(text)


def test_explosions_count_toward_the_limit():
    with pytest.raises(RuleError, match="1,000 dice"):
        rolled("d6!", *[6] * 1000)


def test_the_rendering_says_how_it_read_the_text():
    (result,) = rolled("4d6r1k3 [*str*] + 2", 1, 5, 2, 6, 3)
    reading, working, _ = render(result, lambda label: label.replace("*", "\\*"))
    assert reading == "4d6 (reroll 1, keep highest 3) “\\*str\\*” + 2"
    assert working == "[(~~1~~) 5, (~~2~~), 6, 3] “\\*str\\*” + 2"


PIECES = "d d6 2d10 dF d% md8 0 1 7 999 + - * / ( ) k kh dl ! !! r ro mi ma > < = t f adv dis [ ] ;"
PIECES += " e ie ds wod max( { } , # x repeat( advantage drop lowest dex"


@settings(max_examples=1500)
@given(st.text(max_size=30) | st.lists(st.sampled_from([*PIECES.split(), " "])).map("".join))
def test_any_text_gives_a_result_or_a_refusal(text):
    class Counted(random.Random):
        draws = 0

        def randint(self, low, high):
            self.draws += 1
            return super().randint(low, high)

    dice = Counted(0)
    try:
        assert all(
            render(result).working for result in evaluate(parse(text, {"dex": "3"}.get), dice)
        )
    except RuleError as refusal:
        assert str(refusal).endswith(".")
    assert dice.draws <= 1000


@pytest.mark.parametrize("text", ["1+" * 249 + "1", "-" * 499 + "1", "d6*" * 166 + "1"])
def test_the_longest_texts_do_not_overflow(text):
    test_any_text_gives_a_result_or_a_refusal.hypothesis.inner_test(text)


@pytest.mark.parametrize("text", ["3#2d6k1", "3 2d6k1", "3x 2d6k1", "3x2d6k1", "repeat(2d6k1, 3)"])
def test_a_roll_is_repeated(text):
    results = rolled(f"{text} Wits", 1, 2, 3, 4, 5, 6)
    assert [(r.total, r.expression.comment) for r in results] == [(2, "Wits"), (4, ""), (6, "")]


@pytest.mark.parametrize(
    ("text", "goal"),
    [("2d6>=7", 7), ("2d6+0>7", 7), ("2d6<7", 7), ("2d6>6", None), ("2d6!!>7", None)],
)
def test_a_total_is_compared_where_no_die_could_be(text, goal):
    (expression,) = parse(text)
    assert (expression.goal and expression.goal.number) == goal


@pytest.mark.parametrize(
    ("text", "faces", "total", "hint"),
    [
        ("2d6 ! fire", [6, 1, 1], 8, "type #"),
        ("+d20+5", [3], 8, "d20 adv"),
        ("-d20", [3], -3, "d20 dis"),
        ("2d6 r2", [1, 2, 3], 4, "ro<2"),
        ("3d10 t8 f3", [8, 2, 9], 2, "f<3"),
        ("d20 to gain advantage", [3], 3, "only a comment"),
    ],
)
def test_where_dialects_clash_roll20_stays_and_one_line_says_so(text, faces, total, hint):
    (result,) = rolled(text, *faces)
    (said,) = result.expression.hints
    assert result.total == total and hint in said


def test_names_stand_only_where_a_number_could():
    names = {"dex": "3", "animal ken": "2", "animal": "9", "self-control": "4"}.get
    (expression,) = parse("d10-dex+animal ken-self-control dex check, dex", names)
    (result,) = evaluate([expression], Scripted(10))
    assert (result.total, expression.comment) == (5, "dex check, dex")
