"""Link a channel to another channel's table, so that they share one game, and unlink it again.

A table's id (`state.id`) is that of the channel where it began. `request.home` is the channel of
the command, or the parent of a public thread. So the two differ exactly when the channel is linked.
"""

from dataclasses import replace
from functools import partial

from bot.features.scenes import moves as scenes
from bot.store import links
from bot.store.departures import start_countdown_if_abandoned
from bot.store.request import Request
from bot.store.store import Store
from bot.table.refusal import Refusal
from bot.table.scenes import Scene
from bot.table.state import MoveResult
from bot.table.table import Table
from bot.table.timers import Place


async def link(
    store: Store, request: Request, other_channel: int, *, scene_name: str | None
) -> MoveResult:
    """Join the request's channel to another's table. With a `scene_name`, it is a scene there."""
    channel = request.home
    request_there = replace(request, home=other_channel)
    async with store.transaction_at(request, request_there) as transaction:
        table_here = transaction.table(request)
        table_there = transaction.table(request_there)
        if table_here.state.id == table_there.state.id:
            raise Refusal("These two already play at one table.")
        if table_here.state.id != channel:
            raise Refusal(
                f"This channel plays at <#{table_here.state.id}>. Use `/table unlink` first."
            )
        has_own_table = table_here.state.ledger.revision > 0  # Its history has an entry.
        if has_own_table:
            table_here.require_or_become_gm("link this channel")
        if await links.has_linked_channels(transaction, channel):
            raise Refusal("Other channels play at this table. Use `/table unlink` in them first.")
        _require_existing_gm(table_there)

        await links.add(transaction, channel, table_there.state.id)
        join_request = request
        if scene_name:
            # The scene is in the linked channel, even if this was typed in one of its threads.
            join_request = replace(request, channel=channel)
        # Now that the link is stored, loading this channel again gives the other table.
        await transaction.load([join_request])
        move = partial(_join, channel=channel, scene_name=scene_name, has_own_table=has_own_table)
        return transaction.run(join_request, move)


def start_separate_table(table: Table) -> None:
    """Make a private thread a table of its own, by writing the first entry of its history.

    This answers a button on the refusal of the thread's first command, which has not been run.
    """
    table.entry.forbid_undo()
    table.entry.leave_off_roster()  # This does not count the actor as one of its players.
    table.say.verdict(f"{table.me} made this thread a separate table.")
    table.say.words("It has no sheets or house rules yet. Type your command again.")


async def unlink(store: Store, request: Request) -> MoveResult:
    """Make the request's channel a table of its own again."""
    channel = request.home
    async with store.transaction_at(request) as transaction:
        if transaction.state(request).id == channel:
            raise Refusal("This channel is not linked to another's table.")
        result = transaction.run(request, partial(_leave, channel=channel))
        await links.remove(transaction, channel)
    # If the table has no channel left now, start the countdown to erasing it. This needs a second
    # transaction, since saving the move above counts as a use of the table.
    async with store.transaction() as transaction:
        await start_countdown_if_abandoned(transaction, [result.after.id], store.now)
    return result


def _require_existing_gm(table: Table) -> None:
    """Refuse all but a GM.

    Unlike `require_or_become_gm`, this never makes the actor a table's first GM. The table's
    players would not see that happen, since the command is typed in another channel.
    """
    if table.is_gm:
        return
    if table.never_had_gm:
        advice = "It has none yet: use `/gm add` there first."
    else:
        advice = table.whom_to_ask()
    raise Refusal(
        f"Only a GM of <#{table.state.id}> can join a channel or a thread to it, or unlink one. "
        f"{advice}"
    )


def _join(table: Table, *, channel: int, scene_name: str | None, has_own_table: bool) -> None:
    """Announce a link at the table that the channel has joined, and start its scene if any."""
    table.say.verdict(f"{table.me} linked <#{channel}> to the table of <#{table.state.id}>.")
    if scene_name:
        scenes.start(table, scene_name)
    else:
        table.say.words(
            "It shares that table's sheets, clocks and actions, and has a history of its own."
        )
    if has_own_table:
        table.say.words("The channel's own table is kept, and `/table unlink` brings it back.")
    table.entry.forbid_undo()


def _leave(table: Table, *, channel: int) -> None:
    """Check and announce that a channel leaves. Its timers move to the table's own channel."""
    _require_existing_gm(table)
    for scene in table.in_any_scene(Scene):
        scene_channel = scene.scene  # A scene is identified by the id of its channel or thread.
        if _is_within(table, scene_channel, channel):
            raise Refusal(
                f"A scene is running in <#{scene_channel}>. Use `/scene end` there first."
            )

    tables_own_channel = table.state.id
    tables_own_place = Place(channel=tables_own_channel, home=tables_own_channel)
    for timer in table.timers:
        if timer.place.home == channel:
            table.timers.put(timer.but(place=tables_own_place))
    table.entry.forbid_undo()
    table.say.verdict(f"{table.me} unlinked <#{channel}>, which is a table of its own again.")


def _is_within(table: Table, scene_channel: int, channel: int) -> bool:
    """Whether a scene's channel is `channel` itself, or one of its threads."""
    if scene_channel == channel:
        return True
    # For a scene in a thread, the table's ledger has recorded the parent channel as `home`.
    scene_log = table.state.ledger.scene_logs.get(scene_channel)
    return scene_log is not None and scene_log.home == channel
