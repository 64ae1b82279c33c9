"""Build the card of a heist roll, for each of its stages.

One roll settles several *Outcomes*, each with an *Effect*, which is how much is at stake. First the
roller prepares it. Then the dice fall and are placed on the Outcomes, and the roller confirms.

A card's first row of buttons holds the next steps. Calling a `Button` with ids makes one for this
roll. Roll and Confirm also carry a fingerprint, a hash of what the card shows, so that a press on
an outdated card is refused.
"""

from collections.abc import Mapping

from bot.cards.buttons import Button, ButtonRow, Control
from bot.cards.parts import Card
from bot.cards.words import join_lines
from bot.games.keepers.cards.odds import outcome_odds_line
from bot.games.keepers.moves import choices, heist_text
from bot.games.keepers.moves.bargains import outcomes_to_bargain_for
from bot.games.keepers.moves.heist_text import BARGAIN_RESULTS
from bot.games.keepers.moves.improvements import could_allow_setup, improvable_outcomes
from bot.games.keepers.trackers.bargain import Bargain
from bot.games.keepers.trackers.crew import keeper_of, peril_name
from bot.games.keepers.trackers.heist import Heist
from bot.table.seen import Seen
from bot.table.text import count, join_with_dots, shorten
from rules import keepers
from rules.keepers import Source

LONGEST_NAME_ON_BUTTON = 14

ROLL = Button("heist.roll", "Roll", "primary")
ASSIST = Button("heist.assist", "Assist")
EDGE = Button("heist.edge", "Edge")
SETUP = Button("heist.setup", "Setup")
ADD_OUTCOME = Button("heist.add", "Add outcome")
IMPROVE = Button("heist.improve", "Improve")
ABILITY_DIE = Button("heist.ability", "Ability die")
CANCEL = Button("heist.cancel", "Cancel")
GM = Button("heist.gm", "GM")
WITHDRAW = Button("heist.withdraw", "Withdraw")
ALLOW_SETUP = Button("heist.allow", "Allow Setup")
PICK_ACTION = Button("heist.action", "Pick Action", "primary")
MOVE_HARM = Button("heist.harm", "Move Harm")
DECLINE_OUTCOME = Button("heist.decline")

BARGAIN = Button("heist.bargain", "Bargain")
ACCEPT_BARGAIN = Button("heist.accept", "Accept", "success")
DECLINE_BARGAIN = Button("heist.refuse", "Decline")

CONFIRM = Button("heist.confirm", "Confirm", "primary")
SWAP = Button("heist.swap", "Swap")
MOVE_DICE = Button("heist.move", "Move dice")
SPEND_CRIT = Button("heist.crit", "Spend crit")
PUSH = Button("heist.push", "Push")
APTITUDE = Button("heist.aptitude", "Aptitude")
BACK_OUT = Button("heist.back", "Back out")

TERMS = "**Effect** is how much is at stake. It starts at **Peril**, the danger you are in."
PLACING_ADVICE = {
    SPEND_CRIT: "**Spend crit**: a better Effect, for free",
    SWAP: "**Swap**: exchange the two dice, for free",
    MOVE_DICE: "**Move dice**: swap them about, for free",
    PUSH: "**Push**: a step up, for Stress or an Edge",
    BARGAIN: "**Bargain**: a better result, at the GM's price",
    APTITUDE: "**Aptitude**: a GM applies a forgotten one",
}


def heist_card(heist: Heist, view: Seen) -> Card:
    if not heist.is_open:
        return _closed_card(heist, view)

    # The fingerprint may count only the Harm that all players see, so it is taken from the stored
    # roll. The card counts any that this reader sees: Harm 1 makes one of the Effects worse.
    roll_button = ROLL(heist.id, heist.effects_fingerprint(view))
    return _open_card(heist.with_harm(view), view, roll_button)


def _open_card(heist: Heist, view: Seen, roll_button: Control) -> Card:
    if heist.awaits_action:
        card = _card_awaiting_action(heist, view)
    elif heist.stage == "before":
        card = _card_before_roll(heist, view, roll_button)
    else:
        card = _card_for_placing(heist, view)
    # The headline says whose turn it is. The flag keeps "Waiting for" from repeating it.
    card = card.but(
        headline=heist_text.headline(heist, view), colour="purple", body_names_first_wait=True
    )

    bargain = heist.open_bargain(view)
    if bargain:
        return _with_bargain(card, heist, bargain, view)
    return card


