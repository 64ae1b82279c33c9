"""Hide the old history lines that reveal a sheet, a secret call or an NPC whom nobody has met.

The patterns are the sentences of releases 1.0 to 1.2. No text is dropped: it stays for the GMs.

A call is a GM's request that players roll; a blind one hides its target number from them.
Besides its `text`, a line may have these fields:

- `secret`: only the GMs may read it, and also its `reader`, if it has one.
- `member`: whose typed note it is, or whose sheet it shows.
- `part`: its place on a card, such as "verdict" for the headline.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from bot.upgrades import Json

# The parts of the patterns below. In each, a backslash escapes the next character.
# The `Ana` of `<@123 Ana>`.
NAME = r"(?:\\.|[^\\>])*+"
# `**Cover**`
BOLD = r"\*\*(?:\\.|[^\\*])++\*\*"
# `<@123 Ana>`, who made the move.
ACTOR = rf"<@\d+ {NAME}>"
# `<@123 Vera>`, whose sheet it is. `who` is the whole tag, and `owner` the member's id.
OWNER = rf"(?P<who><@(?P<owner>\d+) {NAME}>)"
# The actor at the start of a line. An undo quotes the first line of its entry, so "<@45 Gwen> undid
# entry 8: " may come first.
OPENING = rf"^(?P<opening>(?:{ACTOR} undid entry \S+ )?{ACTOR})"
# The start of a line, with any bullet.
LINE_START = r"^(?:- )?"
# "Now: " or "- Gone: ", which start a row in which an undo says how a tracker stands.
ROW = rf"{LINE_START}(?:Now|Gone|Gone too): "


class Redaction(NamedTuple):
    """A pattern for lines to hide, and the text that players get in their place."""

    pattern: re.Pattern[str]
    public: str = ""
    """A template for `Match.expand`. If it is empty, players read nothing of the line."""


def _redaction(pattern: str, public: str = "") -> Redaction:
    return Redaction(re.compile(pattern, re.DOTALL), public)


# "<@123 Ana> saved the macro **punch** for <@123 Vera>."
MACRO = _redaction(
    rf"{OPENING} (?P<verb>saved|removed) the macro {BOLD} (?P<to>for|from) {OWNER}",
    r"\g<opening> \g<verb> a macro \g<to> \g<who>.",
)
SHEET_REDACTIONS = (
    # "<@123 Ana> changed the sheet of <@123 Vera>: Str 3, Dex 2."
    _redaction(
        rf"{OPENING} (?:changed|updated) the sheet of {OWNER}: ",
        r"\g<opening> updated the sheet of \g<who>.",
    ),
    # "<@123 Ana> updated their sheet: Auspex 4."
    _redaction(
        rf"^(?P<undo>{ACTOR} undid entry \S+ )?{OWNER} updated their sheet: ",
        r"\g<undo>\g<who> updated their sheet.",
    ),
    MACRO,
    # "<@123 Ana> set Contingency (**Cover**) 3 for <@123 Vera>, with Sniper."
    _redaction(
        rf"{OPENING} (?:set|removed) Contingency \({BOLD}\) \d+ for {OWNER}",
        r"\g<opening> changed a Contingency of \g<who>.",
    ),
    # "Now: Macros of <@123 Vera>: punch", or "- Contingency (**Cover**) 3 for <@123 Vera>"
    _redaction(rf"(?:{ROW}|{LINE_START})(?:Contingency \({BOLD}\) \d+ for|Macros of) {OWNER}"),
    # "Now: <@123 Vera>: Stress 3/6"
    _redaction(rf"{ROW}{OWNER}: "),
)
# "<@123 Ana> now has a sheet.", or "<@123 Ana> now plays <@123 Vera>."
NEW_SHEET = re.compile(rf"{OWNER} now (?:has a sheet|plays )")

# "<@45 Gwen> calls for **3**", and then any `details`, such as " (blind)" or " at difficulty 7".
CALL = re.compile(rf"(?P<call>{ACTOR} calls for {BOLD})(?P<details>.*)", re.DOTALL)
# In a wrap-up: "A call for **3**, “spot the killer”: 0/2 rolled". The group ends before the note.
CALL_WITH_NOTE = re.compile(rf"(A call for {BOLD}), “.*”(?=: \d)")
# "difficulty 6", or "target 12"
TARGET = re.compile(r"(?:difficulty|target) \d+$")

PRIVATE_ROLL = " made a secret roll (private)."
# "(played by <@45 Gwen>)". `gm` is that member's id.
PLAYED_BY = re.compile(r"\(played by <@(?P<gm>\d+) ")

# A bold `name`, with the words before and after it that show that something was set on them:
#   "set **Fog** 2 on **Assassin** (hinders their own checks)"
#   "set Contingency (**Fog**) 3 for **Assassin**, with Sniper"
#   "set the Stress of **Assassin**: 0/6 → 5/6", or the same for their Edge
#   "put **Assassin** in Great Peril"
#   "- **Assassin**: Stress 0 → 5/6"
SET_ON_NPC = re.compile(
    rf"(?: on | for |Stress of |Edge of | put |{LINE_START})"
    r"\*\*(?P<name>(?:\\.|[^\\*])++)\*\*"  # A star inside the name is escaped.
    r"(?: \(hinders|, with |: \d|: Stress | in \w+ Peril)"
)
# A backslash, and the character that it escapes.
ESCAPE = re.compile(r"\\(.)")


class Npcs:
    """The NPCs that have sheets, with the scenes in which each has appeared."""

    def __init__(self, trackers: Iterable[Json]) -> None:
        self._scenes_by_name: dict[str, list[str | None]] = {}
        for tracker in trackers:
            if tracker["kind"] == "npc":
                self._scenes_by_name[tracker["name"]] = tracker.get("appeared_in", [])

    def is_about_unmet_npc(self, text: str, scene: str | None) -> bool:
        """Whether a line sets something on an NPC whom that scene has never met."""
        for match in SET_ON_NPC.finditer(text):
            name = ESCAPE.sub(r"\1", match["name"])
            if name in self._scenes_by_name and scene not in self._scenes_by_name[name]:
                return True
        return False


def lines_with_secrets_hidden(entry: Json, npcs: Npcs) -> list[Json]:
    """Return an entry's lines, with those made secret that release 2.0 would not show to all."""
    lines = _with_new_sheet_hidden(entry["lines"])
    lines = _with_call_hidden(lines)
    lines = _with_npcs_and_sheets_hidden(lines, npcs, entry.get("scene"))

    first_line = entry["lines"][0]
    macro_change = MACRO.pattern.match(first_line["text"])
    if macro_change:  # The entry's note holds the macro's dice, which are part of the sheet.
        lines = _with_notes_hidden(lines, macro_change["owner"])

    is_private_roll = any(line["text"].endswith(PRIVATE_ROLL) for line in lines)
    if is_private_roll:  # Whoever rolled may read it, and not the character's player.
        lines = _with_reader(lines, entry["actor"].get("member"))
    return lines


