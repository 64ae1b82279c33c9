"""How a cog makes a move or takes a look, and has the card sent."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import Concatenate, ParamSpec

from bot.cards.card import Card
from bot.cards.reply import reply
from bot.play.state import Played
from bot.play.table import Move, Table
from bot.play.values import PLAYERS
from bot.play.view import View
from bot.store.transaction import Request
from bot.wire.answering import answer
from bot.wire.delivery import Reply
from bot.wire.desk import Desk, Interaction

P = ParamSpec("P")


def told(desk: Desk, request: Request, played: Played, *, in_place: bool = False) -> Reply:
    """The reply to a move that has been committed."""
    desk.boards.notice(request, played)
    return Reply(reply(played), in_place and not played.is_news, recorded=bool(played.entry))


async def moved(desk: Desk, request: Request, move: Move, *, in_place: bool = False) -> Reply:
    return told(desk, request, await desk.store.play(request, move), in_place=in_place)


async def play(
    interaction: Interaction,
    move: Callable[Concatenate[Table, P], None],
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    def made(table: Table) -> None:
        move(table, *args, **kwargs)

    await answer(interaction, lambda request: moved(interaction.client, request, made))


async def peek(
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
        return Reply(reply(table.finish()))

    await answer(interaction, work)


async def ponder(interaction: Interaction, think: Callable[[Table], Card]) -> None:
    """For a card that takes long to work out, in a thread so that other tables play on."""

    async def work(request: Request) -> Reply:
        return Reply([await asyncio.to_thread(think, await interaction.client.store.look(request))])

    await answer(interaction, work)


async def survey(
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


async def as_gm(interaction: Interaction, request: Request, act: str) -> Reply:
    """For a GM's command that is no move. The reply announces it if they took the seat."""

    def take_seat(table: Table) -> None:
        table.require_gm(act)
        table.undoable_by = "nobody"

    return await moved(interaction.client, request, take_seat)
