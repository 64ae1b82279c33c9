"""What each creature soaks, and what wounds come off."""

import re

import pytest

pytestmark = pytest.mark.in_memory

WOLF = "Tribe: Fianna, Rage 4, Gnosis 2"


async def hit(game, target, kind, seat=None):
    attack = await game.ana(f"/attack target:{target} pool:1 damage:3 kind:{kind}")
    return await (seat or game.ben).press(attack, "No defence", dice=[6] * 4)


@pytest.mark.parametrize(
    ("sheet", "form", "kind", "dice", "takes"),
    [
        ("Arete 3", "", "bashing", 4, "3 bashing"),
        ("Arete 3", "", "bullets", 0, "3 lethal"),
        ("Generation 9", "", "bullets", 4, "1 bashing"),
        ("Generation 9, Fortitude 1, Armour 2", "", "aggravated", 1, "3 aggravated"),
        ("Creature: vampire", "", "lethal", 4, "3 lethal"),
        (f"Generation 9, {WOLF}, Creature: werewolf", "", "bullets", 4, "3 lethal"),
        ("Generation 12, Creature: ghoul", "", "bashing", 4, "3 bashing"),
        ("Creature: ghoul", "", "lethal", 4, "3 lethal"),
        (WOLF, "", "lethal", 4, "3 lethal"),
        (WOLF, "", "aggravated", 0, "3 aggravated"),
        (WOLF, "Crinos", "aggravated", 7, "3 aggravated"),
        (f"{WOLF}, Breed: Lupus", "", "aggravated", 4, "3 aggravated"),
        (f"{WOLF}, Breed: Lupus", "Lupus", "aggravated", 0, "3 aggravated"),
        (f"{WOLF}, Breed: Metis", "Crinos", "aggravated", 7, "3 aggravated"),
        ("Essence 20, Rage 5, Gnosis 3, Willpower 6", "", "aggravated", 6, "3 aggravated"),
    ],
)
async def test_each_creature_soaks_its_own(game, ben, sheet, form, kind, dice, takes):
    await ben(f"/character set traits:Stamina 4, {sheet}")
    if form:
        await ben(f"/boost traits:{form}")
    soaked = await ben.press(await hit(game, "Ben", kind), "Soak", dice=[2] * dice)
    assert f"Ben takes {takes}" in soaked


async def test_the_soak_is_shown_before_it_is_rolled(game, ben):
    await ben(f"/character set traits:Stamina 4, {WOLF}")
    assert "Soak lethal as a werewolf: Stamina 4" in await hit(game, "Ben", "bullets")


async def test_what_bullets_became_on_an_npc_is_the_gms(game, gm):
    await gm("/npc add name:Elder traits:Stamina 1, Generation 8")
    struck = await hit(game, "Elder", "bullets", gm)
    soaked = await gm.press(struck, "Soak", dice=[2])
    assert "soaks bashing as a vampire" in struck.private and "1 bashing" in soaked.private
    assert not re.search("bashing|lethal|vampire", struck.public + soaked.public)


@pytest.mark.parametrize(
    ("more", "says"),
    [
        ("Generation 9", "Soaks as a vampire."),
        (WOLF, "Soaks as a werewolf."),
        ("Essence: Dynamic", "Soaks as a mortal."),
        ("Clan: Brujah", "Has a Clan and no Generation, so Soak asks once"),
        ("Tribe: Fianna", "Has a Tribe"),
        ("Clan: Brujah, Creature: ghoul", "Soaks as a ghoul."),
        ("Creature: dragon", "a Creature that I do not know"),
        ("Creature: human ghoul", "more than one Creature"),
    ],
)
async def test_the_sheet_says_what_it_soaks_as(ana, more, says):
    await ana(f"/character set traits:Stamina 2, {more}")
    assert says in await ana("/character show")


