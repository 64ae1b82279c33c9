"""What the buttons of Storyteller's cards do."""

from collections.abc import Callable
from typing import TypeAlias

from bot.cards.buttons import Button
from bot.games.storyteller.cards import actions as card
from bot.games.storyteller.cards.wod import NEXT_ACTION, ROLL_FEWER, STOP, TRY_AGAIN
from bot.games.storyteller.moves import attempts, extended, multiple, resisted, teamwork
from bot.games.storyteller.moves.actions import NoPool, Repeat
from bot.games.storyteller.trackers.pools import Typed
from bot.interactions.delivery import Reply
from bot.interactions.playing import run_move
from bot.interactions.presses import Handler, Press, makes_move
from bot.store.request import Request
from bot.table.table import Id, Table
from bot.table.text import read_number
from rules.storyteller import Ruling

RollIn: TypeAlias = Callable[[Table, str, Typed | Repeat, str | None], None]


def _rolling(button: Button, submit: Button, roll: RollIn) -> list[Handler]:
    """Roll repeats the member's last pool, and the first time asks for one with a form."""

    async def repeat(request: Request, press: Press) -> Reply:
        again = Repeat(willpower=card.WITH_WILLPOWER in press.args)
        try:
            return await run_move(press.bot, request, lambda t: roll(t, press.id, again, None))
        except NoPool as missing:
            me = request.actor.person
            return Reply(
                [], form=card.pool_form(submit, press.id, missing.who, me, again.willpower)
            )

    def first(table: Table, press: Press) -> None:
        difficulty, extras = press.values.get("difficulty"), press.values.get("extras", "")
        typed = Typed(
            text=press.values.get("pool", ""),
            difficulty=read_number(difficulty, "Difficulty", 2, 10) if difficulty else None,
            specialty="spec" in extras,
            willpower="wp" in extras,
        )
        # A form for someone else says so, and stays theirs whoever is awaited by now.
        whose = Id(press.args[1]) if press.args[1:] else None
        roll(table, press.id, typed, whose)

    return [Handler(button, repeat), makes_move(submit, first)]


def _rule_extended(table: Table, press: Press) -> None:
    extended.rule(table, press.id, press.args[1], Ruling(press.args[2]))


def _rule_resisted(table: Table, press: Press) -> None:
    resisted.rule(table, press.id, press.args[1], Ruling(press.args[2]))


def _rule_team(table: Table, press: Press) -> None:
    teamwork.rule(table, press.id, press.args[1], ruined=press.args[2] == "ruined")


HANDLERS = [
    makes_move(TRY_AGAIN, lambda table, press: attempts.try_again(table, press.id)),
    makes_move(NEXT_ACTION, lambda table, press: multiple.next_action(table, press.id)),
    makes_move(ROLL_FEWER, lambda table, press: multiple.take_shorter_turn(table, press.id)),
    makes_move(STOP, lambda table, press: multiple.stop(table, press.id)),
    *_rolling(card.EXTENDED_ROLL, card.EXTENDED_POOL, extended.roll),
    *_rolling(card.RESISTED_ROLL, card.RESISTED_POOL, resisted.roll),
    *_rolling(card.TEAM_ROLL, card.TEAM_POOL, teamwork.roll),
    makes_move(card.EXTENDED_RULING, _rule_extended),
    makes_move(card.RESISTED_RULING, _rule_resisted),
    makes_move(card.TEAM_RULING, _rule_team),
    makes_move(card.RESOLVE, lambda table, press: teamwork.resolve(table, press.id)),
]
