"""Dice as the application's emoji, and as text wherever those cannot be had."""

import io
import re
from itertools import product

import pytest
from PIL import Image

from bot.cards.dice_art import FACES, draw, name_of
from bot.games.storyteller.moves.throws import RolledPool
from bot.games.storyteller.trackers.pools import PreparedPool
from bot.table.faces import DICE_TAG, faces_in
from bot.table.values import Person
from rules import storyteller
from tests.support.dice import Scripted
from tests.support.evening import play_evening, set_the_table

pytestmark = pytest.mark.slow


@pytest.fixture
async def pictures(game):
    assert await game.env.bot.dice_emoji.load(may_upload=True)


def drawn(answer):
    return re.findall(r"<:(\w+):\d+>", answer.text)


def test_each_picture_is_its_own_and_fits_discords_limits():
    assert all(re.fullmatch(r"\w{2,32}", name_of(face)) for face in FACES)
    assert len({name_of(face) for face in FACES}) == len(FACES)
    files = [draw(face) for face in FACES]
    assert max(map(len, files)) <= 256 * 1024
    assert {Image.open(io.BytesIO(file)).size for file in files} == {(128, 128)}
    assert len({Image.open(io.BytesIO(file)).convert("LA").tobytes() for file in files}) == len(
        files
    )


async def test_a_pool_is_sorted_and_its_added_dice_stand_apart(ana, pictures):
    roll = await ana("/wod pool:4 specialty:True", dice=[1, 6, 10, 3, 8])
    assert drawn(roll) == [
        *("d10_10_success", "d10_6_cancelled", "d10_3_miss", "d10_1_subtracts", "d10_8_success")
    ]
    assert re.search(r"subtracts:\d+> \+ <:d10_8", roll.text)


@pytest.mark.parametrize("specialty", ["reroll", "double"])
def test_every_face_that_a_pool_can_show_has_a_picture(specialty):
    house, shown = storyteller.HouseRules(specialty=specialty), set()
    for difficulty, face, no_botch in product(range(2, 11), range(1, 11), (False, True)):
        pool = storyteller.Pool(2, difficulty, specialty=True, no_botch=no_botch)
        for other in (1, 2):
            rolled = storyteller.roll(Scripted(face, other, 1), pool, house)
            dice = RolledPool(
                Person(key="a", name="A"), PreparedPool(pool=pool), rolled, house
            ).dice_row
            shown |= {each for tag in DICE_TAG.finditer(dice) for each in faces_in(tag)}
    assert len(shown) > 20 and shown <= set(FACES)


async def test_a_whole_evening_has_pictures_and_stores_no_emoji(game, gm, pictures):
    await set_the_table(game)
    answers = await play_evening(game)
    assert {name.split("_")[0] for each in answers for name in drawn(each)} == {"d6", "d10", "d12"}
    for message in (message for each in answers for message in each.messages):
        assert "<:" not in message.content
        assert all("[" not in embed.description for embed in message.embeds)
    assert b"<:" not in game.file(await gm("/table export"))


async def test_dice_are_text_until_all_the_emoji_are_there(game, ana):
    bot = game.env.bot
    await bot.create_application_emoji(name=name_of(FACES[0]), image=draw(FACES[0]))
    assert not await bot.dice_emoji.load(may_upload=False)
    assert "[2]" in await ana("/wod pool:1@2", dice=[2])

    assert await bot.dice_emoji.load(may_upload=True)
    assert len(await bot.fetch_application_emojis()) == len(FACES)
    assert drawn(await ana("/wod pool:1@2", dice=[2])) == ["d10_2_success"]


async def test_past_thirty_dice_they_are_text(ana, pictures):
    assert len(drawn(await ana("/wod pool:30", dice=[7] * 30))) == 30
    assert not drawn(await ana("/wod pool:31", dice=[7] * 31))


async def test_a_table_can_choose_text(gm, ana, pictures):
    await gm("/table rules dice:text")
    assert "[9, (~~7~~), 1]" in await ana("/wod pool:3", dice=[7, 1, 9])
    card = await ana("/heist roll dots:1")
    await ana.press(card, "Roll", dice=[5])
    assert "[5] The goal" in await ana.press(card, "Roll")  # refused, with the present card


async def test_a_members_text_cannot_pass_for_dice(game, ana, pictures):
    ten = next(x for x in game.env.bot.dice_emoji.by_face.values() if "10_success" in x)
    renamed = ten.replace("d10_10_success", "mine")
    roll = await ana("/wod pool:1", dice=[2], task="<d10 10s>", note=f"{ten} {renamed} <d10 9s>")
    assert drawn(roll) == ["d10_2_miss"] and "d10 9s" in roll


async def test_an_export_keeps_the_layout_of_its_entries(game, gm):
    await set_the_table(game)
    await play_evening(game)
    first = game.file(await gm("/table export"))
    before = (await gm("/history entry:19")).text.partition("[#19]")[0]
    await gm.press(await gm("/table import", file=("table.json", first)), "Confirm")
    assert (await gm("/history entry:19")).text.partition("[#19]")[0] == before
    assert "Vera [10, 9, 8, (~~7~~), 2, 1] → 3" in before
