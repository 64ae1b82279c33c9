"""Show the dice in a text as the bot's emoji, or as text if those are not available.

A text holds each row of dice as a tag, such as `<d10 9s 4m>`, which `DICE_TAG` matches. That
example is two d10s: a 9 that is marked as a success, and a 4 that is marked as a miss.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from bot.table.faces import DICE_TAG, Face, Mark, faces_in
from bot.table.house import HouseRules, RuleOption
from bot.table.seen import Seen
from bot.table.text import escape

MOST_DICE_AS_PICTURES = 30  # in one text
MOST_ID_DIGITS = 20
NO_EMOJI: Mapping[Face, str] = {}
# Such as `<:d10_7_success:1234>`. An animated one starts with `<a:`.
CUSTOM_EMOJI = re.compile(r"<a?:(?P<name>\w+):(?P<id>\d+)>")
TEXT_FORMATS = {
    Mark.SUCCESS: "**{}**",
    Mark.DOUBLE: "**{}**×2",
    Mark.CANCELLED: "(~~{}~~)",  # A stroke alone hardly shows on a 6 or an 8.
    Mark.DROPPED: "(~~{}~~)",
}


@dataclass(frozen=True)
class CardStyle:
    """The house rule for how a table's cards show dice."""

    dice: Literal["pictures", "text"] = "pictures"


CARD_STYLE = HouseRules(
    key="looks",  # The name that the rule is stored under, so it must never change.
    title="Cards",
    default=CardStyle(),
    options=(RuleOption(name="dice", description="Show dice as pictures, or as text"),),
)


def wants_pictures(view: Seen) -> bool:
    return CARD_STYLE.at(view).dice == "pictures"


def as_text(text: str) -> str:
    """Write each row of dice in brackets, with successes in bold and lost dice struck out."""

    def row_as_text(tag: re.Match[str]) -> str:
        dice = []
        for face in faces_in(tag):
            text_format = TEXT_FORMATS.get(face.mark, "{}")
            dice.append(text_format.format(face.number))
        return "[" + ", ".join(dice) + "]"

    return DICE_TAG.sub(row_as_text, text)


def with_dice(text: str, emoji: Mapping[Face, str], *, as_pictures: bool) -> str:
    """Show the dice as pictures if there are few enough and each has one, and else all as text."""

    def row_as_emoji(tag: re.Match[str]) -> str:
        return " ".join(emoji[face] for face in faces_in(tag))

    if as_pictures and _can_show_pictures(text, emoji):
        return DICE_TAG.sub(row_as_emoji, text)
    return as_text(text)


def _can_show_pictures(text: str, emoji: Mapping[Face, str]) -> bool:
    faces: list[Face] = []
    for tag in DICE_TAG.finditer(text):
        faces += faces_in(tag)
    return len(faces) <= MOST_DICE_AS_PICTURES and all(face in emoji for face in faces)


def without_forged_dice(text: str, emoji: Mapping[Face, str]) -> str:
    """Turn any of our own emoji that a member typed into its name, so it cannot pass for a roll."""

    def as_name_if_ours(typed: re.Match[str]) -> str:
        # Compare the id as a number, since Discord ignores leading zeros.
        # Only the last digits are kept, since `int` raises an error for thousands of them.
        digits = typed["id"][-MOST_ID_DIGITS:]
        emoji_id = int(digits)
        is_ours = any(ours.endswith(f":{emoji_id}>") for ours in emoji.values())
        if is_ours:
            return escape(f":{typed['name']}:")
        return typed.group()

    return CUSTOM_EMOJI.sub(as_name_if_ours, text)
