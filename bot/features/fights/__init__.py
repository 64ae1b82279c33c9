"""Keep a fight's turn order, for any game."""

from bot.cards.help_page import HelpPage
from bot.features.fights.buttons import HANDLERS
from bot.features.fights.cards import end_button, fight_card, next_button
from bot.features.fights.cog import Fights
from bot.features.fights.moves import initiative, lineup, lookup, turns
from bot.features.fights.trackers import EndFight, Fight, LastInitiativeDice, NextTurn
from bot.features.macros.moves import MacroSaved
from bot.interactions.manifest import Manifest
from bot.interactions.shortcuts import Shortcut
from bot.table.character import Deleted, GotUp, WentDown

MANIFEST = Manifest(
    order=45,  # Its place in `/help`, lowest first.
    trackers=[Fight, LastInitiativeDice],
    cards={Fight: fight_card},
    offers={NextTurn: next_button, EndFight: end_button},  # Buttons that a reply may carry.
    buttons=HANDLERS,
    cogs=[Fights],
    shortcuts=[  # Buttons in `/play` that ask for these options and then run the command.
        Shortcut("Fight", "fight start", fields=["who", "initiative", "reroll"], is_for_gms=True)
    ],
    reactions={  # What is called when another package fires one of these events.
        Deleted: lineup.drop_deleted,
        WentDown: lookup.mark_fall_or_rise,
        GotUp: lookup.mark_fall_or_rise,
        MacroSaved: initiative.check_macro,
    },
    # Called when the player whose turn it is goes away, or misses a deadline.
    skip_absent={Fight: turns.skip_absent},
    help=HelpPage.of(__name__, "fights"),
)
