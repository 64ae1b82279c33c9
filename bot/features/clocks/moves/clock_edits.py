"""Start, change and delete clocks.

Players see an open clock, only the name of a veiled one, and nothing of a hidden one. When a clock
fills, its sealed text is made public, it beats its rival in a race, and its hidden next clock
becomes open. While `awaits_post` is set, some of that still waits for a GM to press Post.
"""

from bot.features.clocks.moves.clock_options import (
    ClockOptions,
    read_clock_name,
    read_linked_clock,
    read_owner,
    with_options,
)
from bot.features.clocks.moves.clock_ticks import offer_to_become_gm, save_change
from bot.features.clocks.moves.edit_report import report_edit
from bot.features.clocks.moves.lookup import (
    clocks_by_typed_name,
    find_clock,
    is_owned_by_actor,
    require_free_name_and_room,
)
from bot.features.clocks.moves.secrecy import refuse_secrecy_word_in_name
from bot.features.clocks.trackers import Clock
from bot.table.character import character_in_play
from bot.table.refusal import Refusal
from bot.table.table import Id, Table, WholeName
from bot.table.text import fold, read_name, unquote
from bot.table.typed import refuse_near_miss
from bot.table.values import Person

OPTIONS_FOR_OWNERS = {"rename", "colour"}


def new(table: Table, name: str, options: ClockOptions) -> None:
    """Start a clock, for `/clock new`. A player may start only an open one of their own."""
    assert options.visibility is not None, "the command has a default for it"
    # Whoever names an open clock "Traitor (secret)" probably meant to hide it.
    refuse_secrecy_word_in_name(name, options.visibility)
    clock = Clock(name=read_clock_name(name))
    owner = None
    if options.owner:
        owner = read_owner(table, options.owner)

    if _is_players_own_clock(table, options, owner):
        if owner is None:
            owner = character_in_play(table, table.me)
        clock = clock.but(owner=owner, is_started_by_owner=True)
        offer_to_become_gm(table)  # Adds a Become GM button, if the table never had a GM.
    else:
        table.require_or_become_gm("start a clock that is not an open one of their own")

    clock = with_options(table, clock, options)
    refuse_hiding_from_owner(table, clock)
    require_free_name_and_room(table, clock)
    clock = table.put(clock)
    _report_start(table, clock)
    table.show(clock)


def _is_players_own_clock(table: Table, options: ClockOptions, owner: Person | None) -> bool:
    """Whether a player is starting an open clock for themselves, which needs no GM."""
    # At a table that never had a GM, a channel's manager who starts a clock becomes the GM.
    will_be_first_gm = table.never_had_gm and table.actor.manages_channel
    if table.is_gm or will_be_first_gm:
        return False
    if options.visibility != "open" or options.everywhere:
        return False
    return owner is None or owner.member == table.me.member


def refuse_hiding_from_owner(table: Table, clock: Clock) -> None:
    """Refuse a hidden clock that a player owns. An NPC or a GM may own one."""
    owner = clock.owner
    if clock.visibility != "hidden" or owner is None or owner.is_npc:
        return
    if owner.member in table.gm_ids:
        return
    raise Refusal(
        f"{owner} could neither see nor tick a hidden clock, and so cannot own {clock}. "
        "Make it `veiled`, or give it `owner:none`."
    )


def _report_start(table: Table, clock: Clock) -> None:
    announcement = f"{table.me} starts the clock {clock}"
    if clock.visibility == "veiled":
        table.say.verdict(f"{announcement}, veiled")
        with table.secretly():
            table.say.verdict(f"Only GMs see {clock}, **{clock.figures}**")
    else:
        with table.secretly(clock.visibility == "hidden"):
            table.say.verdict(f"{announcement}, **{clock.figures}**")


def find_or_start(table: Table, typed: str) -> Clock:
    """Find the clock that another command's option names. A GM who names a new one starts it.

    A new name that looks like a mistake is refused, unless it is typed in quotes.
    """
    known_names = {fold(spelling) for spelling in clocks_by_typed_name(table)}
    # Quotes can be part of a clock's name, so look for it with them first, and then without.
    if not table.is_gm or fold(typed) in known_names:
        return find_clock(table, typed)
    name, is_quoted = unquote(typed)
    if fold(name) in known_names:
        return find_clock(table, name)
    if not is_quoted:
        is_start_of_known_name = any(known.startswith(fold(name)) for known in known_names)
        if is_start_of_known_name:
            return find_clock(table, name)
        refuse_secrecy_word_in_name(name, visibility="open")
        clock_names = [clock.name for clock in table.all(Clock)]
        # With `parts`, "Alarm" is a near miss for "Silent alarm", just as a typo would be.
        refuse_near_miss(name, clock_names, what="clock", parts=True)
    clock = table.add(Clock(name=read_name(name)))
    table.entry.leave_undo_to_gms()  # The new clock is the GM's, so no player may undo it.
    table.say.words(f"{clock} is a new clock, at {clock.figures}.")
    return clock


def edit(table: Table, name: str, options: ClockOptions) -> None:
    """Change a clock's settings, for `/clock edit`. Its owner may only rename and recolour it."""
    before = find_clock(table, name)
    if not _is_edit_by_owner(table, before, options):
        # This completes the refusal "Only a GM can …".
        table.require_or_become_gm("edit a clock. Its owner can use only `rename` and `colour`")

    after = with_options(table, before, options)
    if options.rename:
        refuse_secrecy_word_in_name(options.rename, after.visibility)
    if options.rival is not None:
        rival = read_linked_clock(table, options.rival)
        after = _set_rival(table, after, rival)
    after = _restarted_if_repeating(after, was_full=before.is_full)
    after = _without_needless_post(after)

    _check_edit(table, before, after)
    table.show(after)
    report_edit(table, before, after)
    # Lowering `segments` may fill it by accident. Its sealed text and next clock then await a Post.
    is_filled_on_purpose = options.filled is not None
    save_change(table, before, after, applies_effects_now=is_filled_on_purpose)


