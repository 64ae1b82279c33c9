"""A table in memory: the real commands, moves and cards, with no Discord and no database.

A test marked `in_memory` is played here, and again through the real bot among the slow tests.
"""

from functools import cache, partial
from itertools import count
from types import SimpleNamespace

import discord
from simcord.interactions import command_leaves

from bot.catalog import loader
from bot.interactions import delivery, presses, slash
from bot.interactions.answers import KEPT_WORK
from bot.interactions.emoji import DiceEmoji
from bot.interactions.modals import modal_of
from bot.interactions.requests import arguments_of
from bot.interactions.slow_jobs import SlowJobs
from bot.interactions.work import do_work
from bot.store.request import Request
from bot.store.rows import parse_tracker
from bot.store.tables import Loader
from bot.table.index import TrackerIndex
from bot.table.move import make_move
from bot.table.refusal import Refusal
from bot.table.state import Actor, Ledger, State
from bot.table.text import fold
from bot.table.timers import Place
from bot.table.values import Person
from rules import RuleError
from tests.support.answers import buttons_on
from tests.support.dice import Scripted
from tests.support.game import Game, Seat
from tests.support.keyboard import USER_SELECT

TABLE, SERVER = 10, 20


class MemoryStore:
    """Keeps trackers as JSON, so that a move gets only what would have been stored."""

    def __init__(self, catalog, dice):
        self.kinds, self.loader = catalog.kinds, Loader(catalog.kinds, dice, catalog.games)
        self.ledger, self.bodies = Ledger(), {}

    async def read_table(self, request):
        stored = (parse_tracker(body, self.kinds) for body in self.bodies.values())
        loaded = TrackerIndex(
            each for each in stored if each.is_open or each.id in request.closed_ids_to_load
        )
        state = State(TABLE, SERVER, None, self.ledger, loaded, Place(TABLE, TABLE))
        return self.loader.table(state, request)

    async def play(self, request, move):
        played = make_move(await self.read_table(request), move, TABLE)
        self.ledger = played.after.ledger
        for change in played.changes:
            self.bodies.pop(change.id, None)
            if change.after:
                self.bodies[change.id] = change.after.model_dump_json()
        return played


@cache
def commands_of(catalog_packages):
    """Each command's function and its definition, by full name."""
    catalog = loader.load(*catalog_packages)
    tree = discord.app_commands.CommandTree(discord.Client(intents=discord.Intents.none()))
    for cog in catalog.cogs():
        for command in [cog.app_command] if cog.app_command else cog.get_app_commands():
            tree.add_command(command)
    for group in catalog.shared_groups():
        tree.add_command(group)
    functions = {
        each.qualified_name: partial(each.callback, *filter(None, [each.binding]))
        for each in tree.walk_commands()
        if isinstance(each, discord.app_commands.Command)
    }
    roots = (command.to_dict(tree) for command in tree.get_commands())
    return functions, {
        " ".join(path): leaf for root in roots for path, leaf in command_leaves(root)
    }


def as_discord_has_it(message):
    rows = [discord.ActionRow(row) for row in message.components]
    return SimpleNamespace(**vars(message) | {"components": rows})


class Interaction(SimpleNamespace):
    @property
    def id(self):
        raise AssertionError("That command needs the database: mark the test `real_bot`.")


class Member:
    """Has the methods of simcord's member that a `Seat` calls."""

    def __init__(self, game, name):
        self.game, self.id, self.bot = game, next(game.ids), False
        self.name = self.display_name = name

    async def slash(self, _channel, name, /, **options):
        interaction = self._interaction()
        await self.game.functions[name](interaction, **options)
        return interaction.result

    async def click(self, message, label):
        (button,) = (each for each in buttons_on(message) if each["label"] == label)
        return await self._press(message, {"custom_id": button["custom_id"]})

    async def select(self, message, values, custom_id):
        return await self._press(message, {"custom_id": custom_id, "values": values})

    async def submit_modal(self, asked, filled):
        fields, picked = [], []
        for field in (label["component"] for label in asked.modal["components"]):
            value = filled.get(field["custom_id"])
            if field["type"] == USER_SELECT and value:
                picked += value
                value = [str(member.id) for member in value]
            key = "values" if isinstance(value, list) else "value"
            sent = {"type": field["type"], "custom_id": field["custom_id"], key: value}
            fields.append({"component": sent})
        return await self._press(asked.pressed, asked.modal | {"components": fields}, picked)

    async def _press(self, message, data, mentioned=()):
        interaction = self._interaction(message, data)
        interaction.mentioned = {member.id: member.name for member in mentioned}
        await presses.dispatch(interaction, self.game.catalog.handlers)
        return interaction.result

    def _interaction(self, message=None, data=None):
        return Interaction(
            client=self.game,
            user=self,
            message=message and as_discord_has_it(message),
            shown=message,
            data=data or {},
            extras={},
            mentioned={},
            guild_id=SERVER,
            app_permissions=discord.Permissions.none(),
        )


