"""Define `/call`, with which a GM asks players for a roll, and handle its card's buttons."""

from collections.abc import Sequence

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.cards.parts import Form
from bot.features.calls import cards, moves
from bot.features.secret_rolls.moves import Secrecy
from bot.interactions.bot import Interaction
from bot.interactions.options import NOTE, options
from bot.interactions.presses import Press, makes_move, moves_or_asks
from bot.interactions.slash import play
from bot.table.rights import ANYONE, GmOnly, MissingInput
from bot.table.table import Table

# Indexes in `press.args`. A Roll button has two arguments: the call's id (also `press.id`), and
# whether to spend a point, such as Willpower. Its form may have a third: the key of whoever rolls.
SPENDING_ARGUMENT = 1
PERSON_ARGUMENT = 2


def call_cog(games: Sequence[str]) -> type[commands.Cog]:
    """Build the cog for `/call`, with these games to choose from. The first is the default."""
    game_choices = [app_commands.Choice(name=game, value=game) for game in games]

    class Calls(commands.Cog):
        @app_commands.command()
        @app_commands.choices(game=game_choices)
        @options(
            roll="Such as per+alertness. Each rolls it on their own sheet",
            game=f"Whose rules; {games[0]} by default",
            who="Mentions, names with commas, or everyone. Leave out to let anyone roll",
            target="The difficulty, or the target number",
            secret="private: each sees their own result. blind: only the GMs see any",
            note=NOTE,
        )
        async def call(
            self,
            interaction: Interaction,
            roll: str,
            game: str = games[0],
            who: str | None = None,
            target: Range[int, 0, 1000] | None = None,
            secret: Secrecy | None = None,
            note: str | None = None,
        ) -> None:
            """GM: call for a roll, which each player makes with one press"""
            await play(
                interaction,
                moves.start,
                roll=roll,
                game=game,
                names=who,
                target=target,
                secrecy=secret,
                note=note,
            )

    return Calls


def _roll(table: Table, press: Press) -> None:
    """Make the roll that the GM called for, when Roll is pressed or its form is submitted."""
    spending = press.args[SPENDING_ARGUMENT]
    # Whoever was picked in the form, or else is named in its id. The Roll button names nobody.
    person_key = press.person_key(argument=PERSON_ARGUMENT)
    moves.answer(
        table,
        press.id,
        person_key=person_key,
        typed_number=press.values.get("number"),
        spends_point=spending == cards.SPEND_POINT,
    )


def _ask_before_roll(missing: MissingInput, press: Press) -> Form:
    """Build the form that opens if Roll must ask for a number, or for whom to roll."""
    return cards.roll_form(missing, call_id=press.id, spending=press.args[SPENDING_ARGUMENT])


def _close(table: Table, press: Press) -> None:
    moves.close(table, press.id)


def _show_results(table: Table, press: Press) -> None:
    moves.show_results(table, press.id)


# Each gives the button, who may press it, and what to run. `in_place` edits the pressed message.
HANDLERS = [
    moves_or_asks(cards.ROLL, ANYONE, _roll, _ask_before_roll),
    makes_move(cards.ROLL_FORM, ANYONE, _roll),
    makes_move(cards.CLOSE, GmOnly("close a call"), _close, in_place=True),
    makes_move(cards.RESULTS, GmOnly("see all the results of a secret call"), _show_results),
]
