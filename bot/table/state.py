"""What a move starts from, and what it leaves."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple, Self

from bot.table.games import Games
from bot.table.journal import Change, Entry
from bot.table.tracker import Quota, Tracker, View
from bot.table.values import Audience, Count, Line, Person, Snowflake, Value

ROSTER = 100


@dataclass(frozen=True)
class Actor:
    """Who acts, and what Discord has told us about the people whom they name."""

    person: Person
    roles: frozenset[int] = frozenset()
    manages_channel: bool = False
    manages_server: bool = False
    mentioned: Mapping[int, str] = field(default_factory=dict)
    bots: frozenset[int] = frozenset()
    """Those among the mentioned that are no people."""
    found: Mapping[str, tuple[Person, ...] | None] = field(default_factory=dict)
    """The server's members by folded name, for names that were looked up; None if that failed."""


class Gms(Tracker):
    """Exists from the moment that the table has had a GM, even if no seat is left."""

    kind: str = "gms"
    seats: tuple[Person, ...] = ()
    last: Person | None = None
    """The GM who last acted, and so the one to ping."""

    noun: ClassVar[str] = "GM seats"
    quota: ClassVar[Quota | None] = None
    lasting: ClassVar[bool] = True


class Pin(Value):
    home: Snowflake
    """The channel's own table, which differs from this one while it is linked here."""
    channel: Snowflake
    message: Snowflake


class Ledger(Value):
    """A table's own bookkeeping."""

    revision: Count = 0
    """How many entries were ever written. It also orders them."""
    erased: Count = 0
    """The last revision before the table was erased or replaced. What is older awaits sweeping."""
    imported: tuple[int, int] | None = None
    """The first and last revision of imported history. They are negative, and so come before."""
    public_entries: Count = 0
    secret_entries: Count = 0
    roster: tuple[Person, ...] = ()
    """The members seen lately, so that a GM can type their names."""
    pin: Pin | None = None
    for_gm: str = ""
    """Something that went wrong unseen, for the next GM who makes a move."""

    def counting(self, actor: Person, *, secret: bool) -> tuple[Self, str]:
        """With one more entry, and that entry's label."""
        after = self.but(
            revision=self.revision + 1,
            public_entries=self.public_entries + (not secret),
            secret_entries=self.secret_entries + secret,
            roster=(actor, *(p for p in self.roster if p.key != actor.key))[:ROSTER],
        )
        return after, f"S{after.secret_entries}" if secret else str(after.public_entries)


@dataclass(frozen=True)
class State:
    id: int
    server: int | None
    """None in a DM."""
    gm_role: int | None = None
    ledger: Ledger = field(default_factory=Ledger)
    trackers: Mapping[str, Tracker] = field(default_factory=dict)


class Said(NamedTuple):
    """A line, with what only the reply needs to know about it."""

    line: Line
    headline: str | bool = False
    """Its short form for the headline, or True for the whole. Empty keeps a first line out."""
    about: str | None = None
    """The tracker on whose own card it goes."""
    confided: bool = False
    """Stays with the GMs, even if the secret roll that it is part of is revealed."""


class Offered(NamedTuple):
    offer: object
    private: bool = False


class Played(NamedTuple):
    before: State
    after: State
    audience: Audience
    """The actor, as a reader."""
    entry: Entry | None
    """None if the move only looked."""
    changes: tuple[Change, ...]
    said: tuple[Said, ...]
    whispers: tuple[Said, ...]
    shown: tuple[str, ...]
    offers: tuple[Offered, ...]
    pings: tuple[int, ...]
    is_news: bool
    """Must arrive as a new message, because an edit further up would be missed."""
    games: Games

    def view(self, state: State, audience: Audience) -> View:
        return View(state.trackers, self.games).seen_by(audience)
