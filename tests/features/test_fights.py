import pytest

pytestmark = pytest.mark.in_memory


@pytest.fixture
async def fight(gm, ana):
    await ana("/character set traits:Dexterity 3, Wits 2")
    await gm("/npc add name:Ghoul count:2 traits:Dexterity 2, Wits 2")
    return await gm("/fight start who:Ghoul, Ana", dice=[5, 2, 4])


async def test_the_highest_initiative_goes_first_and_is_pinged(fight, ana):
    assert "▶ 9 Ana\n▫ 9 Ghoul 1\n▫ 6 Ghoul 2" in fight.public and fight.pings == {ana.id}
    assert "Ana [4] + Dexterity 3 + Wits 2 = 9" in fight.public


async def test_only_the_gm_sees_an_npcs_initiative_dice(fight):
    assert "Ghoul 1 [5] + Dexterity 2" in fight.private
    assert "[5]" not in fight.public and "Dexterity 2" not in fight.public


async def test_a_player_joins_once(fight, ben):
    joined = await ben.choose(fight, "Join", number="4", dice=[3])
    assert "▫ 7 Ben" in joined and (await ben.press(joined, "Join")).refuses("already")


async def test_next_ends_only_your_own_turn_and_only_once(fight, game, gm, ana, ben):
    assert (await ben.press(fight, "Next")).refused
    first, second = await game.together(ana.press(fight, "Next"), ana.press(fight, "Next"))
    assert "Ghoul 1 is up" in first and first.pings == {gm.id} and "out of date" in second


async def test_each_round_rolls_initiative_anew(fight, gm, ana, ben):
    await ben.choose(fight, "Join", number="4", dice=[3])
    await ana("/fight next")
    assert (await gm("/fight next")).pings == {ben.id}
    await ben("/fight next")
    again = await gm("/fight next", dice=[1, 1, 1, 10])
    assert "Round 2" in again and "▶ 14 Ben" in again


async def test_a_gm_ends_a_fight_and_another_player_cannot(fight, gm, ana):
    assert (await ana("/fight end")).refused and not (await gm("/fight end")).refused
    assert (await gm("/fight show")).refuses("no fight")


@pytest.mark.parametrize(("rounds", "may_end"), [(1, True), (2, False)])
async def test_its_starter_ends_a_fight_only_in_the_first_round(ana, rounds, may_end):
    await ana("/fight start who:Ana initiative:d6 reroll:False", dice=[3])
    for _ in range(rounds - 1):
        assert "Round 2" in await ana("/fight next")
    assert (await ana("/fight end")).refused != may_end


async def test_another_games_initiative_that_is_not_rolled_anew(gm, ana, ben):
    await ana("/character set traits:Agility 3")
    await ben("/macro set name:initiative roll:d12+9")
    started = await gm(
        "/fight start who:Ana, Ben, Cy initiative:d12+agility reroll:False", [5, 1, 6]
    )
    assert "▶ 10 Ben\n▫ 8 Ana\n▫ 6 Cy" in started and "Cy has no rating for Agility" in started
    assert "6 → 9" in await gm.game.cy.choose(started, "Join", number="3")
    for _ in range(3):
        moved = await gm("/fight next")
    assert "Round 2" in moved and "▶ 10 Ben" in moved
    assert (await gm("/fight start")).refuses("Only one fight")


async def test_words_are_declared_for_one_round(fight, gm, ana):
    assert "Ana · I run, fast" in await ana.choose(fight, "Declare", words="I run, fast")
    assert "Ghoul 2 · hides" in await gm.choose(fight, "Declare", who="Ghoul 2", words="hides")
    await gm("/fight next")
    await gm("/fight next")
    assert "hides" not in await gm("/fight next", dice=[1, 1, 1])


async def test_whoever_leaves_the_turn_goes_on(fight, gm, ana):
    assert "Ghoul 1 is up" in await ana("/character delete name:Ana")
    assert "Ghoul 2 is up" in await gm("/fight remove who:Ghoul 1")
    await gm("/npc remove name:Ghoul 2")
    assert "Press Join" in await gm("/fight show")
    assert (await gm("/fight next")).refuses("Nobody")


