"""Declared actions, defending again, and extra actions."""

import pytest

pytestmark = pytest.mark.in_memory

SHEET = "Str 2, Dex 4, Sta 2, Firearms 3, Athletics 2, Dodge 3, Melee 4"
SHOOT_AND_DODGE = "shoot dex+firearms, dodge dex+dodge"


@pytest.fixture
async def fight(gm, ana):
    await ana(f"/character set traits:{SHEET}")
    await gm("/npc add name:Thug count:2 traits:Str 1, Dex 1, Sta 1")
    return await gm("/fight start who:Ana, Thug reroll:False", dice=[9, 2, 1])


async def at_ana(gm):
    return await gm("/attack target:Ana character:Thug 1")


async def to_the_next_round(gm):
    while "Round" not in (card := await gm("/fight next")):
        pass
    return card


async def test_the_next_rounds_attack_is_the_shot_again(fight, gm, ana):
    await ana.choose(fight, "Declare", actions=SHOOT_AND_DODGE)
    shot = await ana("/attack target:Thug 1 damage:4 lethal")
    assert "shoot (5 dice), dodge (4 dice)" in await gm("/fight show")
    await gm.press(shot, "No defence", dice=[2] * 5)
    assert "~~shoot~~, dodge (4 dice)" in await gm("/fight show")
    await to_the_next_round(gm)
    again = await ana("/attack target:Thug 2")
    assert "as last time: Dexterity 4 + Firearms 3 · difficulty 6 · as last time: damage 4" in again


async def test_the_player_picks_between_a_run_and_a_shot(fight, gm, ana, ben):
    await ana.choose(fight, "Declare", actions="run dex+athletics, shoot dex+firearms")
    asked = await ana("/attack target:Thug 1 difficulty:8")
    assert asked.buttons == ["run", "shoot"] and (await ben.press(asked, "shoot")).refused
    shot = await ana.choose(asked, "shoot", damage="4 bullets")
    assert "Firearms 3 − 3 (action 2 of 2) · difficulty 8 · damage 4, bullets" in shot
    assert (await ana.press(asked, "shoot")).refuses("made already")
    assert (await ana("/attack target:Thug 2")).buttons == ["run"]


async def test_a_cancelled_attack_frees_its_action_and_its_willpower_is_paid_once(fight, gm, ana):
    await ana("/track name:Willpower max:3")
    await ana.choose(fight, "Declare", actions="shoot dex+firearms wp, dodge 6")
    shot = await ana("/attack target:Thug 1 damage:4")
    assert (await ana("/attack target:Thug 2 pool:shoot")).refuses("already")
    assert "Willpower 2/3 → 3/3" in await ana.press(shot, "Cancel")
    again = await ana("/attack target:Thug 2")
    assert "(action 1 of 2)" in again and "Willpower 3/3 → 2/3" in again


async def test_defending_again_goes_on_from_the_declared_pool(fight, gm, ana):
    await ana.choose(fight, "Declare", actions=SHOOT_AND_DODGE)
    for dice in 4, 3, 2:
        await ana.press(await at_ana(gm), "Defend", dice=[2] * (1 + dice))
    parried = await ana.choose(await at_ana(gm), "Defend with…", pool="dex+melee", dice=[2, 2])
    assert "− 4 for several actions − 3 defending again" in parried
    assert (await at_ana(gm)).buttons == ["No defence", "Cancel"]
    await to_the_next_round(gm)
    await gm("/table rules sheets:open")
    assert "Defend: Dexterity 4 + Dodge 3 ·" in await at_ana(gm)


async def test_defending_again_costs_a_die_whatever_the_pool_but_only_in_a_fight(fight, gm, ana):
    await ana.press(await at_ana(gm), "Defend", dice=[2] * 8)
    await ana.choose(await at_ana(gm), "Defend with…", pool="dex+melee", dice=[2] * 8)
    await gm("/table rules sheets:open")
    assert "Melee 4 − 2 defending again" in await at_ana(gm)
    await gm("/fight end")
    for _ in range(2):
        await ana.press(await at_ana(gm), "Defend", dice=[2] * 8)


