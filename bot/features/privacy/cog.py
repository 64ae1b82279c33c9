"""Define `/privacy`, and handle Forget me."""

from discord import app_commands
from discord.ext import commands

from bot.cards.parts import Card
from bot.features.privacy import cards
from bot.interactions.bot import Bot, Interaction
from bot.interactions.delivery import Reply
from bot.interactions.presses import Handler, Press, shows_card
from bot.interactions.slash import send
from bot.store.errors import Unavailable
from bot.store.forget_me import forget
from bot.store.request import Request
from bot.table.refusal import Refusal
from bot.table.rights import ANYONE


class Privacy(commands.Cog):
    @app_commands.command()
    async def privacy(self, interaction: Interaction) -> None:
        """What is stored about you, and how to have it forgotten"""
        await send(interaction, _privacy_card(interaction.client))


def _privacy_card(bot: Bot) -> Card:
    """Build the card with the policy that the host gave in Discord's developer portal, if any."""
    policy_url = bot.application.privacy_policy_url if bot.application else None
    return cards.privacy_card(policy_url)


async def _forget(request: Request, press: Press) -> Reply:
    """Forget the member at every table, when they press Confirm."""
    bot = press.bot
    try:
        async with bot.slow_jobs.one_at_a_time(request):  # Waits for this member's earlier jobs.
            # The notice of each commit lets that table's pinned board drop the member's name.
            table_count = await forget(bot.store, request, after_each=bot.notify_of_commit)
    except Unavailable as error:
        raise Refusal(
            "I lost the database part of the way through. Press **Confirm** again to finish."
        ) from error

    card = cards.forgotten_notice(table_count)
    return Reply([card], in_place=True)


# Forget me shows a warning. From there, Cancel goes back to the privacy card, and Confirm forgets.
HANDLERS = [
    shows_card(cards.FORGET_ME, ANYONE, lambda _press: cards.WARNING),
    shows_card(cards.CANCEL, ANYONE, lambda press: _privacy_card(press.bot)),
    # `at_table=False` skips finding this channel's table, since Confirm acts on all of them.
    Handler(cards.CONFIRM, ANYONE, _forget, at_table=False),
]
