"""Turn cards into the arguments that discord.py takes.

A card describes one message. Its `rows` hold controls: buttons, or menus if they have `choices`.
"""

import io
import re
from collections.abc import Awaitable, Callable
from functools import lru_cache
from itertools import chain
from typing import Any, cast

import discord
from discord import ui

from bot.cards.buttons import ButtonRow, Control, Style
from bot.cards.limits import (
    MAX_OPTION_TEXT,
    MAX_TEXT,
    MENTION_START,
    ZERO_WIDTH_SPACE,
    clip,
    message_text,
)
from bot.cards.more_button import MORE, wrap_into_rows
from bot.cards.parts import COLOURS, Card
from bot.cards.words import join_lines, unformatted

LIST_LINE_START = "- |  "  # "- " starts an item, and two spaces start its further lines.
LINE_OUTSIDE_LIST = rf"^(?!{LIST_LINE_START}).+"
LINE_BEFORE_GAP = re.compile(rf"(?P<line>{LINE_OUTSIDE_LIST})\n\n", re.MULTILINE)

RECORD_PREFIX = "tk!"
"""Replaces the usual `tk` at the start of each button id on a record.

A record is a card that must never be edited. Once it is sent, only these ids show that it is one.
"""

# Discord's limits
MAX_TITLE = 256
MAX_DESCRIPTION = 4096
MAX_BUTTON_LABEL = 80


async def message(
    card: Card, draw: Callable[..., Awaitable[bytes]] | None = None
) -> dict[str, Any]:
    """Make the arguments for sending a card, cut to fit Discord's limits.

    `draw` runs a picture's drawing function in a thread. Without it, the picture is left out.
    """
    if draw is None:
        card = card.but(picture=None)
    parts: dict[str, Any] = {"content": clip(message_text(card), MAX_TEXT)}
    if card.pings:  # Otherwise the client's default holds, which pings nobody.
        users = [discord.Object(ping.member) for ping in card.pings]
        parts["allowed_mentions"] = discord.AllowedMentions(
            everyone=False, roles=False, users=users
        )

    files = []
    if card.file:
        file_name, contents = card.file
        files.append(discord.File(io.BytesIO(contents), file_name))
    if card.body or card.picture:
        parts["embed"] = _embed(card)
    if draw and card.picture:
        png = await draw(card.picture.draw, *card.picture.args)
        files.append(discord.File(io.BytesIO(png), "picture.png", description=card.picture.alt))
        if card.picture.small:
            parts["embed"].set_thumbnail(url="attachment://picture.png")
        else:
            parts["embed"].set_image(url="attachment://picture.png")
    if files:
        parts["files"] = files

    if any(card.rows):
        parts["view"] = _view(card.rows, marks_record=card.is_record)
    return parts


def expanded(pressed: discord.Message, card: Card) -> dict[str, Any]:
    """Make the arguments for the edit that answers the button More.

    The `pressed` message showed only a few of `card`'s buttons. It gets them all, and the card's
    `text_behind_more`.
    """
    buttons = list(chain.from_iterable(card.rows))
    own_actions = {action_of(button.id) for button in buttons}
    # Keep any extra buttons that the message has, such as Try again, but not More itself.
    for button in _buttons_on(pressed):
        action = action_of(button.id)
        if action != MORE.action and action not in own_actions:
            buttons.append(button)

    rows = wrap_into_rows(buttons)
    parts: dict[str, Any] = {"view": _view(rows, marks_record=is_record(pressed))}
    if card.text_behind_more and pressed.embeds:
        embed = pressed.embeds[0].copy()
        embed.add_field(name="What else can be done", value=card.text_behind_more)
        parts["embed"] = embed
    return parts


def same_buttons(sent: discord.Message) -> ui.View:
    """Return a sent message's own buttons, to send again so that its menu is reset."""
    view = ui.View.from_message(sent, timeout=None)
    view.stop()  # So that discord.py does not listen to it.
    return view


