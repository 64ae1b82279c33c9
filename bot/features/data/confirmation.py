"""Ask a GM to confirm an erase or an import. Say what would be lost, and attach a backup."""

from bot.cards.parts import Card
from bot.features.data import cards, transfer
from bot.features.data.cards import Loss
from bot.interactions.bot import Interaction
from bot.store.history import count_up_to
from bot.store.request import Request
from bot.table.character import Character
from bot.table.refusal import Refusal
from bot.table.scenes import Scene
from bot.table.table import Table
from bot.table.tracker import Tracker


def require_suitable_channel(interaction: Interaction, table: Table) -> None:
    """Refuse outside the table's own channel, or if the bot may not attach the backup file."""
    # A table's id is that of its own channel. Threads, scenes and linked channels share the table.
    is_tables_own_channel = table.state.place.channel == table.state.id
    if not is_tables_own_channel:
        raise Refusal(
            f"That would replace the whole table of <#{table.state.id}>, not just what is played "
            "here. Ask in that channel."
        )
    is_in_server = bool(table.state.server)  # A DM needs no permission for files.
    if is_in_server and not interaction.app_permissions.attach_files:
        raise Refusal("To give you a copy of the table first, I need Attach Files in this channel.")


async def make_question(interaction: Interaction, request: Request, token: str) -> Card:
    """Make the card that asks a GM to confirm the pending import or erase that has this token.

    It exports the whole table, which is slow, so call it inside `bot.slow_jobs.long_job`.
    """
    bot = interaction.client
    table = await bot.store.read_table(request)
    # What an import would bring in place of the table, or None for an erase.
    replacement = await transfer.replacement_of(bot, table, token)
    export = await transfer.export(bot, table, interaction.filesize_limit)

    revision = table.state.ledger.revision  # It rises with each saved move.
    # Count only the trackers that the table's board lists, such as clocks.
    trackers_on_board = [
        tracker for tracker in table.in_any_scene(Tracker) if tracker.board_section
    ]
    loss = Loss(
        sheets=len(table.in_any_scene(Character)),
        scenes=len(table.in_any_scene(Scene)),
        trackers=len(trackers_on_board),
        entries=await count_up_to(bot.store, table.state, revision),
    )
    return cards.confirmation_card(replacement, loss, export, token, revision)
