"""Define `/boost`, and the button that ends a fight's boosts.

A *boost* changes a trait for a while. A *form*, such as a werewolf's Crinos, is a named set of such
changes. A *track* is a pool of points, such as Blood, from which a boost may be paid.

A `@completer` maps each value that autocomplete should offer to its label.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

from discord import app_commands
from discord.app_commands import Namespace
from discord.ext import commands

from bot.cards.buttons import Button, ButtonRow
from bot.features.boosts import moves
from bot.features.boosts.boost_text import known_forms, read_boosts
from bot.features.boosts.moves import EndBoosts
from bot.features.boosts.trackers import Boost, boosts_of
from bot.features.tracks.autocomplete import COST_DESCRIPTION, suggest_costs
from bot.interactions.autocomplete import completer, split_off_last_item
from bot.interactions.bot import Interaction
from bot.interactions.options import CHARACTERS, Option, options
from bot.interactions.presses import Press, makes_move
from bot.interactions.slash import play
from bot.table.character import Character
from bot.table.games import by_trait_key, matching_traits, trait_key
from bot.table.refusal import Refusal
from bot.table.rights import ANYONE, acting_as_several
from bot.table.table import Table
from bot.table.values import Person

END = Button("boost.end", "End boosts")


def _paying_tracks(table: Table) -> dict[str, str]:
    """Map a trait's key to the track that usually pays for boosting it, such as Blood."""
    track_names: dict[str, str] = {}
    for game in table.games.vocabularies:
        track_names.update(game.raised_with)
    return by_trait_key(track_names)


def _first_character(table: Table, options: Namespace) -> Person:
    """Return the first character in the `character` option, or else the actor's own."""
    people = acting_as_several(table, options.character or None)
    return people[0]


@completer
def complete_boosts(table: Table, typed: str, options: Namespace) -> Mapping[str, str]:
    """Complete the last boost in a list such as `dex +2, st`."""
    who = _first_character(table, options)
    earlier_boosts, last_boost = split_off_last_item(typed)

    candidates = _likely_boosts(table, who)
    if boosts_of(table, who).boosts and not earlier_boosts:
        candidates.insert(0, moves.END_ALL)  # The word `none`, which ends all their boosts.
    if last_boost.strip():
        candidates = matching_traits(last_boost, candidates)

    choices = [typed.strip()]  # Enter picks the first choice, so the text as typed comes first.
    for candidate in candidates:
        choices.append(earlier_boosts + candidate)
    return {choice: choice for choice in choices}


def _likely_boosts(table: Table, who: Person) -> list[str]:
    """List the boosts that a character might take, likeliest first. The list may have repeats."""
    traits: list[str] = []
    for sheet in table.held_by(Character, who):
        traits.extend(sheet.traits)

    paying_tracks = _paying_tracks(table)
    usual_boosts = [f"{trait} +1" for trait in traits if trait_key(trait) in paying_tracks]
    any_boosts = [f"{trait} +1" for trait in traits]
    if not usual_boosts:  # This sheet is for a game without paid boosts, so offer no forms either.
        return any_boosts
    forms = [boost.form for boost in known_forms(table)]
    return usual_boosts + forms + any_boosts


@completer
def complete_cost(table: Table, typed: str, options: Namespace) -> Mapping[str, str]:
    """Offer the usual price of the boosts in the `traits` option first, and then other tracks."""
    who = _first_character(table, options)
    try:
        boosts = read_boosts(table, who, options.traits or "")
    except Refusal:
        boosts = []
    return suggest_costs(table, who, typed, _usual_price(table, boosts))


def _usual_price(table: Table, boosts: Sequence[Boost]) -> Counter[str]:
    """Count the points that each track would pay, at one for each dot gained. Forms are free."""
    paying_tracks = _paying_tracks(table)
    price: Counter[str] = Counter()
    for boost in boosts:
        if boost.form:
            continue
        for trait, change in boost.changes.items():
            track_name = paying_tracks.get(trait_key(trait))
            if track_name is not None:
                dots_gained = max(0, change or 0)  # A change of None sets the trait to 0.
                price[track_name] += dots_gained
    return price


class Boosting(commands.Cog):
    @app_commands.command()
    @options(
        traits=Option(
            "Such as dex +2, str +1; a form such as Crinos; or none, to end them", complete_boosts
        ),
        cost=Option(COST_DESCRIPTION, complete_cost),
        character=CHARACTERS,
    )
    async def boost(
        self,
        interaction: Interaction,
        traits: str,
        cost: str | None = None,
        character: str | None = None,
    ) -> None:
        """Change traits for a while; the sheet keeps the true ratings"""
        await play(interaction, moves.boost_characters, traits, cost=cost, character=character)


def end_boosts_button(offer: EndBoosts) -> ButtonRow:
    """Make the button for the reply, when a move offers to end a fight's boosts."""
    return (END(offer.fight_id),)


def _end_boosts(table: Table, press: Press) -> None:
    moves.end_after_fight(table, fight_id=press.id)


HANDLERS = [makes_move(END, ANYONE, _end_boosts)]
