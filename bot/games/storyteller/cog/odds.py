"""Define Storyteller's `/odds` commands. Each reads its options as the real roll's command does.

`compute` calls a command's `make_card` off the event loop, and sends the card as the reply.
`prepare` turns a typed pool into its dice and difficulty, with the character's traits and wounds.
"""

from discord import app_commands

from bot.cards.parts import Card
from bot.features.ratings.autocomplete import trait_sums
from bot.games.storyteller.cards import odds as cards
from bot.games.storyteller.cog.shared import (
    AUTO,
    DIFFICULTY,
    GOAL,
    MAX_ROLLS,
    POOL,
    SPECIALTY,
    SPLIT,
    WOUNDS,
    Auto,
    Difficulty,
    Goal,
    pool_options,
)
from bot.games.storyteller.moves import declarations
from bot.games.storyteller.moves.multiple import read_reduced_actions
from bot.games.storyteller.moves.pools import prepare
from bot.games.storyteller.moves.turn_text import read_actions
from bot.games.storyteller.trackers.actions import MAX_TEAM
from bot.games.storyteller.trackers.pools import TypedPool
from bot.interactions.bot import Interaction
from bot.interactions.options import CHARACTER, Option, options
from bot.interactions.slash import compute
from bot.table.refusal import Refusal
from bot.table.rights import acting_as
from bot.table.table import Table


@app_commands.command()
@pool_options
@options(auto=AUTO, wounds=WOUNDS)
async def wod(
    interaction: Interaction,
    pool: str,
    difficulty: Difficulty | None = None,
    specialty: bool = False,
    willpower: bool = False,
    auto: Auto = 0,
    wounds: bool = True,
    character: str | None = None,
) -> None:
    """The odds of a Storyteller pool"""

    def make_card(table: Table) -> Card:
        typed = TypedPool(
            text=pool,
            specialty=specialty,
            willpower=willpower,
            auto=auto,
            ignores_wounds=not wounds,
        )
        who = acting_as(table, character)
        # In a fight, the text may name an action that was declared with a reduced pool.
        declared_action = declarations.action_for_plain_roll(table, who, pool)
        if declared_action:
            prepared = declarations.pool_of(
                table, who, declared_action, options=typed.but(difficulty=difficulty)
            )
        else:
            prepared = prepare(table, who, typed, difficulty)
        card = cards.wod_card(prepared, table.seen)
        return cards.with_wounds_line(card, table.seen, who, prepared)

    await compute(interaction, make_card)


@app_commands.command()
@options(
    pool=POOL,
    goal=GOAL,
    difficulty=DIFFICULTY,
    max_rolls=MAX_ROLLS,
    specialty=SPECIALTY,
    character=CHARACTER,
)
async def extended(
    interaction: Interaction,
    pool: str,
    goal: Goal,
    difficulty: Difficulty | None = None,
    max_rolls: Goal | None = None,  # It has the same range as a goal.
    specialty: bool = False,
    character: str | None = None,
) -> None:
    """The chance to finish an extended action before a botch, and the rolls to expect"""

    def make_card(table: Table) -> Card:
        who = acting_as(table, character)
        prepared = prepare(table, who, TypedPool(text=pool, specialty=specialty), difficulty)
        card = cards.extended_card(prepared.pool, table.seen, goal, max_rolls)
        return cards.with_wounds_line(card, table.seen, who, prepared)

    await compute(interaction, make_card)


@app_commands.command()
@options(
    pool=POOL,
    against="The other side's pool, such as 5 or 5@7",
    goal="For an extended contest: the successes that win it",
    difficulty=DIFFICULTY,
    character=CHARACTER,
)
async def resisted(
    interaction: Interaction,
    pool: str,
    against: str,
    goal: Goal | None = None,
    difficulty: Difficulty | None = None,
    character: str | None = None,
) -> None:
    """The chance to win a resisted action"""

    def make_card(table: Table) -> Card:
        who = acting_as(table, character)
        ours = prepare(table, who, TypedPool(text=pool), difficulty)
        # The wounds of `who` must not reduce the other side's pool.
        theirs = prepare(table, who, TypedPool(text=against, ignores_wounds=True), difficulty)
        card = cards.resisted_card(ours.pool, theirs.pool, table.seen, goal)
        return cards.with_wounds_line(card, table.seen, who, ours)

    await compute(interaction, make_card)


@app_commands.command()
@options(pools="One for each member, such as 5 4 7", difficulty=DIFFICULTY)
async def teamwork(
    interaction: Interaction, pools: str, difficulty: Difficulty | None = None
) -> None:
    """The chance for a team to succeed"""

    def make_card(table: Table) -> Card:
        who = acting_as(table, character=None)
        # `read_actions` parses a list of pools, for `/multiple`. Here each "action" is a member's.
        actions = read_actions(table, who, pools, difficulty, ignores_wounds=True)
        if not 1 <= len(actions) <= MAX_TEAM:
            raise Refusal(f"Give 1 to {MAX_TEAM} pools, such as `5 4 7`.")
        # `read_actions` takes no dice away, so each `reduced_pool` is still whole.
        member_pools = [action.reduced_pool.pool for action in actions]
        return cards.teamwork_card(member_pools, table.seen)

    await compute(interaction, make_card)


@app_commands.command()
@options(
    pools=Option("Such as 7 7 7, or: shoot 7, dodge 6@7", trait_sums),
    difficulty=DIFFICULTY,
    split=SPLIT,
    character=CHARACTER,
)
async def multiple(
    interaction: Interaction,
    pools: str,
    difficulty: Difficulty | None = None,
    split: str | None = None,
    character: str | None = None,
) -> None:
    """The odds of each of several actions in a turn"""

    def make_card(table: Table) -> Card:
        who = acting_as(table, character)
        actions = read_reduced_actions(table, who, pools, difficulty, split)
        card = cards.multiple_card(actions, table.seen)
        # Not every pool loses dice to wounds, so report the one that loses the most.
        most_hindered = max(actions, key=lambda action: action.reduced_pool.wound_penalty)
        return cards.with_wounds_line(card, table.seen, who, most_hindered.reduced_pool)

    await compute(interaction, make_card)
