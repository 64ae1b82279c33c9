"""Build the forms behind the heist card's buttons. A form is private, and can update the card.

Each public function returns the form for the button of that name. A heist is one roll, and its
`holder` is the character who rolls. An Outcome is a goal or a consequence of the roll, and its
Effect is how much it gains or costs.

A `Field` takes its name and then its label. Its `options` map each value that can come back to the
label that is shown for it.
"""

from collections.abc import Sequence

from bot.cards.buttons import Button
from bot.cards.parts import Field, Form
from bot.games.keepers.cards.odds import result_label
from bot.games.keepers.moves.actions import dots_in, find_action, listed_on_sheet, rated_attribute
from bot.games.keepers.moves.bargains import results_worth_buying, suggested_stress
from bot.games.keepers.moves.choices import result_after_push, worst_first
from bot.games.keepers.moves.heist_text import BARGAIN_RESULTS
from bot.games.keepers.moves.placement import MAX_ATTRIBUTE, PAY_WITH_EDGE
from bot.games.keepers.moves.rulings import RULINGS
from bot.games.keepers.trackers.crew import edge_of, stress_of
from bot.games.keepers.trackers.heist import MAX_EXTRA_DICE, Heist
from bot.games.keepers.trackers.outcome import Outcome
from bot.games.keepers.vocabulary import ACTIONS, MAX_DOTS
from bot.table.refusal import Refusal
from bot.table.seen import Seen
from bot.table.text import MAX_NAME, MAX_NOTE, count, shorten, signed
from rules.keepers import Kind, Result, Source

ABILITY_DIE = "die"
"""The choice in the Improve form that adds a die, where the others improve an Effect."""
MAX_NAMES_PER_SOURCE = 7
LONGEST_NAME_IN_KEY = 40
LONGEST_NAME_IN_CHANGE = 40
PUSH_COSTS = "A roll of 1–3 costs 3, 4–5 costs 2, a 6 costs 1, and two 6s nothing."
EFFECTS = {"0": "0, none", "1": "1, Lesser", "2": "2, Standard", "3": "3, Great", "4": "4, Extreme"}

# The Submit button of each form.
ADD_OUTCOME = Button("heist.outcome.form")
IMPROVE = Button("heist.improve.form")
SETUP = Button("heist.setup.form")
ASK_BARGAIN = Button("heist.ask.form")
PRICE_BARGAIN = Button("heist.price.form")
GM = Button("heist.gm.form")
MOVE_DICE = Button("heist.move.form")
SPEND_CRIT = Button("heist.crit.form")
PUSH = Button("heist.push.form")
APTITUDE = Button("heist.aptitude.form")
PICK_ACTION = Button("heist.action.form")
MOVE_HARM = Button("heist.harm.form")


def _outcome_options(outcomes: Sequence[Outcome]) -> dict[str, str]:
    return {outcome.id: f"{outcome.words} ({outcome.kind})" for outcome in outcomes}


def _outcome_field(
    outcomes: Sequence[Outcome], default: Outcome | None = None, description: str = ""
) -> Field:
    """Build a choice among these Outcomes. Without a `default`, the first is chosen."""
    chosen = default or outcomes[0]
    return Field(
        "outcome",
        "Outcome",
        default=chosen.id,
        options=_outcome_options(outcomes),
        has_radios=True,
        description=description,
    )


def add_outcome(heist: Heist, *, is_gm: bool) -> Form:
    kinds = {
        "consequence": "A consequence to avoid",
        "goal": "A goal to reach",
        "harm consequence": "Harm, at the level that it inflicts",
    }
    clock_hint = "A clock's name; a new one starts it" if is_gm else "A clock's name, if any"

    has_goal = any(outcome.kind is Kind.GOAL for outcome in heist.outcomes)
    likeliest_kind = "consequence" if has_goal else "goal"

    fields = [
        Field("kind", "Kind", default=likeliest_kind, options=kinds, has_radios=True),
        Field(
            "words",
            "What is at stake",
            description="It must succeed or fail independently of the other Outcomes.",
            required=False,
            longest=MAX_NAME,
        ),
        Field("clock", "Clock that it ticks", placeholder=clock_hint, required=False),
    ]
    if is_gm:
        effect = Field(
            "effect", "Effect", placeholder="As the Peril", required=False, options=EFFECTS
        )
        optional = Field("optional", "The roller may decline it", required=False, is_checkbox=True)
        fields += [effect, optional]
    return Form("Add an Outcome, and a die", ADD_OUTCOME.id(heist.id), tuple(fields))


def improve(heist: Heist, outcomes: Sequence[Outcome], view: Seen) -> Form:
    """Ask which Outcome to improve, and with what."""
    options = _source_options(heist, view)
    if not heist.ability_die:
        options[ABILITY_DIE] = "Ability: one more die"
    first_option = next(iter(options))
    fields = (
        _outcome_field(outcomes),
        Field("source", "With", default=first_option, options=options, has_radios=True),
    )
    return Form("Improve an Outcome", IMPROVE.id(heist.id), fields, for_character=heist.holder)


