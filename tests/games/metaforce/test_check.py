import pytest

pytestmark = pytest.mark.in_memory


async def test_the_hacker_at_the_timed_lock(ana):
    check = await ana("/check bonus:4 metaphor:Hacking complications:time limit", dice=[8])
    assert "proficient in Hacking · Normal from Time Limit 1 ·" in check
    assert check.headlines == ["Ana rolls 12"]


SHOT = "/check bonus:aim target:12 metaphor:sniper against:guard"


@pytest.fixture
async def sniper(game, gm, ana):
    """Vex has a Contingency against the Guard's Cover, and the bot has restarted since."""
    await ana("/character new name:Vex")
    await ana("/character set traits:Aim 4")
    await ana("/contingency set complication:cover value:3 metaphor:Sniper")
    await gm("/complication add name:Cover character:Guard")
    await game.restart()


async def test_a_contingency_is_a_flat_bonus_when_only_advantage_is_lost(sniper, ana):
    unaware = await ana(f"{SHOT} ignore:active defense", dice=[5])
    assert "proficient in Sniper · Normal from Cover 1 (on Guard) ·" in unaware
    assert "+ 3 Contingency\n" in unaware
    assert "Success with 12" in unaware and "target 12" in unaware


async def test_a_contingency_is_a_meta_die_at_disadvantage(sniper, ana):
    aware = await ana(SHOT, dice=[5, 9, 1])
    assert "proficient in Sniper · Disadvantage from" in aware
    assert "+ 3 Contingency (d8/3, rolled 1)" in aware and "Success with 12" in aware


async def test_a_gms_complication_outlasts_a_restart_and_its_player(sniper, game, gm, ana):
    await gm("/complication add name:tired character:Vex")
    await game.restart()
    assert "Fatigue 1 on Vex" in await ana("/board")
    assert (await ana("/complication remove name:Fatigue")).needs_gm()


async def test_stages_from_every_source_add_up_to_roll_1(sniper, gm, ana):
    await gm("/complication add name:tired character:Vex")
    far = await ana(f"{SHOT} distance:45 increment:20 meta:d6(2)", dice=[8, 1])
    assert (
        "proficient in Sniper · Roll 1 from Active Defense 1, Fatigue 1 (on Vex), "
        "Cover 1 (on Guard) and Distant Target 2 (distance 45, increment 20) ·"
    ) in far
    assert "1 (not rolled) + 4 bonus + 8 Contingency (d8/3) + 2 Meta" in far
    assert "Success with 15" in far


async def test_cover_does_not_hinder_its_holder(sniper, gm):
    own = await gm("/check bonus:0 character:Guard", dice=[3])
    assert "\n[3]\nnot proficient · #" in own and "Cover" not in own


async def test_a_stored_complication_is_never_silent(gm, ana):
    assert (await ana("/complication add name:Fog")).refuses("`character:me`")
    await gm("/complication add name:Fog")
    check = await ana("/check bonus:0 proficient:True", dice=[5])
    assert "\nproficient · Normal from Fog 1 (on the scene)" in check
    assert "not proficient · Roll 1 from" in await ana("/check bonus:0 complications:fog 2")
    assert "Left out this once: Fog" in await ana("/check bonus:0 ignore:fog", dice=[5])
    assert "Fog 1 on the scene" in await ana("/complication list")
    await gm("/complication remove name:fog")
    assert "Fog" not in await ana("/check bonus:0", dice=[5])


async def test_players_clear_only_what_they_put_on_themselves(gm, ana):
    await ana("/complication add name:Drunk 2 character:me")
    await gm("/complication add name:Fatigue character:Ana")
    assert "cleared 1 Complication from Ana" in await ana("/complication clear")
    assert "cleared 1 Complication from the table" in await gm("/complication clear")


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("metaphor:Sniper complications:cover, moving", "Moving Target) 2 does not fire: only the"),
        ("metaphor:Brawler complications:cover", "needs the `metaphor` Sniper"),
        ("complications:cover", "does not fire: the check is not proficient"),
        ("proficient:True complications:1 contingency:cover 5", "Cover is not affecting"),
        ("proficient:True complications:fog contingency:fog 5", "+ 5 Contingency"),
    ],
)
async def test_a_check_says_why_a_contingency_did_not_fire(game, ana, typed, says):
    await ana("/contingency set complication:Cover value:3 metaphor:Sniper")
    await ana("/contingency set complication:moving value:2 metaphor:Sniper")
    game.dice.loosen()
    assert says in await ana(f"/check bonus:0 {typed}")