def with_reader_corrected(tracker: Json) -> Json:
    """If a GM made a private roll for a character, make the GM its reader, and not the player."""
    if tracker["kind"] != "secret-roll":
        return tracker
    for line in tracker["lines"]:
        played_by = PLAYED_BY.search(line["text"])
        if played_by:
            return tracker | {"lines": _with_reader(tracker["lines"], played_by["gm"])}
    return tracker


def _with_reader(lines: list[Json], member: str | None) -> list[Json]:
    """Make this member the `reader` of each line that already has a reader."""
    new_lines = []
    for line in lines:
        if line.get("reader"):
            line = line | {"reader": member}
        new_lines.append(line)
    return new_lines


def _for_gms(line: Json) -> Json:
    return line | {"secret": True}


def _for_owner_and_gms(line: Json, owner: str) -> Json:
    """Hide a line about a sheet. As its `member`, the owner can remove it with Forget me."""
    return _for_gms(line) | {"reader": owner, "member": owner}


def _with_public_version(secret_line: Json, public_text: str) -> list[Json]:
    """Return a new public line and then the secret line. Only the public one keeps the `part`."""
    privacy_fields = ("secret", "reader", "member")
    public_line = {key: value for key, value in secret_line.items() if key not in privacy_fields}
    public_line["text"] = public_text
    line_without_part = {key: value for key, value in secret_line.items() if key != "part"}
    return [public_line, line_without_part]


