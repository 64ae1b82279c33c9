"""Gather from old entries who has played in each place, and who has only been named there."""

import re
from collections import defaultdict

from bot.upgrades import Json

# A member in stored text: `<@123 Ana>` or `<@123>`.
UNESCAPED_START = r"<(?<!\\<)@"  # `<@`, but not `\<@`
MEMBER_ID = r"[1-9][0-9]{0,18}+"  # `123`. The `+` keeps the search from backtracking.
ESCAPED_NAME = r"(?:\\.|[^\\>])*+"  # `Ana` or `A\>B`: all up to the first unescaped `>`
TAG = re.compile(f"{UNESCAPED_START}(?P<member>{MEMBER_ID}) ?(?P<name>{ESCAPED_NAME})>")
# A backslash, and the character that it escapes.
ESCAPE = re.compile(r"\\(.)")
# A line with this word appoints or removes a GM, which does not bring them into the scene.
APPOINTMENT = re.compile(r"\bGM\b")

OUTSIDE_SCENES = "0"
MAX_MEMBERS = 100
MAX_NAME = 80
MAX_MEMBER_ID = 2**63 - 1


class Attendances:
    """Who has played in each place, and who was only named there.

    A place is the channel id of a scene or a linked channel, or else `OUTSIDE_SCENES`.
    A move in a linked channel counts in both. Those whom it names count only in `OUTSIDE_SCENES`.
    """

    def __init__(self) -> None:
        self._players: dict[str, dict[str, None]] = defaultdict(dict)
        """By place: the ids of those who made a move. The inner dict serves as an ordered set."""
        self._names: dict[str, dict[str, str]] = defaultdict(dict)
        """By place, and then by member id: the first name that a line gave them, still escaped."""

    def record(self, entry: Json) -> None:
        """Note who made an entry, and whom it names in public. Upgrade the entry first."""
        actor = entry["actor"].get("member")
        if actor is None:  # No member made it: a timer did, say.
            return
        scene = entry.get("scene") or OUTSIDE_SCENES
        self._players[scene][actor] = None
        linked_channel = entry.get("linked")
        if linked_channel:
            self._players[linked_channel][actor] = None

        for line in entry["lines"]:
            if line.get("secret") or APPOINTMENT.search(line["text"]):
                continue
            for tag in TAG.finditer(line["text"]):
                self._names[scene].setdefault(tag["member"], tag["name"])

    def as_json(self) -> Json:
        """Return the attendances by place, in the form in which they are stored."""
        return {place: self._attendance_at(place) for place in self._players}

    def _attendance_at(self, place: str) -> Json:
        players = self._players[place]
        only_named = []
        for member, escaped_name in self._names[place].items():
            is_valid_id = int(member) <= MAX_MEMBER_ID
            if is_valid_id and member not in players:
                name = ESCAPE.sub(r"\1", escaped_name)  # Drops the backslashes.
                person = {"key": f"m{member}", "name": name[:MAX_NAME], "member": member}
                only_named.append(person)
        # If there are too many, keep those who came last.
        return {"played": list(players)[-MAX_MEMBERS:], "named": only_named[-MAX_MEMBERS:]}
