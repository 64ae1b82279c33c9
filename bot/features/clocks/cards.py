"""Cards for one clock and for many."""

from bot.cards.buttons import Button, page_buttons
from bot.cards.headline import shortened
from bot.cards.layout import clip
from bot.cards.parts import Card, Picture
from bot.cards.words import lines
from bot.features.clocks import dials
from bot.features.clocks.trackers import Clock
from bot.table.text import escape, signed
from bot.table.tracker import View

PER_PAGE = 9

TICK = Button("clock.tick")
PAGE = Button("clock.list")


def _alt(clock: Clock) -> str:
    if clock.is_masked:
        return f"{clock.name}: a veiled clock"
    return f"{clock.name}: {clock.filled} of {clock.segments} segments filled"


def clock_card(clock: Clock, view: View) -> Card:
    state = "Veiled: only GMs see how it stands." if clock.is_masked else f"**{clock.figures}**"
    ticks = (TICK(clock.id, by, label=signed(by)) for by in (-1, 1, 2))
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
        return Card(headline=f"No clocks are running. {Clock.how_to_start}")
    last = (len(clocks) - 1) // PER_PAGE
    page = min(page, last)
    shown = clocks[page * PER_PAGE :][:PER_PAGE]
    drawn = tuple((n, c.name, c.figures, c.segments, c.filled, c.colour) for n, c in shown)
    return Card(
        headline=shortened(
            f"**Clocks**: {', '.join(f'{escape(c.name)} {c.figures}' for _, c in shown)}"
        ),
        body=lines(*(f"{number}\\. {clock.summary(view)}" for number, clock in shown)),
        rows=(page_buttons(PAGE, page, page < last),),
        footer=f"Page {page + 1} of {last + 1}" if last else "",
        picture=Picture(dials.wall, drawn, clip("; ".join(_alt(c) for _, c in shown), 1000)),
    )
