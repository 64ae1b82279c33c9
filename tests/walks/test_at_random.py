"""Anyone does anything, in any order, old cards included. The harness fails on an apology."""

import random

import pytest

from tests.support.answers import labelled
from tests.support.campaign import play_1_0, play_1_1
from tests.support.keyboard import ATTACHMENT, BOOLEAN, CHECKBOX, STRING, USER, USER_SELECT
from tests.support.stored import stored_text

pytestmark = pytest.mark.slow

PEOPLE = ["Ana", "Ben", "Vera", "Ghoul", "Ghoul 1", "Ghoul 2", "me", "Rat", "Ben, Ghoul"]
POOLS = ["1", "4", "dex+1", "3 wp", "kick", "punch+1", "str", "2@9", "d6+dex"]
NAMES = ["Alarm", "Porters", "Watch", "Ritual", "Chant", "Chase", "Blood", "Vera", "Ghoul", "none"]
TEXTS = {
    **dict.fromkeys(("character", "who", "members", "target", "owner", "add", "npc"), PEOPLE),
    **dict.fromkeys(("pool", "dice", "bonus", "roll", "damage", "against", "soak"), POOLS),
    **dict.fromkeys(("every", "nudge", "deadline"), ("2h", "1d", "none")),
    **dict.fromkeys(("traits", "sheet"), ("Dex 3, Sta 2", "Willpower 1/4", "Willpower 5")),
    **dict.fromkeys(("pools", "words"), ("kick 5, dodge 5 wp", "4 4", "runs")),
    "number": ["3"],
    "moves": ["Watch +3", "Porters -1"],
    "clocks": ["Factions: Mill 1/2, Dock 0/3"],
    "initiative": ["d6"],
}
# These would leave too little to play with.
LEFT_OUT = ("table erase", "table import", "table link", "gm role", "gm remove", "privacy")


class Wanderer:
    def __init__(self, game, seed):
        self.game, self.chance, self.controls = game, random.Random(seed), []
        self.commands = {n: x for n, x in game.commands().items() if n not in LEFT_OUT}

    def _seat(self):
        game = self.game
        return self.chance.choice([game.gm, game.gm, game.ana, game.ben, game.cy])

    def _value(self, option):
        if "choices" in option:
            return self.chance.choice(option["choices"])["value"]
        number = max(option.get("min_value", -1), self.chance.randint(-1, 4))
        return {
            STRING: self.chance.choice(TEXTS.get(option["name"], NAMES)),
            BOOLEAN: self.chance.random() < 0.6,
            USER: self._seat(),
            ATTACHMENT: ("sheet.txt", b"Wits 2"),
        }.get(option["type"], min(number, option.get("max_value", 9)))

    async def command(self):
        name = self.chance.choice(sorted(self.commands))
        options = self.commands[name].get("options", ())
        wanted = [x for x in options if x.get("required") or self.chance.random() < 0.2]
        seat = self._seat().at(self.chance.choice([self.game.channel] * 3 + [self.game.side_room]))
        await self._took(seat, await seat.slash(name, {x["name"]: self._value(x) for x in wanted}))

    async def press(self):
        """Mostly on a recent card, and also where that has lost its buttons since."""
        recent = self.controls[-self.chance.choice([6, 6, 30, 1000]) :]
        owner, message, as_sent, control = self.chance.choice(recent)
        seat = owner if message.ephemeral else self._seat().at(owner.channel)
        stored = self.game.stored(message)
        now, stored.components = stored.components, as_sent
        if "options" in control:
            picked = [self.chance.choice(control["options"])["value"]]
            result = await seat.member.select(message, picked, custom_id=control["custom_id"])
        else:
            result = await seat.member.click(message, custom_id=control["custom_id"])
        stored.components = now if stored.components is as_sent else stored.components
        await self._took(seat, self.game.checked(result, expands=control.get("label") == "More"))

    async def _took(self, seat, answer):
        if answer.form:
            values = {}
            for field in (label["component"] for label in answer.form["components"]):
                if field.get("required", True) or self.chance.random() < 0.3:
                    values[field["custom_id"]] = self._filling(field)
            answer = await seat.fill(answer, **values)
        for message in answer.messages:
            if more := labelled(message.components, "More"):
                # At once, so that what it hides is as likely as the rest. It may come again later.
                self.controls.append((seat, message, message.components, more))
                result = await seat.member.click(message, label="More")
                assert not self.game.checked(result, expands=True).refused
            controls = (each for row in message.components for each in row["components"])
            self.controls += [(seat, message, message.components, each) for each in controls]

    def _filling(self, field):
        if field["type"] == USER_SELECT:
            return self._seat()
        if field["type"] == CHECKBOX:
            return self.chance.random() < 0.5
        if "options" in field:
            return self.chance.choice(field["options"])["label"]
        return self.chance.choice(TEXTS.get(field["custom_id"], ["2", "Alarm"]))


@pytest.mark.parametrize("seed", range(3))
async def test_nothing_breaks_and_nothing_is_left_stuck(game, gm, seed, caplog):
    await play_1_0(game)
    await play_1_1(game)
    game.dice.loosen(seed)
    wanderer = Wanderer(game, seed)
    for step in range(500):
        presses = wanderer.controls and wanderer.chance.random() < 0.5
        await (wanderer.press() if presses else wanderer.command())
        if step % 50 == 49:
            await game.pass_time(hours=20)
    assert not [record for record in caplog.records if record.levelname == "ERROR"]
    for tracker in (await game.trackers()).values():
        if tracker.waits():
            view = (await game.store.read_table(game.request())).seen.in_scene(tracker.scene)
            card = game.env.bot.replies.card_of(tracker, view)
            assert any(x.label != "Nudge" for row in card.rows for x in row), tracker
    exported = game.file(await gm("/table export"))
    assert not (await gm.press(await gm("/table import", file=("t", exported)), "Confirm")).refused


@pytest.mark.parametrize("seed", range(3, 5))
async def test_whatever_was_played_forget_me_leaves_no_id(game, seed):
    await play_1_0(game)
    await play_1_1(game)
    game.dice.loosen(seed)
    wanderer = Wanderer(game, seed)
    for _ in range(250):
        presses = wanderer.controls and wanderer.chance.random() < 0.5
        await (wanderer.press() if presses else wanderer.command())
    for seat in game.ana, game.ben, game.cy, game.gm:
        await seat.press(await seat.press(await seat("/privacy"), "Forget me"), "Confirm")
        assert str(seat.id) not in await stored_text(game)
