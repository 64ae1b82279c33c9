import re
import time
from random import Random

import pytest

from bot.features.clocks.moves.list_text import read_clocks, write_clocks
from bot.table.refusal import Refusal

pytestmark = pytest.mark.in_memory

FACTIONS = "\n".join(
    ["Factions:", *(f"Gang {n} {n % 4}/8" for n in range(1, 21)), "", "## The city"]
    + [f"- Ward {n} (0/4)" for n in range(1, 6)]
)


async def add(gm, typed):
    return await gm.press(await gm("/clock add", clocks=typed), "Publish")


async def test_25_clocks_are_made_and_moved_with_a_command_and_a_press_each(gm, ana):
    assert "added 25 clocks" in await add(gm, FACTIONS)
    board_before = await ana("/board")
    draft = await gm("/clock turn")
    assert not draft.public and "Gang 3 3/8 → 4/8" in draft
    assert (await ana("/board")).text == board_before.text
    digest = await gm.press(draft, "Publish")
    assert digest.public.count("→") == 25 and len(digest.messages) == 1
    listing = await ana("/clock list group:the CITY")
    assert "__The city__\n1\\. Ward 1 1/4" in listing and "Gang" not in listing
    assert "Gang" in await ana.press(await ana("/clock list group:Factions"), "Next")
    assert (await gm.press(draft, "Publish")).refused


@pytest.mark.parametrize(
    "typed",
    [
        "Factions:\nPorters strike 2/8\nBell gang 0/6",
        "Factions: Porters strike 2/8 Bell gang 0/6",
        "**Factions**\r\n1. Porters strike: 2 / 8\r\n2. Bell gang - 0 of 6",
        "FACTIONS\n• Porters strike [2/8], Bell gang (0/6).",
    ],
)
async def test_a_list_as_people_write_it(gm, typed):
    added = await add(gm, typed)
    assert "__Factions__\nPorters strike 2/8\nBell gang 0/6".lower() in added.text.lower()


@pytest.mark.parametrize(
    "line", ["Bell gang", "Bell gang 9/8", "Bell gang 2/", "Bell gang 2/80", "Bell 1/4 soon", "2/8"]
)
async def test_one_unreadable_line_changes_nothing(gm, line):
    refused = await gm("/clock add", clocks=f"Porters 2/8\n{line}\nWatch 0/4")
    assert refused.refuses("Porters strike 2/8") and line.split()[-1] in refused
    assert "Nothing is open" in await gm("/board")


async def test_limits_and_repeats_in_a_list(gm):
    assert (await gm("/clock add", clocks=" ".join(f"C{n} 0/4" for n in range(51)))).refuses("50")
    assert (await gm("/clock add clocks:A 0/4, a 1/4")).refuses("taken")
    added = await add(gm, "Dock 0/4, Mole 1/6 (hidden)")
    assert "added 1 clock" in added.public and "Mole" not in added.public


async def test_a_draft_is_rolled_changed_and_kept_secret(gm, ana):
    await add(gm, "A 0/8, B 0/8, C 0/8, Mole 0/8 hidden, Done 4/4")
    await gm("/clock edit name:A dice:2d6")
    draft = await gm("/clock turn", dice=[6, 2])
    assert "A 0/8 → 3/8 · +3 [6, (~~2~~)]" in draft and "Done" not in draft
    assert (await gm.choose(draft, "Change", moves="A lots")).refuses("“A lots”")
    stale = await gm("/clock turn")
    await gm.choose(draft, "Change", moves="A +3\nB 2\nMole +1")
    fresh = await gm.press(stale, "Publish")
    assert fresh.refuses("out of date")
    digest = await gm.press(fresh, "Publish")
    assert "A: 0/8 → 3/8 ▰▰▰▱▱▱▱▱\nB: 0/8 → 2/8" in digest.public and "C:" not in digest
    assert "Mole" in digest.private and not re.search(r"Mole|roll|\[6", digest.public)


