import pytest

pytestmark = pytest.mark.in_memory


@pytest.fixture(autouse=True)
async def sheet(ana):
    await ana("/character set traits:Str 3, Dex 3, Man 2, App 3, Grasp 3, Blood Pool 5/10")


async def test_a_boost_is_paid_named_and_ended(ana):
    boosted = await ana("/boost traits:dex +2, str +1 cost:3 blood")
    assert "Strength 3 → 4 · Dexterity 3 → 5" in boosted and "Pool 5/10 → 2/10" in boosted
    assert "Dexterity 5 (3 + 2 boost)" in await ana("/wod pool:dex", dice=[6] * 5)
    shown = await ana("/character show")
    assert "Dexterity 3" in shown and "Dexterity +2, Strength +1" in shown
    assert (await ana("/boost traits:dex +3 cost:3 blood")).refuses("only 2 Blood Pool")
    assert "Dexterity 5 → 3" in await ana("/boost traits:none")
    assert (await ana("/boost traits:none")).refuses("no boosts")


@pytest.mark.parametrize("typed", ["dex+2 str+1", "+2 dex, +1 str", "Dexterity: +2 and str + 1"])
async def test_boosts_as_people_type_them(ana, typed):
    assert "Strength 3 → 4 · Dexterity 3 → 5" in await ana(f"/boost traits:{typed}")


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("dex 5", "by how much"),
        ("Crinnos", "Did you mean Crinos?"),
        ("stamina +1", "neither a number nor a trait"),
        ("blood +1", "is a track"),
        ("Crinos, Lupus", "one form"),
        ("Homid", "already"),
        ("dex +1 cost:2 rage", "no track called “rage”"),
        (", ".join(["dex +1"] * 11), "at most 10 boosts"),
    ],
)
async def test_what_is_refused(ana, typed, says):
    assert (await ana(f"/boost traits:{typed}")).refuses(says)
    assert "Boosts" not in await ana("/board")


async def test_boosts_add_up_and_one_form_replaces_another(ana):
    await ana("/boost traits:str +1")
    crinos = await ana("/boost traits:crinos")
    assert "Strength 4 → 8 · Dexterity 3 → 4 · Manipulation 2 → 0 · Appearance 3 → 0" in crinos
    assert "Strength 8 (3 + 4 Crinos + 1 boost)" in await ana("/wod pool:str", dice=[6] * 8)
    assert "Strength 8 → 5" in await ana("/boost traits:Lupus")
    assert "Strength 5 → 4" in await ana("/boost traits:Homid")


async def test_every_game_names_the_boost(ana):
    await ana("/boost traits:grasp +2, dex +1")
    named = "Dexterity 4 (3 + 1 boost)"
    assert named in await ana("/roll dice:d6+dex", dice=[1])
    assert named in await ana("/check bonus:dex", dice=[1])
    assert named in await ana("/blades action dice:dex", dice=[1] * 4)
    heist = await ana("/heist roll action:Grasp")
    assert "4 dice" in heist and "Grasp 5 (3 + 2 boost)" in heist


async def test_try_again_rolls_the_traits_as_they_are_now(ana):
    await ana("/boost traits:dex +2")
    failed = await ana("/wod pool:dex", dice=[2] * 5)
    await ana("/boost traits:none")
    assert "Dexterity 3 · difficulty 7" in await ana.press(failed, "Try again", dice=[7] * 3)


async def test_the_end_of_a_fight_offers_to_end_them(gm, ana, ben):
    await gm("/npc add name:Wolf traits:Str 2, Rage 3/3")
    await gm("/fight start who:Ana, Wolf initiative:d10", dice=[5, 5])
    shifted = await gm("/boost traits:Crinos cost:rage character:Wolf")
    assert "Rage 3/3 → 2/3" in shifted.private and not shifted.public
    await ana("/boost traits:dex +1")
    assert "Crinos" not in (await gm("/fight show")).public
    ended = await gm("/fight end")
    assert (await ben.press(ended, "End boosts")).refused
    assert "Ana is no longer boosted" in await ana.press(ended, "End boosts")
    npcs = await gm.press(ended, "End boosts")
    assert "Wolf is no longer boosted: Crinos" in npcs.private and not npcs.public


@pytest.mark.real_bot
async def test_a_boost_follows_into_a_scene_and_is_undone_with_its_cost(game, gm, ana):
    await gm.at(game.side_room)("/scene start")
    await ana("/boost traits:dex +1 cost:1 blood")
    await ana.at(game.side_room)("/roll dice:d6", dice=[1])
    assert "Dexterity +1" in await ana.at(game.side_room)("/board")
    assert "Blood Pool 5/10" in await ana("/undo") and "Boosts" not in await ana("/board")


@pytest.mark.real_bot
async def test_autocomplete_suggests_the_usual_price(ana):
    assert (
        next(iter(await ana.complete("boost", "cost", traits="dex +2, str +1"))) == "3 Blood Pool"
    )
    assert next(iter(await ana.complete("health heal", "cost", levels=2))) == "2 Blood Pool"
    for offered in await ana.complete("boost", "traits"):
        assert not (await ana(f"/boost traits:{offered}")).refused or offered == "Homid"
        await ana("/boost traits:none")


async def test_a_band_is_boosted_at_once_and_each_pays(gm, ana):
    await gm("/npc add name:Wolf count:3 traits:Str 2, Rage 3")
    await gm("/boost traits:Crinos character:Wolf 1")
    shifted = await gm("/boost traits:Crinos cost:1 rage character:Wolf")
    assert "Wolf 3 shifts to Crinos · Strength 2 → 6" in shifted.private and not shifted.public
    assert "Wolf 1 is in Crinos already" in shifted and shifted.text.count("3/3 → 2/3") == 2
    assert (await ana("/boost traits:none character:Wolf")).refused
    assert (await gm("/boost traits:none character:Wolf")).text.count("Strength 6 → 2") == 3
    assert (await gm("/boost traits:none character:Wolf")).refuses("no boosts")


async def test_nobody_is_boosted_if_one_of_several_cannot_pay(gm, ana):
    await gm("/npc add name:Ghoul traits:Str 2, Blood 1/2")
    refused = await gm("/boost traits:str +2 cost:2 blood character:Ana, Ghoul")
    assert refused.refuses("Ghoul has only 1 Blood") and "5/10" in await ana("/track")
    boosted = await gm("/boost traits:str +1 cost:1 blood character:Ana, Ghoul")
    assert "Strength 3 → 4" in boosted.public and "Ghoul" not in boosted.public


@pytest.mark.real_bot
async def test_boosts_add_up_after_a_trait_is_respelled(ana):
    await ana("/character set traits:Sword Play 3, Dex 2")
    await ana("/boost traits:sword play +2")
    asked = await ana("/character set")
    await ana.fill(asked, sheet="Dexterity 2")
    await ana("/character set traits:Swordplay 3")
    await ana("/boost traits:swordplay +1")
    assert "6 (3 + 3 boost)" in await ana("/roll dice:d6+swordplay", dice=[1])
