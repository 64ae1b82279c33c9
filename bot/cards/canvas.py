"""Provide colours and fonts for pictures, which are drawn large and scaled down to smooth edges."""

import io
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFont, features

from bot.cards.parts import COLOURS

SCALE = 2
"""How many times its final size a picture is drawn. A font's `size` is its final one."""
# A picture with text has its own background, so that it is legible on dark and light themes.
PANEL = "#26272D"
INK = "#F2F3F5"
FAINT = "#B0B3BC"

# Pillow's own font covers little beyond English. These are tried next, if they are installed.
SYSTEM_FONTS = (
    "DejaVuSans.ttf",
    "NotoSans-Regular.ttf",
    "NotoSansCJK-Regular.ttc",
    "wqy-microhei.ttc",
    "NotoSansDevanagari-Regular.ttf",
    "NotoSansBengali-Regular.ttf",
    "NotoSansTamil-Regular.ttf",
    "NotoSansThai-Regular.ttf",
    "Arial Unicode.ttf",
    "arial.ttf",
    "msyh.ttc",
    "malgun.ttf",
)
SHAPED_SCRIPTS = range(0x590, 0x1100)
"""The code points from Hebrew to Georgian. Without the library Raqm, Pillow draws most of these
scripts backwards, or with their letters not joined."""
NO_CHARACTER = "\uffff"
"""Unicode reserves this code, so a font draws its sign for a missing character."""
ANY_FONT_SIZE = 16

# The square on which one character is drawn, to see whether a font has it
GLYPH_SQUARE_SIDE = 64 * SCALE
GLYPH_TOP_LEFT = (16 * SCALE, 0)

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont


@cache
def font(size: int) -> Font:
    """Return Pillow's own font at this size."""
    return ImageFont.load_default(size * SCALE)


@cache
def _system_font(file: str, size: int) -> Font | None:
    try:
        return ImageFont.truetype(file, size * SCALE)
    except OSError:
        return None


def has_system_font() -> bool:
    """Whether the machine has a font for names that are not in English."""
    return any(_system_font(file, ANY_FONT_SIZE) for file in SYSTEM_FONTS)


@lru_cache(maxsize=4096)
def _can_draw(typeface: Font, char: str) -> bool:
    """Whether the font has this character. A missing one looks the same as `NO_CHARACTER`."""
    if char == " ":  # It would seem to be missing from a font that draws `NO_CHARACTER` as a blank.
        return True
    return _glyph(typeface, char) != _glyph(typeface, NO_CHARACTER)


def _glyph(typeface: Font, char: str) -> bytes:
    """Draw one character, and return its pixels."""
    greyscale = Image.new(mode="L", size=(GLYPH_SQUARE_SIDE, GLYPH_SQUARE_SIDE))
    ImageDraw.Draw(greyscale).text(GLYPH_TOP_LEFT, char, fill="white", font=typeface)
    return greyscale.tobytes()


def lettering(name: str, size: int) -> tuple[str, Font]:
    """Return as much of a name as can be drawn, and the font to draw it in.

    The text is empty if fewer than half of the name's letters can be drawn.
    """
    letters = [char for char in name if char.isalnum()]
    for typeface in _fonts_to_try(letters, size):
        if all(_can_draw(typeface, char) for char in letters):
            return _drawable_part(name, typeface), typeface

    # No font has every letter. Split off the accents, so that "é" can at least be drawn as "e".
    own_font = font(size)
    with_accents_apart = unicodedata.normalize("NFKD", name)
    drawable = _drawable_part(with_accents_apart, own_font)
    drawable_letters = [char for char in drawable if char.isalnum()]
    if len(drawable_letters) < len(letters) / 2:
        return "", own_font
    return drawable, own_font


def _fonts_to_try(letters: list[str], size: int) -> Iterator[Font]:
    yield font(size)
    needs_shaping = any(ord(char) in SHAPED_SCRIPTS for char in letters)
    if needs_shaping and not features.check("raqm"):
        return
    for file in SYSTEM_FONTS:
        typeface = _system_font(file, size)
        if typeface:
            yield typeface


def _drawable_part(text: str, typeface: Font) -> str:
    return "".join(char for char in text if _can_draw(typeface, char)).strip()


def rgb(colour: str) -> str:
    """Turn the name of a card's colour into text for Pillow: "red" becomes "#E5484D"."""
    return f"#{COLOURS[colour]:06X}"


def png(image: Image.Image) -> bytes:
    """Scale the image down to its true size, and return it as a PNG."""
    out = io.BytesIO()
    image.reduce(SCALE).save(out, "PNG")
    return out.getvalue()
