"""The cards of a failed try, and of a turn that is rolled one action at a time."""

from collections.abc import Iterable

from bot.cards.buttons import Button
from bot.cards.parts import Card
from bot.games.storyteller.trackers.attempts import Retry, Task
from bot.games.storyteller.trackers.turns import ShorterTurn, Turn, TurnAction
from bot.table.text import bold, count, listed
from bot.table.view import View

TRY_AGAIN = Button("wod.again", "Try again", "primary")
NEXT_ACTION = Button("multiple.next", "Next action", "primary")
STOP = Button("multiple.stop", "Stop")
ROLL_FEWER = Button("multiple.fewer", style="primary")


def retry_card(retry: Retry, view: View) -> Card:
    body = f"The next try is at difficulty {retry.difficulty}."
    return Card(body=body, rows=((TRY_AGAIN(retry.id),),))


def task_card(task: Task, view: View) -> Card:
    return Card(body=task.summary(view), rows=((TRY_AGAIN(task.retry),),) if task.retry else ())


def shorter_turn_card(offer: ShorterTurn, view: View) -> Card:
    roll = ROLL_FEWER(offer.id, label=f"Roll {count(len(offer.actions), 'action')}")
    return Card(body=f"A shorter turn would be {_with_dice(offer.actions)}.", rows=((roll,),))


def _with_dice(actions: Iterable[TurnAction]) -> str:
    return listed(f"{bold(a.name)} ({count(a.declared.pool.dice, 'die', 'dice')})" for a in actions)


def turn_card(turn: Turn, view: View) -> Card:
    if not turn.left:
        return Card(body="That was the last action.")
    return Card(
        body=f"Still to come: {_with_dice(turn.left)}.",
        rows=((NEXT_ACTION(turn.id), STOP(turn.id)),),
    )
