"""Fill in the fields that trackers from releases 1.0 and 1.1 lack, and drop those no longer used.

A `turn` holds the several actions that a character announced for one turn: those `left` to roll,
and those `used`. Its declaration is the text that announced them, such as "kick: 5, dodge: 4".
On an action or a retry, `declared` is the dice pool. On a fighter, it is what they said they do.
All these names are the keys of the stored JSON.
"""

import re
from collections.abc import Sequence

from bot.upgrades import Json
from bot.upgrades.format_5.sheets import Sheets

USUAL_DIFFICULTY = 6
MAX_DECLARATION = 300
# The end of a list of actions, such as "kick (2 dice), dodge (1 die)".
LISTED_ACTIONS = re.compile(r"\(\d+ (?:die|dice)\)$")


class Shapes:
    """Reshapes one tracker at a time. What a tracker lacks is taken from the table as it is now."""

    def __init__(self, trackers: Sequence[Json]) -> None:
        self._sheets = Sheets(trackers)
        self._difficulty = USUAL_DIFFICULTY
        self._lacking_declaration: set[str] = set()
        """The keys of the fighters whose turn lacks the text that declared it."""
        for tracker in trackers:
            if tracker["kind"] == "house-rules":
                wod_rules = tracker.get("wod", {})
                self._difficulty = wod_rules.get("difficulty", USUAL_DIFFICULTY)
            if tracker["kind"] == "turn" and _lacks_declaration(tracker):
                self._lacking_declaration.add(tracker["holder"]["key"])

    def reshape(self, tracker: Json) -> Json:
        """Return the tracker with the fields that it must now have."""
        match tracker["kind"]:
            case "task" if tracker.get("difficulty") is None:
                return tracker | {"difficulty": self._difficulty}
            case "retry" if tracker.get("asked") is None:  # A failed roll, kept for Try again.
                return tracker | {"asked": _roll_options_of(tracker)}
            case "turn":
                return _with_texts(tracker)
            case "habits":  # What a character last used. Nothing reads its `damages`.
                return {field: value for field, value in tracker.items() if field != "damages"}
            case "fight":
                fighters = [self._without_action_list(fighter) for fighter in tracker["fighters"]]
                return tracker | {"fighters": fighters}
            case "heist":
                outcomes = [_with_bargain(outcome) for outcome in tracker["outcomes"]]
                return tracker | {"outcomes": outcomes}
        return self._sheets.respell(tracker)  # This changes only sheets and their parts.

    def _without_action_list(self, fighter: Json) -> Json:
        """Clear a fighter's `declared` if it lists the actions that their turn will now show."""
        lists_actions = LISTED_ACTIONS.search(fighter.get("declared", ""))
        if lists_actions and fighter["who"]["key"] in self._lacking_declaration:
            return fighter | {"declared": ""}
        return fighter


def reshape_reversal(reversal: Json) -> Json:
    """Convert an undo record of release 1.0, which held the whole tracker `after` the change too.

    Of that tracker, keep only its revision (under the key `left_at`) and its holder's member id.
    """
    if "after" not in reversal:
        return reversal
    before = reversal["before"]
    after = reversal["after"] or {}
    holder = after.get("holder") or {}
    tracker_id = before["id"] if before else after["id"]
    return {
        "id": tracker_id,
        "before": before,
        "left_at": after.get("revision"),
        "member": holder.get("member"),
    }


def _roll_options_of(retry: Json) -> Json:
    """Build the options of a `/wod` command that would roll the retry's pool again."""
    pool = retry["declared"]["pool"]
    typed = {"text": _unwounded_pool_text(retry["declared"])}
    for option in ("difficulty", "specialty", "auto", "no_botch"):
        if option in pool:
            typed[option] = pool[option]
    task = retry.get("task")
    if not task:
        return {"typed": typed}
    # In quotes, the name is not taken for a misspelling of another task's.
    return {"typed": typed, "task": f'"{task}"'}


def _unwounded_pool_text(declared: Json) -> str:
    """Write the size of a pool as it was before wounds took dice from it."""
    wound_penalty = declared.get("wounds", 0)
    return str(declared["pool"]["dice"] + wound_penalty)


def _lacks_declaration(turn: Json) -> bool:
    return bool(turn.get("in_fight")) and not turn.get("text")


def _with_texts(turn: Json) -> Json:
    """Give each action its pool as text, and a turn in a fight the text that declares it."""
    actions_left = []
    for action in turn.get("left", []):
        if not action.get("text"):
            action = action | {"text": _unwounded_pool_text(action["declared"])}
        actions_left.append(action)
    turn = turn | {"left": actions_left}
    if not _lacks_declaration(turn):
        return turn

    # Of an action that was used, only the name was kept.
    action_texts = list(turn.get("used", []))
    for action in actions_left:
        action_texts.append(f"{action['name']}: {action['text']}")
    declaration = ", ".join(action_texts)
    return turn | {"text": declaration[:MAX_DECLARATION]}


def _with_bargain(outcome: Json) -> Json:
    """Fill in a heist outcome's `bought`: the part of its `promised` result that a bargain gave.

    An old outcome does not record that part, so the whole result is credited to the bargain.
    """
    if outcome.get("promised") and not outcome.get("bought"):
        return outcome | {"bought": outcome["promised"]}
    return outcome
