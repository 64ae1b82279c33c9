"""What an earlier release stored opens whole, and plays on."""

import json
import shutil
from math import inf

import pytest

from bot.catalog import loading
from tests.support.campaign import check_campaign
from tests.support.game import open_game
from tests.support.released import DATABASES, EXPORTS, FOLDER


@pytest.mark.parametrize("file", DATABASES, ids=lambda file: file.name)
async def test_a_database(file, tmp_path):
    async with open_game(f"sqlite:///{shutil.copy(file, tmp_path)}") as game:
        await game.env.advance_time(3600)  # or the simulated ids would repeat the stored ones
        assert "Gone: Lock" in await game.gm("/undo")
        await game.ben("/wod pool:1 task:Lock", dice=[2])
        await check_campaign(game)


@pytest.mark.parametrize("file", EXPORTS, ids=lambda file: file.name)
async def test_an_export(game, file):
    asked = await game.gm("/table import", file=(file.name, file.read_bytes()))
    await game.gm.press(asked, "Confirm")
    await check_campaign(game)


def test_every_released_kind_of_tracker_is_still_known():
    released = (
        "character clock complication contest contingency crew extended gms heist house-rules "
        "retry secret-roll task team track turn"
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


async def test_released_commands_still_take_what_they_took(game):
    """Options may be added if they are optional, and choices and ranges may grow."""
    for name, released in json.loads((FOLDER / "1.0-commands.json").read_text()).items():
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