async def test_a_player_has_clocks_of_their_own(gm, ana, ben):
    await gm("/clock new name:Plot visibility:hidden")
    assert "owner Ana" in await ana("/clock new name:Plot")
    assert "1/4" in await ana("/clock tick name:Plot")
    assert (await ben("/clock tick name:Plot")).refused
    assert "2/4" in (await gm("/clock tick name:Plot")).public
    assert "0/4 → 1/4" in (await gm("/clock tick name:Plot (hidden)")).private
    assert (await gm("/clock edit name:Plot (hidden) visibility:open")).refuses("taken")
    assert not (await ana("/clock edit name:Plot rename:Lab colour:red")).refused
    for typed in ("edit name:Lab filled:4", "new name:X visibility:hidden", "new name:X owner:Ben"):
        assert (await ana(f"/clock {typed}")).needs_gm()
    await gm("/clock new name:Debt owner:@Ana")
    assert (await ana("/clock delete name:Debt")).refused
    assert not (await ana("/clock delete name:Lab")).refused


async def test_a_repeating_clock_carries_its_excess_and_posts_its_text_once(gm):
    await gm("/clock new name:Rent filled:3")
    edited = await gm("/clock edit name:Rent repeat:True sealed:The landlord calls")
    assert "landlord" in edited.private and not re.search("landlord|sealed", edited.public)
    lapped = await gm("/clock tick name:Rent by:7")
    assert "3/4 → 2/4. Rent filled 2 times, and starts again" in lapped
    assert "▰▰▱▱ · filled 2 times" in lapped
    assert "The landlord calls" in lapped.public
    assert "landlord" not in await gm("/clock tick name:Rent by:4")


async def test_the_first_of_two_rivals_wins_and_both_stop(gm):
    await add(gm, "Escape 3/4, Pursuit 3/4, Next 0/4 hidden")
    await gm("/clock edit name:Escape rival:Pursuit then:Next repeat:True")
    digest = await gm.press(await gm.press(await gm("/clock turn"), "Escape wins"), "Publish")
    assert "Escape wins the race, and Pursuit stops at 3/4" in digest and "Next opens" in digest
    assert (await gm("/clock tick name:Pursuit")).refuses("rival:none")
    await gm("/clock edit name:Pursuit rival:none")
    assert "4/4" in await gm("/clock tick name:Pursuit")


@pytest.mark.parametrize("visibility", ["hidden", "veiled"])
async def test_what_a_secret_clock_does_waits_for_post(gm, ana, visibility):
    await gm("/clock new name:Escape")
    await gm(f"/clock new name:Mole filled:3 visibility:{visibility}")
    await gm("/clock edit name:Mole rival:Escape sealed:The door is barred")
    before = (await ana("/board")).text
    filled = await gm("/clock tick name:Mole")
    assert not filled.public and "barred" in filled and (await ana("/board")).text == before
    posted = await gm.press(filled, "Post")
    assert "The door is barred" in posted.public and "Escape has lost" in posted.public
    assert "Mole" not in posted.public and (await gm.press(filled, "Post")).refused


@pytest.mark.parametrize("typed", ["5 parsecs", "30m", "1d6", "3", "2 months", "99w"])
async def test_a_span_that_cannot_be(gm, typed):
    await gm("/clock new name:Doom")
    assert (await gm(f"/clock edit name:Doom every:{typed}")).refuses("`3d`")


@pytest.mark.parametrize(
    ("typed", "shown"), [("12H", "12h"), ("1 day and 12 hours", "1d 12h"), ("weekly", "1w")]
)
async def test_a_span_as_people_type_it(gm, typed, shown):
    await gm("/clock new name:Doom")
    assert f"every {shown}" in await gm(f"/clock edit name:Doom every:{typed}")


