"""What the store needs to know about an interaction."""

from dataclasses import dataclass

from bot.table.state import Actor


@dataclass(frozen=True)
class Request:
    """Where an interaction came from, and from whom."""

    interaction: int | None
    channel: int
    home: int
    """The channel's own table: itself, or for a public thread its parent."""
    server: int | None
    actor: Actor
    needs: tuple[str, ...] = ()
    """Trackers to load even if they are closed."""
    from_private_card: bool = False

    @property
    def sender(self) -> str:
        """Who gets one fair share of the store, at however many tables they play."""
        return self.actor.person.key