def _with_new_sheet_hidden(lines: list[Json]) -> list[Json]:
    """Hide a new sheet's ratings, which release 1.2 listed in a verdict after the announcement."""
    owner = None  # Set once a line has announced a new sheet.
    new_lines = []
    for line in lines:
        is_announcement = line["text"].startswith("<@")  # It opens with a member's tag.
        is_list_of_ratings = line.get("part") == "verdict" and not is_announcement
        if owner and is_list_of_ratings and not line.get("secret"):
            line = _for_owner_and_gms(line, owner)
        new_sheet = NEW_SHEET.match(line["text"])
        if new_sheet:
            owner = new_sheet["owner"]
        new_lines.append(line)
    return new_lines


def _with_call_hidden(lines: list[Json]) -> list[Json]:
    """Hide a secret call's note, and a blind one's target.

    Release 1.1 did not mark secret calls, so every call with `details` is treated as one.
    """
    call = _find_call(lines)
    if call is None or not call["details"]:
        return lines
    call_text = call.group()  # The whole line. `call["call"]` is the part before the details.
    may_be_blind = call["details"] != " (private)"
    states_target = call["details"].startswith(" at ")  # As in " at difficulty 7".

    new_lines = []
    for line in lines:
        is_note = line.get("member")  # A note names the member who typed it.
        is_blind_target = may_be_blind and TARGET.match(line["text"])
        if is_note or is_blind_target:
            new_lines.append(_for_gms(line))
        elif line["text"] == call_text and states_target:
            text_without_target = f"{call['call']}."
            new_lines += _with_public_version(_for_gms(line), text_without_target)
        else:
            new_lines.append(line)
    return new_lines


def _find_call(lines: list[Json]) -> re.Match[str] | None:
    for line in lines:
        call = CALL.match(line["text"])
        if call:
            return call
    return None


def _with_npcs_and_sheets_hidden(lines: list[Json], npcs: Npcs, scene: str | None) -> list[Json]:
    new_lines = []
    for line in lines:
        if line.get("secret"):
            new_lines.append(line)
        elif npcs.is_about_unmet_npc(line["text"], scene):
            new_lines.append(_for_gms(line))
        else:
            new_lines += _redact(line)
    return new_lines


def _redact(line: Json) -> list[Json]:
    """Hide a line that shows a sheet or a call's note. Return any other line as it is.

    If players may read a part of the line, a public version comes before the secret one.
    """
    for redaction in SHEET_REDACTIONS:
        match = redaction.pattern.match(line["text"])
        if not match:
            continue
        secret_line = _for_owner_and_gms(line, match["owner"])
        if redaction.public:
            return _with_public_version(secret_line, match.expand(redaction.public))
        return [secret_line]

    text_without_note = CALL_WITH_NOTE.sub(r"\1", line["text"])
    is_typed_note = line.get("member")  # A member's own words may look like such a line.
    if text_without_note != line["text"] and not is_typed_note:
        return _with_public_version(_for_gms(line), text_without_note)
    return [line]


def _with_notes_hidden(lines: list[Json], owner: str) -> list[Json]:
    """Hide each note, which is a line with a `member`, from all but a sheet's owner and the GMs."""
    new_lines = []
    for line in lines:
        if line.get("member"):
            line = _for_owner_and_gms(line, owner)
        new_lines.append(line)
    return new_lines