@pytest.mark.parametrize("typed", ["Sashes 8, Lampblacks 3/6", "Vault; Ritual 5/6", "A, B: 2 of 8"])
async def test_a_clock_with_no_figures_is_not_run_into_the_next(gm, typed):
    assert (await gm(f"/clock add clocks:{typed}")).refuses("no figures")


@pytest.mark.parametrize(
    "typed",
    [
        "Factions: Porters 2/8 Assassin 1/6 hidden Wardens 2/10 veiled Dockers 0/4",
        "Porters 2/8 Assassin 1/6 hidden. City: Wardens 2/10 veiled. Dockers 0/4",
        "- Porters 2/8 - Assassin 1/6 hidden - Wardens 2/10 veiled - Dockers 0/4",
        "Porters 2/8, Assassin 1/6, secret, Wardens 2/10 - Veiled, Dockers 0/4",
        "Porters 2/8\nAssassin 1/6 (GM only)\nWardens 2/10 VEILED\nDockers 0/4",
    ],
)
async def test_a_word_after_the_figures_hides_that_clock(gm, typed):
    added = await add(gm, typed)
    assert "Assassin 1/6 · hidden" in added.private and "Wardens 2/10 · veiled" in added.private
    assert "Dockers 0/4" in added.public and not re.search("Assassin|2/10|hidden", added.public)


@pytest.mark.parametrize(
    "typed",
    [
        "hidden Assassin 1/6",
        "Porters 2/8, Hidden Assassin 1/6",
        "Famine 2/8, (hidden) Heir 1/6, Riots 0/4",
        "Famine 2/8; *secret* Heir 1/6",
        "Assassin (hidden) 1/6",
        "Porters 2/8\nSecret clocks:\nAssassin 1/6",
        "Porters 2/8\nSecrets:\nAssassin 1/6",
        "Porters 2/8 Secrets: Assassin 1/6",
        "Porters 2/8 Hidden: Assassin 1/6",
        "Veiled: Assassin 1/6",
    ],
)
async def test_a_name_that_holds_such_a_word_is_refused(gm, typed):
    assert (await gm("/clock add", clocks=typed)).refuses("hides nothing")
    draft = await gm("/clock add visibility:hidden", clocks=typed)
    assert not (await gm.press(draft, "Publish")).public


@pytest.mark.parametrize("word", ["hidden", "HIDDEN", "- hidden", "(hidden)", "*hidden*"])
async def test_a_draft_shows_each_clock_with_its_visibility(gm, word):
    typed = f"dock fire 2/8 traitor 1/6 {word} poison 1/4 {word}"
    draft = await gm("/clock add", clocks=typed)
    assert not draft.public and draft.buttons == ["Publish", "Change"]
    assert "Draft of 3 clocks: 1 open, 2 hidden" in draft
    assert "dock fire 2/8 · open\ntraitor 1/6 · hidden\npoison 1/4 · hidden" in draft
    assert "Nothing is open" in await gm("/board")
    added = await gm.press(draft, "Publish")
    assert "dock fire 2/8" in added.public and not re.search("traitor|poison", added.public)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Famine 2/8, ||Cult 1/6||", "spoiler"),
        ("||Cult|| 1/6", "spoiler"),
        ("Famine 2/8, Cult 1/6 hiden", "“hiden” has no figures"),
        ("Cult 1/6 hiden, Famine 2/8", "“hiden” has no figures"),
    ],
)
async def test_another_way_to_hide_a_clock_is_refused(gm, typed, cause):
    assert (await gm("/clock add", clocks=typed)).refuses(cause)


async def test_a_slip_shows_in_the_draft_and_is_changed_there(gm):
    draft = await gm("/clock add clocks:Cult 1/6 hiden Famine 2/8")
    assert not draft.public and "Cult 1/6 · open\nhiden Famine 2/8 · open" in draft
    changed = await gm.choose(draft, "Change", clocks="Cult 1/6 hidden\nFamine 2/8")
    assert not changed.public and "Cult 1/6 · hidden\nFamine 2/8 · open" in changed
    added = await gm.press(changed, "Publish")
    assert "Famine" in added.public and "Cult" not in added.public


