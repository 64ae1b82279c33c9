"""Define the ways in which a move says no. Messages are Markdown, with users' text escaped."""

from collections.abc import Sequence
from dataclasses import dataclass


class Offer:
    """A next step that a move or a refusal offers. A manifest's `offers` gives it its buttons."""


class Refusal(Exception):
    """A refusal says in private what was wrong and what to type. Nothing has changed."""

    def __init__(self, message: str, *offers: Offer) -> None:
        self.message = message
        self.offers = offers

    def __str__(self) -> str:
        return self.message


class NotFound(Refusal):
    """This refusal says that no open tracker has the name."""


@dataclass(frozen=True)
class BecomeGm(Offer):
    """This offer lets the actor become a table's first GM."""


class NoGm(Refusal):
    """This refusal says that only a GM may do that, and offers to make the actor the first."""

    def __init__(self, act: str) -> None:
        super().__init__(f"Only a GM can {act}, and this table has none yet.", BecomeGm())


class NeedsAgreement(Refusal):
    """The actor would become the first GM where others have played. The table is asked instead."""

    def __init__(self) -> None:
        super().__init__("Another player must agree before you are the GM here.")


@dataclass(frozen=True)
class ChooseTable(Offer):
    """This offer lets a private thread play at its channel's table, or at one of its own."""


class UnknownNames(Refusal):
    """This asks for names to be looked up in the server. The move is then made again."""

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__("I could not look those names up. Try again, or use mentions.")
        self.names = names