async def test_several_defences_are_picked_and_none_is_remarked_on(fight, gm, ana):
    await ana.choose(fight, "Declare", actions="run 6, shoot 6")
    assert "no defence, but may still defend" in await at_ana(gm)
    await ana.choose(fight, "Declare", actions="dodge dex+dodge, parry dex+melee")
    attack = await at_ana(gm)
    assert attack.buttons[:2] == ["dodge", "parry"]
    assert "Melee 4 − 3" in await ana.press(attack, "parry", dice=[2] * 6)


async def test_words_are_never_dice(fight, ana):
    said = await ana.choose(fight, "Declare", words="I shoot Thug 1, then Thug 2")
    assert "Ana · I shoot Thug 1, then Thug 2\n" in said and "words" not in said
    assert "no pool is smaller" in await ana.choose(fight, "Declare", words=SHOOT_AND_DODGE)
    assert "− " not in await ana("/attack target:Thug 1 pool:dex+firearms damage:1")


@pytest.mark.parametrize(
    ("typed", "name"), [("stab dex+melee, dodge", "dodge"), ("shoot, dodge", "shoot")]
)
async def test_an_action_with_no_pool_is_asked_for_one(fight, ana, typed, name):
    assert (await ana.choose(fight, "Declare", actions=typed)).refuses(f"What does {name} roll?")


async def test_a_boost_reaches_what_was_declared(fight, gm, ana):
    await ana.choose(fight, "Declare", actions=SHOOT_AND_DODGE)
    await ana("/wod pool:shoot", dice=[2] * 5)
    await ana("/boost traits:dex +2")
    assert "Dexterity +2 · ~~shoot~~, dodge (6 dice)" in await gm("/fight show")


@pytest.mark.parametrize(
    ("sheet", "edition", "paid"),
    [
        ("Celerity 3, Blood Pool 9/9", "20th", ["9/9 → 7/9", "7/9 → 6/9", "6/9 → 9/9"]),
        ("Celerity 3, Blood 9", "revised", ["9/9 → 8/9", None, "8/9 → 9/9"]),
        ("Rage 4 (6 points)", "revised", ["(6 points) → 4/4", "4/4 → 3/4", "3/4 → 4 (6 points)"]),
    ],
)
async def test_declaring_again_charges_only_the_difference(fight, gm, ana, sheet, edition, paid):
    await gm(f"/table rules edition:{edition}")
    await ana(f"/character set traits:{sheet}")
    for extra, change in zip("230", paid, strict=True):
        declared = await ana.choose(fight, "Declare", extra=extra)
        assert change in declared if change else "→" not in declared


async def test_extra_actions_have_limits(fight, ana):
    assert "on the GM's word" in await ana.choose(fight, "Declare", extra="1")
    assert (await ana.choose(fight, "Declare", extra="11")).refuses("from 0 to 10")
    await ana("/character set traits:Celerity 2")
    assert (await ana.choose(fight, "Declare", extra="3")).refuses("at most 2")
    await ana.choose(fight, "Declare", extra="0")
    unpaid = await ana.choose(fight, "Declare", extra="1")
    assert "no Blood on record" in unpaid and "cost" not in unpaid
    await ana.choose(fight, "Declare", extra="0")
    await ana("/track name:Blood max:5 to:0")
    assert (await ana.choose(fight, "Declare", extra="1")).refuses("no Blood left")


