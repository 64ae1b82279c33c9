"""The four scenes are those of the game's page "The Odds Look Bad"."""

import re

import pytest

pytestmark = pytest.mark.in_memory


async def test_the_plain_case_is_one_command_roll_confirm(ana):
    card = await ana("/heist roll dots:2")
    assert "31% success · 44% partial · 25% failure" in card
    assert card.buttons == ["Roll", "Assist", "Improve", "More"]
    assert await ana.all_buttons(card) == [
        *("Roll", "Assist", "Improve", "Setup", "Edge", "Add outcome", "Bargain", "GM", "Cancel")
    ]
    placed = await ana.press(card, "Roll", dice=[2, 5])
    assert placed.messages[0].id != card.messages[0].id
    assert "a partial\n[5] The goal" in placed
    assert "The goal: succeeds, Effect 1 of 2" in await ana.press(placed, "Confirm")
    assert (await ana.press(placed, "Confirm")).refuses("over")


async def test_the_desk(gm, ana):
    await gm("/clock new name:Guard patrol filled:1")
    card = await ana(
        "/heist roll dots:1 action:grasp goal:Unlock the desk consequence_clock:Guard patrol "
        "aptitude:consequence"
    )
    assert "Guard patrol (risk) 1/4 · Effect 1 (Aptitude)" in card
    placed = await ana.press(card, "Roll", dice=[4, 5])
    assert "two partials\n[5] Unlock the desk" in placed
    done = await ana.press(placed, "Confirm")
    assert "Unlock the desk: succeeds, Effect 1 of 2, at a small cost" in done
    assert "Guard patrol: no tick" in done
    assert "1/4" in await ana("/clock show name:Guard patrol")


@pytest.fixture
async def drone(ana):
    return await ana(
        "/heist roll dots:1 action:Locate goal:Scan the roof aptitude:goal gather:True"
    )


async def test_the_drone(gm, ana, ben, drone):
    assert "Effect 3 (Aptitude)" in drone and "50% failure" in drone
    assert (await ben.press(drone, "Setup")).refuses("Allow Setup")
    await gm("/table rules setups:stack")
    assert "a free Flashback" in await ben("/heist flashback stress:0 note:The plans")
    setup = await ben.choose(drone, "Setup", [2], action="1")
    assert "Setup for Scan the roof: Failure." in setup and "Effect 3 (Aptitude)\n" in setup
    await gm("/clock new name:Security")
    added = await gm.choose(
        setup, "Add outcome", words="Security hears about this", clock="Security", effect="Lesser"
    )
    assert "Locate: 2 dice" in added and "1 dot + 1 for 2 Outcomes ·" in added
    assert "44% partial · 25% failure" in added and "added by Gwen" in added
    placed = await ana.press(added, "Roll", dice=[2, 5])
    assert "a partial and a failure\n[5] Scan the roof" in placed
    done = await ana.press(placed, "Confirm")
    assert "Scan the roof: succeeds, Effect 2 of 3." in done and "Security: 0/4 → 1/4" in done


async def test_the_pickpocket(ana):
    card = await ana("/heist roll dots:2 consequence:She notices aptitude:consequence")
    assert "3 dice" in await ana.choose(card, "Add outcome", words="Take the phone")
    placed = await ana.press(card, "Roll", dice=[1, 3, 4])
    assert placed.buttons == ["Swap", "Confirm", "Push", "More"]
    moved = await ana.press(placed, "Swap")
    assert "[4] She notices" in moved and "[3] Take the phone" in moved
    done = await ana.press(moved, "Confirm")
    assert "She notices: avoided" in done.public
    assert "Take the phone: fails" in done.public


async def test_the_con(gm, ana, ben):
    await gm("/heist peril level:Great character:@Ana")
    card = await ana("/heist roll dots:0 action:Grift goal:Keep the cover")
    assert "Effect 3" in card and "Great Peril" in card and "75% failure" in card
    assert (await ana.press(card, "Assist")).refuses("yourself")
    helped = await ben.press(card, "Assist")
    assert helped.messages[0].id == card.messages[0].id
    assert "Grift: 1 die" in helped and "0 dots + 1 from Ben (1 Stress)" in helped
    assert "50% failure" in helped
    assert "Stress 0/6" in await ben("/heist track")
    assert "Ben: Stress 0/6 → 1/6" in await ana.press(card, "Roll", dice=[4])


async def test_two_helpers_at_once_give_one_die_for_one_stress(game, ana, ben, cy):
    card = await ana("/heist roll dots:1")
    _, late = await game.together(ben.press(card, "Assist"), cy.press(card, "Assist"))
    assert late.refuses("Ben already gives")
    rolled = await ana.press(card, "Roll", dice=[1, 2])
    assert re.findall(r"\w+: Stress .*", rolled.text) == ["Ben: Stress 0/6 → 1/6"]


