"""Make a roll in secret, keep it, and show it later."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import ClassVar, Literal, Self

from bot.table.move import announce_falls
from bot.table.refusal import Refusal
from bot.table.rights import shown_name
from bot.table.table import Table
from bot.table.tracker import Tracker
from bot.table.values import Audience, Line, Person

Secrecy = Literal["private", "blind"]
"""A private roll is seen by whoever makes it and the GMs. A blind one is seen only by the GMs."""


class SecretRoll(Tracker):
    """The lines of a private or blind roll, kept for its Show and Reveal buttons.

    Its card has no text, so `table.show(roll)` adds only one of those buttons to a reply.
    """

    kind: str = "secret-roll"
    holder: Person
    secrecy: Secrecy
    lines: tuple[Line, ...]
    revealed: bool = False

    noun: ClassVar[str] = "secret roll"

    @property
    def is_open(self) -> bool:
        """Never in play, so it is loaded only when one of its buttons is pressed."""
        return False

    @property
    def is_exported(self) -> bool:
        """An export of the table includes it for as long as it can still be revealed."""
        return not self.revealed

    def seen_by(self, audience: Audience) -> Self:
        """Return the roll with only the lines that the audience may read, which may be none."""
        if self.revealed:
            return self
        readable_lines = tuple(line for line in self.lines if line.is_for(audience))
        # Other fields are blanked. `reveal` needs the revision, and a refusal needs the secrecy.
        return self.with_only("revision", "secrecy", lines=readable_lines)


@dataclass(frozen=True)
class Revealed:
    """The event that a secret roll is now public. Players may then see what it did to tracks."""

    revision: int
    """Identifies the history entry in which the roll was made."""


@contextmanager
def roll_secrecy(table: Table, who: Person, secrecy: Secrecy | None) -> Iterator[None]:
    """Make all that this block rolls and says private or blind. With None, it stays public."""
    # The reader is the one member, besides the GMs, who may see the secret lines.
    reader = table.me.member if secrecy == "private" else None
    with table.secretly(secret=secrecy is not None, reader=reader):
        yield
        if secrecy:
            # If the roll has put a character out of action, say so now, while it is still secret.
            announce_falls(table)
    if secrecy:
        save_secret_roll(table, who, secrecy)
        _report_secret_roll(table, who, secrecy)


def save_secret_roll(table: Table, who: Person, secrecy: Secrecy) -> None:
    """Store the move's secret lines, so that they can be revealed.

    Lines for the GMs only, such as an NPC's ratings, are left out: they stay secret even then.
    """
    lines = []
    for spoken in table.entry.transcript:
        if spoken.line.secret and not spoken.is_for_gms_only:
            lines.append(spoken.line)
    roll = table.put(SecretRoll(holder=who, secrecy=secrecy, lines=tuple(lines)))
    table.show(roll)


def _report_secret_roll(table: Table, who: Person, secrecy: Secrecy) -> None:
    # An NPC's roll is reported under the actor's name, since the NPC's presence may be a secret.
    name = str(table.me) if who.is_npc else shown_name(table, who)
    table.say.verdict(f"{name} made a secret roll ({secrecy}).")
    if secrecy == "blind" and not table.is_gm:
        table.to_actor.verdict("Your blind roll was made and recorded. Only the GMs can see it.")


def _find_readable_roll(table: Table, roll_id: str) -> SecretRoll:
    """Return the roll as the actor sees it, or refuse if they may read none of it."""
    roll = table.seen.get(SecretRoll, roll_id)
    if roll is None:
        raise Refusal("That secret roll was undone, or is no longer at this table. See `/history`.")
    if roll.lines:
        return roll
    if roll.secrecy == "private":
        raise Refusal("Only whoever made it and the GMs may see that roll.")
    raise Refusal("Only the GMs may see that roll.")


def show(table: Table, roll_id: str) -> None:
    """Show a secret roll to the actor alone, if they may see it, for its Show button."""
    roll = _find_readable_roll(table, roll_id)
    for line in roll.lines:
        table.to_actor.repeat(line)
    table.show(roll)


def reveal(table: Table, roll_id: str) -> None:
    """Repeat a secret roll in public, for its Reveal button."""
    roll = _find_readable_roll(table, roll_id)
    if roll.revealed:
        raise Refusal("That roll has been revealed already.")
    table.put(roll.but(revealed=True))
    table.fire_event(Revealed(roll.revision))
    table.say.verdict(f"{table.me} revealed a secret roll.")
    for line in roll.lines:
        table.say.repeat(line)
    table.entry.leave_undo_to_gms()
