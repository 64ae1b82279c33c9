"""Store which channels play at another channel's table."""

from sqlalchemy import delete, select

from bot.store.schema import links
from bot.store.transaction import Transaction


async def has_linked_channels(transaction: Transaction, table_id: int) -> bool:
    """Whether any other channel is linked to this table."""
    linked_channels = select(links.c.channel_id).where(links.c.table_id == table_id)
    first_linked_channel = await transaction.connection.scalar(linked_channels)
    return first_linked_channel is not None


async def add(transaction: Transaction, channel: int, table_id: int) -> None:
    """Link the channel to a table, in place of any earlier link."""
    link = {"channel_id": channel, "table_id": table_id}
    # If the channel has a row already, only the columns in `replacing` are overwritten.
    await transaction.put(links, [link], replacing=("table_id",))


async def remove(transaction: Transaction, channel: int) -> None:
    """Let the channel play at its own table again."""
    await transaction.connection.execute(delete(links).where(links.c.channel_id == channel))
