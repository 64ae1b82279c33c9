"""Get a reply to Discord, by whichever way is still open.

A card is one message's text, picture and buttons. The pressed card is the one whose button was
used. An interaction takes one first response, and any further message is a follow-up.

Two flags in `interaction.extras` say how far an interaction has come. `first_response_used` means
that a deferral or an edit of buttons was tried as the first response. `expired` means that Discord
no longer accepts any response.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus
from typing import Any, NamedTuple

import discord

from bot.cards.command_mentions import with_tappable_commands
from bot.cards.limits import fit_to_discord
from bot.cards.parts import Card, Form
from bot.cards.reply import notice
from bot.interactions import messages
from bot.interactions.bot import Interaction
from bot.interactions.modals import modal_of
from bot.interactions.resend import NETWORK_ERRORS, post, with_retries

# Discord's error codes
UNKNOWN_INTERACTION = 10062
UNKNOWN_WEBHOOK = 10015
ALREADY_ANSWERED = 40060
THREAD_ARCHIVED = 50083
THREAD_LOCKED = 160005
CLOSED_THREAD_CODES = THREAD_ARCHIVED, THREAD_LOCKED

NEEDED_TO_POST = (
    "I need View Channel, Send Messages and Embed Links. In a thread I need Send Messages in "
    "Threads, and it must not be locked; in a private one, @mention me there once. In a voice "
    "channel's chat I need Connect too."
)
SLOW_UPLOAD_BYTES = 64 * 1024
"""Half a second's upload at 1 Mbit/s. Discord allows 3 seconds for a first response."""


@dataclass(frozen=True)
class Reply:
    """The cards or the form that answer an interaction, and how to send them."""

    cards: list[Card]
    in_place: bool = False
    """Whether it may replace the pressed card, if both are private or both are public."""
    form: Form | None = None
    recorded: bool = False
    """Whether it has an entry in the history, which should link to it."""
    supersedes: bool = False
    """The card whose button was pressed is out of date now, and loses its buttons."""
    resets_menu: bool = False
    """The pressed menu must be cleared, or the desktop app would ignore the same choice again."""
    expanded_card: Card | None = None
    """If given, nothing new is sent: the pressed card gains this card's buttons and help text."""


class Message(NamedTuple):
    """One card, ready for discord.py to send or edit."""

    parts: dict[str, Any]
    """The keyword arguments for discord.py, such as `content`, `embed` and `view`."""
    private: bool
    replaces: bool = False
    """Whether it is sent as an edit of the card that was pressed."""
    is_partial: bool = False
    """Whether an edit keeps the parts of the old message that are not in `parts`."""

    def as_new(self) -> dict[str, Any]:
        """Return the arguments for one try at sending it, with files that can be read afresh."""
        return messages.with_unread_files(self.parts)

    def as_edit(self) -> dict[str, Any]:
        """Return the arguments for one try at sending it as an edit."""
        if self.is_partial:
            return self.as_new()
        return messages.as_edit(self.as_new())

    @property
    def upload_bytes(self) -> int:
        return messages.upload_size(self.parts)


async def prepare(interaction: Interaction, reply: Reply) -> list[Message]:
    """Turn a reply's cards into messages, and choose which replaces the pressed card, if any."""
    bot = interaction.client
    pressed = interaction.message
    if reply.expanded_card and pressed:
        parts = messages.expanded(pressed, reply.expanded_card)
        # An edit cannot change who sees a message, so `private` makes no difference here.
        return [Message(parts, private=False, replaces=True, is_partial=True)]

    can_attach_files = interaction.guild_id is None or interaction.app_permissions.attach_files
    draw_picture = None  # Without it, a card's picture is left out.
    if can_attach_files:
        draw_picture = partial(bot.slow_jobs.draw, interaction.user.id)
    prepared = []
    for card in reply.cards:
        tappable = with_tappable_commands(card, bot.command_ids)
        # A long card takes several messages.
        pieces = fit_to_discord(tappable, emoji=bot.dice_emoji.by_face)
        for piece in pieces:
            parts = await messages.message(piece, draw_picture)
            prepared.append(Message(parts, piece.private))

    # A record is a card that shows dice or a change, and must never be overwritten.
    if reply.in_place and pressed and not messages.is_record(pressed):
        return _with_replacement_first(prepared, pressed)
    return prepared


