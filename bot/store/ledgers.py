"""Changes to a table's ledger that are no move."""

from bot.store.request import Request
from bot.store.store import Store
from bot.table.state import Pin


async def set_pin(store: Store, request: Request, pin: Pin | None, *, was: Pin | None) -> None:
    """`was` keeps a failed edit of an old board from dropping a newer one."""
    async with store.transaction() as transaction:
        await transaction.load([request])
        state = transaction.state(request)
        if pin or state.ledger.pin == was:
            transaction.set_table(state.id, state.ledger.but(pin=pin), state.trackers)


async def tell_gm(store: Store, request: Request, text: str) -> None:
    """The next GM who makes a move hears it."""
    async with store.transaction() as transaction:
        await transaction.load([request])
        state = transaction.state(request)
        transaction.set_table(state.id, state.ledger.but(for_gm=text), state.trackers)
