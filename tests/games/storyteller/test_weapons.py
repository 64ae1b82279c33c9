"""What `/attack` rolls, and that it says so first."""

import pytest

pytestmark = pytest.mark.in_memory


@pytest.fixture(autouse=True)
async def fighters(gm, ana, ben):
    await ana("/character set traits:Str 3, Dex 3, Brawl 2, Firearms 2, Melee 1, Dodge 1")
    await ben("/character set traits:Dex 2, Sta 2")


async def test_a_weapon_is_saved_once_and_offered_first(game, ana, ben):
    await ana("/macro set name:aim roll:dex+1")
    saved = await ana("/macro set name:sword roll:dex+melee @7 damage str+2 lethal")
    attack = await ana("/attack target:Ben pool:sword")
    assert saved.private.startswith("sword: dex+melee @7") and "No command" not in saved
    assert "sword (Dexterity 3 + Melee 1) · difficulty 7 · damage Strength 3 + 2, lethal" in attack
    assert "difficulty 7" in await ana("/wod pool:sword", dice=[7] * 4)


@pytest.mark.real_bot
async def test_weapons_come_first_in_the_pool_of_an_attack(ana):
    await ana("/macro set name:aim roll:dex+1")
    await ana("/macro set name:sword roll:dex+melee damage str+2 lethal")
    assert list(await ana.complete("attack", "pool"))[:2] == ["sword", "aim"]


async def test_what_is_typed_beside_a_weapon_wins_and_is_not_kept_for_it(ana):
    await ana("/macro set name:pistol roll:dex+firearms @7 damage 4 bullets")
    near = await ana("/attack target:Ben pool:pistol+1 difficulty:4 damage:5")
    assert "+ 1 · difficulty 4 · damage 5, bullets" in near
    assert "difficulty 4 · as last time: damage 5, bullets" in await ana("/attack target:Ben")
    assert "difficulty 7 · damage 4, bullets" in await ana("/attack target:Ben pool:pistol")
    await ana("/macro set name:pistol roll:dex+firearms damage 6 lethal")
    assert "difficulty 6 · damage 6, lethal" in await ana("/attack target:Ben")


async def test_a_weapon_that_no_game_can_roll_is_refused(ana):
    saved = await ana("/macro set name:axe roll:dex+melee damage stx+3")
    assert saved.refuses("No command could roll axe")


async def test_a_trait_may_have_damage_in_its_name(ana):
    await ana("/character set traits:Hull Damage Control 2")
    await ana("/macro set name:patch roll:dex+hull damage control")
    assert "Hull Damage Control 2" in await ana("/wod pool:patch", dice=[6] * 5)


def fields_of(asked):
    return [label["component"]["custom_id"] for label in asked.form["components"]]


async def test_only_a_bare_attack_inherits_anything(ana):
    await ana("/attack target:Ben pool:dex+firearms damage 4 lethal difficulty:4 specialty:True")
    assert (await ana("/attack target:Ben pool:Dexterity + Firearms")).form
    same = await ana("/attack target:Ben")
    assert "difficulty 4 · specialty · as last time: damage 4, lethal" in same
    assert "difficulty 6 · damage 5, bullets" in await ana(
        "/attack target:Ben pool:dex+firearms damage:5"
    )
    await ana("/attack target:Ben pool:dex+brawl damage:str+1 agg")
    punch = await ana("/attack target:Ben pool:dex+brawl")
    assert "Brawl 2 · difficulty 6 · by default: damage Strength 3, bashing" in punch


async def test_an_option_changes_a_repeated_attack(ana):
    await ana("/attack target:Ben pool:5@7 damage:2 lethal")
    again = await ana("/attack target:Ben difficulty:9 kind:aggravated")
    assert "5 dice · difficulty 9 · as last time: damage 2, aggravated" in again


async def test_a_damage_with_no_pool_is_asked_for_one(ana):
    await ana("/attack target:Ben pool:dex+firearms damage:4")
    asked = await ana("/attack target:Ben damage:str+2 lethal")
    assert fields_of(asked) == ["pool", "damage", "kind", "weapon"]
    attack = await ana.fill(asked, pool="dex+melee")
    assert "Melee 1 · difficulty 6 · damage Strength 3 + 2, lethal" in attack


async def test_firearms_do_bullets_which_a_mortal_cannot_soak(ana, ben):
    shot = await ana("/attack target:Ben pool:dex+firearms damage:4")
    hit = await ben.press(shot, "No defence", dice=[6, 2, 2, 2, 2, 6, 6, 6, 6])
    assert "Ben takes 4 lethal" in await ben.press(hit, "Soak")


