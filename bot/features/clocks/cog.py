"""Define the `/clock` commands and their autocomplete.

`play` calls a function with the channel's table and the other arguments, and sends the reply.
`look` does the same for a function that changes nothing. `table.seen` has only what the user may
see, so for a player it has no hidden clocks.
"""

from collections.abc import Mapping
from functools import partial

from discord import app_commands
from discord.app_commands import Namespace, Range
from discord.ext import commands

from bot.features.clocks.cards import clock_list, id_of_group
from bot.features.clocks.moves import clock_edits, clock_ticks, faction_turn, list_drafts
from bot.features.clocks.moves.clock_options import ClockOptions
from bot.features.clocks.moves.lookup import clocks_by_typed_name, clocks_in_group
from bot.features.clocks.trackers import MAX_SEGMENTS, MIN_SEGMENTS, Clock, Colour, Visibility
from bot.interactions import autocomplete
from bot.interactions.autocomplete import best_matches, completer
from bot.interactions.bot import Interaction
from bot.interactions.delivery import Reply
from bot.interactions.options import NAME, Option, options
from bot.interactions.slash import look, overview, play, respond
from bot.store.request import Request
from bot.table.seen import Seen
from bot.table.table import Table
from bot.table.values import PLAYERS


@completer
def clock_names(table: Table, typed: str, _: Namespace) -> Mapping[str, str]:
    return best_matches(typed, clocks_by_typed_name(table.seen))


@completer
def hidden_clock_names(table: Table, typed: str, _: Namespace) -> Mapping[str, str]:
    clocks_by_name = clocks_by_typed_name(table.seen)
    names = [name for name, clock in clocks_by_name.items() if clock.visibility == "hidden"]
    return best_matches(typed, names)


@completer
def group_names(table: Table, typed: str, _: Namespace) -> Mapping[str, str]:
    groups = {clock.group for clock in table.seen.all(Clock) if clock.group}
    return best_matches(typed, sorted(groups))


FIRST_PAGE = 0

CLOCK = Option(NAME, clock_names)
ONLY_GROUP = Option("Only this group", group_names)
VISIBILITY_HELP = "open; veiled: players see only its name; hidden: they see nothing"
EVERYWHERE_HELP = "Every scene has it"
new_and_edit_options = options(
    segments="2 to 24; a new clock has 4",
    filled="How many segments are filled",
    visibility=VISIBILITY_HELP,
    colour="The colour of its dial",
    shared="Players may tick it too",
    group=Option("Such as Factions", group_names),
    owner=Option("Who may tick, rename and recolour it", autocomplete.complete_anybody),
    everywhere=EVERYWHERE_HELP,
)


async def _list_clocks(
    interaction: Interaction, request: Request, group: str | None, *, private: bool
) -> Reply:
    """Reply with the first page of the list, in private if all the group's clocks are hidden."""
    group_id = None
    if group is not None:
        group_id = id_of_group(group)  # A short hash, since a page button has no room for the name.

    bot = interaction.client
    # A long list is slow to lay out, so that is done in the threads that compose large messages.
    run_in_thread = partial(bot.slow_jobs.lay_out, interaction.user.id)
    table = await bot.store.read_table(request)
    seen = table.seen
    is_group_secret = False
    if not private and group is not None:
        # Even an empty public card would give the group away.
        is_group_secret = await run_in_thread(_is_whole_group_hidden, seen, group)
    if private or is_group_secret:
        first_page = await run_in_thread(clock_list, seen, FIRST_PAGE, group_id)
        return Reply([first_page.but(private=True)])
    # This posts the players' list, and gives a GM who can see more a private one as well.
    render = partial(clock_list, group_id=group_id)
    return await overview(interaction, request, render)


def _is_whole_group_hidden(seen: Seen, group: str) -> bool:
    return not any(clock.seen_by(PLAYERS) for clock in clocks_in_group(seen, group))