async def test_a_soak_macro_is_rolled_as_it_was_saved(game, ben):
    await ben("/character set traits:Stamina 1, Fortitude 1, Generation 9")
    await ben("/macro set name:soak roll:sta+fortitude @5 spec wp")
    struck = await hit(game, "Ben", "lethal")
    assert "difficulty 5, specialty" in struck and "Willpower" not in struck
    assert "Ben soaks 2" in await ben.press(struck, "Soak", dice=[10, 5, 1])


@pytest.mark.parametrize(
    ("name", "good", "bad"),
    [
        ("soak", "sta @5", "2d6"),
        ("defend", "dex+dodge @7", "d20+3"),
        ("initiative", "d6+dex", "d6; d8"),
    ],
)
async def test_a_fights_macro_is_refused_only_if_it_could_not_be_rolled(ana, name, good, bad):
    await ana("/character set traits:Stamina 1, Dexterity 1")
    await ana("/health damage levels:7")
    assert not (await ana(f"/macro set name:{name} roll:{good}")).refused
    assert (await ana(f"/macro set name:{name} roll:{bad}")).refuses("Fights roll")
    assert good in await ana("/macro list")


@pytest.mark.parametrize(
    ("levels", "pool", "dice"), [(4, "arete", 3), (4, "willpower+true faith", 6), (7, "rage", 4)]
)
async def test_wounds_never_touch_some_pools(ana, levels, pool, dice):
    await ana("/character set traits:Arete 3, Willpower 5/5, True Faith 1, Rage 4/4")
    await ana(f"/health damage levels:{levels}")
    assert f"{dice} successes" in await ana(f"/wod pool:{pool}", dice=[6] * dice)


async def test_wounds_come_off_initiative(gm, ana):
    await ana("/character set traits:Dex 3, Wits 2")
    await ana("/health damage levels:4")
    assert "− 2 Wounded = 8" in await gm("/fight start who:Ana", dice=[5])


async def test_further_health_levels_are_bruised_ones(ana):
    await ana("/character set traits:Health Levels 10")
    assert "Bruised 4/10" in await ana("/health damage levels:4")
    assert "Crippled (−5) 9/10" in await ana("/health damage levels:5")
    assert "Ana falls" in await ana("/character set traits:Health Levels 9")
    await ana("/character set traits:Health Levels 14")
    assert "Hurt (−1) 9/14" in await ana("/board")


async def test_healing_has_a_cost_and_several_are_hurt_in_one_entry(gm, ana, ben):
    await ana("/character set traits:Blood Pool 1/10")
    await ben("/character set traits:Stamina 2")
    await gm("/npc add name:Rat count:2 traits:Stamina 1")
    hurt = await gm("/health damage levels:2 character:Ana, Ben, Rat")
    assert "Ana and Ben each take 2 bashing" in hurt.public and "Rat" not in hurt.public
    assert "Rat 1 and Rat 2 each take" in hurt.private
    assert (await ana("/health heal levels:2 cost:2 blood")).refuses("only 1 Blood Pool")
    assert "Blood Pool 1/10 → 0/10" in await ana("/health heal levels:1 cost:1 blood")
    healed = await gm("/health heal levels:5 character:everyone")
    assert "Ana heals 1 level. Ben heals 2 levels" in healed
    assert (await ana("/health damage levels:1 character:Ana, Ben")).needs_gm()


async def test_a_call_passes_over_the_fallen(gm, ana, ben):
    await gm("/npc add name:Rat count:2 traits:Wits 1")
    await gm("/health damage levels:7 character:Rat 1")
    call = await gm("/call roll:1 who:Ana, Ben, Rat", dice=[6])
    assert "Rat 1 is too hurt" in call.private and "Rat 1" not in call.public
    await ben("/health damage levels:7")
    call = await ben.press(call, "Roll")
    assert "passed over" in call and not (await ana.press(call, "Roll", dice=[6])).buttons
    assert (await gm("/call roll:1 who:Ben")).refuses("Nobody who is called")