@pytest.mark.real_bot
async def test_publish_acts_once_and_only_on_what_its_card_showed(game, gm):
    draft = await gm("/clock add clocks:Cult 1/6 hidden")
    (card,) = draft.messages
    await gm.choose(draft, "Change", clocks="Cult 1/6")
    await game.restart()
    game.stored(card).components = draft.as_sent[card.id]  # A second screen, which lags.
    present = await gm.press(draft, "Publish")
    assert present.refuses("out of date") and "Cult 1/6 · open" in present
    assert "Cult 1/6" in (await gm.press(present, "Publish")).public
    await gm("/clock delete name:Cult")
    assert (await gm.press(present, "Publish")).refuses("published already")
    assert (await gm.press(present, "Change")).refuses("published already")


@pytest.mark.parametrize("between", ["\n", ", "])
async def test_a_refused_change_gives_its_text_back_and_keeps_the_draft(gm, between):
    draft = await gm("/clock add clocks:Cult 1/6")
    typed = between.join(["Cult 9/6", *(f"The plot of house {n} 0/4" for n in range(30))])
    assert (await gm.choose(draft, "Change", clocks=typed)).refuses(typed)
    assert "Cult 1/6" in (await gm.press(draft, "Publish")).public


async def test_a_name_that_was_taken_since_the_draft_adds_no_clock(gm, ana):
    draft = await gm("/clock add clocks:Dock 0/4, Cult 1/6")
    await ana("/clock new name:Cult")
    assert (await gm.press(draft, "Publish")).refuses("taken")
    assert "Dock" not in await gm("/board")


@pytest.mark.real_bot
async def test_nothing_of_a_draft_reaches_the_players_or_an_export(game, gm, ana):
    draft = await gm("/clock add clocks:Plots: Cult 1/6")
    for typed in ("/board", "/history", "/recap", "/clock list"):
        assert not re.search("(?i)cult|plots|draft", (await ana(typed)).text)
    assert not await ana.complete("clock show", "name")
    assert not await ana.complete("clock list", "group")
    assert b"Cult" not in game.file(await gm("/table export"))
    await gm("/gm add member:@Ben")
    await game.ben("/gm remove member:@Gwen")
    assert (await gm.press(draft, "Publish")).needs_gm()
    assert (await gm.press(draft, "Change")).needs_gm()


async def test_a_list_too_long_for_one_field_is_changed_whole(gm):
    typed = ", ".join(f"{'x' * 70} {n} 10/24 hidden" for n in range(50))
    changed = await gm.choose(await gm("/clock add", clocks=typed), "Change")
    assert "Draft of 50 clocks: 50 hidden" in changed


@pytest.mark.parametrize("usual", ["open", "veiled"])
def test_the_change_form_is_read_back_as_the_same_clocks(usual):
    pieces = ["Cult", "a", " ", " ", " 1/4", " 1/4", " 2 of 6", " hidden", " open", "\n", ": "]
    pieces += [*'",;.-*_#()|7']
    random = Random(0)
    lists = 0
    for _ in range(20_000):
        typed = "".join(random.choices(pieces, k=random.randint(1, 7))) + " 1/4"
        try:
            clocks = read_clocks(typed, usual)
        except Refusal:
            continue
        lists += 1
        assert read_clocks("\n".join(write_clocks(clocks, usual)), usual) == clocks, typed
    assert lists > 1000


@pytest.mark.parametrize("piece", ["⩶", "1", "( ", ":*", '"', "# ", "**", "a\n", "1/", "ﷺ", ", "])
@pytest.mark.parametrize("start", ["", "Cult 1/6"])
async def test_a_long_run_of_one_piece_is_answered_at_once(gm, start, piece):
    began = time.process_time()
    answer = await gm("/clock add", clocks=(start + piece * 6000)[:6000])
    assert not answer.public and time.process_time() - began < 1


