"""Work out an attack's pool and damage, filling in whatever the player did not type.

The missing parts come from an action that they declared for this round of a fight, from a weapon
macro, or from their last attack. A pool is a sum of dice, such as `dex+melee`.

Typed damage marks a new attack, so the last one is then not repeated. A declared action is *free*
until it is rolled or an attack reserves it. An *extra action* comes after everyone's own turn.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.features.fights.trackers import is_on_extra_action
from bot.features.ratings.traits import Ratings, ratings_of, split_dice_and_note, traits_of
from bot.features.ratings.weapons import read_weapon
from bot.games.storyteller.moves import action_text, declarations, pools
from bot.games.storyteller.moves.action_text import ActionUse
from bot.games.storyteller.moves.damage import kind_of_weapon_in, read_damage, split_kind
from bot.games.storyteller.moves.declarations import WhichAction
from bot.games.storyteller.moves.pool_text import DiceCount, keys_named_in, sum_of
from bot.games.storyteller.trackers.attacks import BULLETS, Inflicts, TypedAttack, last_used_by
from bot.games.storyteller.trackers.pools import PreparedPool, TypedPool
from bot.games.storyteller.trackers.turns import TurnAction
from bot.games.storyteller.vocabulary import VOCABULARY
from bot.table.games import by_trait_key
from bot.table.refusal import Refusal
from bot.table.rights import MissingInput
from bot.table.table import Table
from bot.table.text import quote
from bot.table.values import Person
from rules.storyteller import Damage

FIGHTING_ABILITIES = {"brawl", "melee", "firearms", "archery", "martialarts"}
USUAL_KIND_BY_ABILITY: dict[str, Inflicts] = {"brawl": Damage.BASHING, "firearms": BULLETS}
UNARMED_POOL = "dex+brawl"
UNARMED_DAMAGE = "str"

# Where a pool or a damage came from, in the words that the reply puts before it. The reply says
# nothing about what was typed, or was taken from a weapon.
AS_TYPED = ""
FROM_WEAPON = ""
NO_SOURCE = ""
LAST_TIME = "as last time"
BY_DEFAULT = "by default"
AS_DECLARED = "as declared"


@dataclass(eq=False)
class IncompleteAttack(MissingInput):
    """An attack lacks its pool, its damage dice or its kind of damage. A form asks for them."""

    suggested: TypedAttack = field(default_factory=TypedAttack)
    """What the form starts with."""
    asks_pool: bool = False
    macro: str | None = None
    """The macro in the attack's pool, if any. The form offers to save the damage in it."""
    action: TurnAction | None = None
    """The declared action that the attack takes, if any."""


class AttackSetup(NamedTuple):
    """All that an attack will roll, and the source of each part that was not typed."""

    prepared_pool: PreparedPool
    damage: DiceCount
    inflicts: Inflicts
    action: TurnAction | None
    pool_source: str
    damage_source: str
    typed_for_repeat: TypedAttack
    """What to store for repeating the attack. It omits a weapon's damage, which is looked up
    again each time."""


class PoolChoice(NamedTuple):
    """The pool that an attack rolls, with the options that go with it."""

    text: str
    options: TypedAttack
    """The damage, difficulty and so on: as typed now, or as last time if this is a repeat."""
    source: str
    use: ActionUse | None = None
    """The declared action that it takes, if any, with the changes that were typed to its pool."""

    @property
    def action(self) -> TurnAction | None:
        if self.use is None:
            return None
        return self.use.action


def set_up_attack(
    table: Table,
    who: Person,
    typed_attack: TypedAttack,
    *,
    willpower: bool,
    picked: TurnAction | None = None,
) -> AttackSetup:
    """Work out an attack. It changes nothing, so `/odds attack` can call it too.

    `picked` is a declared action whose button was pressed.
    """
    typed_parts = _separate_parts(table, who, typed_attack)
    choice = _choose_pool(table, who, typed_parts, picked)
    prepared = _prepare_choice(table, who, choice, willpower=willpower)
    ratings = ratings_of(table, who, game=VOCABULARY)
    sum_of(choice.text, ratings).refuse_several_weapons()
    weapon_dice, weapon_kind = split_kind(_weapon_damage(choice, ratings))  # `str+2`, lethal
    ability = _only_fighting_ability(choice.text, ratings)
    damage_text, damage_source = _choose_damage(choice, weapon_dice, ability, ratings)
    kind = _choose_kind(choice, weapon_kind, ability, ratings)

    if not damage_text:
        known_parts = TypedAttack(kind=kind)
        raise _damage_question(who, typed_parts, choice, ratings, known_parts=known_parts)
    damage = read_damage(table, who, damage_text)
    if not kind:
        known_parts = TypedAttack(damage=damage_text)
        raise _damage_question(who, typed_parts, choice, ratings, known_parts=known_parts)
    return AttackSetup(
        prepared_pool=prepared,
        damage=damage,
        inflicts=kind,
        action=choice.action,
        pool_source=choice.source,
        damage_source=damage_source,
        typed_for_repeat=choice.options.but(pool=choice.text),
    )