def _with_replacement_first(prepared: list[Message], pressed: discord.Message) -> list[Message]:
    """Let one message replace the pressed card, and put that message first.

    It must be the only private message if the card is private, or else the only public one.
    """
    candidates = [message for message in prepared if message.private == pressed.flags.ephemeral]
    if len(candidates) != 1:
        return prepared
    replacement = candidates[0]
    others = [message for message in prepared if message is not replacement]
    return [replacement._replace(replaces=True), *others]


async def defer(interaction: Interaction) -> None:
    """Ask Discord for more time, in private, since the answer may turn out to be a secret."""
    if interaction.response.is_done():
        return
    interaction.extras["first_response_used"] = True
    with _noting_expiry(interaction):
        is_button_press = interaction.message is not None
        if is_button_press:  # Deferring a press shows nothing, so it need not be private.
            await with_retries(interaction.response.defer)
        else:
            await with_retries(lambda: interaction.response.defer(ephemeral=True, thinking=True))


@contextmanager
def _ignoring_already_answered() -> Iterator[None]:
    """Ignore the error "already answered". It means that an earlier try did reach Discord."""
    try:
        yield
    except discord.HTTPException as error:
        if error.code != ALREADY_ANSWERED:
            raise


@contextmanager
def _noting_expiry(interaction: Interaction) -> Iterator[None]:
    """Note if Discord has given up on the interaction, so that it is not tried again."""
    try:
        yield
    except discord.HTTPException as error:
        interaction.extras["expired"] = error.code == UNKNOWN_INTERACTION
        raise


async def deliver(interaction: Interaction, reply: Reply, prepared: list[Message]) -> None:
    """Send the reply's form or messages, and take the buttons off a card that it supersedes."""
    if reply.form and not interaction.extras.get("first_response_used"):
        modal = modal_of(reply.form)
        with _ignoring_already_answered():
            await with_retries(lambda: interaction.response.send_modal(modal))
        return
    if reply.form:  # A form cannot follow a deferral.
        apology = notice("I was too slow to open the form. Ask for it again.")
        prepared = await prepare(interaction, Reply(cards=[apology]))

    await _before_first_message(interaction, reply, prepared[0])
    public_ids = await _send_all(interaction, prepared, is_recorded=reply.recorded)
    first_public_id = public_ids[0] if public_ids else None
    if reply.recorded and first_public_id:
        # The writer saves these ids later, in batches, so that the history can link to the message.
        interaction.client.store.writer.unsaved_message_ids[interaction.id] = first_public_id


async def _before_first_message(interaction: Interaction, reply: Reply, first: Message) -> None:
    """Use the first response to change the pressed card's buttons, or to gain time for a file."""
    pressed = interaction.message  # None for a command, and for a form that a command opened.
    if pressed and not interaction.extras.get("expired"):
        if reply.supersedes and not first.replaces:  # A replacement brings its own buttons.
            await _set_buttons(interaction, buttons=None)
            return
        if reply.resets_menu:
            # Sending the same buttons and menu again clears the menu's choice.
            await _set_buttons(interaction, buttons=messages.same_buttons(pressed))
            return
    may_miss_deadline = first.upload_bytes > SLOW_UPLOAD_BYTES
    can_still_defer = not interaction.extras.get("first_response_used")
    if may_miss_deadline and can_still_defer:
        with suppress(*NETWORK_ERRORS):  # If the network is down, sending the reply deals with it.
            await defer(interaction)


async def _send_all(
    interaction: Interaction, prepared: list[Message], *, is_recorded: bool
) -> list[int | None]:
    """Send the messages, and return the ids of the new public ones, as far as they are known.

    If the reply `is_recorded` in the history and cannot be sent, it is posted in the channel.
    """
    if interaction.extras.get("expired"):
        if is_recorded:
            return await _post_late(interaction, prepared)
        return []

    public_ids: list[int | None] = []
    for index, message in enumerate(prepared):
        try:
            if index == 0:
                message_id = await _respond(interaction, message)
            else:
                message_id = await _follow_up(interaction, message)
        except NETWORK_ERRORS as error:
            if not is_recorded or not _is_worth_posting_instead(error):
                raise
            interaction.client.metrics.lost_replies.inc()
            unsent = prepared[index:]
            return public_ids + await _post_late(interaction, unsent)
        if not message.private and not message.replaces:
            public_ids.append(message_id)
    return public_ids


