"""Action, resistance and fortune rolls from Blades in the Dark."""

import re
from typing import Literal

from bot.features.characters.traits import MAX_POOL, add_up, split_sum, traits_of
from bot.features.clocks.moves import advance
from bot.features.clocks.trackers import Clock
from bot.features.secret_rolls.moves import rolling
from bot.features.secret_rolls.trackers import Secrecy
from bot.table.people import byline, playing
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.text import count, escape
from bot.table.values import Tone
from rules import blades
from rules.blades import Grade

GRADES: dict[Grade, tuple[str, Tone]] = {
    Grade.BAD: ("Bad outcome", "bad"),
    Grade.PARTIAL: ("Partial success", "mixed"),
    Grade.FULL: ("Full success", "good"),
    Grade.CRITICAL: ("Critical success", "good"),
}


def roll(
    table: Table,
    kind: Literal["action", "resistance", "fortune"],
    dice: str,
    secret: Secrecy | None,
    character: str | None,
    note: str | None,
    clock: str | None = None,
) -> None:
    who = playing(table, character)
    text, comment = split_sum(dice)
    pool, working = add_up(
        re.sub(r"(?i)(?<=\d) ?d6?\b", "", text),
        traits_of(table, who),
        "Type a number of dice, such as `2`.",
    )
    if pool > MAX_POOL:
        raise Refusal(f"A pool holds at most {MAX_POOL} dice.")
    project = _project(table, clock, secret) if clock else None
    with (
        rolling(table, who, secret),
        table.secretly(project is not None and project.visibility == "hidden"),
    ):
        table.note(comment)
        table.note(note)
        rolled = blades.roll(table.dice_for(who), pool)
        size = count(pool, "die", "dice") if pool > 0 else "0 dice, so the lower of two"
        table.say(f"{byline(table, who)} rolls {kind} with {size}", headline="")
        if working:
            table.say(f"Pool: {escape(working)}")
        table.say(f"Dice: {', '.join(map(str, rolled.faces))} → {rolled.kept}")
        verdict, tone = GRADES[rolled.grade]
        if kind == "resistance":
            verdict = "Critical: clear 1" if rolled.stress < 0 else f"Take {rolled.stress}"
            verdict += " Stress"
        ticks = f": {count(rolled.ticks, 'tick')}" if project else ""
        table.say(f"**{verdict}**{ticks}", tone, headline=f"{who}: **{verdict}**")
    if project:
        advance(table, project, rolled.ticks)
        table.show(project)


def _project(table: Table, name: str, secret: Secrecy | None) -> Clock:
    if secret:
        raise Refusal("A secret roll cannot tick a clock. Leave out `secret` or `clock`.")
    clock = table.find(Clock, name)
    if not clock.shared:
        table.act_as_gm(f"tick {clock}, which is not shared")
    return clock
