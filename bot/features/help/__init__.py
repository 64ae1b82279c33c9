"""Provide `/help`, with the page of every package that has one."""

from collections.abc import Sequence

from bot.cards.help_page import HelpPage
from bot.cards.parts import Card
from bot.features.help.cards import TOPIC, topic_card
from bot.features.help.cog import help_cog
from bot.interactions.manifest import Manifest
from bot.interactions.presses import Press, shows_card
from bot.table.rights import ANYONE


def _manifest(other_manifests: Sequence[Manifest]) -> Manifest:
    start_page = HelpPage.of(package=__name__, topic="start")  # Reads this package's help.md.
    pages = [start_page]
    for manifest in other_manifests:
        if manifest.help:
            pages.append(manifest.help)

    def card_of_pressed_topic(press: Press) -> Card:
        topic = press.args[0]  # The button's id carries its topic.
        return topic_card(pages, topic)

    return Manifest(
        order=0,  # First in `/help`.
        buttons=[shows_card(TOPIC, ANYONE, card_of_pressed_topic)],
        cogs=[help_cog(pages)],
        help=start_page,
    )


MANIFEST = _manifest  # The loader calls it with the other manifests.