async def test_contingencies_are_replaced_listed_and_removed(ana):
    await ana("/contingency set complication:Cover value:3 metaphor:Sniper")
    assert "It was 3" in await ana("/contingency set complication:cover value:4 metaphor:SNIPER")
    assert "Contingency (Cover) 4" in await ana("/contingency list")
    await ana("/contingency remove complication:Cover")
    assert "No Contingency" in await ana("/contingency list")


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("complications:covr", "Did you mean Cover?"),
        ("complications:cover 2 moving 1", "`cover 2, moving`"),
        ("complications:cover moving", "`cover 2, moving`"),
        ("complications:???", "`cover 2`"),
        ("complications:cover -1", "0 to 99"),
        ("complications:cover, cover 2", "repeats"),
        ("complications:total cover", "no attack"),
        ("distance:30", "`increment`"),
        ("distance:30 increment:0", "more than 0"),
        ("meta:d7", "d8/3"),
        ("contingency:cover", "`cover 3`"),
        ("ignore:cover", "does not affect"),
        ("metaphor:X proficient:False", "means that you are proficient"),
    ],
)
async def test_refusals(ana, typed, says):
    assert (await ana(f"/check bonus:1 {typed}")).refuses(says)


async def test_a_near_miss_is_taken_in_quotes_and_a_numbered_npc_is_none(gm, ana):
    assert "Covert 1" in await ana("/check bonus:0 complications:“Covert”", dice=[1, 2])
    await gm("/roll dice:d6 character:Guard 1", dice=[1])
    await gm("/complication add name:Cover character:Guard 1")
    assert (await ana("/check bonus:0 against:Gaurd 1")).refuses("Did you mean Guard 1?")
    assert "Cover" not in await ana("/check bonus:0 against:Guard 2", dice=[1, 2])


async def test_criticals_explosions_and_house_rules(gm, ana):
    check = await ana("/check bonus:−1 target:5", dice=[12, 4])
    assert "[12] + [4] exploded" in check
    assert "Critical success with 15" in check and "target 5" in check
    await gm("/table rules explode:False stacking:highest")
    check = await ana("/check bonus:0 proficient:True complications:cover, moving", dice=[12])
    assert (
        "Normal from Cover 1 and Moving Target 1 (highest only)" in check
        and check.headlines == ["Ana rolls 12"]
    )


@pytest.mark.real_bot
async def test_the_eight_types_complete_with_their_usual_stages(ana):
    assert len(await ana.complete("complication add", "name")) == 8 + 2  # two have two names
    offered = await ana.complete("check", "complications", "moving, cov")
    assert offered["moving, Cover"] == "moving, Cover (1 partial, 2 if actively used)"


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("complications:none", "\nproficient · Advantage ·"),
        ("complications:cover x2", "from Cover 2 ·"),
        ("complications:cover and darkness", "from Cover 1 and darkness 1 ·"),
        ("complications:fatigue, status 2", "from Fatigue 1 and Status 2 ·"),
        ("complications:heavy cover 2", "Did you mean Cover?"),
        ("complications:distance 45", "`increment`"),
        ("meta:3 2", "Meta (d6/2"),
    ],
)
async def test_lists_as_people_type_them(game, ana, typed, says):
    game.dice.loosen()
    assert says in await ana(f"/check bonus:0 proficient:True {typed}")


async def test_one_complication_on_the_scene_and_on_a_character_counts_twice(gm, ana):
    await gm("/complication add name:Fatigue")
    await ana("/complication add name:Fatigue 2 character:me")
    assert "Fatigue 1 (on the scene) and Fatigue 2 (on Ana)" in await ana("/check bonus:0")
    assert (await gm("/complication add name:fog, darkness")).refuses("several things")
    assert "(Cover) 3" in await ana("/contingency set complication:cover 3 value:3 metaphor:X")


@pytest.mark.parametrize("name", ["Smoke and Mirrors", "Zone 5", "Wet, cold"])
async def test_a_stored_name_is_taken_whole(gm, ana, name):
    await gm("/complication add", name=f'"{name}"')
    check = await ana("/check bonus:0", complications=name, dice=[1, 2])
    assert f"not proficient · Disadvantage from {name} 1 ·" in check
    assert "Left out" in await ana("/check bonus:0", ignore=name, dice=[1])


async def test_an_npc_in_a_contest_is_no_near_miss(gm, ana):
    await gm("/complication add name:Cover character:Guard")
    await ana('/resisted start name:Duel npc:"Guard Captain"')
    assert "Cover" not in await ana("/check bonus:0 against:Guard Captain", dice=[1, 2])


