"""Call for a roll, answer the call, and close it.

A GM asks some people (`called`) to roll, or names nobody so that anyone may. In a private call each
player sees only their own result, and in a blind call only the GMs see any.
"""

from bot.features.calls.trackers import MAX_CALLED, MAX_VERDICT, Answer, Call
from bot.features.dice.roll_text import split_rolls
from bot.features.ratings.unrated import number_for, unknown_traits_in, with_number
from bot.features.secret_rolls.moves import Secrecy
from bot.table.character import Deleted, character_in_play, person_without_sheet
from bot.table.members import absence_notice, still_awaited
from bot.table.people import find_people, means_everyone, players_in_play
from bot.table.refusal import Refusal
from bot.table.rights import participant_to_act_as, shown_name
from bot.table.rollers import RollResult, UnableToRoll, rollers_of
from bot.table.seen import Outdated
from bot.table.table import Id, Table
from bot.table.text import MAX_NAME, clean, escape, join_words, quote, shorten
from bot.table.tracker import Wait
from bot.table.values import PLAYERS, Line, Person

ANYONE_MAY_ROLL = "Anyone may roll, until a GM closes it."
RESULTS_ARE_IN = Wait(person=None, ping_text="**Results** are in")
"""Pings a GM when a secret call ends, since no card shows its results."""


def start(
    table: Table,
    *,
    roll: str,
    game: str,
    names: str | None,
    target: int | None,
    secrecy: Secrecy | None,
    note: str | None,
) -> None:
    """Call for a roll, for `/call`. Called NPCs roll at once, if their sheets have the traits."""
    table.require_or_become_gm("call for a roll")
    dice, note_after_dice = split_rolls(roll)
    if not dice:
        raise Refusal("Say what to `roll`, such as `per+alertness`.")
    if target is not None:
        word_for_target = rollers_of(table)[game].word_for_target  # Such as "difficulty".
        if not word_for_target:
            raise Refusal("That game has no target number. Leave `target` out.")

    names = names or ""
    is_for_everyone = means_everyone(table, names)
    if is_for_everyone and not players_in_play(table):
        names = ""  # No player is known yet, so anyone may roll.
    call = Call(
        game=game,
        roll=dice,
        target=target,
        secrecy=secrecy,
        called=_read_people(table, names),
        is_for_everyone=is_for_everyone,
    )
    _refuse_unreadable_dice(table, call)
    call = _with_note_for_board(table, call, note or note_after_dice)
    call = table.add(call)

    with table.secretly(secrecy is not None):  # Even a private call keeps its note from players.
        table.note(note_after_dice)
        table.note(note)
    _report_call(table, call)
    call = _drop_all_unable(table, call)
    call = _roll_for_npcs(table, call)
    _save_and_prompt(table, call)


def _read_people(table: Table, names: str) -> tuple[Person, ...]:
    """Return the people in a typed list, each of them once."""
    return tuple(find_people(table, names, most=MAX_CALLED))


def _with_note_for_board(table: Table, call: Call, typed_note: str) -> Call:
    """Return the call with a short form of its note, which `/board` shows."""
    note = clean(typed_note)
    if not note:
        return call
    # A linked channel plays at another channel's table. Without a scene of its own it shares that
    # table's board, where the note could be read by members who have no access to this channel.
    is_linked_channel_without_scene = table.state.linked_channel and not table.scene
    if is_linked_channel_without_scene:
        return call
    return call.but(note=Line(text=quote(note, MAX_NAME), member=table.me.member))


def _report_call(table: Table, call: Call) -> None:
    """Announce a new call. Only the GMs are told the parts of it that are secret."""
    public_call = call.seen_by(PLAYERS)
    if call.secrecy:
        table.say.verdict(f"{table.me} calls for {call} ({call.secrecy})")
    else:
        table.say.verdict(f"{table.me} calls for {call}")
    if not call.called:
        table.say.words(ANYONE_MAY_ROLL)
    table.to_history.words(join_words(public_call.called))  # The reply says whom it waits for.
    with table.secretly(call.secrecy == "blind"):
        table.say.small_print(call.target_text(table))
    _tell_gms_of_hidden_parts(table, call, public_call)


def _tell_gms_of_hidden_parts(table: Table, call: Call, public_call: Call) -> None:
    """Give the GMs the whole roll, and a headline for any note or target already said in secret."""
    hides_roll = public_call.roll != call.roll
    hides_note = public_call.note != call.note
    hides_target = public_call.target != call.target
    if hides_roll:
        table.to_gms.small_print(escape(call.roll))
    if hides_roll or hides_note or hides_target:
        table.to_gms.verdict(f"Only GMs read this of the call for {call}.")


def _missing_traits(table: Table, call: Call, who: Person) -> list[str]:
    """List the traits in the call's roll that this person's sheet lacks.

    Raise `UnableToRoll` if they are too hurt, or a `Refusal` if the roll has any other fault.
    """
    roller = rollers_of(table)[call.game]

    def check_dice(dice: str) -> None:
        roller.require_rollable(table, who, dice, call.target)

    return unknown_traits_in(call.roll, check_dice)


