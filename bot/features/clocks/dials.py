"""Draw clocks as pictures. A dial is a rim around a face, which spokes cut into segments."""

import unicodedata
from functools import lru_cache
from itertools import groupby
from math import ceil, cos, radians, sin
from textwrap import wrap
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.cards.canvas import FAINT, INK, PANEL, SCALE, Font, font, lettering, png, rgb

# One grey at three opacities, which shows on Discord's dark and light themes alike.
FAINT_GREY = (139, 141, 152, 64)
GREY = (139, 141, 152, 255)
TRANSPARENT = (139, 141, 152, 0)

TWELVE_O_CLOCK = -90  # Pillow measures degrees clockwise from three o'clock.
MAX_SEGMENTS_WITHOUT_HUB = 8  # More spokes would run together at the centre.

# The proportions of a dial
RIMS_ACROSS_DIAL = 40  # The rim is a fortieth as wide as the dial.
FACE_INSET_IN_RIMS = 2.2
HUB_RADII_ACROSS_DIAL = 9
THINNEST_SPOKE = 2  # pixels, before the picture is scaled down

# Lengths are in pixels of the finished picture, which is drawn `SCALE` times as large.
SINGLE_DIAL_SIZE = 256
GRID_DIAL_SIZE = 150
CELL_WIDTH = 240
CELL_HEIGHT = 270
HEADING_HEIGHT = 48
GRID_MARGIN = 16
GRID_EXTRA_HEIGHT = 14  # Room for the top margin. The cells have blank space of their own below.
CAPTION_MARGIN = 6
CAPTION_LINE_HEIGHT = 27
GAP_FROM_DIAL_TO_FIGURES = 8
GAP_FROM_DIAL_TO_CAPTION = 48
HEADING_FONT_SIZE = 28
FIGURES_FONT_SIZE = 32
CAPTION_FONT_SIZE = 23

MIN_COLUMNS = 2
MAX_COLUMNS = 3
LETTERS_PER_CAPTION_LINE = 18
WIDE_LETTERS_PER_CAPTION_LINE = 10  # Chinese, Japanese and Korean


@lru_cache(maxsize=128)
def dial(segments: int, filled: int, colour: str) -> bytes:
    """Draw one clock as a PNG. A clock whose figures are secret is passed with 0 segments."""
    return png(_dial_image(SINGLE_DIAL_SIZE * SCALE, segments, filled, colour))


