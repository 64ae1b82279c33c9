"""Define the small values that trackers and journal entries are made of.

A tracker is one thing that a table keeps, such as a clock. A journal entry records one move: what a
command or button did.

These values are stored and exported as JSON, so changing a field changes the stored format.
"""

import hashlib
import json
import re
import secrets
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Annotated, Any, Literal, NamedTuple, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, PlainSerializer

from bot.table.text import MAX_NAME, bold, clean, escape, with_mentions, without_mentions

SNOWFLAKE_LIMIT = 2**63
MAX_COUNT = 10**9

_cached_clean = lru_cache(maxsize=2048)(clean)

Snowflake = Annotated[int, Field(gt=0, lt=SNOWFLAKE_LIMIT), PlainSerializer(str, when_used="json")]
"""One of Discord's ids. It is text in JSON, because many tools round numbers this large."""
Count = Annotated[int, Field(ge=0), AfterValidator(lambda count: min(count, MAX_COUNT))]
"""A number of things. One that is too large is cut down to `MAX_COUNT`, and not refused."""
Key = Annotated[str, Field(pattern=r"^[\w-]{1,40}$")]
"""What identifies a person or a tracker."""
Words = Annotated[str, Field(max_length=MAX_NAME), AfterValidator(_cached_clean)]
"""A short line of typed text, which may be empty."""
Name = Annotated[Words, Field(min_length=1)]
Tone = Literal["good", "mixed", "bad"]
Part = Literal["verdict", "words", "throw", "change", "working"]
"""A line's place on a card: the headline, a reason, dice, a changed figure, or the small print."""

# A "<", and then a look back to check that it was not "\<". Users' text is escaped in that way, so
# it cannot forge a tag. The look back comes second, since a search for a leading "<" is faster.
UNESCAPED_BRACKET = r"<(?<!\\<)"
# In these, "++" is a "+" that never backtracks.
ORDINARY_CHARACTERS = r"[^\\<>]++"  # "Ana": no backslash and no angle bracket
ESCAPED_NAME = rf"(?:\\.|{ORDINARY_CHARACTERS})++"  # "Ana \<3"
# How stored text names a member: "<@123 Ana>".
MEMBER_TAG = re.compile(rf"{UNESCAPED_BRACKET}@(?P<member>\d+) (?P<name>{ESCAPED_NAME})>")
NAMELESS_MEMBER_TAG = re.compile(rf"{UNESCAPED_BRACKET}@(\d+)>")  # "<@123>"
ESCAPED_CHARACTER = re.compile(r"\\(.)")

# Even a hidden change sets a tracker's `revision` and `changed_in` (the scene where it was made),
# and a fingerprint must not reveal such a change.
LEFT_OUT_OF_FINGERPRINTS = {"id", "revision", "changed_in"}


def new_id() -> str:
    """Return a random id, so that none is reused or gives away a count of hidden things."""
    return secrets.token_hex(8)


def short_hash(text: str, length: int = 16) -> str:
    """Return a hash that stands for a text where there is no room for it, as in a button's id."""
    return hashlib.sha256(text.encode()).hexdigest()[:length]


def stored_as(key: str) -> Any:
    """Give a field a key in stored JSON that is not its name, so the name is free to change."""
    return Field(alias=key)


