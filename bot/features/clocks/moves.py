"""Moves on clocks."""

from bot.features.clocks.trackers import Clock, Colour, Visibility
from bot.table.likeness import query_near_miss
from bot.table.refusal import Refusal
from bot.table.table import Id, Table
from bot.table.text import fold, read_name, signed, unquote
from bot.table.values import Audience
from rules import clocks


def new(
    table: Table,
    name: str,
    segments: int,
    filled: int,
    visibility: Visibility,
    colour: Colour,
    shared: bool,
) -> None:
    table.act_as_gm("start a clock")
    clock = Clock(name=read_name(name), visibility=visibility, colour=colour, shared=shared)
    clock = table.add(_sized(clock, segments, filled))
    _announce(table, clock, f"{table.me} started the clock {clock}")


def find_or_start(table: Table, name: str) -> Clock:
    """For a clock that is named in passing. A GM who names a new one starts it."""
    if not table.is_gm or table.named(Clock, name):
        return table.find(Clock, name)
    name, insists = unquote(name)
    if table.named(Clock, name):
        return table.find(Clock, name)
    if not insists:
        query_near_miss(name, [clock.name for clock in table.all(Clock)], "clock", parts=True)
    clock, table.undoable_by = table.add(Clock(name=read_name(name))), "gm"
    table.say(f"{table.me} started the clock {clock} at {clock.figures}.")
    return clock


def _sized(clock: Clock, segments: int, filled: int) -> Clock:
    if filled > segments:
        raise Refusal(f"A clock of {segments} segments cannot have {filled} filled.")
    return clock.but(segments=segments, filled=filled)


def _announce(table: Table, clock: Clock, opening: str) -> None:
    """A clock's first appearance, to as many as may know of it."""
    if clock.visibility == "veiled":
        table.say(f"{opening}.")
        opening = f"It is veiled: only GMs see {clock}"
    with table.secretly(clock.is_secret):
        table.say(f"{opening} at {clock.figures}.")
    table.show(clock)


def tick(table: Table, name: str, by: int, reason: str | None = None) -> None:
    clock = table.find(Clock, name)
    if not clock.shared:
        table.act_as_gm(f"tick {clock}", take_seat=not isinstance(name, Id))
    if not by:
        raise Refusal("Tick by a number other than 0, such as `2` or `-1`.")
    # A player is not told that a veiled clock stands still: that would give its figures away.
    blind = clock.is_secret and not table.is_gm
    if not blind and clocks.tick(clock.filled, by, clock.segments) == clock.filled:
        raise Refusal(f"{clock} stays at {clock.figures}: it can go no further that way.")
    table.show(clock)
    if blind:
        table.say(f"{table.me} ticked {clock} by {signed(by)}.")
    with table.secretly(clock.is_secret and not blind):
        table.note(reason)
    advance(table, clock, by, alone=True)


def advance(table: Table, clock: Clock, by: int, *, alone: bool = False) -> None:
    """Ticks a clock, `alone` or as part of another move, and tells only those who may know."""
    after = clock.but(filled=clocks.tick(clock.filled, by, clock.segments))
    with table.secretly(clock.is_secret):
        if after == clock:
            table.say(f"{clock} stays at {clock.figures}" + (": it is full." if by > 0 else "."))
            return
        ticked = f"{table.me} ticked {clock}: {clock.figures} → {after.figures}"
        table.say(ticked, headline=alone or f"{clock} {after.figures}")
    _save(table, clock, after)


def _save(table: Table, before: Clock, after: Clock) -> None:
    table.put(after)
    if not after.is_full or before.is_full:
        return
    with table.secretly(after.is_secret):
        table.say(f"{after} is full!", headline=True)
    table.is_news |= not after.is_secret
    following = table.get(Clock, after.then)
    if following and following.visibility == "hidden":
        table.put(after.but(then=None))
        following = table.put(following.but(visibility="open"))
        # On its own card: beside a veiled clock, the news would give the link away.
        table.say(f"The clock {following} opens at {following.figures}.", about=following)
        table.show(following)
        table.is_news = True


def edit(
    table: Table,
    name: str,
    rename: str | None,
    segments: int | None,
    filled: int | None,
    visibility: Visibility | None,
    colour: Colour | None,
    shared: bool | None,
    then: str | None,
) -> None:
    before = table.find(Clock, name)
    table.act_as_gm("edit a clock")
    segments = segments or before.segments
    after = _sized(before, segments, min(before.filled, segments) if filled is None else filled)
    after = after.but(
        name=before.name if rename is None else read_name(rename),
        visibility=visibility or before.visibility,
        colour=colour or before.colour,
        shared=before.shared if shared is None else shared,
        then=before.then if then is None else _following(table, before, then),
    )
    if after == before:
        raise Refusal(f"That changes nothing about {before}. Give an option such as `segments`.")
    if after.then not in (None, before.then) and before.is_full and after.is_full:
        raise Refusal(
            f"{before} is full already, so nothing would open. "
            "Open the other with `/clock edit` and `visibility`, or give `filled` too."
        )
    table.check_room(after)
    table.show(after)
    _tell_edit(table, before, after)
    _save(table, before, after)


def _following(table: Table, clock: Clock, name: str) -> str | None:
    if fold(name) == "none" and not table.named(Clock, name):
        return None
    following = table.find(Clock, name)
    if following.id == clock.id or following.visibility != "hidden":
        raise Refusal("`then` names another clock, a hidden one. Type `none` to remove the link.")
    return following.id


def _tell_edit(table: Table, before: Clock, after: Clock) -> None:
    """Players hear of the difference between their two views, and GMs of the whole."""
    views = Audience(), Audience(gm=True)
    public, whole = (_difference(table, before, after, audience) for audience in views)
    if public:
        table.say(public)
    if whole != public:
        with table.secretly():
            table.say(whole)


def _difference(table: Table, before: Clock, after: Clock, audience: Audience) -> str:
    old, new, view = before.seen_by(audience), after.seen_by(audience), table.seen_by(audience)
    if new is None or old == new:
        return ""
    if old is None:
        return f"{table.me} revealed the clock {new.summary(view)}"
    colour = f" · {new.colour}" if old.colour != new.colour and not new.is_masked else ""
    return f"{table.me} edited {old.summary(view)} → {new.summary(view)}{colour}"


def show(table: Table, name: str) -> None:
    table.show(table.find(Clock, name))


def delete(table: Table, name: str) -> None:
    clock = table.find(Clock, name)
    table.act_as_gm("delete a clock")
    table.remove(clock)
    with table.secretly(clock.visibility == "hidden"):
        figures = "" if clock.is_secret else f" at {clock.figures}"
        table.say(f"{table.me} deleted the clock {clock}{figures}.")
