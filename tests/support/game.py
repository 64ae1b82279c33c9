"""The real bot and a real database on simcord, driven as members would type and press."""

import asyncio
import logging
from contextlib import asynccontextmanager, contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from logging.handlers import BufferingHandler

import discord
import simcord
from simcord.builders import ChannelHandle
from simcord.interactions import command_leaves
from sqlalchemy import select

from bot.catalog import loader
from bot.client import Tallykeeper
from bot.demo.practice import skip_to_first_id
from bot.settings import Settings
from bot.store import versions
from bot.store.request import Request
from bot.store.schema import trackers
from bot.store.store import Store
from bot.store.urls import parse_url
from bot.table.state import Actor
from bot.table.values import Person
from tests.support import limits
from tests.support.answers import (
    MENU,
    Answer,
    Text,
    buttons_on,
    controls_on,
    labelled,
    pinged,
    words,
)
from tests.support.dice import Scripted
from tests.support.keyboard import filled_in, read_command

PRIVATE_THREAD = 12


class Seat:
    """One member in one channel. Call it with a command: `await ana("/wod pool:3", dice=[...])`."""

    def __init__(self, game, member, channel):
        self.game, self.member, self.channel = game, member, channel
        self.id, self.mention = member.id, f"<@{member.id}>"

    def at(self, channel):
        return Seat(self.game, self.member, channel)

    async def __call__(self, typed, dice=(), **options):
        game = self.game
        name, read = read_command(typed, game.commands(), (game.gm, game.ana, game.ben, game.cy))
        return await self.slash(name, options | read, dice)

    async def slash(self, name, options, dice=()):
        options = {k: v.member if isinstance(v, Seat) else v for k, v in options.items()}
        where = [self.channel] if self.channel else []
        return await self._act(self.member.slash(*where, name, **options), dice)

    async def press(self, answer, label, dice=()):
        """Presses More first if it must. "Try again" finds "Try again at 7".

        If the card has lost that button since, it is pressed as on a screen that lags.
        """
        for message in reversed(answer.messages):
            if button := labelled(message.components, label):
                return await self._click(message, button, dice)
        for message in reversed(answer.messages):
            if button := labelled(answer.as_sent[message.id], label):
                return await self._click_lagging(message, answer.as_sent[message.id], button, dice)
        assert label != "More" and "More" in answer.buttons_now(), f"no {label} button on {answer}"
        expanded = await self.press(answer, "More")
        answer.as_sent |= expanded.as_sent
        return await self.press(expanded, label, dice)

    async def all_buttons(self, answer):
        """The labels of a card's buttons, with those behind More."""
        is_collapsed = "More" in answer.buttons_now()
        return (await self.press(answer, "More")).buttons if is_collapsed else answer.buttons_now()

    async def _click(self, message, button, dice):
        label = button["label"]
        return await self._act(self.member.click(message, label=label), dice, label == "More")

    async def _click_lagging(self, message, lagging, button, dice):
        stored = self.game.stored(message)
        now, stored.components = stored.components, lagging
        try:
            return await self._click(message, button, dice)
        finally:
            stored.components = now if stored.components is lagging else stored.components

    async def pick(self, answer, piece):
        """From the menu of the first message that has one, by a piece of the label."""
        message = next(m for m in answer.messages if controls_on(m, MENU))
        options = ((menu, x) for menu in controls_on(message, MENU) for x in menu["options"])
        menu, value = next((menu, x["value"]) for menu, x in options if piece in x["label"])
        return await self._act(
            self.member.select(message, [value], custom_id=menu["custom_id"]), ()
        )

    async def fill(self, asked, dice=(), **values):
        """`dice` is the faces to roll or, if it is text, what to type in a field of that name."""
        if isinstance(dice, str):
            values["dice"], dice = dice, ()
        filled = filled_in(asked, values)
        return await self._act(self.member.submit_modal(asked.result, filled), dice)

    async def choose(self, answer, label, dice=(), **values):
        return await self.fill(await self.press(answer, label), dice, **values)

    async def complete(self, name, option, typed="", /, **filled):
        with logged_errors() as errors:  # discord.py logs an error here, and suggests nothing.
            choices = await self.member.autocomplete(self.channel, name, option, typed, **filled)
        assert not errors, errors[0].exc_info
        limits.check_choices(choices)
        return {choice["value"]: choice["name"] for choice in choices}

    async def _act(self, acting, dice, expands=False):
        self.game.dice.faces += dice
        result = await acting
        return result if self.game.holding else self.game.checked(result, expands=expands)


