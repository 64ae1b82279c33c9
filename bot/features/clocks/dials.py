"""Clocks as pictures."""

import unicodedata
from functools import lru_cache
from math import cos, radians, sin
from textwrap import wrap

from PIL import Image, ImageDraw

from bot.cards.drawing import FAINT, INK, PANEL, SCALE, can_draw, font, png, rgb

EMPTY, RIM, CLEAR = (139, 141, 152, 64), (139, 141, 152, 255), (139, 141, 152, 0)
COLUMNS, CELL, CELL_HEIGHT, LISTED_DIAL = 3, 240, 270, 150


def _dial(size: int, segments: int, filled: int, colour: str) -> Image.Image:
    """On a clear ground, in tones that show on both themes. No segments means veiled."""
    image = Image.new("RGBA", (size, size), CLEAR)
    pen, middle, rim = ImageDraw.Draw(image), size / 2, size // 40
    box = (2.2 * rim, 2.2 * rim, size - 2.2 * rim, size - 2.2 * rim)
    pen.ellipse(box, EMPTY)
    if not segments:
        pen.text((middle, middle), "?", RIM, font(size // 2 // SCALE), anchor="mm")
    elif filled:
        pen.pieslice(box, -90, -90 + 360 * filled / segments, rgb(colour))
    for spoke in range(segments):
        angle = radians(360 * spoke / segments)
        end = middle + (middle - rim) * sin(angle), middle - (middle - rim) * cos(angle)
        ink, width = (
            (CLEAR, rim)
            if 0 < spoke < filled or filled == segments
            else (RIM, max(2, 2 * rim // 3))
        )
        pen.line([(middle, middle), end], ink, width)
    if segments > 8:  # Spokes this close would run together at the centre.
        hub = size / 9
        pen.ellipse((middle - hub, middle - hub, middle + hub, middle + hub), CLEAR, RIM, rim // 2)
    pen.ellipse((0, 0, size - 1, size - 1), outline=rgb(colour), width=rim + 1)
    return image


@lru_cache(maxsize=128)
def dial(segments: int, filled: int, colour: str) -> bytes:
    return png(_dial(256 * SCALE, segments, filled, colour))


@lru_cache(maxsize=32)
def wall(*clocks: tuple[int, str, str, int, int, str]) -> bytes:
    """Dials in rows. Each has its number in the text, for names that the font cannot draw."""
    columns, rows = min(COLUMNS, max(2, len(clocks))), -(-len(clocks) // COLUMNS)
    image = Image.new("RGBA", (columns * CELL * SCALE, (rows * CELL_HEIGHT + 14) * SCALE), PANEL)
    pen = ImageDraw.Draw(image)
    for index, (number, name, figures, segments, filled, colour) in enumerate(clocks):
        row, column = divmod(index, COLUMNS)
        x, y = (column * CELL + CELL // 2) * SCALE, (row * CELL_HEIGHT + 16) * SCALE
        size = LISTED_DIAL * SCALE
        image.alpha_composite(_dial(size, segments, filled, colour), (x - size // 2, y))
        pen.text((x, y + size + 8 * SCALE), figures, INK, font(32), anchor="ma")
        caption = wrap(f"{number}. {_drawable(name)}", 18, max_lines=2, placeholder="...")
        for line, words in enumerate(caption):
            while font(23).getlength(words) > (CELL - 12) * SCALE:
                words = words.removesuffix("...")[:-1] + "..."
            pen.text((x, y + size + (48 + 27 * line) * SCALE), words, FAINT, font(23), anchor="ma")
    return png(image)


def _drawable(name: str) -> str:
    """Without its accents and emoji; or not at all, if that would leave too little of it."""
    drawn = "".join(filter(can_draw, unicodedata.normalize("NFKD", name))).strip()
    return drawn if 2 * sum(map(str.isalnum, drawn)) >= sum(map(str.isalnum, name)) else ""