async def test_an_assist_is_priced_when_the_dice_fall(ana, ben, drone):
    assert "+ 1 from Ben (free)" in await ben.press(drone, "Assist")
    await ana.choose(drone, "Add outcome", words="Seen")
    assert "(1 Stress)" in await ben.press(drone, "Assist")
    await ben("/heist track stress:6")
    present = await ana.press(drone, "Roll")
    assert present.refuses("out of date") and "2 dice" in present
    assert "Ben could no longer pay" in await ana.press(present, "Roll", dice=[1, 2])


async def test_an_assist_while_gathering_is_free(ana, ben, drone):
    await ben.press(drone, "Assist")
    assert "Stress" not in await ana.press(drone, "Roll", dice=[1, 2])


@pytest.mark.real_bot
async def test_only_this_tables_character_takes_the_stress(game, ana, ben):
    elsewhere = ben.at(game.guild.create_text_channel("other"))
    await elsewhere("/character new name:Reuben")
    await ben("/character new name:Greg")
    card = await ana("/heist roll dots:0")
    await ben.press(card, "Assist")
    await ana.press(card, "Roll", dice=[1])
    assert "Greg: Stress 1/6" in await ben("/heist track")
    assert "Reuben: Stress 0/6" in await elsewhere("/heist track")


async def test_an_edge_and_an_ability_each_add_a_die(ana, ben):
    card = await ana("/heist roll dots:1")
    assert (await ana.press(card, "Edge")).refuses("no Edge")
    await ana("/heist track edge:1")
    assert "2 dice" in await ana.press(card, "Edge")
    assert (await ben.press(card, "Assist")).refuses("one bonus die")
    assert "3 dice" in await ana.choose(card, "Improve", source="one more die")
    assert "Ana: Edge 1 → 0" in await ana.press(card, "Roll", dice=[1, 2, 3])


async def test_each_outcome_is_improved_once(ana, ben):
    assert (await ana("/heist roll dots:1 knowledge:goal")).refuses("gathering")
    assert (await ana("/heist roll dots:1 aptitude:consequence")).refuses("has none")
    card = await ana("/heist roll dots:1 goal:Read consequence:Seen gather:True knowledge:goal")
    early = await ana.press(card, "Improve")
    assert "Read" not in str(early.form)
    assert (await ana.press(card, "Setup")).refuses("another player's")
    setup = await ben.choose(card, "Setup", [6, 4], outcome="Seen", action="0", flashback="2")
    assert "Seen: Partial, Effect 2 → 1" in setup and "Ben: Stress 0/6 → 2/6" in setup
    assert (await ana.fill(early, outcome="Seen")).refuses("improved once")


async def test_lifting_bad_potency_gives_back_only_a_step_that_it_took(gm, ana):
    card = await ana("/heist roll dots:1 goal:Climb consequence:Fall")
    await gm.choose(card, "GM", outcome="Fall", ruling="is bad")
    await gm("/heist peril level:Extreme")
    lifted = await gm.choose(card, "GM", outcome="Fall", ruling="is ordinary")
    assert "Fall (risk) · Effect 4" in lifted


async def test_a_ruling_of_ideal_potency_leaves_the_effect_alone(gm, ana):
    await gm("/heist peril level:Extreme")
    card = await ana("/heist roll dots:1 goal:Climb consequence:Fall")
    await gm.choose(card, "GM", outcome="Fall", ruling="is bad")
    assert "Effect 4 → 3" in await gm.choose(card, "GM", outcome="Fall", ruling="Grant")
    assert "Fall (risk) · Effect 3" in await gm.choose(card, "GM", outcome="Fall", ruling="ideal")


async def test_bad_potency_is_refused_where_the_gm_has_set_the_worst_effect(gm, ana):
    card = await ana("/heist roll dots:1 goal:Climb consequence:Fall")
    await gm.choose(card, "GM", outcome="Fall", effect="Extreme")
    assert (await gm.choose(card, "GM", outcome="Fall", ruling="is bad")).refuses("no worse")


