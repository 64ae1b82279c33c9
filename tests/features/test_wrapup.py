import re

import pytest

from bot.features.evenings import journal_reader

pytestmark = pytest.mark.slow


@pytest.fixture
async def coterie(gm, ana, ben):
    await ana("/character set traits:Name: Vera, Wits 3, Willpower 4/5, Blood 1/10")
    await ben("/character set traits:Name: Otto, Wits 2, Willpower 6/6")


async def published(gm, typed="/wrapup"):
    return await gm.press(await gm(typed), "Publish")


async def test_an_evening_ends_in_one_command_and_one_press(coterie, game, gm, ana, ben):
    await gm("/clock new name:Alarm segments:6 filled:1")
    await gm("/clock new name:Dawn")
    await published(gm)
    await gm("/extended start name:Ritual goal:3")
    await ana("/extended roll name:Ritual pool:3", dice=[9, 9, 8])
    await ben("/wod pool:2 task:Lock", dice=[2, 3])
    for _ in range(3):
        await gm("/clock tick name:Alarm")
    await ben("/health damage levels:2")
    await ana("/boost traits:wits +1")
    draft = await gm("/wrapup changes:XP +3, Willpower +2, Blood -2 note:The crypt is open")
    assert not draft.public and "XP" not in await ana("/board")
    await game.restart()
    card = (await gm.press(draft, "Publish")).public
    for told in (
        "4 changes since the last wrap-up",
        "The crypt is open",
        "Ritual 0 → 3/3 · complete",
        "Alarm 1/6 → 4/6",
        "Otto has failed once at Lock",
        "Luckiest roll__ Vera: 3 successes",
        "Unluckiest roll__ Otto: Failure",
        "Still open__\n- Dawn 0/4",
        "Vera: XP +3 · Willpower +2 · Blood −2",
        "Otto: XP +3 · Willpower +2\n",
        "Vera is no longer boosted",
    ):
        assert told in card
    assert len([row for row in card.splitlines() if row.strip("\u200b")]) <= 18
    assert (await gm.press(draft, "Publish")).refuses("published already")
    await gm("/undo")
    sheet = await ana("/character show")
    assert "XP" not in sheet and "Blood 1/10" in sheet and "Wits +1" in sheet
    assert "Alarm 1/6 → 4/6" in await gm("/wrapup")


async def test_what_was_undone_or_came_to_nothing_is_left_out(coterie, gm, ana):
    await gm("/clock new name:Alarm")
    await published(gm)
    await ana("/wod pool:1", dice=[10])
    await gm("/undo")
    for typed in ("tick name:Alarm", "tick name:Alarm by:-1", "new name:Oops", "delete name:Oops"):
        await gm(f"/clock {typed}")
    await ana("/extended start name:Dig goal:5")
    await ana("/extended end name:Dig")
    card = await published(gm)
    assert "no changes" in card and not re.search("Oops|Dig|Luckiest roll", card.text)


async def test_no_secret_reaches_the_public_card(coterie, gm, ana):
    await gm("/clock new name:Mole visibility:hidden")
    await gm("/clock new name:Rite visibility:veiled segments:7")
    await gm("/npc add name:Ghoul traits:Sta 2, Blood 5/5")
    await published(gm)
    await gm("/clock tick name:Mole")
    await gm("/clock tick name:Rite by:3")
    await gm("/health damage levels:2 character:Ghoul")
    await ana("/wod pool:2 secret:blind note:Crypt", dice=[10, 10])
    card = await published(gm)
    assert "Ana" not in card, "her only roll was blind"
    assert "no changes" in card and "Rite veiled" in card
    assert not re.search("Mole|/7|Ghoul|Crypt|success", card.text + (await ana("/recap")).text)


async def test_a_draft_that_play_has_overtaken_is_shown_anew(coterie, gm):
    draft = await gm("/wrapup changes:3 xp")
    await gm("/clock new name:Alarm")
    again = await gm.press(draft, "Publish")
    assert not again.public and "Alarm 0/4" in again
    assert "XP +3" in (await gm.press(again, "Publish")).public


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ("Blood 1", "gained or lost"),
        ("Wilpower +1", "Willpower"),
        ("XP", "cannot read"),
        ("XP +1 Blood", "cannot read"),
        ("XP +1, Experience +2", "twice"),
    ],
)
async def test_changes_that_are_in_doubt_are_refused(coterie, gm, changes, cause):
    assert (await gm(f"/wrapup changes:{changes}")).refuses(cause)


