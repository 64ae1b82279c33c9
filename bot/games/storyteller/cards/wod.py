"""Build the cards of a failed try, and of a turn that is rolled one action at a time."""

from collections.abc import Iterable

from bot.cards.buttons import Button, ButtonRow
from bot.cards.parts import Card
from bot.features.tracks.trackers import tracks_of
from bot.games.storyteller.cards.actions import WITH_WILLPOWER
from bot.games.storyteller.moves.pools import WILLPOWER
from bot.games.storyteller.trackers.attempts import Retry, Task
from bot.games.storyteller.trackers.turns import ShorterTurn, Turn, TurnAction
from bot.table.seen import Seen
from bot.table.text import bold, count, listed
from bot.table.values import Person

TRY_AGAIN = Button("wod.again", "Try again", "primary")
NEXT_ACTION = Button("multiple.next", "Next action", "primary")
STOP = Button("multiple.stop", "Stop")
ROLL_FEWER = Button("multiple.fewer", style="primary")


def retry_card(retry: Retry, view: Seen) -> Card:
    row = _try_again(view, retry.holder, retry.id, retry.difficulty)
    return Card(headline=f"{retry.holder} may try again", rows=(row,))


def task_card(task: Task, view: Seen) -> Card:
    if task.retry is None:
        return Card()
    return Card(rows=(_try_again(view, task.holder, task.retry, task.next_difficulty),))


def _try_again(view: Seen, who: Person, retry_id: str, difficulty: int) -> ButtonRow:
    plainly = TRY_AGAIN(retry_id, label=f"Try again at {difficulty}")
    if not tracks_of(view, who).keeps(WILLPOWER):
        return (plainly,)
    return plainly, TRY_AGAIN(retry_id, WITH_WILLPOWER, label="With Willpower", style="secondary")


def shorter_turn_card(offer: ShorterTurn, view: Seen) -> Card:
    roll = ROLL_FEWER(offer.id, label=f"Roll {count(len(offer.actions), 'action')}")
    return Card(words=f"A shorter turn would be {_with_dice(offer.actions)}.", rows=((roll,),))


def _with_dice(actions: Iterable[TurnAction]) -> str:
    return listed(f"{bold(a.name)} ({count(a.declared.pool.dice, 'die', 'dice')})" for a in actions)


def turn_card(turn: Turn, view: Seen) -> Card:
    if not turn.left:
        return Card(headline=f"{turn.holder} has no action left")
    return Card(
        body=f"Still to come: {_with_dice(turn.left)}",
        rows=((NEXT_ACTION(turn.id), STOP(turn.id)),),
    )
