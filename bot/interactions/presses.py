"""Send each button press and each submitted form to its handler.

A button's id says all that is needed to handle it, so it still works after a restart. discord.py's
own views are not used, since they time out, swallow errors, and forget open forms on a restart.

An id reads `tk:action:argument:...`. A move is a function that acts on the channel's `Table`, and a
tracker is one thing that the table keeps, such as a clock.
"""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from discord import ComponentType

from bot.cards.buttons import Button
from bot.cards.parts import PERSON_FIELD, TICKED, Card, Form
from bot.interactions.answers import answer
from bot.interactions.bot import Bot, Interaction
from bot.interactions.delivery import Reply
from bot.interactions.messages import action_of
from bot.interactions.requests import arguments_of
from bot.interactions.slash import overview, reply_to_read_only_move
from bot.interactions.work import run_move
from bot.store.request import Request
from bot.table.refusal import Refusal
from bot.table.rights import ANYONE, Anyone, MissingInput, Right
from bot.table.seen import OUT_OF_DATE, Outdated, Seen
from bot.table.table import Id, Table
from bot.table.text import MAX_FORM_TEXT, MAX_NOTE, escape, join_words, quote, shorten
from bot.table.tracker import Tracker
from bot.table.values import PLAYERS

LONGEST_NAME_IN_TITLE = 16
CARD_IS_OUT_OF_DATE = "That card is out of date. `/board` has all that is still open."


@dataclass(frozen=True)
class Press:
    """One use of a button, a menu or a form, with the arguments from its id."""

    interaction: Interaction
    args: list[str]
    values: dict[str, str]
    """What a form was filled in with. Empty fields are left out."""

    @property
    def bot(self) -> Bot:
        return self.interaction.client

    @property
    def id(self) -> Id:
        """The id of the tracker, which by convention is the first argument."""
        return Id(self.args[0])

    @property
    def is_on_private_card(self) -> bool:
        pressed = self.interaction.message
        return pressed is not None and pressed.flags.ephemeral

    @property
    def fingerprint(self) -> str:
        """The hash of what the button's card showed, which by convention is the last argument."""
        return self.args[-1]

    def person_key(self, *, argument: int) -> Id | None:
        """Return the key of the person whom a form acts for, if it names one.

        That is whoever was picked in the form, or else the id's argument at index `argument`.
        """
        if PERSON_FIELD in self.values:
            return Id(self.values[PERSON_FIELD])
        if argument < len(self.args):
            return Id(self.args[argument])
        return None


class Handler(NamedTuple):
    """Answers the presses of one button."""

    button: Button
    who: Right
    """Who may press it."""
    answer: Callable[[Request, Press], Awaitable[Reply]]
    at_table: bool = True
    """Whether it needs to know which table the channel plays at."""
    quotes_refused_form: bool = True
    """Whether `dispatch` adds a form's typed text to a refusal. False if the handler does that."""


def makes_move(
    button: Button, who: Right, move: Callable[[Table, Press], None], *, in_place: bool = False
) -> Handler:
    """Answer a button with a move. `in_place` lets that update the card that was pressed."""

    async def handle(request: Request, press: Press) -> Reply:
        def move_for_press(table: Table) -> None:
            move(table, press)

        return await run_move(press.bot, request, move_for_press, in_place=in_place)

    return Handler(button, who, handle)


def _reply_with_form(request: Request, form: Form) -> Reply:
    """Reply with the form. If it is for someone else's character, name them in its title."""
    character = form.for_character
    if character and character.member != request.actor.person.member:
        # A member who was only ever mentioned may have no name on record.
        name = shorten(character.name, LONGEST_NAME_IN_TITLE) or "a player"
        form = replace(form, title=f"For {name}: {form.title}")
    return Reply(cards=[], form=form)


def opens_form(button: Button, who: Right, make_form: Callable[[Table, Press], Form]) -> Handler:
    """Answer a button with a form, which is made from the table."""

    async def handle(request: Request, press: Press) -> Reply:
        table = await press.bot.store.read_table(request)
        return _reply_with_form(request, make_form(table, press))

    return Handler(button, who, handle)


def moves_or_asks(
    button: Button,
    who: Right,
    move: Callable[[Table, Press], None],
    make_form: Callable[[MissingInput, Press], Form],
    *,
    in_place: bool = False,
) -> Handler:
    """Answer a button with a move, or with a form if the move raises `MissingInput`."""
    move_handler = makes_move(button, who, move, in_place=in_place)

    async def handle(request: Request, press: Press) -> Reply:
        try:
            return await move_handler.answer(request, press)
        except MissingInput as missing:
            form = replace(make_form(missing, press), for_character=missing.who)
            if missing.candidates:  # A GM must say for which of these people they pressed.
                form = form.with_person_picker(missing.candidates)
            return _reply_with_form(request, form)

    return Handler(button, who, handle)


def moves_or_opens_form(
    button: Button, who: Right, move: Callable[[Table, Press], Form | None]
) -> Handler:
    """Answer a button with a move that updates the pressed card, or with the form it returns."""

    async def handle(request: Request, press: Press) -> Reply:
        def move_for_press(table: Table) -> Form | None:
            return move(table, press)

        return await _move_or_form(press.bot, request, move_for_press, in_place=True)

    return Handler(button, who, handle)


async def play_or_ask(interaction: Interaction, move: Callable[[Table], Form | None]) -> None:
    """Answer a command with a move's reply, or with the form that the move returns."""

    async def work(request: Request) -> Reply:
        return await _move_or_form(interaction.client, request, move)

    await answer(interaction, work)