def _source_options(heist: Heist, view: Seen) -> dict[str, str]:
    """Return the options for what improves an Effect.

    A key such as `Aptitude:Locks` is one that the roller's sheet lists. The key `Aptitude` alone
    stands for any other Aptitude.
    """
    sources = [Source.APTITUDE, Source.KNOWLEDGE, Source.ABILITY]
    if not heist.gathers_information:  # Knowledge helps only on a roll to gather information.
        sources.remove(Source.KNOWLEDGE)

    options = {}
    for source in sources:
        names = listed_on_sheet(view, heist.holder, source)
        for name in names[:MAX_NAMES_PER_SOURCE]:
            key = f"{source}:{shorten(name, LONGEST_NAME_IN_KEY)}"
            options[key] = f"{source}: {name}"
        unnamed = f"Another {source}" if names else str(source)
        options[str(source)] = f"{unnamed}: Effect one better"
    return options


def pick_action(heist: Heist, view: Seen) -> Form:
    """Ask for the roll's Action, and for its dots too unless those of every Action are known."""
    options = {}
    unknown_actions = []
    for action in ACTIONS:
        dots = _dots_if_usable(heist, view, action)
        if dots is None:
            options[action] = action
            unknown_actions.append(action)
        else:
            options[action] = f"{action}: {count(dots, 'dot')}"

    fields = [Field("action", "Action", options=options)]
    if unknown_actions:
        are_all_unknown = unknown_actions == ACTIONS
        fields.append(_dots_field(is_required=are_all_unknown))
    return Form(
        "Pick the Action", PICK_ACTION.id(heist.id), tuple(fields), for_character=heist.holder
    )


def _dots_if_usable(heist: Heist, view: Seen, action: str) -> int | None:
    """Return the roller's dots in an Action, or None if they are unknown or invalid.

    One invalid rating must not keep the form from opening. It is refused if that Action is picked.
    """
    try:
        name_on_sheet = find_action(view, heist.holder, action)
        return dots_in(view, heist.holder, name_on_sheet)
    except Refusal:
        return None


def _dots_field(*, is_required: bool) -> Field:
    options = {str(dots): str(dots) for dots in range(MAX_DOTS + 1)}
    hint = "" if is_required else "As listed"
    return Field("dots", "Dots in it", placeholder=hint, required=is_required, options=options)


def move_harm(heist: Heist, outcomes: Sequence[Outcome]) -> Form:
    title = "Which Effect does Harm make worse?"
    fields = (_outcome_field(outcomes),)
    return Form(title, MOVE_HARM.id(heist.id), fields, for_character=heist.holder)


def setup(heist: Heist, outcomes: Sequence[Outcome]) -> Form:
    """Ask a helper for their Setup Action on one of these Outcomes."""
    options = _outcome_options(outcomes)
    for outcome in outcomes:
        if outcome.risky_setup:
            options[outcome.id] = f"Risks a consequence for you: {options[outcome.id]}"

    fields = (
        Field("outcome", "Outcome", default=outcomes[0].id, options=options, has_radios=True),
        Field("action", "Your dots, or an Action on your sheet", placeholder="2, or Understand"),
        Field("note", "What you do", required=False, longest=MAX_NOTE),
        Field(
            "flashback",
            "Stress, if it is a Flashback",
            description="As the GM names it, often 0.",
            required=False,
        ),
    )
    return Form("Roll a Setup Action", SETUP.id(heist.id), fields)


def ask_bargain(heist: Heist, outcomes: Sequence[Outcome], view: Seen) -> Form:
    """Ask which Outcome to bargain for, and which result the bargain is to guarantee."""
    least_result = min(results_worth_buying(view, heist, outcomes[0]))
    fields = (
        _outcome_field(outcomes),
        _guaranteed_result_field(heist, outcomes, view, default=least_result),
    )
    return Form("Ask for a Devil's Bargain", ASK_BARGAIN.id(heist.id), fields)


def price_bargain(heist: Heist, outcomes: Sequence[Outcome], view: Seen) -> Form:
    """Ask a GM for a bargain's price. The form starts from the open bargain, if there is one."""
    bargain = heist.open_bargain(view)
    if bargain:
        outcome = heist.outcome(bargain.outcome_id)
        guaranteed_result = bargain.guaranteed_result
    else:
        outcome = outcomes[0]
        guaranteed_result = min(results_worth_buying(view, heist, outcome))
    stress = suggested_stress(heist, guaranteed_result)

    fields = (
        _outcome_field(outcomes, default=outcome),
        _guaranteed_result_field(heist, outcomes, view, default=guaranteed_result),
        Field("stress", "Stress", default=str(stress), required=False),
        Field("ticks", "Ticks on a clock", placeholder="Alarm 2", required=False),
        Field("words", "Any further price, in words", required=False, longest=MAX_NAME),
    )
    return Form("Name the price of a bargain", PRICE_BARGAIN.id(heist.id), fields)