@pytest.mark.parametrize(
    ("macro", "kind"), [("per+firearms damage 4", "bullets"), ("str+brawl damage 4", "bashing")]
)
async def test_a_weapon_with_no_kind_has_that_of_its_ability(ana, macro, kind):
    await ana("/character set traits:Per 2")
    await ana(f"/macro set name:tool roll:{macro}")
    assert f"damage 4, {kind}" in await ana("/attack target:Ben pool:tool")


@pytest.mark.parametrize("pool", ["dex+melee", "6", "dex+athletics", "brawl+firearms"])
async def test_any_other_kind_is_asked_and_the_odds_do_not_guess_it(gm, ana, pool):
    asked = await ana(f"/attack target:Ben pool:{pool} damage:3")
    assert fields_of(asked) == ["damage", "kind", "weapon"]
    assert "damage 3, lethal" in await ana.fill(asked, kind="Lethal")
    odds = f"/odds attack pool:{pool} damage:3 character:Ana"
    assert (await gm(f"{odds} target:Ben")).refuses("Give `kind`")
    assert "Damage: 3\n" in await gm(odds)


async def test_the_form_saves_a_weapon_without_its_willpower(ana, ben):
    await ana("/character set traits:Willpower 4/4")
    asked = await ana("/attack target:Ben pool:dex+melee+wp @7 # from behind")
    attack = await ana.fill(asked, damage="str+2", kind="Lethal", weapon="sword")
    assert attack.pings == {ben.id} and "Willpower 4/4 → 3/4" in attack and "behind" in attack
    assert "sword: dex+melee @7 damage str+2 lethal" in attack.private
    again = await ana("/attack target:Ben pool:sword")
    assert "difficulty 7 · damage Strength 3 + 2, lethal" in again and "Willpower" not in again


async def test_a_saved_weapon_still_cannot_botch(ana):
    asked = await ana("/attack target:Ben pool:dex+melee no botch")
    attack = await ana.fill(asked, damage="3", kind="Lethal", weapon="sword")
    assert "sword: dex+melee no botch damage 3 lethal" in attack.private
    assert "Dexterity 3 + Melee 1" in await ana("/attack target:Ben pool:sword")


@pytest.mark.parametrize("roll", ["dex+melee @5", "dex+melee @5 damage 9 # heirloom"])
async def test_the_form_completes_the_macro_that_was_rolled(ana, roll):
    await ana(f"/macro set name:axe roll:{roll}")
    await ana.fill(await ana("/attack target:Ben pool:axe+1"), damage="str+3", kind="Lethal")
    attack = await ana("/attack target:Ben pool:axe")
    assert "Melee 1) · difficulty 5 · damage Strength 3 + 3, lethal" in attack


@pytest.mark.parametrize(
    ("values", "says"),
    [
        ({"damage": "stx+1"}, "is neither"),
        ({"damage": " "}, "Give the damage"),
        ({"damage": "3 agg"}, "Give one"),
        ({"damage": "3", "weapon": "aim"}, "has a macro called aim"),
        ({"damage": "3", "weapon": "Melee"}, "is a trait in that pool"),
        ({"damage": "3", "weapon": "2d6"}, "could be read as dice"),
    ],
)
async def test_a_refused_form_makes_no_attack_and_opens_again(ana, values, says):
    await ana("/macro set name:aim roll:dex+1")
    asked = await ana("/attack target:Ben pool:dex+melee")
    refused = await ana.fill(asked, kind="Lethal", **values)
    assert refused.refuses(says) and "attacks" not in await ana("/board")
    assert "Ana attacks Ben" in await ana.choose(refused, "Damage…", damage="3", kind="Lethal")
    assert (await ana.press(refused, "Damage…")).refuses("made already")


async def test_a_gm_saves_a_weapon_for_an_npc_in_secret(gm, ana):
    asked = await gm("/attack target:Ana pool:13 character:Goon")
    attack = await gm.fill(asked, damage="17", kind="Lethal", weapon="garrotte")
    assert "Goon attacks Ana" in attack.public and "Goon is a new NPC" in attack
    assert "garrotte" in attack.private and "garrotte" not in attack.public
    assert not (await gm("/attack target:Ana pool:garrotte character:Goon")).form


