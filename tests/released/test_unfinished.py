"""A database that release 1.1 left in the middle of its work opens as it was.

That release made `unfinished/1.1.sqlite` with its sweep switched off. The first table has a scene,
a blind roll, an undone tick, and a fight that Cy asked to be forgotten from. The other four are
named for their state, and all that they gave up says "Bygone".
"""

from types import SimpleNamespace
from unittest.mock import patch

import pytest
from sqlalchemy import select, text

from bot.features.data import transfer
from bot.store.errors import Unavailable
from bot.store.schema import proposals
from tests.support.game import open_game
from tests.support.released import FOLDER, lay_out
from tests.support.stored import stored_text

pytestmark = pytest.mark.slow
FIRST_ID = 1456074443980800068


@pytest.fixture
async def game(any_url):
    await lay_out(FOLDER / "unfinished" / "1.1.sqlite", any_url)
    async with open_game(any_url) as game:
        game.at = SimpleNamespace()
        for number, name in enumerate(("waiting", "erased", "imported", "purged"), FIRST_ID):
            with patch.object(game.env.backend, "snowflake", return_value=number):
                setattr(game.at, name, game.guild.create_text_channel(name))
        await game.env.advance_time(3600)  # or the simulated ids would repeat the stored ones
        yield game


async def confirm(game, seat):
    async with game.store.connection() as connection:
        waiting = select(proposals.c.token).filter_by(table_id=seat.channel.id)
        token = await connection.scalar(waiting)
    table = await game.store.read_table(game.request(seat))
    await transfer.confirm(
        game.env.bot, game.request(seat), token, str(table.state.ledger.revision)
    )


async def test_secrets_and_scenes_are_read_only_by_those_who_could_before(game, gm, ana):
    assert "Total 13" in await gm("/history about:total 13")
    assert "secret roll" not in await ana("/history about:total 13")
    assert "secret roll" in await ana("/history about:secret")
    assert "#S1" in await gm("/history about:guard") and "#" not in await ana(
        "/history about:guard"
    )
    assert "aside" not in await ana("/history")
    assert "aside" in await ana.at(game.side_room)("/history")
    assert "#4" in await ana("/history about:ÉLAN")


async def test_undo_passes_what_was_undone_already(gm):
    assert "Now: Alarm 0/4" in await gm("/undo")


async def test_what_was_erased_stays_so(game, gm, ana):
    assert "Bygone" not in await stored_text(game)
    assert (await ana.at(game.at.erased)("/table erase")).refuses("Ask Gwen")
    assert "erased this table" in await gm.at(game.at.erased)("/history")
    assert not await game.store.has_table(game.at.purged.id)


async def test_an_erase_that_waits_can_be_confirmed(game, gm):
    await gm.at(game.at.erased)("/clock new name:Doom")
    await confirm(game, gm.at(game.at.erased))
    assert "Nothing is open" in await gm.at(game.at.erased)("/board")


async def test_an_import_that_was_confirmed_is_whole_and_one_that_was_cancelled_is_gone(game, gm):
    there = gm.at(game.at.imported)
    assert (await there("/history about:Élan")).text.count("#4") == 1
    assert "0/4 → 1/4" in await there("/clock tick name:Alarm")


async def test_an_import_that_waits_is_unseen_until_confirm(game, gm):
    there = gm.at(game.at.waiting)
    assert "Alarm" not in await there("/board") and "Alarm" not in await there("/history")
    await confirm(game, there)
    await game.restart()
    assert "Alarm 0/4" in await there("/board") and "Élan" in await there("/history")
    assert "Present" not in await stored_text(game)


async def test_forget_me_reaches_the_turn_that_1_1_overlooked(game, cy):
    assert str(cy.id) in await stored_text(game)
    await cy.press(await cy.press(await cy("/privacy"), "Forget me"), "Confirm")
    assert str(cy.id) not in await stored_text(game)


@pytest.mark.parametrize(
    "statement",
    [
        "INSERT INTO journal (table_id, revision, label, entry, changes) VALUES (1, 1, '', '', '')",
        "INSERT INTO trackers (id, table_id, is_open, body) VALUES ('a', 1, true, '')",
        "INSERT INTO sweeps (table_id) VALUES (1)",
        "SELECT size FROM tables",
        "SELECT first_revision FROM proposals",
    ],
)
async def test_a_process_of_1_1_can_neither_write_nor_load_nor_sweep(game, statement):
    with pytest.raises(Unavailable, match=r"(?i)null|column"):
        async with game.store.transaction() as transaction:
            await transaction.connection.execute(text(statement))