async def test_a_name_may_hold_such_a_word(gm):
    added = await add(gm, 'Hidden Blade 2/8 open, "Secret Police" 1/4')
    assert "Hidden Blade 2/8\nSecret Police 1/4" in added.public
    assert "Veiled Lady" in (await gm("/clock new name:Veiled Lady")).public
    assert "clock Stay hidden," in (await gm('/clock new name:"Stay hidden"')).public


@pytest.mark.parametrize(
    "typed",
    [
        "/clock new name:Traitor (hidden)",
        "/clock new name:Traitor hidden",
        "/clock new name:hidden Traitor visibility:veiled",
        "/heist roll dots:1 consequence_clock:Traitor, secret",
        "/roll dice:d20+3 secret",
    ],
)
async def test_other_text_that_asks_for_secrecy_is_never_made_public(gm, typed):
    assert (await gm(typed)).refused


async def test_a_heading_before_one_clock(gm):
    assert "__Guilds__\nSmiths 2/8" in await gm("/clock add clocks:Guilds: Smiths 2/8")


async def test_a_tied_race_is_the_gms_to_settle(gm):
    await add(gm, "Escape 3/4, Pursuit 3/4")
    await gm("/clock edit name:Escape rival:Pursuit")
    draft = await gm("/clock turn")
    assert "Escape 3/4 → 4/4 · +1 · fills · ties with Pursuit" in draft
    assert (await gm.press(draft, "Publish")).refuses("Say which wins")
    settled = await gm.press(draft, "Pursuit wins")
    assert "Escape 3/4 → 3/4" in settled and "beats Escape" in settled
    assert "Pursuit wins the race" in await gm.press(settled, "Publish")


async def test_the_loser_of_a_race_makes_its_drafted_move(gm):
    await add(gm, "Escape 3/4, Pursuit 1/4")
    await gm("/clock edit name:Escape rival:Pursuit")
    assert "Pursuit stops at 2/4" in await gm.press(await gm("/clock turn"), "Publish")


async def test_a_faction_turn_takes_one_move_for_each_clock(gm):
    await gm("/clock new name:A")
    assert (await gm.choose(await gm("/clock turn"), "Change", moves="A 2\na 3")).refuses(
        "two lines"
    )


@pytest.mark.parametrize("typed", ["/clock tick name:", "/clock turn group:"])
async def test_a_long_name_is_not_read_anew_for_each_clock(gm, typed):
    await add(gm, " ".join(f"C{n} 0/4" for n in range(50)))
    began = time.process_time()
    assert (await gm(typed + "\u0301\u0316" * 3000)).refused
    assert time.process_time() - began < 1


@pytest.mark.parametrize("usual", ["hidden", "veiled"])
async def test_open_between_two_secret_clocks_is_asked_about(gm, usual):
    add_list = f"/clock add visibility:{usual}"
    assert (await gm(add_list, clocks="Mole 1/6 Open war 0/4")).refuses("Put a comma")
    assert f"Mole 1/6 · {usual}\nOpen war 0/4" in await gm(
        add_list, clocks="Mole 1/6, Open war 0/4"
    )
    assert "Mole 1/6 · open\nWar 0/4" in await gm(add_list, clocks="Mole 1/6 open, War 0/4")


@pytest.mark.parametrize(
    "typed",
    [
        "Anton the traitor: sells out 1/6 hidden\nAlarm 0/4",
        "Anton the traitor: sells out 1/6 hidden, flees 0/4 secret, Alarm 0/4 veiled",
        "City: Riot 0/4, Anton the traitor: sells out 1/6 hidden Alarm 0/4",
        "Anton the traitor:\nsells out 1/6 hidden\n\nAlarm 0/4",
    ],
)
async def test_the_group_of_hidden_clocks_does_not_run_on_to_one_that_players_see(gm, ana, typed):
    draft = await gm("/clock add", clocks=typed)
    assert "Alarm is in no group" in draft.private
    added = await gm.press(draft, "Publish")
    assert "Alarm" in added.public and "Anton" in added.private
    assert "Anton" not in added.public + (await ana("/clock list")).text


