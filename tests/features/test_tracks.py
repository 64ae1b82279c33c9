import pytest

from tests.support.answers import words

pytestmark = pytest.mark.in_memory


@pytest.fixture
async def blood(ana):
    return await ana("/track name:Blood max:15 to:12")


async def test_a_new_track_needs_its_maximum(ana):
    assert (await ana("/track name:Blood by:-1")).refuses("Give `max`")
    assert "Blood 12/15, a new track" in await ana("/track name:Blood max:15 to:12")


async def test_points_are_spent_only_while_there_are_enough(blood, ana):
    assert "12/15 → 9/15" in await ana("/track name:blo by:-3 note:healing")
    assert (await ana("/track name:Blood by:-10")).refuses("cannot spend 10")


async def test_a_pool_counts_the_points_that_are_left(blood, ana):
    assert "\nBlood 12 ·" in await ana("/wod pool:blood", dice=[2] * 12)


async def test_a_track_never_passes_its_maximum(blood, ana):
    assert "12/15 → 15/15, its maximum" in await ana("/track name:Blood by:10")
    assert "15/15 → 10/10" in await ana("/track name:Blood max:10")
    assert (await ana("/track name:Blood to:11")).refuses("at most 10")


async def test_only_its_player_steps_a_track_and_each_step_is_a_new_card(blood, gm, ana, ben):
    await gm("/table rules sheets:open")
    card = await ana("/track")
    stepped = await ana.press(card, "−1")
    assert (await ben.press(stepped, "−1")).refused
    assert "12/15 → 11/15" in stepped and stepped.messages[0].id != card.messages[0].id


async def test_a_removed_track_leaves_the_board_and_its_buttons_refuse(blood, ana):
    card = await ana("/track")
    await ana("/track name:Blood remove:True")
    assert (await ana.press(card, "+1")).refused and "Nothing is open" in await ana("/board")


async def test_the_crew_has_tracks_that_anyone_changes(ana, ben):
    await ana("/track name:Coin max:8 crew:True")
    assert "The crew (Ben): Coin 0/8 → 3/8" in await ben("/track name:coin by:3")
    assert "The crew: Coin 3/8" in await ben("/board")


async def test_every_one_of_twenty_tracks_can_be_stepped(ana):
    await ana("/character set", traits=", ".join(f"Pot{c} 2/3" for c in "abcdefghijklmnopqrst"))
    assert (await ana("/track name:More max:1")).refuses("at most 20")
    expanded = await ana("/track")
    steps = {f"Pot{c} {by}" for c in "abcdefghijkl" for by in ("−1", "+1")}
    assert set(expanded.buttons) == steps and "/track changes those without buttons" in expanded
    assert "Potf 2/3 → 3/3" in await ana.press(expanded, "Potf +1")
    assert "Pott 2/3 → 3/3" in await ana("/track name:Pott by:1")


@pytest.fixture
async def vera(ana):
    await ana("/character set traits:Willpower 2/6")
    return ana


async def test_every_action_pays_willpower_until_none_is_left(vera, gm):
    started = await vera("/extended start name:Rite goal:9")
    form = await vera.press(started, "With Willpower")
    rolled = await vera.fill(form, pool="1", dice=[2])
    assert "2/6 → 1/6" in rolled and "1 success for Rite, 1/9" in rolled and "▱ +1" in rolled
    rolled = await vera.press(rolled, "Roll", dice=[2])
    assert "Willpower" not in rolled
    await vera("/odds wod pool:3 wp")
    await vera("/teamwork start name:Lift")
    assert "1/6 → 0/6" in await vera("/teamwork roll name:Lift pool:1+wp", dice=[2])
    for refused in (await vera.press(rolled, "With Willpower"), await vera("/wod pool:3 + WP")):
        assert refused.refuses("no Willpower left")


async def test_willpower_comes_back_if_the_dice_never_fall(vera):
    assert "2/6 → 1/6" in await vera("/resisted start name:Chase opponent:@Ben pool:3 wp")
    assert "Ana: Willpower 1/6 → 2/6" in await vera("/resisted end name:Chase")
    turn = await vera("/multiple pools:3, 4 wp one_by_one:True", dice=[2])
    assert "2/6 → 1/6" in turn and "1/6 → 2/6" in await vera.press(turn, "Stop")
    too_many = await vera("/multiple pools:4 wp, 1")
    assert "1/6" not in too_many
    assert "2/6 → 1/6" in await vera.press(too_many, "Roll 1 action", dice=[2] * 4)


async def test_without_a_track_an_action_has_only_roll(ana):
    assert (await ana("/extended start name:Rite goal:9")).buttons == ["Roll", "More"]


