"""The cards of a failed try, and of a turn that is rolled one action at a time."""

from bot.cards.buttons import Button
from bot.cards.parts import Card
from bot.games.storyteller.trackers.attempts import Retry
from bot.games.storyteller.trackers.turns import Turn
from bot.table.text import bold, count, listed
from bot.table.tracker import View

TRY_AGAIN = Button("wod.again", "Try again", "primary")
NEXT_ACTION = Button("multiple.next", "Next action", "primary")
STOP = Button("multiple.stop", "Stop")


def retry_card(retry: Retry, view: View) -> Card:
    body = f"The next try is at difficulty {retry.difficulty}."
    return Card(body=body, rows=((TRY_AGAIN(retry.id),),))


def turn_card(turn: Turn, view: View) -> Card:
    if not turn.left:
        return Card(body="That was the last action.")
    left = (f"{bold(a.name)} ({count(a.declared.pool.dice, 'die', 'dice')})" for a in turn.left)
    return Card(
        body=f"Still to come: {listed(left)}.", rows=((NEXT_ACTION(turn.id), STOP(turn.id)),)
    )
