"""One dispatcher for buttons and forms.

Their ids carry their meaning, so they work after a restart. discord.py's own views do not: they
time out, swallow errors, and drop a form that was opened before the restart.
"""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from typing import Any

from bot.cards.card import Card, Form
from bot.play.refusal import Refusal
from bot.play.table import Id, Table
from bot.play.view import View
from bot.store.transaction import Request
from bot.wire.answering import answer
from bot.wire.delivery import Reply
from bot.wire.desk import Interaction
from bot.wire.playing import moved, survey


@dataclass(frozen=True)
class Press:
    interaction: Interaction
    args: list[str]
    values: dict[str, str]
    """What a form was filled in with. Empty fields are left out."""

    @property
    def id(self) -> Id:
        """By custom, the first argument is the tracker."""
        return Id(self.args[0])


Handler = Callable[[Request, Press], Awaitable[Reply]]
HANDLERS: dict[str, Handler] = {}


def handles(action: str) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        assert action not in HANDLERS
        HANDLERS[action] = handler
        return handler

    return register


def moves(action: str, move: Callable[[Table, Press], None], *, in_place: bool = False) -> None:
    """A button or form that makes a move. `in_place` lets it update its own card."""

    @handles(action)
    async def handler(request: Request, press: Press) -> Reply:
        desk = press.interaction.client
        return await moved(desk, request, lambda table: move(table, press), in_place=in_place)


def opens(action: str, form: Callable[[Table, Press], Form]) -> None:
    """A button that opens a form, or refuses to."""

    @handles(action)
    async def handler(request: Request, press: Press) -> Reply:
        return Reply([], form=form(await press.interaction.client.store.look(request), press))


def turns_pages(action: str, render: Callable[[View, int], Card]) -> None:
    @handles(action)
    async def handler(request: Request, press: Press) -> Reply:
        return await survey(press.interaction, request, render, int(press.args[0]))


async def dispatch(interaction: Interaction) -> None:
    data: Any = interaction.data or {}
    if "custom_id" not in data:
        return
    _, action, *args = [*str(data["custom_id"]).split(":"), ""]
    handler = HANDLERS.get(action, _unknown)
    interaction.extras["action"] = action if action in HANDLERS else "unknown"
    press = Press(interaction, args[:-1], dict(_values(data.get("components", []))))
    await answer(interaction, lambda request: handler(request, press))


async def _unknown(request: Request, press: Press) -> Reply:
    raise Refusal("That button belongs to a newer version of Tallykeeper. Use the command instead.")


def _values(components: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    for label in components:
        field = label.get("component", {})
        if value := (field.get("value") or "".join(field.get("values") or ())).strip():
            yield field["custom_id"], value
