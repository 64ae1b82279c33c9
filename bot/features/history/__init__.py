"""Show what happened at a table, and undo it."""

from bot.features.history.buttons import HANDLERS
from bot.features.history.cards.entries import redo_buttons, undo_buttons
from bot.features.history.cog import History
from bot.interactions.manifest import Manifest
from bot.interactions.shortcuts import Shortcut
from bot.table.undo import Redoable, Undoable

MANIFEST = Manifest(
    buttons=HANDLERS,
    cogs=[History],
    shortcuts=[  # Buttons in `/play` that ask for these options and then run the command.
        Shortcut(label="Undo", command="undo", fields=["entry"], place="panel", is_for_gms=True)
    ],
    # The buttons that a reply gets when its move offers an undo or a redo.
    offers={Undoable: undo_buttons, Redoable: redo_buttons},
)