async def test_extra_actions_come_last_in_passes_and_at_the_full_pool(fight, gm, ana):
    await ana.choose(fight, "Declare", actions=SHOOT_AND_DODGE, extra="2")
    await gm.choose(fight, "Declare", who="Thug 2", extra="1")
    turns = [(await gm("/fight next")).headlines[-1] for _ in range(4)]
    assert turns[2:] == ["Ana is up, for extra action 1.", "Thug 2 is up, for extra action 1."]
    last = await gm("/fight next")
    assert last.pings == {ana.id} and "extra action (2 of 2)" in last
    shot = await ana("/attack target:Thug 1 pool:dex+firearms damage:4")
    assert "Firearms 3 · difficulty" in shot and "declared" not in shot
    assert (await ana("/multiple pools:5 5")).refuses("cannot be split")
    assert (await ana.choose(last, "Declare", extra="1")).refuses("begun 2 extra actions")
    fresh = await gm("/fight next")
    assert "Round 2" in fresh and "extra" not in fresh


async def test_an_npcs_costs_and_pools_are_the_gms(fight, gm):
    await gm("/character set character:Thug 1 traits:Celerity 1, Blood 4/7")
    declared = await gm.choose(fight, "Declare", who="Thug 1", actions="hit 9, run 9", extra="1")
    assert "Blood 4/7 → 3/7" in declared.private
    assert (
        "Thug 1 · hit, run · 1 extra action" in declared.public and "Blood" not in declared.public
    )


@pytest.fixture
async def armed(fight, ana):
    await ana("/character set traits:Willpower 5/5, Brawl 2, Wits 1, Celerity 1")
    await ana("/macro set name:pistol roll:dex+firearms damage 4 bullets")
    await ana.choose(fight, "Declare", actions="pistol, dodge dex+dodge")


@pytest.mark.parametrize(
    ("typed", "dice", "says"),
    [
        ("pistol+wp", 5, "Willpower 5/5 → 4/5"),
        ("wp + Pistol", 5, "Willpower 5/5 → 4/5"),
        ("pistol wp", 5, "Willpower 5/5 → 4/5"),
        ("pistol @8", 5, "difficulty 8"),
        ("pistol 8", 5, "difficulty 8"),
        ("pistol+1", 6, "− 2 (action 1 of 2) + 1"),
        ("2+pistol", 7, "− 2 (action 1 of 2) + 2"),
        ("PISTOL - 2 diff 7 spec # at his knee", 3, "difficulty 7 · specialty"),
        ("pistol.quickdraw", 5, "specialty"),
        ("pistol+celerity", 6, "(action 1 of 2) + 1"),
        ("firearms + dexterity + 1", 6, "(action 1 of 2) + 1"),
        ("dex+firearms+celerity@4", 6, "difficulty 4"),
    ],
)
async def test_a_declared_attack_is_known_whatever_stands_beside_it(
    armed, gm, ana, typed, dice, says
):
    assert f"Attack: {dice} dice" in await ana(f"/odds attack pool:{typed}")
    shot = await ana(f"/attack target:Thug 1 pool:{typed}")
    assert says in shot and "damage 4, bullets" in shot
    damage = 4 if "wp" in typed else 0  # Willpower's success hits.
    await gm.press(shot, "No defence", dice=[2] * (dice + damage))
    assert "~~pistol~~, dodge (4 dice)" in await gm("/fight show")
    assert (await ana("/attack target:Thug 1 pool:pistol+1")).refuses("already")
    assert (await ana("/attack target:Thug 1")).refuses("already")


@pytest.mark.parametrize(
    ("typed", "dice"),
    [
        ("dex+dodge+wp", 4),
        ("dodge+wp", 4),
        ("dodge + dex + 1 wp", 5),
        ("dodge dex+dodge wp", 4),
        ("dodge+celerity+wp @7", 5),
    ],
)
async def test_a_declared_defence_is_known_whatever_stands_beside_it(armed, gm, ana, typed, dice):
    attack = await at_ana(gm)
    dodged = await ana.choose(attack, "Defend with…", pool=typed, dice=[2] * (1 + dice))
    assert "Willpower 5/5 → 4/5" in dodged and "(action 2 of 2)" in dodged
    assert "~~dodge~~" in await gm("/fight show")
    again = await ana.choose(await at_ana(gm), "Defend with…", pool="dodge+2", dice=[2] * 6)
    assert "+ 2 − 1 defending again" in again and "Willpower" not in again