async def test_only_a_gm_wraps_up_and_only_after_something(gm, ana):
    await gm("/clock new name:Alarm")
    assert (await ana("/wrapup")).needs_gm()
    await published(gm)
    assert (await gm("/wrapup")).refuses("Nothing has happened here since the last wrap-up")


async def test_players_with_no_sheet_are_paid_and_a_heists_stress_stops_at_its_end(gm, ana, ben):
    await ana("/heist flashback stress:1")
    await ben("/roll dice:d6", dice=[1])
    card = await published(gm, "/wrapup changes:XP +1, Stress −2")
    assert "Ana: XP +1 · Stress 1 → 0/6" in card.public
    assert "Ben: XP +1" in card


async def test_each_scene_has_its_own_and_a_second_payment_is_warned_of(coterie, game, gm):
    cellar = game.thread(game.channel)
    below = gm.at(cellar)
    await below("/scene start")
    await below("/clock new name:Flood")
    await below("/call roll:1 who:Vera, Otto")
    assert "Flood" in await published(below, "/wrapup changes:XP +2")
    draft = await gm("/wrapup changes:XP +2")
    assert "Flood" not in draft and f"<#{cellar.id}> has just paid Otto and Vera" in draft
    await game.pass_time(days=2)
    assert "just paid" not in await gm("/wrapup changes:XP +2")


async def test_it_says_how_far_back_it_looks(game, gm, monkeypatch):
    for name in "ABC":
        await gm(f"/clock new name:{name}")
    assert "since play began here (from <t:" in await gm("/wrapup")
    with monkeypatch.context() as patch:
        patch.setattr(journal_reader, "MOST_ENTRIES", 2)
        assert "2 changes in the last" in await gm("/wrapup")
    await published(gm)
    exported = game.file(await gm("/table export"))
    await gm.press(await gm("/table import", file=("t.json", exported)), "Confirm")
    await gm("/clock tick name:B")
    assert "1 change since the import" in await gm("/wrapup")


async def test_a_long_evening_says_what_it_left_out(gm):
    clocks = ", ".join(f"Plot {letter} 1/4" for letter in "ABCDEFGHIJKLMNOPQRST")
    await published(gm, f"/clock add clocks:{clocks}")
    card = await published(gm)
    assert "and 6 more changes" in card and "and 2 more on `/board`" in card


async def test_a_recap_gives_the_wrap_up_to_one_who_missed_it(coterie, game, gm, ana):
    await gm("/clock new name:Alarm")
    await published(gm, "/wrapup note:The crypt is open")
    await game.pass_time(weeks=1)
    assert "The crypt is open" in await ana("/recap")
    await ana("/roll dice:d6", dice=[1])
    assert "The crypt is open" in await ana("/recap")
    await gm("/clock tick name:Alarm")
    await gm("/clock tick name:Alarm")
    recap = await ana("/recap")
    assert "since you last acted__\n- Alarm 0/4 → 2/4" in recap and "crypt" not in recap


async def test_forget_me_reaches_a_kept_wrap_up(coterie, gm, ana, ben):
    await ana("/wod pool:1", dice=[10])
    await published(gm, "/wrapup changes:XP +1")
    await ana.press(await ana.press(await ana("/privacy"), "Forget me"), "Confirm")
    recap = await ben("/recap")
    assert "Otto: XP +1" in recap and "Vera" not in recap


async def test_a_player_with_no_sheet_is_paid_too(gm, ana, cy):
    await ana("/character set traits:Wits 3")
    await cy("/roll dice:d6", dice=[3])
    assert "- Ana: XP +1\n- Cy: XP +1" in (await gm("/wrapup changes:XP +1")).private


async def test_undo_passes_over_a_draft(gm):
    await gm("/clock new name:Alarm")
    await gm("/clock tick name:Alarm")
    draft = await gm("/wrapup")
    assert "Now: Alarm 0/4" in await gm("/undo")
    assert "Alarm 0/4 · new" in (await gm.press(draft, "Publish")).private


async def test_luck_is_in_the_dice_and_not_in_the_outcome(gm, ana):
    await ana("/wod pool:2 difficulty:10", dice=[9, 9])
    await ana("/wod pool:2 difficulty:3", dice=[3, 2])
    assert "uckiest" not in await gm("/wrapup")
    await ana("/wod pool:2", dice=[4, 2])
    assert "Unluckiest roll__ Ana: Failure" in await gm("/wrapup")


@pytest.fixture
async def twenty_tracks(ana):
    await ana("/character new name:Vera")
    for letter in "ABCDEFGHIJKLMNOPQRST":
        await ana(f"/track name:Pool {letter} max:5")


