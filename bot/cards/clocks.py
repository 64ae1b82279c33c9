"""Cards for one clock and for many."""

from bot.cards import dials
from bot.cards.card import Button, Card, Picture, clip, custom_id, face, lines, page_buttons
from bot.play.clocks import Clock
from bot.play.text import escape, signed
from bot.play.view import View

PER_PAGE = 9


def _alt(clock: Clock) -> str:
    if clock.is_masked:
        return f"{clock.name}: a veiled clock"
    return f"{clock.name}: {clock.filled} of {clock.segments} segments filled"


@face.register
def _clock(clock: Clock, view: View) -> Card:
    state = "Veiled: only GMs see how it stands." if clock.is_masked else f"**{clock.figures}**"
    ticks = (Button(signed(by), custom_id("clock.tick", clock.id, by)) for by in (-1, 1, 2))
    return Card(
        title=escape(clock.name),
        body=" · ".join([state, *clock.remarks(view)]),
        rows=(tuple(ticks),),
        colour=clock.colour,
        picture=Picture(
            dials.dial, (clock.segments, clock.filled, clock.colour), _alt(clock), True
        ),
    )


def clock_list(view: View, page: int) -> Card:
    clocks = list(enumerate(view.all(Clock), 1))
    if not clocks:
        return Card("Clocks", f"No clocks are running. {Clock.how_to_start}")
    last = (len(clocks) - 1) // PER_PAGE
    page = min(page, last)
    shown = clocks[page * PER_PAGE :][:PER_PAGE]
    drawn = tuple((n, c.name, c.figures, c.segments, c.filled, c.colour) for n, c in shown)
    return Card(
        title="Clocks",
        body=lines(*(f"{number}\\. {clock.summary(view)}" for number, clock in shown)),
        rows=(page_buttons("clock.list", page, page < last),),
        footer=f"Page {page + 1} of {last + 1}" if last else "",
        picture=Picture(dials.wall, drawn, clip("; ".join(_alt(c) for _, c in shown), 1000)),
    )
