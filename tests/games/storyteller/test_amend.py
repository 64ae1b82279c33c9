"""`/amend`, through the real bot, since it reads the journal. A die that is not scripted fails."""

import re


def number_of(answer):
    return re.search(r"#(S?[\d.]+)", answer.text)[1]


async def test_two_fives_succeed_once_the_difficulty_is_mended(game, gm, ana):
    failed = await ana("/wod pool:3 task:Lock", dice=[5, 5, 4])
    await game.restart()
    amended = await gm("/amend difficulty:5")
    assert amended.public == (
        "Gwen amends entry 2. Ana: 2 successes at Lock.\n"
        "Difficulty 6 → 5\n"
        "[5, 5, 4]\n"
        "Ana: Failure → 2 successes\n"
        "3 dice · difficulty 5 · #3"
    )
    assert "No retries" in await ana("/retry list")
    assert (await ana.press(failed, "Try again")).refused
    assert "difficulty 5" in await ana.press(amended, "Roll again", dice=[2, 2, 5])


async def test_a_plain_roll_gains_no_button_and_no_word(ana):
    rolled = await ana("/wod pool:2", dice=[7, 3])
    assert rolled.text == "Ana: 1 success\n[7, 3]\n2 dice · difficulty 6 · #2"
    assert rolled.buttons == ["Roll again"]


async def test_the_difficulty_given_is_the_final_one_of_a_retry(gm, ana):
    failed = await ana("/wod pool:1 task:Lock", dice=[2])
    await ana.press(failed, "Try again", dice=[3])
    amended = await gm("/amend difficulty:5")
    assert "difficulty 5 (4 + 1 retry)" in amended and amended.buttons == ["Try again at 6"]
    assert "1 success" in await gm("/amend difficulty:2")


async def test_a_success_that_becomes_a_botch_shuts_the_task(gm, ana):
    await ana("/wod pool:2 task:Lock", dice=[1, 6])
    assert "Botch at Lock" in await gm("/amend dice:-1")
    assert (await ana("/wod pool:2 task:Lock")).refuses("A botch shut")


async def test_a_die_that_was_seen_is_never_drawn_again(gm, ana):
    await ana("/wod pool:2", dice=[2, 3])
    assert "[9, 3, 2]" in await gm("/amend dice:1", dice=[9])
    assert "[2]" in await gm("/amend dice:-2")
    assert "[9, 8, 3, 2]" in await gm("/amend dice:3", dice=[8])
    for _ in range(3):
        await gm("/undo")
    assert "[9, 8, 3, 2]" in await gm("/amend dice:2")


async def test_willpower_is_paid_and_given_back(gm, ana):
    await ana("/character set traits:Dexterity 2, Willpower 1")
    await ana("/wod pool:dex", dice=[1, 3])
    spent = await gm("/amend willpower:True")
    assert "Ana: Botch → 1 success" in spent and "Willpower 1/1 → 0/1" in spent
    assert "Willpower 0/1 → 1/1" in await gm("/amend willpower:False")
    await ana("/wod pool:1 willpower:True", dice=[2])
    await ana("/wod pool:1", dice=[2])
    assert (await gm("/amend willpower:True dice:1")).refuses("no Willpower left")


async def test_more_dice_show_in_the_working_and_last_for_the_next_roll(gm, ana):
    await ana("/character set traits:Dexterity 2")
    await ana("/extended start name:R goal:9")
    await ana("/extended roll name:R pool:dex", dice=[6, 2])
    amended = await gm("/amend dice:1 specialty:True", dice=[10, 7])
    assert "3 successes for R, 3/9" in amended and "Dexterity 2 + 1 ·" in amended
    assert "1 die more · With a specialty" in amended
    assert "specialty" in await ana.press(amended, "Roll", dice=[2, 2, 2])


async def test_it_is_for_a_gm_or_for_the_roller_where_there_is_none(fresh):
    await fresh.ana("/wod pool:1", dice=[5])
    await fresh.ben("/wod pool:1", dice=[5])
    assert "Ben amends entry 2" in await fresh.ben("/amend difficulty:5")
    assert "Ben undid" in await fresh.ben("/undo")
    asked = await fresh.ben("/amend entry:1 difficulty:5")
    assert "1 success" not in asked and "Agree" in asked.buttons
    await fresh.ana.press(asked, "Agree")
    assert (await fresh.ana("/amend entry:1 difficulty:5")).needs_gm()


