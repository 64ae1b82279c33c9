"""Build the card that gathers a call's results, and the form that Roll may open."""

from bot.cards.buttons import Button
from bot.cards.parts import Card, Field, Form
from bot.cards.words import lines
from bot.features.calls.moves import ANYONE_MAY_ROLL
from bot.features.calls.trackers import Call
from bot.features.ratings.cards import number_field
from bot.features.tracks.trackers import anyone_tracks
from bot.table.people import Missing
from bot.table.rollers import rollers_of
from bot.table.seen import Seen

ROLL = Button("call.roll", "Roll", "primary")
ROLL_FORM = Button("call.roll.form")
CLOSE = Button("call.close", "Close")
RESULTS = Button("call.results", "Results")

SPENDING, PLAINLY = "spend", "plain"


def call_card(call: Call, view: Seen) -> Card:
    card = Card(body=lines(*map(str, call.answers)), footer=call.terms(view))
    results = (RESULTS(call.id),) if call.secrecy else ()
    if call.closed:
        return card.but(body=card.body or "Nobody rolled.", rows=(results,), colour="grey")
    rolls, roller = [ROLL(call.id, PLAINLY)], rollers_of(view).get(call.game)
    if roller and roller.spends and anyone_tracks(view, track := roller.spends[0]):
        rolls.append(ROLL(call.id, SPENDING, label=f"With {track}", style="secondary"))
    return card.but(
        body=lines(card.body, "" if call.called else ANYONE_MAY_ROLL),
        rows=(tuple(rolls), (CLOSE(call.id), *results)),
        marks_turn=not call.called,
    )


def roll_form(missing: Missing, call_id: str, spending: str) -> Form:
    if missing.who:
        form_id = ROLL_FORM.id(call_id, spending, missing.who.key)
        return Form("Not on the sheet", form_id, (number_field(missing),))
    number = Field("number", "Their number", "Only if their sheet lacks it", required=False)
    return Form("Roll on someone's behalf", ROLL_FORM.id(call_id, spending), (number,))