async def test_the_gms_panel(gm, ana, ben):
    card = await ana("/heist roll dots:1 goal:Climb")
    assert (await ana.press(card, "GM")).needs_gm()
    assert "Effect 1 · bad Potency" in await gm.choose(card, "GM", ruling="is bad")
    await gm.choose(card, "GM", ruling="risk a consequence")
    setup = await ben.choose(card, "Setup", [1, 6], action="1")
    assert "Effect 1 → 2" in setup and "Its risk is suffered, Effect 2" in setup
    assert "Effect 3 (Setup)" in await gm.choose(card, "GM", ruling="Grant")
    panel = await gm.choose(card, "GM", ruling="ideal", effect="Extreme", extra="+2")
    assert "Effect 4" in panel and "3 dice" in panel
    assert (await ben.press(card, "Setup")).refuses("already ideal")
    assert (await gm.choose(card, "GM", ruling="Drop")).refuses("needs one Outcome")
    offered = await gm.choose(card, "Add outcome", words="Fall", optional=True)
    assert "3 dice" in await ana.press(offered, "Decline Fall")


async def test_a_bargain_before_the_roll(game, gm, ana):
    await gm("/clock new name:Heat")
    card = await ana("/heist roll dots:1 goal:Crack it")
    asked = await ana.choose(card, "Bargain")
    assert asked.pings == {gm.id}
    await game.restart()
    offer = await gm.choose(asked, "Bargain", ticks="heat 2", words="A favour")
    assert "for 1 Stress and 2 ticks on Heat and “A favour”" in offer and offer.pings == {ana.id}
    taken = await ana.press(offer, "Accept")
    assert "0/6 → 1/6" in taken and "Heat: 0/4 → 2/4" in taken
    assert "\n17% success · 83% partial\n" in taken
    placed = await ana.press(card, "Roll", dice=[1])
    assert "rolls: a partial" in placed
    assert "[1] Crack it: succeeds, Effect 1 of 2, at a small cost (bargained)" in placed
    pushed = await ana.choose(placed, "Push", [6], pay="1 die")
    assert "to a success" in pushed and "succeeds, Effect 2 (pushed, bargained)" in pushed


async def test_a_bargain_after_the_roll_costs_more_and_can_be_declined(gm, ana):
    placed = await ana.press(await ana("/heist roll dots:1"), "Roll", dice=[1])
    offer = await gm.choose(await ana.choose(placed, "Bargain"), "Bargain")
    assert "for 2 Stress" in offer
    await ana.press(offer, "Decline")
    assert "The goal: fails" in (await ana.press(placed, "Confirm")).public


@pytest.mark.real_bot
async def test_crits_and_pushes_across_a_restart(game, ana):
    await ana("/character set traits:Grasp 2, Sneak 1, Grift 0")
    card = await ana("/heist roll action:gra goal:Open consequence:Noise aptitude:goal")
    await ana.choose(card, "Add outcome", words="Seen")
    placed = await ana.press(card, "Roll", dice=[6, 1, 6, 1])
    assert "Ana: Edge 0 → 1" in placed and "1 crit to spend" in placed
    await ana.choose(placed, "Move dice", outcome="Noise", die="1, now on Seen")
    await game.restart()
    spent = await ana.choose(placed, "Spend crit")
    assert "Effect 3 → 4" in spent and "Open: succeeds, Effect 4 (crit)" in spent
    assert "Open · Effect 3 (Aptitude)" in await ana("/history")
    asked, stale = await ana.press(placed, "Push"), await ana.press(placed, "Push")
    assert "roll Body with 2 dice" in str(asked.form)
    assert "[1] Noise (risk): suffered, Effect 2" in spent
    assert "pushes Noise to a partial" in await ana.fill(asked, pay="An Edge")
    assert (await ana.fill(stale)).refuses("pushed once")


async def test_stress_fills_and_only_a_gm_clears_stressed(gm, ana):
    await ana("/heist track stress:5 edge:1")
    filled = await ana("/heist flashback stress:3")
    assert "5/6 → 6/6" in filled and "Ana is Stressed" in filled
    assert (await ana("/heist flashback stress:1")).refuses("cannot take any more")
    assert "6/6 → 5/6" in await ana.press(await ana("/heist track"), "Spend an Edge on Stress")
    card = await ana("/heist roll dots:2")
    assert "roll: 1 die" in card and "2 dots − 1 Stressed" in card
    assert (await ana("/heist episode")).needs_gm()
    await gm("/heist episode")
    card = await ana("/heist show")
    assert "roll: 2 dice" in card and "\n2 dots ·" in card


@pytest.mark.real_bot
async def test_a_players_own_change_is_in_the_history(gm, ana):
    await ana("/heist track stress:4")
    await ana("/heist track stress:2")
    assert "Ana set the Stress of Ana: 4/6 → 2/6" in await gm("/history member:@Ana")