def _refuse_unreadable_dice(table: Table, call: Call) -> None:
    """Refuse a roll that has any fault besides unknown traits, which depend on who rolls."""
    # With no sheet, every trait is missing. `_missing_traits` itself refuses any other fault.
    traits = _missing_traits(table, call, person_without_sheet())
    # A `;` separates rolls. A game that takes only one roll reads `a; b` as an unknown trait.
    if any(";" in trait for trait in traits):
        raise Refusal("Call for one roll, on one line. Only `game:dice` takes several.")


def _drop_all_unable(table: Table, call: Call) -> Call:
    """Drop everyone who is too hurt to roll, and refuse if that leaves nobody."""
    people = call.called
    for who in people:
        call = _drop_if_unable(table, call, who)
    if people and not call.called:
        raise Refusal(f"Nobody who is called can roll that now: {join_words(people)}.")
    return call


def _drop_if_unable(table: Table, call: Call, who: Person) -> Call:
    """Drop someone from the call if they are too hurt to roll, so that the others go on."""
    try:
        _missing_traits(table, call, who)  # Called only to see whether it raises `UnableToRoll`.
    except UnableToRoll:
        table.say_secretly_if_npc(who).words(f"{who} is too hurt to roll, and is passed over.")
        others = tuple(other for other in call.called if other != who)
        return call.narrowed_to(others)  # This closes it if nobody is left to roll.
    return call


def _roll_for_npcs(table: Table, call: Call) -> Call:
    """Roll for each called NPC whose sheet has all the traits."""
    npcs = [who for who in call.called if who.is_npc]
    for npc in npcs:
        if _missing_traits(table, call, npc):
            continue
        is_first_roll = not call.answers
        if call.secrecy and is_first_roll:
            table.to_gms.verdict(f"The NPCs roll for {call}")
        call = _roll(table, call, npc, call.roll, as_row=True)
    return call


def answer(
    table: Table,
    call_id: str,
    *,
    person_key: str | None,
    typed_number: str | None,
    spends_point: bool,
) -> None:
    """Make one roll for a call, from its Roll button or form. The last roll closes the call."""
    call = table.find(Call, Id(call_id))
    who = _who_rolls(table, call, person_key)
    if len(call.answers) >= MAX_CALLED:
        raise Refusal(f"A call takes at most {MAX_CALLED} rolls.")
    if call.called:  # The call names people, and is not open to anyone.
        if who not in call.called:
            call = _with_latecomer(call, who)
        call = _drop_if_unable(table, call, who)
        was_dropped = who not in call.called
        if was_dropped:
            call = _save_and_prompt(table, call)
            _tell_if_secret_call_is_over(table, call, who)
            return

    earlier_answers = call.answers
    dice = _dice_to_roll(table, call, who, typed_number, spends_point=spends_point)
    call = _roll(table, call, who, dice)
    call = _save_and_prompt(table, call)
    if call.closed and not call.secrecy:  # The last reply gathers the others' results.
        for earlier in earlier_answers:
            table.say.change(f"{earlier.who} rolled {earlier.verdict}")
    _tell_if_secret_call_is_over(table, call, who)


def _tell_if_secret_call_is_over(table: Table, call: Call, last_to_answer: Person) -> None:
    if not call.closed or not call.secrecy:
        return
    # Players are not told that an NPC has rolled for a secret call.
    table.say_secretly_if_npc(last_to_answer).words("The call is over.")
    table.ping(RESULTS_ARE_IN)


def _who_rolls(table: Table, call: Call, person_key: str | None) -> Person:
    """Return whom the actor rolls for, or refuse if that is nobody whom the call awaits."""
    taking_part = list(call.called)
    if _can_roll_uncalled(table, call):
        taking_part.append(character_in_play(table, table.me))
    answered_keys = {earlier.who.key for earlier in call.answers}
    awaited = [who for who in taking_part if who.key not in answered_keys]
    # This may return someone who is not awaited, such as a player who presses Roll twice.
    who = participant_to_act_as(table, person_key, taking_part=taking_part, awaited=awaited)
    if who.key in answered_keys:
        raise Outdated(f"{who} has rolled for this call already.", call, table.seen)
    if who not in awaited:
        visible_call = call.seen_by(table.audience)
        names = join_words(visible_call.called) or "others"
        raise Refusal(f"That call is for {names}.")
    return who


def _can_roll_uncalled(table: Table, call: Call) -> bool:
    """Whether the actor may roll without being named.

    They may if the call names nobody. A call for everyone names the players known at the time, and
    any other player may roll too.
    """
    if not call.called:
        return True
    is_called = any(who.member == table.me.member for who in call.called)
    return call.is_for_everyone and not is_called and not table.is_gm


