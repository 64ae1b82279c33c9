import io

import discord
import pytest
from PIL import Image

from bot.features.clocks.trackers import Clock
from bot.table.values import PLAYERS, Audience

pytestmark = pytest.mark.in_memory


@pytest.mark.real_bot
async def test_a_gms_clock_is_ticked_by_its_buttons(fresh):
    await fresh.gm("/gm add member:@Gwen")
    card = await fresh.gm("/clock new name:Alarm")
    assert "0/4" in card
    assert card.buttons == ["−1", "+1", "+2"]
    assert "Alarm: 0 of 4 segments filled" in card
    await fresh.restart()
    assert (await fresh.ana.press(card, "+1")).refuses("Only a GM can tick Alarm. Ask Gwen.")
    ticked = await fresh.gm.press(card, "+2")
    assert "Gwen ticks Alarm: 0/4 → 2/4" in ticked and ticked.messages[0].id == card.messages[0].id


@pytest.mark.real_bot
async def test_a_tick_says_who_before_after_and_why(gm):
    await gm("/clock new name:Alarm segments:6 filled:1")
    said = "Gwen ticks Alarm: 1/6 → 3/6\n“A dropped torch”"
    ticked = await gm("/clock tick name:alarm by:2 reason:A dropped torch")
    assert all(line in ticked.public for line in said.splitlines())
    assert said in await gm("/history")


async def test_a_clock_never_wraps_and_fills_once(gm):
    card = await gm("/clock new name:Alarm filled:3")
    full = await gm.press(card, "+2")
    assert "3/4 → 4/4. Alarm is full!" in full and full.messages[0].id != card.messages[0].id
    again = await gm("/clock tick name:Alarm")
    assert again.refuses("stays at 4/4") and "full!" not in again
    assert "4/4 → 0/4" in await gm("/clock tick name:Alarm by:-9")


async def test_players_tick_a_shared_clock(gm, ana):
    card = await gm("/clock new name:Project shared:True")
    assert "Ana ticks Project: 0/4 → 1/4" in await ana.press(card, "+1")
    assert (await ana("/clock delete name:Project")).needs_gm()
    await gm("/clock delete name:Project")
    assert (await ana.press(card, "+1")).refuses("no longer")


async def test_a_hidden_clock_answers_as_one_that_does_not_exist(gm, ana):
    before = await ana("/clock show name:Doom")
    made = await gm("/clock new name:Doom visibility:hidden")
    assert not made.public and "0/4" in made.private
    assert (await ana("/clock show name:Doom")).text == before.text
    assert "Doom" not in await ana("/clock tick name:Dom")
    assert not (await gm.press(made, "+1")).public
    listing = await gm("/clock list")
    assert "Doom 1/4 · hidden" in listing.private and "Doom" not in listing.public


@pytest.mark.real_bot
async def test_a_veiled_clock_shows_players_its_name_only(game, gm, ana):
    made = await gm("/clock new name:Ritual segments:6 filled:3 visibility:veiled colour:red")
    assert made.messages[0].ephemeral, "Discord shows a command's options on its first reply"
    assert "3/6" in made.private and "Ritual" in made.public
    shown = await ana("/clock show name:Ritual")
    assert not set("36") & set(shown.text)
    await gm("/clock edit name:Ritual segments:12 filled:11 colour:green")
    assert game.file(await ana("/clock show name:Ritual")) == game.file(shown)


async def test_a_player_ticking_a_veiled_clock_learns_nothing(gm, ana):
    await gm("/clock new name:Ritual filled:3 visibility:veiled shared:True")
    filling, past = await ana("/clock tick name:Ritual"), await ana("/clock tick name:Ritual")
    assert filling.text.replace("#3", "#4") == past.text


@pytest.mark.real_bot
async def test_filling_one_clock_opens_the_next(gm, ana):
    await gm("/clock new name:Alarm segments:2")
    await gm("/clock new name:Lockdown segments:8 visibility:hidden")
    assert (await gm("/clock edit name:Lockdown then:Alarm")).refuses("hidden")
    assert not (await gm("/clock edit name:Alarm then:Lockdown")).public
    assert "Lockdown" not in await ana("/clock show name:Alarm")
    assert "Lockdown opens, 0/8" in (await gm("/clock tick name:Alarm by:2")).public
    assert "Lockdown" in (await gm("/undo")).text
    assert "Lockdown" not in await ana("/board")


