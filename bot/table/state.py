"""Define `State`, which a move starts from, and `MoveResult`, which it produces.

A *move* is what one command or button does to a table, and it writes one *entry* in the journal.
A *tracker* is one thing that the table keeps, such as a clock.

A *linked* channel is one that plays at another channel's table. A channel's *home* is the channel
itself or, for a public thread, its parent. A *scene* is a thread or channel with trackers of its
own at a shared table, and it is identified by its channel's id.
"""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from typing import Annotated, NamedTuple, Self

from pydantic import Field

from bot.table.attendance import Attendance
from bot.table.index import TrackerIndex
from bot.table.journal import SECRET_PREFIX, Change, Entry
from bot.table.refusal import Offer
from bot.table.timers import Place, Timer
from bot.table.tracker import Tracker, Wait
from bot.table.values import Audience, Count, Line, Person, Snowflake, Value, stored_as
from bot.table.view import View

MAX_ROSTER = 100
"""How many members a table's roster remembers."""
MAX_NOTICES = 5
"""How many notices wait for the next GM. Beyond that, the oldest is dropped."""
NOWHERE = Place(channel=1, home=1)
"""A stand-in, for a `State` that is made without a place. No channel has this id."""


@dataclass(frozen=True)
class Actor:
    """Whoever makes a move, with what Discord said of the people whom they name."""

    person: Person
    roles: frozenset[int] = frozenset()
    manages_channel: bool = False
    manages_server: bool = False
    is_typed_command: bool = False
    """False for a button, which may be pressed by accident and so never makes anyone the GM.
    A command's form on the panel of `/play` counts as typed."""
    is_in_private_thread: bool = False
    mentioned: Mapping[int, str] = field(default_factory=dict)
    """The name of each member whom the command mentions, by id."""
    mentioned_bots: frozenset[int] = frozenset()
    """Those among the mentioned that are bots."""
    members_by_name: Mapping[str, tuple[Person, ...] | None] = field(default_factory=dict)
    """For each name that was looked up in the server: the members who have it, or None if the
    lookup failed. The keys are in lower case and without spaces."""

    @property
    def is_timer(self) -> bool:
        """Whether this is `TIMER_ACTOR`, and not a member."""
        return self.person.member is None


TIMER_ACTOR = Actor(Person(key="time", name="Time"))
"""The actor of timed moves, such as a clock's daily tick. It has a GM's rights."""


class Pin(Value):
    """Where the pinned board of a table or a scene is."""

    home: Snowflake
    """The home of `channel`. If that is a linked channel, it differs from the table's id."""
    channel: Snowflake
    message: Snowflake
    scene: Snowflake | None = None


class SceneLog(Value):
    """Counts a scene's entries separately (2.1, 2.2), so that the table's numbers have no gaps."""

    number: Count
    """The scene's own number: the 2 of 2.1."""
    last_entry_number: Annotated[Count, stored_as("entries")] = 0
    home: Snowflake | None = None
    """Its channel's home. None until someone plays there, since an import can name any channel."""