def _guaranteed_result_field(
    heist: Heist, outcomes: Sequence[Outcome], view: Seen, default: Result
) -> Field:
    """Build the choice of what a bargain buys, among results that would improve some Outcome."""
    options = {}
    for result, words in BARGAIN_RESULTS.items():
        if any(heist.is_worth_buying(view, outcome, result) for outcome in outcomes):
            options[str(result.value)] = words.capitalize()
    return Field("buys", "It buys", default=str(default.value), options=options, has_radios=True)


def gm_panel(heist: Heist) -> Form:
    extra_dice = {}
    for number in range(-MAX_EXTRA_DICE, MAX_EXTRA_DICE + 1):
        extra_dice[str(number)] = signed(number) if number else "None"

    fields = (
        _outcome_field(heist.outcomes),
        Field(
            "effect",
            "Set its Effect, replacing improvements so far",
            placeholder="Leave as it is",
            required=False,
            options=EFFECTS,
        ),
        Field(
            "ruling",
            "Rule on it",
            placeholder="Potency, Setups, dropping it",
            required=False,
            options=RULINGS,
        ),
        Field(
            "clock",
            "Tie it to a clock",
            placeholder="A clock's name; a hidden one stays hidden",
            required=False,
        ),
        Field(
            "extra",
            "Extra dice for the roll",
            placeholder="Leave as they are",
            required=False,
            options=extra_dice,
        ),
    )
    return Form("The GM's say", GM.id(heist.id), fields)


def move_die(heist: Heist) -> Form:
    """Ask which rolled die to put on which Outcome, starting from the Outcome that fares worst."""
    outcome_by_die_index = {outcome.die_index: outcome for outcome in heist.outcomes}
    dice = {}
    for index, die in enumerate(heist.dice):
        outcome = outcome_by_die_index.get(index)
        place = f"now on {outcome.words}" if outcome else "dropped"
        dice[str(index)] = f"{die.face}, {place}"

    worst = worst_first(heist, heist.outcomes)[0]
    fields = (
        _outcome_field(heist.outcomes, default=worst),
        Field(
            "die",
            "Gets the die",
            description="A die on another Outcome swaps with it.",
            options=dice,
            has_radios=True,
        ),
    )
    return Form("Move dice", MOVE_DICE.id(heist.id), fields, for_character=heist.holder)


def spend_crit(heist: Heist, outcomes: Sequence[Outcome]) -> Form:
    description = "A goal gains one more, or a consequence inflicts one less."
    fields = (_outcome_field(outcomes, description=description),)
    return Form(
        "Spend a crit on an Effect", SPEND_CRIT.id(heist.id), fields, for_character=heist.holder
    )


def forgotten_aptitude(heist: Heist, outcomes: Sequence[Outcome]) -> Form:
    return Form("Apply a forgotten Aptitude", APTITUDE.id(heist.id), (_outcome_field(outcomes),))


def push(heist: Heist, outcomes: Sequence[Outcome], view: Seen) -> Form:
    """Say what a Push would change on each of these Outcomes, and what it may cost."""
    options = {}
    for outcome in outcomes:
        before = result_label(outcome, heist.result(outcome), view)
        after = result_label(outcome, result_after_push(heist, outcome), view)
        name = shorten(outcome.words, LONGEST_NAME_IN_CHANGE)
        options[outcome.id] = f"{name}: {before} → {after}"  # Such as "Fall: Harm 2 → Harm 1".

    fields = (
        Field("outcome", "What changes", default=outcomes[0].id, options=options, has_radios=True),
        _push_payment_field(heist, view),
    )
    return Form("Push a result one step", PUSH.id(heist.id), fields, for_character=heist.holder)


def _push_payment_field(heist: Heist, view: Seen) -> Field:
    """Build the choice between Stress and an Edge, or refuse if the roller can pay with neither.

    The cost in Stress comes from a roll of the Action's Attribute. If the sheet does not give that
    Attribute's rating, the player picks one from a list.
    """
    who = heist.holder
    options = {}
    default = None
    description = ""

    stress = stress_of(view, who)
    if not stress.is_full:
        description = f"Stress is at {stress.figures}. {PUSH_COSTS}"
        attribute = rated_attribute(view, who, heist.action)
        if attribute:
            name, rating = attribute
            options[str(rating)] = _stress_label(name, rating)
            default = str(rating)
        else:
            for rating in range(MAX_ATTRIBUTE + 1):
                options[str(rating)] = _stress_label("the Attribute", rating)

    if edge_of(view, who).points > 0:
        options[PAY_WITH_EDGE] = "An Edge, and no Stress"
    if not options:
        raise Refusal(f"{who} is at Stress {stress.figures} with no Edge, and cannot Push.")
    if len(options) == 1:
        default = next(iter(options))
    return Field(
        "pay",
        "Pay with",
        default=default,
        options=options,
        has_radios=True,
        description=description,
    )


def _stress_label(attribute: str, rating: int) -> str:
    least_cost = 0 if rating >= 2 else 1  # Only two 6s cost nothing, and that takes a rating of 2.
    return f"{least_cost} to 3 Stress: roll {attribute} with {count(rating, 'die', 'dice')}"
