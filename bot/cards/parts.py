"""Define what a message is made of, without any of Discord's types."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from bot.cards.buttons import ButtonRow, Control
from bot.table.state import Ping
from bot.table.values import Person

# Discord's limits for one form, one menu, and one group of checkboxes or radio buttons.
MAX_FIELDS = 5
MAX_OPTIONS = 25
MAX_CHECKBOXES = 10
MAX_RADIOS = 10
TICKED = "yes"
"""The value of a field that `is_checkbox`, if it is ticked. If not, it has no value."""
PERSON_FIELD = "who"
"""The name of the field in which the actor picks whom they act for."""
COLOURS = {
    "red": 0xE5484D,
    "orange": 0xF0812C,
    "yellow": 0xE2B203,
    "green": 0x30A46C,
    "teal": 0x12A5A0,
    "blue": 0x4C8DF6,
    "purple": 0x9B6DE8,
    "pink": 0xE065A8,
    "grey": 0x8B8D98,
}


@dataclass(frozen=True)
class Picture:
    """An image that is drawn by `draw(*args)`, in a thread, when its card is sent.

    It only illustrates: whatever it shows must be in the card's text too.
    """

    draw: Callable[..., bytes]
    args: tuple[Hashable, ...]
    alt: str
    small: bool = False
    """Whether it is the embed's thumbnail, and not its full-width image."""


class Card(NamedTuple):
    """One message. Its `title`, `body` and `picture` make an embed, if it has any."""

    title: str = ""
    body: str = ""
    rows: tuple[ButtonRow, ...] = ()
    """Its rows of buttons, the next step first. Later rows may be hidden until More is pressed."""
    footer: str = ""
    """The small print."""
    colour: str = "blue"
    picture: Picture | None = None
    private: bool = False
    headline: str = ""
    """The message's first line: all that a push notification shows. With none, the title serves."""
    pings: tuple[Ping, ...] = ()
    ping_line: str = ""
    """The pings as a sentence: "@Ana, your roll." `limits.fit_to_discord` fills it in."""
    plain_text: str = ""
    """What stands under the headline and the pings, outside the embed."""
    file: tuple[str, bytes] | None = None
    """An attachment's name and contents."""
    waiting_sentence: str = ""
    """The sentence "Waiting for …". It is added to the body, or else to `plain_text`."""
    more_button: Control | None = None
    """The More button, which reveals the buttons that the card hides at first."""
    text_behind_more: str = ""
    """The text that pressing More adds to the embed."""
    body_names_first_wait: bool = False
    """Whether the body says who acts first. If so, `waiting_sentence` names only the others."""
    is_record: bool = False
    """Whether it shows dice, a cost or a note. Such a message is never edited later."""
    shows_dice_as_pictures: bool = False
    """Whether its dice are shown as emoji, and not as numbers."""
    is_help: bool = False
    """Whether it is a help page, on which even a command written with options becomes a link."""

    def but(self, **changes: Any) -> "Card":
        """Return a copy with these fields changed."""
        return self._replace(**changes)


class Checkbox(NamedTuple):
    """A box to tick. The values of those ticked come back with commas between them."""

    value: str
    label: str
    description: str = ""


@dataclass(frozen=True)
class Field:
    """One question of a form. It takes text, a tick, an option, some `checkboxes`, or members."""

    name: str
    label: str
    placeholder: str = ""
    """What a text box or a menu shows while it is empty, such as an example."""
    default: str | None = None
    """Its starting value. For a menu, this is an option's value and not its label."""
    required: bool = True
    options: Mapping[str, str] = field(default_factory=dict)
    """The label of each option, by the value that comes back."""
    longest: int = 100  # characters
    picks_member: bool = False
    is_multiline: bool = False
    checkboxes: tuple[Checkbox, ...] = ()
    description: str = ""
    """The help text under its label."""
    is_checkbox: bool = False
    """Whether it is one box to tick. Discord cannot make such a field `required`."""
    has_radios: bool = False
    """Whether its `options` are radio buttons. A lone option, or too many, still make a menu."""
    most_members: int = 1
    """How many may be picked, if it `picks_member`. Their ids come back with commas between."""

    @classmethod
    def of_people(cls, name: str, label: str, people: Sequence[Person]) -> Self:
        """Make a choice among people, by their keys. The first is the default."""
        options = {who.key: who.name or "A player" for who in people[:MAX_OPTIONS]}
        return cls(name, label, default=people[0].key, options=options, has_radios=True)


@dataclass(frozen=True)
class Form:
    """Asks for up to five fields. Its `id` is that of the `Button` that handles Submit."""

    title: str
    id: str
    fields: tuple[Field, ...]
    for_character: Person | None = None
    """The character whom it is about. If they are someone else's, the title will name them."""

    def with_person_picker(self, people: Sequence[Person]) -> "Form":
        """Return the form with a first field in which the actor picks whom they act for."""
        picker = Field.of_people(PERSON_FIELD, "For", people)
        return replace(self, fields=(picker, *self.fields))
