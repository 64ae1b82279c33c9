"""Define `/attack`, `/health` and `/odds attack`."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from discord import app_commands
from discord.app_commands import Namespace, Range
from discord.ext import commands

from bot.cards.parts import Card, Form
from bot.features.fights.moves.lookup import who_acts
from bot.features.ratings.autocomplete import complete_sum, trait_sums
from bot.features.ratings.traits import ratings_of
from bot.features.tracks.autocomplete import COST_DESCRIPTION, suggest_costs
from bot.games.storyteller.cards import odds as cards
from bot.games.storyteller.cards.attack import damage_form
from bot.games.storyteller.cog.shared import DIFFICULTY, SPECIALTY, Difficulty
from bot.games.storyteller.moves import attacks, health
from bot.games.storyteller.moves.attack_odds import work_out_odds
from bot.games.storyteller.moves.damage import KINDS
from bot.games.storyteller.moves.declarations import free_actions
from bot.games.storyteller.trackers.attacks import Inflicts, TypedAttack
from bot.interactions.autocomplete import complete_anybody, completer, people_among
from bot.interactions.bot import Interaction
from bot.interactions.options import CHARACTER, CHARACTERS, Option, options
from bot.interactions.presses import play_or_ask
from bot.interactions.slash import compute, play
from bot.table import people, rights
from bot.table.table import Table
from rules.storyteller import Damage

WoundKind = Literal["bashing", "lethal", "aggravated"]
AttackKind = Literal["bashing", "lethal", "aggravated", "bullets"]
Levels: TypeAlias = Range[int, 1, 100]
"""A number of health levels, the unit in which wounds are counted."""


@completer
def attack_pools(table: Table, typed: str, other_options: Namespace) -> Mapping[str, str]:
    """Offer the attacker's declared actions and weapons before their traits."""
    # For a GM who names no character, this may be the NPC whose turn it is.
    attacker = who_acts(table, other_options.character or None, target=None)
    ratings = ratings_of(table, attacker)
    unused_actions_except_defences = free_actions(table, attacker, defences=False)
    action_names = [action.name for action in unused_actions_except_defences]
    return complete_sum(ratings, typed, first=[*action_names, *ratings.weapons])


@completer
def healing_costs(table: Table, typed: str, other_options: Namespace) -> Mapping[str, str]:
    """Suggest costs. A vampire's 1 Blood a level comes first, unless the wounds are aggravated."""
    characters = rights.acting_as_several(table, other_options.character or None)
    usual_cost = {}
    if other_options.kind != "aggravated":
        # The command is still being typed, so `levels` may be empty or no number.
        levels = other_options.levels if isinstance(other_options.levels, int) else 1
        usual_cost["Blood"] = levels
    first_character = characters[0]  # The option may name several, and only one sheet is used.
    return suggest_costs(table, first_character, typed, usual_cost)


attack_options = options(
    pool=Option(
        "A weapon macro, a declared action, or such as dex+brawl; with none, your last attack",
        attack_pools,
    ),
    damage=Option(
        "Such as str+1 lethal; by default the weapon's, or Strength for Brawl", trait_sums
    ),
    kind="Of damage; by default the weapon's, bashing for Brawl, bullets for Firearms",
    difficulty=DIFFICULTY,
    specialty=SPECIALTY,
    willpower="Spend Willpower for one success",
    character=CHARACTER,
)


@completer
def targets(table: Table, typed: str, other_options: Namespace) -> Mapping[str, str]:
    """Offer everyone but the named `character`, or with none, the actor's own."""
    attacker = rights.acting_as(table, other_options.character or None)
    everyone = people.known_people(table)
    others = [person for person in everyone if person.key != attacker.key]
    # `everyone` tells which names are shared, and so cannot be suggested as they are.
    return people_among(table, typed, among=others, everyone=everyone)


class Attacks(commands.Cog):
    @app_commands.command()
    @attack_options
    @options(target=Option("Whom; they press Defend, and then Soak", targets))
    async def attack(
        self,
        interaction: Interaction,
        target: str,
        pool: str | None = None,
        damage: str | None = None,
        kind: AttackKind | None = None,
        difficulty: Difficulty | None = None,
        specialty: bool | None = None,
        willpower: bool = False,
        character: str | None = None,
    ) -> None:
        """Make a Storyteller attack, from the roll to the wounds"""
        typed_attack = TypedAttack(
            pool=pool,
            damage=damage,
            kind=_damage_kind(kind),
            difficulty=difficulty,
            specialty=specialty,
        )

        def start_or_ask(table: Table) -> Form | None:
            """Start the attack, or return a form that asks for its missing pool or damage."""
            question = attacks.start(
                table, target, typed_attack, willpower=willpower, character=character
            )
            if question is None:
                return None
            draft = question.draft  # The attack is stored as a draft until the form is answered.
            return damage_form(draft.id, question.missing)

        await play_or_ask(interaction, start_or_ask)


@app_commands.command(name="attack")
@attack_options
@options(
    target=Option("Brings in their defence and their soak", complete_anybody),
    against="The defence, such as 5",
    soak="The dice that soak it",
    vampire="The target halves bashing",
)
async def odds(
    interaction: Interaction,
    pool: str | None = None,
    damage: str | None = None,
    target: str | None = None,
    against: str | None = None,
    soak: str | None = None,
    kind: AttackKind | None = None,
    vampire: bool | None = None,
    difficulty: Difficulty | None = None,
    specialty: bool | None = None,
    willpower: bool = False,
    character: str | None = None,
) -> None:
    """The odds of a Storyteller attack, and of its wounds"""
    typed_attack = TypedAttack(
        pool=pool,
        damage=damage,
        kind=_damage_kind(kind),
        difficulty=difficulty,
        specialty=specialty,
    )

    def make_card(table: Table) -> Card:
        hit_chance, wound_odds, terms = work_out_odds(
            table,
            character,
            typed_attack,
            willpower=willpower,
            target=target,
            against=against,
            soak=soak,
            vampire=vampire,
        )
        return cards.attack_card(hit_chance, wound_odds, terms, table.seen)

    await compute(interaction, make_card)


def _damage_kind(chosen: AttackKind | None) -> Inflicts | None:
    """Convert the option. Bullets stay "bullets", as their `Damage` depends on whom they hit."""
    if chosen is None:
        return None
    return KINDS[chosen]


class Healing(commands.GroupCog, name="health", description="Storyteller health levels"):
    @app_commands.command()
    @options(levels="After soak", kind="bashing by default", character=CHARACTERS)
    async def damage(
        self,
        interaction: Interaction,
        levels: Levels,
        kind: WoundKind = "bashing",
        character: str | None = None,
    ) -> None:
        """Mark wounds"""
        await play(interaction, health.damage, levels, Damage(kind), character)

    @app_commands.command()
    @options(
        levels="How many",
        kind="The lightest by default",
        character=CHARACTERS,
        cost=Option(COST_DESCRIPTION, healing_costs),
    )
    async def heal(
        self,
        interaction: Interaction,
        levels: Levels,
        kind: WoundKind | None = None,
        character: str | None = None,
        cost: str | None = None,
    ) -> None:
        """Heal wounds"""
        damage_kind = Damage(kind) if kind else None
        await play(interaction, health.heal, levels, damage_kind, cost=cost, character=character)
