"""Ways to say no. Their messages are Markdown, with users' text already escaped."""

from collections.abc import Sequence


class Refusal(Exception):
    """Says what was wrong and what to type. Always private, and nothing has changed."""

    def __init__(self, message: str, *offers: object) -> None:
        self.message = message
        self.offers = offers
        """Ways on from here. A manifest's `offers` gives each its buttons."""

    def __str__(self) -> str:
        return self.message


class NotFound(Refusal):
    """No open tracker has that name."""


class EmptySeat:
    """The offer to become a table's first GM."""


class NoGm(Refusal):
    """Needs a GM at a table that never had one, but should not make one by accident."""

    def __init__(self, act: str) -> None:
        super().__init__(f"Only a GM can {act}, and this table has none yet.", EmptySeat())


class UnknownNames(Refusal):
    """The move needs to know whether the server has members of these names. It is then rerun."""

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__("I could not look those names up. Try again, or use mentions.")
        self.names = names
