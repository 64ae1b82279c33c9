"""The ways in which a cog answers a slash command.

A move is a function that acts on the channel's `Table`. A tracker is one thing that the table
keeps, such as a clock, and is closed once it is finished. A `Seen` is the table as one audience may
see it.

`slow_jobs.lay_out` and `slow_jobs.compute` both run a function in a thread. The first is for laying
out a message, and has threads of its own so that long jobs cannot hold it up.
"""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Concatenate, ParamSpec

from bot.cards.parts import Card
from bot.interactions.answers import answer
from bot.interactions.bot import Bot, Interaction
from bot.interactions.delivery import Reply
from bot.interactions.work import run_move
from bot.store.history import latest_closed
from bot.store.request import Request
from bot.table.move import make_move
from bot.table.refusal import NotFound
from bot.table.seen import Seen
from bot.table.table import Id, Move, Table, WholeName
from bot.table.text import fold
from bot.table.tracker import Tracker
from bot.table.values import PLAYERS

P = ParamSpec("P")


async def respond(
    interaction: Interaction,
    make_reply: Callable[Concatenate[Interaction, Request, P], Awaitable[Reply]],
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    """Answer a command that must wait for something, such as a file or the history.

    This awaits `make_reply(interaction, request, *args, **kwargs)`, and sends what it returns.
    """

    async def work(request: Request) -> Reply:
        return await make_reply(interaction, request, *args, **kwargs)

    await answer(interaction, work)


async def play(
    interaction: Interaction,
    move: Callable[Concatenate[Table, P], None],
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    """Answer a command by calling `move(table, *args, **kwargs)`, and saving what it does."""

    def move_with_arguments(table: Table) -> None:
        move(table, *args, **kwargs)

    async def work(request: Request) -> Reply:
        return await run_move(interaction.client, request, move_with_arguments)

    await answer(interaction, work)


async def look(
    interaction: Interaction,
    move: Callable[Concatenate[Table, P], None],
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    """Answer a command with a move that changes nothing, and so need not wait for other moves."""

    def move_with_arguments(table: Table) -> None:
        move(table, *args, **kwargs)

    def make_reply(table: Table) -> Reply:
        return reply_to_read_only_move(interaction.client, table, move_with_arguments)

    await respond(interaction, _reply_made_in_thread, make_reply)


async def _reply_made_in_thread(
    interaction: Interaction, request: Request, make_reply: Callable[[Table], Reply]
) -> Reply:
    """Read the table, and call `make_reply` with it in a thread."""
    bot = interaction.client
    table = await bot.store.read_table(request)
    return await bot.slow_jobs.lay_out(interaction.user.id, make_reply, table)


def reply_to_read_only_move(bot: Bot, table: Table, move: Move) -> Reply:
    """Run a move that changes nothing, and return its reply."""
    result = make_move(table, move)
    assert not result.entry, "a move that only reads must leave no history entry"
    return Reply(bot.replies.to_move(result))


async def show_named(interaction: Interaction, kind: type[Tracker], name: str) -> None:
    """Answer with the card of the open tracker of that name, or else of the last closed one."""
    await respond(interaction, _card_of_named, kind, name)


async def _card_of_named(
    interaction: Interaction, request: Request, kind: type[Tracker], name: str
) -> Reply:
    bot = interaction.client
    table = await bot.store.read_table(request)
    closed = None
    is_name_of_open_one = bool(table.seen.named(kind, name))
    if not is_name_of_open_one:
        closed = await _last_closed(bot, request, table, kind, name)
    if closed:  # The first read did not load it, so read the table again.
        table = await bot.store.read_table(_also_loading(request, closed))
        tracker = closed
    else:
        tracker = table.find(kind, name)  # This refuses if there is none.

    def show_tracker(table: Table) -> None:
        table.show(tracker)

    return reply_to_read_only_move(bot, table, show_tracker)


async def play_named(
    interaction: Interaction,
    kind: type[Tracker],
    name: str,
    move: Callable[Concatenate[Table, str, P], None],
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    """Answer a command with `move(table, name, *args, **kwargs)`, on an open or a closed tracker.

    The name is tried in this order:
    1. As the whole name of an open tracker.
    2. As the whole name of a closed one. The move then gets the `Id` of the latest to have closed.
    3. As the start of an open one's name.
    """

    async def run_with(request: Request, name_or_id: str) -> Reply:
        def move_with_arguments(table: Table) -> None:
            move(table, name_or_id, *args, **kwargs)

        return await run_move(interaction.client, request, move_with_arguments)

    async def work(request: Request) -> Reply:
        with suppress(NotFound):
            return await run_with(request, WholeName(name))
        table = await interaction.client.store.read_table(request)
        closed = await _last_closed(interaction.client, request, table, kind, name)
        if closed:
            return await run_with(_also_loading(request, closed), Id(closed.id))
        return await run_with(request, name)

    await answer(interaction, work)


async def _last_closed(
    bot: Bot, request: Request, table: Table, kind: type[Tracker], name: str
) -> Tracker | None:
    """Search the history for the latest tracker of that name to have closed in this scene."""
    has_that_name = partial(_has_name_in_this_scene, table, name)
    async with bot.slow_jobs.long_job(request):  # This waits for a turn to do slow work.
        closed = await latest_closed(bot.store, table.state, kind, has_that_name, most=1)
    return closed[0] if closed else None


def _also_loading(request: Request, closed: Tracker) -> Request:
    """Return a request that loads a closed tracker, and any that closed with it."""
    return replace(request, closed_ids_to_load=(closed.id, *closed.partner_ids))


def _has_name_in_this_scene(table: Table, name: str, tracker: Tracker) -> bool:
    return fold(tracker.name) == fold(name) and tracker.is_in(table.scene)


async def compute(interaction: Interaction, make_card: Callable[[Table], Card]) -> None:
    """Answer with a card that takes long to work out, in a thread so that others play on."""

    async def work(request: Request) -> Reply:
        bot = interaction.client
        async with bot.slow_jobs.long_job(request):
            table = await bot.store.read_table(request)
            card = await bot.slow_jobs.compute(make_card, table)
        # `make_card` marks the table's reply as private if it has used a secret.
        return Reply([card.but(private=table.reply.is_private)])

    await answer(interaction, work)


async def show_overview(interaction: Interaction, render: Callable[[Seen, int], Card]) -> None:
    """Answer a command with the first page of an `overview`."""
    await respond(interaction, overview, render)


async def overview(
    interaction: Interaction, request: Request, render: Callable[[Seen, int], Card], page: int = 0
) -> Reply:
    """Return a page of a long list, such as the board. `render` draws one page of a view.

    A command gets a public card. A GM who can see more than the players gets a private one too.
    A press of Previous or Next replaces the card that was pressed.
    """
    bot = interaction.client
    pressed = interaction.message
    table = await bot.store.read_table(request)
    players_view = table.seen_by(PLAYERS)
    own_view = table.seen

    def make_cards() -> list[Card]:
        if pressed and pressed.flags.ephemeral:  # The pressed card is private.
            return [render(own_view, page).but(private=True)]
        if pressed:
            return [render(players_view, page).but(private=False)]
        # Compare all the trackers and not only this page, since a secret may lie on a later one.
        sees_more = own_view.shows_secrets and _summaries(own_view) != _summaries(players_view)
        if not sees_more:
            return [render(players_view, page)]
        own_card = render(own_view, page)
        own_card = own_card.but(headline=f"With secrets: {own_card.headline}", private=True)
        return [own_card, render(players_view, page)]

    cards = await bot.slow_jobs.lay_out(interaction.user.id, make_cards)
    return Reply(cards, in_place=pressed is not None)


def _summaries(view: Seen) -> set[str]:
    """Return the summary of each tracker that this view's board would list."""
    summaries = set()
    for tracker in view.unordered(Tracker):
        has_heading_on_board = bool(tracker.board_section)
        if has_heading_on_board and view.belongs_on_list(tracker):
            summaries.add(tracker.summary(view))
    return summaries


async def show_card(interaction: Interaction, make_card: Callable[[Table], Card]) -> None:
    """Send a private card, which is made from what the member may see of the table."""

    def make_reply(table: Table) -> Reply:
        return Reply([make_card(table).but(private=True)])

    await respond(interaction, _reply_made_in_thread, make_reply)


async def send(interaction: Interaction, card: Card) -> None:
    """Answer with a card that is the same at every table."""

    async def work(_: Request) -> Reply:
        return Reply([card])

    await answer(interaction, work, at_table=False)  # Even if no table can be found.


async def require_or_become_gm(interaction: Interaction, request: Request, act: str) -> Reply:
    """Refuse unless the actor is a GM, for a command that makes no move of its own.

    At a table that never had a GM, the actor becomes the first, and the returned reply says so.
    `act` names what they want to do, for the refusal.
    """

    def become_gm(table: Table) -> None:
        table.require_or_become_gm(act)
        # If that appointed the actor, the entry holds nothing else, and no appointment is undone.
        table.entry.forbid_undo()

    return await run_move(interaction.client, request, become_gm)