def action_of(custom_id: str) -> str:
    """Return the action in an id such as `tk:clock.tick:1f3a`, or nothing if it has none."""
    pieces = custom_id.split(":")
    if len(pieces) < 2:
        return ""
    return pieces[1]


def _buttons_on(sent: discord.Message) -> list[Control]:
    buttons = []
    for row in sent.components:
        if not isinstance(row, discord.ActionRow):
            continue
        for child in row.children:
            if isinstance(child, discord.Button):
                style = cast(Style, child.style.name)
                buttons.append(Control(child.label or "", child.custom_id or "", style))
    return buttons


def is_record(sent: discord.Message) -> bool:
    """Whether a message was sent as a card that no later move may edit."""
    return any(button.id.startswith(RECORD_PREFIX) for button in _buttons_on(sent))


def _embed(card: Card) -> discord.Embed:
    title = ""
    if card.headline:  # With no headline, the title goes above the embed instead.
        title = card.title
    body = card.body
    if MENTION_START.search(title):  # A title would show the mention as its raw id.
        body = join_lines(f"**{title}**", body)
        title = ""
    # Some clients close up an empty line in an embed, except after a list, so fill it invisibly.
    body = LINE_BEFORE_GAP.sub(f"\\g<line>\n{ZERO_WIDTH_SPACE}\n", body)

    embed = discord.Embed(
        title=clip(title, MAX_TITLE) or None,
        description=clip(body, MAX_DESCRIPTION) or None,
        colour=COLOURS[card.colour],
    )
    if card.footer:
        embed.set_footer(text=unformatted(card.footer))
    return embed


def upload_size(parts: dict[str, Any]) -> int:
    """Return the total size, in bytes, of the files among a message's arguments."""
    return sum(len(file.fp.getvalue()) for file in parts.get("files", ()))


def with_unread_files(parts: dict[str, Any]) -> dict[str, Any]:
    """Copy the arguments for one try at sending, since each try uses its files up."""
    if "files" not in parts:
        return parts
    files = []
    for file in parts["files"]:
        contents = io.BytesIO(file.fp.getvalue())
        files.append(discord.File(contents, file.filename, description=file.description))
    return parts | {"files": files}


def as_edit(parts: dict[str, Any]) -> dict[str, Any]:
    """Turn arguments for sending into those for an edit.

    An edit keeps any part that it does not mention, so each missing part is passed as empty.
    """
    edit = {"content": None, "embed": None, "view": None, **parts}
    edit["attachments"] = edit.pop("files", [])
    return edit


@lru_cache(maxsize=256)
def _view(rows: tuple[ButtonRow, ...], *, marks_record: bool) -> ui.View:
    """Make the view with these buttons. A stopped view never changes, so it can be cached."""
    view = ui.View(timeout=None)
    filled_rows = [row for row in rows if row]
    for row_number, row in enumerate(filled_rows):
        for control in row:
            control_to_send = _with_record_prefix(control) if marks_record else control
            view.add_item(_button_or_menu(control_to_send, row_number))
    view.stop()  # So that discord.py does not listen to it. `presses.dispatch` gets every press.
    return view


def _with_record_prefix(control: Control) -> Control:
    _prefix, _colon, action_and_args = control.id.partition(":")
    return control._replace(id=f"{RECORD_PREFIX}:{action_and_args}")


def _button_or_menu(control: Control, row: int) -> ui.Item[Any]:
    if not control.choices:
        label = clip(control.label, MAX_BUTTON_LABEL)
        style = discord.ButtonStyle[control.style]
        return ui.Button(label=label, custom_id=control.id, style=style, row=row)
    options = []
    for value, label in control.choices:
        options.append(discord.SelectOption(label=clip(label, MAX_OPTION_TEXT), value=value))
    return ui.Select(custom_id=control.id, placeholder=control.label, options=options, row=row)
