"""A client stops drawing a text after 199 formatted pieces, so a long card goes on in another."""

import re

import pytest

from bot.cards.limits import MAX_PIECES, count_formatted_pieces, pages
from tests.support.limits import formatted_pieces


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (r"plain \*\* text → 3", 0),
        ("[**9**, (~~1~~), 4]", 2),
        ("- **<@1>** `a ** b` <t:5:R>", 5),
        ("✅ **[Link](https://example.org)**\n**ID**: `1`", 5),
    ],
)
def test_what_counts_as_a_piece(text, count):
    assert count_formatted_pieces(text) == count


def test_one_long_row_of_dice_breaks_between_dice():
    made = pages(", ".join(["**9**"] * 400))
    assert [count_formatted_pieces(page) for page in made] == [
        MAX_PIECES,
        MAX_PIECES,
        400 - 2 * MAX_PIECES,
    ]


async def test_twenty_npcs_with_twenty_dice_each_are_all_shown(gm):
    await gm("/npc add name:Rat count:20")
    called = await gm("/call roll:20 who:Rat", dice=[9] * 400)
    bodies = [embed.description for message in called.messages for embed in message.embeds]
    assert len(re.findall(r"\*\*9\*\*", "".join(bodies))) == 400
    assert max(map(formatted_pieces, bodies)) <= 199


async def test_a_history_of_large_pools_is_one_message(ana):
    for _ in range(6):
        await ana("/wod pool:40", dice=[9] * 40)
    (message,) = (await ana("/history")).messages
    body = message.embeds[0].description
    assert formatted_pieces(body) <= 199 and body.count("40 successes") == 6