async def test_one_who_has_no_room_for_a_track_is_named_and_the_rest_are_paid(
    twenty_tracks, gm, ben
):
    await ben("/roll dice:d6", dice=[1])
    draft = await gm("/wrapup changes:XP +3, Pool A -1")
    assert "Vera cannot take XP +3. A character has at most 20 tracks" in draft
    card = (await gm.press(draft, "Publish")).public
    assert "Ben: XP +3" in card and "Vera: Pool A −1" in card
    assert "XP +3 is not recorded for Vera" in card and "20 tracks" not in card


async def test_a_change_that_nobody_can_take_says_who_and_why(twenty_tracks, gm):
    assert (await gm("/wrapup changes:XP +3")).refuses("Vera cannot take XP +3")


async def test_endings_fillings_and_wounds_come_first(coterie, gm, ana, ben):
    plots = ", ".join(f"Plot {letter} 0/6" for letter in "ABCDEFGHIJKLMN")
    await published(gm, f"/clock add clocks:{plots}, War 5/6")
    await gm("/clock edit name:War sealed:The gates fall")
    await ana("/extended start name:Dig goal:5")
    await ana("/extended start name:Ritual goal:1")
    await published(gm)
    await ana("/extended end name:Dig")
    await ana("/extended roll name:Ritual pool:1", dice=[9])
    await published(gm, "/clock turn")
    await ben("/health damage levels:6")
    recap = (await ana("/recap")).text
    assert recap.index("Crippled") < recap.index("War 5/6 → 6/6") < recap.index("Plot A")
    news, still_open = (await published(gm)).public.split("Still open")
    told = ["Ritual", "Otto: Crippled", "War 5/6 → 6/6 · full\n  “The gates fall”", "Plot A"]
    assert sorted(told, key=news.index) == told
    assert "Dig" not in news and "War" not in still_open


async def test_abandoned_actions_come_last(gm, ana):
    await ana("/extended start name:Dig goal:5")
    await ana("/teamwork start name:Chant members:@Ben")
    await gm("/clock new name:Dawn")
    await gm("/clock new name:Done filled:4")
    await published(gm)
    await ana("/extended end name:Dig")
    await gm("/clock new name:Alarm")
    card = (await published(gm)).public
    told = ["Alarm", "Dig", "Still open", "Dawn", "Chant"]
    assert sorted(told, key=card.index) == told and "Done" not in card


async def test_a_secret_clocks_text_is_told_once_posted_and_without_its_name(gm):
    await gm("/clock new name:Mole filled:3 visibility:hidden")
    await gm("/clock edit name:Mole sealed:The door is barred")
    filled = await gm("/clock tick name:Mole")
    assert "barred" not in await gm("/wrapup note:So far")
    await gm.press(filled, "Post")
    card = await published(gm)
    assert "News: “The door is barred”" in card.public and "Mole" not in card


@pytest.fixture(params=["scene", "linked channel"])
async def elsewhere(request, game, gm):
    if request.param == "scene":
        channel = game.thread(game.channel)
        await gm.at(channel)("/scene start")
    else:
        channel = game.guild.create_text_channel("back-room")
        await gm.at(channel)("/table link", channel=game.channel)
    return channel


async def test_a_wrap_up_has_what_was_spent_here_and_no_figure_from_elsewhere(
    coterie, elsewhere, gm, ana
):
    await ana("/track name:Blood by:7")
    await ana.at(elsewhere)("/track name:Blood by:-5")
    assert (await gm("/wrapup")).text.endswith("Vera: Blood 1 → 8/10")
    await ana("/track name:Willpower by:-1")
    assert "Vera: Blood 1 → 8/10 · Willpower 4 → 3/5\n" in await published(gm)


async def test_a_recap_has_what_changed_elsewhere_of_what_is_seen_here(
    coterie, elsewhere, gm, ana, ben
):
    await gm("/clock new name:Eclipse everywhere:True")
    await gm("/clock new name:Mole everywhere:True visibility:hidden")
    await ana("/roll dice:d6", dice=[1])
    there = gm.at(elsewhere)
    await there("/clock tick name:Eclipse reason:A whisper")
    await there("/clock tick name:Mole")
    await there("/track name:Blood by:2 character:Vera")
    await ben.at(elsewhere)("/track name:Willpower by:-1")
    await there("/extended start name:Plot goal:1")
    await there("/extended roll name:Plot pool:1", dice=[9])
    await there("/clock tick name:Eclipse")
    await there("/undo")
    recap = await ana("/recap")
    assert "Eclipse 0/4 → 1/4" in recap and "Vera: Blood 1 → 3/10" in recap
    assert not re.search("whisper|Mole|Otto|Plot|new entr", recap.text)
    await there("/roll dice:d6", dice=[1])
    assert (await ana("/recap")).text == recap.text, "it does not count entries made elsewhere"


