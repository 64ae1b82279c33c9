"""Rolling a Metaforce check."""

from bot.features.secret_rolls.moves import rolling
from bot.features.secret_rolls.trackers import Secrecy
from bot.games.metaforce.house import HOUSE
from bot.games.metaforce.moves.circumstances import Asked, explain
from bot.table.people import byline, playing
from bot.table.table import Table
from bot.table.text import split_note
from bot.table.values import Person
from rules import metaforce
from rules.metaforce import Mode, Roll


def roll(
    table: Table, asked: Asked, secret: Secrecy | None, character: str | None, note: str | None
) -> None:
    who = playing(table, character)
    check, opponent, reasons = explain(table, who, asked)
    table.rolled_under = HOUSE.describe(table)
    with rolling(table, who, secret):
        table.note(split_note(asked.bonus)[1])
        table.note(note)
        rolled = metaforce.roll(table.dice_for(who), check, HOUSE.at(table))
        table.say(
            f"{byline(table, who)} makes a check" + (f" against {opponent}" if opponent else ""),
            headline="",
        )
        for line in (*reasons, *_working(rolled)):
            table.say(line)
        _verdict(table, who, rolled, asked.target)


def _working(rolled: Roll) -> list[str]:
    check, kept = rolled.check, rolled.check.keep(rolled.d12s)
    faces = ", ".join(map(str, rolled.d12s))
    lines = [
        {
            Mode.ADVANTAGE: f"Two d12, keep the higher: {faces} → {kept}",
            Mode.NORMAL: f"One d12: {kept}",
            Mode.DISADVANTAGE: f"Two d12, keep the lower: {faces} → {kept}",
            Mode.ROLL_1: "The d12 is not rolled, and counts as 1.",
        }[check.mode]
    ]
    terms = [(rolled.explosion, "explosion"), (check.bonus, "bonus")]
    if rolled.explosion:
        lines.append(f"The 12 explodes: {rolled.explosion}")
    if check.flat_contingency:
        lines.append(f"Contingency, for losing Advantage: +{check.flat_contingency}")
        terms.append((check.flat_contingency, "Contingency"))
    for index, (die, face) in enumerate(zip(check.meta_dice, rolled.meta_faces, strict=True)):
        name, value = "Contingency" if check.contingency_die and not index else "", die.value(face)
        terms.append((value, name or "Meta"))
        floor = f" → {value}" if value != face else ""
        lines.append(f"{name} Meta Die {die}: {face}{floor}".strip())
    if added := "".join(f" {'+' if n > 0 else '−'} {abs(n)} {name}" for n, name in terms if n):
        lines.append(f"Sum: {kept}{added}")
    return [f"\n{lines[0]}", *lines[1:]]


def _verdict(table: Table, who: Person, rolled: Roll, target: int | None) -> None:
    total = f"**Total {rolled.total}**"
    if target is None:
        table.say(total, headline=f"{who}: {total}")
        return
    verdict = "Success" if rolled.passes(target) else "Failure"
    verdict = "Critical success" if rolled.is_critical(target) else verdict
    table.say(
        f"{total} against target {target}: **{verdict}**",
        "good" if rolled.passes(target) else "bad",
        headline=f"{who}: **{verdict}** with {rolled.total}",
    )
