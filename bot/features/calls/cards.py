"""Build the card and the form of a call, which is a roll that a GM asks for.

Calling a `Button`, as in `CLOSE(call.id)`, makes one that carries those arguments in its id.
"""

from bot.cards.buttons import Button, ButtonRow
from bot.cards.parts import Card, Form
from bot.cards.words import join_lines
from bot.features.calls.moves import ANYONE_MAY_ROLL
from bot.features.calls.trackers import Call
from bot.features.ratings.cards import number_form
from bot.features.tracks.trackers import is_tracked_by_anyone
from bot.table.rights import MissingInput
from bot.table.rollers import rollers_of
from bot.table.seen import Seen

ROLL = Button("call.roll", label="Roll", style="primary")
ROLL_FORM = Button("call.roll.form")  # It is never shown: it only gives the form its id.
CLOSE = Button("call.close", label="Close")
RESULTS = Button("call.results", label="Results")

# The id of a Roll button says whether the roll spends a point, such as Willpower.
SPEND_POINT = "spend"
SPEND_NOTHING = "plain"


def call_card(call: Call, view: Seen) -> Card:
    answer_rows = [str(answer) for answer in call.answers]
    body = join_lines(*answer_rows)
    footer = call.target_text(view)
    results_buttons: ButtonRow = ()
    if call.secrecy:  # The card hides the results, so a GM reads them in private.
        results_buttons = (RESULTS(call.id),)

    if call.closed:
        body = body or "Nobody rolled."
        return Card(body=body, footer=footer, rows=(results_buttons,), colour="grey")

    anyone_may_roll = not call.called  # The GM named nobody.
    if anyone_may_roll:
        body = join_lines(body, ANYONE_MAY_ROLL)
    gm_buttons = (CLOSE(call.id), *results_buttons)
    return Card(
        body=body,
        footer=footer,
        rows=(_roll_buttons(call, view), gm_buttons),
        # The body then says who is awaited, so no "Waiting for …" line need be added.
        body_names_first_wait=anyone_may_roll,
    )


def _roll_buttons(call: Call, view: Seen) -> ButtonRow:
    """Return Roll, and a button such as With Willpower if anyone has that track to spend."""
    buttons = [ROLL(call.id, SPEND_NOTHING)]
    dice_rules = rollers_of(view).get(call.game)
    if dice_rules and dice_rules.spendable:
        track_name = dice_rules.spendable.track_name
        if is_tracked_by_anyone(view, track_name):
            label = f"With {track_name}"
            buttons.append(ROLL(call.id, SPEND_POINT, label=label, style="secondary"))
    return tuple(buttons)


def roll_form(missing: MissingInput, call_id: str, spending: str) -> Form:
    """Build the form that asks for a number that the roll needs and the bot does not know.

    `spending` is the pressed button's `SPEND_POINT` or `SPEND_NOTHING`.
    """
    if missing.who:  # It is known which character rolls.
        form_id = ROLL_FORM.id(call_id, spending, missing.who.key)
    else:
        form_id = ROLL_FORM.id(call_id, spending)
    return number_form(missing, form_id)
