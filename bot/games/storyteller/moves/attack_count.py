"""Count a fighter's attacks in one turn, to point out when they make more than one.

Extra actions, as from Celerity, come at the end of the round. The table might think that a second
attack has used one of them up, so the reply says that it has not.

The count is stored in the fighter's record of what they last fought with, which `last_used_by`
returns. That record may be new, so it is saved with `table.add`, which checks that there is room.
"""

from bot.features.fights.trackers import fight_of
from bot.games.storyteller.trackers.attacks import last_used_by
from bot.table.table import Table
from bot.table.values import Person, fingerprint


def count_attack(table: Table, who: Person, *, is_declared: bool) -> None:
    """Count an attack in a fight, and say so if it is not the turn's first.

    Nothing is said if the attack `is_declared`, which means that they announced it for the round.
    """
    turn = _present_turn(table, who)
    if turn is None:
        return
    last_used = last_used_by(table, who)
    attacks = 1
    if last_used.attack_turn == turn:
        attacks += last_used.attacks_in_turn
    table.add(last_used.but(attack_turn=turn, attacks_in_turn=attacks))

    if attacks > 1 and not is_declared:
        which = "a second attack" if attacks == 2 else f"attack number {attacks}"
        table.say.words(f"That is {which} by {who} in this turn, and uses up no extra action.")


def uncount_attack(table: Table, who: Person) -> None:
    """Take an attack that was never rolled off this turn's count."""
    last_used = last_used_by(table, who)
    if last_used.attacks_in_turn and last_used.attack_turn == _present_turn(table, who):
        table.add(last_used.but(attacks_in_turn=last_used.attacks_in_turn - 1))


def _present_turn(table: Table, who: Person) -> str | None:
    """Return a hash that identifies the current turn of their fight, or None outside a fight."""
    fight = fight_of(table, who)
    if fight is None:
        return None
    return fingerprint(fight.id, fight.turn_fingerprint)  # Another fight may have the same turn.
