"""Build the cards of a failed try, and of a turn that is rolled one action at a time."""

from collections.abc import Iterable

from bot.cards.buttons import Button, ButtonRow
from bot.cards.parts import Card
from bot.features.tracks.trackers import track_set_of
from bot.games.storyteller.cards.actions import WITH_WILLPOWER
from bot.games.storyteller.moves.pools import WILLPOWER
from bot.games.storyteller.trackers.attempts import Retry, Task
from bot.games.storyteller.trackers.turns import DeclaredTurn, ShorterTurn, TurnAction
from bot.table.seen import Seen
from bot.table.text import bold, count, join_words
from bot.table.values import Person

TRY_AGAIN = Button("wod.again", "Try again", style="primary")
NEXT_ACTION = Button("multiple.next", "Next action", style="primary")
STOP = Button("multiple.stop", "Stop")
ROLL_FEWER = Button("multiple.fewer", style="primary")


def retry_card(retry: Retry, view: Seen) -> Card:
    row = _try_again_row(view, retry.holder, retry.id, retry.difficulty)
    return Card(headline=f"{retry.holder} may try again", rows=(row,))


def task_card(task: Task, view: Seen) -> Card:
    """Offer Try again for a named task, if it has a failed roll to repeat."""
    retry_id = task.retry_id
    if retry_id is None:
        return Card()
    row = _try_again_row(view, task.holder, retry_id, task.next_difficulty)
    return Card(rows=(row,))


def _try_again_row(view: Seen, who: Person, retry_id: str, difficulty: int) -> ButtonRow:
    """Return Try again, and With Willpower too if the character has a Willpower track."""
    try_again = TRY_AGAIN(retry_id, label=f"Try again at {difficulty}")
    if not track_set_of(view, who).has_track(WILLPOWER):
        return (try_again,)
    with_willpower = TRY_AGAIN(retry_id, WITH_WILLPOWER, label="With Willpower", style="secondary")
    return try_again, with_willpower


def shorter_turn_card(turn: ShorterTurn, view: Seen) -> Card:
    """Offer fewer actions, in place of a turn that had too many for its dice."""
    label = f"Roll {count(len(turn.actions), 'action')}"
    row = (ROLL_FEWER(turn.id, label=label),)
    return Card(plain_text=f"A shorter turn would be {_list_actions(turn.actions)}.", rows=(row,))


def turn_card(turn: DeclaredTurn, view: Seen) -> Card:
    actions_left = turn.unrolled_actions
    if not actions_left:
        return Card(headline=f"{turn.holder} has no action left")
    row = (NEXT_ACTION(turn.id), STOP(turn.id))
    return Card(body=f"Still to come: {_list_actions(actions_left)}", rows=(row,))


def _list_actions(actions: Iterable[TurnAction]) -> str:
    """List actions with their dice, as in "dodge (3 dice) and run (1 die)"."""
    entries = []
    for action in actions:
        dice = count(action.reduced_pool.pool.dice, "die", "dice")
        entries.append(f"{bold(action.name)} ({dice})")
    return join_words(entries)
