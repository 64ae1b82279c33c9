"""Gather from old entries who has played, or been named, in each scene and linked channel."""

import re
from collections import defaultdict

from bot.upgrades import Json

TAG = re.compile(r"<(?<!\\<)@(?P<member>[1-9][0-9]{0,18}+) ?(?P<name>(?:\\.|[^\\>])*+)>")
ESCAPE = re.compile(r"\\(.)")
APPOINTMENT = re.compile(r"\bGM\b")
OUTSIDE_SCENES = "0"
MAX_MEMBERS = 100
MAX_NAME = 80


class Attendances:
    """By place, the members who have played there and the names of those who were only named."""

    def __init__(self) -> None:
        self._played: dict[str, dict[str, None]] = defaultdict(dict)
        self._named: dict[str, dict[str, str]] = defaultdict(dict)

    def take(self, entry: Json) -> None:
        """Take in the next entry, which has been upgraded."""
        actor = entry["actor"].get("member")
        if actor is None:
            return
        scene = entry.get("scene") or OUTSIDE_SCENES
        self._played[scene][actor] = None
        self._played[entry.get("linked") or scene][actor] = None
        for line in entry["lines"]:
            if line.get("secret") or APPOINTMENT.search(line["text"]):
                continue
            for tag in TAG.finditer(line["text"]):
                self._named[scene].setdefault(tag["member"], tag["name"])

    def as_json(self) -> Json:
        """Return them as a ledger stores them."""
        return {place: self._attendance(place) for place in self._played}

    def _attendance(self, place: str) -> Json:
        played = self._played[place]
        named = []
        for member, escaped in self._named[place].items():
            if member not in played and int(member) < 2**63:
                name = ESCAPE.sub(r"\1", escaped)[:MAX_NAME]
                named.append({"key": f"m{member}", "name": name, "member": member})
        return {"played": list(played)[-MAX_MEMBERS:], "named": named[-MAX_MEMBERS:]}