def _closed_card(heist: Heist, view: Seen) -> Card:
    """Say that the roll is over. A GM may still be able to apply an Aptitude that was forgotten."""
    card = Card(headline=f"The roll of {heist.holder} is over.")
    if choices.goals_for_late_aptitude(heist, view):
        buttons = (APTITUDE(heist.id),)
        return card.but(rows=(buttons,))
    return card


def _with_bargain(card: Card, heist: Heist, bargain: Bargain, view: Seen) -> Card:
    """Add an open bargain to the card, and make answering or pricing it the next step."""
    outcome = heist.outcome(bargain.outcome_id)
    worth = outcome.describe_worth(bargain.guaranteed_result, view)
    terms = f"{BARGAIN_RESULTS[bargain.guaranteed_result]} on {outcome} ({worth})"

    if bargain.price:
        body = join_lines(card.body, f"Bargain: {terms}, for {bargain.price.describe(view)}")
        answers = (ACCEPT_BARGAIN(heist.id, bargain.id), DECLINE_BARGAIN(heist.id, bargain.id))
        return card.but(body=body, rows=(answers, *card.rows))

    body = join_lines(card.body, f"Bargain asked: {terms}")
    bargain_button = BARGAIN(heist.id)
    other_buttons: list[Control] = []
    for row in card.rows:
        other_buttons.extend(button for button in row if button != bargain_button)
    next_step = (bargain_button,)
    return card.but(body=body, rows=(next_step, tuple(other_buttons)))


def _card_awaiting_action(heist: Heist, view: Seen) -> Card:
    """Build the card for a roll whose player has yet to pick the Action (the skill) to roll."""
    stakes = [heist_text.describe_stake(outcome, view) for outcome in heist.outcomes]
    next_step = (PICK_ACTION(heist.id),)
    other_buttons = (ADD_OUTCOME(heist.id), GM(heist.id), CANCEL(heist.id))
    return Card(body=join_lines(*stakes), rows=(next_step, other_buttons), text_behind_more=TERMS)


def _card_before_roll(heist: Heist, view: Seen, roll_button: Control) -> Card:
    odds_by_outcome = keepers.outcome_odds(heist.pool(view), heist.stakes(view))
    body_lines = []
    for outcome, odds in zip(heist.outcomes, odds_by_outcome, strict=True):
        body_lines.append(heist_text.describe_stake(outcome, view))
        body_lines.append(outcome_odds_line(outcome, odds, view))

    next_steps: ButtonRow = (roll_button,)
    if heist.unagreed_help:  # The helper must first agree to pay Stress, or withdraw.
        next_steps = (ASSIST(heist.id), WITHDRAW(heist.id), roll_button)

    peril = keeper_of(view, heist.holder).peril(view)
    return Card(
        plain_text=join_lines(
            heist_text.harm_warning(heist, view), heist_text.help_warning(heist, view)
        ),
        body=join_lines(*body_lines),
        footer=join_with_dots(*heist_text.small_print(heist, view), peril_name(peril)),
        rows=(next_steps, _preparation_buttons(heist, view)),
        text_behind_more=_advice_before_roll(heist, view),
    )


def _advice_before_roll(heist: Heist, view: Seen) -> str:
    cost = "for free"
    if heist.assist_cost:
        cost = f"for {heist.assist_cost} of the helper's Stress"
    advice = {
        ASSIST: f"**Assist**: +1 die, {cost}",
        EDGE: "**Edge**: +1 die in its place, for an Edge",
        IMPROVE: "**Improve**: a better Effect, for an Aptitude",
        ABILITY_DIE: "**Ability die**: +1 die, if an Ability gives one",
        SETUP: "**Setup**: a better Effect, if a helper rolls 4+",
        ADD_OUTCOME: "**Add outcome**: +1 die, and more at stake",
        BARGAIN: "**Bargain**: a sure result, at the GM's price",
    }
    return _explain(heist, _preparation_buttons(heist, view), advice)


def _explain(heist: Heist, on_card: ButtonRow, advice: Mapping[Button, str]) -> str:
    """Write the help behind the button More. It explains only the buttons that are `on_card`."""
    explanations = []
    for button, explanation in advice.items():
        if button(heist.id) in on_card:
            explanations.append(explanation)
    return join_lines(*explanations, TERMS)