async def test_backing_out_needs_lesser_peril(gm, ana, ben):
    card = await ana("/heist roll dots:1")
    assert (await ana("/heist roll dots:1")).refuses("already has an open roll")
    assert (await ben.press(card, "Roll")).refuses("for Ana to do")
    placed = await ana.press(card, "Roll", dice=[1])
    assert (await ana.press(card, "Roll")).refuses("have fallen")
    assert (await ana.press(placed, "Cancel")).needs_gm()
    await gm("/heist peril level:Lesser")
    assert "backs out" in await ana.press(await ana("/heist show"), "Back out")


@pytest.mark.real_bot
async def test_confirm_ticks_a_hidden_clock_unseen_and_undo_takes_it_back(gm, ana):
    await gm("/clock new name:Vault segments:6")
    await gm("/clock new name:Traitor visibility:hidden")
    assert (await ana("/heist roll dots:1 consequence_clock:Traitor")).refuses("no clock")
    card = await ana("/heist roll dots:1 goal_clock:Vault consequence:Someone talks")
    assert not (await gm.choose(card, "GM", outcome="Someone", clock="Traitor")).public
    done = await ana.press(await ana.press(card, "Roll", dice=[6, 1]), "Confirm")
    assert "Vault: 0/6 → 2/6" in done and "Traitor" not in done
    assert "Traitor 2/4" in (await gm("/board")).private
    assert (await ana("/undo")).needs_gm()
    undone = await gm("/undo")
    assert "Traitor" not in undone.public and "Confirm" in undone.buttons
    board = await gm("/board")
    assert "Traitor 0/4" in board and "Vault 0/6" in board


async def test_a_clock_deleted_or_filled_meanwhile(gm, ana):
    await gm("/clock new name:Vault")
    await gm("/clock new name:Alarm")
    card = await ana("/heist roll dots:1 goal_clock:Vault consequence_clock:Alarm")
    await gm("/clock delete name:Vault")
    await gm("/clock tick name:Alarm by:4")
    placed = await ana.press(card, "Roll", dice=[6, 1])
    assert "its clock is gone" in placed and "two ticks (its clock is full)" in placed
    done = await ana.press(placed, "Confirm")
    assert "its clock is gone" in done and "Alarm stays at 4/4: it is full" in done


async def test_effects_follow_the_peril_until_the_dice_fall(gm, ana):
    card = await ana("/heist roll dots:1 goal:Con consequence:Caught aptitude:consequence")
    await gm.choose(card, "Add outcome", words="Late", effect="Lesser")
    raised = await gm("/heist peril level:Great")
    assert re.findall(r"· Effect (\d)", raised.text) == ["3", "2", "1"]
    await gm("/heist peril level:None")
    raised = await gm("/heist peril level:Great")
    assert re.findall(r"· Effect (\d)", raised.text) == ["3", "2", "1"]
    await ana.press(raised, "Roll", dice=[1, 2, 3])
    assert "follow" not in await gm("/heist peril level:Lesser")


async def test_a_gm_spends_an_absent_rollers_edge(gm, ana):
    await ana("/heist track edge:1")
    assert "Ana (played by Gwen) puts an Edge" in await gm.press(
        await ana("/heist roll dots:1"), "Edge"
    )


async def test_a_push_on_a_bargain_holds_when_the_dice_move(gm, ana):
    card = await ana("/heist roll dots:1 goal:Open consequence:Noise")
    await ana.press(await gm.choose(card, "Bargain"), "Accept")
    placed = await ana.press(await ana.press(card, "Roll", dice=[4, 2]), "Swap")
    pushed = await ana.choose(placed, "Push", [6], outcome="Open", pay="1 die")
    assert "[4] Open: succeeds, Effect 2" in pushed
    assert "[2] Open: succeeds, Effect 2 (pushed, bargained)" in await ana.press(pushed, "Swap")


async def test_dots_are_typed_once_for_an_action(ana):
    await ana.press(await ana("/heist roll action:Modify dots:2"), "Cancel")
    card = await ana("/heist roll action:Modify")
    assert "roll Modify: 2 dice" in card and "\n2 dots ·" in card


async def test_cancelling_refunds_ticks_that_made_a_clock_start_again(gm, ana):
    await gm("/clock new name:Patrol segments:4 filled:3")
    await gm("/clock edit name:Patrol repeat:True")
    card = await ana("/heist roll dots:1 goal:Crack it")
    offer = await gm.choose(await ana.choose(card, "Bargain"), "Bargain", ticks="Patrol 2")
    taken = await ana.press(offer, "Accept")
    assert "filled 1 time" in await gm("/clock show name:Patrol")
    assert "Patrol: 1/4 → 3/4" in await gm.press(taken, "Cancel")
    assert "filled 1 time" not in await gm("/clock show name:Patrol")
