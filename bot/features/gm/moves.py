"""Appoint and remove GMs. They see all secrets, so each change is public and cannot be undone.

A member is a GM either by appointment at this table, or by having the server's GM role.
`table.me` is the actor, and `table.entry` is the history entry that the move will write. A
`Person`'s `member` is their Discord id. `table.state.server` is None in a DM.
"""

from collections.abc import Collection

from bot.table.first_gm import require_no_gm_yet
from bot.table.members import Gms
from bot.table.refusal import BecomeGm, Refusal
from bot.table.table import Table
from bot.table.text import join_words
from bot.table.values import Person

MAX_GMS = 25
NO_ROLE = "This server has no GM role. Give `role` to set one."


def claim(table: Table) -> None:
    """Make the actor the GM of a table that never had one, for the Become GM button."""
    if table.is_gm:
        raise Refusal("You are already a GM here.")
    require_no_gm_yet(table)
    table.become_first_gm()
    table.entry.forbid_undo()


def _begin_change_of_gms(table: Table, member: Person) -> None:
    """Check that the actor may appoint or remove this member, and forbid undoing it.

    A moderator (one who manages the channel) always may. At a table that never had a GM, any other
    actor first becomes its GM, and that is announced.
    """
    if table.state.server is None:
        raise Refusal("In a DM you are the GM, and the only one.")
    if not table.actor.manages_channel:
        table.require_or_become_gm("appoint or remove GMs")
    is_for_another = member.member != table.me.member
    if is_for_another and not table.is_gm:
        # The actor is only a moderator, and should not be listed as having played here.
        table.entry.leave_off_roster()
    table.entry.forbid_undo()


def add(table: Table, member: Person) -> None:
    """Appoint a member as a GM, for `/gm add`."""
    is_for_another = member.member != table.me.member
    # A first GM would see the secrets of those who have played here, so one of them must agree.
    # No agreement is needed if the actor is a moderator, or nobody else has played here lately.
    players_must_agree = table.never_had_gm and table.needs_agreement
    if is_for_another and players_must_agree:
        raise Refusal(
            f"This table has no GM to appoint one. {member} can ask for themselves with `/gm add`, "
            "and a player then presses **Agree**."
        )
    _begin_change_of_gms(table, member)

    gms = table.stored_or(Gms())
    if any(gm.member == member.member for gm in gms.appointed):
        # Anything said so far is `_begin_change_of_gms` announcing the actor as the first GM.
        has_just_become_gm = bool(table.entry.said)
        if has_just_become_gm:
            return
        raise Refusal(f"{member} is already a GM here.")
    if len(gms.appointed) >= MAX_GMS:
        raise Refusal(f"A table has at most {MAX_GMS} GMs. For more, use `/gm role`.")

    table.put(gms.but(appointed=(*gms.appointed, member)))
    appointed_by = f", appointed by {table.me}" if is_for_another else ""
    table.say.verdict(f"{member} is now a GM{appointed_by}, and sees this table's secrets.")


def remove(table: Table, member: Person, roles: Collection[int]) -> None:
    """End a member's appointment as a GM, for `/gm remove`. `roles` are theirs in the server."""
    _begin_change_of_gms(table, member)

    gms = table.stored_or(Gms())
    other_gms = tuple(gm for gm in gms.appointed if gm.member != member.member)
    is_appointed = other_gms != gms.appointed
    has_role = table.state.gm_role in roles
    role_mention = f"<@&{table.state.gm_role}>"
    if not is_appointed:
        if has_role:
            raise Refusal(
                f"{member} is a GM by the role {role_mention}. Take that role from them in Discord."
            )
        raise Refusal(f"{member} is not an appointed GM here. See `/gm list`.")

    last_active = gms.last_active  # This GM gets the pings, which must stop once they are removed.
    if last_active and last_active.member == member.member:
        last_active = None
    table.put(gms.but(appointed=other_gms, last_active=last_active))

    if has_role:
        table.say.verdict(
            f"{member} is still a GM by the role {role_mention}, and sees this table's secrets."
        )
        table.say.words(f"{table.me} ended their appointment. Take the role from them in Discord.")
    elif member.member == table.me.member:
        table.say.verdict(f"{table.me} stepped down as GM.")
    else:
        table.say.verdict(f"{table.me} removed {member} as a GM.")
    if not other_gms and not table.state.gm_role:
        how_to_appoint_one = table.whom_to_ask()
        table.say.words(f"No GM is left. {how_to_appoint_one}")


def announce_role(table: Table, role: int | None) -> None:
    """Check and announce a change of the GM role, for `/gm role`. None removes the role.

    The role belongs to the server; the store saves it together with this entry.
    """
    if table.state.server is None or not table.actor.manages_server:
        raise Refusal("Setting the GM role needs the Manage Server permission.")
    is_everyone_role = role == table.state.server  # Discord gives @everyone the server's id.
    if is_everyone_role:
        raise Refusal("With that role everyone would see every secret. Choose a narrower one.")
    if role is None and table.state.gm_role is None:
        raise Refusal(NO_ROLE)

    table.entry.forbid_undo()
    table.entry.leave_off_roster()  # Setting the role does not count as playing at this table.
    if role:
        table.say.verdict(
            f"{table.me} made everyone with <@&{role}> a GM at every table of this server."
        )
    else:
        table.say.verdict(f"{table.me} removed this server's GM role.")


def show(table: Table) -> None:
    """Tell the actor who the GMs are, for `/gm list`."""
    appointed = table.stored_or(Gms()).appointed
    if table.state.server is None:
        table.to_actor.verdict("In a DM you are the GM.")
    elif table.never_had_gm:
        table.to_actor.verdict("This table has no GM yet.")
        table.offer(BecomeGm(), private=True)  # Adds the Become GM button to the reply.
    elif appointed:
        table.to_actor.verdict(f"GMs of this table: {join_words(appointed)}.")
    elif not table.state.gm_role:
        how_to_appoint_one = table.whom_to_ask()
        table.to_actor.verdict(f"This table has no GM. {how_to_appoint_one}")
    if table.state.gm_role:
        table.to_actor.words(_describe_role(table))


def show_role(table: Table) -> None:
    """Tell the actor the server's GM role, for `/gm role` with no option."""
    if table.state.gm_role:
        table.to_actor.verdict(_describe_role(table))
    else:
        table.to_actor.verdict(NO_ROLE)


def _describe_role(table: Table) -> str:
    return f"Everyone with <@&{table.state.gm_role}> is a GM throughout this server."