async def test_it_says_what_is_wrong_and_draws_no_die(gm, ana):
    assert (await gm("/amend difficulty:5")).refuses("no recent Storyteller roll")
    await ana("/wod pool:2", dice=[7, 7])
    await ana("/roll dice:1d10", dice=[3])
    assert (await gm("/amend")).refuses("Say what was wrong")
    assert (await gm("/amend difficulty:6 specialty:False")).refuses("on those terms already")
    assert (await gm("/amend dice:-2")).refuses("has 2 dice")
    assert (await gm("/amend entry:3 dice:1")).refuses("Entry 3 has no roll that can be amended")
    assert (await gm("/amend entry:99 dice:1")).refuses("no entry")
    assert "amends entry 2" in await gm("/amend difficulty:8")
    assert "amends entry 2" in await gm("/amend entry:#4 difficulty:7")
    for entry in (5, 4, 2):
        await gm(f"/undo entry:{entry}")
    assert (await gm("/amend entry:2 dice:1")).refuses("has been undone")


async def test_an_attack_is_not_passed_over_for_an_earlier_roll(game, gm, ana):
    await ana("/wod pool:1", dice=[5])
    game.dice.loosen()
    attack = await ana("/attack target:@Ben pool:3 damage:2 bashing")
    await game.ben.press(attack, "No defence")
    assert (await gm("/amend difficulty:5")).refuses("give its number as `entry`")


async def test_a_roll_that_was_tried_again_names_the_later_entry(gm, ana):
    failed = await ana("/wod pool:1", dice=[5])
    await ana.press(failed, "Try again", dice=[2])
    assert (await gm("/amend entry:2 dice:1")).refuses("a later entry, 3,")


async def test_a_later_count_at_the_same_task_is_left_alone(gm, ana):
    await ana("/wod pool:1 task:Lock", dice=[6])
    await ana("/wod pool:1 task:Lock", dice=[2])
    assert (await gm("/amend entry:2 difficulty:5")).refuses("a later entry, 3,")


async def test_a_botch_that_is_amended_needs_no_ruling(gm, ana):
    await gm("/extended start name:R goal:5")
    botch = await ana("/extended roll name:R pool:3", dice=[5, 5, 1])
    amended = await gm("/amend difficulty:5")
    assert "1 success for R, 1/5" in amended and "Roll" in amended.buttons
    assert (await gm.press(botch, "No more tries")).refuses("amended")
    assert "No more tries" in (await gm("/amend difficulty:6")).buttons


async def test_an_earlier_roll_moves_the_tally_by_the_difference(gm, ana, ben):
    await gm("/clock new name:Patrol")
    await gm("/extended start name:R goal:4 clock:Patrol")
    first = await ana("/extended roll name:R pool:3", dice=[6, 5, 5])
    await ben("/extended roll name:R pool:2", dice=[6, 6])
    entry = number_of(first)
    assert "3 successes for R, 4/4. Complete!" in await gm(f"/amend entry:{entry} difficulty:5")
    assert "R, 4/4" in await gm(f"/amend entry:{entry} dice:-1")
    assert "R, 2/4. It is open again." in await gm(f"/amend entry:{entry} difficulty:7")
    assert "Patrol 2/4" in await ana("/board")


async def test_a_botch_since_leaves_only_edit(gm, ana):
    await gm("/extended start name:R goal:9 on_botch:lose-all")
    await ana("/extended roll name:R pool:2", dice=[6, 5])
    await ana("/extended roll name:R pool:1", dice=[1])
    refusal = await gm("/amend entry:3 difficulty:5 dice:1")
    assert refusal.refuses("a later entry, 4,") and refusal.buttons == ["Edit"]
    assert "R, 1/9" in await gm.choose(refusal, "Edit", tally="1")