class MemoryGame(Game):
    """Also stands where the commands look for the bot."""

    def __init__(self, packages, monkeypatch):
        self.catalog, self.dice, self.ids = loader.load(*packages), Scripted(), count(10**17)
        self.store, self.replies = MemoryStore(self.catalog, self.dice), self.catalog.replies
        self.functions, self.definitions = commands_of(tuple(packages))
        self.holding = self.expects_apology = False
        self.seen, self.refusals, self.refused, self.members = {}, 0, 0, []
        self.command_ids, self.application = {}, None
        self.directory, self.slow_jobs, self.dice_emoji = self, SlowJobs(), DiceEmoji(self)
        self.channel, self.shortcuts = TABLE, self.catalog.shortcuts
        self.gm, self.ana, self.ben, self.cy = map(self.join, ("Gwen", "Ana", "Ben", "Cy"))
        for module in (slash, presses):
            monkeypatch.setattr(module, "answer", self._answer)

    def join(self, name):
        self.members.append(Member(self, name))
        return Seat(self, self.members[-1], self.channel)

    async def find(self, server, names):
        people = [Person.of_member(member.id, member.name) for member in self.members]
        return {fold(n): tuple(p for p in people if fold(p.name) == fold(n)) for n in names}

    def count_refusals(self):
        return self.refused

    def stored(self, message):
        return message

    def commands(self):
        return self.definitions

    def crashes(self):
        return []  # An unexpected error is not caught here, so it fails the test itself.

    def notify_of_commit(self, request, played):
        """Nothing listens."""

    async def restart(self):
        """Nothing is kept but what a database would keep."""

    async def together(self, *acts):
        self.holding = True
        results = [await act for act in acts]
        self.holding = False
        return [self.checked(result, alone=False) for result in results]

    async def _answer(self, interaction, work, at_table=True):
        if KEPT_WORK in interaction.extras:
            interaction.extras[KEPT_WORK].append(work)
            return
        actor = Actor(
            Person.of_member(interaction.user.id, interaction.user.name),
            is_typed_command=not interaction.data,
            mentioned=interaction.mentioned,
        )
        pressed, needs = interaction.message, tuple(arguments_of(interaction.data)[:1])
        request = Request(
            None, TABLE, TABLE, SERVER, actor, needs, bool(pressed and pressed.flags.ephemeral)
        )
        try:
            reply = await do_work(self, work, request)
        except (Refusal, RuleError) as error:
            reply, self.refused = delivery.Reply([self.replies.to_refusal(error)]), self.refused + 1
        if reply.supersedes and interaction.shown:
            interaction.shown.components = []
        sent = [self._message(interaction, m) for m in await delivery.prepare(interaction, reply)]
        interaction.result = SimpleNamespace(
            acknowledged=True,
            modal=modal_of(reply.form).to_dict() if reply.form else None,
            response=None,
            followups=sent,
            pressed=interaction.shown,
        )

    def _message(self, interaction, made):
        parts = made.parts
        message = interaction.shown if made.replaces else SimpleNamespace(id=next(self.ids))
        if made.is_partial:
            parts = {
                "content": message.content,
                **dict(zip(["embed"], message.embeds, strict=False)),
                **parts,
            }
        vars(message).update(
            content=parts.get("content"),
            embeds=[parts["embed"]] if "embed" in parts else [],
            components=parts["view"].to_components() if "view" in parts else [],
            attachments=[],
            ephemeral=made.private,
            flags=discord.MessageFlags(ephemeral=made.private),
        )
        return message