async def test_a_fighters_miss_offers_no_harder_retry(fight, ana, ben):
    assert (await ana("/wod pool:1", dice=[2])).buttons == ["Roll again"]
    assert (await ben("/wod pool:1", dice=[2])).buttons == ["Try again at 7"]


async def test_an_empty_hp_track_has_no_turn(fight, gm):
    await gm("/track name:HP max:9 to:0 character:Ghoul 1")
    moved = await gm("/fight next")
    assert "Ghoul 2 is up" in moved and "HP" not in moved.public
    order = await gm("/fight show")
    assert "HP 0/9" in order.private and "Ghoul 1" in order.public and "HP" not in order.public


async def test_a_sheet_that_comes_late_adds_to_the_die_that_fell(gm, ben):
    card = await gm("/fight start who:Ben", dice=[8])
    await ben("/character set traits:Dex 3, Wits 2")
    assert "8 → 13" in await ben.press(card, "Join")


@pytest.mark.parametrize(
    ("initiative", "faces", "change"),
    [
        ("d20-d4+agility", [15, 3], "12 → 14"),
        ("max(d20,d20)+agility", [15, 3], "15 → 17"),
        ("2*d6+agility", [5], "10 → 12"),
        ("3d10>6+agility", [9, 9, 2], "2 → 4"),
    ],
)
async def test_a_late_number_adds_to_dice_of_any_shape(gm, ben, initiative, faces, change):
    card = await gm(f"/fight start who:Ben initiative:{initiative}", dice=faces)
    assert change in await ben.choose(card, "Join", number="2")


async def test_a_tie_goes_to_the_higher_bonus_whatever_the_dice(gm, ana, ben):
    await ana("/character set traits:Agility 2")
    await ben("/character set traits:Agility 3")
    typed = "/fight start who:Ana, Ben initiative:d20-d4+agility"
    assert "▶ 12 Ben\n▫ 12 Ana" in await gm(typed, dice=[11, 1, 13, 4])


async def test_damage_stops_at_no_hp_and_the_table_sees_the_fall(gm):
    await gm("/npc add name:Drone traits:HP 8/8")
    await gm("/fight start who:Drone initiative:d12", dice=[8])
    felled = await gm("/track name:HP by:-9 character:Drone")
    assert (
        "8/8 → 0/8" in felled.private
        and "Drone falls" in felled.public
        and "8" not in felled.public
    )
    assert not (await gm("/track name:HP max:9 character:Drone")).public


async def test_waiting_moves_a_turn_to_the_end_of_this_round(fight, gm, ana, ben):
    assert (await ben.press(fight, "Wait")).refused
    waited = await ana.press(fight, "Wait")
    assert "Ana waits. Ghoul 1 is up" in waited and "then Ghoul 2 and Ana" in waited
    await gm("/fight next")
    last = await gm("/fight next")
    assert last.pings == {ana.id} and "Wait" not in last.buttons
    assert (await ana.press(fight, "Next")).refuses("out of date")
    assert "▶ 10 Ana\n" in await ana.press(last, "Next", dice=[1, 1, 5])


async def test_the_card_marks_the_fallen_and_says_when_one_side_stands(fight, gm, ana):
    assert "stands" not in await gm("/health damage levels:7 character:Ghoul 1")
    await gm("/track name:HP max:3 character:Ghoul 2")
    assert "Only Ana stands" in (await gm("/track name:HP by:-3 character:Ghoul 2")).public
    card = await ana("/fight show")
    assert "✕ 9 Ghoul 1 · Incapacitated\n✕ 6 Ghoul 2 · down\nOnly Ana stands" in card
    assert "Ghoul 2 is up again" in (await gm("/track name:HP by:1 character:Ghoul 2")).public
    assert "▫ 6 Ghoul 2" in await ana("/fight show")


