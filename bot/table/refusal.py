"""Define the exceptions with which a command is refused, and the buttons that they may offer.

The *actor* is whoever used the command. Messages are Markdown, with users' text escaped.
"""

from collections.abc import Sequence
from dataclasses import dataclass


class Offer:
    """A next step, such as Try again, that a reply or a refusal offers as a button.

    Each subclass is listed in a package's `Manifest.offers`, with a function to make its buttons.
    """


class Refusal(Exception):
    """Tells the actor in private what was wrong and what to type. Nothing is saved."""

    def __init__(self, message: str, *offers: Offer) -> None:
        self.message = message
        self.offers = offers

    def __str__(self) -> str:
        """Return the present `message`, since code that catches a refusal may add to it."""
        return self.message


class NotFound(Refusal):
    """Nothing that is in play at the table has the name that was typed."""


@dataclass(frozen=True)
class BecomeGm(Offer):
    """Lets the actor become a table's first GM."""


class NoGm(Refusal):
    """Only a GM may do that, and the table has none. It offers to make the actor the first."""

    def __init__(self, act: str) -> None:
        super().__init__(f"Only a GM can {act}, and this table has none yet.", BecomeGm())


class NeedsAgreement(Refusal):
    """The actor would become the first GM where others have played, so one of them must agree."""

    def __init__(self) -> None:
        super().__init__("Another player must agree before you are the GM here.")


@dataclass(frozen=True)
class ChooseTable(Offer):
    """Lets a private thread play at its channel's table, or at one of its own."""


class UnknownNames(Refusal):
    """These names must be looked up among the server's members. The command is then run again."""

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__("I could not look those names up. Try again, or use mentions.")
        self.names = names