async def test_a_bare_blood_pool_can_be_spent(ana):
    assert "Blood Pool 10/10" in await ana("/character set traits:Blood Pool 10")
    assert "Blood Pool 10/10 → 9/10" in await ana("/track name:blood by:-1")
    assert "Blood Pool 9/10 → 9/12" in await ana("/track name:Blood max:12")


async def test_rage_holds_more_than_its_rating(ana):
    await ana("/character set traits:Rage 4/4")
    assert "4/4 → 4 (6 points)" in await ana("/track name:Rage by:2")
    assert "4 successes" in await ana("/wod pool:rage", dice=[6] * 4)
    form = await ana("/character set")
    assert "Rage 4 (6 points)" in str(form.form)
    assert "→ 5 (6 points)" in await ana.fill(form, sheet="Rage 5 (6 points)")
    assert "5 (10 points), its maximum" in await ana("/track name:Rage by:9")


@pytest.mark.real_bot
async def test_rage_above_its_rating_survives_an_export(game, gm, ana):
    await ana("/character set traits:Rage 4 (6 points)")
    file = "table.json", game.file(await gm("/table export"))
    await gm.press(await gm("/table import", file=file), "Confirm")
    assert "Rage 4 (6 points)" in await ana("/track")


async def test_several_tracks_change_in_one_entry(gm, ana, ben, cy):
    await ana("/character set traits:Blood Pool 5/10")
    await ben("/character set traits:Blood 3/9")
    await cy("/character set traits:Arete 2")
    await gm("/npc add name:Rat count:2 traits:Blood 2/2")
    night = await gm("/track name:Blood by:-1 character:everyone")
    assert "Ana: Blood Pool 5/10 → 4/10\nBen: Blood 3/9 → 2/9" in night.public
    assert "No change: Cy has no track" in night.private
    rats = await gm("/track name:Blood by:-1 character:Rat note:hungry")
    assert "Rat 2: Blood 2/2 → 1/2" in rats.private and not rats.public
    assert (await ana("/track name:Blood by:1 character:everyone")).needs_gm()
    assert (await gm("/track name:Luck by:1 character:Ana, Ben")).refuses("no track called")


async def test_editing_a_counter_shows_no_maximum(ana):
    await ana("/character set traits:Strength 2")
    await ana("/track name:XP by:2")
    assert "XP 2 → 7." in await ana("/character set traits:XP 7")


@pytest.mark.parametrize(("had", "has"), [(2, 7), (2, 150), (150, 2), (150, 160)])
async def test_the_form_shows_a_counter_with_no_maximum(blood, ana, had, has):
    await ana(f"/track name:XP by:{had}")
    asked = await ana("/character set")
    assert asked.form["components"][0]["component"]["value"] == f"Blood 12/15\nXP {had}"
    saved = await ana.fill(asked, sheet=f"Blood 12/15\nXP {has}")
    assert f"XP {had} → {has}" in saved.private
    assert f"XP {has} → {has + 1}" in await ana("/track name:XP by:1")


async def test_experience_may_be_higher_than_any_rating(ana):
    read = await ana("/character set traits:Strength 2, XP 150")
    assert "XP 150" in read.private and "Not read" not in read
    assert "XP 150 → 153" in await ana("/track name:XP by:3")


async def test_everyones_tracks_can_be_shown(blood, gm, ben):
    await ben("/track name:Mana max:4")
    shown = await gm("/track character:everyone")
    assert "Blood 12/15" in shown and "Mana 4/4" in shown


async def with_bare_rating(player, name, rating):
    """Removing a rated track leaves its rating, as a sheet of an earlier release holds it."""
    await player(f"/character set traits:Strength 2, {name} {rating}/{rating}")
    assert "stays on the sheet" in await player(f"/track name:{name} remove:True")


async def test_willpower_that_is_only_a_rating_is_spent(ana):
    await with_bare_rating(ana, "Willpower", 6)
    assert "Willpower 6/6 → 5/6" in await ana("/wod pool:str+wp", dice=[2, 2])
    assert "Willpower 5/6 → 4/6" in await ana("/wod pool:str+wp secret:private", dice=[2, 2])
    assert "Willpower 6 ·" in await ana("/wod pool:willpower", dice=[2] * 6)


@pytest.mark.parametrize("name", ["Willpower", "Rage", "Gnosis"])
async def test_a_cost_starts_its_track_even_with_no_room_left(ana, name):
    await with_bare_rating(ana, name, 4)
    await ana("/character set", traits=", ".join(f"Pot{c} 2/3" for c in "abcdefghijklmnopqrst"))
    assert f"{name} 4/4 → 3/4" in await ana(f"/boost traits:str +1 cost:1 {name}")