def _preparation_buttons(heist: Heist, view: Seen) -> ButtonRow:
    """List the buttons that prepare the roll, with those most likely to be used first."""
    buttons = []
    if heist.help is None:
        buttons.append(ASSIST)
    can_improve = bool(improvable_outcomes(view, heist, Source.APTITUDE))
    if can_improve:
        buttons.append(IMPROVE)
    buttons += [SETUP, EDGE]
    has_agreed_help = heist.help and not heist.unagreed_help
    if has_agreed_help:  # Assist stays, so that a helper who spent an Edge can pay Stress instead.
        buttons += [ASSIST, WITHDRAW]
    buttons.append(ADD_OUTCOME)
    if outcomes_to_bargain_for(view, heist):
        buttons.append(BARGAIN)
    # The form of Improve offers the Ability die, so that needs a button only if Improve is absent.
    if not can_improve and not heist.ability_die:
        buttons.append(ABILITY_DIE)

    has_effect_worse_for_harm = any(outcome.is_hindered for outcome in heist.outcomes)
    if has_effect_worse_for_harm and len(heist.outcomes) > 1:  # Another Effect could take the Harm.
        buttons.append(MOVE_HARM)
    # With Allow Setup, a GM permits a Setup that the rules forbid, such as a second try.
    has_failed_setups = any(outcome.failed_setups for outcome in heist.outcomes)
    if has_failed_setups or could_allow_setup(view, heist):
        buttons.append(ALLOW_SETUP)
    buttons += [GM, CANCEL]

    controls = [button(heist.id) for button in buttons]
    return tuple(_decline_buttons(heist) + controls)


def _decline_buttons(heist: Heist) -> list[Control]:
    """Make a Decline button for each optional Outcome."""
    controls = []
    for outcome in heist.outcomes:
        if outcome.optional:
            label = f"Decline {shorten(outcome.words, LONGEST_NAME_ON_BUTTON)}"
            controls.append(DECLINE_OUTCOME(heist.id, outcome.id, label=label))
    return controls


def _card_for_placing(heist: Heist, view: Seen) -> Card:
    """Build the card for after the dice fall. Free choices come before those that have a cost."""
    next_steps = []
    other_buttons = []
    reminder = ""

    if choices.outcomes_for_crit(heist, view):
        next_steps.append(SPEND_CRIT(heist.id))
        reminder = f"{count(heist.unspent_crits, 'crit')} to spend on an Effect."

    dice_button = _button_to_move_dice(heist)
    if dice_button and choices.can_gain_by_swap(heist, view):
        next_steps.append(dice_button(heist.id))
    elif dice_button:
        other_buttons.append(dice_button(heist.id))

    next_steps.append(CONFIRM(heist.id, heist.results_fingerprint(view)))

    if choices.pushable_outcomes(heist, view):
        other_buttons.append(PUSH(heist.id))
    if outcomes_to_bargain_for(view, heist):
        other_buttons.append(BARGAIN(heist.id))

    # The roller's buttons come before those that only a GM may press: Aptitude and Cancel.
    peril = keeper_of(view, heist.holder).peril(view)
    if peril.allows_backing_out:
        other_buttons.append(BACK_OUT(heist.id))
    if improvable_outcomes(view, heist, Source.APTITUDE):
        other_buttons.append(APTITUDE(heist.id))
    if not peril.allows_backing_out:  # Only a GM may call the roll off now, with the same button.
        other_buttons.append(BACK_OUT(heist.id, label="Cancel"))

    return Card(
        plain_text=reminder,
        body=join_lines(*heist_text.placement_rows(heist, view)),
        rows=(tuple(next_steps), tuple(other_buttons)),
        text_behind_more=_explain(heist, (*next_steps, *other_buttons), PLACING_ADVICE),
    )


def _button_to_move_dice(heist: Heist) -> Button | None:
    """Return the button that rearranges the dice, or None if there is nothing to rearrange.

    Swap is used where the only choice is to exchange two dice. Move dice opens a form.
    """
    if choices.has_better_spare_die(heist):
        return MOVE_DICE
    if not choices.can_swap(heist):
        return None
    if len(heist.outcomes) == 2:
        return SWAP
    return MOVE_DICE