async def test_a_recap_has_nothing_of_another_scenes_own(coterie, game, gm, ana, ben):
    below = gm.at(game.thread(game.channel))
    await below("/scene start")
    await below("/extended start name:Plot goal:1")
    await below("/clock new name:Flood")
    await ana("/roll dice:d6", dice=[1])
    await below("/extended roll name:Plot pool:1", dice=[9])
    await below("/clock delete name:Flood")
    await below("/health damage levels:2 character:Otto")
    await below("/call roll:3")
    recap = await ana("/recap")
    assert "nothing waits for you\nNothing has changed since you last acted." in recap


async def test_a_recap_has_nothing_of_an_npc_from_before_it_appeared(gm, ana):
    await gm("/npc add name:Ghoul traits:Sta 2")
    await gm("/complication add name:Poisoned stages:2 character:Ghoul")
    await ana("/roll dice:d6", dice=[1])
    await gm("/complication clear character:Ghoul")
    await gm("/roll dice:d6 character:Ghoul", dice=[1])
    assert "Poisoned" not in await ana("/recap")


@pytest.mark.parametrize(("typed", "dice"), [("/table away back:True", []), ("/roll dice:d6", [1])])
async def test_one_who_comes_back_is_told_all_that_she_missed(gm, ana, typed, dice):
    await gm("/clock new name:Alarm")
    await ana("/roll dice:d6", dice=[1])
    await gm("/clock tick name:Alarm")
    await ana("/table away")
    await published(gm)
    await gm("/clock tick name:Alarm")
    await gm("/clock new name:Dawn")
    await published(gm, "/wrapup note:The crypt is open")
    await ana(typed, dice=dice)
    recap = await ana("/recap")
    assert "Alarm 0/4 → 2/4" in recap and "The crypt is open" in recap
    assert recap.text.count("Dawn") == 1


async def test_a_deadline_that_has_turned_to_the_gm_is_in_their_recap(game, gm, ana, ben):
    await gm("/table pace deadline:3d")
    heist = await ana("/heist roll dots:2 goal:Sneak")
    await game.pass_time(days=2)
    assert "nothing waits for you" in await gm("/recap")
    await game.pass_time(days=1)
    recap = await gm("/recap")
    assert "1 thing waits for you" in recap and "Sneak" in recap and "deadline has passed" in recap
    assert "nothing waits for you" in await ben("/recap")
    await ana.press(heist, "Cancel")
    assert "nothing waits for you" in await gm("/recap")


@pytest.mark.parametrize("who", ["", " who:everyone"])
async def test_a_call_that_she_may_answer_is_in_her_recap(gm, ana, ben, cy, who):
    await ben("/roll dice:d6", dice=[1])
    call = await gm(f"/call roll:1 note:Spot the tail{who}")
    recap = await ana("/recap")
    assert "1 thing waits for you" in recap and "Spot the tail" in recap
    await ana.press(call, "Roll", dice=[7])
    assert "nothing waits for you" in await ana("/recap")
    assert "You may roll too" in await cy("/recap")


async def test_a_team_that_anyone_may_join_is_in_a_recap_and_a_named_call_is_not(gm, ana):
    await gm("/call roll:1 who:@Ben")
    assert "nothing waits for you" in await ana("/recap")
    await gm("/teamwork start name:Chant")
    assert "Chant (team): 0 rolled\n  You may roll too" in await ana("/recap")


@pytest.mark.parametrize("setup", ["sealed:An old text", "repeat:True", "then:Next", "colour:red"])
async def test_a_text_that_one_edit_seals_and_posts_is_in_the_wrap_up(gm, setup):
    await gm("/clock new name:Next visibility:hidden")
    await gm("/clock new name:Alarm")
    await gm(f"/clock edit name:Alarm {setup}")
    await gm("/clock tick name:Alarm reason:A dropped torch")
    await gm("/clock edit name:Alarm sealed:The *gate* falls filled:4")
    card = (await published(gm)).public
    assert card.count("“The \\*gate\\* falls”") == 1
    assert "old text" not in card and "torch" not in card