class Value(BaseModel):
    """A frozen model that is stored as JSON, and refuses fields that it does not know."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        # For a field that is `stored_as` another key: code uses its name, and JSON gets the key.
        validate_by_name=True,
        serialize_by_alias=True,
    )

    def but(self, **changes: Any) -> Self:
        """Return a copy with these fields changed. Their new values are not validated."""
        # pydantic would accept a misspelt name, and the change would be silently lost.
        assert changes.keys() <= vars(self).keys(), f"no such field among {list(changes)}"
        return self.model_copy(update=changes)


class Person(Value):
    """A member as themselves, one of their characters, or an NPC."""

    key: Key
    name: Words
    member: Snowflake | None = None
    """The id of the member who plays them, or None for an NPC."""

    @classmethod
    @lru_cache(maxsize=1024)
    def of_member(cls, member: int, name: str) -> Self:
        """Return the member with this Discord id as themselves, with a key such as `m123`."""
        return cls(key=f"m{member}", name=clean(name)[:MAX_NAME], member=member)

    @property
    def is_npc(self) -> bool:
        return self.member is None

    def __str__(self) -> str:
        """Write the name for stored text: an NPC's in bold, and anyone else's as `<@123 Ana>`.

        The id lets the button Forget me erase a member without touching others of the same name.
        """
        if self.member:
            return _member_tag(self.member, self.name)
        return bold(self.name)


def without_repeats(people: Iterable[Person]) -> list[Person]:
    """List each person once. A repeated person keeps their first position, and the later name."""
    people_by_key = {person.key: person for person in people}
    return list(people_by_key.values())


@lru_cache(maxsize=2048)
def _member_tag(member: int, name: str) -> str:
    if not name:  # Someone named by a mention may never have told us their name.
        return f"<@{member}>"
    return f"<@{member} {escape(name)}>"


def members_tagged(text: str) -> list[Person]:
    """List the members whom stored text names, each under the name that it gives them."""
    members = []
    for member in NAMELESS_MEMBER_TAG.findall(text):
        members.append(Person.of_member(int(member), ""))
    for tag in MEMBER_TAG.finditer(text):
        name = ESCAPED_CHARACTER.sub(r"\1", tag["name"])
        members.append(Person.of_member(int(tag["member"]), name))
    return members


def with_bold_names(text: str) -> str:
    """Return stored text as a reader sees it: names in bold, and typed mentions as mentions."""
    if "<" not in text:
        return text
    text_with_names = MEMBER_TAG.sub(_bold_name_of, text)
    return with_mentions(text_with_names)


def _bold_name_of(tag: re.Match[str]) -> str:
    name = without_mentions(tag["name"])  # A name such as "<@123>" must not pass for that member.
    return f"**{name}**"


class Audience(NamedTuple):
    """Whoever will read a message. They, and not whoever acts, decide which secrets it shows."""

    gm: bool = False
    member: int | None = None
    """The one member who reads it, if it is private."""
    scene: int | None = None
    """The scene that they read in. A filtered view of the table (`Seen`) fills this in."""
    has_open_sheets: bool = False
    """Whether the house rules let players read each other's sheets. `Seen` fills this in."""

    def may_read_sheet_of(self, who: Person) -> bool:
        """Whether they may read someone's sheet, with its macros and tracks."""
        if self.gm:
            return True
        if who.is_npc:
            return False
        return self.has_open_sheets or who.member == self.member


PLAYERS = Audience()
"""All the players at once: the audience of a public message."""


class Line(Value):
    """One piece of what a move said, in Markdown. The reply and the history both show it."""

    text: Annotated[str, Field(max_length=8000)]
    part: Part = "words"
    """Its place on a card. Some moves have no "verdict" line."""
    tone: Tone | None = None
    secret: bool = False
    reader: Snowflake | None = None
    """A member who may read it although it is secret."""
    member: Snowflake | None = None
    """The member whose note it is, or whose sheet it tells of. Forget me removes the line."""
    survives_undo: Annotated[bool, stored_as("final")] = False
    """Whether it stays true even if its entry is undone."""

    def is_for(self, audience: Audience) -> bool:
        """Whether the audience may read this line. An empty line is for nobody."""
        if not self.text:
            return False
        if not self.secret or audience.gm:
            return True
        return self.reader is not None and self.reader == audience.member


def leading_line(lines: Sequence[Line]) -> Line:
    """Return the line that best sums up an entry: the first verdict, or else the first line.

    A line that `survives_undo`, such as a GM's appointment, is a side effect, so it is chosen last.
    """
    verdicts = [line for line in lines if line.part == "verdict"]
    candidates = verdicts or lines
    for line in candidates:
        if not line.survives_undo:
            return line
    return candidates[0]


V = TypeVar("V", bound=Value)


def rewrite(value: V, change: Callable[[Any], Any]) -> V:
    """Apply `change` to every part of the value, innermost first, and to the keys of its dicts."""
    result: V = _rewrite_part(value, change)
    return result


def _rewrite_part(part: Any, change: Callable[[Any], Any]) -> Any:
    if isinstance(part, Value):
        # A model iterates over the names and values of its fields.
        fields = {name: _rewrite_part(value, change) for name, value in part}
        return change(part.but(**fields))
    collection_type = type(part)
    # Not `isinstance`, since a named tuple cannot be built from one iterable.
    if collection_type in (tuple, list, set, frozenset):
        items = collection_type(_rewrite_part(item, change) for item in part)
        return change(items)
    if isinstance(part, dict):
        rewritten = {}
        for key, value in part.items():
            new_key = _rewrite_part(key, change)
            rewritten[new_key] = _rewrite_part(value, change)
        return change(rewritten)
    return change(part)


def fingerprint(*facts: object) -> str:
    """Hash the facts that a card shows, so that a press on it can tell if they have changed.

    Pass figures, ids and stored values, as the card's readers may see them. Never pass the bot's
    own sentences, since rewording one would put every sent button out of date.
    """
    return short_hash(json.dumps(facts, default=_fields_for_fingerprint))


def _fields_for_fingerprint(value: Value) -> dict[str, Any]:
    # Without defaults, so that adding a field changes no fingerprint.
    return value.model_dump(mode="json", exclude=LEFT_OUT_OF_FINGERPRINTS, exclude_defaults=True)