def _is_worth_posting_instead(error: Exception) -> bool:
    """Whether the error was not caused by the message itself, so a post in the channel may work."""
    if isinstance(error, discord.DiscordServerError):
        return True
    if isinstance(error, discord.HTTPException):
        is_rate_limited = error.status == HTTPStatus.TOO_MANY_REQUESTS
        return is_rate_limited or error.code in (UNKNOWN_INTERACTION, UNKNOWN_WEBHOOK)
    return True  # The connection failed.


async def _set_buttons(interaction: Interaction, buttons: discord.ui.View | None) -> None:
    """Replace the pressed card's buttons, or with None remove them.

    This is sent as the first response, since that needs no permission. A failure is ignored, so
    that the reply can still be sent as a follow-up.
    """
    interaction.extras["first_response_used"] = True
    with suppress(*NETWORK_ERRORS), _noting_expiry(interaction):
        if interaction.response.is_done():
            await with_retries(lambda: interaction.edit_original_response(view=buttons))
        else:
            await with_retries(lambda: interaction.response.edit_message(view=buttons))


async def _respond(interaction: Interaction, message: Message) -> int | None:
    """Send the reply's first message. Return its id if it is a new message and that is known."""
    if interaction.response.is_done():
        return await _after_deferral(interaction, message)
    with _ignoring_already_answered():
        return await with_retries(lambda: _first_response(interaction, message))
    # This is reached only if Discord said "already answered", so an earlier try did arrive.
    if interaction.extras.get("first_response_used"):  # That try was a deferral or an edit.
        return await _after_deferral(interaction, message)
    return None  # That try was this message, whose id is unknown.


async def _first_response(interaction: Interaction, message: Message) -> int | None:
    if message.replaces:
        await interaction.response.edit_message(**message.as_edit())
        return None
    sent = await interaction.response.send_message(**message.as_new(), ephemeral=message.private)
    return sent.message_id


async def _after_deferral(interaction: Interaction, message: Message) -> int | None:
    """Send the reply's first message, when the first response is used up. Return any new id."""
    edit = interaction.edit_original_response
    has_placeholder = interaction.message is None  # A deferred command shows "thinking...".
    if message.replaces or (message.private and has_placeholder):
        await with_retries(lambda: edit(**message.as_edit()), message.upload_bytes)
        return None
    if has_placeholder:
        # The placeholder is private, and until it is edited a follow-up would take its place.
        await with_retries(lambda: edit(content="Done: the result is in the channel."))
    return await _follow_up(interaction, message)


async def _follow_up(interaction: Interaction, message: Message) -> int:
    """Send a follow-up, and return its id. Discord cannot spot a retry, so it may show twice."""

    async def send() -> discord.WebhookMessage:
        parts = message.as_new()
        sent: discord.WebhookMessage = await interaction.followup.send(
            **parts, ephemeral=message.private, wait=True
        )
        return sent

    sent = await with_retries(send, message.upload_bytes)
    return sent.id


async def _post_late(interaction: Interaction, prepared: list[Message]) -> list[int | None]:
    """Post the public messages in the channel, for a saved change that cannot be answered."""
    if not can_post(interaction) or interaction.channel_id is None:
        return []
    public_ids: list[int | None] = []
    for message in prepared:
        if not message.private:
            sent = await post(interaction.client, interaction.channel_id, message.parts)
            public_ids.append(sent.id)
    return public_ids


def can_post(interaction: Interaction) -> bool:
    """Whether the bot may post here. Check first: Discord blocks a host that is often refused."""
    if interaction.guild_id is None:
        return True
    permissions = interaction.app_permissions
    if isinstance(interaction.channel, discord.Thread):
        can_send = permissions.send_messages_in_threads
    else:
        can_send = permissions.send_messages
    return can_send and permissions.view_channel and permissions.embed_links