@pytest.mark.parametrize(("hits", "news"), [(1, "HP 20 → 13/20"), (2, "HP 13 → 6/20")])
async def test_a_blind_hit_that_is_revealed_after_a_wrap_up_is_news(gm, ana, ben, cy, hits, news):
    await ben("/character set traits:HP 20/20")
    for _ in range(hits):
        hit = await ana("/check bonus:9 target:5 against:Ben damage:7 secret:blind", dice=[2, 2])
    assert "HP" not in (await published(gm)).public
    await gm.press(await gm.press(hit, "Show"), "Reveal")
    assert news in await cy("/recap")
    assert news in (await published(gm)).public


async def test_a_track_that_was_not_public_here_shows_only_its_change(game, gm, ana, ben):
    await ana("/character set traits:Name: Vera, Willpower 3/5, Blood 7/12, Rage 4/4")
    await ben("/roll dice:d6", dice=[1])
    await gm.at(game.side_room)("/scene start")
    in_scene = ana.at(game.side_room)
    await in_scene("/track name:Vinculum max:10 to:7")
    await in_scene("/track name:Vinculum by:-3")
    await in_scene("/track name:Blood by:-5")
    await in_scene("/wod pool:4+wp secret:private", dice=[2, 3, 4, 5])
    for _ in range(2):
        card = await published(gm, "/wrapup changes:Vinculum +1, Willpower +1, Blood +1")
        assert "Vera: Vinculum +1 · Willpower +1 · Blood +1" in card.public
        seen_by_ben = card.public + (await ben("/recap")).text + (await ben("/history")).text
        assert not re.search(r"→|\d/(10|5|12)", seen_by_ben)
    assert "Vinculum 6/10" in await ana("/track")
    await ana("/track name:Blood by:-1")
    card = await published(gm, "/wrapup changes:Blood +1, Willpower +9")
    assert "Vera: Blood 3 → 4/12 · Willpower +9" in card.public


@pytest.mark.parametrize(
    "edits",
    [
        ["visibility:hidden"],
        ["visibility:hidden", "rename:Traitor"],
        ["visibility:hidden rename:Traitor"],
        ["visibility:hidden", "filled:3", "rename:Traitor"],
    ],
)
async def test_a_clock_that_is_hidden_is_gone_in_recap_and_wrap_up_alike(gm, ana, edits):
    await gm("/clock new name:Alarm filled:1")
    await published(gm)
    await ana("/roll dice:d6", dice=[3])
    for edit in edits:
        await gm(f"/clock edit name:Alarm {edit}")
    for card in (await ana("/recap"), await published(gm)):
        assert "Gone: Alarm 1/4" in card and "Traitor" not in card


async def test_a_wrap_up_does_not_tell_what_a_blind_roll_cost(gm, ana):
    await ana("/track name:Stress max:9 to:1")
    await ana("/track name:Stress by:1")
    await ana("/blades resist dice:1 secret:blind", dice=[2])
    card = await published(gm, "/wrapup changes:Stress -1")
    assert "Ana: Stress −1" in card.public and "5/9" not in card.public
    assert "Stress 1/9" in await ana("/track")
    assert "Stress 5/9" in await gm("/track character:@Ana")


async def test_a_change_does_not_show_figures_from_a_linked_channel(game, gm, ana):
    room = game.guild.create_text_channel("room")
    await gm.at(room)("/table link", channel=game.channel)
    await ana("/roll dice:d6", dice=[1])
    await ana.at(room)("/track name:Vinculum max:10 to:7")
    await ana.at(room)("/track name:Vinculum by:-3")
    assert "Ana: Vinculum +1" in (await published(gm, "/wrapup changes:Vinculum +1")).public


async def test_a_change_does_not_show_a_private_hit(gm, ana, ben):
    await ben("/character set traits:HP 30")
    await ana("/check bonus:0 target:5 against:Ben damage:1", dice=[6, 6])
    await ana("/check bonus:0 target:5 against:Ben damage:7 secret:private", dice=[6, 6])
    card = await published(gm, "/wrapup changes:HP +1")
    assert "HP +1" in card.public and not re.search(r"\b2[23]\b", card.public)
    assert "HP 23/30" in await ben("/track")


async def test_a_payment_is_still_warned_of_after_a_second_wrap_up_that_paid_nobody(game, gm, ana):
    below = game.thread(game.channel)
    await ana("/roll dice:d6", dice=[1])
    await gm.at(below)("/scene start")
    await ana.at(below)("/roll dice:d6", dice=[1])
    await gm.press(await gm("/wrapup changes:XP +2"), "Publish")
    assert "just paid" in await gm.at(below)("/wrapup changes:XP +2")
    await ana("/roll dice:d6", dice=[1])
    await gm.press(await gm("/wrapup note:See you next week"), "Publish")
    assert "just paid" in await gm.at(below)("/wrapup changes:XP +2")
