"""Make secret the old lines that tell of a sheet, a secret call or an NPC whom nobody has met.

The patterns are the sentences of releases 1.0 to 1.2. No text is dropped: it stays for the GMs.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from bot.upgrades import Json

NAME = r"(?:\\.|[^\\>])*+"
BOLD = r"\*\*(?:\\.|[^\\*])++\*\*"
ACTOR = rf"<@\d+ {NAME}>"
OWNER = rf"(?P<who><@(?P<owner>\d+) {NAME}>)"
# An undo quotes the first line of its entry.
OPENING = rf"^(?P<opening>(?:{ACTOR} undid entry \S+ )?{ACTOR})"
ROW = r"^(?:- )?(?:Now|Gone|Gone too): "


class Redaction(NamedTuple):
    """What a line looks like, and what players may still read of it."""

    pattern: re.Pattern[str]
    public: str = ""


def _redaction(pattern: str, public: str = "") -> Redaction:
    return Redaction(re.compile(pattern, re.DOTALL), public)


MACRO = _redaction(
    rf"{OPENING} (?P<verb>saved|removed) the macro {BOLD} (?P<to>for|from) {OWNER}",
    r"\g<opening> \g<verb> a macro \g<to> \g<who>.",
)
OF_SHEETS = (
    _redaction(
        rf"{OPENING} (?:changed|updated) the sheet of {OWNER}: ",
        r"\g<opening> updated the sheet of \g<who>.",
    ),
    _redaction(
        rf"^(?P<undo>{ACTOR} undid entry \S+ )?{OWNER} updated their sheet: ",
        r"\g<undo>\g<who> updated their sheet.",
    ),
    MACRO,
    _redaction(
        rf"{OPENING} (?:set|removed) Contingency \({BOLD}\) \d+ for {OWNER}",
        r"\g<opening> changed a Contingency of \g<who>.",
    ),
    _redaction(rf"(?:{ROW}|^(?:- )?)(?:Contingency \({BOLD}\) \d+ for|Macros of) {OWNER}"),
    _redaction(rf"{ROW}{OWNER}: "),
)
NEW_SHEET = re.compile(rf"{OWNER} now (?:has a sheet|plays )")

CALL = re.compile(rf"(?P<call>{ACTOR} calls for {BOLD})(?P<rest>.*)", re.DOTALL)
CALL_WITH_NOTE = re.compile(rf"(A call for {BOLD}), “.*”(?=: \d)")
TARGET = re.compile(r"(?:difficulty|target) \d+$")

PRIVATE_ROLL = " made a secret roll (private)."
PLAYED_BY = re.compile(r"\(played by <@(\d+) ")

SET_ON_NPC = re.compile(
    r"(?: on | for |Stress of |Edge of | put |^(?:- )?)\*\*(?P<name>(?:\\.|[^\\*])++)\*\*"
    r"(?: \(hinders|, with |: \d|: Stress | in \w+ Peril)"
)
ESCAPE = re.compile(r"\\(.)")


class Npcs:
    """The NPCs that have sheets, with the scenes in which each has appeared."""

    def __init__(self, trackers: Iterable[Json]) -> None:
        sheets = (each for each in trackers if each["kind"] == "npc")
        self._appeared_in = {each["name"]: each.get("appeared_in", []) for each in sheets}

    def is_unmet_in(self, text: str, scene: str | None) -> bool:
        """Tell whether a line sets something on an NPC whom that scene has never met."""
        for found in SET_ON_NPC.finditer(text):
            name = ESCAPE.sub(r"\1", found["name"])
            if name in self._appeared_in and scene not in self._appeared_in[name]:
                return True
        return False


def private_lines(entry: Json, npcs: Npcs) -> list[Json]:
    """Return an entry's lines, with each for the readers whom release 2.0 would give it."""
    lines: list[Json] = []
    for line in _with_call_hidden(_with_new_sheet_hidden(entry["lines"])):
        if line.get("secret"):
            lines.append(line)
        elif npcs.is_unmet_in(line["text"], entry.get("scene")):
            lines.append(_secret(line))
        else:
            lines += _redacted(line)
    saved = MACRO.pattern.match(entry["lines"][0]["text"])
    if saved:  # Its roll was kept as a note.
        lines = [_of_sheet(x, saved["owner"]) if x.get("member") else x for x in lines]
    if any(line["text"].endswith(PRIVATE_ROLL) for line in lines):
        lines = _read_by(lines, entry["actor"].get("member"))
    return lines


def with_readers_mended(tracker: Json) -> Json:
    """Give a private roll that a GM made for a character to that GM, and not to its player."""
    if tracker["kind"] != "secret-roll":
        return tracker
    for line in tracker["lines"]:
        gm = PLAYED_BY.search(line["text"])
        if gm:
            return tracker | {"lines": _read_by(tracker["lines"], gm[1])}
    return tracker


def _read_by(lines: list[Json], member: str | None) -> list[Json]:
    return [line | {"reader": member} if line.get("reader") else line for line in lines]


def _secret(line: Json) -> Json:
    return line | {"secret": True}


def _of_sheet(line: Json, owner: str) -> Json:
    return _secret(line) | {"reader": owner, "member": owner}


def _beside(original: Json, public: str) -> list[Json]:
    """Put a public line before the whole of it, which so stops being the verdict."""
    hidden = {"secret", "reader", "member"}
    shown = {key: value for key, value in original.items() if key not in hidden}
    whole = {key: value for key, value in original.items() if key != "part"}
    return [shown | {"text": public}, whole]


def _redacted(line: Json) -> list[Json]:
    for pattern, public in OF_SHEETS:
        found = pattern.match(line["text"])
        if found and public:
            return _beside(_of_sheet(line, found["owner"]), found.expand(public))
        if found:
            return [_of_sheet(line, found["owner"])]
    without_note = CALL_WITH_NOTE.sub(r"\1", line["text"])
    if without_note != line["text"] and not line.get("member"):
        return _beside(_secret(line), without_note)
    return [line]


def _with_new_sheet_hidden(lines: list[Json]) -> list[Json]:
    """Hide the bare list of ratings that 1.2 put after "now plays", as a second verdict."""
    owner = None
    hidden = []
    for line in lines:
        is_list = line.get("part") == "verdict" and not line["text"].startswith("<@")
        if owner and is_list and not line.get("secret"):
            line = _of_sheet(line, owner)
        new_sheet = NEW_SHEET.match(line["text"])
        if new_sheet:
            owner = new_sheet["owner"]
        hidden.append(line)
    return hidden


def _with_call_hidden(lines: list[Json]) -> list[Json]:
    """Hide a secret call's note, and a blind one's target. 1.1 did not say which calls were."""
    calls = (CALL.match(line["text"]) for line in lines)
    call = next(filter(None, calls), None)
    if call is None or not call["rest"]:
        return lines
    may_be_blind = call["rest"] != " (private)"
    hidden = []
    for line in lines:
        if line.get("member") or (may_be_blind and TARGET.match(line["text"])):
            hidden.append(_secret(line))
        elif line["text"] == call[0] and call["rest"].startswith(" at "):
            hidden += _beside(_secret(line), f"{call['call']}.")
        else:
            hidden.append(line)
    return hidden