def _with_latecomer(call: Call, who: Person) -> Call:
    """Add a player to a call for everyone, keeping room for all who were called before them."""
    if len(call.called) >= MAX_CALLED:
        raise Refusal(f"A call takes at most {MAX_CALLED} rolls.")
    return call.but(called=(*call.called, who))


def _dice_to_roll(
    table: Table, call: Call, who: Person, typed_number: str | None, *, spends_point: bool
) -> str:
    """Return the call's roll for one person, with a number for any traits that their sheet lacks.

    If a number is needed and none was typed, this raises `MissingInput`, and a form asks for it.
    """
    dice = call.roll
    missing_traits = _missing_traits(table, call, who)
    if missing_traits:
        number = number_for(table, who, missing_traits, typed_number)
        dice = with_number(dice, missing_traits, number)
    roller = rollers_of(table)[call.game]
    if spends_point and roller.spendable:
        dice += roller.spendable.suffix  # Such as " wp", which spends a point of Willpower.
    return dice


def _roll(table: Table, call: Call, who: Person, dice: str, *, as_row: bool = False) -> Call:
    """Roll for one person, and return the call with their answer.

    With `as_row`, the result is one row among others, and not the reply's headline.
    """
    roller = rollers_of(table)[call.game]
    reader = who.member if call.secrecy == "private" else None
    with table.secretly(call.secrecy is not None, reader=reader):
        result, faces, tone = roller.roll_for_call(table, who, dice, call.target)
        if as_row:
            table.say.throw(f"{who} {faces} → {result}")
        else:
            table.say.verdict(f"{shown_name(table, who)}: {result} for {call}", tone)
            table.say.throw(faces)
    if call.secrecy and who.member:  # Everyone learns that a player has rolled, but not the result.
        table.say.verdict(f"{shown_name(table, who)} has rolled for {call} ({call.secrecy}).")
    new_answer = Answer(who=who, verdict=shorten(result, MAX_VERDICT))
    return call.but(answers=(*call.answers, new_answer))


def replace_answer(table: Table, call: Call, who: Person, roll: RollResult) -> None:
    """Say and store another result for someone who has rolled, once their roll is amended."""
    table.say.verdict(f"{shown_name(table, who)}: {roll.result} for {call}", roll.tone)
    table.say.throw(roll.dice)
    new_verdict = shorten(roll.result, MAX_VERDICT)
    answers = []
    for earlier in call.answers:
        if earlier.who.key == who.key:
            answers.append(earlier.but(verdict=new_verdict))
        else:
            answers.append(earlier)
    call = table.put(call.but(answers=tuple(answers)))
    table.show_buttons(call)


def _save_and_prompt(table: Table, call: Call) -> Call:
    """Store the call, closed if it awaits nobody now, and put its buttons on the reply."""
    if not call.closed and _have_all_rolled(table, call):
        table.say.words(absence_notice(call.yet_to_roll))  # Names those who are away, if any.
        call = call.but(closed=True)
    call = table.put(call)
    table.show_buttons(call)
    return call


def _have_all_rolled(table: Table, call: Call) -> bool:
    """Whether the call names people, and all of them have rolled or are away."""
    if not call.called:
        return False
    return not still_awaited(table, call, call.yet_to_roll)


def close(table: Table, call_id: str) -> None:
    """Close a call, for its Close button. The button's handler admits only GMs."""
    call = table.find(Call, Id(call_id))
    table.entry.leave_undo_to_gms()
    _close_and_show(table, call, f"{table.me} closed the call for {call}")


def skip_absent(table: Table, call: Call, is_overdue: bool) -> bool:
    """Close a call that is overdue, or awaits only those who are away. Return whether it closed."""
    if not (is_overdue or _have_all_rolled(table, call)):
        return False
    _close_and_show(table, call, f"The call for {call} is closed")
    return True


def _close_and_show(table: Table, call: Call, verdict: str) -> None:
    yet_to_roll = call.seen_by(PLAYERS).yet_to_roll
    if yet_to_roll:
        verdict += f", without {join_words(yet_to_roll)}"
    table.say.verdict(f"{verdict}.")
    call = table.put(call.but(closed=True))
    table.show(call)
    if call.secrecy:
        table.ping(RESULTS_ARE_IN)


def show_results(table: Table, call_id: str) -> None:
    """Show all the results of a secret call, for Results. Its handler admits only GMs."""
    call = table.get(Call, call_id)
    if call is None:
        raise Refusal("That call is no longer at this table.")
    table.to_actor.verdict(f"The results of {call}: {len(call.answers)}")
    for result in call.answers:
        table.to_actor.change(str(result))


def drop_deleted(table: Table, event: Deleted) -> None:
    """Take a deleted character out of each call that awaits them, and close any that is done."""
    for call in table.in_any_scene(Call):
        if any(who.key == event.who.key for who in call.yet_to_roll):
            others = tuple(who for who in call.called if who.key != event.who.key)
            narrowed_call = call.narrowed_to(others)  # This closes it if nobody is left to roll.
            table.put_in(call.scene, narrowed_call)
