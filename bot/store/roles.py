"""Store a server's GM role."""

from bot.store.request import Request
from bot.store.schema import servers
from bot.store.store import Store
from bot.table.state import MoveResult
from bot.table.table import Move


async def set_gm_role(store: Store, request: Request, role: int | None, move: Move) -> MoveResult:
    """Store the server's GM role, or with None remove it.

    `move` runs first, in the same commit. It either announces the change, or refuses it by raising.
    """
    async with store.transaction_at(request) as transaction:
        result = transaction.run(request, move)
        server_row = {"id": request.server, "gm_role": role}
        # This inserts the row, or if the server has one already, changes only that column.
        await transaction.put(servers, [server_row], replacing=("gm_role",))
        return result
