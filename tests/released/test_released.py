"""What an earlier release stored opens whole, and plays on."""

import json
import re
import shutil
from math import inf

import pytest

from bot.cards.buttons import Shown
from bot.cards.parts import Card
from bot.catalog import loading
from bot.interactions import messages
from tests.support.campaign import check_campaign, check_more
from tests.support.game import open_game
from tests.support.released import COMMANDS, DATABASES, EXPORTS, lay_out


async def check(game, file):
    if not file.name.startswith("1.0"):
        await check_more(game)
    await check_campaign(game)


@pytest.mark.parametrize("file", DATABASES, ids=lambda file: file.name)
async def test_a_database(file, any_url):
    await lay_out(file, any_url)
    async with open_game(any_url) as game:
        await game.env.advance_time(3600)  # or the simulated ids would repeat the stored ones
        await check(game, file)


@pytest.mark.parametrize("file", DATABASES, ids=lambda file: file.name)
async def test_the_file_itself_and_its_undo(file, tmp_path):
    async with open_game(f"sqlite:///{shutil.copy(file, tmp_path)}") as game:
        await game.env.advance_time(3600)
        undone = [await game.gm("/undo") for _ in range(15)]
        assert not any(each.refused for each in undone)


@pytest.mark.parametrize("file", EXPORTS, ids=lambda file: file.name)
async def test_an_export(any_url, file):
    async with open_game(any_url) as game:
        asked = await game.gm("/table import", file=(file.name, file.read_bytes()))
        await game.gm.press(asked, "Confirm")
        await check(game, file)


@pytest.mark.parametrize("file", DATABASES, ids=lambda file: file.name)
async def test_the_buttons_of_cards_that_were_sent(file, any_url):
    await lay_out(file, any_url)
    sent = json.loads(file.with_name(f"{file.stem}-cards.json").read_text("utf-8"))
    async with open_game(any_url) as game:
        await game.env.advance_time(3600)
        game.dice.loosen()
        worked = 0
        for custom_id, label in sent.items():
            (card,) = await sent_with(game, custom_id, label)
            before = await game.revision()
            answer = game.checked(await game.gm.member.click(card, custom_id=custom_id))
            assert not re.search("no longer at|newer version|is over", answer.text), custom_id
            worked += not answer.refused
            if await game.revision() > before and label != "Nudge":
                assert not (await game.gm("/undo")).refused
        assert worked > 0.7 * len(sent)


async def sent_with(game, custom_id, label):
    card = Card(headline="An old card", rows=((Shown(label, custom_id, "primary"),),))
    await game.env.bot.get_partial_messageable(game.channel.id).send(**await messages.message(card))
    return game.channel.history(viewer=game.gm.member)[-1:]


def test_every_released_kind_of_tracker_is_still_known():
    released = (
        "character clock complication contest contingency crew extended gms heist house-rules "
        "retry secret-roll task team track turn "
        "again attack call faction-turn fight habits harm health macros npc pace scene tracks"
    )
    assert set(released.split()) <= set(loading.load().kinds)


def test_released_button_ids_keep_their_handlers():
    """Cards that were sent hold these for ever."""
    heist = "add ask crit gm improve move price push setup"
    released = [
        *("board", "clock.list", "clock.tick", "gm.claim", "help", "history", "table.confirm"),
        *("multiple.next", "multiple.stop", "wod.again", "teamwork.resolve"),
        *("privacy.ask", "privacy.forget", "secret.reveal", "secret.show"),
        *(
            f"{a}.{b}"
            for a in ("extended", "resisted", "teamwork")
            for b in ("roll", "pool", "rule")
        ),
        *(f"heist.{name}.form" for name in heist.split()),
        *(f"heist.{name}" for name in heist.split() if name not in ("ask", "price")),
        *(f"heist.{name}" for name in ("accept", "assist", "back", "bargain", "cancel", "confirm")),
        *(f"heist.{name}" for name in ("decline", "edge", "refuse", "relief", "roll")),
    ]
    assert set(released) <= set(loading.load().handlers)


@pytest.mark.parametrize("file", COMMANDS, ids=lambda file: file.name)
async def test_released_commands_still_take_what_they_took(game, file):
    """Options may be added if they are optional, and choices and ranges may grow."""
    for name, released in json.loads(file.read_text()).items():
        now = {option["name"]: option for option in game.commands()[name].get("options", ())}
        assert {n for n in now if now[n].get("required")} <= {
            n for n in released if released[n].get("required")
        }
        for option, was in released.items():
            assert now[option]["type"] == was["type"], f"/{name} {option}"
            assert set(was.get("choices", ())) <= {
                c["value"] for c in now[option].get("choices", ())
            }
            assert now[option].get("min_value", -inf) <= was.get("min_value", -inf)
            assert now[option].get("max_value", inf) >= was.get("max_value", inf)
