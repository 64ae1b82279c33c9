"""What an earlier release stored opens whole, and plays on."""

import shutil

import pytest

from bot.catalog import loading
from tests.support.game import open_game
from tests.support.released import DATABASES, EXPORTS


async def check_campaign(game):
    gm, ana, ben = game.gm, game.ana, game.ben
    board = await gm("/board")
    for line in (
        "Alarm 1/6 · then Lockdown",
        "Ritual 2/9",
        "Chant (team): 1/2 rolled",
        "Lucita 0/4 against Guard 0/4",
        "Ben has 1 action left",
        "Ben: Stress 1/6 · Edge 0 · Great Peril",
        "Cover 2 on Guard",
        "Lock for Ben: +1",
    ):
        assert line in board.private
    assert "Contingency (Cover) 3" in await ana("/character show")
    assert "`setups`: stack" in await ana("/table rules")
    assert "Total 13" in await gm("/history") and "Total 13" not in await ana("/history")
    assert "difficulty 7" in await ben("/wod pool:1 task:Lock", dice=[7])
    assert "Lucita 0/4 → 2/4" in await gm("/resisted roll name:Chase pool:1", dice=[6, 6, 6, 6])
    assert "Ruined" in (await ana("/teamwork roll name:Chant pool:1", dice=[6])).buttons
    heist = await ana("/heist show")
    await ana.press(heist, "Accept")
    assert "Alarm: 1/6 → 3/6" in await ana.press(heist, "Confirm")
    assert "Lockdown 2/4" in await gm("/board")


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


def test_the_newest_database_holds_every_kind_of_tracker():
    stored = DATABASES[-1].read_bytes()
    assert [
        kind for kind in loading.load().kinds if f'"kind":"{kind}"'.encode() not in stored
    ] == []


def test_released_button_ids_keep_their_handlers(game):
    """Cards that were sent hold these for ever. Add to the list; never take from it."""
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
    assert sorted(loading.load().handlers) == sorted(released)
