"""Set up the demo's practice server, and carry out what is asked on the demo's web page.

simcord simulates Discord, and gives out ids in a fixed order. The database outlives a restart and
finds a channel's game by its id, so every start must make the same things in the same order.
"""

from typing import Self

import discord
import simcord
from discord.app_commands import Command

from bot.client import Tallykeeper
from bot.demo.calendar import Calendar
from bot.demo.command_text import OpensForm, Unreadable, read_command
from bot.store.request import Request
from bot.table.state import TIMER_ACTOR, MoveResult
from bot.table.table import Table
from bot.table.text import fold

WELCOME = """**A practice table.** Tap `/play` and send it. Its buttons lead through a whole \
evening. The menu at the top switches between the GM and two players, Ana and Ben.

Commands work too:
- `/clock new name:Alarm`, then **+1**
- `/wod pool:2 difficulty:8 task:Lock`
- `/help`

**Campaign** sets out a game in mid-play. The table outlives a restart; these messages do not."""
CAMPAIGN = (  # Who types each command, and the command.
    ("Ana", "/character new name:Vera"),
    ("Ana", "/character set character:Vera traits:Int 3, Occult 3, Willpower 5/6, Blood 8/10"),
    ("Ben", "/character new name:Otto"),
    ("Ben", "/character set character:Otto traits:Int 2, Wits 2, Occult 1, Willpower 4/4"),
    ("GM", "/clock new name:Porters strike filled:2 segments:8 group:Factions"),
    ("GM", "/clock new name:Bell gang filled:1 segments:6 group:Factions"),
    ("GM", "/clock new name:Mole filled:1 visibility:hidden group:Factions"),
    ("GM", "/clock edit name:Porters strike every:1d"),
    ("GM", "/table pace nudge:1d"),
    ("GM", "/extended start name:Binding goal:12 on_botch:lose-some"),
    ("GM", "/teamwork start name:Circle members:Vera, Otto toward:Binding"),
    ("Ana", "/teamwork roll name:Circle pool:int+occult"),
    ("Ben", "/heist roll dots:2 goal:Steal the ledger"),
)
CAMPAIGN_NAMES = ("Vera", "Otto", "Porters strike", "Bell gang", "Mole", "Binding", "Circle")
CAMPAIGN_GUIDE = (
    "**A campaign in mid-play.** Ana plays Vera, and Ben plays Otto. As Ben, press **Roll** on the "
    "heist, or on the Circle's card with the pool `int+occult`. `/board` shows all that is open."
)
CAMPAIGN_IN_PLAY = (
    "The campaign, or one of its names, is in play at this table already. Send /board to go on, or "
    "set it out in another channel."
)
SKIPPED_IDS = 24
"""How many ids come before the server's. Any other number would give the channels other ids."""


