"""Make a plain roll with its secrecy and its note, and make the same roll again.

A *plain* roll stands alone: it is no part of a longer action, so it can simply be repeated.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, Self

from pydantic import JsonValue

from bot.features.secret_rolls.moves import Secrecy, roll_secrecy
from bot.table.refusal import Offer, Refusal
from bot.table.rollers import rollers_of
from bot.table.table import Table
from bot.table.text import clean
from bot.table.tracker import Tracker
from bot.table.values import Key, Person, Value, new_id


class RepeatableRoll(Tracker):
    """The roll that one Roll again button would repeat. Only that button loads it."""

    kind: str = "again"
    holder: Person
    """The member who typed the roll and its note."""
    who: Person
    """Whom the roll is for."""
    game: Key
    asked: dict[str, JsonValue]
    """What the member asked to roll, such as a pool and a difficulty, in the game's own format."""
    secrecy: Secrecy | None = None
    note: str | None = None

    noun: ClassVar[str] = "roll"

    @property
    def is_open(self) -> bool:
        """Always False, so that it is not loaded with the table or listed on the board."""
        return False

    @property
    def acts_for(self) -> Person:
        """The button rolls for `who`, so only their player or a GM may press it."""
        return self.who

    def without_member(self, member: int) -> Self | None:
        """Delete the stored roll if it is for the member who has asked to be forgotten."""
        if self.who.member == member:
            return None
        return self


@dataclass(frozen=True)
class RollAgain(Offer):
    """An offer to make a plain roll again."""

    again_id: str


def plain_roll(
    table: Table,
    game: str,
    who: Person,
    asked: Value,
    secrecy: Secrecy | None,
    note: str | None,
    roll: Callable[[], bool],
    *,
    is_repeatable: bool = True,
) -> None:
    """Make a roll, and offer Roll again for it.

    `roll` rolls the dice, says the result, and returns whether that result allows a repeat.
    `asked` is what the member asked to roll. It is stored, and handed back to the game to repeat.
    `is_repeatable` is False for a kind of roll that never gets the button, however it comes out:
    one that brings a cost or damage, which a repeat would not apply.
    """
    again = repeatable_roll_for(table, game, who, asked, secrecy, note)
    can_repeat = _roll_with_secrecy_and_note(table, again, roll)
    if is_repeatable:
        offer_roll_again(table, again, can_repeat=can_repeat)


def repeatable_roll_for(
    table: Table, game: str, who: Person, asked: Value, secrecy: Secrecy | None, note: str | None
) -> RepeatableRoll:
    """Describe the actor's roll for its Roll again button. Nothing is stored yet."""
    cleaned_note = clean(note or "")
    return RepeatableRoll(
        holder=table.me,
        who=who,
        game=game,
        asked=asked.model_dump(mode="json", exclude_defaults=True),
        secrecy=secrecy,
        note=cleaned_note or None,
    )


def _roll_with_secrecy_and_note(
    table: Table, again: RepeatableRoll, roll: Callable[[], bool]
) -> bool:
    """Call `roll`, and return its answer: whether the roll may be made again."""
    with roll_secrecy(table, again.who, again.secrecy):
        table.note(again.note)
        return roll()


def offer_roll_again(table: Table, again: RepeatableRoll, *, can_repeat: bool) -> None:
    """Store the roll, and put a Roll again button on the reply, if the roll may be repeated."""
    # A botch cannot be repeated. A blind roll gets the button anyway: its roller does not see the
    # result, and a missing button would tell them of the botch.
    if can_repeat or again.secrecy == "blind":
        stored = table.put(again)
        is_secret_roll = again.secrecy is not None
        table.offer(RollAgain(stored.id), private=is_secret_roll)


def roll_again(table: Table, again_id: str) -> None:
    """Repeat a stored roll, for Roll again. Each button works once."""
    again = table.get(RepeatableRoll, again_id)
    if again is None:
        raise Refusal("That roll has been made again already, or is no longer at this table.")
    table.remove(again)
    roller = rollers_of(table)[again.game]  # That game's functions for rolling.
    roll = partial(roller.roll_again, table, again.who, again.asked)
    can_repeat = _roll_with_secrecy_and_note(table, again, roll)
    for_next_button = again.but(id=new_id())  # With the old id, the used button would work again.
    offer_roll_again(table, for_next_button, can_repeat=can_repeat)
