"""Provide `/help`, with the page of every package that has one."""

from collections.abc import Sequence

from bot.cards.help_page import HelpPage
from bot.features.help.cards import TOPIC, topic_card
from bot.features.help.cog import help_cog
from bot.interactions.manifest import Manifest
from bot.interactions.presses import shows_card
from bot.table.rights import ANYONE


def _manifest(others: Sequence[Manifest]) -> Manifest:
    start = HelpPage.of(__name__, "start")
    pages = [start, *(other.help for other in others if other.help)]
    turning = shows_card(TOPIC, ANYONE, lambda press: topic_card(pages, press.args[0]))
    games = {x.house_rules.title: x.help for x in others if x.house_rules and x.help}
    return Manifest(order=0, buttons=[turning], cogs=[help_cog(pages, games)], help=start)


MANIFEST = _manifest
