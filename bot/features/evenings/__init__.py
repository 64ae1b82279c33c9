"""Sum up what has changed: the GM's wrap-up of an evening's play, and each member's recap."""

from bot.features.evenings.cards import publish_button
from bot.features.evenings.cog import HANDLERS, Evenings
from bot.features.evenings.moves.wrapup_drafts import Publishing
from bot.features.evenings.trackers import WrapUp, WrapUpDraft
from bot.interactions.manifest import Manifest
from bot.interactions.shortcuts import Shortcut

MANIFEST = Manifest(
    trackers=[WrapUp, WrapUpDraft],
    # The reply that shows the GM a draft of the wrap-up gets a Publish button.
    offers={Publishing: publish_button},
    buttons=HANDLERS,
    cogs=[Evenings],
    # A button on the panel of `/play`, which asks for these options in a form and runs the command.
    shortcuts=[
        Shortcut(
            label="Wrap up",
            command="wrapup",
            fields=["changes", "note"],
            place="panel",
            is_for_gms=True,
        )
    ],
)
