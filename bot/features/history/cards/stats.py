"""Show how the dice at a table compare with fair ones.

Faces are counted from 1. `die.value(face)` differs only for a Fudge die, which shows −1, 0 or 1.
"""

from collections import Counter
from collections.abc import Mapping
from math import sqrt

from bot.cards.charts import Bar, chart
from bot.cards.parts import Card, Picture
from bot.cards.words import join_lines
from bot.table.journal import DieKind
from bot.table.text import count
from bot.table.values import Person

MAX_KINDS_OF_DICE = 6
MAX_DETAILED_SIDES = 20
"""A die with more sides gets no chart, and no count of each face."""

# The mean of at least 30 fair dice is near enough to normally distributed. So 19 times in 20 it
# lies within 1.96 standard errors of the fair mean.
LEAST_DICE_FOR_MARGIN = 30
STANDARD_ERRORS_IN_MARGIN = 1.96


def stats_card(faces_by_die: Mapping[DieKind, Counter[int]], who: Person | None) -> Card:
    """Build the card of `/stats`, from how often each face came up for `who` or for everyone."""
    whose = f"by {who}" if who else "at this table"
    if not faces_by_die:
        return Card(headline=f"No open roll has been made {whose} yet.")

    most_rolled_first = sorted(
        faces_by_die, key=lambda die: faces_by_die[die].total(), reverse=True
    )
    paragraphs = ["Secret rolls are left out. Undone rolls count, since their dice did fall."]
    for die in most_rolled_first[:MAX_KINDS_OF_DICE]:
        paragraphs.append(_describe_die(die, faces_by_die[die]))

    chartable_dice = [die for die in most_rolled_first if die.sides <= MAX_DETAILED_SIDES]
    picture = None
    if chartable_dice:
        most_rolled = chartable_dice[0]  # A card has only one picture.
        picture = _chart_of_faces(most_rolled, faces_by_die[most_rolled])

    dice_rolled = sum(face_counts.total() for face_counts in faces_by_die.values())
    headline = f"{count(dice_rolled, 'die', 'dice')} rolled {whose}"
    return Card(headline=headline, body="\n\n".join(paragraphs), picture=picture)


def _chart_of_faces(die: DieKind, face_counts: Counter[int]) -> Picture:
    dice_rolled = face_counts.total()
    bars = []
    for face in range(1, die.sides + 1):
        frequency = face_counts[face] / dice_rolled
        bars.append(Bar(str(die.value(face)), frequency))
    fair_share = 1 / die.sides
    return chart(f"Faces of the {die}; the line is a fair share", bars, mark=fair_share)


def _describe_die(die: DieKind, face_counts: Counter[int]) -> str:
    """Write how one kind of die fell, beside what a fair one would give."""
    dice_rolled = face_counts.total()
    total = sum(die.value(face) * times for face, times in face_counts.items())
    mean = total / dice_rolled
    mean_line = f"**{die}**: {count(dice_rolled, 'die', 'dice')}, mean {mean:.2f}"
    fair_line = _describe_fair_mean(die, dice_rolled)
    if die.sides > MAX_DETAILED_SIDES:
        return join_lines(mean_line, fair_line)

    tallies = [f"**{die.value(face)}** ×{times}" for face, times in sorted(face_counts.items())]
    fair_times = dice_rolled / die.sides
    faces_line = f"{' · '.join(tallies)} (fair: {fair_times:.1f} each)"
    return join_lines(mean_line, fair_line, faces_line)


def _describe_fair_mean(die: DieKind, dice_rolled: int) -> str:
    fair_mean = (die.value(1) + die.value(die.sides)) / 2
    if dice_rolled < LEAST_DICE_FOR_MARGIN:
        return f"Fair dice give {fair_mean:.2f}."
    variance_of_one_die = (die.sides**2 - 1) / 12  # as for any discrete uniform distribution
    standard_error = sqrt(variance_of_one_die / dice_rolled)
    margin = STANDARD_ERRORS_IN_MARGIN * standard_error
    return f"Fair dice give {fair_mean:.2f}, and within {margin:.2f} of that 19 times in 20."