async def test_a_table_remembers_its_initiative(gm, ana):
    await gm("/fight start initiative:d12+2")
    await gm("/fight end")
    again = await ana("/fight start who:me", dice=[12])
    assert "d12+2, as last time" in again and "14 Ana" in again
    await ana("/fight next", dice=[1])
    assert (await ana("/fight end")).needs_gm()


async def test_a_decided_fight_has_an_end_button(fight, gm, ana):
    await gm("/health damage levels:7 character:Ghoul 1")
    assert "End" not in await ana.all_buttons(await ana("/fight show"))
    decided = await gm("/health damage levels:7 character:Ghoul 2")
    card = await ana("/fight show")
    assert decided.bright_buttons == card.bright_buttons == ["End"] and "To attack" not in card
    assert (await ana.press(card, "End")).needs_gm()
    assert "ends the fight" in await gm.press(decided, "End")
    assert (await gm.press(card, "End")).refuses("over")


async def test_end_does_not_end_a_fight_that_goes_on_again(fight, gm, ana):
    decided = await ana("/health damage levels:7")
    assert decided.pings == {gm.id}
    await ana("/health heal levels:1")
    assert (await gm.press(decided, "End")).refuses("stand again")


@pytest.mark.parametrize(
    "sheet",
    ["Agility 3, Evasion 9", "Agility 3, HP 20", "Agility 3, Strength 2, Wits 1, Evasion 9"],
)
async def test_a_table_of_another_game_is_asked_for_its_initiative_once(game, gm, ana, sheet):
    await ana(f"/character set traits:{sheet}")
    assert (await gm.fill(await gm("/fight start"), initiative="d12; d6")).refuses("one roll")
    asked = await gm("/fight start who:@Ana, Drone reroll:False")
    await game.restart()
    started = await gm.fill(asked, initiative="d12+agility", dice=[5, 2])
    assert "▶ 8 Ana\n▫ 2 Drone" in started and "/attack" not in started
    await gm("/fight next")
    assert "Round 2" in await gm("/fight next")
    await gm("/fight end")
    assert "as last time" in await gm("/fight start who:Ana", dice=[4])


async def test_a_metaforce_fight_says_how_to_attack_in_metaforce(gm):
    await gm("/npc add name:Drone traits:Evasion 9")
    assert "To attack: `/check`" in await gm("/fight start who:Drone initiative:d12", dice=[4])


async def test_a_missing_trait_is_pointed_out_only_once(gm):
    assert "no rating" in await gm("/fight start who:Ben", dice=[8])
    again = await gm("/fight next", dice=[3])
    assert "Round 2" in again and "no rating" not in again


async def test_initiative_of_several_lines_is_refused(gm):
    assert (await gm.slash("fight start", {"initiative": "d12\n2"})).refuses("one roll")


async def test_a_broken_macro_leaves_the_usual_initiative(gm, ana):
    await ana("/character set traits:Dexterity 3, Wits 2")
    await ana("/macro set name:speed roll:d10+1")
    await ana("/macro set name:initiative roll:speed")
    await ana("/macro set name:speed roll:7@5 spec")
    started = await gm("/fight start who:Ana", dice=[4])
    assert "cannot read the initiative macro" in started and "= 9" in started


async def test_wait_is_not_offered_when_all_who_come_later_are_down(gm, ana, ben):
    await ben("/health damage levels:7")
    fight = await gm("/fight start who:Ana, Ben initiative:d10", dice=[9, 2])
    buttons = await ana.all_buttons(fight)
    assert "Next" in buttons and "Wait" not in buttons


@pytest.mark.real_bot
async def test_a_deletion_that_ends_the_round_skips_the_fallen(game, gm, ana):
    below = gm.at(game.thread(game.channel))
    await ana("/character new name:Vera")
    await below("/scene start")
    await below("/fight start who:Rat, Wolf, Vera initiative:d20 reroll:False", dice=[20, 10, 1])
    await below("/fight next")
    await below("/track name:HP max:5 to:0 character:Rat")
    await below("/fight next")
    await ana("/character delete name:Vera")
    assert "Wolf is up" in await below("/fight show")
