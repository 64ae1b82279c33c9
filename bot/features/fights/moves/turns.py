"""Pass the turn on, or let a fighter wait until later in the round.

After everyone's own turn come any extra actions, in passes. `extra_pass` is the number of the pass,
or 0 during the ordinary turns. When a deadline passes the turn on, the actor `is_timer`. A fighter
who `is_openly_down` is known to the players to be unable to act, and is skipped.
"""

from bot.features.fights.moves.initiative import roll_initiative
from bot.features.fights.moves.lookup import find_fight, save_and_show
from bot.features.fights.trackers import Fight, Fighter, RoundOver, Turn, action_labels
from bot.table.character import is_openly_down
from bot.table.members import absence_notice, still_awaited
from bot.table.refusal import Refusal
from bot.table.rights import require_player_or_gm, shown_name
from bot.table.table import Table
from bot.table.text import escape, join_with_dots, join_words
from bot.table.values import without_repeats


def find_fight_as_shown(table: Table, fight_id: str, fingerprint: str) -> Fight:
    """Return a button's fight, or refuse if the turn on its card is over."""
    fight = find_fight(table, fight_id)
    table.require_as_shown(fight, pressed=fingerprint, present=fight.turn_fingerprint)
    return fight


def next_turn(table: Table, fight: Fight | None = None) -> None:
    """End the present turn and start the next. By default it is this scene's fight."""
    if fight is None:
        fight = find_fight(table)
    _require_turn(table, fight)
    after = pass_turn(table, fight)
    _save_new_turn(table, before=fight, after=after)


def wait(table: Table, fight: Fight) -> None:
    """Move the present turn to the end of the round, before any extra actions."""
    fighter = _require_turn(table, fight)
    has_waited_already = bool(fighter.wait_order)
    if has_waited_already or fight.extra_pass:
        raise Refusal("A fighter waits once a round, and never with an extra action.")
    ordinary_turns = [turn for turn in _playable_later_turns(table, fight) if not turn.extra_pass]
    if not ordinary_turns:
        raise Refusal(f"Nobody is left for {fighter.who} to wait for in this round.")
    table.say.verdict(f"{shown_name(table, fighter.who)} waits.")
    # `wait_order` is a fighter's place among those who wait, or 0 if they have not waited.
    last_place_in_queue = max(other.wait_order for other in fight.fighters)
    after = fight.with_fighter(fighter.but(wait_order=last_place_in_queue + 1))
    after = _begin_turn(table, after, ordinary_turns[0])
    _save_new_turn(table, before=fight, after=after)


def _require_turn(table: Table, fight: Fight) -> Fighter:
    """Return the fighter whose turn it is, or refuse if the actor may not act for them."""
    fighter = fight.current_fighter
    if fighter is None:
        raise Refusal("Nobody is in the fight yet. Press **Join**, or see `/fight add`.")
    require_player_or_gm(table, fighter.who, "move the fight on")
    return fighter


def _save_new_turn(table: Table, *, before: Fight, after: Fight) -> None:
    """Store a fight whose turn has passed on. Its whole card is shown only once a round."""
    table.reply.send_as_new_message()  # An edit of the pressed card would be missed.
    passed_by_deadline = table.actor.is_timer
    turns_missed_in_a_row = before.missed_turns + 1 if passed_by_deadline else 0
    after = after.but(missed_turns=turns_missed_in_a_row)
    save_and_show(table, after)
    if after.round == before.round:
        _show_turn_briefly(table, after)


def _show_turn_briefly(table: Table, fight: Fight) -> None:
    """In place of the card, show its buttons, what the fighter has declared, and who follows."""
    fighter = fight.current_fighter
    if fighter is None:
        return
    table.show_buttons(fight)
    is_own_turn = not fight.extra_pass
    if is_own_turn:
        declaration = join_with_dots(escape(fighter.declaration), *action_labels(table, fighter))
        if declaration:
            table.say.words(f"Declared: {declaration}")

    later_people = [turn.fighter.who for turn in _playable_later_turns(table, fight)]
    if later_people:
        each_once = without_repeats(later_people)  # Extra actions give one person more turns.
        table.say.small_print(f"then {join_words(each_once)}")
    else:
        table.say.small_print(f"last in round {fight.round}")


