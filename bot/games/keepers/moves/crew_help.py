"""Let the crew give a roll its one bonus die, with an Assist or an Edge.

An Assist may cost the helper Stress, and an Edge is a point that a character spends. The roller is
`heist.holder`, and the actor, who pressed the button, is `table.me`. Help can change only at the
stage "before", when the dice have not been rolled yet.

A GM may spend or withdraw help for another player. `shown_name` then adds "(played by <GM>)".
"""

from bot.games.keepers.moves import crew, harm
from bot.games.keepers.moves.lookup import find_heist, save_and_show
from bot.games.keepers.trackers.crew import edge_of
from bot.games.keepers.trackers.heist import Heist, Help
from bot.table.character import character_in_play
from bot.table.refusal import Refusal
from bot.table.rights import require_player, shown_name
from bot.table.seen import Outdated
from bot.table.table import Table
from bot.table.values import Person


def assist(table: Table, heist_id: str) -> None:
    """Give another player's roll its bonus die. Any Stress is charged when the dice fall."""
    heist = find_heist(table, heist_id, stage="before")
    if heist.holder.member == table.me.member:
        raise Refusal("You cannot Assist yourself, except with an **Edge**.")
    helper = character_in_play(table, table.me)
    crew.require_room_for_stress(table, helper, heist.assist_cost)
    _refuse_if_out_of_action(table, helper)

    _give_bonus_die(table, heist, Help(who=helper, pays_stress=heist.assist_cost > 0))
    table.say.words(f"{helper} assists {heist.holder}.")


def _refuse_if_out_of_action(table: Table, helper: Person) -> None:
    """Refuse a helper who has the worst level of Harm, and so could not roll even with help."""
    # An Assist uses no Action, so Harm that is limited to one Attribute does not count.
    harm.require_able_to_roll(table, helper, action="", has_help=True)


def spend_edge(table: Table, heist_id: str) -> None:
    """Give the roll its bonus die for an Edge, which is taken when the dice fall.

    The Edge is the actor's own. A GM who has none spends the roller's.
    """
    heist = find_heist(table, heist_id, stage="before")
    own_character = character_in_play(table, table.me)
    is_own_roll = heist.holder.member == table.me.member
    is_gm_without_edge = table.is_gm and edge_of(table, own_character).points == 0
    payer = heist.holder if is_own_roll or is_gm_without_edge else own_character
    crew.require_edge(table, payer)

    _give_bonus_die(table, heist, Help(who=payer, is_paid_with_edge=True))
    table.say.words(f"{shown_name(table, payer)} puts an Edge into the roll.")


def _give_bonus_die(table: Table, heist: Heist, new_help: Help) -> None:
    """Store the help. A helper may switch between Stress and an Edge, but cannot be replaced."""
    old_help = heist.valid_help(table)  # None if nobody helps, or the helper can no longer pay.
    if old_help:
        is_same_helper = old_help.who.key == new_help.who.key
        is_same_payment = old_help.is_paid_with_edge == new_help.is_paid_with_edge
        if is_same_payment or not is_same_helper:
            raise Refusal(f"{old_help.who} already gives this roll its one bonus die.")
    save_and_show(table, heist.but(help=new_help))


def withdraw(table: Table, heist_id: str) -> None:
    """Take back the bonus die, at no cost to the helper."""
    heist = find_heist(table, heist_id, stage="before")
    if heist.help is None:
        raise Outdated("Nobody gives that roll a bonus die now.", heist, table.seen)
    helper = heist.help.who
    require_player(table, helper)

    save_and_show(table, heist.but(help=None))
    table.say.words(f"{shown_name(table, helper)} withdraws the bonus die, and pays nothing.")
