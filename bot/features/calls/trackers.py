"""Store a roll that a GM has called for, and its results so far."""

import re
from typing import Annotated, ClassVar, Self

from pydantic import Field

from bot.features.secret_rolls.moves import Secrecy
from bot.table.rollers import rollers_of
from bot.table.text import LETTER, MAX_NAME, MAX_NOTATION, bold, shorten
from bot.table.tracker import Tracker, Wait
from bot.table.values import Audience, Key, Line, Person, Value
from bot.table.view import View

MAX_CALLED = 25
MAX_VERDICT = 1000  # characters

# A blind call hides its target number, which can be typed after the dice in many ways, such as
# `@8`, `vs 15` or a bare `8`. So these patterns match the part to keep: the sum before the target.
# `++` and `*+` are `+` and `*` without backtracking.

# A whole word that introduces a target.
TARGET_WORD = rf"(?:vs|diff|difficulty|t)(?!{LETTER})"
# Words with spaces or dots between them, up to any target word: "animal ken", "melee.swords".
TRAIT = rf"{LETTER}++(?:[ .](?!{TARGET_WORD}){LETTER}++)*+"
# "2d6", "3" or a trait.
TERM = rf"\d*+d\d++|\d++|{TRAIT}"
# The "per + alertness - 1" of "per + alertness - 1 vs 8".
LEADING_SUM = re.compile(rf"(?:{TERM})(?: ?[+-] ?(?:{TERM}))*+", re.IGNORECASE)


class Answer(Value):
    """How one person's roll for a call came out."""

    who: Person
    verdict: Annotated[str, Field(max_length=MAX_VERDICT)]

    def __str__(self) -> str:
        return f"{self.who}: {self.verdict}"


class Call(Tracker):
    """A roll that a GM has asked for, with who is called and their results so far."""

    kind: str = "call"
    game: Key
    """The name of the game whose dice rules apply."""
    roll: Annotated[str, Field(min_length=1, max_length=MAX_NOTATION)]
    target: int | None = None
    secrecy: Secrecy | None = None
    """If private, each player sees only their own result. If blind, only the GMs see any."""
    called: Annotated[tuple[Person, ...], Field(max_length=MAX_CALLED)] = ()
    """The people who are asked to roll. Empty if anyone may."""
    is_for_everyone: bool = False
    """Whether the GM called `everyone`. A player who arrives later may then roll too."""
    answers: Annotated[tuple[Answer, ...], Field(max_length=MAX_CALLED)] = ()
    closed: bool = False
    note: Line | None = None

    noun: ClassVar[str] = "call"
    how_to_start: ClassVar[str] = "A GM makes a new one with `/call`."
    board_section: ClassVar[str | None] = "Calls"
    is_transient: ClassVar[bool] = True

    @property
    def is_open(self) -> bool:
        return not self.closed

    @property
    def slot(self) -> tuple[str, ...]:
        """The key that no two open trackers may share. Using the id allows many calls at once."""
        return self.kind, self.id

    @property
    def yet_to_roll(self) -> list[Person]:
        answered_keys = {answer.who.key for answer in self.answers}
        return [who for who in self.called if who.key not in answered_keys]

    @property
    def public_roll(self) -> str:
        """The roll as the players are told it. A blind call leaves out the target number."""
        if self.secrecy != "blind":
            return self.roll
        leading_sum = LEADING_SUM.match(self.roll)
        if leading_sum is None:
            return "a roll"
        return leading_sum.group()

    def without_member(self, member: int) -> Self:
        """Stop calling on the characters of a member who asks to be forgotten."""
        others = tuple(who for who in self.called if who.member != member)
        if others == self.called:
            return self
        return self.narrowed_to(others)

    def narrowed_to(self, called: tuple[Person, ...]) -> Self:
        """Return the call with only these people called. It closes if none is left to roll."""
        call = self.but(called=called)
        if call.yet_to_roll:
            return call
        return call.but(closed=True)

    def people(self) -> list[Person]:
        """List those who are called, so that commands can name them."""
        return list(self.called)

    def seen_by(self, audience: Audience) -> Self:
        """Return what the audience may know. A secret call shows players only who has rolled."""
        if audience.gm or not self.secrecy:
            return self
        target = None if self.secrecy == "blind" else self.target
        # That an NPC rolled at all may be the secret.
        called_players = tuple(who for who in self.called if who.member)
        player_answers = [answer for answer in self.answers if answer.who.member]
        without_results = tuple(answer.but(verdict="rolled") for answer in player_answers)
        public_fields = ("revision", "game", "secrecy", "closed", "is_for_everyone")
        # Any field that is not named here goes back to its default.
        return self.with_only(
            *public_fields,
            roll=self.public_roll,
            target=target,
            called=called_players,
            answers=without_results,
        )

    def target_text(self, view: View) -> str:
        """Write the target number with the game's word for it, as in "difficulty 7"."""
        roller = rollers_of(view).get(self.game)
        if roller is None or self.target is None:
            return ""
        return f"{roller.word_for_target} {self.target}"

    def summary(self, view: View) -> str:
        """Write the call's line on the board."""
        title = f"A call for {self}"
        if self.note and self.note.text:
            title += f", {self.note.text}"
        if self.called:
            # Not `answers`, which keeps the roll of someone who is no longer called.
            rolled = len(self.called) - len(self.yet_to_roll)
            return f"{title}: {rolled}/{len(self.called)} rolled"
        return f"{title}: {len(self.answers)} rolled"

    def waits(self) -> list[Wait]:
        """Wait for those who have yet to roll. If there are none, wait for a GM to close it."""
        if self.closed:
            return []
        awaited = self.yet_to_roll
        if awaited:
            # The waits are optional, so that the call can go on without a player who is away.
            return [Wait(who, "roll", is_optional=True) for who in awaited]
        wait_for_gm = Wait(
            person=None,
            ping_text="call to **Close**, once all have rolled",
            verb="**Close** it",
        )
        return [wait_for_gm]

    def invites(self, member: int) -> bool:
        """Whether a member who is not called, and has not rolled, may roll all the same."""
        if self.called and not self.is_for_everyone:
            return False
        is_called = any(who.member == member for who in self.called)
        has_rolled = any(answer.who.member == member for answer in self.answers)
        return not is_called and not has_rolled

    def __str__(self) -> str:
        return bold(shorten(self.public_roll, MAX_NAME))
