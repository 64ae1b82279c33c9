"""One dispatcher for buttons and forms.

Their ids carry their meaning, so they work after a restart. discord.py's own views do not: they
time out, swallow errors, and drop a form that was opened before the restart.
"""

from collections.abc import Awaitable, Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from bot.cards.buttons import Button
from bot.cards.parts import Card, Form
from bot.interactions.answering import answer
from bot.interactions.bot import Bot, Interaction
from bot.interactions.delivery import Reply
from bot.interactions.playing import overview, run_move
from bot.store.transaction import Request
from bot.table.refusal import Refusal
from bot.table.table import Id, Table
from bot.table.tracker import View


@dataclass(frozen=True)
class Press:
    interaction: Interaction
    args: list[str]
    values: dict[str, str]
    """What a form was filled in with. Empty fields are left out."""

    @property
    def bot(self) -> Bot:
        return self.interaction.client

    @property
    def id(self) -> Id:
        """By custom, the first argument is the tracker."""
        return Id(self.args[0])


class Handler(NamedTuple):
    button: Button
    answer: Callable[[Request, Press], Awaitable[Reply]]


def makes_move(
    button: Button, move: Callable[[Table, Press], None], *, in_place: bool = False
) -> Handler:
    """`in_place` lets the move update the card that was pressed."""

    async def handle(request: Request, press: Press) -> Reply:
        return await run_move(
            press.bot, request, lambda table: move(table, press), in_place=in_place
        )

    return Handler(button, handle)


def opens_form(button: Button, form: Callable[[Table, Press], Form]) -> Handler:
    async def handle(request: Request, press: Press) -> Reply:
        return Reply([], form=form(await press.bot.store.look(request), press))

    return Handler(button, handle)


def turns_page(button: Button, render: Callable[[View, int], Card]) -> Handler:
    async def handle(request: Request, press: Press) -> Reply:
        return await overview(press.interaction, request, render, int(press.args[0]))

    return Handler(button, handle)


def shows_card(button: Button, card: Callable[[Press], Card]) -> Handler:
    """In place of the card that was pressed."""

    async def handle(request: Request, press: Press) -> Reply:
        return Reply([card(press)], in_place=True)

    return Handler(button, handle)


async def dispatch(interaction: Interaction, handlers: Mapping[str, Handler]) -> None:
    data: Any = interaction.data or {}
    if "custom_id" not in data:
        return
    _, action, *args = [*str(data["custom_id"]).split(":"), ""]
    handle = handlers[action].answer if action in handlers else _unknown
    interaction.extras["action"] = action if action in handlers else "unknown"
    press = Press(interaction, args[:-1], dict(_values(data.get("components", []))))
    await answer(interaction, lambda request: handle(request, press))


async def _unknown(request: Request, press: Press) -> Reply:
    raise Refusal("That button belongs to a newer version of Tallykeeper. Use the command instead.")


def _values(components: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    for label in components:
        field = label.get("component", {})
        if value := (field.get("value") or "".join(field.get("values") or ())).strip():
            yield field["custom_id"], value
