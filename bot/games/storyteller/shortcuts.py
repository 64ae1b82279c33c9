"""List Storyteller's buttons on the panel of `/play`.

Each opens a form for the options in `fields`, and runs its `command` with the answers. In the form,
`Members` is a menu of members, and `NameOf` is a menu of the open clocks or actions.

The shortcut whose `place` is "roll" is the panel's Roll button for this game. One whose `place` is
"panel" has its own button there. The others are listed behind the Start button.
"""

from bot.features.clocks.trackers import Clock
from bot.games.storyteller.house import HOUSE
from bot.games.storyteller.trackers.extended import Extended
from bot.interactions.shortcuts import Checkboxes, Members, NameOf, Shortcut

SHORTCUTS = [
    Shortcut(
        label=HOUSE.title,
        command="wod",
        fields=[
            "pool",
            "difficulty",
            Checkboxes(("specialty", "willpower")),
            "task",
            NameOf("clock", Clock),
        ],
        place="roll",
        game=HOUSE.key,
    ),
    Shortcut(
        label="Extended action",
        command="extended start",
        fields=["name", "goal", "pool", "difficulty", NameOf("clock", Clock)],
    ),
    Shortcut(
        label="Team",
        command="teamwork start",
        fields=["name", Members("members"), NameOf("toward", Extended), "pool", "difficulty"],
    ),
    Shortcut(
        label="Contest",
        command="resisted start",
        fields=["name", "opponent", "npc", "pool", "goal"],
    ),
    Shortcut(
        label="Amend",
        command="amend",
        fields=["difficulty", "dice", "specialty", "willpower", "entry"],
        place="panel",
        is_for_gms=True,
    ),
]