def _choose_damage(
    choice: PoolChoice, weapon_dice: str | None, ability: str, ratings: Ratings
) -> tuple[str | None, str]:
    """Return the damage dice as text, or None if they are unknown, and where they came from."""
    if choice.options.damage and choice.source == LAST_TIME:
        return choice.options.damage, LAST_TIME
    if choice.options.damage:
        return choice.options.damage, AS_TYPED
    if weapon_dice:
        return weapon_dice, FROM_WEAPON
    if ability == "brawl" and "strength" in by_trait_key(ratings.traits):
        return UNARMED_DAMAGE, BY_DEFAULT
    return None, NO_SOURCE


def _choose_kind(
    choice: PoolChoice, weapon_kind: Inflicts | None, ability: str, ratings: Ratings
) -> Inflicts | None:
    """Return the kind of damage, such as lethal, or None if it is unknown."""
    if choice.options.kind:
        return choice.options.kind
    if choice.options.damage:  # The damage option may itself name a weapon.
        kind = kind_of_weapon_in(choice.options.damage, ratings)
        if kind:
            return kind
    if weapon_kind:
        return weapon_kind
    return USUAL_KIND_BY_ABILITY.get(ability)


def _separate_parts(table: Table, who: Person, typed_attack: TypedAttack) -> TypedAttack:
    """Split `dex+melee damage str+2 lethal` or the like into the fields pool, damage and kind."""
    pool = typed_attack.pool
    damage = typed_attack.damage
    if pool:
        pool_without_note, _note = split_dice_and_note(pool)
        # It is written as a weapon macro is, so it is read as one.
        parts_of_pool = read_weapon(pool_without_note, traits_of(table, who))
        if parts_of_pool.damage and damage:
            raise Refusal("`pool` has a damage, and so has `damage`. Give one.")
        pool = parts_of_pool.pool
        damage = damage or parts_of_pool.damage
    dice, kind = split_kind(damage)
    if kind and typed_attack.kind and kind != typed_attack.kind:
        raise Refusal(f"`damage` says {kind}, and `kind` {typed_attack.kind}. Give one.")
    return typed_attack.but(pool=pool, damage=dice, kind=kind or typed_attack.kind)


def without_damage(table: Table, who: Person, typed_attack: TypedAttack) -> TypedAttack:
    """Return the attack without its damage and kind, even if they were typed as part of `pool`."""
    return _separate_parts(table, who, typed_attack).but(damage=None, kind=None)


def _choose_pool(
    table: Table, who: Person, typed_attack: TypedAttack, picked: TurnAction | None
) -> PoolChoice:
    """Take the typed pool, or else a declared action, or else the last attack or a default."""
    if is_on_extra_action(table, who):  # An extra action uses up no declared action.
        if typed_attack.pool:
            return PoolChoice(typed_attack.pool, typed_attack, AS_TYPED)
        return _choose_last_or_default(table, who, typed_attack)

    if typed_attack.pool:
        use = declarations.find_action(table, who, typed_attack.pool, picked=picked)
        if use:
            return PoolChoice(use.text, typed_attack, AS_DECLARED, use)
        return PoolChoice(typed_attack.pool, typed_attack, AS_TYPED)

    if picked:
        return _choose_among_declared(table, who, typed_attack, [picked], is_picked=True)
    free_actions = declarations.free_actions(table, who, defences=False)
    if free_actions:
        return _choose_among_declared(table, who, typed_attack, free_actions, is_picked=False)

    last_action = last_used_by(table, who).action
    if last_action and not typed_attack.damage:
        # The last attack is about to be repeated. Refuse if its action was used in this round.
        declarations.refuse_if_used(table, who, last_action.name)
    return _choose_last_or_default(table, who, typed_attack)


def _choose_among_declared(
    table: Table,
    who: Person,
    typed_attack: TypedAttack,
    actions: list[TurnAction],
    *,
    is_picked: bool,
) -> PoolChoice:
    """Choose the declared action for an attack that names no pool, or raise `WhichAction`.

    If the last attack took one of these actions, and no damage was typed, that attack is repeated.
    `is_picked` means that the player has pressed the button of the only action given.
    """
    last_used = last_used_by(table, who)
    if last_used.action and last_used.typed_attack.pool and not typed_attack.damage:
        for action in actions:
            if action.is_same_as(last_used.action):
                ratings = ratings_of(table, who, game=VOCABULARY)
                use = action_text.use_by_pool(action, last_used.typed_attack.pool, ratings)
                options = last_used.typed_attack.changed_by(typed_attack)
                return PoolChoice(use.text, options, LAST_TIME, use)

    different_actions = declarations.first_of_each_name(actions)  # Two shots are one choice.
    if len(different_actions) > 1:
        raise WhichAction(actions)
    action = actions[0]
    if not is_picked and not _is_plainly_an_attack(table, who, action):
        raise WhichAction(actions)  # There is only one, but the player must confirm it.
    return PoolChoice(action.text, typed_attack, AS_DECLARED, action_text.use_as_declared(action))


