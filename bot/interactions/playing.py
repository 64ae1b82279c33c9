"""How a cog makes a move or takes a look, and has the card sent."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import Concatenate, ParamSpec

from bot.cards.parts import Card
from bot.interactions.answering import answer
from bot.interactions.bot import Bot, Interaction
from bot.interactions.delivery import Reply
from bot.store.transaction import Request
from bot.table.state import Played
from bot.table.table import Move, Table
from bot.table.tracker import View
from bot.table.values import PLAYERS

P = ParamSpec("P")


def reply_to(bot: Bot, request: Request, played: Played, *, in_place: bool = False) -> Reply:
    """The reply to a move that has been committed."""
    bot.committed(request, played)
    cards = bot.replies.to_move(played)
    return Reply(cards, in_place and not played.is_news, recorded=bool(played.entry))


async def run_move(bot: Bot, request: Request, move: Move, *, in_place: bool = False) -> Reply:
    return reply_to(bot, request, await bot.store.play(request, move), in_place=in_place)


async def play(
    interaction: Interaction,
    move: Callable[Concatenate[Table, P], None],
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    def made(table: Table) -> None:
        move(table, *args, **kwargs)

    await answer(interaction, lambda request: run_move(interaction.client, request, made))


async def look(
    interaction: Interaction,
    move: Callable[Concatenate[Table, P], None],
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    """For a move that only shows or whispers. It waits for no writer."""

    async def work(request: Request) -> Reply:
        table = await interaction.client.store.look(request)
        move(table, *args, **kwargs)
        assert not table.lines, "nothing of a look is saved"
        return Reply(interaction.client.replies.to_move(table.finish()))

    await answer(interaction, work)


async def compute(interaction: Interaction, make_card: Callable[[Table], Card]) -> None:
    """For a card that takes long to work out, in a thread so that other tables play on."""

    async def work(request: Request) -> Reply:
        return Reply(
            [await asyncio.to_thread(make_card, await interaction.client.store.look(request))]
        )

    await answer(interaction, work)


async def show_overview(interaction: Interaction, render: Callable[[View, int], Card]) -> None:
    await answer(interaction, lambda request: overview(interaction, request, render))


async def overview(
    interaction: Interaction, request: Request, render: Callable[[View, int], Card], page: int = 0
) -> Reply:
    """A public card of the players' view; for a GM with more to see, a private one too."""
    table = await interaction.client.store.look(request)
    public, own = table.seen_by(PLAYERS), table.seen
    if interaction.message:
        private = interaction.message.flags.ephemeral
        card = render(own if private else public, page)
        return Reply([replace(card, private=private)], in_place=True)
    cards = [render(public, page)]
    # Over the whole table, since a secret may lie on a later page.
    if _summaries(own) != _summaries(public):
        card = render(own, page)
        cards.insert(0, replace(card, title=f"{card.title}, with secrets", private=True))
    return Reply(cards)


def _summaries(view: View) -> set[str]:
    return {tracker.summary(view) for tracker in view.trackers.values()}


async def send(interaction: Interaction, card: Card) -> None:
    async def work(_: Request) -> Reply:
        return Reply([card])

    await answer(interaction, work)


async def act_as_gm(interaction: Interaction, request: Request, act: str) -> Reply:
    """For a GM's command that is no move. The reply announces it if they took the seat."""

    def take_seat(table: Table) -> None:
        table.act_as_gm(act)
        table.undoable_by = "nobody"

    return await run_move(interaction.client, request, take_seat)