async def test_an_earlier_roll_is_not_made_a_botch(gm, ana):
    await gm("/extended start name:R goal:9")
    await ana("/extended roll name:R pool:3", dice=[6, 6, 1])
    await ana("/extended roll name:R pool:1", dice=[6])
    assert (await gm("/amend entry:3 difficulty:7")).refuses("with Edit")
    assert "2/9" in await ana("/extended show name:R")


async def test_any_share_of_an_open_round(gm, ana, ben, cy):
    await gm("/teamwork start name:T members:@Ana @Ben @Cy")
    await ana("/teamwork roll name:T pool:2", dice=[5, 1])
    await ben("/teamwork roll name:T pool:1", dice=[6])
    paused = await cy("/teamwork roll name:T pool:1", dice=[6])
    assert "Ruined" in paused.buttons
    assert "Ben: Failure for T" in await gm("/amend entry:4 difficulty:7")
    combined = await gm("/amend entry:3 dice:-1 difficulty:5")
    assert "T: 2 successes together" in combined and "Ana 1 + Ben 0 + Cy 1" in combined
    assert "T: 3 successes together" in await gm("/amend entry:4 difficulty:6")


async def test_a_contest_asks_whose_roll(game, gm, ana):
    await ana("/resisted start name:Tug npc:Guard pool:2")
    await gm("/resisted roll name:Tug pool:2", dice=[5, 5, 6, 5])
    asked = await gm("/amend difficulty:5")
    assert asked.refused and asked.buttons == ["Ana", "Guard", "Both"]
    await game.restart()
    assert (await gm.press(asked, "Ana")).headlines == [
        "Gwen amends entry 3. Ana wins Tug by 1 success."
    ]
    assert (await gm.press(asked, "Guard")).refuses("amended since")
    assert "Tug is a tie" in await gm.press(await gm("/amend difficulty:5"), "Both")


async def test_any_answer_to_a_call(gm, ana, ben):
    call = await gm("/call roll:2")
    first = await ana.press(call, "Roll", dice=[5, 5])
    await ben.press(first, "Roll", dice=[6, 2])
    amended = await gm(f"/amend entry:{number_of(first)} difficulty:5")
    assert "Ana: 2 successes for 2" in amended.public
    await gm("/undo")
    assert "still Failure" in await gm(f"/amend entry:{number_of(first)} dice:-1")


async def test_a_secret_call_stays_secret(gm, ana):
    call = await gm("/call roll:2 secret:blind")
    answered = await ana.press(call, "Roll", dice=[5, 4])
    amended = await gm("/amend difficulty:4")
    assert amended.headlines[1] == "Gwen amends the secret roll in entry 3."
    assert "2 successes" in amended.private and "success" not in amended.public
    assert "success" not in await ana("/history")
    assert "Ana: 2 successes" in await gm.press(answered, "Results")


async def test_a_private_roll_stays_between_its_roller_and_the_gms(gm, ana, ben):
    await ana("/wod pool:2 secret:private note:At the door", dice=[5, 4])
    amended = await gm("/amend difficulty:5 dice:1", dice=[9])
    assert "success" not in amended.public and "door" not in amended.public
    assert "success" not in await ben("/history") and "9" not in (await ben("/stats")).text
    assert (await ben.press(amended, "Show")).refused
    shown = await ana.press(amended, "Show")
    assert "[9, 5, 4]" in shown.private
    revealed = await ana.press(shown, "Reveal")
    assert "2 successes" in revealed.public and "At the door" in revealed.public


async def test_a_roll_for_a_hidden_clock_is_amended_in_secret(gm, ana):
    await gm("/clock new name:Traitor visibility:hidden")
    await gm("/wod pool:2 clock:Traitor", dice=[5, 6])
    amended = await gm("/amend difficulty:5")
    assert amended.public == "" and "Traitor: 0/4 → 2/4" in amended.private
    assert "Traitor" not in await ana("/history")


async def test_one_action_of_several(gm, ana):
    await gm("/extended start name:Lock goal:5")
    await ana("/multiple pools:dodge 4, Lock 4", dice=[5, 5, 5])
    asked = await gm("/amend difficulty:5")
    assert asked.buttons == ["dodge", "Lock"]
    assert "2 successes for dodge" in await gm.press(asked, "dodge")
    assert "1 success for Lock, 1/5" in await gm.press(asked, "Lock")


