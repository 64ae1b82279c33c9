"""Turn the commands that a card names into mentions, which can be tapped."""

import re
from collections.abc import Mapping

from bot.cards.parts import Card

NOT_ESCAPED = r"(?<!\\)"  # A backtick that a member typed is escaped, so their text stays text.
NAME = r"(?P<name>[a-z]+(?: [a-z]+)?)"  # "roll" or "clock new"
OPTIONS = r"(?P<options>[a-z_]+:[^`\n]*)"  # "name:Alarm", and all else up to the closing backtick
# `/clock new` or `/clock new name:Alarm`, with the backticks.
COMMAND = re.compile(f"{NOT_ESCAPED}`/{NAME}(?: {OPTIONS})?`")


def with_tappable_commands(card: Card, ids: Mapping[str, int]) -> Card:
    """Replace each command in the card's text with a mention. `ids` has Discord's id for each.

    Tapping a mention fills in no options, so a command with options stays as text. The exception
    is a help card, which shows the mention and then the options.
    """

    def mention(match: re.Match[str]) -> str:
        as_written = match.group()
        name = match["name"]
        options = match["options"]
        if name not in ids:
            return as_written
        if not options:
            return f"</{name}:{ids[name]}>"
        if card.is_help:
            return f"</{name}:{ids[name]}> `{options}`"
        return as_written

    return card.but(
        headline=COMMAND.sub(mention, card.headline),
        plain_text=COMMAND.sub(mention, card.plain_text),
        body=COMMAND.sub(mention, card.body),
    )
