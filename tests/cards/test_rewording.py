"""A button that commits what its card showed outlives any change to the card's words."""

import pytest

from bot.cards.reply import Replies
from bot.features.characters import buttons as sheet_buttons
from bot.features.characters.form_text import sheet_lines
from bot.features.evenings.digest import Digest
from bot.games.keepers.trackers.outcome import Outcome
from bot.table.speech import Voice
from bot.table.values import Person

NEW_WORDS = " (reworded)"


@pytest.fixture
def reword(game, monkeypatch):
    """Return a function that changes the words of every line, summary, card and label."""

    def lengthen(owner, name):
        old = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *args: old(*args) and old(*args) + NEW_WORDS)

    def change_everything():
        for kind in game.store.kinds.values():
            lengthen(kind, "summary")
            lengthen(kind, "news")
        lengthen(Person, "__str__")
        lengthen(Outcome, "describe_worth")
        monkeypatch.setattr(Digest, "span_text", NEW_WORDS)
        say, card_of = Voice._say, Replies.card_of

        def reworded_line(self, part, text, tone=None):
            say(self, part, text and text + NEW_WORDS, tone)

        def reworded_card(*args, **options):
            card = card_of(*args, **options)
            rows = [[x._replace(label=x.label + "!") for x in row] for row in card.rows]
            return card.but(body=card.body + NEW_WORDS, rows=tuple(map(tuple, rows)))

        monkeypatch.setattr(Voice, "_say", reworded_line)
        monkeypatch.setattr(Replies, "card_of", reworded_card)

    return change_everything


async def test_more_and_roll(reword, ana):
    heist = await ana("/heist roll dots:1 goal:Open")
    reword()
    expanded = await ana.press(heist, "More")
    assert "Bargain!" in expanded.buttons
    assert "a success" in (await ana.press(heist, "Roll", dice=[6])).public


async def test_confirm_of_a_heist(reword, gm, ana):
    await gm("/clock new name:Alarm")
    heist = await ana("/heist roll dots:1 consequence_clock:Alarm")
    placed = await ana.press(heist, "Roll", dice=[1])
    reword()
    assert "0/4 → 2/4" in (await ana.press(placed, "Confirm")).public


async def test_publish_of_a_faction_turn(reword, gm):
    await gm("/clock new name:Alarm")
    draft = await gm("/clock turn")
    reword()
    assert "0/4 → 1/4" in (await gm.press(draft, "Publish")).public


async def test_publish_of_a_wrap_up(reword, gm, ana):
    await gm("/clock new name:Alarm")
    await ana("/wod pool:2 task:Lock", dice=[2, 3])
    draft = await gm("/wrapup changes:XP +3")
    reword()
    assert ": XP +3" in (await gm.press(draft, "Publish")).public


async def test_confirm_of_a_scenes_end(reword, game, gm):
    below = gm.at(game.side_room)
    await below("/scene start")
    await below("/clock new name:Alarm")
    asked = await below("/scene end")
    reword()
    assert "ended the scene" in (await below.press(asked, "Confirm")).public


async def test_next_in_a_fight(reword, gm):
    fight = await gm("/fight start who:Rat, Owl initiative:d6", dice=[6, 1])
    reword()
    assert "Owl" in (await gm.press(fight, "Next")).public


async def test_post_of_a_sheet(reword, ana):
    await ana("/character set traits:Wits 3")
    shown = await ana("/character show")
    reword()
    assert "Wits 3" in (await ana.press(shown, "Post")).public


async def test_a_sheets_form_that_was_open(ana, monkeypatch):
    await ana("/character set traits:Wits 3, Brawl 2")
    form = await ana("/character set")
    sheet_buttons.open_form_texts.clear()  # as a restart would
    monkeypatch.setattr(sheet_buttons, "sheet_lines", lambda *args: sheet_lines(*args)[::-1])
    assert "Brawl removed" in await ana.fill(form, sheet="Wits 3")
