"""Draft a faction turn in secret, change it at will, and publish it as one entry.

A faction turn ticks many clocks at once, and its draft has one step for each. Two clocks that are
rivals race: the first to fill wins, and both stop.

`table.put` stores a tracker, and `table.show` puts its card in the reply. A `verdict` is the
reply's headline. `Outdated` refuses a press and shows the draft as it now stands.
"""

from typing import TypeAlias

from bot.features.clocks.moves.clock_ticks import advance, after_tick
from bot.features.clocks.moves.lookup import clocks_by_typed_name, clocks_in_group, find_clock
from bot.features.clocks.trackers import MAX_SEGMENTS, Clock, Step, TurnDraft
from bot.table.refusal import Refusal
from bot.table.seen import Outdated
from bot.table.table import Id, Table
from bot.table.text import count, plain, quote, read_number
from bot.table.typed import read_amount
from bot.table.view import View
from rules.clocks import fortune

TiedRace: TypeAlias = tuple[Clock, Clock]
"""Two rivals that a draft would both fill."""


def start_draft(table: Table, group: str | None) -> None:
    """Draft a step for each clock that can still fill, for `/clock turn`."""
    table.require_or_become_gm("run a faction turn")
    clocks = [clock for clock in clocks_in_group(table, group) if clock.can_fill]
    if not clocks:
        raise Refusal("No clock there can move. `/clock add` starts many at once.")
    _require_no_other_draft(table)  # Before any dice are rolled.
    with table.secretly():
        steps = tuple(_roll_step(table, clock) for clock in clocks)
        table.say.verdict(f"{table.me} drafted a faction turn. Nothing moves until **Publish**.")
    group_name = ""
    if group:
        group_name = clocks[0].group  # As it is stored, not as it was typed.
    draft = table.put(TurnDraft(group=group_name, steps=steps))
    table.show(draft)


def _require_no_other_draft(table: Table) -> None:
    # Drafts have no name, so any two in one scene clash.
    table.require_free_name_and_room(TurnDraft(steps=()))


def _roll_step(table: Table, clock: Clock) -> Step:
    """Make the clock's fortune roll, which gives 1, 2, 3 or 5 ticks. With no dice set, it is 1."""
    if clock.dice is None:
        return Step(clock_id=clock.id, by=1)
    faces, ticks = fortune(table.dice_for(table.me), pool=clock.dice)
    return Step(clock_id=clock.id, by=ticks, faces=faces)


def find_draft(table: Table, draft_id: str) -> TurnDraft:
    """Find the draft that a button belongs to, and let only a GM undo the press."""
    table.entry.leave_undo_to_gms()
    return table.find(TurnDraft, Id(draft_id))


def change(table: Table, draft_id: str, text: str, *, form_showed_all: bool) -> None:
    """Apply the Change form to a draft.

    If the form showed all the draft's clocks, a clock whose line was deleted moves by 0. If it did
    not, a clock that has no line keeps its step.
    """
    draft = find_draft(table, draft_id)
    ticks_by_clock_id = _read_ticks(table, text)

    if form_showed_all:
        steps = {step.clock_id: step.but(by=0) for step in draft.steps}
    else:
        steps = {step.clock_id: step for step in draft.steps}
    for clock_id, ticks in ticks_by_clock_id.items():
        if clock_id in steps:
            steps[clock_id] = steps[clock_id].but(by=ticks)
        else:
            steps[clock_id] = Step(clock_id=clock_id, by=ticks)

    changed_steps = set(steps.values()) - set(draft.steps)
    if not changed_steps:
        raise Refusal("That changes nothing in the draft.")
    draft = table.put(draft.but(steps=tuple(steps.values())))
    table.show(draft)
    how_many = count(len(changed_steps), "move")
    table.to_gms.verdict(f"{table.me} changed {how_many} of the faction turn.")


def _read_ticks(table: Table, text: str) -> dict[str, int]:
    """Read lines such as `Porters strike +2`. Return how far each clock moves, by its id."""
    clock_names = clocks_by_typed_name(table)
    ticks_by_clock_id = {}
    for typed_line in text.splitlines():
        line = plain(typed_line)
        if not line:
            continue
        name, number = read_amount(line, clock_names, unit="tick")
        if not name or not number:
            raise Refusal(f"I cannot read {quote(line)}. Type it like `Porters strike +2`.")
        label = f"The move of {quote(name)}"
        ticks = read_number(number, label, low=-MAX_SEGMENTS, high=MAX_SEGMENTS)
        clock = find_clock(table, name)
        if clock.id in ticks_by_clock_id:
            raise Refusal(f"{clock} is on two lines. Give each clock one move.")
        ticks_by_clock_id[clock.id] = ticks
    return ticks_by_clock_id