@pytest.mark.parametrize(("typed", "dice", "stages"), [("tired", [5], 1), ("fatigue 0", [5, 6], 0)])
async def test_a_check_says_what_it_replaced(gm, ana, typed, dice, stages):
    await gm("/complication add name:Fatigue 2 character:Ana")
    check = await ana(f"/check bonus:0 proficient:True complications:{typed}", dice=dice)
    assert f"This once, {stages} replaces Fatigue 2 (on Ana)." in check


@pytest.mark.parametrize("typed", ["giant", "smallfolk", "range 1"])
@pytest.mark.parametrize("has_sheet", [False, True])
async def test_size_and_distance_on_an_npc_hinder_its_attackers(gm, ana, typed, has_sheet):
    if has_sheet:
        await gm("/character new name:Ogre")
    added = await gm(f"/complication add name:{typed} character:Ogre")
    assert "hinders checks against them" in added
    assert "\n[5]\nnot proficient · #" in await gm("/check bonus:0 character:Ogre", dice=[5])
    assert "(on Ogre)" in await ana(f"/check bonus:0 against:Ogre ranged:{typed != 'giant'}")


async def test_on_a_player_they_hinder_the_player_unless_told_otherwise(gm, ana, ben):
    assert "their own checks" in await gm("/complication add name:giant character:Ana")
    assert "Giants 1 (on Ana)" in await ana("/check bonus:0", dice=[1, 2])
    await gm("/complication add name:giant character:Ana hinders:attackers")
    assert "Giants 1 (on Ana)" in await ben("/check bonus:0 against:Ana")
    await gm("/complication add name:Cover character:Ben hinders:them")
    assert "Cover 1 (on Ben)" in await ben("/check bonus:0", dice=[1, 2])


@pytest.mark.parametrize(
    ("typed", "says"),
    [("exhausted", "Fatigue 2"), ("Crippled", "Status 2"), ("exhausted 3", "Fatigue 3")],
)
async def test_the_games_words_for_two_stages(gm, ana, typed, says):
    assert f"from {says} ·" in await ana(f"/check bonus:0 complications:{typed}")
    assert f"set {says} on Ana" in await gm(f"/complication add name:{typed} character:Ana")


@pytest.mark.parametrize("name", ["cover 2", '"cover 2"'])
async def test_two_numbers_of_stages_are_asked_about(gm, name):
    assert (await gm("/complication add stages:1", name=name)).refuses(
        "Is Cover 2, as `name` says, or 1"
    )
    assert "Cover 2" in await gm("/complication add stages:2", name=name)


async def test_a_metaphor_in_the_bonus_makes_the_check_proficient(ana):
    await ana("/character set traits:Agility 1, Metaphors: Sniper 3")
    check = await ana("/check bonus:agi+sniper", dice=[1, 5])
    assert "proficient in Sniper · Advantage" in check
    assert "not proficient" in await ana("/check bonus:agility", dice=[5])


async def test_a_sheets_contingency_belongs_to_its_one_metaphor(ana):
    pasted = await ana("/character set traits:Metaphors: Sniper 4, Contingency (Cover) 3")
    assert "Contingency (Cover) 3 for Ana, with Sniper" in pasted
    assert "+ 3 Contingency" in await ana("/check bonus:sniper complications:cover", dice=[5])


async def test_with_several_metaphors_the_reply_asks(ana):
    pasted = await ana("/character set traits:Metaphors: Sniper 4, Pilot 2, Contingency (Cover) 3")
    assert "Which Metaphor" in pasted.private and "never fires" in await ana("/character show")
    assert "with Pilot" in await ana.press(pasted, "Pilot")
    assert "never fires" not in await ana("/character show")


async def test_a_metaphor_may_be_shortened(ana):
    await ana("/character set traits:Sniper 4")
    assert "with Sniper" in await ana("/contingency set complication:Cover value:3 metaphor:Snip")
    assert "Contingency" in await ana("/check bonus:4 metaphor:snip complications:cover", [5])
    assert (await ana("/check bonus:4 metaphor:Snipper")).refuses("Did you mean Sniper?")


async def test_a_players_evasion_is_in_the_odds_of_those_who_may_read_it(gm, ana, ben):
    await ben("/character set traits:Evasion 7")
    assert "mean total" in (await ana("/odds check bonus:0 against:Ben")).headlines[0]
    assert "for 7 or more" in (await gm("/odds check bonus:0 against:Ben")).private
    await gm("/table rules sheets:open")
    assert "for 7 or more" in (await ana("/odds check bonus:0 against:Ben")).public


async def test_an_ignore_that_misses_lists_what_could_be_ignored(gm, ana):
    await gm("/complication add name:total cover character:Drone")
    missed = await ana("/check bonus:4 against:Drone ignore:cover")
    assert missed.refuses("You can ignore Active Defense and Total Cover.")


