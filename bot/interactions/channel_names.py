"""Know a channel's name even where the bot may not view it.

Discord's gateway (its websocket) lists such a channel under `HIDDEN_NAME`. An interaction carries
the true name, but discord.py drops that in favour of its cached channel. So the name is read from
the raw websocket message, or *frame*, that brought the interaction.
"""

import json
from collections import deque

import discord

HIDDEN_NAME = "___hidden___"
FRAMES_KEPT = 100
PAYLOAD_KEY = "d"  # Where a frame has its event's data.


class ChannelNames:
    """Keeps the latest interactions' raw JSON frames, and parses them only if a name is needed."""

    def __init__(self) -> None:
        self._frames: deque[str] = deque(maxlen=FRAMES_KEPT)

    def keep_if_interaction(self, frame: str) -> None:
        """The bot calls this with every frame that the gateway sends."""
        if '"INTERACTION_CREATE"' in frame:
            self._frames.append(frame)

    def of(self, interaction: discord.Interaction[discord.Client]) -> str | None:
        """Return the name of the interaction's channel, if it has one that can be known."""
        name: str | None = getattr(interaction.channel, "name", None)
        if name == HIDDEN_NAME:
            return self._from_frame(str(interaction.id))
        return name

    def _from_frame(self, interaction_id: str) -> str | None:
        for frame in reversed(self._frames):
            payload = json.loads(frame)[PAYLOAD_KEY]
            if payload.get("id") == interaction_id:
                name: str | None = payload["channel"].get("name")
                return name
        return None