KINDRED = "Clan: Brujah, Stamina 3, Blood 8/10, Humanity 7"


async def test_soak_asks_once_what_she_is_before_any_wound(game, ana, ben):
    await ben(f"/character set traits:{KINDRED}")
    shot = await ana("/attack target:Ben pool:1 damage:4 bullets")
    struck = await ben.press(shot, "No defence", dice=[6] * 5)
    asked = await ben.press(struck, "Soak")
    assert asked.form and "mortal" not in struck and "Health" not in await ben("/board")
    soaked = await ben.fill(asked, creature="Vampire", dice=[6, 6, 2])
    assert "Ben soaks 2, and takes 1 bashing" in soaked.public
    assert "Creature: vampire" in await ben("/character show")
    again = await ben.press(await hit(game, "Ben", "lethal"), "Soak", dice=[6] * 3)
    assert "soaks it all" in again


@pytest.mark.parametrize(
    "typed",
    [
        "/character set traits:Stamina 2, Tribe: Fianna",
        "/character set traits:Stamina 2, Fortitude 1",
        "/character set traits:Stamina 2, BP 7/11",
        "/character set traits:Stamina 2, Creature: dragon",
        "/track name:Blood max:10",
    ],
)
async def test_no_soak_asks_too_and_any_answer_is_remembered(game, ben, typed):
    await ben(typed)
    wounded = await ben.choose(await hit(game, "Ben", "bullets"), "No soak", creature="Vampire")
    assert "takes 1 bashing" in wounded
    assert "takes 1 bashing" in await ben.press(await hit(game, "Ben", "bullets"), "No soak")


@pytest.mark.parametrize(("sheet", "button"), [("Clan: Brujah", "Soak"), (KINDRED, "Soak with…")])
async def test_one_form_asks_for_the_creature_and_the_pool(game, ben, sheet, button):
    await ben(f"/character set traits:Wits 2, {sheet}")
    struck = await hit(game, "Ben", "bullets")
    soaked = await ben.choose(struck, button, creature="Ghoul", pool="1", dice=[6])
    assert "takes 2 lethal" in soaked


async def test_only_a_gm_is_asked_what_an_npc_is(game, gm, ana):
    await gm(f"/npc add name:Elder traits:{KINDRED}")
    odds = "/odds attack target:Elder pool:1 damage:3 bullets"
    assert (await gm(odds)).refuses("Give `vampire`") and not (await ana(odds)).refused
    assert "then halved" in await gm(f"{odds} vampire:True")
    struck = await hit(game, "Elder", "bullets", gm)
    assert (await ana.press(struck, "Soak")).needs_gm()
    soaked = await gm.choose(struck, "Soak", creature="Vampire", dice=[2] * 3)
    assert "1 bashing" in soaked.private and "then halved" in await gm(odds)
    assert not re.search("bashing|vampire|Clan|Creature", struck.public + soaked.public)


@pytest.mark.parametrize(
    ("sheet", "kind"),
    [("Sta 3", "lethal"), ("Sta 3", "bullets"), ("Sta 3, Generation 9", "aggravated")],
)
async def test_an_npc_with_no_soak_dice_is_wounded_at_once(game, gm, sheet, kind):
    await gm(f"/npc add name:Thug traits:{sheet}")
    wounded = await hit(game, "Thug", kind, gm)
    assert "unsoaked" in wounded.public and not wounded.buttons
    assert "Injured" in wounded.private and "3/7" in await gm("/board")
    assert not re.search("Injured|mortal|vampire|Stamina", wounded.public)


@pytest.mark.parametrize("sheet", ["Sta 3, Armor 1", "Sta 3, Clan: Brujah", "Wits 2"])
async def test_an_npc_who_may_have_soak_dice_is_still_asked(game, gm, sheet):
    await gm(f"/npc add name:Thug traits:{sheet}")
    assert "Soak" in (await hit(game, "Thug", "lethal", gm)).buttons