async def test_a_plain_roll_knows_a_declared_action_and_so_do_its_odds(fight, gm, ana):
    await ana.choose(fight, "Declare", actions="shot 1: 7, jump-kick 7, climb 7")
    assert "5 dice at difficulty 8" in await ana("/odds wod pool:shot 1+1@8")
    assert "difficulty 8" in await ana("/wod pool:shot 1+1@8", dice=[2] * 5)
    assert "2 successes" in await ana("/wod pool:jump-kick auto 2", dice=[2] * 3)
    assert "difficulty 6" in await ana("/wod pool:climb 7", dice=[2] * 2)
    assert "~~shot 1~~, ~~jump-kick~~, ~~climb~~" in await gm("/fight show")


@pytest.mark.parametrize(
    ("declared", "typed", "pool"),
    [
        ("pistol+1", "pistol", "6 dice at difficulty 6\n"),
        ("pistol+1", "pistol+1", "6 dice at difficulty 6\n"),
        ("pistol+1", "pistol+2 @7", "7 dice at difficulty 7\n"),
        ("shoot: pistol-2", "pistol", "3 dice at difficulty 6\n"),
        ("shoot: pistol+2", "dex+firearms @7", "7 dice at difficulty 7\n"),
        ("shoot: dex+firearms-2", "dex+firearms+celerity damage 4", "4 dice at difficulty 6\n"),
        ("shoot: pistol-2", "pistol-1", "4 dice at difficulty 6\n"),
        ("grab str+brawl", "str+brawl+potence", "2 dice at difficulty 6, 2 automatic"),
        ("grab str+brawl", "grab+potence", "2 dice at difficulty 6, 2 automatic"),
    ],
)
async def test_what_was_declared_does_not_count_twice(armed, fight, ana, declared, typed, pool):
    await ana("/character set traits:Potence 2")
    await ana.choose(fight, "Declare", actions=f"{declared}, dodge 6")
    assert f"Attack: {pool}" in await ana(f"/odds attack pool:{typed}")


async def test_what_only_resembles_a_declared_action_is_none(armed, ana):
    await ana("/macro set name:rifle roll:dex+firearms damage 8")
    assert "none of the actions" in await ana("/wod pool:wits+dodge", dice=[2] * 4)
    assert "none of the actions" in await ana("/attack target:Thug 1 pool:rifle")
    assert (await ana("/wod pool:pistol+dodge")).refuses("more than one")
    assert (await ana("/wod pool:pistol+luck")).refuses("“luck” is neither")
    assert (await ana("/wod pool:pistol@8 difficulty:7")).refuses("says difficulty 8")


@pytest.mark.parametrize("punch", [" pool:punch", " pool:dex+brawl", ""])
async def test_a_punch_does_not_do_the_damage_of_a_bite(fight, ana, punch):
    await ana("/character set traits:Brawl 2")
    await ana.choose(fight, "Declare", actions="bite dex+brawl, punch dex+brawl")
    bite = await ana("/attack target:Thug 1 pool:bite damage:str+1 aggravated")
    assert "damage Strength 2 + 1, aggravated" in bite
    assert "damage Strength 2, bashing" in await ana(f"/attack target:Thug 1{punch}")


async def test_what_was_typed_beside_a_pool_outlasts_the_pick_of_its_action(fight, ana):
    await ana.choose(fight, "Declare", actions="slash dex+melee, stab dex+melee")
    asked = await ana("/attack target:Thug 1 pool:dex+melee+1 @7")
    stab = await ana.choose(asked, "stab", damage="str+1", kind="Lethal")
    assert "− 3 (action 2 of 2) + 1 · difficulty 7 · damage Strength 2 + 1, lethal" in stab