@pytest.mark.parametrize(
    "typed",
    [
        "Gangs:\nMole 1/6 hidden\nPorters 2/8",
        "Gangs: Bells 0/4, Mole 1/6 hidden, Porters 2/8",
        "Gangs: Bells 0/4, Gangs: Mole 1/6 hidden, Porters 2/8",
        "Gangs: Mole 1/6 hidden, Gangs: Porters 2/8",
    ],
)
async def test_a_group_that_is_meant_for_players_runs_on_past_a_hidden_clock(gm, ana, typed):
    await add(gm, typed)
    assert "Porters" in await ana("/clock list group:Gangs")


async def test_a_player_cannot_own_a_clock_that_is_hidden_from_them(gm, ana):
    assert (await gm("/clock new name:Plot visibility:hidden owner:@Ana")).refuses("`veiled`")
    await gm("/clock new name:Plot visibility:hidden")
    assert (await gm("/clock edit name:Plot owner:@Ana")).refuses("`veiled`")
    assert not (await gm("/clock edit name:Plot owner:@Ana visibility:veiled")).refused
    assert (await gm("/clock edit name:Plot visibility:hidden")).refuses("`owner:none`")
    assert not (await gm("/clock edit name:Plot visibility:hidden owner:none")).refused


async def test_an_npcs_hidden_clock_is_not_handed_to_a_player(gm, ana):
    await gm("/npc add name:Baron traits:Wits 3")
    await gm("/clock new name:Plot visibility:hidden owner:Baron")
    npcs = await gm("/character list")
    assert (await gm.choose(npcs, "It's a member", member=ana)).refuses("`owner:none`")
    await gm("/clock edit name:Plot visibility:veiled")
    await gm.choose(npcs, "It's a member", member=ana)
    assert "owner Ana" in await ana("/board")


async def test_a_gm_may_take_over_an_npcs_hidden_clock(gm):
    await gm("/npc add name:Baron traits:Wits 3")
    await gm("/clock new name:Plot visibility:hidden owner:Baron")
    assert not (await gm.choose(await gm("/character list"), "It's a member", member=gm)).refused


async def test_a_hidden_clock_is_shared_only_once_it_is_shown(gm, ana):
    await gm("/clock new name:Ambush visibility:hidden")
    started = await gm("/clock new name:Plot visibility:hidden shared:True filled:3")
    await gm("/clock edit name:Plot then:Ambush")
    heist = await ana("/heist roll dots:1 goal:Sneak")
    await gm.choose(heist, "GM", outcome="Sneak", clock="Plot")
    assert "Ambush" not in await ana.press(await ana("/heist show"), "Roll", dice=[6])
    assert "Ambush opens" in await gm.press(await gm("/clock show name:Plot"), "Post")
    assert "shared once shown" in started
    await gm("/clock edit name:Plot visibility:open")
    assert "4/4 → 3/4" in await ana("/clock tick name:Plot by:-1")


@pytest.mark.parametrize("owner", ["Baron", "me"])
async def test_an_npc_or_a_gm_may_own_a_hidden_clock(gm, owner):
    await gm("/npc add name:Baron traits:Wits 3")
    assert "owner" in (await gm(f"/clock new name:Plot visibility:hidden owner:{owner}")).private


async def test_a_clock_with_no_group_is_not_listed_under_the_group_of_a_turn(gm):
    await gm("/clock new name:Strike group:Porters")
    await gm("/clock new name:Storm")
    draft = await gm("/clock turn group:Porters")
    changed = await gm.choose(draft, "Change", moves="Strike +1\nStorm +1")
    assert "__In no group__\nStorm" in changed.private
