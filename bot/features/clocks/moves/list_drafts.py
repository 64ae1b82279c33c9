"""Let a GM draft a list of clocks in private, change it, and then add them all at once.

Players know nothing of a hidden clock. They see a veiled clock's name, but not how full it is.
Both kinds count as `is_secret`. In a reply, `verdict` writes the headline and `change` a row.
"""

from collections.abc import Sequence
from functools import partial
from itertools import groupby, pairwise

from bot.features.clocks.moves.list_text import read_clocks
from bot.features.clocks.moves.lookup import read_group, require_free_name_and_room
from bot.features.clocks.trackers import Clock, ListDraft, ListedClock, Visibility
from bot.table.move import rehearse
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.text import bold, count, escape, quote
from bot.table.values import PLAYERS


def start_draft(table: Table, text: str, visibility: Visibility, *, everywhere: bool) -> None:
    """Store a typed list and show it to the GM alone, for `/clock add`.

    `visibility` applies to each clock that is typed without its own. With `everywhere`, every scene
    has the clocks.
    """
    table.require_or_become_gm("add clocks")
    clocks = _read_list(table, text, visibility)
    draft = ListDraft(clocks=clocks, usual_visibility=visibility, everywhere=everywhere)
    _save_and_show(table, draft)
    _point_out_hidden_groups(table, clocks)
    with table.secretly():
        table.to_history.verdict(f"{table.me} drafted a list of clocks.")


def _point_out_hidden_groups(table: Table, clocks: Sequence[ListedClock]) -> None:
    """Tell the GM of each visible clock that was kept out of the group before it.

    In a typed list, a clock usually takes the group of the one before. But if all of that group's
    clocks are hidden, this would give the group's name away, so the clock gets no group.
    """
    all_groups = {clock.group for clock in clocks if clock.group}
    public_groups = {clock.group for clock in clocks if clock.visibility != "hidden"}
    hidden_groups = all_groups - public_groups
    for previous, clock in pairwise(clocks):
        has_left_hidden_group = previous.group in hidden_groups and not clock.group
        if has_left_hidden_group and clock.visibility != "hidden":
            table.to_actor.words(
                f"{bold(clock.name)} is in no group, or players would read {quote(previous.group)}."
            )


def change(table: Table, draft_id: str, text: str) -> None:
    """Replace a draft's list with what was typed in the Change form."""
    draft = find_draft(table, draft_id)
    clocks = _read_list(table, text, default_visibility=draft.usual_visibility)
    _save_and_show(table, draft.but(clocks=clocks))
    with table.secretly():
        table.to_history.verdict(f"{table.me} changed a drafted list of clocks.")


def _read_list(table: Table, text: str, default_visibility: Visibility) -> tuple[ListedClock, ...]:
    clocks = []
    for clock in read_clocks(text, default_visibility):
        group = _group_as_spelt_here(table, clock)
        clocks.append(clock.but(group=group))
    return tuple(clocks)


def _group_as_spelt_here(table: Table, clock: ListedClock) -> str:
    """Return the clock's group in the spelling that the table's other clocks use."""
    if not clock.group:
        return ""
    return read_group(table, clock.group)


def _save_and_show(table: Table, draft: ListDraft) -> None:
    # Try it on a copy of the table, to refuse now anything that Publish would refuse later.
    rehearse(table, partial(_start_clocks, draft=draft))
    stored_draft = table.put(draft)
    table.show(stored_draft, private=True)
    table.to_actor.verdict(f"{draft.headline}. Nothing is added until **Publish**.")
    table.entry.forbid_undo()  # `/undo` passes over a draft, to the last move that changed play.


def find_draft(table: Table, draft_id: str) -> ListDraft:
    draft = table.get(ListDraft, draft_id)
    if draft is None or draft.scene != table.scene:
        raise Refusal("That draft is published already, or no longer here. See `/clock list`.")
    return draft


def publish(table: Table, draft_id: str, fingerprint: str) -> None:
    """Start the draft's clocks. Refuse if the draft differs from what the pressed card showed."""
    draft = find_draft(table, draft_id)
    table.require_as_shown(draft, pressed=fingerprint, present=draft.fingerprint)
    table.entry.leave_undo_to_gms()
    table.remove(draft)
    _start_clocks(table, draft)
    table.reply.send_as_new_message()  # The pressed card is private, and players must see this.


def _start_clocks(table: Table, draft: ListDraft) -> None:
    """Store the draft's clocks. List the visible ones for the players, and all for the GMs."""
    new_clocks = []
    for listed_clock in draft.clocks:
        # Look it up again: since drafting, another clock may have set the spelling, even one
        # earlier in this list.
        group = _group_as_spelt_here(table, listed_clock)
        clock = Clock(
            name=listed_clock.name,
            filled=listed_clock.filled,
            segments=listed_clock.segments,
            group=group,
            visibility=listed_clock.visibility,
            everywhere=draft.everywhere,
        )
        require_free_name_and_room(table, clock)
        new_clocks.append(table.put(clock))

    public_clocks = []
    for clock in new_clocks:
        public_clock = clock.seen_by(PLAYERS)
        if public_clock:
            public_clocks.append(public_clock)
    _report_added(table, public_clocks)
    if any(clock.is_secret for clock in new_clocks):
        with table.secretly():
            _report_added(table, new_clocks)


def _report_added(table: Table, clocks: Sequence[Clock]) -> None:
    """List the clocks in the order typed, with a heading over each run of clocks in one group."""
    if not clocks:
        return
    table.say.verdict(f"{table.me} added {count(len(clocks), 'clock')}.")
    for group, clocks_in_group in groupby(clocks, key=lambda clock: clock.group):
        if group:
            table.say.change(f"__{escape(group)}__")  # Underlined, as a heading.
        for clock in clocks_in_group:
            row = f"{clock} {clock.figures}"
            # A player's copy of a veiled clock is masked: its figures read "veiled" already.
            if clock.is_secret and not clock.is_masked:
                row += f" · {clock.visibility}"
            table.say.change(row)
