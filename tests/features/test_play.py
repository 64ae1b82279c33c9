"""The panel of `/play`, and the forms that stand for commands."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.features.play.forms import answers_echoed_in, with_answers_listed
from bot.table.text import clean
from tests.support.keyboard import offered_in
from tests.support.old_cards import press_old

pytestmark = pytest.mark.in_memory


async def form_behind(seat, *labels):
    answer = await seat("/play")
    for label in labels:
        answer = await seat.press(answer, label)
    return answer


def fields_of(asked):
    return {label["component"]["custom_id"]: label for label in asked.form["components"]}


async def game_of(seat):
    """The title of the form that Roll opens, or None if it asks."""
    asked = await form_behind(seat, "Roll")
    return asked.form and asked.form["title"]


# What it shows


async def test_a_player_and_a_gm_get_their_own_buttons(gm, ana):
    panel = await ana("/play")
    assert panel.buttons == ["Roll", "Start", "Sheet"] and not panel.public
    assert (await gm("/play")).buttons == [*panel.buttons, "Amend", "Undo", "Wrap up"]
    starts = ["Extended action", "Team", "Contest", "Clock"]
    assert (await ana.press(panel, "Start")).buttons == [*starts, "Back"]
    assert (await form_behind(gm, "Start")).buttons == [*starts, "Call", "Fight", "Back"]
    assert (await form_behind(ana, "Start", "Back")).buttons == ["Roll", "Start", "Sheet"]


async def test_it_shows_what_waits_your_tracks_and_what_is_open(gm, ana, ben):
    await ana("/character set traits:Name: Vera, Blood 7/10")
    await ben("/character set traits:Name: Otto, Blood 3/9")
    await gm("/clock new name:Alarm")
    await gm("/clock new name:Traitor visibility:hidden")
    await gm("/teamwork start name:Chant members:@Ana")
    panel = await ana("/play")
    assert panel.headlines == ["Play: 1 thing waits for you"]
    assert panel.text.index("Chant") < panel.text.index("Blood 7/10") < panel.text.index("Alarm")
    assert "Traitor" not in panel and "Otto" not in panel
    assert "Traitor" in await gm("/play")
    assert "Roll" in (await ana.pick(panel, "Chant")).buttons


async def test_a_crowded_table_still_has_a_short_panel(gm):
    for number in range(30):
        await gm(f"/clock new name:Clock {number}")
    (message,) = (await gm("/play")).messages
    assert message.embeds[0].description.count("\n") == 5
    assert "And 26 more" in message.embeds[0].description


@pytest.mark.real_bot
async def test_a_gm_sees_what_waits_in_every_scene(game, gm, ana):
    crypt = game.thread(game.channel)
    await gm.at(crypt)("/scene start")
    await ana.at(crypt)("/extended start name:Ritual goal:9")
    await ana.at(crypt)("/extended roll name:Ritual pool:1", dice=[1])
    await gm.at(crypt)("/teamwork start name:Chant members:@Ana")
    panel = await gm("/play")
    assert f"In <#{crypt.id}>" in panel and "Ritual" in panel and "Chant" not in panel
    players_panel = await ana("/play")
    assert f"awaited in <#{crypt.id}>" in players_panel and "Chant" not in players_panel


@pytest.mark.real_bot
async def test_play_is_on_help_recap_and_both_boards(game, gm, ana):
    for typed in ("/help", "/recap", "/board"):
        assert "Play: nothing waits" in (await ana.press(await ana(typed), "Play")).private
    await gm("/board pin:True")
    (pinned,) = (each for each in game.channel.history(viewer=ana.member) if each.pinned)
    opened = game.checked(await ana.member.click(pinned, label="Play"))
    assert "Play: nothing waits" in opened.private and not opened.public


async def test_sheet_opens_the_form_until_there_is_a_sheet(ana):
    await ana("/check bonus:1", dice=[5])
    panel = await ana("/play")
    asked = await ana.press(panel, "Sheet")
    assert "Evasion: " in str(asked.form)
    await ana.fill(asked, sheet="Name: Vera\nAgility 3")
    assert "Agility 3" in (await ana.press(panel, "Sheet")).private


# The table's game


async def test_the_first_roll_asks_which_game(ana):
    asked = await form_behind(ana, "Roll")
    assert asked.buttons == ["Storyteller", "Heist", "Metaforce", "Blades", "Any dice", "Back"]


async def test_the_tables_game_is_the_last_one_rolled_for(game, ana, ben):
    await ben("/roll dice:d6", dice=[3])
    assert await game_of(ana) == "Any dice"
    await ben("/wod pool:1", dice=[7])
    await ben("/roll dice:d6", dice=[3])
    assert await game_of(ana) == "Storyteller"
    await ben("/blades fortune dice:1", dice=[3])
    assert await game_of(ana) == "Blades"
    await ben.press(await ben("/heist roll dots:1"), "Roll", dice=[3])
    assert await game_of(ana) == "Heist"
    check = await form_behind(ana, "Other game", "Metaforce")
    await ana.fill(check, bonus="2", dice=[5])
    await game.restart()
    assert await game_of(ben) == "Metaforce"


@pytest.mark.parametrize(
    "typed",
    ["/wod pool:1 secret:blind", "/check bonus:1 secret:private", "/roll dice:d6 secret:blind"],
)
async def test_a_secret_roll_does_not_set_the_game(gm, ana, typed):
    await gm(typed, dice=[6])
    assert await game_of(ana) is None


async def test_nor_does_a_secret_call(gm, ana, ben):
    await ben.press(await gm("/call roll:1 game:blades secret:blind"), "Roll", dice=[6])
    assert await game_of(ana) is None


@pytest.mark.real_bot
async def test_a_scene_starts_with_the_tables_game_and_keeps_its_own(game, gm, ana):
    await gm("/wod pool:1", dice=[7])
    below = gm.at(game.thread(game.channel))
    await below("/scene start")
    assert await game_of(below) == "Storyteller"
    await below("/check bonus:1", dice=[5])
    assert (await game_of(below), await game_of(ana)) == ("Metaforce", "Storyteller")


async def test_a_call_starts_on_the_tables_game(gm, ana):
    await ana("/check bonus:1", dice=[5])
    asked = await form_behind(gm, "Start", "Call")
    assert offered_in(asked, "game") == ["Storyteller", "Metaforce", "Blades", "Any dice"]
    call = await gm.fill(asked, roll="3", who=[ana], target="9")
    assert call.pings == {ana.id}
    assert "11" in await ana.press(call, "Roll", dice=[8])


# Forms


@pytest.mark.parametrize(
    ("path", "values", "typed", "dice"),
    [
        (
            ("Roll", "Storyteller"),
            {"pool": "2", "difficulty": "７", "specialty": ["Willpower"], "task": "Lock"},
            "/wod pool:2 difficulty:7 willpower:True task:Lock",
            [8, 3],
        ),
        (
            ("Roll", "Metaforce"),
            {"bonus": "4", "target": "12", "proficient": True},
            "/check bonus:4 target:12 proficient:True",
            [8, 3],
        ),
        (
            ("Roll", "Blades"),
            {"dice": "1", "position": "Risky"},
            "/blades action dice:1 position:risky",
            [4],
        ),
        (
            ("Start", "Clock"),
            {"name": "Alarm", "shared": True},
            "/clock new name:Alarm shared:True",
            [],
        ),
        (("Start", "Fight"), {"reroll": False}, "/fight start reroll:False", []),
        (
            ("Start", "Contest"),
            {"name": "Chase", "npc": "Rat"},
            "/resisted start name:Chase npc:Rat",
            [],
        ),
    ],
)
@pytest.mark.real_bot
async def test_a_form_gets_the_reply_of_its_command(game, gm, path, values, typed, dice):
    elsewhere = gm.at(game.guild.create_text_channel("elsewhere"))
    await elsewhere("/gm add member:@Gwen")
    by_command = await elsewhere(typed, dice=dice)
    asked = await form_behind(gm, *path)
    game.dice.faces += dice
    by_form = await gm.fill(asked, **values)
    assert by_form.public and by_form.unnumbered == by_command.unnumbered


async def test_members_an_opponent_and_an_action_are_picked(gm, ana, ben):
    assert "toward" not in fields_of(await form_behind(gm, "Start", "Team"))
    await gm.fill(await form_behind(gm, "Start", "Extended action"), name="Ritual", goal="10")
    asked = await form_behind(gm, "Start", "Team")
    assert fields_of(asked)["members"]["description"] == "Leave out to let anyone join"
    team = await gm.fill(asked, name="Chant", members=[ana, ben], toward="Ritual")
    assert team.pings == {ana.id, ben.id} and "Ritual" in team
    contest = await ana.fill(await form_behind(ana, "Start", "Contest"), name="Race", opponent=ben)
    assert ben.id in contest.pings


async def test_a_menu_offers_no_hidden_clock_to_a_player(gm, ana):
    await gm("/clock new name:Alarm")
    await gm("/clock new name:Traitor visibility:hidden")
    assert offered_in(await form_behind(ana, "Roll", "Heist"), "consequence_clock") == ["Alarm"]


async def test_a_secret_roll_by_form_stays_secret(ana):
    asked = await form_behind(ana, "Roll", "Any dice")
    ana.game.dice.faces += [777]
    rolled = await ana.fill(asked, dice="d1000", secret="Private")
    assert "777" in rolled.private and "777" not in rolled.public


async def test_the_panel_keeps_its_buttons_after_a_move(ana):
    await ana("/wod pool:1", dice=[7])
    panel = await ana("/play")
    await ana.choose(panel, "Roll", pool="1", dice=[7])
    assert "Roll" in panel.buttons_now()


@pytest.mark.parametrize("typed", ["11", "1", "six", "6.5", "9" * 300, "1_0"])
async def test_a_number_is_held_to_its_range(ana, typed):
    asked = await form_behind(ana, "Roll", "Storyteller")
    refused = await ana.fill(asked, pool="3", difficulty=typed)
    assert refused.refuses("Difficulty is a whole number from 2 to 10")


async def test_a_needed_field_of_spaces_is_refused(ana):
    asked = await form_behind(ana, "Roll", "Storyteller")
    assert (await ana.fill(asked, pool="  ")).refuses("Fill in Pool")


@pytest.mark.parametrize("task", ["The *old* `lock`: <@1> \\", "*" * 79])
async def test_a_refused_form_opens_again_after_a_restart(game, ana, task):
    asked = await form_behind(ana, "Roll", "Storyteller")
    refused = await ana.fill(asked, pool="2", difficulty="12", specialty=["Specialty"], task=task)
    await game.restart()
    again = await ana.press(refused, "Open again")
    assert fields_of(again)["task"]["component"]["value"] == task
    rolled = await ana.fill(again, difficulty="9", dice=[9, 2])
    assert "1 success" in rolled.public and "specialty" in rolled.public


async def test_answers_too_long_for_a_messages_text_come_back_too(gm):
    asked = await form_behind(gm, "Roll", "Metaforce")
    typed = dict.fromkeys(("bonus", "target", "complications", "against"), "*" * 300)
    again = await gm.press(await gm.fill(asked, **typed), "Open again")
    assert {name: fields_of(again)[name]["component"]["value"] for name in typed} == typed


async def test_members_and_choices_come_back_too(gm, ana, ben):
    asked = await form_behind(gm, "Start", "Call")
    refused = await gm.fill(asked, roll="2d", who=[ana, ben], game="Any dice", secret="Blind")
    again = fields_of(await gm.press(refused, "Open again"))
    picked = [int(member["id"]) for member in again["who"]["component"]["default_values"]]
    assert picked == [ana.id, ben.id]
    chosen = [x["label"] for x in again["secret"]["component"]["options"] if x.get("default")]
    assert chosen == ["Blind"]


@given(st.text(min_size=1).map(clean).filter(bool))
def test_any_answer_is_read_back_from_its_echo(answer):
    assert answers_echoed_in(with_answers_listed("No.", {"note": answer})) == {"note": answer}


@pytest.mark.real_bot
async def test_a_shortcut_that_is_gone_is_out_of_date(ana):
    assert (await press_old(ana, "tk:play.open:juggle")).refuses("out of date")


# The first GM


async def test_a_gms_form_appoints_the_first_gm(fresh):
    asked = await form_behind(fresh.gm, "Start", "Call")
    assert "Gwen is now this table's GM" in await fresh.gm.fill(asked, roll="3")
    assert (await fresh.ana("/play")).buttons == ["▶ Call", "Roll", "Start", "Sheet"]


async def test_so_does_become_gm(fresh):
    assert "Gwen is now this table's GM" in await form_behind(fresh.gm, "Become GM")
    assert "Become GM" not in (await fresh.gm("/play")).buttons


@pytest.mark.real_bot
async def test_where_others_have_played_it_asks_them(fresh):
    await fresh.ana("/wod pool:1", dice=[7])
    request = await fresh.gm.fill(await form_behind(fresh.gm, "Start", "Call"), roll="3")
    assert "Gwen is now this table's GM" in await fresh.ana.press(request, "Agree")


@pytest.mark.real_bot
async def test_a_gms_form_refuses_one_who_is_no_longer_the_gm(gm, ana):
    await gm("/gm add member:@Ana")
    asked = await form_behind(ana, "Start", "Call")
    await gm("/gm remove member:@Ana")
    assert (await ana.fill(asked, roll="3")).needs_gm()


@pytest.mark.real_bot
async def test_amend_can_take_willpower_away_or_leave_it(gm, ana):
    await ana("/wod pool:2 willpower:True", dice=[7, 5])
    panel = await gm("/play")
    assert "3 successes" in (await gm.choose(panel, "Amend", difficulty="5")).headlines[0]
    assert "2 successes" in (await gm.choose(panel, "Amend", willpower="No")).headlines[0]


@pytest.mark.real_bot
async def test_a_gm_undoes_and_wraps_up(gm, ana):
    await ana("/character set traits:Name: Vera, Wits 2")
    await gm("/clock new name:Alarm")
    panel = await gm("/play")
    assert "Redo" in (await gm.choose(panel, "Undo")).buttons
    draft = await gm.choose(panel, "Wrap up", changes="XP +3")
    assert not draft.public
    assert "XP" in (await gm.press(draft, "Publish")).public


async def test_what_waits_has_a_button_of_its_own(gm, ana):
    await gm("/teamwork start name:Chant members:@Ana pool:1")
    await gm("/call roll:2")
    panel = await ana("/play")
    assert sorted(panel.buttons[:2]) == ["▶ Call", "▶ Chant"]
    card = await ana.press(panel, "▶ Chant")
    assert "Chant: 1 success" in await ana.press(card, "Roll", dice=[6])
    assert "▶ Chant" not in (await ana("/play")).buttons


@pytest.mark.real_bot
async def test_a_form_is_never_answered_with_a_form(gm):
    await gm("/check bonus:1", dice=[7])
    refused = await gm.fill(await form_behind(gm, "Start", "Fight"), who="Ghoul")
    assert refused.refuses("Fill in Initiative") and not refused.form
    again = await gm.press(refused, "Open again")
    assert "starts a fight" in (await gm.fill(again, initiative="d12", dice=[5])).public