class Clocks(commands.GroupCog, name="clock", description="The GM's progress clocks"):
    @app_commands.command()
    @new_and_edit_options
    @options(name=NAME)
    async def new(
        self,
        interaction: Interaction,
        name: str,
        segments: Range[int, MIN_SEGMENTS, MAX_SEGMENTS] = 4,
        filled: Range[int, 0, MAX_SEGMENTS] = 0,
        visibility: Visibility = "open",
        colour: Colour = "blue",
        shared: bool = False,
        group: str | None = None,
        owner: str | None = None,
        everywhere: bool = False,
    ) -> None:
        """Start a clock. A player's is their own"""
        clock_options = ClockOptions(
            segments=segments,
            filled=filled,
            visibility=visibility,
            colour=colour,
            shared=shared,
            group=group,
            owner=owner,
            everywhere=everywhere,
        )
        await play(interaction, clock_edits.new, name, clock_options)

    @app_commands.command()
    @options(
        clocks="Such as Factions: Porters strike 2/8, Bell gang 0/6",
        visibility=VISIBILITY_HELP,
        everywhere=EVERYWHERE_HELP,
    )
    async def add(
        self,
        interaction: Interaction,
        clocks: str,
        visibility: Visibility = "open",
        everywhere: bool = False,
    ) -> None:
        """GM: start many clocks at once, from a private draft"""
        await play(interaction, list_drafts.start_draft, clocks, visibility, everywhere=everywhere)

    @app_commands.command()
    @options(name=CLOCK, by="Segments, 1 by default; negative to empty them", reason="Why")
    async def tick(
        self, interaction: Interaction, name: str, by: int = 1, reason: str | None = None
    ) -> None:
        """Tick a clock: a GM, its owner, or anyone if it is shared"""
        await play(interaction, clock_ticks.tick, name, by, reason)

    @app_commands.command()
    @new_and_edit_options
    @options(
        name=CLOCK,
        rename="Its new name",
        then=Option(
            "A hidden clock that opens when this one fills; none to remove the link",
            hidden_clock_names,
        ),
        repeat="On filling it starts again with the excess, and counts its laps",
        rival=Option("The first of the two to fill wins, and both stop; or none", clock_names),
        sealed="Text that only GMs see until it fills; or none",
        every="It ticks itself, each 12h, 3d or 1w; or none",
        dice="How many d6 its fortune roll has in a faction turn; or none",
    )
    async def edit(
        self,
        interaction: Interaction,
        name: str,
        rename: str | None = None,
        segments: Range[int, MIN_SEGMENTS, MAX_SEGMENTS] | None = None,
        filled: Range[int, 0, MAX_SEGMENTS] | None = None,
        visibility: Visibility | None = None,
        colour: Colour | None = None,
        shared: bool | None = None,
        then: str | None = None,
        group: str | None = None,
        owner: str | None = None,
        everywhere: bool | None = None,
        repeat: bool | None = None,
        rival: str | None = None,
        sealed: str | None = None,
        every: str | None = None,
        dice: str | None = None,
    ) -> None:
        """Change a clock: a GM, or its owner"""
        clock_options = ClockOptions(
            rename=rename,
            segments=segments,
            filled=filled,
            visibility=visibility,
            colour=colour,
            shared=shared,
            then=then,
            group=group,
            owner=owner,
            everywhere=everywhere,
            repeat=repeat,
            rival=rival,
            sealed=sealed,
            every=every,
            dice=dice,
        )
        await play(interaction, clock_edits.edit, name, clock_options)

    @app_commands.command()
    @options(name=CLOCK)
    async def show(self, interaction: Interaction, name: str) -> None:
        """Bring up a clock's card"""
        await look(interaction, clock_edits.show, name)

    @app_commands.command(name="list")
    @options(group=ONLY_GROUP, private="Show it only to you")
    async def show_all(
        self, interaction: Interaction, group: str | None = None, private: bool = False
    ) -> None:
        """Show all the clocks at a glance"""
        await respond(interaction, _list_clocks, group, private=private)

    @app_commands.command()
    @options(group=ONLY_GROUP)
    async def turn(self, interaction: Interaction, group: str | None = None) -> None:
        """GM: draft a faction turn, which moves every clock by its fortune roll or by 1"""
        await play(interaction, faction_turn.start_draft, group)

    @app_commands.command()
    @options(name=CLOCK)
    async def delete(self, interaction: Interaction, name: str) -> None:
        """Delete a clock: a GM, or the player who started it"""
        await play(interaction, clock_edits.delete, name)
