"""Define what the store needs to know about an interaction."""

from dataclasses import dataclass

from bot.table.state import Actor


@dataclass(frozen=True)
class Request:
    """Where an interaction came from, and from whom."""

    interaction: int | None
    """The interaction's id, or None for something that the bot does unasked."""
    channel: int
    home: int
    """The id of the channel's own table. That is `channel`, or for a public thread its parent."""
    server: int | None
    actor: Actor
    closed_ids_to_load: tuple[str, ...] = ()
    """The ids of trackers to load even if they are closed."""
    from_private_card: bool = False
    """Whether it came from a button on a message that only the actor can see."""

    @property
    def actor_key(self) -> str:
        """The key by which the actor's requests are queued. It is the same at every table."""
        return self.actor.person.key