def tied_races(view: View, draft: TurnDraft) -> list[TiedRace]:
    """List each pair of rivals that the draft would both fill."""
    filling_by_id = {}
    for clock, step in draft.clocks_and_steps(view):
        if after_tick(clock, step.by).is_full:
            filling_by_id[clock.id] = clock
    ties = []
    for clock in filling_by_id.values():
        if clock.rival_id not in filling_by_id:
            continue
        rival = filling_by_id[clock.rival_id]
        if clock.name <= rival.name:  # The loop meets each pair twice, so keep only one order.
            ties.append((clock, rival))
    return ties


def settle_tie(table: Table, draft_id: str, winner_id: str) -> None:
    """Give a tied race to one clock. Its rival then stops one segment short."""
    draft = find_draft(table, draft_id)
    winner, loser = _winner_and_loser(table, draft, winner_id)
    ticks_to_one_short = loser.segments - loser.filled - 1
    steps = []
    for step in draft.steps:
        if step.clock_id == loser.id:
            steps.append(step.but(by=ticks_to_one_short))
        else:
            steps.append(step)
    draft = table.put(draft.but(steps=tuple(steps)))
    table.show(draft)
    table.to_gms.verdict(f"{table.me} gives the race to {winner}.")


def _winner_and_loser(table: Table, draft: TurnDraft, winner_id: str) -> tuple[Clock, Clock]:
    for first, second in tied_races(table, draft):
        if first.id == winner_id:
            return first, second
        if second.id == winner_id:
            return second, first
    raise Outdated("That race is no longer tied.", draft, table.seen)


def publish(table: Table, draft_id: str, fingerprint: str) -> None:
    """Tick the draft's clocks, for Publish. Refuse a draft that has changed or has a tied race.

    `fingerprint` is the hash of the draft as the pressed card showed it.
    """
    draft = find_draft(table, draft_id)
    table.require_as_shown(draft, pressed=fingerprint, present=draft.fingerprint(table))
    ties = tied_races(table, draft)
    if ties:
        first, second = ties[0]
        message = f"{first} and {second} would both fill. Say which wins, and then **Publish**."
        raise Outdated(message, draft, table.seen)
    table.remove(draft)

    clocks_and_ticks = _ticks_in_order(table, draft)
    if any(not clock.is_secret for clock, _ in clocks_and_ticks):
        table.say.verdict(f"{table.me} published a faction turn.")
    if any(clock.is_secret for clock, _ in clocks_and_ticks):
        table.to_gms.verdict("These secret clocks moved in the faction turn.")
    if not clocks_and_ticks:
        table.to_gms.verdict("No clock moved.")
    for clock, ticks in clocks_and_ticks:
        # Fetch the clock again, since a clock that filled earlier in this loop may have beaten it
        # in a race or revealed it.
        current_clock = table.get(Clock, clock.id)
        assert current_clock, "no tick deletes a clock"
        advance(table, current_clock, ticks)
    table.reply.send_as_new_message()


def _ticks_in_order(view: View, draft: TurnDraft) -> list[tuple[Clock, int]]:
    """List each clock that the draft really moves, and by how much.

    A race's winner comes last, because its win stops the loser, which must be ticked first.
    """
    ordinary_ticks = []
    winning_ticks = []
    for clock, step in draft.clocks_and_steps(view):
        ticked_clock = after_tick(clock, step.by)
        if ticked_clock == clock:
            continue
        if clock.rival_id and ticked_clock.is_full:
            winning_ticks.append((clock, step.by))
        else:
            ordinary_ticks.append((clock, step.by))
    return ordinary_ticks + winning_ticks


def cancel(table: Table, draft_id: str) -> None:
    """Drop a draft without moving any clock, for Cancel."""
    table.remove(find_draft(table, draft_id))
    table.to_gms.verdict(f"{table.me} dropped the draft of a faction turn.")