def _playable_later_turns(table: Table, fight: Fight) -> list[Turn]:
    return [turn for turn in fight.later_turns if _can_take_turn(table, fight, turn.fighter)]


def _can_take_turn(table: Table, fight: Fight, fighter: Fighter) -> bool:
    if is_openly_down(table, fighter.who):
        return False
    return not _is_skipped_as_away(table, fight, fighter)


def _is_skipped_as_away(table: Table, fight: Fight, fighter: Fighter) -> bool:
    """Whether the fighter's player is away. If all the players are away, nobody is skipped."""
    # `still_awaited` returns those of the `missing` people who are not to be skipped.
    return fighter.who not in still_awaited(table, fight, missing=[fighter.who])


def skip_turn_if_away(table: Table, fight: Fight) -> Fight:
    """If the current fighter's player is away, pass the turn on. Return the fight either way."""
    fighter = fight.current_fighter
    if fighter is None or not _is_skipped_as_away(table, fight, fighter):
        return fight
    table.say.words(absence_notice([fighter.who]))
    return pass_turn(table, fight)


def skip_absent(table: Table, fight: Fight, is_overdue: bool) -> bool:
    """Pass on the turn of someone who is late or away, and return whether that was done.

    It is called when a deadline passes (`is_overdue`), or when a player is marked as away.
    After as many missed turns in a row as there are fighters, it skips no more. The caller then
    pings a GM.
    """
    fighter = fight.current_fighter
    if fighter is None:
        return False
    if is_overdue:
        if fight.missed_turns >= len(fight.fighters):
            return False
        table.say.words(f"{fighter.who} misses a turn.")
    else:
        if not _is_skipped_as_away(table, fight, fighter):
            return False
        table.say.words(absence_notice([fighter.who]))
    after = pass_turn(table, fight)
    _save_new_turn(table, before=fight, after=after)
    return True


def pass_turn(table: Table, fight: Fight, *, remove_current_fighter: bool = False) -> Fight:
    """Return the fight at the next turn that someone can take, in a new round if need be."""
    # Later turns are counted from the current fighter's, so list them before any removal.
    later_turns = _playable_later_turns(table, fight)
    if remove_current_fighter:
        current_fighter = fight.current_fighter
        others = tuple(fighter for fighter in fight.fighters if fighter != current_fighter)
        fight = fight.but(fighters=others)
        later_turns = [turn for turn in later_turns if turn.fighter != current_fighter]
    if not fight.fighters:  # Nobody is left to have the turn.
        return fight.but(turn=None, extra_pass=0)
    if later_turns:
        return _begin_turn(table, fight, later_turns[0])
    fight = _begin_round(table, fight)
    return _begin_turn(table, fight, Turn(_first_to_act(table, fight)))


def _first_to_act(table: Table, fight: Fight) -> Fighter:
    """Return the first fighter who can take a turn or, if nobody can, the first of all."""
    fighters = fight.in_order
    for fighter in fighters:
        if _can_take_turn(table, fight, fighter):
            return fighter
    return fighters[0]


def _begin_round(table: Table, fight: Fight) -> Fight:
    table.fire_event(RoundOver())  # Other packages may react to the end of a round.
    fight = fight.in_next_round()
    table.say.verdict(f"Round {fight.round}.")
    if not fight.rerolls_initiative:
        return fight
    if table.actor.is_timer:
        table.say.words("A deadline rolls for nobody, so the order stays as it was.")
        return fight
    standing = [fighter for fighter in fight.fighters if not is_openly_down(table, fighter.who)]
    return roll_initiative(table, fight, standing)


def _begin_turn(table: Table, fight: Fight, turn: Turn) -> Fight:
    who = turn.fighter.who
    if turn.extra_pass:
        table.say.verdict(f"{who} is up, for extra action {turn.extra_pass}.")
    else:
        table.say.verdict(f"{who} is up.")
    return fight.but(turn=who.key, extra_pass=turn.extra_pass)
