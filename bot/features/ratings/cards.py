"""Build the form that asks for a number when a roll names traits that the sheet lacks."""

from bot.cards.parts import Field, Form
from bot.table.rights import MissingInput


def number_field(missing: MissingInput) -> Field:
    """Build the field that asks for one rating, or for a sum such as `Wits + Alertness`."""
    is_sum = "+" in missing.asked_about or "−" in missing.asked_about
    placeholder = "Their sum, such as 5" if is_sum else "Its rating, such as 3"
    return Field(
        "number", label=missing.asked_about, placeholder=placeholder, default=missing.last_answer
    )


def number_form(missing: MissingInput, form_id: str) -> Form:
    """Ask for the number that a sheet lacks. `missing.who` is its owner, if that is known."""
    if missing.who:
        return Form("Not on the sheet", form_id, fields=(number_field(missing),))
    # A GM pressed the button, and has not said for whom they roll, so the number may not be needed.
    # The button's handler adds a first field in which the GM picks the person.
    field = Field(
        "number", label="Their number", description="Only if their sheet lacks it", required=False
    )
    return Form("Roll on someone's behalf", form_id, fields=(field,))