async def _move_or_form(
    bot: Bot, request: Request, move: Callable[[Table], Form | None], *, in_place: bool = False
) -> Reply:
    """Run the move. Reply with the form that it returns or, if there is none, with its cards."""
    form = None

    def move_keeping_form(table: Table) -> None:
        nonlocal form
        form = move(table)

    reply = await run_move(bot, request, move_keeping_form, in_place=in_place)
    if form is None:
        return reply
    return _reply_with_form(request, form)


def turns_page(button: Button, who: Right, render: Callable[[Seen, int], Card]) -> Handler:
    """Answer Previous and Next on a long list, such as the board. `render` draws one page.

    `overview` replaces the pressed card, and shows secrets only if that card is private.
    """

    async def handle(request: Request, press: Press) -> Reply:
        page = int(press.args[0])
        return await overview(press.interaction, request, render, page=page)

    return Handler(button, who, handle)


def shows_card(button: Button, who: Right, make_card: Callable[[Press], Card]) -> Handler:
    """Answer a button with a card that needs no table, in place of the one that was pressed."""

    async def handle(request: Request, press: Press) -> Reply:
        return Reply([make_card(press)], in_place=True)

    return Handler(button, who, handle, at_table=False)


def reads_table(button: Button, who: Right, move: Callable[[Table, Press], None]) -> Handler:
    """Answer a button with a move that changes nothing."""

    async def handle(request: Request, press: Press) -> Reply:
        def move_for_press(table: Table) -> None:
            move(table, press)

        table = await press.bot.store.read_table(request)
        return reply_to_read_only_move(press.bot, table, move_for_press)

    return Handler(button, who, handle)


def shows_picked_card(button: Button, who: Right) -> Handler:
    """Answer a menu with the card of the tracker that was picked."""

    def show(table: Table, press: Press) -> None:
        tracker = table.find(Tracker, press.id)
        is_on_players_board = table.seen_by(PLAYERS).belongs_on_list(tracker)
        table.show(tracker, private=not is_on_players_board)

    show_handler = reads_table(button, who, show)

    async def handle(request: Request, press: Press) -> Reply:
        reply = await show_handler.answer(request, press)
        # Unless the menu is cleared, Discord's desktop app ignores the same choice a second time.
        return replace(reply, resets_menu=True)

    return Handler(button, who, handle)


async def dispatch(interaction: Interaction, handlers: Mapping[str, Handler]) -> None:
    """Find the handler by the action in the id, and answer the interaction with it."""
    data: Any = interaction.data or {}
    if "custom_id" not in data:  # It is a slash command or an autocomplete.
        return
    action = action_of(str(data["custom_id"]))
    handler = handlers.get(action, FALLBACK_HANDLER)
    interaction.extras["action"] = handler.button.action  # for the log and the metrics
    # Only a submitted form has `components`. Each is a label, with one field inside it.
    fields = [label.get("component", {}) for label in data.get("components", [])]
    press = Press(interaction, arguments_of(data), _values(fields))

    async def work(request: Request) -> Reply:
        try:
            await _check_right(handler.who, request, press)
            return await handler.answer(request, press)
        except Refusal as refusal:
            if handler.quotes_refused_form:
                refusal.message += _echo_of_typed_text(fields)
            raise

    await answer(interaction, work, at_table=handler.at_table)


async def _check_right(who: Right, request: Request, press: Press) -> None:
    """Refuse a member who may not press the button."""
    if isinstance(who, Anyone):
        return
    table = await press.bot.store.read_table(request)
    tracker_id = press.id if press.args else ""  # Some buttons belong to no tracker.
    who.check(table, tracker_id)


async def _refuse_as_outdated(request: Request, press: Press) -> Reply:
    """Refuse the press. If its tracker is still open, the refusal shows its current card."""
    table = await press.bot.store.read_table(request)
    tracker = None
    if press.args:
        tracker = table.seen.get(Tracker, press.id)
    if tracker is None or not tracker.is_open:
        raise Refusal(CARD_IS_OUT_OF_DATE)
    raise Outdated(OUT_OF_DATE, tracker, table.seen)


FALLBACK_HANDLER = Handler(Button("unknown"), ANYONE, _refuse_as_outdated)
"""Answers an action that has no handler, such as a button that an earlier release sent."""


def _echo_of_typed_text(fields: list[dict[str, Any]]) -> str:
    """Quote the sentences of a refused form, so that the member need not type them again."""
    texts = []
    for field in fields:
        if field["type"] != ComponentType.text_input.value:
            continue
        text = _value(field)
        if " " in text:  # One word is quickly typed again.
            texts.append(text)
    if not texts:
        return ""
    is_too_long_to_quote_inline = any("\n" in text or len(text) > MAX_NOTE for text in texts)
    if is_too_long_to_quote_inline:
        whole = shorten("\n".join(texts), MAX_FORM_TEXT)
        return "\nYou had typed:\n" + escape(whole)
    quotes = [quote(text, MAX_NOTE) for text in texts]
    return f"\nYou had typed {join_words(quotes)}."


def _values(fields: list[dict[str, Any]]) -> dict[str, str]:
    """Return by name each field that was filled in."""
    values = {}
    for field in fields:
        value = _value(field)
        if value:
            values[field["custom_id"]] = value
    return values


def _value(field: dict[str, Any]) -> str:
    """Return what a field was filled in with, as text. Several choices are joined with commas."""
    value = field.get("value")
    if value is True:  # It is a ticked checkbox.
        return TICKED
    if value:
        return str(value).strip()
    choices = field.get("values") or ()
    return ",".join(choices)
