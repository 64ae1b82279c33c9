"""Ways to say no. Their messages are Markdown, with users' text already escaped."""


class Refusal(Exception):
    """Says what was wrong and what to type. Always private, and nothing has changed."""


class NoGm(Refusal):
    """Needs a GM at a table that never had one, but should not make one by accident."""

    def __init__(self, act: str) -> None:
        super().__init__(f"Only a GM can {act}, and this table has none yet.")
