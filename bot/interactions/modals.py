"""Turn a form into a modal, as Discord calls it."""

from typing import Any

import discord
from discord import ui

from bot.cards.limits import MAX_OPTION_TEXT, clip
from bot.cards.parts import MAX_RADIOS, TICKED, Field, Form
from bot.table.values import short_hash

# Discord's limits
MAX_ID = 100
MAX_LABEL = 45
MAX_DESCRIPTION = 100
MAX_PLACEHOLDER = 100
FEWEST_RADIOS = 2


def modal_of(form: Form) -> ui.Modal:
    modal = ui.Modal(title=clip(form.title, MAX_LABEL), custom_id=_unique_id(form), timeout=None)
    for field in form.fields:
        label = clip(field.label, MAX_LABEL)
        description = clip(field.description, MAX_DESCRIPTION) or None
        modal.add_item(ui.Label(text=label, description=description, component=_input_for(field)))
    # A stopped modal can still be sent, but discord.py does not wait for its answer. That goes to
    # `presses.dispatch`, which finds the handler by the modal's id.
    modal.stop()
    return modal


def _unique_id(form: Form) -> str:
    """Return the form's id with a hash of its contents, as in `tk-1f3a:action:arguments`.

    Discord's mobile app caches forms by id, so a changed form needs a new one.
    """
    room_for_hash = MAX_ID - len(form.id) - len("-")
    if room_for_hash <= 0:
        return form.id
    contents_hash = short_hash(repr(form))[:room_for_hash]
    prefix, _, action_and_arguments = form.id.partition(":")
    return f"{prefix}-{contents_hash}:{action_and_arguments}"


def _input_for(field: Field) -> ui.Item[Any]:
    if field.picks_member:
        return _member_menu(field)
    if field.is_checkbox:  # One box on its own, where `checkboxes` is a group of them.
        return ui.Checkbox(custom_id=field.name, default=field.default == TICKED)
    if field.checkboxes:
        return _checkboxes(field)
    if field.has_radios and FEWEST_RADIOS <= len(field.options) <= MAX_RADIOS:
        return _radios(field)
    if field.options:
        return _menu(field)
    return _text_box(field)


def _member_menu(field: Field) -> ui.Item[Any]:
    chosen = [discord.Object(id=int(member_id)) for member_id in _default_values(field)]
    return ui.UserSelect(
        custom_id=field.name,
        placeholder=_placeholder(field),
        required=field.required,
        min_values=_fewest_choices(field),
        max_values=field.most_members,
        default_values=chosen,
    )


def _default_values(field: Field) -> list[str]:
    """List what is chosen at first in a field that takes several values."""
    if not field.default:
        return []
    return field.default.split(",")


def _placeholder(field: Field) -> str | None:
    return clip(field.placeholder, MAX_PLACEHOLDER) or None


def _checkboxes(field: Field) -> ui.Item[Any]:
    group: ui.CheckboxGroup[Any] = ui.CheckboxGroup(
        custom_id=field.name,
        required=field.required,
        min_values=_fewest_choices(field),
        max_values=len(field.checkboxes),
    )
    for box in field.checkboxes:
        label = clip(box.label, MAX_OPTION_TEXT)
        description = clip(box.description, MAX_OPTION_TEXT) or None
        is_ticked = box.value in _default_values(field)
        group.add_option(label=label, value=box.value, description=description, default=is_ticked)
    return group


def _radios(field: Field) -> ui.Item[Any]:
    group: ui.RadioGroup[Any] = ui.RadioGroup(custom_id=field.name, required=field.required)
    for value, label in field.options.items():
        is_chosen = value == field.default
        group.add_option(label=clip(label, MAX_OPTION_TEXT), value=value, default=is_chosen)
    return group


def _menu(field: Field) -> ui.Item[Any]:
    menu: ui.Select[Any] = ui.Select(
        custom_id=field.name,
        placeholder=_placeholder(field),
        required=field.required,
        min_values=_fewest_choices(field),
    )
    for value, label in field.options.items():
        is_chosen = value == field.default
        menu.add_option(label=clip(label, MAX_OPTION_TEXT), value=value, default=is_chosen)
    return menu


def _fewest_choices(field: Field) -> int:
    return 1 if field.required else 0


def _text_box(field: Field) -> ui.Item[Any]:
    style = discord.TextStyle.short
    if field.is_multiline:
        style = discord.TextStyle.paragraph
    return ui.TextInput(
        custom_id=field.name,
        placeholder=_placeholder(field),
        default=field.default,
        required=field.required,
        max_length=field.longest,
        style=style,
    )