class Practice:
    """A simulated server with a GM, two players, two channels and a thread."""

    def __init__(self, env: simcord.Env, bot: Tallykeeper, calendar: Calendar) -> None:
        """Make the server. Add anything new at the end, or the ids of the rest would change."""
        self._env = env
        self._bot = bot
        self._calendar = calendar
        skip_to_first_id(env)
        env.backend.bot_user.name = "Tallykeeper"
        guild = env.create_guild("Practice server")
        self._server_id = guild.id
        table_channel = guild.create_text_channel("table")
        self.channel = table_channel
        """The channel that the page shows."""
        gm = env.create_user("GM")
        ana = env.create_user("Ana")
        ben = env.create_user("Ben")
        # Manage Channels lets the GM appoint themselves again, if the table is left with no GM.
        host = guild.create_role("Host", permissions=discord.Permissions(manage_channels=True))
        self._gm = guild.add_member(gm, roles=[host])
        self.members = [self._gm, guild.add_member(ana), guild.add_member(ben)]
        thread_type = discord.ChannelType.public_thread.value
        thread = env.backend.create_thread(table_channel.id, "cellar", gm.id, type=thread_type)
        self.channels = {
            "table": table_channel,
            "cellar": simcord.ChannelHandle(env, guild, thread),
            "harbour": guild.create_text_channel("harbour"),
        }
        self.timed_moves = 0
        """How many times the bot has acted on a timer. The page refreshes when this changes."""

    async def open(self) -> Self:
        """Start the bot, and post the greetings.

        The bot joins last, because each of its commands takes an id, and their number may change.
        """
        env = self._env
        bot = self._bot
        gm = self._gm
        # Ids are made from the simulated time. If it did not advance, interactions would reuse the
        # ids of an earlier run, and the bot would ignore them as duplicates.
        await self._bring_simcord_up_to_date()
        await env.restart_bot(bot)
        bot.listeners.append(self._count_timed_move)
        bot.store.loader.now = self._calendar.now  # So that the bot's time follows `pass_day`.
        if await bot.store.has_table(self.channel.id):  # It is left from an earlier run.
            await gm.slash(self.channel, "board")
        else:
            await gm.slash(self.channel, "gm add", member=gm)
        greetings = {
            "table": WELCOME,
            "cellar": "This thread shares everything with #table. As the GM, send `/scene start` "
            "to give it actions, clocks and a history of its own.",
            "harbour": "Each channel is a table of its own. Its `/board` starts empty.",
        }
        for name, greeting in greetings.items():
            await bot.get_partial_messageable(self.channels[name].id).send(greeting)
        return self

    async def _bring_simcord_up_to_date(self) -> None:
        """Advance simcord's clock, which dates messages and never runs by itself, to our time."""
        behind = self._calendar.now() - self._env.now()
        await self._env.advance_time(max(0.0, behind.total_seconds()))

    def names_by_mention(self) -> dict[str, str]:
        """Return what Discord would show for each mention, such as `#table` for `<#123>`."""
        names = {}
        for channel in self.channels.values():
            names[f"<#{channel.id}>"] = f"#{channel.name}"
        for member in self.members:
            names[f"<@{member.id}>"] = f"@{member.name}"
        return names

    async def _table_shown(self) -> Table:
        """Return the table at which the page's channel plays."""
        home = self.channel
        if home is self.channels["cellar"]:  # A thread plays at its parent channel's table.
            home = self.channels["table"]
        request = Request(
            interaction=None,
            channel=self.channel.id,
            home=home.id,
            server=self._server_id,
            actor=TIMER_ACTOR,  # The actor of timed moves, who has a GM's rights.
        )
        return await self._bot.store.read_table(request)

    def _count_timed_move(self, request: Request, move_result: MoveResult | None) -> None:
        if request.actor.is_timer:
            self.timed_moves += 1

    async def run_typed(self, member_id: int, text: str) -> None:
        """Run a typed command as that member, or raise `Unreadable`."""
        commands = {}
        for command in self._bot.tree.walk_commands():
            if isinstance(command, Command):
                commands[command.qualified_name] = command
        name, options = read_command(text, commands, self.members)
        members_by_id = {member.id: member for member in self.members}
        member = members_by_id[member_id]
        try:
            result = await member.slash(self.channel, name, **options)
        except simcord.SetupError as error:
            raise Unreadable(str(error)) from None
        if result.modal:  # The page shows only the forms that it asked for itself.
            raise OpensForm("That opens a form. Pick the command from the list, and send it.")

    async def set_out_campaign(self) -> None:
        """Run the `CAMPAIGN` commands. Raise `Unreadable` if any of `CAMPAIGN_NAMES` is in use."""
        table = await self._table_shown()
        names_in_play = {fold(tracker.name) for tracker in table.state.trackers.values()}
        if any(fold(name) in names_in_play for name in CAMPAIGN_NAMES):
            raise Unreadable(CAMPAIGN_IN_PLAY)
        ids = {member.name: member.id for member in self.members}
        for name, command in CAMPAIGN:
            await self.run_typed(ids[name], command)
        await self._bot.get_partial_messageable(self.channel.id).send(CAMPAIGN_GUIDE)

    async def pass_day(self) -> None:
        """Put the bot's calendar a day ahead, and make the moves that fall due."""
        await self._calendar.add_day()
        await self._bring_simcord_up_to_date()
        await self._bot.get_partial_messageable(self.channel.id).send("*A day passes.*")
        more_may_be_due = True
        while more_may_be_due:
            more_may_be_due = await self._bot.scheduler.run_once()

    async def show_board(self, member_id: int) -> int | None:
        """Return the id of this channel's pinned board, after pinning one if there is none.

        Where none can be pinned, send `/board` as that member, and return None.
        """
        table = await self._table_shown()
        # A thread shares its parent channel's board, unless it has been made a scene.
        is_tables_own_channel = table.state.id == self.channel.id
        has_own_board = is_tables_own_channel or table.scene is not None
        if has_own_board and not self.channel.pinned_messages():
            await self.run_typed(self._gm.id, "/board pin:True")
        pins = self.channel.pinned_messages()
        if pins:
            return pins[0].id
        await self.run_typed(member_id, "/board")
        return None


def skip_to_first_id(env: simcord.Env) -> None:
    """Use up some ids, so that the channels get the ids that existing demo databases refer to."""
    for _ in range(SKIPPED_IDS):
        env.backend.snowflake()