@contextmanager
def logged_errors():
    """Collect the errors that discord.py's command tree logs inside the block."""
    handler = BufferingHandler(capacity=100)
    handler.setLevel(logging.ERROR)
    logger = logging.getLogger("discord.app_commands.tree")
    logger.addHandler(handler)
    try:
        yield handler.buffer
    finally:
        logger.removeHandler(handler)


class Posted:
    """A message that the bot sent unasked."""

    def __init__(self, stored):
        self.channel = stored.channel_id
        embeds = (
            part
            for e in stored.embeds
            for part in (e.get("title"), e.get("description"), e.get("footer", {}).get("text"))
            if part
        )
        self.text = Text("\n".join([stored.content, *embeds]).replace("**", ""))
        self.pings = pinged(stored.content)

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return repr(self.text)


class Game:
    def __init__(self, env, store, dice, settings):
        self.env, self.store, self.dice, self.settings = env, store, dice, settings
        self.seen, self.refusals = {}, 0
        self.now = datetime.now(UTC)
        self.is_clock_stopped = False
        self.holding = self.expects_apology = False
        self.guild = env.create_guild("Server")
        self.channel = self.guild.create_text_channel("table")
        self.gm, self.ana, self.ben, self.cy = map(self.join, ("Gwen", "Ana", "Ben", "Cy"))
        self.side_room = self.thread(self.channel)

    def join(self, name, **more):
        member = self.guild.add_member(self.env.create_user(name), **more)
        return Seat(self, member, self.channel)

    def join_with(self, name, **permissions):
        role = self.guild.create_role(name, permissions=discord.Permissions(**permissions))
        return self.join(name, roles=[role])

    def thread(self, parent, kind=11):
        thread = self.env.backend.create_thread(parent.id, "thread", self.gm.id, type=kind)
        if kind == PRIVATE_THREAD:
            for seat in (self.ana, self.ben, self.cy):
                self.env.backend.add_thread_member(thread.id, seat.id)
        return ChannelHandle(self.env, self.guild, thread)

    def commands(self):
        """Every command as Discord has it, by its full name."""
        synced = [c for scope in self.env.backend.commands.values() for c in scope.values()]
        return {" ".join(path): leaf for root in synced for path, leaf in command_leaves(root)}

    def outcomes(self):
        """How the bot's own metrics say that interactions ended."""
        (counter,) = self.env.bot.metrics.interactions.collect()
        return [sample for sample in counter.samples if sample.name.endswith("_total")]

    def crashes(self):
        return [s.labels for s in self.outcomes() if s.labels["outcome"] not in ("done", "refused")]

    def count_refusals(self):
        return sum(s.value for s in self.outcomes() if s.labels["outcome"] != "done")

    def stored(self, message):
        return self.env.backend.get_message(message.channel_id, message.id)

    def checked(self, result, *, alone=True, expands=False):
        messages = [m for m in [result.response, *result.followups] if m]
        if (
            messages[1:]
            and (not messages[0].components or controls_on(messages[0], MENU))
            and self.seen.get(messages[0].id) == words(messages[0])
        ):
            del messages[0]  # The card that was pressed, which only lost its buttons or its choice.
        self.seen |= {message.id: words(message) for message in messages}
        before, self.refusals = self.refusals, self.count_refusals()
        is_private = len(messages) == 1 and messages[0].ephemeral
        # Among interactions that arrive together, a refusal is known by having no entry number.
        refused = self.refusals > before if alone else is_private and "#" not in words(messages[0])
        answer = Answer(result, messages, refused)
        assert is_private or not refused, f"a refusal is one private message: {answer}"
        assert result.acknowledged and (answer.messages or answer.form), "no reply"
        assert self.expects_apology or not self.crashes(), answer
        assert self.holding or not self.dice.faces, f"scripted dice were left over: {answer}"
        for message in answer.messages:
            limits.check_message(message)
            assert message.ephemeral or expands or len(buttons_on(message)) <= 4, answer
        if answer.form:
            limits.check_form(answer.form)
        return answer

    async def together(self, *acts, times=1):
        """Delivers the interactions in one instant, which simcord's members cannot do."""
        backend, held = self.env.backend, []
        self.holding, backend.emit = True, lambda *event: held.append(event)
        try:
            results = [await act for act in acts]
        finally:
            self.holding = False
            del backend.emit
        for event in held * times:
            backend.emit(*event)
        await self.env.settle()
        self.delivered = held
        return [self.checked(result, alone=False) for result in results]

    async def pass_time(self, **span):
        """Moves the bot's clock, lets it do what fell due, and returns all that it posted."""
        if not self.is_clock_stopped:  # Until now the bot has gone by the real time.
            self.now = datetime.now(UTC)
            self.is_clock_stopped = True
        self.now += timedelta(**span)
        self.store.loader.now = lambda: self.now
        return await self.timed(self.env.bot.scheduler)

    async def timed(self, *schedulers):
        def sent():
            return {key for channel in self.env.backend.messages.values() for key in channel}

        async def catch_up(scheduler):
            while await scheduler.run_once():
                pass

        before = sent()
        await asyncio.gather(*map(catch_up, schedulers))
        await self.env.settle()
        return [
            Posted(message)
            for channel in self.env.backend.messages.values()
            for message in channel.values()
            if message.id not in before
        ]

    async def restart(self):
        now = self.store.loader.now
        await self.store.__aexit__()
        catalog = self.env.bot.catalog
        self.store = Store(self.store.url, catalog.kinds, self.dice, catalog.games)
        self.store.loader.now = now
        await self.env.restart_bot(Tallykeeper(catalog, self.store, self.settings))
        self.refusals = 0

    def request(self, seat=None):
        seat = seat or self.gm
        actor = Actor(Person.of_member(seat.id, seat.member.name))
        return Request(None, seat.channel.id, seat.channel.id, self.guild.id, actor)

    async def revision(self):
        return (await self.store.read_table(self.request())).state.ledger.revision

    async def trackers(self):
        return (await self.store.read_table(self.request())).trackers

    async def every_tracker(self):
        """The closed ones too."""
        async with self.store.connection() as connection:
            ids = tuple(await connection.scalars(select(trackers.c.id)))
        return (
            await self.store.read_table(replace(self.request(), closed_ids_to_load=ids))
        ).trackers

    def file(self, answer):
        (attachment,) = (file for message in answer.messages for file in message.attachments)
        return self.env.backend.cdn.get(attachment.url)


@asynccontextmanager
async def open_game(url, *packages, **settings):
    dice, catalog = Scripted(), loader.load(*packages)
    settings = Settings.model_construct(
        **{"database_url": url, "rate_limit": 0, "shard_count": 1} | settings
    )
    await versions.migrate(parse_url(url))
    store = Store(parse_url(url), catalog.kinds, dice, catalog.games)
    # Not `simcord.run`, which must end in the task that began it; a fixture's does not.
    env = simcord.Env(Tallykeeper(catalog, store, settings), settle_timeout=60)
    skip_to_first_id(env)
    game = Game(env, store, dice, settings)
    await env.start()
    try:
        await env.settle()
        yield game
        assert not env.errors
    finally:
        await env.shutdown()
        await game.store.__aexit__()
