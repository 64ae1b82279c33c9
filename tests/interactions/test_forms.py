"""Each kind of field, from the form that is sent to the values that its handler gets."""

import pytest

from bot.cards.buttons import Button
from bot.cards.parts import TICKED, Card, Checkbox, Field, Form
from bot.interactions.modals import modal_of
from bot.interactions.presses import opens_form, shows_card
from bot.table.refusal import Refusal
from bot.table.rights import ANYONE
from tests.support.keyboard import RADIO_GROUP
from tests.support.limits import check_form

pytestmark = pytest.mark.in_memory

MENU = 3
SUBMIT = Button("set.out")
PACES = {"slow": "Slowly", "very fast": "At a run"}
GEAR = (Checkbox("rope", "Rope"), Checkbox("lamp", "Lamp"), Checkbox("map", "Map"))
FIELDS = (
    Field("quiet", "Quietly", is_checkbox=True, default=TICKED),
    Field("pace", "Pace", options=PACES, has_radios=True, required=False),
    Field("gear", "Gear", checkboxes=GEAR, default="rope,map", required=False),
    Field("with", "With", picks_member=True, most_members=3, required=False),
    Field("note", "Note", description="Why you go", required=False),
)


def _values_as_card(press):
    if "note" in press.values:
        raise Refusal("No.")
    return Card(headline=f"Got {press.values}", private=True)


@pytest.fixture
async def asked(game, ana, monkeypatch):
    """The form, opened by a borrowed button."""
    catalog = getattr(game, "catalog", None) or game.env.bot.catalog
    form = Form("Set out", SUBMIT.id(), FIELDS)
    opener = opens_form(Button("wod.again"), ANYONE, lambda table, press: form)
    monkeypatch.setitem(catalog.handlers, "wod.again", opener)
    monkeypatch.setitem(
        catalog.handlers, SUBMIT.action, shows_card(SUBMIT, ANYONE, _values_as_card)
    )
    return await ana.press(await ana("/wod pool:1", dice=[2]), "Try again")


async def test_defaults_stand(ana, asked):
    assert asked.form["components"][4]["description"] == "Why you go"
    assert "Got {'quiet': 'yes', 'gear': 'rope,map'}" in await ana.fill(asked)


async def test_each_field_comes_back_as_text(ana, ben, cy, asked):
    values = {"quiet": False, "pace": "run", "gear": ["Lamp"], "with": [ben, cy]}
    expected = {"pace": "very fast", "gear": "lamp", "with": f"{ben.id},{cy.id}"}
    assert f"Got {expected}" in await ana.fill(asked, **values)


async def test_a_refusal_quotes_only_what_was_typed(ana, asked):
    refused = await ana.fill(asked, pace="run", note="For the gold")
    assert refused.text == "No.\nYou had typed “For the gold”."


@pytest.mark.parametrize(
    ("count", "kind"), [(1, MENU), (2, RADIO_GROUP), (10, RADIO_GROUP), (11, MENU)]
)
async def test_radio_buttons_keep_to_discords_limits(count, kind):
    options = {str(number): "x" * 200 for number in range(count)}
    long = "y" * 200
    field = Field("n", long, placeholder=long, description=long, options=options, has_radios=True)
    sent = modal_of(Form("Pick", SUBMIT.id(), (field,))).to_dict()
    check_form(sent)
    assert sent["components"][0]["component"]["type"] == kind
