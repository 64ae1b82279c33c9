"""Cards and forms as discord.py wants them."""

import asyncio
import io
import re
from typing import Any

import discord
from discord import ui

from bot.cards.layout import clip
from bot.cards.parts import COLOURS, Card, Field, Form

# Some clients close up an empty line in an embed. After a list they keep it.
GAP = re.compile(r"^((?!- |  ).+)\n\n", re.MULTILINE)


async def message(card: Card, *, pictures: bool) -> dict[str, Any]:
    """Arguments for sending. `as_edit` turns them into arguments for editing."""
    files = [discord.File(io.BytesIO(card.file[1]), card.file[0])] if card.file else []
    parts: dict[str, Any] = {
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, roles=False, users=[discord.Object(member) for member in card.pings]
        )
    }
    if card.bare:
        parts["content"] = clip(card.body, 2000)
    else:
        embed = discord.Embed(
            title=clip(card.title, 256) or None,
            description=clip(GAP.sub("\\1\n\u200b\n", card.body), 4096) or None,
            colour=COLOURS[card.colour],
        )
        parts["embed"] = embed.set_footer(text=card.footer) if card.footer else embed
        if card.pings:  # A mention in an embed notifies nobody.
            parts["content"] = " ".join(f"<@{member}>" for member in card.pings) + ", your turn."
        if pictures and (picture := card.picture):
            data = await asyncio.to_thread(picture.draw, *picture.args)
            files.append(discord.File(io.BytesIO(data), "picture.png", description=picture.alt))
            place = embed.set_thumbnail if picture.small else embed.set_image
            place(url="attachment://picture.png")
    if files:
        parts["files"] = files
    if any(card.rows):
        parts["view"] = _buttons(card)
    return parts


def as_edit(parts: dict[str, Any]) -> dict[str, Any]:
    """An edit keeps whatever it does not mention, so it mentions everything."""
    edit = {"content": None, "embed": None, "view": None, **parts}
    edit["attachments"] = edit.pop("files", [])
    return edit


def _buttons(card: Card) -> ui.View:
    view = ui.View(timeout=None)
    for number, row in enumerate(filter(None, card.rows)):
        for button in row:
            style = discord.ButtonStyle[button.style]
            label = clip(button.label, 80)
            view.add_item(ui.Button(label=label, custom_id=button.id, style=style, row=number))
    view.stop()  # discord.py then keeps no record of it; `presses.dispatch` hears every press
    return view


def modal(form: Form) -> ui.Modal:
    made = ui.Modal(title=form.title, custom_id=form.id, timeout=None)
    for field in form.fields:
        made.add_item(ui.Label(text=field.label, component=_input(field)))
    made.stop()
    return made


def _input(field: Field) -> ui.Item[Any]:
    if not field.options:
        return ui.TextInput(
            custom_id=field.name,
            placeholder=field.hint or None,
            default=field.default,
            required=field.required,
            max_length=field.longest,
        )
    return ui.Select(
        custom_id=field.name,
        placeholder=field.hint or None,
        required=field.required,
        min_values=int(field.required),
        options=[
            discord.SelectOption(
                label=clip(label, 100), value=value, default=value == field.default
            )
            for value, label in field.options.items()
        ],
    )
