"""What the pictures share. They are drawn large and scaled down, which smooths the edges."""

import io
from functools import cache

from PIL import Image, ImageFont

from bot.cards.parts import COLOURS

SCALE = 2
# Pictures with text bring their own ground, so that they read on dark and light themes alike.
PANEL, INK, FAINT = "#26272D", "#F2F3F5", "#B0B3BC"

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont


@cache
def font(size: int) -> Font:
    return ImageFont.load_default(size * SCALE)


@cache
def can_draw(char: str) -> bool:
    """Pillow's own font covers little beyond English, and draws a box for the rest."""
    return char == " " or bytes(font(12).getmask(char)) != bytes(font(12).getmask("\uffff"))


def rgb(colour: str) -> str:
    return f"#{COLOURS[colour]:06X}"


def png(image: Image.Image) -> bytes:
    out = io.BytesIO()
    image.reduce(SCALE).save(out, "PNG")
    return out.getvalue()
