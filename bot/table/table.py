"""A table while a move is being made on it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from typing import Literal, TypeAlias

from bot.table.character import Npc
from bot.table.cup import Cup
from bot.table.games import NO_GAMES, Games
from bot.table.journal import Change, Entry
from bot.table.likeness import suggest
from bot.table.npcs import MaybeMember, namesake_notice, npcs_in
from bot.table.pings import members_of, newly_awaited
from bot.table.refusal import NoGm, NotFound, Refusal
from bot.table.scenes import MAX_IN_ALL_SCENES, Scene, view_of
from bot.table.state import Actor, Gms, Ledger, Offered, Played, Said, State
from bot.table.text import MAX_NOTE, clean, fold, listed, quote
from bot.table.timers import Pace, Place, Timers
from bot.table.tracker import Outdated, T, Tracker, View
from bot.table.values import Audience, Line, Person, Tone
from rules import Dice

Move: TypeAlias = Callable[["Table"], None]
NO_GMS = Gms()


class Id(str):
    """A tracker or a person named by a button, where a command would give a name."""


class Table(View):
    def __init__(
        self, state: State, actor: Actor, dice: Dice, now: datetime, games: Games = NO_GAMES
    ) -> None:
        super().__init__({}, games)
        self.state = state
        self.actor = actor
        self.me = actor.person
        self.now = now
        self.rearrange(state.trackers)
        self._first_scene = self.scene
        self.timers = Timers(state.ledger.timers, now)
        self.said: list[Said] = []
        self.rolled_under = ""
        self.undoable_by: Literal["actor", "gm", "nobody"] = "actor"
        self.is_news = False
        self.pings_turns = True
        self.has_read_secrets = False
        """For a card that is no move: it is made of an NPC's figures."""
        self._dice = dice
        self._cups: list[Cup] = []
        self._notes: list[Line] = []
        self._called: set[int | None] = set()
        self._last: list[Said] = []
        self._whispers: list[Said] = []
        self._remarks: dict[str, dict[str, None]] = {}
        self._doubts: dict[Person, str] = {}
        self._shown: list[str] = []
        self._offers: list[Offered] = []
        self._secret = False
        self._reader: int | None = None

    # Scenes

    @property
    def everything(self) -> dict[str, Tracker]:
        """A move sees only its own scene. These are the trackers of all of them."""
        return self._elsewhere | self.trackers

    def rearrange(self, everything: Mapping[str, Tracker]) -> None:
        """Takes all of the table anew, and finds which scene the move is in."""
        kernels = [each for each in everything.values() if type(each) in (Gms, Pace, Scene)]
        ids = {type(each): each.id for each in kernels}
        self._gms_id, self._pace_id = ids.get(Gms), ids.get(Pace)
        scenes = {each.scene for each in kernels if each.scene}
        self.scene = next((each for each in self.state.place if each in scenes), None)
        self._held, self._elsewhere = dict(everything), dict[str, Tracker]()
        for each in everything.values() if scenes else ():
            # What is over stays within reach of its own channel, even once the scene has ended.
            if not each.is_in(self.scene) and (each.is_open or each.scene not in self.state.place):
                self._elsewhere[each.id] = self._held.pop(each.id)

    # Who may do what

    @property
    def gms(self) -> Gms:
        """With no seats if the table never had a GM. Every move asks for it many times."""
        return self.get(Gms, self._gms_id) or NO_GMS

    @property
    def is_gm(self) -> bool:
        seated = any(gm.member == self.me.member for gm in self.gms.seats)
        has_role = self.state.gm_role in self.actor.roles
        return seated or has_role or self.state.server is None or self.actor.is_time

    @property
    def members(self) -> list[Person]:
        """Those seen here lately. By name: the roster's order tells who acted, even in secret."""
        others = (each for each in self.state.ledger.roster if each.key != self.me.key)
        return [self.me, *sorted(others, key=lambda member: member.name)]

    @property
    def never_had_gm(self) -> bool:
        return not (self.is_gm or self._gms_id or self.state.gm_role)

    @property
    def audience(self) -> Audience:
        return Audience(self.is_gm, self.me.member)

    @property
    def seen(self) -> View:
        return self.seen_by(self.audience)

    def require_gm(self, act: str) -> None:
        if self.never_had_gm:
            raise NoGm(act)
        if not self.is_gm:
            raise Refusal(f"Only a GM can {act}. {self.who_runs_it()}")

    def act_as_gm(self, act: str, *, take_seat: bool = True) -> None:
        """Makes this move a GM's, which only a GM can undo.

        The first to use a GM's command takes the empty seat. A button only offers it.
        """
        if take_seat and self.never_had_gm:
            self.put(Gms(seats=(self.me,)))
            self.said.append(Said(Line(text=f"{self.me} is now this table's GM.", final=True)))
        self.require_gm(act)
        self.undoable_by = "gm"

    def who_runs_it(self) -> str:
        gms = [str(seat) for seat in self.gms.seats]
        if self.state.gm_role:
            gms.append(f"anyone with <@&{self.state.gm_role}>")
        if not gms:
            return "A member with Manage Channels can appoint one with `/gm add`."
        return f"Ask {listed(gms, 'or')}."

    # Trackers

    def find(self, kind: type[T], name: str) -> T:
        """By name or by `Id`. What the actor may not see gets the answer for what is not there."""
        seen = self.seen
        if isinstance(name, Id):
            if (tracker := seen.get(kind, name)) is None:
                raise Refusal(f"That {kind.noun} is no longer at this table. See `/board`.")
            if not tracker.is_open:
                raise Refusal(f"That {kind.noun} is over. {kind.how_to_start}")
        elif (tracker := next(iter(seen.named(kind, name)), None)) is None:
            hint = _hint(seen, kind, name)
            raise NotFound(f"There is no {kind.noun} called {quote(name)} here.{hint}")
        return self.get(kind, tracker.id) or tracker

    def check_room(self, tracker: Tracker) -> None:
        """Counts only what the actor sees, or the limit would count hidden clocks for them."""
        if (rival := self.in_slot(tracker)) and rival.id != tracker.id:
            if not rival.name:
                clash = f"Only one {rival.noun} can be open, and {rival.summary(self.seen)}."
                raise Outdated(f"{clash} Finish or cancel that one first.", rival, self.seen)
            raise Refusal(f"The name {rival} is taken by another {tracker.noun}. Choose a new one.")
        if tracker.quota and not (
            tracker.id in self.trackers and self.trackers[tracker.id].is_open
        ):
            peers = sum(other.quota == tracker.quota for other in self.seen.all(Tracker))
            if len(self._elsewhere) + peers >= MAX_IN_ALL_SCENES and not tracker.is_shared:
                raise Refusal(
                    f"A table and its scenes hold at most {MAX_IN_ALL_SCENES:,} open trackers. "
                    "End or delete one first."
                )
            if peers >= tracker.quota.most:
                raise Refusal(
                    f"A table holds at most {tracker.quota.most} {tracker.quota.what}. "
                    "End or delete one first."
                )

    def add(self, tracker: T) -> T:
        self.check_room(tracker)
        return self.put(tracker)

    def put(self, tracker: T) -> T:
        stamped = self.stamped(tracker, None if tracker.is_shared else self.scene)
        self.trackers[tracker.id] = stamped
        if type(tracker) is Gms:
            self._gms_id = tracker.id
        elif type(tracker) is Pace:
            self._pace_id = tracker.id
        return stamped

    def stamped(self, tracker: T, scene: int | None) -> T:
        return tracker.but(revision=self.state.ledger.revision + 1, scene=scene)

    def remove(self, tracker: Tracker) -> None:
        self.trackers.pop(tracker.id, None)
        self._elsewhere.pop(tracker.id, None)

    def bring_on(self, npc: Person) -> None:
        """It has been named in public."""
        for sheet in self.held(Npc, npc):
            if not sheet.appeared:
                self.put(sheet.but(appeared=True))

    def announce(self, event: object) -> None:
        """To the packages that react to its type, within this move."""
        for react in self.games.reactions.get(type(event), ()):
            react(self, event)

    # Dice and words

    def dice_for(self, who: Person) -> Cup:
        self.undoable_by, self.is_news = "gm", True
        if who.member is None and not self._secret:
            self.bring_on(who)
        self._cups.append(Cup(self._dice, who.member, self._secret))
        return self._cups[-1]

    def say(
        self,
        text: str,
        tone: Tone | None = None,
        *,
        headline: str | bool = False,
        about: Tracker | None = None,
    ) -> None:
        """The headline is made of the first line, and of those that ask to be in it."""
        line = Line(text=text, tone=tone, secret=self._secret, reader=self._reader)
        self.said.append(Said(line, headline, about.id if about else None))

    def confide(self, text: str) -> None:
        """For the GMs alone, whoever reads the rest."""
        self.said.append(Said(Line(text=text, secret=True), confided=True))

    def say_of(self, who: Person | None, text: str, *, headline: str | bool = False) -> None:
        """For a line with someone's own figures in it. An NPC's are confided."""
        if who and who.member is None:
            self.confide(text)
        else:
            self.say(text, headline=headline)

    def say_last(self, text: str, *, confided: bool = False) -> None:
        """For a cost, which is paid first but should not lead the reply."""
        secret, reader = confided or self._secret, None if confided else self._reader
        self._last.append(Said(Line(text=text, secret=secret, reader=reader), confided=confided))

    def call_on(self, who: Person | None) -> None:
        """Pings someone whose turn is not new. With an NPC or None, a GM."""
        self._called.add(who.member if who else None)

    def offer(self, offer: object, *, private: bool = False) -> None:
        """A way on from here. A manifest's `offers` gives it its buttons."""
        self._offers.append(Offered(offer, private))

    def note(self, text: str | None) -> None:
        """Call it before rolling, as it may refuse. Notes follow everything else that is said."""
        if note := clean(text or ""):
            if len(note) > MAX_NOTE:
                raise Refusal(f"A note is at most {MAX_NOTE} characters, not {len(note)}.")
            self._notes.append(
                Line(
                    text=quote(note, MAX_NOTE),
                    member=self.me.member,
                    secret=self._secret,
                    reader=self._reader,
                )
            )

    def whisper(self, text: str) -> None:
        """For the actor alone, and not for the history."""
        self._whispers.append(Said(Line(text=text)))

    def show(self, tracker: Tracker) -> None:
        """Put its card in the reply."""
        if tracker.id not in self._shown:
            self._shown.append(tracker.id)
        for npc in (person for person in tracker.people() if person.member is None):
            if any(fold(member.name) == fold(npc.name) for member in self.members):
                self.doubt(npc)

    def remark(self, sentence: str, about: object = "") -> None:
        """Said once, after all else. All that it is `about` is listed in place of its `{}`."""
        self._remarks.setdefault(sentence, {})[str(about)] = None

    def doubt(self, npc: Person, notice: str = "") -> None:
        """If the NPC holds anything when the move ends, the reply offers It's a member."""
        self._doubts[npc] = self._doubts.get(npc) or notice

    @contextmanager
    def secretly(self, secret: bool = True, reader: int | None = None) -> Iterator[None]:
        """What is said, noted or rolled in here is for the GMs, and for `reader`."""
        outside = self._secret, self._reader
        if secret:
            self._secret, self._reader = True, reader
        try:
            yield
        finally:
            self._secret, self._reader = outside

    @property
    def transcript(self) -> tuple[Line, ...]:
        return (*(each.line for each in self.said), *self._notes)

    # The end of the move

    def play(self, move: Move, channel: int | None = None) -> Played:
        try:
            move(self)
        except Refusal as refusal:
            # The NPC of one's own name may be why: it may hold the place in the team.
            for npc in self._still_doubted(
                view_of(self.state.trackers, self.games, self._first_scene)
            )[:1]:
                refusal.message += f" {namesake_notice(npc)}"
                refusal.offers += (MaybeMember(npc),)
            raise
        return self._finish(channel)

    @property
    def _has_secret_lines(self) -> bool:
        return any(each.line.secret for each in self.said)

    def _still_doubted(self, view: View) -> list[Person]:
        held = npcs_in(view.seen_by(self.audience)) if self._doubts else {}
        return [npc for npc in self._doubts if npc.key in held and not self.held(Npc, npc)]

    def _tell_remarks(self) -> None:
        if not (self._remarks or self._doubts):
            return
        doubted = self._still_doubted(self)
        # Whom a secret move names is part of the secret.
        tell = self.say if self.said and not self._has_secret_lines else self.whisper
        remarks = (sentence.format(listed(about)) for sentence, about in self._remarks.items())
        for text in filter(None, [*remarks, *(self._doubts[npc] for npc in doubted)]):
            tell(text)
        for npc in doubted[:1]:
            self.offer(MaybeMember(npc), private=self._has_secret_lines)

    def _finish(self, channel: int | None) -> Played:
        entry, ledger = None, self.state.ledger
        self.said += self._last
        self._tell_remarks()
        if self.said and self.is_gm and self.gms.last != self.me and not self.actor.is_time:
            self.put(self.stored(Gms()).but(last=self.me))
        before, after = self.state.trackers, self.everything
        changes = tuple(
            Change(before=before.get(key), after=after.get(key))
            for key in {**before, **after}
            if before.get(key) is not after.get(key)
        )
        assert self.said or not changes, "a move that changes something says so"
        if self.said:
            entry, ledger = self._record(channel)
            if ledger.for_gm and self.is_gm and not self.actor.is_time:
                self.whisper(ledger.for_gm)
                ledger = ledger.but(for_gm="")
        ledger = self._retimed(ledger, changes)
        awaited = newly_awaited(changes) if self.pings_turns else set()
        pings = tuple(sorted(members_of(awaited | self._called, self.gms) - {self.me.member or 0}))
        return Played(
            before=self.state,
            after=replace(self.state, ledger=ledger, trackers=after),
            audience=self.audience,
            entry=entry,
            changes=changes,
            said=(*self.said, *map(Said, self._notes)),
            whispers=tuple(self._whispers),
            offers=tuple(self._offers),
            shown=tuple(self._shown),
            view=View(self.trackers, self.games, self.scene),
            pings=pings,
            is_news=self.is_news or bool(pings),
        )

    @property
    def _entry_scene(self) -> int | None:
        """A move that starts or ends a scene belongs to it."""
        return next((x for x in self.state.place if x in (self._first_scene, self.scene)), None)

    def _retimed(self, ledger: Ledger, changes: Sequence[Change]) -> Ledger:
        pace = self.get(Pace, self._pace_id)
        for change in changes:
            if place := self.place_of(change.after or change.either, ledger):
                self.timers.follow(change, pace, place)
        known = self.state.ledger.scenes.get(self.scene or 0)
        is_new_pace = any(type(change.either) is Pace for change in changes)
        if is_new_pace or (self.said and known and not known.home):
            for tracker in self.everything.values():
                is_taken_up = is_new_pace or tracker.scene == self.scene
                if is_taken_up and (place := self.place_of(tracker, ledger)):
                    self.timers.take_up(tracker, pace, place)
        timers = tuple(self.timers)
        return ledger if timers == ledger.timers else ledger.but(timers=timers)

    def place_of(self, tracker: Tracker, ledger: Ledger) -> Place | None:
        """Where its timers speak."""
        if tracker.scene == self.scene:
            return self.state.place
        if tracker.scene is None:
            return Place(self.state.id, self.state.id)
        log = ledger.scenes.get(tracker.scene)
        return Place(tracker.scene, log.home) if log and log.home else None

    def _record(self, channel: int | None) -> tuple[Entry, Ledger]:
        secret = all(line.secret for line in self.transcript)
        ledger, scene = self.state.ledger, self._entry_scene
        if scene:
            ledger = ledger.played_in(scene, self.state.place.home)
        if channel in ledger.refusing and not self.actor.is_time:
            ledger = ledger.but(refusing=tuple(x for x in ledger.refusing if x != channel))
        ledger, label = ledger.counting(self.me, secret=secret, scene=scene)
        # Whether a player's undo goes through would tell them if a secret had changed since.
        touches_secret = self.undoable_by == "actor" and self._has_secret_lines
        entry = Entry(
            label=label,
            at=self.now,
            actor=self.me,
            lines=self.transcript,
            throws=tuple(throw for cup in self._cups for throw in cup.throws()),
            rules=self.rolled_under,
            undo="gm" if touches_secret else self.undoable_by,
            channel=channel,
            scene=scene,
        )
        return entry, ledger


def _hint(seen: View, kind: type[Tracker], name: str) -> str:
    if nearest := suggest(name, [other.name for other in seen.all(kind)]):
        return nearest
    namesake = next(iter(seen.named(Tracker, name)), None)
    if namesake and namesake.name and namesake.section:
        return f" That is the name of the {namesake.noun}: see `/board`."
    return f" {kind.how_to_start}"
