"""Draw bar charts. The bars lie on their side, which keeps the labels large on a phone."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.cards.canvas import FAINT, INK, PANEL, SCALE, font, png, rgb
from bot.cards.limits import clip
from bot.cards.parts import Picture
from bot.cards.words import percent

# In pixels of the finished picture. It is drawn `SCALE` times as large, and `png` shrinks it.
WIDTH = 640
MARGIN = 20
TITLE_TOP = 16
BARS_TOP = 62
BOTTOM_MARGIN = 10
ROW_HEIGHT = 40
BAR_HEIGHT = 26
BAR_CENTRE = 16  # below the top of its row
LABEL_GAP = 14
FONT_SIZE = 25
MARK_WIDTH = 2
MARK_RISE = 4  # The mark's line spans all the rows, shifted up by this much.

RIGHT_MIDDLE = "rm"  # as Pillow names the point by which a text is placed
EMPTY_BAR = "#35373F"
WIDEST_FIGURE = ">99.9%"
LONGEST_ALT_TEXT = 1000


class Bar(NamedTuple):
    label: str
    chance: float
    """From 0 to 1."""
    colour: str = "blue"


def chart(title: str, bars: Sequence[Bar], mark: float | None = None) -> Picture:
    """Return a chart, with an upright line at the chance `mark` if there is one.

    A full-width bar means 100%. In a chart with a mark, it means the greatest chance shown.
    """
    figures = "; ".join(f"{bar.label}: {percent(bar.chance)}" for bar in bars)
    alt_text = clip(f"{title}. {figures}", LONGEST_ALT_TEXT)
    return Picture(draw=_draw, args=(title, tuple(bars), mark), alt=alt_text)


def _draw(title: str, bars: Sequence[Bar], mark: float | None) -> bytes:
    """Return the chart as a PNG. Each row is a label, a bar and a percentage."""
    bars_bottom = BARS_TOP + ROW_HEIGHT * len(bars)
    height = bars_bottom + BOTTOM_MARGIN
    image = Image.new("RGB", (WIDTH * SCALE, height * SCALE), PANEL)
    pen = ImageDraw.Draw(image)
    typeface = font(FONT_SIZE)
    pen.text((MARGIN * SCALE, TITLE_TOP * SCALE), title, fill=FAINT, font=typeface)

    widest_label = max(typeface.getlength(bar.label) for bar in bars)
    bar_left = (MARGIN + LABEL_GAP) * SCALE + widest_label
    bar_right = (WIDTH - MARGIN - LABEL_GAP) * SCALE - typeface.getlength(WIDEST_FIGURE)
    full_width = bar_right - bar_left
    label_right = bar_left - LABEL_GAP * SCALE
    figure_right = (WIDTH - MARGIN) * SCALE
    full_width_chance = 1.0
    if mark:
        greatest_chance = max(bar.chance for bar in bars)
        full_width_chance = max(mark, greatest_chance)

    for row, bar in enumerate(bars):
        centre = (BARS_TOP + ROW_HEIGHT * row + BAR_CENTRE) * SCALE
        top = centre - BAR_HEIGHT * SCALE / 2
        bottom = centre + BAR_HEIGHT * SCALE / 2
        pen.text((label_right, centre), bar.label, fill=INK, font=typeface, anchor=RIGHT_MIDDLE)
        pen.rectangle((bar_left, top, bar_right, bottom), fill=EMPTY_BAR)
        if bar.chance > 0:
            end = bar_left + full_width * min(1, bar.chance / full_width_chance)
            pen.rectangle((bar_left, top, end, bottom), fill=rgb(bar.colour))
        figure = _short_percent(bar.chance)
        pen.text((figure_right, centre), figure, fill=INK, font=typeface, anchor=RIGHT_MIDDLE)

    if mark:
        mark_x = bar_left + full_width * mark / full_width_chance
        mark_top = (BARS_TOP - MARK_RISE) * SCALE
        mark_bottom = (bars_bottom - MARK_RISE) * SCALE
        pen.line((mark_x, mark_top, mark_x, mark_bottom), fill=INK, width=MARK_WIDTH * SCALE)
    return png(image)


def _short_percent(chance: float) -> str:
    """Write a chance as a percentage, with "<0.1%" in place of "under 0.1%"."""
    return percent(chance).replace("under ", "<").replace("over ", ">")


def evenly_spaced(values: Sequence[int], most: int = 12) -> list[int]:
    """Pick at most `most` of the values, evenly spaced."""
    step = max(1, ceil(len(values) / most))
    return list(values[::step])
