"""Rolling a Metaforce check."""

from bot.features.again.moves import plain_roll
from bot.features.characters.traits import tell_working, traits_of
from bot.features.secret_rolls.trackers import Secrecy
from bot.games.metaforce.house import HOUSE
from bot.games.metaforce.moves.circumstances import Asked, explain
from bot.table.games import Roller
from bot.table.people import byline, playing
from bot.table.table import Table
from bot.table.text import split_note
from bot.table.values import Person
from bot.table.vocabulary import key
from rules import metaforce
from rules.metaforce import Mode, Roll


def roll(
    table: Table, asked: Asked, secret: Secrecy | None, character: str | None, note: str | None
) -> None:
    who = playing(table, character)
    plain_roll(table, "check", who, asked, secret, note, lambda: bool(_roll(table, who, asked)))


def _roll(table: Table, who: Person, asked: Asked) -> str:
    """Returns the verdict."""
    check, opponent, reasons, own_reasons = explain(table, who, asked)
    table.rolled_under = HOUSE.describe(table)
    table.note(split_note(asked.bonus)[1])
    rolled = metaforce.roll(table.dice_for(who), check, HOUSE.at(table))
    against = f" against {opponent}" if opponent else ""
    table.say(f"{byline(table, who)} makes a check{against}", headline="")
    for line in reasons:
        table.say(line)
    for line in own_reasons:
        tell_working(table, who, line)
    for line in _working(rolled):
        table.say(line)
    if opponent and asked.target is None and (evasion := evasion_of(table, opponent)) is not None:
        return _hits(table, who, rolled, opponent, evasion)
    return _verdict(table, who, rolled, asked.target)


def evasion_of(table: Table, who: Person) -> int | None:
    traits = traits_of(table, who)
    return next((rating for name, rating in traits.items() if key(name) == "evasion"), None)


def _hits(table: Table, who: Person, rolled: Roll, opponent: Person, evasion: int) -> str:
    verdict = "Critical hit" if rolled.is_critical(evasion) else "Hit"
    verdict = f"**{verdict if rolled.passes(evasion) else 'Miss'}**"
    table.say(
        f"**Total {rolled.total}** against the Evasion of {opponent}: {verdict}",
        "good" if rolled.passes(evasion) else "bad",
        headline=f"{who}: {verdict} on {opponent} with {rolled.total}",
    )
    return f"{verdict} with {rolled.total}"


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


def _verdict(table: Table, who: Person, rolled: Roll, target: int | None) -> str:
    total = f"**Total {rolled.total}**"
    if target is None:
        table.say(total, headline=f"{who}: {total}")
        return total
    verdict = "Success" if rolled.passes(target) else "Failure"
    verdict = "Critical success" if rolled.is_critical(target) else verdict
    table.say(
        f"{total} against target {target}: **{verdict}**",
        "good" if rolled.passes(target) else "bad",
        headline=f"{who}: **{verdict}** with {rolled.total}",
    )
    return f"**{verdict}** with {rolled.total}"


ROLLER = Roller(
    game="check",
    read=lambda table, who, bonus, _: explain(table, who, Asked(bonus=bonus)),
    called=lambda table, who, bonus, target: _roll(table, who, Asked(bonus=bonus, target=target)),
    again=lambda table, who, asked: bool(_roll(table, who, Asked(**asked))),
)