def _dial_image(size: int, segments: int, filled: int, colour: str) -> Image.Image:
    """Draw a dial on a transparent square. With no segments, it shows a question mark."""
    image = Image.new("RGBA", (size, size), TRANSPARENT)
    pen = ImageDraw.Draw(image)
    middle = size / 2
    rim_width = size // RIMS_ACROSS_DIAL

    inset = FACE_INSET_IN_RIMS * rim_width
    face_box = (inset, inset, size - inset, size - inset)
    pen.ellipse(face_box, fill=FAINT_GREY)
    if not segments:
        finished_size = size // SCALE  # `font` multiplies by `SCALE` itself.
        half_height_font = font(finished_size // 2)
        # Pillow's anchor "mm" is the centre of the text.
        pen.text((middle, middle), "?", fill=GREY, font=half_height_font, anchor="mm")
    elif filled:
        end_angle = TWELVE_O_CLOCK + 360 * filled / segments
        pen.pieslice(face_box, start=TWELVE_O_CLOCK, end=end_angle, fill=rgb(colour))

    _draw_spokes(pen, segments=segments, filled=filled, middle=middle, rim_width=rim_width)

    if segments > MAX_SEGMENTS_WITHOUT_HUB:
        radius = size / HUB_RADII_ACROSS_DIAL
        hub_box = (middle - radius, middle - radius, middle + radius, middle + radius)
        pen.ellipse(hub_box, fill=TRANSPARENT, outline=GREY, width=rim_width // 2)

    rim_box = (0, 0, size - 1, size - 1)
    # The extra pixel overlaps the tips of the spokes.
    pen.ellipse(rim_box, outline=rgb(colour), width=rim_width + 1)
    return image


def _draw_spokes(
    pen: ImageDraw.ImageDraw, *, segments: int, filled: int, middle: float, rim_width: int
) -> None:
    """Draw a line from the centre to the rim before each segment, clockwise from the top."""
    spoke_length = middle - rim_width
    two_thirds_of_rim = 2 * rim_width // 3
    spoke_width = max(THINNEST_SPOKE, two_thirds_of_rim)
    for spoke in range(segments):
        angle = radians(360 * spoke / segments)
        rightward = spoke_length * sin(angle)
        upward = spoke_length * cos(angle)
        line = [(middle, middle), (middle + rightward, middle - upward)]
        # Between two filled segments, the spoke is a gap cut out of the colour.
        is_between_filled_segments = 0 < spoke < filled or filled == segments
        if is_between_filled_segments:
            pen.line(line, fill=TRANSPARENT, width=rim_width)
        else:
            pen.line(line, fill=GREY, width=spoke_width)


class Dial(NamedTuple):
    """What `dial_grid` needs to draw one clock."""

    number: int
    name: str
    figures: str
    """The text under the dial, such as 2/8."""
    segments: int
    filled: int
    colour: str
    group: str


class _Group(NamedTuple):
    name: str
    dials: list[Dial]

    def height(self, columns: int) -> int:
        rows = ceil(len(self.dials) / columns)
        if self.name:
            return HEADING_HEIGHT + rows * CELL_HEIGHT
        return rows * CELL_HEIGHT


@lru_cache(maxsize=32)
def dial_grid(*dials: Dial) -> bytes:
    """Draw dials in rows as a PNG. Those of one group must be passed next to each other.

    Each is numbered as in the card's text, so that it can be found even if no font draws its name.
    """
    groups = []
    for name, dials_in_group in groupby(dials, key=lambda clock: clock.group):
        groups.append(_Group(name, list(dials_in_group)))
    largest_group_size = max(len(group.dials) for group in groups)
    columns = min(MAX_COLUMNS, max(MIN_COLUMNS, largest_group_size))

    width = columns * CELL_WIDTH
    height = sum(group.height(columns) for group in groups) + GRID_EXTRA_HEIGHT
    image = Image.new("RGBA", (width * SCALE, height * SCALE), PANEL)
    top = GRID_MARGIN
    for group in groups:
        _draw_group(image, group, columns=columns, top=top)
        top += group.height(columns)
    return png(image)


def _draw_group(image: Image.Image, group: _Group, *, columns: int, top: int) -> None:
    first_row_top = top + HEADING_HEIGHT if group.name else top
    if group.name:
        # `lettering` chooses a font, and drops the characters that it cannot draw.
        title, title_font = lettering(group.name, HEADING_FONT_SIZE)
        title = _shorten_to_width(title, title_font, columns * CELL_WIDTH - 2 * GRID_MARGIN)
        pen = ImageDraw.Draw(image)
        pen.text((GRID_MARGIN * SCALE, top * SCALE), title, fill=INK, font=title_font)
    for index, clock in enumerate(group.dials):
        row, column = divmod(index, columns)
        cell_centre = column * CELL_WIDTH + CELL_WIDTH // 2
        cell_top = first_row_top + row * CELL_HEIGHT
        _draw_cell(image, clock, centre=cell_centre * SCALE, top=cell_top * SCALE)


def _draw_cell(image: Image.Image, clock: Dial, *, centre: int, top: int) -> None:
    """Draw a dial with its figures and its caption below. `centre` and `top` are scaled already."""
    size = GRID_DIAL_SIZE * SCALE
    dial_image = _dial_image(size, clock.segments, clock.filled, clock.colour)
    image.alpha_composite(dial_image, dest=(centre - size // 2, top))
    dial_bottom = top + size

    pen = ImageDraw.Draw(image)
    figures_top = dial_bottom + GAP_FROM_DIAL_TO_FIGURES * SCALE
    figures_font = font(FIGURES_FONT_SIZE)
    # Pillow's anchor "ma" is the middle of the text's top edge.
    pen.text((centre, figures_top), clock.figures, fill=INK, font=figures_font, anchor="ma")

    name, name_font = lettering(clock.name, CAPTION_FONT_SIZE)
    line_top = dial_bottom + GAP_FROM_DIAL_TO_CAPTION * SCALE
    for line in _caption_lines(clock.number, name):
        text = _shorten_to_width(line, name_font, CELL_WIDTH - 2 * CAPTION_MARGIN)
        pen.text((centre, line_top), text, fill=FAINT, font=name_font, anchor="ma")
        line_top += CAPTION_LINE_HEIGHT * SCALE


def _caption_lines(number: int, name: str) -> list[str]:
    has_wide_letters = any(unicodedata.east_asian_width(char) == "W" for char in name)
    if has_wide_letters:
        line_length = WIDE_LETTERS_PER_CAPTION_LINE
    else:
        line_length = LETTERS_PER_CAPTION_LINE
    return wrap(f"{number}. {name}", line_length, max_lines=2, placeholder="...")


def _shorten_to_width(text: str, text_font: Font, width: int) -> str:
    """Cut the text short with "..." until it fits `width`, in pixels of the finished picture."""
    while text_font.getlength(text) > width * SCALE:
        without_dots = text.removesuffix("...")
        text = without_dots[:-1] + "..."
    return text