async def test_editing(gm):
    await gm("/clock new name:A segments:8 filled:6")
    await gm("/clock new name:B")
    assert (await gm("/clock edit name:A rename:b")).refuses("taken")
    assert (await gm("/clock edit name:A filled:9")).refuses("8 segments")
    assert (await gm("/clock edit name:A")).refuses("changes nothing")
    edited = await gm("/clock edit name:A rename:Alarm segments:4 colour:red")
    assert "A 6/8 → Alarm 4/4 · full · red" in edited.public and not edited.private
    assert not (await gm("/clock edit name:B visibility:hidden")).public
    assert "revealed the clock B 0/4" in (await gm("/clock edit name:B visibility:open")).public


@pytest.mark.real_bot
@pytest.mark.slow
async def test_sixty_clocks_are_paged_and_the_best_twenty_five_complete(game, gm, ana):
    for number in range(60):
        await gm(f"/clock new name:Clock {number:02}")
    page, seen = await ana("/clock list"), ""
    while "Next" in page.buttons:
        seen += page.text
        page = await ana.press(page, "Next")
    assert all(f"Clock {number:02} 0/4" in seen + page.text for number in range(60))
    assert len(await ana.complete("clock show", "name")) == 25
    assert next(iter(await ana.complete("clock show", "name", "clock 59"))) == "Clock 59"


@pytest.mark.parametrize("segments", [2, 3, 24])
@pytest.mark.real_bot
async def test_a_dial_has_its_segments_filled_clockwise_on_a_clear_ground(game, gm, segments):
    card = await gm(f"/clock new name:A segments:{segments} filled:1 colour:red")
    dial = Image.open(io.BytesIO(game.file(card)))
    assert dial.getpixel((0, 0))[3] == 0
    assert dial.getpixel((140, 30)) == (0xE5, 0x48, 0x4D, 255)
    assert dial.getpixel((116, 30))[3] < 100


@pytest.mark.real_bot
async def test_without_attach_files_a_card_is_text(game):
    deny = {game.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    gm = game.gm.at(game.guild.create_text_channel("plain", overwrites=deny))
    card = await gm("/clock new name:Alarm filled:1")
    assert "1/4" in card and not card.messages[0].attachments
    assert not card.messages[0].embeds[0].thumbnail


async def test_a_clock_that_a_veiled_one_opens_is_announced_on_its_own_card(gm):
    made = await gm("/clock new name:Plot segments:2 visibility:veiled")
    await gm("/clock new name:Coup visibility:hidden")
    await gm("/clock edit name:Plot then:Coup")
    filled = await gm.press(made, "+2")
    assert "The clock Coup opens, 0/4" in filled.public and "Plot" not in filled.public
    assert made.buttons_now() == made.buttons, "which would give the link away too"


async def test_then_on_a_full_clock_is_refused(gm):
    await gm("/clock new name:Alarm filled:4")
    await gm("/clock new name:Lockdown visibility:hidden")
    assert (await gm("/clock edit name:Alarm then:Lockdown")).refuses("is full already")
    assert "then Lockdown" in await gm("/clock edit name:Alarm then:Lockdown filled:3")
    await gm("/clock edit name:Lockdown visibility:open")
    assert "then" not in await gm("/clock show name:Alarm")


async def test_a_veiled_clock_hides_how_often_it_ticks(gm, ana):
    await gm("/clock new name:Ritual visibility:veiled")
    edited = await gm("/clock edit name:Ritual every:3d")
    assert "every 3d" in edited.private and "3d" not in edited.public
    assert "3d" not in await ana("/board") and "3d" not in await ana("/clock show name:Ritual")


@pytest.mark.parametrize("visibility", ["open", "veiled"])
def test_a_new_field_of_a_clock_is_secret_until_it_is_listed(visibility):
    class WithPlot(Clock):
        plot: str = ""

    clock = WithPlot(name="Ritual", visibility=visibility, plot="The butler did it")
    assert clock.seen_by(Audience(gm=True)).plot == "The butler did it"
    assert clock.seen_by(PLAYERS).plot == ""


@pytest.fixture
async def repeating_racer(gm):
    await gm("/clock new name:Patrol segments:4")
    await gm("/clock new name:Escape")
    await gm("/clock edit name:Patrol repeat:True rival:Escape")


async def test_a_clock_repeats_again_once_its_rival_is_deleted(repeating_racer, gm):
    await gm("/clock delete name:Escape")
    await gm("/clock tick name:Patrol by:5")
    assert "1/4" in await gm("/clock show name:Patrol")


async def test_a_repeating_winner_restarts_when_the_loser_leaves_the_race(repeating_racer, gm):
    await gm("/clock tick name:Patrol by:4")
    await gm("/clock edit name:Escape rival:none")
    assert "0/4" in await gm("/clock show name:Patrol")