async def test_a_bare_attack_repeats_the_last_if_it_is_declared_again(fight, gm, ana):
    await ana("/character set traits:Willpower 5/5")
    actions = "run dex+athletics, shoot dex+firearms"
    await ana.choose(fight, "Declare", actions=actions)
    shot = await ana("/attack target:Thug 1 pool:shoot+1+wp @8 damage:4")
    await gm.press(shot, "Cancel")
    await ana.choose(await to_the_next_round(gm), "Declare", actions=actions)
    again = await ana("/attack target:Thug 2")
    assert "(action 2 of 2) + 1 · difficulty 8 · as last time: damage 4, bullets" in again
    assert "Willpower" not in again
    await to_the_next_round(gm)
    assert "Firearms 3 + 1 · difficulty 8" in await ana("/attack target:Thug 1")


async def test_roll_again_keeps_the_willpower_that_a_declared_action_paid(fight, ana):
    await ana("/character set traits:Willpower 5/5")
    ran = await ana("/wod pool:dex+athletics", dice=[6] * 6)
    declared = await ana.choose(fight, "Declare", actions="run dex+athletics wp, hide 6")
    again = await ana.press(ran, "Roll again", dice=[2] * 4)
    assert "5/5 → 4/5" in declared and "1 success" in again and "→" not in again


@pytest.fixture
async def dodged_and_parried(fight, gm, ana):
    """Ana has dodged with 5 dice, and then parried with 3."""
    await ana.choose(fight, "Declare", actions="dodge dex+dodge, parry dex+athletics")
    await ana.press(await at_ana(gm), "dodge", dice=[2] * 6)
    await ana.choose(await at_ana(gm), "Defend with…", [2] * 4, pool="parry dex+athletics")


@pytest.mark.parametrize(
    ("typed", "dice"),
    [("dodge", 4), ("Dodge+1", 5), ("dodge dex+dodge", 4), ("dex+dodge", 4), ("parry", 2)],
)
async def test_a_used_defence_is_repeated_from_its_own_pool(
    dodged_and_parried, gm, ana, typed, dice
):
    again = await ana.choose(await at_ana(gm), "Defend with…", [2] * (1 + dice), pool=typed)
    assert "1 defending again" in again


async def test_a_used_attack_is_no_defence(fight, gm, ana):
    await ana.choose(fight, "Declare", actions=SHOOT_AND_DODGE)
    await ana("/wod pool:shoot", dice=[2] * 5)
    await ana.press(await at_ana(gm), "Defend", dice=[2] * 5)
    refused = await ana.choose(await at_ana(gm), "Defend with…", pool="shoot")
    assert refused.refuses("already")


async def test_next_is_bright_only_once_nothing_is_left_of_the_turn(fight, gm, ana):
    assert "To attack: `/attack`" in fight.public and not fight.bright_buttons
    declared = await ana.choose(fight, "Declare", actions="jab dex+melee, cut dex+melee, dodge 7")
    assert "Left to do: jab and cut." in declared.public
    jab = await ana("/attack target:Thug 1 pool:jab damage:1 lethal")
    missed = await gm.press(jab, "No defence", dice=[2] * 5)
    assert "Left to do: cut." in missed and "Next" in missed.buttons and not missed.bright_buttons

    cut = await ana("/attack target:Thug 1 pool:cut damage:1 lethal")
    waiting = await ana("/fight show")
    assert "Unanswered: Ana attacks Thug 1" in waiting and "Left to do" not in waiting
    done = await gm.press(cut, "No defence", dice=[2] * 4)
    assert done.bright_buttons == ["Next"] and done.pings == {ana.id}


async def test_the_next_turn_tells_of_an_unanswered_attack(fight, ana):
    await ana("/attack target:Thug 2")
    assert "Unanswered: Ana attacks Thug 2. To attack" in (await ana.press(fight, "Next")).public


async def test_the_blow_that_decides_a_fight_leads_with_end(fight, gm, ana):
    await gm("/health damage levels:7 character:Thug 2")
    shot = await ana("/attack target:Thug 1 pool:1 damage:7 lethal")
    felled = await gm.press(shot, "No defence", dice=[8] * 8)
    assert "Thug 1 falls" in felled.public and felled.buttons == ["End", "Next"]
    assert felled.bright_buttons == ["End"]


