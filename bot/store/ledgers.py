"""Change a table's ledger directly, so that the change is not in its history and cannot be undone.

The ledger holds the bot's own bookkeeping, such as pinned messages and notices for the GM.
"""

from bot.store.request import Request
from bot.store.store import Store
from bot.table.state import Pin


async def set_pin(
    store: Store, request: Request, scene: int | None, pin: Pin | None, *, was: Pin | None
) -> None:
    """Store which message is the pinned board of a scene, or of the table if `scene` is None.

    If `pin` is None, the stored pin is removed. `was` is the pin that the caller expects to remove.
    If a newer pin has replaced it in the meantime, the newer one stays.
    """
    async with store.transaction_at(request) as transaction:
        state = transaction.state(request)
        if pin or state.ledger.pin_of(scene) == was:
            transaction.set_ledger(state, state.ledger.with_pin(scene, pin))


async def leave_notice_for_gm(
    store: Store, request: Request, text: str, *, is_refused: bool = False
) -> None:
    """Leave a message for the next GM who makes a move.

    `is_refused` means that Discord will not let the bot post in the request's channel. That is
    recorded too, so that the bot does not try again.
    """
    async with store.transaction_at(request) as transaction:
        state = transaction.state(request)
        refusing_channels = set(state.ledger.refusing_channels)
        if is_refused:
            refusing_channels.add(request.channel)
        ledger = state.ledger.with_notice_for_gm(text)
        ledger = ledger.but(refusing_channels=tuple(refusing_channels))
        transaction.set_ledger(state, ledger)
