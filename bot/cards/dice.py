"""Show the dice in a text as the application's emoji, or as text where those cannot be had."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from bot.table.faces import DICE_TAG, Face, Mark, faces_in
from bot.table.house import HouseRules, RuleOption
from bot.table.seen import Seen
from bot.table.text import escape

MOST_PICTURES = 30
MOST_DIGITS = 20  # of an id
NO_EMOJI: Mapping[Face, str] = {}
EMOJI_ID = re.compile(r"<a?:(?P<name>\w+):(?P<id>\d+)>")
WRITTEN = {
    Mark.SUCCESS: "**{}**",
    Mark.DOUBLE: "**{}**×2",
    Mark.CANCELLED: "(~~{}~~)",  # A stroke alone hardly shows on a 6 or an 8.
    Mark.DROPPED: "(~~{}~~)",
}


@dataclass(frozen=True)
class CardStyle:
    """This house rule chooses how a table's cards show dice."""

    dice: Literal["pictures", "text"] = "pictures"


CARD_STYLE = HouseRules(
    key="looks",
    title="Cards",
    default=CardStyle(),
    options=(RuleOption("dice", "Show dice as pictures, or as text"),),
)


def wants_pictures(view: Seen) -> bool:
    """Tell whether the table shows its dice as pictures."""
    return CARD_STYLE.at(view).dice == "pictures"


def as_text(text: str) -> str:
    """Write each row of dice in brackets, with successes in bold and lost dice struck out."""

    def written(tag: re.Match[str]) -> str:
        dice = (WRITTEN.get(face.mark, "{}").format(face.number) for face in faces_in(tag))
        return f"[{', '.join(dice)}]"

    return DICE_TAG.sub(written, text)


def with_dice(text: str, emoji: Mapping[Face, str], *, as_pictures: bool) -> str:
    """Show the dice as pictures if there are few enough and each has one, and else all as text."""
    faces = [face for tag in DICE_TAG.finditer(text) for face in faces_in(tag)]
    if as_pictures and len(faces) <= MOST_PICTURES and all(face in emoji for face in faces):
        return DICE_TAG.sub(lambda tag: " ".join(emoji[face] for face in faces_in(tag)), text)
    return as_text(text)


def without_forged_dice(text: str, emoji: Mapping[Face, str]) -> str:
    """Turn any of our own emoji that a member typed into its name, so it cannot pass for a roll."""

    def harmless(typed: re.Match[str]) -> str:
        # As a number, since Discord ignores leading zeros.
        emoji_id = int(typed["id"][-MOST_DIGITS:])
        is_ours = any(each.endswith(f":{emoji_id}>") for each in emoji.values())
        return escape(f":{typed['name']}:") if is_ours else typed[0]

    return EMOJI_ID.sub(harmless, text)