async def test_the_dice_are_read_under_the_rules_that_they_fell_under(gm, ana):
    await ana("/wod pool:2 specialty:True", dice=[10, 5, 2])
    await gm("/table rules edition:20th")
    assert "1 success → 2 successes" in await gm("/amend difficulty:5")


async def test_a_roll_is_amended_only_in_its_own_channel(game, gm):
    cellar = gm.at(game.thread(game.channel))
    await cellar("/scene start")
    rolled = await cellar("/wod pool:1", dice=[5])
    assert (await gm(f"/amend entry:{number_of(rolled)} difficulty:5")).refuses("Amend it there")
    assert (await gm("/amend difficulty:5")).refuses("no recent")
    assert "1 success" in await cellar("/amend difficulty:5")


async def test_the_roll_of_someone_forgotten_is_not_kept(game, gm, ana):
    await gm("/extended start name:R goal:5")
    await ana("/character set traits:Whittling 2")
    await ana("/extended roll name:R pool:whittling", dice=[6, 5])
    await ana.press(await ana.press(await ana("/privacy"), "Forget me"), "Confirm")
    assert (await gm("/amend entry:4 difficulty:5")).refused
    assert "hittling" not in str(list((await game.every_tracker()).values()))


async def test_a_private_roll_is_its_rollers_last(fresh):
    await fresh.ana("/wod pool:1 task:Lock", dice=[5])
    await fresh.ana("/wod pool:1 secret:private", dice=[5])
    assert "amends entry 2" in (await fresh.ana("/amend difficulty:5")).private


async def test_a_roll_that_was_revealed_is_amended_in_the_open(gm, ana):
    await ana("/wod pool:2 secret:private", dice=[5, 4])
    await gm.press(await gm("/amend difficulty:5"), "Reveal")
    assert "1 success → 2 successes" in (await gm("/amend difficulty:4")).public
    assert "2 successes → Failure" in (await gm("/amend difficulty:6")).public


async def test_amending_a_share_keeps_an_edit(gm, ana, ben):
    team = await gm("/teamwork start name:T members:@Ana @Ben pool:2")
    await gm.choose(await ana.press(team, "Roll", dice=[5, 5]), "Edit", difficulty="8")
    await gm("/amend dice:1", dice=[2])
    again = await gm.press(await ben.press(team, "Roll", dice=[2, 2]), "Try again, one harder")
    await ben.press(again, "Roll", dice=[9, 2])
    assert "3 dice · difficulty 9" in await ana.press(again, "Roll", dice=[2, 2, 2])


async def test_roll_keeps_the_new_terms_though_another_has_rolled(gm, ana, ben):
    await gm("/extended start name:R goal:9")
    first = await ana("/extended roll name:R pool:1", dice=[5])
    await ben("/extended roll name:R pool:1", dice=[6])
    amended = await gm(f"/amend entry:{number_of(first)} difficulty:5 dice:1", dice=[7])
    assert "2 dice · difficulty 5" in await ana.press(amended, "Roll", dice=[2, 2])
    await gm(f"/amend entry:{number_of(first)} dice:-1")
    assert "2 dice" in await ana.press(amended, "Roll", dice=[2, 2])


async def test_a_round_stays_finished_when_someone_comes_back(gm, ana, ben):
    await gm("/extended start name:R goal:9 pool:2")
    team = await gm("/teamwork start name:T members:@Ana @Ben toward:R")
    await ben("/table away")
    await ana.press(team, "Roll", dice=[6, 5])
    await ben("/roll dice:1d4", dice=[1])
    assert "T: 2 successes for R, 2/9" in await gm("/amend difficulty:5")


async def test_any_share_of_the_last_round_moves_the_tally(gm, ana, ben):
    await gm("/extended start name:R goal:3 pool:2 clock:Patrol")
    team = await gm("/teamwork start name:T members:@Ana @Ben toward:R")
    first = number_of(await ana.press(team, "Roll", dice=[5, 5]))
    await ben.press(team, "Roll", dice=[6, 2])
    assert "R, 3/3. Complete!" in await gm(f"/amend entry:{first} difficulty:5")
    assert "R, 1/3. It is open again" in await gm(f"/amend entry:{first} difficulty:6")
    await ana.press(team, "Roll", dice=[2, 2])
    assert "Patrol: 1/4 → 2/4" in await ben.press(team, "Roll", dice=[2, 2])
    assert (await gm(f"/amend entry:{first} difficulty:5")).buttons == ["Edit"]