@pytest.mark.real_bot
async def test_only_the_gms_learn_that_an_npc_has_no_dice_to_defend_with(fight, gm, ana):
    await gm("/health damage levels:3 kind:lethal character:Thug 1")
    at_hurt = await ana("/attack target:Thug 1 pool:3 damage:4 lethal")
    at_unhurt = await ana("/attack target:Thug 2 pool:3 damage:4 lethal")
    assert "no dice" not in at_hurt and at_hurt.buttons == at_unhurt.buttons
    assert "no dice" not in await ana("/history")
    assert (await gm.press(at_hurt, "Defend")).refuses("No defence")
    by_gm = await gm("/attack target:Thug 1 character:Thug 2 pool:3 damage:4 lethal")
    assert "no dice to defend" in by_gm.private and "no dice" not in by_gm.public


async def test_two_weapons_are_refused_but_one_built_on_another_is_not(fight, ana):
    await ana("/macro set name:sword roll:dex+melee damage str+2 lethal")
    await ana("/macro set name:knife roll:dex+melee damage str+1 lethal")
    await ana("/macro set name:lunge roll:sword-1 damage str+3 lethal")
    assert (await ana("/attack target:Thug 1 pool:sword+knife")).refuses("one at a time")
    assert "damage Strength 2 + 3" in await ana("/attack target:Thug 1 pool:lunge")


async def test_a_second_attack_is_not_taken_for_an_extra_action(fight, gm, ana):
    shoot = "/attack target:Thug 1 pool:1 damage:4 lethal"
    await ana.choose(fight, "Declare", extra="2")
    await ana.press(await ana(shoot), "Cancel")
    first = await ana(shoot)
    assert "second attack" not in first
    missed = await gm.press(first, "No defence", dice=[2])
    assert "Ana takes 2 extra actions at the end of the round" in missed
    second = await ana(shoot)
    assert "a second attack by Ana in this turn" in second
    await gm.press(second, "No defence", dice=[2])

    for _turn in range(3):
        await gm("/fight next")
    extra = await ana(shoot)
    assert "in this turn" not in extra
    assert "end of the round" not in await gm.press(extra, "No defence", dice=[2])


async def test_cancelling_the_second_shot_gives_back_the_second_shot(fight, gm, ana):
    await ana.choose(fight, "Declare", actions="shoot dex+firearms, shoot dex+firearms")
    first = await ana("/attack target:Thug 1 pool:shoot damage:4 lethal")
    second = await ana("/attack target:Thug 2 pool:shoot damage:4 lethal")
    assert "action 1 of 2" in first and "action 2 of 2" in second
    await ana.press(second, "Cancel")
    assert "action 2 of 2" in await ana("/attack target:Thug 2 pool:shoot damage:4 lethal")


async def test_last_rounds_attack_leaves_this_rounds_action_alone(fight, gm, ana):
    await ana.choose(fight, "Declare", actions="shoot dex+firearms, dodge 6")
    old = await ana("/attack target:Thug 1 pool:shoot damage:4 lethal")
    for _ in range(3):
        card = await gm("/fight next")
    await ana.choose(card, "Declare", actions="shoot dex+firearms, dodge 6")
    await ana("/attack target:Thug 2 pool:shoot damage:4 lethal")
    await ana.press(old, "Cancel")
    assert (await ana("/attack target:Thug 1 pool:shoot damage:4 lethal")).refuses("already")


async def test_a_shot_at_sparrow_is_no_defence(fight, gm, ana):
    await ana.choose(fight, "Declare", actions="shoot Sparrow dex+firearms, parry 6")
    assert "Defend: parry" in await at_ana(gm)


async def test_a_defence_is_known_after_an_underscore(fight, gm, ana):
    await ana.choose(fight, "Declare", actions="shoot dex+firearms, quick_dodge 6")
    assert "Defend: quick" in await at_ana(gm)