def _restarted_if_repeating(clock: Clock, *, was_full: bool) -> Clock:
    """Empty a full clock that repeats. If the edit filled it, add to `laps`."""
    starts_again = clock.restarts_when_full and clock.is_full
    if not starts_again:
        return clock
    if was_full:
        return clock.but(filled=0)
    return clock.but(filled=0, laps=clock.laps + 1)


def _without_needless_post(clock: Clock) -> Clock:
    """Stop waiting for a GM's Post if the edit has left nothing to post."""
    if clock.sealed_text or clock.has_race_ended or clock.next_clock_id:
        return clock
    return clock.but(awaits_post=False)


def _is_edit_by_owner(table: Table, clock: Clock, options: ClockOptions) -> bool:
    """Whether a player is renaming or recolouring an open clock that they own."""
    if table.is_gm or clock.is_secret:
        return False
    return is_owned_by_actor(table, clock) and options.names_in_use.issubset(OPTIONS_FOR_OWNERS)


def _set_rival(table: Table, clock: Clock, rival: Clock | None) -> Clock:
    """Return the clock with its rival set or cleared, and store the other clocks that change.

    A race has only two clocks, so any former rival of either is left with no rival.
    """
    racers = [clock]
    if rival:
        if rival.id == clock.id or rival.is_full or clock.is_full:
            raise Refusal(
                "`rival` names another clock, and neither may be full. `none` ends the race."
            )
        racers.append(rival)
    for racer in racers:
        former_rival = table.get(Clock, racer.rival_id)
        if former_rival and former_rival.id != clock.id:  # The caller stores `clock` itself.
            _take_out_of_race(table, former_rival)
    if rival is None:
        return clock.but(rival_id=None, race_result="")
    table.put(rival.but(rival_id=clock.id, race_result=""))
    return clock.but(rival_id=rival.id, race_result="")


def _take_out_of_race(table: Table, clock: Clock) -> None:
    """Store the clock with no rival. If it won and it repeats, it now starts its next lap."""
    freed = clock.but(rival_id=None, race_result="")
    table.put(_restarted_if_repeating(freed, was_full=True))


def _check_edit(table: Table, before: Clock, after: Clock) -> None:
    """Refuse an edit that changes nothing, or that leaves the clock invalid."""
    if after == before:
        raise Refusal(f"That changes nothing about {before}. Give an option such as `segments`.")
    _refuse_new_effects_on_full_clock(before, after)
    if after.owner != before.owner or after.visibility != before.visibility:
        refuse_hiding_from_owner(table, after)
    _require_links_equally_everywhere(table, after)
    # A clock's slot is its name, and whether it is hidden.
    may_clash_with_another = after.slot != before.slot or after.everywhere != before.everywhere
    if may_clash_with_another:
        require_free_name_and_room(table, after)


def _refuse_new_effects_on_full_clock(before: Clock, after: Clock) -> None:
    """Refuse a new next clock or sealed text on a clock that is full already.

    Both take effect at the moment when it fills, or at a Post that is still to come.
    """
    has_new_next = after.next_clock_id is not None and after.next_clock_id != before.next_clock_id
    has_new_text = after.sealed_text != "" and after.sealed_text != before.sealed_text
    stays_full = before.is_full and after.is_full
    is_too_late = stays_full and not after.awaits_post
    if is_too_late and (has_new_next or has_new_text):
        raise Refusal(
            f"{before} is full already, so nothing would open. "
            "Open the other with `/clock edit` and `visibility`, or give `filled` too."
        )


def _require_links_equally_everywhere(table: Table, clock: Clock) -> None:
    """Refuse to link, as rival or next clock, a clock of one scene and a clock of every scene.

    The first would be out of reach when the second fills in another scene.
    """
    if not table.is_gm:  # A player cannot change a link, and the refusal might name a hidden clock.
        return
    for other in table.in_any_scene(Clock):
        is_linked = (
            other.id in (clock.next_clock_id, clock.rival_id) or other.next_clock_id == clock.id
        )
        if is_linked and other.everywhere != clock.everywhere:
            raise Refusal(
                f"{clock} and {other} are linked, so both are `everywhere` or neither is."
            )


def show(table: Table, name: str) -> None:
    table.show(find_clock(table, name))


def delete(table: Table, name: str) -> None:
    """Delete a clock, as a GM or as the player who started and owns it."""
    if not isinstance(name, Id):  # A button passes an `Id`, and a command a typed name.
        # Match the whole name, or deleting "Alarm" a second time would delete "Alarm bells".
        name = WholeName(name)
    clock = find_clock(table, name)
    may_delete_without_gm = clock.is_started_by_owner and is_owned_by_actor(table, clock)
    if not may_delete_without_gm:
        table.require_or_become_gm("delete a clock")
    table.remove(clock)
    rival = table.get(Clock, clock.rival_id)
    # A race that has ended keeps its result, until a GM gives the other clock `rival:none`.
    if rival and not rival.has_race_ended:
        _take_out_of_race(table, rival)
    # An undo is refused if the rival has changed since. A player who tried it would so learn that
    # a hidden rival had been ticked.
    if clock.rival_id:
        table.entry.leave_undo_to_gms()
    with table.secretly(clock.visibility == "hidden"):
        if clock.is_secret:
            table.say.verdict(f"{table.me} deleted the clock {clock}.")
        else:
            table.say.verdict(f"{table.me} deleted the clock {clock} at {clock.figures}.")