async def test_the_last_roll_can_become_a_botch_after_an_earlier_one_is_amended(gm, ana):
    await gm("/extended start name:R goal:9")
    await ana("/extended roll name:R pool:2", dice=[6, 7])
    await ana("/extended roll name:R pool:3", dice=[6, 6, 1])
    await gm("/amend entry:3 difficulty:7")
    botched = await gm("/amend entry:4 difficulty:7")
    assert "Botch for R, 1/9" in botched and "No more tries" in botched.buttons


async def test_successes_that_a_gm_has_taken_off_are_not_taken_off_again(gm, ana):
    await gm("/extended start name:R goal:3")
    await gm.choose(await ana("/extended roll name:R pool:2", dice=[6, 6]), "Edit", tally="0")
    assert (await gm("/amend difficulty:7")).buttons == ["Edit"]


async def test_the_card_says_what_is_taken_back(gm, ana):
    await gm("/clock new name:Lockdown visibility:hidden")
    await gm("/clock new name:Alarm segments:2")
    await gm("/clock edit name:Alarm then:Lockdown")
    await gm("/wod pool:2 clock:Alarm", dice=[6, 6])
    amended = await gm("/amend difficulty:7")
    assert "Alarm is back at 0/2" in amended and "Lockdown does not open after all" in amended
    await gm("/extended start name:R goal:1")
    await ana("/extended roll name:R pool:1", dice=[6])
    assert "R, 0/1. It is open again." in await gm("/amend difficulty:7")


async def test_a_clock_that_was_full_at_the_time_is_not_ticked_later(gm):
    await gm("/clock new name:A segments:2 filled:2")
    await gm("/wod pool:2 clock:A", dice=[6, 6])
    await gm("/clock tick name:A by:-2")
    assert (await gm("/amend specialty:True")).refuses("a later entry, 4,")


async def test_a_name_that_is_used_again_matters_only_if_the_action_reopens(gm, ana):
    await gm("/extended start name:R goal:1")
    await ana("/extended roll name:R pool:2", dice=[6, 5])
    await gm("/extended start name:R goal:9")
    assert "1 to spare" in await gm("/amend difficulty:5")
    assert (await gm("/amend difficulty:7")).refuses("Rename or end that one first")


async def test_the_working_shows_the_net_change_and_wounds_that_have_healed(gm, ana):
    await ana("/character set traits:Dexterity 3")
    await ana("/health damage levels:2")
    await ana("/wod pool:dex", dice=[6, 2])
    await ana("/health heal levels:2")
    await gm("/amend dice:2", dice=[2, 2])
    assert "Dexterity 3 + 1 − 1 for wounds" in await gm("/amend dice:-1")


async def test_the_wrap_up_ranks_no_result_that_was_amended_away(gm, ana):
    await ana("/wod pool:5", dice=[9, 9, 9, 9, 9])
    await gm("/amend difficulty:10")
    assert "5 successes" not in await gm("/wrapup")
    await gm("/undo")
    assert "5 successes" in await gm("/wrapup")


async def test_amending_a_removed_npcs_roll_keeps_its_ratings_secret(gm, ana):
    await gm("/npc add name:Guard traits:Dexterity 2, Obfuscate 1")
    rolled = await gm("/wod pool:dex+obfuscate character:Guard", dice=[6, 5, 5])
    assert "Obfuscate" not in rolled.public
    await gm("/npc remove name:Guard")
    amended = await gm("/amend difficulty:5")
    assert amended.refuses("no longer at this table")
    assert "Obfuscate" not in await ana("/history")


async def test_amending_a_deleted_characters_roll_stores_no_task_for_them(gm, ana):
    await ana("/character new name:Vera")
    await ana("/wod pool:2 task:Lock", dice=[6, 5])
    await ana("/character delete name:Vera")
    assert (await gm("/amend difficulty:7")).refuses("no longer at this table")
    assert "Vera" not in await gm("/retry list")
