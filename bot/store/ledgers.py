"""Change a table's ledger, which holds its bookkeeping, without a move or a journal entry."""

from bot.store.request import Request
from bot.store.store import Store
from bot.table.state import Pin


async def set_pin(
    store: Store, request: Request, scene: int | None, pin: Pin | None, *, was: Pin | None
) -> None:
    """Store which message is the scene's pinned board, or with no scene the table's.

    A `pin` of None drops the stored one, but only if that is still `was`, so a newer one stays.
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
        ledger = state.ledger.with_notice_for_gm(text).but(
            refusing_channels=tuple(refusing_channels)
        )
        transaction.set_ledger(state, ledger)