@pytest.mark.parametrize("name", ["Cover", "moving", "defense", "total cover", "range", "giant"])
async def test_on_the_scene_what_belongs_to_a_target_hinders_no_other_check(gm, ana, name):
    assert "checks against anyone" in await gm(f"/complication add name:{name}")
    hack = await ana("/check bonus:4 target:12 metaphor:Hacking", dice=[8, 2])
    assert "Success with 12" in hack and "Hacking · Advantage" in hack


@pytest.mark.parametrize(
    ("on_scene", "own", "counted"),
    [(1, 1, "Cover 1 (on Guard)"), (1, 2, "Cover 2 (on Guard)"), (2, 1, "Cover 2 (on the scene)")],
)
async def test_of_the_scenes_cover_and_a_guards_the_highest_counts(gm, ana, on_scene, own, counted):
    await gm(f"/complication add name:Cover stages:{on_scene}")
    await gm(f"/complication add name:Cover stages:{own} character:Guard")
    dice = [5] * max(on_scene, own)
    shot = await ana("/check bonus:4 proficient:True against:Guard ignore:defense", dice)
    assert f"from {counted} ·" in shot and shot.text.count("Cover") == 1


async def test_on_the_scene_a_gm_may_say_whom_it_hinders(gm, ana):
    assert "every check" in await gm("/complication add name:Cover hinders:them")
    assert "against anyone" in await gm("/complication add name:Smoke hinders:attackers")
    check = await ana("/check bonus:0 proficient:True", dice=[5])
    assert "Cover 1 (on the scene)" in check and "Smoke" not in check


@pytest.mark.parametrize(
    "sheet", ["Sniper 3, Contingency (Cover) 3", "Contingency (Cover) 3, Evasion 7, Sniper 3"]
)
async def test_with_no_heading_the_reply_asks_which_metaphor(ana, sheet):
    pasted = await ana(f"/character set traits:{sheet}")
    assert "Which Metaphor" in pasted.private and "Evasion" not in pasted.buttons
    assert "Contingency (Cover) 3 for Ana, with Sniper" in await ana.press(pasted, "Sniper")
    shot = await ana("/check bonus:sniper complications:cover", dice=[5])
    assert "Ana rolls 11" in shot and "+ 3 Contingency" in shot


async def test_one_answer_does_not_place_the_next_contingency(ana):
    sheet = "Sniper 3, Stealth 2, Contingency (Cover) 3, Contingency (Time Limit) 2"
    second = await ana.press(await ana(f"/character set traits:{sheet}"), "Sniper")
    assert "Which Metaphor does Contingency (Time Limit)" in second.private
    assert "(Time Limit) 2 for Ana, with Stealth" in await ana.press(second, "Stealth")


async def test_a_check_that_an_unplaced_contingency_could_change_asks_first(ana):
    await ana("/character set traits:Sniper 3, Contingency (Cover) 3")
    assert "Ana rolls 8" in await ana("/check bonus:sniper", dice=[5])
    asked = await ana("/check bonus:sniper complications:cover")
    assert asked.refuses("Which Metaphor")
    await ana.press(asked, "Sniper")
    assert "+ 3 Contingency" in await ana("/check bonus:sniper complications:cover", dice=[5])


@pytest.mark.parametrize("piece", ["a+ ", "1 - ", "+ "])
async def test_a_long_sum_that_ends_in_a_sign_is_refused(ana, piece):
    """A pattern that could match each space in two ways would never finish on these."""
    assert (await ana("/check", bonus=piece * 100 + "+")).refused


async def test_a_metaphor_is_no_typo_for_another_games_trait(ana, ben):
    assert "Did you mean" not in await ana("/character set traits:Metaphors: Brawler 3")
    assert "Did you mean Brawl" in await ben("/character set traits:Talents: Brawll 3")


async def test_total_cover_says_that_it_forbids(gm):
    assert "forbids checks against anyone" in await gm("/complication add name:total cover")


async def test_setting_a_complication_again_keeps_whom_it_hinders(gm):
    typed = "/complication add name:Distant Target character:Drone"
    assert "their own checks" in await gm(f"{typed} hinders:them")
    assert "their own checks" in await gm(f"{typed} stages:2")


async def test_removing_a_complication_from_the_wrong_character_says_so(gm, ana, ben):
    await ana("/complication add name:Cover character:Ana")
    await ben("/roll dice:d6", dice=[1])
    assert (await gm("/complication remove name:Cover character:Ben")).refuses("and not on Ben")