class Ledger(Value):
    """A table's bookkeeping: counters, pins and timers. Undo leaves it alone."""

    revision: Count = 0
    """How many entries were ever written. It also orders them."""
    public_entries: Count = 0
    secret_entries: Count = 0
    roster: tuple[Person, ...] = ()
    """The members who have played here, the latest first."""
    attendances: dict[int, Attendance] = Field(default_factory=dict)
    """Who has been where. The key is a scene's channel, a linked channel, or `OUTSIDE_SCENES`."""
    gms_by_role: tuple[Snowflake, ...] = ()
    """The members who had the GM role when they last played. They are remembered because Discord
    sends only the roles of whoever acts."""
    pins: tuple[Pin, ...] = ()
    """The pinned boards of the table and of its scenes."""
    scene_logs: Annotated[dict[int, SceneLog], stored_as("scenes")] = Field(default_factory=dict)
    """The log of each scene and linked channel, by its channel, even after it has ended."""
    timers: tuple[Timer, ...] = ()
    imported_ticks: dict[str, int] = Field(default_factory=dict)
    """By tracker id, when an imported tracker next falls due. The date waits here until someone
    plays in the tracker's scene, since a timer needs a channel to post in."""
    refusing_channels: Annotated[tuple[Snowflake, ...], stored_as("refusing")] = ()
    """Channels that refused a timed message. Each is skipped until someone plays there again."""
    notices_for_gm: Annotated[str, stored_as("for_gm")] = ""
    """Notices for the next GM who makes a move, one to a line."""

    @property
    def due_at(self) -> int | None:
        """When the first timer falls due, in Unix seconds."""
        return min((timer.due for timer in self.timers), default=None)

    @property
    def timed_at(self) -> int | None:
        """When a timer was last set. If that is in the future, the host's time was wrong."""
        return max((timer.started for timer in self.timers), default=None)

    @property
    def next_ticks(self) -> dict[str, int]:
        """By id, when each tracker that repeats, such as a daily clock, next falls due."""
        # A timer with the purpose "every" falls due at the end of each of a tracker's periods.
        repeating = [timer for timer in self.timers if timer.purpose == "every"]
        running = {timer.tracker_id: timer.due for timer in repeating}
        return self.imported_ticks | running

    def pin_of(self, scene: int | None) -> Pin | None:
        """Return a scene's pinned board, or with no scene the table's."""
        for pin in self.pins:
            if pin.scene == scene:
                return pin
        return None

    def with_pin(self, scene: int | None, pin: Pin | None) -> Self:
        """Return a copy with the scene's pin replaced, or removed if `pin` is None."""
        pins = [other for other in self.pins if other.scene != scene]
        if pin:
            pins.append(pin)
        return self.but(pins=tuple(pins))

    def with_notice_for_gm(self, notice: str) -> Self:
        """Return a copy that has this notice once, as its newest. Too many push out the oldest."""
        notices = [other for other in self.notices_for_gm.splitlines() if other != notice]
        notices.append(notice)
        return self.but(notices_for_gm="\n".join(notices[-MAX_NOTICES:]))

    def count_entry(self, *, secret: bool, scene: int | None) -> tuple[Self, str]:
        """Return a copy that has counted one more entry, and that entry's label.

        A label is like `7`, or `S3` for a secret entry, or `2.1` for the first entry of scene 2.
        """
        revision = self.revision + 1
        if secret:
            number = self.secret_entries + 1
            return self.but(revision=revision, secret_entries=number), f"{SECRET_PREFIX}{number}"
        if scene is None:
            number = self.public_entries + 1
            return self.but(revision=revision, public_entries=number), str(number)
        log = self.scene_logs[scene]
        number = log.last_entry_number + 1
        scenes = self.scene_logs | {scene: log.but(last_entry_number=number)}
        return self.but(revision=revision, scene_logs=scenes), f"{log.number}.{number}"

    def with_on_roster(self, member: Person, *, has_gm_role: bool) -> Self:
        """Return a copy with the member at the front of the roster, as the latest to play."""
        others = [other for other in self.roster if other.key != member.key]
        roster = (member, *others)
        gms_by_role = [gm for gm in self.gms_by_role if gm != member.member]
        if has_gm_role and member.member:
            gms_by_role.insert(0, member.member)
        return self.but(roster=roster[:MAX_ROSTER], gms_by_role=tuple(gms_by_role[:MAX_ROSTER]))

    def without_channel(self, home: int, table_id: int) -> Self:
        """Return a copy for when the channel `home` no longer plays at this table.

        Its timers post in the table's own channel instead. Its scenes lose their home, so they get
        no new timers until someone plays in them again.
        """
        own_place = Place(channel=table_id, home=table_id)
        timers = [
            timer.but(place=own_place) if timer.place.home == home else timer
            for timer in self.timers
        ]
        scenes = {
            scene: log.but(home=None) if log.home == home else log
            for scene, log in self.scene_logs.items()
        }
        return self.but(timers=tuple(timers), scene_logs=scenes)

    def with_scene_log(self, scene: int, home: int) -> Self:
        """Return a copy in which the scene has a number, and is known to be played in `home`."""
        log = self.scene_logs.get(scene)
        if log is None:
            last_number = max((other.number for other in self.scene_logs.values()), default=0)
            log = SceneLog(number=last_number + 1)
        return self.but(scene_logs=self.scene_logs | {scene: log.but(home=home)})


class State(NamedTuple):
    """All that the store has loaded of one table, for one move."""

    id: int
    """The id of the table's own channel."""
    server: int | None
    """The server's id, or None in a DM."""
    gm_role: int | None = None
    ledger: Ledger = Ledger()
    trackers: TrackerIndex[Tracker] = TrackerIndex()
    """The trackers of every scene."""
    place: Place = NOWHERE
    """Where the move is made."""
    generation: int = 0
    """Marks which stored trackers and entries are the table's. An erase or an import changes it."""

    @property
    def linked_channel(self) -> int | None:
        """The linked channel where the move is made, or None in the table's own."""
        if self.place.home == self.id:
            return None
        return self.place.home


class SpokenLine(NamedTuple):
    """A line of a move's text, with details that the reply needs and the journal does not store."""

    line: Line
    tracker_id: str | None = None
    """The id of the tracker on whose own card it goes."""
    is_for_gms_only: bool = False
    """Whether it stays with the GMs even if its secret roll is revealed."""
    in_reply: bool = True
    """False for a line that goes only into the history."""


class PingRequest(NamedTuple):
    """Asks for a ping. It becomes a `Ping` once it is known which member, or GM, must act."""

    wait: Wait
    tracker_id: str | None = None
    """The id of the tracker on whose card the ping goes."""


class Ping(NamedTuple):
    """Tells one member that it is their turn."""

    member: int
    wait: Wait
    tracker_id: str | None
    """The id of the tracker on whose card the ping goes."""


class Offered(NamedTuple):
    """A next step that the reply offers as a button, and whether only the actor gets it."""

    offer: Offer
    private: bool = False


class MoveResult(NamedTuple):
    """The result of a move: the store saves it, and the reply is made from it."""

    before: State
    after: State
    audience: Audience
    """The actor, as a reader."""
    entry: Entry | None
    """The entry for the journal, or None if the move only read the table."""
    changes: tuple[Change, ...]
    said: tuple[SpokenLine, ...]
    said_to_actor: tuple[SpokenLine, ...]
    shown: Mapping[str, bool]
    """The ids of the trackers whose cards to show. True shows the whole card, and False only its
    buttons and whose turn it is."""
    shown_privately: Set[str]
    """The ids in `shown` whose cards only the actor gets."""
    offers: tuple[Offered, ...]
    pings: tuple[Ping, ...]
    is_new_message: bool
    """Whether the reply must be posted, because an edit further up would be missed."""
    view: View
    """The trackers of the move's scene after the move, including the secret ones."""
