"""List Storyteller's buttons on the panel of `/play`.

Each opens a form for the options in `asks`, and runs its `command` with the answers. In the form,
`Ticks` makes checkboxes, `Members` a menu of members, and `NameOf` a menu of the open clocks or
actions. `place` makes a button the game's Roll, or puts it on the panel itself. With no `place`, it
is listed behind Start.
"""

from bot.features.clocks.trackers import Clock
from bot.games.storyteller.house import HOUSE
from bot.games.storyteller.trackers.extended import Extended
from bot.interactions.shortcuts import Members, NameOf, Shortcut, Ticks

SHORTCUTS = [
    Shortcut(
        label=HOUSE.title,
        command="wod",
        asks=[
            "pool",
            "difficulty",
            Ticks(("specialty", "willpower")),
            "task",
            NameOf("clock", Clock),
        ],
        place="roll",
        game=HOUSE.key,
    ),
    Shortcut(
        label="Extended action",
        command="extended start",
        asks=["name", "goal", "pool", "difficulty", NameOf("clock", Clock)],
    ),
    Shortcut(
        label="Team",
        command="teamwork start",
        asks=["name", Members("members"), NameOf("toward", Extended), "pool", "difficulty"],
    ),
    Shortcut(
        label="Contest", command="resisted start", asks=["name", "opponent", "npc", "pool", "goal"]
    ),
    Shortcut(
        label="Amend",
        command="amend",
        asks=["difficulty", "dice", "specialty", "willpower", "entry"],
        place="panel",
        is_for_gms=True,
    ),
]
