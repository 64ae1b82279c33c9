"""Draw the pictures of dice, which become the application's emoji.

Each has its own background, so it is legible on dark and light themes. A die that counts is large
and bright, and one that does not is small and dark, so that colour is never the only difference.
"""

from math import cos, radians, sin

from PIL import Image, ImageDraw

from bot.cards.canvas import INK, PANEL, SCALE, font, png, rgb
from bot.table.faces import Face, Mark

SIZE = 128 * SCALE  # A die is drawn SCALE times too large, and `png` shrinks it to smooth edges.
DARK_DIE_SCALE = 0.82
DOUBLE_RIM_WIDTH = SIZE // 11
DARK_RIM_WIDTH = SIZE // 18
STRIKE_WIDTH = SIZE // 9
ONE_DIGIT_FONT_SIZE = 82
TWO_DIGIT_FONT_SIZE = 66
TRANSPARENT = (0, 0, 0, 0)
PALE_YELLOW = "#FBE9A6"
DARK_GREY = "#666973"

POSSIBLE_NUMBERS = {
    (10, Mark.SUCCESS): range(2, 11),
    (10, Mark.DOUBLE): [10],
    (10, Mark.CANCELLED): range(2, 11),
    (10, Mark.MISS): range(1, 10),
    (10, Mark.AGAINST): [1],
    (6, Mark.SUCCESS): [6],
    (6, Mark.PARTIAL): [4, 5],
    (6, Mark.MISS): range(1, 4),
    (6, Mark.DROPPED): range(1, 7),
    (12, Mark.KEPT): range(1, 13),
    (12, Mark.DROPPED): range(1, 13),
}
"""By a die's sides and its mark, the numbers that it can show."""

Point = tuple[float, float]


def _all_faces() -> list[Face]:
    faces = []
    for (sides, mark), numbers in POSSIBLE_NUMBERS.items():
        faces += [Face(sides, number, mark) for number in numbers]
    return faces


def _pentagon() -> list[Point]:
    """Return the corners of a pentagon that points up, and nearly fills a square from 0 to 1."""
    centre_x, centre_y = 0.5, 0.55
    radius_x, radius_y = 0.52, 0.54
    corners = []
    for degrees in range(0, 360, 360 // 5):  # Clockwise from the top.
        x = centre_x + radius_x * sin(radians(degrees))
        y = centre_y - radius_y * cos(radians(degrees))  # In a picture, y grows downward.
        corners.append((x, y))
    return corners


FACES = _all_faces()
OUTLINES = {
    6: [(0.06, 0.06), (0.94, 0.06), (0.94, 0.94), (0.06, 0.94)],
    10: [(0.5, 0.0), (1.0, 0.32), (1.0, 0.68), (0.5, 1.0), (0.0, 0.68), (0.0, 0.32)],
    12: _pentagon(),
}
"""By a die's sides, its corners in a square from 0 to 1."""
BRIGHT_COLOURS = {
    Mark.SUCCESS: "#1F8A55",
    Mark.DOUBLE: "#1F8A55",
    Mark.PARTIAL: rgb("yellow"),
    Mark.AGAINST: "#D1343A",
    Mark.KEPT: "#2F6FDB",
}


def name_of(face: Face) -> str:
    """Return the name of a die's emoji, which a screen reader reads out.

    An emoji is uploaded only if none has its name yet, so a changed drawing needs a new name.
    """
    meaning = face.mark.name.lower()
    if face.mark is Mark.AGAINST:  # A 1 that counts against the roll.
        meaning = "subtracts"
    return f"d{face.sides}_{face.number}_{meaning}"


def draw(face: Face) -> bytes:
    """Draw one die as a PNG."""
    image = Image.new("RGBA", (SIZE, SIZE), TRANSPARENT)
    pen = ImageDraw.Draw(image)
    if face.mark in BRIGHT_COLOURS:
        _draw_bright_die(pen, face)
    else:
        _draw_dark_die(pen, face)
    return png(image)


def _draw_bright_die(pen: ImageDraw.ImageDraw, face: Face) -> None:
    corners = _corners(face, scale=1)
    pen.polygon(corners, fill=BRIGHT_COLOURS[face.mark])
    ink = INK
    if face.mark is Mark.PARTIAL:  # Only a d6 has partial successes. Half its square is paler.
        top_left, top_right, _, bottom_left = corners
        pen.polygon([top_left, top_right, bottom_left], fill=PALE_YELLOW)
        ink = PANEL
    if face.mark is Mark.DOUBLE:  # It counts as two successes.
        pen.polygon(corners, outline=rgb("yellow"), width=DOUBLE_RIM_WIDTH)
    _draw_number(pen, face, ink, scale=1, weight=2)


def _draw_dark_die(pen: ImageDraw.ImageDraw, face: Face) -> None:
    # A cancelled die was a success until a 1 took it away, so it keeps a green rim.
    rim = "green" if face.mark is Mark.CANCELLED else "grey"
    pen.polygon(_corners(face, DARK_DIE_SCALE), fill=PANEL, outline=rgb(rim), width=DARK_RIM_WIDTH)
    if face.mark is Mark.CANCELLED:
        _strike_out(pen, rgb("red"))
    if face.mark is Mark.DROPPED:
        _strike_out(pen, DARK_GREY)
    # A thick dark copy under the number keeps it legible over the line that strikes it out.
    _draw_number(pen, face, PANEL, scale=DARK_DIE_SCALE, weight=7)
    _draw_number(pen, face, INK, scale=DARK_DIE_SCALE, weight=1)


def _corners(face: Face, scale: float) -> list[Point]:
    """Return the die's corners in pixels, centred, for a die that is `scale` of the full size."""
    margin = SIZE * (1 - scale) / 2
    return [(margin + x * scale * SIZE, margin + y * scale * SIZE) for x, y in OUTLINES[face.sides]]


def _strike_out(pen: ImageDraw.ImageDraw, colour: str) -> None:
    bottom_left = (0.06 * SIZE, 0.94 * SIZE)
    top_right = (0.94 * SIZE, 0.06 * SIZE)
    pen.line([bottom_left, top_right], fill=colour, width=STRIKE_WIDTH)


def _draw_number(
    pen: ImageDraw.ImageDraw, face: Face, ink: str, *, scale: float, weight: int
) -> None:
    font_size = ONE_DIGIT_FONT_SIZE if face.number < 10 else TWO_DIGIT_FONT_SIZE
    typeface = font(round(scale * font_size))
    centre_y = 0.56 if face.sides == 12 else 0.5  # A pentagon's centre is low.
    centre = (SIZE / 2, SIZE * centre_y)
    pen.text(
        centre,
        str(face.number),
        fill=ink,
        font=typeface,
        anchor="mm",  # The middle of the text, both ways.
        stroke_width=weight * SCALE,  # An outline of the same colour makes it bolder.
    )
