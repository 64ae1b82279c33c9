"""Changes to a table's ledger that are no move."""

from bot.store.request import Request
from bot.store.store import Store
from bot.table.state import Pin


async def set_pin(
    store: Store, request: Request, scene: int | None, pin: Pin | None, *, was: Pin | None
) -> None:
    """`was` keeps a failed edit of an old board from dropping a newer one."""
    async with store.transaction_at(request) as transaction:
        state = transaction.state(request)
        if pin or state.ledger.pin_of(scene) == was:
            transaction.set_ledger(state, state.ledger.with_pin(scene, pin))


async def tell_gm(store: Store, request: Request, text: str, *, is_refused: bool = False) -> None:
    """The next GM who makes a move hears it. With `is_refused`, the channel is tried no more."""
    async with store.transaction_at(request) as transaction:
        state = transaction.state(request)
        refusing = {*state.ledger.refusing, *([request.channel] if is_refused else [])}
        ledger = state.ledger.but(for_gm=text, refusing=tuple(refusing))
        transaction.set_ledger(state, ledger)
