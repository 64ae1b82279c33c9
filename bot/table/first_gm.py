"""Choose a table's first GM. If others have played there, one of them must agree."""

from dataclasses import dataclass

from bot.table.members import GmRequest, Gms
from bot.table.refusal import Offer, Refusal
from bot.table.table import Table
from bot.table.text import join_words
from bot.table.tracker import Wait

MAX_NAMED_IN_GM_REQUEST = 5


@dataclass(frozen=True)
class Agree(Offer):
    """An offer of the Agree button, with which another player accepts the first GM."""

    request_id: str


def require_no_gm_yet(table: Table) -> None:
    """Refuse if the table has gained a GM since the actor's command or button found it without.

    Once a table has had a GM, only a GM or a moderator appoints one.
    """
    if not table.never_had_gm:
        raise Refusal(f"This table has had a GM since. {table.whom_to_ask()}")


def ask_to_be_gm(table: Table) -> None:
    """Post a request for another player to accept the actor, `table.me`, as the first GM.

    This runs in place of the command that would have made the actor the GM.
    """
    require_no_gm_yet(table)
    players = table.other_members
    request = table.put(GmRequest(holder=table.me, players=tuple(players)))
    table.entry.forbid_undo()  # The request changes nothing until someone agrees.
    # Asking must not make the actor a player here. If it did, two strangers could both ask, and
    # one could then agree to the other.
    table.entry.leave_off_roster()

    table.say.verdict(f"{table.me} asks to be the GM, and would see all sheets and secret rolls.")
    names = [str(player) for player in players[:MAX_NAMED_IN_GM_REQUEST]]
    if len(players) > MAX_NAMED_IN_GM_REQUEST:
        names.append("another player")
    table.say.words(f"Nothing happens until {join_words(names, 'or')} presses **Agree**.")
    table.offer(Agree(request.id))


def is_standing_request(table: Table, request: GmRequest) -> bool:
    """Whether the actor can reuse this request, and need not make a new one.

    They can if they made it in this scene, and it lists everyone else who has played here.
    """
    if request.holder.member != table.me.member or request.scene != table.scene:
        return False
    listed_members = {player.member for player in request.players}
    return all(player.member in listed_members for player in table.other_members)


def agree_to_gm(table: Table, request_id: str) -> None:
    """Make whoever asked the first GM."""
    request = table.get(GmRequest, request_id)
    if request is None:
        raise Refusal("That request is no longer open. See `/gm list`.")
    require_no_gm_yet(table)
    had_played = any(player.member == table.me.member for player in request.players)
    if not had_played and not table.actor.manages_channel:
        raise Refusal(
            "That is for another member who had played here before the request, "
            "or one with Manage Channels."
        )

    gm = request.holder
    table.remove(request)
    table.put(Gms(appointed=(gm,)))
    table.entry.forbid_undo()  # Every appointment of a GM is final.
    if not had_played:  # A moderator does not become a player by agreeing.
        table.entry.leave_off_roster()
    table.say.verdict(f"{table.me} agrees: {gm} is now this table's GM.")
    # The ping reads "@Ana, your turn: retype any command that did not run".
    table.ping(Wait(gm, ping_text="turn: retype any command that did not run"))
