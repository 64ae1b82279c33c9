"""Define `/table rules`, with an option for each house rule of each game."""

from collections.abc import Iterable, Iterator
from inspect import Parameter, Signature
from typing import Any, NamedTuple, get_type_hints

from discord import app_commands
from discord.app_commands import Range

from bot.features.house import moves
from bot.interactions.bot import Interaction
from bot.interactions.options import options
from bot.interactions.shortcuts import AnyCommand
from bot.interactions.slash import look, play
from bot.table.house import House, HouseRules


class CommandOption(NamedTuple):
    """An option of the command, with the annotation that tells discord.py what it takes."""

    name: str
    description: str
    annotation: Any


def rules_command(house_class: type[House]) -> AnyCommand:
    """Build the command, whose options are not known until the games are loaded.

    `house_class` stores a table's choices, and its `games` lists the house rules of each game.
    """

    async def rules(interaction: Interaction, **values: Any) -> None:
        """Show the house rules, or as GM set them"""
        given_values = {name: value for name, value in values.items() if value is not None}
        if given_values:
            await play(interaction, moves.set_rules, house_class, given_values)
        else:
            await look(interaction, moves.show, house_class.games)

    # Two games cannot share an option's name. That is a bug, which a startup check reports.
    options_by_name = {}
    for game in house_class.games:
        for option in _options_of(game):
            options_by_name[option.name] = option

    # discord.py reads a command's options from its signature.
    rules.__signature__ = _signature_with(options_by_name.values())  # type: ignore[attr-defined]

    descriptions = {name: option.description for name, option in options_by_name.items()}
    # These two are decorators, applied by hand because the signature had to be set first.
    describe_options = options(**descriptions)
    make_command = app_commands.command()
    return make_command(describe_options(rules))


def _options_of(game: HouseRules[Any]) -> Iterator[CommandOption]:
    """Yield the option for the game's edition, if it has editions, and one for each rule."""
    if game.editions:
        edition = game.editions.option
        literal_of_edition_names = game.editions.option_type
        yield CommandOption(edition.name, edition.description, annotation=literal_of_edition_names)

    # A game's rules are a dataclass with a field for each rule, and `default` is an instance.
    field_types = get_type_hints(type(game.default))
    for rule in game.options:
        annotation: Any
        if rule.between:  # The rule is a number with limits.
            lowest, highest = rule.between
            annotation = Range[int, lowest, highest]
        else:
            # A rule with no field is a bug. `str` stands in until a startup check reports it.
            annotation = field_types.get(rule.name, str)
        yield CommandOption(rule.name, rule.description, annotation)


def _signature_with(command_options: Iterable[CommandOption]) -> Signature:
    """Build the signature `(interaction, *, name: annotation = None, ...)`."""
    parameters = [Parameter("interaction", Parameter.POSITIONAL_OR_KEYWORD)]
    for option in command_options:
        parameter = Parameter(
            option.name, Parameter.KEYWORD_ONLY, default=None, annotation=option.annotation
        )
        parameters.append(parameter)
    return Signature(parameters)