@pytest.mark.real_bot
async def test_a_form_that_is_dismissed_shows_nothing_and_one_outlives_a_restart(game, gm, ana):
    await gm("/npc add name:Lurker traits:Dex 2, Melee 2")
    await gm("/attack target:Ana pool:dex+melee character:Lurker")
    assert "Lurker" not in (await ana("/history")).text + (await ana("/board")).text
    await ana("/track name:Luck max:3")
    asked = await ana("/attack target:Ben pool:dex+melee")
    assert "Luck" in await ana("/undo")
    await game.restart()
    assert "Ana attacks Ben" in await ana.fill(asked, damage="3", kind="Lethal")


@pytest.mark.parametrize(
    ("edition", "damage", "shown"),
    [
        ("revised", "str+1", "Strength 3 + 1; Potence + 2 automatic,"),
        ("20th", "str+1", "Strength 3 + 1 + Potence 2,"),
        ("revised", "str auto 2", "Strength 3 + 2 automatic,"),
        ("20th", "str+potence", "Strength 3 + Potence 2,"),
        ("revised", "4", "4,"),
    ],
)
async def test_potence_counts_once_in_damage_by_strength(gm, ana, edition, damage, shown):
    await gm(f"/table rules edition:{edition}")
    await ana("/character set traits:Potence 2")
    assert f"damage {shown}" in await ana(f"/attack target:Ben pool:3 damage:{damage} lethal")


async def test_the_odds_know_the_weapon_the_boost_and_the_creature(gm, ana, ben):
    await ana("/character set traits:Potence 1")
    await ana("/macro set name:claws roll:dex+brawl damage str+1 lethal")
    await ana("/boost traits:str +2, dex +1")
    await ben("/character set traits:Rage 3, Gnosis 1")
    odds = await gm("/odds attack target:Ben pool:claws character:Ana")
    assert "Attack: 6 dice" in odds and "Damage: 6 and 1 automatic, lethal" in odds
    assert "Soak as a werewolf: 2 dice" in odds


@pytest.mark.parametrize("typed", ["Ghoul 1, Ghoul 2", "Ghoul 1 and 2", "Ghoul", "ghouls"])
async def test_a_name_that_means_several_makes_no_npc(gm, ana, typed):
    await gm("/npc add name:Ghoul count:3 traits:Dex 2")
    asked = await ana(f"/attack target:{typed}")
    assert asked.refuses("Which") and "3" not in asked
    assert (await gm(f"/attack target:{typed} character:Ana")).refused


async def test_a_gm_is_asked_which_npc_attacks_while_a_player_is_up(gm):
    assert "Gwen attacks Ana" in await gm("/attack target:Ana pool:1 damage:1 lethal")
    await gm("/npc add name:Ghoul count:2 traits:Dex 2, Str 2")
    await gm("/fight start who:Ana, Ghoul", dice=[9, 1, 1])
    assert (await gm("/attack target:Ana")).refuses("Which NPC attacks: Ghoul 1 or Ghoul 2?")
    assert "Gwen attacks Ana" in await gm("/attack target:Ana character:me")


async def test_extra_dice_are_not_put_down_to_potence(ana, ben):
    await ana("/character set traits:Potence 1")
    attack = await ana("/attack target:Ben pool:3 damage:str+1 lethal")
    hit = await ben.press(attack, "No defence", dice=[8] * 3 + [2] * 6)
    assert "Strength 3 + 1 + 2 extra; Potence" in hit


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ("pool:dex+firearms+1 damage:pistol", "damage pistol (4), bullets"),
        ("pool:dex+brawl damage:claws", "damage claws (Strength 3 + 1), aggravated"),
        ("pool:claws damage:claws+2 lethal", "damage claws (Strength 3 + 1) + 2, lethal"),
    ],
)
async def test_a_weapon_named_as_the_damage_gives_its_damage(ana, options, says):
    await ana("/macro set name:pistol roll:dex+firearms damage 4")
    await ana("/macro set name:claws roll:dex+brawl damage str+1 agg")
    assert says in await ana(f"/attack target:Ben {options}")


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("/attack target:Ben pool:dex+brawl damage:+2", "added to?"),
        ("/attack target:Ben pool:dex+firearms 4 lethal", "damage 4 lethal"),
        ("/attack target:Ben pool:dex+firearms, 4 dmg", "damage 4 lethal"),
        ("/macro set name:gun roll:dex+firearms 4 agg", "damage 4 lethal"),
    ],
)
async def test_damage_that_could_be_misread_is_asked_about(ana, typed, says):
    assert (await ana(typed)).refuses(says)