def _is_plainly_an_attack(table: Table, who: Person, action: TurnAction) -> bool:
    """Whether a declared action is surely an attack, such as a shot and not a run.

    It is if its pool has a weapon or a fighting Ability. If the pool is a bare number, it is an
    attack only when all the character's other actions are defences.
    """
    ratings = ratings_of(table, who, game=VOCABULARY)
    pool_sum = sum_of(action.text, ratings)
    if ratings.weapon_in(pool_sum):
        return True
    has_traits_or_macros = bool(pool_sum.names)
    if has_traits_or_macros:
        return any(key in FIGHTING_ABILITIES for key in keys_named_in(pool_sum))
    other_names = set(declarations.declared_names(table, who)) - {action.name}
    # Only the names of used actions are stored. `is_defence` looks only at an action's name, so
    # each name is tested on a renamed copy of this action.
    return all(action.but(name=name).is_defence for name in other_names)


def _choose_last_or_default(table: Table, who: Person, typed_attack: TypedAttack) -> PoolChoice:
    """Choose the last attack's pool, or else the unarmed one, for an attack that names none.

    If damage was typed, it is taken to be a different attack, and a form asks for its pool.
    """
    last_attack = last_used_by(table, who).typed_attack
    if last_attack.pool and not typed_attack.damage:
        return PoolChoice(last_attack.pool, last_attack.changed_by(typed_attack), LAST_TIME)

    likely_pool = last_attack.pool
    if not likely_pool and "dexterity" in by_trait_key(traits_of(table, who)):
        likely_pool = UNARMED_POOL
    if likely_pool and not typed_attack.damage:
        return PoolChoice(likely_pool, typed_attack, BY_DEFAULT)
    raise IncompleteAttack(
        "Give the attack's `pool` and its `damage`, such as `6` and `3 lethal`.",
        who,
        suggested=typed_attack.but(pool=likely_pool),
        asks_pool=True,
    )


def _prepare_choice(
    table: Table, who: Person, choice: PoolChoice, *, willpower: bool
) -> PreparedPool:
    """Turn the chosen pool's text into dice that are ready to roll.

    A repeated attack reuses last time's text, which may include `wp` (spend Willpower) or a
    difficulty. The `willpower` argument overrides that `wp`, and the `difficulty` option overrides
    that difficulty.
    """
    options = choice.options
    is_repeat = choice.source == LAST_TIME
    typed = TypedPool(text=choice.text, specialty=bool(options.specialty), willpower=willpower)
    if not is_repeat:  # A repeat's difficulty is set last, to override any in its text.
        typed = typed.but(difficulty=options.difficulty)

    if choice.use:
        prepared = declarations.pool_of(table, who, choice.use, typed, is_repeat=is_repeat)
    else:
        prepared = pools.prepare(table, who, typed)
        if is_repeat:  # `pool_of` drops last time's `wp` itself, but `prepare` does not.
            prepared = prepared.with_willpower(willpower)
    if is_repeat and options.difficulty:
        prepared = prepared.at_difficulty(options.difficulty)
    return prepared


def _weapon_damage(choice: PoolChoice, ratings: Ratings) -> str | None:
    """Return the damage of the weapon in the pool, or else of the one that its action names."""
    names = list(sum_of(choice.text, ratings).names)
    if choice.action:
        names += sum_of(choice.action.text, ratings).names
        macro = ratings.saved_macro_name(choice.action.name)
        if macro:
            names.append(macro)
    for name in names:
        if name in ratings.weapons:
            return ratings.weapons[name].damage
    return None


def _only_fighting_ability(text: str, ratings: Ratings) -> str:
    """Return the pool's fighting Ability, such as "brawl", or "" if it has none or several."""
    abilities = FIGHTING_ABILITIES & keys_named_in(sum_of(text, ratings))
    if len(abilities) != 1:
        return ""
    return abilities.pop()


def _damage_question(
    who: Person,
    typed_attack: TypedAttack,
    choice: PoolChoice,
    ratings: Ratings,
    *,
    known_parts: TypedAttack,
) -> IncompleteAttack:
    """Build the refusal that asks for an attack's damage or, if that is known, for its kind."""
    attack_name = choice.action.name if choice.action else choice.text
    if known_parts.damage:
        question = f"What kind of damage does {quote(attack_name)} do? Give `kind`."
    else:
        question = (
            f"What damage does {quote(attack_name)} do? Give `damage`, such as `str+2 lethal`."
        )
    names_in_pool = sum_of(choice.text, ratings).names
    first_macro = next((name for name in names_in_pool if name in ratings.macros), None)
    is_pool_guessed = not typed_attack.pool and not choice.action
    return IncompleteAttack(
        question,
        who,
        asked_about=attack_name,  # for the form's title, "Damage of …"
        suggested=known_parts.but(pool=choice.text),
        asks_pool=is_pool_guessed,
        macro=first_macro,
        action=choice.action,
    )