@pytest.mark.parametrize(
    ("sheet", "cost", "says"),
    [
        ("Blood Pool 10", "2 blood", "Blood Pool 10/10 → 8/10"),
        ("Blood Bond 1/3, Blood Pool 10", "2 blood", "Blood Pool 10/10 → 8/10"),
        ("Quintessence 5", "quint", "Quintessence 5/20 → 4/20"),
        ("HP 9", "3 hp", "HP 9/9 → 6/9"),
        ("Prowl 1", "2 stress", "Stress 0/9 → 2/9"),
        ("Prowl 1, Stress 3", "2 stress", "Stress 3/9 → 5/9"),
        ("Grasp 1", "2 stress", "Stress 0/6 → 2/6"),
        ("Arete 2", "1 paradox", "Paradox 0/20 → 1/20"),
    ],
)
async def test_a_cost_needs_no_track_to_be_made_first(ana, sheet, cost, says):
    await ana(f"/character set traits:Strength 2, {sheet}")
    assert says in await ana(f"/boost traits:str +1 cost:{cost}")


async def test_a_rating_of_0_pays_for_nothing(ana):
    await ana("/character set traits:Strength 2, Willpower 0")
    assert (await ana("/wod pool:str+wp")).refuses("no Willpower left")


async def test_a_cost_that_finds_only_a_rating_starts_the_track(ana):
    await ana("/character set", traits=", ".join(f"Jar{chr(97 + n)} 1/2" for n in range(20)))
    assert "__Advantages__ Willpower 6" in await ana("/character set traits:Willpower 6")
    await ana("/wod pool:1+wp", dice=[2])
    assert "Willpower 5/6 → 4/6" in await ana("/wod pool:1+wp", dice=[2])


@pytest.mark.real_bot
@pytest.mark.parametrize(
    ("sheet", "edit", "tracks"),
    [
        ("Blood 10", "Blood Pool 5/10", {"Blood": 5}),
        ("Blood Pool 10", "Vitae 4/10", {"Blood Pool": 4}),
        ("HP 20", "Hit Points 12/20", {"HP": 12}),
        ("Hit Points 20", "hp 12/20", {"Hit Points": 12}),
    ],
)
async def test_another_name_for_a_track_changes_that_track(game, ana, sheet, edit, tracks):
    await ana(f"/character set traits:{sheet}")
    await ana(f"/character set traits:{edit}")
    (track_set,) = [each for each in (await game.trackers()).values() if each.kind == "tracks"]
    assert {track.name: track.points for track in track_set.tracks} == tracks


@pytest.mark.real_bot
async def test_xp_goes_to_the_sheets_experience(gm, ana):
    await ana("/character set traits:Wits 2, Experience 9")
    assert "Ana: Experience +3" in await gm("/wrapup changes:XP +3")
    assert "Experience 10" in await ana("/track name:XP by:1")


@pytest.mark.parametrize("names", [("Blood", "Willpower"), ("Quintessence", "Willpower points")])
async def test_two_tracks_can_both_be_spent_without_more(gm, ana, names):
    await gm("/table rules sheets:open")
    for name in names:
        await ana(f"/track name:{name} max:5")
    card = await ana("/track")
    spent = await ana.press(card, card.buttons[0])
    for reply in (card, spent):
        assert sum(label.endswith("−1") for label in reply.buttons) == 2


@pytest.mark.parametrize(
    "typed",
    [
        "/health damage levels:1",
        "/health heal levels:1",
        "/track name:Blood by:-1",
        "/track name:Blood max:12",
        "/boost traits:dex +1",
        "/boost traits:Crinos",
        "/boost traits:none",
        "/heist harm level:1 what:Cut",
        "/heist harm heal:True",
    ],
)
async def test_a_gm_who_changes_a_character_does_not_play_her(gm, ana, typed):
    await ana("/character set traits:Name: Vera, Dex 2, Str 2, Blood 5/10")
    for setup in ("/health damage levels:1", "/boost traits:str +1", "/heist harm level:2"):
        await ana(setup)
    changed = await gm(f"{typed} character:Vera")
    assert not changed.refused and "Vera" in changed and "played by" not in changed
    assert "Gwen" in changed


@pytest.mark.real_bot
async def test_a_private_card_of_tracks_stays_up_to_date_with_its_buttons(ana):
    await ana("/character set traits:Blood 9/10, Vitriol 3/4")
    card = await ana("/track")
    buttons = card.buttons
    for left in (8, 7):
        spent = await ana.press(card, "Blood −1")
        assert f"→ {left}/10" in spent.public and "Vitriol" not in spent.public
        assert card.buttons_now() == buttons
        assert f"{left}/10" in words(card.messages[0])
